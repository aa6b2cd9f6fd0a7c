// The fields of a narrator, and the list that gives each chapter one.

import { fill, h, icon } from "../shared/dom.js";
import { button, labelled, segmented, select } from "../shared/widgets.js";
import { everydayField } from "./everyday.js";
import { originsOf } from "./likeness.js";

const [ALONE, UNMARKED] = ["alone", "unmarked"];
const TENSES = [
  ["", "The book’s tense"],
  ["past", "In the past"],
  ["present", "In the present"],
  ["same", "Tense as written"],
];

export const splitNames = (text) =>
  text
    .split(/[,;]/)
    .map((name) => name.trim())
    .filter(Boolean);

/** `{ node, name, get(), set(narrator) }`, where `name` is the input. */
export function narratorFields(narrator = {}, label = "Narrator’s name") {
  const input = (placeholder) => h("input.entry", { placeholder, autocomplete: "off" });
  const [name, aliases] = [input("Mara Quinn, or “the stranger”"), input("Mara, Dr. Quinn")];
  const pronouns = segmented("Pronouns", { she: "she", he: "he", they: "they" });
  const everyday = everydayField(() => ({ name: name.value, aliases: splitNames(aliases.value) }));
  for (const field of [name, aliases]) field.addEventListener("input", everyday.update);
  const node = h(
    ".narrator-fields",
    labelled(label, name),
    labelled("Pronouns", pronouns),
    labelled("Also called", aliases, "optional"),
    everyday.node,
  );
  function set(next) {
    name.value = next.name ?? "";
    name.ariaInvalid = false;
    pronouns.value = "pronouns" in next ? next.pronouns : "she";
    aliases.value = next.aliases?.join(", ") ?? "";
    everyday.input.value = next.everyday ?? "";
    everyday.update();
  }
  function get() {
    const missing = !name.value.trim();
    name.ariaInvalid = missing;
    if (missing) {
      name.focus();
      throw new Error("The narrator has no name: type one, such as “Mara” or “the stranger”.");
    }
    if (!pronouns.value) throw new Error(`${name.value} has no pronouns: choose she, he or they.`);
    return state();
  }
  name.addEventListener("input", () => (name.ariaInvalid = false));
  set(narrator);
  const state = () => ({
    name: name.value,
    pronouns: pronouns.value,
    aliases: splitNames(aliases.value),
    everyday: everyday.input.value.trim(),
  });
  return { node, name, get, set, state, restore: set, reset: () => set({}) };
}

/**
 * Other narrators, and who tells each chapter or marked passage. `main` is the story's own
 * `narratorFields`. A row is `{ at, label, number, named, marked }`, and its `teller` is one of
 * the narrators' fields, ALONE or UNMARKED. Its `tense` is empty for that of the book.
 */
