//! Trees and counters against plain generators that are written from the definitions, and against published counts.

mod known;
mod packings;
mod paths;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::iproduct;
use num_bigint::BigUint;

use super::{Board, Square};
use crate::counting::family::Family;
use crate::counting::tree::{Choice, State};
use crate::counting::value::Value;

/// Seeded random numbers.
struct Dice(u64);

fn scramble(seed: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    hasher.finish()
}

impl Dice {
    fn roll(&mut self, low: i128, high: i128) -> i128 {
        self.0 = scramble(self.0);
        low + i128::from(self.0) % (high - low + 1)
    }

    fn one_in(&mut self, chances: i128) -> bool {
        self.roll(1, chances) == 1
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.roll(1, options.len() as i128) as usize - 1].clone()
    }

    /// A board of at most this area, and its free squares in order.
    fn board(&mut self, least_side: i128, area: i128) -> (Board, Vec<Square>) {
        let width = self.roll(least_side, 6);
        let height = self.roll(least_side, (area / width.max(1)).min(7));
        let mut board = Board::sized(width, height).unwrap();
        let mut free: Vec<Square> = iproduct!(1..=width, 1..=height).collect();
        for _ in 0..if free.is_empty() || self.one_in(2) {
            0
        } else {
            self.roll(1, 3)
        } {
            let low = (self.roll(1, width), self.roll(1, height));
            let high = (
                (low.0 + self.roll(0, 3) / 3).min(width),
                (low.1 + self.roll(0, 3) / 3).min(height),
            );
            board.avoid(high, low).unwrap();
            free.retain(|(x, y)| !((low.0..=high.0).contains(x) && (low.1..=high.1).contains(y)));
        }
        (board, free)
    }
}

/// Every member's choices and entries, by walking the tree.
fn members(family: &Family) -> Vec<(Vec<Choice>, Vec<Value>)> {
    fn walk(
        family: &Family,
        state: &State,
        so_far: &(Vec<Choice>, Vec<Value>),
        all: &mut Vec<(Vec<Choice>, Vec<Value>)>,
    ) {
        all.extend(family.is_member(state).then(|| so_far.clone()));
        let mut from = Choice::MIN;
        while let Some(choice) = family.next_choice(state, from).unwrap() {
            let (mut next, mut longer) = (state.clone(), so_far.clone());
            longer.0.push(choice);
            longer.1.extend(family.entry(state, choice).unwrap());
            family.advance(&mut next, choice).unwrap();
            walk(family, &next, &longer, all);
            from = choice + 1;
        }
    }
    let mut all = Vec::new();
    walk(family, &family.root(), &Default::default(), &mut all);
    all
}

fn pair((x, y): Square) -> Value {
    Value::list([Value::number(x), Value::number(y)])
}

fn count(family: &Family) -> BigUint {
    family.counter().unwrap().unwrap().extending(&[]).unwrap()
}

/// Checks that the family has just these members, in this order, and that its counter agrees along random descents.
fn check(family: &Family, expected: &[Vec<Value>], dice: &mut Dice, case: &str) {
    let (members, facts) = (members(&family), family.facts());
    assert_eq!(members.len(), expected.len(), "{case}");
    let mut extending: HashMap<&[Choice], usize> = HashMap::new();
    for ((choices, entries), expected) in members.iter().zip(expected) {
        assert_eq!(entries, expected, "{case}");
        assert!(
            facts.size.is_none_or(|size| size == entries.len()),
            "{case}"
        );
        assert!(
            facts.longest.is_none_or(|longest| longest >= entries.len()),
            "{case}"
        );
        (0..=choices.len())
            .for_each(|length| *extending.entry(&choices[..length]).or_default() += 1);
    }
    for (choices, entries) in members.iter().take(3) {
        let read: Vec<Value> = entries
            .iter()
            .map(|entry| family.read_entry(&entry.to_string()).unwrap())
            .collect();
        assert_eq!(
            family.choices_of(&read).unwrap().as_ref(),
            Some(choices),
            "{case}"
        );
    }
    let mut counter = family.counter().unwrap().unwrap();
    for _ in 0..3 {
        let (mut state, mut prefix) = (family.root(), Vec::new());
        assert_eq!(
            counter.extending(&[]).unwrap(),
            expected.len().into(),
            "{case}"
        );
        loop {
            let next = |from| family.next_choice(&state, from).unwrap();
            let open: Vec<Choice> =
                std::iter::successors(next(0), |choice| next(choice + 1)).collect();
            let mut below = 0;
            for &choice in &open {
                assert!(
                    counter
                        .below(&prefix, choice)
                        .unwrap()
                        .is_none_or(|ways| ways == below.into()),
                    "{case}"
                );
                let longer = [&prefix[..], &[choice]].concat();
                let ways = extending.get(&longer[..]).copied().unwrap_or(0);
                assert_eq!(
                    counter.extending(&longer).unwrap(),
                    ways.into(),
                    "{case}, after {} choices",
                    longer.len()
                );
                below += ways;
            }
            if open.is_empty() {
                break;
            }
            prefix.push(dice.pick(&open));
            family
                .advance(&mut state, prefix[prefix.len() - 1])
                .unwrap();
        }
    }
}
