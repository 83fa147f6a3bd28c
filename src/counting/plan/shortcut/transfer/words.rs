//! Words under tests of single entries and of neighbours. The row has a count for each letter.

use std::ops::Range;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::rows::{Transfer, passes, prefix_sums, total};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Measure, Op, Term};
use crate::counting::number::Modulo;
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::narrow::ForAll;
use crate::counting::plan::planner::Request;
use crate::counting::plan::shortcut::intervals::Line;
use crate::counting::tree::Pool;
use crate::counting::value::{Collection, Value};

/// With fewer letters, or fewer pairs of them in all the steps, a model is as quick.
const FEWEST_LETTERS: f64 = 16.0;
const FEWEST_PAIRS: f64 = 3e5;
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
                    let place =
                        rules.place_of(of_two_entries(&each).unwrap_or_else(|| test.clone()))?;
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

    fn pays(&self, request: &Request, size: usize, items: &Collection) -> Result<bool> {
        const STEPS_FOR_A_TRIAL: f64 = 3.0;
        const STEPS_FOR_AN_ADDITION: f64 = 0.1;
        let letters = items.letters() as f64;
        let trials_of_pair = |test| match Line::of(test, items) {
            Some(_) => letters.log2().max(1.0),
            None => letters,
        };
        let trials_of_pairs: f64 = self.of_pairs.iter().map(trials_of_pair).sum();
        let trials = letters * (self.of_entries.len() as f64 + trials_of_pairs.max(1.0));
        let cells = size as f64 * letters;
        // A model passes quickly over long stretches that are free.
        let is_dense = !self.everywhere.is_empty() || self.into.len() >= size / 2;
        let is_large = letters >= FEWEST_LETTERS && cells * letters >= FEWEST_PAIRS;
        let cost = STEPS_FOR_A_TRIAL * trials + STEPS_FOR_AN_ADDITION * cells;
        // A bag's guess has a step for each entry and class of items. Here it takes one for each pair
        // of classes.
        let classes = (cost / size as f64).sqrt().max(FEWEST_LETTERS);
        Ok(trials <= MOST_TRIALS
            && (is_forcing()
                || is_dense && is_large && !request.is_undercut(size as f64 * classes)?))
    }
}

/// A claim about each pair of neighbours, as one about the two entries of a word.
fn of_two_entries(each: &ForAll) -> Option<Term> {
    let pair = Term::Var(each.item.clone());
    let claim = each.claim.rewrite(&mut |term| match term {
        Term::Apply(Op::Part { part, parts: 2 }, of) if of.contains(&pair) => {
            Some(Term::entry(*part))
        }
        _ => None,
    });
    claim.is_closed().then_some(claim)
}

impl Chain {
    pub fn of(request: &Request, pool: &Pool) -> Result<Option<Chain>> {
        let Some(size) = pool.size().filter(|size| *size > 0) else {
            return Ok(None);
        };
        let Some(rules) = Rules::of(&request.question.condition, size) else {
            return Ok(None);
        };
        if !rules.pays(request, size, &pool.items)? {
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
        chain.link_neighbours(&rules, pool, &items)?;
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

    fn link_neighbours(&mut self, rules: &Rules, pool: &Pool, items: &[Value]) -> Result<()> {
        let mut sets = IndexSet::from([rules.everywhere.clone()]);
        for (position, own) in &rules.into {
            let set = rules.everywhere.iter().chain(own).copied().collect();
            self.link_into.insert(*position, sets.insert_full(set).0);
        }
        if sets.len() > MOST_LINKS {
            return Err(Fault::outgrown());
        }
        for set in sets {
            let test = Term::all(set.iter().map(|test| rules.of_pairs[*test].clone()));
            self.links.push(link_of(&test, pool, items)?);
        }
        Ok(())
    }

    /// Whether the words have so many more entries than letters that a jump beats the steps.
    pub fn is_long(pool: &Pool) -> bool {
        const STEPS_FOR_A_LETTER: i128 = 200;
        const MOST_LETTERS: i128 = 2000;
        let letters = pool.items.letters();
        let steps = if is_forcing() { 2 } else { STEPS_FOR_A_LETTER };
        letters <= MOST_LETTERS && *pool.sizes.start() > steps * letters
    }

    /// Where every step is by one matrix, the counts obey a recurrence that is no longer than the
    /// alphabet, by the Cayley-Hamilton theorem. The words must be [long](Chain::is_long).
    pub fn far_term(&self, modulo: Modulo) -> Result<Option<u64>> {
        let last = self.size - 1;
        let is_an_end = |position: &usize| [0, last].contains(position);
        if !self.link_into.is_empty() || !self.barred_at.keys().all(is_an_end) {
            return Ok(None);
        }
        let mut row = self.first_row(modulo);
        let mut sums = Vec::new();
        let mut counts = Vec::new();
        for position in 1..=2 * self.letters {
            let mut ending = row.clone();
            self.clear_barred(&mut ending, last);
            counts.push(total(&ending, modulo));
            self.step(&mut row, position, modulo, &mut sums)?;
        }
        modulo.far_term(&counts, last)
    }

    fn first_row(&self, modulo: Modulo) -> Vec<u64> {
        let mut row = vec![1 % modulo.0; self.letters];
        self.clear_barred(&mut row, 0);
        row
    }

    /// Turns the row of the position before into that of this one. `sums` is a buffer.
    fn step(
        &self,
        row: &mut [u64],
        position: usize,
        modulo: Modulo,
        sums: &mut Vec<u64>,
    ) -> Result<()> {
        budget::poll()?;
        prefix_sums(row, modulo, sums);
        let link = &self.links[self.link_into.get(&position).map_or(0, |link| *link)];
        for (count, ranges) in row.iter_mut().zip(link) {
            *count = ranges.iter().fold(0, |count, range| {
                modulo.plus(count, modulo.minus(sums[range.end], sums[range.start]))
            });
        }
        self.clear_barred(row, position);
        Ok(())
    }

    fn clear_barred(&self, row: &mut [u64], position: usize) {
        let own = self.barred_at.get(&position).into_iter().flatten();
        for letter in self.barred.iter().chain(own) {
            row[*letter] = 0;
        }
    }
}

/// For each letter, the ranges of the letters that the test lets come before it.
fn link_of(test: &Term, pool: &Pool, items: &[Value]) -> Result<Vec<Vec<Range<usize>>>> {
    let line = Line::of(test, &pool.items);
    let mut link = Vec::new();
    for (second, later) in items.iter().enumerate() {
        budget::poll()?;
        let may_precede = |letter: usize| passes(test, [&items[letter], later]);
        let mut ranges = Vec::new();
        match &line {
            _ if *test == Term::TRUE => ranges.push(0..items.len()),
            Some(line) => ranges = line.firsts_before(second, may_precede)?,
            None => {
                for letter in 0..items.len() {
                    ranges.extend(may_precede(letter)?.then_some(letter..letter + 1));
                }
            }
        }
        link.push(ranges.into_iter().coalesce(joined).collect());
    }
    Ok(link)
}

type TwoRanges = (Range<usize>, Range<usize>);

/// One range for two that touch.
fn joined(one: Range<usize>, next: Range<usize>) -> std::result::Result<Range<usize>, TwoRanges> {
    if one.end == next.start {
        Ok(one.start..next.end)
    } else {
        Err((one, next))
    }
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
        let mut row = self.first_row(modulo);
        let mut sums = Vec::new();
        for position in 1..self.size {
            self.step(&mut row, position, modulo, &mut sums)?;
        }
        Ok(total(&row, modulo))
    }
}
