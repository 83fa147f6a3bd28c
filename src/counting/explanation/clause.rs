//! Tests as English clauses, such as "the first digit is even".

use itertools::Itertools;

use super::condition::{measure_of, of_entries, without_not};
use super::english::{is_word, listed, plural};
use super::wording::Wording;
use super::wording::is_one_item;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::value::Value;

impl Wording {
    /// A clause that says that a test holds: in English if it can be, else as the user wrote it.
    pub(super) fn clause(&self, test: &Term) -> String {
        let (plain, holds) = without_not(test);
        if let Some(words) = self.in_english(plain, holds) {
            return words;
        }
        if let Some(text) = self.spelling(test) {
            return format!("`{text}`");
        }
        if let Some(text) = self.spelling(&test.negated()) {
            return format!("`{text}` is false");
        }
        let verb = if holds { "holds" } else { "fails" };
        format!("that part of the condition {verb}")
    }

    /// A clause that says that all of these tests hold.
    pub(super) fn clauses(&self, tests: &[Term]) -> String {
        listed(tests.iter().map(|test| match connective(test) {
            Some(Op::Or) if tests.len() > 1 => format!("either {}", self.clause(test)),
            _ => self.clause(test),
        }))
    }

    /// A clause that says that at least one of these tests holds.
    fn alternatives(&self, tests: &[Term]) -> String {
        let mut clauses = tests.iter().map(|test| match connective(test) {
            Some(Op::And) => format!("({})", self.clause(test)),
            _ => self.clause(test),
        });
        clauses.join(" or ")
    }

    /// How the user wrote this very test.
    fn spelling(&self, test: &Term) -> Option<&str> {
        let (_, text) = self.spellings.iter().find(|(known, _)| known == test)?;
        Some(text)
    }

    /// Says that a test holds or that it fails, if there are words for it.
    fn in_english(&self, test: &Term, holds: bool) -> Option<String> {
        if let Some((measure, kinds)) = measure_of(test) {
            return match kinds[..] {
                [kind] => self.of_one_kind(measure, kind, holds),
                [one, other] => self.of_two_kinds(measure, one, other, holds),
                _ => None,
            };
        }
        let Term::Apply(op, parts) = test else {
            return None;
        };
        let opposites = || parts.iter().map(Term::negated).collect_vec();
        match (op, &parts[..]) {
            (Op::And, _) if holds => Some(self.clauses(parts)),
            (Op::Or, _) if holds => Some(self.alternatives(parts)),
            (Op::And, _) => Some(self.alternatives(&opposites())),
            (Op::Or, _) => Some(self.clauses(&opposites())),
            (Op::Reduce(Reduce::Unique), [Term::Entries(_)]) => {
                let how_many = if holds { "no" } else { "some" };
                Some(format!("{how_many} {} is repeated", self.noun))
            }
            (Op::Test(relation), [left, right]) => self.comparison(*relation, holds, left, right),
            _ => None,
        }
    }

    /// Such as "the boys are all together".
    fn of_one_kind(&self, measure: Measure, kind: &Value, holds: bool) -> Option<String> {
        let name = self.kind(kind);
        let group = self.group(kind);
        let not = if holds { "" } else { "not " };
        Some(match measure {
            Measure::Has => self.presence(kind, holds),
            Measure::AllOf if is_one_item(kind) => format!("{not}all are {name}"),
            Measure::AllOf => format!("{not}all are among {group}"),
            Measure::Together { .. } => format!("{group} are {not}all together"),
            Measure::Apart { .. } if holds => format!("no two of {group} are side by side"),
            Measure::Apart { .. } => format!("two of {group} are side by side"),
            Measure::Contains { .. } if holds => format!("the run {name} occurs"),
            Measure::Contains { .. } => format!("the run {name} does not occur"),
            _ => return None,
        })
    }

    /// Says that a member has something of a kind, or has nothing of it.
    fn presence(&self, kind: &Value, is_present: bool) -> String {
        let name = self.kind(kind);
        let is_square = self.noun == "square";
        match (is_one_item(kind), is_present) {
            (true, true) if is_square => format!("{name} is used"),
            (true, false) if is_square => format!("{name} is not used"),
            (true, true) => format!("{name} is present"),
            (true, false) => format!("{name} is absent"),
            (false, true) => format!("there is at least one of {}", self.group(kind)),
            (false, false) if is_word(&name) => format!("there are no {name}"),
            (false, false) => format!("there is none of {}", self.group(kind)),
        }
    }

