// Keys that act on a page.

import { dialog } from "./dialog.js";
import { h } from "./dom.js";

export const MOD = /Mac|iPhone|iPad/.test(navigator.platform) ? "Cmd" : "Ctrl";

export const kbd = (key) => h("kbd", key);

function nameOf(event) {
  // The row of digits needs Shift on a French keyboard, and "/" needs it on a German one.
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (!event.ctrlKey && !event.metaKey) return event.altKey ? `alt+${key}` : key;
  return `mod+${event.shiftKey ? "shift+" : ""}${key}`;
}

/**
 * `bindKeys(element, { j: next, Enter: accept, "mod+z": undo, "mod+shift+z": redo })`. Keys act
 * only while `element` is in view, no dialog or menu is open and no field has the focus.
 */
export function bindKeys(element, actions) {
  // After a click the focus stays on the button, but Enter should still accept.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), true);
  addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Tab") tabbed = true;
      const action = event.key && actions[nameOf(event)];
      if (!action || !element.checkVisibility()) return;
      if (document.querySelector("dialog[open], :popover-open")) return;
      if (event.target.closest("input:not([type=checkbox]), textarea, select")) return;
      if (tabbed && event.key === "Enter" && event.target.closest("button, a, summary")) return;
      tabbed = false;
      event.preventDefault();
      event.stopPropagation();
      action(event);
    },
    true,
  );
}

/** The dialog that "?" opens. Each row is `[["J", "K"], "Next, previous"]`. */
export function showKeys(rows) {
  const list = rows.map(([keys, meaning]) => [h("dt", keys.map(kbd)), h("dd", meaning)]);
  return dialog({ title: "Keys", body: h("dl.key-list", list) });
}
