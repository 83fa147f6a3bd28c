//! Which families come down to partitions, and what that costs.

use rustc_hash::FxHashMap;

use super::model::{Parts, Weights};
use crate::counting::automaton::Classes;
use crate::counting::family::{Boxes, Distributions, Family, Partitions, Solutions};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::model::candidate::Candidate;
use crate::counting::model::grouped::GROUPED;
use crate::counting::model::task::Task;

/// The largest total and number of parts, which a state holds in 32 bits.
const LARGEST: i128 = 1 << 18;

impl Parts {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let Some((partitions, weights)) = as_partitions(task) else {
            return Ok(None);
        };
        if partitions.total > LARGEST || partitions.parts > Some(LARGEST) {
            return Ok(None);
        }
        let Some(mut program) = task.compile_for(GROUPED) else {
            return Ok(None);
        };
        if program.is_ordered && weights != Weights::PLAIN {
            return Ok(None);
        }
        let sizes = task
            .question
            .family
            .alphabet()
            .or_internal("parts have a range of sizes")?;
        let Some(classes) = Classes::of(&mut program, &sizes)? else {
            return Ok(None);
        };
        let least = partitions.least_part();
        let largest_first = (least..=partitions.total).rev();
        let schedule = largest_first.map(|size| classes.entry_of(size - least));
        program.store.set_schedule(schedule.collect());
        let cost = guess_cost(&partitions, weights);
        let parts = Parts {
            allowed_sizes: allowed_sizes(&partitions, &classes),
            partitions,
            classes,
            minds_repeats: program.reads_any(GROUPED.fields),
            weights,
            binomials: FxHashMap::default(),
        };
        Ok(Some(Candidate::new(parts, program, cost)))
    }
}

/// The partitions that a family's members come down to, if their entries are sorted.
fn as_partitions(task: Task) -> Option<(Partitions, Weights)> {
    match &task.question.family {
        Family::Partitions(partitions) => Some((Partitions { ..**partitions }, Weights::PLAIN)),
        // The prefix of any other family is no prefix of a partition.
        _ if task.needs_prefixes => None,
        Family::Compositions(compositions) => {
            let partitions = Partitions {
                total: compositions.total,
                parts: compositions.parts,
                are_boxes: false,
            };
            Some((partitions, Weights::ARRANGED))
        }
        Family::Solutions(solutions) => of_solutions(solutions),
        Family::Distributions(distributions) => {
            of_distributions(distributions, task.question.as_drawn)
        }
        _ => None,
    }
}

/// The solutions of x + y + … = n are the orders of a partition whose parts may be 0.
fn of_solutions(solutions: &Solutions) -> Option<(Partitions, Weights)> {
    let is_plain_sum = solutions
        .terms
        .iter()
        .all(|(_, coefficient)| *coefficient == 1);
    if !is_plain_sum || solutions.at_most || solutions.total < 0 {
        return None;
    }
    let partitions = Partitions {
        total: solutions.total,
        parts: Some(solutions.unknowns),
        are_boxes: true,
    };
    Some((partitions, Weights::ARRANGED))
}

/// The sizes of boxes that hold different items are a partition of their number.
fn of_distributions(
    distributions: &Distributions,
    as_drawn: bool,
) -> Option<(Partitions, Weights)> {
    let has_identical_items = distributions.items.has_copies() && !as_drawn;
    if distributions.sizes.is_some() || has_identical_items {
        return None;
    }
    let boxes = distributions.boxes;
    let partitions = Partitions {
        total: distributions.size,
        parts: boxes.number(),
        are_boxes: !matches!(boxes, Boxes::Groups(_)),
    };
    let weights = Weights {
        is_arranged: boxes.are_named(),
        is_filled: true,
    };
    Some((partitions, weights))
}

/// For each size from 0, the largest that is no larger and that the condition does not bar.
fn allowed_sizes(partitions: &Partitions, classes: &Classes) -> Vec<Option<i32>> {
    let least = partitions.least_part();
    let mut largest = None;
    let mut allowed = Vec::new();
    for size in 0..=partitions.total {
        if size >= least && !classes.barred[classes.class_of(size - least)] {
            largest = Some(size as i32);
        }
        allowed.push(largest);
    }
    allowed
}

fn guess_cost(partitions: &Partitions, weights: Weights) -> f64 {
    const COST_OF_WEIGHTS_PER_PART: f64 = 4.0;
    let states = (partitions.total * partitions.total) as f64;
    if weights == Weights::PLAIN {
        return states;
    }
    let most_parts = partitions.parts.unwrap_or(partitions.total);
    states * (COST_OF_WEIGHTS_PER_PART * most_parts as f64)
}
