// Reads the files that a user chooses, or drops on the page.

import { byId, onClick } from "./dom";
import { Refusal } from "./engine";
import { runner } from "./engines";
import type { Doc } from "./protocol";

const LARGEST_TEXT = 1 << 20;
const LARGEST_IMAGE = 8 << 20;
const IMAGE = /\.(png|jpe?g|gif|webp|svg)$/i;

export function isScript(doc: Doc): boolean {
  return !/\.(md|markdown|qmd|rmd)$/i.test(doc.name);
}

/** Each time it is made, a sheet that draws at random is another variant. */
export function newDoc(name: string, text: string, images: Doc["images"] = {}): Doc {
  return { name, text, images, seed: Math.floor(Math.random() * 2 ** 32) };
}

export function onFiles(take: (files: File[]) => Promise<void>): void {
  const chooser = byId("chooser") as HTMLInputElement;
  onClick("open", () => {
    chooser.click();
  });
  chooser.addEventListener("change", () => {
    void take([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") {
      void take([...event.dataTransfer.files]);
    }
  };
  addEventListener("dragover", onDrag, { capture: true });
  addEventListener("drop", onDrag, { capture: true });
}

/** One sheet or script, with any images that it shows. Fails with a `Refusal`. */
export async function read(files: File[]): Promise<Doc> {
  const [file, ...others] = files.filter(({ name }) => !IMAGE.test(name));
  if (!file || others.length > 0) {
    throw new Refusal("choose one sheet or script, along with any images that it shows");
  }
  const images: Doc["images"] = {};
  for (const image of files.filter((one) => one !== file)) {
    images[image.name] = await base64(image, LARGEST_IMAGE);
  }
  const bytes = await base64(file, LARGEST_TEXT);
  const text = await runner.ask("decode", { name: file.name, bytes });
  return newDoc(file.name, text, images);
}

async function base64(file: File, largest: number): Promise<string> {
  if (file.size > largest) {
    throw new Refusal(`${file.name} is larger than the limit of ${largest >> 20} MiB`);
  }
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(file);
  });
  if (typeof reader.result !== "string") {
    throw new Refusal(`cannot read ${file.name}`);
  }
  return reader.result.split(",")[1] ?? "";
}
