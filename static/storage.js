// The player's records. They live in localStorage, one to a key. Where storage fails, memory still
// carries them over a reconnection.

import { warn } from "./status.js";

/** @typedef {{ key: string, value: string }} Stored */

export const KEY = /^[a-z0-9-]{1,80}$/;
/** Where summary.js keeps what any change to a record outdates. */
export const SUMMARY = "soliterm-summary";
const PREFIX = "soliterm:";
const FAILURE = "this browser's storage is blocked or full";
/** Browsers do not say how much room is left, so this many characters are stored for a moment to see. */
const HEADROOM = 250_000;
const WRITES_BETWEEN_CHECKS = 200;

/** The records that storage would not take. @type {Map<string, string>} */
const unstored = new Map();
let writes = 0;
let isNearlyFull = false;

/**
 * Even naming `localStorage` throws where it is blocked.
 * @template T
 * @param {() => T} action
 * @returns {T | undefined}
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @returns {Map<string, string>} */
export function records() {
  const all = new Map();
  for (const name of attempt(() => Object.keys(localStorage)) ?? []) {
    const key = name.slice(PREFIX.length);
    if (name.startsWith(PREFIX) && KEY.test(key)) all.set(key, localStorage.getItem(name) ?? "");
  }
  unstored.forEach((value, key) => all.set(key, value));
  return all;
}

/** @param {string} key @returns {string | undefined} */
export function read(key) {
  return unstored.get(key) ?? attempt(() => localStorage.getItem(PREFIX + key)) ?? undefined;
}

/** Why something is not stored, if anything is not. @returns {string | undefined} */
export function failure() {
  return unstored.size > 0 ? FAILURE : undefined;
}

/** Stores a record for good, or throws. @param {Stored} record */
export function write({ key, value }) {
  try {
    localStorage.removeItem(SUMMARY);
    localStorage.setItem(PREFIX + key, value);
  } catch {
    throw new Error(FAILURE);
  }
}

/** Stores a record, or holds it until there is room. @param {Stored} record */
export function store({ key, value }) {
  unstored.set(key, value);
  // Without this, a browser that is short of room may drop the site's data. It may refuse.
  if (writes === 0) navigator.storage?.persist?.().catch(() => {});
  flush(writes++ % WRITES_BETWEEN_CHECKS === 0 || isNearlyFull);
}

/** @param {string} key */
export function remove(key) {
  unstored.delete(key);
  erase(key);
  flush(isNearlyFull);
}

/** Deletes a record that is no longer needed. @param {string} key */
export function prune(key) {
  unstored.delete(key);
  // While anything is unstored, the old record may be the only lasting copy of its game.
  if (unstored.size === 0) erase(key);
}

/** Calls `listener` when another tab changes a record. @param {() => void} listener */
export function onChange(listener) {
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && listener());
}

/** @param {string} key */
function erase(key) {
  attempt(() => [SUMMARY, PREFIX + key].forEach((name) => localStorage.removeItem(name)));
}

/** Writes what is held, and keeps the warning true. @param {boolean} checksRoom */
function flush(checksRoom) {
  for (const [key, value] of unstored) {
    attempt(() => {
      write({ key, value });
      unstored.delete(key);
    });
  }
  if (checksRoom) isNearlyFull = !hasRoom();
  if (unstored.size > 0) warn("This browser cannot save: its storage is blocked or full. You can still play.");
  else warn(isNearlyFull ? "This browser's storage is nearly full. Export your games, and delete old ones." : "");
}

/** @returns {boolean} */
function hasRoom() {
  const fits = attempt(() => localStorage.setItem("soliterm-room", "x".repeat(HEADROOM)) ?? true);
  attempt(() => localStorage.removeItem("soliterm-room"));
  return fits === true;
}
