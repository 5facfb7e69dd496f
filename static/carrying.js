// All of a player's records in one file.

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
