// Packs the page, its worker and the engine in `generated/` into one file.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

import subsetFont from "subset-font";

import { bundle, bundleWithWorker, PAGE, sources } from "./scripts";

const MOST_BYTES = 3_000_000;
const BROTLI = "node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm";
const MATH_FONT = "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2";

/** The blocks of Unicode that the font keeps. Any other sign comes from the system's fonts. */
const MATH_BLOCKS = {
  latin: [0x20, 0xff],
  accents: [0x2c6, 0x30c],
  greek: [0x391, 0x3f5],
  punctuation: [0x2010, 0x2064],
  vector: [0x20d7, 0x20d7],
  letterlike: [0x2102, 0x2135],
  arrows: [0x2190, 0x21d4],
  operators: [0x2200, 0x230b],
  braces: [0x23de, 0x23df],
  longBrackets: [0x27e8, 0x27fa],
  boldItalicAndScript: [0x1d400, 0x1d4b5],
  doubleStruck: [0x1d538, 0x1d550],
  italicGreek: [0x1d6e2, 0x1d71b],
} as const;

async function writeMathFont(): Promise<void> {
  const signs = Object.values(MATH_BLOCKS).flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, at) => String.fromCodePoint(first + at)),
  );
  const font = await subsetFont(readFileSync(MATH_FONT), signs.join(""), { targetFormat: "woff2" });
  writeFileSync("generated/math.woff2", font);
  sources.add(MATH_FONT);
}

function packedEngine(): Buffer {
  const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
  return brotliCompressSync(readFileSync("generated/ways_web_bg.wasm"), { params });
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

await writeMathFont();
const script = bundleWithWorker("src/main.ts");
const parts: Record<string, string> = {
  script,
  hash: `sha256-${createHash("sha256").update(script).digest("base64")}`,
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
