// Keys that Caps Lock or the keyboard's layout has changed.

import { expect, test } from "./support/fixtures.js";

/** Presses the key that is `place` on a US keyboard and gives `key`. Returns whether the browser was left to act on it. */
function press(page, place, key, options = {}) {
  const init = { key, code: `Key${place}`, keyCode: place.charCodeAt(0), bubbles: true, cancelable: true, ...options };
  return page.evaluate((init) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", init)), init);
}

for (const [name, letters, options] of [
  ["Caps Lock", { U: "U", T: "T", V: "V" }, { modifierCapsLock: true }],
  ["a Cyrillic layout", { U: "г", T: "е", V: "м" }, {}],
]) {
  test(`the shortcuts work with ${name}`, async ({ server, player, page }) => {
    await player.goto(`${server.url}?game=peg&board=english`);
    await player.enter("d2d");
    await player.expectScreen("Turns taken: 1");
    await press(page, "U", letters.U, options);
    await player.expectScreen("Took back d2-d4");
    await press(page, "T", letters.T, options);
    await player.expectScreen("The goal is still reachable");
    expect(await press(page, "V", letters.V, { ...options, ctrlKey: true })).toBe(true);
  });
}
