//! `numbers A..B`: the integers of a range, digit by digit.

use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::smallvec;

use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, State, Tree};
use crate::counting::value::{Collection, Value};

/// After the length, the state is how many digits are left, and whether each end of the range still binds them.
pub(crate) struct Numbers {
    pub first: BigUint,
    /// One more than the last number.
    pub beyond: BigUint,
    pub lowest: Vec<Choice>,
    pub highest: Vec<Choice>,
}

const FREE: i128 = 0;
const BOUND: i128 = 1;
const LEADING: i128 = 2;

fn digits_of(number: &BigUint) -> Vec<Choice> {
    number::to_decimal(number)
        .bytes()
        .map(|digit| Choice::from(digit - b'0'))
        .collect()
}

fn value_of(digits: &[Choice]) -> BigUint {
    number::from_decimal(
        &digits
            .iter()
            .map(|digit| char::from(b'0' + *digit as u8))
            .collect::<String>(),
    )
    .unwrap_or_default()
}

impl Numbers {
    pub fn new(first: BigUint, beyond: BigUint) -> Numbers {
        let highest = if beyond > first {
            digits_of(&(&beyond - 1_u8))
        } else {
            Vec::new()
        };
        Numbers {
            lowest: digits_of(&first),
            highest,
            beyond: beyond.max(first.clone()),
            first,
        }
    }

    /// The numbers of each length in turn.
    pub fn by_length(&self) -> impl Iterator<Item = Numbers> {
        (self.lowest.len()..=self.highest.len()).map(|length| {
            let beyond = BigUint::from(10_u8).pow(length as u32);
            let first = if length == self.lowest.len() {
                self.first.clone()
            } else {
                &beyond / 10_u8
            };
            Numbers::new(first, beyond.min(self.beyond.clone()))
        })
    }

    /// The first halves, middle digit included, of those with so many digits that are palindromes.
    pub fn halves_of_palindromes(&self, length: usize) -> Numbers {
        let half = length.div_ceil(2);
        let mirrored = |digits: &[Choice]| {
            (0..length)
                .map(|at| digits[at.min(length - 1 - at)])
                .collect::<Vec<_>>()
        };
        let power = |exponent: usize| BigUint::from(10_u8).pow(exponent as u32);
        let first = if length == self.lowest.len() {
            value_of(&self.lowest[..half]) + u8::from(mirrored(&self.lowest) < self.lowest)
        } else {
            power(half - 1)
        };
        let beyond = if length == self.highest.len() {
            value_of(&self.highest[..half]) + u8::from(mirrored(&self.highest) <= self.highest)
        } else {
            power(half)
        };
        Numbers::new(first, beyond)
    }

    /// The least and the greatest digit that may come next.
    fn open(&self, left: i128, low: i128, high: i128) -> (Choice, Choice) {
        let next = |digits: &[Choice]| digits[digits.len() - left as usize];
        (
            if low == BOUND {
                next(&self.lowest)
            } else {
                i128::from(low == LEADING)
            },
            if high == BOUND {
                next(&self.highest)
            } else {
                9
            },
        )
    }
}

impl Tree for Numbers {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let (least, most) = match state[..] {
            [0, ..] => return Ok(None),
            [left, low, high] => self.open(left, low, high),
            _ => (self.lowest.len() as Choice, self.highest.len() as Choice),
        };
        Ok(Some(from.max(least)).filter(|choice| *choice <= most))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let binds = |still: bool| if still { BOUND } else { FREE };
        *state = match state[..] {
            [left, low, high] => {
                let (least, most) = self.open(left, low, high);
                smallvec![
                    left - 1,
                    binds(low == BOUND && choice == least),
                    binds(high == BOUND && choice == most)
                ]
            }
            _ => {
                let is_as_long = |digits: &[Choice]| digits.len() as Choice == choice;
                smallvec![
                    choice,
                    if is_as_long(&self.lowest) {
                        BOUND
                    } else {
                        LEADING
                    },
                    binds(is_as_long(&self.highest))
                ]
            }
        };
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state.first() == Some(&0)
    }

    fn progress(&self, state: &State) -> Option<i128> {
        Some(state.first().map_or(i128::MIN, |left| -left))
    }
}

impl Members for Numbers {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(state.first().map(|_| Value::number(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(std::iter::once(Some(entries.len() as Choice))
            .chain(entries.iter().map(Value::to_i128))
            .collect())
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        text.parse::<i64>()
            .ok()
            .filter(|_| text.len() == 1)
            .map(Value::number)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by("")
    }

    fn facts(&self) -> Facts {
        let longest = Some(self.highest.len());
        Facts {
            size: longest.filter(|longest| *longest == self.lowest.len()),
            longest,
            ..Facts::default()
        }
    }

    fn reading(&self) -> Result<String> {
        let [first, last] =
            [self.first.clone(), value_of(&self.highest)].map(|end| Value::number(end).brief());
        Ok(if self.highest.is_empty() {
            "the whole numbers of an empty range".to_owned()
        } else {
            format!("whole numbers from {first} to {last}")
        })
    }

    fn entries_left(&self, state: &State) -> Option<(i128, i128)> {
        state.first().map(|left| (*left, *left))
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        Some(Arc::new(Collection::range(&0.into(), &9.into())))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(Differences(self))))
    }
}

struct Differences(Arc<Numbers>);

impl Counter for Differences {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let Some((length, digits)) = prefix.split_first() else {
            return Ok(&self.0.beyond - &self.0.first);
        };
        let scale = number::power(&10_u8.into(), &(*length as usize - digits.len()).into())?;
        let beyond = (value_of(digits) + 1_u8) * &scale;
        let first = if digits.is_empty() && *length > 1 {
            scale / 10_u8
        } else {
            value_of(digits) * scale
        };
        Ok(beyond.min(self.0.beyond.clone()) - first.max(self.0.first.clone()))
    }

    fn member_at(&mut self, index: &BigUint) -> Result<Option<Vec<Choice>>> {
        let digits = digits_of(&(&self.0.first + index));
        Ok(Some([vec![digits.len() as Choice], digits].concat()))
    }

    fn index_of(&mut self, member: &[Choice]) -> Result<Option<BigUint>> {
        Ok(member
            .get(1..)
            .map(|digits| value_of(digits) - &self.0.first))
    }
}
