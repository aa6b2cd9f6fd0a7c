// The settings that the start page and the Settings dialog share.

import { h } from "../shared/dom.js";
import { labelled, select } from "../shared/widgets.js";

const SELECTORS = {
  ranker: "Trained ranker (recommended)",
  rules: "Simple rules (quickest, but finds no cast)",
  lstm: "LSTM (slow: 8 minutes a novel)",
  "coref-bert": "Coreference BERT (slow: 8 minutes a novel)",
  t5: "T5 (slow: 7 minutes a novel)",
};
const DEVICES = {
  auto: "The fastest there is (auto)",
  cpu: "Processor (cpu)",
  cuda: "NVIDIA graphics (cuda)",
  mps: "Apple graphics (mps)",
};

/** The device belongs to this computer and not to a story, so the browser remembers it. */
export const device = () => localStorage.getItem("pov-assistant.device") ?? "auto";

export function optionFields({ selectors, devices, selector, ...running }) {
  const pairs = (keys, labels) => keys.map((key) => [key, labels[key] ?? key]);
  const fields = {
    selector: select("Names are chosen by", pairs(selectors, SELECTORS), selector),
    device: select("Run on", pairs(devices, DEVICES), device()),
  };
  const note = h("p.faint.device-note");
  let shown = fields.device.value;
  /** The app's own device, as from --device, comes before the one that the browser remembers. */
  function showDevice({ device: chosen, takeover }) {
    if (fields.device.value === shown) fields.device.value = shown = chosen ?? device();
    note.hidden = !takeover;
    note.textContent = takeover && `${takeover}.`;
  }
  showDevice(running);
  return {
    showDevice,
    node: h(
      ".option-fields",
      labelled("Names are chosen by", fields.selector),
      labelled("Run on", fields.device),
      note,
    ),
    get: () => ({
      selector: fields.selector.value,
      device: fields.device.value,
    }),
    set(values) {
      fields.selector.value = values.selector;
    },
    /** Call once the device has proved to work. */
    keepDevice() {
      if (fields.device.value !== shown)
        localStorage.setItem("pov-assistant.device", (shown = fields.device.value));
    },
  };
}
