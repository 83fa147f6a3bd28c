//! The `ways` command, run as a user runs it.

mod conversation;
mod documents;
mod handouts;
mod limits;
mod manual;
mod pictures;
mod run;
mod scripts;
mod stepping;
mod streams;
#[cfg(unix)]
mod terminal;
