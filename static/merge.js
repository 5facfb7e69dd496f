// Adds an export's records to the player's own. It is loaded only when there is one to import.

import { parseExport } from "./carrying.js";
import { compare } from "./ledger.js";
import { scan } from "./library.js";
import { covers, readRecord, VERSION } from "./records.js";
import * as storage from "./storage.js";

/** @typedef {import("./library.js").Entry} Entry */

/**
 * It follows src/engine/record/merge.rs.
 * @param {string} text
 * @returns {{ added: number, failure?: string }}
 */
export function merge(text) {
  const file = parseExport(text);
  const records = file?.records ?? {};
  if (!file || typeof records !== "object" || Array.isArray(records)) throw new Error("it is not a Soliterm export");
  if (file.soliterm > VERSION) throw new Error("it is from a newer version of Soliterm");
  const incoming = Object.entries(records);
  if (!incoming.every(([key, value]) => storage.KEY.test(key) && typeof value === "string")) {
    throw new Error("a record in it has a bad name or is not text");
  }
  /** The copies of each game, by its id. @type {Map<string | undefined, Entry[]>} */
  const games = new Map();
  for (const entry of scan()) if (entry.game) games.set(entry.game.id, [...(games.get(entry.game.id) ?? []), entry]);
  let added = 0;
  try {
    for (const [key, text] of incoming) if (add({ key, text, ...readRecord(key, text) }, games)) added++;
  } catch (error) {
    return { added, failure: error instanceof Error ? error.message : String(error) };
  }
  return { added };
}

/**
 * Returns whether the record was new.
 * @param {Entry} entry
 * @param {Map<string | undefined, Entry[]>} games
 * @returns {boolean}
 */
function add(entry, games) {
  const copies = games.get(entry.game?.id) ?? [];
  if (copies.some((copy) => copy.text === entry.text || supersedes(copy, entry))) return false;
  const stale = copies.filter((copy) => supersedes(entry, copy));
  const key = stale.some((copy) => copy.key === entry.key) ? entry.key : freeKey(entry.key, entry.text);
  if (!key) return false;
  storage.write({ key, value: entry.text });
  for (const copy of stale) if (copy.key !== key) storage.remove(copy.key);
  if (entry.game) games.set(entry.game.id, [...copies.filter((copy) => !stale.includes(copy)), { ...entry, key }]);
  return true;
}

/** @param {Entry} copy @param {Entry} other @returns {boolean} */
function supersedes({ game: copy, text }, { game: other, text: otherText }) {
  if (!copy || !other || other.isInRoom || other.state === "board" || !covers(copy, other)) return false;
  const bySetAside = Number(copy.isSetAside) - Number(other.isSetAside);
  return (copy.updated - other.updated || bySetAside || compare(text, otherText)) > 0 || !covers(other, copy);
}

/**
 * Where a record goes, unless it is here already.
 * @param {string} name
 * @param {string} value
 * @returns {string | undefined}
 */
function freeKey(name, value) {
  for (let copy = 1; ; copy++) {
    const key = copy === 1 ? name : `${name.slice(0, 70)}-${copy}`;
    const held = storage.read(key);
    if (held === undefined) return key;
    if (held === value || /^(choice|board)-/.test(name)) return undefined;
  }
}
