// Small controls that every page uses.

import { cancel, follow } from "./bridge.js";
import { fill, h } from "./dom.js";

/** `h` for a button that is not a form's submit button: `button(".btn", save, "Save")`. */
export const button = (classes, onclick, ...children) =>
  h(`button${classes}`, { type: "button", onclick }, children);

/** A row of options, from `{ value: label }`. The element's `value` can be read and set. */
export function segmented(label, options, value, onChange = () => {}) {
  const node = h(".segmented", { role: "group", "aria-label": label });
  const buttons = Object.entries(options).map(([key, text]) => {
    const onclick = () => {
      node.value = key;
      node.dispatchEvent(new Event("input", { bubbles: true }));
      onChange(key);
    };
    return [key, button("", onclick, text)];
  });
  Object.defineProperty(node, "value", {
    get: () => value,
    set(next) {
      value = next;
      for (const [key, each] of buttons) each.setAttribute("aria-pressed", key === String(next));
    },
  });
  node.value = value;
  return fill(
    node,
    buttons.map(([, each]) => each),
  );
}

/** A `<select>`, from `[value, label]` pairs. */
export function select(label, options, value, onChange = () => {}) {
  const rows = options.map(([key, text]) => h("option", { value: key }, text));
  const onchange = () => onChange(node.value);
  const node = h("select.entry", { "aria-label": label, onchange }, rows);
  node.value = value;
  return node;
}

/** A control under its label. */
export function labelled(label, control, hint) {
  const tag = control.matches("input, select, textarea") ? "label" : "div";
  return h(`${tag}.labelled`, h("span", label, hint && h("small", hint)), control);
}

/** A thin bar, filled from 0 to 1. */
export function meter(fraction) {
  const bar = h("span", { style: `width: ${(100 * fraction).toFixed(1)}%` });
  return h(`span.meter${fraction >= 1 ? ".complete" : ""}`, { "aria-hidden": true }, bar);
}

/** One of a ranked list, with its key, as in the right-hand column. */
export function rankedOption({ key, text, note, probability, current, onclick }) {
  return h(
    "button.option",
    { type: "button", "aria-pressed": Boolean(current), onclick },
    key instanceof Node ? key : h("kbd", key),
    h("span.option-text", h("span", text), note && h("small", note)),
    probability != null && [
      meter(probability),
      h("span.share", probability < 0.005 ? "<1%" : `${Math.round(100 * probability)}%`),
    ],
  );
}

/**
 * A place for an error beside its cause, with `show(errorOrMessage)` and `clear()`.
 * It goes when its form is changed.
 */
export function errorLine() {
  const node = h("p.problem", { role: "alert" });
  node.clear = () => fill(node);
  node.show = (error) => {
    node.closest("form")?.addEventListener("input", node.clear, { once: true });
    return fill(node, error.message ?? error);
  };
  return node;
}

/** Shows a job's step, a bar and Cancel in `container` until it ends, and gives its result. */
export async function working(container, job) {
  const [step, bar] = [h("span", { role: "status" }, "Starting"), h("progress")];
  const stop = button(
    ".btn",
    () => {
      stop.disabled = true;
      fill(stop, "Cancelling…");
      cancel(job).catch(() => {}); // `follow` meets and reports the same failure
    },
    "Cancel",
  );
  const share = h("span.faint");
  fill(container, h(".working", h("div", h(".spread", step, share), bar), stop));
  try {
    return await follow(job, (progress) => {
      if (step.textContent !== progress.step) fill(step, progress.step);
      fill(share, progress.total > 1 && `${Math.floor((100 * progress.done) / progress.total)}%`);
      if (progress.total > 1) Object.assign(bar, { max: progress.total, value: progress.done });
      else bar.removeAttribute("value");
    });
  } finally {
    fill(container);
  }
}
