//! What an editor wants to know about text that may be unfinished, as plain data with byte offsets. Nothing here does
//! I/O or runs a query.

mod completion;
pub(crate) mod cookbook;
mod highlight;
mod signature;

pub(crate) use completion::{Candidate, Completion, complete, word_before};
pub(crate) use highlight::{Class, highlight, matching_brackets};
pub(crate) use signature::signature_at;

use crate::syntax::Token;

fn text_of<'a>(token: &Token, source: &'a str) -> &'a str {
    &source[token.span.start..token.span.end]
}
