// What wasm-bindgen makes of src/host/wasm.rs, in the static build.

import type { Terminal } from "./vendor/xterm.mjs";

export default function init(source: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function initSync(source: { module: WebAssembly.Module }): unknown;
export function advise(job: string, watch: (perCent: number | undefined) => boolean): string;

export class Game {
  constructor(
    terminal: Terminal,
    onMessage: (json: string) => void,
    onJob: (id: number | undefined, json: string | undefined) => void,
    onDeadline: (wait: number | undefined) => void,
  );
  send(message: string): void;
  wake(): void;
  progress(id: number, perCent: number): void;
  answer(id: number, advice: string): void;
}
