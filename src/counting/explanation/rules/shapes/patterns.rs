//! Conditions that see only the pattern of repeats, such as a full house or "two dice agree".
//!
//! A *shape* is that pattern as a partition of the size: 3 + 2 for a full house. Every member has
//! one shape, so try the condition on each shape, and add up the members of those that pass.

use std::slice;

use itertools::Itertools;

use super::hand::Hand;
use crate::counting::budget;
use crate::counting::explanation::condition::{IT, MeasureTest};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::listing::{partitions, try_filter};
use crate::counting::explanation::method::SYMMETRY;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::slots::Row;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Function, Member, Op, Reduce, Term};
use crate::counting::value::Value;

const MOST_SHAPES: usize = 8;

/// A draw whose tests see only its shape, apart perhaps from those of one place. A draw of some of
/// a collection with copies is taken by shape even with no test.
pub(crate) fn by_shape(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let mut draw = problem.draw()?;
    if !draw.is_ordered && draw.repeats {
        return None;
    }
    if !draw.is_ordered || draw.is_multiset {
        return of_passing_shapes(&solver.wording, draw, &problem.tests);
    }
    let row = Row::of(problem)?;
    draw.repeats = row.repeats;
    let derivation = of_passing_shapes(&solver.wording, draw, &row.rest)?;
    match row.restricted_places()[..] {
        [] => Some(derivation),
        [place] => Some(restricting(derivation, &solver.wording, &row, place)),
        _ => None,
    }
}

/// Counts the draws that pass tests of their shape.
fn of_passing_shapes(wording: &Wording, draw: Draw, tests: &[Term]) -> Option<Derivation> {
    let test = MeasureTest::of(tests, |part| list_compared(part).is_some())?;
    let keys = keys_compared(&test, &draw)?;
    let class_sizes = class_sizes(&draw, &keys)?;
    let choices_in_class = if draw.is_multiset {
        1
    } else {
        *class_sizes.iter().all_equal_value().ok()?
    };
    let hand = Hand {
        class_noun: class_noun(wording, &draw, &keys),
        object_noun: wording.item(),
        draw,
        class_sizes,
        choices_in_class,
    };
    let shapes = partitions(hand.draw.size, hand.class_sizes.len() as i128)?;
    let shapes = try_filter(shapes, |shape| {
        Some(hand.can_have(shape) && shape_passes(&test, shape)?)
    })?;
    if shapes.len() > MOST_SHAPES {
        return None;
    }
    Some(hand.of_shapes(&shapes))
}

/// The list whose repeats a `distinct`, `unique` or `shape` looks at, if that is `it` or a key of
/// each entry, such as its suit.
fn list_compared(term: &Term) -> Option<&Term> {
    let Term::Apply(Op::Reduce(Reduce::Distinct | Reduce::Unique | Reduce::Shape), arguments) =
        term
    else {
        return None;
    };
    let list = arguments.first()?;
    let is_by_entry = match list {
        Term::Entries(_) => true,
        Term::Map(sources, key) => {
            matches!(sources[..], [(_, Term::Entries(_))]) && !key.reads_member()
        }
        _ => false,
    };
    is_by_entry.then_some(list)
}

/// The one list whose repeats matter. With identical copies, it can only be the entries themselves.
fn keys_compared(test: &MeasureTest, draw: &Draw) -> Option<Term> {
    let lists = test.measures.iter().filter_map(list_compared);
    let list = lists.dedup().at_most_one().ok()?;
    if !draw.is_multiset {
        return list.cloned();
    }
    let is_of_entries = matches!(list, None | Some(Term::Entries(_)));
    (is_of_entries && !draw.is_permutation()).then_some(IT)
}

/// How many objects have each key, the most first.
fn class_sizes(draw: &Draw, keys: &Term) -> Option<Vec<i128>> {
    let mut found = Vec::new();
    for object in draw.objects()? {
        budget::poll().ok()?;
        let key = keys.evaluate(&Member::of([object]));
        found.push(key.ok()?);
    }
    let sizes = found.into_iter().counts().into_values();
    Some(sizes.map(|size| size as i128).sorted().rev().collect())
}

/// What the objects with one key are called.
fn class_noun(wording: &Wording, draw: &Draw, keys: &Term) -> &'static str {
    let uses = |function| {
        keys.has(&|part| matches!(part, Term::Apply(Op::Function(used), _) if *used == function))
    };
    if uses(Function::Face) {
        "rank"
    } else if uses(Function::Suit) {
        "suit"
    } else if draw.is_multiset {
        wording.item()
    } else {
        "value"
    }
}

/// Tries the test on one list of this shape, such as 0 0 0 1 1 for 3 + 2.
fn shape_passes(test: &MeasureTest, shape: &[i128]) -> Option<bool> {
    let parts = shape.iter().enumerate();
    let example =
        Value::list(parts.flat_map(|(key, times)| (0..*times).map(move |_| Value::number(key))));
    let mut values = Vec::new();
    for measure in &test.measures {
        let Term::Apply(op, _) = measure else {
            return None;
        };
        values.push(op.apply(slice::from_ref(&example)).ok()?);
    }
    test.holds(values)
}

/// By symmetry: a shape treats all objects alike, so each stands at a given place equally often.
/// Keep the share of the count in which the object there is one that the place allows.
fn restricting(derivation: Derivation, wording: &Wording, row: &Row, place: usize) -> Derivation {
    let name = wording.entry(place);
    let fitting = row.slots[place].len() as i128;
    let stock = row.objects.len() as i128;
    let words =
        format!("Each of the {stock} items is {name} equally often, and {fitting} of them may be");
    derivation
        .prefaced(format!("For now, let {name} be anything"))
        .followed_by(words, |all| all * fitting / stock)
        .under_method(SYMMETRY)
}
