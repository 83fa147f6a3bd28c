//! A sequence with constant coefficients, taken apart by the roots of its characteristic polynomial.
//! These are the facts that its formula, its exponential series and its explanation are made of.

use itertools::Itertools;
use num_integer::Integer;

use crate::counting::algebra::attempt::{OrDecline, decline, require};
use crate::counting::algebra::rational::{Factor, Univariate, combination};
use crate::counting::algebra::recurrent::Recurrent;
use crate::counting::algebra::surd::Surd;
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// A periodic part with more numbers in it than this is no formula.
const LARGEST_TABLE: usize = 1200;

/// The sequence is the sum of these, from `from` on.
#[derive(Clone)]
pub(super) struct Modes {
    pub from: i64,
    /// Largest first. They include 1 and -1 unless there is a longer period.
    pub powers: Vec<Power>,
    pub pairs: Vec<Pair>,
    /// What the roots of unity add: a polynomial for each residue class of n.
    pub classes: Vec<Univariate>,
}

/// `multiple(n) * root^n`
#[derive(Clone)]
pub(super) struct Power {
    pub root: Number,
    pub multiple: Univariate,
}

/// `(plain(n) + rooted(n) * sqrt(d)) * root^n`, and the same with each `sqrt(d)` negated.
#[derive(Clone)]
pub(super) struct Pair {
    pub root: Root,
    pub plain: Univariate,
    pub rooted: Univariate,
}

/// `middle + spread * sqrt(radicand)`, with a positive spread.
#[derive(Clone, PartialEq)]
pub(super) struct Root {
    pub middle: Number,
    pub spread: Number,
    pub radicand: Number,
}

impl Root {
    /// The larger root of an irreducible polynomial. Declines unless it is a real quadratic one.
    pub fn of(polynomial: &Univariate) -> Result<Root> {
        let [c, b, a] = &polynomial[..] else {
            return decline();
        };
        let middle = -&b.over(&(a + a))?;
        let gap = Surd::sqrt(&(&(&middle * &middle) - &c.over(a)?))?;
        let (radicand, spread) = gap.terms().next().or_decline()?;
        Ok(Root {
            middle,
            spread: spread.clone(),
            radicand: radicand.clone().into(),
        })
    }

    /// The values of `root^n + conjugate^n`, and of `sqrt(d) * (root^n - conjugate^n)`.
    fn basis(&self, indices: &[i64]) -> Result<[Vec<Number>; 2]> {
        let gap = Surd::sqrt(&self.radicand)?;
        let root = &Surd::from(self.middle.clone()) + &gap.scaled(&self.spread);
        let conjugate = &Surd::from(self.middle.clone()) - &gap.scaled(&self.spread);
        let mut sums = Vec::new();
        let mut differences = Vec::new();
        for n in indices {
            let own = root.pow(&(*n).into())?;
            let other = conjugate.pow(&(*n).into())?;
            sums.push((&own + &other).to_number().or_decline()?);
            differences.push((&gap * &(&own - &other)).to_number().or_decline()?);
        }
        Ok([sums, differences])
    }
}

/// The root of a linear factor.
pub(super) fn linear_root(factor: &Factor) -> Option<Number> {
    let [constant, slope] = &factor.polynomial[..] else {
        return None;
    };
    (-constant).over(slope).ok()
}

