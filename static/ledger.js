// Sums tallies into statistics, in which each attempt counts once. It follows src/engine/stats/.

/**
 * @typedef {object} Tally
 * @property {string} game
 * @property {string} variant
 * @property {string} [entry] Which of the row's problems or days it is for.
 * @property {string} [attempt] One from format 1 has none, and counts by itself.
 * @property {"played" | "won"} [counted]
 * @property {"lost" | "drawn" | "won"} [result]
 * @property {"one" | "two"} [winner]
 * @property {boolean} [helped]
 * @property {number} [left]
 * @property {number} [moves]
 * @property {number} [points]
 * @property {number} [seconds]
 * @property {number} at
 * @typedef {{ alone?: number, helped?: number }} Best
 * @typedef {object} Row
 * @property {string} game
 * @property {string} variant
 * @property {number} played
 * @property {number} won_alone
 * @property {number} won_helped
 * @property {number[]} sides
 * @property {number} streak
 * @property {number} best_streak
 * @property {Best} left
 * @property {Best} moves
 * @property {Best} [points]
 * @property {Best} [seconds]
 * @property {Record<string, Best>} [entries]
 */

const MAX_ROWS = 100;
const MAX_ENTRIES = 400;
const RESULTS = [undefined, "lost", "drawn", "won"];

/** @param {string} a @param {string} b @returns {number} */
export const compare = (a, b) => Number(a > b) - Number(a < b);

/**
 * The better ending wins, then the one without help, and then the earlier.
 * @param {Tally} a
 * @param {Tally} b
 * @returns {boolean}
 */
function isBetter(a, b) {
  const byResult = RESULTS.indexOf(a.result) - RESULTS.indexOf(b.result);
  const bySide = Number(a.winner === "one") - Number(b.winner === "one");
  return (byResult || Number(!a.helped) - Number(!b.helped) || b.at - a.at || bySide) > 0;
}

/** @param {Best} best @param {number | undefined} figure @param {Tally} tally */
function improve(best, figure, { helped }) {
  const how = helped ? "helped" : "alone";
  if (Number.isInteger(figure) && Number(figure) >>> 0 === figure) best[how] = Math.min(best[how] ?? figure, figure);
}

/** @param {Row} row @param {Tally} tally */
function improveScore(row, tally) {
  const { points, seconds, result, helped } = tally;
  if (result === "won" && Number.isInteger(seconds)) improve((row.seconds ??= {}), seconds, tally);
  if (points === undefined || (points | 0) !== points) return;
  const [best, how] = [(row.points ??= {}), /** @type {keyof Best} */ (helped ? "helped" : "alone")];
  best[how] = Math.max(best[how] ?? points, points);
}

/** @param {Row} row @param {Tally} tally */
function improveEntry(row, tally) {
  if (!tally.entry || !Number.isInteger(tally.moves)) return;
  const entries = (row.entries ??= Object.create(null));
  improve((entries[tally.entry] ??= {}), tally.moves, tally);
}

/** Keeps those that sort last, which for days are the latest. @param {Row} row */
function trimEntries({ entries = {} }) {
  for (const name of Object.keys(entries).sort().slice(0, -MAX_ENTRIES)) delete entries[name];
}

/** @param {Row} row @param {Tally} tally */
function count(row, { counted, result, winner, helped }) {
  if (!counted) row.played++;
  if (result !== "won" || counted === "won") return;
  if (winner) row.sides[winner === "one" ? 0 : 1]++;
  else row[helped ? "won_helped" : "won_alone"]++;
}

/** @param {Row} row @param {Tally} tally */
function extendStreak(row, { result, winner }) {
  if (result) row.streak = result === "won" && !winner ? row.streak + 1 : 0;
  row.best_streak = Math.max(row.best_streak, row.streak);
}

/** @param {Tally[]} tallies @returns {Row[]} */
export function sum(tallies) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  /** Each attempt's best tally. @type {Map<string, [Tally, Row]>} */
  const attempts = new Map();
  for (const tally of tallies) {
    const { game, variant, attempt } = tally;
    const name = `${game} ${variant}`;
    if (!rows.has(name) && rows.size < MAX_ROWS) {
      const counts = { played: 0, won_alone: 0, won_helped: 0, sides: [0, 0], streak: 0, best_streak: 0 };
      rows.set(name, { game, variant, ...counts, left: {}, moves: {} });
    }
    const row = rows.get(name);
    if (!row) continue;
    improve(row.left, tally.left, tally);
    improve(row.moves, tally.moves, tally);
    improveScore(row, tally);
    improveEntry(row, tally);
    const best = attempt && attempts.get(attempt);
    if (!attempt) count(row, tally);
    else if (!best || isBetter(tally, best[0])) attempts.set(attempt, [tally, row]);
  }
  for (const [, [tally, row]] of [...attempts].sort(([a, [x]], [b, [y]]) => x.at - y.at || compare(a, b))) {
    count(row, tally);
    extendStreak(row, tally);
  }
  rows.forEach(trimEntries);
  // Format 1 could count one game's win twice.
  rows.forEach((row) => (row.played = Math.max(row.played, row.won_alone + row.won_helped)));
  return [...rows].sort(([a], [b]) => compare(a, b)).map(([, row]) => row);
}
