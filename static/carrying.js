// All of a player's records in one file, and back.

import { download } from "./files.js";
import { VERSION } from "./records.js";
import * as storage from "./storage.js";

/** Several times what any browser will store. */
export const MAX_EXPORT = 32 << 20;

/** Downloads every record, and returns how many there are. @returns {number} */
export function exportAll() {
  const records = storage.records();
  download("soliterm", "json", JSON.stringify({ soliterm: VERSION, records: Object.fromEntries(records) }, null, 2));
  return records.size;
}

/**
 * @param {string} text
 * @returns {{ soliterm: number, records?: Record<string, string> } | null}
 */
export function parseExport(text) {
  const file = storage.attempt(() => JSON.parse(text));
  return typeof file?.soliterm === "number" ? file : null;
}

/**
 * Adds an export's records. One that differs from the record under its key goes beside it, but the
 * choices made here stand. src/host/local/export.rs merges by the same rule.
 * @param {string} text
 * @returns {{ added: number, failure?: string }}
 */
export function merge(text) {
  const file = parseExport(text);
  if (!file) throw new Error("it is not a Soliterm export");
  if (file.soliterm > VERSION) throw new Error("it is from a newer version of Soliterm");
  const incoming = Object.entries(file.records ?? {});
  if (!incoming.every(([key, value]) => storage.KEY.test(key) && typeof value === "string")) {
    throw new Error("a record in it has a bad name or is not text");
  }
  let added = 0;
  try {
    for (const [name, value] of incoming) {
      const key = freeKey(name, value);
      if (!key) continue;
      storage.write({ key, value });
      added++;
    }
  } catch (error) {
    return { added, failure: error instanceof Error ? error.message : String(error) };
  }
  return { added };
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
    if (held === value || name.startsWith("choice-")) return undefined;
  }
}
