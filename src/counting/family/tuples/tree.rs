//! The tree of `tuples`, its weights and its counter.
//!
//! Each choice is a letter of the next name's collection. A state is the position of that name,
//! from 0, and then a code for each earlier entry that a later collection uses. Other entries are
//! forgotten, so that states merge.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use indexmap::IndexSet;
use num_bigint::BigUint;
use num_integer::Integer;
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::source::Source;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Member, Term};
use crate::counting::number;
use crate::counting::tree::{
    Choice, Counter, Facts, Layout, Members, State, Tree, natural, state_after,
};
use crate::counting::value::{Builder, Collection, Value};
use crate::host::lock;

pub(crate) struct Tuples {
    pub sources: Vec<Source>,
    /// For each entry, the last position whose collection uses it, or 0 if none does.
    last_use: Vec<usize>,
    /// Every item that some name can take, if that is known.
    items: Option<Arc<Collection>>,
    /// Whether a real draw may give some members more often than others.
    is_uneven: bool,
    /// Whether the weights of some collection are written chances.
    has_chances: bool,
    /// For each position, a multiple of the total weight of every collection that it can have.
    denominators: OnceLock<Vec<BigUint>>,
    seen: Mutex<Seen>,
}

/// What has been met so far, shared by all who walk the tree.
#[derive(Default)]
struct Seen {
    /// An entry's code is its index here.
    entries: IndexSet<Value>,
    /// The next name's collection in some recent states.
    collections: FxHashMap<State, Arc<Collection>>,
}

// The words of a state.
const POSITION: usize = 0;
const FIRST_CODE: usize = 1;

/// The code of an entry that no later collection uses.
const UNUSED: i128 = -1;

#[inline]
fn position_of(state: &State) -> usize {
    state[POSITION] as usize
}

impl Tuples {
    pub fn new(sources: Vec<Source>) -> Tuples {
        let last_use = last_uses(&sources);
        let is_chancy = |term: &Term| term.constant().is_some_and(Value::has_chances);
        let mut tuples = Tuples {
            has_chances: sources.iter().any(|source| source.items.has(&is_chancy)),
            is_uneven: sources.iter().any(Source::may_be_uneven),
            sources,
            last_use,
            items: None,
            denominators: OnceLock::new(),
            seen: Mutex::default(),
        };
        if let Some(collections) = tuples.every_collection() {
            let mut items = Builder::default();
            for collection in collections.iter().flatten() {
                items.splice(collection);
                tuples.has_chances |= collection.notes.has_chances;
            }
            tuples.items = Some(Arc::new(items.finish().without_copies()));
            tuples.is_uneven = collections
                .iter()
                .flatten()
                .any(|items| items.is_uneven() || items.notes.has_chances);
        }
        tuples
    }

    /// Whether no name's collection depends on another name.
    pub fn are_independent(&self) -> bool {
        !self
            .sources
            .iter()
            .any(|source| source.items.reads_member())
    }

    /// The choice that gives the next name this value, if any does.
    pub fn letter_of(&self, state: &State, entry: &Value) -> Result<Option<Choice>> {
        Ok(self.collection(state)?.letter_of(entry))
    }

    /// How much the choice of a letter weighs in a real draw.
    ///
    /// Where chances are written and one collection depends on another name, each name is drawn in turn,
    /// so the weights are scaled to have the same total whichever collection it is.
    pub fn weight(&self, state: &State, letter: Choice) -> Result<BigUint> {
        let items = self.collection(state)?;
        let weight = items.weight(letter)?;
        match self.denominators()?.get(position_of(state)) {
            Some(_) if weight == BigUint::ZERO => Ok(weight),
            Some(denominator) => Ok(weight * denominator / items.total_weight()?),
            None if items.notes.has_chances && !self.are_independent() => Err(too_dependent()),
            None => Ok(weight),
        }
    }

    /// There are none unless weights must be scaled.
    fn denominators(&self) -> Result<&[BigUint]> {
        if let Some(known) = self.denominators.get() {
            return Ok(known);
        }
        let mut denominators = Vec::new();
        if self.has_chances() && !self.are_independent() {
            for collections in self.every_collection().ok_or_else(too_dependent)? {
                let mut denominator = BigUint::from(1_u8);
                for items in &collections {
                    denominator = denominator.lcm(&items.total_weight()?.max(1_u8.into()));
                }
                denominators.push(denominator);
            }
        }
        Ok(self.denominators.get_or_init(|| denominators))
    }

