//! The sequences in which some positions must hold equal entries, as in a palindrome or a necklace
//! that a turn keeps.
//!
//! They are sequences too, with one entry for each cycle of tied positions, and in the same order.

use super::family::{Arrangements, Family, Words};
use super::measure::{Op, Term};
use super::tree::Choice;
use super::value::ListStyle;

pub(crate) struct Tied {
    /// The shorter sequences, with an entry for each cycle.
    pub family: Family,
    /// For each position of the whole sequence, its cycle. Cycles are numbered as they first come.
    pub cycle_at: Vec<usize>,
    /// The length of each cycle.
    pub lengths: Vec<i128>,
}

/// The cycles of a permutation of the positions, as [`Tied`] keeps them.
struct Cycles {
    cycle_at: Vec<usize>,
    lengths: Vec<i128>,
}

impl Tied {
    /// The members of `perm` or `words` that `motion`, a permutation of the positions, leaves as
    /// they are.
    pub fn of(family: &Family, motion: &[usize]) -> Option<Tied> {
        let cycles = Cycles::of(motion);
        let pool = family.pool()?.of_size(cycles.lengths.len() as i128);
        let moves_nothing = cycles.lengths.len() == motion.len();
        let shorter = match family {
            Family::Words(_) => Words(pool).into(),
            // Its positions are cycles already.
            Family::Arrangements(whole) if !whole.strides.is_empty() => return None,
            Family::Arrangements(_) if moves_nothing => Arrangements::new(pool).into(),
            Family::Arrangements(_) => {
                Arrangements::of_cycles(&pool, cycles.lengths.clone()).into()
            }
            _ => return None,
        };
        Some(cycles.filled_by(shorter))
    }

    /// The palindromes among the members of this size.
    pub fn mirrored(family: &Family, size: usize) -> Option<Tied> {
        let reversal: Vec<usize> = (0..size).rev().collect();
        let Family::Numbers(numbers) = family else {
            return Tied::of(family, &reversal);
        };
        let halves = numbers.halves_of_palindromes(size);
        Some(Cycles::of(&reversal).filled_by(halves.into()))
    }

    /// A term about the whole sequence, as one about the cycles.
    pub fn restate(&self, term: &Term) -> Term {
        if self.lengths.len() == self.cycle_at.len() {
            return term.clone();
        }
        reading_from(term, &self.cycle_at)
    }

    /// The whole sequence of a member. In both, the first choice is the size.
    pub fn spread(&self, member: &[Choice]) -> Vec<Choice> {
        let size = self.cycle_at.len() as Choice;
        let letters = self.cycle_at.iter().map(|cycle| member[cycle + 1]);
        std::iter::once(size).chain(letters).collect()
    }
}

impl Cycles {
    /// Goes once round each cycle, from its first position.
    fn of(motion: &[usize]) -> Cycles {
        const UNSEEN: usize = usize::MAX;
        let mut cycle_at = vec![UNSEEN; motion.len()];
        let mut lengths = Vec::new();
        for start in 0..motion.len() {
            let mut position = start;
            let mut length = 0;
            while cycle_at[position] == UNSEEN {
                cycle_at[position] = lengths.len();
                position = motion[position];
                length += 1;
            }
            if length > 0 {
                lengths.push(length);
            }
        }
        Cycles { cycle_at, lengths }
    }

    fn filled_by(self, family: Family) -> Tied {
        Tied {
            family,
            cycle_at: self.cycle_at,
            lengths: self.lengths,
        }
    }
}

/// A term in which `it` is replaced by the list of the entries at these positions, from 0.
pub(crate) fn reading_from(term: &Term, positions: &[usize]) -> Term {
    term.rewrite(&mut |part| part_reading_from(part, positions))
}

/// What takes the place of `it`, or of one entry `it[i]`. Other parts are left alone.
fn part_reading_from(part: &Term, positions: &[usize]) -> Option<Term> {
    let entry = |it: &Term, at: usize| Term::of(Op::Index, [it.clone(), Term::number(at + 1)]);
    match part {
        Term::Entries(_) => {
            let entries = positions.iter().map(|at| entry(part, *at)).collect();
            Some(Term::Apply(Op::List(ListStyle::Brackets), entries))
        }
        Term::Apply(_, operands) if part.properly_coloured().is_some() => {
            let it = operands.first()?;
            let entries: Vec<Term> = positions.iter().map(|at| entry(it, *at)).collect();
            Some(part.with_entries(&entries))
        }
        Term::Apply(_, operands) => {
            let at = part.position(Some(positions.len()))?;
            Some(entry(operands.first()?, positions[at]))
        }
        _ => None,
    }
}
