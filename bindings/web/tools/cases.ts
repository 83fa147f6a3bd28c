// Usage: npx tsx tools/cases.ts FILE...
//
// Runs case files in the built page, and prints the failures.

import { launch } from "./browser";
import { casesIn, faultIn, openPage, run } from "./case_files";

const browser = await launch();
for (const path of process.argv.slice(2)) {
  const page = await openPage(browser);
  const cases = casesIn(path);
  let failed = 0;
  let seconds = 0;
  for (const one of cases) {
    const done = await run(page, one.query);
    const fault = await faultIn(done, one, page);
    seconds += done.seconds;
    if (fault !== undefined) {
      failed += 1;
      process.exitCode = 1;
      console.log(`${one.id}: ${one.query.slice(0, 200)}\n    ${fault}`);
    }
  }
  console.log(`${path}: ${cases.length - failed} passed, ${failed} failed, ${seconds.toFixed(1)} s`);
  await page.close();
}
await browser.close();
