//! Part of another family, as `skip` and `limit` leave it. It is a family too, so every verb works
//! on it.
//!
//! The part is given by a sorted list of paths: either its first and last member, or every member.
//! A prefix has to be compared only with the paths that start with it, and those are neighbours in
//! the list.

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::tree::{
    Choice, Counter, Facts, Gatherer, Layout, Members, State, Tree, state_after,
};
use crate::counting::value::{Collection, Value};

pub(crate) struct Restricted {
    inner: Arc<dyn Members>,
    /// In member order.
    paths: Vec<Vec<Choice>>,
    /// The paths are the first and the last member, and not every one.
    are_ends: bool,
    /// A shard is cut after a symmetry has formed its classes, and a window before.
    is_shard: bool,
}

/// Where the two ends are among the paths.
const FIRST: usize = 0;
const LAST: usize = 1;

/// How a prefix stands to the paths. A state is this, and then the inner family's state.
struct Agreement {
    /// The length of the prefix.
    depth: usize,
    /// The paths that start with it.
    paths: Range<usize>,
}

impl Agreement {
    const WORDS: usize = 3;

    /// With no path left to compare with, the depth is forgotten, so that more states merge.
    const NONE: Agreement = Agreement {
        depth: 0,
        paths: 0..0,
    };

    #[inline]
    fn of(state: &State) -> Agreement {
        Agreement {
            depth: state[0] as usize,
            paths: state[1] as usize..state[2] as usize,
        }
    }

    fn to_state(&self, inner: State) -> State {
        let words = [self.depth, self.paths.start, self.paths.end].map(|word| word as i128);
        words.into_iter().chain(inner).collect()
    }

    fn has(&self, path: usize) -> bool {
        self.paths.contains(&path)
    }
}

fn inner_state(state: &State) -> State {
    state[Agreement::WORDS..].into()
}

impl Restricted {
    /// The members from `first` to `last`, both included.
    pub fn between(inner: Arc<dyn Members>, first: Vec<Choice>, last: Vec<Choice>) -> Restricted {
        Restricted {
            inner,
            paths: vec![first, last],
            are_ends: true,
            is_shard: false,
        }
    }

    /// The same, where the members left out still belong to the classes of a symmetry.
    pub fn shard(inner: Arc<dyn Members>, first: Vec<Choice>, last: Vec<Choice>) -> Restricted {
        Restricted {
            is_shard: true,
            ..Restricted::between(inner, first, last)
        }
    }

    /// Just these members.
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

    /// The choice with which a path goes on from the prefix, if it starts with the prefix and is
    /// longer.
    fn next_of(&self, agreement: &Agreement, path: usize) -> Option<Choice> {
        if !agreement.has(path) {
            return None;
        }
        self.paths[path].get(agreement.depth).copied()
    }

    /// Whether this path is the prefix itself.
    fn ends_here(&self, agreement: &Agreement, path: usize) -> bool {
        agreement.has(path) && self.next_of(agreement, path).is_none()
    }

    /// The first path that starts with the prefix and goes on with `from` or more. If there is
    /// none, it is the one after those that start so.
    fn first_from(&self, agreement: &Agreement, from: Choice) -> usize {
        let is_earlier =
            |path: &Vec<Choice>| path.get(agreement.depth).is_none_or(|next| *next < from);
        let agreeing = &self.paths[agreement.paths.clone()];
        agreement.paths.start + agreeing.partition_point(is_earlier)
    }
}

impl Tree for Restricted {
    fn root(&self) -> State {
        let all = Agreement {
            depth: 0,
            paths: 0..self.paths.len(),
        };
        all.to_state(self.inner.root())
    }

    fn next_choice(&self, state: &State, mut from: Choice) -> Result<Option<Choice>> {
        let agreement = Agreement::of(state);
        if !self.are_ends {
            return Ok(self.next_of(&agreement, self.first_from(&agreement, from)));
        }
        if let Some(least) = self.next_of(&agreement, FIRST) {
            from = from.max(least);
        }
        let choice = self.inner.next_choice(&inner_state(state), from)?;
        if !agreement.has(LAST) {
            return Ok(choice);
        }
        let most = self.next_of(&agreement, LAST);
        Ok(choice.filter(|choice| most.is_some_and(|most| *choice <= most)))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let before = Agreement::of(state);
        let paths = self.first_from(&before, choice)..self.first_from(&before, choice + 1);
        let after = if paths.is_empty() {
            Agreement::NONE
        } else {
            let depth = before.depth + 1;
            Agreement { depth, paths }
        };
        let mut inner = inner_state(state);
        self.inner.advance(&mut inner, choice)?;
        *state = after.to_state(inner);
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        let agreement = Agreement::of(state);
        if !self.are_ends {
            return self.ends_here(&agreement, agreement.paths.start);
        }
        // A member comes before the longer ones that start with it.
        let is_before_first = self.next_of(&agreement, FIRST).is_some();
        !is_before_first && self.inner.is_member(&inner_state(state))
    }
}

impl Members for Restricted {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        self.inner.entry(&inner_state(state), choice)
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

    fn has_chances(&self) -> bool {
        self.inner.has_chances()
    }

    fn draws(&self, member: &[Choice]) -> Result<BigUint> {
        self.inner.draws(member)
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        if !self.are_ends {
            return Ok(None);
        }
        let Some(inner) = self.inner.clone().counter()? else {
            return Ok(None);
        };
        Ok(Some(Box::new(WindowCounter {
            window: self,
            inner,
        })))
    }
}

/// Follows the two ends down the tree, and leaves every subtree between them to the inner family's
/// counter.
struct WindowCounter {
    window: Arc<Restricted>,
    inner: Box<dyn Counter>,
}

impl Counter for WindowCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let state = state_after(&*self.window, prefix)?;
        if Agreement::of(&state).paths.is_empty() {
            return self.inner.extending(prefix);
        }
        let mut count = BigUint::from(self.window.is_member(&state));
        let mut from = Choice::MIN;
        while let Some(choice) = self.window.next_choice(&state, from)? {
            let longer = [prefix, &[choice]].concat();
            count += budget::deeper(|| self.extending(&longer))?;
            from = choice + 1;
        }
        Ok(count)
    }

    fn searches(&self) -> bool {
        self.inner.searches()
    }
}
