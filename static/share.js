// Hands a link to the player, by the best way that the browser allows.

import { isTouched } from "./sizing.js";
import { element, flash } from "./status.js";

const dialog = element("sharer", HTMLDialogElement);
const field = element("link", HTMLInputElement);

/** @param {string} url */
async function copy(url) {
  await navigator.clipboard.writeText(url);
  flash("Link copied.");
}

/** @param {string} url */
async function openSheet(url) {
  await navigator.share({ url }).catch((error) => {
    const wasDismissed = error.name === "AbortError";
    if (!wasDismissed) throw error;
  });
}

/**
 * Plain HTTP has neither sheet nor clipboard, and Safari refuses both once the key press is over.
 * @param {string} url
 */
export function share(url) {
  const handed = isTouched ? openSheet(url).catch(() => copy(url)) : copy(url);
  handed.catch(() => {
    field.value = url;
    if (!dialog.open) dialog.showModal();
    field.select();
  });
}

element("copy", HTMLElement).addEventListener("click", () => {
  field.select();
  if (!document.execCommand("copy")) return;
  dialog.close();
  flash("Link copied.");
});
element("done", HTMLElement).addEventListener("click", () => dialog.close());
