// The player's records. They live in localStorage, one to a key; the game that this tab is showing
// is in sessionStorage too. Where storage fails, memory still carries them over a reconnection.

import { warn } from "./status.js";

/** @typedef {{ key: string, value: string }} Stored */

const PREFIX = "soliterm:";
const SHOWING = "soliterm-showing";
const EXPORT_VERSION = 1;
const KEY = /^[a-z0-9-]{1,80}$/;

/** The records that storage would not take. @type {Map<string, string>} */
const unstored = new Map();

/** @type {(Stored & { query: string }) | null} */
let showing = attempt(() => JSON.parse(sessionStorage.getItem(SHOWING) ?? "null")) ?? null;

/**
 * Even naming `localStorage` throws where it is blocked.
 * @template T
 * @param {() => T} action
 * @returns {T | undefined}
 */
function attempt(action) {
  try {
    return action();
  } catch {
    warn("This browser cannot save: its storage is blocked or full. You can still play.");
    return undefined;
  }
}

/** @returns {Map<string, string>} */
export function records() {
  const stored = attempt(() => Object.entries(localStorage)) ?? [];
  const ours = stored.filter(([name]) => name.startsWith(PREFIX));
  return new Map([...new Map(ours.map(([name, value]) => [name.slice(PREFIX.length), value])), ...unstored]);
}

/** @param {Stored} record */
export function store({ key, value }) {
  unstored.set(key, value);
  attempt(() => {
    localStorage.setItem(PREFIX + key, value);
    unstored.delete(key);
  });
}

/** Deletes a record, unless another tab has changed it. @param {Stored} record */
export function forget({ key, value }) {
  if (unstored.get(key) === value) unstored.delete(key);
  // While anything is unstored, the old record may be the only lasting copy of its game.
  if (unstored.size > 0) return;
  attempt(() => {
    if (localStorage.getItem(PREFIX + key) === value) localStorage.removeItem(PREFIX + key);
  });
}

/** Notes the game on screen, or that there is none. @param {Stored | null} record */
export function show(record) {
  showing = record && { key: record.key, value: record.value, query: location.search };
  attempt(() => sessionStorage.setItem(SHOWING, JSON.stringify(showing)));
}

/** The game to come back to, unless the player has followed a link to another. @returns {Stored | null} */
export function shown() {
  return showing?.query === location.search ? showing : null;
}

/** @returns {string} */
export function exported() {
  return JSON.stringify({ soliterm: EXPORT_VERSION, records: Object.fromEntries(records()) }, null, 2);
}

/**
 * Adds an export's records, and returns those that were new. One that differs from the record under
 * its key goes beside it. src/host/local/store.rs merges by the same rule.
 * @param {string} text
 * @returns {Map<string, string>}
 */
export function merge(text) {
  const file = parseExport(text);
  if (!file) throw new Error("it is not a Soliterm export");
  if (file.soliterm > EXPORT_VERSION) throw new Error("it is from a newer version of Soliterm");
  const incoming = Object.entries(file.records ?? {});
  if (!incoming.every(([key, value]) => KEY.test(key) && typeof value === "string")) {
    throw new Error("a record in it has a bad name or is not text");
  }
  const here = records();
  const added = new Map();
  for (const [name, value] of incoming) {
    let key = name;
    for (let copy = 2; here.has(key) && here.get(key) !== value; copy++) key = `${name.slice(0, 70)}-${copy}`;
    if (here.has(key)) continue;
    store({ key, value });
    here.set(key, value);
    added.set(key, value);
  }
  return added;
}

/**
 * @param {string} text
 * @returns {{ soliterm: number, records?: Record<string, string> } | null}
 */
export function parseExport(text) {
  try {
    const file = JSON.parse(text);
    return typeof file.soliterm === "number" ? file : null;
  } catch {
    return null;
  }
}
