//! Text to a tree with spans, every error found on the way, and what each name refers to.
//! Nothing here evaluates.

mod layout;
mod lexer;
pub(crate) mod names;
mod parser;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tree;

pub(crate) use lexer::{Token, TokenKind, is_unfinished, tokens, tokens_in, without_exponent};
pub(crate) use parser::{Expected, expected_at, parse, parse_with_names};
