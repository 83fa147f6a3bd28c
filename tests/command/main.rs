//! The `ways` command, run as a user runs it.

mod classes;
mod conversation;
mod documents;
mod handouts;
mod limits;
mod manual;
mod markdown;
mod pictures;
mod quizzes;
mod run;
mod scripts;
mod stepping;
mod streams;
#[cfg(unix)]
mod terminal;
