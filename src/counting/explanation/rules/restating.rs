//! Rules that only say a problem in another way, for which there may be a rule.

use itertools::Itertools;

use super::integers::factors;
use super::logic::added;
use crate::counting::explanation::condition::{
    FALSE, IT, MeasureTest, allowed, entry, for_all, is, is_of_each, measure_of, not, period,
    replaced,
};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::{Draw, pool};
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::binomial;
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::family::{Arrangements, Boxes, Distributions, Tuples, Words};
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::symmetry::Group;
use crate::counting::tree::Pool;
use crate::counting::value::{Collection, Value};

/// `tuples` from one collection are `words`, and `words` with no repeats are `perm`.
pub(super) fn as_draw(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    if let Some(Tuples { sources, .. }) = problem.family.downcast::<Tuples>() {
        let items = sources
            .iter()
            .all_equal_value()
            .ok()
            .filter(|_| sources.len() > 1)?
            .constant()?
            .to_collection()
            .ok()?;
        let size = sources.len() as i128;
        return solver.solve(&problem.with_family(
            Words(Pool {
                items: items.without_copies().into(),
                sizes: size..=size,
            }),
            problem.tests.clone(),
        ));
    }
    let draw = problem
        .draw()
        .filter(|draw| draw.is_ordered && draw.repeats && !draw.items.has_copies())?;
    let (_, rest) = Some(problem.partition_tests(|test| is(test, Reduce::Unique)))
        .filter(|(unique, _)| !unique.is_empty())?;
    solver.solve(&problem.with_family(
        Arrangements::new(Pool {
            items: draw.items,
            sizes: draw.size..=draw.size,
        }),
        rest,
    ))
}

/// A selection is sorted, so its least and greatest are its first and last.
pub(super) fn ends_of_selection(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let size = usize::try_from(
        problem
            .draw()
            .filter(|draw| !draw.is_ordered && draw.size > 1)?
            .size,
    )
    .ok()?;
    let ends = [(Reduce::Min, entry(0)), (Reduce::Max, entry(size - 1))].into_iter();
    let pair = [(Reduce::Sum, Op::Add), (Reduce::Product, Op::Multiply)]
        .map(|(whole, op)| (whole, Term::of(op, [entry(0), entry(1)])));
    let spellings = ends.chain(pair.into_iter().filter(|_| size == 2));
    let tests = spellings.fold(problem.tests.clone(), |tests, (measure, spelt)| {
        replaced(&tests, &Term::of(measure, [IT]), &spelt)
    });
    (tests != problem.tests && !problem.tests.iter().any(is_of_each))
        .then(|| solver.solve(&problem.with(tests)))?
}

/// Each item picks a box, so the size of a box is how often it is picked.
pub(super) fn boxes_as_words(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let family = problem
        .family
        .downcast::<Distributions>()
        .filter(|family| problem.is_labelled || !family.items.has_copies())?;
    let Boxes::Named(boxes @ 2..=200) = family.boxes else {
        return None;
    };
    let seen = MeasureTest::of(&problem.tests, |part| {
        part.position(None)
            .is_some_and(|place| (place as i128) < boxes)
    })?
    .measures
    .len() as i128;
    (family.sizes.is_none() && seen > 0 && (seen < boxes - 1 || seen == 1)).then_some(())?;
    let name = |place: usize| Value::Text(solver.wording.entry(place).into());
    let count = |part: &Term| {
        part.position(None)
            .map(|place| Term::of(Measure::CountOf, [IT, Term::Const(name(place))]))
    };
    let tests = problem
        .tests
        .iter()
        .map(|test| test.rewrite(&mut |part| count(part)));
    let derivation = solver.solve_as(
        "place",
        &problem.with_family(
            Words(pool((0..boxes as usize).map(name), family.size)),
            tests,
        ),
    )?;
    Some(derivation.prefaced(format!(
        "Give each of the {} items a place in a row, and write there which box it goes into",
        family.size
    )))
}

