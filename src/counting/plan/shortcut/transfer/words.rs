//! Words under tests of single entries and of neighbours. The row has a count for each letter.

use std::ops::Range;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Transfer, passes, prefix_sums, total};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Measure, Term};
use crate::counting::number::Modulo;
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::narrow::ForAll;
use crate::counting::plan::planner::Request;
use crate::counting::tree::Pool;
use crate::counting::value::Value;

/// With fewer letters, or fewer pairs of them in all the steps, a model is as quick.
const FEWEST_LETTERS: f64 = 16.0;
const FEWEST_PAIRS: f64 = 3e6;
/// How many different tests of neighbours there may be, and different sets of them.
const MOST_LINKS: usize = 16;
/// How many times the tests may be evaluated.
const MOST_TRIALS: f64 = 1e7;

pub(super) struct Chain {
    size: usize,
    letters: usize,
    /// For each set of tests of neighbours, the letters that may come before each letter.
    links: Vec<Vec<Vec<Range<usize>>>>,
    /// Which of those leads into a position, where it is not the first of them.
    link_into: FxHashMap<usize, usize>,
    /// The letters that no position may hold, and those that one position may not.
    barred: Vec<usize>,
    barred_at: FxHashMap<usize, Vec<usize>>,
}

/// The tests of a condition, each put as a test of a word of one entry or of two.
#[derive(Default)]
struct Rules {
    /// With the position, unless it is of every entry.
    of_entries: Vec<(Option<usize>, Term)>,
    /// The different tests of neighbours. The next two fields give places in this list.
    of_pairs: Vec<Term>,
    everywhere: Vec<usize>,
    /// By the position of the later entry.
    into: FxHashMap<usize, Vec<usize>>,
}

impl Rules {
    fn of(condition: &Term, size: usize) -> Option<Rules> {
        let mut rules = Rules::default();
        for test in condition.conjuncts() {
            match ForAll::of(test).filter(|each| !each.claim.reads_member()) {
                Some(each) if matches!(each.list, Term::Entries(_)) => {
                    rules.of_entries.push((None, test.clone()));
                }
                Some(each) if each.list.is_of_entries(Measure::Pairs { ring: false }) => {
                    let place = rules.place_of(test.clone())?;
                    rules.everywhere.push(place);
                }
                _ => rules.add_at_positions(test, size)?,
            }
        }
        Some(rules)
    }

    fn add_at_positions(&mut self, test: &Term, size: usize) -> Option<()> {
        let positions = test.positions(size)?;
        let first = *positions.first()?;
        let moved = test.with_positions(size, |position| position - first);
        match positions[1..] {
            [] => self.of_entries.push((Some(first), moved)),
            [second] if second == first + 1 => {
                let place = self.place_of(moved)?;
                self.into.entry(second).or_default().push(place);
            }
            _ => return None,
        }
        Some(())
    }

    fn place_of(&mut self, test: Term) -> Option<usize> {
        if !self.of_pairs.contains(&test) {
            self.of_pairs.push(test.clone());
        }
        let mut first_few = self.of_pairs.iter().take(MOST_LINKS);
        first_few.position(|known| *known == test)
    }

    fn pays(&self, request: &Request, size: usize, letters: f64) -> Result<bool> {
        const STEPS_FOR_A_TRIAL: f64 = 3.0;
        const STEPS_FOR_AN_ADDITION: f64 = 0.1;
        let trials =
            letters * (self.of_entries.len() as f64 + letters * self.of_pairs.len() as f64);
        let cells = size as f64 * letters;
        // A model passes quickly over long stretches that are free.
        let is_dense = !self.everywhere.is_empty() || self.into.len() >= size / 2;
        let is_large = letters >= FEWEST_LETTERS && cells * letters >= FEWEST_PAIRS;
        let cost = STEPS_FOR_A_TRIAL * trials + STEPS_FOR_AN_ADDITION * cells;
        // A bag's guess has a step for each entry and class of items. Here it takes one for each pair
        // of classes.
        let classes = (cost / size as f64).sqrt().max(FEWEST_LETTERS);
        let fits = trials <= MOST_TRIALS && letters * letters <= MOST_TRIALS;
        Ok(fits
            && (is_forcing()
                || is_dense && is_large && !request.is_undercut(size as f64 * classes)?))
    }
}

