// An open project: the toolbar, the three columns and the foot.

import { call } from "../shared/bridge.js";
import { askText, menu, notify } from "../shared/dialog.js";
import { count, h, icon } from "../shared/dom.js";
import { goTo } from "../shared/tabs.js";
import { button, segmented } from "../shared/widgets.js";
import { commands } from "./commands.js";
import { heading, textOnPage } from "./heading.js";
import { examplesView, findDialog, occurrencesDialog } from "./lists.js";
import { redrawn } from "./marks.js";
import { namesView } from "./names.js";
import { panel } from "./panel.js";
import { prose } from "./prose.js";
import { session } from "./session.js";
import { bindShortcuts, hints } from "./shortcuts.js";
import { sidebar } from "./sidebar.js";
import { addText, exportMenu, importLabels } from "./texts.js";

const MODES = { text: "Text", examples: "Examples", names: "Names found" };

export function workspace() {
  const lab = session(draw);
  const scroller = h("main.desk-paper");
  const text = prose(lab, scroller, (stretch) => does.resizeTo(stretch));
  const does = commands(lab, text);
  const [head, examples, names] = [
    heading(lab, does),
    examplesView(lab, does),
    namesView(lab, does),
  ];
  const left = sidebar(lab, does, () => setMode("examples"));
  const right = panel(lab, does, {
    showNames: () => setMode("names"),
    showOccurrences: (name) => occurrencesDialog(lab, does, name),
  });
  const [turns, foot] = [h(".turn"), h("div")];
  const [drawTurns, drawFoot] = [redrawn(turns), redrawn(foot)];
  const page = h(".lab-page", head.node, text.node, turns);
  const rightColumn = h("aside.side.right", right.node);
  let [shownMode, textScroll] = ["text", 0];

  const [title, details, saved] = [
    h("span"),
    h("span.faint.details.wide-only"),
    h("span.faint.status", { role: "status" }),
  ];
  const modes = segmented("View", MODES, "text", setMode);
  const undo = button(
    ".btn.quiet",
    () => does.travel("undo"),
    icon("undo"),
    h("span.wide-only", "Undo"),
  );
  const redo = button(".btn.quiet.redo", () => does.travel("redo"), icon("redo"));
  const fold = button(
    ".btn.quiet.fold-button",
    () => node.classList.toggle("unfolded"),
    icon("menu"),
  );
  const find = button(
    ".btn.quiet",
    () => findDialog(lab, does),
    icon("find"),
    h("span.wide-only", "Find"),
  );
  [undo.ariaLabel, redo.ariaLabel, fold.ariaLabel, find.ariaLabel] = [
    "Undo",
    "Redo",
    "Types and examples",
    "Find",
  ];
  const sendLabels = async (files) => (await lab.save("import_labels", files)).report;
  const toolbar = h(
    ".toolbar",
    h(
      "div",
      fold,
      button(".title-button", (event) => titleMenu(event.currentTarget), title, icon("down")),
      details,
      saved,
    ),
    modes,
    h(
      "div",
      find,
      undo,
      redo,
      button(".btn", () => addText(lab).catch(notify), "Add text"),
      button(".btn", () => importLabels(sendLabels), "Import labels"),
      button(
        ".btn.main",
        (event) => exportMenu(lab, event.currentTarget, lab.mode === "names" ? names.listed() : null),
        "Export",
        icon("down"),
      ),
    ),
  );

  function titleMenu(anchor) {
    const { id, title: value } = lab.view;
    const onSubmit = (title) =>
      call("history/rename", { tab: "lab", id, title }).then(() => lab.go("go"));
    menu(anchor, [
      {
        label: "Rename…",
        run: () => askText({ title: "Rename", label: "Title", value, submit: "Rename", onSubmit }),
      },
      { label: "New project", run: () => goTo("lab", {}) },
      { label: "Open another", run: () => goTo("history") },
    ]);
  }

  function setMode(mode) {
    lab.mode = mode;
    lab.changed();
    lab.notePlace();
  }

  function showMode() {
    if (shownMode === "text") textScroll = scroller.scrollTop;
    node.dataset.mode = modes.value = lab.mode;
    [page.hidden, examples.node.hidden, names.node.hidden] = Object.keys(MODES).map(
      (mode) => mode !== lab.mode,
    );
    rightColumn.hidden = page.hidden;
    if (shownMode === lab.mode) return;
    shownMode = lab.mode;
    scroller.scrollTop = lab.mode === "text" ? textScroll : 0;
    names.enter();
  }

  function draw(how) {
    const { view } = lab;
    const current = textOnPage(lab);
    node.classList.remove("opening");
    title.textContent = view.title;
    details.textContent = current
      ? `${current.title === view.title ? "" : `${current.title} · `}${count(current.words, "word")} ·`
      : "";
    saved.textContent = lab.saved;
    saved.classList.toggle("unsaved", lab.saved === "Not saved");
    Object.assign(undo, { disabled: !view.undo, title: view.undo ? `Undo ${view.undo}` : "" });
    Object.assign(redo, { hidden: !view.redo, title: `Redo ${view.redo}` });
    showMode();
    head.draw();
    text.draw(lab.mode === "text" ? how : {});
    left.draw();
    ({ text: right, examples, names })[lab.mode].draw();
    drawFoot(lab.mode, () => hints(lab.mode));
    drawTurns([view.id, view.page, lab.texts.map((each) => each.id)], () => {
      if (!current)
        return h(
          "p",
          "This project has no text. ",
          button(".link", () => addText(lab).catch(notify), "Add some"),
        );
      const [back, on] = [does.turn(-1), does.turn(1)];
      return [
        h("span", back && button(".link", back, "‹ Previous page")),
        on && button(".link", on, "Next page ›"),
      ];
    });
  }

  scroller.append(page, examples.node, names.node);
  const legend = h(
    "div",
    h("span.entity.given.hue-0", "Your label"),
    h("span.entity.suggested.hue-0", "Suggestion"),
  );
  const node = h(
    ".workspace.lab",
    { hidden: true },
    toolbar,
    left.node,
    scroller,
    rightColumn,
    h(".footbar", legend, foot),
  );
  bindShortcuts(node, lab, does, names.keys);

  function open(address) {
    node.classList.toggle("opening", Number(address.id) !== lab.view?.id);
    return lab.open(address);
  }

  return { node, open, close: lab.close };
}