export function tellersEditor(main) {
  let [others, rows, earlier, cast] = [[], [], [], []];
  const [list, table] = [h(".other-narrators"), h(".tellers")];
  const add = button(
    ".link",
    () => addNarrator({ pronouns: null }).name.focus(),
    "+ Add a narrator",
  );
  const nameOf = (fields) => fields.name.value.trim();
  const isSet = (row) => row.teller !== main || Boolean(row.tense);

  function addNarrator(narrator) {
    const fields = narratorFields(narrator, "Another narrator");
    function remove() {
      others = others.filter((other) => other !== fields);
      for (const row of [...rows, ...earlier])
        if (row.teller === fields) row.teller = row.marked ? UNMARKED : main;
      fields.node.remove();
      draw();
    }
    fields.node.append(
      h(
        "button.btn.quiet",
        { type: "button", "aria-label": "Remove this narrator", onclick: remove },
        icon("close"),
      ),
    );
    fields.name.addEventListener("input", draw);
    others.push(fields);
    list.append(fields.node);
    draw();
    return fields;
  }

  function draw() {
    const tellers = [main, ...others, ALONE, UNMARKED];
    const labels = [
      nameOf(main) || "The narrator",
      ...others.map((other) => nameOf(other) || "Another narrator"),
    ];
    const options = [...labels, "Leave as written", "Remove this mark"].map((text, at) => [
      at,
      text,
    ]);
    const unused = cast.filter((character) => !labels.includes(character.name));
    const fromCast = unused.map((character, at) => [tellers.length + at, character.name]);
    const drawRow = (row) => {
      const tense = select(`Tense of ${row.label}`, TENSES, row.tense ?? "", (value) => {
        row.tense = value;
      });
      function choose(at) {
        row.teller = tellers[at] ?? fieldsFor(unused[at - tellers.length]);
        if (at >= tellers.length) {
          draw();
          table.querySelectorAll("label select")[rows.indexOf(row)].focus();
        }
        tense.disabled = [ALONE, UNMARKED].includes(row.teller);
      }
      choose(tellers.indexOf(row.teller));
      const offered = row.marked ? options : options.slice(0, -1);
      const control = select(
        `Who tells ${row.label}`,
        [...offered, ...fromCast],
        tellers.indexOf(row.teller),
        choose,
      );
      const name = [h("span.faint", row.number), h("span", row.label)];
      return h(".teller", h("label", name, control), tense);
    };
    fill(table, rows.map(drawRow));
  }

  /**
   * Chapters that are found again keep their narrators, even if the box was empty in between.
   * Gives the labels of those that had a narrator of their own and are gone.
   */
  function setChapters(chapters) {
    const origins = originsOf(chapters, earlier);
    rows = chapters.map((chapter, at) => ({
      ...chapter,
      teller: origins[at]?.teller ?? main,
      tense: origins[at]?.tense,
    }));
    draw();
    if (!rows.length) return [];
    const gone = earlier.filter((row) => isSet(row) && !origins.includes(row));
    earlier = rows;
    return gone.map((row) => row.label);
  }

  function setPassages(passages, openings) {
    const byNarrator = new Map([
      [JSON.stringify(main.state()), main],
      ["null", ALONE],
    ]);
    passages.forEach(({ start, end, narrator, to_tense: tense }, index) => {
      const key = JSON.stringify(narrator ?? (tense && main.state()));
      if (!byNarrator.has(key)) byNarrator.set(key, addNarrator(narrator));
      const chapter = rows.find((row) => row.at[0] === start && row.at[1] === end);
      if (chapter) Object.assign(chapter, { teller: byNarrator.get(key), tense });
      else
        rows.push({
          at: [start, end],
          label: `“${openings[index]}”`,
          marked: true,
          inherits: !narrator,
          tense,
          teller: byNarrator.get(key),
        });
    });
    draw();
  }

  const named = () => [...new Set(rows.map((row) => row.named).filter(Boolean))];

  /** Gives each chapter to the narrator in its heading. Pronouns are never guessed. */
  function followHeadings() {
    const isCalled = (fields, name) =>
      ` ${nameOf(fields)} `.toLowerCase().includes(` ${name.toLowerCase()} `);
    for (const name of named()) {
      if (!nameOf(main)) main.set({ name, pronouns: null });
      const fields =
        [main, ...others].find((each) => isCalled(each, name)) ??
        addNarrator({ name, pronouns: null });
      for (const row of rows) if (row.named === name) row.teller = fields;
    }
    draw();
  }

  function fieldsFor(character) {
    if (!nameOf(main)) main.set(character);
    const names = [character.name, ...character.aliases];
    return [main, ...others].find((each) => names.includes(nameOf(each))) ?? addNarrator(character);
  }

  /** Gives each chapter to its own character, if it has one. */
  function assign(characters) {
    for (const [at, each] of characters.entries()) if (each) rows[at].teller = fieldsFor(each);
    draw();
  }

  /** These characters are offered for each chapter too. */
  function setCast(characters) {
    cast = characters;
    draw();
  }

  const passages = () =>
    rows
      .filter((row) => row.teller !== UNMARKED && (isSet(row) || (row.marked && !row.inherits)))
      .map(({ at: [start, end], teller, tense, marked, inherits }) => {
        if (teller === ALONE) return { start, end, narrator: null };
        const isOwn = teller !== main || (marked && !inherits);
        return { start, end, narrator: isOwn ? teller.get() : null, to_tense: tense || null };
      });

  function reset() {
    [others, rows, earlier] = [[], [], []];
    fill(list);
    draw();
  }

  const allTellers = () => [main, ...others, ALONE];
  const state = () => ({
    others: others.map((other) => other.state()),
    rows: earlier.map((row) => ({ ...row, teller: allTellers().indexOf(row.teller) })),
  });

  function restore(state) {
    state.others.forEach(addNarrator);
    earlier = state.rows.map((row) => ({ ...row, teller: allTellers()[row.teller] }));
  }

  main.name.addEventListener("input", draw);
  const node = h(".tellers-editor", list, add, table);
  const form = { state, restore, reset, assign, setCast };
  return { node, setChapters, setPassages, named, followHeadings, passages, draw, ...form };
}
