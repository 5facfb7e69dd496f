// The transport to a server: a websocket that comes back by itself.
//
// Keys and buttons are not queued while it is down, since they were meant for a screen that may have changed by the
// time that it is back. The player is told that they were not taken. A file means the same on any screen, so it waits.

import { cookieQuery } from "./address.js";
import { flash, showDisconnected } from "./status.js";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 15_000;
/** A session that lasts this long was a good one, and the next wait is short again. */
const STEADY_MS = 5000;
/** From input that has had no answer: until the link is tested, until the player is told, and until it is dropped. */
const [TEST_MS, TELL_MS, DROP_MS] = [1000, 2500, 10_000];
/** The messages that the player is waiting to see the result of. */
const AWAITED = ["command", "file", "import"];
const FRAME_BYTES = 8192;
const NOT_TAKEN = "Your last input did not get through.";

/** @type {import("./app.js").Connect} */
export async function connect(terminal, prepare) {
  /** @type {WebSocket | null} */
  let socket = null;
  let attempts = 0;
  let failures = 0;
  let retryTimer = 0;
  /** They are running from the first input that has had no answer. @type {number[]} */
  let answerTimers = [];
  /** Why there is no session, or nothing if there is one or none is wanted. */
  let trouble = "";
  let hasLostInput = false;
  /** The parts of files that are waiting for a session. @type {Record<string, unknown>[]} */
  const unsentFiles = [];

  const isOpen = () => socket?.readyState === WebSocket.OPEN;
  const showTrouble = () => {
    const input = hasLostInput ? NOT_TAKEN : unsentFiles.length > 0 ? "Your file will be loaded then." : "";
    showDisconnected(trouble && `${trouble} ${input}`.trim());
  };
  const stopAnswerTimers = () => answerTimers.splice(0).forEach(clearTimeout);

  // A dead connection can look open for minutes. Some keys change nothing, but a resize always gets an answer.
  const expectAnswer = () => {
    if (!isOpen()) {
      hasLostInput ||= trouble !== "";
      return showTrouble();
    }
    if (answerTimers.length > 0) return;
    answerTimers = [
      setTimeout(() => send({ type: "resize", cols: terminal.cols, rows: terminal.rows }), TEST_MS),
      setTimeout(() => showDisconnected("No answer from the server. Reconnecting…"), TELL_MS),
      setTimeout(() => retry("Reconnecting…"), DROP_MS),
    ];
  };

  /** @param {{ type?: string } & Record<string, unknown>} message */
  const send = (message) => {
    if (!isOpen() && message.type === "file") {
      unsentFiles.push(message);
      return showTrouble();
    }
    if (isOpen()) socket?.send(JSON.stringify(message));
    // records.js asks for an import again by itself.
    if (AWAITED.includes(message.type ?? "") && (isOpen() || message.type !== "import")) expectAnswer();
  };

  /** @param {string} keys */
  const type = (keys) => {
    const bytes = new TextEncoder().encode(keys);
    for (let at = 0; isOpen() && at < bytes.length; at += FRAME_BYTES)
      socket?.send(bytes.subarray(at, at + FRAME_BYTES));
    expectAnswer();
  };

  const disconnect = () => {
    clearTimeout(retryTimer);
    retryTimer = 0;
    stopAnswerTimers();
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = null;
  };

  /** @param {string} why */
  const retry = (why) => {
    hasLostInput ||= answerTimers.length > 0;
    disconnect();
    trouble = why;
    showTrouble();
    // The jitter keeps a restarted server from meeting all of its players at once.
    const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 1.6 ** failures++);
    retryTimer = setTimeout(open, wait * (0.5 + Math.random()));
  };

  const noteScreen = () => {
    if (!document.body.classList.contains("away")) return;
    trouble = "";
    showTrouble();
    if (hasLostInput) flash(`Connected again. ${NOT_TAKEN}`);
    hasLostInput = false;
  };

  const open = async () => {
    disconnect();
    const ownAttempt = ++attempts;
    // An answer that is ready only after this session has ended must not reach the next.
    const session = await prepare((message) => attempts === ownAttempt && send(message));
    if (attempts !== ownAttempt) return;
    const address = new URL(`ws${cookieQuery}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const opened = performance.now();
    socket = new WebSocket(address);
    // A connection that is still being made can stall too. A good one soon gets a message, which calls this off.
    const stallTimer = setTimeout(() => attempts === ownAttempt && socket && retry("Reconnecting…"), DROP_MS);
    socket.binaryType = "arraybuffer";
    socket.onopen = session.greet;
    socket.onmessage = ({ data }) => {
      clearTimeout(stallTimer);
      stopAnswerTimers();
      if (performance.now() - opened > STEADY_MS) failures = 0;
      if (typeof data !== "string") {
        noteScreen();
        unsentFiles.splice(0).forEach(send);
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
