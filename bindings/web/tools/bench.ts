// Usage: npx tsx tools/bench.ts BINARY FILE...
//
// Times the first answer and Stop in the built page. Then it times each slow case of the files in
// a page that has just been opened, against the command on one thread. It exits with 1 if a goal
// is missed.

import { spawnSync } from "node:child_process";

import type { Browser } from "playwright-core";

import { ADDRESS, launch } from "./browser";
import { type Case, casesIn, faultIn, openPage, run } from "./case_files";

const ROUNDS = 5;
const FIRST_ANSWER_SECONDS = 1;
const STOP_SECONDS = 0.2;
const MOST_TIMES_NATIVE = 3;
/** Under this, a ratio measures little but the start of a process or of a function. */
const LEAST_NATIVE_SECONDS = 0.05;

function report(what: string, figure: number, goal: number, unit: string): void {
  const verdict = figure <= goal ? "" : `  MISSED: the goal is ${goal}`;
  console.log(`${figure.toFixed(3).padStart(8)} ${unit}  ${what}${verdict}`);
  if (verdict) {
    process.exitCode = 1;
  }
}

async function median(measure: () => Promise<number>): Promise<number> {
  const figures = [];
  for (let round = 0; round < ROUNDS; round++) {
    figures.push(await measure());
  }
  return figures.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)] ?? NaN;
}

/** From the start of the navigation, with nothing cached. */
async function firstAnswer(browser: Browser): Promise<number> {
  const page = await browser.newPage();
  await page.goto(`${ADDRESS}#q=${encodeURIComponent("paths king a4 -> d4 on 8x8")}`);
  const seen = await page.waitForFunction(() => document.querySelector(".value") && performance.now());
  const seconds = Number(await seen.jsonValue()) / 1000;
  await page.close();
  return seconds;
}

/** From the click that stops a query to the answer of the next, which uses a name from before. */
async function stopAndAnswer(browser: Browser): Promise<number> {
  const page = await browser.newPage();
  await page.goto(`${ADDRESS}#q=${encodeURIComponent("let n = 5; explain perm 3")}`);
  await page.getByText("Method:").waitFor();
  // A stopped input binds nothing, so the name comes from an earlier one.
  await page.getByRole("textbox").fill("place 30 queens on 30x30");
  await page.locator("#run").click();
  await page.getByRole("textbox").fill("perm n ");
  await page.getByRole("button", { name: "Stop" }).waitFor();
  const began = await page.evaluate(() => {
    const now = performance.now();
    document.getElementById("stop")?.click();
    document.getElementById("run")?.click();
    return now;
  });
  const seen = await page.waitForFunction(() => document.querySelector(".value") && performance.now());
  const seconds = (Number(await seen.jsonValue()) - began) / 1000;
  await page.close();
  return seconds;
}

function nativeSeconds(binary: string, query: string): number {
  const began = performance.now();
  spawnSync(binary, ["--threads", "1"], { input: query, stdio: ["pipe", "ignore", "ignore"] });
  return (performance.now() - began) / 1000;
}

async function compare(browser: Browser, binary: string, one: Case): Promise<void> {
  const native = nativeSeconds(binary, one.query);
  if (native < LEAST_NATIVE_SECONDS) {
    return;
  }
  const page = await openPage(browser);
  const done = await run(page, one.query);
  const fault = await faultIn(done, one, page);
  await page.close();
  const what = `${one.id}: ${done.seconds.toFixed(2)} s against ${native.toFixed(2)} s ${fault ?? ""}`;
  report(what, fault === undefined ? done.seconds / native : Infinity, MOST_TIMES_NATIVE, "x");
}

const [binary = "ways", ...paths] = process.argv.slice(2);
const browser = await launch();
report("the first answer", await median(() => firstAnswer(browser)), FIRST_ANSWER_SECONDS, "s");
report("Stop, and the next answer", await median(() => stopAndAnswer(browser)), STOP_SECONDS, "s");
for (const one of paths.flatMap(casesIn)) {
  await compare(browser, binary, one);
}
await browser.close();
