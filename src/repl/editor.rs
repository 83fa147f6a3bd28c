//! The line editor, and what it asks as the user types: completions, colours, a hint, and whether the input goes on.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, IsTerminal};

use itertools::Itertools;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::MemHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Behavior, ColorMode, CompletionType, Config, Context, Helper};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::command::{COMMANDS, Command};
use super::{PROMPT, help};
use crate::analysis::{self, Candidate, Class, Completion, Origin, Script};
use crate::render::style::{self, Palette, Style};
use crate::session::Session;
use crate::syntax;

pub(super) type Editor = rustyline::Editor<Assistant, MemHistory>;

/// Up to this many candidates get a row each. More share a row in twos, and beyond that go without their descriptions.
const MOST_IN_ONE_COLUMN: usize = 20;
const MOST_DESCRIBED: usize = 70;

pub(super) fn new() -> rustyline::Result<Editor> {
    let config = Config::builder()
        .max_history_size(10_000)?
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .completion_prompt_limit(200)
        // The palette decides on colour, and the highlighter must run anyway to disarm control characters.
        .color_mode(ColorMode::Forced)
        .behavior(if io::stdout().is_terminal() {
            Behavior::Stdio
        } else {
            Behavior::PreferTerm
        })
        .build();
    let history = MemHistory::with_config(&config);
    Editor::with_history(config, history)
}

pub(super) struct Assistant {
    session: Session,
    palette: Palette,
    /// False for the last drawing of an input, which stays on the screen.
    is_editing: Cell<bool>,
}

impl Assistant {
    pub fn new(session: &Session, palette: Palette) -> Assistant {
        Assistant {
            session: session.clone(),
            palette,
            is_editing: Cell::new(true),
        }
    }

    fn command<'a>(&self, input: &'a str) -> Option<Command<'a>> {
        Command::read(input, self.session.names())
    }

    fn script(&self, input: &str) -> Script {
        Script::new(input, self.session.names())
    }

    fn completion(&self, line: &str, cursor: usize) -> Completion {
        let Some((start, typed)) = analysis::word_before(&line[..cursor]) else {
            return Completion::default();
        };
        match self.command(&line[..start]) {
            Some(Command::Help("")) => Completion::of(start, typed, help::subjects()),
            Some(_) => Completion::default(),
            None => {
                let commands = COMMANDS.iter().filter(|_| line[..start].trim().is_empty());
                let commands =
                    commands.map(|usage| Candidate::new(usage.name, usage.help, Origin::Keyword));
                let words = self.script(line).complete(cursor).candidates;
                Completion::of(start, typed, words.into_iter().chain(commands))
            }
        }
    }

    fn hint_text(&self, line: &str) -> Option<String> {
        if line.trim().is_empty() || self.command(line).is_some() {
            return None;
        }
        let answer = analysis::preview(line, &self.session).filter(|answer| answer != line.trim());
        let signature = || {
            Some(
                self.script(line)
                    .signature_at(line.len())?
                    .forms
                    .iter()
                    .map(|form| &form.text)
                    .join(" | "),
            )
        };
        answer
            .map(|answer| format!("= {answer}"))
            .or_else(signature)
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
        if let Some(Command::Load(_) | Command::Save(_)) = self.command(&line[..cursor]) {
            let (start, mut files) = FilenameCompleter::new().complete(line, cursor, context)?;
            files
                .iter_mut()
                .for_each(|file| file.display = style::harmless(&file.display).into_owned());
            return Ok((start, files));
        }
        let Completion { start, candidates } = self.completion(line, cursor);
        let is_described = candidates.len() <= MOST_DESCRIBED;
        let word_width = candidates
            .iter()
            .map(|candidate| candidate.word.width())
            .max()
            .unwrap_or(0);
        let (columns, _) = style::screen_size();
        let room = if candidates.len() <= MOST_IN_ONE_COLUMN {
            columns
        } else {
            columns / 2
        };
        let is_sole =
            candidates.len() == 1 && cursor == line.len() && self.command(&line[..start]).is_none();
        let pair = |candidate: Candidate| {
            // `up` brings its `to`, and `before` its bracket.
            let with_sequel = candidate
                .template()
                .filter(|_| is_sole)
                .and_then(|text| text.split('<').next());
            let Candidate { word, detail, .. } = candidate;
            let detail = detail
                .strip_prefix("The ")
                .filter(|_| room < columns)
                .unwrap_or(&detail);
            let display = if is_described {
                format!("{word:word_width$}  {detail}")
            } else {
                word.clone()
            };
            Pair {
                display: fitted(&display, room.saturating_sub(2)),
                replacement: with_sequel.map_or(word, str::to_owned),
            }
        };
        Ok((start, candidates.into_iter().map(pair).collect()))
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
        let text = (cursor == line.len())
            .then(|| self.hint_text(line))
            .flatten()?;
        let last_line = line
            .rsplit_once('\n')
            .map_or(PROMPT.width() + line.width(), |(_, last)| last.width());
        let (columns, _) = style::screen_size();
        let room = columns - last_line % columns - 1;
        // Without colour, only the mark of a comment sets a hint apart from the input.
        let mark = if self.palette.has_colour { "" } else { "# " };
        (room >= 8).then(|| Aside(fitted(&format!("  {mark}{text}"), room)))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if self.command(line).is_some() {
            return style::harmless(line);
        }
        let brackets = analysis::matching_brackets(line, cursor).filter(|_| self.is_editing.get());
        let (mut painted, mut done) = (String::new(), 0);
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

/// One harmless line of at most `columns`, ending in an ellipsis if it was cut.
fn fitted(text: &str, columns: usize) -> String {
    let text = style::harmless(text).replace(['\n', '\t'], " ");
    if text.width() <= columns {
        return text;
    }
    let mut used = 0;
    let kept = text.chars().take_while(|letter| {
        used += letter.width().unwrap_or(0);
        used < columns
    });
    kept.chain(['…']).collect()
}
