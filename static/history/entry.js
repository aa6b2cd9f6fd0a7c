// One piece of saved work, as History and the start page show it.

import { day, h } from "../shared/dom.js";
import { goTo } from "../shared/tabs.js";
import { button, meter } from "../shared/widgets.js";

export function entryCard(entry, ...controls) {
  const open = () => goTo(entry.tab, { id: entry.id });
  return h(
    "li.saved-work",
    h(
      "div",
      button(".work-title", open, entry.title),
      h("p.faint", `${entry.details} · ${day(entry.updated)}`),
    ),
    h(
      "div",
      entry.progress != null && meter(entry.progress),
      h(".spread", h("span.faint", entry.status), button(".link", open, entry.opening)),
    ),
    controls,
  );
}

/** The "Recent" list of a start page, or nothing if there is none. */
export function recentWork(entries) {
  const all = button(".link", () => goTo("history"), "All history");
  const cards = entries.map((entry) => entryCard(entry));
  return entries.length > 0 && [h(".spread", h("h2.eyebrow", "Recent"), all), h("ul", cards)];
}