    /// Whether a later name's collection depends on the entry at this position.
    fn is_used_later(&self, position: usize) -> bool {
        self.last_use[position] > position
    }

    /// For each position, every collection that it can have, unless there are too many to look at.
    fn every_collection(&self) -> Option<Vec<Vec<Arc<Collection>>>> {
        const MOST_STATES: usize = 2000;
        if self
            .sources
            .iter()
            .any(|source| source.nested.is_some() && !source.is_laid_out())
        {
            return None;
        }
        let mut by_position = Vec::new();
        let mut states = IndexSet::from([self.root()]);
        for position in 0..self.sources.len() {
            let mut collections = Vec::new();
            let mut next_states = IndexSet::new();
            for state in &states {
                let items = self.collection(state).ok()?.into_owned();
                // If nothing depends on the entry, every letter leads to the same state.
                let letters = if self.is_used_later(position) {
                    items.letters()
                } else {
                    items.letters().min(1)
                };
                for letter in 0..letters {
                    let mut after = state.clone();
                    self.advance(&mut after, letter).ok()?;
                    next_states.insert(after);
                    if next_states.len() > MOST_STATES {
                        return None;
                    }
                }
                collections.push(items);
            }
            by_position.push(collections);
            states = next_states;
        }
        Some(by_position)
    }

    /// What the next name ranges over. A constant is lent, since a search's threads would fight
    /// over its `Arc`.
    fn collection(&self, state: &State) -> Result<Cow<'_, Arc<Collection>>> {
        static NO_ITEMS: LazyLock<Arc<Collection>> = LazyLock::new(Arc::default);
        match self
            .sources
            .get(position_of(state))
            .map(|source| &source.items)
        {
            None => Ok(Cow::Borrowed(&NO_ITEMS)),
            Some(Term::Const(Value::Collection(items))) => Ok(Cow::Borrowed(items)),
            Some(Term::Const(items)) => items.to_collection().map(Cow::Owned),
            Some(source) => self.evaluate(source, state).map(Cow::Owned),
        }
    }

    /// Works out a collection that depends on earlier entries, unless it is remembered.
    fn evaluate(&self, source: &Term, state: &State) -> Result<Arc<Collection>> {
        const MOST_REMEMBERED: usize = 1 << 12;
        let seen = lock(&self.seen);
        if let Some(items) = seen.collections.get(state) {
            return Ok(items.clone());
        }
        let earlier = Member::of(state[FIRST_CODE..].iter().map(|code| seen.entry(*code)));
        // The lock is not held while the term is evaluated, which can take long.
        drop(seen);
        let value = source.evaluate(&earlier)?;
        let items = value.to_collection()?;
        let mut seen = lock(&self.seen);
        if seen.collections.len() > MOST_REMEMBERED {
            seen.collections.clear();
        }
        seen.collections.insert(state.clone(), items.clone());
        Ok(items)
    }
}

fn too_dependent() -> Fault {
    Fault::limit("these names depend on one another in too many ways to follow their chances")
}

impl Seen {
    /// The entry with this code, which is missing if the code is `UNUSED`.
    fn entry(&self, code: i128) -> Value {
        match usize::try_from(code) {
            Ok(index) => self.entries[index].clone(),
            Err(_) => Value::Missing,
        }
    }

    fn code_of(&mut self, entry: Value) -> i128 {
        let (index, _) = self.entries.insert_full(entry);
        index as i128
    }
}

/// For each entry, the position of the last source that reads it, or 0 if none does.
fn last_uses(sources: &[Source]) -> Vec<usize> {
    let mut last_uses = vec![0; sources.len()];
    for (user, source) in sources.iter().enumerate() {
        source.items.rewrite(&mut |part| {
            if let Some(entry) = part.position(Some(sources.len())) {
                last_uses[entry] = user;
            }
            None
        });
    }
    last_uses
}

