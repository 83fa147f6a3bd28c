//! Long orders and words whose condition names only a few items, or only a few positions.
//!
//! The entries that it does not name can be filled in freely, in (n - k)! or m^(n - k) ways. What is
//! left is a question about k integers: the positions of the named items, or the items at the named
//! positions. That has a quasi-polynomial count, as in `cells`.

use itertools::Itertools;

use super::arrangement::Arrangement;
use super::domain::{Domain, Size};
use super::known::Known;
use super::linear::Linear;
use super::piecewise::{Piecewise, Reading, Variables};
use super::question::{Base, Items, OpenQuestion};
use crate::counting::algebra::Expression;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::number::Number;
use crate::counting::symmetry::Group;
use crate::counting::value::Value;

const MOST_NAMED: usize = 10;

/// Which the condition names. The variables are the other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    Items,
    Positions,
}

pub(super) fn prove(question: &OpenQuestion, domain: &mut Domain) -> Option<Known> {
    [Naming::Items, Naming::Positions]
        .into_iter()
        .find_map(|naming| domain.attempt(|domain| prove_by(naming, question, domain)))
}

fn prove_by(naming: Naming, question: &OpenQuestion, domain: &mut Domain) -> Option<Known> {
    let (items, is_order) = match &question.base {
        Base::Orders {
            length: None,
            items,
        } => (items, true),
        Base::Words { items, .. } if naming == Naming::Positions => (items, false),
        _ => return None,
    };
    let Items::Range(first, last) = items else {
        return None;
    };
    if question.weights.is_some() || !has_free_symmetry(question, naming) {
        return None;
    }
    let name = domain.name().to_owned();
    let length = question.base.length()?;
    let mut named = Named {
        question,
        name: &name,
        naming,
        length: domain.growing(&length)?,
        keys: Vec::new(),
    };
    let mut arrangement = Arrangement::default();
    let degree = Reading::new(question, &name, &mut named, &mut arrangement).settle_question()?;

    let positions = [Size::constant(1), named.length];
    let values = [domain.size_of(first)?, domain.size_of(last)?];
    let (of_keys, [least, most]) = match naming {
        Naming::Items => (values, positions),
        Naming::Positions => (positions, values),
    };
    named.assume_keys_differ_within(of_keys, domain)?;
    let variables = (0..named.keys.len()).map(Linear::variable).collect_vec();
    if variables.is_empty() {
        return None;
    }
    for variable in &variables {
        arrangement.wall(&least.into(), variable);
        arrangement.wall(variable, &most.into());
    }
    let others = length - Number::from(variables.len()).into();
    // With two others, no ring is all named items, and no flip leaves an order as it is.
    domain.assume_at_least(&others, 2)?;
    let free = if is_order {
        arrangement.cut_among(&variables);
        others.factorial()
    } else {
        items.number()?.pow(others)
    };
    let why = match naming {
        Naming::Items => "The other factor counts the places of the items that are named",
        Naming::Positions => "The other factor counts the items at the places that are named",
    };
    let words = format!("The entries that are not named can be filled in {free} ways");
    domain.because("the product rule", words);
    let quotient = |n: i64| (question.count_at)(n)?.over(&free.at(&name, n).ok()?).ok();
    let polynomial = arrangement.bound(degree, why)?.fit(&quotient, domain)?;
    Some(Known::Formula(polynomial.formula(domain)? * free))
}

/// Whether there is no symmetry, or one that only divides the count by the size of its group. That
/// keeps it a quasi-polynomial, since a turn can take the first named item to any one place.
fn has_free_symmetry(question: &OpenQuestion, naming: Naming) -> bool {
    let Some(group) = &question.symmetry else {
        return true;
    };
    let is_ring = matches!(**group, Group::Ring { .. });
    let is_count = question.summand.key().is_none();
    is_ring && is_count && naming == Naming::Items && group.keeps(&question.condition)
}

/// The items or positions that have been named so far. Each has the variable of its index.
struct Named<'a> {
    question: &'a OpenQuestion<'a>,
    name: &'a str,
    naming: Naming,
    length: Size,
    keys: Vec<Size>,
}

impl Variables for Named<'_> {
    fn read(&mut self, term: &Term, arrangement: &mut Arrangement) -> Option<Piecewise> {
        if term.is_of_entries(Reduce::Size) {
            return Some(Piecewise::OneOf(vec![self.length.into()]));
        }
        let Term::Apply(op, arguments) = term else {
            return None;
        };
        match (self.naming, op, &arguments[..]) {
            (Naming::Positions, Op::Index, _) => {
                let entry = self.variable(self.position_of(term)?, arrangement)?;
                Some(Piecewise::OneOf(vec![entry]))
            }
            (Naming::Items, Op::Measure(measure), [Term::Entries(_), kinds @ ..]) => {
                self.measure(*measure, kinds, arrangement)
            }
            (Naming::Items, Op::Test(test), [left, right]) => match test {
                Test::In | Test::NotIn => self.test_of_entry(left, right, arrangement),
                Test::Equal | Test::NotEqual => self
                    .test_of_entry(left, right, arrangement)
                    .or_else(|| self.test_of_entry(right, left, arrangement)),
                _ => None,
            },
            _ => None,
        }
    }
}

