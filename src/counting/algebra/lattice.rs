//! The integer points that meet some linear equations and inequalities.
//!
//! The equations are eliminated exactly, by Euclid's algorithm on columns, which leaves each unknown
//! as an integer combination of a few free ones. Fourier and Motzkin's elimination then bounds each
//! of those by the ones before it. Counting walks through all but the last one or two.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use num_integer::Integer;
use rustc_hash::FxHashMap;

use crate::counting::budget;
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::number::Number;

/// The elimination gives up rather than combine more pairs of bounds than this for one unknown.
const MOST_PAIRS: usize = 20_000;

/// The search for single points gives up after so many values that lead to none.
const MOST_DEAD_ENDS: usize = 1_000_000;

/// A sum of multiples of some integers, plus a constant.
#[derive(Clone)]
pub(crate) struct Affine {
    pub times: Vec<i128>,
    pub constant: i128,
}

/// Conditions that leave a finite number of points.
#[derive(Clone, Default)]
pub(crate) struct Constraints {
    /// Each of these is 0.
    pub equations: Vec<Affine>,
    /// None of these is negative.
    pub inequalities: Vec<Affine>,
}

pub(crate) struct Points {
    /// The quantities that were asked for, in terms of the free unknowns. The first depends on the
    /// first of those at most.
    quantities: Vec<Affine>,
    /// For each free unknown, the inequalities in which it is the last.
    bounds: Vec<Vec<Affine>>,
}

/// Too large a number makes the method give up.
fn checked(number: Option<i128>) -> Result<i128> {
    number.ok_or_else(Fault::outgrown)
}

/// `start + a * b`
pub(super) fn add_product(start: i128, a: i128, b: i128) -> Result<i128> {
    checked(a.checked_mul(b).and_then(|more| more.checked_add(start)))
}

impl Affine {
    /// One of so many unknowns, plus a constant.
    pub fn unknown(at: usize, unknowns: usize, constant: i128) -> Affine {
        let times = (0..unknowns).map(|other| i128::from(other == at)).collect();
        Affine { times, constant }
    }

    pub fn negated(&self) -> Affine {
        Affine {
            times: self.times.iter().map(|times| -times).collect(),
            constant: -self.constant,
        }
    }

    /// Its value, where the first unknowns have these values and the others are 0.
    fn at(&self, values: &[i128]) -> Result<i128> {
        let mut terms = self.times.iter().zip(values);
        terms.try_fold(self.constant, |sum, (a, b)| add_product(sum, *a, *b))
    }
}

impl Points {
    /// The points with so many coordinates, or `None` if the elimination shows that there are none.
    pub fn of(
        unknowns: usize,
        constraints: &Constraints,
        quantities: &[Affine],
    ) -> Result<Option<Points>> {
        let mut rows = [
            quantities,
            &constraints.inequalities,
            &constraints.equations,
        ]
        .concat();
        let mut free = unknowns;
        for _ in &constraints.equations {
            let last = rows.len() - 1;
            let times = gather(&mut rows, last, 0)?;
            let constant = rows[last].constant;
            if !constant.is_multiple_of(&times) {
                return Ok(None);
            }
            rows.pop();
            if times != 0 {
                for row in &mut rows {
                    row.constant =
                        add_product(row.constant, row.times.remove(0), -constant / times)?;
                }
                free -= 1;
            }
        }
        // In echelon form each row brings in one more free unknown at most.
        let mut settled = 0;
        for row in 0..rows.len() {
            settled += usize::from(gather(&mut rows, row, settled)? != 0);
        }
        let inequalities = rows.split_off(quantities.len());
        Ok(bounds_of_each(inequalities, free)?.map(|bounds| Points {
            quantities: rows,
            bounds,
        }))
    }

    /// How many unknowns are free.
    pub fn dimension(&self) -> usize {
        self.bounds.len()
    }

    /// Whether the first quantity differs between points, as far as the equations say.
    pub fn is_first_quantity_free(&self) -> bool {
        let times = self
            .quantities
            .first()
            .and_then(|first| first.times.first());
        times.is_some_and(|times| *times != 0)
    }

    /// How many of the last free unknowns a count need not walk through.
    pub fn counted_at_once(&self) -> usize {
        let Some(last) = self.bounds.last() else {
            return 0;
        };
        let is_unit = |bound: &Affine| bound.times.last().is_some_and(|times| times.abs() == 1);
        let at_once = if last.iter().all(is_unit) { 2 } else { 1 };
        at_once.min(self.dimension())
    }

