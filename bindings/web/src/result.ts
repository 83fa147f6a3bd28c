// One query's result, wherever it is shown: with its problems, its pages, and what to ask next.

import {
  button,
  capitalised,
  coloured,
  element,
  problem,
  scrollers,
  sentence,
  setIdle,
  trusted,
} from "./dom";
import { freshSeed, reasonOf, Stopped } from "./engine";
import { runner } from "./engines";
import { copy } from "./outside";
import type { Answer, FollowUp, Notice, Place } from "./protocol";
import { addStepper } from "./trace";

const LINES_TO_A_PAGE = 60;

export interface Subject {
  text: string;
  seed: string;
  place(): Place;
  /** Runs the text as a quick fix has changed it. */
  mend?: (text: string) => void;
  /** Buttons to go after the result's own. */
  extras?: (outcome: Outcome) => HTMLElement[];
}

/** An answer, or as much of one as there was when the run ended. */
export interface Outcome extends Answer {
  /** Why it did not run to its end, if that was no error. */
  interruption?: string;
}

export function emptyOutcome(): Outcome {
  const page = { lines: 0, isCut: false, total: null };
  return { html: "", text: "", notices: [], followUps: [], step: null, ...page };
}

export function errorWithoutPlace(message: string): Notice {
  return { from: 0, to: 0, isWarning: false, message, help: null, fixes: [] };
}

export class Result {
  private readonly output = element("div", { class: "output" });
  private readonly notices = element("div");
  private readonly pager = element("div", { class: "controls" });
  private readonly actions = element("div", { class: "controls" });
  private readonly sequel = element("div", { class: "sequel" });
  readonly element = element(
    "div",
    { class: "result" },
    this.output,
    this.notices,
    this.pager,
    this.actions,
    this.sequel,
  );

  private skip = 0;
  private shown = emptyOutcome();
  private readonly extent = element("span", { class: "count" });
  private readonly previous = button("Previous", () => this.turnPage(-1));
  private readonly next = button("Next", () => this.turnPage(1));

  constructor(private readonly subject: Subject) {
    scrollers.observe(this.output);
  }

  async run(): Promise<Outcome> {
    const outcome = await this.ask();
    this.show(outcome);
    return outcome;
  }

  show(outcome: Outcome): void {
    this.showPage(outcome);
    if (outcome.isCut) {
      this.pager.replaceChildren(this.previous, this.next, this.extent);
    }
    this.actions.replaceChildren(
      ...outcome.followUps.map((followUp) => this.followUpButton(followUp)),
      ...(outcome.text ? [this.copyButton()] : []),
      ...(this.subject.extras?.(outcome) ?? []),
    );
  }

  private async ask(): Promise<Outcome> {
    const { text, seed } = this.subject;
    const query = { text, seed, window: { skip: this.skip, lines: LINES_TO_A_PAGE } };
    let html = "";
    this.element.classList.add("waiting");
    try {
      return await runner.ask("run", { place: this.subject.place(), query }, (news) => {
        if (news.html !== null) {
          html = news.html;
          this.output.replaceChildren(trusted(html, "ways"));
        }
      });
    } catch (error) {
      if (error instanceof Stopped) {
        return { ...emptyOutcome(), html, interruption: error.message };
      }
      return { ...emptyOutcome(), html, notices: [errorWithoutPlace(reasonOf(error))] };
    } finally {
      this.element.classList.remove("waiting");
    }
  }

  private showPage(outcome: Outcome): void {
    this.shown = outcome;
    this.output.replaceChildren(...(outcome.html ? [trusted(outcome.html, "ways")] : []));
    this.output.querySelectorAll<HTMLTableElement>("table.trace").forEach(addStepper);
    this.notices.replaceChildren(...outcome.notices.map((notice) => this.notice(notice)));
    if (outcome.interruption !== undefined) {
      this.notices.append(element("p", { class: "notice" }, outcome.interruption));
    }
    const last = this.skip + outcome.lines;
    const total = outcome.isCut ? outcome.total : String(last);
    const range = `${this.skip + 1} to ${last}`;
    this.extent.textContent = total === null ? range : `${range} of ${total}`;
    this.extent.hidden = outcome.lines === 0;
    setIdle(this.previous, this.skip === 0);
    setIdle(this.next, !outcome.isCut);
  }

  private async turnPage(direction: -1 | 1): Promise<void> {
    const canTurn = direction < 0 ? this.skip > 0 : this.shown.isCut;
    if (!canTurn || this.element.classList.contains("waiting")) {
      return;
    }
    this.skip += direction * LINES_TO_A_PAGE;
    this.showPage(await this.ask());
    this.pager.scrollIntoView({ block: "nearest" });
  }

  private notice(notice: Notice): HTMLElement {
    const { text, mend } = this.subject;
    const line = text.slice(0, notice.from).split("\n").length;
    const box = problem(notice, text.includes("\n") ? line : undefined);
    for (const { from, to, insert, title } of mend ? notice.fixes : []) {
      const mended = text.slice(0, from) + insert + text.slice(to);
      box.append(button(element("span", {}, ...sentence(title)), () => mend?.(mended)));
    }
    return box;
  }

  private copyButton(): HTMLElement {
    const isShortened = this.output.querySelector(".shortened") !== null;
    const action = (): Promise<void> => copy(this.shown.text.trimEnd(), "Copied.");
    return button(isShortened ? "Copy every digit" : "Copy", action, isShortened ? "chip" : "quiet");
  }

  /** It opens the follow-up under the result, with the same names, and closes it again. */
  private followUpButton({ verb, query }: FollowUp): HTMLElement {
    const toggle = button(capitalised(verb), async () => {
      const wasOpen = toggle.ariaExpanded === "true";
      for (const other of this.actions.querySelectorAll("[aria-expanded]")) {
        other.ariaExpanded = String(other === toggle && !wasOpen);
      }
      this.sequel.replaceChildren();
      if (wasOpen) {
        return;
      }
      const place = (): Place => this.subject.place();
      const result = new Result({ text: query.text, seed: freshSeed(), place });
      this.sequel.append(coloured(query), result.element);
      await result.run();
      this.sequel.scrollIntoView({ block: "nearest" });
    });
    toggle.ariaExpanded = "false";
    return toggle;
  }
}
