// The middle column: one section of the text. Only paragraphs that changed are drawn again.

import { codePoints, debounced, fill, h } from "../shared/dom.js";
import { button } from "../shared/widgets.js";
import { legend, withBadge } from "./people.js";

const STYLES = { 1: "em", 2: "strong", 4: "code" };
const STATES = { changed: "Changed", sure: "Changed", check: "To check", chosen: "Your choice" };

const runs = new WeakMap();

function runNode(run, text) {
  const node = document.createTextNode(text);
  runs.set(node, run);
  const tags = Object.keys(STYLES).filter((bit) => run.style & bit);
  return tags.reduce((inner, bit) => h(STYLES[bit], inner), node);
}

/** Runs in a row that belong to one item make one mark. */
function line(paragraph, original) {
  const nodes = [];
  let mark = null;
  for (const run of paragraph.runs) {
    const item = run.item?.join("-");
    if (item !== mark?.dataset.item) {
      const state = original ? (run.state === "plain" ? "plain" : "was") : run.state;
      mark = item && h(`span.mark.${state}`, { "data-item": item, title: STATES[state] });
      if (mark) nodes.push(mark);
    }
    const words = runNode(run, original ? (run.was ?? run.text) : run.text);
    const node = run.who && !original ? withBadge(words, run.who) : words;
    if (mark) mark.append(node);
    else nodes.push(node);
  }
  // What was deleted outright needs something to click on.
  for (const node of nodes) node.classList?.toggle("deleted", !node.textContent);
  return h(
    `${paragraph.kind === "heading" ? "h2" : "p"}.${original ? "original" : "retold"}`,
    nodes,
  );
}

function paragraphNode(paragraph, sides) {
  return h(
    `.para.is-${paragraph.kind}${"passage" in paragraph ? ".apart" : ""}`,
    { "data-at": paragraph.at },
    paragraph.passage && h("span.eyebrow", paragraph.passage),
    sides && line(paragraph, true),
    line(paragraph, false),
  );
}

function* textNodes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) if (runs.has(walker.currentNode)) yield walker.currentNode;
}

const isEdit = (run) => "was" in run;
const endOf = (run) => run.end ?? run.at + codePoints(run.text);