impl Named<'_> {
    fn size(&self, term: &Term) -> Option<Size> {
        Size::of(&self.question.formula_of(term)?, self.name)
    }

    /// The position from 1 of the entry that a term is.
    fn position_of(&self, entry: &Term) -> Option<Size> {
        let Term::Apply(Op::Index, sides) = entry else {
            return None;
        };
        let [Term::Entries(_), index] = &sides[..] else {
            return None;
        };
        match self.size(index)? {
            index if index.slope < 0 => None,
            index if index.slope == 0 && index.offset < 0 => {
                Some(self.length + index + Size::constant(1))
            }
            index => Some(index),
        }
    }

    fn variable(&mut self, key: Size, arrangement: &mut Arrangement) -> Option<Linear> {
        if let Some(index) = self.keys.iter().position(|known| *known == key) {
            return Some(Linear::variable(index));
        }
        if self.keys.len() >= MOST_NAMED {
            return None;
        }
        self.keys.push(key);
        Some(arrangement.new_variable())
    }

    /// The items of a kind or a pattern that lists them.
    fn items_of(&self, kind: &Term) -> Option<Vec<Size>> {
        let values = match kind {
            Term::Apply(Op::Braces | Op::List(_), parts) => {
                return parts.iter().map(|part| self.size(part)).collect();
            }
            Term::Const(Value::Collection(items)) => items.iter().take(MOST_NAMED + 1).collect(),
            Term::Const(Value::List(list)) => list.entries.to_vec(),
            _ => return Some(vec![self.size(kind)?]),
        };
        let size = |value: Value| self.size(&Term::Const(value));
        let sizes: Vec<Size> = values.into_iter().map(size).collect::<Option<_>>()?;
        (sizes.len() <= MOST_NAMED).then_some(sizes)
    }

    /// The positions of the items of some kinds.
    fn places(&mut self, kinds: &[Term], arrangement: &mut Arrangement) -> Option<Vec<Linear>> {
        let mut places = Vec::new();
        for kind in kinds {
            for item in self.items_of(kind)? {
                places.push(self.variable(item, arrangement)?);
            }
        }
        Some(places)
    }

    /// Whether an entry is of a kind depends on whether one of its items is in that place.
    fn test_of_entry(
        &mut self,
        entry: &Term,
        kind: &Term,
        arrangement: &mut Arrangement,
    ) -> Option<Piecewise> {
        let position = Linear::from(self.position_of(entry)?);
        let places = self.places(std::slice::from_ref(kind), arrangement)?;
        arrangement.cut_between(&places, std::slice::from_ref(&position));
        // The entry may not exist.
        let ends = [Linear::number(1), self.length.into()];
        arrangement.cut_between(&[position], &ends);
        Some(Piecewise::Settled)
    }

    fn measure(
        &mut self,
        measure: Measure,
        kinds: &[Term],
        arrangement: &mut Arrangement,
    ) -> Option<Piecewise> {
        use Measure::*;
        let length = Linear::from(self.length);
        let gaps = match measure {
            Position | Before | Has | CountOf | Starts | Ends => Vec::new(),
            Opposite => vec![length.scaled(&Number::ONE.over(&2.into()).ok()?)],
            Adjacent { ring }
            | Together { ring }
            | Apart { ring }
            | Contains { ring }
            | Occurrences { ring } => {
                let round_the_ring = ring.then(|| length.minus(&Linear::number(1)));
                round_the_ring
                    .into_iter()
                    .chain([Linear::number(1)])
                    .collect()
            }
            _ => return None,
        };
        let places = self.places(kinds, arrangement)?;
        if places.is_empty() {
            return None;
        }
        for (pair, gap) in places.iter().permutations(2).cartesian_product(&gaps) {
            arrangement.cut(&pair.first()?.minus(pair.get(1)?), gap);
        }
        for (steps, (first, last)) in places.iter().zip(places.iter().rev()).enumerate() {
            match measure {
                Starts => arrangement.cut(first, &Linear::number(steps + 1)),
                Ends => arrangement.cut(last, &length.minus(&Linear::number(steps))),
                _ => {}
            }
        }
        Some(match measure {
            Position => Piecewise::Extreme(places),
            _ => Piecewise::Settled,
        })
    }

    /// Gives up the values of n at which a key is out of its range, or two keys are one.
    fn assume_keys_differ_within(&self, range: [Size; 2], domain: &mut Domain) -> Option<()> {
        let [first, last] = range;
        let formula = |size: Size| -> Expression { size.formula(self.name) };
        for key in &self.keys {
            domain.assume_at_least(&formula(*key - first), 0)?;
            domain.assume_at_least(&formula(last - *key), 0)?;
        }
        for [one, other] in self.keys.iter().array_combinations() {
            domain.settle_sign(&formula(*one - *other))?;
        }
        Some(())
    }
}
