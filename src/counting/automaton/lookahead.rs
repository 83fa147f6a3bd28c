//! Decides tests early from what a model knows of the entries still to come: ten dice cannot add
//! another 70.
//!
//! It is interval arithmetic on a test that is linear in the number of those entries and in their
//! sum. A test is analysed once, and a verdict then costs a few multiplications.

use super::event::Field;
use super::form::{Form, Join};
use super::limits::Limit;
use super::node::{Node, Nodes};
use super::program::Program;
use super::store::Store;
use crate::counting::measure::{Op, Test};
use crate::counting::number::Number;
use crate::counting::value::Value;

/// Beyond this there is taken to be no limit.
const FAR: i128 = 1 << 100;

/// Factors and counts up to this keep every product well within `FAR`.
const LARGE: i128 = 1 << 30;

/// What is known of the entries still to come.
pub(crate) struct Lookahead {
    /// How many there are.
    entries: Span,
    /// Their sum.
    total: Span,
}

/// A test of a number that is a fixed part, plus so much for each entry to come, plus a multiple of
/// their sum.
pub(crate) struct LinearTest {
    fixed: Span,
    /// These three are small, and are kept in 64 bits so that they multiply quickly.
    least_for_each: i64,
    most_for_each: i64,
    times_total: i64,
    wanted: Span,
    /// What the test comes to if the number is sure to be inside that span, and outside it.
    inside: Option<bool>,
    outside: Option<bool>,
}

impl Program {
    /// The lookahead when between `fewest` and `most` entries are to come, unless that is too many.
    pub fn lookahead(&self, fewest: i128, most: i128) -> Option<Lookahead> {
        let entries = Span::new(fewest, most);
        if !entries.is_small() {
            return None;
        }
        let each = Span::new(self.store.entries.least, self.store.entries.most);
        // No linear test uses the sum of entries that are not small.
        let total = if each.is_small() {
            each.repeated(entries)
        } else {
            Span::ZERO
        };
        Some(Lookahead { entries, total })
    }

    /// Whether a closer limit on the sum of the entries to come could decide anything.
    pub fn tests_total(&self) -> bool {
        let tests = self.store.tests_in(self.root);
        tests
            .filter_map(|test| self.store.linear_test(test))
            .any(|test| test.times_total != 0)
    }
}

impl Lookahead {
    /// The same, where the sum of the entries is also known to lie between these.
    pub fn adding_up_to(self, least: i128, most: i128) -> Lookahead {
        let total = Span::new(self.total.least.max(least), self.total.most.min(most));
        Lookahead { total, ..self }
    }
}

impl LinearTest {
    /// What the test comes to, if it is the same for all entries that fit the lookahead.
    #[inline]
    pub fn verdict(&self, lookahead: &Lookahead) -> Option<bool> {
        let for_each = Span::new(self.least_for_each.into(), self.most_for_each.into());
        let from_entries = for_each.repeated(lookahead.entries);
        let from_total = lookahead.total.times(self.times_total.into());
        let reach = self.fixed.plus(from_entries).plus(from_total);
        if reach.most < self.wanted.least || self.wanted.most < reach.least {
            return self.outside;
        }
        if self.wanted.least <= reach.least && reach.most <= self.wanted.most {
            return self.inside;
        }
        None
    }
}

/// The number that a linear test is of, while it is being added up.
struct LinearParts {
    fixed: Span,
    for_each: Span,
    times_total: i128,
}

impl Store {
    /// The tests that a node combines by logic alone, or the first few.
    pub fn tests_in(&self, node: Node) -> impl Iterator<Item = Node> {
        const MOST_LOOKED_AT: usize = 32;
        let mut waiting = Nodes::from_elem(node, 1);
        let parts = std::iter::from_fn(move || self.next_part_of_logic(&mut waiting));
        parts
            .take(MOST_LOOKED_AT)
            .filter(|part| matches!(self.form(*part), Form::Apply(Op::Test(_), _)))
    }

    /// One step of a depth-first search that goes into logic only.
    fn next_part_of_logic(&self, waiting: &mut Nodes) -> Option<Node> {
        let part = waiting.pop()?;
        if self.is_logic(part) {
            waiting.extend(self.form(part).parts());
        }
        Some(part)
    }

    /// Whether the node only combines parts that all start from the next entry.
    fn is_logic(&self, node: Node) -> bool {
        matches!(
            self.form(node),
            Form::Join(Join::All | Join::Any, _) | Form::If(..) | Form::Apply(Op::Not, _)
        )
    }

    /// The node with one of its tests replaced by the verdict.
    pub fn decide(&mut self, node: Node, test: Node, holds: bool) -> Node {
        self.rewrite(node, &mut |store, part| {
            if part == test {
                return Some(Node::truth(holds));
            }
            (!store.is_logic(part)).then_some(part)
        })
    }

