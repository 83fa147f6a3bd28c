//! `numbers A..B`: the integers of a range. The first choice is the length, and each later one is a
//! digit.

use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::smallvec;

use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, State, Tree, first_open};
use crate::counting::value::{Collection, Value};

pub(crate) struct Numbers {
    pub first: BigUint,
    /// One more than the last number.
    pub beyond: BigUint,
    /// The digits of the first number.
    pub lowest: Vec<Choice>,
    /// The digits of the last number, or none if the range is empty.
    pub highest: Vec<Choice>,
}

/// A state once the length is chosen. Before that the state is empty.
#[derive(Clone, Copy)]
struct Rest {
    /// How many digits are still to come.
    digits: i128,
    /// What holds the next digit up: `FREE`, `BOUND` or `LEADING`.
    low: i128,
    /// What holds it down: `FREE` or `BOUND`.
    high: i128,
}

/// This end of the range sets no limit on the later digits.
const FREE: i128 = 0;
/// The digits so far are those of this end of the range, so the next may not pass its next.
const BOUND: i128 = 1;
/// The next digit is the first, so it may not be 0.
const LEADING: i128 = 2;

impl Rest {
    #[inline]
    fn of(state: &State) -> Option<Rest> {
        match state[..] {
            [digits, low, high] => Some(Rest { digits, low, high }),
            _ => None,
        }
    }
}

impl Numbers {
    /// The numbers from `first` up to `beyond`, which is left out.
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
        (self.lowest.len()..=self.highest.len()).map(|length| self.of_length(length))
    }

    /// Those with so many digits, which some of them have.
    fn of_length(&self, length: usize) -> Numbers {
        let beyond = ten_to(length);
        let first = if length == self.lowest.len() {
            self.first.clone()
        } else {
            &beyond / 10_u8
        };
        Numbers::new(first, beyond.min(self.beyond.clone()))
    }

    /// The first halves, middle digit included, of those with so many digits that are palindromes.
    ///
    /// Palindromes are in the order of their halves, so the halves are a range too. Only the half
    /// of each end of the range has to be tested.
    pub fn halves_of_palindromes(&self, length: usize) -> Numbers {
        let half = length.div_ceil(2);
        let first = if length == self.lowest.len() {
            let is_too_low = mirrored(&self.lowest) < self.lowest;
            value_of(&self.lowest[..half]) + u8::from(is_too_low)
        } else {
            ten_to(half - 1)
        };
        let beyond = if length == self.highest.len() {
            let is_in_range = mirrored(&self.highest) <= self.highest;
            value_of(&self.highest[..half]) + u8::from(is_in_range)
        } else {
            ten_to(half)
        };
        Numbers::new(first, beyond)
    }

    /// The digits that may come next.
    #[inline]
    fn open_digits(&self, rest: Rest) -> RangeInclusive<Choice> {
        let next_of = |end: &[Choice]| end[end.len() - rest.digits as usize];
        let least = match rest.low {
            BOUND => next_of(&self.lowest),
            LEADING => 1,
            _ => 0,
        };
        let most = match rest.high {
            BOUND => next_of(&self.highest),
            _ => 9,
        };
        least..=most
    }

    /// An end of the range binds only the numbers that are as long as it is.
    fn after_length(&self, length: Choice) -> Rest {
        let is_shortest = length == self.lowest.len() as Choice;
        let is_longest = length == self.highest.len() as Choice;
        Rest {
            digits: length,
            low: if is_shortest { BOUND } else { LEADING },
            high: if is_longest { BOUND } else { FREE },
        }
    }

    /// An end of the range goes on binding while the digits are its own.
    #[inline]
    fn after_digit(&self, rest: Rest, digit: Choice) -> Rest {
        let open = self.open_digits(rest);
        let follows_lowest = rest.low == BOUND && digit == *open.start();
        let follows_highest = rest.high == BOUND && digit == *open.end();
        Rest {
            digits: rest.digits - 1,
            low: if follows_lowest { BOUND } else { FREE },
            high: if follows_highest { BOUND } else { FREE },
        }
    }
}

