// The system's Chromium, and the devices that it emulates.

import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
};

/** For scripts. Tests get their browser from a fixture. */
export const launchBrowser = () => chromium.launch(launchOptions);
