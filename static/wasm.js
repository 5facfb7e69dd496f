// The transport of the static build: the session runs in this page, and its searches in a worker.

import init, { Game } from "./soliterm.js";

/** @type {import("./app.js").Connect} */
export async function connect(terminal, { onOpen, onMessage }) {
  // The worker is loaded now and kept for life, so that nothing needs the network later.
  const module = await WebAssembly.compile(
    await (await fetch(new URL("soliterm_bg.wasm", import.meta.url))).arrayBuffer(),
  );
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ module });
  await new Promise((loaded, failed) => Object.assign(worker, { onmessage: loaded, onerror: failed }));
  await init({ module_or_path: module });

  // Plain HTTP has no service workers, and the game does without.
  navigator.serviceWorker?.register("offline.js").catch(() => {});

  let timer = 0;
  // A busy worker reads no messages, but it can see that a blob's address has been revoked.
  let cancelUrl = "";

  /**
   * Starts a job in place of the last one, or with no job only cancels that.
   * @param {number | undefined} id
   * @param {string | undefined} job
   */
  const onJob = (id, job) => {
    URL.revokeObjectURL(cancelUrl);
    if (!job) return;
    cancelUrl = URL.createObjectURL(new Blob());
    worker.postMessage({ id, job, cancelUrl });
  };
  /** @param {number | undefined} wait */
  const onDeadline = (wait) => {
    clearTimeout(timer);
    if (wait !== undefined) timer = setTimeout(() => game.wake(), wait);
  };
  const game = new Game(terminal, (text) => onMessage(JSON.parse(text)), onJob, onDeadline);
  worker.onmessage = ({ data }) =>
    data.advice ? game.answer(data.id, data.advice) : game.progress(data.id, data.perCent);

  /** @param {object} message */
  // A reply is sent from within the game's own call, which must return first.
  const send = (message) => queueMicrotask(() => game.send(JSON.stringify(message)));
  return { open: () => onOpen(send), send };
}
