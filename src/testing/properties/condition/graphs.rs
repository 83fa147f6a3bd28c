//! Tests and quantities of a member on a graph.

use itertools::Itertools;

use super::{Maker, Quantity, Test, counting, of_entries};
use crate::testing::properties::naive::{Entry, Graph, Role};

impl Maker<'_> {
    /// The graph, if a phrase about it is due. Edges have no other phrases.
    pub(super) fn graph_if_due(&self) -> Option<(Graph, Role)> {
        let (graph, role) = self.family.graph.clone()?;
        let is_due = role == Role::Edges || role != Role::Route && !self.chance.one_in(4);
        is_due.then_some((graph, role))
    }

    pub(super) fn test_on(&self, graph: Graph, role: Role) -> Option<Test> {
        match role {
            Role::Edges => self.test_of_edges(graph),
            Role::Vertices => Some(self.test_of_vertices(graph)),
            _ => Some(self.test_of_colours(&graph)),
        }
    }

    fn test_of_edges(&self, graph: Graph) -> Option<Test> {
        let degree = i128::from(self.chance.between(0, 3));
        let edge = self.chance.below(graph.edges.len().max(1));
        let (text, holds): (String, fn(&Graph, i128) -> bool) = match self.chance.below(14) {
            0 | 1 => ("connected".into(), |it, _| is_connected(it)),
            2 => ("forest".into(), |it, _| it.is_forest()),
            3 => ("tree".into(), |it, _| it.is_forest() && is_connected(it)),
            4 => ("matching".into(), |it, _| {
                it.degrees().iter().all(|d| *d <= 1)
            }),
            5 => ("perfect".into(), |it, _| {
                it.degrees().iter().all(|d| *d == 1)
            }),
            6 => ("bipartite".into(), |it, _| is_bipartite(it)),
            7 => ("all(d in degrees: d in even)".into(), |it, _| {
                it.degrees().iter().all(|d| d % 2 == 0)
            }),
            8 => (format!("all(d in degrees: d = {degree})"), |it, k| {
                it.degrees().iter().all(|d| *d == k)
            }),
            9 => (format!("has({degree}, degrees)"), |it, k| {
                it.degrees().contains(&k)
            }),
            10 => ("(connected and all(2, degrees))".into(), |it, _| {
                is_connected(it) && it.degrees().iter().all(|d| *d == 2)
            }),
            11 => ("nondecreasing(degrees)".into(), |it, _| {
                it.degrees().is_sorted()
            }),
            _ => {
                let (a, b) = graph.edges.get(edge)?;
                let spellings = [
                    format!("has({a}-{b})"),
                    format!("has(({b}, {a}))"),
                    format!("({b}, {a}) in it"),
                ];
                let has_it = move |it: &[Entry]| it.contains(&(edge as Entry));
                return Some(of_entries(self.chance.pick(&spellings), has_it));
            }
        };
        Some(of_entries(text, move |it| {
            holds(&graph.keeping(it), degree)
        }))
    }

    fn test_of_vertices(&self, graph: Graph) -> Test {
        let word = self
            .chance
            .pick(&["independent", "clique", "dominating", "connected"]);
        of_entries(word, move |it| {
            let mut links = it
                .iter()
                .array_combinations()
                .map(|[a, b]| graph.leads(*a, *b));
            let is_covered = |vertex| {
                it.iter()
                    .any(|near| *near == vertex || graph.leads(*near, vertex))
            };
            match word {
                "independent" => !links.contains(&true),
                "clique" => !links.contains(&false),
                "dominating" => (1..=graph.order).all(is_covered),
                _ => graph.components(it) == 1,
            }
        })
    }

    fn test_of_colours(&self, graph: &Graph) -> Test {
        let [a, b] = [(); 2].map(|()| self.chance.below(graph.order as usize));
        let colour = self.chance.between(1, 3);
        match self.chance.below(4) {
            0 => of_entries(format!("it[{}] = it[{}]", a + 1, b + 1), move |it| {
                it[a] == it[b]
            }),
            1 => of_entries(format!("it[{}] != it[{}]", a + 1, b + 1), move |it| {
                it[a] != it[b]
            }),
            2 => of_entries(format!("it[{}] = {colour}", a + 1), move |it| {
                it[a] == colour
            }),
            _ => of_entries(format!("has({colour})"), move |it| it.contains(&colour)),
        }
    }

    pub(super) fn measure_on(&self, graph: Graph, role: Role) -> Quantity {
        let vertex = self.chance.below(graph.order as usize);
        let of_degrees = |text: &str, work: fn(Vec<i128>, usize) -> Option<i128>| {
            let graph = graph.clone();
            of_entries(text, move |it| work(graph.keeping(it).degrees(), vertex))
        };
        match (role, self.chance.below(9)) {
            (Role::Colours, 0..=4) => counting("distinct", |it| it.iter().unique().count()),
            (Role::Colours, _) => {
                counting("count(1)", |it| it.iter().filter(|it| **it == 1).count())
            }
            (_, 0 | 1) => counting("size", <[Entry]>::len),
            (Role::Vertices, 2..=5) => counting("components", move |it| graph.components(it)),
            (Role::Vertices, _) => {
                let text = "count(v in it: v in odd)";
                counting(text, |it| it.iter().filter(|it| *it % 2 == 1).count())
            }
            (_, 2 | 3) => counting("components", move |it| {
                graph.keeping(it).components(&graph.vertices())
            }),
            (_, 4) => counting("triangles", move |it| triangles(&graph.keeping(it))),
            (_, 5) => of_degrees("max(degrees)", |all, _| all.into_iter().max()),
            (_, 6) => of_degrees("min(degrees)", |all, _| all.into_iter().min()),
            (_, 7) => of_degrees(&format!("degree({})", vertex + 1), |all, at| Some(all[at])),
            _ => of_degrees("count(1, degrees)", |all, _| {
                Some(all.iter().filter(|it| **it == 1).count() as i128)
            }),
        }
    }
}

fn is_connected(graph: &Graph) -> bool {
    graph.components(&graph.vertices()) == 1
}

fn is_bipartite(graph: &Graph) -> bool {
    let cuts_all = |side: Vec<Entry>| {
        graph
            .edges
            .iter()
            .all(|(a, b)| side.contains(a) != side.contains(b))
    };
    (1..=graph.order).powerset().any(cuts_all)
}

fn triangles(graph: &Graph) -> usize {
    let is_whole =
        |[a, b, c]: &[Entry; 3]| graph.leads(*a, *b) && graph.leads(*b, *c) && graph.leads(*a, *c);
    (1..=graph.order)
        .array_combinations()
        .filter(is_whole)
        .count()
}
