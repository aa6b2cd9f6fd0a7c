// The rows that rename characters, and the question whether a change to the cast is one.

import { call } from "../shared/bridge.js";
import { dialog } from "../shared/dialog.js";
import { debounced, fill, h, icon } from "../shared/dom.js";
import { button, labelled, segmented, select } from "../shared/widgets.js";

/**
 * @typedef {{ old: string, new: string, pronouns: string | null, nicknames: string[][] }} Rename
 * @typedef {{ names: string[], pronouns: string | null }} Called
 */

const PRONOUNS = [["", "as they are"], ...["she", "he", "they"].map((word) => [word, word])];
/** @type {Rename} */
const BLANK = { old: "", new: "", pronouns: null, nicknames: [] };

/** @param {string} value @param {object} [more] @returns {HTMLInputElement} */
const input = (value, more = {}) => h("input.entry", { value, autocomplete: "off", ...more });

/**
 * The fields of one rename. With a story's `id`, they list the nicknames found in it.
 * @param {Rename} rename
 * @param {number} [id]
 */
function renameFields(rename, id) {
  const [old, name] = [input(rename.old), input(rename.new)];
  const pronouns = select("New pronouns", PRONOUNS, rename.pronouns ?? "");
  const nicknames = new Map(rename.nicknames.map(([was, now]) => [was, now]));
  const list = h(".nicknames");

  /** @param {string[]} found */
  function draw(found) {
    const rows = [...new Set([...found, ...nicknames.keys()])].map((was) => {
      const field = input(nicknames.get(was) ?? "", { placeholder: was });
      field.addEventListener("input", () => nicknames.set(was, field.value));
      return labelled(`“${was}” becomes`, field);
    });
    fill(list, rows);
  }

  async function look() {
    const asked = old.value.trim();
    if (id === undefined || !asked) return;
    try {
      const found = await call("story/nicknames", { id, old: asked });
      if (asked === old.value.trim()) draw(found);
    } catch (problem) {
      list.append(h("p.faint", `No nicknames. ${/** @type {Error} */ (problem).message}`));
    }
  }

  old.addEventListener("input", debounced(400, look));
  draw([]);
  look();
  const fields = [labelled("Name in the text", old), labelled("New name", name)];
  return {
    node: h(".rename", fields, labelled("New pronouns", pronouns), list),
    old,
    /** @returns {Rename} */
    get: () => ({
      old: old.value.trim(),
      new: name.value.trim(),
      pronouns: pronouns.value || null,
      nicknames: [...nicknames].filter(([, now]) => now.trim()),
    }),
  };
}

/**
 * Any number of renames, each of which can be changed or taken back.
 * @param {Rename[]} [renames]
 * @param {number} [id]
 */
export function renamesEditor(renames = [], id = undefined) {
  /** @type {Set<ReturnType<typeof renameFields>>} */
  const rows = new Set();
  const list = h("div");

  /** @param {Rename} rename */
  function add(rename) {
    const row = renameFields(rename, id);
    const remove = button(".link.unrename", () => drop(row), icon("close"));
    remove.ariaLabel = "Take back this rename";
    row.node.append(remove);
    rows.add(row);
    list.append(row.node);
    return row;
  }

  /** @param {ReturnType<typeof renameFields>} row */
  function drop(row) {
    rows.delete(row);
    row.node.remove();
    list.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {Rename[]} next */
  function restore(next) {
    rows.forEach(drop);
    next.forEach(add);
  }

  restore(renames);
  const more = button(".link", () => add(BLANK).old.focus(), "+ Rename a character");
  const state = () => [...rows].map((row) => row.get()).filter((each) => each.old || each.new);
  return { node: h(".renames", list, more), state, restore, reset: () => restore([]) };
}

/**
 * The rename that an edit of a character's row could mean, if any.
 * @param {Called} before
 * @param {Called} after
 * @returns {Rename | null}
 */
export function renameIn(before, after) {
  const gone = before.names.filter((name) => !after.names.includes(name));
  const added = after.names.filter((name) => !before.names.includes(name));
  const pairs = gone.slice(0, added.length).map((name, at) => [name, added[at]]);
  const pronouns = before.pronouns && after.pronouns !== before.pronouns ? after.pronouns : null;
  if (!/^\p{Lu}/u.test(pairs[0]?.[0] ?? before.names[0]) || !(pairs.length || pronouns)) return null;
  const words = (/** @type {string} */ name) => name.split(" ");
  const fuller = pairs.find(([was]) => was !== pairs[0][0] && words(was).includes(pairs[0][0]));
  const [old, name] = fuller ?? pairs[0] ?? [before.names[0], ""];
  const nicknames = pairs.filter(([was]) => !words(was).some((word) => words(old).includes(word)));
  return { old, new: name, pronouns, nicknames };
}

/**
 * The renames with one more. It takes the place of an earlier one of the same character.
 * @param {Rename[]} renames
 * @param {Rename} next
 * @param {boolean} isNarrator The narrator's field, unlike the cast's, shows an earlier new name.
 */
export function withRename(renames, next, isNarrator) {
  const earlier =
    (isNarrator && renames.find((each) => each.new === next.old)) ||
    renames.find((each) => each.old === next.old);
  if (!earlier) return [...renames, next];
  const joined = {
    old: earlier.old,
    new: next.new || earlier.new,
    pronouns: next.pronouns ?? earlier.pronouns,
    nicknames: Object.entries(Object.fromEntries([...earlier.nicknames, ...next.nicknames])),
  };
  const isUndone = joined.new === joined.old && !joined.pronouns && !joined.nicknames.length;
  return [...renames.filter((each) => each !== earlier), ...(isUndone ? [] : [joined])];
}

/**
 * Asks of each edit whether it corrects the cast or renames, and then saves. It rejects if the
 * writer cancels. `save` gets, for each, the rename as it was filled in, or null for a correction.
 * @param {number} id
 * @param {Rename[]} edits
 * @param {(answers: (Rename | null)[]) => Promise<unknown>} save
 */
export function askCorrectOrRename(id, edits, save) {
  const questions = edits.map((edit) => {
    const fields = renameFields(edit, id);
    const title = `${edit.old} → ${[edit.new, edit.pronouns].filter(Boolean).join(", ")}`;
    const options = { correct: "Correct the cast", rename: "Rename through the book" };
    fields.node.hidden = true;
    const answer = segmented(title, options, null, (/** @type {string} */ key) => {
      fields.node.hidden = key !== "rename";
    });
    return { title, answer, fields, node: h(".rename-question", h("h3", title), answer, fields.node) };
  });
  const explanation = h(
    "p.faint",
    "A correction says what the text already calls someone, and changes only the names that " +
      "were put in for you. A rename changes your own words too, in speech as well.",
  );
  return new Promise((resolve, reject) => {
    async function onSubmit() {
      const open = questions.find(({ answer }) => !answer.value);
      if (open) throw new Error(`Choose whether ${open.title} is a correction or a rename.`);
      const answers = questions.map((q) => (q.answer.value === "rename" ? q.fields.get() : null));
      resolve(await save(answers));
    }
    const body = [explanation, questions.map(({ node }) => node)];
    const node = dialog({ title: "Correct or rename?", body, submit: "Save", wide: true, onSubmit });
    node.addEventListener("close", () => reject(new Error("Nothing has been saved yet.")));
  });
}
