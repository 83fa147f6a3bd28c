//! Words for the parts of a question, taken from the user where there are any.

use std::sync::Arc;

use itertools::Itertools;

use super::condition::{self, denied, measure_of};
use super::english::{among, counted, is_word, listed, ordinal, plural};
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::value::{Collection, Kind, Value};

/// The user's names and spellings.
#[derive(Clone, Default)]
pub(crate) struct Wording {
    /// What one entry is called, such as "digit".
    pub noun: &'static str,
    /// The name of each entry, if they have names.
    pub entries: Vec<String>,
    pub kinds: Vec<(Arc<str>, Arc<Collection>)>,
    /// Tests, as they were written.
    pub spellings: Vec<(Term, Arc<str>)>,
    /// Names that a formula must not use.
    pub taken: Vec<String>,
}

impl Wording {
    /// A name for a formula's own index or recurrence.
    pub(super) fn unused_name(&self, wanted: &str) -> String {
        let names = std::iter::once(wanted.to_owned())
            .chain((1..).map(|number| format!("{wanted}{number}")));
        names
            .into_iter()
            .find(|name| !self.taken.contains(name))
            .unwrap_or_default()
    }

    pub(super) fn entry(&self, place: usize) -> String {
        self.entries
            .get(place)
            .cloned()
            .unwrap_or_else(|| format!("the {} {}", ordinal(place + 1), self.noun))
    }

    /// Several entries together, such as "the first and third digits".
    pub(super) fn entries(&self, places: &[usize]) -> String {
        match places {
            [place] => self.entry(*place),
            _ if places.len() > 6 => self.counted_entries(places.len() as i128),
            _ if !self.entries.is_empty() => listed(places.iter().map(|place| self.entry(*place))),
            _ => format!(
                "the {} {}",
                listed(places.iter().map(|place| ordinal(place + 1))),
                plural(self.noun)
            ),
        }
    }

    /// Such as "3 digits".
    pub(super) fn counted_entries(&self, number: i128) -> String {
        counted(number, self.noun)
    }

