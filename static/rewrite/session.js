// The open story: what Python last said to show, and the actions that change it.

import { call, queue } from "../shared/bridge.js";
import { clearNotice, eventually, notify } from "../shared/dialog.js";
import { debounced } from "../shared/dom.js";
import { goTo, setPlace } from "../shared/tabs.js";

export const span = (pair) => (pair ? { start: pair[0], end: pair[1] } : null);

const LOOKING = new Set(["go", "step"]);
const HARMLESS = new Set(["InputError", "Cancelled"]);
const MOVING = new Set(["go", "step", "accept", "undo", "redo"]);

/** `draw(view, { moved, top })` is given each new view, and `onStatus` "Saved" or the like. */
export function session(draw, onStatus) {
  const inTurn = queue();
  const self = { view: null, order: "reading", mode: "changes", top: 0 };
  let [failures, isOffline, isUnsaved] = [0, false, false];

  self.cursor = () => {
    const { id, version, section, item } = self.view;
    return { id, version, section, selected: span(item?.at), order: self.order, top: self.top };
  };

  function show(view, how) {
    self.view = view;
    draw(view, how);
    self.notePlace();
  }

  /** `address` has the values of `notePlace` after a reload, and only `id` from History. */
  self.open = (address) =>
    inTurn(async () => {
      const place = address.view && {
        section: address.section,
        selected: span(address.at?.split("-")),
        top: address.top,
        order: address.order,
        view: address.view,
      };
      const view = await call("story/open", { id: address.id, place });
      Object.assign(self, { order: view.place.order, mode: view.place.view, top: view.place.top });
      onStatus("Saved");
      show(view, { top: view.place.top });
    }).catch((problem) => {
      goTo("rewrite", {}, { replace: true });
      notify(problem);
    });

  // The place is a convenience. If it cannot be saved, the next real action says why.
  const remember = debounced(400, (id, place) =>
    call("story/remember", { id, place }).catch(() => {}),
  );

  self.notePlace = () => {
    if (!self.view) return;
    const { id, section, selected, order, top } = self.cursor();
    const at = self.view.item?.at.join("-");
    setPlace("rewrite", { id, section, at, top, order, view: self.mode });
    const chapter = self.view.sections[section].number;
    remember(id, { section, chapter, selected, top, order, view: self.mode });
  };

  /**
   * Runs an action when those before it have ended, and rejects if it fails. `values` may be a
   * function of the view at that moment; if it gives null, nothing is done.
   */
  self.attempt = (action, values = {}) => {
    const failuresBefore = failures;
    return inTurn(async () => {
      // Keys typed ahead were meant for a page that a failed step did not bring about.
      if (!self.view || failures !== failuresBefore) return;
      const given = typeof values === "function" ? values(self.view) : values;
      if (!given) return;
      const saves = !LOOKING.has(action);
      const slow = saves && setTimeout(onStatus, 150, "Saving…");
      try {
        const request = call(`story/${action}`, { cursor: self.cursor(), ...given });
        const view = await request.then(eventually).finally(() => clearTimeout(slow));
        if (saves || isOffline) {
          isOffline = isUnsaved = false;
          onStatus("Saved");
        }
        if (!isUnsaved) clearNotice();
        if (self.view) show(view, { moved: MOVING.has(action) });
      } catch (problem) {
        failures += 1;
        await recover(problem, saves);
        throw problem;
      }
    });
  };

  /** `attempt` from a dialog that was opened on `view`, and whose offsets are that draft's. */
  self.submit = async (view, action, values) => {
    if (view.draft === self.view?.draft) return self.attempt(action, values);
    throw new Error("Another tab has updated the draft: close this, and find the place again.");
  };

  /** `attempt`, with a failure shown at the foot of the page. */
  self.act = (action, values) => self.attempt(action, values).catch(notify);

  /** Runs `task(view)` once the page has caught up with the keys pressed so far. */
  self.afterwards = (task) => inTurn(() => self.view && task(self.view)).catch(notify);

  async function recover(problem, saves) {
    if (problem.kind === "MissingError") return goTo("rewrite", {}, { replace: true });
    isOffline = problem.kind === "Offline" && !saves;
    if (saves) isUnsaved = !HARMLESS.has(problem.kind);
    if (isOffline) onStatus("Not connected");
    else if (saves) onStatus(HARMLESS.has(problem.kind) ? "Saved" : "Not saved");
    if (self.view) draw({ ...self.view, paragraphs: null }, {}); // a control may have moved
    if (problem.kind === "ConflictError")
      show(await call("story/go", { cursor: self.cursor() }), {});
  }

  return self;
}
