//! Errors and warnings as plain data: what is wrong, where, and what to write instead.

use itertools::Itertools;

use crate::counting::fault::{Cause, Fault};

/// A stretch of the source, in bytes of the text exactly as it was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Span {
        Span { start, end }
    }

    pub fn empty_at(offset: usize) -> Span {
        Span::new(offset, offset)
    }

    /// The text that it covers, which is empty if it does not lie in the source.
    pub fn text_in(self, source: &str) -> &str {
        source.get(self.start..self.end).unwrap_or("")
    }

    /// The part of this span that comes before a span inside it.
    pub fn before(self, inner: Span) -> Span {
        Span::new(self.start, inner.start)
    }

    /// The part of this span that comes after a span inside it.
    pub fn after(self, inner: Span) -> Span {
        Span::new(inner.end, self.end)
    }

    /// What lies between this span and a later one.
    pub fn gap_to(self, later: Span) -> Span {
        Span::new(self.end, later.start)
    }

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

impl Fix {
    pub fn new(span: Span, text: impl Into<String>) -> Fix {
        let text = text.into();
        Fix { span, text }
    }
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
        self.fixes.push(Fix::new(span, text));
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

/// The candidate that `typed` is most likely a slip for, if any is close: the first of those at the
/// least edit distance, where one edit is allowed for every three letters.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let sketch = Sketch::of(&typed);
    let most_edits = sketch
        .length
        .div_ceil(3)
        .min(sketch.length.saturating_sub(1));
    // The true distance is slow to find, and a script may have hundreds of slips. So each
    // candidate is first ranked by a lower bound, and most are never measured.
    let estimate_of = |(place, word)| Match {
        edits: sketch.least_distance_to(Sketch::of(word)),
        place,
        word,
    };
    let is_close = |found: &Match| found.edits <= most_edits;
    let is_long_enough = |word: &&str| word.len() + most_edits >= sketch.length;
    let candidates = candidates.into_iter().filter(is_long_enough);
    let estimates = candidates.enumerate().map(estimate_of);
    let mut best = None;
    for estimate in estimates.filter(is_close).sorted_unstable() {
        if best.is_some_and(|best| best < estimate) {
            break;
        }
        let edits = strsim::osa_distance(&typed, &estimate.word.to_lowercase());
        let measured = Match { edits, ..estimate };
        if best.is_none_or(|best| measured < best) {
            best = Some(measured);
        }
    }
    best.filter(is_close).map(|best| best.word)
}

/// A candidate for a slip. The better of two is the lesser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Match<'a> {
    edits: usize,
    /// Among the candidates.
    place: usize,
    word: &'a str,
}

/// Enough of a word, in either case, to bound its edit distance from another.
#[derive(Clone, Copy, Default)]
struct Sketch {
    length: usize,
    /// A bit for each letter in it. Several letters share each bit, as do `A` and `a`.
    letters: u32,
}

impl Sketch {
    fn of(word: &str) -> Sketch {
        if word.is_ascii() {
            let letters = word.bytes().map(char::from);
            return letters.fold(Sketch::default(), Sketch::with);
        }
        word.to_lowercase()
            .chars()
            .fold(Sketch::default(), Sketch::with)
    }

    fn with(self, letter: char) -> Sketch {
        Sketch {
            length: self.length + 1,
            letters: self.letters | 1 << (u32::from(letter) % u32::BITS),
        }
    }

    /// To get from one word to the other, each letter that is new takes an insertion or a
    /// substitution, and each letter too many takes a deletion besides.
    fn least_distance_to(self, other: Sketch) -> usize {
        let least_edits = |from: Sketch, to: Sketch| {
            let new_letters = (to.letters & !from.letters).count_ones() as usize;
            new_letters + from.length.saturating_sub(to.length)
        };
        least_edits(self, other).max(least_edits(other, self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_is_the_first_at_the_least_distance() {
        // `tscnoian` has just the right letters, so it is measured first.
        let words = ["tscnoian", "contiant", "Contains", "count"];
        assert_eq!(nearest("contians", words), Some("contiant"));
        assert_eq!(nearest("CONTAIN", words), Some("Contains"));
        assert_eq!(nearest("snaitnoc", words), None);
    }

    #[test]
    fn a_sketch_never_overstates_a_distance() {
        let words_of =
            |length| itertools::repeat_n("abBé".chars(), length).multi_cartesian_product();
        let words = (0..=4)
            .flat_map(words_of)
            .map(String::from_iter)
            .collect_vec();
        for (one, other) in itertools::iproduct!(&words, &words) {
            let distance = strsim::osa_distance(&one.to_lowercase(), &other.to_lowercase());
            let least = Sketch::of(one).least_distance_to(Sketch::of(other));
            assert!(least <= distance, "{one} and {other}");
        }
    }
}
