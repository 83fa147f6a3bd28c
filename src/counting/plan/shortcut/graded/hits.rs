//! Permutations by how many marked cells they hit, from rook numbers or from paths in a forest.

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use super::cells::{Cells, Meaning, Reader};
use super::links::Links;
use super::reading::{SIZES, read};
use super::sieve::orders_by_hits;
use crate::counting::board::narrow_rook_numbers;
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::plan::shortcut::restated::Restated;
use crate::counting::question::Question;
use crate::counting::tree::Choice;

pub(super) struct Hits {
    size: usize,
    cells: Cells,
    /// The cells are those that the question leaves unmarked, since they are fewer.
    is_inverted: bool,
    /// Set if the cells are links.
    links: Option<Links>,
}

impl Hits {
    /// Also the question and its key, in terms of the number of hits.
    pub fn of(question: &Question, key: &Term) -> Result<Option<(Hits, Restated)>> {
        let Family::Arrangements(orders) = &question.family else {
            return Ok(None);
        };
        let size = orders
            .pool
            .size()
            .filter(|size| orders.is_permutations() && SIZES.contains(size));
        let Some(size) = size else { return Ok(None) };
        let reader = Reader {
            items: &orders.pool.items,
            size,
        };
        let found = read(&reader, question, key);
        // The reader takes a stopped query for a term that it cannot read.
        budget::poll()?;
        Ok(found.and_then(|(cells, restated)| Some((Hits::on(cells, size)?, restated))))
    }

    /// `None` if the cells are links that do not form a forest.
    fn on(mut cells: Cells, size: usize) -> Option<Hits> {
        let are_links = cells.meaning != Meaning::Places;
        let all_cells = if are_links {
            size * (size - 1)
        } else {
            size * size
        };
        let is_inverted = 2 * cells.marked.len() > all_cells;
        if is_inverted {
            let all = iproduct!(0..size, 0..size).filter(|(x, y)| x != y || !are_links);
            cells.marked = all.filter(|cell| !cells.marked.contains(cell)).collect();
        }
        let links = if are_links {
            Some(Links::of(size, &cells.marked)?)
        } else {
            None
        };
        Some(Hits {
            size,
            cells,
            is_inverted,
            links,
        })
    }

    /// How many of the permutations that extend `prefix` have each number of hits, from 0.
    pub fn grades(&mut self, prefix: &[Choice]) -> Result<Vec<BigUint>> {
        // The first choice is the size, and each letter is below it.
        let mut taken = prefix
            .iter()
            .skip(1)
            .map(|letter| *letter as usize)
            .collect_vec();
        let mut alike = 1;
        if self.is_ring() && taken.is_empty() {
            // Every item starts as many rings.
            taken.push(0);
            alike = self.size;
        }
        let free = self.size - taken.len();
        let counts = orders_by_hits(&self.choices_of_cells(&taken)?, free)?;
        let is_row_of_links = self.cells.meaning == Meaning::Links { ring: false };
        let most_hits = if is_row_of_links {
            self.size - 1
        } else {
            self.size
        };
        let mut grades = vec![BigUint::ZERO; most_hits + 1];
        for (grade, count) in grades.iter_mut().skip(self.hits_among(&taken)).zip(counts) {
            *grade = count * alike;
        }
        if self.is_inverted {
            grades.reverse();
        }
        Ok(grades)
    }

    fn is_ring(&self) -> bool {
        self.cells.meaning == Meaning::Links { ring: true }
    }

    /// The hits of an order's first items.
    fn hits_among(&self, taken: &[usize]) -> usize {
        let is_marked = |cell: &(usize, usize)| self.cells.marked.contains(cell);
        let items = taken.iter().copied();
        match self.cells.meaning {
            Meaning::Places => items.enumerate().filter(is_marked).count(),
            Meaning::Links { .. } => items.tuple_windows().filter(is_marked).count(),
        }
    }

    /// For each k, the ways to choose k cells that the rest of an order can hit together.
    fn choices_of_cells(&mut self, taken: &[usize]) -> Result<Vec<BigUint>> {
        let mut is_free = vec![true; self.size];
        for item in taken {
            is_free[*item] = false;
        }
        let first = taken.first().copied().filter(|_| self.is_ring());
        if let Some(links) = &mut self.links {
            let choices = links.together(&is_free, taken.last().copied(), first)?;
            return Ok(choices.into_coefficients());
        }
        let is_open =
            |(position, item): &&(usize, usize)| *position >= taken.len() && is_free[*item];
        let open = self.cells.marked.iter().filter(is_open);
        narrow_rook_numbers(
            open.map(|(position, item)| (*position as i128, *item as i128))
                .collect(),
        )
    }
}
