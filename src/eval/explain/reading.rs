//! How a question was read, in words: the line by which a student sees that it means what they
//! meant.

use crate::builtins::FamilyWord;
use crate::counting::explanation::{Wording, written};
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Reduce, Term};
use crate::counting::symmetry::Group;
use crate::eval::scope::Scope;
use crate::eval::subject::Subject;
use crate::syntax::tree::Expr;

impl Subject {
    /// The base, and then each clause. A condition that has no words stays as it was written.
    pub(in crate::eval) fn reading(&self) -> Result<String> {
        let wording = self.wording();
        let mut clauses = self.clauses.clone();
        let mut adjectives = String::new();
        for (at, test) in self.tests.iter().filter(|_| self.has_words()) {
            let mut rest = Vec::new();
            for part in test.conjuncts() {
                match self.adjective_for(part) {
                    Some(adjective) => adjectives += adjective,
                    None => rest.push(part.clone()),
                }
            }
            let words = match rest.len() {
                0 => Some(String::new()),
                _ if adjectives.is_empty() => wording.in_english(test),
                _ => wording.in_english(&Term::all(rest)),
            };
            if let (Some(clause), Some(words)) = (clauses.get_mut(*at), words) {
                *clause = if words.is_empty() {
                    words
                } else {
                    format!("where {words}")
                };
            }
        }
        clauses.retain(|clause| !clause.is_empty());
        let mut base = self.base_in_words(&wording)?;
        let conjuncts = self.query.question.condition.conjuncts();
        if conjuncts
            .iter()
            .any(|test| test.is_of_entries(Reduce::Unique))
        {
            base = base.replace(", repeats allowed", "");
        }
        clauses.insert(0, adjectives + &base);
        for at in (1..clauses.len()).rev() {
            if clauses[at - 1..=at]
                .iter()
                .all(|clause| clause.starts_with("where "))
            {
                clauses[at].insert_str(0, "and ");
            }
        }
        Ok(clauses.join(", "))
    }

    /// The names of colours say more as written than the tiles that they stand for.
    fn has_words(&self) -> bool {
        self.vocabulary.word != FamilyWord::Tilings
    }

    /// The word that goes before "functions" for a test, with its space.
    fn adjective_for(&self, test: &Term) -> Option<&'static str> {
        match self.vocabulary.word {
            FamilyWord::Functions if test.is_of_entries(Reduce::Unique) => Some("one-to-one "),
            FamilyWord::Functions if test.is_of_entries(Measure::Onto) => Some("onto "),
            _ => None,
        }
    }

    fn base_in_words(&self, wording: &Wording) -> Result<String> {
        let vocabulary = &self.vocabulary;
        if let Some(words) = vocabulary.reading_on_graph() {
            return Ok(words);
        }
        let group = self.query.symmetry.as_deref();
        let is_circle = matches!(group, Some(Group::Ring { turns: true, .. }));
        let words = match (vocabulary.word, &vocabulary.domain, &vocabulary.items) {
            (FamilyWord::Functions, Some(inputs), Some(values)) => Some(format!(
                "functions from {} to {}",
                written(inputs),
                written(&values.without_copies())
            )),
            (FamilyWord::Words, _, Some(items)) if group.is_some() && !is_reversal(group) => {
                vocabulary.family.pool().map(|pool| {
                    let places = if is_circle {
                        "beads in a ring"
                    } else {
                        "places"
                    };
                    let colours = items.letters();
                    let sizes = pool.describe_sizes();
                    format!(
                        "colourings of {sizes} {places} with the {colours} colours {}",
                        written(&items.without_copies())
                    )
                })
            }
            (word, ..) if SPOKEN_OF.contains(&word) => {
                wording.members(&vocabulary.family, is_circle)
            }
            _ => None,
        };
        words.map_or_else(|| vocabulary.family.reading(), Ok)
    }
}

/// The bases whose members are put in the words of their setting. Any other speaks for itself.
const SPOKEN_OF: [FamilyWord; 10] = [
    FamilyWord::Perm,
    FamilyWord::Words,
    FamilyWord::Dice,
    FamilyWord::Coins,
    FamilyWord::Choose,
    FamilyWord::Subsets,
    FamilyWord::Tuples,
    FamilyWord::Distribute,
    FamilyWord::Groups,
    FamilyWord::Venn,
];

fn is_reversal(group: Option<&Group>) -> bool {
    matches!(group, Some(Group::Ring { turns: false, .. }))
}

impl Scope {
    /// Such as "the mean of the sum, over rolls of two dice", where `what` is "mean".
    pub(super) fn reading_of_measure(
        &self,
        what: &str,
        measure: &Expr,
        subject: &Subject,
    ) -> Result<String> {
        let words = self.measure_in_words(subject, measure);
        Ok(format!(
            "the {what} of {words}, over {}",
            subject.reading()?
        ))
    }

    /// A test of a family's members as a clause, or else as it was written.
    pub(super) fn test_in_words(&self, subject: &Subject, test: &Expr) -> String {
        let term = self.inside(&subject.vocabulary).test(test).ok();
        let term = term.filter(|_| subject.has_words());
        let words = term.and_then(|term| self.wording(subject).in_english(&term));
        words.unwrap_or_else(|| self.quoted(test))
    }

    /// A measure at the head of a column: in words if they are few, or else as it was written.
    pub(super) fn heading(&self, subject: &Subject, measure: &Expr) -> String {
        const LONGEST: usize = 30;
        let words = self.measure_in_words(subject, measure);
        if words.len() > LONGEST || words.starts_with('`') {
            return self.spelling(measure);
        }
        words.trim_start_matches("the ").to_owned()
    }

    /// A measure of a family's members as a noun phrase, or else as it was written.
    pub(super) fn measure_in_words(&self, subject: &Subject, measure: &Expr) -> String {
        let term = self.inside(&subject.vocabulary).term(measure).ok();
        let term = term.filter(|_| subject.has_words());
        let words = term.and_then(|term| self.wording(subject).measure(&term));
        words.unwrap_or_else(|| self.quoted(measure))
    }
}
