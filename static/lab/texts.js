// Text and labels into a project, and out of it.

import { sourceBox } from "../rewrite/source.js";
import { call } from "../shared/bridge.js";
import { dialog, menu, notify } from "../shared/dialog.js";
import { count, fill, h } from "../shared/dom.js";
import { readFile, saveFile } from "../shared/files.js";
import { labelled, select } from "../shared/widgets.js";
import { typeSelect } from "./types.js";

/** The manuscript box, with the stories of the history as one more source. */
export function textSource() {
  const stories = h("span.from-story");
  const box = sourceBox({
    placeholder: "Paste a page, a chapter or the whole book…",
    extra: stories,
  });
  const story = () => stories.querySelector("select")?.value;
  function offer(entries) {
    const options = [
      ["", "From a story in History…"],
      ...entries.map((entry) => [entry.id, entry.title]),
    ];
    const onChange = (id) => box.node.classList.toggle("superseded", Boolean(id));
    fill(stories, entries.length > 0 && select("From a story in History", options, "", onChange));
    onChange("");
  }
  return {
    node: box.node,
    offer,
    clear: () => box.set(""),
    ready: async () => (story() ? { story: Number(story()) } : box.ready()),
  };
}

export async function addText(lab) {
  const source = textSource();
  async function onSubmit() {
    const chosen = await source.ready();
    if (!chosen) throw new Error("");
    lab.mode = "text";
    await lab.save("add_text", { source: chosen });
  }
  dialog({ title: "Add text", body: source.node, submit: "Add", onSubmit, wide: true });
  source.offer((await call("lab/welcome")).stories);
}

export function removeText(lab, text) {
  const body = h("p", `${count(text.labels, "label")} will go with it. You can undo this.`);
  const onSubmit = () => lab.save("remove_text", { text: text.id });
  dialog({ title: `Remove “${text.title}”?`, body, submit: "Remove", danger: true, onSubmit });
}

export function writeExample(lab) {
  const sentence = h("input.entry", {
    placeholder: "She whispered the warding song and slept.",
    autocomplete: "off",
  });
  const words = h("input.entry", { placeholder: "warding song", autocomplete: "off" });
  const type = typeSelect("Type", lab.view.types);
  dialog({
    title: "Write an example",
    body: [
      labelled("Sentence", sentence),
      labelled("The words to label in it", words),
      labelled("Type", type),
    ],
    submit: "Add",
    onSubmit: () =>
      lab.save("write_example", { sentence: sentence.value, words: words.value, type: type.value }),
  });
}

/** Picks label files. `send({ file, more })` imports them and gives Python's report. */
export function importLabels(send) {
  const input = h("input", { type: "file", multiple: true });
  input.addEventListener("change", async () => {
    const picked = [...input.files];
    notify(`Reading ${picked.length > 1 ? count(picked.length, "file") : picked[0].name}…`);
    try {
      const [file, ...more] = await Promise.all(picked.map(readFile));
      const { labels, types, clashes, skipped, notes } = await send({ file, more });
      const lines = [
        `Imported ${count(labels, "new label")}${types ? ` and ${count(types, "new type")}` : ""}.`,
        clashes > 0 && `Left out ${count(clashes, "label")} where yours differ.`,
        skipped > 0 && `Left out ${count(skipped, "text")} marked as ignored or rejected, or never annotated.`,
        ...notes,
      ].filter(Boolean);
      if (lines.length > 1) dialog({ title: "Imported", body: lines.map((line) => h("p", line)) });
      notify(lines[0]);
    } catch (problem) {
      notify(new Error(`${problem.message} Nothing was imported.`));
    }
  });
  input.click();
}

/** `keys` are the rows of Names found, if those are on screen. */
export function exportMenu(lab, anchor, keys) {
  const item = (format, label, hint) => ({
    label,
    hint,
    run: () => lab.ask("export", { format, keys }).then(saveFile).catch(notify),
  });
  const isEarly = !["done", "untaught"].includes(lab.status.state);
  menu(anchor, [
    isEarly &&
      h(
        "small",
        { style: "display: block" },
        "Suggestions are not yet up to date in all of the text.",
      ),
    item("csv", "Names found", keys ? `CSV of the ${count(keys.length, "name")} listed` : "CSV, for a spreadsheet"),
    h("hr"),
    item("prodigy", "JSON Lines", "Text, labels and suggestions; also for Prodigy"),
    item("doccano", "JSON Lines for doccano"),
    item("label-studio", "JSON for Label Studio"),
    item("spacy", "spaCy’s .spacy file", "Words outside complete sentences are left unknown"),
    h("hr"),
    item("spacy-json", "spaCy’s JSON pairs", "Labelled sentences only; every other word is O"),
    item("bio", "CoNLL columns, BIO", "Labelled sentences only; every other word is O"),
    item("bioes", "CoNLL columns, BIOES"),
    item("io", "CoNLL columns, IO"),
  ]);
}
