//! `ways` answers "in how many ways?". It counts, lists, indexes and samples combinatorial
//! families, exactly.
//!
//! ```
//! use std::time::Duration;
//! use ways::{Limits, Output, Session};
//!
//! let mut session = Session::new();
//! let mut limits = Limits::default();
//! limits.time = Some(Duration::from_secs(60));
//! session.set_limits(limits);
//!
//! let outcome = session.run("let n = 4; perm n; list perm 2");
//! assert!(outcome.is_ok());
//! assert_eq!(outcome.outputs[0], Output::Value("24".into()));
//! assert_eq!(outcome.outputs[1], Output::Members(vec!["1 2".into(), "2 1".into()]));
//!
//! // Names last from run to run, and a mistake comes with its place.
//! let outcome = session.run("n + 1\nn / 0");
//! assert_eq!(outcome.outputs, [Output::Value("5".into())]);
//! assert_eq!(outcome.diagnostics[0].line, 2);
//!
//! // Another thread can stop a run.
//! let canceller = session.canceller();
//! std::thread::spawn(move || canceller.cancel());
//! assert!(!session.run("list perm 100").is_ok());
//! ```
//!
//! A program can have typed values in place of strings, and a family as a lazy sequence:
//!
//! ```
//! use ways::{Session, Value};
//!
//! let mut session = Session::new();
//! session.set("n", Value::from(4))?;
//! assert_eq!(session.evaluate("perm n").outputs, [Value::from(24)]);
//!
//! let derangements = session.family("perm n where fixed = 0")?;
//! assert_eq!(derangements.count()?.to_i64(), Some(9));
//! let first = [2, 1, 4, 3].map(Value::from).to_vec();
//! assert_eq!(derangements.iter().next(), Some(Ok(first)));
//! # Ok::<(), ways::Diagnostic>(())
//! ```
//!
//! # Features
//!
//! - `command`, the default, is the `ways` binary with its REPL and language server.
//! - `threads`, which `command` needs, runs each query on a worker and shares counts among cores.
//!
//! With neither, everything runs on the calling thread, and the library builds for
//! `wasm32-unknown-unknown`. There it needs a [`Host`].

// Only the command uses the analysis, the classroom and most renderers. They are built without it
// all the same, so that they stay portable. The default build finds what is really unused.
#![cfg_attr(not(feature = "command"), allow(dead_code, unused_imports))]

mod analysis;
mod api;
mod builtins;
mod classroom;
#[cfg(feature = "command")]
mod cli;
#[cfg(feature = "command")]
mod console;
mod counting;
mod diagnostic;
#[doc(hidden)]
pub mod embed;
mod eval;
mod host;
#[cfg(feature = "command")]
mod lsp;
mod render;
#[cfg(feature = "command")]
mod repl;
mod session;
mod syntax;
#[cfg(test)]
mod testing;

pub use api::{
    Diagnostic, Family, Formula, FormulaKind, Fraction, Integer, Limits, Members, Outcome, Output,
    Session, Surd, Table, Value,
};
pub use host::Host;
pub use session::Canceller;

/// The whole of the `ways` command, from its arguments to its exit status. It is public for the
/// binary and the Python package alone.
#[cfg(feature = "command")]
#[doc(hidden)]
pub fn run_command(arguments: Vec<std::ffi::OsString>) -> u8 {
    cli::run(arguments)
}
