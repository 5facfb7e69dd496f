// The transport of the static build: the session runs in this page, and its searches in a worker.

import init, { Game } from "./soliterm.js";

/** @type {import("./app.js").Connect} */
export async function connect(terminal, prepare) {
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
  /** @type {import("./app.js").Session} */
  let session;
  // The game's output waits its turn behind the saves that came before it.
  const write = (/** @type {string} */ output) => session.onOutput(output);
  const screen = Object.create(terminal, { write: { value: write } });
  const game = new Game(screen, (text) => session.onMessage(JSON.parse(text)), onJob, onDeadline);
  worker.onmessage = ({ data }) =>
    data.advice ? game.answer(data.id, data.advice) : game.progress(data.id, data.perCent);

  /** @param {object} message */
  const send = (message) => game.send(JSON.stringify(message));
  const open = async () => {
    session = await prepare(send);
    session.greet();
  };
  return { open, send };
}
