//! The ways to put a few named items in the gap, position by position.
//!
//! An automaton reads the facts about them. The other items are *common*: it cannot tell them apart.
//! Each position has at most one *owner*, the item that would be a hit there: the one that was
//! written there, or the successor of the entry before. So all that the common items need to know is
//! how many of their positions have a common owner.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::partial::Partial;
use super::reading::Reading;
use super::rest::Rest;
use super::statistic::{Placing, Statistic};
use crate::counting::automaton::{Classes, Event, Node, Offers, Program};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Op, Term};
use crate::counting::plan::planner::Request;
use crate::counting::value::{Letter, ListStyle};

const MOST_NAMED: usize = 5;

pub(super) struct Named {
    /// Its key is the list of the facts.
    program: Program,
    /// The named letters, ascending.
    letters: Vec<usize>,
    /// The arrival of each letter, and of any common one.
    arrivals: Vec<Event>,
    common: Event,
    /// The owner of a position is the letter after the entry before it.
    follows_successions: bool,
    known: FxHashMap<(State, Vec<Slot>), Rc<[Placing]>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    /// An index of `Named::letters`.
    Named(usize),
    Common,
}

/// A position from the start of the gap on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    /// With the item that was written there, if that counts and it is still left.
    Open(Option<Item>),
    Filled(Event),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    node: Node,
    /// A bit for each named item that is left.
    named_left: u8,
    commons_left: usize,
    /// The named items that own their positions.
    hits: usize,
    /// The common items at a position with a common owner.
    cells: usize,
    /// The owner of the next position, if it depends on the last entry.
    successor: Option<Item>,
}

/// The number of ways to reach each state.
type Reached = FxHashMap<State, u128>;

impl Named {
    /// `None` if no item is named, or too many are, or the statistic cannot be followed past them.
    pub fn of(reading: &Reading, request: &Request) -> Result<Option<Named>> {
        let family = &request.question.family;
        let Some(pool) = family.pool() else {
            return Ok(None);
        };
        let size = reading.copies.len();
        // The common items must stay one chain, which an entry in place would cut.
        let is_uncut = !request.needs_prefixes && reading.of_ends.is_empty();
        let follows_successions = reading.statistic.is_of_successions() && is_uncut;
        let follows_homes = matches!(reading.statistic, Statistic::Nothing | Statistic::Fixed(_));
        let can_follow = follows_successions || follows_homes;
        if !can_follow || reading.of_named.is_empty() || reading.has_copies() {
            return Ok(None);
        }
        let facts = reading.of_named.iter().map(|fact| fact.term.clone());
        let facts = Term::of(Op::List(ListStyle::Brackets), facts.collect_vec());
        let compiled = Program::compile(family, &Term::TRUE, Some(&facts), Offers::default());
        let Some(mut program) = compiled else {
            return Ok(None);
        };
        let Some(classes) = Classes::of(&mut program, &pool.items)? else {
            return Ok(None);
        };
        let Some(common) = classes.largest() else {
            return Ok(None);
        };
        let is_named = |letter: &usize| classes.class_of(*letter as Letter) != common;
        let mut letters = (0..size).filter(is_named).collect_vec();
        // So too would a named item in its middle, so those below one are named as well.
        if follows_successions && let Some(&last) = letters.last() {
            letters = (0..=last).collect();
        }
        if letters.len() > MOST_NAMED {
            return Ok(None);
        }
        let arrival = |letter| program.event(classes.entry_of(letter as Letter), []);
        Ok(Some(Named {
            arrivals: (0..size).map(arrival).collect(),
            common: program.event(classes.entries[common], []),
            program,
            letters,
            follows_successions,
            known: FxHashMap::default(),
        }))
    }

