//! The `value` of a list of decimal digits, and limits on it.

use itertools::Itertools;

use super::compiler::Compiler;
use crate::counting::automaton::bounds::Bounds;
use crate::counting::automaton::event::Field;
use crate::counting::automaton::form::{Form, Join, Scan};
use crate::counting::automaton::node::Node;
use crate::counting::family::Family;
use crate::counting::measure::{Measure, Op, Term, Test};
use crate::counting::number::Number;

const BASE: u8 = 10;

/// No more digits than this are written out with their place values.
const MOST_PLACES: usize = 2000;

impl Compiler<'_> {
    pub(super) fn value(&mut self, list: &Term) -> Option<Node> {
        let stream = self.sure_stream(list)?;
        if !stream
            .values()
            .all(|item| is_digit(self.store.bounds(item)))
        {
            return None;
        }
        let is_member = matches!(list, Term::Entries(_));
        // Remainders of a running value are the same states at every position, which those of a
        // sum of place values are not.
        let prefers_running = self.is_for_remainder && is_member;
        if let Some(digits) = self.written_out(list)
            && !prefers_running
            && (1..=MOST_PLACES).contains(&digits.len())
        {
            return Some(self.sum_of_places(&digits));
        }
        is_member.then(|| self.running_value())
    }

    fn sum_of_places(&mut self, digits: &[Node]) -> Node {
        let base = Number::from(i64::from(BASE));
        let powers = std::iter::successors(Some(Number::ONE), |power| Some(power * &base));
        let places = digits.iter().copied().rev().zip(powers);
        let terms = places
            .map(|place| self.store.linear(Number::ZERO, [place]))
            .collect_vec();
        self.store.staged_join(Join::Sum, &terms)
    }

    /// The member's value by Horner's rule. A member with no digits has none.
    fn running_value(&mut self) -> Node {
        let var = self.store.fresh_var(Bounds::NATURAL);
        let digit = self.store.next_entry();
        let has_digit = self.store.exists(0);
        let terms = [(var, i64::from(BASE).into()), (digit, Number::ONE)];
        let update = self.store.linear(Number::ZERO, terms);
        let value = self.store.intern(Form::Scan(Scan {
            total: Node::ZERO,
            var,
            update,
            each: None,
        }));
        self.store.choose(has_digit, value, Node::MISSING)
    }

    /// `<` or `<=` between `value` and a constant, on `numbers`. They have no leading zeros, so
    /// they compare by length and then digit by digit, which takes three states at each position.
    pub(super) fn limit_on_value(&mut self, test: Test, left: &Term, right: &Term) -> Option<Node> {
        let is_upper = is_value_of_member(left);
        if !matches!(self.family, Family::Numbers(_))
            || self.is_in_loop()
            || is_upper == is_value_of_member(right)
        {
            return None;
        }
        let limit = left.constant().or(right.constant())?.as_number().ok()?;
        let digits = limit.to_natural()?.to_radix_be(BASE.into());
        // A lower limit is the denial of an upper one: `c < value` is `not (value <= c)`.
        let may_equal = (test == Test::AtMost) == is_upper;
        let is_below = self.value_is_below(&digits, may_equal);
        Some(if is_upper {
            is_below
        } else {
            self.store.not(is_below)
        })
    }

    fn value_is_below(&mut self, digits: &[u8], may_equal: bool) -> Node {
        self.is_ordered = true;
        let mut rest_is_below = Node::truth(may_equal);
        for digit in digits.iter().rev() {
            let entry = self.store.read(0, Field::Entry, false);
            let digit = self.store.number(i64::from(*digit));
            let is_less = self.test(Test::Less, entry, digit);
            let is_same = self.test(Test::Equal, entry, digit);
            let later = self.store.delay(1, rest_is_below);
            let wins_later = self.store.and(is_same, later);
            rest_is_below = self.store.or(is_less, wins_later);
        }
        let is_as_long = self.store.exists(digits.len() - 1);
        let is_longer = self.store.exists(digits.len());
        let unless_longer = self.store.choose(is_as_long, rest_is_below, Node::TRUE);
        self.store.choose(is_longer, Node::FALSE, unless_longer)
    }
}

fn is_digit(bounds: Bounds) -> bool {
    bounds.is_integer() && bounds.least >= 0 && bounds.most < BASE.into()
}

fn is_value_of_member(term: &Term) -> bool {
    let Term::Apply(Op::Measure(Measure::Value), arguments) = term else {
        return false;
    };
    matches!(arguments[..], [Term::Entries(_)])
}