    /// What one of the things that are drawn from is called.
    pub(super) fn item(&self) -> &'static str {
        if ["digit", "letter", "card"].contains(&self.noun) {
            self.noun
        } else {
            "item"
        }
    }

    /// The things of a kind, taken together: `the boys`, `the copies of S`, `{a, b}`.
    pub(super) fn group(&self, kind: &Value) -> String {
        match (kind, self.kind(kind)) {
            (Value::Collection(_) | Value::Kind(_), name) if is_word(&name) => {
                format!("the {name}")
            }
            (Value::Collection(_) | Value::Kind(_), name) => name,
            (_, name) => format!("the copies of {name}"),
        }
    }

    pub(super) fn group_of(&self, values: &[Value]) -> String {
        match values.iter().all_equal_value() {
            Ok(only) if values.len() == 1 => only.brief(),
            Ok(only) => self.group(only),
            Err(_) => self.group(&values.iter().cloned().collect::<Collection>().into()),
        }
    }

    pub(super) fn set(&self, values: &[Value]) -> String {
        match values.iter().unique().exactly_one() {
            Ok(only) => only.brief(),
            Err(_) => self.kind(
                &values
                    .iter()
                    .cloned()
                    .collect::<Collection>()
                    .without_copies()
                    .into(),
            ),
        }
    }

    /// What follows "the 5": `boys`, `copies of S`, or `in {a, b, c, d, e}`.
    pub(super) fn among(&self, values: &[Value]) -> String {
        match self.set(values) {
            name if values.len() > 1 && values.iter().all_equal() && !is_word(&name) => {
                format!("copies of {name}")
            }
            name => among(&name),
        }
    }

    pub(super) fn kind(&self, kind: &Value) -> String {
        let is_same = |named: &Collection, items: &Collection| {
            named.letters() == items.letters()
                && items.items().take(5000).all(|item| named.contains(&item))
        };
        match kind {
            Value::Collection(items) => {
                match self.kinds.iter().find(|(_, named)| is_same(named, items)) {
                    Some((name, _)) => name.to_string(),
                    None => items.brief(),
                }
            }
            Value::Kind(kind @ (Kind::Vowel | Kind::Consonant)) => format!("{kind}s"),
            Value::Kind(kind) if kind.is_of_numbers() => format!("{kind} numbers"),
            other => other.brief(),
        }
    }

    /// A clause that says that a test holds.
    pub(super) fn clause(&self, test: &Term) -> String {
        let (holds, inner) = denied(test).map_or((true, test), |inner| (false, inner));
        let written = |test: &Term| {
            self.spellings
                .iter()
                .find(|(known, _)| known == test)
                .map(|(_, text)| text)
        };
        self.in_words(inner, holds).unwrap_or_else(|| {
            match (written(test), written(&condition::not(test))) {
                (Some(text), _) => format!("`{text}`"),
                (_, Some(text)) => format!("`{text}` is false"),
                _ => format!(
                    "that part of the condition {}",
                    if holds { "holds" } else { "fails" }
                ),
            }
        })
    }

    pub(super) fn clauses(&self, tests: &[Term]) -> String {
        let lead = |test: &Term| {
            if tests.len() > 1 && connective(test) == Some(Op::Or) {
                "either "
            } else {
                ""
            }
        };
        listed(
            tests
                .iter()
                .map(|test| format!("{}{}", lead(test), self.clause(test))),
        )
    }

    fn alternatives(&self, tests: &[Term]) -> String {
        let clause = |test: &Term| match connective(test) {
            Some(Op::And) => format!("({})", self.clause(test)),
            _ => self.clause(test),
        };
        tests.iter().map(clause).join(" or ")
    }

    fn in_words(&self, test: &Term, holds: bool) -> Option<String> {
        let either = |yes: &'static str, no: &'static str| if holds { yes } else { no };
        let not = either("", "not ");
        if let Some((measure, kinds)) = measure_of(test) {
            let group = kinds
                .first()
                .map(|kind| self.group(kind))
                .unwrap_or_default();
            let is_single = kinds
                .iter()
                .all(|kind| !matches!(kind, Value::Collection(_) | Value::Kind(_)));
            return Some(
                match (
                    measure,
                    &kinds.iter().map(|kind| self.kind(kind)).collect_vec()[..],
                ) {
                    (Measure::Has, [square]) if is_single && self.noun == "square" => {
                        format!("{square} is {not}used")
                    }
                    (Measure::Has, [name]) if !holds && !is_single && is_word(name) => {
                        format!("there are no {name}")
                    }
                    (Measure::Has, [item]) if is_single => {
                        format!("{item} is {}", either("present", "absent"))
                    }
                    (Measure::Has, _) => {
                        format!("there is {} of {group}", either("at least one", "none"))
                    }
                    (Measure::AllOf, [kind]) if is_single => format!("{not}all are {kind}"),
                    (Measure::AllOf, _) => format!("{not}all are among {group}"),
                    (Measure::Together { .. }, _) => format!("{group} are {not}all together"),
                    (Measure::Apart { .. }, _) => {
                        format!("{}two of {group} are side by side", either("no ", ""))
                    }
                    (Measure::Adjacent { .. }, [a, b]) => format!("{a} is {not}next to {b}"),
                    (Measure::Opposite, [a, b]) => format!("{a} is {not}opposite {b}"),
                    (Measure::Before, [a, b]) => format!("{a} is {not}before {b}"),
                    (Measure::Contains { .. }, [run]) => {
                        format!("the run {run} {}", either("occurs", "does not occur"))
                    }
                    _ => return None,
                },
            );
        }
        let Term::Apply(op, parts) = test else {
            return None;
        };
        match (op, &parts[..]) {
            (Op::And, _) if holds => Some(self.clauses(parts)),
            (Op::Or, _) if holds => Some(self.alternatives(parts)),
            (Op::And, _) => {
                Some(self.alternatives(&parts.iter().map(condition::not).collect_vec()))
            }
            (Op::Or, _) => Some(self.clauses(&parts.iter().map(condition::not).collect_vec())),
            (Op::Reduce(Reduce::Unique), [Term::Entries(_)]) => Some(format!(
                "{} {} is repeated",
                either("no", "some"),
                self.noun
            )),
            (Op::Test(relation), [left, right]) => self.comparison(*relation, holds, left, right),
            _ => None,
        }
    }

    fn comparison(&self, relation: Test, holds: bool, left: &Term, right: &Term) -> Option<String> {
        if let (Test::Equal | Test::NotEqual, Term::Apply(Op::Modulo, sides), true) =
            (relation, left, *right == Term::number(0))
            && let [whole, divisor] = &sides[..]
        {
            return self.comparison(
                Test::Divides,
                holds == (relation == Test::Equal),
                divisor,
                whole,
            );
        }
        let is_turned = left.constant().is_some() || relation == Test::Divides;
        let (subject, object) = if is_turned {
            (right, left)
        } else {
            (left, right)
        };
        let is_adjective = matches!(object, Term::Const(Value::Kind(kind)) if kind.is_of_numbers());
        let [yes, no] = match (relation, is_turned) {
            (Test::In | Test::NotIn, true) => return None,
            (Test::Equal, _) => ["is", "is not"],
            (Test::NotEqual, _) => ["is not", "is"],
            (Test::In, _) if is_adjective => ["is", "is not"],
            (Test::NotIn, _) if is_adjective => ["is not", "is"],
            (Test::In, _) => ["is among", "is not among"],
            (Test::NotIn, _) => ["is not among", "is among"],
            (Test::Less, false) => ["is less than", "is at least"],
            (Test::Less, true) => ["is more than", "is at most"],
            (Test::AtMost, false) => ["is at most", "is more than"],
            (Test::AtMost, true) => ["is at least", "is less than"],
            (Test::Divides, _) => ["is a multiple of", "is not a multiple of"],
        };
        let object = if is_adjective {
            object.constant()?.brief()
        } else {
            self.phrase(object)?
        };
        Some(format!(
            "{} {} {object}",
            self.phrase(subject)?,
            if holds { yes } else { no }
        ))
    }

    fn phrase(&self, term: &Term) -> Option<String> {
        if let Some(place) = term.position(None) {
            return Some(self.entry(place));
        }
        Some(match (term.constant(), condition::of_entries(term)) {
            (Some(value), _) => self.kind(value),
            (_, Some((Op::Measure(Measure::CountOf), [Term::Const(kind)]))) => {
                format!("the count of {}", self.kind(kind))
            }
            (_, Some((Op::Measure(Measure::Value), _))) => "the number".to_owned(),
            (_, Some((Op::Measure(Measure::Fixed), _))) => {
                "the number of items in their own place".to_owned()
            }
            (_, Some((Op::Reduce(Reduce::Sum), _))) => "the sum".to_owned(),
            (_, Some((Op::Reduce(Reduce::Product), _))) => "the product".to_owned(),
            (_, Some((Op::Reduce(Reduce::Size), _))) => "the size".to_owned(),
            (_, Some((Op::Reduce(Reduce::Min), _))) => "the smallest".to_owned(),
            (_, Some((Op::Reduce(Reduce::Max), _))) => "the largest".to_owned(),
            (_, Some((Op::Reduce(Reduce::Distinct), _))) => {
                format!("the number of different {}", plural(self.noun))
            }
            _ => return None,
        })
    }
}

/// The word that joins the parts of a test, once any `not` is taken inside.
fn connective(test: &Term) -> Option<Op> {
    match (denied(test).unwrap_or(test), denied(test).is_some()) {
        (Term::Apply(Op::And, _), false) | (Term::Apply(Op::Or, _), true) => Some(Op::And),
        (Term::Apply(Op::Or, _), false) | (Term::Apply(Op::And, _), true) => Some(Op::Or),
        _ => None,
    }
}
