//! What every verb must print for one family under one condition, worked out from the naive list.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use num_rational::BigRational;

use super::chance::Chance;
use super::condition::{Key, Quantity, Test};
use super::law::{DRAWS, Expected, Law, law, lines};
use super::naive::{Family, Member};

/// A query for a family, and the members that it must have.
pub struct Subject<'a> {
    family: &'a Family,
    pub text: String,
    pub members: Vec<&'a Member>,
}

const NO_MEMBERS: &str = "no members";
const NO_VALUE: &str = "differs between them|does not exist";

/// Each value that occurs, with how many members have it and how often a real draw gives one of
/// them.
type Tally<T> = BTreeMap<T, (usize, u64)>;

impl<'a> Subject<'a> {
    /// Filters first, and then keeps the first member of each class.
    pub fn of(family: &'a Family, conditions: &[Test]) -> Subject<'a> {
        let clauses = conditions
            .iter()
            .map(|condition| format!(" where {condition}"))
            .join("");
        let passing = family
            .members
            .iter()
            .filter(|member| conditions.iter().all(|condition| condition.of(member)));
        Subject {
            family,
            text: family.text.clone() + &clauses,
            members: passing.unique_by(|it| it.class).collect(),
        }
    }

    pub fn windowed(&self, chance: &Chance) -> Subject<'a> {
        let [skip, limit] = [(); 2].map(|()| chance.below(self.members.len() + 2));
        let (clause, skip, limit) = match chance.below(4) {
            0 => (format!("skip {skip}"), skip, usize::MAX),
            1 => (format!("limit {limit}"), 0, limit),
            2 => (format!("limit {limit} skip {skip}"), skip, limit),
            _ => (format!("skip {skip} limit {limit}"), skip, limit),
        };
        let members = self
            .members
            .iter()
            .copied()
            .skip(skip)
            .take(limit)
            .collect();
        Subject {
            family: self.family,
            text: format!("({} {clause})", self.text),
            members,
        }
    }

    pub fn printed(&self) -> Vec<String> {
        self.members
            .iter()
            .map(|member| member.printed.clone())
            .collect()
    }

    pub fn count(&self) -> Law {
        law(format!("count {}", self.text), lines([self.members.len()]))
    }

    pub fn list(&self) -> Law {
        law(format!("list {}", self.text), lines(self.printed()))
    }

    pub fn nth(&self, chance: &Chance) -> Law {
        let count = self.members.len();
        let index = if chance.one_in(8) {
            count
        } else {
            chance.below(count.max(1))
        };
        let expected = self
            .members
            .get(index)
            .map_or(Expected::Error("no member"), |member| {
                lines([&member.printed])
            });
        law(format!("nth {} of {}", index + 1, self.text), expected)
    }

    pub fn rank(&self, chance: &Chance) -> Option<Law> {
        let member = match chance.try_pick(&self.members) {
            Some(member) if !chance.one_in(4) => member,
            _ => chance.try_pick(&self.family.members)?,
        };
        let is_only_printed = self.family.boxes.is_some() || !self.family.counts.is_empty();
        let written = if is_only_printed || chance.one_in(2) {
            format!("\"{}\"", member.printed)
        } else {
            self.family.alphabet.list(&member.entries)
        };
        let expected = match self
            .members
            .iter()
            .position(|other| std::ptr::eq(*other, member))
        {
            Some(index) => lines([index + 1]),
            None => Expected::Error("not a member|does not stand for"),
        };
        Some(law(format!("rank {written} in {}", self.text), expected))
    }

    pub fn sample(&self, chance: &Chance) -> Law {
        let expected = if self.members.is_empty() {
            Expected::Error(NO_MEMBERS)
        } else {
            Expected::Draws(self.printed().into_iter().collect(), Default::default())
        };
        law(
            format!(
                "sample {DRAWS} of {} seed {}",
                self.text,
                chance.below(1000)
            ),
            expected,
        )
    }

