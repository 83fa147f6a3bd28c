// What the tests share: a browser, and the things that a user does with the page.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import axe from "axe-core";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";

import { ADDRESS, launch } from "../tools/browser";

/** Like a phone, it gives an engine only 128 MiB. */
const browser = await launch(["--js-flags=--wasm-max-mem-pages=2048"]);
after(() => browser.close());

export class Visit {
  readonly log: Locator;

  constructor(readonly page: Page) {
    this.log = page.getByRole("log");
  }

  get lastEntry(): Locator {
    return this.log.locator(".entry").last();
  }

  async go(hash: string): Promise<void> {
    await this.page.goto(ADDRESS + hash);
  }

  async click(name: string, within: Locator | Page = this.page): Promise<void> {
    await within.getByRole("button", { name, exact: true }).click();
  }

  async enter(text: string): Promise<void> {
    await this.page.getByRole("textbox", { name: "Query" }).focus();
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Enter");
  }

  /** Enters one statement, and gives its entry once it has finished. */
  async ask(text: string): Promise<Locator> {
    const entry = this.log.locator(".entry").nth(await this.log.locator(".entry").count());
    await this.enter(text);
    await entry.getByRole("button", { name: "Edit" }).waitFor();
    return entry;
  }

  async valueOf(text: string): Promise<string> {
    return (await this.ask(text)).locator(".value, .notice").first().innerText();
  }

  async sees(text: string | RegExp, within: Locator | Page = this.page): Promise<void> {
    await within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  async open(files: Record<string, string | Buffer>): Promise<void> {
    const chosen = Object.entries(files).map(([name, contents]) => ({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(contents),
    }));
    await this.page.locator("input[type=file]").setInputFiles(chosen);
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Nothing for axe to report, and nothing wider than the window. */
  async isAccessible(): Promise<void> {
    await this.page.evaluate(axe.source);
    const found = await this.page.evaluate<axe.AxeResults>("axe.run({ iframes: false })");
    const places = (rule: axe.Result): string => rule.nodes.map((node) => node.html).join("\n");
    assert.deepEqual(found.violations.map((rule) => `${rule.id}: ${places(rule)}`), []);
    const overflow = (box: Element): number => box.scrollWidth - box.clientWidth;
    assert.equal(await this.page.locator("#scroller").evaluate(overflow), 0);
  }
}

/** A test with a page of its own. It fails if the page throws, or asks the network for anything. */
export function visit(
  name: string,
  body: (user: Visit) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  test(name, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ permissions, ...options });
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!/^(file|blob|data):/.test(request.url())) {
        faults.push(`it asked for ${request.url()}`);
      }
    });
    try {
      const user = new Visit(page);
      await user.go("");
      await body(user);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}