impl Modes {
    /// Declines if a root is not rational, a real quadratic surd, or a root of unity.
    ///
    /// The solutions n^j root^n are a basis of all solutions, so as many terms as the order fix
    /// their multiples. The periodic part is first filtered out, by its own recurrence.
    pub fn of(sequence: &Recurrent) -> Result<Modes> {
        let factors = sequence.constants().or_decline()?.reversed().factors()?;
        let has_long_period = factors.iter().any(|factor| factor.period > Some(2));
        let (periodic, others): (Vec<Factor>, Vec<Factor>) = factors
            .into_iter()
            .partition(|factor| has_long_period && factor.period.is_some());
        let period = periodic.iter().filter_map(|factor| factor.period);
        let period = period.fold(1, |a, b| a.lcm(&b).min(LARGEST_TABLE + 1));
        let depth = periodic
            .iter()
            .map(|factor| factor.times)
            .fold(0, usize::max);
        require(period * depth <= LARGEST_TABLE)?;

        let from = sequence.regular_from();
        let indices = (from..)
            .take(sequence.order().max(period * depth))
            .collect_vec();
        let mut terms = sequence.terms_from(from, indices.len())?;
        let basis = others.iter().map(|factor| basis(factor, &indices));
        let basis = basis.collect::<Result<Vec<_>>>()?.concat();
        let filter = periodic.iter().fold(Univariate::one(), |product, factor| {
            &product * &factor.polynomial.raised(factor.times)
        });
        let filtered = |values: &Vec<Number>| filtered(&filter, &values[..sequence.order()]);
        let multiples = combination(basis.iter().map(filtered).collect(), &filtered(&terms))?;
        for (values, multiple) in basis.iter().zip(&multiples) {
            for (term, value) in terms.iter_mut().zip(values) {
                *term = &*term - &(multiple * value);
            }
        }

        let mut modes = Modes {
            from,
            powers: Vec::new(),
            pairs: Vec::new(),
            classes: Vec::new(),
        };
        modes.share_out(&others, multiples)?;
        if has_long_period {
            modes.classes = classes(from, &terms[..period * depth], period)?;
        }
        Ok(modes)
    }

    /// Takes the multiples in the order of the basis.
    fn share_out(&mut self, factors: &[Factor], multiples: Vec<Number>) -> Result<()> {
        let mut multiples = multiples.into_iter();
        for factor in factors {
            let mut next = || Univariate::new(multiples.by_ref().take(factor.times));
            match linear_root(factor) {
                Some(root) => self.powers.push(Power {
                    root,
                    multiple: next(),
                }),
                None => self.pairs.push(Pair {
                    root: Root::of(&factor.polynomial)?,
                    plain: next(),
                    rooted: next(),
                }),
            }
        }
        self.powers
            .sort_by_key(|power| (-&power.root.abs(), power.root.is_negative()));
        Ok(())
    }
}

/// The values of the solutions that one factor gives.
fn basis(factor: &Factor, indices: &[i64]) -> Result<Vec<Vec<Number>>> {
    let plain: Vec<Vec<Number>> = match linear_root(factor) {
        Some(root) => vec![
            indices
                .iter()
                .map(|n| root.pow(&(*n).into()))
                .try_collect()?,
        ],
        None => Root::of(&factor.polynomial)?.basis(indices)?.into(),
    };
    let mut basis = Vec::new();
    for mut values in plain {
        for _ in 0..factor.times {
            let next = values
                .iter()
                .zip(indices)
                .map(|(a, n)| a * &Number::from(*n))
                .collect();
            basis.push(std::mem::replace(&mut values, next));
        }
    }
    Ok(basis)
}

/// What is left over when a characteristic polynomial's recurrence is applied to some values.
fn filtered(filter: &Univariate, values: &[Number]) -> Vec<Number> {
    let apply = |window: &[Number]| {
        let terms = filter.nonzero_terms();
        terms.fold(Number::ZERO, |sum, (place, a)| &sum + &(a * &window[place]))
    };
    values.windows(filter.len()).map(apply).collect()
}

/// The polynomial through the values in each residue class of n, for values from `from` on.
pub(super) fn classes(from: i64, values: &[Number], period: usize) -> Result<Vec<Univariate>> {
    let class = |residue: i64| {
        let skipped = (residue - from).rem_euclid(period as i64);
        let own = values
            .iter()
            .skip(skipped as usize)
            .step_by(period)
            .cloned();
        Univariate::through(from + skipped, period as i64, &own.collect_vec())
    };
    (0..period as i64).map(class).collect()
}
