// The view of a lesson, or of a teacher's own sheet.

import { type Attempt, fillCell, type Secret } from "./cells";
import { byId, element, onClick, problem, scrollers, trusted } from "./dom";
import { reasonOf } from "./engine";
import { runner } from "./engines";
import { showHandout } from "./handout";
import { Stored } from "./outside";
import { Presentation } from "./presentation";
import { type Doc, hasFailed, type Opened } from "./protocol";

/** A student's answers, by the file's name and the cell's code. */
const attempts = new Stored<Record<string, string>>("attempts");

export class SheetView {
  private readonly page = byId("sheet-page");
  private readonly presentation = new Presentation(this.page);
  private doc: Doc | undefined;
  private secrets: Secret[] = [];

  constructor() {
    onClick("sheet-present", () => {
      this.present();
    });
    onClick("sheet-handout", () => this.doc && showHandout(this.doc));
  }

  /** Says whether it could be read and run. */
  async open(doc: Doc): Promise<boolean> {
    if (doc === this.doc) {
      return true;
    }
    this.doc = doc;
    this.page.replaceChildren();
    byId("sheet-name").textContent = doc.name;
    byId("sheet-remarks").replaceChildren();
    byId("sheet-actions").hidden = true;
    const opened = await runner.ask("open", doc).catch(unopened);
    if (doc !== this.doc) {
      return false;
    }
    byId("sheet-remarks").append(...opened.remarks.map((one) => problem(one, one.line || undefined)));
    if (hasFailed(opened.remarks)) {
      this.doc = undefined;
      this.page.append(element("h1", {}, "This file could not be opened"));
      return false;
    }
    this.show(opened, doc);
    return true;
  }

  present(): void {
    this.presentation.start(this.secrets);
  }

  leave(): void {
    this.presentation.end();
  }

  private show(opened: Opened, doc: Doc): void {
    const prose = trusted(opened.html, "prose");
    if (!prose.querySelector("h1")) {
      prose.prepend(element("h1", { class: "spoken" }, doc.name));
    }
    fitToPage(prose);
    this.secrets = [];
    for (const part of prose.querySelectorAll<HTMLElement>("[data-cell], .solution")) {
      const secret = part.matches(".solution") ? folded(part) : filled(part, opened, doc);
      if (secret && !secret.element.parentElement?.closest("details")) {
        this.secrets.push(secret);
      }
    }
    this.page.append(prose);
    byId("sheet-actions").hidden = false;
  }
}

function unopened(error: unknown): Opened {
  const remark = { isWarning: false, line: 0, message: reasonOf(error), help: null };
  return { title: "", html: "", cells: [], remarks: [remark] };
}

function fitToPage(prose: HTMLElement): void {
  for (const link of prose.querySelectorAll<HTMLAnchorElement>("a[href]:not([href^='#'])")) {
    link.target = "_blank";
    link.rel = "noopener noreferrer";
  }
  for (const box of prose.querySelectorAll("input[type=checkbox]")) {
    box.ariaLabel = "Done";
  }
  for (const wide of prose.querySelectorAll("table, math[display=block]")) {
    const holder = element("div", { class: "output" });
    wide.replaceWith(holder);
    holder.append(wide);
    scrollers.observe(holder);
  }
}

function filled(place: HTMLElement, { cells }: Opened, doc: Doc): Secret | null {
  const index = Number(place.dataset.cell);
  const cell = cells[index];
  if (!cell) {
    return null;
  }
  const key = `${doc.name}\n${cell.code.text}`;
  const attempt: Attempt = {
    text: attempts.read()?.[key] ?? "",
    keep: (text) => attempts.write({ ...attempts.read(), [key]: text }),
  };
  return fillCell(place, cell, { document: doc, index }, attempt);
}

/** Puts a solution behind a button. */
function folded(solution: HTMLElement): Secret {
  const fold = element("details", {}, element("summary", {}, "Written solution"));
  solution.replaceWith(fold);
  fold.append(solution);
  return {
    element: fold,
    reveal: () => void (fold.open = true),
    conceal: () => void (fold.open = false),
  };
}
