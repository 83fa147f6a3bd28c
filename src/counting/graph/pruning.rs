//! Tells that a beginning can lead to no member, so that a walk can turn back.
//!
//! It finds a lower bound on each tally that has a strict top. A bound may be too low, which costs
//! only time. Each look is linear in the size of the graph.

use super::adjacency::Edge;
use super::sets::Sets;
use super::tally::{Decision, Problem, Quantity, Tally};

/// The beginning of a selection.
#[derive(Clone, Copy)]
pub(crate) struct Beginning<'a> {
    /// Ascending.
    pub chosen: &'a [usize],
    /// The first letter that is not decided.
    pub open: usize,
    /// How many more letters are to be chosen.
    pub wanted: usize,
}

impl Beginning<'_> {
    fn has(&self, letter: usize) -> bool {
        self.chosen.binary_search(&letter).is_ok()
    }

    fn may_have(&self, letter: usize) -> bool {
        self.has(letter) || self.wanted > 0 && letter >= self.open
    }
}

impl Problem {
    /// Whether the next vertex may have this colour, after those of `prefix`.
    pub fn may_colour(&self, prefix: &[i128], colour: i128) -> bool {
        let mut neighbours = self.graph.neighbours(prefix.len()).iter();
        self.bound_on(&Quantity::SomeClash).is_none()
            || neighbours.all(|other| prefix.get(*other) != Some(&colour))
    }

    /// False only if no member starts so.
    pub fn may_extend(&self, beginning: Beginning) -> bool {
        if beginning.open + beginning.wanted > self.letters() {
            return false;
        }
        let mut strict = self.tallies.iter().filter(|tally| tally.is_strict);
        if self.decision == Decision::Edges {
            let edges = EdgeBounds::of(self, beginning);
            return strict.all(|tally| edges.allows(tally));
        }
        strict.all(|tally| self.vertices_allow(tally, beginning))
    }

    fn vertices_allow(&self, tally: &Tally, beginning: Beginning) -> bool {
        let graph = &self.graph;
        let chosen = beginning.chosen;
        let chosen_around = |vertex: usize| {
            let neighbours = graph.neighbours(vertex).iter();
            neighbours.filter(|other| beginning.has(**other)).count()
        };
        // Each chosen vertex must fit the others, and enough of those to come must too.
        let all_fit = |fits: &dyn Fn(usize) -> bool| {
            let fitting = (beginning.open..graph.order()).filter(|vertex| fits(*vertex));
            chosen.iter().all(|vertex| fits(*vertex))
                && fitting.take(beginning.wanted).count() == beginning.wanted
        };
        match tally.quantity {
            Quantity::SomeClash => all_fit(&|vertex| chosen_around(vertex) == 0),
            Quantity::SomeGap => all_fit(&|vertex| {
                chosen_around(vertex) + usize::from(beginning.has(vertex)) == chosen.len()
            }),
            Quantity::Undominated => (0..graph.order()).all(|vertex| {
                let mut around = graph.neighbours(vertex).iter().chain([&vertex]);
                around.any(|other| beginning.may_have(*other))
            }),
            Quantity::Components => {
                let mut parts = Sets::new(graph.order());
                for &(a, b) in graph.edges() {
                    if beginning.may_have(a) && beginning.may_have(b) {
                        parts.join(a, b);
                    }
                }
                let mut leaders: Vec<_> = chosen.iter().map(|it| parts.leader(*it)).collect();
                leaders.sort_unstable();
                leaders.dedup();
                !tally.refuses(leaders.len() as u64)
            }
            _ => true,
        }
    }
}

/// The beginning of a set of edges.
struct EdgeBounds<'a> {
    problem: &'a Problem,
    beginning: Beginning<'a>,
    /// The edges that may still be chosen.
    open: &'a [Edge],
    /// The components with only the chosen edges, and with the open ones too.
    most_components: usize,
    fewest_components: usize,
}

impl<'a> EdgeBounds<'a> {
    fn of(problem: &'a Problem, beginning: Beginning<'a>) -> EdgeBounds<'a> {
        let edges = problem.graph.edges();
        let open = if beginning.wanted > 0 {
            &edges[beginning.open..]
        } else {
            &[]
        };
        let mut parts = Sets::new(problem.graph.order());
        for &letter in beginning.chosen {
            parts.join(edges[letter].0, edges[letter].1);
        }
        let most_components = parts.count;
        for &(a, b) in open {
            parts.join(a, b);
        }
        EdgeBounds {
            problem,
            beginning,
            open,
            most_components,
            fewest_components: parts.count,
        }
    }

    fn chosen(&self) -> impl Iterator<Item = Edge> {
        let edges = self.problem.graph.edges();
        self.beginning.chosen.iter().map(|letter| edges[*letter])
    }

    fn allows(&self, tally: &Tally) -> bool {
        let graph = &self.problem.graph;
        let Beginning { chosen, wanted, .. } = self.beginning;
        let least = self
            .fewest_components
            .max(self.most_components.saturating_sub(wanted));
        match &tally.quantity {
            Quantity::Components => !tally.refuses(least as u64),
            // A forest has as many edges and components as it has vertices.
            Quantity::SomeCycle => chosen.len() + wanted + least <= graph.order(),
            Quantity::SomeOddCycle => graph.with_edges(self.chosen()).is_bipartite(),
            Quantity::Triangles => {
                !tally.refuses(graph.with_edges(self.chosen()).triangles().count() as u64)
            }
            Quantity::AtVertex { vertex, amounts } => self.degrees_allow(|at, degree| {
                vertex.is_some_and(|vertex| vertex != at) || !tally.refuses(amounts[degree])
            }),
            _ => true,
        }
    }

    /// Whether each vertex can still end with a degree that `is_allowed`, and the edges that are
    /// wanted are neither too few nor too many for that.
    fn degrees_allow(&self, is_allowed: impl Fn(usize, usize) -> bool) -> bool {
        let order = self.problem.graph.order();
        let so_far = degrees_of(order, self.chosen());
        let open = degrees_of(order, self.open.iter().copied());
        let mut least_added = 0;
        let mut most_added = 0;
        for vertex in 0..order {
            let ends_well = |more: &usize| is_allowed(vertex, so_far[vertex] + more);
            let mut additions = (0..=open[vertex]).filter(ends_well);
            let Some(least) = additions.next() else {
                return false;
            };
            least_added += least;
            most_added += additions.next_back().unwrap_or(least);
        }
        (least_added..=most_added).contains(&(2 * self.beginning.wanted))
    }
}

fn degrees_of(order: usize, edges: impl Iterator<Item = Edge>) -> Vec<usize> {
    let mut degrees = vec![0; order];
    for (a, b) in edges {
        degrees[a] += 1;
        degrees[b] += 1;
    }
    degrees
}
