// The review page: a toolbar, three columns and a line of keys.

import { notify } from "../shared/dialog.js";
import { count, fill, h, icon } from "../shared/dom.js";
import { bindKeys, kbd } from "../shared/keys.js";
import { button, segmented } from "../shared/widgets.js";
import { questions } from "./asking.js";
import { bookSettings } from "./book.js";
import { commandsFor, keysFor } from "./commands.js";
import { finder } from "./find.js";
import { hindsightOffer } from "./hindsight.js";
import { resumeJob } from "./jobs.js";
import { lostLine } from "./lost.js";
import { panel } from "./panel.js";
import { proseColumn } from "./prose.js";
import { session } from "./session.js";
import { sidebar } from "./sidebar.js";

const MODES = { clean: "Clean", changes: "Changes", sides: "Side by side", who: "Who’s who" };

function footbar(commands) {
  const key = (name, label, onclick) => h("button", { "aria-label": label, onclick }, kbd(name));
  const legend = { changed: "Changed", check: "To check", chosen: "Your choice" };
  return h(
    "footer.footbar",
    h(
      "div",
      Object.entries(legend).map(([state, text]) => h(`span.mark.${state}`, text)),
    ),
    h(
      "div",
      h(
        "span.hint",
        key("J", "Next to check", commands.next),
        key("K", "Previous to check", commands.previous),
        "next, previous to check",
      ),
      h(
        "span.hint",
        key("←", "Previous change", commands.previousChange),
        key("→", "Next change", commands.nextChange),
        "every change",
      ),
      h("span.hint", kbd("1"), "–", kbd("9"), "choose"),
      button(".hint", commands.keys, kbd("?"), "all keys"),
    ),
  );
}

export function reviewPage() {
  const story = session(draw, setStatus);
  const asking = questions(story, () => drawItem(story.view));
  const commands = commandsFor(story, () => prose.selection(), asking);
  const anchored = (command) => (event) => command(event.currentTarget);

  const prose = proseColumn({
    onSelect(at) {
      find.close();
      commands.select(at);
    },
    onSection: commands.section,
    onScroll(top) {
      story.top = top;
      story.notePlace();
    },
  });
  const lost = lostLine(story);
  const hindsight = hindsightOffer(story);
  const left = sidebar({
    lost: [lost.node, hindsight.node],
    book: bookSettings(story),
    onSection(section) {
      node.classList.remove("unfolded");
      commands.section(section);
    },
    onCast: commands.cast,
    onRate: commands.rate,
  });
  const right = panel(commands, asking);
  const find = finder({
    story,
    onHit: (at) => commands.select(at).then(() => prose.highlight(at)),
    onClose: () => prose.highlight(),
  });

  const [title, words, status] = [
    h("span"),
    h("span.wide-only"),
    h("span.status", { role: "status" }),
  ];
  const modes = segmented("View", MODES, null, (mode) => {
    prose.setMode((story.mode = mode));
    if (story.view) drawItem(story.view);
    story.notePlace();
  });
  const undo = button(".btn.quiet", commands.undo, icon("undo"), "Undo");
  const redo = h(
    "button.btn.quiet.redo",
    { "aria-label": "Redo", onclick: commands.redo },
    icon("redo"),
  );
  const unfold = () => node.classList.toggle("unfolded");
  const toolbar = h(
    "header.toolbar",
    h(
      "div",
      h(
        "button.btn.quiet.fold-button",
        { "aria-label": "Chapters and cast", onclick: unfold },
        icon("menu"),
      ),
      button(".title-button", anchored(commands.title), title, icon("down")),
      h("span.faint", words, status),
    ),
    modes,
    h(
      "div",
      button(".btn.quiet", find.open, icon("find"), "Find"),
      undo,
      redo,
      button(".btn", commands.update, "Update draft"),
      button(".btn", commands.settings, "Settings"),
      button(".btn.main", anchored(commands.export), "Export", icon("down")),
    ),
  );
  const columns = [left.node, prose.node, h("aside.side.right", find.node, right.node)];
  const node = h(".workspace.review", { hidden: true }, toolbar, columns, footbar(commands));

  function setStatus(text) {
    fill(status, text).classList.toggle("unsaved", text.startsWith("Not"));
  }

  function draw(view, how) {
    node.classList.remove("opening");
    fill(title, view.title);
    fill(words, `${count(view.words, "word")} · `);
    Object.assign(undo, { disabled: !view.undo, title: view.undo ? `Undo ${view.undo}` : "" });
    Object.assign(redo, { disabled: !view.redo, title: view.redo ? `Redo ${view.redo}` : "" });
    prose.setMode((modes.value = story.mode));
    if (how.moved) prose.deselect();
    prose.draw(view, how);
    left.draw(view);
    lost.draw(view);
    hindsight.draw(view);
    drawItem(view);
  }

  function drawItem(view) {
    right.draw(view, story.order);
    prose.light(asking.lit(view.item));
  }

  function show(place) {
    if (String(place.id) !== String(story.view?.id)) {
      node.classList.add("opening");
      find.close();
    }
    story.open(place).then(() => {
      prose.node.focus();
      resumeJob(story).catch(notify);
    });
  }

  // A key brings the right column back, and lets Space and Page Down scroll the text.
  const atTheText = (run) => () => {
    find.close();
    prose.node.focus({ preventScroll: true });
    run();
  };
  const bound = Object.entries(keysFor(commands));
  const keys = Object.fromEntries(bound.map(([key, run]) => [key, atTheText(run)]));
  bindKeys(node, { ...keys, "/": find.open, Escape: find.close });
  return { node, show, leave: () => (story.view = null) };
}
