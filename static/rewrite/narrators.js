// The fields of a narrator, and the list that gives each chapter one.

import { fill, h, icon } from "../shared/dom.js";
import { button, labelled, segmented, select } from "../shared/widgets.js";

const [ALONE, UNMARKED] = ["alone", "unmarked"];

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
  const node = h(
    ".narrator-fields",
    labelled(label, name),
    labelled("Pronouns", pronouns),
    labelled("Also called", aliases, "optional"),
  );
  function set(next) {
    name.value = next.name ?? "";
    pronouns.value = "pronouns" in next ? next.pronouns : "she";
    aliases.value = next.aliases?.join(", ") ?? "";
  }
  function get() {
    const missing = !name.value.trim();
    name.ariaInvalid = missing;
    if (missing) {
      name.focus();
      throw new Error("The narrator has no name: type one, such as “Mara” or “the stranger”.");
    }
    if (!pronouns.value) throw new Error(`${name.value} has no pronouns: choose she, he or they.`);
    return { name: name.value, pronouns: pronouns.value, aliases: splitNames(aliases.value) };
  }
  name.addEventListener("input", () => (name.ariaInvalid = false));
  set(narrator);
  return { node, name, get, set };
}

/**
 * Other narrators, and who tells each chapter or marked passage. `main` is the story's own
 * `narratorFields`. A row is `{ at, label, number, named, marked }`, and its `teller` is one of
 * the narrators' fields, ALONE or UNMARKED.
 */
export function tellersEditor(main) {
  let [others, rows] = [[], []];
  const [list, table] = [h(".other-narrators"), h(".tellers")];
  const add = button(
    ".link",
    () => addNarrator({ pronouns: null }).name.focus(),
    "+ Add a narrator",
  );
  const nameOf = (fields) => fields.name.value.trim();

  function addNarrator(narrator) {
    const fields = narratorFields(narrator, "Another narrator");
    function remove() {
      others = others.filter((other) => other !== fields);
      for (const row of rows) if (row.teller === fields) row.teller = row.marked ? UNMARKED : main;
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
    const drawRow = (row) => {
      const choose = (at) => (row.teller = tellers[at]);
      const offered = row.marked ? options : options.slice(0, -1);
      const control = select(
        `Who tells ${row.label}`,
        offered,
        tellers.indexOf(row.teller),
        choose,
      );
      return h("label", h("span.faint", row.number), h("span", row.label), control);
    };
    fill(table, rows.map(drawRow));
  }

  /** A text that is still being typed keeps the narrators of the chapters that it keeps. */
  function setChapters(chapters) {
    const known = new Map(rows.map((row) => [row.key, row.teller]));
    const seen = {};
    rows = chapters.map((chapter) => {
      const title = `${chapter.number} ${chapter.label}`;
      const key = `${title} ${(seen[title] = (seen[title] ?? 0) + 1)}`;
      return { ...chapter, key, teller: known.get(key) ?? main };
    });
    draw();
  }

  function setPassages(passages, openings) {
    const byNarrator = new Map([
      [JSON.stringify(main.get()), main],
      ["null", ALONE],
    ]);
    passages.forEach(({ start, end, narrator }, index) => {
      const key = JSON.stringify(narrator);
      if (!byNarrator.has(key)) byNarrator.set(key, addNarrator(narrator));
      const chapter = rows.find((row) => row.at[0] === start && row.at[1] === end);
      if (chapter) chapter.teller = byNarrator.get(key);
      else
        rows.push({
          at: [start, end],
          label: `“${openings[index]}”`,
          marked: true,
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

  const passages = () =>
    rows
      .filter((row) => row.teller !== (row.marked ? UNMARKED : main))
      .map(({ at: [start, end], teller }) => ({
        start,
        end,
        narrator: teller === ALONE ? null : teller.get(),
      }));

  function reset() {
    [others, rows] = [[], []];
    fill(list);
    draw();
  }

  main.name.addEventListener("input", draw);
  const node = h(".tellers-editor", list, add, table);
  return { node, setChapters, setPassages, named, followHeadings, passages, reset, draw };
}
