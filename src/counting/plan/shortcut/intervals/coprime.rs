//! Names with a set greatest common divisor, under linear tests, by Möbius inversion.
//!
//! The points whose names are all multiples of d are those of a smaller polygon. Their numbers,
//! each times μ(d), add up to the points whose names share no factor.

use itertools::Itertools;

use super::interval::{Interval, Region};
use super::polygon::Inequalities;
use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::measure::{Function, Op, Term, Test};

const MOST_DIVISORS: i128 = 30_000_000;

pub(super) struct Coprime {
    whole: Region,
    /// The names whose divisor is set, and that divisor.
    names: Vec<usize>,
    divisor: i128,
    /// No larger multiple of the divisor can divide them all.
    most_times: usize,
    inequalities: Inequalities,
}

impl Coprime {
    pub fn of(whole: &Region, condition: &Term) -> Option<Coprime> {
        let mut tests = condition.conjuncts();
        let read = |(at, test): (usize, &&Term)| Some((at, set_divisor(test, whole.len())?));
        let (at, (names, divisor)) = tests.iter().enumerate().find_map(read)?;
        tests.remove(at);
        // Everything divides 0, so some name must be positive.
        let positive = names.iter().filter(|name| whole[**name].low > 0);
        let most_times = positive.map(|name| whole[*name].high).min()? / divisor;
        let inequalities = Inequalities::of(&Term::all(tests.into_iter().cloned()), whole)?;
        (most_times <= MOST_DIVISORS).then(|| Coprime {
            whole: whole.clone(),
            names,
            divisor,
            most_times: most_times as usize,
            inequalities,
        })
    }

    /// `None` if the linear tests leave more than a polygon.
    pub fn count(&self) -> Result<Option<u128>> {
        budget::reserve(4.0 * self.most_times as f64, "the table of divisors")?;
        // Over the divisors of any number above 1, μ adds up to 0.
        let mut moebius = vec![0_i32; self.most_times + 2];
        moebius[1] = 1;
        let mut count = 0;
        for times in 1..=self.most_times {
            let sign = moebius[times];
            if sign == 0 {
                continue;
            }
            budget::poll()?;
            for multiple in (2 * times..=self.most_times).step_by(times) {
                moebius[multiple] -= sign;
            }
            let Some(points) = self.multiples_of(self.divisor * times as i128) else {
                return Ok(None);
            };
            count += i128::from(sign) * points as i128;
        }
        let count = u128::try_from(count).ok();
        count.or_internal("a count is never negative").map(Some)
    }

    /// The points at which the names are all multiples of `step`.
    fn multiples_of(&self, step: i128) -> Option<u128> {
        let mut region = self.whole.clone();
        for name in &self.names {
            let low = -(-region[*name].low).div_euclid(step);
            let high = region[*name].high.div_euclid(step);
            if low > high {
                return Some(0);
            }
            region[*name] = Interval { low, high };
        }
        let inequalities = self.inequalities.in_steps(&self.names, step)?;
        inequalities.count_in(&region)
    }
}

/// The names and the number in a test such as `gcd(a, b) = 1`.
fn set_divisor(test: &Term, size: usize) -> Option<(Vec<usize>, i128)> {
    let Term::Apply(Op::Test(Test::Equal), sides) = test else {
        return None;
    };
    let ([Term::Const(divisor), gcd] | [gcd, Term::Const(divisor)]) = &sides[..] else {
        return None;
    };
    let Term::Apply(Op::Function(Function::Gcd), names) = gcd else {
        return None;
    };
    let names = names.iter().map(|name| name.position(Some(size)));
    let names: Vec<usize> = names.collect::<Option<_>>()?;
    let divisor = divisor.to_i128().filter(|divisor| *divisor > 0)?;
    Some((names.into_iter().unique().collect(), divisor))
}
