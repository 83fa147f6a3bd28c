//! Permutations by their descents or ascents together with one other statistic: fixed points, cycles
//! or successions. The condition is tested once for each cell of their joint table.

use std::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::bars::by_descents;
use super::graded::{Reader, exactly};
use super::pinned::{Statistic, read_statistic};
use crate::counting::algebra::Polynomial;
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Member, Op, Sort, Term, Variable};
use crate::counting::number;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::totals::merged;
use crate::counting::value::Value;

const SIZES: RangeInclusive<usize> = 2..=300;

/// For each value of the other statistic, the permutations by their descents.
type Table = Vec<Vec<BigUint>>;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Arrangements(orders) = &question.family else {
        return Ok(None);
    };
    let fits = |size: &usize| orders.is_permutations() && SIZES.contains(size);
    let Some(size) = orders.pool.size().filter(fits) else {
        return Ok(None);
    };
    let terms = [&question.condition, request.key.unwrap_or(&Term::TRUE)];
    if request.needs_prefixes || !terms.iter().any(|term| term.has(&counts_falls)) {
        return Ok(None);
    }
    let mut reading = Reading {
        reader: Reader {
            items: &orders.pool.items,
            size,
        },
        descents: Variable::fresh(Sort::Number),
        other: Variable::fresh(Sort::Number),
        statistic: Statistic::Nothing,
    };
    let [condition, key] = terms.map(|term| term.rewrite(&mut |part| reading.restate(part)));
    // The reader takes a stopped query for a term that it cannot read.
    budget::poll()?;
    if condition.reads_member() || key.reads_member() {
        return Ok(None);
    }
    let table = match &reading.statistic {
        Statistic::Fixed(homes) if homes.is_sorted() => by_cycles(size, |length| length == 1)?,
        Statistic::Cycles(homes) if homes.is_sorted() => by_cycles(size, |_| true)?,
        links if links.is_of_successions() => by_successions(size)?,
        _ => return Ok(None),
    };
    let mut rows = Vec::new();
    for (other, row) in table.into_iter().enumerate() {
        budget::poll()?;
        for (descents, count) in row.into_iter().enumerate() {
            let evaluate = |term| reading.evaluate(term, other, descents);
            if !count.is_zero() && evaluate(&condition)?.as_bool()? {
                rows.push((evaluate(&key)?, count));
            }
        }
    }
    Ok(Some(Answer::Rows(merged(rows))))
}

fn counts_falls(term: &Term) -> bool {
    term.is_of_entries(Measure::Descents { ring: false })
        || term.is_of_entries(Measure::Ascents { ring: false })
}

struct Reading<'a> {
    reader: Reader<'a>,
    descents: Variable,
    other: Variable,
    /// The first other one that is met.
    statistic: Statistic,
}

impl Reading<'_> {
    /// A statistic, or a test of one, in terms of the two variables.
    fn restate(&mut self, term: &Term) -> Option<Term> {
        let descents = Term::Var(self.descents.clone());
        let other = Term::Var(self.other.clone());
        let (restated, statistic) = read_statistic(term, &other, &self.reader)?;
        match statistic {
            Statistic::Descents => Some(descents),
            Statistic::Ascents => {
                let steps = Term::number(self.reader.size - 1);
                Some(Term::of(Op::Add, [steps, Term::of(Op::Negate, [descents])]))
            }
            _ if self.statistic != Statistic::Nothing && self.statistic != statistic => None,
            _ => {
                self.statistic = statistic;
                Some(restated)
            }
        }
    }

    fn evaluate(&self, term: &Term, other: usize, descents: usize) -> Result<Value> {
        let variables = vec![
            (self.other.id, Value::number(other)),
            (self.descents.id, Value::number(descents)),
        ];
        term.evaluate_with(&Member::of([]), variables)
    }
}

/// By how many cycles have a length that is counted.
///
/// Gessel and Reutenauer's bijection matches the permutations that have k - 1 bars with the multisets
/// of primitive necklaces of k colours, a necklace for each cycle. It takes about n^4 / 10 products.
fn by_cycles(size: usize, is_counted: fn(usize) -> bool) -> Result<Table> {
    let mut by_colours = Vec::new();
    for colours in 1..=size {
        by_colours.push(multisets_of_necklaces(size, colours, is_counted)?);
    }
    let with_cycles = |cycles| {
        let by_bars = by_colours.iter().map(|row| row.coefficient(cycles));
        by_descents(by_bars.collect(), size)
    };
    (0..=size).map(with_cycles).collect()
}

/// Those with so many beads in all, by how many of their necklaces are counted.
fn multisets_of_necklaces(
    beads: usize,
    colours: usize,
    is_counted: fn(usize) -> bool,
) -> Result<Polynomial<BigUint>> {
    let mut by_beads = vec![Polynomial::zero(); beads + 1];
    by_beads[0] = Polynomial::one();
    // The longest come first, since few of them fit and so the rows stay short.
    for (length, necklaces) in primitive_necklaces(beads, colours)
        .iter()
        .enumerate()
        .skip(1)
        .rev()
    {
        budget::poll()?;
        let choices =
            (0..=beads / length).map(|taken| number::multichoose(necklaces, &taken.into()));
        let choices: Vec<BigUint> = choices.collect::<Result<_>>()?;
        let fewest = if length == 1 { beads } else { length };
        for total in (fewest..=beads).rev() {
            let (fewer, row) = by_beads.split_at_mut(total);
            for taken in 1..=total / length {
                let counted = if is_counted(length) { taken } else { 0 };
                let others = &fewer[total - taken * length];
                row[0].add_shifted_multiple(others, &choices[taken], counted);
            }
        }
    }
    Ok(by_beads.swap_remove(beads))
}

/// How many there are of each length. A word is a power of one of the d rotations of just one, whose
/// length d divides its own.
fn primitive_necklaces(longest: usize, colours: usize) -> Vec<BigUint> {
    let words = |length: usize| BigUint::from(colours).pow(length as u32);
    let mut counts: Vec<BigUint> = (0..=longest).map(words).collect();
    for length in 1..=longest {
        let primitive_words = counts[length].clone();
        for multiple in (2 * length..=longest).step_by(length) {
            counts[multiple] -= &primitive_words;
        }
        counts[length] /= length;
    }
    counts
}

/// By the sieve formula. To choose some successions glues their items into blocks, which have no
/// descent inside and are ordered as single items are.
fn by_successions(size: usize) -> Result<Table> {
    let mut by_chosen = Vec::new();
    for (chosen, choices) in number::binomial_row(size - 1)?.iter().enumerate() {
        let mut row = Polynomial::zero();
        row.add_multiple(&number::eulerian_row(size - chosen)?, choices);
        by_chosen.push(row);
    }
    let mut table = vec![Vec::new(); size];
    for descents in 0..size {
        let chosen = by_chosen
            .iter()
            .map(|row| BigInt::from(row.coefficient(descents)));
        for (row, count) in table.iter_mut().zip(exactly(chosen.collect())?) {
            row.push(count);
        }
    }
    Ok(table)
}
