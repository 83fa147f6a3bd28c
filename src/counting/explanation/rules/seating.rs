//! Everyone in a row or round a table: gluing a block, filling gaps, and who comes before whom.

use itertools::Itertools;

use crate::counting::explanation::condition::{
    MeasureTest, denied, entry, is, measure_of, only_place, replaced,
};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::{Draw, pool};
use crate::counting::explanation::english::{counted, listed};
use crate::counting::explanation::formula::{binomial, factorial, falling, number, powers};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::PRODUCT_RULE;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::measure::{Measure, Term};
use crate::counting::symmetry::Group;
use crate::counting::value::{Value, belongs};

/// A draw that puts every one of some different objects in order, and whether it does so round a table.
pub(super) fn seating(problem: &Problem) -> Option<(Draw, bool)> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_permutation() && !draw.is_multiset && draw.size > 0)?;
    match problem.symmetry.as_deref() {
        None => Some((draw, false)),
        Some(Group::Ring {
            turns: true,
            flips: false,
        }) => Some((draw, true)),
        _ => None,
    }
}

pub(super) fn circle(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (draw, _) = seating(problem)?;
    let (words, left) = match &problem.tests[..] {
        [] => (
            "Turning the circle changes nothing, so hold one item still, and arrange".to_owned(),
            draw.size - 1,
        ),
        [test] if draw.size % 2 == 0 => {
            let (Measure::Opposite, kinds) = measure_of(test)? else {
                return None;
            };
            let pair = kinds
                .iter()
                .map(|kind| draw.of_kind(kind)?.into_iter().exactly_one().ok())
                .collect::<Option<Vec<_>>>()?;
            let (one, other) = pair
                .into_iter()
                .collect_tuple()
                .filter(|(one, other)| one != other)?;
            (
                format!(
                    "Turning the circle changes nothing, so hold {} still. That settles the place of {}. Arrange",
                    solver.wording.kind(&one),
                    solver.wording.kind(&other)
                ),
                draw.size - 2,
            )
        }
        _ => return None,
    };
    Some(Derivation::one_step(
        "fixing one place",
        format!("{words} the other {left}"),
        factorial(left),
    ))
}

/// The objects that a test wants side by side, and whether their order is free.
fn block(test: &Term, draw: &Draw, is_circle: bool) -> Option<(Vec<Value>, bool)> {
    let singles = |kinds: &[&Value]| {
        let objects = kinds
            .iter()
            .map(|kind| draw.of_kind(kind)?.into_iter().exactly_one().ok());
        objects
            .collect::<Option<Vec<_>>>()
            .filter(|objects| objects.iter().all_unique())
    };
    let (measure, kinds) = measure_of(denied(test).unwrap_or(test))?;
    let (ring, block) = match (measure, &kinds[..], denied(test).is_some()) {
        (Measure::Together { ring }, [kind], false) => (ring, (draw.of_kind(kind)?, true)),
        (Measure::Apart { ring }, [kind], true) => (
            ring,
            (draw.of_kind(kind).filter(|pair| pair.len() == 2)?, true),
        ),
        (Measure::Adjacent { ring }, _, false) => (ring, (singles(&kinds)?, true)),
        (Measure::Contains { ring }, [run], false) => (
            ring,
            (
                singles(&run.to_entries().ok()?.iter().collect_vec())?,
                false,
            ),
        ),
        _ => return None,
    };
    (ring == is_circle && !block.0.is_empty() && !(is_circle && block.0.len() as i128 == draw.size))
        .then_some(block)
}

