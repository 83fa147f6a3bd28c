//! What names mean at one place in a query, and how evaluation stops.

use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::function::UserFunction;
use super::setting::Setting;
use super::subject::{Subject, Vocabulary};
use crate::counting::fault::{self, Fault};
use crate::counting::measure::{Member, Term};
use crate::counting::value::{Collection, Value};
use crate::diagnostic::{Fix, Problem, Span};

pub(super) type Result<T> = std::result::Result<T, Stop>;

pub(super) enum Stop {
    Problem(Problem),
    /// A value was needed that does not exist. In a condition that only makes the nearest test false.
    Missing(Problem),
    /// A constant was needed, but the value depends on a member of the family at this level of nesting.
    NeedsMember(usize),
    /// A rehearsal left the value out.
    Skipped,
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Stop {
        Stop::Problem(problem)
    }
}

impl Stop {
    pub fn into_problem(self, span: Span) -> Problem {
        match self {
            Stop::Problem(problem) | Stop::Missing(problem) => problem,
            Stop::NeedsMember(_) => Problem::error(
                span,
                "this depends on a member, but a fixed value is needed here",
            ),
            Stop::Skipped => Problem::at(span, &Fault::limit("this was not worked out")),
        }
    }

    /// The same, for the core, which knows no places.
    pub fn into_fault(self) -> Fault {
        let problem = self.into_problem(Span::default());
        let fault = Fault::new(problem.cause, problem.message.clone());
        problem.help.iter().fold(fault, Fault::with_help)
    }
}

/// Gives a fault its place.
pub(super) trait At<T> {
    fn at(self, span: Span) -> Result<T>;
}

impl<T> At<T> for fault::Result<T> {
    fn at(self, span: Span) -> Result<T> {
        self.map_err(|fault| Problem::at(span, &fault).into())
    }
}

pub(super) fn refuse<T>(problem: Problem) -> Result<T> {
    Err(problem.into())
}

/// What an expression stands for.
#[derive(Clone)]
pub(super) enum Object {
    Term(Term),
    Family(Arc<Subject>),
}

impl Object {
    /// Refuses what has been nested too deep by way of names, where the parser cannot see it.
    pub fn check_bulk(&self) -> crate::counting::fault::Result<()> {
        match self {
            Object::Term(term) => term.constant().map_or(Ok(()), Value::check_bulk),
            Object::Family(subject) => {
                crate::counting::value::check_nesting(
                    subject.clauses.len(),
                    "the clauses of this family",
                )?;
                subject
                    .vocabulary
                    .items
                    .clone()
                    .map_or(Ok(()), |items| Value::Collection(items).check_bulk())
            }
        }
    }
}

impl From<Value> for Object {
    fn from(value: Value) -> Object {
        Object::Term(Term::Const(value))
    }
}

/// The names that `let` has bound. Cloning is cheap, and a clone never sees later changes.
#[derive(Clone, Default)]
pub(crate) struct Names {
    pub(super) values: Arc<IndexMap<Arc<str>, Object, FxBuildHasher>>,
    pub(super) functions: Arc<IndexMap<Arc<str>, Arc<UserFunction>, FxBuildHasher>>,
    pub(super) ans: Option<Value>,
}

impl Names {
    pub fn is_bound(&self, name: &str) -> bool {
        self.values.contains_key(name) || self.functions.contains_key(name)
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.functions.is_empty()
    }

    /// `f(n, k)`, if the name is a function's.
    pub fn signature_of(&self, name: &str) -> Option<String> {
        self.functions
            .get(name)
            .map(|function| function.signature())
    }

    /// Each name, with a few words on what it is.
    pub fn describe(&self) -> Vec<(String, String)> {
        let values = self.values.iter().map(|(name, object)| match object {
            Object::Family(subject) => (name.to_string(), subject.source.to_string()),
            Object::Term(term) => (
                name.to_string(),
                term.constant().map(Value::brief).unwrap_or_default(),
            ),
        });
        values
            .chain(
                self.functions
                    .iter()
                    .map(|(name, function)| (name.to_string(), function.signature())),
            )
            .collect()
    }
}

/// The names worth offering for a slip. With no limit, checking a script of many slips would take quadratic time.
pub(super) fn latest<T>(
    names: &IndexMap<Arc<str>, T, FxBuildHasher>,
) -> impl Iterator<Item = &Arc<str>> {
    names.keys().skip(names.len().saturating_sub(300))
}

/// The text being evaluated, and the names that it starts with.
pub(super) struct Context {
    pub names: Names,
    /// Part of the source, and the byte at which that part starts.
    pub text: (Arc<str>, usize),
    pub warnings: Mutex<Vec<Problem>>,
}

/// A name bound by `for`, a binder, a parameter or `tuples`.
pub(super) struct Local {
    pub name: Arc<str>,
    pub object: Object,
    pub level: usize,
    /// It runs over the entries of a member.
    pub is_entry: bool,
    pub outer: Option<Arc<Local>>,
}

/// A family whose condition is being read.
pub(super) struct Frame {
    pub vocabulary: Arc<Vocabulary>,
    pub level: usize,
    /// The member, when part of a condition is evaluated afresh for each one.
    pub member: Option<Member>,
    pub outer: Option<Arc<Frame>>,
}

