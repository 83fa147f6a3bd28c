//! Proper colourings: vertex by vertex where that works, and by deletion and contraction until it
//! does.

use itertools::Itertools;

use crate::counting::budget;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{Formula, number, power, powers, product};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::graph::{Edge, Graph, Peeling};
use crate::counting::measure::{GraphMeasure, Op, Term};

const VERTEX_BY_VERTEX: &str = "colouring vertex by vertex";
const DELETION_AND_CONTRACTION: &str = "deletion and contraction";

/// How often deletion and contraction may nest.
const DEEPEST: usize = 3;
const MOST_VERTICES: usize = 200;

/// An edge to delete is chosen only among so few.
const MOST_EDGES_TRIED: usize = 40;
const MOST_ROWS: usize = 12;

/// The colourings of a graph, with no other condition.
pub fn colourings(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let [Term::Apply(Op::Graph(GraphMeasure::Proper), arguments)] = &problem.tests[..] else {
        return None;
    };
    let [Term::Entries(_), Term::Const(graph)] = &arguments[..] else {
        return None;
    };
    let named = graph.to_graph()?;
    if problem.is_labelled || named.graph.order() > MOST_VERTICES {
        return None;
    }
    let whole = Map {
        names: (0..named.graph.order())
            .map(|it| named.name(it).brief())
            .collect(),
        graph: Graph::new(named.graph.order(), named.graph.edges().to_vec()),
    };
    whole.derive(problem.family.pool()?.items.letters(), DEEPEST)
}

/// A graph to colour, in which a vertex may stand for several that were merged.
struct Map {
    graph: Graph,
    names: Vec<String>,
}

impl Map {
    fn derive(&self, colours: i128, depth: usize) -> Option<Derivation> {
        budget::poll().ok()?;
        let Peeling { removed, core } = Peeling::of(&self.graph).ok()?;
        let (table, rest) = self.one_by_one(&removed, colours);
        if core.is_empty() {
            return Some(Derivation::new(VERTEX_BY_VERTEX, [table], rest).concluding("Multiply"));
        }
        let inner = self.among(&core);
        let of_core = inner
            .as_cycle(colours)
            .or_else(|| inner.by_an_edge(colours, depth))?;
        if removed.is_empty() {
            return Some(of_core);
        }
        let formula = product([of_core.formula.clone(), rest]);
        let words = format!("First colour {}", inner.names.join(", "));
        let mut whole = Derivation::of_parts(VERTEX_BY_VERTEX, vec![(words, of_core)], formula);
        whole.steps.push(table);
        Some(whole.concluding("Multiply"))
    }

    /// The table of the vertices in turn, each with how many colours it is barred from.
    fn one_by_one(&self, vertices: &[(usize, usize)], colours: i128) -> (Step, Formula) {
        let left = |barred: usize| (colours - barred as i128).max(0);
        let row = |&(vertex, barred): &(usize, usize)| {
            vec![
                self.names[vertex].clone(),
                barred.to_string(),
                left(barred).to_string(),
            ]
        };
        let mut words =
            "Colour the vertices in this order. Each must avoid the colours of its earlier \
                         neighbours, and in this order those always differ from each other"
                .to_owned();
        if vertices.len() > MOST_ROWS {
            words += ". The table begins";
        }
        let headings = ["vertex", "earlier neighbours", "colours left"];
        let table =
            Step::says(words).with_table(headings, vertices.iter().take(MOST_ROWS).map(row));
        (
            table,
            powers(vertices.iter().map(|(_, barred)| number(left(*barred)))),
        )
    }

    fn as_cycle(&self, colours: i128) -> Option<Derivation> {
        let length = self.graph.order() as i128;
        let is_ring = self.graph.degrees().iter().all(|degree| *degree == 2);
        if !is_ring || self.graph.components() != 1 || colours == 0 {
            return None;
        }
        let others = colours - 1;
        if length <= MOST_ROWS as i128 {
            return Some(cycle_by_cycle(colours, length));
        }
        let formula = if length % 2 == 0 {
            power(others, length) + others
        } else {
            power(others, length) - others
        };
        let words = format!(
            "{}. By induction, that leaves {others}^n + {others} for an even n, and \
             {others}^n - {others} for an odd one",
            about_cycles(colours)
        );
        Some(Derivation::one_step(
            DELETION_AND_CONTRACTION,
            words,
            formula,
        ))
    }

    /// Deletes and contracts the edge that leaves the least to do.
    fn by_an_edge(&self, colours: i128, depth: usize) -> Option<Derivation> {
        let depth = depth.checked_sub(1)?;
        let edges = self.graph.edges();
        if edges.len() > MOST_EDGES_TRIED {
            return None;
        }
        let work = |map: Map| Peeling::of(&map.graph).map_or(usize::MAX / 2, |it| it.core.len());
        let edge = *edges
            .iter()
            .min_by_key(|it| work(self.without(**it)) + work(self.merged(**it)))?;
        let (a, b) = (&self.names[edge.0], &self.names[edge.1]);
        let deleted = self.without(edge).derive(colours, depth)?;
        let contracted = self.merged(edge).derive(colours, depth)?;
        let formula = deleted.formula.clone() - contracted.formula.clone();
        let parts = vec![
            (
                format!("Delete the edge between {a} and {b}, so that they may be alike"),
                deleted,
            ),
            (
                format!("Those in which they are alike colour the graph with {a} and {b} merged"),
                contracted,
            ),
        ];
        Some(Derivation::of_parts(DELETION_AND_CONTRACTION, parts, formula).concluding("Subtract"))
    }

    fn among(&self, vertices: &[usize]) -> Map {
        Map {
            graph: self.graph.induced(vertices),
            names: vertices.iter().map(|it| self.names[*it].clone()).collect(),
        }
    }

    fn without(&self, edge: Edge) -> Map {
        let others = self.graph.edges().iter().copied().filter(|it| *it != edge);
        Map {
            graph: self.graph.with_edges(others),
            names: self.names.clone(),
        }
    }

    fn merged(&self, (kept, gone): Edge) -> Map {
        let moved = |vertex| if vertex == gone { kept } else { vertex };
        let edges = self
            .graph
            .edges()
            .iter()
            .map(|&(a, b)| (moved(a), moved(b)));
        let mut names = self.names.clone();
        names[kept] = format!("{}+{}", names[kept], names[gone]);
        let graph = self.graph.with_edges(edges);
        let left = (0..graph.order())
            .filter(|vertex| *vertex != gone)
            .collect_vec();
        Map { graph, names }.among(&left)
    }
}

/// Says how the colourings of a cycle come from those of a shorter one.
fn about_cycles(colours: i128) -> String {
    format!(
        "Deleting an edge from a cycle of n leaves a path, with {colours} * {}^(n - 1) colourings. \
         Take away those whose two ends are alike. With the ends merged, they are the colourings \
         of a cycle of n - 1",
        colours - 1
    )
}

/// The colourings of a short cycle, worked up from those of a triangle.
fn cycle_by_cycle(colours: i128, length: i128) -> Derivation {
    let mut count = product([0, 1, 2].map(|barred| number((colours - barred).max(0))));
    let start = Step::gives("In a triangle, all three colours differ", &count);
    let mut rows = Vec::new();
    for n in 4..=length {
        count = number(colours) * power(colours - 1, n - 1) - count.evaluated();
        rows.push(vec![n.to_string(), count.working()]);
    }
    let table = Step::says(about_cycles(colours)).with_table(["n", "colourings"], rows);
    Derivation::new(DELETION_AND_CONTRACTION, [start, table], count)
}
