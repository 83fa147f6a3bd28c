// The live parts of a sheet: a query to run and change, or a question to answer.

import { button, coloured, element, scrolling, setIdle } from "./dom";
import { Editor } from "./editor";
import { freshSeed, reasonOf } from "./engine";
import { runner } from "./engines";
import type { Cell, CellAddress, Question, Verdict } from "./protocol";
import { Result } from "./result";

/** Something whose answer a presentation holds back, and then shows. */
export interface Secret {
  element: HTMLElement;
  reveal(): Promise<void> | void;
  conceal(): void;
}

/** Where a student's attempt at a question is kept. */
export interface Attempt {
  text: string;
  keep(text: string): void;
}

/** Fills the cell's place. A definition has no secret. */
export function fillCell(
  place: HTMLElement,
  cell: Cell,
  address: CellAddress,
  attempt: Attempt,
): Secret | null {
  if (cell.question) {
    return new Exercise(place, cell, cell.question, address, attempt);
  }
  if (cell.prints) {
    return queryCell(place, cell, address);
  }
  place.append(element("div", { class: "field fixed" }, coloured(cell.code)));
  return null;
}

function queryCell(place: HTMLElement, cell: Cell, address: CellAddress): Secret {
  const holder = element("div", { "aria-live": "polite" });
  const reveal = (): Promise<void> => runInto(holder, editor, address);
  const editor = new Editor({ label: "Query", text: cell.code.text, run: () => void reveal() });
  const field = element("div", { class: "field" }, editor.view.dom, button("Run", reveal));
  place.append(field, holder);
  const conceal = (): void => {
    holder.replaceChildren();
  };
  return { element: place, reveal, conceal };
}

async function runInto(holder: HTMLElement, editor: Editor, cell: CellAddress): Promise<void> {
  const result = new Result({
    text: editor.text,
    seed: freshSeed(),
    place: () => ({ cell }),
    mend: (text) => {
      editor.text = text;
      void runInto(holder, editor, cell);
    },
  });
  holder.replaceChildren(result.element);
  await result.run();
}

class Exercise implements Secret {
  private readonly editor: Editor;
  private readonly feedback = element("div", { "aria-live": "polite" });
  private readonly hints = element("ol", { class: "hints" });
  private readonly solution = element("div");
  private readonly solutionButton = button("Solution", () => {
    if (this.solution.hasChildNodes()) {
      this.conceal();
    } else {
      this.reveal();
      this.element.scrollIntoView({ block: "nearest" });
    }
  });

  constructor(
    readonly element: HTMLElement,
    private readonly cell: Cell,
    private readonly question: Question,
    private readonly address: CellAddress,
    private readonly attempt: Attempt,
  ) {
    const run = (): void => void this.check();
    const placeholder = "A number or an expression";
    this.editor = new Editor({ label: "Your answer", placeholder, text: attempt.text, run });
    this.build(run);
    this.conceal();
    if (attempt.text) {
      run();
    }
  }

  reveal(): void {
    const worked = scrolling(`<div class="answer">${this.question.solution}</div>`);
    const query = coloured(this.cell.code);
    this.solution.replaceChildren(element("div", { class: "sequel" }, query, worked));
    this.solutionButton.ariaExpanded = "true";
  }

  conceal(): void {
    this.solution.replaceChildren();
    this.solutionButton.ariaExpanded = "false";
  }

  private build(check: () => void): void {
    if (this.question.canBeMarked) {
      const submit = button("Check", check, "chip primary");
      const field = element("div", { class: "field" }, this.editor.view.dom, submit);
      this.element.append(field, this.feedback);
    }
    const help = this.question.hints.length > 0 ? this.hintButton() : null;
    this.element.append(
      element("div", { class: "controls" }, help, this.solutionButton),
      element("div", { "aria-live": "polite" }, this.hints, this.solution),
    );
  }

  private hintButton(): HTMLElement {
    const coming = [...this.question.hints];
    const next = button("Hint", () => {
      const hint = coming.shift();
      if (hint !== undefined) {
        this.hints.append(element("li", {}, scrolling(hint)));
      }
      next.textContent = coming.length > 0 ? "Another hint" : "No more hints";
      setIdle(next, coming.length === 0);
    });
    return next;
  }

  /** What is no attempt, such as a listing, is run as a query. */
  private async check(): Promise<void> {
    const attempt = this.editor.text;
    this.attempt.keep(attempt);
    this.feedback.replaceChildren();
    if (attempt.trim() === "") {
      return;
    }
    try {
      const verdict = await runner.ask("mark", { cell: this.address, attempt });
      if (verdict.mark === "noAttempt") {
        await runInto(this.feedback, this.editor, this.address);
        return;
      }
      const words = wordsFor(verdict, attempt);
      this.feedback.replaceChildren(element("p", { class: `verdict ${verdict.mark}` }, words));
    } catch (error) {
      this.feedback.replaceChildren(element("p", { class: "notice" }, reasonOf(error)));
    }
  }
}

function wordsFor(verdict: Exclude<Verdict, { mark: "noAttempt" }>, attempt: string): string {
  if (verdict.mark === "right") {
    return "Right.";
  }
  const isPlain = verdict.value === null || verdict.value === attempt.trim();
  return isPlain ? "Not yet." : `Not yet. That comes to ${verdict.value ?? ""}.`;
}
