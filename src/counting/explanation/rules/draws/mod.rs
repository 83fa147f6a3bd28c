//! The basic counts of `perm`, `words` and `choose`, and the rules that turn one draw into a
//! simpler one.

mod copies;
mod narrowing;
mod palindromes;
mod sorted;
mod spaced;
mod unconditional;

pub(super) use copies::{copies, pinned_copies};
pub(super) use narrowing::narrowing;
pub(super) use palindromes::{palindrome, palindrome_of_copies};
pub(super) use sorted::sorted;
pub(super) use spaced::spaced;
pub(super) use unconditional::unconditional;
