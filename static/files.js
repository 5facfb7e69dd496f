// Files in and out: the chooser, drag and drop, pasted text, and downloads.

import { element } from "./status.js";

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
 * Downloads `text` under a name with the date and time.
 * @param {string} stem
 * @param {string} extension
 * @param {string} text
 */
export function download(stem, extension, text) {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const stamp = local.toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
  const link = document.createElement("a");
  link.download = `${stem}-${stamp}.${extension}`;
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
