//! Orders of all of a collection, copies or not, whose marked cells fall into complete blocks.
//!
//! Such are the homes of the copies of one letter, and the links between cards of one face. Tell
//! the copies apart, and a block of r places and m items has C(r, k) P(m, k) ways to hit k cells.
//! Links are the same, with the places after the block's items, of which the last has none. The
//! blocks are independent, so inclusion and exclusion needs only a product of polynomials.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::Zero;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cells::{Cells, Meaning, Reader};
use super::reading::{SIZES, read};
use super::rest::{Rest, Shape};
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::number;
use crate::counting::plan::shortcut::restated::Restated;
use crate::counting::plan::totals::{Rows, merged};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter};
use crate::counting::value::{Letter, Value};

pub(super) struct Blocks {
    /// How many copies each letter has.
    copies: Vec<usize>,
    layout: Layout,
    /// For each number of hits on the blocks, the key of the members, if they meet the condition.
    keys: Vec<Result<Option<Value>>>,
    as_drawn: bool,
    /// The orders that meet the condition after each rest, with the copies told apart.
    known: FxHashMap<Rest, BigUint>,
}

/// Which block each letter is in, and each position. Links have no positions.
struct Layout {
    of_letter: Vec<Option<usize>>,
    of_position: Option<Vec<Option<usize>>>,
}

/// The letters that can follow a prefix.
#[derive(Default)]
struct Next {
    branches: Vec<Branch>,
    /// For each kind of letter, the orders that follow one copy of it.
    orders: Vec<BigUint>,
}

struct Branch {
    letter: usize,
    copies: usize,
    kind: usize,
}

impl Blocks {
    pub fn of(question: &Question, key: &Term) -> Result<Option<Blocks>> {
        let Family::Arrangements(orders) = &question.family else {
            return Ok(None);
        };
        let items = &orders.pool.items;
        let is_whole = |size: &usize| items.size() == (*size).into() && SIZES.contains(size);
        let Some(size) = orders.pool.size().filter(is_whole) else {
            return Ok(None);
        };
        if !orders.strides.is_empty() {
            return Ok(None);
        }
        let found = read(&Reader { items, size }, question, key);
        // The reader takes a stopped query for a term that it cannot read.
        budget::poll()?;
        let copies = (0..items.letters()).map(|letter| items.copies(letter) as usize);
        let copies = copies.collect_vec();
        Ok(found
            .and_then(|(cells, restated)| Blocks::on(&cells, &restated, copies, question.as_drawn)))
    }

    /// `None` unless the marked cells form blocks, or else the others do.
    fn on(
        cells: &Cells,
        restated: &Restated,
        copies: Vec<usize>,
        as_drawn: bool,
    ) -> Option<Blocks> {
        let size: usize = copies.iter().sum();
        let most_hits = match cells.meaning {
            Meaning::Places => size,
            Meaning::Links { ring: false } => size - 1,
            Meaning::Links { ring: true } => return None,
        };
        let mut keys = (0..=most_hits)
            .map(|hits| restated.key_at(hits))
            .collect_vec();
        let layout = Layout::of(cells, &copies, true).or_else(|| {
            keys.reverse();
            Layout::of(cells, &copies, false)
        })?;
        Some(Blocks {
            copies,
            layout,
            keys,
            as_drawn,
            known: FxHashMap::default(),
        })
    }

    /// Each value of the key, with the weight of the members that have it.
    pub fn tally(&self) -> Result<Rows> {
        let alike = self.orders_of_copies(&self.copies)?;
        let rows = self.rows(&self.rest_after(&[]))?.into_iter();
        Ok(merged(rows.map(|(key, orders)| (key, orders / &alike))))
    }

    /// The key of each number of hits that passes, with its orders when copies are told apart.
    fn rows(&self, rest: &Rest) -> Result<Rows> {
        let keys = self.keys.get(rest.hits..).unwrap_or(&[]);
        let is_wanted = |hits: usize| keys.get(hits).is_some_and(|key| *key != Ok(None));
        let mut rows = Vec::new();
        for (key, orders) in keys.iter().zip(rest.orders_by_hits(is_wanted)?) {
            // An error counts only if some member has so many hits.
            if !orders.is_zero() {
                rows.extend(key.clone()?.map(|key| (key, orders)));
            }
        }
        Ok(rows)
    }

    fn orders_after(&mut self, letters: &[usize]) -> Result<BigUint> {
        let rest = self.rest_after(letters);
        if let Some(orders) = self.known.get(&rest) {
            return Ok(orders.clone());
        }
        let orders: BigUint = self
            .rows(&rest)?
            .into_iter()
            .map(|(_, orders)| orders)
            .sum();
        self.known.insert(rest, orders.clone());
        Ok(orders)
    }

    /// Letters whose blocks have one shape lead to the same rest, so only one of them is tried.
    fn next_after(&mut self, letters: &[usize]) -> Result<Next> {
        let shapes = self.shapes_after(letters);
        let mut kinds: IndexSet<_, FxBuildHasher> = IndexSet::default();
        let mut next = Next::default();
        for (letter, copies) in self.copies_after(letters).into_iter().enumerate() {
            if copies == 0 {
                continue;
            }
            let shape = self.layout.of_letter[letter].map(|block| shapes[block]);
            let (kind, is_new) = kinds.insert_full((shape, self.is_hit(letters, letter)));
            if is_new {
                next.orders
                    .push(self.orders_after(&[letters, &[letter]].concat())?);
            }
            next.branches.push(Branch {
                letter,
                copies,
                kind,
            });
        }
        Ok(next)
    }

