// Bundles TypeScript and CSS for a browser.

import { fileURLToPath } from "node:url";

import { type BuildOptions, buildSync } from "esbuild";

const FOLDER = fileURLToPath(new URL("..", import.meta.url));
export const PAGE = fileURLToPath(new URL("../../../target/web/ways.html", import.meta.url));

/** Every file that has gone into a bundle. */
export const sources = new Set<string>();

export function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: FOLDER,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    logOverride: { "empty-import-meta": "silent" },
    loader: { ".woff2": "dataurl" },
    ...options,
    metafile: true,
    write: false,
  });
  for (const path of Object.keys(metafile.inputs)) {
    sources.add(path);
  }
  return outputFiles.map((file) => file.text).join("");
}

export function bundleWithWorker(entry: string, worker: string): string {
  return bundle(entry, { define: { WORKER_SCRIPT: JSON.stringify(bundle(worker)) } });
}

/** Starts the worker that unpacks the engine. A script that uses the engine must come after it. */
export function earlyScript(): string {
  return bundleWithWorker("src/early.ts", "src/unpacker.ts");
}
