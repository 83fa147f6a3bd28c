//! What every family is: a tree of choices. Counting, listing, indexing and sampling are written once, over this.

use std::any::Any;
use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::SmallVec;

use super::pool::Pool;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::Member;
use crate::counting::value::{Collection, Value};

/// One decision. A member is the path of choices that leads to it, and members are in dictionary order of those paths.
pub(crate) type Choice = i128;

/// Everything about a prefix that its future depends on, and no more: equal states have equal subtrees.
pub(crate) type State = SmallVec<[i128; 3]>;

/// The tree itself. Making a family is instant; any table that it needs is built on first use.
pub(crate) trait Tree: Any + Send + Sync {
    fn root(&self) -> State;

    /// The least choice open in `state` that is not below `from`. It may lead to a dead end, but the fewer the better.
    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>>;

    /// Takes a choice that `next_choice` gave.
    fn advance(&self, state: &mut State, choice: Choice) -> Result<()>;

    /// Whether the choices so far are a member. It may have longer members below it, which come after it.
    fn is_member(&self, state: &State) -> bool;

    /// A number that rises with every choice, for a tree that reaches one state at several depths. A sweep then meets
    /// each state once.
    fn progress(&self, _state: &State) -> Option<i128> {
        None
    }
}

/// A tree, and what its choices mean.
pub(crate) trait Members: Tree {
    /// The entry that a choice adds to `it`. A choice that only settles the size adds none.
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>>;

    /// The choices that spell these entries, if any do. The engine checks that the tree offers them.
    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>>;

    /// The entry that prints as `text`.
    fn read_entry(&self, text: &str) -> Option<Value>;

    fn layout(&self) -> Layout;

    fn facts(&self) -> Facts;

    /// How the question was read, such as "shortest king paths, 3 moves, on 8x8".
    fn reading(&self) -> Result<String>;

    /// Every value that an entry can take, where that is known.
    fn alphabet(&self) -> Option<Arc<Collection>> {
        self.pool().map(|pool| pool.items.clone())
    }

    /// For a family whose first choice is the size and whose other choices are letters of a collection.
    fn pool(&self) -> Option<&Pool> {
        None
    }

    /// The fewest and the most entries that can follow a state, where that is known.
    fn entries_left(&self, _state: &State) -> Option<(i128, i128)> {
        None
    }

    /// Whether these choices spell a member, if that is quicker to tell than by following them.
    fn spells(&self, _choices: &[Choice]) -> Option<bool> {
        None
    }

    /// Whether the image of a member under a symmetry is a member too. Only `skip` and `limit` can leave one out.
    fn has_image(&self, _image: &[Choice]) -> Result<bool> {
        Ok(true)
    }

    /// For a family whose entries do not come choice by choice.
    fn gatherer(&self) -> Option<&dyn Gatherer> {
        None
    }

    /// Whether a real draw, in which copies are separate objects, gives some members more often than others.
    fn is_uneven(&self) -> bool {
        false
    }

    /// In how many ways a real draw gives this member.
    fn draws(&self, _member: &[Choice]) -> Result<BigUint> {
        Ok(BigUint::from(1_u8))
    }

    /// The count by a formula, for a family that has one and no `counter`.
    fn total(&self) -> Result<Option<BigUint>> {
        Ok(None)
    }

    /// A way to count with no condition that beats sweeping the tree.
    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(None)
    }
}

/// Makes a member from all of its choices at once, as when the choices place items and the entries count them.
pub(crate) trait Gatherer {
    fn member(&self, choices: &[Choice]) -> Result<Member>;

    fn print(&self, choices: &[Choice]) -> Result<String>;

    fn read(&self, text: &str) -> Option<Vec<Choice>>;
}

/// How a member is printed, and read back by `rank`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub open: &'static str,
    pub separator: &'static str,
    pub close: &'static str,
    /// A member with no entries.
    pub empty: &'static str,
}

impl Layout {
    pub const SELECTION: Layout = Layout {
        open: "{",
        separator: ", ",
        close: "}",
        empty: "{}",
    };

    pub const fn joined_by(separator: &'static str) -> Layout {
        Layout {
            open: "",
            separator,
            close: "",
            empty: "()",
        }
    }
}

/// What is true of every member, for reading conditions and for planning.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// The number of entries, if every member has the same.
    pub size: Option<usize>,
    /// No member has more entries than this.
    pub longest: Option<usize>,
    /// The last entry is next to the first.
    pub wraps: bool,
    /// States hardly ever repeat, as when they hold every square visited, so a sweep would gain nothing on a search.
    pub rarely_merges: bool,
}

/// Counts the members that extend a prefix, in whatever order suits it. That one answer serves every verb.
pub(crate) trait Counter {
    /// How many members start with `prefix`, itself included. The prefix is a path of the tree.
    /// The empty prefix is the plain count, and should not pay for tables that only longer prefixes need.
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint>;

    /// How many members follow `prefix` with a choice below `bound`, if that is quicker than asking choice by choice.
    /// The engine then finds a choice by bisection, so a state may have 10^18 of them.
    fn below(&mut self, _prefix: &[Choice], _bound: Choice) -> Result<Option<BigUint>> {
        Ok(None)
    }

    /// The member at `index`, from 0, if it can be had faster than by descending. The index is below the count.
    fn member_at(&mut self, _index: &BigUint) -> Result<Option<Vec<Choice>>> {
        Ok(None)
    }

    /// The inverse of `member_at`.
    fn index_of(&mut self, _member: &[Choice]) -> Result<Option<BigUint>> {
        Ok(None)
    }

    /// Whether `by_size` is worth asking.
    fn tells_sizes(&self) -> bool {
        false
    }

    /// How many of the members that start with `prefix` have each number of entries, from 0. It may give up.
    fn by_size(&mut self, _prefix: &[Choice]) -> Result<Vec<BigUint>> {
        Err(Fault::outgrown())
    }

    /// Whether counting is itself a search, so that a listing should not ask and a shard should take subtrees.
    fn searches(&self) -> bool {
        false
    }
}
