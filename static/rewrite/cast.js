// The dialog that corrects the cast: narrators, who tells what, and the other characters.

import { call } from "../shared/bridge.js";
import { dialog } from "../shared/dialog.js";
import { fill, h, number } from "../shared/dom.js";
import { button, select } from "../shared/widgets.js";
import { narratorFields, splitNames, tellersEditor } from "./narrators.js";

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
  const { settings, chapters, passages, characters } = await call("story/settings", {
    id: view.id,
  });
  const narrator = narratorFields(settings.narrator ?? {});
  const tellers = tellersEditor(narrator);
  tellers.setChapters(chapters);
  tellers.setPassages(settings.passages, passages);
  const cast = characterEditor(characters, settings.merges);
  const offer =
    tellers.named().length > 0 &&
    button(".link", tellers.followHeadings, "Give each chapter to the narrator in its heading");
  function onSubmit() {
    const corrections = new Map([...settings.characters.map((c) => [c.id, c]), ...cast.edited]);
    const values = { narrator: settings.narrator && narrator.get(), passages: tellers.passages() };
    return story.submit(view, "recast", {
      ...values,
      characters: [...corrections.values()],
      merges: cast.sameAs,
    });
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
    h(
      "p.faint",
      "Your choices are kept. Where you chose a name or pronoun that you correct here, it is corrected too.",
    ),
  ];
  dialog({ title: "Cast", body, submit: "Save", wide: true, onSubmit });
}
