// The start page.

import { recentWork } from "../history/entry.js";
import { call } from "../shared/bridge.js";
import { notify } from "../shared/dialog.js";
import { fill, h, icon } from "../shared/dom.js";
import { goTo, setPlace } from "../shared/tabs.js";
import { button, errorLine, working } from "../shared/widgets.js";
import { changeFields } from "./changes.js";
import { narratorFields, tellersEditor } from "./narrators.js";
import { optionFields } from "./options.js";
import { previewLine } from "./preview.js";
import { renamesEditor } from "./renames.js";
import { sourceBox } from "./source.js";
import { keepOverReload } from "./unsent.js";
import { viewpointPicker } from "./viewpoints.js";

const changed = (text) => h("span.mark.changed", text);

const explanation = () =>
  h(
    "section.what",
    h("h2.eyebrow", "What it does"),
    h("p.before", "“I know the way,” I say. I’m not often lost, and Tom trusts me."),
    h(
      "p",
      "“I know the way,” ",
      changed("Mara says"),
      ". ",
      changed("She’s"),
      " not often lost, and Tom trusts ",
      changed("her"),
      ".",
    ),
  );

export function startPage() {
  // The options are drawn when Python has said which there are. `waiting` is theirs till then.
  let [options, defaults, waiting] = [null, null, null];
  let opening = "";
  const changes = changeFields();
  const preview = previewLine(previewed);
  const narrator = narratorFields();
  const tellers = tellersEditor(narrator);
  const renames = renamesEditor();
  const [offer, recent, progress, error] = [h("p.offer"), h("section"), h("div"), errorLine()];
  const source = sourceBox({
    placeholder: "Paste a scene, a chapter or the whole book…",
    extra: button(".link", () => sample().catch(error.show), "Try a sample story"),
    onChapters,
  });
  const fold = h(".fold", { hidden: true }, tellers.node);
  const folder = button(
    ".folder",
    () => unfold(fold.hidden),
    "Chapters, several narrators and more",
    icon("down"),
  );
  const go = h(
    ".go",
    h("button.btn.main", "Rewrite"),
    h("span", "Your original is never changed."),
    folder,
  );
  const viewpoints = viewpointPicker({
    async asked() {
      const manuscript = await source.ready();
      if (!options) await welcome();
      return manuscript && { source: manuscript, device: options.get().device };
    },
    chosen: () => narrator.name.value.trim(),
    onFound: tellers.setCast,
    onPick(character) {
      narrator.set(character);
      narrator.name.dispatchEvent(new Event("input", { bubbles: true }));
    },
    onByChapter(leaders) {
      tellers.assign(leaders);
      narrator.name.dispatchEvent(new Event("input", { bubbles: true }));
      unfold(true);
    },
  });
  const told = [changes.node, viewpoints.node, narrator.node, renames.node, preview.node];
  const fields = h("fieldset", { oninput: follow, onchange: follow });
  fill(fields, source.node, offer, told, error, go, fold);

  function follow() {
    narrator.node.hidden = !changes.needsName();
    viewpoints.node.hidden = narrator.node.hidden || changes.get().person !== 3;
    viewpoints.mark();
    preview.update();
  }

  function previewed() {
    if (!opening) return "";
    const named = changes.needsName() ? narrator.state() : null;
    if (named && !(named.name.trim() && named.pronouns))
      return "Give the name and pronouns to see your first sentence as it would come out.";
    const { to_person, to_tense } = changes.get();
    if (!to_person && !to_tense && renames.state().length) return "";
    const selector = options?.get().selector;
    return { opening, settings: { narrator: named, ...changes.get(), selector } };
  }

  function unfold(open) {
    fold.hidden = !open;
    folder.ariaExpanded = open;
    if (open) fold.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  function onChapters(chapters, guess) {
    opening = guess?.opening ?? "";
    changes.guess(guess);
    viewpoints.setChapters(chapters);
    follow();
    const list = new Intl.ListFormat("en-GB");
    const gone = tellers.setChapters(chapters).map((label) => `“${label || "Untitled"}”`);
    const some = gone.length > 3 ? [...gone.slice(0, 2), `${gone.length - 2} more`] : gone;
    const names = list.format(tellers.named());
    function accept() {
      tellers.followHeadings();
      unfold(true);
      fill(offer, "Each chapter now has the narrator in its heading. Choose the pronouns of each.");
    }
    fill(
      offer,
      gone.length > 0 &&
        `You had said who tells ${list.format(some)}. That is dropped, as this text differs. `,
      names && [
        `The headings name ${names}. `,
        button(".link", accept, "Give each their own chapters"),
      ],
    );
  }

  async function sample() {
    const story = await call("story/sample");
    form.reset();
    narrator.set(story.narrator);
    await source.set(story.text);
  }

  async function onsubmit(event) {
    event.preventDefault();
    await run(async () => {
      const manuscript = await source.ready();
      if (!manuscript) return null;
      if (!options) await welcome();
      const { device, ...chosen } = options.get();
      const settings = {
        narrator: changes.needsName() ? narrator.get() : null,
        renames: renames.state(),
        passages: tellers.passages(),
        ...changes.get(),
        ...chosen,
      };
      return (await call("story/create", { source: manuscript, settings, device })).job;
    });
  }

  let busy = false;
  async function run(begin) {
    if (busy) return;
    busy = true;
    error.clear();
    try {
      const job = await begin();
      if (job) await finish(job);
    } catch (problem) {
      if (problem.kind !== "Cancelled") error.show(problem);
      if (/device/.test(problem.message)) unfold(true);
    } finally {
      busy = fields.disabled = go.hidden = false;
    }
  }

  /** The job is in the address, so a reload goes on following it. */
  async function finish(job) {
    fields.disabled = go.hidden = true;
    setPlace("rewrite", { job });
    const following = working(progress, job);
    progress.scrollIntoView({ block: "nearest" });
    const leaveJob = () => node.hidden || setPlace("rewrite", {});
    const id = await following.catch((problem) => {
      // A page that is being reloaded also sees its request fail.
      if (problem.kind !== "Offline") leaveJob();
      throw problem;
    });
    leaveJob();
    options.keepDevice();
    if (node.checkVisibility()) goTo("rewrite", { id });
    else notify("Your story is rewritten. It is at the top of History.");
    form.reset();
  }

  async function welcome() {
    const reply = await call("story/welcome");
    if (!options) {
      fold.prepend((options = optionFields(reply.options)).node);
      defaults = options.get();
      if (waiting) options.set(waiting);
    }
    options.showDevice(reply.options);
    fill(recent, recentWork(reply.recent));
  }

  async function show(place) {
    try {
      await welcome();
      if (place.job) await run(() => place.job);
    } catch (problem) {
      error.show(problem);
    }
  }

  const node = h(
    ".start",
    { hidden: true },
    h(
      "header",
      h("h1.headline", "Retell your story in another person or tense"),
      h(
        "p",
        "Only names, pronouns and verbs change. Dialogue stays as you wrote it, unless you rename someone.",
      ),
    ),
    h("form", { onsubmit }, fields, progress),
    h("aside", explanation(), recent),
  );
  unfold(false);
  // Whatever the writer fills in is listed here: it then outlives a reload, but not its story.
  const form = keepOverReload({
    changes,
    renames,
    narrator,
    tellers,
    viewpoints,
    source,
    options: {
      state: () => options?.get() ?? waiting,
      restore: (state) => (waiting = state),
      reset: () => (options ? options.set(defaults) : (waiting = null)),
    },
    fold: { state: () => !fold.hidden, restore: unfold, reset: () => unfold(false) },
  });
  return { node, show };
}
