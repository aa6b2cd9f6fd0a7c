// The box that takes a manuscript: typed, pasted, opened or dropped.

import { call, queue } from "../shared/bridge.js";
import { eventually } from "../shared/dialog.js";
import { count, debounced, fill, h, icon } from "../shared/dom.js";
import { acceptDrop, pickFile, readFile } from "../shared/files.js";
import { button, errorLine } from "../shared/widgets.js";

// A text area with a whole book in it makes every key press slow, so a book is held like a file.
const LONGEST_TYPED = 150_000;
const HINT = "or drop one here: Word, ODT, RTF, EPUB, HTML, Markdown or text";

/**
 * `onChapters` gets the chapters, and a guess at the person and tense, whenever the text changes.
 * `extra` shows while it is empty.
 */
export function sourceBox({ placeholder, extra, onChapters = () => {} }) {
  let [held, heldName] = [null, null];
  let inspected = "";
  const [hint, card, error, inTurn] = [
    h("span.source-hint", HINT),
    h(".held", { hidden: true }),
    errorLine(),
    queue(),
  ];
  const inspectSoon = debounced(400, () => inspect().catch(() => {}));
  const area = h("textarea", {
    placeholder,
    "aria-label": "Your story",
    spellcheck: "false",
    oninput,
    onpaste,
  });
  const value = () => held ?? area.value;

  // A message goes when the writer acts, and not when a word count comes in late.
  function oninput() {
    error.clear();
    inspectSoon();
  }

  function onpaste(event) {
    const pasted = event.clipboardData.getData("text/plain");
    if (pasted.length <= LONGEST_TYPED) return;
    event.preventDefault();
    const text =
      area.value.slice(0, area.selectionStart) + pasted + area.value.slice(area.selectionEnd);
    take("Pasted text", async () => text);
  }

  function describe(source, { words, chapters, told }) {
    inspected = source;
    const counts = [count(words, "word"), chapters.length > 1 && count(chapters.length, "chapter")];
    fill(hint, words ? counts.filter(Boolean).join(" · ") : HINT);
    if (extra) extra.hidden = words > 0;
    onChapters(chapters, told);
  }

  /** What was in the box stays there unless the new manuscript can be read. */
  function take(name, read) {
    return inTurn(async () => {
      const before = hint.textContent;
      error.clear();
      fill(hint, `Opening ${name}…`);
      try {
        const source = await read();
        const found = await eventually(await call("story/inspect", { source }), `Opening ${name}`);
        describe(source, found);
        hold(source, name, found.losses);
      } catch (problem) {
        fill(hint, before);
        error.show(problem);
      }
    });
  }

  function hold(source, name, losses) {
    [held, heldName] = [source, name];
    [card.hidden, area.hidden] = [!source, Boolean(source)];
    const remove = button(".link", () => set(area.value), "Remove");
    fill(card, source && [h("strong", name), losses && h("p.faint", losses), remove]);
  }

  function inspect() {
    return inTurn(async () => {
      const source = value();
      if (source === inspected) return;
      const isBlank = !held && !source.trim();
      describe(
        source,
        isBlank ? { words: 0, chapters: [] } : await call("story/inspect", { source }),
      );
    }).catch((problem) => {
      error.show(problem);
      throw problem;
    });
  }

  function set(text) {
    error.clear();
    hold(null);
    area.value = text;
    return inspect().catch(() => {});
  }

  /** The manuscript, or null after saying beside the box what is wrong with it. */
  async function ready() {
    error.clear();
    if (
      await inspect().then(
        () => false,
        () => true,
      )
    )
      return null;
    if (held || area.value.trim()) return value();
    error.show("There is no text yet: paste your story, or open a file.");
    area.focus();
    return null;
  }

  const open = (file) => take(file.name, () => readFile(file));
  const opener = button(".btn", () => pickFile(open), icon("upload"), "Open a file");
  const box = h(".source-box", area, card, h(".source-foot", opener, hint, extra));
  acceptDrop(box, open);
  const state = () => ({ typed: area.value, held, name: heldName });

  function restore({ typed = "", held: source, name, tooLarge }) {
    area.value = typed;
    if (tooLarge) return error.show(`${name} was too large to keep over a reload: give it again.`);
    if (!source) return set(typed);
    hold(source, name);
    return take(name, async () => source);
  }

  return { node: h(".source", box, error), set, ready, state, restore, reset: () => set("") };
}
