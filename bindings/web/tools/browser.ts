// Starts Chromium: the one that `CHROMIUM` names, or else the first on the PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

import { type Browser, chromium } from "playwright-core";

import { PAGE } from "./scripts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export const ADDRESS = pathToFileURL(PAGE).href;

export function launch(flags: string[] = []): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (executablePath === undefined) {
    throw new Error("Chromium is not on the PATH; install it, or set CHROMIUM");
  }
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...flags] });
}
