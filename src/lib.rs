//! `ways` answers "in how many ways?". It counts, lists, indexes and samples combinatorial families, exactly.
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

mod analysis;
mod api;
mod builtins;
mod classroom;
mod cli;
mod counting;
mod diagnostic;
mod eval;
mod host;
mod lsp;
mod render;
mod repl;
mod session;
mod syntax;
#[cfg(test)]
mod testing;

pub use api::{Diagnostic, Limits, Outcome, Output, Session};
pub use session::Canceller;

/// The whole of the `ways` command. It is public for the binary alone.
#[doc(hidden)]
pub fn run_command() -> std::process::ExitCode {
    cli::run()
}
