// The editor at the foot of the playground, with its history and its line of advice.

import { EditorView, keymap } from "@codemirror/view";

import { button, byId, element, onClick, sentence } from "./dom";
import { Editor } from "./editor";
import { Stored } from "./outside";
import type { Notice, Step } from "./protocol";

const MOST_REMEMBERED = 200;

const storedDraft = new Stored<string>("draft");
const storedInputs = new Stored<string[]>("inputs");

export class Prompt {
  private readonly editor: Editor;
  /** The earlier inputs and then the draft, while the arrow keys go through them. */
  private recall: { texts: string[]; at: number } | undefined;
  private inputs = storedInputs.read() ?? [];

  constructor(
    before: () => Step[],
    private readonly submit: (text: string) => void,
  ) {
    this.editor = new Editor({
      label: "Query",
      placeholder: "Type a query, such as perm 5",
      text: storedDraft.read() ?? "",
      before,
      run: (): void => {
        this.run();
      },
      advise: (forms, notices): void => {
        this.advise(forms, notices[0]);
      },
      extensions: [
        keymap.of([
          { key: "ArrowUp", run: () => this.goThroughHistory(-1) },
          { key: "ArrowDown", run: () => this.goThroughHistory(1) },
        ]),
        EditorView.updateListener.of(({ docChanged }) => {
          if (docChanged) {
            storedDraft.write(this.text);
            this.advise([], undefined);
          }
        }),
      ],
    });
    byId("editor").append(this.editor.view.dom);
    onClick("run", () => {
      this.run();
      this.focus();
    });
  }

  get text(): string {
    return this.editor.text;
  }

  /** Puts a text in the editor. What was there goes into the history. */
  offer(text: string): void {
    this.remember(this.text);
    this.editor.text = text;
    this.editor.view.focus();
  }

  /** On a touch screen this would raise the keyboard over the answer, so there it does nothing. */
  focus(): void {
    if (matchMedia("(pointer: fine)").matches || matchMedia("(pointer: none)").matches) {
      this.editor.view.focus();
    }
  }

  private run(): void {
    const text = this.text;
    if (text.trim() === "") {
      return;
    }
    this.remember(text);
    this.editor.text = "";
    this.submit(text);
  }

  private remember(text: string): void {
    this.recall = undefined;
    if (text.trim() !== "" && this.inputs.at(-1) !== text) {
      this.inputs = [...this.inputs, text].slice(-MOST_REMEMBERED);
      storedInputs.write(this.inputs);
    }
  }

  /** Within a text of several lines, the arrows move the cursor instead. */
  private goThroughHistory(direction: -1 | 1): boolean {
    const { doc, selection } = this.editor.view.state;
    if (doc.lineAt(selection.main.head).number !== (direction < 0 ? 1 : doc.lines)) {
      return false;
    }
    this.recall ??= { texts: [...this.inputs, this.text], at: this.inputs.length };
    const next = this.recall.texts[this.recall.at + direction];
    if (next === undefined) {
      return false;
    }
    this.recall.texts[this.recall.at] = this.text;
    this.recall.at += direction;
    this.editor.text = next;
    return true;
  }

  private advise(forms: string[], notice: Notice | undefined): void {
    const usage = byId("usage");
    const fault = byId("fault");
    usage.replaceChildren(...(notice ? [] : forms).map((form) => element("code", {}, form)));
    fault.replaceChildren();
    if (!notice) {
      return;
    }
    const kind = notice.isWarning ? "warning" : "error";
    fault.append(element("span", { class: kind }, ...sentence(notice.message)));
    for (const fix of notice.fixes) {
      const label = element("span", {}, ...sentence(fix.title));
      fault.append(
        button(label, () => {
          this.editor.apply(fix);
        }),
      );
    }
  }
}
