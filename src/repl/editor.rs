//! The line editor, and what it asks as the user types: completions, colours, a hint, and whether
//! the input goes on.

use std::borrow::Cow;
use std::cell::Cell;
use std::env;
use std::io::{self, IsTerminal, Write};

use itertools::Itertools;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::MemHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Behavior, ColorMode, CompletionType, Config, Context, Helper};
use unicode_width::UnicodeWidthStr;

use super::command::Command;
use super::completion;
use super::layout::{PROMPT, fitted};
use crate::analysis::{self, Class, Script};
use crate::render::style::{self, Palette, Style};
use crate::session::Session;
use crate::syntax;

pub(super) type Editor = rustyline::Editor<Assistant, MemHistory>;

const MOST_REMEMBERED: usize = 10_000;
/// The editor asks before it lists more completions than this.
const MOST_LISTED_UNASKED: usize = 200;
const LEAST_ROOM_FOR_A_HINT: usize = 8;
/// The values of `TERM` for which the editor reads plain lines, and prompts on standard output.
const DUMB_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];

pub(super) fn new() -> rustyline::Result<Editor> {
    let behaviour = if io::stdout().is_terminal() {
        Behavior::Stdio
    } else {
        Behavior::PreferTerm
    };
    let config = Config::builder()
        .max_history_size(MOST_REMEMBERED)?
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .completion_prompt_limit(MOST_LISTED_UNASKED)
        // The palette decides on colour, and the highlighter must run anyway to disarm control
        // characters.
        .color_mode(ColorMode::Forced)
        .behavior(behaviour)
        .build();
    let history = MemHistory::with_config(&config);
    Editor::with_history(config, history)
}

/// Reads an input. The prompt never goes into a pipe or a file with the results.
pub(super) fn read(editor: &mut Editor, prompt: &str) -> rustyline::Result<String> {
    if is_terminal_dumb() && !io::stdout().is_terminal() {
        io::stderr().write_all(prompt.as_bytes())?;
        return editor.readline("");
    }
    editor.readline(prompt)
}

pub(super) fn is_terminal_dumb() -> bool {
    let name = env::var("TERM").unwrap_or_default().to_lowercase();
    DUMB_TERMINALS.contains(&name.as_str())
}

/// Answers the editor's questions about one input, with the names as they stand.
pub(super) struct Assistant {
    session: Session,
    palette: Palette,
    /// Whether the hint may be the answer.
    shows_preview: bool,
    /// False for the last drawing of an input, which stays on the screen.
    is_editing: Cell<bool>,
}

impl Assistant {
    pub fn new(session: &Session, palette: Palette, shows_preview: bool) -> Assistant {
        Assistant {
            session: session.clone(),
            palette,
            shows_preview,
            is_editing: Cell::new(true),
        }
    }

    /// The command that an input is, if it is one.
    fn command<'a>(&self, input: &'a str) -> Option<Command<'a>> {
        Command::read(input, self.session.names())
    }

    fn script(&self, input: &str) -> Script {
        Script::new(input, self.session.names())
    }

    /// The answer to the line if it comes at once, or else how its last word is used.
    fn hint_text(&self, line: &str) -> Option<String> {
        if line.trim().is_empty() || self.command(line).is_some() {
            return None;
        }
        if self.shows_preview
            && let Some(answer) = analysis::preview(line, &self.session)
            && answer != line.trim()
        {
            return Some(format!("= {answer}"));
        }
        let script = self.script(line);
        let signature = script.signature_at(line.len())?;
        Some(signature.forms.iter().map(|form| &form.text).join(" | "))
    }
}

impl Helper for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        context: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        // A Windows console sends a paste as keys, so a tab that indents a line arrives as Tab.
        if line[..cursor].trim_end_matches(' ').ends_with('\n') {
            let indent = Pair {
                display: String::new(),
                replacement: "    ".to_owned(),
            };
            return Ok((cursor, vec![indent]));
        }
        if let Some(Command::Load(_) | Command::Save(_)) = self.command(&line[..cursor]) {
            let (start, mut files) = FilenameCompleter::new().complete(line, cursor, context)?;
            for file in &mut files {
                file.display = style::harmless(&file.display).into_owned();
            }
            return Ok((start, files));
        }
        Ok(completion::complete(line, cursor, self.session.names()))
    }
}

/// A hint that the right arrow does not insert.
pub(super) struct Aside(String);

impl Hint for Aside {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = Aside;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<Aside> {
        if cursor != line.len() {
            return None;
        }
        let text = self.hint_text(line)?;
        let last_line = line
            .rsplit_once('\n')
            .map_or(PROMPT.width() + line.width(), |(_, last)| last.width());
        let columns = style::screen_columns();
        let room = columns - last_line % columns - 1;
        if room < LEAST_ROOM_FOR_A_HINT {
            return None;
        }
        // Without colour, only the mark of a comment sets a hint apart from the input.
        let mark = if self.palette.has_colour { "" } else { "# " };
        Some(Aside(fitted(&format!("  {mark}{text}"), room)))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if self.command(line).is_some() {
            return style::harmless(line);
        }
        let brackets = analysis::matching_brackets(line, cursor).filter(|_| self.is_editing.get());
        let mut painted = String::new();
        let mut done = 0;
        for (span, class) in self.script(line).highlight() {
            let is_matched = brackets.is_some_and(|pair| pair.contains(&span));
            let style = if is_matched {
                Style::MatchedBracket
            } else {
                style_of(class)
            };
            painted += &style::harmless(&line[done..span.start]);
            painted += &self.palette.paint(style, &line[span.start..span.end]);
            done = span.end;
        }
        (painted + &style::harmless(&line[done..])).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(
        &'s self,
        prompt: &'p str,
        _default: bool,
    ) -> Cow<'b, str> {
        self.palette.paint(Style::Heading, prompt).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.palette.paint(Style::Aside, hint).into()
    }

    fn highlight_char(&self, _line: &str, _cursor: usize, kind: CmdKind) -> bool {
        self.is_editing.set(kind != CmdKind::ForcedRefresh);
        true
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        // An empty line is the way out, and its error says what was left open.
        let input = context.input();
        let goes_on =
            self.command(input).is_none() && syntax::is_unfinished(input) && !input.ends_with('\n');
        Ok(if goes_on {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

fn style_of(class: Class) -> Style {
    match class {
        Class::Keyword => Style::Keyword,
        Class::Builtin(_) => Style::Builtin,
        Class::Number => Style::Number,
        Class::Text => Style::Text,
        Class::Comment => Style::Aside,
        Class::Defined(_) | Class::Other => Style::Plain,
    }
}
