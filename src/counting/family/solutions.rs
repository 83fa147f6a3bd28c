//! `solutions x + 2y + z = 10`, in non-negative integers. Identical items in named boxes are the
//! same thing, and so are the sizes of the regions of a Venn diagram.
//!
//! Each choice is the value of the next unknown.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;
use smallvec::smallvec;

use crate::counting::algebra::Series;
use crate::counting::fault::Result;
use crate::counting::tree::{
    Choice, Counter, Facts, Layout, Members, State, Tree, plural, read_integer, state_after,
};
use crate::counting::value::{Collection, Value};

pub(crate) struct Solutions {
    /// How many unknowns there are.
    pub unknowns: i128,
    /// Each unknown's name and coefficient. It is empty for boxes, which all have the coefficient
    /// 1.
    pub terms: Vec<(Arc<str>, i128)>,
    pub total: i128,
    /// Whether the sum may fall short of the total.
    pub at_most: bool,
    /// The sets of a Venn diagram, if the unknowns are its regions.
    pub sets: Vec<Arc<str>>,
    /// For each term, the greatest common divisor of the coefficients after it, which is 0 for the
    /// last.
    later_divisors: Vec<i128>,
}

/// A state: the unknowns from this one on, counted from 0, must make up this total.
#[derive(Clone, Copy)]
struct Rest {
    unknown: i128,
    total: i128,
}

impl Rest {
    #[inline]
    fn of(state: &State) -> Rest {
        Rest {
            unknown: state[0],
            total: state[1],
        }
    }

    #[inline]
    fn to_state(self) -> State {
        smallvec![self.unknown, self.total]
    }
}

impl Solutions {
    pub fn new(terms: Vec<(Arc<str>, i128)>, total: i128, at_most: bool) -> Solutions {
        let mut later_divisors = Vec::with_capacity(terms.len());
        let mut divisor = 0;
        for (_, coefficient) in terms.iter().rev() {
            later_divisors.push(divisor);
            divisor = coefficient.gcd(&divisor);
        }
        later_divisors.reverse();
        Solutions {
            unknowns: terms.len() as i128,
            terms,
            total,
            at_most,
            sets: Vec::new(),
            later_divisors,
        }
    }

    /// The ways to put identical items in named boxes.
    pub fn in_boxes(items: i128, boxes: i128) -> Solutions {
        Solutions {
            unknowns: boxes,
            ..Solutions::new(Vec::new(), items, false)
        }
    }

    /// The ways to share out a total among the regions that some sets make, of which there must be
    /// few. Each region is named by what is true in it.
    pub fn in_regions(total: i128, sets: Vec<Arc<str>>) -> Solutions {
        let name = |region: usize| {
            let sets = sets.iter().enumerate();
            let inside = sets.filter(|(set, _)| is_region_in(region, *set));
            match inside.map(|(_, name)| name).join(" and ") {
                names if names.is_empty() => "none".into(),
                names => format!("just {names}").into(),
            }
        };
        let terms = (0..1 << sets.len()).map(|region| (name(region), 1));
        let regions = Solutions::new(terms.collect(), total, false);
        Solutions { sets, ..regions }
    }

    /// The coefficient of an unknown, counted from 0.
    pub fn coefficient(&self, unknown: i128) -> i128 {
        match self.terms_from(unknown) {
            [(_, coefficient), ..] => *coefficient,
            [] => 1,
        }
    }

    /// The terms of this unknown and the later ones. Boxes have none.
    #[inline]
    fn terms_from(&self, unknown: i128) -> &[(Arc<str>, i128)] {
        let start = usize::try_from(unknown).unwrap_or(usize::MAX);
        &self.terms[start.min(self.terms.len())..]
    }

    /// What this unknown leaves of the total must be a multiple of this.
    #[inline]
    fn divisor_after(&self, unknown: i128) -> i128 {
        if self.at_most {
            return 1;
        }
        if self.terms.is_empty() {
            let is_last = unknown + 1 == self.unknowns;
            return if is_last { 0 } else { 1 };
        }
        self.later_divisors[unknown as usize]
    }

    /// The ways to finish. An unknown with the coefficient a gives their generating function a
    /// factor 1 / (1 - x^a), and the slack in `<=` is one more unknown.
    fn count(&self, rest: Rest) -> Result<BigUint> {
        let series = Series::up_to(rest.total);
        let terms = self.terms_from(rest.unknown);
        if terms.is_empty() {
            return series.over_ones(self.unknowns - rest.unknown + i128::from(self.at_most));
        }
        let coefficients = terms.iter().map(|(_, coefficient)| *coefficient);
        let slack = self.at_most.then_some(1);
        series.over(coefficients.chain(slack).collect())
    }
}

