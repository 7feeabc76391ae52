// Asks jobs of Python, one at a time, and keeps the files that they change.
import { byId } from "./dom.js";
import { CORE, part, watchDownloads } from "./parts.js";
import * as store from "./store.js";

const NO_PYTHON = "Python could not start. This browser may be too old, or short of memory.";
const CRASHED =
  "Python stopped suddenly. A function may be calling itself without end, or the memory may be " +
  "full. Your files are safe.";

/** One Python, from its start until Stop. */
class Python {
  constructor() {
    /** @type {Map<string, string>} the stamp of each stored file that this Python holds */
    this.known = new Map();
    /** @type {Worker | undefined} */
    this.worker = undefined;
    /** @type {(error: Error) => void} */
    this.reject = () => {};
    /** @type {Promise<never>} */
    this.ended = new Promise((_, reject) => (this.reject = reject));
    this.alive = true;
    this.started = false;
    /** @type {Promise<unknown>} */
    this.queue = this.start().catch((error) => this.end(error));
    this.ended.catch(() => {});
  }

  async start() {
    const [script, wasm, stdlib, project] = await Promise.all(CORE.map(part));
    if (!this.alive) return;
    this.worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    await this.ask({ parts: { wasm, stdlib, project } });
    this.started = true;
    showProgress("");
  }

  /** @param {Error} error what every job that is not yet done fails with */
  end(error) {
    this.alive = false;
    this.worker?.terminate();
    this.reject(error);
  }

  /**
   * @param {object} message
   * @param {Show} [show]
   * @returns {Promise<Reply>}
   */
  ask(message, show) {
    const worker = this.worker;
    if (!worker || !this.alive) return this.ended;
    const fail = (/** @type {unknown} */ cause) => {
      console.error(cause);
      this.end(new Error(this.started ? CRASHED : NO_PYTHON));
    };
    const replied = new Promise((resolve) => {
      worker.onerror = fail;
      worker.onmessage = ({ data }) => {
        if (data.failure) fail(data.failure);
        else if (data.reply) resolve(data.reply);
        else if (data.kind === "progress") showProgress(data.value, data.value ? 0 : 1500);
        else show?.(data.kind, data.value);
      };
    });
    worker.postMessage(message);
    return Promise.race([replied, this.ended]);
  }

  /**
   * @param {string} job
   * @param {unknown[]} args
   * @param {Show} [show]
   * @returns {Promise<any>}
   */
  async perform(job, args, show) {
    const received = job === "answer" ? new Map() : await store.changesSince(this.known);
    const reply = await this.ask({ job, args, received }, show);
    if (reply.needs) {
      // What the broken-off job wrote is not stored, and the stored files are sent again.
      for (const name of reply.changes.keys()) this.known.set(name, "out of date");
      show?.("again", "");
      await this.perform("install", [reply.needs, await part(reply.needs)]);
      return this.perform(job, args, show);
    }
    await store.keep(reply.changes, this.known);
    if (reply.refusal) throw new Error(reply.refusal);
    return reply.result;
  }
}

/** @type {Python | undefined} */
let python;
let waiting = 0; // jobs that are not yet done
let timer = 0;
let wiping = 0;

/** The Python that is running. One is started if there is none. */
export function ready() {
  return python?.alive ? python : (python = new Python());
}

/**
 * @param {string} line
 * @param {number} delay a bar is wiped before each printed line, and soon comes back
 */
function showProgress(line, delay = 0) {
  clearTimeout(wiping);
  if (delay) return void (wiping = setTimeout(showProgress, delay, line));
  const share = /(\d+)%/.exec(line);
  byId("busy-text").textContent = line || (python?.started ? "Working…" : "Starting Python…");
  if (share) byId("busy-bar").setAttribute("value", share[1]);
  else byId("busy-bar").removeAttribute("value");
}

/**
 * Have Python do a job of web/desk.py. If it takes long, a bar shows progress and Stop.
 * @param {string} job
 * @param {unknown[]} [args]
 * @param {Show} [show]
 */
export async function call(job, args = [], show = undefined) {
  const current = ready();
  if (!waiting++) {
    showProgress("");
    timer = setTimeout(() => (byId("busy").hidden = false), job === "answer" ? 1500 : 300);
  }
  const done = current.queue.then(() => current.perform(job, args, show));
  current.queue = done.catch(() => {});
  try {
    return await Promise.race([done, current.ended]);
  } finally {
    if (!--waiting) {
      clearTimeout(timer);
      byId("busy").hidden = true;
    }
  }
}

/** End whatever Python is doing, and start a new one. */
export function stop() {
  python?.end(new Error("Stopped."));
  ready();
}

watchDownloads(showProgress);
