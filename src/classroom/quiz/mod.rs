//! Quizzes for course systems: a question for each `ways answer` block, in each variant.

mod key;
mod model;
mod moodle;
mod outline;
mod qti;
mod xml;

pub(crate) use model::Quiz;
pub(crate) use moodle::moodle_xml;
pub(crate) use qti::qti_package;
