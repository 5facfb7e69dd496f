// Files in and out: the chooser, drag and drop, pasted text, and downloads.

import { element } from "./status.js";

/** A server limits the size of a message, so long things go in parts of this many bytes. */
const PART_BYTES = 48_000;

const dialog = element("loader", HTMLDialogElement);
const chooser = element("chooser", HTMLInputElement);
const pasted = element("pasted", HTMLTextAreaElement);
const useCopy = element("use-copy", HTMLButtonElement);

/**
 * @param {{ onFile: (file: File) => void, onCopy: () => void, onClose: () => void }} handlers
 */
export function watchForFiles({ onFile, onCopy, onClose }) {
  /** @param {File | undefined} file */
  const take = (file) => {
    if (!file) return;
    dialog.close();
    onFile(file);
  };
  chooser.addEventListener("change", () => take(chooser.files?.[0]));
  element("choose", HTMLElement).addEventListener("click", () => chooser.click());
  element("use-pasted", HTMLElement).addEventListener("click", () => take(new File([pasted.value], "the pasted text")));
  element("cancel", HTMLElement).addEventListener("click", () => dialog.close());
  useCopy.addEventListener("click", () => {
    dialog.close();
    onCopy();
  });
  dialog.addEventListener("close", onClose);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files[0]);
  });
}

/**
 * @param {string} title
 * @param {boolean} hasCopy whether `save` has kept a copy to offer
 */
export function askForFile(title, hasCopy) {
  element("loader-title", HTMLElement).textContent = title;
  chooser.value = pasted.value = "";
  useCopy.hidden = !hasCopy;
  if (!dialog.open) dialog.showModal();
  // A browser may refuse this so long after the key press, which is why the dialog has a button.
  if (!hasCopy) chooser.click();
}

/**
 * Downloads a text under a name with the date and time.
 * @param {string} stem
 * @param {string} extension
 * @param {string[]} parts
 */
export function download(stem, extension, parts) {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const stamp = local.toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
  const link = document.createElement("a");
  link.download = `${stem}-${stamp}.${extension}`;
  link.href = URL.createObjectURL(new Blob(parts, { type: "text/plain" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * The file in UTF-8. Unlike `text`, a FileReader heeds a UTF-16 byte order mark.
 * @param {File} file
 * @returns {Promise<Blob>}
 */
export function asUtf8(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(new Blob([reader.result ?? ""]));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, "utf-8");
  });
}

/**
 * Sends `message` once for each part of `buffer`, with the part as `data` and whether there is `more`.
 * @param {Record<string, unknown>} message
 * @param {ArrayBuffer} buffer
 * @param {import("./app.js").Send} send
 */
export function sendInParts(message, buffer, send) {
  const bytes = new Uint8Array(buffer);
  for (let at = 0; at === 0 || at < bytes.length; at += PART_BYTES) {
    const data = btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + PART_BYTES)));
    send({ ...message, data, more: at + PART_BYTES < bytes.length });
  }
}