fn digits_of(number: &BigUint) -> Vec<Choice> {
    number::to_decimal(number)
        .bytes()
        .map(|digit| Choice::from(digit - b'0'))
        .collect()
}

/// The number with these decimal digits.
fn value_of(digits: &[Choice]) -> BigUint {
    let character = |digit: &Choice| char::from(b'0' + *digit as u8);
    let text: String = digits.iter().map(character).collect();
    // Only the empty text is not read, and no digits are worth 0.
    number::from_decimal(&text).unwrap_or(BigUint::ZERO)
}

fn ten_to(exponent: usize) -> BigUint {
    num_traits::Pow::pow(BigUint::from(10_u8), exponent)
}

/// The palindrome with the same length and the same first half.
fn mirrored(digits: &[Choice]) -> Vec<Choice> {
    (0..digits.len())
        .map(|at| digits[at.min(digits.len() - 1 - at)])
        .collect()
}

impl Tree for Numbers {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let open = match Rest::of(state) {
            None => self.lowest.len() as Choice..=self.highest.len() as Choice,
            Some(Rest { digits: 0, .. }) => return Ok(None),
            Some(rest) => self.open_digits(rest),
        };
        Ok(first_open(open, from))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let after = match Rest::of(state) {
            None => self.after_length(choice),
            Some(rest) => self.after_digit(rest, choice),
        };
        *state = smallvec![after.digits, after.low, after.high];
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        Rest::of(state).is_some_and(|rest| rest.digits == 0)
    }

    fn progress(&self, state: &State) -> Option<i128> {
        Some(Rest::of(state).map_or(i128::MIN, |rest| -rest.digits))
    }
}

impl Members for Numbers {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Rest::of(state).map(|_| Value::number(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        let length = Some(entries.len() as Choice);
        let digits = entries.iter().map(Value::to_i128);
        Ok(std::iter::once(length).chain(digits).collect())
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        if text.len() != 1 {
            return None;
        }
        text.parse::<i64>().ok().map(Value::number)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by("")
    }

    fn facts(&self) -> Facts {
        let longest = self.highest.len();
        Facts {
            size: (longest == self.lowest.len()).then_some(longest),
            longest: Some(longest),
            ..Facts::default()
        }
    }

    fn reading(&self) -> Result<String> {
        if self.highest.is_empty() {
            return Ok("the whole numbers of an empty range".to_owned());
        }
        let first = Value::number(self.first.clone()).brief();
        let last = Value::number(&self.beyond - 1_u8).brief();
        Ok(format!("whole numbers from {first} to {last}"))
    }

    fn entries_left(&self, state: &State) -> Option<(i128, i128)> {
        Rest::of(state).map(|rest| (rest.digits, rest.digits))
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        Some(Arc::new(Collection::range(&0.into(), &9.into())))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(NumberCounter(self))))
    }
}

/// The numbers with a given length and first digits are a range, so they are counted by a
/// subtraction.
struct NumberCounter(Arc<Numbers>);

impl Counter for NumberCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let numbers = &self.0;
        let Some((length, digits)) = prefix.split_first() else {
            return Ok(&numbers.beyond - &numbers.first);
        };
        let digits_left = *length as usize - digits.len();
        let scale = number::power(&10_u8.into(), &digits_left.into())?;
        let beyond = (value_of(digits) + 1_u8) * &scale;
        let first = if digits.is_empty() && *length > 1 {
            // The first digit is not 0.
            scale / 10_u8
        } else {
            value_of(digits) * scale
        };
        Ok(beyond.min(numbers.beyond.clone()) - first.max(numbers.first.clone()))
    }

    fn member_at(&mut self, index: &BigUint) -> Result<Option<Vec<Choice>>> {
        let digits = digits_of(&(&self.0.first + index));
        Ok(Some([vec![digits.len() as Choice], digits].concat()))
    }

    fn index_of(&mut self, member: &[Choice]) -> Result<Option<BigUint>> {
        let Some((_length, digits)) = member.split_first() else {
            return Ok(None);
        };
        Ok(Some(value_of(digits) - &self.0.first))
    }
}
