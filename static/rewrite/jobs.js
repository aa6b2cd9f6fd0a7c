// Dialogs whose work on a story is a job, which is found again after a reload.

import { call, cancel } from "../shared/bridge.js";
import { dialog, notify } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { working } from "../shared/widgets.js";
import { showLost } from "./lost.js";

/** @typedef {import("./lost.js").Story} Story */
/** @typedef {{ job: string, title: string, version: number, batch: number }} Running */

/** @param {number} id */
const keyOf = (id) => `pov-assistant:job:${id}`;

/**
 * Shows a job's progress until it ends. It is forgotten only once the app has answered, since a
 * page that is being reloaded also sees its request fail.
 * @param {Story} story
 * @param {HTMLElement} container
 * @param {string} job
 */
async function followed(story, container, job) {
  const key = keyOf(story.view.id);
  try {
    const result = await working(container, job);
    localStorage.removeItem(key);
    return result;
  } catch (problem) {
    if (/** @type {{ kind?: string }} */ (problem).kind !== "Offline") localStorage.removeItem(key);
    throw problem;
  } finally {
    await story.act("go");
  }
}

/**
 * A dialog whose work is a job. Closing the dialog cancels the job, and if `onDone` throws, the
 * dialog stays open.
 * @param {Story} story
 * @param {{ title: string, body: unknown, submit: string, action: string,
 *   values: () => object | Promise<object>, onDone: (result: any) => void }} options
 * @returns {HTMLDialogElement}
 */
export function jobDialog(story, { title, body, submit, action, values, onDone }) {
  /** @type {string | null} */
  let running = null;
  const progress = h("div");
  async function onSubmit() {
    const given = await values();
    const { id, version, lost } = story.view;
    const { job } = await call(`story/${action}`, { cursor: story.cursor(), ...given });
    localStorage.setItem(keyOf(id), JSON.stringify({ job, title, version, batch: lost.batch }));
    running = job;
    onDone(await followed(story, progress, job).finally(() => (running = null)));
  }
  const node = dialog({ title, submit, body: [body, progress], wide: true, onSubmit });
  node.addEventListener("close", () => running && cancel(running).catch(notify));
  return node;
}

/**
 * Goes on showing the job that the story had when the page was reloaded, or what came of it.
 * @param {Story} story
 */
export async function resumeJob(story) {
  const stored = story.view && localStorage.getItem(keyOf(story.view.id));
  if (!stored) return;
  const { job, title, version, batch } = /** @type {Running} */ (JSON.parse(stored));
  if (story.view.version !== version) {
    localStorage.removeItem(keyOf(story.view.id));
    if (story.view.lost.batch > batch) await showLost(story);
    return;
  }
  const body = h("div");
  const node = dialog({ title, body, wide: true });
  node.addEventListener("cancel", () => cancel(job).catch(notify));
  const result = await followed(story, body, job).finally(() => node.close());
  if (result?.warnings) throw new Error(`Nothing was changed. ${result.warnings.join(" ")}`);
}
