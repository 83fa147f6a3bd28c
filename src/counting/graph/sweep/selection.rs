//! The sweep that chooses edges or vertices. Its state is the product of some aspects, each of
//! which feeds some of the tallies.

use super::aspect::{self, Aspect};
use super::schedule::Schedule;
use super::stages::{Planned, Stages, Successor};
use crate::counting::fault::{Fault, Result, unless_outgrown};
use crate::counting::graph::adjacency::Graph;
use crate::counting::graph::order::{Side, narrow_order};
use crate::counting::graph::tally::{Bits, Decision, Fields, Problem, Quantity};

pub(crate) struct SelectionSweep {
    schedule: Schedule,
    fields: Fields,
    aspects: Vec<Box<dyn Aspect>>,
    start: Option<u128>,
}

impl SelectionSweep {
    pub fn plan(problem: &Problem) -> Result<Planned<SelectionSweep>> {
        let has_many_states = |quantity: &Quantity| {
            use Quantity::{Components, SomeCycle, SomeOddCycle, Undominated};
            matches!(
                quantity,
                Components | SomeCycle | SomeOddCycle | Undominated
            )
        };
        let mut quantities = problem.tallies.iter().map(|tally| &tally.quantity);
        let is_rich = quantities.any(has_many_states);
        let is_of_edges = problem.decision == Decision::Edges;
        let side = if is_rich && !is_of_edges {
            Side::Behind
        } else {
            Side::Ahead
        };
        let growth = if is_rich { 3.5 } else { 2.0 };
        let order = narrow_order(&with_ties(problem), side, growth)?;
        let schedule = if is_of_edges {
            Schedule::of_edges(problem.graph.clone(), &order.vertices)
        } else {
            Schedule::of_vertices(problem.graph.clone(), order.vertices)
        };
        Ok(Planned {
            width: order.width,
            outcome: unless_outgrown(SelectionSweep::new(problem, schedule))?,
        })
    }

    fn new(problem: &Problem, schedule: Schedule) -> Result<SelectionSweep> {
        let mut bits = Bits::default();
        let fields = Fields::new(problem, &mut bits)?;
        let mut aspects = vec![aspect::sums(&schedule, &fields)];
        aspects.extend(aspect::degrees(&schedule, &fields, &mut bits)?);
        for (quantity, field) in fields.iter() {
            aspects.push(match quantity {
                Quantity::SomeClash => {
                    aspect::clashes(&schedule, &problem.graph, field, &mut bits)?
                }
                Quantity::SomeGap if problem.letters() > u128::BITS as usize => {
                    return Err(Fault::outgrown());
                }
                Quantity::SomeGap => {
                    let graph = &problem.graph;
                    let gaps = Graph::new(graph.order(), graph.edges().to_vec()).complement()?;
                    aspect::clashes(&schedule, &gaps, field, &mut bits)?
                }
                Quantity::Undominated => aspect::domination(&schedule, field, &mut bits)?,
                Quantity::Triangles => aspect::triangles(&schedule, field, &mut bits)?,
                Quantity::SomeMismatch(images) => {
                    aspect::ties(&schedule, images, field, &mut bits)?
                }
                _ => continue,
            });
        }
        aspects.extend(aspect::components(
            &schedule,
            problem.decision,
            &fields,
            &mut bits,
        )?);
        Ok(SelectionSweep {
            start: start_of(problem, &fields),
            schedule,
            fields,
            aspects,
        })
    }

    /// For each stage, its branch if it is fixed by these being the first letters chosen.
    pub fn fixed_by(&self, chosen: &[usize]) -> Vec<Option<u32>> {
        let branch = |letter: &usize| {
            let is_decided = Some(letter) <= chosen.last();
            is_decided.then(|| chosen.binary_search(letter).is_ok().into())
        };
        self.schedule.letters.iter().map(branch).collect()
    }
}

impl Stages for SelectionSweep {
    fn stages(&self) -> usize {
        self.schedule.letters.len()
    }

    fn start(&self) -> Option<u128> {
        self.start
    }

    #[inline]
    fn spread(&self, stage: usize, state: u128, mut take: impl FnMut(Successor)) {
        for is_chosen in [false, true] {
            let mut aspects = self.aspects.iter();
            let next = aspects.try_fold(state, |state, it| it.decide(stage, is_chosen, state));
            if let Some(state) = next {
                take(Successor {
                    state,
                    branch: is_chosen.into(),
                    ways: 1,
                });
            }
        }
    }

    fn read(&self, state: u128) -> Vec<u64> {
        self.fields.read(state)
    }
}

/// The tallies of the vertices that no stage meets, since they have no edge.
fn start_of(problem: &Problem, fields: &Fields) -> Option<u128> {
    let mut state = 0;
    for vertex in 0..problem.graph.order() {
        if problem.decision == Decision::Edges && problem.graph.neighbours(vertex).is_empty() {
            state = fields.add(state, &Quantity::Components, 1)?;
            state = fields.add_at_vertex(state, vertex, 0)?;
        }
    }
    Some(state)
}

/// The graph with more edges, between the vertices whose decisions are tied together.
fn with_ties(problem: &Problem) -> Graph {
    let mut edges = problem.graph.edges().to_vec();
    for tally in &problem.tallies {
        let Quantity::SomeMismatch(images) = &tally.quantity else {
            continue;
        };
        let vertex_of = |letter: usize| match problem.decision {
            Decision::Edges => problem.graph.edges()[letter].0,
            _ => letter,
        };
        let ties = images.iter().enumerate();
        edges.extend(ties.map(|(letter, image)| (vertex_of(letter), vertex_of(*image))));
    }
    Graph::new(problem.graph.order(), edges)
}
