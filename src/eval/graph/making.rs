//! The calls that make a graph, and those that ask about one.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::written::{Written, WrittenEdge, read_edges};
use crate::builtins::FamilyWord;
use crate::counting::fault::Fault;
use crate::counting::graph::{
    Flaw, Graph, Standard, are_isomorphic, chromatic_number, read_graph6,
};
use crate::counting::measure::{GraphMeasure, Op, Term};
use crate::counting::value::{Collection, NamedGraph, Value};
use crate::diagnostic::{Problem, Span};
use crate::eval::object::Want;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::written::bare;
use crate::syntax::tree::{Binding, Expr, ExprKind};

/// A dry run makes no graph with more edges than this.
const MOST_EDGES_IN_A_DRY_RUN: f64 = 5000.0;

const STANDARD: [&str; 7] = [
    "complete",
    "cycle",
    "path",
    "star",
    "wheel",
    "grid",
    "hypercube",
];

impl Scope {
    /// An expression that must be a graph. In a condition on one, `it` is the member as a graph.
    pub fn graph(&self, expr: &Expr) -> Result<NamedGraph> {
        let value = self.value(expr)?;
        if let Some(graph) = value
            .to_graph()
            .or_else(|| self.member_as_graph(expr, &value))
        {
            return Ok(graph);
        }
        let help =
            r#"write one as `graph("a-b b-c")`, or name one, such as `cycle(5)` or `petersen`"#;
        Err(value.is_not("a graph").with_help(help)).at(expr.span)
    }

    fn member_as_graph(&self, expr: &Expr, entries: &Value) -> Option<NamedGraph> {
        let vocabulary = self.vocabulary()?;
        let whole = vocabulary.graph.as_ref()?;
        if !matches!(&bare(expr).kind, ExprKind::Name(name) if &**name == "it") {
            return None;
        }
        let entries = entries.to_entries().ok()?;
        if vocabulary.has_edges() {
            return Some(NamedGraph::new(&whole.vertices, whole.spanned_by(&entries)));
        }
        if !matches!(vocabulary.word, FamilyWord::Subsets | FamilyWord::Choose) {
            return None;
        }
        let chosen = whole.numbers_of(&entries);
        let names: Collection = chosen.iter().map(|vertex| whole.name(*vertex)).collect();
        Some(NamedGraph::new(&names, whole.graph.induced(&chosen)))
    }

    /// The term of an expression in which the graph's vertices may be named. A constant must be one.
    pub fn vertex_term(&self, expr: &Expr, graph: &NamedGraph) -> Result<Term> {
        let mut scope = self.clone();
        scope.items_at_hand = Some(graph.vertices.clone());
        let term = scope.term(expr)?;
        let Some(name) = term.constant().filter(|name| **name != Value::Missing) else {
            return Ok(term);
        };
        let vertex = graph.vertex(&name.clone().into_item()).at(expr.span)?;
        Ok(Term::Const(graph.name(vertex)))
    }

    /// `petersen`
    pub fn petersen(&self, span: Span) -> Result<Term> {
        let graph = Standard::Petersen.graph().at(span)?;
        Ok(Term::Const(NamedGraph::numbered(graph).value()))
    }

    /// The term of a call, or none if no function of graphs has this name and so many arguments.
    pub fn graph_call(&self, word: &str, arguments: &[Expr], span: Span) -> Result<Option<Term>> {
        let value = match (word, arguments) {
            ("graph" | "digraph", [edges]) => self.listed_graph(edges, word == "digraph")?.value(),
            ("graph6", [text]) => NamedGraph::numbered(self.graph6(text)?).value(),
            ("vertices", [graph]) => self.graph(graph)?.vertices.without_copies().into(),
            ("edges", [graph]) => self.graph(graph)?.edges().into(),
            ("degree", [graph, vertex]) => {
                let graph = self.graph(graph)?;
                let arguments = [
                    self.vertex_term(vertex, &graph)?,
                    Term::Const(graph.value()),
                ];
                return self
                    .apply(Op::Graph(GraphMeasure::Degree), arguments, span)
                    .map(Some);
            }
            ("complement", [graph]) => {
                let NamedGraph { vertices, graph } = self.graph(graph)?;
                self.skip_if_large((graph.order() as f64).powi(2))?;
                NamedGraph::new(&vertices, graph.complement().at(span)?).value()
            }
            ("chromatic", [graph]) => {
                let graph = self.graph(graph)?.graph;
                self.skip_in_dry_run()?;
                Value::number(chromatic_number(&graph).at(span)?)
            }
            ("isomorphic", [one, other]) => {
                let one = self.graph(one)?.graph;
                let other = self.graph(other)?.graph;
                self.skip_in_dry_run()?;
                Value::Bool(are_isomorphic(&one, &other).at(span)?)
            }
            _ if STANDARD.contains(&word) => match self.standard(word, arguments)? {
                Some(standard) => self.standard_graph(standard, span)?.value(),
                None => return Ok(None),
            },
            _ => return Ok(None),
        };
        Ok(Some(Term::Const(value)))
    }

    fn standard(&self, word: &str, arguments: &[Expr]) -> Result<Option<Standard>> {
        let sizes = arguments.iter().map(|size| self.graph_size(size));
        Ok(Standard::named(word, &sizes.collect::<Result<Vec<_>>>()?))
    }

    /// One that is too large for a machine word is too large for a graph, which will say so.
    pub fn graph_size(&self, expr: &Expr) -> Result<usize> {
        Ok(usize::try_from(self.size(expr)?).unwrap_or(usize::MAX))
    }

    pub fn standard_graph(&self, standard: Standard, span: Span) -> Result<NamedGraph> {
        let (_, edges) = standard.size();
        self.skip_if_large(edges)?;
        standard.graph().map(NamedGraph::numbered).at(span)
    }

