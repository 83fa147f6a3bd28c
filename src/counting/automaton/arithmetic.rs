//! Constructors for sums, products, remainders and comparisons, which keep a number only as exactly as a test needs it.

use smallvec::{SmallVec, smallvec};

use super::bounds::Bounds;
use super::node::{Folds, Form, Join, Node, Nodes};
use crate::counting::measure::{Op, Test};
use crate::counting::number::Number;
use crate::counting::value::{Exact, Kind, Value};

type Terms = SmallVec<[(Node, Number); 4]>;

impl Folds {
    /// A constant plus a sum of multiples. Constants rise to the top, where prefixes with equal totals meet.
    pub(super) fn linear(
        &mut self,
        mut constant: Number,
        terms: impl IntoIterator<Item = (Node, Number)>,
    ) -> Node {
        let mut flat = Terms::new();
        for (node, factor) in terms {
            match self.form(node) {
                Form::Const(Exact(Value::Number(number))) => {
                    constant = &constant + &(number * &factor)
                }
                Form::Const(..) | Form::Fail(_) => return self.plain(Op::Negate, smallvec![node]),
                Form::Linear(inner, terms) => {
                    constant = &constant + &(inner * &factor);
                    flat.extend(terms.iter().map(|(term, inner)| (*term, inner * &factor)));
                }
                _ => flat.push((node, factor)),
            }
        }
        flat.sort_unstable_by_key(|term| term.0);
        flat.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            if is_same {
                earlier.1 = &earlier.1 + &later.1;
            }
            is_same
        });
        flat.retain(|(node, factor)| !factor.is_zero() || !self.bounds(*node).is_sure_number());
        match &flat[..] {
            [] => self.number(constant),
            [(only, Number::Small(1))] if constant.is_zero() && self.bounds(*only).is_number => {
                *only
            }
            _ => self.store(Form::Linear(constant, flat.into_iter().collect())),
        }
    }

    pub(super) fn split(&self, node: Node) -> (Number, Terms) {
        match self.form(node) {
            Form::Const(Exact(Value::Number(number))) => (number.clone(), Terms::new()),
            Form::Linear(constant, terms) => (constant.clone(), terms.iter().cloned().collect()),
            _ => (Number::ZERO, smallvec![(node, Number::ONE)]),
        }
    }

    pub(super) fn product(&mut self, parts: &[Node]) -> Node {
        let (mut factor, mut open) = (Number::ONE, Nodes::new());
        for mut part in parts.iter().copied() {
            match self.form(part) {
                Form::Const(Exact(Value::Number(number))) => {
                    (factor, part) = (&factor * number, Node::ONE)
                }
                Form::Const(..) | Form::Fail(_) => return self.plain(Op::Negate, smallvec![part]),
                Form::Linear(Number::Small(0), terms) if terms.len() == 1 => {
                    (factor, part) = (&factor * &terms[0].1, terms[0].0)
                }
                _ => {}
            }
            match self.form(part) {
                Form::Join(Join::Product, inner) => open.extend_from_slice(inner),
                _ => open.extend((part != Node::ONE).then_some(part)),
            }
        }
        open.sort_unstable();
        let rest = if open.len() > 1 {
            self.store(Form::Join(Join::Product, open))
        } else {
            open.pop().unwrap_or(Node::ONE)
        };
        self.linear(Number::ZERO, [(rest, factor)])
    }

    pub(super) fn whole_modulus(&self, node: Node, modulus: Node) -> Option<Number> {
        let bounds = self.bounds(node);
        self.as_number(modulus)
            .filter(|modulus| {
                modulus.is_integer()
                    && **modulus > Number::ZERO
                    && bounds.is_number
                    && bounds.is_whole
            })
            .cloned()
    }

    pub(super) fn modulo(&mut self, node: Node, modulus: Node) -> Node {
        let Some(m) = self.whole_modulus(node, modulus) else {
            return self.plain(Op::Modulo, smallvec![node, modulus]);
        };
        let (constant, terms) = self.split(node);
        let reduced = |number: &Number| number.modulo(&m).unwrap_or(Number::ZERO);
        let node = self.linear(
            reduced(&constant),
            terms.iter().map(|(term, factor)| (*term, reduced(factor))),
        );
        let bounds = self.bounds(node);
        if bounds.least >= 0 && bounds.is_below(&m) {
            node
        } else {
            self.plain(Op::Modulo, smallvec![node, modulus])
        }
    }

    /// The remainder, taken at every level of the node, so that entries with one remainder are one class.
    pub(super) fn deep_modulo(&mut self, node: Node, modulus: Node) -> Node {
        let congruent = self.rewrite(node, &mut |folds, node| match *folds.form(node) {
            _ if folds.whole_modulus(node, modulus).is_none() => Some(node),
            Form::Linear(..)
            | Form::Delay(..)
            | Form::Join(Join::Product, _)
            | Form::Each(Join::Sum | Join::Product, _)
            | Form::If(..) => None,
            // An update that takes another remainder depends on more of the total than this one keeps.
            Form::Scan {
                total,
                var,
                update,
                each: None,
            } if matches!(folds.form(update), Form::Linear(..)) => {
                let update = folds.modulo(update, modulus);
                Some(folds.store(Form::Scan {
                    total,
                    var,
                    update,
                    each: None,
                }))
            }
            Form::Apply(Op::Power, ref parts) => {
                let (base, exponent) = (parts[0], parts[1]);
                let base = folds.deep_modulo(base, modulus);
                let power = folds.plain(Op::Power, smallvec![base, exponent]);
                Some(folds.modulo(power, modulus))
            }
            Form::Const(..) | Form::Read { .. } => Some(folds.modulo(node, modulus)),
            _ => Some(node),
        });
        self.modulo(congruent, modulus)
    }

    pub(super) fn test(&mut self, test: Test, a: Node, b: Node) -> Node {
        let (left, right) = (self.bounds(a), self.bounds(b));
        let decided = match test {
            _ if self.spoiled(&[a, b]).is_some() || self.value(a).and(self.value(b)).is_some() => {
                None
            }
            Test::In | Test::NotIn if self.value(b) == Some(&Value::Kind(Kind::Square)) => self
                .without_squares(a)
                .map(|a| self.plain(Op::Test(test), smallvec![a, b])),
            Test::In | Test::NotIn if left.is_number => self.within(test == Test::In, left, b),
            Test::Equal | Test::NotEqual | Test::Less | Test::AtMost
                if left.is_number && right.is_number =>
            {
                Some(self.compare(test, a, b))
            }
            _ => None,
        };
        decided.unwrap_or_else(|| self.plain(Op::Test(test), smallvec![a, b]))
    }

    /// A multiple of a whole number, with the small squares taken out of its factor.
    fn without_squares(&mut self, node: Node) -> Option<Node> {
        const LARGEST_ROOT: i128 = 100;
        let (Number::Small(0), terms) = self.split(node) else {
            return None;
        };
        let [(open, factor)] = &terms[..] else {
            return None;
        };
        let mut factor = factor
            .to_i128()
            .filter(|factor| *factor != 0 && self.bounds(*open).is_whole)?;
        for square in (2..=LARGEST_ROOT).map(|root| root * root) {
            while factor % square == 0 {
                factor /= square;
            }
        }
        Some(self.linear(Number::ZERO, [(*open, factor.into())]))
    }

    fn within(&mut self, wanted: bool, bounds: Bounds, kind: Node) -> Option<Node> {
        let Value::Collection(items) = self.value(kind)? else {
            return None;
        };
        let (least, most) = items.bounds()?;
        let is_inside = items.runs().len() == 1
            && bounds.is_whole
            && bounds.is_at_least(&least)
            && bounds.is_at_most(&most);
        (is_inside || bounds.is_below(&least) || bounds.is_above(&most))
            .then(|| verdict(is_inside == wanted, bounds))?
    }

    /// Brings a comparison of numbers to the form `open = c`, `open != c`, `open <= c` or `c <= open`.
    fn compare(&mut self, test: Test, a: Node, b: Node) -> Node {
        let difference = self.linear(Number::ZERO, [(a, Number::ONE), (b, Number::from(-1))]);
        let (constant, terms) = self.split(difference);
        let scale = match &terms[..] {
            [] => return self.plain(Op::Test(test), smallvec![difference, Node::ZERO]),
            [(_, only)] if !only.is_zero() => only.clone(),
            [(_, first), ..] => Number::from(if first.is_negative() { -1 } else { 1 }),
        };
        let scaled = |number: &Number| number.over(&scale).unwrap_or(Number::ZERO);
        let (open, bound) = (
            self.linear(
                Number::ZERO,
                terms.iter().map(|(term, factor)| (*term, scaled(factor))),
            ),
            scaled(&-&constant),
        );
        match test {
            Test::Equal | Test::NotEqual => self.equals(test, open, bound),
            _ => self.limited(open, bound, !scale.is_negative(), test == Test::Less),
        }
    }

    fn equals(&mut self, test: Test, open: Node, target: Number) -> Node {
        let bounds = self.bounds(open);
        let is_out = bounds.is_above(&target)
            || bounds.is_below(&target)
            || bounds.is_whole && !target.is_integer();
        if let Some(verdict) = verdict(test == Test::NotEqual, bounds).filter(|_| is_out) {
            return verdict;
        }
        if !is_out
            && (self.extreme(open).is_some()
                || *self.form(open) == Form::Each(Join::Sum, Node::ONE))
        {
            let is_strict = test == Test::NotEqual;
            let sides = [
                self.limited(open, target.clone(), true, is_strict),
                self.limited(open, target, false, is_strict),
            ];
            return self.join(if is_strict { Join::Any } else { Join::All }, &sides);
        }
        let target = self.number(target);
        self.plain(Op::Test(test), smallvec![open, target])
    }

    /// `open <= bound` if it `is_upper`, else `open >= bound`.
    fn limited(
        &mut self,
        open: Node,
        mut bound: Number,
        is_upper: bool,
        mut is_strict: bool,
    ) -> Node {
        let bounds = self.bounds(open);
        if bounds.is_whole {
            bound = match (is_upper, std::mem::take(&mut is_strict)) {
                (true, true) => &bound.ceil() - &Number::ONE,
                (true, false) => bound.floor(),
                (false, true) => &bound.floor() + &Number::ONE,
                (false, false) => bound.ceil(),
            };
        }
        let (is_inside, is_outside) = if is_upper {
            (bounds.is_at_most(&bound), bounds.is_above(&bound))
        } else {
            (bounds.is_at_least(&bound), bounds.is_below(&bound))
        };
        if let Some(verdict) =
            verdict(!is_outside, bounds).filter(|_| is_outside || is_inside && !is_strict)
        {
            return verdict;
        }
        if let (Form::Each(Join::Sum, Node::ONE), Some(Ok(size))) =
            (self.form(open), bound.to_i128().map(usize::try_from))
        {
            let is_longer = self.exists(if is_upper {
                size
            } else {
                size.saturating_sub(1)
            });
            return if is_upper {
                self.not(is_longer)
            } else {
                is_longer
            };
        }
        let bound = self.number(bound);
        let test = if is_strict { Test::Less } else { Test::AtMost };
        let mut holds = |folds: &mut Folds, value: Node| {
            if is_upper {
                folds.test(test, value, bound)
            } else {
                folds.test(test, bound, value)
            }
        };
        // A bound on an extreme is a bound on every value, or on some value, which needs no running extreme.
        if let Some((join, inner)) = self.extreme(open) {
            let some = self.of_values(inner, join, Join::Any, &mut |_, _| Node::TRUE);
            let each = self.of_values(
                inner,
                join,
                if is_upper == (join == Join::Max) {
                    Join::All
                } else {
                    Join::Any
                },
                &mut holds,
            );
            return self.and(some, each);
        }
        self.plain(
            Op::Test(test),
            if is_upper {
                smallvec![open, bound]
            } else {
                smallvec![bound, open]
            },
        )
    }

    /// Whether a node is a largest or a least of values that all exist, and the join of those values.
    fn extreme(&self, node: Node) -> Option<(Join, Node)> {
        let inner = if let Form::Settle(inner) = *self.form(node) {
            inner
        } else {
            node
        };
        let mut seek = inner;
        loop {
            seek = match *self.form(seek) {
                Form::Each(join, _)
                | Form::Join(join, _)
                | Form::Scan {
                    each: Some((join, _)),
                    ..
                } => {
                    return Some((join, inner)).filter(|_| {
                        matches!(join, Join::Max | Join::Min) && !self.bounds(inner).may_miss
                    });
                }
                Form::Delay(_, part) | Form::Let { body: part, .. } if inner != node => part,
                _ => return None,
            }
        }
    }

    /// Joins a test of each value that goes into an extreme.
    fn of_values(
        &mut self,
        node: Node,
        extreme: Join,
        join: Join,
        test: &mut dyn FnMut(&mut Folds, Node) -> Node,
    ) -> Node {
        let mut inner = |folds: &mut Folds, part| {
            crate::counting::budget::deeper(|| folds.of_values(part, extreme, join, test))
        };
        match self.form(node).clone() {
            Form::Nothing => self.identity(join),
            Form::Join(same, parts) if same == extreme => {
                let parts: Nodes = parts.iter().map(|part| inner(self, *part)).collect();
                self.join(join, &parts)
            }
            Form::Each(same, body) if same == extreme => {
                let body = inner(self, body);
                self.each(join, body)
            }
            Form::Scan {
                total,
                var,
                update,
                each: Some((same, body)),
            } if same == extreme => {
                let each = Some((join, inner(self, body)));
                self.store(Form::Scan {
                    total,
                    var,
                    update,
                    each,
                })
            }
            Form::Delay(entries, part) => {
                let part = inner(self, part);
                self.delay(entries, part)
            }
            Form::Let { var, value, body } => {
                let body = inner(self, body);
                self.bind(var, value, body)
            }
            Form::If(guard, then, otherwise) => {
                let (then, otherwise) = (inner(self, then), inner(self, otherwise));
                self.choose(guard, then, otherwise)
            }
            _ => test(self, node),
        }
    }

    /// Takes the whole part that is already known out of a key, so that a mean need not keep it in the state.
    pub fn detach(&mut self, node: Node) -> (Number, Node) {
        if let Form::If(test, key, Node::NOTHING) = *self.form(node) {
            let (known, rest) = self.detach(key);
            return (known, self.choose(test, rest, Node::NOTHING));
        }
        match self.split(node) {
            (known, terms) if known.is_integer() && !known.is_zero() => {
                (known, self.linear(Number::ZERO, terms))
            }
            _ => (Number::ZERO, node),
        }
    }
}

/// A test whose outcome the bounds have settled. One that would be true stays open while its value may not exist.
pub(super) fn verdict(holds: bool, bounds: Bounds) -> Option<Node> {
    if holds {
        (!bounds.may_miss).then_some(Node::TRUE)
    } else {
        Some(Node::FALSE)
    }
}
