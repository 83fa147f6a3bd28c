//! Comparisons in which no one reading of the boxes' names will do.

use std::sync::Arc;

use itertools::Itertools;

use super::logic::connect;
use super::object::Want;
use super::scope::Scope;
use super::stop::Result;
use super::written::{Side, bare, is_box_call, is_equality, is_membership, operands};
use crate::counting::measure::{Callable, Op, Sort, Term};
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::syntax::tree::{Expr, ExprKind, Relation};

impl Scope {
    /// Lists that mix boxes with other things are equal part by part. Beside a user's function, what
    /// it gives decides for each member. `None` for any other comparison.
    pub fn with_boxes_and_sizes(
        &self,
        first: &Expr,
        rest: &[(Relation, Expr)],
    ) -> Result<Option<Term>> {
        if !self
            .each_frame()
            .any(|frame| frame.vocabulary.boxes.is_some())
        {
            return Ok(None);
        }
        if let [(Relation::Equal, second)] = rest
            && let (Some(lefts), Some(rights)) = (written_parts(first), written_parts(second))
            && lefts.len() == rights.len()
            && (self.is_mixed(lefts) || self.is_mixed(rights))
        {
            let pairs = lefts.iter().zip(rights);
            let tests = pairs
                .map(|(left, right)| self.comparison(left, &[(Relation::Equal, right.clone())]));
            return connect(Op::And, tests, first.span).map(Some);
        }
        operands(first, rest).for_each(|side| self.warn_of_mixed_list(side));
        let links = operands(first, rest).zip(rest);
        let links = links.map(|(left, link)| (left, link, self.test_for_boxes(left, link)));
        let links = links.collect_vec();
        if links.iter().all(|(.., test)| test.is_none()) {
            return Ok(None);
        }
        let tests = links.into_iter().map(|(left, link, test)| match test {
            Some(test) => self.read_both_ways(test, left, link),
            None => self.comparison(left, std::slice::from_ref(link)),
        });
        connect(Op::And, tests, first.span).map(Some)
    }

    /// Whether some of these are boxes, and some are not.
    fn is_mixed(&self, parts: &[Expr]) -> bool {
        let is_box = |part| is_box_call(part) || self.is_written_as_boxes(part);
        !parts.iter().map(is_box).all_equal()
    }

    /// In `(box(1), ann) in S`, the name is read as a box, where its size may well be meant.
    fn warn_of_mixed_list(&self, side: &Expr) {
        let Some(parts) = written_parts(side).filter(|parts| parts.iter().any(is_box_call)) else {
            return;
        };
        if let Some(name) = parts.iter().find(|part| self.is_written_as_boxes(part)) {
            self.warn_of_box(name);
        }
    }

    /// Says that a name is not read as a size.
    pub fn warn_of_box(&self, name: &Expr) {
        let text = self.text(name.span);
        let message = format!("`{text}` is a box here, and not its size");
        let help = format!("for its size, write `{text} + 0`");
        self.warn(Problem::warning(name.span, message).with_help(help));
    }

    /// Where one side is boxes and the other comes from a user's function, the test of a member that
    /// the function gives boxes too.
    fn test_for_boxes(&self, left: &Expr, (relation, right): &(Relation, Expr)) -> Option<Term> {
        let other = match [left, right].map(|side| self.is_written_as_boxes(side)) {
            _ if !is_equality(*relation) && !is_membership(*relation) => return None,
            [true, false] => right,
            [false, true] => left,
            _ => return None,
        };
        let term = self.sizing_boxes().term_as(other, Want::Count).ok()?;
        let is_called = term.has(&|part| matches!(part, Term::Call(..)));
        if !is_called || term.sort().innermost() != Sort::Unknown || is_box_call(other) {
            return None;
        }
        let is_text = |values: &[Value]| {
            let is_text = |value| Sort::of(value).innermost() == Sort::Text;
            Ok(Value::Bool(values.iter().any(is_text)))
        };
        Some(Term::Call(Callable(Arc::new(is_text)), vec![term]))
    }

    /// The link with its names as boxes where the test holds, and as sizes elsewhere.
    fn read_both_ways(&self, test: Term, left: &Expr, link: &(Relation, Expr)) -> Result<Term> {
        let (relation, right) = link;
        let scope_of = |side| match self.is_written_as_boxes(side) {
            true => self.naming_boxes(),
            false => self.sizing_boxes(),
        };
        let mut side = Side {
            expr: left,
            term: scope_of(left).term(left)?,
        };
        let as_boxes = scope_of(right).next_link(&mut side, *relation, right)?;
        let as_sizes = self
            .sizing_boxes()
            .chain(left, std::slice::from_ref(link))?;
        Ok(Term::of(Op::If, [test, as_boxes, as_sizes]))
    }
}

fn written_parts(expr: &Expr) -> Option<&[Expr]> {
    match &bare(expr).kind {
        ExprKind::List(parts) | ExprKind::Tuple(parts) => Some(parts),
        _ => None,
    }
}
