// Shows a sheet to a class, a step at a time: each question first, and then its answer.

import type { Secret } from "./cells";
import { byId, onClick, setIdle } from "./dom";

const FORWARD_KEYS = ["ArrowRight", "PageDown"];
const BACK_KEYS = ["ArrowLeft", "PageUp"];
/** The share of the screen that a long answer moves by, so that a few lines stay in view. */
const SCROLL_SHARE = 0.8;

export class Presentation {
  private secrets: Secret[] = [];
  /** Step 2n shows the sheet as far as secret n, and the step after it reveals that. */
  private step = 0;

  constructor(private readonly page: HTMLElement) {
    onClick("present-next", () => this.move(1));
    onClick("present-back", () => this.move(-1));
    onClick("present-end", () => {
      this.end();
    });
    addEventListener("keydown", (event) => void this.press(event), { capture: true });
  }

  private get isOn(): boolean {
    return document.body.classList.contains("presenting");
  }

  private get lastStep(): number {
    return 2 * this.secrets.length;
  }

  start(secrets: Secret[]): void {
    this.secrets = secrets;
    for (const secret of secrets) {
      secret.conceal();
    }
    this.step = 0;
    document.body.classList.add("presenting");
    this.draw();
    byId("scroller").scrollTop = 0;
    byId("present-next").focus();
  }

  end(): void {
    if (this.isOn) {
      document.body.classList.remove("presenting");
      this.showUpTo(undefined);
      byId("sheet-present").focus({ preventScroll: true });
    }
  }

  private async move(direction: -1 | 1): Promise<void> {
    if (direction > 0 && this.scrollThroughAnswer()) {
      return;
    }
    const step = this.step + direction;
    if (step < 0 || step > this.lastStep) {
      return;
    }
    this.step = step;
    const secret = this.draw();
    if (step % 2 === 0) {
      secret?.conceal();
    } else if (direction > 0) {
      await secret?.reveal();
    }
    (secret?.element ?? this.page.lastElementChild)?.scrollIntoView({ block: "nearest" });
  }

  /** Shows more of an answer that runs off the screen, and says whether there was more. */
  private scrollThroughAnswer(): boolean {
    const answer = this.step % 2 === 1 ? this.secrets[(this.step - 1) / 2] : undefined;
    const scroller = byId("scroller");
    const screen = scroller.getBoundingClientRect();
    if (!answer || answer.element.getBoundingClientRect().bottom <= screen.bottom) {
      return false;
    }
    const before = scroller.scrollTop;
    scroller.scrollBy(0, screen.height * SCROLL_SHARE);
    return scroller.scrollTop > before;
  }

  /** Gives the secret that the step is about. The last step shows what follows them all. */
  private draw(): Secret | undefined {
    const secret = this.secrets[Math.floor(this.step / 2)];
    this.showUpTo(secret?.element);
    byId("present-count").textContent = `${this.step + 1} of ${this.lastStep + 1}`;
    setIdle(byId("present-back"), this.step === 0);
    setIdle(byId("present-next"), this.step === this.lastStep);
    return secret;
  }

  private showUpTo(last: Element | undefined): void {
    for (const hidden of this.page.querySelectorAll(".coming")) {
      hidden.classList.remove("coming");
    }
    for (let part = last; part && part !== this.page; part = part.parentElement ?? undefined) {
      for (let later = part.nextElementSibling; later; later = later.nextElementSibling) {
        later.classList.add("coming");
      }
    }
  }

  private async press(event: KeyboardEvent): Promise<void> {
    const target = event.target as Element;
    if (!this.isOn || target.closest(".cm-editor, input")) {
      return;
    }
    const isSpace = event.key === " " && !target.closest("button, summary");
    if (event.key === "Escape" && byId("progress").hidden) {
      this.end();
    } else if (isSpace || FORWARD_KEYS.includes(event.key)) {
      event.preventDefault();
      await this.move(1);
    } else if (BACK_KEYS.includes(event.key)) {
      event.preventDefault();
      await this.move(-1);
    }
  }
}
