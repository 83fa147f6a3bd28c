//! The tree of arrangements. The first choice is the size, and each later one is the letter of an
//! item that is still in stock.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::count::{orders, supply_of, without_one};
use super::cycles::fillings_of_cycles;
use super::lehmer::LehmerCode;
use super::stock::Stock;
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{
    Choice, Counter, Facts, Layout, Members, Pool, State, Tree, natural, state_after,
};
use crate::counting::value::Value;

pub(crate) struct Arrangements {
    pub pool: Pool,
    /// How many copies each position takes, if not one each. An order that a symmetry leaves alone
    /// repeats one item around each cycle of positions, so it is an arrangement of the cycles.
    pub strides: Vec<i128>,
    stock: Stock,
}

/// A state once the size is chosen. Before that the state is empty.
struct Rest<'a> {
    /// How many positions are still to fill.
    positions: i128,
    /// The unused items, in the form that [`Stock`] reads.
    unused: &'a [i128],
}

impl Rest<'_> {
    #[inline]
    fn of(state: &State) -> Option<Rest<'_>> {
        let (positions, unused) = state.split_first()?;
        Some(Rest {
            positions: *positions,
            unused,
        })
    }
}

impl Arrangements {
    pub fn new(pool: Pool) -> Arrangements {
        Arrangements {
            stock: Stock::of(&pool.items),
            pool: pool.without_repeats(),
            strides: Vec::new(),
        }
    }

    /// The ways to give an item to each of some cycles of positions, whose lengths are `strides`.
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
    #[inline]
    pub fn stride(&self, left: i128) -> i128 {
        let positions = self.strides.len() as i128;
        if (1..=positions).contains(&left) {
            self.strides[(positions - left) as usize]
        } else {
            1
        }
    }
}

impl Tree for Arrangements {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let Some(rest) = Rest::of(state) else {
            return self.pool.next_size(from);
        };
        if rest.positions == 0 {
            return Ok(None);
        }
        let needed = self.stride(rest.positions);
        Ok(self.stock.next(rest.unused, from.max(0), needed))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let Some(positions) = state.first_mut() else {
            state.push(choice);
            state.extend(self.stock.full(&self.pool.items));
            return Ok(());
        };
        let taken = self.stride(*positions);
        *positions -= 1;
        self.stock.take(state, choice, taken);
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        Rest::of(state).is_some_and(|rest| rest.positions == 0)
    }
}

impl Members for Arrangements {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Rest::of(state).map(|_| self.pool.items.item(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(self.pool.spell(entries))
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.pool.items.read(text)
    }

    fn layout(&self) -> Layout {
        self.pool.sequence_layout()
    }

    fn facts(&self) -> Facts {
        self.pool.facts()
    }

    fn reading(&self) -> Result<String> {
        let pool = &self.pool;
        let items = pool.describe_items();
        let is_all = |size: usize| pool.items.size() == size.into();
        if pool.size().is_some_and(is_all) {
            return Ok(format!("orders of {items}"));
        }
        Ok(format!("orders of {} from {items}", pool.describe_sizes()))
    }

    fn pool(&self) -> Option<&Pool> {
        Some(&self.pool)
    }

    fn spells(&self, choices: &[Choice]) -> Option<bool> {
        if !self.strides.is_empty() {
            return None;
        }
        let (size, letters) = choices.split_first()?;
        let times_used = letters.iter().counts();
        let is_in_stock = times_used
            .into_iter()
            .all(|(letter, times)| times as i128 <= self.pool.items.copies(*letter));
        Some(self.pool.sizes.contains(size) && *size == letters.len() as i128 && is_in_stock)
    }

    fn is_uneven(&self) -> bool {
        // Every order of all the items comes from equally many draws.
        let items = &self.pool.items;
        items.is_uneven() && items.size() != (*self.pool.sizes.start()).into()
    }

    fn draws(&self, member: &[Choice]) -> Result<BigUint> {
        self.pool.draws(member, number::falling)
    }

    fn total(&self) -> Result<Option<BigUint>> {
        if self.strides.is_empty() {
            return Ok(None);
        }
        fillings_of_cycles(&self.pool.items, &self.strides).map(Some)
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        if !self.strides.is_empty() {
            return Ok(None);
        }
        Ok(Some(Box::new(ArrangementCounter(self))))
    }
}

/// Counts the orders of what is left in stock. Each position must take one copy.
struct ArrangementCounter(Arc<Arrangements>);

impl Counter for ArrangementCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let Arrangements { pool, stock, .. } = &*self.0;
        let state = state_after(&*self.0, prefix)?;
        if let Some(rest) = Rest::of(&state) {
            return orders(&supply_of(stock.spans(rest.unused)), rest.positions);
        }
        if pool.items.has_copies() {
            let supply = supply_of(pool.items.spans());
            return pool.sum_sizes(Choice::MAX, |size| orders(&supply, size));
        }
        let items = pool.items.different();
        pool.sum_sizes(Choice::MAX, |size| number::falling(&items, &natural(size)))
    }

    /// Items with equally many copies left start equally many orders, so one count serves them all.
    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let state = state_after(&*self.0, prefix)?;
        let Some(rest) = Rest::of(&state).filter(|rest| rest.positions > 0) else {
            return Ok(None);
        };
        let spans = self.0.stock.spans(rest.unused);
        let supply = supply_of(spans.iter().cloned());
        let spans_below = spans
            .into_iter()
            .map(|(letters, copies)| (letters.start..letters.end.min(bound), copies));
        let mut count = BigUint::ZERO;
        for (copies, items) in supply_of(spans_below) {
            let each = orders(&without_one(&supply, copies), rest.positions - 1)?;
            count += each * natural(items);
        }
        Ok(Some(count))
    }

    fn member_at(&mut self, index: &BigUint) -> Result<Option<Vec<Choice>>> {
        let code = LehmerCode::of(&self.0.pool);
        code.map(|code| code.member_at(index)).transpose()
    }

    fn index_of(&mut self, member: &[Choice]) -> Result<Option<BigUint>> {
        let code = LehmerCode::of(&self.0.pool);
        code.map(|code| code.index_of(member)).transpose()
    }
}
