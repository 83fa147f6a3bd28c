//! Constructors for tests. A comparison of numbers is brought to one normal form, with all that is
//! known on one side, and is decided as soon as the bounds of the other side allow.

use smallvec::smallvec;

use super::bounds::Bounds;
use super::form::{Form, Join};
use super::node::Node;
use super::store::Store;
use crate::counting::fault::Result;
use crate::counting::measure::{Op, Test};
use crate::counting::number::Number;
use crate::counting::value::{Kind, Value};

/// On which side of a number a bound stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Upper,
    Lower,
}

impl Side {
    /// The two sides of the `<` or `<=` that sets this bound on a value.
    fn arrange(self, value: Node, bound: Node) -> (Node, Node) {
        match self {
            Side::Upper => (value, bound),
            Side::Lower => (bound, value),
        }
    }

    /// The last integer that a bound on this side allows.
    fn last_integer(self, bound: &Number, is_strict: bool) -> Number {
        match self {
            Side::Upper if is_strict => &bound.ceil() - &Number::ONE,
            Side::Upper => bound.floor(),
            Side::Lower if is_strict => &bound.floor() + &Number::ONE,
            Side::Lower => bound.ceil(),
        }
    }
}

impl Store {
    pub(super) fn test(&mut self, test: Test, left: Node, right: Node) -> Node {
        match self.test_by_rule(test, left, right) {
            Some(node) => node,
            None => self.plain_test(test, left, right),
        }
    }

    fn plain_test(&mut self, test: Test, left: Node, right: Node) -> Node {
        self.apply_plainly(Op::Test(test), smallvec![left, right])
    }

    fn test_by_rule(&mut self, test: Test, left: Node, right: Node) -> Option<Node> {
        let are_known = self.is_constant(left) && self.is_constant(right);
        if are_known || self.first_undefined(&[left, right]).is_some() {
            return None;
        }
        let bounds = self.bounds(left);
        match test {
            Test::In | Test::NotIn if self.value(right) == Some(&Value::Kind(Kind::Square)) => {
                let left = self.without_square_factors(left)?;
                Some(self.plain_test(test, left, right))
            }
            Test::In | Test::NotIn if bounds.is_number => {
                let is_inside = self.is_inside(bounds, right)?;
                bounds.verdict(is_inside == (test == Test::In))
            }
            Test::Equal | Test::NotEqual | Test::Less | Test::AtMost
                if bounds.is_number && self.bounds(right).is_number =>
            {
                let compared = self.compare(test, left, right);
                Some(compared.unwrap_or_else(|fault| self.outcome(Err(fault))))
            }
            _ => None,
        }
    }

    /// A multiple of an integer, with the small squares taken out of its factor. It is a square
    /// just when the first was.
    fn without_square_factors(&mut self, node: Node) -> Option<Node> {
        const LARGEST_ROOT: i128 = 100;
        let (Number::Small(0), terms) = self.split(node) else {
            return None;
        };
        let [(open, factor)] = &terms[..] else {
            return None;
        };
        let mut factor = factor.to_i128()?;
        if factor == 0 || !self.bounds(*open).is_whole {
            return None;
        }
        for square in (2..=LARGEST_ROOT).map(|root| root * root) {
            while factor % square == 0 {
                factor /= square;
            }
        }
        Some(self.linear(Number::ZERO, [(*open, factor.into())]))
    }

    /// Whether a number is in a constant collection, if its bounds can tell.
    fn is_inside(&self, bounds: Bounds, collection: Node) -> Option<bool> {
        let Value::Collection(items) = self.value(collection)? else {
            return None;
        };
        let (least, most) = items.bounds()?;
        let is_range = items.runs().len() == 1;
        if is_range && bounds.is_whole && bounds.is_at_least(&least) && bounds.is_at_most(&most) {
            return Some(true);
        }
        if bounds.is_below(&least) || bounds.is_above(&most) {
            return Some(false);
        }
        None
    }