/// Whether a test means the same when one of a block's objects stands for the whole block.
fn survives(problem: &Problem, test: &Term, block: &[Value], size: usize) -> Option<bool> {
    if let Some(place) = only_place(test) {
        let fits = try_filter(block, |object| {
            problem.passes(
                std::slice::from_ref(test),
                vec![(*object).clone(); place + 1],
            )
        })?;
        return Some(
            (place == 0 || place == size - 1) && (fits.is_empty() || fits.len() == block.len()),
        );
    }
    let (measure, kinds) = measure_of(denied(test).unwrap_or(test))?;
    let inside = kinds
        .iter()
        .map(|kind| try_filter(block, |object| belongs(object, kind).ok()).map(|held| held.len()))
        .collect::<Option<Vec<_>>>()?;
    let touched = inside.iter().filter(|inside| **inside > 0).collect_vec();
    Some(match measure {
        Measure::Apart { .. } | Measure::Contains { .. } => touched.is_empty(),
        Measure::Together { .. } | Measure::Before | Measure::Adjacent { .. } => {
            touched.is_empty() || touched == [&block.len()]
        }
        _ => false,
    })
}

pub(super) fn glue(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (draw, is_circle) = seating(problem)?;
    let (mut problem, mut draw, mut blocks) = (problem.clone(), draw, Vec::new());
    loop {
        let size = draw.size as usize;
        let found = problem.tests.iter().enumerate().find_map(|(at, test)| {
            let (found, rest) = (block(test, &draw, is_circle)?, problem.tests_except(at));
            rest.iter()
                .all(|test| survives(&problem, test, &found.0, size) == Some(true))
                .then_some((found, rest))
        });
        let Some(((block, is_free), rest)) = found else {
            break;
        };
        let objects = draw
            .objects()?
            .into_iter()
            .filter(|object| !block.contains(object))
            .chain(block.first().cloned())
            .collect_vec();
        let last = |size: usize| entry(size - 1);
        let rest = replaced(&rest, &last(size), &last(objects.len()));
        let left = objects.len() as i128;
        problem = problem.drawing(&draw, pool(objects, left), rest);
        draw = problem.draw()?;
        blocks.push((block, is_free));
    }
    blocks.first()?;
    let names = listed(
        blocks
            .iter()
            .map(|(block, _)| solver.wording.group_of(block)),
    );
    let glued = match blocks.len() {
        1 => format!("Glue {names} into one block"),
        _ => format!("Glue each of {names} into a block"),
    };
    let inside = powers(
        blocks
            .iter()
            .filter(|(_, is_free)| *is_free)
            .map(|(block, _)| factorial(block.len() as i128)),
    );
    let outer = solver
        .solve(&problem)?
        .prefaced(format!(
            "{glued}, which leaves {} to arrange",
            counted(draw.size, "thing")
        ))
        .under_method("gluing a block");
    Some(match inside.text.as_str() {
        "1" => outer,
        orders => outer.followed_by(
            format!(
                "Multiply by the {orders} orders within the {}",
                if blocks.len() == 1 { "block" } else { "blocks" }
            ),
            |outer| outer * inside.clone(),
        ),
    })
}

pub(super) fn gaps(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (draw, is_circle) = seating(problem)?;
    let apart = |test: &Term| match measure_of(test)? {
        (Measure::Apart { ring }, kinds) if ring == is_circle => Some((
            solver.wording.group(kinds.first()?),
            draw.of_kind(kinds.first()?)?,
        )),
        _ => None,
    };
    let kinds = problem
        .tests
        .iter()
        .map(apart)
        .collect::<Option<Vec<_>>>()?;
    let (name, own) = kinds.first()?;
    let (own, others) = (own.len() as i128, draw.size - own.len() as i128);
    (others > 0).then_some(())?;
    let (arranged, gaps, shape) = match is_circle {
        true => (
            factorial(others - 1),
            others,
            "in a circle, holding one of them still",
        ),
        false => (factorial(others), others + 1, "in a row"),
    };
    match &kinds[..] {
        [_] => {
            let ends = if is_circle {
                ""
            } else {
                ", counting the two ends"
            };
            let steps = [
                Step::gives(
                    format!("Set {name} aside, and arrange the other {others} {shape}"),
                    &arranged,
                ),
                Step::gives(
                    format!(
                        "That makes {gaps} gaps{ends}. Put the {own} that were set aside into different gaps"
                    ),
                    &falling(gaps, own),
                ),
            ];
            Some(
                Derivation::new("filling gaps", steps, arranged * falling(gaps, own))
                    .concluding("Multiply"),
            )
        }
        [(_, one), (other_name, other)]
            if other.len() as i128 == others
                && !one.iter().any(|object| other.contains(object)) =>
        {
            let opening = format!("{name} and {other_name} must alternate");
            let (patterns, words) = match (own.abs_diff(others), is_circle) {
                (0, true) => (
                    1,
                    "Hold one item still, which settles the places of each kind",
                ),
                (0, false) => (2, "Either kind can start, so there are 2 patterns"),
                (1, false) => (1, "The larger kind must start, so there is one pattern"),
                _ => {
                    return Some(Derivation::impossible(format!(
                        "So {opening}, which {own} of one and {others} of the other cannot do"
                    )));
                }
            };
            let total = number(patterns) * factorial(own) * arranged;
            Some(
                Derivation::one_step(PRODUCT_RULE, "Arrange each kind in its own places", total)
                    .prefaced(format!("Here {opening}. {words}")),
            )
        }
        _ => None,
    }
}

