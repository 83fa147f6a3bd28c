//! Of the keywords that the parser would accept at the cursor, those worth offering, the likeliest
//! first.

use itertools::Itertools;

use super::completion::candidate::{Candidate, Origin};
use crate::builtins::Category::{
    self, Clause, Family, Operator, Piece, Placed, Statement, Symmetry, Verb,
};
use crate::builtins::{self, Builtin, FamilyWord};
use crate::syntax::Expected;

/// The uses of a word, in order of likelihood at each sort of place.
const AT_AN_OPERAND: &[Category] = &[
    Family, Verb, Statement, Clause, Piece, Placed, Symmetry, Operator,
];
const AFTER_AN_OPERAND: &[Category] = &[Clause, Piece, Placed, Symmetry, Verb, Statement, Operator];

/// The verbs that print something other than a value.
const WHOLE_STATEMENTS: &[&str] = &["list", "explain", "show", "trace", "check"];

/// `family` is the one being written, if any. `has_a_letter` says whether the word has been begun.
pub(super) fn offered(
    expected: &Expected,
    family: Option<FamilyWord>,
    has_a_letter: bool,
) -> Vec<Candidate> {
    let place = Place {
        expected,
        family,
        has_a_letter,
    };
    let keywords = expected.words.iter().map(|word| place.keyword(word));
    keywords
        .filter(|keyword| place.is_worth_offering(keyword))
        .sorted_by_key(|keyword| place.rank(keyword))
        .map(Keyword::into_candidate)
        .collect()
}

/// What is known of the cursor's place.
struct Place<'a> {
    expected: &'a Expected,
    family: Option<FamilyWord>,
    has_a_letter: bool,
}

struct Keyword {
    word: &'static str,
    /// The row that explains it, which may be that of another word, as `if` is for `then`.
    row: Option<&'static Builtin>,
}

impl Place<'_> {
    fn allows(&self, word: &str) -> bool {
        self.expected.words.contains(&word)
    }

    fn likely_uses(&self) -> &'static [Category] {
        if self.expected.operand {
            AT_AN_OPERAND
        } else {
            AFTER_AN_OPERAND
        }
    }

    /// The word with its likeliest meaning here.
    fn keyword(&self, word: &'static str) -> Keyword {
        if word == "in" && self.allows("within") {
            let row = builtins::find_in(Clause, "moves");
            return Keyword { word, row };
        }
        let mut uses = self.likely_uses().iter();
        let likeliest = uses.find_map(|category| builtins::find_in(*category, word));
        let row = likeliest.or_else(|| builtins::find(word));
        Keyword { word, row }
    }

    fn is_worth_offering(&self, keyword: &Keyword) -> bool {
        if let Some(row) = keyword.row
            && row.category == Symmetry
        {
            return self.family.is_none_or(|family| row.suits(family));
        }
        if WHOLE_STATEMENTS.contains(&keyword.word) {
            return self.family.is_none();
        }
        let may_start_family = self.expected.operand && self.allows("perm");
        self.has_a_letter || !self.is_in_base() || may_start_family || self.continues_base(keyword)
    }

    /// Whether the cursor is among a family's own words, and not in a condition.
    fn is_in_base(&self) -> bool {
        self.family.is_some() && self.expected.base.is_none() && !self.allows("given")
    }

    /// What a family still needs matters more than arithmetic that could go on in its last
    /// argument.
    fn continues_base(&self, keyword: &Keyword) -> bool {
        if self.expected.operand {
            return [Clause, Piece, Placed]
                .into_iter()
                .any(|category| keyword.is_of(category));
        }
        match keyword.word {
            "then" | "else" => true,
            "and" if self.allows("where") && !self.allows("up") => true,
            _ => !keyword.is_of(Operator),
        }
    }

    /// The lower, the likelier. In a condition the operators come first.
    fn rank(&self, keyword: &Keyword) -> usize {
        if self.expected.base.is_some() && keyword.is_of(Operator) {
            return 0;
        }
        let uses = self.likely_uses();
        let position = uses.iter().position(|&category| keyword.is_of(category));
        1 + position.unwrap_or(uses.len())
    }
}

impl Keyword {
    fn is_of(&self, category: Category) -> bool {
        self.row.is_some_and(|row| row.category == category)
    }

    fn into_candidate(self) -> Candidate {
        match self.row {
            Some(row) if row.name == self.word => Candidate::of(row),
            Some(row) => Candidate::new(self.word, row.help, Origin::Keyword),
            None => Candidate::new(self.word, "", Origin::Keyword),
        }
    }
}
