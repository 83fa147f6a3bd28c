// The controls that step through the table of a search.

import { button, element, scrollers, setIdle } from "./dom";

/** At first the whole search is shown. */
export function addStepper(table: HTMLTableElement): void {
  const rows = [...(table.tBodies[0]?.rows ?? [])];
  const box = element("div", { class: "trace-box" });
  const status = element("span", { class: "count" }, `${rows.length} steps`);
  const slider = element("input", { type: "range", min: "1", "aria-label": "Step" });
  slider.max = slider.value = String(rows.length);

  const goTo = (step: number): void => {
    slider.valueAsNumber = step;
    const shown = slider.valueAsNumber;
    rows.forEach((row, at) => {
      row.classList.toggle("later", at >= shown);
      row.classList.toggle("current", at === shown - 1);
    });
    const current = rows[shown - 1];
    const words = [...(current?.cells ?? [])].map((cell) => cell.textContent);
    const spoken = element("span", { class: "spoken" }, `: ${words[0] ?? ""}. ${words.at(-1) ?? ""}`);
    status.replaceChildren(`Step ${shown} of ${rows.length}`, spoken);
    box.scrollTop = (current?.offsetTop ?? 0) - box.clientHeight * 0.7;
    setIdle(back, shown === 1);
    setIdle(next, shown === rows.length);
  };
  const restart = button("From the start", () => {
    goTo(1);
    next.focus();
  });
  const back = button("Back", () => {
    goTo(slider.valueAsNumber - 1);
  });
  const next = button("Next", () => {
    goTo(slider.valueAsNumber + 1);
  });
  setIdle(next, true);
  slider.addEventListener("input", () => {
    goTo(slider.valueAsNumber);
  });

  table.replaceWith(element("div", { class: "controls" }, restart, back, next, slider, status), box);
  box.append(table);
  scrollers.observe(box);
}
