//! The reasons for which an expression has no value.

pub type Result<T> = std::result::Result<T, Stop>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// Something such as the ninth of five entries. The nearest test around it is false.
    Missing,
    /// The manual makes this an error, so the product must not answer.
    Mistake(&'static str),
    /// The manual does not say, or the work is too much, or this interpreter lacks the form.
    Unsettled(&'static str),
}

pub fn mistake<T>(reason: &'static str) -> Result<T> {
    Err(Stop::Mistake(reason))
}

pub fn unsettled<T>(reason: &'static str) -> Result<T> {
    Err(Stop::Unsettled(reason))
}

/// A test about something that is missing is false.
pub fn false_if_missing(test: Result<bool>) -> Result<bool> {
    match test {
        Err(Stop::Missing) => Ok(false),
        other => other,
    }
}

/// Whether a list with a missing entry is itself missing depends on what is asked of it.
pub fn unsettled_if_missing<T>(entry: Result<T>) -> Result<T> {
    match entry {
        Err(Stop::Missing) => unsettled("a list with a missing entry"),
        other => other,
    }
}
