// Hands a link, and perhaps a result, to the player, by the best way that the browser allows.

import { isTouchScreen } from "./sizing.js";
import { element, flash } from "./status.js";

const dialog = element("sharer", HTMLDialogElement);
const field = element("link", HTMLTextAreaElement);

let copied = "";

/** @param {string} text */
async function copy(text) {
  await navigator.clipboard.writeText(text);
  flash(copied);
}

/** @param {ShareData} data */
async function openSheet(data) {
  await navigator.share(data).catch((error) => {
    const wasDismissed = error.name === "AbortError";
    if (!wasDismissed) throw error;
  });
}

/**
 * Plain HTTP has neither sheet nor clipboard, and Safari refuses both once the key press is over.
 * @param {string} url
 * @param {string} [result]
 */
export function share(url, result) {
  const whole = result ? `${result}${result.includes("\n") ? "\n" : " "}${url}` : url;
  copied = result ? "Result copied." : "Link copied.";
  const handed = isTouchScreen
    ? openSheet(result ? { text: result, url } : { url }).catch(() => copy(whole))
    : copy(whole);
  handed.catch(() => {
    field.value = whole;
    if (!dialog.open) dialog.showModal();
    field.select();
  });
}

element("copy", HTMLElement).addEventListener("click", () => {
  field.select();
  if (!document.execCommand("copy")) return;
  dialog.close();
  flash(copied);
});
element("done", HTMLElement).addEventListener("click", () => dialog.close());
