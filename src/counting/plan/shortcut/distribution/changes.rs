//! How often a word changes from one letter to another.
//!
//! Of k letters, any may come first, and each change has k - 1 to choose from. So k C(g, c) (k - 1)^c
//! words change in c of their g gaps.

use itertools::Itertools;
use num_bigint::BigUint;

use super::residues::binomial_modulo;
use super::statistic::Statistic;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::number::{self, binomial, power};
use crate::counting::tree::Pool;

/// The counts of the neighbours that differ, and of those that are equal.
pub(super) fn of_changes<'a>(pool: &Pool, size: usize) -> Vec<Statistic<'a>> {
    if size == 0 || pool.items.is_empty() {
        return Vec::new();
    }
    let gaps = size - 1;
    let statistic = |test: Test| {
        let changes = move |value| match test {
            Test::Equal => gaps - value,
            _ => value,
        };
        let letters = pool.items.different();
        let others = &letters - 1_u8;
        let one = {
            let (letters, others) = (letters.clone(), others.clone());
            move |value| {
                let changes = BigUint::from(changes(value));
                let places = binomial(&gaps.into(), &changes)?;
                number::product(vec![letters.clone(), places, power(&others, &changes)?])
            }
        };
        Statistic::up_to(gaps)
            .spelt(move |term| counts_neighbours(term, test))
            .one(one)
            .residues(move |values, modulo| {
                let changes = values.iter().copied().map(changes).collect_vec();
                let rests = binomial_modulo(gaps, [&others, &1_u8.into()], &changes, modulo)?;
                let with_first = |rest| modulo.times(rest, modulo.of(&letters));
                Ok(rests.into_iter().map(with_first).collect())
            })
    };
    [Test::NotEqual, Test::Equal].map(statistic).into()
}

/// Whether a term is `count((a, b) in pairs: …)`, with this comparison of a and b.
fn counts_neighbours(term: &Term, test: Test) -> bool {
    let Term::Apply(Op::Reduce(Reduce::Count), list) = term else {
        return false;
    };
    let [Term::Map(sources, body)] = &list[..] else {
        return false;
    };
    let [(pair, source)] = &sources[..] else {
        return false;
    };
    let part = |part| Term::of(Op::Part { part, parts: 2 }, [Term::Var(pair.clone())]);
    let compares = |sides: [usize; 2]| **body == Term::of(test, sides.map(part));
    source.is_of_entries(Measure::Pairs { ring: false }) && (compares([0, 1]) || compares([1, 0]))
}
