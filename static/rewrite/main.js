// The Rewrite tab: the start page, or the review page when the address names a story.

import { call } from "../shared/bridge.js";
import { fill } from "../shared/dom.js";
import { register } from "../shared/tabs.js";
import { device } from "./options.js";
import { reviewPage } from "./review.js";
import { startPage } from "./start.js";

export function mount(element) {
  const [start, review] = [startPage(), reviewPage()];
  fill(element, start.node, review.node);
  let warming = null;
  register("rewrite", element, (place) => {
    // Whatever goes wrong here goes wrong again at the first rewrite, which reports it.
    warming ??= call("story/warm_up", { device: device() }).catch(() => {});
    start.node.hidden = Boolean(place.id);
    review.node.hidden = !place.id;
    if (!place.id) review.leave();
    (place.id ? review : start).show(place);
  });
}
