import { register } from "../shared/tabs.js";

export function mount(element) {
  register("rewrite", element, () => {});
}
