// Remakes the README's picture and the preview of a link from real screenshots, and the home screen's
// icons from icon.svg. It needs `cargo build`, Chromium, and `npm ci` in tests/browser.

import { readFileSync } from "node:fs";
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
    const player = await Player.visit(t, browser, url + query, {
      ...device,
      reducedMotion: "reduce",
      colorScheme: "dark",
    });
    await player.sees(">");
    await player.page.keyboard.type(keys);
    await player.sees(text);
    await player.settles();
    images.push(`<img src="data:image/png;base64,${(await player.page.screenshot()).toString("base64")}">`);
  }
  const page = await browser.newPage({ viewport: { width: 1800, height: 100 } });
  await page.setContent(`<style>
    body { margin: 0; padding: 12px; display: flex; justify-content: center; gap: 12px; background: #3a3028 }
    img { height: 520px; border-radius: 8px }
  </style>${images.join("")}`);
  await page.screenshot({ path: `${ROOT}docs/soliterm.png`, fullPage: true });

  const preview = { viewport: { width: 1200, height: 630 }, colorScheme: "dark" };
  const player = await Player.visit(t, browser, `${url}?game=peg&board=english`, preview);
  await player.enters(...bestLine("english").slice(0, 6));
  await player.settles();
  await player.page.screenshot({ path: `${ROOT}static/preview.png` });

  for (const size of [192, 512]) {
    await page.setViewportSize({ width: size, height: size });
    // A launcher may cut the icon to a circle of four fifths of its width.
    await page.setContent(`<body style="margin: 15vw; background: #191512">${readFileSync(`${ROOT}static/icon.svg`)}`);
    await page.screenshot({ path: `${ROOT}static/icon-${size}.png` });
  }
});
