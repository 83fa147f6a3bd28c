//! Text to a tree with spans, and every error found on the way. Nothing here evaluates.

mod lexer;
pub(crate) mod tree;

pub(crate) use lexer::{Token, TokenKind, is_unfinished, tokens};
