//! The names that earlier statements left.
//!
//! The page keeps the steps that made its names, and sends them with each request. What is kept
//! here is only a cache. So a worker can be ended at any moment, and the next one replays the steps.
//! A slow statement's step states its value, so that its work is not done again.

use std::fmt::{self, Write};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::seeding::reseed;
use super::viewer::{Viewer, Window};
use crate::counting::value::{Exact, Value};
use crate::diagnostic::{Problem, Span};
use crate::eval::Names;
use crate::session::{Session, Source};
use crate::syntax;
use crate::syntax::tree::{Statement, StatementKind};

const MOST_CACHED: usize = 32;
/// A quicker statement is its own step.
const SLOW: Duration = Duration::from_millis(50);
/// In characters. Steps are stored, and sent with every request.
const LONGEST_LITERAL: usize = 20_000;
const TIME_TO_READ_A_LITERAL: Duration = Duration::from_millis(200);
const NO_LINES: Window = Window { skip: 0, lines: 0 };

/// A statement that changes the names.
#[derive(Clone, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Step {
    pub text: String,
    pub seed: String,
    /// Otherwise it only sets `ans`.
    pub is_definition: bool,
}

/// The names after each of some chains of steps, by the chain's hash. The latest used come last.
#[derive(Default)]
pub(super) struct History(IndexMap<u64, Names>);

impl History {
    /// A session in which `text` can run after these steps.
    pub fn session_for(&mut self, text: &str, steps: &[Step]) -> Result<Session, Problem> {
        let needed = needed_by(text, steps);
        let keys = keys_of(&needed);
        let mut session = Session::default();
        let mut done = 0;
        if let Some(last) = keys.iter().rposition(|key| self.0.contains_key(key)) {
            session.replace_names(self.0[&keys[last]].clone());
            done = last + 1;
        }
        for step in &needed[done..] {
            replay(step, &mut session)?;
        }
        if let Some(key) = keys.last() {
            self.cache(*key, session.names());
        }
        // A chain leaves out the answers that nothing reads, so this one may be stale.
        if !reads_ans(text) {
            let mut names = session.names().clone();
            names.ans = None;
            session.replace_names(names);
        }
        Ok(session)
    }

    /// Notes that `step`, after `steps`, leaves these names.
    pub fn record(&mut self, steps: &[Step], step: &Step, names: &Names) {
        let mut chain = needed_by(&step.text, steps);
        chain.push(step);
        if let Some(key) = keys_of(&chain).pop() {
            self.cache(key, names);
        }
    }

    fn cache(&mut self, key: u64, names: &Names) {
        self.0.shift_remove(&key);
        self.0.insert(key, names.clone());
        if self.0.len() > MOST_CACHED {
            self.0.shift_remove_index(0);
        }
    }
}

/// A statement that has succeeded.
pub(super) struct Success<'a> {
    pub statement: &'a Statement,
    pub text: &'a str,
    pub seed: &'a str,
    pub took: Duration,
    pub before: &'a Session,
    pub after: &'a Names,
}

impl Success<'_> {
    /// The step that has its effect on the names, if it had one.
    pub fn step(&self) -> Option<Step> {
        let written = self.statement.span.text_in(self.text);
        let shortcut = match &self.statement.kind {
            StatementKind::Assert { .. } => return None,
            StatementKind::Query { .. } => {
                let answer = self.after.ans.as_ref()?;
                let earlier = self.before.names().ans.clone();
                if earlier.map(Exact) == Some(Exact(answer.clone())) {
                    return None;
                }
                self.literal(answer)
            }
            StatementKind::Let { name, .. } => {
                let value = self.after.value_of(&name.text);
                let literal = value.and_then(|value| self.literal(value));
                literal.map(|literal| format!("let {} = {literal}", name.text))
            }
            _ => None,
        };
        Some(Step {
            text: shortcut.unwrap_or_else(|| written.to_owned()),
            seed: self.seed.to_owned(),
            is_definition: !matches!(self.statement.kind, StatementKind::Query { .. }),
        })
    }

    /// The value as it prints, if the work was slow and that text gives the very same value.
    fn literal(&self, value: &Value) -> Option<String> {
        if self.took < SLOW || is_huge_number(value) {
            return None;
        }
        let mut printed = Bounded(String::new());
        write!(printed, "{value}").ok()?;
        let mut session = self.before.hurried(TIME_TO_READ_A_LITERAL);
        run_quietly(&printed.0, &mut session).ok()?;
        let reread = session.names().ans.clone()?;
        (Exact(reread) == Exact(value.clone())).then_some(printed.0)
    }
}

/// The definitions, and the answers that `text` or one of those reads through `ans`.
pub(super) fn needed_by<'a>(text: &str, steps: &'a [Step]) -> Vec<&'a Step> {
    let mut needed = Vec::new();
    let mut is_ans_wanted = reads_ans(text);
    for step in steps.iter().rev() {
        if step.is_definition {
            is_ans_wanted |= reads_ans(&step.text);
        } else if is_ans_wanted {
            is_ans_wanted = reads_ans(&step.text);
        } else {
            continue;
        }
        needed.push(step);
    }
    needed.reverse();
    needed
}

fn reads_ans(text: &str) -> bool {
    let tokens = syntax::tokens(text);
    tokens.into_iter().any(|token| token.is("ans", text))
}

/// A hash of each beginning of a chain.
fn keys_of(chain: &[&Step]) -> Vec<u64> {
    let mut hasher = DefaultHasher::new();
    let key = |step: &&Step| {
        step.hash(&mut hasher);
        hasher.finish()
    };
    chain.iter().map(key).collect()
}

fn replay(step: &Step, session: &mut Session) -> Result<(), Problem> {
    reseed(&step.seed);
    run_quietly(&step.text, session).map_err(|error| {
        let message = format!("`{}` no longer runs: {}", step.text, error.message);
        Problem::error(Span::default(), message).with_help("clear the page, and enter it again")
    })
}

fn run_quietly(text: &str, session: &mut Session) -> Result<(), Problem> {
    let seen = Viewer::new(&Source::new(None, text), NO_LINES, None).watch(session);
    let error = seen.problems.into_iter().find(|one| !one.is_warning);
    error.map_or(Ok(()), Err)
}

/// Whether it is not worth printing to find out that it is too long. A digit has under four bits.
fn is_huge_number(value: &Value) -> bool {
    let Value::Number(number) = value else {
        return false;
    };
    let ratio = number.to_ratio();
    ratio.numer().bits() + ratio.denom().bits() > 4 * LONGEST_LITERAL as u64
}

/// A text that refuses to grow past [`LONGEST_LITERAL`].
struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        if self.0.len() + more.len() > LONGEST_LITERAL {
            return Err(fmt::Error);
        }
        self.0.write_str(more)
    }
}
