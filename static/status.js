// What the page itself tells the player, on screen and aloud.

const MAX_SPOKEN = 12;
const FLASH_MS = 4000;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

const status = element("status", HTMLElement);

/** Says why the game is out of reach, or with "" that it is back. @param {string} text */
export function showDisconnected(text) {
  status.textContent = text;
  document.body.classList.toggle("away", text !== "");
}

/** Shows `text` for a few seconds. @param {string} text */
export function flash(text) {
  status.textContent = text;
  setTimeout(() => {
    if (status.textContent === text) status.textContent = "";
  }, FLASH_MS);
}

/** Shows a warning about storage until there is another, or with "" none. @param {string} text */
export function warn(text) {
  const words = element("warning-text", HTMLElement);
  if (words.textContent !== text) words.textContent = text;
  element("warning", HTMLElement).hidden = text === "";
}

/** Puts a few words before the name in the tab's title. @param {string} text */
export function setTitle(text) {
  document.title = text ? `${text} · Soliterm` : "Soliterm";
}

/** Gives a line to screen readers. @param {string} text */
export function announce(text) {
  const spoken = element("spoken", HTMLElement);
  spoken.appendChild(document.createElement("p")).textContent = text;
  if (spoken.childElementCount > MAX_SPOKEN) spoken.firstElementChild?.remove();
}
