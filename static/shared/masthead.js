import { fill, h, icon } from "./dom.js";

export function mount(element) {
  fill(
    element,
    h("span.brand", "pov-assistant"),
    h("span.promise", icon("lock"), "Your text stays on this computer"),
  );
}
