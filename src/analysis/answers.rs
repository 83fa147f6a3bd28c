//! Runs queries for an editor: briefly, with nothing printed and nothing kept.
//!
//! A statement that fails or is given up does not stop the rest. Those that rest on it get no answer, since the one
//! that they would get might not be the script's.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::meaning::Meaning;
use super::script::{Part, Script};
use super::shortened;
use crate::counting::fault::Cause;
use crate::diagnostic::{Problem, Span};
use crate::render::number;
use crate::session::{Audience, Canceller, Event, Failure, Printed, Session, Source};
use crate::syntax::tree::{Statement, StatementKind};

const PREVIEW_PATIENCE: Duration = Duration::from_millis(20);
const MEMORY_BYTES: u64 = 256 << 20;

/// How much of a listing or table is kept, and of each line or value.
const MOST_LINES: usize = 10;
const LONGEST_LINE: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    pub statement: Span,
    pub outcome: Outcome,
    /// What the run found wrong.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// It may be the value that `let` bound. A fraction has its decimal.
    Value {
        text: String,
        reading: Option<String>,
    },
    /// The start of a listing or table, with tabs between cells.
    Lines { lines: Vec<String>, is_cut: bool },
    /// It passed a limit of the editor's, or rests on something that did.
    GivenUp,
    /// It prints nothing, failed, or draws at random.
    Nothing,
}

/// The answer to what is being typed, if it is one value and comes at once.
pub(crate) fn preview(input: &str, session: &Session) -> Option<String> {
    let script = Script::new(input, session.names());
    if script
        .parts
        .iter()
        .any(|part| script.is_random(part.span()))
    {
        return None;
    }
    match glimpse(input, &mut session.hurried(PREVIEW_PATIENCE)) {
        (
            Seen {
                value: Some((text, _)),
                lines: None,
                ..
            },
            None,
        ) => Some(text),
        _ => None,
    }
}

/// Hands over an answer for each sound statement in turn, until `take` says false. Each gets `patience` to run in.
pub(crate) fn answer_each(
    script: &Script,
    patience: Duration,
    canceller: &Canceller,
    take: &mut dyn FnMut(Answer) -> bool,
) {
    let mut session = Session::default().hurried(patience);
    (session.caps.memory_bytes, session.options.readings) = (MEMORY_BYTES, true);
    session.canceller = canceller.clone();
    // By the start of the defined name.
    let mut doubts: FxHashMap<usize, Doubt> = FxHashMap::default();
    let mut doubt_of_ans: Option<Doubt> = None;
    for part in &script.parts {
        let meanings = script.meanings();
        let inherited =
            meanings
                .within(part.span())
                .iter()
                .filter_map(|(_, meaning)| match meaning {
                    Meaning::Defined(definition) => doubts
                        .get(&meanings.definitions[*definition].name.span.start)
                        .copied(),
                    Meaning::Builtin(row) if row.name == "ans" => doubt_of_ans,
                    _ => None,
                });
        let (answer, doubt) = match (part, inherited.max()) {
            (Part::Broken { .. }, _) => (None, Some(Doubt::Unsure)),
            (Part::Sound(statement), Some(doubt)) => {
                (Some(doubt.answer(statement, Vec::new())), Some(doubt))
            }
            (Part::Sound(statement), None) => {
                let (answer, doubt) = script.answer(statement, &mut session);
                (Some(answer), doubt)
            }
        };
        doubts.extend(
            part.defined()
                .iter()
                .filter_map(|name| Some((name.span.start, doubt?))),
        );
        let gave_a_value = matches!(
            &answer,
            Some(Answer {
                outcome: Outcome::Value { .. },
                ..
            })
        );
        let is_a_query = matches!(
            part,
            Part::Broken { .. }
                | Part::Sound(Statement {
                    kind: StatementKind::Query { .. },
                    ..
                })
        );
        if is_a_query && (gave_a_value || doubt.is_some()) {
            doubt_of_ans = doubt;
        }
        if answer.is_some_and(|answer| !take(answer)) {
            return;
        }
    }
}

/// Why a statement's value cannot be relied on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    GivenUp,
    /// It failed, or is a random draw.
    Unsure,
}

impl Doubt {
    fn answer(self, statement: &Statement, problems: Vec<Problem>) -> Answer {
        let outcome = if self == Doubt::GivenUp {
            Outcome::GivenUp
        } else {
            Outcome::Nothing
        };
        Answer {
            statement: statement.span,
            outcome,
            problems,
        }
    }
}

