// The transport to a server: a websocket that comes back by itself.

import { showDisconnected } from "./status.js";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 15_000;
/** A session that lasts this long was a good one, and the next wait is short again. */
const STEADY_MS = 5000;
/** How long a key may go unanswered before the page tests the connection, and the test itself. */
const TIMEOUT_MS = 5000;
/** The messages that the player is waiting to see the result of. */
const AWAITED = ["command", "file", "import"];
const FRAME_BYTES = 8192;

/** @type {import("./app.js").Connect} */
export async function connect(terminal, prepare) {
  /** @type {WebSocket | null} */
  let socket = null;
  let attempts = 0;
  let failures = 0;
  let retryTimer = 0;
  let answerTimer = 0;
  /** Keys pressed before the first connection. @type {string[] | null} */
  let early = [];

  /** @param {string | Uint8Array<ArrayBuffer>} data */
  const transmit = (data) => {
    if (socket?.readyState === WebSocket.OPEN) socket.send(data);
  };
  /** @param {{ type?: string } & Record<string, unknown>} message */
  const send = (message) => {
    transmit(JSON.stringify(message));
    if (AWAITED.includes(message.type ?? "")) expectAnswer();
  };

  // A dead connection can look open for minutes. A resize always gets an answer.
  const expectAnswer = () => {
    if (!socket) return;
    answerTimer ||= setTimeout(() => {
      send({ type: "resize", cols: terminal.cols, rows: terminal.rows });
      answerTimer = setTimeout(() => retry("Reconnecting…"), TIMEOUT_MS);
    }, TIMEOUT_MS);
  };

  /** @param {string} keys */
  const type = (keys) => {
    if (early) return void early.push(keys);
    const bytes = new TextEncoder().encode(keys);
    for (let at = 0; at < bytes.length; at += FRAME_BYTES) transmit(bytes.subarray(at, at + FRAME_BYTES));
    expectAnswer();
  };

  const disconnect = () => {
    clearTimeout(retryTimer);
    clearTimeout(answerTimer);
    retryTimer = answerTimer = 0;
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = null;
  };

  /** @param {string} why */
  const retry = (why) => {
    disconnect();
    showDisconnected(why);
    // The jitter keeps a restarted server from meeting all of its players at once.
    const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 1.6 ** failures++);
    retryTimer = setTimeout(open, wait * (0.5 + Math.random()));
  };

  const open = async () => {
    disconnect();
    const ownAttempt = ++attempts;
    // An answer that is ready only after this session has ended must not reach the next.
    const session = await prepare((message) => attempts === ownAttempt && send(message));
    if (attempts !== ownAttempt) return;
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const opened = performance.now();
    socket = new WebSocket(address);
    // So can one that is still being made. A good one soon gets a message, which calls this off.
    answerTimer = setTimeout(() => retry("Reconnecting…"), 2 * TIMEOUT_MS);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      session.greet();
      const keys = early ?? [];
      early = null;
      keys.forEach(type);
    };
    socket.onmessage = ({ data }) => {
      clearTimeout(answerTimer);
      answerTimer = 0;
      if (performance.now() - opened > STEADY_MS) failures = 0;
      if (typeof data !== "string") {
        if (document.body.classList.contains("away")) showDisconnected("");
        return session.onOutput(new Uint8Array(data));
      }
      const message = JSON.parse(data);
      if (message.type === "full") return retry(`${message.text} Trying again…`);
      if (message.type === "quit") disconnect();
      session.onMessage(message);
    };
    socket.onclose = () => {
      if (performance.now() - opened > STEADY_MS) failures = Math.min(failures, 1);
      retry("Reconnecting…");
    };
  };

  terminal.onData(type);
  terminal.onResize(({ cols, rows }) => send({ type: "resize", cols, rows }));
  const retryNow = () => retryTimer && !document.hidden && open();
  addEventListener("online", retryNow);
  document.addEventListener("visibilitychange", retryNow);
  return { open, send };
}
