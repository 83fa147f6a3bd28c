//! The spanning trees of any graph, and the connected subgraphs of a dense one, perhaps with some
//! edges required or forbidden. A prefix only requires and forbids some more.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::fault::Result;
use crate::counting::graph::{
    Decision, Problem, Quantity, Readings, TreeCounter, connected_by_size, is_dense,
};

/// Each edge that is required or forbidden can treble the work for connected subgraphs.
const MOST_SETTLED: usize = 4;
/// That work grows as the sixth power of the number of vertices.
const MOST_VERTICES: usize = 40;

pub(super) struct Spanning {
    problem: Problem,
    required: Vec<usize>,
    forbidden: Vec<usize>,
    trees: TreeCounter,
}

impl Spanning {
    pub fn of(problem: &Problem) -> Option<Spanning> {
        let is_connected = problem.bound_on(&Quantity::Components) == Some(1);
        if problem.decision != Decision::Edges || !is_connected {
            return None;
        }
        let mut required = Vec::new();
        let mut forbidden = Vec::new();
        for tally in &problem.tallies {
            match &tally.quantity {
                Quantity::Components | Quantity::Size => {}
                Quantity::SomeCycle | Quantity::SomeOddCycle if problem.wants_trees() => {}
                Quantity::Letters(amounts) if tally.refuses(1) => {
                    for it in amounts.iter().filter(|it| it.amount > 0) {
                        match it.if_chosen {
                            true => forbidden.push(it.letter),
                            false => required.push(it.letter),
                        }
                    }
                }
                _ => return None,
            }
        }
        let is_small = problem.graph.order() <= MOST_VERTICES
            && required.len() + forbidden.len() <= MOST_SETTLED;
        let fits = problem.wants_trees() || is_small && is_dense(&problem.graph);
        if !fits {
            return None;
        }
        Some(Spanning {
            problem: problem.clone(),
            required,
            forbidden,
            trees: TreeCounter::default(),
        })
    }

    /// The readings of the members whose first edges are these.
    pub fn readings(&mut self, chosen: &[usize]) -> Result<Readings> {
        let graph = &self.problem.graph;
        let decided = chosen.last().map_or(0, |last| last + 1);
        let mut may_take = vec![true; graph.edges().len()];
        may_take[..decided].fill(false);
        for edge in chosen {
            may_take[*edge] = true;
        }
        for edge in &self.forbidden {
            may_take[*edge] = false;
        }
        let mut taken = Vec::new();
        for edge in chosen.iter().chain(&self.required).unique() {
            if !std::mem::replace(&mut may_take[*edge], false) {
                return Ok(Readings::new());
            }
            taken.push(graph.edges()[*edge]);
        }
        let open = may_take.iter().positions(|may_take| *may_take);
        let open = open.map(|edge| graph.edges()[edge]).collect_vec();
        let by_size: Vec<(usize, BigUint)> = if self.problem.wants_trees() {
            let trees = self.trees.count(graph.order(), &taken, &open)?;
            vec![(graph.order() - 1, trees)]
        } else {
            let counts = connected_by_size(graph.order(), &taken, &open)?;
            (taken.len()..).zip(counts).collect()
        };
        let reading = |(size, count)| (self.values_at(size), count);
        Ok(by_size.into_iter().map(reading).collect())
    }

    /// What the tallies are for every member of a size.
    fn values_at(&self, size: usize) -> Vec<u64> {
        let quantities = self.problem.tallies.iter().map(|tally| &tally.quantity);
        let value = |quantity: &Quantity| match quantity {
            Quantity::Components => 1,
            Quantity::Size => size as u64,
            _ => 0,
        };
        quantities.map(value).collect()
    }
}
