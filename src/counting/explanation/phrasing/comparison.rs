//! Comparisons in words: "the sum is at most 7", "there are exactly two aces", "no box is empty".

use itertools::Itertools;

use super::nouns::Noun;
use super::relation::{Comparison, Relation, as_remainder};
use crate::counting::explanation::english::{either, in_words, listed, matches_in_words};
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Measure, Op, Reduce, Sort, Term, Test};
use crate::counting::value::{Kind, Value};

/// A set of more values than this is written in braces.
const MOST_ALTERNATIVES: i128 = 4;

impl Wording {
    /// Says that a comparison holds or fails, in the first way that fits it.
    pub(super) fn comparison(
        &self,
        test: Test,
        left: &Term,
        right: &Term,
        holds: bool,
    ) -> Option<String> {
        let comparison = Comparison::of(test, left, right, holds);
        if left.sort() == Sort::Bool && comparison.relation == Relation::Is {
            let [left, right] = [self.statement(left, true)?, self.statement(right, true)?];
            if comparison.holds {
                return Some(format!("{left} if and only if {right}"));
            }
            return Some(format!("either {left} or {right}, but not both"));
        }
        self.how_many_there_are(&comparison)
            .or_else(|| self.which_are_more(&comparison))
            .or_else(|| self.bound_on_every_element(&comparison))
            .or_else(|| self.of_remainders(&comparison))
            .or_else(|| self.of_a_pattern(&comparison))
            .or_else(|| self.of_a_box(&comparison))
            .or_else(|| self.plainly(&comparison))
    }

    /// Subject, verb and predicate.
    fn plainly(&self, comparison: &Comparison) -> Option<String> {
        let subject = self.phrase(&comparison.subject)?;
        let predicate = self.predicate(comparison)?;
        let not = if comparison.holds { "" } else { "not " };
        let verb = match &comparison.subject {
            Term::Entries(_) | Term::Apply(Op::List(_), _) => "are",
            _ => "is",
        };
        Some(format!("{subject} {verb} {not}{predicate}"))
    }

    /// What follows "is" or "is not": `even`, `at most 7`, `2 or 3`, `a vowel`.
    pub(super) fn predicate(&self, comparison: &Comparison) -> Option<String> {
        let object = &comparison.object;
        let opening = match comparison.relation {
            Relation::Among => match object.constant() {
                Some(kind) => return Some(self.belonging(kind)),
                None => "among ",
            },
            Relation::Is if object.constant().is_some() => "",
            Relation::Is => "equal to ",
            Relation::MultipleOf => "a multiple of ",
            Relation::Less => "less than ",
            Relation::AtMost => "at most ",
            Relation::AtLeast => "at least ",
            Relation::More => "more than ",
        };
        Some(format!("{opening}{}", self.phrase(object)?))
    }

    /// What follows "is", to say that something is of a kind.
    pub(in crate::counting::explanation) fn belonging(&self, kind: &Value) -> String {
        match kind {
            Value::Kind(Kind::Square) => "a perfect square".to_owned(),
            Value::Kind(Kind::Integer) => "a whole number".to_owned(),
            Value::Kind(Kind::Union(kinds)) => either(kinds.iter().map(|one| self.belonging(one))),
            Value::Kind(built_in) if built_in.is_of_numbers() => kind.brief(),
            Value::Kind(_) => self.thing(kind).indefinite(),
            Value::Collection(items) if self.name_of(items).is_some() => {
                format!("one of {}", self.group(kind))
            }
            Value::Collection(items) if (1..=MOST_ALTERNATIVES).contains(&items.letters()) => {
                either(items.items().map(|item| item.brief()))
            }
            Value::List(_) if self.is_item(kind) => kind.brief(),
            Value::Collection(_) | Value::List(_) => format!("in {}", self.kind(kind)),
            item => item.brief(),
        }
    }

    /// Such as "there are at least two women".
    fn how_many_there_are(&self, comparison: &Comparison) -> Option<String> {
        let amount = amount(comparison)?;
        if let (Relation::Is, true, Some(size @ 2..)) =
            (comparison.relation, comparison.holds, comparison.number())
            && !self.sets.is_empty()
        {
            return Some(format!(
                "{size} are {}",
                self.regions_added_by(&comparison.subject)?
            ));
        }
        if let Term::Apply(Op::Reduce(Reduce::Distinct), lists) = &comparison.subject
            && amount == "exactly one"
        {
            let elements = self.sort(lists.first()?)?.many;
            return Some(format!("the {elements} are all the same"));
        }
        Some(there_are(
            &amount,
            &self.things_counted(&comparison.subject)?,
        ))
    }

