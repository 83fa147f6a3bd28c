//! What each statistic gains from an entry at an end, and what it needs to know of the rest.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::partial::Partial;
use super::rest::{Alike, Rest};
use crate::counting::value::Value;

/// The three that hold a table are for items with no copies.
#[derive(PartialEq)]
pub(in crate::counting::plan::shortcut) enum Statistic {
    /// The question speaks of the pins alone.
    Nothing,
    /// With the position at which each letter was written.
    Fixed(Vec<usize>),
    Cycles(Vec<usize>),
    /// How many letters are followed by their successors, which are given. They form no cycle.
    Links(Vec<Option<usize>>),
    Inversions,
    Descents,
    Ascents,
}

/// Some ways to put the named items in the gap, which come to the same.
pub(super) struct Placing {
    /// What the question reads of those items.
    pub facts: Vec<Value>,
    /// The part of the statistic that every order of the gap then has.
    pub gain: usize,
    pub rest: Rest,
    pub ways: u128,
}

impl Statistic {
    /// Whether it counts the letters that are followed by the next.
    pub fn is_of_successions(&self) -> bool {
        let Statistic::Links(successors) = self else {
            return false;
        };
        let nexts = (1..successors.len()).map(Some).chain([None]);
        nexts.eq(successors.iter().copied())
    }

    /// Puts a letter at the first or the last position of the gap.
    pub(super) fn put(&self, partial: &mut Partial, position: usize, letter: usize) {
        partial.known += self.gain(partial, position, letter);
        partial.fill(position, letter);
    }

    fn gain(&self, partial: &Partial, position: usize, letter: usize) -> usize {
        let before = partial.before(position).zip(Some(letter));
        let after = Some(letter).zip(partial.at(position + 1));
        let pairs = before.into_iter().chain(after);
        match self {
            Statistic::Nothing => 0,
            Statistic::Fixed(homes) => usize::from(homes[letter] == position),
            Statistic::Cycles(homes) => {
                let onward = |at: &usize| partial.at(*at).map(|next| homes[next]);
                let path = std::iter::successors(Some(homes[letter]), onward);
                usize::from(path.last() == Some(position))
            }
            Statistic::Links(successors) => {
                pairs.filter(|(a, b)| successors[*a] == Some(*b)).count()
            }
            Statistic::Inversions if position == partial.gap.start => {
                partial.stock[..letter].iter().sum()
            }
            Statistic::Inversions => partial.stock[letter + 1..].iter().sum(),
            Statistic::Descents => pairs.filter(|(a, b)| a > b).count(),
            Statistic::Ascents => pairs.filter(|(a, b)| a < b).count(),
        }
    }

    /// The whole gap as the rest, where no item is named.
    pub(super) fn placing_of_none(&self, partial: &Partial) -> Placing {
        let free = partial.gap.len();
        let (gain, rest) = match self {
            Statistic::Nothing => (0, Rest::hits(free, 0)),
            Statistic::Fixed(homes) => {
                let can_be_home = |letter: &usize| partial.gap.contains(&homes[*letter]);
                let cells = partial.letters_left().filter(can_be_home).count();
                (0, Rest::hits(free, cells))
            }
            Statistic::Cycles(_) => (0, Rest::Cycles { free }),
            Statistic::Links(successors) => (0, links_left(successors, partial)),
            Statistic::Inversions => {
                let stock = partial.letters_left().map(|letter| partial.stock[letter]);
                (0, Rest::Inversions(stock.sorted().collect()))
            }
            Statistic::Descents => falls_left(partial, |a, b| a > b),
            Statistic::Ascents => falls_left(partial, |a, b| a < b),
        };
        Placing {
            facts: Vec::new(),
            gain,
            rest,
            ways: 1,
        }
    }
}

/// The links that can be made in the gap, or with the entries beside it.
fn links_left(successors: &[Option<usize>], partial: &Partial) -> Rest {
    let opener = partial.before(partial.gap.start);
    let closer = partial.at(partial.gap.end);
    let next_left = |letter: &usize| successors[*letter].filter(|next| partial.is_left(*next));
    let leads_to_closer = |letter: &usize| closer.is_some() && successors[*letter] == closer;
    let inward = partial
        .letters_left()
        .chain(opener)
        .filter_map(|letter| next_left(&letter));
    let outward = partial.letters_left().filter(leads_to_closer);
    let free = partial.gap.len();
    let chain = std::iter::successors(opener, next_left)
        .skip(1)
        .collect_vec();
    let is_short_cut = chain.len() < free && chain.last().is_some_and(leads_to_closer);
    Rest::Hits {
        free,
        cells: inward.count() + outward.count(),
        never_all_of: is_short_cut.then_some(chain.len() + 1),
    }
}

/// The letters of the gap, by how many of the two entries beside it they would make a fall with.
/// What they all have in common, every order of the gap has.
fn falls_left(partial: &Partial, falls: fn(usize, usize) -> bool) -> (usize, Rest) {
    let opener = partial.before(partial.gap.start);
    let closer = partial.at(partial.gap.end);
    let falls_of = |letter| {
        let into = opener.is_some_and(|opener| falls(opener, letter));
        let out_of = closer.is_some_and(|closer| falls(letter, closer));
        usize::from(into) + usize::from(out_of)
    };
    let common = partial.letters_left().map(falls_of).min().unwrap_or(0);
    let mut letters = BTreeMap::new();
    for letter in partial.letters_left() {
        let alike = Alike {
            falls: falls_of(letter) - common,
            copies: partial.stock[letter],
        };
        *letters.entry(alike).or_default() += 1;
    }
    (common, Rest::Falls(letters))
}
