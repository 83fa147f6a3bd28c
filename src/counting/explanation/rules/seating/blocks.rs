//! Gluing: objects that must be side by side act as one. A seating is then an order of the blocks
//! and the other objects, together with an order within each block.

use itertools::Itertools;

use super::arrangement::{Seating, fits_at, seating, single_objects};
use crate::counting::explanation::condition::{entry, measure_of, only_place, replaced};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::{Draw, pool};
use crate::counting::explanation::english::{counted, listed};
use crate::counting::explanation::formula::{factorial, powers};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::sketch::Sketch;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Measure, Term};
use crate::counting::value::{Value, belongs};

/// A larger block is named as a set.
const MOST_NAMED: usize = 4;

/// Objects that must be side by side.
struct Block {
    objects: Vec<Value>,
    /// Whether they may stand in any order.
    is_free: bool,
}

/// Glues blocks for as long as the other tests allow, and solves what is left.
pub fn glue(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let mut seating = seating(problem)?;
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
    let outer = solver.solve(&problem)?;
    Some(with_blocks(
        &solver.wording,
        outer,
        &blocks,
        seating.draw.size,
    ))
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
        Some(Block { objects, is_free })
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

/// Goes from the orders of the `things` that are left to the orders of all the objects.
fn with_blocks(wording: &Wording, outer: Derivation, blocks: &[Block], things: i128) -> Derivation {
    let names = listed(blocks.iter().map(|block| wording.group_of(&block.objects)));
    let (gluing, noun) = match blocks {
        [only] if names.starts_with('{') && only.objects.len() <= MOST_NAMED => {
            let names = listed(only.objects.iter().map(Value::brief));
            (format!("Glue {names} into one block"), "block")
        }
        [_] => (format!("Glue {names} into one block"), "block"),
        _ => (format!("Glue each of {names} into a block"), "blocks"),
    };
    let glued = blocks
        .iter()
        .map(|block| block.objects.iter().map(Value::brief).collect());
    let sketch = Sketch::blocks(glued.collect(), things);
    let things = counted(things, "thing");
    let derivation = outer
        .prefaced(format!(
            "{gluing}, so that they stay side by side. That leaves {things} to arrange"
        ))
        .sketched(sketch)
        .under_method("gluing a block");
    let free_blocks = blocks.iter().filter(|block| block.is_free);
    let inner = powers(free_blocks.map(|block| factorial(block.objects.len() as i128)));
    if inner.text == "1" {
        return derivation;
    }
    let words = format!(
        "Each of those goes with any of the {} orders within the {noun}",
        inner.text
    );
    derivation.followed_by(words, |outer| outer * inner)
}
