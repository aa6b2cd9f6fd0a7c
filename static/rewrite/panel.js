// The right column: the selected change with its candidates, and the doubts that come next.

import { count, fill, h } from "../shared/dom.js";
import { kbd } from "../shared/keys.js";
import { button, rankedOption } from "../shared/widgets.js";
import { allChecked } from "./book.js";

const HEADINGS = {
  check: "To check",
  chosen: "Your choice",
  changed: "Changed",
  plain: "Unchanged",
};
const ORDERS = { reading: "In reading order ▾", risk: "Riskiest first ▾" };

export const wrote = ([before, focus, after]) =>
  h("p.excerpt", h("span.faint", "You wrote"), before, h("strong", focus), after);

export const placeButton = ([before, focus, after], note, state, onclick) =>
  button(
    ".place",
    onclick,
    h("span", before, h(`span.mark.${state}`, focus), after),
    h("span.faint", note),
  );

const minor = (key, onclick, text) => button(".option.minor", onclick, kbd(key), h("span", text));

function titleOf(item) {
  if (item.flags.length) return item.flags[0].title;
  if (item.kind === "verb") return `The tense of “${item.entity}”`;
  if (item.entity) return item.entity === "we" ? "The narrator and others" : item.entity;
  return item.kept ? "Left as you wrote it" : "In your own words";
}

function candidates(item, commands) {
  const rows = item.candidates.map((candidate, at) =>
    rankedOption({
      ...candidate,
      key: at < 9 ? String(at + 1) : "·",
      current: at === item.current,
      onclick: () => commands.choose(at),
    }),
  );
  const isOwn =
    item.state === "chosen" &&
    !item.kept &&
    item.entity &&
    !item.candidates.some((c) => c.text === item.text);
  return [
    rows,
    isOwn && rankedOption({ key: "E", text: item.text, current: true, onclick: commands.word }),
  ];
}

function selected(item, commands, asking) {
  const original = item.wrote[1];
  const keep = minor(
    "O",
    commands.keep,
    original.length > 24 ? "Keep the original" : `Keep the original, “${original}”`,
  );
  keep.ariaPressed = item.kept;
  return [
    h(
      ".spread",
      h("h3.eyebrow", HEADINGS[item.state]),
      item.position &&
        h("span.faint", `${item.position[0]} of ${item.position[1]} in this chapter`),
    ),
    h("h2", asking.asksWho(item) ? "Who is meant?" : titleOf(item)),
    item.flags.map((flag) => h("p.reason", flag.reason)),
    wrote(item.wrote),
    asking.options(item, candidates(item, commands)),
    item.can_narrate &&
      minor(
        "N",
        commands.narrate,
        item.flags[0]?.kind === "author-note" ? "The narrator says this" : "Retell this thought",
      ),
    item.hedge && minor("D", commands.drop, `Drop “${item.hedge}”`),
    minor("E", commands.word, "Type your own wording"),
    keep,
    minor("R", commands.reword, "Reword the sentence"),
    minor("P", commands.mark, "Mark a letter, thought, narrator or tense"),
    item.state === "chosen" && minor("U", commands.release, "Take back this choice"),
    h(
      ".verdict",
      button(".btn.main", commands.accept, "Accept and go on", kbd("Enter")),
      button(".btn", commands.next, "Later", kbd("J")),
    ),
  ];
}

function nothingSelected(view, commands) {
  const here = view.sections[view.section].left;
  const start = view.left
    ? button(".btn.main", commands.next, here ? "Go to the first" : "Go to the next", kbd("J"))
    : button(".btn.main", (event) => commands.export(event.currentTarget), "Export");
  return [
    h("h3.eyebrow", "To check"),
    h(
      "h2",
      view.left ? `${here ? count(here, "place") : "Nothing"} in this chapter` : allChecked(view),
    ),
    h(
      "p.reason",
      "Click any marked word to see its other wordings, or select a passage to mark it.",
    ),
    h(".verdict", start),
    minor("P", commands.mark, "Mark the selected passage"),
  ];
}

export function panel(commands, asking) {
  const node = h("div", { "aria-live": "polite" });
  function draw(view, order) {
    const next = view.next.map((doubt) =>
      placeButton(doubt.excerpt, doubt.title, "check", () => commands.select(doubt.at)),
    );
    const sorter = button(".link", (event) => commands.order(event.currentTarget), ORDERS[order]);
    fill(
      node,
      h(
        "section.current",
        view.item ? selected(view.item, commands, asking) : nothingSelected(view, commands),
      ),
      next.length > 0 &&
        h(
          "section",
          { "aria-live": "off" },
          h(".spread", h("h3.eyebrow", "Up next"), sorter),
          next,
        ),
    );
  }
  return { node, draw };
}
