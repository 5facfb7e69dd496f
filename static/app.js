// Joins the terminal, a transport and the player's records. See docs/protocol.md for the messages.

import * as address from "./address.js";
import { exportAll, MAX_EXPORT, parseExport } from "./carrying.js";
import { askForFile, download, watchForFiles } from "./files.js";
import { offerKeyboard, handleComposedText } from "./keyboard.js";
import * as library from "./library.js";
import { share } from "./share.js";
import { isTouchScreen, keepFitted } from "./sizing.js";
import { announce, element, setTitle, flash, showDisconnected } from "./status.js";
import * as storage from "./storage.js";
import * as summary from "./summary.js";
import { unsavedInput, showing } from "./tab.js";
import { openTerminal, loadFont } from "./terminal.js";
import { keepThemed, systemTheme } from "./theme.js";
import { handleTouches } from "./touch.js";

/**
 * @typedef {{ type: "save", key: string, value: string, durable: boolean }
 *   | { type: "store" | "forget" | "restore", key: string, value: string }
 *   | { type: "replace", key: string, value: string, expected: string | null }
 *   | { type: "prune" | "delete", key: string }
 *   | { type: "ask" } & library.Query
 *   | { type: "desk" } & import("./tab.js").UnsavedInput
 *   | { type: "file", stem: string, text: string }
 *   | { type: "load", has_copy: boolean }
 *   | { type: "announce" | "show", text: string, title?: string }
 *   | { type: "share", link: string, result?: string }
 *   | { type: "address", query: string, room?: string }
 *   | { type: "title", text: string }
 *   | { type: "grids" } & import("./sizing.js").Grids
 *   | { type: "theme", theme: import("./theme.js").Theme | "system" }
 *   | { type: "export" | "import" | "idle" | "quit" }} Message
 * @typedef {(message: Record<string, unknown>) => void} Send
 * @typedef {{ onOpen: (send: Send) => void, onMessage: (message: Message) => void }} Handlers
 * @typedef {{ open: () => void, send: Send }} Transport `open` starts a new session.
 * @typedef {(terminal: import("./vendor/xterm.mjs").Terminal, handlers: Handlers) => Promise<Transport>} Connect
 */

/** A server limits the size of a message, so long things go in parts. */
const PART = 3000;
const MAX_FILE = 1 << 20;
/** Another tab changes a record with each move, and the session hears of it at most this often. */
const CHANGES_MS = 300;

// The transport is loaded first, so that it hears the terminal's very first key.
/** @type {{ connect: Connect }} */
const { connect } = await import(`./${document.documentElement.dataset.transport}.js`);
const { terminal, holder } = openTerminal();
const chooseTheme = keepThemed(terminal, (theme) => transport.send({ type: "system", theme }));
handleTouches(terminal, holder);
handleComposedText(terminal, holder);
offerKeyboard(terminal);
const farewell = element("farewell", HTMLDialogElement);
let isImporting = false;
let changes = 0;

/** @param {Send} send */
function sendHello(send) {
  setTitle("");
  send({
    type: "hello",
    cols: terminal.cols,
    rows: terminal.rows,
    start: address.start().slice(0, PART),
    address: location.origin + location.pathname,
    records: true,
    answers: true,
    calm: matchMedia("(prefers-reduced-motion: reduce)").matches,
    ascii: address.wantsAscii,
    font: hasFont,
    touch: isTouchScreen,
    theme: systemTheme(),
  });
  const game = showing.get();
  send({
    type: "ready",
    resume: game && { key: game.key, value: library.sendable(game.value) },
    desk: unsavedInput.get(),
  });
}

/** @param {Message} message */
function handleMessage(message) {
  switch (message.type) {
    case "save":
      showing.set({ key: message.key, value: message.value });
      if (message.durable) storage.store(message);
      break;
    case "store":
      return storage.store(message);
    case "replace":
      if ([undefined, message.expected].includes(storage.read(message.key))) storage.store(message);
      break;
    case "restore":
      return library.restore(message);
    case "forget":
      // Another tab may have changed it.
      if (storage.read(message.key) === message.value) storage.prune(message.key);
      break;
    case "prune":
      return storage.prune(message.key);
    case "delete":
      return storage.remove(message.key);
    case "ask":
      return transport.send({ type: "reply", ...summary.answer(message, () => transport.send({ type: "changed" })) });
    case "desk":
      return unsavedInput.set({ typed: message.typed, draft: message.draft });
    case "file":
      return download(message.stem, "txt", message.text);
    case "export":
      return transport.send({ type: "exported", records: exportAll() });
    case "load":
      return askForFile("Load a file", message.has_copy);
    case "import":
      isImporting = true;
      return askForFile("Import saves and results", false);
    case "announce":
    case "show":
      return announce(message.title ? `${message.title}. ${message.text}` : message.text);
    case "share":
      return share(message.link, message.result);
    case "address":
      return address.follow(message.query, message.room);
    case "title":
      return setTitle(message.text);
    case "grids":
      return setPreferredGrids(message);
    case "theme":
      return chooseTheme(message.theme);
    case "idle":
      // The callback runs once the terminal has taken in all the output before it.
      return terminal.write("", () => dispatchEvent(new Event("idle")));
    case "quit":
      address.follow("");
      setTitle("");
      showing.set(null);
      unsavedInput.set(null);
      element("farewell-text", HTMLElement).textContent = storage.failure()
        ? "This browser cannot save, so your games last only until this tab is closed."
        : "Your games will be here when you come back.";
      farewell.showModal();
  }
}

/** An export is merged here. Anything else is for the session to read. @param {File} file */
async function takeFile(file) {
  const wantsExport = isImporting;
  if (file.size > MAX_EXPORT) return flash(`Could not read ${file.name}: it is larger than 32 MiB.`);
  const text = await file.text();
  if (wantsExport || parseExport(text)) return importAll(text);
  if (file.size > MAX_FILE) return flash(`Could not load ${file.name}: it is larger than 1 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  for (let at = 0; at === 0 || at < bytes.length; at += PART) {
    const data = btoa(String.fromCharCode(...bytes.subarray(at, at + PART)));
    transport.send({ type: "file", name: file.name, data, more: at + PART < bytes.length });
  }
}

/** @param {string} text */
async function importAll(text) {
  try {
    const { merge } = await import("./merge.js");
    transport.send({ type: "imported", ...merge(text) });
  } catch (error) {
    flash(`Could not import that file: ${error instanceof Error ? error.message : error}.`);
  }
}

const transport = await connect(terminal, { onOpen: sendHello, onMessage: handleMessage }).catch((error) => {
  showDisconnected("The game could not be loaded. Please reload the page.");
  throw error;
});
const hasFont = await loadFont(terminal);
const setPreferredGrids = keepFitted(terminal, holder);
transport.open();

storage.onChange(() => {
  changes ||= setTimeout(() => {
    changes = 0;
    transport.send({ type: "changed" });
  }, CHANGES_MS);
});
element("export", HTMLElement).addEventListener("click", () => flash(`Exported ${exportAll()} records.`));
watchForFiles({
  onFile: (file) => takeFile(file).catch(() => flash(`Could not read ${file.name}.`)),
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
element("sharer", HTMLElement).addEventListener("close", () => terminal.focus());
addEventListener("popstate", () => transport.send({ type: "link", start: address.start().slice(0, PART) }));
// A script that drives the page dispatches `sync`, and waits for `idle`.
addEventListener("sync", () => transport.send({ type: "sync" }));
