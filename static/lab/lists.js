// Lists of places in the text: examples, a name's occurrences, and Find.

import { dialog } from "../shared/dialog.js";
import { count, debounced, fill, h } from "../shared/dom.js";
import { button, errorLine, select } from "../shared/widgets.js";
import { runs, typeName } from "./marks.js";
import { ignoreSecondClicks } from "./pointer.js";

const hitButton = (lab, hit, onclick) =>
  button(".hit", onclick, h("span", runs(lab, hit.runs)), h("span.faint", hit.where));

/** `fetch(skip)` gives `{ hits, total }`. `load()` starts again, with as many rows as were shown. */
function pagedList(fetch, row, summarise) {
  const [summary, rows, more, error] = [h("p.faint"), h(".hit-rows"), h("div"), errorLine()];
  let [turn, latest] = [0, 0];
  async function load(wanted = 1) {
    const [mine, hits] = [(turn += 1), []];
    try {
      let found;
      do {
        found = await fetch(hits.length);
        hits.push(...found.hits);
      } while (found.hits.length && hits.length < Math.min(wanted, found.total));
      if (mine < latest) return;
      latest = mine;
      error.clear();
      fill(summary, summarise(found.total));
      fill(rows, hits.map(row));
      fill(
        more,
        hits.length < found.total && button(".btn", () => load(hits.length + 1), "Show more"),
      );
    } catch (problem) {
      error.show(problem);
    }
  }
  return {
    node: h(".hit-list", summary, error, rows, more),
    load,
    reload: () => load(rows.children.length),
  };
}

export function examplesView(lab, does) {
  const filter = h("div");
  let [type, drawn, project] = ["all", null, null];
  const row = (hit) =>
    h(
      ".hit-row",
      hitButton(lab, hit, () => does.visit(hit.at)),
      lab.type(hit.type) ? typeName(lab.type(hit.type)) : h("span.faint", "not an entity"),
      button(".btn.quiet", () => lab.act("unlabel", { at: hit.at }), "Remove"),
    );
  const fetch = (skip) => lab.look("examples", { type: type === "none" ? null : type, skip });
  const list = pagedList(fetch, row, (total) =>
    total
      ? `${count(total, "example")}, latest first`
      : "No examples yet. Each label or rejection becomes one.",
  );
  ignoreSecondClicks(list.node, ".hit-row .btn");

  function draw() {
    if (drawn === (drawn = `${lab.view.id} ${lab.view.version}`)) return;
    if (project !== lab.view.id || (Number(type) && !lab.type(Number(type)))) type = "all";
    project = lab.view.id;
    const options = [
      ["all", "All types"],
      ...lab.view.types.map((each) => [each.id, each.name]),
      ["none", "Not an entity"],
    ];
    fill(
      filter,
      select("Show", options, type, (value) => ((type = value), list.load())),
    );
    list.reload();
  }

  return { node: h(".lab-list", h("header", h("h1", "Your examples"), filter), list.node), draw };
}

export function occurrencesDialog(lab, does, name) {
  const row = (hit) => hitButton(lab, hit, () => (sheet.close(), does.visit(hit.at)));
  const list = pagedList(
    (skip) => lab.ask("occurrences", { key: name.key, skip }),
    row,
    (total) => count(total, "place"),
  );
  const sheet = dialog({ title: name.spellings.join(", "), body: list.node, wide: true });
  list.load();
}

const lastQueries = new Map();

export function findDialog(lab, does) {
  const row = (hit) => hitButton(lab, hit, () => (sheet.close(), does.visit(hit.at, true)));
  const { id } = lab.view;
  const fetch = (skip) => {
    lastQueries.set(id, input.value);
    return lab.look("find", { query: input.value, skip });
  };
  const list = pagedList(fetch, row, (total) =>
    input.value.trim() ? count(total, "match", "matches") : "",
  );
  const label = "Find in the whole project";
  const input = h("input.entry", {
    value: lastQueries.get(id) ?? "",
    placeholder: label,
    "aria-label": label,
    oninput: debounced(150, () => list.load()),
  });
  const sheet = dialog({ title: "Find", body: [input, list.node], wide: true });
  sheet.addEventListener("keydown", async (event) => {
    if (event.key === "Enter" && event.target === input) {
      await list.load();
      sheet.querySelector(".hit")?.click();
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...sheet.querySelectorAll(".hit")];
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  });
  input.select();
  list.load();
}
