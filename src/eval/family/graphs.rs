//! The bases on a graph: `colorings`, `subgraphs` and its kin, `orders`, and `paths` and `tours`.

use std::sync::Arc;

use itertools::Itertools;

use super::operands::Operands;
use crate::builtins::FamilyWord;
use crate::counting::board::{Course, GraphPaths, Journey};
use crate::counting::family::{Extensions, Family, Selections, Words};
use crate::counting::graph::Standard;
use crate::counting::measure::{GraphMeasure, Term};
use crate::counting::symmetry::{GraphSymmetry, Group, Moved};
use crate::counting::tree::Pool;
use crate::counting::value::{NamedGraph, Value};
use crate::diagnostic::Problem;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::subject::{Subject, Vocabulary};
use crate::eval::written::bare;
use crate::syntax::tree::{self, Expr, ExprKind, Sign};

impl Scope {
    /// `colorings graph with colours`: the words in which neighbours differ.
    pub(super) fn colorings(&self, graph: &Expr, colours: &Expr) -> Result<Subject> {
        let graph = self.graph(graph)?;
        let size = graph.graph.order() as i128;
        let items = self.collection(colours)?;
        let has_counts = items.notes.counted;
        let pool = Pool {
            items,
            sizes: size..=size,
        };
        let mut subject = on_graph(FamilyWord::Colorings, Words(pool).into(), &graph);
        if has_counts {
            let help = "to limit a colour, write a condition such as `where count(red) = 2`";
            subject.caveat = Some(self.copies_are_no_limit(colours).with_help(help));
        }
        subject.require(graph.measure(GraphMeasure::Proper, &entries_of(&subject)));
        Ok(subject)
    }

    /// `subgraphs`, `graphs`, `trees` or `matchings`: selections of the edges.
    pub(super) fn subgraphs(&self, word: FamilyWord, operand: &Expr) -> Result<Subject> {
        let graph = match word {
            FamilyWord::Graphs => {
                self.standard_graph(Standard::Complete(self.graph_size(operand)?), operand.span)?
            }
            _ => self.graph(operand)?,
        };
        let items = Arc::new(graph.edges());
        let sizes = 0..=items.letters();
        let family = Selections::new(Pool { items, sizes }, false);
        let mut subject = on_graph(word, family.into(), &graph);
        let it = entries_of(&subject);
        match word {
            FamilyWord::Trees => subject.require(graph.is_tree(&it)),
            FamilyWord::Matchings => subject.require(graph.measure(GraphMeasure::Matching, &it)),
            _ => {}
        }
        Ok(subject)
    }

    /// `orders digraph`
    pub(super) fn orders(&self, operand: &Expr) -> Result<Subject> {
        let graph = self.graph(operand)?;
        if !graph.graph.is_directed {
            let message = "`orders` needs a digraph, whose arcs say what must come first";
            let help = r#"write one as `digraph("a->b a->c")` or `digraph(u, v in S: TEST)`"#;
            return refuse(Problem::error(operand.span, message).with_help(help));
        }
        let family = Extensions::new(graph.clone());
        Ok(on_graph(FamilyWord::Orders, family.into(), &graph))
    }

    /// `paths from -> to on graph`, with its clauses.
    pub(super) fn paths_on(&self, graph: &Expr, operands: &mut Operands) -> Result<Subject> {
        let graph = self.graph(graph)?;
        let vertex = |expr| self.vertex(expr, &graph);
        let journey = Journey {
            from: operands.optional()?.map(vertex).transpose()?,
            to: operands.optional()?.map(vertex).transpose()?,
            avoided: self.avoided(operands.board()?, &graph)?,
            via: operands
                .squares()?
                .iter()
                .map(vertex)
                .collect::<Result<_>>()?,
            course: Course::Path(self.length(operands.length()?)?),
        };
        let family = GraphPaths::new(graph.clone(), journey).at(operands.span)?;
        Ok(on_graph(FamilyWord::Paths, family.into(), &graph))
    }

