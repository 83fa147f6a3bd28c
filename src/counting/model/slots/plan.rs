//! Which questions can be counted class by class, and what that costs.

use super::layout::{Slots, SortedValues};
use crate::counting::automaton::{ClassRun, Classes, Node, Program};
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::model::candidate::Candidate;
use crate::counting::model::grouped::GROUPED;
use crate::counting::model::lists::Lists;
use crate::counting::model::task::Task;

impl Slots {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let family = &task.question.family;
        let (with_repeats, is_arranged) = match family {
            Family::Selections(selections) => (selections.with_repeats, false),
            Family::Arrangements(arrangements) if arrangements.strides.is_empty() => (false, true),
            Family::Words(_) => (true, true),
            _ => return Ok(None),
        };
        let Some(pool) = family.pool() else {
            return Ok(None);
        };
        let Some(mut program) = task.compile_for(GROUPED) else {
            return Ok(None);
        };
        if is_arranged && program.is_ordered {
            return Ok(None);
        }
        let Some(classes) = Classes::of(&mut program, &pool.items)? else {
            return Ok(None);
        };
        let runs = wanted_runs(&classes, &program, task.needs_prefixes && !is_arranged);
        if program.is_ordered && runs.is_none() {
            return Ok(None);
        }
        let schedule: Vec<Node> = match &runs {
            Some(runs) => runs.iter().map(|run| classes.entries[run.class]).collect(),
            None => classes.entries.clone(),
        };
        let scheduled = schedule.len();
        program.store.set_schedule(schedule);
        let slots = Slots {
            family: family.clone(),
            pool: pool.clone(),
            values: values_if_summed(&classes, &program),
            classes,
            runs,
            with_repeats,
            is_arranged,
            as_drawn: task.question.as_drawn,
            minds_repeats: program.reads_any(GROUPED.fields),
            lists: Lists::new(),
            sorted_values: SortedValues::NONE,
        };
        let cost = slots.guess_cost(scheduled, task.needs_prefixes);
        Ok(Some(Candidate::new(slots, program, cost)))
    }

    /// `scheduled` is how many classes or runs go by.
    fn guess_cost(&self, scheduled: usize, needs_prefixes: bool) -> f64 {
        let size = *self.pool.sizes.end() as f64;
        let slots = if self.minds_repeats {
            self.pool.items.letters() as f64
        } else {
            scheduled as f64
        };
        let states = slots * size;
        match (self.is_arranged, needs_prefixes) {
            (false, _) => states,
            (true, false) => states * size,
            // The prefixes of an arrangement share no table.
            (true, true) => states * (size * (size * slots)),
        }
    }
}

/// The runs of one class in item order, if the condition needs that order, or if they are few and
/// let the prefixes of a selection have the same slots to come, and so share a table.
fn wanted_runs(
    classes: &Classes,
    program: &Program,
    has_sorted_prefixes: bool,
) -> Option<Vec<ClassRun>> {
    const FEW_RUNS: usize = 5000;
    if program.is_ordered {
        return classes.runs();
    }
    if !has_sorted_prefixes {
        return None;
    }
    classes.runs().filter(|runs| runs.len() < FEW_RUNS)
}

/// The value of each class, if the condition tests the sum and all are integers.
fn values_if_summed(classes: &Classes, program: &Program) -> Option<Vec<i128>> {
    if !program.tests_total() {
        return None;
    }
    let value = |entry: &Node| program.store.as_number(*entry)?.to_i128();
    classes.entries.iter().map(value).collect()
}
