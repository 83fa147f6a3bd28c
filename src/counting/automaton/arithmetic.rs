//! Constructors for sums, products and remainders, which keep a number only as exactly as it is
//! needed.

use smallvec::{SmallVec, smallvec};

use super::form::{Form, Join, Scan};
use super::node::{Node, Nodes};
use super::store::Store;
use crate::counting::algebra::Surd;
use crate::counting::fault::Result;
use crate::counting::measure::Op;
use crate::counting::number::Number;
use crate::counting::value::{Exact, Value};

/// Nodes, each with its factor.
pub(super) type Terms = SmallVec<[(Node, Number); 4]>;

impl Store {
    /// A constant plus a sum of multiples. Constants rise to the top, where prefixes with equal
    /// totals meet.
    pub(super) fn linear(
        &mut self,
        mut constant: Number,
        terms: impl IntoIterator<Item = (Node, Number)>,
    ) -> Node {
        let mut flat = Terms::new();
        for (node, factor) in terms {
            match self.form(node) {
                Form::Const(Exact(Value::Number(number))) => {
                    constant = &constant + &(number * &factor);
                }
                Form::Const(Exact(Value::Surd(_))) => flat.push((node, factor)),
                Form::Const(..) | Form::Fail(_) => return self.not_a_number(node),
                Form::Linear(inner, terms) => {
                    constant = &constant + &(inner * &factor);
                    flat.extend(terms.iter().map(|(term, inner)| (*term, inner * &factor)));
                }
                _ => flat.push((node, factor)),
            }
        }
        if flat.iter().any(|(node, _)| self.is_constant(*node)) {
            self.gather_roots(&mut constant, &mut flat);
        }
        collect_like_terms(&mut flat);
        // Zero times an error, or times a value that does not exist, is not zero.
        flat.retain(|(node, factor)| !factor.is_zero() || !self.bounds(*node).is_sure_number());
        match &flat[..] {
            [] => self.number(constant),
            [(root, _)] if self.is_constant(*root) => *root,
            [(only, Number::Small(1))] if constant.is_zero() && self.bounds(*only).is_number => {
                *only
            }
            _ => self.intern(Form::Linear(constant, flat.into_iter().collect())),
        }
    }

    /// Adds the irrational constants among the terms to `constant`. If that sum is irrational too,
    /// it becomes one term with the factor 1, and `constant` becomes 0.
    #[cold]
    fn gather_roots(&mut self, constant: &mut Number, terms: &mut Terms) {
        let mut sum = Surd::from(constant.clone());
        terms.retain(|(node, factor)| {
            let Some(Value::Surd(root)) = self.value(*node) else {
                return true;
            };
            sum = &sum + &root.scaled(factor);
            false
        });
        match sum.to_number() {
            Some(rational) => *constant = rational,
            None => {
                *constant = Number::ZERO;
                terms.push((self.constant(sum.into()), Number::ONE));
            }
        }
    }

    /// What any arithmetic makes of a constant that is no number: an error, or a missing value.
    fn not_a_number(&mut self, node: Node) -> Node {
        self.apply_plainly(Op::Negate, smallvec![node])
    }

    /// Any node as a constant and some terms.
    pub(super) fn split(&self, node: Node) -> (Number, Terms) {
        match self.form(node) {
            Form::Const(Exact(Value::Number(number))) => (number.clone(), Terms::new()),
            Form::Linear(constant, terms) => (constant.clone(), terms.iter().cloned().collect()),
            _ => (Number::ZERO, smallvec![(node, Number::ONE)]),
        }
    }

    /// A product, as one constant factor times the sorted parts that are still open.
    pub(super) fn product(&mut self, parts: &[Node]) -> Node {
        let mut factor = Number::ONE;
        let mut open = Nodes::new();
        for mut part in parts.iter().copied() {
            match self.form(part) {
                Form::Const(Exact(Value::Number(number))) => {
                    factor = &factor * number;
                    continue;
                }
                Form::Const(Exact(Value::Surd(_))) => {}
                Form::Const(..) | Form::Fail(_) => return self.not_a_number(part),
                Form::Linear(Number::Small(0), terms) if terms.len() == 1 => {
                    let (term, multiple) = &terms[0];
                    factor = &factor * multiple;
                    part = *term;
                }
                _ => {}
            }
            match self.form(part) {
                Form::Join(Join::Product, inner) => open.extend_from_slice(inner),
                _ => open.push(part),
            }
        }
        open.sort_unstable();
        let rest = match open[..] {
            [] => Node::ONE,
            [only] => only,
            // Irrational factors wait here until the others are known.
            _ if open.iter().all(|part| self.is_constant(*part)) => {
                self.apply_plainly(Op::Multiply, open)
            }
            _ => self.intern(Form::Join(Join::Product, open)),
        };
        self.linear(Number::ZERO, [(rest, factor)])
    }

