// The dialogs that carry a story over to a new draft, or to a new reading.

import { notify } from "../shared/dialog.js";
import { count, fill, h } from "../shared/dom.js";
import { jobDialog } from "./jobs.js";
import { device } from "./options.js";
import { sourceBox } from "./source.js";

/** @typedef {import("./lost.js").Story} Story */

/**
 * @param {Story} story
 * @param {string} done
 * @param {number} kept
 */
function sayKept({ view }, done, kept) {
  const asked = view.questions ? ` and ${count(view.questions, "question")} for you` : "";
  notify(`${done}, with ${count(kept, "choice")} kept${asked}.`);
}

/** @param {Story} story */
export function updateDraft(story) {
  /** @type {unknown} */
  let given = null;
  /** @type {unknown} The manuscript of which the writer has been warned. */
  let warnedOf = null;
  const warnings = h(".draft-warnings", { role: "alert" });
  /** @param {string[]} texts */
  function warn(texts) {
    warnedOf = texts.length ? given : null;
    fill(
      warnings,
      texts.map((text) => h("p", text)),
    );
    fill(node.querySelector(".main"), texts.length ? "Update anyway" : "Update");
  }
  const source = sourceBox({
    placeholder: "Paste the revised draft, still in its first form…",
    onChapters: () => warn([]),
  });
  const note =
    "Give your revised original. Your choices are kept in every paragraph that has not changed.";
  const node = jobDialog(story, {
    title: "Update draft",
    body: [h("p", note), source.node, warnings],
    submit: "Update",
    action: "update_draft",
    async values() {
      given = await source.ready();
      if (!given) throw new Error("");
      return { source: given, device: device(), warned: given === warnedOf };
    },
    /** @param {{ warnings?: string[], kept: number }} result */
    onDone(result) {
      if (!result.warnings) return sayKept(story, "The draft is updated", result.kept);
      warn(result.warnings);
      throw new Error("");
    },
  });
}

/** @param {Story} story */
export function readAgain(story) {
  const note =
    "This release finds more in a text. Your choices are kept; other names may be placed anew.";
  jobDialog(story, {
    title: "Read again",
    body: [h("p", note)],
    submit: "Read again",
    action: "read_again",
    values: () => ({ device: device() }),
    onDone: ({ kept }) => sayKept(story, "The story was read again", kept),
  });
}
