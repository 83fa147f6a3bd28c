//! Runs queries for an editor: briefly, with nothing printed and nothing kept.
//!
//! A statement that fails or is given up does not stop the rest. Those that rest on it get no
//! answer, since the one that they would get might not be the script's.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::glimpse::{Outcome, glimpse};
use super::meaning::Meaning;
use super::script::{Part, Script};
use crate::counting::fault::Cause;
use crate::diagnostic::{Problem, Span};
use crate::session::{Canceller, Session};
use crate::syntax::tree::{Statement, StatementKind};

const PREVIEW_PATIENCE: Duration = Duration::from_millis(20);
const MEMORY_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    pub statement: Span,
    pub outcome: Outcome,
    /// What the run found wrong.
    pub problems: Vec<Problem>,
}

/// Hands over an answer for each sound statement in turn, until `take` says false. Each gets
/// `patience` to run in.
pub(crate) fn answer_each(
    script: &Script,
    patience: Duration,
    canceller: &Canceller,
    take: &mut dyn FnMut(Answer) -> bool,
) {
    let mut session = Session::default().hurried(patience);
    session.caps.memory_bytes = MEMORY_BYTES;
    session.options.readings = true;
    session.canceller = canceller.clone();
    let mut doubts = Doubts::default();
    for part in &script.parts {
        let Part::Sound(statement) = part else {
            doubts.record(part, Doubt::Unsure);
            continue;
        };
        let (answer, doubt) = match doubts.inherited_by(statement, script) {
            Some(doubt) => (doubt.answer(statement, Vec::new()), Some(doubt)),
            None => script.answer(statement, &mut session),
        };
        if let Some(doubt) = doubt {
            doubts.record(part, doubt);
        } else if sets_ans(part) && matches!(answer.outcome, Outcome::Value { .. }) {
            doubts.of_ans = None;
        }
        if !take(answer) {
            return;
        }
    }
}

/// The answer to what is being typed, if it is one value and comes at once.
pub(crate) fn preview(input: &str, session: &Session) -> Option<String> {
    let script = Script::new(input, session.names());
    let is_random = |part: &Part| script.is_random(part.span());
    if script.parts.iter().any(is_random) {
        return None;
    }
    let seen = glimpse(input, &mut session.hurried(PREVIEW_PATIENCE));
    match seen.outcome {
        Outcome::Value { text, .. } if seen.error.is_none() => Some(text),
        _ => None,
    }
}

/// Why a statement's value cannot be relied on. The later reason outweighs the earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    GivenUp,
    /// It failed, or is a random draw.
    Unsure,
}

impl Doubt {
    /// The answer of a statement that is in this doubt.
    fn answer(self, statement: &Statement, problems: Vec<Problem>) -> Answer {
        let outcome = match self {
            Doubt::GivenUp => Outcome::GivenUp,
            Doubt::Unsure => Outcome::Nothing,
        };
        Answer {
            statement: statement.span,
            outcome,
            problems,
        }
    }
}

/// The names whose values cannot be relied on.
#[derive(Default)]
struct Doubts {
    /// By where the name starts in its definition.
    of_names: FxHashMap<usize, Doubt>,
    of_ans: Option<Doubt>,
}

impl Doubts {
    /// Casts doubt on whatever a part defines.
    fn record(&mut self, part: &Part, doubt: Doubt) {
        for name in part.defined().iter() {
            self.of_names.insert(name.span.start, doubt);
        }
        if sets_ans(part) {
            self.of_ans = Some(doubt);
        }
    }

    /// The gravest doubt about any name that a statement uses.
    fn inherited_by(&self, statement: &Statement, script: &Script) -> Option<Doubt> {
        let meanings = script.meanings();
        let words = meanings.within(statement.span).iter();
        let doubts = words.filter_map(|(_, meaning)| match meaning {
            Meaning::Defined(definition) => {
                let name = &meanings.definitions[*definition].name;
                self.of_names.get(&name.span.start).copied()
            }
            Meaning::Builtin(row) if row.name == "ans" => self.of_ans,
            _ => None,
        });
        doubts.max()
    }
}

/// Whether a part is a query, or may have been meant as one.
fn sets_ans(part: &Part) -> bool {
    match part {
        Part::Sound(statement) => matches!(statement.kind, StatementKind::Query { .. }),
        Part::Broken { .. } => true,
    }
}

impl Script {
    /// Runs one statement, and says why its value cannot be relied on, if so.
    fn answer(&self, statement: &Statement, session: &mut Session) -> (Answer, Option<Doubt>) {
        let seen = glimpse(self.quote(statement.span), session);
        let mut problems = seen.warnings;
        let doubt = match seen.error {
            Some(error) if matches!(error.cause, Cause::Mistake | Cause::Undefined) => {
                problems.push(error);
                Some(Doubt::Unsure)
            }
            Some(_) => Some(Doubt::GivenUp),
            None if self.is_random(statement.span) => Some(Doubt::Unsure),
            None => None,
        };
        for problem in &mut problems {
            shift(problem, statement.span.start);
        }
        if let Some(doubt) = doubt {
            return (doubt.answer(statement, problems), Some(doubt));
        }
        let outcome = match &statement.kind {
            StatementKind::Let { name, .. } => value_of(&name.text, session),
            _ => seen.outcome,
        };
        let answer = Answer {
            statement: statement.span,
            outcome,
            problems,
        };
        (answer, None)
    }

    /// A draw without a seed is not the one that a run will make.
    fn is_random(&self, statement: Span) -> bool {
        let words = self.meanings().within(statement);
        let uses = |name| {
            let is_it =
                |meaning: &Meaning| matches!(meaning, Meaning::Builtin(row) if row.name == name);
            words.iter().filter(|(_, meaning)| is_it(meaning)).count()
        };
        uses("sample") > uses("seed") || uses("random") > 0
    }
}

/// What a name is bound to. It stays bound even if it is a family that is too large to count.
fn value_of(name: &str, session: &Session) -> Outcome {
    let seen = glimpse(name, &mut session.clone());
    match seen.error {
        None => seen.outcome,
        Some(error) if error.cause == Cause::Limit => Outcome::GivenUp,
        Some(_) => Outcome::Nothing,
    }
}

/// Moves a problem and its fixes from a statement's own offsets to those of the whole script.
fn shift(problem: &mut Problem, distance: usize) {
    let shifted = |span: Span| Span {
        start: span.start + distance,
        end: span.end + distance,
    };
    problem.span = shifted(problem.span);
    for fix in &mut problem.fixes {
        fix.span = shifted(fix.span);
    }
}
