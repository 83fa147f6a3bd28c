//! Counts the classes of members on a graph by Burnside's lemma: for each kind of automorphism,
//! the members that it leaves unchanged are counted by a sweep in which its cycles are tied.

use itertools::Itertools;
use num_bigint::BigUint;

use super::motions::{Motions, Moved};
use super::unlabelled::{subsets_of_cycles, unlabelled_graphs};
use crate::counting::family::Family;
use crate::counting::fault::{Fault, Result, unless_outgrown};
use crate::counting::graph::{Decision, Quantity, Readings};
use crate::counting::measure::Term;
use crate::counting::plan::{self, Ground, Rows, Tallied};
use crate::counting::question::Question;
use crate::counting::symmetry::action::Kind;
use crate::counting::symmetry::motion::cycles_of;

/// The classes by a key. It and the condition are the same across each. `None` if they must be
/// listed.
pub(super) fn classes(motions: &Motions, question: &Question, key: &Term) -> Result<Option<Rows>> {
    if matches!(motions.moved, Moved::Order | Moved::Path) {
        return of_every_vertex(motions, question, key);
    }
    let Some(tallied) = tallied(motions, question, key) else {
        return Ok(None);
    };
    if motions.are_of_all_graphs()
        && let Some(readings) = unlabelled_graphs(&tallied.problem)?
    {
        return tallied.rows(readings).map(Some);
    }
    unless_outgrown(by_burnside(motions, &tallied))
}

/// The question in terms of tallies, if its members are sets or colourings.
fn tallied(motions: &Motions, question: &Question, key: &Term) -> Option<Tallied> {
    let decision = match motions.moved {
        Moved::Edges => Decision::Edges,
        Moved::Vertices => Decision::Vertices,
        Moved::Colours => Decision::Colours(question.family.pool()?.items.letters() as u128),
        Moved::Order | Moved::Path => return None,
    };
    let condition = question.normal_form_of(&question.condition);
    let ground = Ground::on(&question.family, motions.graph.clone(), decision)?;
    Tallied::of(&ground, &condition, key, false)
}

/// A line for each kind of automorphism. It gives up if there are more than so many.
pub(super) fn table(
    motions: &Motions,
    question: &Question,
    most: usize,
) -> Result<Option<Vec<Kind>>> {
    let Some(tallied) = tallied(motions, question, &Term::TRUE) else {
        return Ok(None);
    };
    let mut classes = Vec::new();
    motions.group()?.each_class(&mut |motion, alike| {
        if classes.len() == most {
            return Err(Fault::outgrown());
        }
        classes.push((motion.clone(), alike));
        Ok(())
    })?;
    let mut kinds = Vec::new();
    for (motion, symmetries) in classes {
        let images = motions.on_letters(&motion)?;
        let lengths = cycles_of(&images).iter().map(Vec::len).sorted().collect();
        let rows = tallied.rows(fixed_by(&tallied, images)?)?;
        kinds.push(Kind {
            motion,
            cycles_of_edges: (motions.moved == Moved::Edges).then_some(lengths),
            symmetries,
            fixed: rows.into_iter().map(|(_, count)| count).sum(),
        });
    }
    Ok(Some(kinds))
}

fn by_burnside(motions: &Motions, tallied: &Tallied) -> Result<Rows> {
    let group = motions.group()?;
    let mut totals = Vec::new();
    group.each_class(&mut |motion, alike| {
        let rows = tallied.rows(fixed_by(tallied, motions.on_letters(motion)?)?)?;
        totals.extend(
            rows.into_iter()
                .map(|(value, count)| (value, count * &alike)),
        );
        Ok(())
    })?;
    let order = group.order()?;
    let totals = plan::merged(totals).into_iter();
    Ok(totals
        .map(|(value, total)| (value, total / &order))
        .collect())
}

/// The members that a permutation of the letters leaves unchanged. It gives up if it cannot sweep.
fn fixed_by(tallied: &Tallied, images: Vec<usize>) -> Result<Readings> {
    let problem = &tallied.problem;
    let is_free = problem
        .tallies
        .iter()
        .all(|tally| tally.quantity == Quantity::Size);
    if is_free {
        let lengths = cycles_of(&images).iter().map(Vec::len).collect_vec();
        let by_size = subsets_of_cycles(&lengths, !problem.tallies.is_empty())?;
        let reading = |(size, count): (u64, BigUint)| (vec![size; problem.tallies.len()], count);
        return Ok((0..).zip(by_size).map(reading).collect());
    }
    let swept = if !images.is_sorted() {
        plan::by_sweep(&tallied.fixed_by(images).problem)?
    } else if let Some(readings) = plan::by_formula(problem)? {
        return Ok(readings);
    } else {
        plan::by_sweep(problem)?
    };
    swept.outcome.ok_or_else(Fault::outgrown)
}

/// Only the identity leaves an order of all the vertices unchanged, so each class has as many
/// members as there are automorphisms that keep its start.
fn of_every_vertex(motions: &Motions, question: &Question, key: &Term) -> Result<Option<Rows>> {
    let start = match &question.family {
        Family::Extensions(_) => None,
        Family::GraphPaths(tours) if tours.journey.visits_all() => tours.journey.from,
        _ => return Ok(None),
    };
    let group = motions.group()?;
    let mut orbit = Vec::from_iter(start);
    let mut done = 0;
    while let Some(&vertex) = orbit.get(done) {
        let images = group.generators.iter().map(|generator| generator[vertex]);
        orbit = orbit.into_iter().chain(images).unique().collect();
        done += 1;
    }
    let class_size = group.order()? / orbit.len().max(1);
    let rows = plan::tally(question, key)?.into_iter();
    Ok(Some(
        rows.map(|(value, count)| (value, count / &class_size))
            .collect(),
    ))
}
