// The bar that shows slow work, with the button that stops it.

import { byId, capitalised, onClick, sentence } from "./dom";
import type { Engine } from "./engine";

/** Quicker work shows no bar, so that the page does not flicker. */
const QUIET_MILLISECONDS = 120;

export function showProgressOf(engine: Engine): void {
  const bar = byId("progress");
  const meter = byId("progress-meter");
  const activity = byId("progress-activity");
  const clock = byId("progress-clock");
  let ticker: number | undefined;

  engine.monitor = {
    started(): void {
      const began = performance.now();
      activity.textContent = "Working";
      meter.removeAttribute("value");
      clearInterval(ticker);
      ticker = window.setInterval(() => {
        bar.hidden = false;
        clock.textContent = `${Math.floor((performance.now() - began) / 1000)} s`;
      }, QUIET_MILLISECONDS);
    },
    heard(news): void {
      const words = news.forecast ?? (news.activity || "working");
      activity.replaceChildren(...sentence(capitalised(words)));
      if (news.done === null) {
        meter.removeAttribute("value");
      } else {
        meter.setAttribute("value", String(news.done));
      }
    },
    finished(): void {
      clearInterval(ticker);
      bar.hidden = true;
    },
  };

  onClick("stop", () => {
    engine.stop();
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented) {
      engine.stop();
    }
  });
}