    /// A test in the form that a lookahead can decide, if it has one.
    pub fn linear_test(&self, node: Node) -> Option<LinearTest> {
        let Form::Apply(Op::Test(test), sides) = self.form(node) else {
            return None;
        };
        let Limit { open, least, most } = self.limit_or_its_denial(*test, sides)?;
        let bounds = self.bounds(open);
        if !bounds.is_number || !is_clear_of_far(least) || !is_clear_of_far(most) {
            return None;
        }
        let parts = self.linear_parts(open)?;
        let looks_ahead = parts.for_each != Span::ZERO || parts.times_total != 0;
        if !looks_ahead || !parts.for_each.is_small() {
            return None;
        }
        let is_denied = matches!(test, Test::NotEqual | Test::NotIn);
        let if_decisive = |holds| bounds.verdict(holds).map(|_| holds);
        Some(LinearTest {
            fixed: parts.fixed,
            least_for_each: parts.for_each.least as i64,
            most_for_each: parts.for_each.most as i64,
            times_total: parts.times_total as i64,
            wanted: Span::new(least, most),
            inside: if_decisive(!is_denied),
            outside: if_decisive(is_denied),
        })
    }

    /// The limit that a test sets or, for `!=` and `not in`, that it denies.
    fn limit_or_its_denial(&self, test: Test, sides: &[Node]) -> Option<Limit> {
        let [left, right] = *sides else { return None };
        match (test, self.value(right)) {
            (Test::In | Test::NotIn, Some(Value::Collection(items)))
                if items.runs().len() == 1 && self.bounds(left).is_whole =>
            {
                let (least, most) = items.bounds()?;
                Some(Limit {
                    open: left,
                    least: least.to_i128()?,
                    most: most.to_i128()?,
                })
            }
            (Test::NotEqual, _) => self.limit(Test::Equal, sides),
            _ => self.limit(test, sides),
        }
    }

    fn linear_parts(&self, number: Node) -> Option<LinearParts> {
        let (constant, terms) = self.split(number);
        let constant = small(&constant)?;
        let mut parts = LinearParts {
            fixed: Span::new(constant, constant),
            for_each: Span::ZERO,
            times_total: 0,
        };
        for (term, factor) in terms {
            let factor = small(&factor)?;
            match *self.form(term) {
                Form::Each(Join::Sum, body) if self.span(body).is_small() => {
                    if let Form::Read {
                        ahead: 0,
                        field: Field::Entry,
                        ..
                    } = self.form(body)
                    {
                        parts.times_total += factor;
                    } else {
                        parts.for_each = parts.for_each.plus(self.span(body).times(factor));
                    }
                }
                _ => parts.fixed = parts.fixed.plus(self.span(term).times_or_far(factor)),
            }
        }
        Some(parts)
    }

    fn span(&self, node: Node) -> Span {
        let bounds = self.bounds(node);
        Span::new(bounds.least, bounds.most)
    }
}

/// An interval of integers, with none of the overflow checks of `Bounds`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Span {
    least: i128,
    most: i128,
}

impl Span {
    const ZERO: Span = Span::new(0, 0);

    const fn new(least: i128, most: i128) -> Span {
        Span { least, most }
    }

    fn is_small(self) -> bool {
        -LARGE <= self.least && self.most <= LARGE
    }

    fn plus(self, other: Span) -> Span {
        Span::new(self.least + other.least, self.most + other.most)
    }

    fn times(self, factor: i128) -> Span {
        if factor < 0 {
            return Span::new(self.most * factor, self.least * factor);
        }
        Span::new(self.least * factor, self.most * factor)
    }

    /// A multiple, in which an end that is not small becomes no limit.
    fn times_or_far(self, factor: i128) -> Span {
        let scaled = |end, far: i128| {
            if is_small(end) {
                end * factor
            } else {
                far * factor.signum()
            }
        };
        let one = scaled(self.least, -FAR);
        let other = scaled(self.most, FAR);
        Span::new(one.min(other), one.max(other))
    }

    /// The sum of so many numbers, each within this span.
    fn repeated(self, times: Span) -> Span {
        let least = (self.least * times.least).min(self.least * times.most);
        let most = (self.most * times.least).max(self.most * times.most);
        Span::new(least, most)
    }
}

fn is_small(number: i128) -> bool {
    (-LARGE..=LARGE).contains(&number)
}

fn small(number: &Number) -> Option<i128> {
    number.to_i128().filter(|number| is_small(*number))
}

/// Whether a limit is absent, or so far inside `FAR` that an unlimited end is always beyond it.
fn is_clear_of_far(limit: i128) -> bool {
    limit == i128::MIN || limit == i128::MAX || limit.abs() < FAR / 4
}
