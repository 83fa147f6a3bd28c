// Cuts the page's fonts down to what it uses, and writes them to `generated/`.

import { readFileSync, writeFileSync } from "node:fs";

import subsetFont from "subset-font";

import { sources } from "./scripts";

type Block = readonly [first: number, last: number];
type Options = Parameters<typeof subsetFont>[2];

const TEXT_FONT = "node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";
const CODE_FONT = "node_modules/@fontsource/jetbrains-mono/files/jetbrains-mono-latin-400-normal.woff2";
const MATH_FONT = "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2";

/** The letters and signs of the text and code fonts all lie in this. */
const LATIN: Block = [0x20, 0x22ff];

/** The blocks of Unicode that the font keeps. Any other sign comes from the system's fonts. */
const MATH_BLOCKS: Record<string, Block> = {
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
};

export async function writeFonts(): Promise<void> {
  await write("text", TEXT_FONT, [LATIN], { variationAxes: { wght: { min: 400, max: 700 } } });
  // Code is set without ligatures.
  await write("code", CODE_FONT, [LATIN], { noLayoutClosure: true });
  await write("math", MATH_FONT, Object.values(MATH_BLOCKS), {});
}

async function write(name: string, path: string, blocks: Block[], options: Options): Promise<void> {
  const signs = blocks.flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, at) => String.fromCodePoint(first + at)),
  );
  const settings = { ...options, targetFormat: "woff2", noHinting: true } as const;
  const font = await subsetFont(readFileSync(path), signs.join(""), settings);
  writeFileSync(`generated/${name}.woff2`, font);
  sources.add(path);
}