    /// Such as "there are more girls than boys".
    fn which_are_more(&self, comparison: &Comparison) -> Option<String> {
        let one = self.things_counted(&comparison.subject)?.many;
        let other = self.things_counted(&comparison.object)?.many;
        Some(match (comparison.relation, comparison.holds) {
            (Relation::Is, true) => format!("there are as many {one} as {other}"),
            (Relation::Less, _) => format!("there are more {other} than {one}"),
            (Relation::More, _) => format!("there are more {one} than {other}"),
            (Relation::AtMost, _) => format!("there are at least as many {other} as {one}"),
            (Relation::AtLeast, _) => format!("there are at least as many {one} as {other}"),
            _ => return None,
        })
    }

    /// `max <= 4` as "every digit is at most 4", and `max > 4` as "some digit is more than 4".
    fn bound_on_every_element(&self, comparison: &Comparison) -> Option<String> {
        let Term::Apply(Op::Reduce(end @ (Reduce::Min | Reduce::Max)), lists) = &comparison.subject
        else {
            return None;
        };
        let is_upper_bound = match comparison.relation {
            Relation::Less | Relation::AtMost => true,
            Relation::More | Relation::AtLeast => false,
            _ => return None,
        };
        comparison.object.constant()?;
        self.of_elements(
            lists.first()?,
            comparison,
            is_upper_bound == (*end == Reduce::Max),
        )
    }

    /// Says the comparison of every element of a list, or of some element.
    pub(super) fn of_elements(
        &self,
        list: &Term,
        comparison: &Comparison,
        is_universal: bool,
    ) -> Option<String> {
        let (quantifier, not) = match (is_universal, comparison.holds) {
            (true, true) => ("every", ""),
            (true, false) => ("no", ""),
            (false, true) => ("some", ""),
            (false, false) => ("some", "not "),
        };
        let predicate = self.predicate(comparison)?;
        if !matches!(list, Term::Entries(_)) {
            let element = self.element(list)?.one;
            return Some(format!("{quantifier} {element} is {not}{predicate}"));
        }
        let noun = self.noun;
        if !self.has_sizes() {
            let of = if noun == "input" { "value" } else { noun };
            return Some(format!("{quantifier} {of} is {not}{predicate}"));
        }
        Some(match amount(comparison) {
            Some(amount) if amount == "at least one" && is_universal => {
                format!("no {noun} is empty")
            }
            Some(amount) => {
                let quantifier = if is_universal { "every" } else { "some" };
                format!("{quantifier} {noun} gets {}", items(&amount))
            }
            None => format!("the size of {quantifier} {noun} is {not}{predicate}"),
        })
    }

    /// Such as "the sum leaves remainder 1 on division by 3".
    fn of_remainders(&self, comparison: &Comparison) -> Option<String> {
        let (whole, divisor) = as_remainder(&comparison.subject)?;
        if comparison.relation != Relation::Is {
            return None;
        }
        let whole = self.phrase(whole)?;
        let by = self.phrase(divisor)?;
        if let Some(remainder) = comparison.number() {
            let verb = if comparison.holds {
                "leaves"
            } else {
                "does not leave"
            };
            return Some(format!(
                "{whole} {verb} remainder {remainder} on division by {by}"
            ));
        }
        let (other, _) = as_remainder(&comparison.object).filter(|(_, own)| *own == divisor)?;
        let other = self.phrase(other)?;
        Some(match (by.as_str(), comparison.holds) {
            ("2", true) => format!("{whole} and {other} are both odd or both even"),
            ("2", false) => format!("one of {whole} and {other} is odd and the other even"),
            (_, true) => {
                format!("{whole} and {other} leave the same remainder on division by {by}")
            }
            _ => format!("{whole} and {other} leave different remainders on division by {by}"),
        })
    }

