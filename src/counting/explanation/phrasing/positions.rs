//! The measures that are tests, in words: what is present, and what stands where.

use itertools::Itertools;

use super::comparison::there_are;
use super::nouns::run;
use super::relation::Comparison;
use crate::counting::explanation::english::{either, listed, plural};
use crate::counting::explanation::wording::{Wording, is_one_item};
use crate::counting::measure::{Measure, Term, Test, Trend};
use crate::counting::value::Value;

/// A group of more items than this is not named one by one.
const MOST_NAMED: i128 = 4;

impl Wording {
    /// Says that a measure of a list, with these further arguments, holds or fails.
    pub(super) fn of_a_list(
        &self,
        measure: Measure,
        list: &Term,
        arguments: &[Term],
        holds: bool,
    ) -> Option<String> {
        let values: Vec<&Value> = arguments
            .iter()
            .map(Term::constant)
            .collect::<Option<_>>()?;
        let is_member = matches!(list, Term::Entries(_) | Term::Contents);
        match (measure, &values[..]) {
            (Measure::Has, [kind]) if is_member && !self.has_sizes() => {
                Some(self.presence(kind, holds))
            }
            (Measure::Has | Measure::AllOf, [_]) => {
                let is_one = values.iter().all(|kind| is_one_item(kind));
                let test = if is_one { Test::Equal } else { Test::In };
                let of_element = Comparison::of(test, list, arguments.first()?, holds);
                self.of_elements(list, &of_element, (measure == Measure::AllOf) == holds)
            }
            (_, []) => self.of_the_order(measure, list, holds),
            (_, [argument]) if is_member => self.of_one_argument(measure, argument, holds),
            (_, [one, other]) if is_member => self.of_two_kinds(measure, one, other, holds),
            _ => None,
        }
    }

    /// Says that a member has something of a kind, or has nothing of it.
    fn presence(&self, kind: &Value, is_present: bool) -> String {
        let not = if is_present { "" } else { "not " };
        let is_square = self.noun == "square";
        if is_square && !matches!(kind, Value::Collection(_)) {
            return format!("{} is {not}used", kind.brief());
        }
        if self.is_single(kind) {
            return format!("{} is {not}included", kind.brief());
        }
        if self.last == Some(0) {
            return format!("{} is {not}{}", self.entry(0), self.belonging(kind));
        }
        let amount = if is_present { "at least one" } else { "no" };
        there_are(amount, &self.thing(kind))
    }

    fn of_the_order(&self, measure: Measure, list: &Term, holds: bool) -> Option<String> {
        let elements = self.element(list)?.many;
        let (if_holds, if_fails) = match measure {
            Measure::Trend(Trend::Increasing) => ("strictly increase", "do not strictly increase"),
            Measure::Trend(Trend::Decreasing) => ("strictly decrease", "do not strictly decrease"),
            Measure::Trend(Trend::Nondecreasing) => ("never decrease", "decrease somewhere"),
            Measure::Trend(Trend::Nonincreasing) => ("never increase", "increase somewhere"),
            Measure::Palindrome => ("read the same backwards", "do not read the same backwards"),
            _ => return None,
        };
        Some(format!(
            "the {elements} {}",
            if holds { if_holds } else { if_fails }
        ))
    }

    /// Such as "the boys are all together".
    fn of_one_argument(&self, measure: Measure, argument: &Value, holds: bool) -> Option<String> {
        let not = if holds { "" } else { "not " };
        let either_way = |if_holds: &'static str, if_fails| if holds { if_holds } else { if_fails };
        let group = self.members_of(argument);
        let is_pair = self
            .few_singles(argument)
            .is_some_and(|names| names.len() == 2);
        Some(match measure {
            Measure::Together { .. } if is_pair => format!("{group} are {not}side by side"),
            Measure::Together { .. } => format!("{group} are {not}all together"),
            Measure::Apart { .. } if is_pair => {
                format!("{group} are {}side by side", either_way("not ", ""))
            }
            Measure::Apart { .. } => {
                format!(
                    "{} two of {group} are side by side",
                    either_way("no", "some")
                )
            }
            Measure::ShareBox => format!("{group} are {not}in the same {}", self.noun),
            Measure::SplitUp if is_pair => {
                format!(
                    "{group} are {}in the same {}",
                    either_way("not ", ""),
                    self.noun
                )
            }
            Measure::SplitUp => {
                format!(
                    "{} two of {group} share a {}",
                    either_way("no", "some"),
                    self.noun
                )
            }
            Measure::Contains { .. } => {
                let verb = either_way("appears", "never appears");
                format!("the block {} {verb}", run(argument)?)
            }
            Measure::Starts if holds => self.end_is("first", argument)?,
            Measure::Ends if holds => self.end_is("last", argument)?,
            Measure::Starts => format!(
                "the {} do not start with {}",
                plural(self.noun),
                run(argument)?
            ),
            Measure::Ends => format!(
                "the {} do not end with {}",
                plural(self.noun),
                run(argument)?
            ),
            Measure::Avoids => format!("the pattern {} is {not}avoided", run(argument)?),
            Measure::Onto => format!("{not}every {} is used", self.item()),
            _ => return None,
        })
    }

    /// Such as "A is not next to B", or "every boy comes before every girl".
    fn of_two_kinds(
        &self,
        measure: Measure,
        one: &Value,
        other: &Value,
        holds: bool,
    ) -> Option<String> {
        // `before` speaks of all of each kind, and the others of some.
        let is_universal = (measure == Measure::Before) == holds;
        let verb = match (measure, holds) {
            (Measure::Before, true) => "comes before",
            (Measure::Before, false) => "does not come before",
            (Measure::Adjacent { .. }, _) => "is next to",
            (Measure::Opposite, _) => "is opposite",
            _ => return None,
        };
        let with = |quantifier: &str, kind: &Value| match self.few_singles(kind) {
            Some(names) if quantifier == "every" || names.len() == 1 => listed(names),
            Some(names) => either(names),
            None => format!("{quantifier} {}", self.thing(kind).one),
        };
        let subject = |quantifier: &str| match self.is_single(one) {
            true => one.brief(),
            false => format!("{quantifier} {}", self.thing(one).one),
        };
        Some(match (is_universal, holds) {
            (true, true) => format!("{} {verb} {}", subject("every"), with("every", other)),
            (true, false) if self.is_single(one) => {
                let verb = verb.replacen("is", "is not", 1);
                format!("{} {verb} {}", one.brief(), with("any", other))
            }
            (true, false) => format!("{} {verb} {}", subject("no"), with("any", other)),
            (false, true) if one == other => format!("{} {verb} another", subject("some")),
            (false, true) => format!("{} {verb} {}", subject("some"), with("some", other)),
            (false, false) => format!("{} {verb} {}", subject("some"), with("every", other)),
        })
    }

    /// The things of a kind together: `ann and bob`, `the boys`, `the A's`.
    fn members_of(&self, kind: &Value) -> String {
        match self.few_singles(kind) {
            Some(names) => listed(names),
            None => self.group(kind),
        }
    }

    /// The items of a kind, if it has no name and they are a few that each occur once at most.
    fn few_singles(&self, kind: &Value) -> Option<Vec<String>> {
        let items = match kind {
            Value::Collection(items) if self.name_of(items).is_some() => return None,
            Value::Collection(items) if items.letters() <= MOST_NAMED => {
                items.items().collect_vec()
            }
            _ => vec![kind.clone()],
        };
        let are_single = !items.is_empty() && items.iter().all(|item| self.is_single(item));
        are_single.then(|| items.iter().map(Value::brief).collect())
    }
}
