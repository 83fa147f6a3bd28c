// A log of statements with their results, and the names that they have made.

import { button, coloured, element } from "./dom";
import { freshSeed, reasonOf, Stopped } from "./engine";
import { runner } from "./engines";
import { type Code, hasFailed, type Step } from "./protocol";
import { emptyOutcome, errorWithoutPlace, type Outcome, Result } from "./result";

/** One statement, with its comments. */
export interface Entry {
  code: Code;
  seed: string;
  outcome: Outcome;
  /** Its result was too large to store, and can be worked out again. */
  isAbridged?: boolean;
}

export interface Owner {
  /** Offers a text for editing. */
  edit(text: string): void;
  changed(): void;
  /** An entry has gone, and the focus with it. */
  removed(): void;
}

export class Work {
  readonly element = element("div");
  entries: Entry[] = [];
  /** The inputs that have not finished, oldest first. */
  private readonly queue: string[] = [];

  constructor(private readonly owner: Owner) {}

  get isBusy(): boolean {
    return this.queue.length > 0;
  }

  /** The statements that succeeded. */
  get script(): string {
    return this.entries
      .filter(({ outcome }) => hasSucceeded(outcome))
      .map(({ code }) => code.text)
      .join("\n");
  }

  /** The steps that made the names which an entry has, or else which the next will have. */
  steps(upTo?: Entry): Step[] {
    const before = upTo ? this.entries.slice(0, this.entries.indexOf(upTo)) : this.entries;
    return before.flatMap(({ outcome }) => outcome.step ?? []);
  }

  /** Shows these entries in place of any others, without running them. */
  restore(entries: readonly Entry[]): void {
    this.entries = [];
    this.element.replaceChildren();
    for (const entry of entries) {
      this.addFinished(entry);
    }
  }

  /** Runs an input after those that came before it. */
  async submit(text: string, isFollowed = true): Promise<void> {
    if (this.queue.push(text.replace(/\r\n?/g, "\n")) > 1) {
      return;
    }
    for (let next = this.queue[0]; next !== undefined; next = this.queue[0]) {
      await this.run(next, isFollowed);
      this.queue.shift();
      this.owner.changed();
    }
  }

  private async run(text: string, isFollowed: boolean): Promise<void> {
    const statements = await this.divide(text);
    for (const [at, code] of statements.entries()) {
      const entry = newEntry(code, { interruption: "This did not finish." });
      const { box, result } = this.add(entry);
      const follow = (): void => {
        if (isFollowed) {
          box.scrollIntoView({ block: "nearest" });
        }
      };
      follow();
      entry.outcome = await result.run();
      box.firstElementChild?.replaceWith(query(entry));
      follow();
      if (!hasSucceeded(entry.outcome)) {
        this.addNotRun(statements.slice(at + 1).map((rest) => rest.text));
        return;
      }
    }
  }

  private async divide(text: string): Promise<Code[]> {
    try {
      return (await runner.ask("divide", { before: this.steps(), text })).entries;
    } catch (error) {
      const notices = [errorWithoutPlace(reasonOf(error))];
      const outcome = error instanceof Stopped ? { interruption: error.message } : { notices };
      this.addFinished(newEntry({ text, tokens: [] }, outcome));
      return [];
    }
  }

  private addNotRun(statements: string[]): void {
    if (statements.length > 0) {
      const code = { text: statements.join("\n"), tokens: [] };
      const interruption = "Not run, because the statement above did not succeed.";
      this.addFinished(newEntry(code, { interruption }));
    }
  }

  private addFinished(entry: Entry): void {
    this.add(entry).result.show(entry.outcome);
  }

  private add(entry: Entry): { box: HTMLElement; result: Result } {
    const box = element("div", { class: "entry" }, query(entry));
    const result: Result = new Result({
      text: entry.code.text,
      seed: entry.seed,
      place: () => ({ after: this.steps(entry) }),
      mend: (text) => void this.submit(text),
      extras: (outcome) => this.buttons(entry, outcome, box, result),
    });
    box.append(result.element);
    this.entries.push(entry);
    this.element.append(box);
    return { box, result };
  }

  private buttons(entry: Entry, outcome: Outcome, box: HTMLElement, result: Result): HTMLElement[] {
    const { text } = entry.code;
    const buttons = [];
    if (entry.isAbridged) {
      buttons.push(
        button("Show the result", () => {
          entry.isAbridged = false;
          return result.run();
        }),
      );
    }
    if (outcome.interruption !== undefined) {
      buttons.push(button("Run again", () => this.submit(text)));
    }
    const edit = (): void => {
      this.owner.edit(text);
    };
    const remove = (): void => {
      this.remove(entry, box);
    };
    // Later results may rest on a step, so an entry that has one can go only while it is the last.
    const removal = outcome.step ? "quiet only-if-last" : "quiet";
    return [...buttons, button("Edit", edit, "quiet"), button("Remove", remove, removal)];
  }

  private remove(entry: Entry, box: HTMLElement): void {
    this.entries.splice(this.entries.indexOf(entry), 1);
    box.remove();
    this.owner.removed();
    this.owner.changed();
  }
}

function newEntry(code: Code, outcome: Partial<Outcome>): Entry {
  return { code, seed: freshSeed(), outcome: { ...emptyOutcome(), ...outcome } };
}

function hasSucceeded(outcome: Outcome): boolean {
  return outcome.interruption === undefined && !hasFailed(outcome.notices);
}

function query({ code, outcome }: Entry): HTMLElement {
  return element("div", { class: "query" }, coloured(code, outcome.notices));
}
