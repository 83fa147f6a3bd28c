//! Counts the members on a graph that extend a prefix. Each count is a sweep with some decisions
//! fixed, or a pass over its diagram if that is small enough to keep.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::spanning::Spanning;
use super::tallied::Tallied;
use crate::counting::fault::{Fault, OrInternal, Result, unless_outgrown};
use crate::counting::graph::{
    ColouringSweep, Decision, Diagram, Graph, Palette, Problem, Quantity, Readings, SelectionSweep,
    Stages, dense_colourings, is_dense, subgraphs_by_formula,
};
use crate::counting::number;
use crate::counting::tree::{Choice, Counter};

fn letters_of(choices: &[Choice]) -> Vec<usize> {
    choices.iter().map(|letter| *letter as usize).collect()
}

/// How many members meet the condition.
fn total_of(tallied: &Tallied, readings: Readings) -> Result<BigUint> {
    Ok(tallied
        .rows(readings)?
        .into_iter()
        .map(|(_, count)| count)
        .sum())
}

/// For each end of a diagram, whether its members meet the condition.
fn passing_ends(tallied: &Tallied, diagram: &Diagram) -> Result<Vec<bool>> {
    let passes = |values: &Vec<u64>| Ok(tallied.key_at(values)?.is_some());
    diagram.ends.iter().map(passes).collect()
}

pub(super) struct OfSpanning {
    pub tallied: Tallied,
    pub spanning: Spanning,
    /// The readings with no edge chosen, which are asked for once for each size.
    pub whole: Option<Readings>,
}

impl Counter for OfSpanning {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let mut readings = match (prefix, &self.whole) {
            ([_, edges @ ..], _) if !edges.is_empty() => {
                self.spanning.readings(&letters_of(edges))?
            }
            (_, Some(whole)) => whole.clone(),
            (_, None) => self.whole.insert(self.spanning.readings(&[])?).clone(),
        };
        if let Some(size) = prefix.first() {
            let size_at = place_of_size(&self.tallied)?;
            readings.retain(|(values, _)| values[size_at] == *size as u64);
        }
        total_of(&self.tallied, readings)
    }
}

/// The matchings of a complete or complete bipartite graph. Those of one size all have the same
/// tallies.
pub(super) struct OfPairings {
    graph: Arc<Graph>,
    has_sides: bool,
    /// Those that meet the condition.
    sizes: Vec<usize>,
}

impl OfPairings {
    /// `None` unless the members are such matchings, and the tallies treat all vertices alike.
    pub fn of(tallied: &Tallied) -> Result<Option<OfPairings>> {
        let problem = &tallied.problem;
        let mut are_matchings = false;
        for tally in &problem.tallies {
            match &tally.quantity {
                Quantity::Size => {}
                Quantity::AtVertex {
                    vertex: None,
                    amounts,
                } => {
                    are_matchings |= amounts.iter().skip(2).all(|amount| tally.refuses(*amount));
                }
                _ => return Ok(None),
            }
        }
        if !are_matchings || problem.decision != Decision::Edges || !is_dense(&problem.graph) {
            return Ok(None);
        }
        let Some(readings) = subgraphs_by_formula(problem)? else {
            return Ok(None);
        };
        let size_at = place_of_size(tallied)?;
        let mut sizes = Vec::new();
        for (values, _) in readings {
            if tallied.key_at(&values)?.is_some() {
                sizes.push(values[size_at] as usize);
            }
        }
        Ok(Some(OfPairings {
            graph: problem.graph.clone(),
            has_sides: !problem.graph.is_complete(),
            sizes,
        }))
    }

    /// The ways to make so many pairs among these vertices.
    fn among(&self, vertices: &[usize], pairs: usize) -> Result<BigUint> {
        let falling = |from: usize, length: usize| number::falling(&from.into(), &length.into());
        let in_order = if self.has_sides {
            let far = vertices
                .iter()
                .filter(|it| self.graph.are_adjacent(0, **it));
            let far = far.count();
            falling(far, pairs)? * falling(vertices.len() - far, pairs)?
        } else {
            falling(vertices.len(), 2 * pairs)? >> pairs
        };
        Ok(in_order / number::factorial(&pairs.into())?)
    }
}

