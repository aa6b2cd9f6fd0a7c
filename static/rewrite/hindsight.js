// The offer to settle a narrator who speaks in the present in a past-tense story.

import { count, fill, h } from "../shared/dom.js";
import { button } from "../shared/widgets.js";

/** @param {{ act: (action: string) => Promise<void> }} story */
export function hindsightOffer(story) {
  const node = h("p.hindsight", { hidden: true });
  const settle = button(".link", () => story.act("settle_tense"), "Put these in the past");

  /** @param {{ looking_back: number }} view */
  function draw({ looking_back: places }) {
    node.hidden = !places;
    fill(node, `The narrator looks back, in the present, in ${count(places, "place")}. `, settle);
  }

  return { node, draw };
}
