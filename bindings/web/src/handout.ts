// The dialog that shows a handout, to print or to save.

import { byId, onClick, problem } from "./dom";
import { reasonOf } from "./engine";
import { runner } from "./engines";
import { download, toast } from "./outside";
import { type Doc, hasFailed } from "./protocol";

const MATH_FONT = "STIX Two Math";

const dialog = byId("handout") as HTMLDialogElement;
// It is sandboxed, so nothing in it can run.
const frame = byId("handout-page") as HTMLIFrameElement;
const keyChoice = byId("handout-key") as HTMLInputElement;

let shown: Doc | undefined;

/** It starts with the students' copy, so that a projector gives nothing away. */
export async function showHandout(doc: Doc): Promise<void> {
  (byId("handout-students") as HTMLInputElement).checked = true;
  shown = doc;
  await draw();
}

async function draw(): Promise<void> {
  if (!shown) {
    return;
  }
  frame.srcdoc = "";
  try {
    const page = await runner.ask("print", { document: shown, isKey: keyChoice.checked });
    frame.srcdoc = page.html;
    byId("handout-remarks").replaceChildren(...page.remarks.map((one) => problem(one, one.line)));
    byId("handout-actions").hidden = hasFailed(page.remarks);
    if (!dialog.open) {
      dialog.showModal();
    }
  } catch (error) {
    dialog.close();
    toast(reasonOf(error));
  }
}

/** A handout loads no fonts, and a system with none for formulas misplaces powers and subscripts. */
function lendMathFont(): void {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const face = rules.find((rule) => rule instanceof CSSFontFaceRule && rule.cssText.includes(MATH_FONT));
  const base64 = /base64,([^"]+)/.exec(face?.cssText ?? "")?.[1];
  if (base64 !== undefined) {
    const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    frame.contentDocument?.fonts.add(new FontFace(MATH_FONT, bytes));
  }
}

frame.addEventListener("load", lendMathFont);
dialog.addEventListener("change", () => void draw());
onClick("handout-print", () => frame.contentWindow?.print());
onClick("handout-save", () => {
  const stem = shown?.name.replace(/\.[^.]*$/, "") ?? "handout";
  download(`${stem}${keyChoice.checked ? "-key" : ""}.html`, frame.srcdoc);
});
