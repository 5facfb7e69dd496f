// The records that earlier releases kept in localStorage. The session imports them, and only then are they removed.

import { attempt } from "./tab.js";

const NAME = /^soliterm:([a-z0-9-]{1,80})$/;
/** A longer one is no record of ours, and would make the session refuse them all. It stays where it is. */
const MAX_LENGTH = 1 << 18;

/** As they were when this session began. @type {[key: string, value: string][]} */
let records = [];

/** Returns them as an export, if there are any. @returns {Blob | undefined} */
export function gather() {
  records = (attempt(() => Object.entries(localStorage)) ?? []).flatMap(([name, value]) => {
    const key = NAME.exec(name)?.[1];
    return key && value.length <= MAX_LENGTH ? [[key, value]] : [];
  });
  if (records.length === 0) return undefined;
  return new Blob([JSON.stringify({ soliterm: 1, records: Object.fromEntries(records) })]);
}

/** One that an older page has changed meanwhile stays, for the next session. */
export function remove() {
  for (const [key, value] of records.splice(0)) {
    if (localStorage.getItem(`soliterm:${key}`) === value) localStorage.removeItem(`soliterm:${key}`);
  }
  localStorage.removeItem("soliterm-summary");
}