impl Counter for OfPairings {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let order = self.graph.order();
        let Some((size, letters)) = prefix.split_first() else {
            let all = (0..order).collect_vec();
            return self.sizes.iter().map(|size| self.among(&all, *size)).sum();
        };
        let edges = letters
            .iter()
            .map(|letter| self.graph.edges()[*letter as usize]);
        let matched = edges.clone().flat_map(|(a, b)| [a, b]).collect_vec();
        if !self.sizes.contains(&(*size as usize)) || !matched.iter().all_unique() {
            return Ok(BigUint::ZERO);
        }
        // Every later edge lies among the vertices after the first end of the last one.
        let first_open = edges.map(|(a, _)| a + 1).fold(0, usize::max);
        let free = (first_open..order).filter(|vertex| !matched.contains(vertex));
        self.among(&free.collect_vec(), *size as usize - letters.len())
    }
}

fn place_of_size(tallied: &Tallied) -> Result<usize> {
    let mut tallies = tallied.problem.tallies.iter();
    let place = tallies.position(|tally| tally.quantity == Quantity::Size);
    place.or_internal("the size is tallied where prefixes are counted")
}

pub(super) struct OfSelections {
    tallied: Tallied,
    sweep: SelectionSweep,
    /// Which tally is the size.
    size_at: usize,
    /// The members of each size, once they are known.
    by_size: Option<FxHashMap<u64, BigUint>>,
    diagram: Option<Diagram>,
    passing: Vec<bool>,
    /// The size of the members that the diagram counts at present.
    accepted: Option<u64>,
}

impl OfSelections {
    pub fn new(tallied: Tallied, sweep: SelectionSweep) -> Result<OfSelections> {
        Ok(OfSelections {
            size_at: place_of_size(&tallied)?,
            tallied,
            sweep,
            by_size: None,
            diagram: None,
            passing: Vec::new(),
            accepted: None,
        })
    }

    /// The first call also makes the diagram, if it can.
    fn sizes(&mut self) -> Result<&FxHashMap<u64, BigUint>> {
        let table = match self.by_size.take() {
            Some(known) => known,
            None => {
                let mut table: FxHashMap<u64, BigUint> = FxHashMap::default();
                for (values, count) in self.first_readings()? {
                    if self.tallied.key_at(&values)?.is_some() {
                        *table.entry(values[self.size_at]).or_default() += count;
                    }
                }
                table
            }
        };
        Ok(self.by_size.insert(table))
    }

    fn first_readings(&mut self) -> Result<Readings> {
        let Some(mut diagram) = unless_outgrown(Diagram::of(&self.sweep))? else {
            return self.sweep.readings(&[]);
        };
        let ways = diagram.ways_to_ends()?;
        let readings = diagram.ends.iter().cloned().zip(ways).collect();
        self.passing = passing_ends(&self.tallied, &diagram)?;
        self.diagram = Some(diagram);
        Ok(readings)
    }
}

impl Counter for OfSelections {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let by_size = self.sizes()?;
        let Some((size, letters)) = prefix.split_first() else {
            return Ok(by_size.values().sum());
        };
        let size = *size as u64;
        match by_size.get(&size) {
            None => return Ok(BigUint::ZERO),
            Some(count) if letters.is_empty() => return Ok(count.clone()),
            Some(_) => {}
        }
        let fixed = self.sweep.fixed_by(&letters_of(letters));
        let size_at = self.size_at;
        let Some(diagram) = &mut self.diagram else {
            let mut readings = self.sweep.readings(&fixed)?;
            readings.retain(|(values, _)| values[size_at] == size);
            return total_of(&self.tallied, readings);
        };
        if self.accepted.replace(size) != Some(size) {
            let ends = diagram.ends.iter().zip(&self.passing);
            let accepted = ends.map(|(values, passes)| *passes && values[size_at] == size);
            diagram.accept(&accepted.collect_vec());
        }
        diagram.count(&fixed)
    }
}

