//! Part of another family, as `skip` and `limit` leave it. It is a family too, so every verb works on it.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::counting::fault::Result;
use crate::counting::tree::{
    Choice, Counter, Facts, Gatherer, Layout, Members, State, Tree, state_after,
};
use crate::counting::value::{Collection, Value};

/// Its state is the depth and the range of `paths` that the prefix agrees with, and then the inner state.
pub(crate) struct Restricted {
    inner: Arc<dyn Members>,
    /// In member order.
    paths: Vec<Vec<Choice>>,
    /// The paths are the first and the last member, and not every one.
    are_ends: bool,
    /// A shard is cut after a symmetry has formed its classes, and a window before.
    is_shard: bool,
}

const HEAD: usize = 3;

impl Restricted {
    pub fn between(inner: Arc<dyn Members>, first: Vec<Choice>, last: Vec<Choice>) -> Restricted {
        Restricted {
            inner,
            paths: vec![first, last],
            are_ends: true,
            is_shard: false,
        }
    }

    pub fn shard(inner: Arc<dyn Members>, first: Vec<Choice>, last: Vec<Choice>) -> Restricted {
        Restricted {
            is_shard: true,
            ..Restricted::between(inner, first, last)
        }
    }

    pub fn to(inner: Arc<dyn Members>, mut members: Vec<Vec<Choice>>) -> Restricted {
        members.sort_unstable();
        members.dedup();
        Restricted {
            inner,
            paths: members,
            are_ends: false,
            is_shard: false,
        }
    }

    /// The next choice of each path that agrees with the prefix, or none where it ends here.
    fn next_of(&self, state: &State, path: i128) -> Option<Choice> {
        self.paths[path as usize].get(state[0] as usize).copied()
    }

    /// The first path that agrees with the prefix and goes on with `from` or more.
    fn first_from(&self, state: &State, from: Choice) -> i128 {
        let agreeing = &self.paths[state[1] as usize..state[2] as usize];
        state[1]
            + agreeing
                .partition_point(|path| path.get(state[0] as usize).is_none_or(|next| *next < from))
                as i128
    }
}

fn agrees(state: &State, path: i128) -> bool {
    (state[1]..state[2]).contains(&path)
}

fn inner(state: &State) -> State {
    state[HEAD..].into()
}

impl Tree for Restricted {
    fn root(&self) -> State {
        [0, 0, self.paths.len() as i128]
            .into_iter()
            .chain(self.inner.root())
            .collect()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        if !self.are_ends {
            return Ok(Some(self.first_from(state, from))
                .filter(|path| agrees(state, *path))
                .and_then(|path| self.next_of(state, path)));
        }
        let least = agrees(state, 0).then(|| self.next_of(state, 0)).flatten();
        let choice = self
            .inner
            .next_choice(&inner(state), least.map_or(from, |least| least.max(from)))?;
        Ok(choice.filter(|choice| !agrees(state, 1) || Some(*choice) <= self.next_of(state, 1)))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let (first, beyond) = (
            self.first_from(state, choice),
            self.first_from(state, choice + 1),
        );
        let mut after = inner(state);
        self.inner.advance(&mut after, choice)?;
        *state = if first < beyond {
            [state[0] + 1, first, beyond]
        } else {
            [0; HEAD]
        }
        .into_iter()
        .chain(after)
        .collect();
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        let ends_here = |path| agrees(state, path) && self.next_of(state, path).is_none();
        match self.are_ends {
            true => self.inner.is_member(&inner(state)) && (!agrees(state, 0) || ends_here(0)),
            false => ends_here(state[1]),
        }
    }
}

impl Members for Restricted {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        self.inner.entry(&inner(state), choice)
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        self.inner.choices_of(entries)
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.inner.read_entry(text)
    }

    fn layout(&self) -> Layout {
        self.inner.layout()
    }

    fn facts(&self) -> Facts {
        self.inner.facts()
    }

    fn reading(&self) -> Result<String> {
        Ok(format!("some of the {}", self.inner.reading()?))
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        self.inner.alphabet()
    }

    fn has_image(&self, image: &[Choice]) -> Result<bool> {
        if self.is_shard {
            self.inner.has_image(image)
        } else {
            (self as &dyn Members).has_member(image)
        }
    }

    fn gatherer(&self) -> Option<&dyn Gatherer> {
        self.inner.gatherer()
    }

    fn is_uneven(&self) -> bool {
        self.inner.is_uneven()
    }

    fn draws(&self, member: &[Choice]) -> Result<BigUint> {
        self.inner.draws(member)
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        let inner = if self.are_ends {
            self.inner.clone().counter()?
        } else {
            None
        };
        Ok(inner.map(|inner| Box::new(Between { slice: self, inner }) as Box<dyn Counter>))
    }
}

/// Follows the two ends down the tree, and leaves every subtree between them to the inner family's counter.
struct Between {
    slice: Arc<Restricted>,
    inner: Box<dyn Counter>,
}

impl Counter for Between {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let state = state_after(&*self.slice, prefix)?;
        if state[1] == state[2] {
            return self.inner.extending(prefix);
        }
        let (mut count, mut from) = (
            BigUint::from(u8::from(self.slice.is_member(&state))),
            Choice::MIN,
        );
        while let Some(choice) = self.slice.next_choice(&state, from)? {
            count +=
                crate::counting::budget::deeper(|| self.extending(&[prefix, &[choice]].concat()))?;
            from = choice + 1;
        }
        Ok(count)
    }

    fn searches(&self) -> bool {
        self.inner.searches()
    }
}
