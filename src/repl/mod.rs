//! The interactive prompt: reads an input, runs it as a command or a script, and goes on whatever
//! happens.

mod command;
mod completion;
mod editor;
mod help;
mod history;
mod layout;
mod prompt;
mod state;
mod stepping;
#[cfg(unix)]
mod termination;

pub(crate) use prompt::run;
