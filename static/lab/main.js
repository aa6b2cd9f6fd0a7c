// The NER lab tab: its start page, or an open project.

import { fill } from "../shared/dom.js";
import { register } from "../shared/tabs.js";
import { startPage } from "./start.js";
import { workspace } from "./workspace.js";

export function mount(element) {
  const [start, project] = [startPage(), workspace()];
  fill(element, start.node, project.node);
  register("lab", element, (address) => {
    [start.node.hidden, project.node.hidden] = [Boolean(address.id), !address.id];
    if (address.id) return project.open(address);
    project.close();
    start.show();
  });
}
