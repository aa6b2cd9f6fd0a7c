// The right column: the words in focus, and the commonest names.

import { count, fill, h, number } from "../shared/dom.js";
import { kbd } from "../shared/keys.js";
import { button, rankedOption } from "../shared/widgets.js";
import { castDialog } from "./cast.js";
import { badge, redrawn, runs, typeName } from "./marks.js";
import { addType } from "./types.js";
import { same } from "./words.js";

const RANKED = 3;
const CLOSE_CALL = 0.15;
const NAMES_INTERVAL = 1500;

export function panel(lab, does, { showNames, showOccurrences }) {
  const [focusNode, namesNode] = [h("section.in-focus"), h("section.top-names")];
  const [drawFocus, drawNames] = [redrawn(focusNode), redrawn(namesNode)];
  const others = h("span.faint");
  let [counted, namesKey, namesTimer, unfolded] = [null, null, null, null];

  function draw() {
    const { focus, view } = lab;
    const [label, all] = [lab.labelAt(focus), lab.suggestions()];
    const offered = label ? null : (does.suggestion() ?? focus?.was);
    const position = focus && all.findIndex((each) => same(each, focus)) + 1;
    const aside = position
      ? `${position} of ${all.length} on this page`
      : !focus && all.length > 0 && `${all.length} on this page`;
    const types = view.types.map(({ id, name, colour, count }) => [id, name, colour, count > 0]);
    const values = [
      view.id,
      view.page,
      types,
      focus,
      label,
      aside,
      lab.everywhere,
      focus && does.sentence(),
      unfolded === focus,
    ];
    drawFocus(values, () => (focus ? inFocus(label, offered, aside) : atRest(aside)));
    if (focus) countOthers();
    refreshNames();
  }

  const heading = (title, aside) => h(".spread", h("h3.eyebrow", title), h("span.faint", aside));
  const leastSure = () =>
    button(".link.keyed", does.leastSure, "Go to the least sure suggestion", kbd("U"));

  function atRest(aside) {
    const hasExample = lab.view.types.some((type) => type.count);
    const first = lab.view.types.length
      ? "Drag over a name in the text, then press the number of its type."
      : "Name a type, then drag over a word of that type in the text.";
    return [
      heading("Suggestions", aside),
      h(
        "p.reason",
        hasExample
          ? "Dotted words are suggestions. Each one that you answer improves the rest."
          : `${first} One example is enough for the first suggestions.`,
      ),
      !lab.view.types.length &&
        h(
          ".verdict",
          button(".btn.main", () => addType(lab), "Add a type"),
        ),
      hasExample && [
        h(
          ".verdict",
          button(".btn.main", () => does.step(1), "Next suggestion", kbd("J")),
        ),
        leastSure(),
      ],
    ];
  }

  function inFocus(label, offered, aside) {
    const words = lab.words(lab.focus);
    const kind = label
      ? label.type == null
        ? "Not an entity"
        : "Your label"
      : does.suggestion()
        ? "Suggestion"
        : "Selection";
    const ranked = offered?.types.filter(([id]) => lab.type(id)) ?? [];
    const tick = (checked, onchange, key, ...text) =>
      h(
        "label.ticked",
        h("input", { type: "checkbox", checked, onchange }),
        h("span", text),
        kbd(key),
      );
    const every = [h("span", `Apply to every “${words}”`), others];
    return [
      heading(kind, aside),
      h(".spread", h("h2", words), resizer()),
      h("p.reason", reason(label, ranked)),
      h(".options", options(label, ranked)),
      offered?.like &&
        h("p.excerpt", h("span.faint", "Most like your example"), runs(lab, offered.like)),
      label
        ? button(".ticked.at-once", does.everywhere, h("span", every), kbd("A"))
        : tick(lab.everywhere, does.everywhere, "A", every),
      tick(
        does.sentence().isComplete,
        does.complete,
        "C",
        h("span", "Sentence complete"),
        h("span.faint", "(no other entity)"),
      ),
      h(
        ".verdict",
        button(".btn.main", does.accept, offered ? "Accept and go on" : "Go on", kbd("Enter")),
        offered && button(".btn", () => does.step(1), "Later", kbd("J")),
      ),
      leastSure(),
    ];
  }

  function reason(label, ranked) {
    if (label)
      return label.type == null
        ? "You rejected these words."
        : "Press another number to change its type.";
    if (!ranked.length)
      return lab.view.types.length ? "Press the number of its type." : "Name a type for it.";
    const [[best, share], [second, secondShare] = []] = ranked;
    const none = 1 - ranked.reduce((sum, [, each]) => sum + each, 0);
    if (share - secondShare < CLOSE_CALL && secondShare > none)
      return `A close call between ${lab.type(best).name} and ${lab.type(second).name}.`;
    if (share - none < CLOSE_CALL) return `Perhaps ${lab.type(best).name}, perhaps no entity.`;
    return `${share < 0.8 ? "Probably" : "Very likely"} ${lab.type(best).name}.`;
  }

  function options(label, ranked) {
    const shown = ranked.slice(0, RANKED);
    const rest = lab.view.types
      .filter((type) => !shown.some(([id]) => id === type.id))
      .map((type) => [type.id]);
    const isFolded = shown.length > 0 && rest.length > 0 && unfolded !== lab.focus;
    const chosen = label ? label.type : shown[0]?.[0];
    const rows = (isFolded ? shown : [...shown, ...rest]).map(([id, probability]) => {
      const type = lab.type(id);
      return rankedOption({
        key: badge(lab, type),
        text: type.name,
        probability,
        current: id === chosen,
        onclick: () => does.label(id),
      });
    });
    const unfold = () => ((unfolded = lab.focus), draw());
    const refusal = !label
      ? "Not an entity"
      : label.type == null
        ? "Take back the rejection"
        : "Remove the label";
    const more = isFolded
      ? button(".link", unfold, "Other types")
      : button(".link", () => addType(lab, does.label), "New type");
    return [rows, h(".spread", button(".option.minor", does.reject, kbd("X"), refusal), more)];
  }

  function resizer() {
    const arrow = (edge, direction, text) => {
      const title = `Move the ${edge} ${direction > 0 ? "right" : "left"}`;
      return h(
        "button",
        {
          type: "button",
          title,
          "aria-label": title,
          onclick: (event) => does.resize(edge, direction, event.altKey),
        },
        text,
      );
    };
    return h(
      ".resizer",
      arrow("start", -1, "‹"),
      "[",
      arrow("start", 1, "›"),
      arrow("end", -1, "‹"),
      "]",
      arrow("end", 1, "›"),
    );
  }

  /** Counted once the focus has rested, so that running through suggestions waits for nothing. */
  function countOthers() {
    const at = lab.place(lab.focus);
    const mine = `${lab.view.id} ${lab.view.version} ${at}`;
    if (mine === counted) return;
    counted = mine;
    others.textContent = "";
    setTimeout(async () => {
      const more = mine === counted && (await lab.look("others", { at }).catch(() => null));
      if (mine !== counted || more === null) return;
      if (lab.labelAt(lab.focus)) fill(others, `(${more ? number(more) : "no"} more)`);
      else fill(others, `(${number(more + 1)}`, h("span.wide-only", " in the text"), ")");
    }, 70);
  }

  function refreshNames() {
    const key = JSON.stringify([lab.view.id, lab.view.version, lab.level, lab.status]);
    if (key === namesKey || namesTimer || lab.status.state === "updating") return;
    const isFirst = !namesKey?.startsWith(`[${lab.view.id},`);
    if (isFirst) drawNames(null, () => []);
    namesKey = key;
    namesTimer = setTimeout(
      async () => {
        // If this fails, so does the status line, which says why.
        const top =
          lab.view && (await lab.look("top_names", { level: lab.level }).catch(() => null));
        if (top && lab.view) drawNames([top, lab.view.types], () => topNames(top));
        namesTimer = null;
        if (lab.view) refreshNames();
      },
      isFirst || lab.status.state === "done" ? 0 : NAMES_INTERVAL,
    );
  }

  function topNames({ names, total }) {
    const row = (name) =>
      button(
        ".top-name",
        () => showOccurrences(name),
        h("span", name.spellings.join(", ")),
        lab.type(name.types[0]) && typeName(lab.type(name.types[0])),
        h("span.faint", { title: count(name.count, "place") }, number(name.count)),
      );
    return (
      total > 0 && [
        h(
          ".spread",
          h("h3.eyebrow", "Names found"),
          button(".link", showNames, `See all ${number(total)}`),
        ),
        names.map(row),
        button(".btn", () => castDialog(lab), "Use characters as a story’s cast…"),
      ]
    );
  }

  return { node: h("div", focusNode, namesNode), draw };
}
