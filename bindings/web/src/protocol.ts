// The requests that the engine takes, and its replies. `src/embed` of the main crate defines them.
// Offsets count UTF-16 code units. Only a field that says so holds HTML, and that is safe to insert.

export interface Range {
  from: number;
  to: number;
}

export interface Token extends Range {
  class: string;
}

/** A text with its colours. */
export interface Code {
  text: string;
  tokens: Token[];
}

export interface Change extends Range {
  insert: string;
  title: string;
}

/** An error or a warning. */
export interface Notice extends Range {
  isWarning: boolean;
  message: string;
  help: string | null;
  fixes: Change[];
}

/** A statement that changes the names. Any engine can get the names back from the steps. */
export interface Step {
  text: string;
  seed: string;
  isDefinition: boolean;
}

/** A sheet or a script. */
export interface Doc {
  name: string;
  text: string;
  seed: number;
  /** In Base64, by the name of the file. */
  images: Record<string, string>;
}

export interface CellAddress {
  document: Doc;
  index: number;
}

/** Which names a query has. */
export type Place = { after: Step[] } | { cell: CellAddress };

export interface Query {
  text: string;
  seed: string;
  window: { skip: number; lines: number };
}

export interface FollowUp {
  verb: string;
  query: Code;
}

export interface Answer {
  html: string;
  /** As the command prints it to a pipe. */
  text: string;
  notices: Notice[];
  /** How many lines of a listing or table it has. */
  lines: number;
  isCut: boolean;
  total: string | null;
  followUps: FollowUp[];
  step: Step | null;
}

/** How a slow run is going. */
export interface News {
  activity: string;
  done: number | null;
  forecast: string | null;
  /** The lines so far, if there are new ones. */
  html: string | null;
}

export interface Draft {
  before: Step[];
  text: string;
  cursor: number;
}

export interface Study {
  tokens: Token[];
  notices: Notice[];
  forms: string[];
}

export interface Offer {
  word: string;
  detail: string;
  /** With each hole to fill in angle brackets. */
  template: string | null;
}

export interface Tip extends Range {
  code: string | null;
  words: string | null;
  value: string | null;
}

export interface Lesson {
  title: string;
  text: string;
}

export interface Recipe {
  section: string;
  question: string;
  query: Code;
}

export interface Word {
  spellings: string[];
  category: string;
  forms: string[];
  help: string;
  example: Code;
}

export interface Library {
  lessons: Lesson[];
  reference: Word[];
}

/** The hints and the solution are HTML. */
export interface Question {
  canBeMarked: boolean;
  hints: string[];
  solution: string;
}

export interface Cell {
  code: Code;
  prints: boolean;
  question: Question | null;
}

/** A problem in a file. */
export interface Remark {
  isWarning: boolean;
  line: number;
  message: string;
  help: string | null;
}

export interface Opened {
  title: string;
  /** It has an element with `data-cell` where each cell goes. */
  html: string;
  cells: Cell[];
  remarks: Remark[];
}

export type Verdict =
  | { mark: "right" }
  | { mark: "notYet"; value: string | null }
  | { mark: "noAttempt" };

/** For each kind of request, what it holds and what comes back. */
export interface Exchanges {
  study: [Draft, Study];
  complete: [Draft, { from: number; offers: Offer[] }];
  hover: [Draft, Tip | null];
  library: [Record<string, never>, Library];
  recipes: [{ words: string }, Recipe[]];
  divide: [{ before: Step[]; text: string }, { entries: Code[] }];
  run: [{ place: Place; query: Query }, Answer];
  decode: [{ name: string; bytes: string }, string];
  open: [Doc, Opened];
  mark: [{ cell: CellAddress; attempt: string }, Verdict];
  print: [{ document: Doc; isKey: boolean }, { html: string; remarks: Remark[] }];
}

/** What a worker says. After a crash it is of no more use. */
export type Message =
  | { reply: unknown }
  | { refusal: string }
  | { news: News }
  | { crash: string };

export function hasFailed(problems: readonly { isWarning: boolean }[]): boolean {
  return problems.some((problem) => !problem.isWarning);
}