    pub fn placings(&mut self, partial: &Partial, statistic: &Statistic) -> Result<Rc<[Placing]>> {
        let task = (self.start(partial), self.slots(partial, statistic));
        if let Some(known) = self.known.get(&task) {
            return Ok(known.clone());
        }
        let placings = self.work_out(task.0, &task.1)?;
        self.known.insert(task, placings.clone());
        Ok(placings)
    }

    /// The state at the start of the gap.
    fn start(&mut self, partial: &Partial) -> State {
        let mut node = self.program.root;
        for letter in partial.entries[..partial.gap.start].iter().flatten() {
            node = self.program.step(node, self.arrivals[*letter]);
        }
        let left = self
            .letters
            .iter()
            .positions(|letter| partial.is_left(*letter));
        let named_left: u8 = left.map(|named| 1 << named).sum();
        State {
            node,
            named_left,
            commons_left: partial.gap.len() - named_left.count_ones() as usize,
            hits: 0,
            cells: 0,
            successor: None,
        }
    }

    fn slots(&self, partial: &Partial, statistic: &Statistic) -> Vec<Slot> {
        let slot = |entry: &Option<usize>| match entry {
            Some(letter) => Slot::Filled(self.arrivals[*letter]),
            None => Slot::Open(None),
        };
        let mut slots = partial.entries.iter().map(slot).collect_vec();
        if let Statistic::Fixed(homes) = statistic {
            for letter in partial.letters_left() {
                if let Slot::Open(owner) = &mut slots[homes[letter]] {
                    *owner = Some(self.item_of(letter));
                }
            }
        }
        slots.split_off(partial.gap.start)
    }

    fn item_of(&self, letter: usize) -> Item {
        self.letters
            .binary_search(&letter)
            .map_or(Item::Common, Item::Named)
    }

    fn work_out(&mut self, start: State, slots: &[Slot]) -> Result<Rc<[Placing]>> {
        let mut reached = Reached::from_iter([(start, 1)]);
        for slot in slots {
            budget::poll()?;
            reached = self.across(*slot, &reached);
        }
        let placing = |(state, ways): (State, u128)| {
            let facts = self
                .program
                .finish(state.node)?
                .ok_or_else(Fault::outgrown)?;
            Ok(Placing {
                facts: facts.to_entries()?.to_vec(),
                gain: state.hits,
                rest: Rest::hits(start.commons_left, state.cells),
                ways,
            })
        };
        let placings: Result<_> = reached.into_iter().map(placing).collect();
        placings.map_err(Fault::or_outgrown)
    }

    fn across(&mut self, slot: Slot, reached: &Reached) -> Reached {
        let mut next = Reached::default();
        for (state, ways) in reached {
            let mut reach = |state| *next.entry(state).or_default() += ways;
            match slot {
                Slot::Filled(arrival) => {
                    let node = self.program.step(state.node, arrival);
                    reach(State { node, ..*state });
                }
                Slot::Open(written) => {
                    let named = (0..self.letters.len()).map(Item::Named);
                    for item in named.chain([Item::Common]).filter(|item| state.has(*item)) {
                        reach(self.after(*state, item, written.or(state.successor)));
                    }
                }
            }
        }
        next
    }

    /// The state once an item is put at a position that has this owner.
    fn after(&mut self, mut state: State, item: Item, owner: Option<Item>) -> State {
        let is_owner = usize::from(owner == Some(item));
        let (arrival, successor) = match item {
            Item::Named(named) => {
                state.named_left -= 1 << named;
                state.hits += is_owner;
                let letter = self.letters[named];
                (self.arrivals[letter], self.item_of(letter + 1))
            }
            Item::Common => {
                state.commons_left -= 1;
                state.cells += is_owner;
                (self.common, Item::Common)
            }
        };
        state.node = self.program.step(state.node, arrival);
        state.successor = self.follows_successions.then_some(successor);
        state
    }
}

impl State {
    fn has(self, item: Item) -> bool {
        match item {
            Item::Named(named) => self.named_left & 1 << named != 0,
            Item::Common => self.commons_left > 0,
        }
    }
}
