//! The sequences in which some positions must hold equal entries, as in a palindrome or a necklace that a turn keeps.
//! They are sequences too, with one entry for each cycle of tied positions, and in the same order.

use super::family::{Arrangements, Family, Numbers, Words};
use crate::counting::measure::{Op, Term};
use crate::counting::tree::Choice;
use crate::counting::value::ListStyle;

pub(crate) struct Tied {
    pub family: Family,
    /// For each position of the whole sequence, its cycle. Cycles are numbered as they first come.
    pub cycle_at: Vec<usize>,
    /// The length of each cycle.
    pub lengths: Vec<i128>,
}

impl Tied {
    /// The members of `perm` or `words` that `motion` leaves as they are.
    pub fn of(family: &Family, motion: &[usize]) -> Option<Tied> {
        let (cycle_at, lengths) = cycles_of(motion);
        let pool = family.pool()?.of_size(lengths.len() as i128);
        let family: Family = match family.downcast::<Arrangements>() {
            None => family
                .downcast::<Words>()
                .map(|_| Family::from(Words(pool)))?,
            Some(whole) if !whole.strides.is_empty() => return None,
            Some(_) if lengths.len() == motion.len() => Family::from(Arrangements::new(pool)),
            Some(_) => Family::from(Arrangements::of_cycles(&pool, lengths.clone())),
        };
        Some(Tied {
            family,
            cycle_at,
            lengths,
        })
    }

    /// The palindromes among the members of this size.
    pub fn mirrored(family: &Family, size: usize) -> Option<Tied> {
        let reversal: Vec<usize> = (0..size).rev().collect();
        let Some(numbers) = family.downcast::<Numbers>() else {
            return Tied::of(family, &reversal);
        };
        let (cycle_at, lengths) = cycles_of(&reversal);
        Some(Tied {
            family: Family::from(numbers.halves_of_palindromes(size)),
            cycle_at,
            lengths,
        })
    }

    /// A term about the whole sequence, as one about the cycles.
    pub fn restate(&self, term: &Term) -> Term {
        if self.lengths.len() == self.cycle_at.len() {
            term.clone()
        } else {
            reading_from(term, &self.cycle_at)
        }
    }

    /// The whole sequence of a member.
    pub fn spread(&self, member: &[Choice]) -> Vec<Choice> {
        std::iter::once(self.cycle_at.len() as Choice)
            .chain(self.cycle_at.iter().map(|cycle| member[cycle + 1]))
            .collect()
    }
}

fn cycles_of(motion: &[usize]) -> (Vec<usize>, Vec<i128>) {
    let (mut cycle_at, mut lengths) = (vec![usize::MAX; motion.len()], Vec::new());
    for start in 0..motion.len() {
        let (mut at, mut length) = (start, 0);
        while cycle_at[at] == usize::MAX {
            (cycle_at[at], at, length) = (lengths.len(), motion[at], length + 1);
        }
        lengths.extend((length > 0).then_some(length));
    }
    (cycle_at, lengths)
}

/// A term in which `it` is replaced by the list of the entries at these positions.
pub(crate) fn reading_from(term: &Term, positions: &[usize]) -> Term {
    term.rewrite(&mut |part| {
        let entry = |it: &Term, at: &usize| Term::of(Op::Index, [it.clone(), Term::number(at + 1)]);
        match part {
            Term::Entries(_) => Some(Term::Apply(
                Op::List(ListStyle::Brackets),
                positions.iter().map(|at| entry(part, at)).collect(),
            )),
            Term::Apply(_, sides) => part
                .position(Some(positions.len()))
                .map(|at| entry(&sides[0], &positions[at])),
            _ => None,
        }
    })
}
