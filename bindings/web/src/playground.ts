// The main view: the reader's own work, which is stored, or a guest script, which is not.

import { byId, onClick } from "./dom";
import { runner } from "./engines";
import { linkTo } from "./link";
import { copy, download, Stored, toast } from "./outside";
import { Prompt } from "./prompt";
import { type Entry, Work } from "./work";

/** In characters. The browser stores a few million in all. */
const LARGEST_STORED_RESULT = 40_000;

const stored = new Stored<Entry[]>("entries");

/** The ways out of what is in view. */
export interface Exits {
  /** To the reader's own work. */
  home(): void;
  /** To the reference, searched for these words. */
  help(words: string): void;
}

export class Playground {
  private readonly own = this.newWork();
  private guest: { work: Work; name: string; text: string } | undefined;
  private readonly prompt = new Prompt(
    () => this.work.steps(),
    (text) => {
      this.take(text);
    },
  );

  constructor(private readonly exits: Exits) {
    this.own.restore(stored.read() ?? []);
    stored.onChange(() => {
      if (!this.own.isBusy) {
        this.own.restore(stored.read() ?? []);
      }
    });
    addEventListener("pagehide", () => {
      if (this.own.isBusy) {
        this.store();
      }
    });
    onClick("keep-guest", () => {
      const { text } = this.script;
      exits.home();
      this.run(text);
    });
    this.showOwn();
  }

  /** What is in view, as a script. With nothing run yet, that is what has been typed. */
  get script(): { name: string; text: string } {
    const text = [this.work.script, this.guest?.text, this.prompt.text].find(Boolean) ?? "";
    const stem = this.guest?.name.replace(/\.[^.]*$/, "") ?? "work";
    return { name: `${stem}.ways`, text };
  }

  private get work(): Work {
    return this.guest?.work ?? this.own;
  }

  run(text: string): void {
    void this.work.submit(text);
    this.prompt.focus();
  }

  edit(text: string): void {
    this.prompt.offer(text);
  }

  focus(): void {
    this.prompt.focus();
  }

  /** Goes to the latest entry, ready for typing. */
  resume(): void {
    this.work.element.lastElementChild?.scrollIntoView({ block: "nearest" });
    this.prompt.focus();
  }

  showOwn(): void {
    this.setGuest(undefined);
  }

  /** Runs a script from a link or a file, apart from the reader's own work. */
  showGuest(name: string, text: string, origin: string): void {
    const work = this.newWork();
    this.setGuest({ work, name, text });
    byId("guest-origin").textContent = origin;
    void work.submit(text, false);
  }

  save(): void {
    this.withScript(({ name, text }) => {
      download(name, `${text}\n`);
    });
  }

  share(): void {
    this.withScript(({ text }) => {
      const isOnDisk = location.protocol === "file:";
      const caveat = isOnDisk ? " It points to this file, so it works on this computer." : "";
      void copy(linkTo(text), `Link copied.${caveat}`);
    });
  }

  withScript(action: (script: { name: string; text: string }) => void): void {
    if (this.script.text.trim() === "") {
      toast("There is nothing here yet. Run a query first.");
    } else {
      action(this.script);
    }
  }

  async clear(): Promise<void> {
    const { work } = this;
    while (work.isBusy) {
      runner.stop();
      await new Promise((resolve) => setTimeout(resolve));
    }
    const { entries } = work;
    const restore = (restored: Entry[]): void => {
      work.restore(restored);
      this.store();
    };
    restore([]);
    toast("The results and names are cleared.", {
      label: "Undo",
      action: () => {
        restore([...entries, ...work.entries]);
      },
    });
  }

  /** `help` is no query, but it is what people try first, and the REPL takes it. */
  private take(text: string): void {
    const asked = /^\s*help\b([\p{L} ]*)$/iu.exec(text);
    if (asked) {
      this.exits.help(asked[1]?.trim() ?? "");
    } else {
      void this.work.submit(text);
    }
  }

  private setGuest(guest: typeof this.guest): void {
    if (this.guest?.work.isBusy) {
      runner.stop();
    }
    this.guest = guest;
    byId("guest").hidden = !guest;
    byId("welcome").hidden = Boolean(guest);
    if (!this.work.element.isConnected) {
      byId("log").replaceChildren(this.work.element);
    }
  }

  private newWork(): Work {
    const work: Work = new Work({
      edit: (text) => {
        this.edit(text);
      },
      changed: () => {
        if (work === this.own) {
          this.store();
        }
      },
      removed: () => {
        this.prompt.focus();
      },
    });
    return work;
  }

  private store(): void {
    const isStored = [LARGEST_STORED_RESULT, 0].some((largest) =>
      stored.write(this.own.entries.map((entry) => abridged(entry, largest))),
    );
    if (!isStored) {
      toast("This browser will not keep your work. Save it as a file before you leave.");
    }
  }
}

/** The entry without its result, if that has more than `largest` characters. */
function abridged(entry: Entry, largest: number): Entry {
  const { outcome } = entry;
  if (outcome.html.length + outcome.text.length <= largest) {
    return entry;
  }
  return { ...entry, isAbridged: true, outcome: { ...outcome, html: "", text: "", isCut: false } };
}