    /// A guess at how many values the first few free unknowns have together, from the middle ones.
    pub fn estimate(&self, walked: usize) -> Result<f64> {
        let mut values = Vec::new();
        let mut estimate = 1.0;
        while values.len() < walked {
            let (least, most) = self.range(&values)?.into_inner();
            if least > most {
                break;
            }
            estimate *= most as f64 - least as f64 + 1.0;
            values.push(least.midpoint(most));
        }
        Ok(estimate)
    }

    /// Gives the first few free unknowns values in every way, and hands over the quantities with
    /// the number of points that go on from there. Only those that depend on no later one are right.
    pub fn walk(
        &self,
        walked: usize,
        take: &mut dyn FnMut(&[i128], Number) -> Result<()>,
    ) -> Result<()> {
        self.each_start(&mut Vec::new(), walked, &mut |values| {
            let points = self.count_from(values)?;
            if points.is_zero() {
                return Ok(());
            }
            let quantities = self.quantities.iter().map(|quantity| quantity.at(values));
            take(&quantities.collect::<Result<Vec<_>>>()?, points)
        })
    }

    /// The values that the first quantity takes. One point for each is enough, and the bounds lead
    /// to it almost without turning back.
    pub fn values_of_first(&self) -> Result<Vec<i128>> {
        let first = self
            .quantities
            .first()
            .or_internal("a quantity was asked for")?;
        let mut found = Vec::new();
        let mut dead_ends = 0;
        let walked = usize::from(self.is_first_quantity_free());
        self.each_start(&mut Vec::new(), walked, &mut |values| {
            if self.leads_to_a_point(values, &mut dead_ends)? {
                found.push(first.at(values)?);
            }
            budget::reserve(size_of_val(&found[..]) as f64, "the values")
        })?;
        Ok(found)
    }

    fn leads_to_a_point(&self, values: &mut Vec<i128>, dead_ends: &mut usize) -> Result<bool> {
        if values.len() == self.dimension() {
            return Ok(true);
        }
        for value in self.range(values)? {
            budget::poll()?;
            values.push(value);
            let is_found = self.leads_to_a_point(values, dead_ends)?;
            values.pop();
            if is_found {
                return Ok(true);
            }
            *dead_ends += 1;
            if *dead_ends > MOST_DEAD_ENDS {
                return Err(Fault::outgrown());
            }
        }
        Ok(false)
    }

    fn each_start(
        &self,
        values: &mut Vec<i128>,
        length: usize,
        take: &mut dyn FnMut(&mut Vec<i128>) -> Result<()>,
    ) -> Result<()> {
        budget::poll()?;
        if values.len() >= length {
            return take(values);
        }
        for value in self.range(values)? {
            values.push(value);
            self.each_start(values, length, take)?;
            values.pop();
        }
        Ok(())
    }

    /// The points whose first free unknowns have these values.
    fn count_from(&self, values: &mut Vec<i128>) -> Result<Number> {
        let left = self.dimension() - values.len();
        if left == 0 {
            return Ok(Number::ONE);
        }
        if left > self.counted_at_once() {
            let mut total = Number::ZERO;
            self.each_start(values, values.len() + 1, &mut |values| {
                total = &total + &self.count_from(values)?;
                Ok(())
            })?;
            return Ok(total);
        }
        let (least, most) = self.range(values)?.into_inner();
        if least > most {
            return Ok(Number::ZERO);
        }
        if left == 1 {
            return Ok(checked(most.checked_sub(least - 1))?.into());
        }
        self.count_polygon(values, least, most)
    }

    /// The same, for the last two free unknowns, with the first of them in a range. The points over
    /// each value are a concave function of it, so if three of those are in line, all are.
    fn count_polygon(&self, values: &mut Vec<i128>, least: i128, most: i128) -> Result<Number> {
        let mut over = |value: i128| {
            values.push(value);
            let points = self.count_from(values);
            values.pop();
            points
        };
        // Two values are always in line, so the middle is strictly between any others.
        let middle = least + (most - least) / 2;
        let first = over(least)?;
        let last = over(most)?;
        let rise_to_middle = &(&over(middle)? - &first) * &(most - least).into();
        if rise_to_middle == &(&last - &first) * &(middle - least).into() {
            return (&(&first + &last) * &(most - least + 1).into()).over(&2.into());
        }
        let earlier = self.count_polygon(values, least, middle)?;
        Ok(&earlier + &self.count_polygon(values, middle + 1, most)?)
    }

