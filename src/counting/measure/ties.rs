//! Which positions of a sequence must hold equal entries, and slices as tests of such pairs.

use itertools::Itertools;

use super::normal_form::normal_form;
use super::op::{Op, Test};
use super::term::Term;

/// A partition of the positions into blocks. Each position has the first of its block, so two sets
/// of equations that say the same have equal ties.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Ties(Vec<usize>);

impl Ties {
    /// The ties that follow from these pairs, among so many positions.
    pub fn of(size: usize, pairs: impl IntoIterator<Item = (usize, usize)>) -> Ties {
        Ties((0..size).collect()).with_pairs(pairs)
    }

    /// The ties that follow from both.
    pub fn and(&self, other: &Ties) -> Ties {
        self.clone().with_pairs(other.0.iter().copied().enumerate())
    }

    /// Union and find, in which each position points to an earlier one of its block.
    fn with_pairs(self, pairs: impl IntoIterator<Item = (usize, usize)>) -> Ties {
        let Ties(mut earlier) = self;
        for (mut one, mut other) in pairs {
            while earlier[one] != one || earlier[other] != other {
                one = earlier[one];
                other = earlier[other];
            }
            earlier[one.max(other)] = one.min(other);
        }
        for position in 0..earlier.len() {
            earlier[position] = earlier[earlier[position]];
        }
        Ties(earlier)
    }

    /// The first position of each block.
    pub fn firsts(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|position| self.0[*position] == *position)
    }

    /// The block of each position. Blocks are numbered as they first come.
    pub fn blocks(&self) -> Vec<usize> {
        let firsts = self.firsts().collect_vec();
        let block_of = |first: &usize| firsts.partition_point(|earlier| earlier < first);
        self.0.iter().map(block_of).collect()
    }
}

impl Term {
    /// The positions, from 0, if this is that test of two of so many entries.
    pub fn compared_positions(&self, test: Test, size: usize) -> Option<(usize, usize)> {
        match self {
            Term::Apply(op, sides) if *op == Op::Test(test) => {
                let (one, other) = sides.iter().collect_tuple()?;
                one.position(Some(size)).zip(other.position(Some(size)))
            }
            _ => None,
        }
    }

    /// The same term about members with so many entries, with slices that are compared whole
    /// compared entry by entry. A search can then turn back as soon as it has seen them.
    pub fn with_slices_by_entries(&self, size: usize) -> Term {
        self.rewrite(&mut |part| {
            let Term::Apply(Op::Test(test @ (Test::Equal | Test::NotEqual)), sides) = part else {
                return None;
            };
            let (one, other) = sides.iter().collect_tuple()?;
            let one = entries_of_slice(one, size)?;
            let other = entries_of_slice(other, size).filter(|other| other.len() == one.len())?;
            let pairs = one.into_iter().zip(other);
            let tests = pairs.map(|(a, b)| Term::of(*test, [a, b])).collect_vec();
            let join = match test {
                Test::Equal => Op::And,
                _ => Op::Or,
            };
            Some(normal_form(&Term::of(join, tests), Some(size)))
        })
    }
}

/// The entries of `it[a..b]`, if they are numbers or texts, and both ends are inside the member.
fn entries_of_slice(slice: &Term, size: usize) -> Option<Vec<Term>> {
    let Term::Apply(Op::Slice, parts) = slice else {
        return None;
    };
    let [it @ Term::Entries(sort), from, to] = &parts[..] else {
        return None;
    };
    let position =
        |index: &Term| Term::of(Op::Index, [it.clone(), index.clone()]).position(Some(size));
    let positions = position(from)?..=position(to)?;
    (sort.is_single() && !positions.is_empty())
        .then(|| positions.map(|position| it.at(position + 1)).collect())
}
