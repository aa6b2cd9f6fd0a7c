// Tells the writer of the decisions that a change could not keep, or has put in doubt.

import { call } from "../shared/bridge.js";
import { dialog, notify } from "../shared/dialog.js";
import { count, fill, h } from "../shared/dom.js";
import { button } from "../shared/widgets.js";
import { wrote } from "./panel.js";

/**
 * @typedef {{ id: number, version: number, questions: number,
 *   lost: { count: number, batch: number } }} View
 * @typedef {{ view: View, cursor: () => object, act: (action: string) => Promise<void> }} Story
 * @typedef {{ what: string, why: string, wrote: string[] }} Lost
 */

/** @param {Story} story */
export async function showLost(story) {
  /** @type {Lost[]} */
  const lost = await call("story/lost", { id: story.view.id });
  const rows = lost.map((each) =>
    h(
      "li",
      h("strong", each.what),
      h("p.faint", each.why),
      each.wrote.length > 0 && wrote(each.wrote),
    ),
  );
  function clear() {
    node.close();
    story.act("clear_lost");
  }
  const note = "Undo takes back the last change. This list stays in the left column.";
  /** @type {HTMLDialogElement} */
  const node = dialog({
    title: `${count(lost.length, "decision")} not kept`,
    body: [h("p", note), h("ul.lost", rows), h("p", button(".link", clear, "Clear this list"))],
    wide: true,
  });
  /** @type {HTMLElement} */ (node.querySelector(".sheet-buttons button")).focus();
}

/**
 * The line in the left column that opens the list. It opens by itself when a change adds to it.
 * @param {Story} story
 */
export function lostLine(story) {
  /** @type {View | null} */
  let last = null;
  const open = () => showLost(story).catch(notify);
  const node = h("p.not-kept");
  /** @param {View} view */
  function draw(view) {
    const { count: lost, batch } = view.lost;
    fill(node, lost > 0 && button(".link", open, `${count(lost, "decision")} not kept`));
    if (last?.id === view.id) {
      const asked = view.questions - last.questions;
      if (batch > last.lost.batch) open();
      if (asked > 0) notify(`${count(asked, "place is", "places are")} to check after this change.`);
    }
    last = view;
  }
  return { node, draw };
}
