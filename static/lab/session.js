// The open project: what Python last said, and the labels made since that are on their way to it.

import { call, queue } from "../shared/bridge.js";
import { clearNotice, notify } from "../shared/dialog.js";
import { debounced } from "../shared/dom.js";
import { goTo, setPlace } from "../shared/tabs.js";
import { overlap, same, textOf } from "./words.js";

export const USUAL_LEVEL = 4;
const AT_REST = new Set(["done", "untaught", "paused", "failed"]);
const BETWEEN_POLLS = 400;

const stretch = ([start, end, type]) => ({ start, end, type });

/** `onChange(how)` is called after anything has changed. `how` may ask for `reveal` or `top`. */
export function session(onChange) {
  const inTurn = queue();
  const held = [];
  let [pending, failures, watching, moves] = [0, 0, 0, 0];
  const lab = {
    view: null,
    texts: [],
    paragraphs: [],
    labels: [],
    complete: [],
    /** They lie under the labels, so one that comes late cannot replace a label. */
    found: [],
    /** `{ start, end, suggestion }`. It keeps its suggestion as it was, whatever arrives later. */
    focus: null,
    everywhere: false,
    visible: [0, 0],
    level: USUAL_LEVEL,
    mode: "text",
    status: { state: "updating" },
    saved: "Saved",
    changed: (how = {}) => lab.view && onChange(how),
  };

  lab.type = (id) => lab.view.types.find((type) => type.id === id);
  lab.place = ({ start, end }) => [lab.view.page[0], start, end];
  lab.paragraphAt = (at) =>
    lab.paragraphs.findLast((paragraph) => paragraph.start <= at) ?? lab.paragraphs[0];
  lab.words = (at) => textOf(lab.paragraphAt(at.start), at).replace(/\s+/g, " ");
  lab.labelAt = (at) => lab.labels.find((label) => same(label, at));
  lab.cursor = () => {
    const { id, version, page } = lab.view;
    return { id, version, text: page?.[0] ?? 0, at: page?.[1] ?? 0, level: lab.level };
  };

  /** The suggestions that no label has answered, in reading order. */
  lab.suggestions = () => {
    const own = lab.focus?.suggestion;
    const all = own ? [...lab.found.filter((each) => !overlap(each, own)), own] : lab.found;
    const answers = (each) => (label) =>
      label.type == null ? same(label, each) : overlap(label, each);
    return all
      .filter((each) => lab.type(each.types[0][0]) && !lab.labels.some(answers(each)))
      .filter((each) => !lab.complete.some((sentence) => overlap(sentence, each)))
      .sort((one, other) => one.start - other.start);
  };

  lab.select = (at, how = { reveal: true }) => {
    lab.focus = null;
    lab.focus = at && { ...at, suggestion: lab.suggestions().find((each) => same(each, at)) };
    lab.everywhere = false;
    lab.changed(how);
    lab.notePlace();
  };

  function show(view, how = {}) {
    const turned = lab.view?.id !== view.id || String(lab.view.page) !== String(view.page);
    if (view.texts) lab.texts = view.texts;
    if (turned)
      Object.assign(lab, {
        paragraphs: view.paragraphs,
        found: [],
        focus: null,
        status: { state: "updating" },
      });
    if (turned || !pending)
      Object.assign(lab, {
        labels: view.labels.map(stretch),
        complete: view.complete.map(stretch),
      });
    lab.view = view;
    lab.found = view.suggestions ?? lab.found;
    const [, start, end] = view.to ?? [];
    if (start < end) lab.select({ start, end }, { reveal: true, turned });
    else lab.changed({ turned, ...how });
    lab.notePlace();
    lab.watch();
  }

  /** `address` has the values of `notePlace` after a reload, and only `id` from History. */
  lab.open = (address) =>
    inTurn(async () => {
      const { id, text, at, focus, level, view: mode } = address;
      const given = mode && { text, at, focus: focus?.split("-"), level, view: mode };
      const view = await call("lab/open", { id, bookmark: given });
      const { bookmark } = view;
      Object.assign(lab, {
        view: null,
        level: bookmark.level,
        mode: bookmark.view,
        saved: "Saved",
      });
      show(view, { top: bookmark.at });
      const kept = bookmark.focus && view.page?.[0] === bookmark.text && stretch(bookmark.focus);
      const paragraph = kept && lab.paragraphAt(kept.start);
      if (kept && paragraph.start <= kept.start && kept.end <= paragraph.end) lab.select(kept, {});
    }).catch((problem) => {
      goTo("lab", {}, { replace: true });
      notify(problem);
    });

  lab.close = () => {
    watching += 1;
    held.length = 0;
    return inTurn(() => (lab.view = null));
  };

  // The place is a convenience. If it cannot be saved, the next real action says why.
  const remember = debounced(500, (id, bookmark) =>
    call("lab/remember", { id, bookmark }).catch(() => {}),
  );

  lab.notePlace = () => {
    if (!lab.view) return;
    const { id, text, level } = lab.cursor();
    const [at, focus] = [lab.visible[0], lab.focus && [lab.focus.start, lab.focus.end]];
    setPlace("lab", { id, text, at, focus: focus?.join("-"), level, view: lab.mode });
    remember(id, { text, at, focus, level, view: lab.mode });
  };

  /** Asks Python something, once it has every label made so far. */
  lab.ask = (action, values = {}) =>
    inTurn(() => call(`lab/${action}`, { cursor: lab.cursor(), ...values }));

  /** The same for what is only shown beside the text, which no later label should wait for. */
  lab.look = (action, values) =>
    inTurn(() => lab.view.id).then((id) => call(`lab/${action}`, { id, ...values }));

  /** Runs an action that gives another place to show, and then `after(view)`; null is no place. */
  lab.go = (action, values, after = () => {}) =>
    lab.moving(
      inTurn(async () => {
        const view = await call(`lab/${action}`, { cursor: lab.cursor(), ...values });
        if (view) show(view);
        after(view);
      }),
    );

  /** Holds back the keys until `arrival`: one typed ahead is meant for the place arrived at. */
  lab.moving = (arrival) => {
    moves += 1;
    const onFailure = (problem) => {
      held.length = 0;
      notify(problem);
    };
    return arrival.catch(onFailure).finally(() => {
      moves -= 1;
      while (!moves && held.length && lab.view) held.shift()();
    });
  };

  lab.whenStill = (action) => (moves ? held.push(action) : action());

  /** Saves a step after those before it, and rejects if it fails. */
  lab.save = (action, values = {}) => {
    const failuresBefore = failures;
    [pending, watching] = [pending + 1, watching + 1];
    lab.saved = "Saving…";
    lab.status = { ...lab.status, state: lab.status.state === "loading" ? "loading" : "updating" };
    lab.changed();
    return inTurn(async () => {
      let view;
      try {
        // Keys typed ahead were meant for a page that a failed step did not bring about.
        if (failures === failuresBefore)
          view = await call(`lab/${action}`, { cursor: lab.cursor(), ...values });
      } catch (problem) {
        if (problem.kind !== "InputError") failures += 1;
        pending -= 1;
        await recover(problem);
        throw problem;
      }
      pending -= 1;
      if (view && !pending) lab.saved = "Saved";
      if (view) clearNotice();
      show(view ?? withoutMove(lab.view));
      return view;
    });
  };

  /** `save`, with a failure shown at the foot of the page. */
  lab.act = (action, values) => lab.save(action, values).catch(notify);

  const withoutMove = (view) => ({ ...view, to: null, suggestions: null });

  /** Takes back what the page showed ahead of Python's answer. */
  async function recover(problem) {
    if (problem.kind === "MissingError") return goTo("lab", {}, { replace: true });
    lab.saved = problem.kind === "InputError" ? "Saved" : "Not saved";
    const isBehind = problem.kind === "ConflictError";
    show(isBehind ? await call("lab/go", { cursor: lab.cursor() }) : withoutMove(lab.view));
  }

  /** Follows the recognizer's work until it rests. A newer call, or a step, ends an older one. */
  lab.watch = async () => {
    const turn = (watching += 1);
    for (let seen = -1; lab.view && !pending;) {
      const reply = await call("lab/watch", {
        cursor: lab.cursor(),
        visible: lab.visible,
        seen,
      }).catch((problem) => ({
        status: { state: "failed", message: problem.message },
      }));
      if (turn !== watching) return;
      [seen, lab.status, lab.found] = [reply.tick, reply.status, reply.suggestions ?? lab.found];
      if (lab.focus)
        lab.focus.suggestion ??= lab.suggestions().find((each) => same(each, lab.focus));
      lab.changed();
      if (AT_REST.has(lab.status.state)) return;
      if (lab.status.state !== "updating")
        await new Promise((resume) => setTimeout(resume, BETWEEN_POLLS));
      if (turn !== watching) return;
    }
  };

  return lab;
}
