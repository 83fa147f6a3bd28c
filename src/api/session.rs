//! The public session: it runs text, and gives strings, typed values or a handle on a family.

use std::fmt;
use std::sync::Arc;

use super::collector::{Collect, Collector, Texts, Values};
use super::family::Family;
use super::limits::Limits;
use super::outcome::{Diagnostic, Outcome};
use super::value::Value;
use crate::counting::fault::{Fault, Result as Counted};
use crate::eval::Names;
use crate::session::{self, Canceller, Failure, Source};
use crate::syntax::tree::StatementKind;

/// Runs text, and keeps the names that it binds for later runs.
#[derive(Default)]
pub struct Session(session::Session);

/// A clone starts with the same names and limits, and has a canceller of its own.
impl Clone for Session {
    fn clone(&self) -> Session {
        let mut copy = self.0.clone();
        copy.canceller = Canceller::default();
        Session(copy)
    }
}

impl Session {
    /// A session with no names and the default limits.
    pub fn new() -> Session {
        Session::default()
    }

    /// Sets the limits of each later run.
    pub fn set_limits(&mut self, limits: Limits) {
        self.0.caps = limits.caps();
    }

    /// A handle with which another thread can stop this session's runs.
    pub fn canceller(&self) -> Canceller {
        self.0.canceller.clone()
    }

    /// Has `check` called every few milliseconds during slow work, with this session's canceller.
    /// So a program with no second thread can look for Ctrl-C or a Stop button, and cancel.
    ///
    /// It is called on the thread that asked for the work, though for an iterator it may be called
    /// on others too. It must not itself use this library, but to cancel.
    pub fn while_waiting(&mut self, check: impl Fn(&Canceller) + Send + Sync + 'static) {
        self.0.while_waiting = Some(Arc::new(check));
    }

    /// Runs a script. If it has a syntax error nothing runs; any other error stops it at that
    /// statement. A script that fails leaves the session's names as they were.
    pub fn run(&mut self, text: &str) -> Outcome {
        self.collect::<Texts>(text)
    }

    /// Runs a script as [`run`](Session::run) does, but gives typed values.
    ///
    /// A member is the list of its entries, and a listing is a list of members. What `check`,
    /// `explain`, `show` and `trace` print is a text.
    pub fn evaluate(&mut self, text: &str) -> Outcome<Value> {
        self.collect::<Values>(text)
    }

    /// Binds a name to a value, as `let` does. A table is bound as the list of its rows.
    pub fn set(&mut self, name: &str, value: Value) -> Result<(), Diagnostic> {
        let name = name.to_owned();
        let names = self.0.names().clone();
        let bound = self.0.compute(move || with_binding(names, &name, &value));
        let names = bound.flatten().map_err(Diagnostic::of_fault)?;
        self.0.replace_names(names);
        Ok(())
    }

    /// A handle on the family that `text` stands for, such as `perm 9 where fixed = 0`. Nothing is
    /// counted yet. It keeps the names and limits that the session has, and shares its canceller.
    pub fn family(&self, text: &str) -> Result<Family, Diagnostic> {
        Family::new(self.0.clone(), Source::new(None, text))
    }

    pub(crate) fn inner_mut(&mut self) -> &mut session::Session {
        &mut self.0
    }

    /// Runs a script, and gathers its results in the way of `C`.
    fn collect<C: Collect>(&mut self, text: &str) -> Outcome<C::Output> {
        let source = Source::new(None, text);
        self.0.options.entries = C::IS_TYPED;
        let (result, collector) = self.0.run(&source, Collector::<C>::new());
        // A collector is not handed back if the run was stopped while it was busy.
        let collector = collector.unwrap_or_else(Collector::new);
        let mut problems = collector.warnings;
        if let Err(Failure::Errors(errors)) = result {
            problems.extend(errors);
        }
        let placed = |problem| Diagnostic::new(problem, &source);
        Outcome {
            outputs: collector.outputs,
            diagnostics: problems.iter().map(placed).collect(),
        }
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Session").finish_non_exhaustive()
    }
}

fn with_binding(mut names: Names, name: &str, value: &Value) -> Counted<Names> {
    let Some(name) = as_parsed(name, &names) else {
        return Err(Fault::mistake(format!("`{name}` cannot be a name")));
    };
    let value = value.to_engine()?;
    value.check_bulk()?;
    names.bind_value(name, value);
    Ok(names)
}

/// A name as the parser normalises it, if `let` would take the whole of it.
fn as_parsed(name: &str, names: &Names) -> Option<Arc<str>> {
    let (statements, _) = session::parse(&format!("let {name} = 0"), names).ok()?;
    let StatementKind::Let { name: parsed, .. } = &statements.first()?.kind else {
        return None;
    };
    if parsed.span.end - parsed.span.start != name.len() {
        return None;
    }
    Some(parsed.text.clone())
}
