//! Turns what a script gives into bytes: plain for a pipe, JSON for a program, or laid out for a
//! person. Nothing here runs a script, or chooses where the bytes go.
//!
//! A format that streams is a [`Layout`], and one that makes a document is in `sheet`. Pictures are
//! drawn in characters by `text`, and in shapes by `drawing`.

mod drawing;
pub(crate) mod explanation;
mod format;
mod json;
mod layout;
pub(crate) mod number;
mod plain;
#[cfg(feature = "command")]
pub(crate) mod problem;
pub(crate) mod sheet;
mod spool;
pub(crate) mod style;
mod table;
mod terminal;
pub(crate) mod text;

pub(crate) use format::Format;
pub(crate) use json::Json;
pub(crate) use layout::Layout;
#[cfg(test)]
pub(crate) use plain::worked;
pub(crate) use plain::{Plain, single_result};
pub(crate) use terminal::{Leftover, Page, Terminal};
