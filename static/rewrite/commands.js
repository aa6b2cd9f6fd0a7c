// Everything a writer can do on the review page, and the keys that do it.

import { call } from "../shared/bridge.js";
import { askText, menu, notify } from "../shared/dialog.js";
import { MOD, showKeys } from "../shared/keys.js";
import { goTo } from "../shared/tabs.js";
import { editCast } from "./cast.js";
import { updateDraft } from "./drafts.js";
import { span } from "./session.js";
import { editSettings, exportMenu } from "./whole.js";
import { markPassage, replaceWords, rewordSentence, typeWording } from "./wording.js";

const KEYS = [
  [["J", "K"], "Next, previous to check"],
  [["→", "←"], "Next, previous change"],
  [["]", "["], "Next, previous chapter"],
  [["1", "9"], "Choose a wording, by its number"],
  [["Enter"], "Accept what is shown and go on"],
  [["W"], "On someone else’s pronoun: who is meant, or back to the wordings"],
  [["S"], "It means someone else, from the whole cast"],
  [["E"], "Type your own wording, also for words selected with the mouse"],
  [["O"], "Keep the original"],
  [["R"], "Reword the sentence"],
  [["P"], "Mark the selected passage"],
  [["N"], "On an author’s note or a thought: it is narration, so retell it"],
  [["D"], "On a bare “I think”: drop it"],
  [["U"], "Take back this choice"],
  [["/"], "Find in the whole book"],
  [[MOD, "Z"], "Undo"],
  [[MOD, "Shift", "Z"], "Redo"],
  [["?"], "This list"],
];

/** `selection()` gives the words selected with the mouse. */
export function commandsFor(story, selection, asking) {
  const step = (among, back) => () => story.act("step", { among, back });
  const turn = (by) => () =>
    story.act("go", (view) => view.sections[view.section + by] && { section: view.section + by });

  function reorder(order) {
    story.order = order;
    story.act("go");
  }

  function rename() {
    const { id, title } = story.view;
    const onSubmit = (title) =>
      call("history/rename", { tab: "rewrite", id, title }).then(() => story.attempt("go"));
    askText({ title: "Rename", label: "Title", value: title, submit: "Rename", onSubmit });
  }

  return {
    next: step("doubts", false),
    previous: step("doubts", true),
    nextChange: step("changes", false),
    previousChange: step("changes", true),
    nextSection: turn(1),
    previousSection: turn(-1),
    section: (section) => story.act("go", { section }),
    select: (at) => story.act("go", { to: span(at) }),
    choose(at) {
      const wasAsked = asking.answer(at);
      story.act(
        "choose",
        ({ item }) =>
          !wasAsked() && item?.candidates[at] && { text: item.candidates[at].text, candidate: at },
      );
    },
    who: asking.turn,
    someoneElse: asking.someoneElse,
    keep: () => story.act("choose", ({ item }) => item && { text: null }),
    accept: () => story.act("accept"),
    release: () => story.act("release", ({ item }) => item?.state === "chosen" && {}),
    narrate: () => story.act("narrate", ({ item }) => item?.can_narrate && {}),
    drop: () => story.act("drop_hedge", ({ item }) => item?.hedge && {}),
    undo: () => story.act("undo", (view) => view.undo && {}),
    redo: () => story.act("redo", (view) => view.redo && {}),
    rate: (rate) => story.act("set_rate", { rate }),
    word() {
      const selected = selection();
      story.afterwards((view) =>
        selected ? replaceWords(story, view, selected) : view.item && typeWording(story, view),
      );
    },
    reword() {
      const selected = selection();
      story.afterwards((view) =>
        selected || view.item
          ? rewordSentence(story, view, selected ?? view.item.at)
          : notify("Select a word of the sentence first."),
      );
    },
    mark() {
      const selected = selection();
      story.afterwards((view) => markPassage(story, view, selected));
    },
    cast: () => story.afterwards((view) => editCast(story, view)),
    settings: () => story.afterwards((view) => editSettings(story, view)),
    update: () => updateDraft(story),
    export: (anchor) => story.afterwards((view) => exportMenu(anchor, view, story)),
    order: (anchor) =>
      menu(anchor, [
        { label: "In reading order", run: () => reorder("reading") },
        {
          label: "Riskiest first",
          hint: "For when there is no time to check them all",
          run: () => reorder("risk"),
        },
      ]),
    title: (anchor) =>
      menu(anchor, [
        { label: "Start a new story", run: () => goTo("rewrite", {}) },
        { label: "Rename", run: rename },
        { label: "Open another", run: () => goTo("history") },
      ]),
    keys: () => showKeys(KEYS),
  };
}

export function keysFor(commands) {
  const digits = Array.from({ length: 9 }, (_, at) => [at + 1, () => commands.choose(at)]);
  return {
    ...Object.fromEntries(digits),
    j: commands.next,
    k: commands.previous,
    ArrowRight: commands.nextChange,
    ArrowLeft: commands.previousChange,
    "]": commands.nextSection,
    "[": commands.previousSection,
    Enter: commands.accept,
    w: commands.who,
    s: commands.someoneElse,
    e: commands.word,
    o: commands.keep,
    r: commands.reword,
    p: commands.mark,
    n: commands.narrate,
    d: commands.drop,
    u: commands.release,
    "mod+z": commands.undo,
    "mod+shift+z": commands.redo,
    "mod+y": commands.redo,
    "?": commands.keys,
  };
}
