//! Counts all the members of a problem: by a formula where there is one, and otherwise by a sweep.

use std::collections::BTreeSet;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::board::{GraphPaths, Journey};
use crate::counting::family::Family;
use crate::counting::fault::{Fault, OrInternal, Result, unless_outgrown};
use crate::counting::graph::{
    ColouringSweep, Decision, Graph, Palette, Peeling, Planned, Problem, Quantity, Readings,
    SelectionSweep, Stages, TreeCounter, subgraphs_by_formula, two_sided_colourings,
};
use crate::counting::number;
use crate::counting::value::NamedGraph;

/// The readings by a theorem, if one fits.
pub(crate) fn by_formula(problem: &Problem) -> Result<Option<Readings>> {
    match problem.decision {
        Decision::Colours(colours) => proper_colourings(problem, colours),
        Decision::Vertices => Ok(None),
        Decision::Edges => {
            if let Some(mut trees) = SpanningTrees::of(problem) {
                return Ok(Some(vec![(trees.values.clone(), trees.count(&[])?)]));
            }
            match unless_outgrown(subgraphs_by_formula(problem))?.flatten() {
                Some(readings) => Ok(Some(readings)),
                None => hamiltonian_cycles(problem),
            }
        }
    }
}

/// The readings by a sweep, unless the graph is too wide.
pub(crate) fn by_sweep(problem: &Problem) -> Result<Planned<Readings>> {
    match problem.decision {
        Decision::Colours(colours) => {
            let palette = Palette::of(problem, colours);
            let planned = ColouringSweep::plan(problem, &palette, &[], BTreeSet::new())?;
            planned.run(|sweep| sweep.readings(&[]))
        }
        _ => SelectionSweep::plan(problem)?.run(|sweep| sweep.readings(&[])),
    }
}

/// The spanning trees, perhaps with some edges required or forbidden.
pub(super) struct SpanningTrees {
    problem: Problem,
    required: Vec<usize>,
    forbidden: Vec<usize>,
    /// What the tallies are for every such tree.
    pub values: Vec<u64>,
    counter: TreeCounter,
}

impl SpanningTrees {
    pub fn of(problem: &Problem) -> Option<SpanningTrees> {
        if !problem.wants_trees() {
            return None;
        }
        let mut trees = SpanningTrees {
            problem: problem.clone(),
            required: Vec::new(),
            forbidden: Vec::new(),
            values: Vec::new(),
            counter: TreeCounter::default(),
        };
        for tally in &problem.tallies {
            let value = match &tally.quantity {
                Quantity::Components => 1,
                Quantity::Size => problem.graph.order() as u64 - 1,
                Quantity::SomeCycle | Quantity::SomeOddCycle => 0,
                Quantity::Letters(amounts) if tally.refuses(1) => {
                    for it in amounts.iter().filter(|it| it.amount > 0) {
                        let barred = if it.if_chosen {
                            &mut trees.forbidden
                        } else {
                            &mut trees.required
                        };
                        barred.push(it.letter);
                    }
                    0
                }
                _ => return None,
            };
            trees.values.push(value);
        }
        Some(trees)
    }

    /// Those whose first edges are these.
    pub fn count(&mut self, chosen: &[usize]) -> Result<BigUint> {
        let graph = &self.problem.graph;
        let decided = chosen.last().map_or(0, |last| last + 1);
        let mut may_take = vec![true; graph.edges().len()];
        may_take[..decided].fill(false);
        chosen.iter().for_each(|edge| may_take[*edge] = true);
        self.forbidden
            .iter()
            .for_each(|edge| may_take[*edge] = false);
        let taken = chosen
            .iter()
            .chain(&self.required)
            .copied()
            .unique()
            .collect_vec();
        if !taken.iter().all(|edge| may_take[*edge]) {
            return Ok(BigUint::ZERO);
        }
        let ends = |edge: usize| graph.edges()[edge];
        let taken = taken.into_iter().map(ends).collect_vec();
        let open = (decided..may_take.len()).filter(|edge| may_take[*edge]);
        self.counter
            .count(graph.order(), &taken, &open.map(ends).collect_vec())
    }
}

/// Connected, with every degree 2: these are the closed tours from one vertex, each both ways round.
/// The sweep for paths forgets a vertex as soon as it has two edges, and so has far fewer states.
fn hamiltonian_cycles(problem: &Problem) -> Result<Option<Readings>> {
    let graph = &problem.graph;
    let mut values = Vec::new();
    let mut allows_only_two = false;
    for tally in &problem.tallies {
        values.push(match &tally.quantity {
            Quantity::Components => 1,
            Quantity::Size => graph.order() as u64,
            Quantity::AtVertex {
                vertex: None,
                amounts,
            } if tally.refuses(1) && amounts.get(2) == Some(&0) => {
                allows_only_two |= amounts.iter().filter(|amount| **amount == 0).count() == 1;
                0
            }
            _ => return Ok(None),
        });
    }
    let is_connected = problem.bound_on(&Quantity::Components) == Some(1);
    if !allows_only_two || !is_connected || graph.is_directed {
        return Ok(None);
    }
    let named = NamedGraph::numbered(Graph::clone(graph));
    let tours = Family::from(GraphPaths::new(named, Journey::tour(Some(0), true))?);
    let count = match tours.total()? {
        Some(total) => total,
        None => tours
            .counter()?
            .or_internal("tours have a counter")?
            .extending(&[])?,
    };
    Ok(Some(vec![(values, count / 2_u8)]))
}

/// With no other condition, the vertices that can be peeled off each give a factor.
fn proper_colourings(problem: &Problem, colours: u128) -> Result<Option<Readings>> {
    if problem.tallies.len() != 1 || problem.bound_on(&Quantity::SomeClash).is_none() {
        return Ok(None);
    }
    let Peeling { removed, core } = Peeling::of(&problem.graph)?;
    let core = problem.graph.induced(&core);
    let choices = |(_, barred): &(usize, usize)| colours.saturating_sub(*barred as u128).into();
    let peeled = number::product(removed.iter().map(choices).collect())?;
    let of_core = if core.order() == 0 || peeled == BigUint::ZERO {
        BigUint::from(1_u8)
    } else if colours <= 2 {
        let is_possible = colours == 2 && core.is_bipartite();
        BigUint::from(is_possible) << core.components()
    } else if let Some(sides) = core.complete_sides() {
        two_sided_colourings(sides, &colours.into())?
    } else if removed.is_empty() {
        return Ok(None);
    } else {
        let graph = core.into();
        let swept = by_sweep(&Problem {
            graph,
            ..problem.clone()
        })?;
        let readings = swept.outcome.ok_or_else(Fault::outgrown)?;
        readings.into_iter().map(|(_, count)| count).sum()
    };
    Ok(Some(vec![(vec![0], peeled * of_core)]))
}
