// Starts the page, and shows the view that the address names.

import { byId, capitalised, onClick } from "./dom";
import { reasonOf } from "./engine";
import { assistant, runner } from "./engines";
import { isScript, newDoc, onFiles, read } from "./files";
import { showHandout } from "./handout";
import { showLibrary } from "./library";
import { scriptIn } from "./link";
import { Stored, toast } from "./outside";
import { Playground } from "./playground";
import { showProgressOf } from "./progress";
import type { Doc } from "./protocol";
import { SheetView } from "./sheet";
import { addThemeSwitch } from "./theme";
import { showExamples } from "./welcome";

const LIBRARY_VIEWS = ["lessons", "cookbook", "reference"];

const storedFile = new Stored<Doc>("file");
const playground = new Playground({ home: () => void go(""), help: (words) => void lookUp(words) });
const sheet = new SheetView();
let file = storedFile.read();
let lessons: Promise<Doc[]> | undefined;

/** Fills the views of the library when one is first wanted, and gives the lessons. */
function loadLibrary(): Promise<Doc[]> {
  lessons ??= assistant.ask("library", {}).then((library) => {
    showLibrary(library, (text) => {
      void go("");
      playground.edit(text);
    });
    return library.lessons.map(({ text }, at) => newDoc(`lesson-${at + 1}.md`, text));
  });
  return lessons;
}

function showView(view: string, tab = view): void {
  sheet.leave();
  byId("next-lesson").hidden = true;
  document.body.dataset.view = view;
  for (const section of document.querySelectorAll<HTMLElement>(".view")) {
    section.hidden = section.id !== `${view}-view`;
  }
  for (const link of document.querySelectorAll<HTMLElement>("nav a")) {
    link.ariaCurrent = link.dataset.tab === tab ? "page" : null;
  }
  byId("scroller").scrollTop = 0;
}

async function showLesson(number: number): Promise<void> {
  const docs = await loadLibrary();
  const doc = docs[number - 1];
  showView(doc ? "sheet" : "lessons", "lessons");
  if (doc && (await sheet.open(doc))) {
    const link = byId("next-lesson") as HTMLAnchorElement;
    const isLast = number === docs.length;
    link.href = isLast ? "#lessons" : `#lesson-${number + 1}`;
    link.textContent = isLast ? "All lessons" : "Next lesson";
    link.hidden = false;
  }
}

/** Any other address, such as a footnote's, leaves the view as it is. */
async function route(): Promise<void> {
  const name = location.hash.slice(1);
  const script = scriptIn(location.hash);
  const lesson = /^lesson-(\d+)$/.exec(name);
  if (script !== undefined) {
    showView("playground");
    playground.showGuest("shared.ways", script, "a link");
    playground.focus();
  } else if (name === "script" && file) {
    showView("playground");
    playground.showGuest(file.name, file.text, file.name);
  } else if (name === "sheet" && file) {
    showView("sheet");
    await sheet.open(file);
  } else if (lesson) {
    await showLesson(Number(lesson[1]));
  } else if (LIBRARY_VIEWS.includes(name)) {
    showView(name);
    await loadLibrary();
  } else if (name === "" || !document.body.dataset.view) {
    showView("playground");
    playground.showOwn();
    playground.resume();
  }
}

function go(name: string): Promise<void> {
  if (location.hash.slice(1) !== name) {
    history.pushState(null, "", `#${name}`);
  }
  return route();
}

async function lookUp(words: string): Promise<void> {
  await go("reference");
  const field = byId("reference-search") as HTMLInputElement;
  field.value = words;
  field.dispatchEvent(new Event("input"));
  field.focus();
}

async function openFile(doc: Doc, view: "sheet" | "script"): Promise<void> {
  file = doc;
  if (!storedFile.write(doc)) {
    storedFile.write({ ...doc, images: {} });
  }
  await go(view);
}

onFiles(async (files) => {
  try {
    if (files.length > 0) {
      const doc = await read(files);
      await openFile(doc, isScript(doc) ? "script" : "sheet");
    }
  } catch (error) {
    toast(capitalised(reasonOf(error)));
  }
});

function onScript(id: string, action: (doc: Doc) => Promise<void>): void {
  onClick(id, () => {
    playground.withScript(({ name, text }) => void action(newDoc(name, text)));
  });
}

onScript("print", showHandout);
onScript("present", async (doc) => {
  await openFile(doc, "sheet");
  if (await sheet.open(doc)) {
    sheet.present();
  }
});
onClick("save", () => {
  playground.save();
});
onClick("share", () => {
  playground.share();
});
onClick("clear", () => playground.clear());
onClick("menu", () => {
  byId("menu").hidePopover();
});
onClick("stop", () => {
  playground.focus();
});

addThemeSwitch();
showProgressOf(runner);
showExamples((text) => {
  playground.run(text);
});
addEventListener("hashchange", () => void route());
void route();
