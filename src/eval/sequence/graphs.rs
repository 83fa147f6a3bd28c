//! Reads a family on a graph, of which the length, the colours or the number of moves is open.
//!
//! A path, a cycle, a wheel, a star or a strip of a grid grows by one like piece at a time, and each
//! piece meets only a few *boundary* vertices. What a sweep keeps of those has a bounded number of
//! states, and that bounds the order of a recurrence.

use super::family::OpenFamily;
use super::reader::Reader;
use super::symbols::Symbols;
use crate::builtins::FamilyWord;
use crate::counting::algebra::Expression;
use crate::counting::number;
use crate::counting::sequence::{Base, Bound};
use crate::eval::written::bare;
use crate::syntax::tree::{self, Expr, ExprKind, Length, Operand};

/// A wider boundary has too many states to be of use.
const WIDEST_BOUNDARY: u32 = 12;

/// A graph that grows in one direction.
struct Strip {
    boundary: u32,
    /// The first n at which it has its whole boundary.
    from: i64,
}

impl Reader {
    /// The family with its conditions, if it is on a graph and has a proof.
    pub(super) fn on_graph(
        &mut self,
        family: &tree::Family,
        symbols: &Symbols,
    ) -> Option<OpenFamily> {
        let tree::Base::Spelt { word, operands } = &family.base else {
            return None;
        };
        let graph = operands
            .first()?
            .argument()
            .filter(|_| family.symmetry.is_none())?;
        let mut demands = Vec::new();
        for condition in &family.conditions {
            add_demands(condition, symbols, &mut demands)?;
        }
        let colours = operands.get(1).and_then(Operand::argument);
        let base = match (word, colours) {
            (FamilyWord::Colorings, Some(colours)) if demands.is_empty() => {
                self.colourings(graph, colours, symbols)?
            }
            (FamilyWord::Paths, _) if demands.is_empty() => {
                self.walks_on(graph, operands, symbols)?
            }
            (FamilyWord::Graphs, _) => on_complete(self.order(graph, symbols)?, &demands)?,
            (
                FamilyWord::Subsets
                | FamilyWord::Subgraphs
                | FamilyWord::Trees
                | FamilyWord::Matchings,
                _,
            ) => {
                match word {
                    FamilyWord::Trees => demands.push("tree".to_owned()),
                    FamilyWord::Matchings => demands.push("matching".to_owned()),
                    _ => {}
                }
                self.selections(*word != FamilyWord::Subsets, graph, &demands, symbols)?
            }
            _ => return None,
        };
        Some(OpenFamily::of(base, None))
    }

    /// A number of vertices. The formulas hold from 1 on.
    fn order(&mut self, expr: &Expr, symbols: &Symbols) -> Option<Expression> {
        let order = self.formula(expr, symbols)?;
        self.domain.assume_at_least(&order, 1)?;
        Some(order)
    }

    fn selections(
        &mut self,
        of_edges: bool,
        graph: &Expr,
        demands: &[String],
        symbols: &Symbols,
    ) -> Option<Base> {
        if let Some(("complete", [order])) = standard(graph, symbols)
            .as_ref()
            .map(|(name, sizes)| (name.as_str(), *sizes))
            && of_edges
        {
            return on_complete(self.order(order, symbols)?, demands);
        }
        let Strip { boundary, from } = self.strip_of(graph, symbols)?;
        let mut states = 1_usize;
        for demand in demands {
            states = states.checked_mul(states_for(demand, of_edges, boundary)?)?;
        }
        Some(Base::Bounded(Bound::of_sweep(states, from)))
    }

    fn colourings(&mut self, graph: &Expr, colours: &Expr, symbols: &Symbols) -> Option<Base> {
        if !symbols.is_open_in(colours.span) && symbols.scope.nested().collection(colours).is_ok() {
            // A state is which vertices of the boundary share a colour.
            let Strip { boundary, from } = self.strip_of(graph, symbols)?;
            return Some(Base::Bounded(Bound::of_sweep(bell(boundary)?, from)));
        }
        let colours = self.formula(colours, symbols)?;
        if let Ok(fixed) = symbols.scope.nested().graph(graph) {
            let from = self.domain.growing(&colours)?.reaches(0);
            let why = "Each way to split the vertices into j sets with no edge inside can be \
                       coloured in k (k - 1) … (k - j + 1) ways";
            return Some(Base::Bounded(Bound::polynomial(
                fixed.graph.order(),
                1,
                from,
                why,
            )));
        }
        let (name, [length]) = standard(graph, symbols)? else {
            return None;
        };
        let length = self.order(length, symbols)?;
        if matches!(name.as_str(), "cycle" | "wheel") {
            self.domain.assume_at_least(&length, 3)?;
        }
        self.domain.assume_at_least(&colours, 0)?;
        let others = colours.clone() - Expression::from(1);
        let around = |k: Expression| {
            k.clone().pow(length.clone()) + Expression::from(-1).pow(length.clone()) * k
        };
        let (formula, words) = match name.as_str() {
            "path" => (
                colours * others.pow(length - Expression::from(1)),
                AFTER_ONE_NEIGHBOUR,
            ),
            "star" => (colours * others.pow(length), AFTER_ONE_NEIGHBOUR),
            "cycle" => (around(others), AROUND_A_CYCLE),
            "wheel" => (
                colours * around(others - Expression::from(1)),
                AROUND_A_CYCLE,
            ),
            _ => return None,
        };
        Some(Base::Known {
            formula,
            method: "colouring vertex by vertex",
            words,
        })
    }

