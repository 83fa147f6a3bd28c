//! Gives syntax its meaning: names, expressions, families and verbs. Nothing here prints.

pub(crate) mod report;
