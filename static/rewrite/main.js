// The Rewrite tab: the start page, or the review page when the address names a story.

import { fill } from "../shared/dom.js";
import { register } from "../shared/tabs.js";
import { reviewPage } from "./review.js";
import { startPage } from "./start.js";

export function mount(element) {
  const [start, review] = [startPage(), reviewPage()];
  fill(element, start.node, review.node);
  register("rewrite", element, (place) => {
    start.node.hidden = Boolean(place.id);
    review.node.hidden = !place.id;
    if (!place.id) review.leave();
    (place.id ? review : start).show(place);
  });
}
