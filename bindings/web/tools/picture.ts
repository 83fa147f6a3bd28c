// Takes the picture of the built page that the README shows.

import { ADDRESS, launch } from "./browser";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 920, height: 790 }, deviceScaleFactor: 2 });
await page.goto(ADDRESS);
await page.addStyleTag({ content: "#welcome { display: none } .entry { border: 0 }" });
await page.getByRole("textbox").fill("paths king a3 -> f3 on 6x5");
await page.keyboard.press("Enter");
await page.getByRole("button", { name: "Show", exact: true }).click();
await page.getByRole("img").waitFor();
await page.getByRole("textbox").fill('explain perm "MISSISSIPPI"');
await page.locator("#editor .token-text").waitFor();
await page.screenshot({ path: "../../docs/playground.png" });
await browser.close();