/// For a few colours, each of which is a branch of the diagram.
pub(super) struct OfFewColours {
    stage_of: Vec<Option<usize>>,
    stages: usize,
    diagram: Diagram,
}

impl OfFewColours {
    /// It gives up if the diagram is too large.
    pub fn new(tallied: &Tallied, palette: &Palette, colours: u128) -> Result<OfFewColours> {
        let planned = ColouringSweep::plan(&tallied.problem, palette, &[], (0..colours).collect())?;
        let sweep = planned.outcome.ok_or_else(Fault::outgrown)?;
        let mut diagram = Diagram::of(&sweep)?;
        diagram.accept(&passing_ends(tallied, &diagram)?);
        Ok(OfFewColours {
            stages: sweep.stages(),
            stage_of: sweep.stage_of,
            diagram,
        })
    }
}

impl Counter for OfFewColours {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let mut fixed = vec![None; self.stages];
        for (stage, colour) in self.stage_of.iter().zip(prefix.iter().skip(1)) {
            let stage = stage.or_internal("no colour is given to this sweep")?;
            let colour = *colour as u32;
            // Vertices that must have one colour share a stage.
            if fixed[stage]
                .replace(colour)
                .is_some_and(|other| other != colour)
            {
                return Ok(BigUint::ZERO);
            }
        }
        self.diagram.count(&fixed)
    }
}

/// For any number of colours. After a prefix, the colours of a class that it has not used all have
/// equally many members, so one sweep serves them all.
pub(super) struct OfPatterns {
    tallied: Tallied,
    palette: Palette,
    colours: u128,
    /// The last prefix, and the counts for the colours that can follow it.
    parent: Vec<u128>,
    known: FxHashMap<Next, BigUint>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Next {
    Used(u128),
    FreshOfKind(usize),
}

impl OfPatterns {
    pub fn new(tallied: Tallied, palette: Palette, colours: u128) -> OfPatterns {
        OfPatterns {
            tallied,
            palette,
            colours,
            parent: Vec::new(),
            known: FxHashMap::default(),
        }
    }

    /// Whether it needs no sweep.
    pub fn has_formula(problem: &Problem) -> bool {
        problem.wants_only_proper() && is_dense(&problem.graph)
    }

    fn starting_with(&self, given: &[u128]) -> Result<BigUint> {
        let problem = &self.tallied.problem;
        if OfPatterns::has_formula(problem) {
            let count = dense_colourings(&problem.graph, self.colours, given)?;
            return total_of(&self.tallied, vec![(vec![0], count)]);
        }
        let planned = ColouringSweep::plan(problem, &self.palette, given, BTreeSet::new())?;
        let sweep = planned.outcome.ok_or_else(Fault::outgrown)?;
        total_of(&self.tallied, sweep.readings(&[])?)
    }

    fn followed_by(&mut self, parent: &[u128], colour: u128) -> Result<BigUint> {
        if self.parent != parent {
            self.parent = parent.to_vec();
            self.known.clear();
        }
        let next = match parent.contains(&colour) {
            true => Next::Used(colour),
            false => Next::FreshOfKind(self.palette.kind_of(colour)),
        };
        if let Some(known) = self.known.get(&next) {
            return Ok(known.clone());
        }
        let count = self.starting_with(&[parent, &[colour]].concat())?;
        self.known.insert(next, count.clone());
        Ok(count)
    }
}

fn colours_of(prefix: &[Choice]) -> Vec<u128> {
    prefix
        .iter()
        .skip(1)
        .map(|colour| *colour as u128)
        .collect()
}

impl Counter for OfPatterns {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        match colours_of(prefix).split_last() {
            Some((colour, parent)) => self.followed_by(parent, *colour),
            None => self.starting_with(&[]),
        }
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        if prefix.is_empty() || prefix.len() > self.tallied.problem.graph.order() {
            return Ok(None);
        }
        let parent = colours_of(prefix);
        let bound = self.colours.min(bound.max(0) as u128);
        let mut count = BigUint::ZERO;
        for (colour, alike) in self.palette.representatives(bound, &parent) {
            count += self.followed_by(&parent, colour)? * alike;
        }
        Ok(Some(count))
    }
}
