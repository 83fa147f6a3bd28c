//! Counts all the members of a problem: by a formula where there is one, and otherwise by a sweep.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::spanning::Spanning;
use crate::counting::board::{GraphPaths, Journey};
use crate::counting::family::Family;
use crate::counting::fault::{Fault, OrInternal, Result, unless_outgrown};
use crate::counting::graph::{
    ColouringSweep, Decision, Graph, Palette, Peeling, Planned, Problem, Quantity, Readings,
    SelectionSweep, Stages, dense_colourings, is_dense, subgraphs_by_formula,
};
use crate::counting::number;
use crate::counting::value::NamedGraph;

/// The readings by a theorem, if one fits.
pub(crate) fn by_formula(problem: &Problem) -> Result<Option<Readings>> {
    match problem.decision {
        Decision::Colours(colours) => proper_colourings(problem, colours),
        Decision::Vertices => Ok(None),
        Decision::Edges => {
            let mut spanning = Spanning::of(problem);
            if let Some(trees) = spanning.as_mut().filter(|_| problem.wants_trees()) {
                return trees.readings(&[]).map(Some);
            }
            if let Some(readings) = unless_outgrown(subgraphs_by_formula(problem))?.flatten() {
                return Ok(Some(readings));
            }
            match spanning {
                Some(mut connected) => connected.readings(&[]).map(Some),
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
    if !problem.wants_only_proper() {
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
    } else if is_dense(&core) {
        dense_colourings(&core, colours, &[])?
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
