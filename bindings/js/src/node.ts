// The entry for Node, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";

import { load } from "./wasm.js";

export * from "./index.js";

export function init(source: string | URL | BufferSource = new URL("./hitscope.wasm", import.meta.url)): Promise<void> {
  return load(async () => (typeof source === "string" || source instanceof URL ? new Uint8Array(await readFile(source)) : source));
}
