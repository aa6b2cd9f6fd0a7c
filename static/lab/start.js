// The lab with no project open: three steps, and a sample.

import { recentWork } from "../history/entry.js";
import { call } from "../shared/bridge.js";
import { fill, h } from "../shared/dom.js";
import { goTo } from "../shared/tabs.js";
import { button, errorLine } from "../shared/widgets.js";
import { importLabels, textSource } from "./texts.js";

const entity = (classes, tag, words) => h(`span.entity${classes}`, { "data-tag": tag }, words);

const explanation = () =>
  h(
    "section.what",
    h("h2.eyebrow", "What it does"),
    h(
      ".lab-text",
      [
        entity(".given.hue-0", "character", "Ysolde"),
        " sailed from ",
        entity(".given.hue-1", "place", "Kessary"),
        " with ",
      ],
      [
        entity(".suggested.hue-0", "character?", "Captain Brandt"),
        ", bound for ",
        entity(".suggested.hue-1", "place?", "Orrin"),
        ".",
      ],
    ),
  );

export function startPage() {
  const types = h("input.entry", {
    "aria-label": "Types",
    placeholder: "character, place, ship",
    autocomplete: "off",
  });
  const title = h("input.entry", {
    "aria-label": "Project name",
    placeholder: "Project name (optional)",
    autocomplete: "off",
  });
  const [source, recent, error] = [textSource(), h("section"), errorLine()];
  const step = (number, name, hint, control) =>
    h(".labelled", h("span", h("kbd", number), name, h("small", hint)), control);

  async function start(create) {
    fields.disabled = true;
    error.clear();
    try {
      const id = await create();
      if (id) goTo("lab", { id });
    } catch (problem) {
      error.show(problem);
    } finally {
      fields.disabled = false;
    }
  }

  async function create() {
    const chosen = await source.ready();
    if (!chosen) return null;
    const id = await call("lab/create", {
      title: title.value,
      types: types.value.split(/[,;]/),
      source: chosen,
    });
    types.value = title.value = "";
    source.clear();
    return id;
  }

  async function fromLabels(files) {
    const { id, report } = await call("lab/create_from_labels", files);
    goTo("lab", { id });
    return report;
  }

  const go = h(
    ".go",
    h("button.btn.main", "Start labelling"),
    title,
    button(".link", () => importLabels(fromLabels), "Import labels"),
    button(".link", () => start(() => call("lab/create_sample")), "Try a sample project"),
  );
  const fields = h(
    "fieldset",
    step("1", "Name a type", "or several, with commas; you can change them at any time", types),
    step("2", "Add text", "", source.node),
    step(
      "3",
      "Select words",
      "and press the number of their type; one example is enough to begin",
      go,
    ),
    error,
  );

  async function show() {
    try {
      const welcome = await call("lab/welcome");
      source.offer(welcome.stories);
      fill(recent, recentWork(welcome.recent));
    } catch (problem) {
      error.show(problem);
    }
  }

  const node = h(
    ".start.lab-start",
    { hidden: true },
    h(
      "header",
      h("h1.headline", "Find every name in your book"),
      h("p", "Label a few words with types of your own, and the rest of the text is suggested."),
    ),
    h("form", { onsubmit: (event) => (event.preventDefault(), start(create)) }, fields),
    h("aside", explanation(), recent),
  );
  return { node, show };
}
