// Names found: the glossary, a row for each entity. It takes the same keys as the text.

import { menu, notify } from "../shared/dialog.js";
import { count, fill, h, icon, number } from "../shared/dom.js";
import { kbd } from "../shared/keys.js";
import { button, errorLine, select } from "../shared/widgets.js";
import { castDialog } from "./cast.js";
import { occurrencesDialog } from "./lists.js";
import { redrawn, runs, typeName } from "./marks.js";
import { ignoreSecondClicks } from "./pointer.js";
import { includesLetters } from "./search.js";

const PAGE = 100;
const ORDERS = {
  count: ["Commonest first", (a, b) => b.count - a.count],
  name: ["A to Z", (a, b) => a.key.localeCompare(b.key)],
  place: ["First place", (a, b) => a.first.at[0] - b.first.at[0] || a.first.at[1] - b.first.at[1]],
};

export function namesView(lab, does) {
  let [names, shown, loaded, current, limit, order, type] = [[], [], null, null, PAGE, "count", ""];
  const ticked = new Set();
  const [table, bar, filter, error] = [h("tbody"), h(".names-bar"), h("span"), errorLine()];
  let project = null;
  ignoreSecondClicks(table, ".btn, .link");
  const drawFilter = redrawn(filter);
  const label = "Search the names";
  const search = h("input.entry", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    oninput: () => render(),
  });
  search.addEventListener("keydown", (event) => event.key === "Enter" && search.blur());
  const orders = Object.entries(ORDERS).map(([key, [text]]) => [key, text]);
  const sorter = select(
    "Order",
    orders,
    order,
    (value) => ((order = value), names.sort(ORDERS[order][1]), render()),
  );
  // A list that keeps the focus takes the keys, which only someone who came by Tab expects.
  for (const holder of [filter, sorter]) {
    holder.addEventListener("pointerdown", () =>
      holder.addEventListener("change", (event) => event.target.blur(), { once: true }),
    );
  }
  const more = button(".btn", () => ((limit += PAGE), render()), "Show more");

  /** While the book is being read the list is left as it is, so that no row moves under the hand. */
  function draw() {
    const { id, version, types } = lab.view;
    if (project !== id) {
      [project, names, current, limit, type, search.value] = [id, [], null, PAGE, "", ""];
      ticked.clear();
      render();
    }
    if (!lab.type(Number(type))) type = "";
    const options = [["", "All types"], ...types.map((each) => [each.id, each.name])];
    drawFilter([id, options], () =>
      select("Type", options, type, (value) => ((type = value), render())),
    );
    const key = [id, version, lab.level, lab.status.state === "done"].join();
    // A run of keys is answered with one new list, after the last of them.
    if (key === loaded || lab.saved === "Saving…") return renderBar();
    load(loaded?.startsWith(`${id},`));
    loaded = key;
  }

  async function load(keepOrder) {
    try {
      const found = (await lab.ask("names")).sort(ORDERS[order][1]);
      // A row keeps its place, and a merged one takes the highest of its spellings.
      const before = keepOrder ? names : [];
      const ranks = new Map(before.flatMap((name, at) => name.spellings.map((each) => [each, at])));
      const rank = (name) => Math.min(...name.spellings.map((each) => ranks.get(each) ?? 1e9));
      const after = shown.slice(shown.findIndex((name) => name.key === current));
      names = found.sort((a, b) => rank(a) - rank(b));
      const keys = new Set(names.map((name) => name.key));
      current = current && after.find((name) => keys.has(name.key))?.key;
      for (const key of ticked) if (!keys.has(key)) ticked.delete(key);
      error.clear();
      render();
    } catch (problem) {
      error.show(problem);
    }
  }

  function render() {
    if (!lab.view) return;
    const wanted = search.value.trim();
    shown = names.filter(
      (name) => lab.type(name.types[0]) && (!type || name.types[0] === Number(type)),
    );
    shown = shown.filter((name) =>
      name.spellings.some((spelling) => includesLetters(spelling, wanted)),
    );
    more.hidden = shown.length <= limit;
    fill(table, shown.slice(0, limit).map(row));
    renderBar();
  }

  const drawBar = redrawn(bar);
  function renderBar() {
    const { state, message, done, total } = lab.status;
    const share =
      state === "reading" || state === "paused" ? Math.floor((100 * done) / total) : null;
    drawBar([[...ticked], shown.length, share], () => {
      if (!ticked.size) {
        const partial = share != null && [
          ` so far. ${message}: ${share}%. `,
          button(".link", () => load(false), "Refresh"),
        ];
        return [
          h("span.faint", count(shown.length, "name"), partial),
          names.length > 0 &&
            button(".link", () => castDialog(lab), "Use characters as a story’s cast…"),
        ];
      }
      return [
        h("span", `${number(ticked.size)} ticked`),
        button(".btn", () => accept([...ticked]), "Accept", kbd("Enter")),
        ticked.size > 1 &&
          button(".btn.merge", (event) => mergeMenu(event.currentTarget), "Merge", kbd("M")),
        button(
          ".btn",
          (event) => typesMenu(event.currentTarget, [...ticked]),
          "Type",
          icon("down"),
        ),
        button(".btn.quiet", () => (ticked.clear(), render()), "Untick"),
      ];
    });
  }

  function row(name) {
    const [own, ...others] = name.spellings;
    const isSettled = name.labelled === name.count;
    const action = (text, run, title) =>
      h("button.btn.quiet", { type: "button", title, "aria-label": title, onclick: run }, text);
    const box = h("input", {
      type: "checkbox",
      "aria-label": `Tick ${own}`,
      checked: ticked.has(name.key),
      onchange: () => tick(name),
    });
    const node = h(
      "tr",
      { "aria-current": name.key === current, onpointerdown: () => choose(name) },
      h("td", box),
      h(
        "td",
        button(".name", () => occurrencesDialog(lab, does, name), own),
        others.length > 0 &&
          h(
            "span.faint",
            ` ${others.join(", ")} `,
            button(".link", () => lab.act("separate", { key: name.key }), "Separate"),
          ),
        name.alike &&
          h(
            "div",
            button(
              ".link",
              () => merge([name.key, name.alike.key], name.alike.into),
              `Merge with ${name.alike.name}?`,
            ),
          ),
      ),
      h(
        "td",
        button(
          ".retype",
          (event) => typesMenu(event.currentTarget, [name.key]),
          typeName(lab.type(name.types[0])),
          !name.labelled && "?",
          icon("down"),
        ),
      ),
      h("td", { title: `${number(name.labelled)} labelled` }, number(name.count)),
      h(
        "td",
        button(
          ".hit",
          () => does.visit(name.first.at),
          h("span", runs(lab, name.first.runs)),
          h("span.faint", name.first.where),
        ),
      ),
      h(
        "td",
        !isSettled && action(icon("check"), () => accept([name.key]), `Label every ${own}`),
        action(icon("close"), () => retype([name.key], null), `${own} is not an entity`),
      ),
    );
    name.node = node;
    return node;
  }

  function choose(name) {
    current = name?.key;
    for (const each of shown) each.node?.setAttribute("aria-current", each === name);
  }

  function tick(name) {
    if (!ticked.delete(name.key)) ticked.add(name.key);
    name.node.querySelector("input").checked = ticked.has(name.key);
    renderBar();
  }

  function retype(keys, id) {
    ticked.clear();
    lab.act("retype", {
      rows: names.filter((name) => keys.includes(name.key)).map((name) => name.first.at),
      type: id,
    });
  }

  function accept(keys) {
    const rows = names.filter((name) => keys.includes(name.key) && name.labelled < name.count);
    ticked.clear();
    if (!rows.length) return render();
    lab.act("accept", { rows: rows.map((name) => [name.first.at, name.types[0]]) });
  }

  function merge(keys, into) {
    ticked.clear();
    lab.act("merge", { keys, into });
  }

  function typesMenu(anchor, keys) {
    const items = lab.view.types.map((each) => ({
      label: each.name,
      run: () => retype(keys, each.id),
    }));
    menu(anchor, [...items, h("hr"), { label: "Not an entity", run: () => retype(keys, null) }]);
  }

  function mergeMenu(anchor) {
    const rows = names.filter((name) => ticked.has(name.key));
    menu(anchor, [
      h("small", "List them under"),
      ...rows.map((name) => ({
        label: name.spellings[0],
        run: () => merge([...ticked], name.key),
      })),
    ]);
  }

  function step(direction) {
    const at = Math.max(
      0,
      Math.min(shown.findIndex((name) => name.key === current) + direction, shown.length - 1),
    );
    if (at >= limit) more.click();
    choose(shown[at]);
    shown[at]?.node.scrollIntoView({ block: "nearest" });
  }

  /** A key acts on the ticked rows or else on the current one, and then goes on. */
  const onRow = (act) => () => {
    const name = shown.find((each) => each.key === current);
    if (!name) return step(1);
    if (act(name) !== false) step(1);
  };
  const give = (id) =>
    ticked.size ? retype([...ticked], id) : onRow((name) => retype([name.key], id))();
  const mergeAlike = onRow((name) =>
    name.alike
      ? merge([name.key, name.alike.key], name.alike.into)
      : (notify("Tick the rows to merge, with Space."), false),
  );
  const keys = {
    step,
    label: give,
    reject: () => give(null),
    accept: () => (ticked.size ? accept([...ticked]) : onRow((name) => accept([name.key]))()),
    tick: onRow(tick),
    merge: () => (ticked.size > 1 ? mergeMenu(bar.querySelector(".merge")) : mergeAlike()),
  };

  const head = h(
    "thead",
    h(
      "tr",
      ["", "Name", "Type", "Count", "First place", ""].map((text) => h("th", text)),
    ),
  );
  const node = h(
    ".lab-list.names",
    h("header", h("h1", "Names found"), search, filter, sorter),
    bar,
    error,
    h("table", head, table),
    more,
  );
  const listed = () => shown.map((name) => name.key);
  return { node, draw, keys, listed, enter: () => (loaded = null) };
}
