// The log and the prompt, as a student uses them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { visit } from "./visit";

const ENDLESS = "place 30 queens on 30x30";
/** It takes a good part of a second. The sum is 142,857 whole rounds of 21, and then 1. */
const SLOW = "sum(k in 1..1000000: k mod 7)";
const SLOW_VALUE = "2999998";

visit("every example on the first screen runs, the king's paths first", async (user) => {
  const examples = await user.page.getByRole("list", { name: "Examples" }).getByRole("button").all();
  for (const [at, example] of examples.entries()) {
    await example.click();
    await user.log.locator(".entry").nth(at).locator(".answer").first().waitFor();
  }
  assert.equal(await user.log.locator(".value").first().innerText(), "7");
  assert.equal(await user.log.locator(".notice").count(), 0);
});

visit("a follow-up has the names that its count had", async (user) => {
  await user.ask("let n = 3");
  const count = await user.ask("count perm n");
  await user.ask("let n = 9");
  await user.click("List", count);
  await user.sees("3 2 1", count);
  assert.equal(await count.getByRole("listitem").count(), 6);
  await user.click("Explain", count);
  await count.locator("math").first().waitFor();
  await user.click("Show", count);
  await count.getByRole("img").first().waitFor();
});

visit("an answer in n can be explained and charted, and an identity says that it holds", async (user) => {
  const answer = await user.ask('coins n where not contains("HH") for n');
  await user.click("Explain", answer);
  await user.sees("Method:", answer);
  await user.click("Show", answer);
  await answer.getByRole("img").first().waitFor();
  await user.sees("This holds.", await user.ask("assert sum(k in 0..n: C(n, k)) = 2^n for n"));
});

visit("a listing turns its pages, and a draw stays as it was", async (user) => {
  const listing = await user.ask("list numbers 1..130");
  await user.sees("1 to 60 of 130", listing);
  await user.click("Next", listing);
  await user.sees("61 to 120 of 130", listing);
  await user.click("Next", listing);
  await user.sees("121 to 130 of 130", listing);
  assert.equal(await listing.getByRole("listitem").first().innerText(), "121");

  const draws = await user.ask("sample 100 of perm 12");
  const first = await draws.getByRole("listitem").allInnerTexts();
  await user.click("Next", draws);
  await user.sees("61 to 100", draws);
  await user.click("Previous", draws);
  await user.sees("1 to 60", draws);
  assert.deepEqual(await draws.getByRole("listitem").allInnerTexts(), first);
  assert.notEqual(await user.valueOf("sample perm 30"), await user.valueOf("sample perm 30"));
});

visit("a huge number is shortened, and copies whole", async (user) => {
  const entry = await user.ask("3^2000");
  await user.sees("(955 digits)", entry);
  await user.click("Copy every digit", entry);
  await user.sees("Copied.");
  assert.equal(await user.clipboard(), (3n ** 2000n).toString());
});

visit("a trace is stepped through", async (user) => {
  const entry = await user.ask("trace perm 3");
  const rows = entry.locator("tbody tr").filter({ visible: true });
  await user.click("From the start", entry);
  assert.equal(await rows.count(), 1);
  await user.page.keyboard.press("Enter");
  assert.equal(await rows.count(), 2);
  await user.sees("choose 1", rows.last());
});

visit("the editor completes, colours, explains and mends", async (user) => {
  const { page } = user;
  const editor = page.getByRole("textbox", { name: "Query" });
  await user.ask("let people = 4");
  await page.keyboard.type("perm peo");
  await page.getByRole("option", { name: /people/ }).waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type(" where fixd = 0");
  await user.click("Change to fixed");
  assert.equal(await editor.innerText(), "perm people where fixed = 0");
  await editor.locator(".token-family").hover();
  await user.sees("= 9", page.locator(".tip"));
  await page.keyboard.press("Enter");
  await user.sees(/^9$/, user.lastEntry);
  await page.keyboard.press("ArrowUp");
  assert.equal(await editor.innerText(), "perm people where fixed = 0");
});

visit("an error stops a script, and offers its fix", async (user) => {
  await user.enter("let a = 2\nperm 3 where fixd = 0\nlet a = 5");
  await user.sees("Not run");
  assert.equal(await user.log.locator(".fault").innerText(), "fixd");
  assert.equal(await user.valueOf("a"), "2");
  await user.click("Change to fixed", user.log);
  await user.sees("perm 3 where fixed = 0", user.log);
});

