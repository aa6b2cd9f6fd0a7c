// The left column: types, the latest examples, and how the suggestions are doing.

import { h, number } from "../shared/dom.js";
import { button } from "../shared/widgets.js";
import { badge, redrawn, runs } from "./marks.js";
import { writeExample } from "./texts.js";
import { addType, typeMenu } from "./types.js";

const list = new Intl.ListFormat("en-GB");
const MOST_NAMED = 4;

export function sidebar(lab, does, showExamples) {
  const node = h("aside.side.left");
  const redraw = redrawn(node);

  function typeRow(type) {
    const onclick = (event) => typeMenu(lab, type, event.currentTarget, () => does.label(type.id));
    const words = h(
      "span",
      h("span", type.name),
      type.description && h("span.faint", type.description),
    );
    return button(
      ".type-row",
      onclick,
      badge(lab, type),
      words,
      h("span.faint", number(type.count)),
    );
  }

  function advice({ types, kept: [kept, answered] }) {
    function needing(have, what) {
      const names = types.filter((type) => type.count === have).map((type) => type.name);
      const who = names.length > MOST_NAMED ? `${names.length} types` : list.format(names);
      return (
        names.length > 0 &&
        `${who} ${names.length > 1 ? "need" : "needs"} ${what}. `.replace(/^./u, (first) =>
          first.toUpperCase(),
        )
      );
    }
    const lines = [
      answered > 0 && [
        "You kept ",
        h("strong", `${kept} of the last ${answered}`),
        answered > 1 ? " suggestions. " : " suggestion. ",
      ],
      needing(0, "a first example") || needing(1, "a second example"),
      lab.status.limit && `Suggestions come from your latest ${lab.status.limit} examples.`,
    ];
    return lines.some(Boolean) && h("section", h("p.faint", lines));
  }

  function build() {
    const { types, recent, examples } = lab.view;
    return [
      h(
        "section",
        h(
          ".spread",
          h("h3.eyebrow", "Your types"),
          types.length > 0 && h("span.faint", "labelled"),
        ),
        h(".type-rows", types.map(typeRow)),
        button(".link", () => addType(lab), "+ Add a type"),
      ),
      types.length > 0 &&
        h(
          "section",
          h(
            ".spread",
            h("h3.eyebrow", "Your examples"),
            examples > 0 && button(".link", showExamples, `See all ${number(examples)}`),
          ),
          recent.map((example) =>
            button(".example", () => does.visit(example.at), runs(lab, example.runs)),
          ),
          button(".link.writing", () => writeExample(lab), "+ Write an example"),
        ),
      advice(lab.view),
    ];
  }

  const draw = () =>
    redraw(
      [
        lab.view.id,
        lab.view.types,
        lab.view.recent,
        lab.view.examples,
        lab.view.kept,
        lab.status.limit,
      ],
      build,
    );
  return { node, draw };
}
