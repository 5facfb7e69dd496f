// Joins the terminal, a transport and the player's records. See docs/protocol.md for the messages.

import { askForFile, download, watchForFiles } from "./files.js";
import { announce, element, flash, showAway } from "./status.js";
import * as storage from "./storage.js";
import { openTerminal } from "./terminal.js";

/**
 * @typedef {{ type: "save", key: string, value: string, durable: boolean }
 *   | { type: "store" | "forget", key: string, value: string }
 *   | { type: "file", stem: string, text: string }
 *   | { type: "load", has_copy: boolean }
 *   | { type: "announce" | "show", text: string }
 *   | { type: "share", link: string }
 *   | { type: "export" | "import" | "quit" }} Message
 * @typedef {(message: object) => void} Send
 * @typedef {{ onOpen: (send: Send) => void, onMessage: (message: Message) => void }} Handlers
 * @typedef {{ open: () => void, send: Send }} Transport `open` starts a new session.
 * @typedef {(terminal: import("./vendor/xterm.mjs").Terminal, handlers: Handlers) => Promise<Transport>} Connect
 */

/** A server's buffers keep the size of the largest message, so long things go in parts. */
const PART = 3000;
const MAX_FILE = 1 << 20;
const MAX_RECORD = 110_000;
const MAX_EXPORT = 32 << 20;

// The transport is loaded first, so that it hears the terminal's very first key.
/** @type {{ connect: Connect }} */
const { connect } = await import(`./${document.documentElement.dataset.transport}.js`);
const terminal = openTerminal();
const farewell = element("farewell", HTMLDialogElement);
let query = new URLSearchParams(location.search);
let isImporting = false;

/** @param {Send} send */
function greet(send) {
  // The session knows which keys choose a game, and passes over those that trackers add.
  const start = [...query].map(([key, value]) => `${key}=${value || "yes"}`.replace(/\s/g, "+"));
  send({
    type: "hello",
    cols: terminal.cols,
    rows: terminal.rows,
    start: start.join(" ").slice(0, PART),
    address: location.origin + location.pathname,
    records: true,
    calm: matchMedia("(prefers-reduced-motion: reduce)").matches,
    ascii: query.has("ascii"),
  });
  sendRecords(send, storage.records());
  const resume = storage.shown();
  send({ type: "ready", resume: resume && { key: resume.key, value: sendable(resume.value) } });
}

/**
 * A record too large for a message goes as an empty one, and so is reported and kept.
 * @param {string} value
 * @returns {string}
 */
function sendable(value) {
  const size = new Blob([JSON.stringify(value)]).size;
  return typeof value === "string" && size <= 1.1 * MAX_RECORD ? value : "";
}

/**
 * @param {Send} send
 * @param {Map<string, string>} records
 */
function sendRecords(send, records) {
  /** @type {Record<string, string>} */
  let batch = {};
  let size = 0;
  for (const [key, value] of records) {
    batch[key.slice(0, 100)] = value.length > PART ? sendable(value) : value;
    size += key.length + value.length;
    if (size < PART) continue;
    send({ type: "records", records: batch });
    [batch, size] = [{}, 0];
  }
  if (size > 0) send({ type: "records", records: batch });
}

/** @param {Message} message */
function obey(message) {
  switch (message.type) {
    case "save":
      storage.show(message);
      if (message.durable) storage.store(message);
      break;
    case "store":
      return storage.store(message);
    case "forget":
      return storage.forget(message);
    case "file":
      return download(message.stem, "txt", message.text);
    case "export":
      return download("soliterm", "json", storage.exported());
    case "load":
      return askForFile("Load a file", message.has_copy);
    case "import":
      isImporting = true;
      return askForFile("Import saves and results", false);
    case "announce":
    case "show":
      return announce(message.text);
    case "share":
      navigator.clipboard?.writeText(message.link).then(
        () => flash("Link copied."),
        () => announce("The link could not be copied."),
      );
      break;
    case "quit":
      storage.show(null);
      query = new URLSearchParams(query.has("ascii") ? "ascii" : "");
      farewell.showModal();
  }
}

/** An export is merged here. Anything else is for the session to read. @param {File} file */
async function take(file) {
  const wantsExport = isImporting;
  const text = file.size <= MAX_EXPORT ? await file.text() : "";
  if (wantsExport || storage.parseExport(text)) return merge(text);
  if (file.size > MAX_FILE) return flash(`Could not load ${file.name}: it is larger than 1 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  for (let at = 0; at === 0 || at < bytes.length; at += PART) {
    const data = btoa(String.fromCharCode(...bytes.subarray(at, at + PART)));
    transport.send({ type: "file", name: file.name, data, more: at + PART < bytes.length });
  }
}

/** @param {string} text */
function merge(text) {
  try {
    const added = storage.merge(text);
    sendRecords(transport.send, added);
    transport.send({ type: "imported", added: added.size });
  } catch (error) {
    flash(`Could not import that file: ${error instanceof Error ? error.message : error}.`);
  }
}

const transport = await connect(terminal, { onOpen: greet, onMessage: obey }).catch((error) => {
  showAway("The game could not be loaded. Please reload the page.");
  throw error;
});
transport.open();

watchForFiles({
  onFile: (file) => take(file).catch(() => flash(`Could not read ${file.name}.`)),
  onCopy: () => transport.send({ type: "command", line: "load last" }),
  onClose: () => {
    isImporting = false;
    terminal.focus();
  },
});
for (const button of document.querySelectorAll("button")) {
  const line = button.dataset.command;
  if (!line) continue;
  button.addEventListener("click", ({ detail: clicks }) => {
    transport.send({ type: "command", line });
    // Someone who tabbed to the button keeps their place.
    if (clicks > 0) terminal.focus();
  });
}
element("again", HTMLElement).addEventListener("click", () => farewell.close());
farewell.addEventListener("close", () => {
  transport.open();
  terminal.focus();
});
element("terminal", HTMLElement).addEventListener("click", () => terminal.focus());
