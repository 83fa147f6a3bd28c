//! Questions that come down to whole numbers with a given sum.

use itertools::Itertools;
use num_bigint::BigUint;

use super::draws::kind_counted;
use super::equation::{Unknown, solve, stars_and_bars};
use super::logic::added;
use super::slots::Row;
use crate::counting::explanation::condition::{
    IT, MeasureTest, allowed, entry, is, is_of_each, narrowed, only_place, period, replaced,
};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{Formula, binomial, number, power, product};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::{INSPECTION, PRODUCT_RULE, RECURRENCE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::family::{Compositions, Solutions};
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::value::{Value, belongs};

const MOST_UNKNOWNS: i128 = 200;

/// The amount by which a sum falls short of its limit.
fn slack() -> Unknown {
    Unknown {
        name: "the slack".to_owned(),
        least: 0,
        stride: 1,
        cap: None,
    }
}

/// `solutions`, identical items in boxes, and compositions into a set number of parts.
pub(super) fn solutions(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (sum, parts) = (
        problem.family.downcast::<Solutions>(),
        problem.family.downcast::<Compositions>(),
    );
    let (size, total, floor, at_most) = match (sum, parts) {
        (Some(sum), _) => (sum.unknowns, sum.total, 0, sum.at_most),
        (_, parts) => (parts?.parts?, parts?.total, 1, false),
    };
    if problem.tests.is_empty() && sum.is_some_and(|sum| sum.terms.is_empty()) {
        return Some(stars_and_bars(total, size));
    }
    ((1..=MOST_UNKNOWNS).contains(&size) && total >= 0).then_some(())?;
    let is_own = |test: &Term| only_place(test).is_some_and(|place| (place as i128) < size);
    problem
        .tests
        .iter()
        .all(|test| is_own(test) || is_of_each(test))
        .then_some(())?;
    let mut unknowns = Vec::new();
    for place in 0..size as usize {
        let (weight, name) = (
            sum.map_or(1, |sum| sum.coefficient(place as i128)),
            solver.wording.entry(place),
        );
        let tests = problem
            .partition_tests(|test| only_place(test).is_none_or(|own| own == place))
            .0;
        let tests = [Reduce::Min, Reduce::Max]
            .into_iter()
            .fold(tests, |tests, end| {
                replaced(&tests, &Term::of(end, [IT]), &entry(place))
            });
        let ((least, most), rest) = narrowed(&tests, &entry(place), (floor, total / weight));
        let values = match rest.is_empty() {
            _ if least > most => Vec::new(),
            true => {
                unknowns.push(Unknown {
                    name,
                    least: least * weight,
                    stride: weight,
                    cap: Some(most - least),
                });
                continue;
            }
            false if most - least > 5000 => return None,
            false => try_filter(least..=most, |value| {
                problem.passes(&rest, vec![Value::number(*value); place + 1])
            })?,
        };
        if values.is_empty() {
            return Some(Derivation::impossible(format!("No value fits {name}")));
        }
        unknowns.push(Unknown::of(name, &values, weight)?);
    }
    unknowns.extend(at_most.then(slack));
    let derivation = solve(solver, unknowns, total)?;
    Some(match at_most {
        true => derivation.prefaced(format!(
            "Add one more unknown for the slack, so that the sum is exactly {total}"
        )),
        false => derivation,
    })
}

/// A set number of the unknowns are 0, as when so many boxes stay empty.
pub(super) fn with_zeros(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let sum = problem
        .family
        .downcast::<Solutions>()
        .filter(|sum| !sum.at_most && sum.unknowns <= MOST_UNKNOWNS)?;
    let (size, total) = (sum.unknowns, sum.total);
    (0..size)
        .all(|place| sum.coefficient(place) == 1)
        .then_some(())?;
    let is_zeros =
        |part: &Term| is(part, Measure::CountOf) && kind_counted(part) == Some(&Value::number(0));
    let zeros = allowed(&problem.tests, is_zeros, 0..=size)?
        .into_iter()
        .exactly_one()
        .ok()?;
    let filled = Some(size - zeros).filter(|filled| zeros > 0 && (1..=total).contains(filled))?;
    let shares = stars_and_bars(total - filled, filled).prefaced(format!(
        "First give 1 to each. That leaves {} to share out",
        total - filled
    ));
    let empty = Derivation::one_step(
        PRODUCT_RULE,
        format!("Choose {zeros} of them to get nothing"),
        binomial(size, zeros),
    );
    let count = empty.formula.clone() * shares.formula.clone();
    let parts = vec![
        (
            format!("There are {}", solver.wording.counted_entries(size)),
            empty,
        ),
        (
            format!("Share the {total} among the other {filled}, so that each gets some"),
            shares,
        ),
    ];
    Some(Derivation::of_parts(PRODUCT_RULE, parts, count).concluding("Multiply"))
}

/// A selection with repeats or from copies is settled by how many of each item it takes.
pub(super) fn multiset(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw().filter(|draw| {
        !draw.is_ordered && (draw.repeats || draw.is_multiset) && draw.size <= 5000
    })?;
    let items = draw
        .copies()
        .filter(|items| items.len() as i128 <= MOST_UNKNOWNS)?;
    let mut own: Vec<Vec<Term>> = vec![Vec::new(); items.len()];
    for test in &problem.tests {
        let measure_test = MeasureTest::of(std::slice::from_ref(test), |part| {
            kind_counted(part).is_some() && !is(part, Measure::AllOf)
        })?;
        let is_seen = |item: &Value| {
            measure_test
                .measures
                .iter()
                .filter_map(kind_counted)
                .any(|kind| belongs(item, kind) != Ok(false))
        };
        own.get_mut(
            items
                .iter()
                .positions(|(item, _)| is_seen(item))
                .exactly_one()
                .ok()?,
        )?
        .push(test.clone());
    }
    let unknown = |((item, copies), tests): (&(Value, i128), &Vec<Term>)| {
        let most = if draw.repeats {
            draw.size
        } else {
            draw.size.min(*copies)
        };
        Unknown::of(
            item.brief(),
            &try_filter(0..=most, |taken| {
                problem.passes(tests, vec![item.clone(); *taken as usize])
            })?,
            1,
        )
    };
    let words = format!(
        "All that matters is how many of each of the {} different items are taken, and those numbers add up to {}",
        items.len(),
        draw.size
    );
    Some(
        solve(
            solver,
            items.iter().zip(&own).map(unknown).collect::<Option<_>>()?,
            draw.size,
        )?
        .prefaced(words),
    )
}

/// The whole numbers that each place of a row may hold, when it is free of the others.
fn numbers_in(row: &Row) -> Option<Vec<Vec<i128>>> {
    let small = |value: &Value| {
        value
            .to_i128()
            .filter(|value| value.unsigned_abs() < 1 << 60)
    };
    let numbers = |slot: &Vec<usize>| {
        Some(
            row.values(slot)
                .iter()
                .map(small)
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .sorted()
                .collect(),
        )
    };
    (row.repeats && !row.rest.is_empty() && row.objects.iter().all_unique())
        .then(|| row.slots.iter().map(numbers).collect())?
}

/// The tests of a row with `sum` in place of a sum of all its entries by name, or of `value` where only its digit sum counts.
fn as_sum(row: &Row) -> Vec<Term> {
    let (sum, value) = (Term::of(Reduce::Sum, [IT]), Term::of(Measure::Value, [IT]));
    let spelt = Term::of(Op::Add, (0..row.slots.len()).map(entry).collect_vec());
    let tests = replaced(&row.rest, &spelt, &sum);
    if period(&tests, &value).is_some_and(|period| 9 % period == 0) {
        replaced(&tests, &value, &sum)
    } else {
        tests
    }
}

/// A test of the sum's remainder, where one place gives every remainder equally often.
pub(super) fn even_remainders(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let row = Row::of(problem)?;
    let (slots, tests) = (numbers_in(&row)?, as_sum(&row));
    let period = period(&tests, &Term::of(Reduce::Sum, [IT])).filter(|period| *period > 1)?;
    let wanted = allowed(&tests, |part| is(part, Reduce::Sum), 0..=period - 1)?.len() as i128;
    let is_even = |slot: &Vec<i128>| {
        let counts = slot.iter().counts_by(|value| value.rem_euclid(period));
        counts.len() as i128 == period && counts.values().all_equal()
    };
    let place = slots.iter().rposition(is_even)?;
    let (name, options) = (solver.wording.entry(place), slots.get(place)?.len() as i128);
    let others = slots
        .iter()
        .enumerate()
        .filter(|(other, _)| *other != place)
        .map(|(_, slot)| slot.len() as i128);
    let others = product(
        others
            .dedup_with_count()
            .map(|(times, options)| power(options, times as i128)),
    );
    let last = number(options / period * wanted);
    let steps = [
        Step::says(format!(
            "All that matters is the remainder of the sum of the {} when it is divided by {period}",
            solver.wording.counted_entries(slots.len() as i128)
        )),
        Step::gives(format!("Pick all but {name} freely"), &others),
        Step::gives(
            format!(
                "The {options} values of {name} give each remainder equally often, so whatever the rest are, the number that fit is"
            ),
            &last,
        ),
    ];
    Some(Derivation::new(PRODUCT_RULE, steps, others * last).concluding("Multiply"))
}

/// Dice and digits with a given sum.
pub(super) fn of_entries(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let row = Row::of(problem)?;
    let slots = numbers_in(&row)?;
    let unknown =
        |(place, slot): (usize, &Vec<i128>)| Unknown::of(solver.wording.entry(place), slot, 1);
    let unknowns = slots
        .iter()
        .enumerate()
        .map(unknown)
        .collect::<Option<Vec<_>>>()?;
    let (least, most) = (
        slots.iter().filter_map(|slot| slot.first()).sum(),
        slots.iter().filter_map(|slot| slot.last()).sum(),
    );
    let totals = allowed(&as_sum(&row), |part| is(part, Reduce::Sum), least..=most)?;
    let is_range = |first: &i128, last: &i128| last - first + 1 == totals.len() as i128;
    let is_dense = unknowns.iter().all(|unknown| unknown.stride == 1);
    let named = solver.wording.counted_entries(slots.len() as i128);
    let with_slack =
        |unknowns: &[Unknown], total| solve(solver, [unknowns, &[slack()]].concat(), total);
    let shortfalls = unknowns
        .iter()
        .map(|unknown| Unknown {
            least: 0,
            ..unknown.clone()
        })
        .collect_vec();
    let turned = |relation: &str, total: i128| {
        format!(
            "It is easier to count how far each of the {named} falls short of its largest value. Those shortfalls add up to {relation}{}",
            most - total
        )
    };
    match &totals[..] {
        [] => Some(Derivation::impossible(format!("The sum is from {least} to {most}, and none of those passes"))),
        [total] if most - total < total - least && is_dense && slots.len() > 2 => {
            Some(solve(solver, shortfalls, most - total)?.prefaced(turned("", *total)))
        }
        [total] if !is_dense && let Some(derivation) = pairs_with_sum(solver, &slots, *total) => Some(derivation),
        [total] => Some(solve(solver, unknowns, *total)?.prefaced(format!("The {named} must add up to {total}"))),
        [first, .., last] if *first == least && is_range(first, last) => Some(
            with_slack(&unknowns, *last)?
                .prefaced(format!("Add one more number for the slack, so that with the {named} it makes exactly {last}")),
        ),
        [first, .., last] if *last == most && is_range(first, last) && is_dense => Some(
            with_slack(&shortfalls, most - first)?
                .prefaced(turned("at most ", *first) + ", so add one more number for the slack"),
        ),
        few if few.len() <= 8 => {
            let case = |total: &i128| Some((format!("With the sum {total}"), solve(solver, unknowns.clone(), *total)?));
            added("Take each sum that passes in turn", few.iter().map(case).collect::<Option<_>>()?)
        }
        _ => None,
    }
}

/// Two places with so few ways to make the total that they can be shown.
fn pairs_with_sum(solver: &Solver, slots: &[Vec<i128>], total: i128) -> Option<Derivation> {
    let [firsts, seconds] = slots else {
        return None;
    };
    let fitting = firsts
        .iter()
        .filter(|first| seconds.binary_search(&(total - *first)).is_ok());
    let pairs = fitting
        .map(|first| format!("({first}, {})", total - first))
        .collect_vec();
    let words = format!(
        "Once {} is picked, {} is forced, since they add up to {total}. That leaves {}",
        solver.wording.entry(0),
        solver.wording.entry(1),
        listed(pairs.iter().cloned())
    );
    (1..=8)
        .contains(&pairs.len())
        .then(|| Derivation::one_step(INSPECTION, words, number(pairs.len())))
}

/// Different numbers from 1 to n, with a given sum.
pub(super) fn of_selection(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw_of_any_size().filter(|draw| {
        !draw.is_ordered && !draw.repeats && !draw.items.has_copies() && draw.stock <= 100
    })?;
    let values = draw
        .objects()?
        .iter()
        .map(|object| object.to_i128().filter(|value| (1..=5000).contains(value)))
        .collect::<Option<Vec<_>>>()?;
    let total = allowed(
        &problem.tests,
        |part| is(part, Reduce::Sum),
        0..=values.iter().sum(),
    )?
    .into_iter()
    .exactly_one()
    .ok()?;
    if problem.family.pool()?.sizes == (0..=draw.stock) {
        let unknowns = values.iter().map(|value| Unknown {
            name: value.to_string(),
            least: 0,
            stride: *value,
            cap: Some(1),
        });
        return Some(solve(solver, unknowns.collect(), total)?.prefaced(format!(
            "Each number is either in or out, and those that are in add up to {total}"
        )));
    }
    (problem.draw().is_some() && values.iter().copied().eq(1..=draw.stock)).then_some(())?;
    let mut ways = vec![vec![BigUint::ZERO; total as usize + 1]; draw.size as usize + 1];
    *ways.first_mut()?.first_mut()? = 1_u8.into();
    for (value, taken) in (1..=draw.stock as usize).cartesian_product((1..ways.len()).rev()) {
        (value..=total as usize)
            .for_each(|sum| ways[taken][sum] = &ways[taken][sum] + &ways[taken - 1][sum - value]);
    }
    let [f, n, k, s] = ["f", "n", "k", "s"].map(|name| solver.wording.unused_name(name));
    let step = format!("{f}({n} - 1, {k}, {s}) + {f}({n} - 1, {k} - 1, {s} - {n})");
    let rule = format!(
        "({n}, {k}, {s}) = if {k} = 0 and {s} = 0 then 1 else if {n} = 0 or {k} = 0 or {s} < 0 then 0 else {step}"
    );
    let count = Formula::recurrence(
        &f,
        &rule,
        &[draw.stock, draw.size, total],
        ways.last()?.last()?.clone().into(),
    );
    let words = format!(
        "Let {f}({n}, {k}, {s}) count the ways to choose {k} of 1..{n} with the sum {s}. The number {n} is either left out or taken"
    );
    let steps = [
        Step {
            working: Some(format!("{f}({n}, {k}, {s}) = {step}")),
            ..Step::says(words)
        },
        Step::gives(
            "Work up from the 1 way to choose nothing, whose sum is 0",
            &count,
        ),
    ];
    Some(Derivation::new(RECURRENCE, steps, count))
}
