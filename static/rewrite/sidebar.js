// The left column: what is left to check, the chapters, the cast and the name rate.

import { count, fill, h, icon, number } from "../shared/dom.js";
import { button, meter, segmented } from "../shared/widgets.js";
import { allChecked } from "./book.js";

const SHOWN = 11;

export function sidebar({ lost, book, onSection, onCast, onRate }) {
  let [showAll, first, last, listed] = [false, 0, null, null];
  const [totals, chapters, cast] = [h(".totals"), h("div"), h("ul.present")];
  const rate = segmented(
    "Use the narrator’s name",
    { less: "Less", usual: "Usual", more: "More" },
    null,
    onRate,
  );
  const naming = h(".naming", h("p.faint.rate", "Use the narrator’s name"), rate);
  const node = h(
    "aside.side.left",
    h("section", totals, book.thoroughness, book.offer),
    h("section", h(".spread", h("h3.eyebrow", "Chapters"), h("span.faint", "to check")), chapters),
    h(
      "section",
      h(".spread", h("h3.eyebrow", "In this chapter"), button(".link", onCast, "Edit cast")),
      cast,
      naming,
    ),
    book.once,
  );

  function drawChapters({ sections, section }) {
    const key = JSON.stringify([sections, section, showAll]);
    if (key === listed) return;
    listed = key;
    const isCut = !showAll && sections.length > SHOWN + 1;
    // The list moves only when the chapter would be out of it, so never under the mouse.
    if (section < first || section >= first + SHOWN) first = section - 2;
    first = isCut ? Math.max(0, Math.min(first, sections.length - SHOWN)) : 0;
    const rows = sections.slice(first, isCut ? first + SHOWN : undefined).map((each, at) =>
      h(
        "button.chapter",
        {
          title: each.label,
          "aria-current": first + at === section,
          onclick: () => onSection(first + at),
        },
        h("span.faint", each.number),
        h("span", each.label),
        each.left
          ? h("span.faint", number(each.left))
          : h("span.done", { "aria-label": "All checked" }, icon("check")),
      ),
    );
    function toggle() {
      showAll = !showAll;
      drawChapters(last);
    }
    const more = button(
      ".link.more",
      toggle,
      isCut ? `${sections.length - SHOWN} more` : "Show fewer",
    );
    fill(
      chapters,
      h("nav.chapters", { "aria-label": "Chapters" }, rows),
      sections.length > SHOWN + 1 && more,
    );
  }

  function draw(view) {
    last = view;
    fill(
      totals,
      h(
        ".spread",
        h("strong", view.left ? `${number(view.left)} left to check` : allChecked(view)),
        view.left > 0 && h("span", `of ${number(view.doubts)}`),
      ),
      meter(view.left ? 1 - view.left / view.doubts : 1),
      h("p.faint", `${count(view.changes, "change")} in all`),
      lost,
    );
    drawChapters(view);
    fill(
      cast,
      view.cast.map(({ name, note }) => h("li.spread", h("span", name), h("span.faint", note))),
    );
    rate.value = view.rate;
    naming.hidden = !view.rate;
    book.draw(view);
  }

  return { node, draw };
}
