// Answers a session's queries about the player's records, from the records themselves, so that a reply
// is true whatever other tabs have done. It follows src/engine/record/index/.

import { compare, sum } from "./ledger.js";
import { covers, MAX_RECORD, readRecord } from "./records.js";
import * as storage from "./storage.js";

/**
 * @typedef {import("./records.js").Game} Game
 * @typedef {object} Filter
 * @property {import("./records.js").State} [state]
 * @property {string} [game]
 * @property {string[]} [starts]
 * @property {string} [except]
 * @property {number} skip
 * @property {number} most
 * @property {boolean} [whole]
 * @typedef {{ lists?: Filter[], records?: string[], stats?: boolean, check?: boolean }} Query
 * @typedef {import("./records.js").Read & { key: string, text: string }} Entry
 * @typedef {ReturnType<typeof find>} Found
 */

const MAX_SUMMARY = 64;

/** What each record was read as, so that only one that has changed is parsed again. @type {Map<string, Entry>} */
let known = new Map();

/** Reads every record. @returns {Entry[]} */
export function scan() {
  const before = known;
  known = new Map();
  storage.records().forEach((text, key) => {
    const entry = before.get(key);
    known.set(key, entry?.text === text ? entry : { key, text, ...readRecord(key, text) });
  });
  return [...known.values()];
}

/**
 * The game that was last played comes first, and a game's furthest copy first.
 * @param {Entry[]} entries
 * @returns {Game[]}
 */
function gamesInOrder(entries) {
  /** @type {Map<string, Game[]>} */
  const byId = new Map();
  for (const { game } of entries) if (game) byId.set(game.id, [...(byId.get(game.id) ?? []), game]);
  const groups = [...byId].map(([id, copies]) => ({ id, copies, last: Math.max(...copies.map((it) => it.updated)) }));
  groups.sort((a, b) => b.last - a.last || compare(a.id, b.id));
  return groups.flatMap(({ copies }) => (copies.length > 1 ? rank(copies) : copies));
}

/** @param {Game[]} copies @returns {Game[]} */
function rank(copies) {
  const finished = copies.filter(({ state }) => state === "finished");
  const [end] = finished.sort((a, b) => b.updated - a.updated || b.reach - a.reach);
  copies.sort((a, b) => b.reach - a.reach || b.updated - a.updated || compare(a.key, b.key));
  return copies.map((copy) => {
    const isOvertaken = copy.state === "under-way" && end?.updated > copy.updated && end.reach > copy.reach;
    return isOvertaken ? { ...copy, state: "overtaken" } : copy;
  });
}

/** @param {Game[]} games @param {Filter} filter */
function list(games, { state, game, starts, except, skip, most }) {
  const picked = games.filter(
    (it) =>
      it.key !== except &&
      (state ? it.state === state : it.state !== "board") &&
      (!starts || starts.includes(it.start)) &&
      (!game || it.start.split(" ", 1)[0] === `game=${game}`),
  );
  const heads = picked.slice(skip, skip + most).map(({ key, summary, state, updated }) => {
    return { key, summary: [...summary].slice(0, MAX_SUMMARY).join(""), state, updated };
  });
  return { games: heads, total: picked.length };
}

/** @param {Entry[]} entries */
function unreadable(entries) {
  const bad = entries.filter(({ why }) => why).sort((a, b) => compare(a.key, b.key));
  return bad[0] && { key: bad[0].key, why: bad[0].why, total: bad.length };
}

/**
 * A record too large for a message goes as an empty one, and so is reported and kept.
 * @param {string} text
 * @returns {string}
 */
export function sendable(text) {
  return typeof text === "string" && new Blob([JSON.stringify(text)]).size <= 1.1 * MAX_RECORD ? text : "";
}

/**
 * The part of a reply that takes all the records to work out.
 * @param {Query} query
 * @param {Entry[]} [entries]
 */
export function find({ lists = [], stats, check }, entries = lists.length > 0 || stats || check ? scan() : []) {
  const games = lists.length > 0 ? gamesInOrder(entries) : [];
  return {
    lists: lists.map((filter) => list(games, filter)),
    stats: stats ? sum(entries.flatMap(({ tally }) => tally ?? [])) : [],
    unreadable: check ? unreadable(entries) : undefined,
  };
}

/** @param {Query} query @param {Found} found @returns {object} */
export function reply({ lists = [], records: keys = [] }, found) {
  const firsts = found.lists.flatMap(({ games }, at) => (lists[at].whole && games[0] ? [games[0].key] : []));
  const wanted = [...firsts, ...keys].map((key) => [key, storage.read(key)]);
  const records = wanted.flatMap(([key, text]) => (text === undefined ? [] : [[key, sendable(text)]]));
  return { ...found, records: Object.fromEntries(records), failure: storage.failure() };
}

/** Stores a game if it has gone, unless another copy has all of its moves. @param {storage.Stored} record */
export function restore(record) {
  const { game } = readRecord(record.key, record.value);
  if (!game || storage.read(record.key) !== undefined) return;
  if (!scan().some((copy) => copy.game && covers(copy.game, game))) storage.store(record);
}
