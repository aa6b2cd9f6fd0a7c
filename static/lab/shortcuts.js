// The keys, and the two lists of them.

import { h } from "../shared/dom.js";
import { MOD, bindKeys, kbd, showKeys } from "../shared/keys.js";
import { button } from "../shared/widgets.js";
import { findDialog } from "./lists.js";
import { KEYED_TYPES } from "./marks.js";

const LIST = [
  [["1", "9"], "Give the selection or suggestion that type"],
  [["X"], "Not an entity; on a label, remove it"],
  [["Enter"], "Accept and go on"],
  [["J", "K"], "Next, previous suggestion"],
  [["U"], "The suggestion that the model is least sure of"],
  [["A"], "Apply to every occurrence"],
  [["C"], "This sentence is complete"],
  [["←", "→", "↑", "↓"], "Select a word; Esc selects none"],
  [["Shift", "←", "→"], "Move the end of the selection or label; or Shift+click"],
  [[",", "."], "Move its start"],
  [["Alt"], "With those keys or the mouse: letters, not words"],
  [["-", "+"], "Fewer, more suggestions"],
  [["N", "P"], "Next, previous page"],
  [["Space", "M"], "In Names found: tick a row, merge"],
  [["/"], "Find"],
  [[MOD, "Z"], "Undo; with Shift, redo"],
];

const showAll = () => showKeys(LIST);

export function bindShortcuts(element, lab, does, names) {
  /** What a key does in the text, and what it does in Names found. */
  const either = (inText, inNames) => (event) => {
    const action = { text: lab.view?.page && inText, names: inNames }[lab.mode];
    if (!lab.view || !action) return;
    document.activeElement.blur(); // or Space would press the button that was last clicked
    lab.whenStill(() => action(event));
  };
  const sideways = (direction) =>
    either((event) =>
      event.shiftKey || event.altKey
        ? does.resize("end", direction, event.altKey)
        : does.move(direction),
    );
  const keys = {
    x: either(does.reject, names.reject),
    Enter: either(does.accept, names.accept),
    j: either(
      () => does.step(1),
      () => names.step(1),
    ),
    k: either(
      () => does.step(-1),
      () => names.step(-1),
    ),
    u: either(does.leastSure),
    a: either(does.everywhere),
    c: either(does.complete),
    n: either(() => does.turn(1)?.()),
    p: either(() => does.turn(-1)?.()),
    m: either(null, names.merge),
    ArrowDown: either(
      () => does.moveLine(1),
      () => names.step(1),
    ),
    ArrowUp: either(
      () => does.moveLine(-1),
      () => names.step(-1),
    ),
    Escape: either(() => lab.select(null)),
    "-": either(() => does.setLevel(lab.level - 1)),
    "+": either(() => does.setLevel(lab.level + 1)),
    "=": either(() => does.setLevel(lab.level + 1)),
    "/": () => findDialog(lab, does),
    "?": showAll,
    "mod+z": () => does.travel("undo"),
    "mod+shift+z": () => does.travel("redo"),
    "mod+y": () => does.travel("redo"),
  };
  // With Option, a Mac types ≤ and ≥ on the comma and the full stop.
  for (const [arrow, mark, onMac, direction] of [
    ["ArrowLeft", ",", "≤", -1],
    ["ArrowRight", ".", "≥", 1],
  ]) {
    keys[arrow] = keys[`alt+${arrow}`] = sideways(direction);
    keys[mark] =
      keys[`alt+${mark}`] =
      keys[`alt+${onMac}`] =
        either((event) => does.resize("start", direction, event.altKey));
  }
  for (let key = 1; key <= KEYED_TYPES; key += 1) {
    const withType = (label) => () => lab.view.types[key - 1] && label(lab.view.types[key - 1].id);
    keys[key] = either(withType(does.label), withType(names.label));
  }
  // Elsewhere Space should scroll, and press a button.
  Object.defineProperty(keys, " ", {
    get: () =>
      lab.mode === "names" && !document.activeElement.matches("button:focus-visible") && names.tick,
  });
  bindKeys(element, keys);
}

export function hints(mode) {
  const hint = (...parts) => h("span.hint", parts);
  const own = {
    text: [
      hint("Select words, then", kbd("1"), "–", kbd("9"), "to label"),
      hint(kbd("J"), kbd("K"), "next, previous suggestion"),
    ],
    names: [
      hint(kbd("J"), kbd("K"), "next, previous row"),
      hint(kbd("Enter"), "accept"),
      hint(kbd("1"), "–", kbd("9"), "retype"),
      hint(kbd("X"), "reject"),
      hint(kbd("M"), "merge"),
    ],
  };
  return [own[mode], button(".hint", showAll, kbd("?"), "all keys")];
}
