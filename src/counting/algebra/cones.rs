//! Counts the solutions of some equations in natural numbers by Brion's theorem, in a time that does
//! not grow with their right-hand sides.
//!
//! The generating function of a polytope's integer points is the sum of those of the cones at its
//! corners. In a cone the unknowns that are not basic are free, but for the remainders that keep the
//! basic ones whole, so its function is a short sum over a product of factors 1 - x^a. Each point is
//! given the weight exp(t h), where its *height* h is a random linear form. The count is the sum at
//! t = 0, and so is the sum of the cones' constant terms.
//!
//! For n unknowns and r equations it tries C(n, r) corners, and a true one costs (n - r)^3.

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::lattice::Affine;
use super::tableau::Tableau;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::{LargePrimes, Montgomery};

/// A corner with a larger scale has too many remainders to go through.
const LARGEST_SCALE: i128 = 64;

/// The first terms of a power series in t, from the constant on.
type Terms = Vec<u64>;

/// The solutions must be finitely many, and their number must have no more than so many bits. It
/// may give up.
pub(crate) fn count_by_cones(unknowns: usize, equations: &[Affine], bits: f64) -> Result<BigUint> {
    let Some(tableau) = Tableau::of(unknowns, equations)? else {
        return Ok(BigUint::ZERO);
    };
    let mut corners = Vec::new();
    let bytes_each = (tableau.rows.len() * (unknowns + 4) * size_of::<i128>()) as f64;
    tableau.each_corner(&mut |corner| {
        if corner.scale > LARGEST_SCALE {
            return Err(Fault::outgrown());
        }
        corners.push(corner.clone());
        budget::reserve(corners.len() as f64 * bytes_each, "these corners")
    })?;
    LargePrimes::default().number_from(bits, "adding up the corners", &|modulus| {
        let weights = Weights::new(modulus, &tableau);
        let mut total = 0;
        for corner in &corners {
            budget::poll()?;
            let Some(term) = weights.constant_term(corner) else {
                return Ok(None);
            };
            total = modulus.plus(total, term);
        }
        Ok(Some(total))
    })
}

struct Weights {
    modulus: Montgomery,
    /// For each column, what 1 more of its unknown adds to the height. The first has no unknown.
    heights: Vec<u64>,
    /// 1 / k!, for one k more than a series has terms.
    reciprocals: Vec<u64>,
}

impl Weights {
    fn new(modulus: Montgomery, tableau: &Tableau) -> Weights {
        // Inverses are as good as random, and differ from prime to prime.
        let height = |column: u64| modulus.inverse(modulus.of(1_000_003 + column.pow(3)));
        let free = tableau.unknowns - tableau.rows.len();
        let mut reciprocals = vec![modulus.of(1)];
        for k in 1..=free + 1 {
            let inverse = modulus.inverse(modulus.of(k as u64));
            reciprocals.push(modulus.times(reciprocals[k - 1], inverse));
        }
        Weights {
            modulus,
            heights: (0..=tableau.unknowns as u64).map(height).collect(),
            reciprocals,
        }
    }

    /// That of the cone at a corner. `None` if one of its edges happens to be level.
    ///
    /// All heights are multiplied by the corner's scale, which leaves the constant term as it is.
    fn constant_term(&self, corner: &Tableau) -> Option<u64> {
        let modulus = self.modulus;
        let remainders_in = |column: usize| {
            let entries = corner.rows.iter().map(|row| row[column]);
            entries.map(|it| it.rem_euclid(corner.scale)).collect_vec()
        };
        let apex = self.exponential(self.height_of_basic(corner, 0), 0);
        // The points so far, by the remainders that they leave on the right-hand sides.
        let mut sums = FxHashMap::from_iter([(remainders_in(0), apex)]);
        let mut periods = Vec::new();
        for column in (1..=corner.unknowns).filter(|column| !corner.basic.contains(column)) {
            let own = modulus.times(self.heights[column], modulus.of_signed(corner.scale));
            let slope = modulus.minus(own, self.height_of_basic(corner, column));
            let step = remainders_in(column);
            let period = corner.scale / step.iter().fold(corner.scale, |gcd, it| it.gcd(&gcd));
            periods.push(modulus.times(slope, modulus.of_signed(period)));
            if period == 1 {
                continue;
            }
            let factor = self.exponential(slope, 0);
            let mut further: FxHashMap<Vec<i128>, Terms> = FxHashMap::default();
            for (mut remainders, mut terms) in sums {
                for _ in 0..period {
                    let sum = further.entry(remainders.clone());
                    self.add(sum.or_insert_with(|| vec![0; terms.len()]), &terms);
                    terms = self.product(&terms, &factor);
                    for (remainder, step) in remainders.iter_mut().zip(&step) {
                        *remainder = (*remainder - step).rem_euclid(corner.scale);
                    }
                }
            }
            sums = further;
        }
        match sums.remove(&vec![0; corner.rows.len()]) {
            Some(terms) => self.constant_of_quotient(terms, &periods),
            None => Some(0),
        }
    }

    /// The height of the basic unknowns, if they were the entries of this column.
    fn height_of_basic(&self, corner: &Tableau, column: usize) -> u64 {
        let modulus = self.modulus;
        let rows = corner.rows.iter().zip(&corner.basic);
        rows.fold(0, |height, (row, basic)| {
            let more = modulus.times(self.heights[*basic], modulus.of_signed(row[column]));
            modulus.plus(height, more)
        })
    }

    /// The constant term of a series over 1 - exp(a t) for each a, which is -a t times a series that
    /// starts with 1. `None` if some a is 0.
    fn constant_of_quotient(&self, mut terms: Terms, periods: &[u64]) -> Option<u64> {
        let modulus = self.modulus;
        let mut divisor = modulus.of(1);
        for period in periods {
            divisor = modulus.times(divisor, modulus.minus(0, *period));
            let mut unit = self.exponential(*period, 1).split_off(1);
            unit.reverse();
            for at in 1..terms.len() {
                terms[at] = modulus.minus(terms[at], modulus.dot(&terms[..at], &unit));
            }
        }
        (divisor != 0).then(|| modulus.times(terms[periods.len()], modulus.inverse(divisor)))
    }

    /// The sum of (a t)^k / (k + shift)!, for a shift of 0 or 1.
    fn exponential(&self, a: u64, shift: usize) -> Terms {
        let modulus = self.modulus;
        let powers = std::iter::successors(Some(modulus.of(1)), |it| Some(modulus.times(*it, a)));
        let reciprocals = &self.reciprocals[shift..][..self.reciprocals.len() - 1];
        let terms = reciprocals.iter().zip(powers);
        terms.map(|(it, power)| modulus.times(*it, power)).collect()
    }

    fn add(&self, sum: &mut [u64], more: &[u64]) {
        for (term, more) in sum.iter_mut().zip(more) {
            *term = self.modulus.plus(*term, *more);
        }
    }

    fn product(&self, a: &[u64], b: &[u64]) -> Terms {
        let backwards = b.iter().rev().copied().collect_vec();
        let term = |last: usize| self.modulus.dot(&a[..=last], &backwards);
        (0..a.len()).map(term).collect()
    }
}
