// Sends the names of one type to a story's cast.

import { call } from "../shared/bridge.js";
import { dialog, eventually, notify } from "../shared/dialog.js";
import { count, fill, h, number } from "../shared/dom.js";
import { labelled, select } from "../shared/widgets.js";

const PEOPLE = /^(per|person|people|character|cast)s?$/i;

export async function castDialog(lab) {
  const title = "Use characters as a story’s cast";
  const [{ stories }, names] = await Promise.all([call("lab/welcome"), lab.ask("names")]).catch(
    (problem) => (notify(problem), [{}]),
  );
  if (!stories) return;
  if (!stories.length)
    return dialog({
      title,
      body: h(
        "p",
        "There is no story in History yet. Rewrite one first, then send its cast from here.",
      ),
    });

  const { types } = lab.view;
  const origin = stories.find((story) => lab.texts.some((text) => text.story === story.id));
  const story = select(
    "Story",
    stories.map((each) => [each.id, each.title]),
    (origin ?? stories[0]).id,
  );
  const likeliest = types.find((type) => PEOPLE.test(type.name)) ?? types[0];
  const type = select(
    "Type",
    types.map((each) => [each.id, each.name]),
    likeliest.id,
    showNames,
  );
  const list = h(".cast-names");

  function showNames() {
    const rows = names.filter((name) => name.types[0] === Number(type.value));
    // A name that was suggested once and never confirmed is too often a mistake.
    const box = (name) =>
      h("input", {
        type: "checkbox",
        value: name.key,
        checked: name.labelled > 0 || name.count > 1,
      });
    fill(
      list,
      rows.map((name) =>
        h(
          "label.ticked",
          box(name),
          h("span", name.spellings.join(", ")),
          h("span.faint", number(name.count)),
        ),
      ),
    );
  }

  async function onSubmit() {
    const keys = new Set([...list.querySelectorAll(":checked")].map((box) => box.value));
    const people = names.filter((name) => keys.has(name.key)).map((name) => name.spellings);
    const sent = await call("lab/use_as_cast", { story: story.value, people }).then(eventually);
    const narrator = sent < people.length ? " The narrator was left out." : "";
    notify(
      `Sent ${count(sent, "character")} to “${story.selectedOptions[0].text}”.${narrator} Undo there takes them back.`,
    );
  }

  showNames();
  const note = h(
    "p.faint",
    "Characters who go by one row’s spellings become one. Pronouns and your choices in the story stay.",
  );
  dialog({
    title,
    body: [labelled("Story", story), labelled("Type", type), list, note],
    submit: "Send",
    onSubmit,
  });
}