    /// `tours on graph`, with its clauses.
    pub(super) fn tours_on(&self, graph: &Expr, operands: &mut Operands) -> Result<Subject> {
        let graph = self.graph(graph)?;
        let from = operands.optional()?.map(|from| self.vertex(from, &graph));
        let journey = Journey {
            avoided: self.avoided(operands.board()?, &graph)?,
            ..Journey::tour(from.transpose()?, operands.flag()?)
        };
        let family = GraphPaths::new(graph.clone(), journey).at(operands.span)?;
        Ok(on_graph(FamilyWord::Tours, family.into(), &graph))
    }

    /// The number of the vertex that an expression names.
    fn vertex(&self, expr: &Expr, graph: &NamedGraph) -> Result<usize> {
        self.refuse_edge(expr)?;
        let name = self.settle(self.vertex_term(expr, graph)?, expr.span)?;
        graph.vertex(&name).at(expr.span)
    }

    /// Refuses `3-2` or `a-b` where vertices are wanted, which would be worked out as a difference.
    fn refuse_edge(&self, expr: &Expr) -> Result<()> {
        let is_spelt = |end: &Expr| match &end.kind {
            ExprKind::Name(name) => !self.is_bound(name),
            kind => matches!(kind, ExprKind::Number(_)),
        };
        match &bare(expr).kind {
            ExprKind::Braces(parts) => parts.iter().try_for_each(|it| self.refuse_edge(&it.item)),
            ExprKind::Sum(first, rest)
                if let [(Sign::Minus, second)] = &rest[..]
                    && is_spelt(first)
                    && is_spelt(second)
                    && first.span.end + 1 == second.span.start =>
            {
                let message = format!(
                    "`{}` is an edge, but a vertex is wanted",
                    self.text(expr.span)
                );
                let (one, other) = (self.text(first.span), self.text(second.span));
                let help = format!("for a step along it, write `where adjacent({one}, {other})`");
                refuse(Problem::error(expr.span, message).with_help(help))
            }
            _ => Ok(()),
        }
    }

    /// The vertices after `avoid`, ascending. Each operand is one, or a collection of them.
    fn avoided(&self, clauses: &tree::Board, graph: &NamedGraph) -> Result<Vec<usize>> {
        let mut scope = self.clone();
        scope.items_at_hand = Some(graph.vertices.clone());
        let mut avoided = Vec::new();
        for expr in &clauses.avoid {
            self.refuse_edge(expr)?;
            let names = match scope.value(expr)? {
                Value::Collection(several) => several,
                one => Arc::new([one].into_iter().collect()),
            };
            for name in names.items() {
                avoided.push(graph.vertex(&name).at(expr.span)?);
            }
        }
        Ok(avoided.into_iter().sorted().dedup().collect())
    }
}

fn on_graph(word: FamilyWord, family: Family, graph: &NamedGraph) -> Subject {
    Subject::new(Vocabulary {
        graph: Some(graph.clone()),
        ..Vocabulary::new(word, family)
    })
}

fn entries_of(subject: &Subject) -> Term {
    Term::Entries(subject.vocabulary.entry.clone())
}

impl Vocabulary {
    /// The group of `up to symmetry`, if the members lie on a graph.
    pub fn automorphisms(&self) -> Option<Group> {
        let moved = match self.word {
            FamilyWord::Colorings => Moved::Colours,
            FamilyWord::Subsets | FamilyWord::Choose => Moved::Vertices,
            FamilyWord::Orders => Moved::Order,
            FamilyWord::Paths | FamilyWord::Tours => Moved::Path,
            _ if self.has_edges() => Moved::Edges,
            _ => return None,
        };
        let graph = self.graph.as_ref()?.graph.clone();
        Some(Group::Own(Arc::new(GraphSymmetry::new(
            graph,
            moved,
            self.family.clone(),
        ))))
    }
}
