//! Taking mathematics to class: handouts, a variant for each student, quizzes, presentations that
//! check answers, and the built-in lessons.
//!
//! A Markdown file is read into a [`Sheet`], and `variants` runs its code. `handout`, `quiz`,
//! `presentation` and `worksheet` each make something of the two. Nothing here touches a file or a
//! terminal.

pub(crate) mod exercise;
pub(crate) mod handout;
mod html;
pub(crate) mod lessons;
mod passage;
mod presentation;
mod prose;
pub(crate) mod quiz;
pub(crate) mod roster;
mod run;
mod sheet;
pub(crate) mod variants;
pub(crate) mod worksheet;

pub(crate) use html::Reader;
pub(crate) use presentation::{Presentation, Reply};
pub(crate) use run::draw_from;
pub(crate) use sheet::{Rejected, Sheet, is_markdown};