/// Whether a region of a Venn diagram lies in a set, both from 0. The regions count from 1 in binary
/// with a bit for each set, so the last is outside them all.
pub(crate) fn is_region_in(region: usize, set: usize) -> bool {
    (region + 1) >> set & 1 == 1
}

/// The least x from `from` on for which `total - coefficient * x` is a multiple of `divisor`.
///
/// That is a linear congruence. With g the greatest common divisor of `coefficient` and `divisor`,
/// it has solutions just if g divides the total. Bézout's identity gives one, and they are
/// `divisor / g` apart.
fn next_fit(coefficient: i128, total: i128, divisor: i128, from: i128) -> Option<i128> {
    if divisor == 0 {
        let only = total / coefficient;
        return (only * coefficient == total && only >= from).then_some(only);
    }
    if divisor == 1 {
        return Some(from);
    }
    let bezout = coefficient.extended_gcd(&divisor);
    if total % bezout.gcd != 0 {
        return None;
    }
    let solution = BigInt::from(bezout.x) * (total / bezout.gcd);
    let period = BigInt::from(divisor / bezout.gcd);
    let gap = (solution - from).mod_floor(&period);
    from.checked_add(gap.to_i128()?)
}

impl Tree for Solutions {
    fn root(&self) -> State {
        let whole = Rest {
            unknown: 0,
            total: self.total,
        };
        whole.to_state()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let Rest { unknown, total } = Rest::of(state);
        if unknown == self.unknowns || total < 0 {
            return Ok(None);
        }
        let coefficient = self.coefficient(unknown);
        let divisor = self.divisor_after(unknown);
        let value = next_fit(coefficient, total, divisor, from.max(0));
        Ok(value.filter(|value| *value <= total / coefficient))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let before = Rest::of(state);
        let after = Rest {
            unknown: before.unknown + 1,
            total: before.total - self.coefficient(before.unknown) * choice,
        };
        *state = after.to_state();
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        let Rest { unknown, total } = Rest::of(state);
        unknown == self.unknowns && (total == 0 || (self.at_most && total > 0))
    }
}

impl Members for Solutions {
    fn entry(&self, _state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(Value::number(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(entries.iter().map(Value::to_i128).collect())
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        read_integer(text)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by(" ")
    }

    fn facts(&self) -> Facts {
        let size = usize::try_from(self.unknowns).ok();
        Facts {
            size,
            longest: size,
            ..Facts::default()
        }
    }

    fn reading(&self) -> Result<String> {
        let total = self.total;
        if self.terms.is_empty() {
            let items = plural(total, "identical item");
            let boxes = plural(self.unknowns, "different box");
            return Ok(format!(
                "ways to put {items} in {boxes}, empty boxes allowed"
            ));
        }
        if !self.sets.is_empty() {
            const MOST_NAMED: usize = 8;
            let regions = if self.terms.len() <= MOST_NAMED {
                self.terms.iter().map(|(name, _)| name).join("; ")
            } else {
                format!("of {}", self.sets.iter().join(", "))
            };
            return Ok(format!("sizes, {total} in all, of the regions {regions}"));
        }
        let sum = self.terms.iter().map(print_term).format(" + ");
        let relation = if self.at_most { "<=" } else { "=" };
        Ok(format!(
            "solutions of {sum} {relation} {total} in whole numbers from 0 up"
        ))
    }

    fn entries_left(&self, state: &State) -> Option<(i128, i128)> {
        let unknowns = self.unknowns - Rest::of(state).unknown;
        Some((unknowns, unknowns))
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        Some(Arc::new(Collection::range(&0.into(), &self.total.into())))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(SolutionCounter(self))))
    }
}

/// `x`, `2y`.
fn print_term((name, coefficient): &(Arc<str>, i128)) -> String {
    match coefficient {
        1 => name.to_string(),
        _ => format!("{coefficient}{name}"),
    }
}

/// Counts with one coefficient of a generating function for each prefix.
struct SolutionCounter(Arc<Solutions>);

impl Counter for SolutionCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        self.0.count(Rest::of(&state_after(&*self.0, prefix)?))
    }

    /// All, less those whose next unknown is at least `bound`. Taking `bound` off that unknown
    /// matches those with the solutions for a smaller total.
    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let solutions = &*self.0;
        let rest = Rest::of(&state_after(solutions, prefix)?);
        let coefficient = solutions.coefficient(rest.unknown);
        let spent = coefficient.saturating_mul(bound.max(0));
        let smaller = Rest {
            total: rest.total.saturating_sub(spent),
            ..rest
        };
        Ok(Some(solutions.count(rest)? - solutions.count(smaller)?))
    }
}