    /// Fails if some member has no value, or another member of its class has a different one.
    fn tally<T: Ord>(&self, value_of: impl Fn(&Member) -> Option<T>) -> Result<Tally<T>, Expected> {
        let counted: HashMap<usize, &Member> = self
            .members
            .iter()
            .map(|member| (member.class, *member))
            .collect();
        let differs = |member: &Member| {
            counted
                .get(&member.class)
                .is_some_and(|it| value_of(it) != value_of(member))
        };
        if self.family.members.iter().any(differs) {
            return Err(Expected::Error(NO_VALUE));
        }
        let mut tally = Tally::new();
        for member in &self.members {
            let row = tally
                .entry(value_of(member).ok_or(Expected::Error(NO_VALUE))?)
                .or_default();
            *row = (row.0 + 1, row.1 + member.weight);
        }
        Ok(tally)
    }

    /// Each value with its probability.
    fn spread<T: Ord>(
        &self,
        value_of: impl Fn(&Member) -> Option<T>,
    ) -> Result<Vec<(T, BigRational)>, Expected> {
        let total: u64 = self.members.iter().map(|member| member.weight).sum();
        let rows = self.tally(value_of)?.into_iter();
        let spread =
            rows.map(|(value, (_, weight))| (value, BigRational::new(weight.into(), total.into())));
        if total == 0 {
            Err(Expected::Error(NO_MEMBERS))
        } else {
            Ok(spread.collect())
        }
    }

    pub fn by(&self, key: &Key) -> Law {
        let rows = self.tally(|member| key.of(member));
        let rows = rows.map(|rows| {
            lines(
                rows.iter()
                    .map(|((_, value), (count, _))| format!("{value}\t{count}")),
            )
        });
        law(format!("{} by {key}", self.text), either(rows))
    }

    pub fn prob_by(&self, key: &Key) -> Law {
        let rows = self.spread(|member| key.of(member));
        let rows = rows.map(|rows| {
            lines(
                rows.iter()
                    .map(|((_, value), chance)| format!("{value}\t{chance}")),
            )
        });
        law(format!("prob {} by {key}", self.text), either(rows))
    }

    pub fn distinct(&self, key: &Key) -> Law {
        let count = self
            .tally(|member| key.of(member))
            .map(|rows| lines([rows.len()]));
        law(format!("distinct ({key}) of {}", self.text), either(count))
    }

    fn chance_of(&self, event: &Test) -> Expected {
        let spread = self.spread(|member| Some(i128::from(event.of(member))));
        either(spread.map(|spread| lines([moment(&spread, 1)])))
    }

    pub fn prob(&self, event: &Test) -> Law {
        law(
            format!("prob {} where {event}", self.text),
            self.chance_of(event),
        )
    }

    pub fn prob_given(&self, event: &Test, given: &Test) -> Law {
        let expected = Subject::of(self.family, std::slice::from_ref(given)).chance_of(event);
        law(
            format!("prob {} where {event} given {given}", self.text),
            expected,
        )
    }

    pub fn mean(&self, quantity: &Quantity) -> Law {
        let mean = self
            .spread(|member| quantity.of(member))
            .map(|spread| lines([moment(&spread, 1)]));
        law(format!("mean {quantity} of {}", self.text), either(mean))
    }

    pub fn variance(&self, quantity: &Quantity) -> Law {
        let spread = self.spread(|member| quantity.of(member));
        let variance = spread.map(|spread| lines([moment(&spread, 2) - moment(&spread, 1).pow(2)]));
        law(
            format!("variance {quantity} of {}", self.text),
            either(variance),
        )
    }
}

fn moment(spread: &[(i128, BigRational)], power: i32) -> BigRational {
    spread
        .iter()
        .map(|(value, chance)| BigRational::from_integer((*value).into()).pow(power) * chance)
        .sum()
}

fn either(outcome: Result<Expected, Expected>) -> Expected {
    outcome.unwrap_or_else(|error| error)
}
