//! Decides tests early from what a model knows of the entries still to come: ten dice cannot add another 70.

use super::Program;
use super::arithmetic::verdict;
use super::limits::Limit;
use super::node::{Field, Folds, Form, Join, Node, Nodes};
use crate::counting::measure::{Op, Test};
use crate::counting::value::Value;

/// The least and the most. Beyond `FAR` there is taken to be no limit.
type Span = (i128, i128);

const FAR: i128 = 1 << 100;

/// Factors and counts up to this keep every product well within `FAR`.
const LARGE: i128 = 1 << 30;

pub(crate) struct Outlook {
    entries: Span,
    /// The sum of those entries.
    total: Span,
}

/// A test of a number that is a fixed part, plus so much for each entry, plus a multiple of their sum.
pub(crate) struct Watch {
    fixed: Span,
    for_each: (i64, i64),
    times_total: i64,
    wanted: Span,
    /// What the test comes to if the number is sure to be inside that span, and outside it.
    inside: Option<bool>,
    outside: Option<bool>,
}

fn times((least, most): Span, factor: i128) -> Span {
    if factor < 0 {
        (most * factor, least * factor)
    } else {
        (least * factor, most * factor)
    }
}

fn plus(a: Span, b: Span) -> Span {
    (a.0 + b.0, a.1 + b.1)
}

/// The sum of so many numbers, each within a span.
fn repeated(each: Span, (fewest, most): Span) -> Span {
    (
        (each.0 * fewest).min(each.0 * most),
        (each.1 * fewest).max(each.1 * most),
    )
}

fn is_small((least, most): Span) -> bool {
    -LARGE <= least && most <= LARGE
}

impl Program {
    /// When between `fewest` and `most` entries are to come.
    pub fn outlook(&self, fewest: i128, most: i128) -> Option<Outlook> {
        let (entries, each) = (
            (fewest, most),
            (self.folds.entries.least, self.folds.entries.most),
        );
        // No test watches the sum of entries that are not small.
        is_small(entries).then(|| Outlook {
            entries,
            total: if is_small(each) {
                repeated(each, entries)
            } else {
                (0, 0)
            },
        })
    }

    /// Whether a closer limit on the sum of the entries to come could decide anything.
    pub fn watches_total(&self) -> bool {
        self.folds
            .tests_in(self.root)
            .filter_map(|test| self.folds.watch(test))
            .any(|watch| watch.times_total != 0)
    }
}

impl Outlook {
    pub fn adding_up_to(self, least: i128, most: i128) -> Outlook {
        Outlook {
            total: (self.total.0.max(least), self.total.1.min(most)),
            ..self
        }
    }
}

impl Watch {
    #[inline]
    pub fn verdict(&self, outlook: &Outlook) -> Option<bool> {
        let each = repeated(
            (self.for_each.0.into(), self.for_each.1.into()),
            outlook.entries,
        );
        let (least, most) = plus(
            plus(self.fixed, each),
            times(outlook.total, self.times_total.into()),
        );
        if most < self.wanted.0 || self.wanted.1 < least {
            self.outside
        } else {
            self.inside
                .filter(|_| self.wanted.0 <= least && most <= self.wanted.1)
        }
    }
}

impl Folds {
    /// Whether the node only combines tests that all start from the next entry.
    fn is_logic(&self, node: Node) -> bool {
        matches!(
            self.form(node),
            Form::Join(Join::All | Join::Any, _) | Form::If(..) | Form::Apply(Op::Not, _)
        )
    }

    /// The tests that a node combines, or the first few.
    pub fn tests_in(&self, node: Node) -> impl Iterator<Item = Node> {
        const MOST_LOOKED_AT: usize = 32;
        let mut waiting = Nodes::from_elem(node, 1);
        let parts = std::iter::from_fn(move || {
            waiting.pop().inspect(|part| {
                waiting.extend(
                    self.is_logic(*part)
                        .then(|| self.form(*part).parts())
                        .into_iter()
                        .flatten(),
                )
            })
        });
        parts
            .take(MOST_LOOKED_AT)
            .filter(|part| matches!(self.form(*part), Form::Apply(Op::Test(_), _)))
    }

    /// How an outlook can decide a test, if it can.
    pub fn watch(&self, node: Node) -> Option<Watch> {
        let Form::Apply(Op::Test(test), sides) = self.form(node) else {
            return None;
        };
        let is_denied = matches!(test, Test::NotEqual | Test::NotIn);
        let Limit { open, least, most } = match (test, self.value(*sides.last()?)) {
            (Test::In | Test::NotIn, Some(Value::Collection(items))) if items.runs().len() == 1 => {
                let (least, most) = items.bounds().filter(|_| self.bounds(sides[0]).is_whole)?;
                Limit {
                    open: sides[0],
                    least: least.to_i128()?,
                    most: most.to_i128()?,
                }
            }
            _ => self.limit(
                if *test == Test::NotEqual {
                    Test::Equal
                } else {
                    *test
                },
                sides,
            )?,
        };
        let (bounds, (constant, terms)) = (
            Some(self.bounds(open)).filter(|bounds| bounds.is_number)?,
            self.split(open),
        );
        let constant = constant
            .to_i128()
            .filter(|constant| is_small((*constant, *constant)))?;
        let (mut fixed, mut for_each, mut times_total) = ((constant, constant), (0, 0), 0);
        for (term, factor) in terms {
            let factor = factor
                .to_i128()
                .filter(|factor| is_small((*factor, *factor)))?;
            let span = |node| (self.bounds(node).least, self.bounds(node).most);
            match *self.form(term) {
                Form::Each(Join::Sum, body) if is_small(span(body)) => match self.form(body) {
                    Form::Read {
                        ahead: 0,
                        field: Field::Entry,
                        ..
                    } => times_total += factor,
                    _ => for_each = plus(for_each, times(span(body), factor)),
                },
                _ => {
                    let (least, most) = span(term);
                    let end = |end: i128, none: i128| {
                        if is_small((end, end)) {
                            end * factor
                        } else {
                            none * factor.signum()
                        }
                    };
                    let ends = (end(least, -FAR), end(most, FAR));
                    fixed = plus(fixed, (ends.0.min(ends.1), ends.0.max(ends.1)));
                }
            }
        }
        let [inside, outside] =
            [!is_denied, is_denied].map(|holds| verdict(holds, bounds).map(|_| holds));
        let is_near =
            |limit: i128| limit == i128::MIN || limit == i128::MAX || limit.abs() < FAR / 4;
        ((for_each, times_total) != ((0, 0), 0)
            && is_small(for_each)
            && is_near(least)
            && is_near(most))
        .then_some(Watch {
            fixed,
            for_each: (for_each.0 as i64, for_each.1 as i64),
            times_total: times_total as i64,
            wanted: (least, most),
            inside,
            outside,
        })
    }

    /// The node with one of its watched tests replaced by the verdict.
    pub fn decide(&mut self, node: Node, test: Node, holds: bool) -> Node {
        self.rewrite(node, &mut |folds, part| match part == test {
            true => Some(if holds { Node::TRUE } else { Node::FALSE }),
            false => (!folds.is_logic(part)).then_some(part),
        })
    }
}