export function proseColumn({ onSelect, onSection, onScroll }) {
  let [paragraphs, drawn, shown, mode] = [[], new Map(), null, "changes"];
  const [body, turn] = [h(".paragraphs"), h("nav.turn")];
  const people = legend();
  const sheet = h("article.manuscript", { onclick }, people.node, body, turn);
  const onscroll = debounced(120, () => node.checkVisibility() && onScroll(top()));
  const node = h("main.desk-paper", { tabindex: "-1", onscroll }, sheet);

  function onclick(event) {
    if (!getSelection().isCollapsed || event.target.closest("button")) return;
    const item = event.target.closest("[data-item]")?.dataset.item;
    if (item) onSelect(item.split("-").map(Number));
  }

  function patch() {
    const before = drawn;
    drawn = new Map();
    const nodes = paragraphs.map((paragraph) => {
      const key = JSON.stringify([paragraph, mode === "sides"]);
      drawn.set(key, before.get(key) ?? paragraphNode(paragraph, mode === "sides"));
      return drawn.get(key);
    });
    if (nodes.length !== body.children.length) return fill(body, nodes);
    [...body.children].forEach((old, at) => old === nodes[at] || old.replaceWith(nodes[at]));
  }

  /** The offsets at which the wording differs from that of `before`. */
  function altered(before) {
    const edits = (list) =>
      new Map(
        list
          .flatMap((p) => p.runs)
          .filter(isEdit)
          .map((r) => [r.at, r]),
      );
    const [was, now] = [edits(before), edits(paragraphs)];
    const differs = (run, other) => run.text !== other.get(run.at)?.text;
    return [
      ...[...now.values()].filter((r) => differs(r, was)),
      ...[...was.values()].filter((r) => differs(r, now)),
    ];
  }

  function flash(changes, selected) {
    const offsets = new Set(changes.map((run) => run.at));
    for (const text of offsets.size ? textNodes(body) : []) {
      const mark = offsets.has(runs.get(text).at) && text.parentNode.closest(".retold .mark");
      if (mark && mark !== selected) mark.classList.add("altered");
    }
  }

  function draw(view, { moved, top }) {
    const isSamePage = top == null && shown === `${view.id} ${view.draft} ${view.section}`;
    const before = paragraphs;
    shown = `${view.id} ${view.draft} ${view.section}`;
    paragraphs = view.paragraphs ?? paragraphs;
    if (view.paragraphs) patch();
    if (view.paragraphs) people.draw(paragraphs);
    for (const mark of body.querySelectorAll(".selected")) mark.classList.remove("selected");
    const marks = [...body.querySelectorAll(`[data-item="${view.item?.at.join("-")}"]`)];
    for (const mark of marks) mark.classList.add("selected");
    const first = marks.find((mark) => mark.closest(".retold"));
    if (isSamePage && view.paragraphs) flash(altered(before), first);
    if (!isSamePage) {
      drawTurn(view);
      scrollTo(top ?? 0);
    }
    if (first && moved) reveal(first.getBoundingClientRect());
  }

  function drawTurn({ sections, section }) {
    const link = (at, words) =>
      sections[at] ? button(".link", () => onSection(at), words(sections[at].label)) : h("span");
    fill(
      turn,
      link(section - 1, (label) => `← ${label}`),
      link(section + 1, (label) => `${label} →`),
    );
  }

  function reveal(box) {
    const frame = node.getBoundingClientRect();
    if (box.top > frame.top + 40 && box.bottom < frame.bottom - 70) return;
    node.scrollTop += box.top - frame.top - frame.height / 3;
  }

  /** The offset of the paragraph at the top of the window. */
  function top() {
    const edge = node.getBoundingClientRect().top + 30;
    const first = [...body.children].find((each) => each.getBoundingClientRect().bottom > edge);
    return Number(first?.dataset.at ?? 0);
  }

  function scrollTo(offset) {
    const target = [...body.children].findLast((each) => Number(each.dataset.at) <= offset);
    node.scrollTop = target?.previousSibling ? target.offsetTop - 12 : 0;
  }

  function setMode(next) {
    const [at, reflows] = [top(), (mode === "sides") !== (next === "sides")];
    mode = sheet.dataset.mode = next;
    if (!reflows) return;
    const selected = body.querySelector(".selected")?.dataset.item;
    patch();
    for (const mark of body.querySelectorAll(`[data-item="${selected}"]`))
      mark.classList.add("selected");
    scrollTo(at);
  }

  /** The words selected with the mouse, as `[start, end]` in the source. An edit counts whole. */
  function selection() {
    if (getSelection().isCollapsed) return null;
    const range = getSelection().getRangeAt(0);
    const touched = [...textNodes(body)].filter((text) => range.intersectsNode(text));
    if (!touched.length) return null;
    const within = (text, container, offset) => {
      const run = runs.get(text);
      return text === container && !isEdit(run)
        ? run.at + codePoints(text.data.slice(0, offset))
        : null;
    };
    const [first, last] = [touched[0], touched.at(-1)];
    const start = within(first, range.startContainer, range.startOffset) ?? runs.get(first).at;
    const end = within(last, range.endContainer, range.endOffset) ?? endOf(runs.get(last));
    return start < end ? [start, end] : null;
  }

  /** After a move, E, R and P must act on the new place and not on words selected earlier. */
  function deselect() {
    if (body.contains(getSelection().anchorNode)) getSelection().removeAllRanges();
  }

  /** Tints a stretch of the source and brings it into view. Without one, removes the tint. */
  function highlight([start, end] = [0, 0]) {
    const units = (text, offset) =>
      Array.from(text.data).slice(0, Math.max(offset, 0)).join("").length;
    const ranges = [...textNodes(body)].flatMap((text) => {
      const run = runs.get(text);
      if (run.at >= end || endOf(run) <= start || text.parentNode.closest(".original")) return [];
      const range = new Range();
      range.setStart(text, isEdit(run) ? 0 : units(text, start - run.at));
      range.setEnd(text, isEdit(run) ? text.length : units(text, end - run.at));
      return [range];
    });
    CSS.highlights.set("found", new Highlight(...ranges));
    if (ranges.length) reveal(ranges[0].getBoundingClientRect());
  }

  function light(places) {
    for (const mark of body.querySelectorAll(".in-run")) mark.classList.remove("in-run");
    for (const at of places)
      body.querySelector(`.retold [data-item="${at.join("-")}"]`)?.classList.add("in-run");
  }

  body.addEventListener("animationend", (event) => event.target.classList.remove("altered"));
  return { node, draw, setMode, selection, deselect, highlight, light };
}
