// The page's two engines. The editor has its own, so that it answers while a query runs.

import { byId } from "./dom";
import { Engine } from "./engine";
import type { Packed } from "./unpacker";

const module = new Promise<WebAssembly.Module>((resolve, reject) => {
  const packed: Packed = { brotli: byId("brotli").textContent, engine: byId("engine").textContent };
  unpacker.onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>): void => {
    unpacker.terminate();
    if (typeof data === "string") {
      reject(new Error(data));
    } else {
      resolve(data);
    }
  };
  unpacker.postMessage(packed);
});

export const runner = new Engine(module);
export const assistant = new Engine(module);
