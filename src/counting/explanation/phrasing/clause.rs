//! Tests as English clauses, such as "the first digit is even", and the words that join them.

use itertools::Itertools;

use super::together::joined_up;
use crate::counting::explanation::condition::without_not;
use crate::counting::explanation::effort::nodes;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Op, Reduce, Term};
use crate::counting::value::Value;

/// A larger test, or a longer sentence, is plainer as it was written.
const MOST_NODES: usize = 1000;
const LONGEST_SENTENCE: usize = 400;

/// Of more tests than this from one `all` or `any`, only the first two are spelt out.
const MOST_OF_A_KIND: usize = 4;

impl Wording {
    /// A clause that says that a test holds: in English if it can be, else as the user wrote it.
    pub fn clause(&self, test: &Term) -> String {
        if let Some(words) = self.in_english(test) {
            return words;
        }
        if let Some(text) = self.spelling(test) {
            return format!("`{text}`");
        }
        if let Some(text) = self.spelling(&test.negated()) {
            return format!("`{text}` is false");
        }
        let (_, holds) = without_not(test);
        let verb = if holds { "holds" } else { "fails" };
        format!("that part of the condition {verb}")
    }

    /// A clause that says that all of these tests hold.
    pub(in crate::counting::explanation) fn clauses(&self, tests: &[Term]) -> String {
        self.in_english(&Term::all(tests.iter().cloned()))
            .unwrap_or_else(|| listed(tests.iter().map(|test| self.clause(test))))
    }

    /// Says that a test holds, if there are words for all of it.
    pub fn in_english(&self, test: &Term) -> Option<String> {
        if nodes(test) > MOST_NODES {
            return None;
        }
        self.statement(test, true)
            .filter(|words| words.len() <= LONGEST_SENTENCE)
    }

    /// A noun phrase for a measure, or for whether a test holds, if there are words for it.
    pub fn measure(&self, term: &Term) -> Option<String> {
        if let Some(clause) = self.in_english(term) {
            return Some(format!("whether {clause}"));
        }
        if nodes(term) > MOST_NODES {
            return None;
        }
        self.phrase(term)
            .filter(|words| words.len() <= LONGEST_SENTENCE)
    }

    /// How the user wrote this very test.
    fn spelling(&self, test: &Term) -> Option<&str> {
        let (_, text) = self.spellings.iter().find(|(known, _)| known == test)?;
        Some(text)
    }

    /// Says that a test holds, or that it fails.
    pub(super) fn statement(&self, test: &Term, holds: bool) -> Option<String> {
        if let Some(Value::Bool(truth)) = test.constant() {
            let what = if *truth == holds {
                "anything"
            } else {
                "nothing"
            };
            return Some(format!("{what} is allowed"));
        }
        let Term::Apply(op, parts) = test else {
            return None;
        };
        match (op, &parts[..]) {
            (Op::Not, [inner]) => self.statement(inner, !holds),
            (Op::And | Op::Or, _) => self.joined(parts, holds, (*op == Op::And) == holds),
            (Op::Reduce(all @ (Reduce::All | Reduce::Any)), [list]) => {
                let is_universal = (*all == Reduce::All) == holds;
                match list {
                    Term::Apply(Op::List(_), tests) => self.of_a_kind(tests, holds, is_universal),
                    _ => self.quantified(list, holds, is_universal),
                }
            }
            (Op::If, [premise, then, otherwise]) if holds => {
                self.conditional(premise, then, otherwise)
            }
            (Op::Reduce(Reduce::Unique), [list]) => self.all_different(list, holds),
            (Op::Test(relation), [left, right]) => self.comparison(*relation, left, right, holds),
            (Op::Measure(measure), [list, arguments @ ..]) => {
                self.of_a_list(*measure, list, arguments, holds)
            }
            _ => None,
        }
    }

    /// Says of all the tests, or of at least one, that it holds or fails.
    fn joined(&self, tests: &[Term], holds: bool, are_all: bool) -> Option<String> {
        if let Some(clause) = self.in_one_clause(tests, holds, are_all) {
            return Some(clause);
        }
        let mut clauses = Vec::new();
        for test in tests {
            let clause = self.statement(test, holds)?;
            let is_mixed = needs_all(test, holds) == Some(!are_all) && tests.len() > 1;
            let verbs = clause.matches(" is ").count() + clause.matches(" are ").count();
            let is_one_clause = verbs == 1 && clause.ends_with("included");
            clauses.push(if is_mixed && !is_one_clause {
                format!("({clause})")
            } else {
                clause
            });
        }
        Some(joined_up(clauses, are_all))
    }

    /// The same for the tests that one `all` or `any` has made, which differ only in a number.
    fn of_a_kind(&self, tests: &[Term], holds: bool, are_all: bool) -> Option<String> {
        let settled = Term::Const(Value::Bool(holds == are_all));
        let open = tests.iter().filter(|test| **test != settled);
        let open = open.cloned().collect_vec();
        match &open[..] {
            [] => self.statement(&settled, holds),
            [first, second, ..] if open.len() > MOST_OF_A_KIND => {
                let start = self.joined(&[first.clone(), second.clone()], holds, are_all)?;
                let word = if are_all { "and" } else { "or" };
                let others = open.len() - 2;
                Some(format!("{start}, {word} likewise in {others} more cases"))
            }
            _ => self.joined(&open, holds, are_all),
        }
    }

    fn conditional(&self, premise: &Term, then: &Term, otherwise: &Term) -> Option<String> {
        let premise = self.statement(premise, true)?;
        let then = self.statement(then, true)?;
        if *otherwise == Term::TRUE {
            return Some(format!("(if {premise}, then {then})"));
        }
        let otherwise = self.statement(otherwise, true)?;
        Some(format!(
            "(if {premise}, then {then}, and otherwise {otherwise})"
        ))
    }

    /// Such as "no digit is repeated".
    fn all_different(&self, list: &Term, holds: bool) -> Option<String> {
        let how_many = if holds { "no" } else { "some" };
        Some(format!("{how_many} {} is repeated", self.sort(list)?.one))
    }
}

/// Whether a test of several parts needs all of them, once De Morgan's laws take any `not` inside.
fn needs_all(test: &Term, holds: bool) -> Option<bool> {
    match test {
        Term::Apply(Op::Not, inner) => needs_all(inner.first()?, !holds),
        Term::Apply(Op::And | Op::Reduce(Reduce::All), parts) if are_several(parts) => Some(holds),
        Term::Apply(Op::Or | Op::Reduce(Reduce::Any), parts) if are_several(parts) => Some(!holds),
        _ => None,
    }
}

fn are_several(parts: &[Term]) -> bool {
    match parts {
        [Term::Apply(Op::List(_), tests)] => tests.len() > 1,
        _ => parts.len() > 1,
    }
}
