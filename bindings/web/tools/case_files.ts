// Reads case files, and judges their cases in a page.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";

import type { Browser, Page } from "playwright-core";

import { ADDRESS } from "./browser";
import type { Run } from "./in_page";
import { bundleWithWorker, earlyScript } from "./scripts";

const PATIENCE_SECONDS = 60;

/** A query, and one of the things that must hold of it. */
export interface Case {
  id: string;
  query: string;
  output?: string;
  sha256?: string;
  or_error?: boolean;
  error?: string;
  /** Whether it runs with a warning, or some words that the warning has. */
  warning?: boolean | string;
  /** Of an answer in n. A trap's early terms fit a wrong formula. */
  terms?: Record<string, string>;
  status?: "proved" | "found" | "trap";
}

const early = earlyScript();
const inPage = bundleWithWorker("tools/in_page.ts", "src/worker.ts");

/** A `.jsonl` file has a case on each line. A script of assertions is one case. */
export function casesIn(path: string): Case[] {
  const text = readFileSync(path, "utf8");
  if (path.endsWith(".ways")) {
    return [{ id: basename(path), query: text, output: "" }];
  }
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  return lines.map((line) => JSON.parse(line) as Case);
}

export async function openPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage();
  await page.goto(ADDRESS);
  // By its first colours the page is done with its own unpacker, and has no work left to compete.
  await page.locator("#examples .token-family").first().waitFor();
  await page.evaluate(early);
  await page.evaluate(inPage);
  return page;
}

export function run(page: Page, text: string): Promise<Run> {
  const request = [text, PATIENCE_SECONDS] as const;
  return page.evaluate(([script, patience]) => runScript(script, patience), request);
}

/** What is wrong with a run of the case, if anything. */
export async function faultIn(done: Run, wanted: Case, page: Page): Promise<string | undefined> {
  const message = done.errors.join("\n");
  const got = `got ${JSON.stringify((done.output + message).slice(0, 200))}`;
  const isRefused = message !== "" && done.output === "";
  if (wanted.error !== undefined) {
    return isRefused && message.includes(wanted.error) ? undefined : `wanted an error; ${got}`;
  }
  if (isRefused && (wanted.or_error === true || wanted.status === "trap")) {
    return undefined;
  }
  if (message !== "") {
    return message.trim();
  }
  if (wanted.terms) {
    return faultInTerms(done.output, wanted, page);
  }
  const warnings = done.warnings.join("\n");
  if (!warnsAsWanted(warnings, wanted.warning)) {
    return `warned ${JSON.stringify(warnings)}`;
  }
  if (wanted.warning !== undefined && wanted.output === undefined) {
    return undefined;
  }
  const hash = createHash("sha256").update(done.output).digest("hex");
  return done.output === wanted.output || hash === wanted.sha256 ? undefined : got;
}

function warnsAsWanted(warnings: string, wanted: Case["warning"]): boolean {
  if (typeof wanted === "string") {
    return warnings.includes(wanted);
  }
  return wanted === undefined || wanted === (warnings !== "");
}

/** An answer in n has many right spellings, so it is judged by its terms. */
async function faultInTerms(output: string, wanted: Case, page: Page): Promise<string | undefined> {
  const [formula = "", comment = ""] = output.split("#").map((part) => part.trim());
  if (!comment.startsWith("proved") && wanted.status !== "found") {
    return wanted.status === "trap" ? undefined : `not proved: ${output}`;
  }
  const start = wanted.status === "trap" ? Number(/>= (\d+)/.exec(comment)?.[1] ?? 0) : 0;
  for (const [n, term] of Object.entries(wanted.terms ?? {})) {
    const got = (await run(page, queryForTerm(wanted.query, formula, n))).output.trim();
    if (got !== term && Number(n) >= start) {
      return `${formula} gives ${got} at ${n}, and not ${term}`;
    }
  }
  return undefined;
}

function queryForTerm(query: string, formula: string, n: string): string {
  if (query.includes("series")) {
    const scale = query.includes("exponential series") ? `${n}!` : "1";
    return `${scale} * (coeff x^${n} of (${formula}))`;
  }
  return query.includes("recurrence") ? `${formula}; a(${n})` : `let n = ${n}; ${formula}`;
}
