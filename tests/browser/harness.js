// A real server, a real Chromium, and a player who reads the screen as a person would.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const BINARY = process.env.SOLITERM_BINARY ?? `${ROOT}target/debug/soliterm`;
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

export const cli = (...args) => execFileSync(BINARY, args, { encoding: "utf8" });

/** The reference solution of a named board. */
export function bestLine(board) {
  const rows = readFileSync(`${ROOT}tests/data/peg-boards.tsv`, "utf8").split("\n");
  return rows
    .map((row) => row.split("\t"))
    .find(([name]) => name === board)[4]
    .split(" ");
}

/** Six jumps that leave the English board with none. */
export const SHORTEST_LOSS = ["d2-d4", "d5-d3", "b4-d4", "e4-c4", "g4-e4", "d7-d5"];

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((done) => probe.close(done));
  return port;
}

/** Polls until `check` gives something, for at most a minute. */
export async function until(check, describe) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
    const found = await check();
    if (found) return found;
    await new Promise((done) => setTimeout(done, 15));
  }
  throw new Error(`timed out: ${await describe()}`);
}

/** Starts a program that ends with the test, and waits until `url` answers if it has one. */
export async function daemon(t, url, command, args, options = {}) {
  const child = spawn(command, args, { stdio: "ignore", ...options });
  const ended = once(child, "exit");
  const stop = (signal) => child.kill(signal) && ended;
  t.after(() => stop("SIGTERM"));
  if (url)
    await until(
      () => fetch(url).catch(() => null),
      () => `${command} at ${url}`,
    );
  return stop;
}

export async function serve(t, { port, args = [] } = {}) {
  port ??= await freePort();
  const url = `http://127.0.0.1:${port}/`;
  return { port, url, stop: await daemon(t, url, BINARY, ["serve", "--port", port, ...args], { cwd: "/" }) };
}

