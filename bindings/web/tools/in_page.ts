// Evaluated in the page by the tools. It runs a script as the log does, but keeps every line.

import { freshSeed, reasonOf } from "../src/engine";
import { runner } from "../src/engines";
import { hasFailed, type Notice, type Step } from "../src/protocol";

const EVERY_LINE = { skip: 0, lines: 2 ** 31 };

export interface Run {
  output: string;
  errors: string[];
  warnings: string[];
  seconds: number;
}

declare global {
  var runScript: (text: string, patience: number) => Promise<Run>;
}

globalThis.runScript = async (text, patience): Promise<Run> => {
  await runner.ask("divide", { before: [], text: "" });
  const run: Run = { output: "", errors: [], warnings: [], seconds: 0 };
  const timer = setTimeout(() => {
    runner.stop();
  }, patience * 1000);
  const began = performance.now();
  try {
    await runStatements(text, run);
  } catch (error) {
    run.errors.push(reasonOf(error));
  }
  run.seconds = (performance.now() - began) / 1000;
  clearTimeout(timer);
  return run;
};

async function runStatements(text: string, run: Run): Promise<void> {
  const after: Step[] = [];
  const words = (notice: Notice): string => `${notice.message}\n${notice.help ?? ""}`;
  for (const entry of (await runner.ask("divide", { before: [], text })).entries) {
    const query = { text: entry.text, seed: freshSeed(), window: EVERY_LINE };
    const { text: printed, notices, step } = await runner.ask("run", { place: { after }, query });
    run.output += printed;
    for (const notice of notices) {
      (notice.isWarning ? run.warnings : run.errors).push(words(notice));
    }
    if (hasFailed(notices)) {
      return;
    }
    after.push(...(step ? [step] : []));
  }
}