impl Tree for Tuples {
    fn root(&self) -> State {
        smallvec![0]
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let letter = from.max(0);
        let letters = self.collection(state)?.letters();
        Ok((letter < letters).then_some(letter))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let position = position_of(state);
        if self.is_used_later(position) {
            let entry = self.collection(state)?.item(choice);
            state.resize(FIRST_CODE + position, UNUSED);
            state.push(lock(&self.seen).code_of(entry));
        }
        state[POSITION] += 1;
        for (code, last_use) in state[FIRST_CODE..].iter_mut().zip(&self.last_use) {
            if *last_use <= position {
                *code = UNUSED;
            }
        }
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        position_of(state) == self.sources.len()
    }
}

impl Members for Tuples {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(self.collection(state)?.item(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        let mut state = self.root();
        let mut choices = Vec::new();
        for entry in entries {
            let Some(letter) = self.letter_of(&state, entry)? else {
                return Ok(None);
            };
            self.advance(&mut state, letter)?;
            choices.push(letter);
        }
        Ok(Some(choices))
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        match &self.items {
            Some(items) => items.read(text),
            None => Value::read(text),
        }
    }

    fn layout(&self) -> Layout {
        Layout::joined_by(" ")
    }

    fn facts(&self) -> Facts {
        Facts {
            size: Some(self.sources.len()),
            longest: Some(self.sources.len()),
            ..Facts::default()
        }
    }

    fn reading(&self) -> Result<String> {
        let mut phrases = Vec::new();
        for Source {
            name,
            items,
            nested,
        } in &self.sources
        {
            phrases.push(match items.constant() {
                Some(items) => format!("{name} in {}", items.to_collection()?.brief()),
                None if nested.is_some() => format!("{name} among the members of a family"),
                None => format!("{name} from a collection that depends on the names before it"),
            });
        }
        Ok(format!("one item for each of {}", phrases.join(", ")))
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        self.items.clone()
    }

    fn is_uneven(&self) -> bool {
        self.is_uneven
    }

    fn has_chances(&self) -> bool {
        self.has_chances
    }

    fn draws(&self, member: &[Choice]) -> Result<BigUint> {
        let mut state = self.root();
        let mut draws = BigUint::from(1_u8);
        for letter in member {
            draws *= self.weight(&state, *letter)?;
            self.advance(&mut state, *letter)?;
        }
        Ok(draws)
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(TupleCounter {
            tuples: self,
            known: FxHashMap::default(),
        })))
    }
}

/// Counts by the product rule where nothing depends on a name, and otherwise by a sum over its
/// items. Each state is counted once.
struct TupleCounter {
    tuples: Arc<Tuples>,
    known: FxHashMap<State, BigUint>,
}

impl TupleCounter {
    /// The members below `state` whose next letter is below `bound`, or all of them.
    fn count(&mut self, state: &State, bound: Option<Choice>) -> Result<BigUint> {
        let tuples = self.tuples.clone();
        if tuples.is_member(state) {
            return Ok(u8::from(bound.is_none()).into());
        }
        let items = tuples.collection(state)?;
        let letters = bound.map_or(items.letters(), |bound| bound.min(items.letters()));
        if letters <= 0 || tuples.is_used_later(position_of(state)) {
            return (0..letters)
                .map(|letter| self.count_after(state, letter))
                .sum();
        }
        let each = self.count_after(state, 0)?;
        // A collection can have more items than there are letters.
        let alike = match bound {
            Some(_) => natural(letters),
            None => items.different(),
        };
        number::product(vec![each, alike])
    }

    /// The members below `state` whose next letter is this one.
    fn count_after(&mut self, state: &State, letter: Choice) -> Result<BigUint> {
        budget::poll()?;
        let mut next = state.clone();
        self.tuples.advance(&mut next, letter)?;
        if let Some(count) = self.known.get(&next) {
            return Ok(count.clone());
        }
        let count = budget::deeper(|| self.count(&next, None))?;
        self.known.insert(next, count.clone());
        Ok(count)
    }
}

impl Counter for TupleCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let state = state_after(&*self.tuples, prefix)?;
        self.count(&state, None)
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let state = state_after(&*self.tuples, prefix)?;
        self.count(&state, Some(bound)).map(Some)
    }
}