    /// The states are the vertices, and one for a total.
    fn walks_on(&mut self, graph: &Expr, operands: &[Operand], symbols: &Symbols) -> Option<Base> {
        let [
            _,
            from,
            to,
            Operand::Board(clauses),
            Operand::Squares(via),
            Operand::Length(length),
        ] = operands
        else {
            return None;
        };
        let (Length::Exactly(moves) | Length::Within(moves)) = length else {
            return None;
        };
        let graph = symbols.scope.nested().graph(graph).ok()?;
        let is_fixed = |end: &Operand| match end {
            Operand::Square(vertex) => symbols
                .scope
                .vertex_term(vertex, &graph)
                .is_ok_and(|it| it.constant().is_some()),
            _ => true,
        };
        if !via.is_empty() || !clauses.avoid.is_empty() || !is_fixed(from) || !is_fixed(to) {
            return None;
        }
        let moves = self.formula(moves, symbols)?;
        let from = self.domain.growing(&moves)?.reaches(0);
        Some(Base::Bounded(Bound::of_sweep(
            graph.graph.order() + 1,
            from,
        )))
    }

    fn strip_of(&mut self, graph: &Expr, symbols: &Symbols) -> Option<Strip> {
        let (name, sizes) = standard(graph, symbols)?;
        let (boundary, shortest, length) = match (name.as_str(), sizes) {
            ("path" | "star", [length]) => (1, 1, length),
            ("cycle", [length]) => (2, 3, length),
            ("wheel", [length]) => (3, 3, length),
            ("grid" | "complete", [one, other]) => {
                let (across, length) = match symbols.constant(one) {
                    Some(across) => (across, other),
                    None => (symbols.constant(other)?, one),
                };
                (u32::try_from(across.to_i128()?).ok()?, 1, length)
            }
            _ => return None,
        };
        if !(1..=WIDEST_BOUNDARY).contains(&boundary) {
            return None;
        }
        let length = self.formula(length, symbols)?;
        let from = self.domain.growing(&length)?.reaches(shortest);
        Some(Strip { boundary, from })
    }
}

const AFTER_ONE_NEIGHBOUR: &str = "Each vertex after the first has one coloured neighbour";
const AROUND_A_CYCLE: &str = "By deletion and contraction, a cycle of n has (k - 1)^n + (-1)^n (k - 1) \
                              colourings with k colours. The hub of a wheel takes one colour first";

/// The name and the sizes of a call that is of no function of the user's.
fn standard<'e>(graph: &'e Expr, symbols: &Symbols) -> Option<(String, &'e [Expr])> {
    let ExprKind::Call(name, sizes) = &bare(graph).kind else {
        return None;
    };
    let is_builtin = symbols.scope.defined_function(&name.text).is_none();
    is_builtin.then(|| (name.text.to_lowercase(), &sizes[..]))
}

/// Adds the bare words that a condition joins by `and`. `None` if it has anything else.
fn add_demands(condition: &Expr, symbols: &Symbols, demands: &mut Vec<String>) -> Option<()> {
    match &bare(condition).kind {
        ExprKind::Name(word) if !symbols.scope.is_bound(word) => demands.push(word.to_lowercase()),
        ExprKind::And(parts) => {
            for part in parts {
                add_demands(part, symbols, demands)?;
            }
        }
        _ => return None,
    }
    Some(())
}

/// How many states a sweep needs for one measure, on a boundary of so many vertices.
fn states_for(demand: &str, of_edges: bool, boundary: u32) -> Option<usize> {
    Some(match (demand, of_edges) {
        // Each vertex is chosen or not, or is matched or not.
        ("independent", false) | ("matching" | "perfect", true) => 1 << boundary,
        // Chosen, dominated, or still in need.
        ("dominating", false) => 3_usize.pow(boundary),
        // Which are chosen and which of those are joined, or that the one component is finished.
        ("connected", false) => bell(boundary + 1)? + 1,
        // Which are joined, and for odd cycles on which side each is.
        ("connected" | "forest" | "tree", true) => bell(boundary)?,
        ("bipartite", true) => bell(boundary)?.checked_mul(1 << boundary)?,
        _ => return None,
    })
}

fn bell(count: u32) -> Option<usize> {
    number::bell(&count.into()).ok()?.try_into().ok()
}

/// The sets of edges of a complete graph.
fn on_complete(order: Expression, demands: &[String]) -> Option<Base> {
    let two = || Expression::from(2);
    Some(match demands {
        [] => Base::Known {
            formula: two().pow(Expression::binomial(order, two())),
            method: "the product rule",
            words: "Each pair of vertices is an edge or is not",
        },
        [only] if only == "tree" => Base::Known {
            formula: order.clone().pow(order - two()),
            method: "Cayley's formula",
            words: "A tree is the same as its Prüfer code, which is a word of n - 2 vertices",
        },
        _ => return None,
    })
}
