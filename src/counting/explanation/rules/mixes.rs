//! A last resort for a condition that ignores order: list the selections that pass, and count the
//! ways to draw each.
//!
//! A *mix* says how many of each item a selection has. The first entry may have tests of its own:
//! by symmetry, each entry of a selection comes first in an equal share of its orders.

use std::ops::RangeInclusive;

use indexmap::IndexMap;
use itertools::Itertools;

use crate::counting::explanation::condition::{ignores_order, only_place};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::effort::spend;
use crate::counting::explanation::formula::{
    Formula, binomial, factorial, factorials, multinomial, number, power, product,
};
use crate::counting::explanation::listing::{bounded_compositions, partitions, try_filter};
use crate::counting::explanation::method::LISTING;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Family;
use crate::counting::measure::Term;
use crate::counting::value::Value;

const MOST_ROWS: usize = 10;
const MOST_ITEMS: usize = 60;
const SIZES: RangeInclusive<i128> = 2..=30;

/// One of the different items that are drawn from.
struct Item {
    value: Value,
    copies: i128,
    may_be_first: bool,
}

/// Selections that are drawn in equally many ways.
struct Line {
    /// Each as it is written.
    selections: Vec<String>,
    ways_for_each: Formula,
}

/// A draw in which one selection stands for several members: its orders, or its choices of copies.
pub(super) fn listed_out(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw()?;
    let has_labelled_copies = draw.items.has_copies() && !draw.is_multiset;
    if !(draw.is_ordered || has_labelled_copies)
        || !SIZES.contains(&draw.size)
        || problem.splits > 0
    {
        return None;
    }
    let (of_first, of_selection) =
        problem.partition_tests(|test| draw.is_ordered && only_place(test) == Some(0));
    if !of_selection.iter().all(ignores_order) {
        return None;
    }
    let items = items_of(problem, &draw, &of_first)?;
    let most_of = |item: &Item| if draw.repeats { draw.size } else { item.copies };
    let mixes = bounded_compositions(draw.size, &items.iter().map(most_of).collect_vec())?;
    let passes = |mix: &Vec<i128>| problem.passes(&of_selection, entries(&items, mix));
    let passing = try_filter(mixes.into_iter().rev(), passes)?;
    let case = |mix: &Vec<i128>| {
        let written = entries(&items, mix).iter().map(Value::brief).join(", ");
        (
            format!("{{{written}}}"),
            ways_with_first_allowed(&draw, &items, mix),
        )
    };
    let lines = lines(passing.iter().map(case))?;

    let words = instruction(&solver.wording, &draw, &items);
    let rows = lines.into_iter().map(Line::into_row).collect();
    Some(Derivation::tabulating(words, &["selections"], rows).with_method(LISTING))
}

/// Compositions, as the orders of each partition that passes.
pub(super) fn of_compositions(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let Family::Compositions(family) = &problem.family else {
        return None;
    };
    if !problem.tests.iter().all(ignores_order) || family.total < 1 {
        return None;
    }
    let passing = try_filter(
        partitions(family.total, family.parts.unwrap_or(family.total))?,
        |parts| {
            let has_size = family.parts.is_none_or(|size| size == parts.len() as i128);
            Some(
                has_size
                    && problem.passes(&problem.tests, parts.iter().copied().map(Value::number))?,
            )
        },
    )?;
    let case = |parts: &Vec<i128>| {
        let copies = parts
            .iter()
            .dedup_with_count()
            .map(|(copies, _)| copies as i128);
        let orders = factorial(parts.len() as i128) / factorials(copies.sorted().rev());
        (parts.iter().join("+"), orders)
    };
    let rows = lines(passing.iter().map(case))?
        .into_iter()
        .map(Line::into_row);
    let words =
        "List the sums that meet the condition, largest part first, and count the orders of each";
    Some(Derivation::tabulating(words, &["sums"], rows.collect()).with_method(LISTING))
}

/// The items of a draw, unless there are too many. `of_first` are the tests of the first entry.
fn items_of(problem: &Problem, draw: &Draw, of_first: &[Term]) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    for (value, copies) in draw.copies().filter(|items| items.len() <= MOST_ITEMS)? {
        items.push(Item {
            may_be_first: problem.passes_at(of_first, 0, &value)?,
            value,
            copies,
        });
    }
    Some(items)
}

/// The selection with this mix.
fn entries(items: &[Item], mix: &[i128]) -> Vec<Value> {
    let shares = items.iter().zip(mix);
    shares
        .flat_map(|(item, taken)| (0..*taken).map(|_| item.value.clone()))
        .collect()
}

/// A line for each selection that has some ways, if there are some and not too many. In a long
/// list, those with one formula share a line.
fn lines(cases: impl ExactSizeIterator<Item = (String, Formula)>) -> Option<Vec<Line>> {
    const STEPS_PER_CASE: usize = 30;
    let is_long = cases.len() > MOST_ROWS / 2;
    let mut lines = IndexMap::new();
    for (written, ways) in cases {
        spend(STEPS_PER_CASE)?;
        if ways.is_zero() {
            continue;
        }
        let key = if is_long { &ways.text } else { &written };
        let line = lines.entry(key.clone()).or_insert(Line {
            selections: Vec::new(),
            ways_for_each: ways,
        });
        line.selections.push(written);
        if lines.len() > MOST_ROWS {
            return None;
        }
    }
    (!lines.is_empty()).then(|| lines.into_values().collect())
}

/// The share of the ways to draw a mix in which the first entry is one that may be first.
fn ways_with_first_allowed(draw: &Draw, items: &[Item], mix: &[i128]) -> Formula {
    let allowed_shares = items.iter().zip(mix).filter(|(item, _)| item.may_be_first);
    let may_be_first: i128 = allowed_shares.map(|(_, taken)| taken).sum();
    let all = ways_to_draw(draw, items, mix);
    if may_be_first == draw.size {
        all
    } else {
        all * may_be_first / draw.size
    }
}

/// The ways to draw a mix: its orders, and which copies are used if they can be told apart.
fn ways_to_draw(draw: &Draw, items: &[Item], mix: &[i128]) -> Formula {
    let orders = || multinomial(&mix.iter().copied().sorted().rev().collect_vec());
    if draw.is_multiset {
        return orders();
    }
    let with_copies = items.iter().zip(mix).filter(|(item, _)| item.copies > 1);
    if draw.repeats {
        return orders() * product(with_copies.map(|(item, taken)| power(item.copies, *taken)));
    }
    let chosen = product(with_copies.map(|(item, taken)| binomial(item.copies, *taken)));
    if draw.is_ordered {
        chosen * factorial(draw.size)
    } else {
        chosen
    }
}

/// The sentence over the table.
fn instruction(wording: &Wording, draw: &Draw, items: &[Item]) -> String {
    let aim = if draw.is_ordered {
        "put each in order"
    } else {
        "pick items of those kinds"
    };
    let words = format!("List the selections that meet the condition, and count the ways to {aim}");
    if items.iter().all(|item| item.may_be_first) {
        return words;
    }
    format!("{words}. Keep the share in which {} fits", wording.entry(0))
}

impl Line {
    /// A cell that shows the first few selections, and the ways to draw any of them.
    fn into_row(self) -> (Vec<String>, Formula) {
        const MOST_SHOWN: usize = 3;
        let count = self.selections.len();
        let mut cell = self.selections.iter().take(MOST_SHOWN).join(", ");
        if count > MOST_SHOWN {
            cell += &format!(" and {} more", count - MOST_SHOWN);
        }
        (vec![cell], number(count) * self.ways_for_each)
    }
}
