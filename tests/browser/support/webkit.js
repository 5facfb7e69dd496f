// The system's WebKitGTK, which Playwright cannot drive, through WebDriver on a virtual display.

import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { expectEventually } from "./expect.js";

/** The TCP port that a process listens on, if any yet. WebKitWebDriver does not print the one it was given. */
function listeningPort(pid) {
  const LISTEN = "0A";
  const openFiles = readdirSync(`/proc/${pid}/fd`).map((fd) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${fd}`);
    } catch {
      return "closed since it was listed";
    }
  });
  for (const line of readFileSync(`/proc/${pid}/net/tcp`, "utf8").split("\n")) {
    const [, address, , state, , , , , , inode] = line.trim().split(/\s+/);
    if (state === LISTEN && openFiles.includes(`socket:[${inode}]`)) return parseInt(address.split(":")[1], 16);
  }
}

export async function startWebKit(resources) {
  const xvfb = resources.spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]);
  const [, display] = await xvfb.waitForOutput(/^(\d+)\n/m);
  const env = { ...process.env, DISPLAY: `:${display}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = resources.spawn("WebKitWebDriver", ["--host=127.0.0.1", "--port=0"], { env });
  let port;
  await expectEventually(() => (port = listeningPort(driver.pid)), "WebKitWebDriver listens").toBeDefined();

  const call = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebDriver ${method} ${path}: ${value.error}: ${value.message}`);
    return value;
  };
  const session = `/session/${(await call("POST", "/session", { capabilities: {} })).sessionId}`;
  resources.defer(() => call("DELETE", session));

  const evaluate = (action) => call("POST", `${session}/execute/sync`, { script: `return (${action})()`, args: [] });
  return {
    evaluate,
    goto: (url) => call("POST", `${session}/url`, { url }),
    reload: () => call("POST", `${session}/refresh`, {}),
    screenText: () => evaluate(() => document.querySelector(".xterm-rows")?.innerText.replace(/\s+/g, " ") ?? ""),
    type(text) {
      const keys = [...text.replaceAll("\n", "\uE007")];
      const actions = keys.flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
      return call("POST", `${session}/actions`, { actions: [{ type: "key", id: "keyboard", actions }] });
    },
  };
}
