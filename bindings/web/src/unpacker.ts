// A worker that unpacks and compiles the engine, while the page's own thread sets up the editor.
// It answers with the module, or with why there is none.

import startBrotli, { decompress } from "brotli-dec-wasm/web";

/** In Base64. Brotli is a fifth smaller than what browsers unpack, so its decoder comes too. */
export interface Packed {
  brotli: string;
  engine: string;
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const decoded = atob(base64);
  const bytes = new Uint8Array(decoded.length);
  for (let at = 0; at < decoded.length; at++) {
    bytes[at] = decoded.charCodeAt(at);
  }
  return bytes;
}

async function compile({ brotli, engine }: Packed): Promise<WebAssembly.Module> {
  await startBrotli({ module_or_path: bytesOf(brotli) });
  return WebAssembly.compile(decompress(bytesOf(engine)) as Uint8Array<ArrayBuffer>);
}

onmessage = async ({ data }: MessageEvent<Packed>): Promise<void> => {
  postMessage(await compile(data).catch(String));
};
