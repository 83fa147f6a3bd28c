//! `solutions x + 2y + z = 10`, in non-negative integers. Identical items in named boxes are the same thing.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;
use smallvec::smallvec;

use crate::counting::algebra::Series;
use crate::counting::fault::Result;
use crate::counting::tree::{
    Choice, Counter, Facts, Layout, Members, State, Tree, plural, state_after,
};
use crate::counting::value::{Collection, Value};

/// The state is the next unknown, and what is left of the total.
pub(crate) struct Solutions {
    pub unknowns: i128,
    /// Each unknown's name and coefficient. It is empty for boxes, which all have the coefficient 1.
    pub terms: Vec<(Arc<str>, i128)>,
    pub total: i128,
    /// Whether the sum may fall short of the total.
    pub at_most: bool,
    /// The greatest common divisor of the coefficients after each one.
    later_divisor: Vec<i128>,
}

impl Solutions {
    pub fn new(terms: Vec<(Arc<str>, i128)>, total: i128, at_most: bool) -> Solutions {
        let mut later_divisor: Vec<i128> = terms
            .iter()
            .rev()
            .scan(0, |divisor, term| {
                Some(std::mem::replace(divisor, term.1.gcd(divisor)))
            })
            .collect();
        later_divisor.reverse();
        Solutions {
            unknowns: terms.len() as i128,
            terms,
            total,
            at_most,
            later_divisor,
        }
    }

    pub fn in_boxes(items: i128, boxes: i128) -> Solutions {
        Solutions {
            unknowns: boxes,
            ..Solutions::new(Vec::new(), items, false)
        }
    }

    pub fn coefficient(&self, unknown: i128) -> i128 {
        self.terms.get(unknown as usize).map_or(1, |term| term.1)
    }

    /// The ways in which the unknowns from this one on make up `left`.
    fn count(&self, unknown: i128, left: i128) -> Result<BigUint> {
        match self
            .terms
            .get(unknown as usize..)
            .filter(|terms| !terms.is_empty())
        {
            Some(terms) => Series::up_to(left).over(
                terms
                    .iter()
                    .map(|term| term.1)
                    .chain(self.at_most.then_some(1))
                    .collect(),
            ),
            None => {
                Series::up_to(left).over_ones(self.unknowns - unknown + i128::from(self.at_most))
            }
        }
    }
}

/// The least x from `from` on for which `divisor` divides `left - coefficient * x`.
fn next_fit(coefficient: i128, left: i128, divisor: i128, from: i128) -> Option<i128> {
    if divisor == 0 {
        return Some(left / coefficient).filter(|x| x * coefficient == left && *x >= from);
    } else if divisor == 1 {
        return Some(from);
    }
    let bezout = coefficient.extended_gcd(&divisor);
    let gap = (BigInt::from(bezout.x) * (left / bezout.gcd) - from)
        .mod_floor(&(divisor / bezout.gcd).into());
    from.checked_add(gap.to_i128()?)
        .filter(|_| left % bezout.gcd == 0)
}

impl Tree for Solutions {
    fn root(&self) -> State {
        smallvec![0, self.total]
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let (unknown, left) = (state[0], state[1]);
        if unknown == self.unknowns || left < 0 {
            return Ok(None);
        }
        let later = self
            .later_divisor
            .get(unknown as usize)
            .copied()
            .unwrap_or(i128::from(unknown + 1 < self.unknowns));
        let coefficient = self.coefficient(unknown);
        Ok(next_fit(
            coefficient,
            left,
            if self.at_most { 1 } else { later },
            from.max(0),
        )
        .filter(|x| *x <= left / coefficient))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        *state = smallvec![state[0] + 1, state[1] - self.coefficient(state[0]) * choice];
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state[0] == self.unknowns && (state[1] == 0 || self.at_most && state[1] > 0)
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
        text.parse::<i128>().ok().map(Value::number)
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
        if self.terms.is_empty() {
            return Ok(format!(
                "ways to put {} in {}, empty boxes allowed",
                plural(self.total, "identical item"),
                plural(self.unknowns, "different box")
            ));
        }
        let terms = self.terms.iter().map(|(name, coefficient)| {
            if *coefficient == 1 {
                name.to_string()
            } else {
                format!("{coefficient}{name}")
            }
        });
        Ok(format!(
            "solutions of {} {} {} in whole numbers from 0 up",
            terms.format(" + "),
            if self.at_most { "<=" } else { "=" },
            self.total
        ))
    }

    fn entries_left(&self, state: &State) -> Option<(i128, i128)> {
        Some((self.unknowns - state[0], self.unknowns - state[0]))
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        Some(Arc::new(Collection::range(&0.into(), &self.total.into())))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(Coefficients(self))))
    }
}

struct Coefficients(Arc<Solutions>);

impl Counter for Coefficients {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let state = state_after(&*self.0, prefix)?;
        self.0.count(state[0], state[1])
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let state = state_after(&*self.0, prefix)?;
        let spent = self.0.coefficient(state[0]).saturating_mul(bound.max(0));
        Ok(Some(
            self.0.count(state[0], state[1])?
                - self.0.count(state[0], state[1].saturating_sub(spent))?,
        ))
    }
}
