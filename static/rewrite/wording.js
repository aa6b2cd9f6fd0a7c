// The dialogs for the writer's own words, and for marking a passage.

import { call } from "../shared/bridge.js";
import { askText, dialog, notify } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { labelled, select } from "../shared/widgets.js";
import { narratorFields } from "./narrators.js";
import { span } from "./session.js";

const TENSES = {
  past: "Put it in the past tense",
  present: "Put it in the present tense",
  same: "Keep its tense as written",
};

// A hard-wrapped file's line ends mean nothing inside a sentence.
const unwrapped = (text) => text.replace(/\s+/g, (space) => (space.includes("\n") ? " " : space));

export function typeWording(story, view) {
  const { item } = view;
  if (!item.entity) return replaceWords(story, view, item.at);
  askText({
    title: "Your own wording",
    label: `In place of “${item.wrote[1]}”`,
    value: item.text,
    submit: "Use it",
    onSubmit: (text) => story.submit(view, "choose", { text }),
  });
}

/** Changes a few words, such as one verb, and leaves the rest of their sentence free. */
export async function replaceWords(story, view, at) {
  const words = await call("story/wording", { id: view.id, at: span(at), exact: true });
  if (words.text.length > 80) return rewordSentence(story, view, at);
  askText({
    title: "Your own wording",
    label: `In place of “${words.wrote}”`,
    value: unwrapped(words.text),
    submit: "Use it",
    onSubmit: (text) => story.submit(view, "replace_stretch", { at: span(words.at), text }),
  });
}

export async function rewordSentence(story, view, at) {
  const sentence = await call("story/wording", { id: view.id, at: span(at), exact: false });
  const shown = unwrapped(sentence.text);
  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    area.form.requestSubmit();
  }
  const area = h("textarea.entry.sentence", { rows: 5, value: shown, onkeydown });
  dialog({
    title: "Reword the sentence",
    body: [
      h("p.excerpt", h("span.faint", "You wrote"), sentence.wrote),
      labelled("It should read", area),
    ],
    submit: "Use it",
    wide: true,
    onSubmit() {
      const text = area.value === shown ? sentence.text : area.value;
      return story.submit(view, "replace_stretch", { at: span(sentence.at), text });
    },
  });
  area.selectionStart = area.selectionEnd = unwrapped(sentence.lead).length;
}

/** Marks the words selected with the mouse, or else the selected item's sentence or paragraph. */
export async function markPassage(story, view, selection) {
  const { id, item } = view;
  if (!selection && !item) return notify("Select the words of the passage first.");
  const { extents, narrators } = await call("story/passage", {
    id,
    at: span(selection ?? item.at),
    exact: Boolean(selection),
  });
  const quote = h("p.excerpt");
  const showExtent = (at) => (quote.textContent = extents[at].wrote);
  const extent = select(
    "Mark",
    extents.map(({ label }, at) => [at, label]),
    0,
    showExtent,
  );
  const fields = narratorFields({ pronouns: null });
  const options = [
    ["alone", "Leave it as written: a letter, a thought or a quotation"],
    ...narrators.map(({ name }, at) => [at, `Told by ${name}`]),
    ["new", "Told by someone else…"],
    ...Object.entries(TENSES),
  ];
  const teller = select(
    "What to do with it",
    options,
    "alone",
    (value) => (fields.node.hidden = value !== "new"),
  );
  fields.node.hidden = true;
  showExtent(0);
  function onSubmit() {
    const at = span(extents[extent.value].at);
    if (teller.value === "alone") return story.submit(view, "replace_stretch", { at, text: null });
    if (teller.value in TENSES)
      return story.submit(view, "mark_tense", { at, to_tense: teller.value });
    return story.submit(view, "mark", { at, narrator: narrators[teller.value] ?? fields.get() });
  }
  const body = [
    extents.length > 1 && labelled("Mark", extent),
    quote,
    labelled("What to do with it", teller),
    fields.node,
  ];
  dialog({ title: "Mark a passage", body, submit: "Mark it", wide: true, onSubmit })
    .querySelector(".main")
    .focus();
}
