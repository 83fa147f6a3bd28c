// Every view passes axe, at a phone's width and a projector's, in light and in dark.

import type { BrowserContextOptions } from "playwright-core";

import { visit } from "./visit";

const SCREENS: Record<string, BrowserContextOptions> = {
  "a phone, in the dark": { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
  "a projector": { viewport: { width: 1920, height: 1080 }, colorScheme: "light" },
};

const QUERIES = [
  "let n = 5",
  "perm n",
  'explain perm "MISSISSIPPI"',
  "show paths king a4 -> g4",
  "trace perm 4 where fixed = 0",
  "list perm 9",
  "prob dice 2d6 by sum",
  "n! for n in {60, 1000}",
  "perm 3 where fixd = 0",
];

for (const [screen, options] of Object.entries(SCREENS)) {
  visit(
    `every view is accessible on ${screen}`,
    async (user) => {
      await user.isAccessible();
      for (const query of QUERIES) {
        await user.ask(query);
      }
      await user.page.keyboard.type("perm 5 where fi");
      await user.page.getByRole("listbox").waitFor();
      await user.isAccessible();
      await user.go("#q=perm%203");
      await user.sees(/^6$/);
      await user.isAccessible();
      for (const [view, search] of Object.entries({ cookbook: "table", reference: "perm" })) {
        await user.go(`#${view}`);
        await user.page.getByRole("button", { name: /^Run / }).first().waitFor();
        await user.page.getByRole("searchbox").fill(search);
        await user.sees(/^\d+ found/);
        await user.isAccessible();
      }
      await user.go("#lessons");
      await user.isAccessible();
      await user.go("#lesson-1");
      for (const name of ["Run", "Hint", "Solution"]) {
        await user.page.getByRole("button", { name, exact: true }).first().click();
      }
      await user.isAccessible();
      await user.click("Handout");
      await user.page.getByRole("dialog").waitFor();
      await user.isAccessible();
      await user.click("Close");
      await user.click("Present");
      await user.isAccessible();
    },
    options,
  );
}
