// The dialog that corrects the cast: narrators, who tells what, and the other characters.

import { call } from "../shared/bridge.js";
import { dialog } from "../shared/dialog.js";
import { fill, h, number } from "../shared/dom.js";
import { button, select } from "../shared/widgets.js";
import { narratorFields, splitNames, tellersEditor } from "./narrators.js";
import { askCorrectOrRename, renameIn, renamesEditor, withRename } from "./renames.js";

const FIRST_SHOWN = 12;
const PRONOUNS = [
  ["", "unknown"],
  ["she", "she"],
  ["he", "he"],
  ["they", "they"],
];

function characterEditor(entries, merges) {
  const edited = new Map();
  const sameAs = Object.fromEntries(merges);
  const latest = (character) => edited.get(character.id) ?? character;
  const table = h(".characters");
  const label = "Look for a character";
  const search = h("input.entry", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    oninput: () => draw(FIRST_SHOWN),
  });

  function row({ character, mentions }) {
    const {
      id,
      names: [name],
    } = character;
    const change = (values) => edited.set(id, { ...latest(character), ...values });
    const oninput = (event) => change({ names: splitNames(event.target.value) });
    const others = entries
      .filter((other) => other.character.id !== id)
      .map(({ character: c }) => [c.id, c.names[0]]);
    const merge = (value) => (value === "" ? delete sameAs[id] : (sameAs[id] = Number(value)));
    return [
      h("input.entry", {
        value: latest(character).names.join(", "),
        "aria-label": `Names of ${name}`,
        oninput,
      }),
      select(`Pronouns of ${name}`, PRONOUNS, latest(character).pronouns ?? "", (value) =>
        change({ pronouns: value || null }),
      ),
      select(`${name} is the same as`, [["", "no one else"], ...others], sameAs[id] ?? "", merge),
      h("span.faint", number(mentions)),
    ];
  }

  function draw(most) {
    const wanted = search.value.trim().toLowerCase();
    const found = entries.filter(({ character }) =>
      latest(character).names.join(" ").toLowerCase().includes(wanted),
    );
    const heads = ["Names, the usual one first", "Pronouns", "The same as", "Mentions"];
    const more =
      found.length > most && button(".link", () => draw(most + 30), `${found.length - most} more`);
    fill(
      table,
      heads.map((head) => h("span.faint", head)),
      found.slice(0, most).map(row),
      more,
    );
  }

  draw(FIRST_SHOWN);
  const nodes = entries.length > 0 && [
    h("h3.eyebrow", "Other characters"),
    entries.length > FIRST_SHOWN && search,
    table,
  ];
  return { nodes, edited, sameAs };
}

export async function editCast(story, view) {
  const stored = await call("story/settings", { id: view.id });
  const { settings, chapters, passages, characters } = stored;
  const renames = renamesEditor(settings.renames, view.id);
  const narrator = narratorFields(settings.narrator ?? {});
  const tellers = tellersEditor(narrator);
  tellers.setChapters(chapters);
  tellers.setPassages(settings.passages, passages);
  const cast = characterEditor(characters, settings.merges);
  const offer =
    tellers.named().length > 0 &&
    button(".link", tellers.followHeadings, "Give each chapter to the narrator in its heading");
  function onSubmit() {
    const teller = settings.narrator && narrator.get();
    const called = ({ name, pronouns }) => ({ names: [name], pronouns });
    const edits = [
      stored.names_narrator && { rename: renameIn(called(settings.narrator), called(teller)) },
      ...characters
        .filter(({ character }) => cast.edited.has(character.id))
        .map(({ character: c }) => ({ id: c.id, rename: renameIn(c, cast.edited.get(c.id)) })),
    ].filter((edit) => edit.rename);
    function save(answers) {
      const renamed = edits.filter((_, at) => answers[at]).map((edit) => edit.id);
      const corrected = [...cast.edited].filter(([id]) => !renamed.includes(id));
      const corrections = new Map([...settings.characters.map((c) => [c.id, c]), ...corrected]);
      // In a story told as "she", the narrator is found by the name that the text has.
      const keepsName = renamed.includes(undefined) && settings.person === 3;
      return story.submit(view, "recast", {
        narrator: keepsName ? settings.narrator : teller,
        passages: tellers.passages(),
        characters: [...corrections.values()],
        merges: cast.sameAs,
        renames: answers.reduce(
          (all, next, at) => (next ? withRename(all, next, edits[at].id === undefined) : all),
          renames.state(),
        ),
      });
    }
    const asked = edits.map((edit) => edit.rename);
    return asked.length ? askCorrectOrRename(view.id, asked, save) : save([]);
  }
  const body = [
    settings.narrator && narrator.node,
    h(
      "details",
      { open: settings.passages.length > 0 },
      h("summary", "Other narrators, tenses by chapter, and chapters to leave alone"),
      offer,
      tellers.node,
    ),
    cast.nodes,
    h("h3.eyebrow", "New names through the book"),
    renames.node,
    h(
      "p.faint",
      "Your choices are kept. Where you chose a name or pronoun that you correct here, it is corrected too.",
    ),
  ];
  dialog({ title: "Cast", body, submit: "Save", wide: true, onSubmit });
}
