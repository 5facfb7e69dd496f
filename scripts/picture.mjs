// Remakes docs/soliterm.png from real screenshots. It needs `cargo build`, Chromium, and `npm ci` in
// tests/browser.

import { test } from "node:test";
import { bestLine, cli, launch, phone, Player, ROOT, serve } from "../tests/browser/harness.js";

test("the picture", async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const { url } = await serve(t);
  const cards = JSON.parse(cli("klondike", "solve", "24", "--draw", "3", "--json")).line.slice(0, 34);
  const laptop = { viewport: { width: 900, height: 640 } };
  const scenes = [
    [laptop, "?game=peg", `${bestLine("soliterm").slice(0, 17).join(" ")}\nj6`, "Turns taken: 17"],
    [phone(360, 640), "?game=morris&opponent=human&first=red", "c4 d3 b4 d4 c2 b3 a3 e3 c5\n", "Blue"],
    [laptop, "?game=klondike&deal=24&draw=3", `${cards.join(" ")}\n`, "Moves: 34"],
  ];
  const images = [];
  for (const [device, query, keys, text] of scenes) {
    const player = await Player.visit(t, browser, url + query, { ...device, reducedMotion: "reduce" });
    await player.sees(">");
    await player.page.keyboard.type(keys);
    await player.sees(text);
    await player.page.waitForTimeout(300);
    images.push(`<img src="data:image/png;base64,${(await player.page.screenshot()).toString("base64")}">`);
  }
  const page = await browser.newPage({ viewport: { width: 1800, height: 100 } });
  await page.setContent(`<style>
    body { margin: 0; padding: 12px; display: flex; justify-content: center; gap: 12px; background: #3a3028 }
    img { height: 520px; border-radius: 8px }
  </style>${images.join("")}`);
  await page.screenshot({ path: `${ROOT}docs/soliterm.png`, fullPage: true });
});
