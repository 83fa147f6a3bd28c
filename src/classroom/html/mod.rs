//! The prose of a sheet as HTML that is safe to show, and that needs no other file.

mod images;
mod prose;
mod sanitise;
mod solutions;
mod template;
mod tokens;

pub(crate) use images::Images;
pub(crate) use prose::Reader;
pub(super) use prose::prose_as_html;
pub(super) use template::{Piece, Template};
pub(super) use tokens::{Tag, Token, decoded, tokens};
