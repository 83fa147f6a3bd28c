//! `tuples x in A, y in B`: one item for each name, where a later collection may use earlier names.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use indexmap::IndexSet;
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::measure::{Member, Op, Term};
use crate::counting::number;
use crate::counting::tree::{
    Choice, Counter, Facts, Layout, Members, State, Tree, natural, state_after,
};
use crate::counting::value::{Builder, Collection, Value};

/// The state is the position, and then a code for each earlier entry that a later collection uses.
pub(crate) struct Tuples {
    pub names: Vec<Arc<str>>,
    /// Each name's collection, in which `it[i]` is the ith name.
    pub sources: Vec<Term>,
    /// What `<` goes by in those collections.
    order: Option<Arc<Collection>>,
    /// For each entry, the last position whose collection uses it.
    last_use: Vec<usize>,
    items: Option<Arc<Collection>>,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    entries: IndexSet<Value>,
    collections: FxHashMap<State, Arc<Collection>>,
}

const UNUSED: i128 = -1;

impl Tuples {
    pub fn new(names: Vec<Arc<str>>, sources: Vec<Term>, order: Option<Arc<Collection>>) -> Tuples {
        let uses = |source: &Term, entry: usize| {
            source.has(&|term| matches!(term, Term::Apply(Op::Index, parts) if matches!(&parts[..], [Term::Entries(_), at] if *at == Term::number(entry + 1))))
        };
        let last_use = (0..sources.len())
            .map(|entry| {
                sources
                    .iter()
                    .rposition(|source| uses(source, entry))
                    .unwrap_or(0)
            })
            .collect();
        let mut tuples = Tuples {
            names,
            sources,
            order,
            last_use,
            items: None,
            seen: Mutex::default(),
        };
        tuples.items = tuples.gather_items();
        tuples
    }

    /// Every item that some name can take, unless there are too many collections to look at.
    fn gather_items(&self) -> Option<Arc<Collection>> {
        const MOST_STATES: usize = 2000;
        let (mut builder, mut states) = (Builder::default(), vec![self.root()]);
        for position in 0..self.sources.len() {
            let mut next = IndexSet::new();
            for state in &states {
                let items = self.collection(state).ok()?;
                builder.splice(&items);
                for letter in (0..items.letters()).take(if self.last_use[position] > position {
                    usize::MAX
                } else {
                    1
                }) {
                    let mut after = state.clone();
                    self.advance(&mut after, letter).ok()?;
                    (next.insert_full(after).0 < MOST_STATES).then_some(())?;
                }
            }
            states = next.into_iter().collect();
        }
        Some(Arc::new(builder.finish().without_copies()))
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the next name ranges over. A constant is lent, since a search's threads would fight over its `Arc`.
    fn collection(&self, state: &State) -> Result<Cow<'_, Arc<Collection>>> {
        const MOST_KEPT: usize = 1 << 12;
        static NO_ITEMS: LazyLock<Arc<Collection>> = LazyLock::new(Arc::default);
        let source = match self.sources.get(state[0] as usize) {
            None => return Ok(Cow::Borrowed(&NO_ITEMS)),
            Some(Term::Const(Value::Collection(items))) => return Ok(Cow::Borrowed(items)),
            Some(Term::Const(items)) => return items.to_collection().map(Cow::Owned),
            Some(source) => source,
        };
        let earlier = {
            let seen = self.seen();
            if let Some(items) = seen.collections.get(state) {
                return Ok(Cow::Owned(items.clone()));
            }
            Member::of(state[1..].iter().map(|code| {
                seen.entries
                    .get_index(*code as usize)
                    .cloned()
                    .unwrap_or(Value::Missing)
            }))
        };
        let items = source
            .evaluate(&earlier, self.order.as_deref())?
            .to_collection()?;
        let mut seen = self.seen();
        if seen.collections.len() > MOST_KEPT {
            seen.collections.clear();
        }
        seen.collections.insert(state.clone(), items.clone());
        Ok(Cow::Owned(items))
    }
}

impl Tree for Tuples {
    fn root(&self) -> State {
        smallvec![0]
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let letters = self.collection(state)?.letters();
        Ok(Some(from.max(0)).filter(|letter| *letter < letters))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let position = state[0] as usize;
        if self.last_use[position] > position {
            let entry = self.collection(state)?.item(choice);
            state.resize(position + 1, UNUSED);
            state.push(self.seen().entries.insert_full(entry).0 as i128);
        }
        state[0] += 1;
        state[1..]
            .iter_mut()
            .zip(&self.last_use)
            .filter(|(_, last_use)| **last_use <= position)
            .for_each(|(code, _)| *code = UNUSED);
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state[0] as usize == self.sources.len()
    }
}

impl Members for Tuples {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(self.collection(state)?.item(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        let (mut state, mut choices) = (self.root(), Vec::new());
        for entry in entries {
            let Some(letter) = self.collection(&state)?.letter_of(entry) else {
                return Ok(None);
            };
            self.advance(&mut state, letter)?;
            choices.push(letter);
        }
        Ok(Some(choices))
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.items
            .as_ref()
            .map_or_else(|| Value::read(text), |items| items.read(text))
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
        let describe = |(name, source): (&Arc<str>, &Term)| match source.constant() {
            Some(items) => Ok(format!("{name} in {}", items.to_collection()?.brief())),
            None => Ok(format!(
                "{name} from a collection that depends on the names before it"
            )),
        };
        Ok(format!(
            "one item for each of {}",
            self.names
                .iter()
                .zip(&self.sources)
                .map(describe)
                .collect::<Result<Vec<_>>>()?
                .iter()
                .format(", ")
        ))
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        self.items.clone()
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(Products {
            tuples: self,
            known: FxHashMap::default(),
        })))
    }
}

struct Products {
    tuples: Arc<Tuples>,
    known: FxHashMap<State, BigUint>,
}

impl Products {
    /// The members below `state` whose next letter is below `bound`, or all of them.
    fn count(&mut self, state: &State, bound: Option<Choice>) -> Result<BigUint> {
        let (tuples, position) = (self.tuples.clone(), state[0] as usize);
        if tuples.is_member(state) {
            return Ok(u8::from(bound.is_none()).into());
        }
        let items = tuples.collection(state)?;
        let letters = bound.map_or(items.letters(), |bound| bound.min(items.letters()));
        let mut after = |letter| {
            budget::poll()?;
            let mut next = state.clone();
            tuples.advance(&mut next, letter)?;
            if let Some(count) = self.known.get(&next) {
                return Ok(count.clone());
            }
            let count = budget::deeper(|| self.count(&next, None))?;
            self.known.insert(next, count.clone());
            Ok(count)
        };
        match tuples.last_use[position] > position || letters <= 0 {
            true => (0..letters).map(after).sum(),
            false => number::product(vec![
                after(0)?,
                if bound.is_some() {
                    natural(letters)
                } else {
                    items.different()
                },
            ]),
        }
    }
}

impl Counter for Products {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        self.count(&state_after(&*self.tuples, prefix)?, None)
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        self.count(&state_after(&*self.tuples, prefix)?, Some(bound))
            .map(Some)
    }
}
