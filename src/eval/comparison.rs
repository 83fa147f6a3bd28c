//! Comparisons, and chains of them such as `1 < x <= 5`.

use super::logic::connect;
use super::scope::Scope;
use super::stop::Result;
use super::written::{Side, is_box_call, is_equality, is_membership};
use crate::counting::measure::{Op, Sort, Term, Test};
use crate::counting::value::{Collection, Value};
use crate::diagnostic::Span;
use crate::syntax::tree::{Expr, Relation};

impl Scope {
    /// A chain holds if each link does. Each side is lowered once, and only if it is reached.
    pub fn comparison(&self, first: &Expr, rest: &[(Relation, Expr)]) -> Result<Term> {
        if let Some(test) = self.with_boxes_and_sizes(first, rest)? {
            return Ok(test);
        }
        if let Some(scope) = self.beside_boxes(first, rest) {
            return scope.chain(first, rest);
        }
        if self.mood.names_boxes {
            return self.sizing_boxes().chain(first, rest);
        }
        self.chain(first, rest)
    }

    pub fn chain(&self, first: &Expr, rest: &[(Relation, Expr)]) -> Result<Term> {
        let mut left = Side {
            expr: first,
            term: self.term(first)?,
        };
        let mut rest = rest.iter();
        let links = std::iter::from_fn(|| {
            let (relation, expr) = rest.next()?;
            Some(self.next_link(&mut left, *relation, expr))
        });
        connect(Op::And, links, first.span)
    }

    /// Compares `left` with the next expression of a chain, which then becomes `left`.
    pub fn next_link<'a>(
        &self,
        left: &mut Side<'a>,
        relation: Relation,
        expr: &'a Expr,
    ) -> Result<Term> {
        let term = if is_membership(relation) {
            let mut kind = self.kind_for(expr, None, self.is_entry(left))?;
            if !self.is_whole_entry(left) {
                kind = self.with_colours_named(kind, expr);
            }
            self.as_spellings(&left.term, &kind).unwrap_or(kind)
        } else {
            self.term(expr)?
        };
        let right = Side { expr, term };
        let link = self.link(left, relation, &right);
        *left = right;
        link
    }

    /// One comparison, once the lints have passed it.
    fn link(&self, left: &Side, relation: Relation, right: &Side) -> Result<Term> {
        let span = left.expr.span.to(right.expr.span);
        self.lint_comparison(left, relation, right)?;
        let [left, mut right] = self.as_meant(left, relation, right, span)?;
        if is_membership(relation) && self.may_both_be_empty(&left, &right) {
            // As a kind, a list matches itself too. Its entries as a collection do not.
            right = self.apply(Op::Join, [right], span)?;
        }
        let (test, sides) = match relation {
            Relation::Equal => (Test::Equal, [left, right]),
            Relation::NotEqual => (Test::NotEqual, [left, right]),
            Relation::Less => (Test::Less, [left, right]),
            Relation::AtMost => (Test::AtMost, [left, right]),
            Relation::Greater => (Test::Less, [right, left]),
            Relation::AtLeast => (Test::AtMost, [right, left]),
            Relation::In => (Test::In, [left, right]),
            Relation::NotIn => (Test::NotIn, [left, right]),
            Relation::Divides => (Test::Divides, [left, right]),
        };
        self.apply(test, sides, span)
    }

    /// Whether `list in lists` may come to `[] in []`. A square or a tile is never empty.
    fn may_both_be_empty(&self, list: &Term, lists: &Term) -> bool {
        let is_empty =
            |value: &Value| matches!(value, Value::List(list) if list.entries.is_empty());
        let may_be_empty = match list.constant() {
            Some(value) => is_empty(value),
            None => matches!(list.sort(), Sort::List(_)) && self.board_at_hand().is_none(),
        };
        may_be_empty
            && match (lists.constant(), lists.sort()) {
                (Some(value), _) => is_empty(value),
                (None, Sort::List(entry)) => matches!(*entry, Sort::List(_)),
                (None, _) => false,
            }
    }

    /// Both sides as they are meant, if they can be compared.
    fn as_meant(
        &self,
        left: &Side,
        relation: Relation,
        right: &Side,
        span: Span,
    ) -> Result<[Term; 2]> {
        // Loops compare little else.
        let is_number = |side: &Side| matches!(side.term, Term::Const(Value::Number(_)));
        if is_number(left) && is_number(right) && !is_membership(relation) {
            return Ok([left.term.clone(), right.term.clone()]);
        }
        let left_as_meant = self.read_beside(left, relation, right, span)?;
        let right_as_meant = self.read_beside(right, relation, left, span)?;
        self.check_sorts(&left_as_meant, relation, &right_as_meant)?;
        let left = self.whole_beside(left_as_meant, &right.term);
        let right = self.whole_beside(right_as_meant, &left);
        Ok([left, right])
    }

    /// A side as it is meant beside the other: `true` may be an item, `"7"` the number, `"c3"` a
    /// square, `(a2, a1)` a domino, a box its size, and the name of some tiles their colour.
    fn read_beside<'a>(
        &self,
        side: &Side<'a>,
        relation: Relation,
        other: &Side,
        span: Span,
    ) -> Result<Side<'a>> {
        let term = if let Some(item) = self.truth_as_item(side.expr)
            && other.term.sort() == Sort::Text
        {
            item
        } else if is_equality(relation)
            && matches!(other.term.sort(), Sort::Text | Sort::Unknown)
            && let Some(colour) = self.colour_named(side.expr)
        {
            Term::Const(colour)
        } else if self.wants_size(side, other) {
            self.as_size(side.term.clone(), side.expr.span)?
        } else if let Term::Const(value) = &side.term
            && !matches!(other.term.sort(), Sort::List(_))
        {
            Term::Const(value.clone().into_item())
        } else {
            side.term.clone()
        };
        let mut term = self.with_squares(term, other.term.constant(), span)?;
        if self.has_dominoes(other) {
            term = self.with_dominoes(term);
        }
        Ok(Side {
            expr: side.expr,
            term,
        })
    }

    /// Whether a side is a box that is compared with numbers.
    fn wants_size(&self, side: &Side, other: &Side) -> bool {
        let is_of_numbers = match other.term.constant() {
            Some(Value::Kind(kind)) => kind.is_of_numbers(),
            _ => other.term.sort().innermost() == Sort::Number,
        };
        is_of_numbers && self.is_written_as_boxes(side.expr) && !is_box_call(other.expr)
    }

    /// In `it in {"HT", "TH"}`, each string stands for the list of its characters. This gives the
    /// collection of those lists, or none if the comparison is not of that form.
    fn as_spellings(&self, list: &Term, strings: &Term) -> Option<Term> {
        let is_list = matches!(list.sort(), Sort::List(_));
        if !is_list || strings.sort().inner() != Sort::Text {
            return None;
        }
        let may_be_squares =
            self.board_at_hand().is_some() || list.constant().is_some_and(Value::has_squares);
        if may_be_squares {
            return None;
        }
        let strings = strings.constant()?.to_entries().ok()?;
        let spellings = strings.iter().map(|string| self.spelling_of(string));
        let spellings: Collection = spellings.collect::<Option<_>>()?;
        Some(Term::Const(spellings.into()))
    }

    /// The list of a string's characters, unless it is one character or one of the family's items.
    fn spelling_of(&self, string: &Value) -> Option<Value> {
        let characters = string.to_entries().ok()?;
        if characters.len() <= 1 || self.family_has(string) {
            return None;
        }
        Some(Value::list(characters.iter().cloned()))
    }
}
