//! Counts the graphs on n numbered vertices by the exponential formula.
//!
//! The component of the first vertex has k vertices, in C(n - 1, k - 1) ways, and the rest is any
//! graph on the others. So all(n) is the sum of C(n - 1, k - 1) connected(k) all(n - k). Solved for
//! connected(n), that gives the connected graphs from all of them. With the connected ones marked
//! by their tallies, it then gives all graphs again. Each way takes n² products.

use num_bigint::BigUint;

use super::bipartite::two_sided_matchings;
use super::degrees::{DegreeCounter, trees_by_degrees};
use super::weights::Weights;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::graph::tally::{Bits, Fields, Problem, Quantity, Readings};
use crate::counting::number;

/// The readings of a problem about edges, if its graph and its tallies have a formula.
pub(crate) fn subgraphs_by_formula(problem: &Problem) -> Result<Option<Readings>> {
    let fields = Fields::new(problem, &mut Bits::default())?;
    let weights = if problem.graph.is_complete() && problem.graph.order() > 0 {
        Labelled::of(problem, &fields)
            .map(Labelled::count)
            .transpose()?
    } else {
        two_sided_matchings(problem, &fields)?
    };
    weights.map(|it| it.into_readings(&fields)).transpose()
}

struct Labelled<'a> {
    problem: &'a Problem,
    fields: &'a Fields,
    order: usize,
    reads_degrees: bool,
}

