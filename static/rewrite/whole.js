// What acts on the whole story: Settings, Update draft and Export.

import { call, cancel } from "../shared/bridge.js";
import { dialog, menu, notify } from "../shared/dialog.js";
import { count, h } from "../shared/dom.js";
import { saveFile } from "../shared/files.js";
import { button, working } from "../shared/widgets.js";
import { device, optionFields } from "./options.js";
import { wrote } from "./panel.js";
import { sourceBox } from "./source.js";

/** A dialog whose work is a job. Closing the dialog cancels the job. */
function jobDialog(story, { body, action, values, onDone, ...rest }) {
  let job = null;
  const progress = h("div");
  async function onSubmit() {
    const given = await values();
    ({ job } = await call(`story/${action}`, { cursor: story.cursor(), ...given }));
    try {
      onDone(await working(progress, job));
    } finally {
      job = null;
      await story.act("go");
    }
  }
  const node = dialog({ ...rest, body: [body, progress], wide: true, onSubmit });
  node.addEventListener("close", () => job && cancel(job).catch(notify));
}

export async function editSettings(story, { id }) {
  const stored = await call("story/settings", { id });
  const { settings, selectors, devices, models } = stored;
  function again(event) {
    event.currentTarget.closest("dialog").close();
    readAgain(story);
  }
  const older =
    stored.is_old_reading &&
    h("p", "An earlier release read this story. ", button(".link", again, "Read again"));
  const options = optionFields({ selectors, devices, ...settings });
  const note = "A change to the first two reads the book again, and keeps your choices.";
  jobDialog(story, {
    title: "Settings",
    body: [options.node, h("p.faint", `${note} It was last read by ${models.join(", ")}.`), older],
    submit: "Save",
    action: "configure",
    values: options.get,
    onDone: options.keepDevice,
  });
}

export function updateDraft(story) {
  const source = sourceBox({ placeholder: "Paste the revised draft, still in its first form…" });
  const note =
    "Give your revised original. Your choices are kept in every paragraph that has not changed.";
  jobDialog(story, {
    title: "Update draft",
    body: [h("p", note), source.node],
    submit: "Update",
    action: "update_draft",
    async values() {
      const manuscript = await source.ready();
      if (!manuscript) throw new Error("");
      return { source: manuscript, device: device() };
    },
    onDone: carried(
      "Draft updated",
      "The draft is updated",
      "as their paragraphs have changed. Undo brings back the old draft.",
    ),
  });
}

function readAgain(story) {
  const note =
    "This release finds more in a text. Your choices are kept; other names may be placed anew.";
  jobDialog(story, {
    title: "Read again",
    body: [h("p", note)],
    submit: "Read again",
    action: "read_again",
    values: () => ({ device: device() }),
    onDone: carried(
      "Read again",
      "The story was read again",
      "as those words are now read differently. Undo brings back the old reading.",
    ),
  });
}

function carried(title, done, cause) {
  return ({ kept, lost }) => {
    const summary = `${done}, with ${count(kept, "choice")} kept.`;
    if (!lost.length) return notify(summary);
    const rows = lost.map((each) =>
      h("li", h("strong", each.what), each.wrote && wrote(each.wrote)),
    );
    const why = `${summary} These could not be kept, ${cause}`;
    dialog({ title, body: [h("p", why), h("ul.lost", rows)], wide: true });
  };
}

export function exportMenu(anchor, { id, left, format }) {
  const comments = h("input", { type: "checkbox" });
  const file =
    (format, tracked = false) =>
    () =>
      call("story/file", { id, format, tracked, comments: comments.checked })
        .then(saveFile)
        .catch(notify);
  async function copy() {
    // Safari allows a copy only during the click, so the clipboard is given the text as a promise.
    const blob = call("story/text", { id }).then(
      (text) => new Blob([text], { type: "text/plain" }),
    );
    await Promise.all([
      blob,
      navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]),
    ]);
    notify("Copied.");
  }
  menu(anchor, [
    h(
      "p.faint",
      left ? `${count(left, "place is", "places are")} still to check.` : "Everything is checked.",
    ),
    {
      label: "Word, with tracked changes",
      hint: "Accept or reject each one in Word",
      run: file("docx", true),
    },
    { label: "Word, clean", run: file("docx") },
    left > 0 && h("label.ticked", comments, "Add those to check as Word comments"),
    h("hr"),
    format !== "text" && { label: "Markdown", run: file("markdown") },
    format !== "markdown" && { label: "Plain text", run: file("text") },
    { label: "Copy to the clipboard", run: () => copy().catch(notify) },
  ]);
}
