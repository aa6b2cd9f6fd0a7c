// Calls Python. pov_assistant/web/bridge.py is the other half.

/** `kind` is the Python class's name, or "Offline", "Cancelled" or "Fault". */
export class ActionError extends Error {
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

const OFFLINE = "The app is not answering: start pov-assistant again, then repeat your last step.";
const TOO_LARGE = "That is far larger than any manuscript: split it, or choose another file.";

// Half an emoji, which a clipboard can hold, has no UTF-8 form.
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

/** `await call("history/rename", { id, title })` gives what the Python function returns. */
export async function call(action, values = {}) {
  const body = JSON.stringify(values, wellFormed);
  let response, reply;
  try {
    response = await fetch(`/actions/${action}`, { method: "POST", body });
    reply = response.ok ? await response.json() : await response.text();
  } catch {
    throw new ActionError("Offline", OFFLINE);
  }
  if (!response.ok) throw new ActionError("Fault", response.status === 413 ? TOO_LARGE : reply);
  if (reply.error) throw new ActionError(reply.error.kind, reply.error.message);
  return reply.value;
}

/** The result of a job. Calling an action that takes `progress` gives `{ job }`. */
export async function follow(job, onProgress = () => {}) {
  for (;;) {
    const state = await call("jobs/follow", { job });
    if (state.cancelled) throw new ActionError("Cancelled", "Cancelled. Nothing was changed.");
    if (!state.progress) return state.result;
    onProgress(state.progress);
  }
}

export const cancel = (job) => call("jobs/cancel", { job });

/**
 * A queue: `inTurn(task)` starts the task when those before it have ended. Keys pressed faster
 * than the answers come then each act on the state that the key before left.
 */
export function queue() {
  let last = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}
