//! Gluing: objects that must be side by side act as one. A seating is then an order of the blocks
//! and the other objects, together with an order within each block.

use itertools::Itertools;

use super::arrangement::{Seating, fits_at, seating, single_objects};
use crate::counting::explanation::condition::{entry, measure_of, only_place, replaced};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::{Draw, pool};
use crate::counting::explanation::english::counted;
use crate::counting::explanation::formula::{Formula, factorial, factorials, number, powers};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::sketch::Sketch;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Measure, Term};
use crate::counting::value::{Value, belongs};

/// Objects that must be side by side.
struct Block {
    objects: Vec<Value>,
    /// How many orders they may stand in, or `None` if they must stand as they are listed.
    orders: Option<Formula>,
}

/// Glues blocks for as long as the other tests allow, and solves what is left.
pub fn glue(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let mut seating = seating(problem).or_else(|| row_with_copies(problem))?;
    let mut problem = problem.clone();
    let mut blocks = Vec::new();
    while let Some((block, other_tests)) = next_block(&problem, &seating) {
        problem = block.glued_in(&problem, &seating.draw, &other_tests)?;
        seating.draw = problem.draw()?;
        blocks.push(block);
    }
    if blocks.is_empty() {
        return None;
    }
    let outer = solver.solve_as("thing", &problem)?;
    Some(with_blocks(
        &solver.wording,
        outer,
        &blocks,
        seating.draw.size,
    ))
}

/// Copies can be glued too, since a block holds every copy of each of its items.
fn row_with_copies(problem: &Problem) -> Option<Seating> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_permutation() && draw.is_multiset)?;
    problem.symmetry.is_none().then_some(Seating {
        draw,
        is_circle: false,
    })
}

/// The first block that can be glued without changing what the other tests mean, and those tests.
fn next_block(problem: &Problem, seating: &Seating) -> Option<(Block, Vec<Term>)> {
    for (index, test) in problem.tests.iter().enumerate() {
        let Some(block) = Block::required_by(test, seating) else {
            continue;
        };
        let others = problem.tests_except(index);
        let survives =
            |other| block.keeps_meaning_of(problem, other, seating.draw.size) == Some(true);
        if others.iter().all(survives) {
            return Some((block, others));
        }
    }
    None
}

impl Block {
    /// The objects that a test wants side by side. A block may not fill a whole circle, which
    /// would leave it with no ends.
    fn required_by(test: &Term, seating: &Seating) -> Option<Block> {
        let draw = &seating.draw;
        let is_denied = test.denied().is_some();
        let (measure, kinds) = measure_of(test.denied().unwrap_or(test))?;
        let (ring, objects) = match (measure, &kinds[..]) {
            (Measure::Apart { ring }, [kind]) if is_denied => {
                (ring, draw.of_kind(kind).filter(|pair| pair.len() == 2)?)
            }
            _ if is_denied => return None,
            (Measure::Together { ring }, [kind]) => (ring, draw.of_kind(kind)?),
            (Measure::Adjacent { ring }, _) => (ring, different_objects(draw, kinds)?),
            (Measure::Contains { ring }, [run]) => (
                ring,
                different_objects(draw, run.to_entries().ok()?.iter())?,
            ),
            _ => return None,
        };
        let fills_circle = seating.is_circle && objects.len() as i128 == draw.size;
        if ring != seating.is_circle || objects.is_empty() || fills_circle {
            return None;
        }
        let is_free = !matches!(measure, Measure::Contains { .. });
        let orders = is_free.then(|| orders_of(draw, &objects));
        Some(Block { objects, orders })
    }

    /// Such as "ann and bob", "the girls" or, in a fixed order, "MATH".
    fn name(&self, wording: &Wording) -> String {
        if self.orders.is_some() {
            return wording.names_of(&self.objects);
        }
        let names = self.objects.iter().map(Value::brief).collect_vec();
        if names.iter().all(|name| name.chars().count() == 1) {
            return names.concat();
        }
        format!("({})", names.join(", "))
    }

