//! Checks a family's tree, facts, reading of entries and counter against a list of its members.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::dice::Dice;
use crate::counting::board::Square;
use crate::counting::board::{Shape, Tile};
use crate::counting::family::Family;
use crate::counting::tree::{Choice, Counter, State};
use crate::counting::value::Value;

#[derive(Clone, Default)]
pub(super) struct Member {
    pub choices: Vec<Choice>,
    pub entries: Vec<Value>,
}

/// For each prefix of a member, how many members start with it.
type Extensions<'a> = HashMap<&'a [Choice], usize>;

/// Checks that the family has just these members, in this order, and that its counter agrees along
/// random descents. `case` names the family if it does not.
pub(super) fn check(family: &Family, expected: &[Vec<Value>], dice: &mut Dice, case: &str) {
    let members = members(family);
    let facts = family.facts();
    assert_eq!(members.len(), expected.len(), "{case}");
    for (member, expected) in members.iter().zip(expected) {
        assert_eq!(&member.entries, expected, "{case}");
        let size = expected.len();
        assert!(facts.size.is_none_or(|fixed| fixed == size), "{case}");
        assert!(facts.longest.is_none_or(|most| most >= size), "{case}");
    }
    for member in members.iter().take(3) {
        check_read_back(family, member, case);
    }
    let extensions = extensions(&members);
    let mut counter = family.counter().unwrap().unwrap();
    for _ in 0..3 {
        let total = counter.extending(&[]).unwrap();
        assert_eq!(total, expected.len().into(), "{case}");
        check_descent(family, counter.as_mut(), &extensions, dice, case);
    }
}

/// Checks that the printed entries of a member lead back to its choices.
fn check_read_back(family: &Family, member: &Member, case: &str) {
    let read_back = |entry: &Value| family.read_entry(&entry.to_string()).unwrap();
    let entries: Vec<Value> = member.entries.iter().map(read_back).collect();
    let choices = family.choices_of(&entries).unwrap();
    assert_eq!(choices.as_ref(), Some(&member.choices), "{case}");
}

fn extensions(members: &[Member]) -> Extensions<'_> {
    let mut extensions = Extensions::new();
    for member in members {
        for length in 0..=member.choices.len() {
            *extensions.entry(&member.choices[..length]).or_default() += 1;
        }
    }
    extensions
}

/// Goes down a random branch, and checks the counter on every choice that is open along it.
fn check_descent(
    family: &Family,
    counter: &mut dyn Counter,
    extensions: &Extensions,
    dice: &mut Dice,
    case: &str,
) {
    let mut state = family.root();
    let mut prefix = Vec::new();
    loop {
        let open = open_choices(family, &state);
        if open.is_empty() {
            return;
        }
        let mut below = 0;
        for &choice in &open {
            if let Some(counted) = counter.below(&prefix, choice).unwrap() {
                assert_eq!(counted, below.into(), "{case}");
            }
            let longer = [&prefix[..], &[choice]].concat();
            let ways = extensions.get(&longer[..]).copied().unwrap_or(0);
            let counted = counter.extending(&longer).unwrap();
            let depth = longer.len();
            assert_eq!(counted, ways.into(), "{case}, after {depth} choices");
            below += ways;
        }
        let choice = dice.pick(&open);
        family.advance(&mut state, choice).unwrap();
        prefix.push(choice);
    }
}

pub(super) fn open_choices(family: &Family, state: &State) -> Vec<Choice> {
    let next = |from| family.next_choice(state, from).unwrap();
    std::iter::successors(next(Choice::MIN), |choice| next(choice + 1)).collect()
}

/// Every member, by walking the tree.
pub(super) fn members(family: &Family) -> Vec<Member> {
    let mut all = Vec::new();
    add_members(family, &family.root(), &Member::default(), &mut all);
    all
}

fn add_members(family: &Family, state: &State, so_far: &Member, all: &mut Vec<Member>) {
    if family.is_member(state) {
        all.push(so_far.clone());
    }
    for choice in open_choices(family, state) {
        let mut longer = so_far.clone();
        longer.choices.push(choice);
        longer.entries.extend(family.entry(state, choice).unwrap());
        let mut next = state.clone();
        family.advance(&mut next, choice).unwrap();
        add_members(family, &next, &longer, all);
    }
}

/// The number of members, by the family's counter.
pub(super) fn count(family: &Family) -> BigUint {
    let mut counter = family.counter().unwrap().unwrap();
    counter.extending(&[]).unwrap()
}

/// A square as an entry.
pub(super) fn pair((x, y): Square) -> Value {
    Value::list([Value::number(x), Value::number(y)])
}

/// Members that are lists of squares, as entries.
pub(super) fn as_entries(members: &[Vec<Square>]) -> Vec<Vec<Value>> {
    let entries = |squares: &Vec<Square>| squares.iter().copied().map(pair).collect();
    members.iter().map(entries).collect()
}

pub(super) fn dominoes() -> [Tile; 1] {
    let shape = Shape::drawn("##").unwrap();
    [Tile {
        shape,
        colour: None,
    }]
}