visit("Stop keeps the names, and their slow work is not done again", async (user) => {
  await user.ask(`let slow = ${SLOW}`);
  await user.ask("let f(n) = n + slow");
  await user.ask("let drawn = sample perm 20");
  const drawn = await user.valueOf("drawn");
  await user.ask("6 * 7");
  await user.enter(ENDLESS);
  await user.page.getByRole("progressbar").waitFor();
  await user.click("Stop");
  await user.sees("Stopped");
  assert.equal(await user.valueOf("ans"), "42");
  assert.equal(await user.valueOf("f(0)"), SLOW_VALUE);
  assert.equal(await user.valueOf("drawn"), drawn);
  const stored = await user.page.evaluate(() => JSON.stringify(localStorage));
  assert.ok(stored.includes(`let slow = ${SLOW_VALUE}`));
});

visit("a slow table shows its rows as they come, and keeps them when stopped", async (user) => {
  await user.enter("place n queens on (n)x(n) for n in {8, 30}");
  await user.log.getByRole("cell", { name: "92" }).waitFor();
  await user.page.keyboard.press("Escape");
  await user.sees("Stopped");
  assert.equal(await user.log.getByRole("cell", { name: "92" }).count(), 1);
});

visit("deep nesting and want of memory give an answer or an ordinary error", async (user) => {
  await user.ask("let kept = 5");
  await user.ask("let down(n) = if n = 0 then 0 else 1 + down(n - 1)");
  await user.ask("let never(n) = 1 + never(n + 1)");
  await user.ask("let whole(F, n) = if n = 0 then 0 else 1 + whole(F, n - 1)");
  assert.equal(await user.valueOf("down(20000)"), "20000");
  assert.equal(await user.valueOf(`${"(".repeat(190)}1${")".repeat(190)}`), "1");
  assert.match(await user.valueOf(`${"(".repeat(5000)}1`), /Error.*200/);
  assert.match(await user.valueOf("never(0)"), /Error.*deep/);
  assert.match(await user.valueOf("whole(perm 3, 100000)"), /Error.*too deep/);
  assert.match(await user.valueOf("sorted(1..10^10)"), /Error.*memory limit/);
  assert.match(await user.valueOf("size(sorted(1..10^7))"), /Error.*more memory than the browser/);
  assert.equal(await user.valueOf("kept"), "5");
});

visit("work survives a reload, is saved as a file, and can be cleared and had back", async (user) => {
  await user.ask("let n = 4 # people");
  await user.ask("perm n");
  await user.ask("perm m");
  await user.page.keyboard.insertText("n + ");
  await user.page.reload();
  await user.sees(/^24$/, user.log);
  await user.page.keyboard.press("End");
  assert.equal(await user.valueOf("1"), "5");

  const download = user.page.waitForEvent("download");
  await user.click("Save");
  assert.equal((await download).suggestedFilename(), "work.ways");
  const saved = readFileSync(await (await download).path(), "utf8");
  assert.equal(saved, "let n = 4 # people\nperm n\nn + 1\n");

  await user.click("More");
  await user.click("Clear the page");
  assert.equal(await user.log.innerText(), "");
  await user.click("Undo");
  assert.equal(await user.valueOf("n"), "4");
});

visit("a link runs apart from the reader's own work", async (user) => {
  await user.ask("let n = 3");
  await user.ask("n! + 100 % 7");
  await user.click("Share");
  await user.sees("Link copied");
  const { hash } = new URL(await user.clipboard());
  assert.equal(decodeURIComponent(hash), "#q=let n = 3\nn! + 100 % 7");

  await user.go(`#q=${encodeURIComponent("let n = 5; perm n")}+1`);
  await user.sees(/^720$/, user.log);
  assert.equal(await user.valueOf("n"), "5");
  await user.page.reload();
  await user.page.getByRole("link", { name: "Back to my work" }).click();
  await user.sees("100 % 7", user.log);
  assert.equal(await user.valueOf("n"), "3");
  assert.equal(await user.log.getByText("720").count(), 0);
});

visit("text from a link stays text", async (user) => {
  const markup = "<b id=made>x</b></script>";
  const text = `"${markup}"`;
  const uses = ["list", "explain", "show", "trace"].map((verb) => `${verb} perm {${text}, "y"}`);
  const script = [`# ${markup}`, text, `t for t in {${text}}`, ...uses, `1 / ${text}`].join("\n");
  await user.go(`#q=${encodeURIComponent(script)}`);
  await user.sees("Error", user.log.locator(".entry").nth(6));
  await user.sees(markup, user.log.locator(".value").first());
  assert.equal(await user.page.locator("#made").count(), 0);
});
