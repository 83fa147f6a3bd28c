//! `perm k of S`: orders of items, each used at most as often as it has copies.

mod count;
mod lehmer;
mod stock;

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, Pool, State, Tree};
use crate::counting::value::Value;
pub(crate) use count::{Supply, orders};
use stock::Stock;

/// The state is empty until the size is chosen, and then how many entries are left and the stock of items.
pub(crate) struct Arrangements {
    pub pool: Pool,
    /// How many copies each position takes, if not one each. An order that a symmetry leaves alone repeats one item
    /// around each cycle of positions, so it is an arrangement of the cycles.
    pub strides: Vec<i128>,
    stock: Stock,
}

impl Arrangements {
    pub fn new(pool: Pool) -> Arrangements {
        Arrangements {
            stock: Stock::of(&pool.items),
            pool: pool.without_repeats(),
            strides: Vec::new(),
        }
    }

    pub fn of_cycles(pool: &Pool, strides: Vec<i128>) -> Arrangements {
        Arrangements {
            stock: Stock::of(&pool.items),
            pool: pool.of_size(strides.len() as i128),
            strides,
        }
    }

    /// Whether these are the orders of all of a collection without copies.
    pub fn is_permutations(&self) -> bool {
        let items = &self.pool.items;
        self.strides.is_empty()
            && !items.has_copies()
            && self.pool.sizes == (items.letters()..=items.letters())
    }

    /// How many copies the next position takes, when `left` positions are still to fill.
    pub fn stride(&self, left: i128) -> i128 {
        self.strides
            .len()
            .checked_sub(left as usize)
            .and_then(|at| self.strides.get(at))
            .copied()
            .unwrap_or(1)
    }
}

impl Tree for Arrangements {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        match state.split_first() {
            None => self.pool.next_size(from),
            Some((0, _)) => Ok(None),
            Some((left, stock)) => Ok(self.stock.next(stock, from.max(0), self.stride(*left))),
        }
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        match state.first_mut() {
            None => state.extend(
                [choice]
                    .into_iter()
                    .chain(self.stock.full(&self.pool.items)),
            ),
            Some(left) => {
                let stride = self.stride(*left);
                *left -= 1;
                self.stock.take(state, choice, stride);
            }
        }
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state.first() == Some(&0)
    }
}

impl Members for Arrangements {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(state.first().map(|_| self.pool.items.item(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(self.pool.spell(entries))
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.pool.items.read(text)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by(if self.pool.items.notes.is_string {
            ""
        } else {
            " "
        })
    }

    fn facts(&self) -> Facts {
        Facts {
            size: self.pool.size(),
            longest: self.pool.longest(),
            ..Facts::default()
        }
    }

    fn reading(&self) -> Result<String> {
        Ok(
            match self
                .pool
                .size()
                .is_some_and(|size| self.pool.items.size() == size.into())
            {
                true => format!("orders of {}", self.pool.describe_items()),
                false => format!(
                    "orders of {} from {}",
                    self.pool.describe_sizes(),
                    self.pool.describe_items()
                ),
            },
        )
    }

    fn pool(&self) -> Option<&Pool> {
        Some(&self.pool)
    }

    fn spells(&self, choices: &[Choice]) -> Option<bool> {
        let (size, letters) = choices.split_first().filter(|_| self.strides.is_empty())?;
        let in_stock = letters
            .iter()
            .counts()
            .into_iter()
            .all(|(letter, times)| times as i128 <= self.pool.items.copies(*letter));
        Some(self.pool.sizes.contains(size) && *size == letters.len() as i128 && in_stock)
    }

    fn is_uneven(&self) -> bool {
        self.pool.items.has_copies() && self.pool.items.size() != (*self.pool.sizes.start()).into()
    }

    fn draws(&self, member: &[Choice]) -> Result<BigUint> {
        self.pool.draws(member, number::falling)
    }

    fn total(&self) -> Result<Option<BigUint>> {
        (!self.strides.is_empty())
            .then(|| count::of_cycles(&self.pool.items, &self.strides))
            .transpose()
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(self
            .strides
            .is_empty()
            .then(|| Box::new(count::Multinomials(self)) as Box<dyn Counter>))
    }
}
