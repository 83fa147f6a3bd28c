// What leaves the page: the clipboard, downloads and the browser's storage. Each tells the user
// how it went.

import { button, byId } from "./dom";

const TOAST_MILLISECONDS = 8000;
const PREFIX = "ways.1.";

let toastTimer: number | undefined;

/** A passing message, which may offer one thing to do. */
export function toast(words: string, offer?: { label: string; action(): void }): void {
  const box = byId("toast");
  const close = (): void => {
    box.replaceChildren();
  };
  box.replaceChildren(words);
  if (offer) {
    const accept = (): void => {
      close();
      offer.action();
    };
    box.append(button(offer.label, accept));
  }
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(close, offer ? 2 * TOAST_MILLISECONDS : TOAST_MILLISECONDS / 2);
}

/** Where the clipboard is closed to the page, the text is shown for the user to copy. */
export async function copy(text: string, confirmation: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    const field = byId("copy-text") as HTMLTextAreaElement;
    field.value = text;
    (byId("copy-dialog") as HTMLDialogElement).showModal();
    field.select();
  }
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** A value that lasts from visit to visit, where the browser allows it. */
export class Stored<Value> {
  private readonly key: string;

  constructor(name: string) {
    this.key = PREFIX + name;
  }

  read(): Value | null {
    try {
      return JSON.parse(localStorage.getItem(this.key) ?? "null") as Value | null;
    } catch {
      return null;
    }
  }

  /** Says whether it was stored. */
  write(value: Value): boolean {
    try {
      localStorage.setItem(this.key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  /** Calls `action` whenever another tab writes it. */
  onChange(action: () => void): void {
    addEventListener("storage", (event) => {
      if (event.key === this.key) {
        action();
      }
    });
  }
}
