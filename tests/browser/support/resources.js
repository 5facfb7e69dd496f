// Processes, folders and logs that last as long as one test or script.

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename } from "node:path";

export class Resources {
  /** What each process has printed. @type {{ name: string, text: string }[]} */
  logs = [];
  #cleanups = [];

  /** Runs `cleanup` at the end, before those that were deferred earlier. */
  defer(cleanup) {
    this.#cleanups.push(cleanup);
  }

  /** Runs every cleanup, even if one fails. */
  async dispose() {
    const errors = [];
    for (const cleanup of this.#cleanups.splice(0).reverse()) {
      try {
        await cleanup();
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  temporaryFolder() {
    const folder = mkdtempSync(`${tmpdir()}/soliterm-`);
    this.defer(() => rmSync(folder, { recursive: true, force: true }));
    return folder;
  }

  /** Starts a program. `stop` resolves to how it ended, and `waitForOutput` to a match in what it prints. */
  spawn(command, args, options = {}) {
    const child = spawn(command, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
    const log = { name: `${this.logs.length + 1}-${basename(command)}.log`, text: "" };
    this.logs.push(log);
    const streams = [child.stdout, child.stderr];
    for (const stream of streams) stream.setEncoding("utf8").on("data", (text) => (log.text += text));
    const ended = new Promise((resolve) => {
      child.on("exit", (code, signal) => resolve({ code, signal }));
      child.on("error", (error) => resolve({ error: error.message }));
    });

    const stop = (signal = "SIGTERM") => {
      child.kill(signal);
      return ended;
    };
    const waitForOutput = (pattern) =>
      new Promise((resolve, reject) => {
        const check = () => pattern.test(log.text) && resolve(log.text.match(pattern));
        for (const stream of streams) stream.on("data", check);
        check();
        ended.then((how) =>
          reject(new Error(`${command} ended with ${JSON.stringify(how)} before printing ${pattern}:\n${log.text}`)),
        );
      });
    this.defer(() => stop());
    return { pid: child.pid, stop, waitForOutput };
  }
}
