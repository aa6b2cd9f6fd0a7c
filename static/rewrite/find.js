// Find in the whole book. It takes the place of the right column while it is open.

import { call, queue } from "../shared/bridge.js";
import { count, debounced, fill, h, icon } from "../shared/dom.js";
import { errorLine } from "../shared/widgets.js";
import { placeButton } from "./panel.js";

export function finder({ story, onHit, onClose }) {
  let [hits, current, searched] = [[], -1, null];
  const [summary, list, error, inTurn] = [h("p.faint"), h(".hits"), errorLine(), queue()];
  const label = "Find in the whole book";
  const input = h("input.entry", {
    placeholder: label,
    "aria-label": label,
    oninput: debounced(150, search),
    onkeydown,
  });
  const closer = h(
    "button.btn.quiet",
    { "aria-label": "Close Find", onclick: close },
    icon("close"),
  );
  const node = h(
    "section.find",
    { hidden: true },
    h(".find-field", input, closer),
    error,
    summary,
    list,
  );

  function search() {
    return inTurn(async () => {
      const { id, version } = story.view;
      const [query, key] = [input.value, `${id} ${version} ${input.value}`];
      if (key === searched) return;
      const found = await call("story/find", { id, query });
      [hits, current, searched] = [found.hits, -1, key];
      const cut = found.total > hits.length ? `, of which the first ${hits.length} are listed` : "";
      error.clear();
      fill(summary, query.trim() && count(found.total, "match", "matches") + cut);
      fill(
        list,
        hits.map((hit, at) => placeButton(hit.excerpt, hit.label, "found", () => visit(at))),
      );
    }).catch(error.show);
  }

  function visit(at) {
    current = at;
    [...list.children].forEach((row, index) => (row.ariaCurrent = index === at));
    list.children[at].scrollIntoView({ block: "nearest" });
    onHit(hits[at].at);
  }

  async function onkeydown(event) {
    if (event.key === "Escape") close();
    if (event.key !== "Enter") return;
    await search();
    const next = event.shiftKey ? Math.max(current, 0) - 1 : current + 1;
    if (hits.length) visit((next + hits.length) % hits.length);
  }

  function open() {
    node.hidden = false;
    input.select();
    search();
  }

  function close() {
    if (node.hidden) return;
    node.hidden = true;
    input.blur();
    onClose();
  }

  return { node, open, close };
}
