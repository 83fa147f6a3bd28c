//! What a condition on a graph's family may say: its measures, `it[v]`, and edges such as `a-b`.

use crate::builtins::FamilyWord;
use crate::counting::measure::{GraphMeasure, Measure, Op, Reduce, Term, Test};
use crate::counting::value::{Collection, ListStyle, NamedGraph, Run, Text, Value};
use crate::diagnostic::{Problem, Span};
use crate::eval::scope::{Frame, Scope};
use crate::eval::square::with_runs_from;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::subject::Vocabulary;
use crate::syntax::tree::{Expr, ExprKind, Sign};

const OF_VERTICES: &str = "`subsets G` and `choose k of G`, where G is a graph";
const OF_EDGES: &str = "`subgraphs`, `graphs`, `trees` and `matchings`";
const OF_BOTH: &str = "`subsets`, `choose` and `subgraphs` of a graph, and for `graphs`";

/// The measure that a word stands for on some vertices, and on some edges.
pub(in crate::eval) fn meanings(word: &str) -> Option<[Option<GraphMeasure>; 2]> {
    use GraphMeasure::*;
    Some(match word {
        "independent" => [Some(Independent), None],
        "clique" => [Some(Clique), None],
        "dominating" => [Some(Dominating), None],
        "components" | "connected" => [Some(InducedComponents), Some(Components)],
        "degrees" | "degree" => [None, Some(Degrees)],
        "forest" | "tree" => [None, Some(Forest)],
        "matching" => [None, Some(Matching)],
        "perfect" => [None, Some(Perfect)],
        "bipartite" => [None, Some(Bipartite)],
        "triangles" => [None, Some(Triangles)],
        _ => return None,
    })
}

impl Vocabulary {
    /// Whether the entries are edges of a graph.
    pub fn has_edges(&self) -> bool {
        use FamilyWord::{Graphs, Matchings, Subgraphs, Trees};
        matches!(self.word, Subgraphs | Graphs | Trees | Matchings)
    }

    /// Whether the word is a measure of graphs, or one that means something else on them.
    pub fn takes_as_graph_word(&self, word: &str) -> bool {
        let is_of_routes = matches!(word, "moves" | "steps" | "turns")
            && matches!(self.word, FamilyWord::Paths | FamilyWord::Tours);
        meanings(word).is_some() || is_of_routes && self.graph.is_some()
    }
}

impl NamedGraph {
    /// A measure of the entries `it`, on this graph.
    pub(in crate::eval) fn measure(&self, measure: GraphMeasure, it: &Term) -> Term {
        Term::of(Op::Graph(measure), [it.clone(), Term::Const(self.value())])
    }

    /// The test that some edges form one tree on all the vertices.
    pub(in crate::eval) fn is_tree(&self, it: &Term) -> Term {
        let components = self.measure(GraphMeasure::Components, it);
        Term::all([self.measure(GraphMeasure::Forest, it), is_one(components)])
    }
}

fn is_one(components: Term) -> Term {
    Term::of(Test::Equal, [components, Term::number(1)])
}

impl Scope {
    /// A word for which `takes_as_graph_word` holds, or none if it does not take these arguments.
    pub fn graph_measure(
        &self,
        frame: &Frame,
        word: &str,
        arguments: Option<&[Expr]>,
        span: Span,
    ) -> Result<Option<Term>> {
        let vocabulary = &frame.vocabulary;
        let it = self.entries_of(frame)?;
        let Some([of_vertices, of_edges]) = meanings(word) else {
            let term = self.route_measure(vocabulary, word, it, span)?;
            return Ok(arguments.is_none().then_some(term));
        };
        let meant = match vocabulary.word {
            FamilyWord::Subsets | FamilyWord::Choose => of_vertices,
            _ => of_edges.filter(|_| vocabulary.has_edges()),
        };
        let Some((measure, graph)) = meant.zip(vocabulary.graph.as_ref()) else {
            let families = match (of_vertices, of_edges) {
                (None, _) => OF_EDGES,
                (_, None) => OF_VERTICES,
                _ => OF_BOTH,
            };
            let message = format!("`{word}` has no meaning for this family; it is for {families}");
            return refuse(Problem::error(span, message));
        };
        let measured = graph.measure(measure, &it);
        let term = match (word, arguments) {
            ("degree", Some([vertex])) => Term::of(
                Op::Index,
                [measured, self.position_of_vertex(vertex, graph)?],
            ),
            ("degree", None) | (_, Some(_)) => return Ok(None),
            ("connected", None) => is_one(measured),
            ("tree", None) => graph.is_tree(&it),
            _ => measured,
        };
        match &frame.member {
            Some(member) if term.is_closed() => term
                .evaluate(member)
                .map(|it| Some(Term::Const(it)))
                .at(span),
            _ => Ok(Some(term)),
        }
    }

    /// `moves`, since a graph has no directions for `steps` or `turns`.
    fn route_measure(
        &self,
        vocabulary: &Vocabulary,
        word: &str,
        it: Term,
        span: Span,
    ) -> Result<Term> {
        if word != "moves" {
            let message =
                format!("`{word}` needs a board, since a move on a graph has no direction");
            return refuse(Problem::error(span, message).with_help("`pairs` lists the moves"));
        }
        if let Some(size) = vocabulary.family.facts().size {
            return Ok(Term::number(size.saturating_sub(1)));
        }
        let size = self.apply(Reduce::Size, [it], span)?;
        self.apply(Op::Add, [size, Term::number(-1)], span)
    }

