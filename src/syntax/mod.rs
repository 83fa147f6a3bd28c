//! Text to a tree with spans, and every error found on the way. Nothing here evaluates.

mod layout;
mod lexer;
mod operands;
mod parser;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tree;

pub(crate) use lexer::{Token, TokenKind, is_unfinished, tokens};
pub(crate) use parser::{Expected, expected_at, parse};
