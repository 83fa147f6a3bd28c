//! Taking a script to class: presenting it step by step, making a handout of it, and the built-in lessons.

pub(crate) mod handout;
pub(crate) mod lessons;
mod markdown;
mod passage;
mod presentation;
mod prose;

pub(crate) use presentation::Presentation;
