//! What an editor wants to know about text that may be unfinished, as plain data with byte offsets.
//! The REPL, the language server and the playground are its clients. Nothing here does I/O or
//! names a type of the protocol.
//!
//! Only [`answers`] runs queries. Everything else is quick enough to do at each keystroke.

mod answers;
mod completion;
pub(crate) mod cookbook;
mod diagnostics;
mod excerpt;
mod glimpse;
mod highlight;
mod hover;
mod keywords;
mod meaning;
mod navigation;
mod resolver;
mod script;
mod signature;
#[cfg(test)]
mod tests;

pub(crate) use answers::{Answer, answer_each, preview};
pub(crate) use completion::{Candidate, Completion, Origin, word_before};
pub(crate) use diagnostics::Cleared;
pub(crate) use excerpt::{fix_title, shortened, touches};
pub(crate) use glimpse::Outcome;
pub(crate) use highlight::{Class, matching_brackets};
pub(crate) use hover::Subject;
pub(crate) use meaning::Role;
pub(crate) use script::Script;