    /// The place of a vertex among them all, from 1.
    pub fn position_of_vertex(&self, expr: &Expr, graph: &NamedGraph) -> Result<Term> {
        let vertex = self.vertex_term(expr, graph)?;
        if let Some(letter) = vertex
            .constant()
            .and_then(|it| graph.vertices.letter_of(it))
        {
            return Ok(Term::number(letter + 1));
        }
        let in_order = Term::Const(Value::list(graph.vertices.items()));
        self.apply(Measure::Position, [in_order, vertex], expr.span)
    }

    /// The graph, if `list` is the `it` of its colourings, whose index is then a vertex.
    pub fn coloured_by(&self, list: &Expr) -> Option<&NamedGraph> {
        let is_it = matches!(&list.kind, ExprKind::Name(name) if name.eq_ignore_ascii_case("it"));
        if !is_it || self.is_bound("it") || !self.is_condition_on(FamilyWord::Colorings) {
            return None;
        }
        self.vocabulary()?.graph.as_ref()
    }

    /// The graph, if the entries here are its edges.
    fn graph_of_edges(&self) -> Option<&NamedGraph> {
        self.vocabulary()
            .filter(|it| it.has_edges())?
            .graph
            .as_ref()
    }

    /// The edge `a-b`, as a member prints it, or none if this sum is not one. Between numbers it is
    /// one only if it has no spaces, and the graph has that edge.
    pub fn written_edge(&self, first: &Expr, rest: &[(Sign, Expr)]) -> Result<Option<Term>> {
        let (Some(graph), [(Sign::Minus, second)]) = (self.graph_of_edges(), rest) else {
            return Ok(None);
        };
        let is_spelt = |end: &Expr| match &end.kind {
            ExprKind::Number(_) => true,
            ExprKind::Name(name) => {
                !self.is_bound(name) && graph.vertices.contains(&Value::text(name))
            }
            _ => false,
        };
        if !is_spelt(first) || !is_spelt(second) {
            return Ok(None);
        }
        let ends = [self.value(first)?, self.value(second)?];
        let are_numbers = ends.iter().all(|end| end.as_number().is_ok());
        if are_numbers && first.span.end + 1 != second.span.start {
            return Ok(None);
        }
        match graph.edge(&Value::list(ends)) {
            Some(edge) => Ok(Some(Term::Const(graph.edge_value(edge)))),
            None if are_numbers => Ok(None),
            None => {
                let span = first.span.to(second.span);
                let message = format!("`{}` is not an edge of this graph", self.text(span));
                refuse(Problem::error(span, message))
            }
        }
    }

    /// The `{1-2, u-v}` that is added to the edges of a graph, or taken from them.
    pub fn edges_beside(&self, edges: &Term, written: &Expr) -> Result<Option<Term>> {
        let dashes: Vec<&Expr> = match &written.kind {
            ExprKind::Braces(elements) if elements.iter().all(|it| it.copies.is_none()) => {
                elements.iter().map(|element| &element.item).collect()
            }
            ExprKind::List(parts) => parts.iter().collect(),
            _ => return Ok(None),
        };
        let Some(Value::Collection(edges)) = edges.constant() else {
            return Ok(None);
        };
        let is_edge = |run: &Run| run.first.is_domino() && !run.first.has_squares();
        if !edges.runs().first().is_some_and(is_edge) || self.graph_of_edges().is_some() {
            return Ok(None);
        }
        let vertex = |end: &Expr| match &end.kind {
            ExprKind::Name(name) if !self.is_bound(name) => {
                Ok(Value::Text(Text::bare(name.clone())))
            }
            _ => self.value(end),
        };
        let mut read = Vec::new();
        for dash in dashes {
            let ExprKind::Sum(first, rest) = &dash.kind else {
                return Ok(None);
            };
            let [(Sign::Minus, second)] = &rest[..] else {
                return Ok(None);
            };
            let ends = [vertex(first)?, vertex(second)?];
            // An edge that is there already keeps its spelling, so that it is the same item.
            let turned = edges.own(&Value::list(ends.iter().rev().cloned()));
            read.push(turned.unwrap_or_else(|| Value::styled(ListStyle::Domino, ends)));
        }
        Ok(Some(Term::Const(Collection::from_iter(read).into())))
    }

    /// Reads each pair of vertices in a constant as their edge, whichever end is written first, where
    /// the entries are edges.
    pub fn with_edges(&self, term: Term) -> Term {
        match (self.graph_of_edges(), &term) {
            (Some(graph), Term::Const(value)) => Term::Const(read_edges(graph, value)),
            _ => term,
        }
    }
}

fn read_edges(graph: &NamedGraph, value: &Value) -> Value {
    if let Some(edge) = graph.edge(value) {
        return graph.edge_value(edge);
    }
    let read = |part: &Value| read_edges(graph, part);
    match value {
        Value::List(list) => Value::styled(list.style, list.entries.iter().map(read)),
        Value::Collection(items) if !items.has_only_numbers() && !value.is_graph() => {
            let firsts = items.runs().iter().map(|run| read(&run.first));
            with_runs_from(items, firsts.collect()).into()
        }
        other => other.clone(),
    }
}
