// The replies to a visit's first queries, left for the next visit, so that its first screen need not
// wait for a long history to be read. They are dropped whenever a record changes. An older page does not
// know to do that, so they are also checked against the records just after they are used.

import * as library from "./library.js";
import * as storage from "./storage.js";

/** @typedef {{ items: number, replies: Record<string, library.Found> }} Summary */

/** Fewer records than this are read in a few milliseconds. */
const WORTH_SUMMING = 300;
const FIRST_QUERIES = 5;
const MAX_QUERIES = 10;
const CHECK_AFTER_MS = 1500;

/** As JSON, the latest last. @type {Set<string>} */
const queries = new Set();
let asked = 0;
let check = 0;

/** @returns {Summary | undefined} */
function stored() {
  const summary = storage.attempt(() => JSON.parse(localStorage.getItem(storage.SUMMARY) ?? ""));
  return summary?.replies && summary.items === localStorage.length ? summary : undefined;
}

/** Brings the summary up to date, and returns whether it was. @returns {boolean} */
function rewrite() {
  const before = JSON.stringify(stored()?.replies);
  const entries = library.scan();
  const replies = [...queries].slice(-MAX_QUERIES).map((query) => [query, library.find(JSON.parse(query), entries)]);
  storage.attempt(() => {
    localStorage.removeItem(storage.SUMMARY);
    if (entries.length < WORTH_SUMMING || storage.failure()) return;
    const summary = { items: localStorage.length + 1, replies: Object.fromEntries(replies) };
    localStorage.setItem(storage.SUMMARY, JSON.stringify(summary));
  });
  return before === JSON.stringify(stored()?.replies);
}

/**
 * @param {library.Query} query
 * @param {() => void} onStale called if a reply from the summary turns out to have been wrong
 * @returns {object}
 */
export function answer(query, onStale) {
  const [text, isFirst] = [JSON.stringify(query), asked++ < FIRST_QUERIES];
  const replies = (isFirst && stored()?.replies) || {};
  if (isFirst) [...Object.keys(replies), text].forEach((each) => queries.add(each));
  if (replies[text]) check ||= setTimeout(() => rewrite() || onStale(), CHECK_AFTER_MS);
  return library.reply(query, replies[text] ?? library.find(query));
}

const leave = () => [...queries].slice(-MAX_QUERIES).every((query) => stored()?.replies[query]) || rewrite();
addEventListener("pagehide", leave);
document.addEventListener("visibilitychange", () => document.hidden && leave());
