// What the keys and buttons do to the text. A label is drawn first and saved after.

import { notify } from "../shared/dialog.js";
import { count } from "../shared/dom.js";
import { overlap, resized, same, snapped, unitsOf } from "./words.js";

export function commands(lab, prose) {
  /** The words that "least sure" has offered since the last label. */
  let passed = [];

  /** The suggestion in focus, unless a label has answered it. */
  const suggestion = () => lab.suggestions().find((each) => each === lab.focus?.suggestion);

  /** Gives the focus a type, or with null rejects it. */
  function label(type) {
    const { focus, everywhere } = lab;
    if (!focus) return notify("Select some words first: drag over them, or use the arrow keys.");
    const offered = suggestion() ?? focus.was;
    const isKept = same(offered, focus) && offered.types[0][0] === type;
    const origin = !offered ? "selected" : isKept ? "kept" : "corrected";
    const isReplaced = (old) =>
      same(old, focus) || (type != null && old.type != null && overlap(old, focus));
    lab.labels = [
      ...lab.labels.filter((old) => !isReplaced(old)),
      { start: focus.start, end: focus.end, type },
    ];
    [lab.everywhere, focus.suggestion, focus.was, passed] = [false, null, null, []];
    const words = lab.words(focus);
    lab.act("label", { at: lab.place(focus), type, origin, everywhere }).then((view) => {
      if (view?.applied)
        notify(
          `${type == null ? "Rejected" : "Labelled"} ${count(view.applied, "more place")} with “${words}”.`,
        );
    });
  }

  function reject() {
    const old = lab.labelAt(lab.focus);
    if (!old) return label(null);
    lab.labels = lab.labels.filter((each) => each !== old);
    lab.act("unlabel", { at: lab.place(old) });
  }

  function accept() {
    const offered = suggestion() ?? lab.focus?.was;
    const wasLeastSure = lab.focus?.isLeastSure;
    if (offered) label(offered.types[0][0]);
    if (wasLeastSure) leastSure();
    else step(1);
  }

  /** On a label it acts at once. Otherwise it is a tick box for the type that comes next. */
  function everywhere() {
    if (!lab.focus) return;
    const old = lab.labelAt(lab.focus);
    lab.everywhere = Boolean(old) || !lab.everywhere;
    if (old) label(old.type);
    else lab.changed();
  }

  function step(direction) {
    const [all, { focus }] = [lab.suggestions(), lab];
    const after = () =>
      focus ? all.find((each) => each.start > focus.start) : prose.firstInView(all);
    const next =
      direction > 0
        ? after()
        : all.findLast((each) => each.start < (focus?.start ?? lab.visible[0]));
    if (next) return lab.select({ start: next.start, end: next.end });
    const isDone = ["done", "untaught"].includes(lab.status.state);
    const none = `There is no ${direction > 0 ? "later" : "earlier"} suggestion${isDone ? "" : " yet"}.`;
    lab.go("step", { forward: direction > 0 }, (view) => view || notify(none));
  }

  function leastSure() {
    if (lab.focus?.isLeastSure && suggestion()) passed.push(lab.words(lab.focus));
    lab.go("least_sure", { passed }, (view) => {
      if (view) return void (lab.focus.isLeastSure = true);
      passed = [];
      notify("There is no other suggestion to go to.");
    });
  }

  /** A label or a suggestion counts as one word. */
  function move(direction) {
    const { focus } = lab;
    const words = lab.paragraphs.flatMap((paragraph) => unitsOf(paragraph));
    const after = () => words.find((word) => word.start >= focus.end);
    const before = () => words.findLast((word) => word.end <= focus.start);
    land(!focus ? prose.firstInView(words) : direction > 0 ? after() : before());
  }

  function land(word) {
    if (!word) return;
    const marks = [...lab.labels.filter((each) => each.type != null), ...lab.suggestions()];
    const { start, end } =
      marks.find((mark) => overlap(mark, word) && !overlap(mark, lab.focus ?? {})) ?? word;
    lab.select({ start, end });
  }

  const moveLine = (direction) =>
    lab.focus ? land(prose.wordOnNextLine(direction)) : move(direction);

  /** A label is saved in its new size. A suggestion keeps its type on offer. */
  function resizeTo(stretch) {
    const [old, was] = [lab.labelAt(lab.focus), suggestion() ?? lab.focus.was];
    if (same(stretch, lab.focus)) return;
    const isClear = !lab.labels.some(
      (each) => each !== old && each.type != null && overlap(each, stretch),
    );
    lab.select({ start: stretch.start, end: stretch.end, was });
    if (old?.type != null && isClear) label(old.type);
  }

  function resize(edge, direction, byLetter = false) {
    if (!lab.focus) return move(direction);
    resizeTo(resized(lab.paragraphAt(lab.focus.start), lab.focus, edge, direction, byLetter));
  }

  /** The sentence that the focus is in, or all that it reaches into. */
  function sentence() {
    const touched = lab
      .paragraphAt(lab.focus.start)
      .sentences.filter(([start, end]) => overlap({ start, end }, lab.focus));
    const [start, end] = touched.length
      ? [touched[0][0], touched.at(-1)[1]]
      : [lab.focus.start, lab.focus.end];
    return { start, end, isComplete: lab.complete.some((each) => overlap(each, { start, end })) };
  }

  function complete() {
    if (!lab.focus) return notify("Select a word of the sentence first.");
    const { isComplete, ...at } = sentence();
    lab.complete = isComplete
      ? lab.complete.filter((each) => !overlap(each, at))
      : [...lab.complete, at];
    lab.act("complete", { at: lab.place(at), is_complete: !isComplete });
  }

  function turn(direction) {
    const pages = lab.texts.flatMap((text) => text.pages.map(([start]) => [text.id, start, start]));
    const here = pages.findIndex(
      ([text, start]) => text === lab.view.page?.[0] && start === lab.view.page[1],
    );
    return pages[here + direction] && (() => lab.go("go", { to: pages[here + direction] }));
  }

  /** Shows a place from a list. Find's can be part of a word. */
  function visit(at, wholeWords = false) {
    lab.mode = "text";
    const snap = () => lab.select(snapped(lab.paragraphAt(at[1]), lab.focus) ?? lab.focus);
    lab.go("go", { to: at }, () => wholeWords && lab.focus && snap());
  }

  function travel(action) {
    const say = (view) =>
      view && notify(action === "undo" ? `Undid ${view.redo}.` : `Redid ${view.undo}.`);
    lab.moving(lab.save(action).then(say));
  }

  function setLevel(level) {
    lab.level = Math.max(0, Math.min(level, 8));
    lab.changed();
    lab.notePlace();
    lab.watch();
  }

  const labelling = {
    suggestion,
    label,
    reject,
    accept,
    everywhere,
    sentence,
    complete,
    resize,
    resizeTo,
  };
  return { ...labelling, step, leastSure, move, moveLine, turn, visit, travel, setLevel };
}
