// Packs the page, its worker and the engine in `generated/` into one file.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

import { writeFonts } from "./fonts";
import { bundle, bundleWithWorker, earlyScript, PAGE, sources } from "./scripts";

const MOST_BYTES = 3_000_000;
const BROTLI = "node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm";

function packedEngine(): Buffer {
  const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
  return brotliCompressSync(readFileSync("generated/ways_web_bg.wasm"), { params });
}

/** What lets a script run under the page's content security policy. */
function allowance(script: string): string {
  return `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
}

/** The licence of each package that went into the page. */
function licences(): string {
  const folderOf = (path: string): string[] => /node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.slice(0, 1) ?? [];
  const folders = [...new Set([...sources].flatMap(folderOf))].sort();
  const notices = folders.map((folder) => {
    const files = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
    const texts = files.map((name) => readFileSync(`${folder}/${name}`, "utf8"));
    return [folder.replace("node_modules/", ""), ...texts].join("\n\n");
  });
  return [`ways\n\n${readFileSync("../../LICENSE", "utf8")}`, ...notices].join("\n\n");
}

await writeFonts();
const early = earlyScript();
const script = bundleWithWorker("src/main.ts", "src/worker.ts");
const parts: Record<string, string> = {
  early,
  script,
  hashes: [early, script].map(allowance).join(" "),
  style: bundle("src/style/index.css"),
  brotli: readFileSync(BROTLI, "base64"),
  engine: packedEngine().toString("base64"),
  licences: licences(),
};
const template = readFileSync("src/index.html", "utf8");
const page = template.replace(/{{(\w+)}}/g, (_, name: string) => parts[name] ?? "");
mkdirSync(dirname(PAGE), { recursive: true });
writeFileSync(PAGE, page);

const compressed = gzipSync(page).length;
console.log(`${PAGE}: ${Buffer.byteLength(page)} bytes, ${compressed} compressed`);
if (compressed > MOST_BYTES) {
  console.error(`That is over the limit of ${MOST_BYTES} compressed.`);
  process.exitCode = 1;
}
