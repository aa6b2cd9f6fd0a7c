// What acts on the whole story: Settings and Export.

import { call } from "../shared/bridge.js";
import { menu, notify } from "../shared/dialog.js";
import { count, h } from "../shared/dom.js";
import { saveFile } from "../shared/files.js";
import { button } from "../shared/widgets.js";
import { changeFields } from "./changes.js";
import { readAgain } from "./drafts.js";
import { jobDialog } from "./jobs.js";
import { narratorFields } from "./narrators.js";
import { optionFields } from "./options.js";

export async function editSettings(story, { id }) {
  const stored = await call("story/settings", { id });
  const { settings, models } = stored;
  function again(event) {
    event.currentTarget.closest("dialog").close();
    readAgain(story);
  }
  const older =
    stored.is_old_reading &&
    h("p", "An earlier release read this story. ", button(".link", again, "Read again"));
  const options = optionFields({ ...stored, ...settings });
  const changes = changeFields(settings);
  changes.guess({ ...stored.told, person: settings.person });
  const narrator = narratorFields();
  const lacksName = () => !settings.narrator && changes.needsName();
  narrator.node.hidden = true;
  changes.node.addEventListener("change", () => (narrator.node.hidden = !lacksName()));
  const change = () => ({ ...changes.get(), narrator: lacksName() ? narrator.get() : null });
  const note =
    "Your choices are kept. A change to “Told as” or to what chooses names reads the book again.";
  jobDialog(story, {
    title: "Settings",
    body: [
      changes.node,
      narrator.node,
      options.node,
      h("p.faint", `${note} It was last read by ${models.join(", ")}.`),
      older,
    ],
    submit: "Save",
    action: "configure",
    values: () => ({ ...options.get(), change: change() }),
    onDone: options.keepDevice,
  });
}

export function exportMenu(anchor, { id, version, left, format }, story) {
  // A tab that is behind is brought up to date before it says so.
  const fail = (problem) =>
    problem.kind === "ConflictError" ? story.act("go").then(() => notify(problem)) : notify(problem);
  const comments = h("input", { type: "checkbox" });
  const file =
    (format, tracked = false) =>
    () =>
      call("story/file", { id, version, format, tracked, comments: comments.checked })
        .then(saveFile)
        .catch(fail);
  async function copy() {
    // Safari allows a copy only during the click, so the clipboard is given the text as a promise.
    const blob = call("story/text", { id, version }).then(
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
    { label: "Copy to the clipboard", run: () => copy().catch(fail) },
  ]);
}
