// Makes elements. A string always becomes text: only `trusted` reads HTML.

import type { Code, Range } from "./protocol";

const MOST_LABELS_SPOKEN = 100;

type Child = Node | string | null;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, value);
  }
  made.append(...children.filter((child) => child !== null));
  return made;
}

export function button(label: Child, action: () => unknown, style = "chip"): HTMLButtonElement {
  const made = element("button", { type: "button", class: style }, label);
  made.addEventListener("click", () => {
    void action();
  });
  return made;
}

/** Makes a button do nothing. Unlike a disabled one, it keeps the focus. */
export function setIdle(control: HTMLElement, isIdle: boolean): void {
  control.setAttribute("aria-disabled", String(isIdle));
}

/** An element of `index.html`. */
export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

export function onClick(id: string, action: () => unknown): void {
  byId(id).addEventListener("click", () => {
    void action();
  });
}

/** HTML from the engine, which has escaped or sanitised whatever a user wrote. */
export function trusted(html: string, style: string): HTMLElement {
  const holder = element("div", { class: style });
  holder.innerHTML = html;
  for (const image of holder.querySelectorAll("figure svg")) {
    const caption = image.closest("figure")?.querySelector("figcaption")?.textContent;
    image.setAttribute("role", "img");
    const labels = [...image.querySelectorAll("text")].map((label) => label.textContent);
    const words = [caption ?? "A picture", ...labels.slice(0, MOST_LABELS_SPOKEN)];
    image.setAttribute("aria-label", words.join(", "));
  }
  return holder;
}

/** The same, in a box that scrolls sideways if it must. */
export function scrolling(html: string): HTMLElement {
  const box = element("div", { class: "output" }, trusted(html, "ways"));
  scrollers.observe(box);
  return box;
}

/** Lets the keyboard reach a box whenever it has more than it shows. */
export const scrollers = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    const isWider = target.scrollWidth > target.clientWidth;
    if (isWider || target.scrollHeight > target.clientHeight) {
      target.setAttribute("tabindex", "0");
    } else {
      target.removeAttribute("tabindex");
    }
  }
});

/** A sentence, with what it quotes between backticks set as code. */
export function sentence(words: string): Node[] {
  const runs = words.split("`");
  if (runs.length % 2 === 0) {
    return [new Text(words)];
  }
  return runs.map((run, at) => (at % 2 === 0 ? new Text(run) : element("code", {}, run)));
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Code in its colours, with a line under each of the `faults`. */
export function coloured(code: Code, faults: readonly Range[] = []): HTMLElement {
  const classes = new Array<string>(code.text.length).fill("");
  for (const token of code.tokens) {
    classes.fill(`token-${token.class}`, token.from, token.to);
  }
  for (const { from, to } of faults) {
    classes.fill("fault", from, to);
  }
  const made = element("code", { class: "code" });
  let start = 0;
  classes.forEach((style, at) => {
    if (style !== classes[at + 1]) {
      const run = code.text.slice(start, at + 1);
      made.append(style ? element("span", { class: style }, run) : run);
      start = at + 1;
    }
  });
  return made;
}

/** An error or a warning. */
export function problem(
  { isWarning, message, help }: { isWarning: boolean; message: string; help: string | null },
  line?: number,
): HTMLElement {
  const kind = isWarning ? "warning" : "error";
  const heading = capitalised(kind) + (line === undefined ? ":" : ` on line ${line}:`);
  return element(
    "div",
    { class: `notice ${kind}` },
    element("p", {}, element("strong", {}, heading), " ", ...sentence(message)),
    help === null ? null : element("p", { class: "help" }, ...sentence(capitalised(help))),
  );
}
