//! The name of a box, which is its size where a number is wanted and the box anywhere else.
//!
//! A place that wants the box says so through its mood. A box that gets to a place that wants a
//! number all the same, by way of a user's name, becomes its size there.

use itertools::Itertools;

use super::object::{Object, Want};
use super::scope::{Frame, Scope};
use super::stop::Result;
use super::written::{bare, is_box_call, is_equality, is_membership, operands};
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::syntax::tree::{Expr, ExprKind, Relation, Sign};

impl Scope {
    /// What `name` stands for here if it names one of this family's boxes: the box, or its size.
    /// It is neither where an item of that name is wanted.
    pub fn box_or_size(&self, frame: &Frame, name: &Value, span: Span) -> Result<Option<Term>> {
        let vocabulary = &frame.vocabulary;
        let Some(own) = vocabulary.boxes.as_ref().and_then(|boxes| boxes.own(name)) else {
            return Ok(None);
        };
        match (self.mood.names_boxes, self.mood.prefers_items) {
            (_, true) if vocabulary.has_item(name) => Ok(None),
            (true, false) => Ok(Some(Term::Const(own))),
            _ => self.size_of_box(frame, name, span),
        }
    }

    /// The term in a place that wants a number: a box becomes its size.
    pub fn as_size(&self, term: Term, span: Span) -> Result<Term> {
        if let Term::Const(name @ Value::Text(_)) = &term {
            for frame in self.each_frame() {
                if let Some(size) = self.size_of_box(frame, name, span)? {
                    return Ok(size);
                }
            }
        }
        Ok(term)
    }

    fn size_of_box(&self, frame: &Frame, name: &Value, span: Span) -> Result<Option<Term>> {
        let boxes = frame.vocabulary.boxes.as_ref();
        let Some(letter) = boxes.and_then(|boxes| boxes.letter_of(name)) else {
            return Ok(None);
        };
        let arguments = [self.entries_of(frame)?, Term::number(letter + 1)];
        self.apply(Op::Index, arguments, span).map(Some)
    }

    /// A scope in which the name of a box is the box.
    pub fn naming_boxes(&self) -> Scope {
        self.with_mood(|mood| {
            mood.names_boxes = true;
            mood.prefers_items = false;
        })
    }

    /// A scope in which it is the box's size.
    pub fn sizing_boxes(&self) -> Scope {
        self.with_mood(|mood| mood.names_boxes = false)
    }

    /// Whether this is nothing but boxes: a name for one, or braces, a list or a range of those.
    pub fn is_written_as_boxes(&self, expr: &Expr) -> bool {
        match &bare(expr).kind {
            ExprKind::Name(name) => match self.bound_to(name) {
                None => self.is_any_box(&Value::text(name)),
                Some(object) => object.constant().is_some_and(|value| self.is_boxes(value)),
            },
            ExprKind::Braces(elements) if !elements.is_empty() => elements
                .iter()
                .all(|element| self.is_written_as_boxes(&element.item)),
            ExprKind::List(parts) | ExprKind::Tuple(parts) if !parts.is_empty() => {
                parts.iter().all(|part| self.is_written_as_boxes(part))
            }
            ExprKind::Sum(first, rest) => self.is_sum_of_boxes(first, rest),
            _ => false,
        }
    }

    /// Whether this is `{ann, bob} - {bob}` or its like. `ann - bob` is a difference of sizes.
    pub fn is_sum_of_boxes(&self, first: &Expr, rest: &[(Sign, Expr)]) -> bool {
        if !self.is_in_condition() {
            return false;
        }
        let is_collection = match &bare(first).kind {
            ExprKind::Braces(_) => true,
            ExprKind::Name(name) => {
                let value = self.bound_to(name).and_then(Object::constant);
                matches!(value, Some(Value::Collection(_)))
            }
            _ => false,
        };
        let is_of_boxes = |operand| self.is_written_as_boxes(operand) || is_box_call(operand);
        is_collection && self.is_written_as_boxes(first) && operands(first, rest).all(is_of_boxes)
    }

    /// Whether this is a box with a name, or a collection of such.
    fn is_boxes(&self, value: &Value) -> bool {
        match value {
            Value::Collection(items) => {
                !items.is_empty() && items.items().all(|item| self.is_any_box(&item))
            }
            value => self.is_any_box(value),
        }
    }

    fn is_any_box(&self, name: &Value) -> bool {
        let mut frames = self.each_frame();
        matches!(name, Value::Text(_)) && frames.any(|frame| frame.vocabulary.has_box(name))
    }

    /// The scope in which to read a comparison, if the boxes in it are not their sizes.
    pub fn beside_boxes(&self, first: &Expr, rest: &[(Relation, Expr)]) -> Option<Scope> {
        if operands(first, rest).any(is_box_call) {
            return Some(self.naming_boxes());
        }
        if !operands(first, rest).any(|side| self.is_written_as_boxes(side)) {
            return None;
        }
        let others = operands(first, rest).filter(|side| !self.is_written_as_boxes(side));
        let others = others.collect_vec();
        if others.is_empty() {
            return self.among_boxes(first, rest);
        }
        let sizing = self.sizing_boxes();
        let mut sorts = others.into_iter().filter_map(|side| {
            let term = sizing.term_as(side, Want::Count).ok()?;
            Some(term.sort().innermost())
        });
        sorts.find_map(|sort| match sort {
            Sort::Text => Some(self.naming_boxes()),
            // It may come from what a box holds.
            Sort::Unknown => Some(sizing.with_mood(|mood| mood.prefers_items = true)),
            _ => None,
        })
    }

    /// `ann = bob` compares sizes, or it would be the same for every member. But `a != b`, of names
    /// that run over the boxes, asks whether they are one box, and so does a test against a
    /// difference of boxes.
    fn among_boxes(&self, first: &Expr, rest: &[(Relation, Expr)]) -> Option<Scope> {
        if operands(first, rest).any(|side| matches!(bare(side).kind, ExprKind::Sum(..))) {
            return Some(self.naming_boxes());
        }
        let is_variable = |side: &Expr| match &bare(side).kind {
            ExprKind::Name(name) => self.is_bound(name),
            _ => false,
        };
        let variable = operands(first, rest).find(|side| is_variable(side))?;
        let asks_which =
            |(relation, _): &(Relation, Expr)| is_equality(*relation) || is_membership(*relation);
        if !rest.iter().all(asks_which) {
            return None;
        }
        let name = self.text(variable.span);
        let is_from_braces = self.local(name).is_some_and(|local| local.is_box);
        if is_from_braces {
            self.warn_of_box(variable);
        }
        Some(self.naming_boxes())
    }
}
