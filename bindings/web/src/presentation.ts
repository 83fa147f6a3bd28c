// Shows a sheet to a class, a step at a time: each question first, and then its answer.

import type { Secret } from "./cells";
import { byId, onClick, setIdle } from "./dom";

const FORWARD_KEYS = ["ArrowRight", "PageDown"];
const BACK_KEYS = ["ArrowLeft", "PageUp"];
/** The share of the screen that a long step moves by, so that a few lines stay in view. */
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
    byId("scroller").scrollTop = 0;
    this.draw();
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
    if (direction > 0 && this.scrollOn()) {
      return;
    }
    const step = this.step + direction;
    if (step < 0 || step > this.lastStep) {
      return;
    }
    this.step = step;
    const secret = this.draw();
    const isAnswer = step % 2 === 1;
    if (!isAnswer) {
      secret?.conceal();
    } else if (direction > 0) {
      await secret?.reveal();
    }
    if (isAnswer || direction < 0) {
      secret?.element.scrollIntoView({ block: "nearest" });
    } else {
      this.scrollOn();
    }
  }

  /** How far the step runs off the foot of the screen, in pixels. */
  private get overhang(): number {
    const last = this.secrets[Math.floor(this.step / 2)]?.element ?? this.page;
    const screen = byId("scroller").getBoundingClientRect();
    return Math.floor(last.getBoundingClientRect().bottom - screen.bottom);
  }

  /** Shows more of a step that runs off the screen, and says whether there was more. */
  private scrollOn(): boolean {
    const scroller = byId("scroller");
    const before = scroller.scrollTop;
    if (this.overhang > 0) {
      scroller.scrollBy(0, scroller.clientHeight * SCROLL_SHARE);
    }
    this.markEnds();
    return scroller.scrollTop > before;
  }

  private markEnds(): void {
    setIdle(byId("present-back"), this.step === 0);
    setIdle(byId("present-next"), this.step === this.lastStep && this.overhang <= 0);
  }

  /** Gives the secret that the step is about. The last step shows what follows them all. */
  private draw(): Secret | undefined {
    const secret = this.secrets[Math.floor(this.step / 2)];
    this.showUpTo(secret?.element);
    byId("present-count").textContent = `${this.step + 1} of ${this.lastStep + 1}`;
    this.markEnds();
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
