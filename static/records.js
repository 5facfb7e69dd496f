// Reads as much of a record, of any format, as the page needs to list and count it.
// It follows src/engine/record/.

import { KEY } from "./storage.js";

/**
 * @typedef {"under-way" | "finished" | "kept" | "overtaken" | "board"} State
 * @typedef {object} Game
 * @property {string} key
 * @property {string} id
 * @property {string} start
 * @property {State} state
 * @property {string} summary
 * @property {number} updated
 * @property {number} reach How far it has been played, over all its attempts.
 * @property {{ moves: string, origin?: string }[]} lines
 * @property {boolean} [isSetAside]
 * @property {boolean} [isInRoom]
 * @typedef {{ game?: Game, tally?: import("./ledger.js").Tally, why?: "damaged" | "newer" }} Read
 */

export const VERSION = 3;
export const MAX_RECORD = 110_000;
/** In format 1, a game is known by this much of its key. */
const OLD_ID_LENGTH = 21;

/** @param {unknown} value @returns {boolean} */
const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;
/** @param {unknown} value @returns {boolean} */
const isName = (value) => typeof value === "string" && KEY.test(value);

/** @param {string} key @param {string} text @returns {Read} */
export function readRecord(key, text) {
  const kind = /^(game|tally|choice|board)-/.exec(key)?.[1];
  try {
    const record = kind && text.length <= MAX_RECORD ? JSON.parse(text) : {};
    if (!kind || record.version > VERSION) return { why: "newer" };
    if (!isCount(record.version) || record.version === 0) return { why: "damaged" };
    if (kind === "game") return readGame(key, record);
    if (kind === "board") return readBoard(key, record);
    if (kind === "tally") return readTally(record);
    return typeof record.start === "string" ? {} : { why: "damaged" };
  } catch {
    return { why: "damaged" };
  }
}

/** @param {string} key @param {any} record @returns {Read} */
function readGame(key, record) {
  const { start, line, earlier = [], later = [], kept, over, set_aside, summary, updated } = record;
  const id = record.version === 1 ? key.slice(0, OLD_ID_LENGTH) : record.id;
  const lines = [line, ...earlier, ...later];
  const reach = [line, ...earlier].reduce((total, { at }) => total + at, 0);
  const texts = [start, summary, ...lines.map(({ moves }) => moves)];
  if (!isName(id) || !isCount(updated) || !isCount(reach) || texts.some((text) => typeof text !== "string")) {
    return { why: "damaged" };
  }
  const state = kept ? "kept" : over ? "finished" : set_aside ? "overtaken" : "under-way";
  return {
    game: { key, id, start, state, summary, updated, reach, lines, isSetAside: !!set_aside, isInRoom: !!record.visit },
  };
}

/** A board is listed as a game is. @param {string} key @param {any} record @returns {Read} */
function readBoard(key, { name, start, updated }) {
  if (typeof name !== "string" || typeof start !== "string" || !isCount(updated)) return { why: "damaged" };
  return { game: { key, id: key, start, state: "board", summary: name, updated, reach: 0, lines: [] } };
}

/**
 * Whether `copy` has every move which the player made in `game`.
 * @param {Game} copy
 * @param {Game} game
 * @returns {boolean}
 */
export function covers(copy, game) {
  const holds = (/** @type {string} */ moves) => copy.lines.some((line) => `${line.moves} `.startsWith(`${moves} `));
  return copy.id === game.id && game.lines.every(({ moves, origin }) => !moves || origin === "detour" || holds(moves));
}

/** @param {any} tally @returns {Read} */
function readTally(tally) {
  if (!isName(tally.game) || !isName(tally.variant)) return {};
  if (tally.version > 1) return { tally: isName(tally.entry) ? tally : { ...tally, entry: undefined } };
  const [counted, result] = [tally.played ? undefined : "played", tally.won ? "won" : undefined];
  return { tally: { ...tally, attempt: undefined, counted, result } };
}