    /// The values that the next free unknown can have after these.
    fn range(&self, values: &[i128]) -> Result<RangeInclusive<i128>> {
        let mut least = None;
        let mut most = None;
        for bound in &self.bounds[values.len()] {
            let times = bound.times[values.len()];
            let limit = Integer::div_floor(&bound.at(values)?, &times.abs());
            if times > 0 {
                least = least.max(Some(checked(limit.checked_neg())?));
            } else {
                most = Some(most.map_or(limit, |most: i128| most.min(limit)));
            }
        }
        let (least, most) = least.zip(most).or_internal("the points are bounded")?;
        Ok(least..=most)
    }
}

/// Changes the unknowns from `first` on so that one row has only the first of them, and gives its
/// coefficient. Each change adds a multiple of one column to another, so no point is lost.
fn gather(rows: &mut [Affine], row: usize, first: usize) -> Result<i128> {
    for other in first + 1..rows[row].times.len() {
        while rows[row].times[other] != 0 {
            budget::poll()?;
            let quotient = rows[row].times[first] / rows[row].times[other];
            for Affine { times, .. } in rows.iter_mut() {
                times[first] = add_product(times[first], -quotient, times[other])?;
                times.swap(first, other);
            }
        }
    }
    Ok(rows[row].times.get(first).map_or(0, |times| *times))
}

/// An inequality, and which of the given ones were added up to make it.
struct Derived {
    bound: Affine,
    /// A bit for each. Past 128 they share bits, which only lets more inequalities be kept.
    sources: u128,
}

/// The inequalities that bound each unknown by those before it. `None` if they contradict each
/// other.
///
/// By Chernikov's rule, once k unknowns are gone, a sum of more than k + 1 of the given inequalities
/// follows from the other sums.
fn bounds_of_each(given: Vec<Affine>, unknowns: usize) -> Result<Option<Vec<Vec<Affine>>>> {
    let as_derived = |(bound, at): (Affine, u32)| Derived {
        bound,
        sources: 1_u128.rotate_left(at),
    };
    let mut inequalities = given.into_iter().zip(0..).map(as_derived).collect_vec();
    let mut bounds = Vec::new();
    for last in (0..unknowns).rev() {
        let (own, mut others): (Vec<Derived>, Vec<Derived>) = tightest(inequalities)
            .into_iter()
            .partition(|it| it.bound.times[last] != 0);
        for other in &mut others {
            other.bound.times.pop();
        }
        let (lower, upper): (Vec<&Derived>, Vec<&Derived>) =
            own.iter().partition(|it| it.bound.times[last] > 0);
        if lower.len() * upper.len() > MOST_PAIRS {
            return Err(Fault::outgrown());
        }
        for (lower, upper) in iproduct!(lower, upper) {
            budget::poll()?;
            let sources = lower.sources | upper.sources;
            if sources.count_ones() as usize <= unknowns - last + 1 {
                let bound = without_unknown(last, &lower.bound, &upper.bound)?;
                others.push(Derived { bound, sources });
            }
        }
        bounds.push(own.into_iter().map(|it| it.bound).collect());
        inequalities = others;
    }
    if inequalities.iter().any(|it| it.bound.constant < 0) {
        return Ok(None);
    }
    bounds.reverse();
    Ok(Some(bounds))
}

/// The sum of multiples of a lower and an upper bound on the last unknown in which that cancels.
fn without_unknown(last: usize, lower: &Affine, upper: &Affine) -> Result<Affine> {
    let combined = |of_lower: i128, of_upper: i128| {
        let part = add_product(0, of_lower, -upper.times[last])?;
        add_product(part, of_upper, lower.times[last])
    };
    let times = (0..last).map(|at| combined(lower.times[at], upper.times[at]));
    Ok(Affine {
        times: times.try_collect()?,
        constant: combined(lower.constant, upper.constant)?,
    })
}

/// Divides each inequality by its coefficients' common factor, and keeps the strongest of those
/// that are then parallel. It stands for them all, so it has only the sources that they share.
fn tightest(inequalities: Vec<Derived>) -> Vec<Derived> {
    let mut strongest: FxHashMap<Vec<i128>, (i128, u128)> = FxHashMap::default();
    for Derived { bound, sources } in inequalities {
        let factor = bound.times.iter().fold(0, |factor, it| it.gcd(&factor));
        let factor = factor.max(1);
        let times = bound.times.iter().map(|times| times / factor).collect();
        let (least, shared) = strongest.entry(times).or_insert((i128::MAX, sources));
        *least = Integer::div_floor(&bound.constant, &factor).min(*least);
        *shared &= sources;
    }
    let derived = |(times, (constant, sources))| Derived {
        bound: Affine { times, constant },
        sources,
    };
    strongest.into_iter().map(derived).collect()
}
