//! The expressions directly inside a node, for walks that treat most nodes alike.

use itertools::chain;

use super::tree::{Base, Board, End, Expr, ExprKind, Extent, Length, Piece};

impl Expr {
    /// In the order written. A node that binds names or reads them in its own way, such as a family, gives none.
    pub fn operands(&self) -> Vec<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Group(only) | Negate(only) | Factorial(only) | DoubleFactorial(only) | Not(only) => {
                vec![only]
            }
            Range(left, right) | Power(left, right) | Implies(left, right) | Index(left, right) => {
                vec![left, right]
            }
            Tuple(parts) | List(parts) | And(parts) | Or(parts) | Call(_, parts) => {
                parts.iter().collect()
            }
            Sum(first, rest) => chained(first, rest),
            Product(first, rest) => chained(first, rest),
            Compare(first, rest) => chained(first, rest),
            If {
                test,
                then,
                otherwise,
            } => vec![test, then, otherwise],
            Number(_) | Bool(_) | Text(_) | Name(_) | Card(_) => Vec::new(),
            Braces(_) | Filter(..) | Comprehension(..) | Binder(..) | Family(_) | Verb(_) => {
                Vec::new()
            }
        }
    }
}

fn chained<'e, Operator>(first: &'e Expr, rest: &'e [(Operator, Expr)]) -> Vec<&'e Expr> {
    chain!([first], rest.iter().map(|(_, operand)| operand)).collect()
}

impl Base {
    pub fn operands(&self) -> Vec<&Expr> {
        use Base::*;
        match self {
            Given(only)
            | Subsets { items: only }
            | Coins { coins: only }
            | Numbers { range: only } => vec![only],
            Perm { size, items } | Necklaces { size, items, .. } => chain!(size, [items]).collect(),
            Choose { size, items, .. } | Words { size, items } => vec![size, items],
            Dice { dice, sides } => vec![dice, sides],
            Functions { from, to } => vec![from, to],
            Tuples { bindings } => bindings.iter().map(|binding| &binding.source).collect(),
            Solutions { left, right, .. } => vec![left, right],
            Compositions { total, parts } | Partitions { total, parts } => {
                chain!([total], parts).collect()
            }
            Distribute { items, boxes, .. } => vec![items, boxes],
            Groups { items, into } => chain!([items], into).collect(),
            Paths {
                piece,
                from,
                to,
                board,
                via,
                length,
            } => {
                let ends = [from, to].map(|end| {
                    if let End::Square(square) = end {
                        Some(square)
                    } else {
                        None
                    }
                });
                let moves = if let Length::Exactly(moves) | Length::Within(moves) = length {
                    Some(moves)
                } else {
                    None
                };
                chain!(
                    piece.operands(),
                    ends.into_iter().flatten(),
                    board.operands(),
                    via,
                    moves
                )
                .collect()
            }
            Tours {
                piece, from, board, ..
            } => chain!(piece.operands(), from, board.operands()).collect(),
            Place { number, board, .. } => chain!(number, board.operands()).collect(),
            Tilings { board } => board.operands(),
        }
    }
}

impl Piece {
    fn operands(&self) -> Vec<&Expr> {
        match self {
            Piece::Named(_) => Vec::new(),
            Piece::Leaper(one_way, other_way) => vec![one_way, other_way],
            Piece::Steps(steps) => vec![steps],
        }
    }
}

impl Board {
    fn operands(&self) -> Vec<&Expr> {
        match &self.extent {
            Some(Extent::Sized { width, height }) => chain!([width, height], &self.avoid).collect(),
            _ => self.avoid.iter().collect(),
        }
    }
}
