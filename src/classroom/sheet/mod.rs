//! A Markdown file as a sheet: prose with slots in it, and a script that fills them.
//!
//! Markdown would mangle TeX, and a sanitiser would mangle our own HTML. So each formula, value and
//! `ways` block is taken out first, and leaves a marker that passes through both as a plain word.
//! The code stays at its offsets in the file, so that an error names the file's line.

mod blocks;
mod code;
mod dialects;
mod divs;
mod draft;
mod formulas;
mod front_matter;
mod macros;
mod model;
mod nodes;
mod read;
mod slot;

pub(crate) use model::{Rejected, Sheet};
pub(super) use nodes::Node;
pub(crate) use read::is_markdown;
pub(super) use slot::{Block, Formula, Marked, Role, Slot, split_at_markers};
