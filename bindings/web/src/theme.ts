// Light or dark: as the system has it, until the user chooses.

import { onClick } from "./dom";
import { Stored } from "./outside";

const stored = new Stored<"light" | "dark">("theme");

export function addThemeSwitch(): void {
  const { style } = document.documentElement;
  style.colorScheme = stored.read() ?? "";
  onClick("theme", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const other = (style.colorScheme || system) === "dark" ? "light" : "dark";
    style.colorScheme = other;
    stored.write(other);
  });
}