/// What a bare name means where it could mean several things.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mood {
    /// A name in braces means what it does outside them.
    pub reads_braces: bool,
    /// A box's name is the box and not its size.
    pub names_boxes: bool,
    /// An item wins over a box of the same name.
    pub prefers_items: bool,
    /// Constants here vary in sort from one pass to the next, so two of different sorts are no mistake.
    pub is_mixed: bool,
    /// Every family is counted by plain listing, for `check`.
    pub is_plain: bool,
    /// Nothing slow is worked out, since only the mistakes are wanted.
    pub is_rehearsal: bool,
}

#[derive(Clone)]
pub(super) struct Scope {
    pub context: Arc<Context>,
    pub locals: Option<Arc<Local>>,
    pub frame: Option<Arc<Frame>>,
    /// A collection whose items may be written as bare names, though it is no family's.
    pub items_at_hand: Option<Arc<Collection>>,
    pub setting: Option<Arc<Setting>>,
    /// How many families and verbs enclose this place.
    pub level: usize,
    /// The function whose body this is, which may call itself.
    pub function: Option<Arc<UserFunction>>,
    /// How many calls of the user's functions are under way.
    pub depth: usize,
    pub mood: Mood,
}

impl Context {
    pub fn new(names: Names, source: &str, span: Span) -> Arc<Context> {
        let text = (
            source.get(span.start..span.end).unwrap_or_default().into(),
            span.start,
        );
        Arc::new(Context {
            names,
            text,
            warnings: Mutex::default(),
        })
    }

    pub fn take_warnings(&self) -> Vec<Problem> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Scope {
    pub fn new(context: Arc<Context>) -> Scope {
        Scope {
            context,
            locals: None,
            frame: None,
            items_at_hand: None,
            setting: None,
            level: 0,
            function: None,
            depth: 0,
            mood: Mood::default(),
        }
    }

    /// The user's own words.
    pub fn text(&self, span: Span) -> &str {
        let (text, start) = &self.context.text;
        text.get(span.start.saturating_sub(*start)..span.end.saturating_sub(*start))
            .unwrap_or_default()
    }

    pub fn between(&self, earlier: Span, later: Span) -> &str {
        self.text(Span {
            start: earlier.end,
            end: later.start,
        })
    }

    /// Where a problem offers new words for a part of this short text, shows them in their place.
    pub fn offer_whole(&self, stop: Stop, whole: Span) -> Stop {
        let Stop::Problem(problem) = &stop else {
            return stop;
        };
        let is_plain_offer = problem
            .help
            .as_ref()
            .is_some_and(|help| help.ends_with("`?"));
        match &problem.fixes[..] {
            [Fix { span, text }]
                if is_plain_offer && whole.cover(*span) == whole && self.text(whole).len() < 60 =>
            {
                let before = self.text(Span {
                    end: span.start,
                    ..whole
                });
                let after = self.text(Span {
                    start: span.end,
                    ..whole
                });
                problem
                    .clone()
                    .with_help(format!("did you mean `{before}{text}{after}`?"))
                    .into()
            }
            _ => stop,
        }
    }

    pub fn warn(&self, warning: Problem) {
        let mut warnings = self
            .context
            .warnings
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if warnings.iter().all(|known| known.span != warning.span) {
            warnings.push(warning);
        }
    }

    pub fn with_mood(&self, change: impl FnOnce(&mut Mood)) -> Scope {
        let mut scope = self.clone();
        change(&mut scope.mood);
        scope
    }

    pub fn bind(&mut self, name: Arc<str>, object: Object, is_entry: bool) {
        self.locals = Some(Arc::new(Local {
            name,
            object,
            level: self.level,
            is_entry,
            outer: self.locals.take(),
        }));
    }

    pub fn each_local(&self) -> impl Iterator<Item = &Local> {
        std::iter::successors(self.locals.as_deref(), |local| local.outer.as_deref())
    }

    pub fn each_frame(&self) -> impl Iterator<Item = &Frame> {
        std::iter::successors(self.frame.as_deref(), |frame| frame.outer.as_deref())
    }

    pub fn local(&self, name: &str) -> Option<&Local> {
        self.each_local().find(|local| &*local.name == name)
    }

    /// Whether the user has given this name a value.
    pub fn is_bound(&self, name: &str) -> bool {
        self.local(name).is_some() || self.context.names.values.contains_key(name)
    }

    pub fn vocabulary(&self) -> Option<&Vocabulary> {
        self.frame.as_ref().map(|frame| &*frame.vocabulary)
    }

    /// Whether this is a condition on `numbers`, whose entries are digits.
    pub fn is_among_numbers(&self) -> bool {
        self.vocabulary()
            .is_some_and(|vocabulary| vocabulary.base == "numbers")
    }

    /// The scope of a family's or a verb's own arguments.
    pub fn nested(&self) -> Scope {
        let mood = Mood {
            reads_braces: false,
            names_boxes: false,
            prefers_items: false,
            ..self.mood
        };
        Scope {
            level: self.level + 1,
            mood,
            ..self.clone()
        }
    }

    /// The scope of a condition on a family.
    pub fn inside(&self, vocabulary: &Arc<Vocabulary>) -> Scope {
        let mut scope = self.nested();
        scope.mood.reads_braces = true;
        scope.enter_setting(vocabulary);
        scope.frame = Some(Arc::new(Frame {
            vocabulary: vocabulary.clone(),
            level: scope.level,
            member: None,
            outer: self.frame.clone(),
        }));
        for (at, name) in vocabulary.entry_names.iter().enumerate() {
            scope.bind(name.clone(), Object::Term(vocabulary.named_entry(at)), true);
        }
        scope
    }
}
