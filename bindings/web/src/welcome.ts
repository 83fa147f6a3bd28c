// The examples on the first screen.

import { button, byId, coloured, element } from "./dom";
import { assistant } from "./engines";

const EXAMPLES = [
  ["A king walks from a4 to d4 in three moves", "paths king a4 -> d4 on 8x8"],
  ["See the ways add up on the board", "show paths king a4 -> g4"],
  ["Get a worked solution", 'explain perm "MISSISSIPPI"'],
  ["Five hats, and nobody gets their own", "perm 5 where fixed = 0"],
  ["Find a formula, and prove it", 'coins n where not contains("HH") for n'],
  ["Chart the chances of three dice", "show prob dice 3d6 by sum"],
  ["Draw the necklaces of six beads", "show necklaces 6 of 2"],
  ["Step through a search", "trace place 4 queens on 4x4"],
] as const;

export function showExamples(run: (text: string) => void): void {
  for (const [question, text] of EXAMPLES) {
    const code = coloured({ text, tokens: [] });
    const action = (): void => {
      run(text);
    };
    const card = button(element("span", {}, question), action, "card");
    card.append(code);
    byId("examples").append(element("li", {}, card));
    whenSeen(byId("examples"), () => {
      colour(code, text);
    });
  }
}

/** A page that a link opens hides the examples, and has a better use for its first moments. */
function whenSeen(target: Element, action: () => void): void {
  const observer = new IntersectionObserver((changes) => {
    if (changes.some((change) => change.isIntersecting)) {
      observer.disconnect();
      action();
    }
  });
  observer.observe(target);
}

function colour(code: HTMLElement, text: string): void {
  assistant.ask("study", { before: [], text, cursor: 0 }).then(
    ({ tokens }) => {
      code.replaceWith(coloured({ text, tokens }));
    },
    // It is left without colours.
    () => undefined,
  );
}
