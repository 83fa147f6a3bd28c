//! Permutations by how many marked cells they hit, by inclusion and exclusion.
//!
//! Choose k cells that can be hit together, and order what is then left freely: that counts a
//! permutation with j hits C(j, k) times. So these are the coefficients of p(x + 1), where p(x)
//! counts by hits, and a Taylor shift gives p in n^2 subtractions.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use num_bigint::{BigInt, BigUint};

use super::cells::{Cells, Meaning, Reader};
use super::links::Links;
use crate::counting::board::narrow_rook_numbers;
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::{Op, Sort, Term, Test, Variable};
use crate::counting::plan::shortcut::restated::Restated;
use crate::counting::question::Question;
use crate::counting::tree::Choice;
use crate::counting::value::Value;

/// The numbers of items for which the cells are looked for.
const SIZES: RangeInclusive<usize> = 3..=1000;

pub(super) struct Hits {
    size: usize,
    cells: Cells,
    /// The cells are those that the question leaves unmarked, since they are fewer.
    is_inverted: bool,
    /// Set if the cells are links.
    links: Option<Links>,
    factorials: Vec<BigUint>,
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
        let mut factorials = vec![BigUint::from(1_u8)];
        for n in 1..=size {
            factorials.push(&factorials[n - 1] * n);
        }
        Some(Hits {
            size,
            cells,
            is_inverted,
            links,
            factorials,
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
        let mut counts = Vec::new();
        for (chosen, ways) in self.choices_of_cells(&taken)?.into_iter().enumerate() {
            counts.push(BigInt::from(
                ways * &self.factorials[free.saturating_sub(chosen)],
            ));
        }
        shift_back_by_one(&mut counts)?;
        let is_row_of_links = self.cells.meaning == Meaning::Links { ring: false };
        let most_hits = if is_row_of_links {
            self.size - 1
        } else {
            self.size
        };
        let mut grades = vec![BigUint::ZERO; most_hits + 1];
        for (grade, count) in grades.iter_mut().skip(self.hits_among(&taken)).zip(counts) {
            *grade = count.magnitude() * alike;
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

/// Turns the coefficients of p(x + 1) into those of p(x), by repeated synthetic division.
fn shift_back_by_one(coefficients: &mut [BigInt]) -> Result<()> {
    for done in 0..coefficients.len() {
        budget::poll()?;
        for power in (done..coefficients.len() - 1).rev() {
            let (low, high) = coefficients.split_at_mut(power + 1);
            low[power] -= &high[0];
        }
    }
    Ok(())
}

/// The cells of a question, and the question in terms of its hits. Its parts must agree on their
/// cells, unless each only forbids its own.
fn read(reader: &Reader, question: &Question, key: &Term) -> Option<(Cells, Restated)> {
    let statistic = Variable::fresh(Sort::Number);
    let hits = Term::Var(statistic.clone());
    let mut tests = Vec::new();
    let mut cell_sets = Vec::new();
    for test in with_windows_joined(reader, &question.condition) {
        let (test, cells) = reader.restate(&test, &hits)?;
        tests.push(test);
        cell_sets.extend(cells);
    }
    let (key, cells_of_key) = reader.restate(key, &hits)?;
    let only_forbids = |test: &Term| {
        let holds_at = |hits: usize| test.evaluate_at(&statistic, Value::number(hits));
        (0..=reader.size).all(|hits| holds_at(hits) == Ok(Value::Bool(hits == 0)))
    };
    let (cells, condition) = match cell_sets.iter().chain(&cells_of_key).all_equal_value() {
        Ok(cells) => (cells.clone(), Term::all(tests)),
        Err(_) if cells_of_key.is_none() && tests.iter().all(only_forbids) => (
            union(cell_sets)?,
            Term::of(Test::Equal, [hits, Term::number(0)]),
        ),
        Err(_) => return None,
    };
    Some((
        cells,
        Restated {
            statistic,
            condition,
            key,
        },
    ))
}

/// The tests of a condition, with those of single places and neighbours joined into one.
fn with_windows_joined(reader: &Reader, condition: &Term) -> Vec<Term> {
    let all = condition.conjuncts().into_iter().cloned();
    let (windows, mut tests): (Vec<Term>, Vec<Term>) =
        all.partition(|test| reader.window(test).is_some());
    if !windows.is_empty() {
        tests.push(Term::of(Op::And, windows));
    }
    tests
}

/// `None` unless they have one meaning.
fn union(cell_sets: Vec<Cells>) -> Option<Cells> {
    let meaning = cell_sets
        .iter()
        .map(|cells| cells.meaning)
        .all_equal_value()
        .ok()?;
    let marked = cell_sets
        .into_iter()
        .flat_map(|cells| cells.marked)
        .collect();
    Some(Cells { meaning, marked })
}
