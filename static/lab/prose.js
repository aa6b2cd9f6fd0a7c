// The running text with its labels and suggestions, and what the mouse does to it.

import { debounced, fill, h } from "../shared/dom.js";
import { hue } from "./marks.js";
import { spreadTags } from "./tags.js";
import { offsetOf, overlap, rangeOf, same, snapped, textOf, unitsOf } from "./words.js";

const MARGIN = 90;

/** `scroller` is the column that the text scrolls in. `onResize(stretch)` follows a Shift+click. */
export function prose(lab, scroller, onResize) {
  const node = h(".lab-text");
  let drawn = null;
  // While the button is down, late suggestions wait: drawing them would move the words under the
  // pointer, and replace the node in which the selection began.
  let isDragging = false;
  const unspread = new Set();

  /** Tags can be measured only while the text is shown. */
  function spread() {
    if (!unspread.size || !node.checkVisibility()) return;
    spreadTags([...unspread], node);
    unspread.clear();
  }

  let width = 0;
  new ResizeObserver(() => {
    if (!node.clientWidth || width === (width = node.clientWidth)) return;
    for (const paragraph of node.children) unspread.add(paragraph);
    spread();
  }).observe(node);

  function draw({ turned, reveal, top }) {
    if (drawn !== lab.paragraphs) {
      drawn = lab.paragraphs;
      isDragging = false;
      fill(
        node,
        drawn.map((paragraph) => (paragraph.node = h(`p.as-${paragraph.kind}`))),
      );
    }
    const marks = Map.groupBy(marksOnPage(), (mark) => lab.paragraphAt(mark.start));
    for (const paragraph of isDragging ? [] : drawn) {
      const own = marks.get(paragraph) ?? [];
      const done = lab.complete.filter((each) => overlap(each, paragraph));
      const signature = JSON.stringify([own, done]);
      if (signature === paragraph.signature) continue;
      fill(paragraph.node, content(paragraph, own, done));
      paragraph.signature = signature;
      unspread.add(paragraph.node);
    }
    spread();
    const isLoose = lab.focus && !node.querySelector(".focused");
    highlight("lab-selection", isLoose ? [lab.focus] : []);
    highlight("lab-complete", lab.complete);
    if (turned) scroller.scrollTop = 0;
    if (top > lab.view.page?.[1]) scroller.scrollTop = lab.paragraphAt(top).node.offsetTop - 64;
    if (reveal && lab.focus) bringIntoView(lab.focus);
    if (turned || reveal) measure();
  }

  function marksOnPage() {
    const mark = ({ start, end }, classes, tag) => {
      return {
        start,
        end,
        tag,
        classes: `.entity${classes}${same({ start, end }, lab.focus) ? ".focused" : ""}`,
      };
    };
    const labels = lab.labels.filter((label) => lab.type(label.type));
    const marks = [
      ...labels.map((label) =>
        mark(label, `.given${hue(lab.type(label.type))}`, lab.type(label.type).name),
      ),
      ...lab.suggestions().map((each) => {
        const type = lab.type(each.types[0][0]);
        return mark(each, `.suggested${hue(type)}`, `${type.name}?`);
      }),
    ];
    for (const label of lab.labels) {
      if (label.type == null && !marks.some((other) => overlap(other, label)))
        marks.push(mark(label, ".rejected", "✕"));
    }
    return marks.sort((one, other) => one.start - other.start);
  }

  /** Every character is drawn, Markdown's too, so that a point in the DOM is an offset. */
  function content(paragraph, marks, done) {
    const ticks = done.map((sentence) => sentence.end);
    function styled(start, end) {
      const edges = [...paragraph.styles.flatMap(([first, last]) => [first, last]), ...ticks];
      const cuts = [...new Set([start, ...edges.filter((at) => start < at && at < end), end])].sort(
        (a, b) => a - b,
      );
      return cuts.slice(1).map((to, index) => {
        const kinds = paragraph.styles
          .filter(([first, last]) => first < to && to <= last)
          .map((style) => `.${style[2]}`);
        const words = textOf(paragraph, { start: cuts[index], end: to });
        return [
          kinds.length ? h(`span${kinds.join("")}`, words) : words,
          ticks.includes(to) && h("span.tick", { title: "Complete" }),
        ];
      });
    }
    let at = paragraph.start;
    const nodes = marks.map(({ start, end, classes, tag }) => {
      const before = styled(at, start);
      at = end;
      return [
        before,
        h(`span${classes}`, { "data-tag": tag, "data-at": `${start}-${end}` }, styled(start, end)),
      ];
    });
    return [nodes, styled(at, paragraph.end)];
  }

  const range = (stretch) => rangeOf(lab.paragraphAt(stretch.start), stretch);
  const highlight = (name, stretches) =>
    CSS.highlights.set(name, new Highlight(...stretches.map(range)));

  function bringIntoView(stretch) {
    const [box, frame] = [range(stretch).getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (box.top >= frame.top + MARGIN && box.bottom <= frame.bottom - MARGIN) return;
    scroller.scrollTop += box.top - frame.top - frame.height / 3;
  }

  function measure() {
    if (!node.checkVisibility()) return void (lab.visible = lab.visible.map(within));
    const frame = scroller.getBoundingClientRect();
    const inView = lab.paragraphs.filter((paragraph) => {
      const box = paragraph.node.getBoundingClientRect();
      return box.bottom > frame.top + 70 && box.top < frame.bottom;
    });
    lab.visible = inView.length ? [inView[0].start, inView.at(-1).start] : lab.visible.map(within);
  }

  const within = (at) =>
    lab.view.page?.[1] <= at && at < lab.view.page[2] ? at : (lab.view.page?.[1] ?? 0);

  const onMove = debounced(60, () => {
    if (!lab.view) return;
    const before = String(lab.visible);
    measure();
    if (String(lab.visible) === before) return;
    lab.notePlace();
    lab.watch();
  });
  scroller.addEventListener("scroll", onMove);
  new ResizeObserver(onMove).observe(scroller);

  const paragraphOf = (target) =>
    lab.paragraphs.find((paragraph) => paragraph.node.contains(target));

  function wordNear(paragraph, at, byLetter) {
    const distance = (word) => Math.max(word.start - at, at - word.end, 0);
    return unitsOf(paragraph, byLetter).reduce(
      (best, word) => (best && distance(best) <= distance(word) ? best : word),
      null,
    );
  }

  function onRelease(event, paragraph) {
    const selection = getSelection();
    const [start, end] =
      event.target.closest?.("[data-at]")?.dataset.at.split("-").map(Number) ?? [];
    // A click on a tag selects nothing.
    if (!selection.rangeCount) return end && lab.select({ start, end }, {});
    const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
    const stretch = {
      start: offsetOf(paragraph, startContainer, startOffset),
      end: offsetOf(paragraph, endContainer, endOffset),
    };
    selection.removeAllRanges();
    if (stretch.start < stretch.end)
      return lab.select(snapped(paragraph, stretch, event.altKey), {});
    const word = wordNear(paragraph, stretch.start, event.altKey);
    if (!event.shiftKey || !word || !lab.focus || lab.paragraphAt(lab.focus.start) !== paragraph) {
      return lab.select(end ? { start, end } : word, {});
    }
    const { focus } = lab;
    const isStart = word.start + word.end < focus.start + focus.end;
    onResize(
      isStart ? { start: word.start, end: focus.end } : { start: focus.start, end: word.end },
    );
  }

  node.addEventListener("mousedown", (event) => {
    const paragraph = paragraphOf(event.target);
    if (event.button !== 0 || !paragraph) return;
    // Or Shift would extend whatever the browser last had selected.
    getSelection().removeAllRanges();
    isDragging = true;
    const ended = new AbortController();
    const end = (release) => {
      ended.abort();
      isDragging = false;
      if (release.type === "mouseup") onRelease(release, paragraph);
      draw({});
    };
    for (const type of ["mouseup", "dragend", "blur"])
      addEventListener(type, end, { signal: ended.signal });
  });

  /** The word on the line above or below the focus. */
  function wordOnNextLine(direction) {
    const from = range(lab.focus).getClientRects()[0];
    const here = lab.paragraphs.indexOf(lab.paragraphAt(lab.focus.start));
    const near = lab.paragraphs
      .slice(Math.max(here - 2, 0), here + 3)
      .flatMap((paragraph) => unitsOf(paragraph));
    let best = null;
    for (const word of near.filter((each) => Math.abs(each.start - lab.focus.start) < 250)) {
      const box = range(word).getClientRects()[0];
      const lines = Math.round(((box.top - from.top) * direction) / from.height);
      const cost = lines * 1e4 + Math.abs(box.left - from.left);
      if (lines > 0 && !(best?.cost <= cost)) best = { word, cost };
    }
    return best?.word;
  }

  /** The first of `stretches` that is not above the window. */
  function firstInView(stretches) {
    const top = scroller.getBoundingClientRect().top + 50;
    return stretches.find(
      (each) => each.start >= lab.visible[0] && range(each).getBoundingClientRect().top >= top,
    );
  }

  return { node, draw, measure, wordOnNextLine, firstInView };
}
