// An editor for queries. All that it knows of the language, it asks the engine.

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  completionStatus,
  moveCompletionSelection,
  selectedCompletion,
  snippet,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, insertNewline } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  keymap,
  placeholder,
  type Tooltip,
  type ViewUpdate,
} from "@codemirror/view";

import { element, sentence } from "./dom";
import { assistant } from "./engines";
import type { Change, Draft, Notice, Offer, Step, Study, Token } from "./protocol";

/** Half-typed text is always wrong, so its faults wait for a pause. */
const PAUSE_MILLISECONDS = 700;

export interface Settings {
  label: string;
  placeholder?: string;
  text: string;
  /** The steps that made the names. Without them, nothing is marked as a fault. */
  before?: () => Step[];
  run(): void;
  /** Told the ways to write what is at the cursor, and after a pause the faults too. */
  advise?: (forms: string[], notices: Notice[]) => void;
  extensions?: Extension;
}

const setTokens = StateEffect.define<Token[]>();

const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, transaction) {
    const tokens = transaction.effects.find((effect) => effect.is(setTokens));
    if (!tokens?.is(setTokens)) {
      return marks.map(transaction.changes);
    }
    const mark = (token: Token): Decoration => Decoration.mark({ class: `token-${token.class}` });
    return Decoration.set(tokens.value.map((token) => mark(token).range(token.from, token.to)));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  readonly view: EditorView;
  private isStudying = false;
  private pause: number | undefined;

  constructor(private readonly settings: Settings) {
    const run = (view: EditorView): boolean => {
      closeCompletion(view);
      settings.run();
      return true;
    };
    this.view = new EditorView({
      doc: settings.text,
      extensions: [
        keymap.of([
          { key: "Enter", run, shift: insertNewline },
          { key: "Mod-Enter", run },
          { key: "Tab", run: acceptFirstOffer },
        ]),
        settings.extensions ?? [],
        keymap.of([...historyKeymap, ...defaultKeymap.filter(({ key }) => key !== "Escape")]),
        history(),
        settings.placeholder === undefined ? [] : placeholder(settings.placeholder),
        colours,
        autocompletion({
          override: [(context) => this.offers(context)],
          selectOnOpen: false,
          icons: false,
          interactionDelay: 0,
        }),
        hoverTooltip((_, position) => this.tip(position), { hideOnChange: true }),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": settings.label, enterkeyhint: "go" }),
        EditorView.updateListener.of((update) => {
          this.noteUpdate(update);
        }),
      ],
    });
    void this.study();
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set text(insert: string) {
    const changes = this.view.state.changes({ from: 0, to: this.view.state.doc.length, insert });
    this.view.dispatch({ changes, selection: { anchor: changes.newLength } });
  }

  apply({ from, to, insert }: Change): void {
    this.view.dispatch({ changes: { from, to, insert } });
    this.view.focus();
  }

  private draft(cursor: number): Draft {
    return { before: this.settings.before?.() ?? [], text: this.text, cursor };
  }

  private noteUpdate(update: ViewUpdate): void {
    if (update.docChanged || update.selectionSet) {
      clearTimeout(this.pause);
      void this.study();
    }
  }

  /** One request is out at a time, and a reply about an older text is dropped. */
  private async study(): Promise<void> {
    if (this.isStudying) {
      return;
    }
    this.isStudying = true;
    const { doc, selection } = this.view.state;
    const study = await assistant.ask("study", this.draft(selection.main.head)).catch(() => null);
    this.isStudying = false;
    if (this.view.state.doc !== doc) {
      await this.study();
    } else if (study) {
      this.show(study);
    }
  }

  private show({ tokens, forms, notices }: Study): void {
    this.view.dispatch({ effects: setTokens.of(tokens) });
    if (!this.settings.before) {
      return;
    }
    const showFaults = (faults: Notice[]): void => {
      const diagnostics = faults.map((notice) => this.diagnostic(notice));
      this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
      this.settings.advise?.(forms, faults);
    };
    showFaults([]);
    if (notices.length > 0) {
      this.pause = window.setTimeout(showFaults, PAUSE_MILLISECONDS, notices);
    }
  }

  private diagnostic(notice: Notice): Diagnostic {
    const message = [notice.message, notice.help].filter(Boolean).join("\n");
    return {
      from: notice.from,
      to: notice.to,
      severity: notice.isWarning ? "warning" : "error",
      message,
      renderMessage: () => element("span", {}, ...sentence(message)),
      actions: notice.fixes.map((fix) => ({
        name: fix.title.replaceAll("`", ""),
        apply: (): void => {
          this.apply(fix);
        },
      })),
    };
  }

  private async offers(context: CompletionContext): Promise<CompletionResult | null> {
    const found = await assistant.ask("complete", this.draft(context.pos)).catch(() => null);
    if (!found || (found.from === context.pos && !context.explicit)) {
      return null;
    }
    return { from: found.from, options: found.offers.map(completion), filter: false };
  }

  private async tip(position: number): Promise<Tooltip | null> {
    const tip = await assistant.ask("hover", this.draft(position)).catch(() => null);
    if (!tip) {
      return null;
    }
    // Without the names, the value might not be the one that a run gives.
    const value = this.settings.before ? tip.value : null;
    const dom = element(
      "div",
      { class: "tip" },
      tip.code === null ? null : element("code", { class: "code" }, tip.code),
      tip.words === null ? null : element("p", {}, ...sentence(tip.words)),
      value === null ? null : element("p", {}, element("strong", {}, `= ${value}`)),
    );
    return dom.hasChildNodes()
      ? { pos: tip.from, end: tip.to, above: true, create: () => ({ dom }) }
      : null;
  }
}

function completion({ word, detail, template }: Offer): Completion {
  const apply = template === null ? word : snippet(template.replace(/<(\w[^<>]*)>/g, "${$1}"));
  return { label: word, detail: detail.replaceAll("`", ""), apply };
}

/** With no list open, Tab leaves the editor as usual. */
function acceptFirstOffer(view: EditorView): boolean {
  if (completionStatus(view.state) === "active" && !selectedCompletion(view.state)) {
    moveCompletionSelection(true)(view);
  }
  return acceptCompletion(view);
}
