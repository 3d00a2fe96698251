// The page's side of the worker: a queue of requests, any of which can be given up.

/**
 * @typedef {object} Job
 * @property {Play.Request} request
 * @property {(answer: any) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {(progress: any) => void} [onProgress]
 */

/** Python refused a request, or could not answer it. */
export class Refusal extends Error {
  /** @param {Play.Message} error */
  constructor({ message, hint, kind }) {
    super(message);
    this.hint = hint;
    this.kind = kind;
  }
}

/** As the reason for giving up a request, this stops Python at once. */
export const CANCELLED = Symbol("cancelled");

/** It fires `change` when `state`, `loaded` or `isBusy` changes. */
class Python extends EventTarget {
  /** @type {"starting" | "ready" | "failed"} */
  state = "starting";
  /** The share of the download that has arrived. */
  loaded = 0;
  failure = "";
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Job | undefined} */
  #running;
  #startedAt = 0;
  #startingTakes = 0;

  get isBusy() {
    return this.#running !== undefined;
  }

  /** Python cannot be interrupted on a plain static host, so this is also how it is stopped. */
  start() {
    this.#worker?.terminate();
    this.#running = undefined;
    this.#startedAt = performance.now();
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => this.#receive({ failure: event.message ?? "worker.js" });
    this.#become("starting");
  }

  /**
   * Rejects with a `Refusal`, or with the signal's reason.
   * @param {Play.Request} request
   * @param {{signal?: AbortSignal, onProgress?: (progress: any) => void}} [options]
   * @returns {Promise<any>}
   */
  ask(request, { signal, onProgress } = {}) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { request, resolve, reject, onProgress };
      signal?.addEventListener("abort", () => this.#giveUp(job, signal.reason));
      this.#waiting.push(job);
      this.#next();
    });
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #giveUp(job, reason) {
    job.reject(reason);
    job.onProgress = undefined;
    this.#waiting = this.#waiting.filter((each) => each !== job);
    // A request that a newer one replaced may go on running, for as long as a restart would take.
    const patience = reason === CANCELLED ? 0 : this.#startingTakes;
    if (this.#running === job) setTimeout(() => this.#running === job && this.start(), patience);
  }

  #next() {
    if (this.state !== "ready" || this.#running) return;
    this.#running = this.#waiting.shift();
    if (this.#running) this.#worker?.postMessage(JSON.stringify(this.#running.request));
    this.#become(this.state);
  }

  /** @param {{loaded?: number, ready?: true, progress?: string, answer?: string, failure?: string}} news */
  #receive({ loaded, ready, progress, answer, failure }) {
    const job = this.#running;
    if (progress) {
      job?.onProgress?.(JSON.parse(progress));
    } else if (answer) {
      const reply = JSON.parse(answer);
      if (reply.error) job?.reject(new Refusal(reply.error));
      else job?.resolve(reply);
      this.#running = undefined;
    } else if (ready) {
      this.#startingTakes = performance.now() - this.#startedAt;
      this.#become("ready");
    } else if (failure && job) {
      const message = Labels.text("Python stopped with an error: {error}", { error: failure });
      job.reject(new Refusal({ message, kind: "failure" }));
      this.start();
    } else if (failure) {
      this.failure = failure;
      this.#worker?.terminate();
      this.#become("failed");
    } else {
      this.loaded = loaded ?? 0;
      this.#become(this.state);
    }
    this.#next();
  }

  /** @param {"starting" | "ready" | "failed"} state */
  #become(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

export const python = new Python();