    /// A list that equals a written one: the entries, their sorted values, or their repeats.
    fn of_a_pattern(&self, comparison: &Comparison) -> Option<String> {
        let (Relation::Is, Value::List(wanted)) =
            (comparison.relation, comparison.object.constant()?)
        else {
            return None;
        };
        let not = if comparison.holds { "" } else { "not " };
        let values = listed(wanted.entries.iter().map(Value::brief));
        Some(match &comparison.subject {
            Term::Apply(Op::Reduce(Reduce::Shape), lists) => {
                let elements = self.element(lists.first()?)?.many;
                let sizes = wanted.entries.iter().map(Value::to_i128);
                let sizes: Vec<i128> = sizes.collect::<Option<_>>()?;
                if sizes.is_empty() || !sizes.iter().rev().is_sorted() {
                    return None;
                }
                if elements == "suits" {
                    return Some(format!(
                        "the suits are {not}split {}",
                        sizes.iter().join("-")
                    ));
                }
                let verb = if comparison.holds {
                    "show"
                } else {
                    "do not show"
                };
                format!("the {elements} {verb} {}", matches_in_words(&sizes))
            }
            Term::Apply(Op::Reduce(Reduce::Sorted), lists) => {
                let is_sorted = wanted.entries.iter().map(Value::to_i128).is_sorted();
                let list = self.phrase(lists.first().filter(|_| is_sorted)?)?;
                format!("{list} are {not}{values} in some order")
            }
            list if list.position(None).is_none() && matches!(list.sort(), Sort::List(_)) => {
                format!("{} are {not}{values}", self.phrase(list)?)
            }
            _ => return None,
        })
    }

    /// Such as "box 1 gets at least two items", or "ann goes to box 2".
    fn of_a_box(&self, comparison: &Comparison) -> Option<String> {
        if let Some(place) = comparison.subject.position(None) {
            let amount = amount(comparison).filter(|_| self.has_sizes())?;
            return Some(format!("{} gets {}", self.entry(place), items(&amount)));
        }
        let Term::Apply(Op::Measure(Measure::BoxOf), parts) = &comparison.subject else {
            return None;
        };
        let item = parts.get(1)?.constant()?.brief();
        let boxes = comparison.object.constant()?;
        if !matches!(comparison.relation, Relation::Is | Relation::Among) {
            return None;
        }
        let not = if comparison.holds { "" } else { "not " };
        let boxes = self.belonging(boxes);
        let boxes = boxes.trim_start_matches("in ");
        Some(format!("{item} is {not}in box {boxes}"))
    }
}

/// What stands before a noun to say how many there are: `no`, `at least two`, `an odd number of`.
fn amount(comparison: &Comparison) -> Option<String> {
    if let (Relation::Among, true) = (comparison.relation, comparison.holds) {
        return match comparison.object.constant()? {
            Value::Kind(parity @ (Kind::Even | Kind::Odd)) => {
                Some(format!("an {parity} number of"))
            }
            Value::Collection(counts) if (2..=MOST_ALTERNATIVES).contains(&counts.letters()) => {
                Some(either(counts.items().map(|count| count.brief())))
            }
            _ => None,
        };
    }
    let number = comparison.number()?;
    let opening = match (comparison.relation, comparison.holds, number) {
        (Relation::Is | Relation::AtMost, true, 0) | (Relation::Less, _, 1) => {
            return Some("no".to_owned());
        }
        (Relation::Is, false, 0) | (Relation::More, _, 0) => {
            return Some("at least one".to_owned());
        }
        (Relation::Is, true, _) => "exactly",
        (Relation::Is, false, _) => "not exactly",
        (Relation::Less, ..) => "fewer than",
        (Relation::AtMost, ..) => "at most",
        (Relation::AtLeast, ..) => "at least",
        (Relation::More, ..) => "more than",
        _ => return None,
    };
    Some(format!("{opening} {}", in_words(number)))
}

/// Such as "there is at least one ace", for an [`amount`].
pub(super) fn there_are(amount: &str, things: &Noun) -> String {
    if amount.ends_with(" one") {
        return format!("there is {amount} {}", things.one);
    }
    format!("there are {amount} {}", things.many)
}

/// Such as "at most one item", for an [`amount`].
fn items(amount: &str) -> String {
    let noun = if amount.ends_with(" one") {
        "item"
    } else {
        "items"
    };
    format!("{amount} {noun}")
}