    /// Whether a test of `size` seats means the same when one of the block's objects stands for it.
    fn keeps_meaning_of(&self, problem: &Problem, test: &Term, size: i128) -> Option<bool> {
        let all = self.objects.len();
        if let Some(place) = only_place(test) {
            let is_end = place == 0 || place as i128 == size - 1;
            let fitting = try_filter(&self.objects, |object| {
                fits_at(problem, test, place, object)
            })?;
            return Some(is_end && (fitting.is_empty() || fitting.len() == all));
        }
        let (measure, kinds) = measure_of(test.denied().unwrap_or(test))?;
        let mut overlaps = Vec::new();
        for kind in kinds {
            let shared = try_filter(&self.objects, |object| belongs(object, kind).ok())?;
            if !shared.is_empty() {
                overlaps.push(shared.len());
            }
        }
        Some(match measure {
            Measure::Apart { .. } | Measure::Contains { .. } => overlaps.is_empty(),
            Measure::Together { .. } | Measure::Before | Measure::Adjacent { .. } => {
                overlaps.is_empty() || overlaps == [all]
            }
            _ => false,
        })
    }

    /// The seating under `tests` in which the block's first object stands for it. A test of the
    /// last seat moves to the new last seat.
    fn glued_in(&self, problem: &Problem, draw: &Draw, tests: &[Term]) -> Option<Problem> {
        let mut objects = draw.objects()?;
        let old_last = entry(objects.len() - 1);
        objects.retain(|object| !self.objects.contains(object));
        objects.push(self.objects.first()?.clone());
        let tests = replaced(tests, &old_last, &entry(objects.len() - 1));
        let size = objects.len() as i128;
        Some(problem.drawing(draw, pool(objects, size), tests))
    }
}

/// The one object of each kind, if they all differ.
fn different_objects<'a>(
    draw: &Draw,
    kinds: impl IntoIterator<Item = &'a Value>,
) -> Option<Vec<Value>> {
    single_objects(draw, kinds).filter(|objects| objects.iter().all_unique())
}

/// The orders of some of a draw's objects that can be told apart.
fn orders_of(draw: &Draw, objects: &[Value]) -> Formula {
    let all = factorial(objects.len() as i128);
    if !draw.is_multiset {
        return all;
    }
    if objects.iter().all_equal() {
        return number(1);
    }
    let copies = objects.iter().dedup_with_count();
    all / factorials(copies.map(|(copies, _)| copies as i128))
}

/// Goes from the orders of the `things` that are left to the orders of all the objects.
fn with_blocks(wording: &Wording, outer: Derivation, blocks: &[Block], things: i128) -> Derivation {
    let names = blocks.iter().map(|block| block.name(wording)).collect_vec();
    let (gluing, inside) = match &names[..] {
        [only] => (format!("Glue {only} into one block"), "the block"),
        _ => {
            let each = names.iter().map(|name| format!("one of {name}"));
            (
                format!("Make {} blocks: {}", names.len(), each.format("; ")),
                "each block",
            )
        }
    };
    let glued = blocks
        .iter()
        .map(|block| block.objects.iter().map(Value::brief).collect());
    let sketch = Sketch::blocks(glued.collect(), things);
    let things = counted(things, "thing");
    let derivation = outer
        .prefaced(format!("{gluing}. That leaves {things} to arrange"))
        .sketched(sketch)
        .under_method("gluing a block");
    let inner = powers(blocks.iter().filter_map(|block| block.orders.clone()));
    if inner.text == "1" {
        return derivation;
    }
    let mut words = format!("Multiply by the orders inside {inside}");
    if inner.text.contains('/') {
        words += ", where swapping items that are alike changes nothing";
    }
    derivation.followed_by(words, |outer| outer * inner)
}