impl Chain {
    pub fn of(request: &Request, pool: &Pool) -> Result<Option<Chain>> {
        let Some(size) = pool.size().filter(|size| *size > 0) else {
            return Ok(None);
        };
        let Some(rules) = Rules::of(&request.question.condition, size) else {
            return Ok(None);
        };
        if !rules.pays(request, size, pool.items.letters() as f64)? {
            return Ok(None);
        }
        let items = pool.items.items().collect_vec();
        let mut chain = Chain {
            size,
            letters: items.len(),
            links: Vec::new(),
            link_into: FxHashMap::default(),
            barred: Vec::new(),
            barred_at: FxHashMap::default(),
        };
        chain.bar_entries(&rules, &items)?;
        chain.link_neighbours(&rules, &items)?;
        Ok(Some(chain))
    }

    fn bar_entries(&mut self, rules: &Rules, items: &[Value]) -> Result<()> {
        for (position, test) in &rules.of_entries {
            let barred = match position {
                Some(position) => self.barred_at.entry(*position).or_default(),
                None => &mut self.barred,
            };
            for (letter, item) in items.iter().enumerate() {
                if !passes(test, [item])? {
                    barred.push(letter);
                }
            }
        }
        Ok(())
    }

    fn link_neighbours(&mut self, rules: &Rules, items: &[Value]) -> Result<()> {
        let mut sets = IndexSet::from([rules.everywhere.clone()]);
        for (position, own) in &rules.into {
            let set = rules.everywhere.iter().chain(own).copied().collect();
            self.link_into.insert(*position, sets.insert_full(set).0);
        }
        if sets.len() > MOST_LINKS {
            return Err(Fault::outgrown());
        }
        self.links = vec![Vec::new(); sets.len()];
        for later in items {
            let before = |test| {
                items
                    .iter()
                    .map(|item| passes(test, [item, later]))
                    .collect()
            };
            let passing: Vec<Vec<bool>> = rules.of_pairs.iter().map(before).try_collect()?;
            for (link, set) in self.links.iter_mut().zip(&sets) {
                let may_precede = |letter: &usize| set.iter().all(|test| passing[*test][*letter]);
                let letters = (0..items.len()).filter(may_precede);
                link.push(ranges_of(letters));
            }
        }
        Ok(())
    }

    fn clear_barred(&self, row: &mut [u64], position: usize) {
        let own = self.barred_at.get(&position).into_iter().flatten();
        for letter in self.barred.iter().chain(own) {
            row[*letter] = 0;
        }
    }
}

fn ranges_of(ascending: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let joined = |one: Range<usize>, next: Range<usize>| {
        if one.end == next.start {
            Ok(one.start..next.end)
        } else {
            Err((one, next))
        }
    };
    ascending.map(|at| at..at + 1).coalesce(joined).collect()
}

impl Transfer for Chain {
    fn bits(&self) -> f64 {
        self.size as f64 * (self.letters.max(1) as f64).log2()
    }

    fn work(&self) -> f64 {
        let ranges = |link: &Vec<Vec<Range<usize>>>| link.iter().map(Vec::len).sum();
        let most_ranges: usize = self.links.iter().map(ranges).fold(0, usize::max);
        self.size as f64 * (self.letters + 2 * most_ranges) as f64
    }

    fn count(&self, modulo: Modulo) -> Result<u64> {
        let mut row = vec![1 % modulo.0; self.letters];
        let mut sums = Vec::new();
        self.clear_barred(&mut row, 0);
        for position in 1..self.size {
            budget::poll()?;
            prefix_sums(&row, modulo, &mut sums);
            let link = &self.links[self.link_into.get(&position).map_or(0, |link| *link)];
            for (count, ranges) in row.iter_mut().zip(link) {
                *count = ranges.iter().fold(0, |count, range| {
                    modulo.plus(count, modulo.minus(sums[range.end], sums[range.start]))
                });
            }
            self.clear_barred(&mut row, position);
        }
        Ok(total(&row, modulo))
    }
}
