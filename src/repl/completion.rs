//! What Tab offers at the prompt, and how the offers are listed.

use rustyline::completion::Pair;
use unicode_width::UnicodeWidthStr;

use super::command::{COMMANDS, Command};
use super::help;
use super::layout::fitted;
use crate::analysis::{self, Candidate, Completion, Origin, Script};
use crate::eval::Names;
use crate::render::style;

/// Up to this many candidates get a row each. More share a row in twos.
const MOST_IN_ONE_COLUMN: usize = 20;
/// More than this many go without their descriptions.
const MOST_DESCRIBED: usize = 70;
/// The editor leaves this much between its columns.
const GAP: usize = 2;

/// Where the word before the cursor starts, and what could replace it.
pub(super) fn complete(line: &str, cursor: usize, names: &Names) -> (usize, Vec<Pair>) {
    let Completion { start, candidates } = candidates_at(line, cursor, names);
    let is_sole = candidates.len() == 1
        && cursor == line.len()
        && Command::read(&line[..start], names).is_none();
    let menu = Menu::of(&candidates);
    let pair = |candidate: &Candidate| Pair {
        display: menu.line(candidate),
        replacement: replacement(candidate, is_sole),
    };
    (start, candidates.iter().map(pair).collect())
}

/// The subjects after `help`, or else the language's words, with the commands at the line's start.
fn candidates_at(line: &str, cursor: usize, names: &Names) -> Completion {
    let Some((start, typed)) = analysis::word_before(&line[..cursor]) else {
        return Completion::default();
    };
    match Command::read(&line[..start], names) {
        Some(Command::Help("")) => return Completion::of(start, typed, help::subjects()),
        Some(_) => return Completion::default(),
        None => {}
    }
    let mut words = Script::new(line, names).complete(cursor).candidates;
    if line[..start].trim().is_empty() {
        for usage in COMMANDS {
            words.push(Candidate::new(usage.name, usage.help, Origin::Keyword));
        }
    }
    Completion::of(start, typed, words)
}

/// The only candidate brings what must follow it: `up` its `to`, and `before` its bracket.
fn replacement(candidate: &Candidate, is_sole: bool) -> String {
    if is_sole && let Some(template) = candidate.template() {
        let first_hole = template.find('<').unwrap_or(template.len());
        return template[..first_hole].to_owned();
    }
    candidate.word.clone()
}

/// How a list of candidates is set out.
struct Menu {
    is_described: bool,
    is_in_two_columns: bool,
    word_width: usize,
}

impl Menu {
    fn of(candidates: &[Candidate]) -> Menu {
        let widths = candidates.iter().map(|candidate| candidate.word.width());
        Menu {
            is_described: candidates.len() <= MOST_DESCRIBED,
            is_in_two_columns: candidates.len() > MOST_IN_ONE_COLUMN,
            word_width: widths.fold(0, usize::max),
        }
    }

    /// A candidate's word and description, cut to fit its column.
    fn line(&self, candidate: &Candidate) -> String {
        let mut room = style::screen_columns();
        let mut detail = candidate.detail.as_str();
        if self.is_in_two_columns {
            room /= 2;
            detail = detail.strip_prefix("The ").unwrap_or(detail);
        }
        let line = if self.is_described {
            format!("{:1$}  {detail}", candidate.word, self.word_width)
        } else {
            candidate.word.clone()
        };
        fitted(&line, room.saturating_sub(GAP))
    }
}
