//! The points whose names leave given remainders.
//!
//! A test such as `a + b in even` is never settled on a region. But it has one value on each coset
//! of its period, and a coset is again all the points of a box, in steps of that period.

use itertools::Itertools;
use num_integer::Integer;

use super::code::Code;
use super::interval::{Interval, Region};
use super::polygon::Inequalities;
use crate::counting::measure::{Member, Op, Reduce, Sort, Term, Test};
use crate::counting::value::{Kind, Value};

const MOST_COSETS: i128 = 2000;

/// Each name is its remainder plus the period times a new name.
pub(super) struct Coset {
    period: i128,
    remainders: Vec<i128>,
    /// What is left of the condition, in the new names.
    pub condition: Term,
    pub code: Code,
    /// The same, if it is linear.
    pub inequalities: Option<Inequalities>,
}

impl Coset {
    /// The cosets that pass the periodic tests. `None` if the rest is beyond intervals.
    pub fn all(condition: &Term, whole: &[Interval]) -> Option<Vec<Coset>> {
        let names = u32::try_from(whole.len()).ok()?;
        let is_short = |period: &i128| period.checked_pow(names).is_some_and(|n| n <= MOST_COSETS);
        let mut period = 1;
        let mut periodic = Vec::new();
        let mut rest = Vec::new();
        for test in condition.conjuncts() {
            match period_of(test).map(|own| own.lcm(&period)).filter(is_short) {
                Some(common) => {
                    period = common;
                    periodic.push(test.clone());
                }
                None => rest.push(test.clone()),
            }
        }
        let periodic = Term::all(periodic);
        let rest = Term::all(rest);
        let mut cosets = Vec::new();
        for remainders in whole.iter().map(|_| 0..period).multi_cartesian_product() {
            let member = Member::of(remainders.iter().copied().map(Value::number));
            if periodic.evaluate(&member).ok()?.as_bool().ok()?
                && let Some(region) = in_steps(whole, period, &remainders)
            {
                let condition = in_new_names(&rest, period, &remainders);
                cosets.push(Coset {
                    period,
                    remainders,
                    code: Code::of_test(&condition, &region)?,
                    inequalities: Inequalities::of(&condition, &region),
                    condition,
                });
            }
        }
        Some(cosets)
    }

    /// Its points in a region, in the new names, if it has any.
    pub fn part_of(&self, region: &[Interval]) -> Option<Region> {
        in_steps(region, self.period, &self.remainders)
    }

    /// A guess at how many regions will be looked at within this one.
    pub fn guess(&self, region: &[Interval]) -> f64 {
        let size = |name: usize| region[name].size() as f64;
        if let Some(inequalities) = &self.inequalities {
            let widest_first = inequalities.open_names(region).into_iter().rev();
            return widest_first.skip(2).map(size).product();
        }
        let sizes = (0..region.len()).map(size);
        let volume: f64 = sizes.clone().product();
        if self.code.has_thin_edge() {
            volume / sizes.fold(1.0, f64::max)
        } else {
            volume
        }
    }
}

fn in_steps(region: &[Interval], period: i128, remainders: &[i128]) -> Option<Region> {
    let steps = |(range, remainder): (&Interval, &i128)| {
        let low = -(remainder - range.low).div_euclid(period);
        let high = (range.high - remainder).div_euclid(period);
        (low <= high).then_some(Interval { low, high })
    };
    region.iter().zip(remainders).map(steps).collect()
}

fn in_new_names(test: &Term, period: i128, remainders: &[i128]) -> Term {
    if period == 1 {
        return test.clone();
    }
    let old_name = |(position, remainder): (usize, &i128)| {
        let name = Term::Entries(Sort::Number).at(position + 1);
        let multiple = Term::of(Op::Multiply, [Term::number(period), name]);
        Term::of(Op::Add, [multiple, Term::number(*remainder)])
    };
    test.with_entries(&remainders.iter().enumerate().map(old_name).collect_vec())
}

/// A period of a test that reads only the remainders of polynomials, if it has a short one.
fn period_of(test: &Term) -> Option<i128> {
    let mut period = 1;
    let rest = test.rewrite(&mut |part| {
        let modulus = modulus_of(part).filter(|modulus| (1..=MOST_COSETS).contains(modulus))?;
        period = Some(modulus.lcm(&period)).filter(|common| *common <= MOST_COSETS)?;
        Some(Term::TRUE)
    });
    (!rest.reads_member()).then_some(period)
}

/// The m of `x mod m`, `m divides x` or `x in even`, where x is a polynomial.
fn modulus_of(term: &Term) -> Option<i128> {
    let Term::Apply(op, sides) = term else {
        return None;
    };
    match (op, &sides[..]) {
        (Op::Modulo, [number, modulus]) | (Op::Test(Test::Divides), [modulus, number]) => {
            let modulus = modulus.constant()?.to_i128()?;
            is_polynomial(number).then_some(modulus)
        }
        (
            Op::Test(Test::In | Test::NotIn),
            [number, Term::Const(Value::Kind(Kind::Even | Kind::Odd))],
        ) => is_polynomial(number).then_some(2),
        _ => None,
    }
}

/// Whether it is a polynomial in the names, with whole coefficients.
fn is_polynomial(term: &Term) -> bool {
    let whole = |term: &Term| term.constant().and_then(Value::to_i128);
    match term {
        Term::Apply(Op::Add | Op::Multiply | Op::Negate, parts) => parts.iter().all(is_polynomial),
        Term::Apply(Op::Power, sides) => {
            matches!(&sides[..], [base, exponent] if is_polynomial(base) && whole(exponent) > Some(0))
        }
        _ => {
            term.position(None).is_some()
                || whole(term).is_some()
                || term.is_of_entries(Reduce::Product)
        }
    }
}