impl<'a> Labelled<'a> {
    /// `None` unless each tally treats all vertices alike, and adds up over the components.
    fn of(problem: &'a Problem, fields: &'a Fields) -> Option<Labelled<'a>> {
        let mut reads_degrees = false;
        for (quantity, _) in fields.iter() {
            match quantity {
                Quantity::Size | Quantity::Components => {}
                Quantity::SomeCycle | Quantity::SomeOddCycle => {}
                Quantity::AtVertex { vertex, .. } if vertex.is_none() || problem.wants_trees() => {
                    reads_degrees = true;
                }
                _ => return None,
            }
        }
        let labelled = Labelled {
            problem,
            fields,
            order: problem.graph.order(),
            reads_degrees,
        };
        let needs_sides = labelled.tallies(&Quantity::SomeOddCycle) && labelled.allows_cycles();
        (!(reads_degrees && needs_sides)).then_some(labelled)
    }

    fn tallies(&self, quantity: &Quantity) -> bool {
        self.fields.of(quantity).is_some()
    }

    fn allows_cycles(&self) -> bool {
        self.problem.bound_on(&Quantity::SomeCycle).is_none()
    }

    /// The tallies with just this amount of one quantity.
    fn only(&self, quantity: &Quantity, amount: usize) -> Option<u128> {
        self.fields.add(0, quantity, amount as u64)
    }

    fn count(self) -> Result<Weights> {
        let one_component = self.only(&Quantity::Components, 1);
        if self.problem.wants_trees() {
            let trees = self.trees(self.order)?.swap_remove(0);
            return trees.shifted(self.fields, one_component);
        }
        let is_by_component = [
            Quantity::Components,
            Quantity::SomeCycle,
            Quantity::SomeOddCycle,
        ];
        if !is_by_component
            .iter()
            .any(|quantity| self.tallies(quantity))
        {
            return Ok(self.graphs(self.order)?.swap_remove(0));
        }
        let mut components = Vec::new();
        for connected in self.connected()? {
            components.push(connected.shifted(self.fields, one_component)?);
        }
        let mut all = vec![Weights::one()];
        for order in 1..=self.order {
            all.push(self.with_first_component(order, &components, &all)?);
        }
        Ok(all.swap_remove(self.order))
    }

    /// For each order from 0, the connected graphs, with their cycles tallied. Each kind is what is
    /// left of a wider kind: trees, then bipartite graphs, then all.
    fn connected(&self) -> Result<Vec<Weights>> {
        let cyclic = self.only(&Quantity::SomeCycle, 1);
        let odd = cyclic.and_then(|it| self.fields.add(it, &Quantity::SomeOddCycle, 1));
        let mut kinds = Vec::new();
        if self.tallies(&Quantity::SomeCycle) {
            kinds.push((self.trees(0)?, Some(0)));
        }
        if cyclic.is_some() && self.tallies(&Quantity::SomeOddCycle) {
            kinds.push((self.connected_bipartite()?, cyclic));
        }
        if odd.is_some() {
            kinds.push((self.connected_among(&self.graphs(0)?)?, odd));
        }
        let mut connected = vec![Weights::default(); self.order + 1];
        let mut narrower = connected.clone();
        for (wider, marks) in kinds {
            for ((sum, wide), narrow) in connected.iter_mut().zip(&wider).zip(&narrower) {
                sum.add(&wide.minus(narrow).shifted(self.fields, marks)?);
            }
            narrower = wider;
        }
        Ok(connected)
    }

    /// All the graphs of each order from `least` up.
    fn graphs(&self, least: usize) -> Result<Vec<Weights>> {
        let orders = least..=self.order;
        if self.reads_degrees {
            let mut counter = DegreeCounter::new(self.fields, self.order);
            return orders.map(|order| counter.graphs(order)).collect();
        }
        let pairs = |order: usize| order * order.saturating_sub(1) / 2;
        orders.map(|order| self.any_of(pairs(order))).collect()
    }

    /// Every set of so many edges.
    fn any_of(&self, edges: usize) -> Result<Weights> {
        if !self.tallies(&Quantity::Size) {
            return Ok(Weights::term(
                Some(0),
                number::power(&2_u8.into(), &edges.into())?,
            ));
        }
        let mut sets = Weights::default();
        let mut binomial = BigUint::from(1_u8);
        for size in 0..=edges {
            budget::poll()?;
            let Some(tallies) = self.only(&Quantity::Size, size) else {
                break;
            };
            sets.add(&Weights::term(Some(tallies), binomial.clone()));
            binomial = binomial * (edges - size) / (size + 1);
        }
        Ok(sets)
    }

    /// The trees of each order from `least` up. With no tally of degrees, it is Cayley's formula.
    fn trees(&self, least: usize) -> Result<Vec<Weights>> {
        let mut by_degrees = Vec::new();
        if self.reads_degrees {
            by_degrees = trees_by_degrees(self.fields, self.order)?;
        }
        let of_order = |order: usize| {
            let Some(edges) = order.checked_sub(1) else {
                return Ok(Weights::default());
            };
            let size = self.only(&Quantity::Size, edges);
            if let Some(trees) = by_degrees.get(order) {
                return trees.shifted(self.fields, size);
            }
            let count = number::power(&order.into(), &order.saturating_sub(2).into())?;
            Ok(Weights::term(size, count))
        };
        (least..=self.order).map(of_order).collect()
    }

    /// A connected bipartite graph can be split into a first and a second side in just two ways.
    fn connected_bipartite(&self) -> Result<Vec<Weights>> {
        let mut split = Vec::new();
        for order in 0..=self.order {
            let mut sum = Weights::default();
            for (side, ways) in number::binomial_row(order)?.iter().enumerate() {
                let edges = self.any_of(side * (order - side))?;
                sum.add_product(self.fields, ways, &Weights::one(), &edges)?;
            }
            split.push(sum);
        }
        let connected = self.connected_among(&split)?.into_iter();
        Ok(connected.map(Weights::halved).collect())
    }

    /// For each order, the connected ones of `all`.
    fn connected_among(&self, all: &[Weights]) -> Result<Vec<Weights>> {
        let mut connected = vec![Weights::default()];
        for (order, graphs) in all.iter().enumerate().skip(1) {
            let disconnected = self.with_first_component(order, &connected, all)?;
            connected.push(graphs.minus(&disconnected));
        }
        Ok(connected)
    }

    /// The graphs in which the first vertex lies in one of the `components`.
    fn with_first_component(
        &self,
        order: usize,
        components: &[Weights],
        all: &[Weights],
    ) -> Result<Weights> {
        let mut sum = Weights::default();
        let companions = number::binomial_row(order - 1)?;
        for (size, (ways, component)) in (1..).zip(companions.iter().zip(&components[1..])) {
            sum.add_product(self.fields, ways, component, &all[order - size])?;
        }
        Ok(sum)
    }
}