    /// How many orders of copies that are told apart make one member.
    fn orders_of_copies(&self, copies: &[usize]) -> Result<BigUint> {
        let repeated = copies
            .iter()
            .filter(|copies| **copies > 1 && !self.as_drawn);
        repeated
            .map(|copies| number::factorial(&(*copies).into()))
            .product()
    }

    fn copies_after(&self, letters: &[usize]) -> Vec<usize> {
        let mut left = self.copies.clone();
        for letter in letters {
            left[*letter] -= 1;
        }
        left
    }

    /// The block whose cells the entry after these can hit.
    fn block_after(&self, letters: &[usize]) -> Option<usize> {
        match &self.layout.of_position {
            Some(blocks) => *blocks.get(letters.len())?,
            None => self.layout.of_letter[*letters.last()?],
        }
    }

    fn is_hit(&self, letters: &[usize], next: usize) -> bool {
        let block = self.layout.of_letter[next];
        block.is_some() && block == self.block_after(letters)
    }

    /// What is left of each block.
    fn shapes_after(&self, letters: &[usize]) -> Vec<Shape> {
        let mut shapes = vec![Shape::default(); self.copies.len()];
        for (block, left) in self.layout.of_letter.iter().zip(self.copies_after(letters)) {
            if let Some(block) = block {
                shapes[*block].items += left;
            }
        }
        if let Some(blocks) = &self.layout.of_position {
            for block in blocks.iter().skip(letters.len()).flatten() {
                shapes[*block].places += 1;
            }
            return shapes;
        }
        for (block, shape) in shapes.iter_mut().enumerate() {
            let can_follow_prefix = self.block_after(letters) == Some(block);
            shape.places = (shape.items + usize::from(can_follow_prefix)).saturating_sub(1);
        }
        shapes
    }

    fn rest_after(&self, letters: &[usize]) -> Rest {
        let mut shapes = BTreeMap::new();
        for shape in self.shapes_after(letters) {
            if shape.places > 0 && shape.items > 0 {
                *shapes.entry(shape).or_default() += 1;
            }
        }
        let is_hit_at = |at: &usize| self.is_hit(&letters[..*at], letters[*at]);
        Rest {
            hits: (0..letters.len()).filter(is_hit_at).count(),
            free: self.copies.iter().sum::<usize>() - letters.len(),
            shapes,
        }
    }
}

impl Counter for Blocks {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let letters = letters_of(prefix);
        let alike = self.orders_of_copies(&self.copies_after(&letters))?;
        Ok(self.orders_after(&letters)? / alike)
    }

    fn below(&mut self, prefix: &[Choice], bound: Letter) -> Result<Option<BigUint>> {
        if prefix.is_empty() {
            return Ok(None);
        }
        let letters = letters_of(prefix);
        let next = self.next_after(&letters)?;
        let earlier = next
            .branches
            .iter()
            .take_while(|branch| (branch.letter as Letter) < bound);
        let orders: BigUint = earlier
            .map(|branch| &next.orders[branch.kind] * branch.copies)
            .sum();
        Ok(Some(
            orders / self.orders_of_copies(&self.copies_after(&letters))?,
        ))
    }

    /// It descends among the orders in which copies are told apart.
    fn member_at(&mut self, index: &BigUint) -> Result<Option<Vec<Choice>>> {
        let size: usize = self.copies.iter().sum();
        let mut point = index * self.orders_of_copies(&self.copies)?;
        let mut letters = Vec::new();
        for _ in 0..size {
            let next = self.next_after(&letters)?;
            for branch in &next.branches {
                let orders = &next.orders[branch.kind] * branch.copies;
                if point < orders {
                    point /= branch.copies;
                    letters.push(branch.letter);
                    break;
                }
                point -= orders;
            }
        }
        let choices = std::iter::once(size).chain(letters);
        Ok(Some(choices.map(|choice| choice as Choice).collect()))
    }
}

/// The first choice is the size, and each letter is below it.
fn letters_of(prefix: &[Choice]) -> Vec<usize> {
    prefix
        .iter()
        .skip(1)
        .map(|letter| *letter as usize)
        .collect()
}

impl Layout {
    /// The blocks of the marked cells, or of the others. A block is named by its first letter.
    fn of(cells: &Cells, copies: &[usize], are_marked: bool) -> Option<Layout> {
        let is_links = cells.meaning != Meaning::Places;
        let rows = if is_links {
            copies.len()
        } else {
            copies.iter().sum()
        };
        // A letter with one copy never follows itself, so that cell may as well be in its block.
        let is_in = |row: usize, letter: usize| {
            let is_void = is_links && row == letter && copies[letter] == 1;
            is_void || cells.marked.contains(&(row, letter)) == are_marked
        };
        let letters_in = |row| {
            (0..copies.len())
                .filter(|letter| is_in(row, *letter))
                .collect_vec()
        };
        let rows = (0..rows).map(letters_in).collect_vec();
        let mut of_letter = vec![None; copies.len()];
        let mut members: FxHashMap<usize, &[usize]> = FxHashMap::default();
        for letters in &rows {
            let Some(&block) = letters.first() else {
                continue;
            };
            if *members.entry(block).or_insert(letters) != &letters[..] {
                return None;
            }
            for letter in letters {
                if *of_letter[*letter].get_or_insert(block) != block {
                    return None;
                }
            }
        }
        let of_row = rows
            .iter()
            .map(|letters| letters.first().copied())
            .collect_vec();
        if is_links && of_row != of_letter {
            return None;
        }
        Some(Layout {
            of_letter,
            of_position: (!is_links).then_some(of_row),
        })
    }
}
