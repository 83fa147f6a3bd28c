// The list of lessons, the cookbook and the reference.

import { button, byId, capitalised, coloured, element, sentence } from "./dom";
import { freshSeed } from "./engine";
import { assistant } from "./engines";
import type { Code, Lesson, Library, Recipe, Word } from "./protocol";
import { Result } from "./result";

type Edit = (text: string) => void;

export function showLibrary({ lessons, reference }: Library, edit: Edit): void {
  byId("lesson-list").append(...lessons.map(lessonCard));
  showCookbook(edit);
  showReference(reference, edit);
}

function lessonCard({ title }: Lesson, at: number): HTMLElement {
  const number = element("span", { class: "numeral" }, String(at + 1));
  const link = element("a", { class: "card", href: `#lesson-${at + 1}` }, number, " ", title);
  return element("li", {}, link);
}

/** A section for each title, in the order in which the titles first come. */
function sections<Thing>(
  things: Thing[],
  titleOf: (thing: Thing) => string,
  item: (thing: Thing) => HTMLElement,
): HTMLElement[] {
  return [...new Set(things.map(titleOf))].map((title) => {
    const items = things.filter((thing) => titleOf(thing) === title).map(item);
    return element("section", {}, element("h2", {}, title), element("ul", {}, ...items));
  });
}

function showTally(id: string, search: string, found: number): void {
  const tally = found === 0 ? "Nothing matches. Try other words." : `${found} found`;
  byId(id).textContent = search ? tally : "";
}

/** Shows the whole cookbook, or the recipes that are nearest to the words in its search box. */
function showCookbook(edit: Edit): void {
  const field = byId("cookbook-search") as HTMLInputElement;
  const item = ({ question, query }: Recipe): HTMLElement =>
    element("li", {}, element("p", {}, ...sentence(question)), ...example(query, edit));
  const search = async (): Promise<void> => {
    const words = field.value.trim();
    const recipes = await assistant.ask("recipes", { words });
    const titleOf = (recipe: Recipe): string => (words ? "Nearest first" : recipe.section);
    byId("cookbook-items").replaceChildren(...sections(recipes, titleOf, item));
    showTally("cookbook-tally", words, recipes.length);
  };
  field.addEventListener("input", () => void search());
  void search();
}

/** Shows the words whose entries hold all that is searched for. One of that very name comes first. */
function showReference(reference: Word[], edit: Edit): void {
  const field = byId("reference-search") as HTMLInputElement;
  const search = (): void => {
    const typed = field.value.trim().toLowerCase();
    const fits = ({ spellings, category, forms, help }: Word): boolean => {
      const entry = [...spellings, category, ...forms, help].join(" ").toLowerCase();
      return typed.split(/\s+/).every((word) => entry.includes(word));
    };
    const isNamed = (word: Word): boolean => word.spellings.some((one) => one.toLowerCase() === typed);
    const found = [...new Set([...reference.filter(isNamed), ...reference.filter(fits)])];
    const titleOf = (word: Word): string => capitalised(word.category);
    const item = (word: Word): HTMLElement => wordItem(word, edit);
    byId("reference-items").replaceChildren(...sections(found, titleOf, item));
    showTally("reference-tally", typed, found.length);
  };
  field.addEventListener("input", search);
  search();
}

function wordItem(word: Word, edit: Edit): HTMLElement {
  const forms = element("h3", {}, ...word.forms.map((form) => element("code", {}, form)));
  const aliases = word.spellings.slice(1).map((alias) => `\`${alias}\``);
  const help = aliases.length > 0 ? `${word.help} Also ${aliases.join(", ")}.` : word.help;
  const words = element("p", {}, ...sentence(help));
  return element("li", {}, forms, words, ...example(word.example, edit));
}

/** A button that runs the code by itself, and the place for its result. */
function example(code: Code, edit: Edit): HTMLElement[] {
  const holder = element("div", { "aria-live": "polite" });
  const change = (): void => {
    edit(code.text);
  };
  const run = async (): Promise<void> => {
    const result = new Result({
      text: code.text,
      seed: freshSeed(),
      place: () => ({ after: [] }),
      extras: () => [button("Edit in the playground", change, "quiet")],
    });
    holder.replaceChildren(result.element);
    await result.run();
  };
  const trigger = button(element("span", { class: "spoken" }, "Run "), run, "example");
  trigger.append(coloured(code));
  return [trigger, holder];
}