    /// The value of `modulus`, if it is a positive integer and `node` is an integer.
    pub(super) fn integer_modulus(&self, node: Node, modulus: Node) -> Option<Number> {
        let modulus = self.as_number(modulus)?;
        let fits =
            modulus.is_integer() && *modulus > Number::ZERO && self.bounds(node).is_integer();
        fits.then(|| modulus.clone())
    }

    /// A remainder. The constant and the factors of a sum are reduced first, so a running total
    /// has no more states than the modulus.
    pub(super) fn modulo(&mut self, node: Node, modulus: Node) -> Node {
        let Some(divisor) = self.integer_modulus(node, modulus) else {
            return self.apply_plainly(Op::Modulo, smallvec![node, modulus]);
        };
        let reduced = match self.reduce_coefficients(node, &divisor) {
            Ok(reduced) => reduced,
            Err(fault) => return self.outcome(Err(fault)),
        };
        let bounds = self.bounds(reduced);
        if bounds.least >= 0 && bounds.is_below(&divisor) {
            return reduced;
        }
        self.apply_plainly(Op::Modulo, smallvec![reduced, modulus])
    }

    fn reduce_coefficients(&mut self, node: Node, modulus: &Number) -> Result<Node> {
        let (constant, mut terms) = self.split(node);
        for (_, factor) in &mut terms {
            *factor = factor.modulo(modulus)?;
        }
        Ok(self.linear(constant.modulo(modulus)?, terms))
    }

    /// A remainder, taken at every level of the node, so that entries with one remainder are one
    /// class. Sums, products and powers of integers all respect congruence.
    pub(super) fn deep_modulo(&mut self, node: Node, modulus: Node) -> Node {
        let congruent = self.rewrite(node, &mut |store, part| store.congruent(part, modulus));
        self.modulo(congruent, modulus)
    }

    /// A node with the same remainder. `None` leaves it to its parts.
    fn congruent(&mut self, node: Node, modulus: Node) -> Option<Node> {
        if self.integer_modulus(node, modulus).is_none() {
            return Some(node);
        }
        match *self.form(node) {
            Form::Linear(..)
            | Form::Delay(..)
            | Form::Join(Join::Product, _)
            | Form::Each(Join::Sum | Join::Product, _)
            | Form::If(..) => None,
            // An update that takes another remainder needs more of the total than this one keeps.
            Form::Scan(scan @ Scan { each: None, .. })
                if matches!(self.form(scan.update), Form::Linear(..)) =>
            {
                let update = self.modulo(scan.update, modulus);
                Some(self.intern(Form::Scan(Scan { update, ..scan })))
            }
            Form::Apply(Op::Power, ref parts) => {
                let base = parts[0];
                let exponent = parts[1];
                let base = self.deep_modulo(base, modulus);
                let power = self.apply_plainly(Op::Power, smallvec![base, exponent]);
                Some(self.modulo(power, modulus))
            }
            Form::Const(..) | Form::Read { .. } => Some(self.modulo(node, modulus)),
            _ => Some(node),
        }
    }

    /// Splits a key into the integer that is already known and the rest, so that a mean need not
    /// keep the first in its state.
    pub fn detach_known(&mut self, node: Node) -> (Number, Node) {
        if let Form::If(test, key, Node::NOTHING) = *self.form(node) {
            let (known, rest) = self.detach_known(key);
            return (known, self.choose(test, rest, Node::NOTHING));
        }
        let (known, terms) = self.split(node);
        if !known.is_integer() || known.is_zero() {
            return (Number::ZERO, node);
        }
        (known, self.linear(Number::ZERO, terms))
    }
}

/// Sorts the terms, and adds up the factors of each node.
fn collect_like_terms(terms: &mut Terms) {
    terms.sort_unstable_by_key(|(node, _)| *node);
    terms.dedup_by(|(node, factor), (kept, total)| {
        if node != kept {
            return false;
        }
        *total = &*total + &*factor;
        true
    });
}