/// Any condition on where one or two items stand.
pub(super) fn places(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (draw, _) = seating(problem).filter(|(draw, _)| draw.size <= 100)?;
    let measure_test = MeasureTest::of(&problem.tests, |part| is(part, Measure::Position))?;
    let item = |measure: &Term| {
        draw.of_kind(measure_of(measure)?.1.first()?)?
            .into_iter()
            .exactly_one()
            .ok()
    };
    let items = measure_test
        .measures
        .iter()
        .map(item)
        .collect::<Option<Vec<_>>>()
        .filter(|items| (1..=2).contains(&items.len()) && items.iter().all_unique())?;
    let spots = try_filter((1..=draw.size).permutations(items.len()), |spots| {
        measure_test.holds(spots.iter().copied().map(Value::number), None)
    })?;
    let spot = |spots: &Vec<i128>| {
        if spots.len() == 1 {
            spots.iter().join("")
        } else {
            format!("({})", spots.iter().join(", "))
        }
    };
    let shown = spots
        .iter()
        .take(8)
        .map(spot)
        .chain((spots.len() > 8).then(|| "…".to_owned()))
        .join(", ");
    let (placed, left) = (number(spots.len()), draw.size - items.len() as i128);
    let names = listed(items.iter().map(|item| solver.wording.kind(item)));
    let steps = [
        Step::gives(
            format!("Place {names} first. The positions that fit are {shown}"),
            &placed,
        ),
        Step::gives(format!("Arrange the other {left}"), &factorial(left)),
    ];
    (!spots.is_empty()).then(|| {
        Derivation::new(PRODUCT_RULE, steps, placed * factorial(left)).concluding("Multiply")
    })
}

/// Two kinds of copies, one of them kept apart: all that matters is which gaps it takes.
pub(super) fn gaps_for_copies(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_permutation() && draw.is_multiset)?;
    let (Measure::Apart { ring: false }, kinds) =
        measure_of(problem.tests.iter().exactly_one().ok()?)?
    else {
        return None;
    };
    let own = draw.of_kind(kinds.first()?)?;
    let (item, copies) = (
        own.iter().all_equal_value().ok()?.brief(),
        own.len() as i128,
    );
    let (others, left) = (
        draw.objects()?
            .into_iter()
            .filter(|object| !own.contains(object)),
        draw.size - copies,
    );
    let arranged = solver.solve(&problem.drawing(&draw, pool(others, left), []))?;
    let total = arranged.formula.clone() * binomial(left + 1, copies);
    let chosen = Derivation::one_step(
        PRODUCT_RULE,
        format!("Choose {copies} of them for {item}"),
        binomial(left + 1, copies),
    );
    let parts = vec![
        (
            format!("Set every {item} aside, and arrange the other {left}"),
            arranged,
        ),
        (
            format!("That makes {} gaps, counting the two ends", left + 1),
            chosen,
        ),
    ];
    Some(Derivation::of_parts("filling gaps", parts, total).concluding("Multiply"))
}