    /// Brings a comparison of numbers to the form `open = c`, `open != c`, `open <= c` or
    /// `c <= open`, in which the first factor of `open` is positive, and is 1 if it is the only
    /// one.
    fn compare(&mut self, test: Test, left: Node, right: Node) -> Result<Node> {
        let difference = self.linear(
            Number::ZERO,
            [(left, Number::ONE), (right, Number::from(-1))],
        );
        let (constant, mut terms) = self.split(difference);
        let scale = match &terms[..] {
            [] => return Ok(self.plain_test(test, difference, Node::ZERO)),
            [(_, only)] if !only.is_zero() => only.clone(),
            [(_, first), ..] if first.is_negative() => Number::from(-1),
            _ => Number::ONE,
        };
        for (_, factor) in &mut terms {
            *factor = factor.over(&scale)?;
        }
        let open = self.linear(Number::ZERO, terms);
        let bound = (-&constant).over(&scale)?;
        if matches!(test, Test::Equal | Test::NotEqual) {
            return Ok(self.equality(test, open, bound));
        }
        let side = if scale.is_negative() {
            Side::Lower
        } else {
            Side::Upper
        };
        Ok(self.inequality(open, bound, side, test == Test::Less))
    }

    /// `open = target` or `open != target`.
    fn equality(&mut self, test: Test, open: Node, target: Number) -> Node {
        let bounds = self.bounds(open);
        let is_denied = test == Test::NotEqual;
        let is_out_of_reach = bounds.is_above(&target)
            || bounds.is_below(&target)
            || bounds.is_whole && !target.is_integer();
        if is_out_of_reach {
            if let Some(verdict) = bounds.verdict(is_denied) {
                return verdict;
            }
        } else if self.as_extreme(open).is_some() || self.is_length(open) {
            // An inequality on one of these needs no running value, so two do better than this.
            let below = self.inequality(open, target.clone(), Side::Upper, is_denied);
            let above = self.inequality(open, target, Side::Lower, is_denied);
            return if is_denied {
                self.or(below, above)
            } else {
                self.and(below, above)
            };
        }
        let target = self.number(target);
        self.plain_test(test, open, target)
    }

    /// The test that `open` keeps to a bound on one side.
    fn inequality(
        &mut self,
        open: Node,
        mut bound: Number,
        side: Side,
        mut is_strict: bool,
    ) -> Node {
        let bounds = self.bounds(open);
        if bounds.is_whole {
            bound = side.last_integer(&bound, is_strict);
            is_strict = false;
        }
        let (is_inside, is_outside) = match side {
            Side::Upper => (bounds.is_at_most(&bound), bounds.is_above(&bound)),
            Side::Lower => (bounds.is_at_least(&bound), bounds.is_below(&bound)),
        };
        let is_decided = is_outside || is_inside && !is_strict;
        if is_decided && let Some(verdict) = bounds.verdict(!is_outside) {
            return verdict;
        }
        if self.is_length(open)
            && let Some(Ok(length)) = bound.to_i128().map(usize::try_from)
        {
            return self.bound_on_length(length, side);
        }
        let bound = self.number(bound);
        let test = if is_strict { Test::Less } else { Test::AtMost };
        if let Some(extreme) = self.as_extreme(open) {
            let is_on_every_value = (side == Side::Upper) == (extreme.join == Join::Max);
            return self.bound_on_extreme(extreme, is_on_every_value, &mut |store, value| {
                let (left, right) = side.arrange(value, bound);
                store.test(test, left, right)
            });
        }
        let (left, right) = side.arrange(open, bound);
        self.plain_test(test, left, right)
    }

    /// Whether a node is the number of entries still to come.
    fn is_length(&self, node: Node) -> bool {
        matches!(self.form(node), Form::Each(Join::Sum, Node::ONE))
    }

    /// A bound on the number of entries to come only asks whether one of them exists.
    fn bound_on_length(&mut self, length: usize, side: Side) -> Node {
        match side {
            Side::Upper => {
                let is_longer = self.exists(length);
                self.not(is_longer)
            }
            Side::Lower => self.exists(length.saturating_sub(1)),
        }
    }
}
