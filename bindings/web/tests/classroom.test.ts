// The library, and the page as a teacher uses it.

import assert from "node:assert/strict";

import { visit } from "./visit";

const SHEET = `# Week 1

\`\`\`ways hidden
let n = random(4..4)
\`\`\`

Order \`{ways} n\` books, where $n! = n (n-1)!$. <b onclick="alert(1)">Bold</b><script>alert(1)</script>

\`\`\`ways
perm n + 1
\`\`\`

Now choose two of them.

\`\`\`ways answer
choose 2 of n
\`\`\`

::: solution
Halve the ordered pairs.
:::

The end.
`;

visit("the cookbook and the reference are searched, and their examples run", async (user) => {
  const { page } = user;
  await page.getByRole("link", { name: "Cookbook", exact: true }).first().click();
  await page.getByRole("searchbox").fill("seat people around a circular table");
  await user.sees("Nearest first");
  await user.click("Run perm 6 up to rotation");
  await user.sees(/^120$/);
  await user.click("Edit in the playground");
  assert.equal(await page.getByRole("textbox").innerText(), "perm 6 up to rotation");

  await page.getByRole("textbox").fill("help combinations");
  await page.keyboard.press("Enter");
  await user.sees(/^\d+ found/, page.locator("#reference-view"));
  assert.match(await page.getByRole("heading", { level: 3 }).first().innerText(), /^choose/);
});

visit("every lesson opens, has questions, and leads to the next", async (user) => {
  await user.go("#lessons");
  const links = user.page.locator("#lesson-list a");
  await links.first().waitFor();
  const titles = await links.allTextContents();
  await links.first().click();
  for (const title of titles) {
    await user.page.getByRole("heading", { name: title.replace(/^\d+ /, ""), level: 1 }).waitFor();
    assert.ok((await user.page.getByRole("button", { name: "Check" }).count()) > 0);
    await user.page.locator("#next-lesson").click();
  }
  await links.first().waitFor();
});

visit("an exercise takes any expression, gives hints, and remembers", async (user) => {
  await user.open({ "week.md": SHEET });
  const answer = user.page.getByRole("textbox", { name: "Your answer" });
  await answer.fill("4 * 3");
  await user.click("Check");
  await user.sees("Not yet. That comes to 12.");
  await user.click("Hint");
  await user.sees("The method");
  await answer.fill("4 * 3 / 2");
  await answer.press("Enter");
  await user.sees("Right.");
  await user.page.reload();
  await user.sees("Right.");
  assert.equal(await user.page.locator("article script, article [onclick]").count(), 0);
});

visit("a sheet is presented with each answer held back", async (user) => {
  const { page } = user;
  const article = page.getByRole("article");
  await user.open({ "week.md": SHEET });
  await user.click("Present");
  assert.match(await article.innerText(), /Order 4 books/);
  assert.doesNotMatch(await article.innerText(), /120|Now choose/);
  await page.keyboard.press("ArrowRight");
  await user.sees(/^120$/);
  await page.keyboard.press("ArrowRight");
  await user.sees("Now choose");
  assert.doesNotMatch(await article.innerText(), /Method|Halve/);
  for (const next of ["Method", "Written solution", "Halve", "The end."]) {
    await page.keyboard.press("PageDown");
    await user.sees(next);
  }
  await page.keyboard.press("Escape");
  await page.getByRole("navigation").waitFor();
});

visit("a presentation goes through the whole of a long answer before it moves on", async (user) => {
  const { page } = user;
  await user.open({ "long.md": "```ways\nn^2 for n in 1..40\n```\n\nThe end." });
  await user.click("Present");
  await user.click("Next");
  await user.sees(/^1600$/);
  const lastRow = page.getByRole("row").last();
  const isBelow = (row: Element): boolean => row.getBoundingClientRect().bottom > innerHeight;
  assert.ok(await lastRow.evaluate(isBelow));
  while (await lastRow.evaluate(isBelow)) {
    await user.click("Next");
    assert.equal(await page.locator("#present-count").innerText(), "2 of 3");
  }
});

visit("a presentation skips none of a long text, before a question or after the last", async (user) => {
  const { page } = user;
  const lines = (word: string): string[] => Array.from({ length: 30 }, (_, at) => `${word} ${at}`);
  const parts = [...lines("Opening"), "```ways\nperm 3\n```", ...lines("Middle"), "```ways\nperm 4\n```"];
  await user.open({ "long.md": [...parts, ...lines("Closing")].join("\n\n") });
  await user.click("Present");
  const onScreen = (paragraphs: Element[]): string[] => {
    const screen = document.getElementById("scroller")?.clientHeight ?? 0;
    const seen = paragraphs.filter((one) => {
      const { top, bottom, height } = one.getBoundingClientRect();
      return height > 0 && top >= 0 && bottom <= screen;
    });
    return seen.map((one) => one.textContent);
  };
  const paragraphs = page.locator(".prose > p");
  const seen = new Set(await paragraphs.evaluateAll(onScreen));
  while (await page.getByRole("button", { name: "Next" }).isEnabled()) {
    await user.click("Next");
    await page.locator(".waiting").waitFor({ state: "detached" });
    (await paragraphs.evaluateAll(onScreen)).forEach((line) => seen.add(line));
  }
  assert.deepEqual([...seen], ["Opening", "Middle", "Closing"].flatMap(lines));
});

visit("a handout is the students' copy until the key is chosen", async (user) => {
  const paper = user.page.frameLocator("iframe").locator("body");
  await user.open({ "week.md": SHEET });
  await user.click("Handout");
  await user.sees("Order 4 books", paper);
  assert.doesNotMatch(await paper.innerHTML(), /Halve|choose 2|>120</);
  const fontsOf = async ({ ownerDocument }: Element): Promise<number> =>
    (await ownerDocument.fonts.load('1em "STIX Two Math"')).length;
  assert.equal(await paper.evaluate(fontsOf), 1);
  await user.page.getByLabel("With answers").check();
  await user.sees("Halve", paper);
  await user.page.evaluate("frames[0].print = () => (document.title = 'printed'), null");
  await user.click("Print");
  assert.equal(await user.page.title(), "printed");
});

visit("a script is run apart, in the encoding that it was saved in, and presented", async (user) => {
  await user.open({ "talk.txt": Buffer.from('\ufeff# Café orders\r\nperm "éab"\r\n', "utf16le") });
  await user.sees("A script from talk.txt");
  await user.sees(/^6$/, user.log);
  await user.click("More");
  await user.click("Present step by step");
  await user.sees("Café orders", user.page.getByRole("article"));
  await user.click("Next");
  await user.sees(/^6$/, user.page.getByRole("article"));
});

visit("a file that cannot be used says why", async (user) => {
  await user.open({ "bad.md": "Text\n\n```ways\nperm (\n```\n" });
  await user.sees(/Error on line [45]/);
  await user.open({ "photo.ways": Buffer.from([0xff, 0xd8, 0xff, 0]) });
  await user.sees("save it as UTF-8");
  await user.open({ "large.ways": Buffer.from("perm 4".padEnd(1 << 20)) });
  await user.sees(/^24$/, user.log);
  await user.open({ "huge.ways": Buffer.alloc((1 << 20) + 1, " ") });
  await user.sees("larger than the limit of 1 MiB");

  const sheet = "![A dot](figures/dot.svg)";
  await user.open({ "dot.md": sheet });
  await user.sees("choose the image dot.svg along with the sheet");
  const dot = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
  await user.open({ "dot.md": sheet, "dot.svg": dot });
  await user.page.getByRole("img", { name: "A dot" }).waitFor();
});