/** nginx in front of some replicas, under a sub-path: in the clear at `url`, and by TLS with `certificate` at `secure`. */
export async function proxy(t, replicas) {
  const [folder, port, tlsPort] = [mkdtempSync(`${tmpdir()}/soliterm-nginx-`), await freePort(), await freePort()];
  t.after(() => rmSync(folder, { recursive: true }));
  const subject = "-subj /CN=proxy -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes ${subject} -keyout key -out cert`;
  execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "ignore" });
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`);
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid ${folder}/pid; events {}
    http {
      access_log ${folder}/log; ${temporary.join(" ")}
      upstream soliterm { ${replicas.map((replica) => `server 127.0.0.1:${replica.port};`).join(" ")} }
      server {
        listen 127.0.0.1:${port};
        listen 127.0.0.1:${tlsPort} ssl;
        ssl_certificate ${folder}/cert;
        ssl_certificate_key ${folder}/key;
        location /play/ {
          proxy_pass http://soliterm/;
          proxy_http_version 1.1;
          proxy_set_header Host $http_host;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection $http_connection;
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }
      }
    }`,
  );
  const url = `http://127.0.0.1:${port}/play/`;
  await daemon(t, url, "nginx", ["-e", "stderr", "-c", `${folder}/nginx.conf`]);
  const log = () => readFileSync(`${folder}/log`, "utf8");
  return { url, secure: `https://127.0.0.1:${tlsPort}/play/`, certificate: `${folder}/cert`, log };
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Player {
  /** Opens `url` in a browser profile of its own. Any script error fails the test. */
  static async visit(t, browser, url, { prepare, ...device } = DESKTOP) {
    const context = await browser.newContext(device);
    t.after(() => context.close());
    await prepare?.(context);
    return Player.inTab(context, url, device.hasTouch);
  }

  static async inTab(context, url, hasTouch = false) {
    const player = Object.assign(new Player(), { page: await context.newPage(), hasTouch, errors: [] });
    player.page.on("pageerror", (error) => player.errors.push(error.message));
    player.page.on("console", (line) => /Content Security/.test(line.text()) && player.errors.push(line.text()));
    // Playwright starts to catch choosers a moment after their first listener comes, and a key press can beat that.
    player.page.on("filechooser", () => {});
    await player.page.goto(url);
    await player.page.waitForFunction(() => /[>…]/.test(document.body.innerText));
    return player;
  }

  async rows() {
    const rows = await this.page.locator(".xterm-rows > div").allTextContents();
    return rows.map((row) => row.replaceAll("\u00a0", " "));
  }

  /** Waits for text, even if it is wrapped over lines. */
  async sees(text) {
    const matches = (screen) => (typeof text === "string" ? screen.includes(text) : screen.match(text));
    const found = await until(
      async () => matches((await this.rows()).join(" ").replace(/\s+/g, " ")),
      async () => `no ${text} in\n${(await this.rows()).join("\n")}\n${this.errors}`,
    );
    if (this.errors.length > 0) throw new Error(this.errors.join("\n"));
    return found;
  }

  async enters(...lines) {
    for (const line of lines) await this.page.keyboard.type(`${line}\n`);
  }

  /** Enters a command that asks for a file, and picks `file` in the browser's chooser. */
  async chooses(command, file) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.enters(command)]);
    await chooser.setFiles(file);
  }

  /** Waits until the terminal has taken its size, and any motion has ended. */
  async settles() {
    for (let [before, now] = [0, 1]; before !== now; await this.page.waitForTimeout(400)) {
      [before, now] = [now, (await this.rows()).join("\n")];
    }
  }

  /** A cell's width and height, in pixels. */
  cellSize() {
    return this.page.locator(".xterm-screen").evaluate((screen) => {
      const text = screen.querySelector(".xterm-rows span");
      const rows = screen.querySelector(".xterm-rows").childElementCount;
      const cols = Math.round(screen.clientWidth / (text.getBoundingClientRect().width / text.textContent.length));
      return [screen.clientWidth / cols, screen.clientHeight / rows];
    });
  }

  /** The middle of a cell, in pixels. */
  async point([col, row]) {
    const [{ x, y }, [width, height]] = [await this.page.locator(".xterm-screen").boundingBox(), await this.cellSize()];
    return [x + (col + 0.5) * width, y + (row + 0.5) * height];
  }

  /**
   * Each step lists where the fingers are. They lift after the last.
   * Chromium scales the points by the zoom it last heard of, so a step after one that zooms may land elsewhere.
   */
  async touches(...steps) {
    const screen = await this.page.context().newCDPSession(this.page);
    let down = 0;
    for (const step of [...steps, []]) {
      const type = step.length > down ? "touchStart" : step.length ? "touchMove" : "touchEnd";
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints: step.map(([x, y], id) => ({ x, y, id })) });
      down = step.length;
    }
  }

  async presses(cell) {
    const [x, y] = await this.point(cell);
    await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** The cell where `text` starts, lowest on the screen. */
  async find(text) {
    const rows = await this.rows();
    const row = rows.findLastIndex((line) => line.includes(text));
    if (row < 0) throw new Error(`no ${text} in\n${rows.join("\n")}`);
    return [rows[row].lastIndexOf(text), row];
  }

  /** The cell of a hole or point, found from the board's own labels. */
  async hole(name) {
    const rows = await this.rows();
    const labels = rows.findIndex((line) => /A +B +C/.test(line));
    const left = rows[labels].search(/A +B +C/);
    const isRow = (line) => line.trimEnd().endsWith(` ${name.slice(1)}`) && line.trimEnd().length > left;
    return [
      rows[labels].indexOf(name[0].toUpperCase(), left),
      rows.findIndex((line, at) => at > labels && isRow(line)),
    ];
  }

  async clicks(move) {
    for (const name of move.split(/[-x]/)) await this.presses(await this.hole(name));
  }
}
