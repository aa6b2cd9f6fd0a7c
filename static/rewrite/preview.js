// The line that shows the writer's first sentence as it would come out.

import { call, follow } from "../shared/bridge.js";
import { debounced, fill, h } from "../shared/dom.js";

/** @typedef {{ text: string, changed?: boolean }} Run */

/**
 * `asked` gives the opening with the settings, or a hint while something is missing.
 * @param {() => { opening: string, settings: object } | string} asked
 */
export function previewLine(asked) {
  const node = h("p.preview", { "aria-live": "polite" });
  let [shown, isBusy] = ["", false];

  /** @param {Run[] | null} runs */
  function drawn(runs) {
    if (runs === null) return h("span.faint", "A preview needs the models, which Rewrite fetches.");
    if (!runs.length) return h("span.faint", "Nothing would change in the opening lines.");
    return runs.map(({ text, changed }) => (changed ? h("span.mark.changed", text) : text));
  }

  // One at a time, so that Rewrite never waits behind a queue of them.
  async function refresh() {
    const wanted = asked();
    const key = JSON.stringify(wanted);
    if (isBusy || key === shown) return;
    shown = key;
    if (typeof wanted === "string") return void fill(node, wanted && h("span.faint", wanted));
    isBusy = node.ariaBusy = true;
    try {
      fill(node, drawn(await follow((await call("story/preview", wanted)).job)));
    } catch (problem) {
      fill(node, h("span.faint", `No preview. ${/** @type {Error} */ (problem).message}`));
    }
    isBusy = node.ariaBusy = false;
    await refresh();
  }

  return { node, update: debounced(400, refresh) };
}