/// The remainder of a sum or a product depends only on how many entries leave each remainder.
pub(super) fn by_remainder(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let objects = problem
        .draw_of_any_size()
        .filter(|draw| draw.size > 0 || !draw.is_ordered)?
        .objects()?;
    let numbers = objects
        .iter()
        .map(Value::to_i128)
        .collect::<Option<Vec<_>>>()?;
    let is_of_digits = problem.draw().is_some_and(|draw| draw.size > 0)
        && numbers.iter().all(|digit| (0..=9).contains(digit));
    let wholes = [
        Op::from(Reduce::Sum),
        Reduce::Product.into(),
        Measure::Value.into(),
    ];
    wholes.into_iter().find_map(|op| {
        let whole = Term::of(op, [IT]);
        let (tests, rest) = problem.partition_tests(|test| period(std::slice::from_ref(test), &whole).is_some_and(|period| period > 1));
        let modulus = period(&tests, &whole).filter(|modulus| (2..=7).contains(modulus))?;
        let leaving = |remainder: i128| {
            let class: Collection = numbers.iter().unique().filter(|number| number.rem_euclid(modulus) == remainder).copied().map(Value::number).collect();
            [IT, Term::Const(class.into())]
        };
        let (words, restated) = match op {
            Op::Reduce(Reduce::Product) => {
                let (has, passing) = (Term::of(Measure::Has, leaving(0)), allowed(&tests, |part| *part == whole, 0..=modulus - 1)?);
                (factors(modulus as u64)? == [(1, modulus as u64)] && (passing == [0] || passing.iter().copied().eq(1..modulus))).then_some(())?;
                let words = format!("The product is a multiple of the prime {modulus} just if one of the numbers is");
                (words, vec![if passing == [0] { has } else { not(&has) }])
            }
            Op::Measure(_) if modulus != 3 || !is_of_digits => return None,
            _ => {
                let term = |remainder| Term::of(Op::Multiply, [Term::number(remainder), Term::of(Measure::CountOf, leaving(remainder))]);
                let digits = if op == Measure::Value.into() { "A number leaves the same remainder as the sum of its digits. " } else { "" };
                let words = format!("{digits}All that matters is how many of the numbers leave each remainder after division by {modulus}");
                (words, replaced(&tests, &whole, &Term::of(Op::Add, (1..modulus).map(term).collect_vec())))
            }
        };
        Some(solver.solve(&problem.with(rest.into_iter().chain(restated)))?.prefaced(words))
    })
}

/// Words of two items, where some tests settle how many there are of each: they are the orders of those copies.
pub(super) fn one_mix(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_ordered && draw.repeats && (2..=500).contains(&draw.size))?;
    let (one, other) = draw
        .objects()?
        .into_iter()
        .collect_tuple()
        .filter(|(one, other)| one != other)?;
    let (blind, rest) = problem.partition_tests(|test| Group::Listed(Vec::new()).keeps(test));
    blind.first().and(rest.first())?;
    let entries = |ones: i128| {
        [
            vec![one.clone(); ones as usize],
            vec![other.clone(); (draw.size - ones) as usize],
        ]
        .concat()
    };
    let ones = try_filter(0..=draw.size, |ones| problem.passes(&blind, entries(*ones)))?
        .into_iter()
        .exactly_one()
        .ok()?;
    let orders = Problem {
        is_labelled: false,
        ..problem.with_family(Arrangements::new(pool(entries(ones), draw.size)), rest)
    };
    Some(solver.solve(&orders)?.prefaced(format!(
        "Since {}, there must be {ones} of {} and {} of {}. It remains to put them in order",
        solver.wording.clauses(&blind),
        one.brief(),
        draw.size - ones,
        other.brief()
    )))
}