impl Script {
    fn answer(&self, statement: &Statement, session: &mut Session) -> (Answer, Option<Doubt>) {
        let (mut seen, error) = glimpse(self.quote(statement.span), session);
        let doubt = match &error {
            Some(error) if !matches!(error.cause, Cause::Mistake | Cause::Undefined) => {
                Some(Doubt::GivenUp)
            }
            Some(_) => Some(Doubt::Unsure),
            None => self.is_random(statement.span).then_some(Doubt::Unsure),
        };
        let found = seen
            .warnings
            .drain(..)
            .chain(error.filter(|_| doubt == Some(Doubt::Unsure)));
        let problems = found
            .map(|problem| moved(problem, statement.span.start))
            .collect();
        let outcome = match (doubt, &statement.kind) {
            (Some(doubt), _) => return (doubt.answer(statement, problems), Some(doubt)),
            // The name is bound even if the family that it stands for is too large to count.
            (None, StatementKind::Let { name, .. }) => {
                match glimpse(&name.text, &mut session.clone()) {
                    (seen, None) => seen.outcome(),
                    (_, Some(error)) if error.cause == Cause::Limit => Outcome::GivenUp,
                    _ => Outcome::Nothing,
                }
            }
            _ => seen.outcome(),
        };
        (
            Answer {
                statement: statement.span,
                outcome,
                problems,
            },
            None,
        )
    }

    /// A draw without a seed is not the one that a run will make.
    fn is_random(&self, statement: Span) -> bool {
        let words = self.meanings().within(statement).iter();
        let uses = |name| {
            words
                .clone()
                .filter(|(_, meaning)| matches!(meaning, Meaning::Builtin(row) if row.name == name))
                .count()
        };
        uses("sample") > uses("seed")
    }
}

fn moved(mut problem: Problem, distance: usize) -> Problem {
    let shift = |span: &mut Span| {
        *span = Span {
            start: span.start + distance,
            end: span.end + distance,
        }
    };
    shift(&mut problem.span);
    problem
        .fixes
        .iter_mut()
        .for_each(|fix| shift(&mut fix.span));
    problem
}

/// Runs a text until it ends, fails or has printed enough.
fn glimpse(text: &str, session: &mut Session) -> (Seen, Option<Problem>) {
    let onlooker = Onlooker::default();
    let (outcome, _) = session.run(&Source::new(None, text), onlooker.clone());
    let seen = std::mem::take(&mut *onlooker.0.lock().unwrap_or_else(PoisonError::into_inner));
    (
        seen,
        if let Err(Failure::Errors(errors)) = outcome {
            errors.into_iter().next()
        } else {
            None
        },
    )
}

#[derive(Default)]
struct Seen {
    /// The last single value, and its reading.
    value: Option<(String, Option<String>)>,
    /// One more than are shown, if there are more.
    lines: Option<Vec<String>>,
    warnings: Vec<Problem>,
}

impl Seen {
    fn outcome(self) -> Outcome {
        match (self.lines, self.value) {
            (Some(mut lines), _) => {
                let is_cut = lines.len() > MOST_LINES;
                lines.truncate(MOST_LINES);
                Outcome::Lines { lines, is_cut }
            }
            (None, Some((text, reading))) => Outcome::Value { text, reading },
            (None, None) => Outcome::Nothing,
        }
    }
}

/// It shares what it sees, since an audience that stops a run is not handed back.
#[derive(Clone, Default)]
struct Onlooker(Arc<Mutex<Seen>>);

impl Audience for Onlooker {
    fn take(&mut self, event: Event) -> io::Result<()> {
        let mut seen = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match event {
            Event::Value { value, reading } => {
                let decimal = value
                    .is_number
                    .then(|| number::decimal(&value.text))
                    .flatten();
                seen.value = Some((
                    [spelt(&value)].into_iter().chain(decimal).join(" "),
                    reading,
                ));
            }
            Event::Listing | Event::Table { .. } => seen.lines = Some(Vec::new()),
            Event::Members(members) => {
                let members = String::from_utf8_lossy(&members);
                let first = members
                    .lines()
                    .take(MOST_LINES + 1)
                    .map(|member| shortened(member, LONGEST_LINE));
                seen.lines.get_or_insert_default().extend(first);
            }
            Event::Row(cells) => seen
                .lines
                .get_or_insert_default()
                .push(cells.iter().map(spelt).join("\t")),
            Event::Warning(warning) => seen.warnings.push(warning),
            _ => {}
        }
        match &seen.lines {
            Some(lines) if lines.len() > MOST_LINES => {
                Err(io::Error::other("enough has been seen"))
            }
            _ => Ok(()),
        }
    }
}

fn spelt(value: &Printed) -> String {
    if value.is_number {
        number::brief(&value.text)
    } else {
        shortened(&value.text, LONGEST_LINE)
    }
}
