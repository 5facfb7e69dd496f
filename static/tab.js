// What this tab was showing, kept in sessionStorage for a reload and in memory for a reconnection.

import { attempt } from "./storage.js";

/**
 * @typedef {{ typed: string, draft?: string }} UnsavedInput
 * @typedef {import("./storage.js").Stored} Stored
 */

const place = () => location.search + location.hash;

/**
 * A value that belongs to the address it was stored under, and is dropped if the tab follows another link.
 * @template {object} T
 * @param {string} name
 * @returns {{ get: () => T | null, set: (value: T | null) => void }}
 */
function slot(name) {
  /** @type {(T & { query: string }) | null} */
  let held = attempt(() => JSON.parse(sessionStorage.getItem(name) ?? "null")) ?? null;
  return {
    get: () => (held?.query === place() ? held : null),
    set(value) {
      held = value && { ...value, query: place() };
      attempt(() => sessionStorage.setItem(name, JSON.stringify(held)));
    },
  };
}

/** The game on screen. @type {ReturnType<typeof slot<Stored>>} */
export const showing = slot("soliterm-showing");

/** The half-typed line and the editor's draft. @type {ReturnType<typeof slot<UnsavedInput>>} */
export const unsavedInput = slot("soliterm-desk");
