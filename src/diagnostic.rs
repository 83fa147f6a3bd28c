//! Errors and warnings as plain data: what is wrong, where, and what to write instead.

use crate::counting::fault::{Cause, Fault};

/// A stretch of the source, in bytes of the text exactly as it was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From the start of this span to the end of a later one.
    pub fn to(self, later: Span) -> Span {
        Span {
            start: self.start,
            end: later.end,
        }
    }

    /// The least span that holds both, whichever comes first.
    pub fn cover(self, other: Span) -> Span {
        Span {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }
}

/// A replacement for part of the source, which an editor can apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fix {
    pub span: Span,
    pub text: String,
}

/// One error or warning. It is boxed, so that a `Result` that may hold one stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Details {
    pub is_warning: bool,
    pub cause: Cause,
    pub message: String,
    pub span: Span,
    /// What to try instead, as a sentence.
    pub help: Option<String>,
    pub fixes: Vec<Fix>,
}

impl Problem {
    /// A query that is wrong as written, whatever the values in it.
    pub fn error(span: Span, message: impl Into<String>) -> Problem {
        let message = message.into();
        Problem(Box::new(Details {
            is_warning: false,
            cause: Cause::Mistake,
            message,
            span,
            help: None,
            fixes: Vec::new(),
        }))
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Problem {
        let mut problem = Problem::error(span, message);
        problem.is_warning = true;
        problem
    }

    /// Gives a place to a fault of the counting core.
    pub fn at(span: Span, fault: &Fault) -> Problem {
        let mut problem = Problem::error(span, fault.message());
        problem.cause = fault.cause();
        problem.help = fault.help().map(str::to_owned);
        problem
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Problem {
        self.help = Some(help.into());
        self
    }

    pub fn with_fix(mut self, span: Span, text: impl Into<String>) -> Problem {
        self.fixes.push(Fix {
            span,
            text: text.into(),
        });
        self
    }

    /// Offers `text` in place of the underlined part.
    pub fn did_you_mean(self, text: &str) -> Problem {
        let span = self.span;
        self.with_help(format!("did you mean `{text}`?"))
            .with_fix(span, text)
    }
}

impl std::ops::Deref for Problem {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Problem {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

/// The candidate that `typed` is most likely a slip for, if any is close.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let allowed = typed
        .chars()
        .count()
        .div_ceil(3)
        .min(typed.chars().count().saturating_sub(1));
    let (length, letters) = sketch(&typed);
    let (mut best, mut too_far) = (None, allowed + 1);
    for name in candidates {
        // The true distance is slow to find, and a script may have hundreds of slips.
        if name.len() + too_far <= length {
            continue;
        }
        let (its_length, its_letters) = sketch(name);
        let unshared = (letters & !its_letters)
            .count_ones()
            .max((its_letters & !letters).count_ones());
        if length.abs_diff(its_length).max(unshared as usize) < too_far {
            let distance = strsim::osa_distance(&typed, &name.to_lowercase());
            if distance < too_far {
                (best, too_far) = (Some(name), distance);
            }
        }
    }
    best
}

/// The length of a word, and roughly the set of its letters, in either case.
fn sketch(word: &str) -> (usize, u64) {
    let add = |(length, letters), letter: char| {
        (
            length + 1,
            letters | 1_u64 << (u32::from(letter) % u64::BITS),
        )
    };
    match word.is_ascii() {
        true => word
            .bytes()
            .map(|letter| char::from(letter.to_ascii_lowercase()))
            .fold((0, 0), add),
        false => word.to_lowercase().chars().fold((0, 0), add),
    }
}
