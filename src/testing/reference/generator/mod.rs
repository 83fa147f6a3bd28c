//! Writes random queries as text. It keeps track of types, so that most have an answer, and of
//! sizes, so that every member can be listed.

mod boards;
mod boxes;
mod collections;
mod draft;
mod expressions;
mod families;
mod patterns;
mod queries;
mod sort;
mod writer;

pub use collections::NAMES;
pub use queries::{query, query_without_prose, question_about_two_names, question_of_chance};