    /// Such as "A is not next to B".
    fn of_two_kinds(
        &self,
        measure: Measure,
        one: &Value,
        other: &Value,
        holds: bool,
    ) -> Option<String> {
        let position = match measure {
            Measure::Adjacent { .. } => "next to",
            Measure::Opposite => "opposite",
            Measure::Before => "before",
            _ => return None,
        };
        let verb = if holds { "is" } else { "is not" };
        Some(format!(
            "{} {verb} {position} {}",
            self.kind(one),
            self.kind(other)
        ))
    }

    /// Such as "the sum is at most 7". The side that varies is the subject of the clause.
    fn comparison(&self, relation: Test, holds: bool, left: &Term, right: &Term) -> Option<String> {
        if matches!(relation, Test::Equal | Test::NotEqual)
            && *right == Term::number(0)
            && let Term::Apply(Op::Modulo, sides) = left
            && let [whole, divisor] = &sides[..]
        {
            let divides = holds == (relation == Test::Equal);
            return self.comparison(Test::Divides, divides, divisor, whole);
        }
        let is_turned = left.constant().is_some() || relation == Test::Divides;
        let (subject, object) = if is_turned {
            (right, left)
        } else {
            (left, right)
        };
        let subject = self.phrase(subject)?;
        let is_adjective = matches!(object, Term::Const(Value::Kind(kind)) if kind.is_of_numbers());
        let (if_holds, if_fails) = verbs(relation, is_turned, is_adjective)?;
        let verb = if holds { if_holds } else { if_fails };
        let object = if is_adjective {
            object.constant()?.brief()
        } else {
            self.phrase(object)?
        };
        Some(format!("{subject} {verb} {object}"))
    }

    /// A noun phrase for one side of a comparison, such as "the sum".
    fn phrase(&self, term: &Term) -> Option<String> {
        if let Some(place) = term.position(None) {
            return Some(self.entry(place));
        }
        if let Some(value) = term.constant() {
            return Some(self.kind(value));
        }
        let phrase = match of_entries(term)? {
            (Op::Measure(Measure::CountOf), [Term::Const(kind)]) => {
                &format!("the count of {}", self.kind(kind))
            }
            (Op::Measure(Measure::Value), _) => "the number",
            (Op::Measure(Measure::Fixed), _) => "the number of items in their own place",
            (Op::Reduce(Reduce::Sum), _) => "the sum",
            (Op::Reduce(Reduce::Product), _) => "the product",
            (Op::Reduce(Reduce::Size), _) => "the size",
            (Op::Reduce(Reduce::Min), _) => "the smallest",
            (Op::Reduce(Reduce::Max), _) => "the largest",
            (Op::Reduce(Reduce::Distinct), _) => {
                &format!("the number of different {}", plural(self.noun))
            }
            _ => return None,
        };
        Some(phrase.to_owned())
    }
}

/// The verb for a relation that holds, and for one that fails. If `is_turned`, the right side is
/// the subject. If `is_adjective`, the object is a word such as "even".
fn verbs(
    relation: Test,
    is_turned: bool,
    is_adjective: bool,
) -> Option<(&'static str, &'static str)> {
    Some(match relation {
        Test::In | Test::NotIn if is_turned => return None,
        Test::Equal => ("is", "is not"),
        Test::NotEqual => ("is not", "is"),
        Test::In if is_adjective => ("is", "is not"),
        Test::NotIn if is_adjective => ("is not", "is"),
        Test::In => ("is among", "is not among"),
        Test::NotIn => ("is not among", "is among"),
        Test::Less if is_turned => ("is more than", "is at most"),
        Test::Less => ("is less than", "is at least"),
        Test::AtMost if is_turned => ("is at least", "is less than"),
        Test::AtMost => ("is at most", "is more than"),
        Test::Divides => ("is a multiple of", "is not a multiple of"),
    })
}

/// The word that joins the parts of a test, once De Morgan's laws take any `not` inside.
fn connective(test: &Term) -> Option<Op> {
    match without_not(test) {
        (Term::Apply(Op::And, _), true) | (Term::Apply(Op::Or, _), false) => Some(Op::And),
        (Term::Apply(Op::Or, _), true) | (Term::Apply(Op::And, _), false) => Some(Op::Or),
        _ => None,
    }
}