/// No two neighbours are equal just if the copies of each item are apart.
pub(super) fn unlike_neighbours(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_permutation() && draw.items.has_copies())?;
    let items = draw.copies().filter(|items| items.len() <= 30)?;
    let (of_pairs, rest) = problem.partition_tests(|test| {
        for_all(test).is_some_and(|list| is(list, Measure::Pairs { ring: false }))
    });
    let mut pairs = items.iter().cartesian_product(&items);
    pairs
        .all(|((a, _), (b, _))| problem.passes(&of_pairs, [a.clone(), b.clone()]) == Some(a != b))
        .then_some(())?;
    let repeated = items.into_iter().filter(|(_, copies)| *copies > 1);
    let apart =
        repeated.map(|(item, _)| Term::of(Measure::Apart { ring: false }, [IT, Term::Const(item)]));
    Some(
        solver
            .solve(&problem.with(apart.chain(rest)))?
            .prefaced("The copies of each item must be kept apart"),
    )
}

/// Orders of only some of the items, with tests that name a few: settle who takes part, and then order them all.
pub(super) fn cast(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let is_partial = |draw: &Draw| {
        draw.is_ordered && !draw.repeats && !draw.items.has_copies() && draw.size < draw.stock
    };
    let draw = problem.draw().filter(is_partial)?;
    let measure_test = MeasureTest::of(&problem.tests, |part| named_by(part, &draw).is_some())?;
    measure_test
        .measures
        .iter()
        .any(|measure| !is(measure, Measure::Has))
        .then_some(())?;
    let named = measure_test
        .measures
        .iter()
        .filter_map(|measure| named_by(measure, &draw))
        .flatten()
        .unique()
        .collect_vec();
    let others = try_filter(draw.objects().filter(|_| named.len() <= 4)?, |object| {
        Some(!named.contains(object))
    })?;
    let case = |present: Vec<Value>| {
        let wanted = draw.size - present.len() as i128;
        let settled = |part: &Term| {
            let is_whole = named_by(part, &draw)?
                .iter()
                .all(|item| present.contains(item));
            match (measure_of(part)?.0, is_whole) {
                (Measure::Has, true) | (Measure::Before, false) => Some(Term::TRUE),
                (_, is_whole) => (!is_whole).then_some(FALSE),
            }
        };
        let tests = problem
            .tests
            .iter()
            .map(|test| test.rewrite(&mut |part| settled(part)));
        let everyone = present
            .iter()
            .chain(others.iter().take(wanted as usize))
            .cloned();
        let orders = solver.solve(&problem.drawing(&draw, pool(everyone, draw.size), tests))?;
        let picks = binomial(others.len() as i128, wanted);
        let who = if present.is_empty() {
            "none".to_owned()
        } else {
            listed(present.iter().map(Value::brief))
        };
        let words = format!(
            "The other {wanted} can be any of the {} that the condition does not name",
            others.len()
        );
        let orders = orders.prefaced(format!("Suppose that all {} are already chosen", draw.size));
        Some((
            format!("Take those with {who} of the named items"),
            orders.followed_by(words, |orders| picks * orders),
        ))
    };
    let casts = named.iter().cloned().powerset().filter(|present| {
        (0..=others.len() as i128).contains(&(draw.size - present.len() as i128))
    });
    added(
        "Take cases on which of the named items are there",
        casts.map(case).collect::<Option<_>>()?,
    )
}

/// The items that a test of who stands where names, each by itself.
fn named_by(term: &Term, draw: &Draw) -> Option<Vec<Value>> {
    let kinds: Vec<Value> = match measure_of(term)? {
        (Measure::Has | Measure::Before | Measure::Adjacent { .. }, kinds) => {
            kinds.into_iter().cloned().collect()
        }
        (Measure::Contains { .. }, run) => run.first()?.to_entries().ok()?.to_vec(),
        _ => return None,
    };
    kinds
        .iter()
        .map(|kind| draw.of_kind(kind)?.into_iter().exactly_one().ok())
        .collect()
}