    fn skip_if_large(&self, edges: f64) -> Result<()> {
        if edges > MOST_EDGES_IN_A_DRY_RUN {
            return self.skip_in_dry_run();
        }
        Ok(())
    }

    fn graph6(&self, expr: &Expr) -> Result<Graph> {
        match self.value(expr)? {
            Value::Text(text) => {
                read_graph6(&text).or_else(|flaw| self.refuse_text(expr, &text, flaw))
            }
            other => Err(other.is_not("a text in graph6")).at(expr.span),
        }
    }

    /// `graph(TEXT)` or `graph(PAIRS)`.
    fn listed_graph(&self, expr: &Expr, is_directed: bool) -> Result<NamedGraph> {
        let scope = self.with_mood(|mood| mood.reads_braces &= self.is_in_condition());
        let value = self.settle(scope.term_as(expr, Want::Members)?, expr.span)?;
        let has_edges = self.vocabulary().is_some_and(|known| known.has_edges());
        // The member's edges alone would lose the vertices that they miss.
        if has_edges
            && let Some(member) = self.member_as_graph(expr, &value)
            && member.graph.is_directed == is_directed
        {
            return Ok(member);
        }
        if let Value::Text(text) = &value {
            let graph = read_edges(text, is_directed).and_then(|it| graph_of(it, is_directed));
            return graph.or_else(|flaw| self.refuse_text(expr, text, flaw));
        }
        let mut written = Written::default();
        for pair in value.to_entries().at(expr.span)?.iter() {
            let ends = match pair {
                Value::List(list) => <&[Value; 2]>::try_from(&*list.entries).ok().cloned(),
                _ => None,
            };
            let Some(ends) = ends else {
                return Err(pair.is_not("a pair of vertices, such as (1, 2)")).at(expr.span);
            };
            written.vertices.extend(ends.clone());
            written.edges.push(WrittenEdge { ends, at: 0..0 });
        }
        let graph = graph_of(written, is_directed);
        graph
            .map_err(|flaw| Fault::undefined(flaw.message))
            .at(expr.span)
    }

    /// The error for a flaw in a text. It points into the text, if that is written out here.
    fn refuse_text<T>(&self, expr: &Expr, text: &str, flaw: Flaw) -> Result<T> {
        let literal = bare(expr);
        let written = self.text(literal.span);
        let quote = written.chars().next().map_or(0, char::len_utf8);
        let is_spelt =
            matches!(literal.kind, ExprKind::Text(_)) && written[quote..].starts_with(text);
        if !is_spelt {
            return Err(Fault::undefined(flaw.message)).at(expr.span);
        }
        let start = literal.span.start + quote;
        let span = Span::new(start + flaw.at.start, start + flaw.at.end);
        refuse(Problem::error(span, flaw.message))
    }

    /// `graph(u, v in S: TEST)`. Two items are joined if they pass, in either order.
    pub fn graph_by_test(
        &self,
        is_directed: bool,
        bindings: &[Binding],
        test: &Expr,
        span: Span,
    ) -> Result<Term> {
        let [first, second] = bindings else {
            let help = "write `graph(u, v in S: TEST)`";
            let message = "a graph is made from a test of two names";
            return refuse(Problem::error(span, message).with_help(help));
        };
        let sources = [
            self.collection(&first.source)?,
            self.collection(&second.source)?,
        ];
        let [one, other] = sources.each_ref().map(|source| source.letters() as f64);
        Graph::reserve(one.max(other), 0.0).at(span)?;
        self.skip_if_large(one * other)?;
        let vertices: Collection = sources.iter().flat_map(|source| source.items()).collect();
        let order = vertices.letters() as usize;
        let named = NamedGraph::new(&vertices.without_copies(), Graph::new(order, []));
        let mut edges = Vec::new();
        let _ = self.each_pass(bindings, &mut |scope| {
            let ends = scope.values_of(bindings)?;
            let from = named.vertex(&ends[0].clone().into_item()).at(span)?;
            let to = named.vertex(&ends[1].clone().into_item()).at(span)?;
            if from != to && scope.settle(scope.test(test)?, test.span)? == Value::Bool(true) {
                edges.push((from, to));
                Graph::reserve(0.0, edges.len() as f64 / 2.0).at(span)?;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        let graph = Graph::with_direction(is_directed, order, edges);
        Ok(Term::Const(NamedGraph::new(&named.vertices, graph).value()))
    }
}

/// Refuses a loop, and an edge that comes twice.
fn graph_of(written: Written, is_directed: bool) -> std::result::Result<NamedGraph, Flaw> {
    let vertices: Collection = written.vertices.into_iter().collect();
    let vertices = vertices.without_copies();
    let mut edges = FxHashSet::default();
    for WrittenEdge { ends, at } in written.edges {
        let [from, to] = ends.each_ref().map(Value::brief);
        let flaw = |what: &str| Flaw {
            at: at.clone(),
            message: format!("the edge from {from} to {to} {what}"),
        };
        let Some((a, b)) = vertices
            .letter_of(&ends[0])
            .zip(vertices.letter_of(&ends[1]))
        else {
            return Err(flaw("has an end that cannot be a vertex"));
        };
        if a == b {
            return Err(flaw("is a loop, and a graph has none"));
        }
        let (a, b) = if is_directed {
            (a, b)
        } else {
            (a.min(b), a.max(b))
        };
        if !edges.insert((a as usize, b as usize)) {
            return Err(flaw("is repeated, and a graph has no double edges"));
        }
    }
    let graph = Graph::with_direction(is_directed, vertices.letters() as usize, edges);
    Ok(NamedGraph::new(&vertices, graph))
}
