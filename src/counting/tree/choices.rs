//! The tree of choices itself, with no meaning given to them.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use crate::counting::budget;
use crate::counting::fault::Result;

/// One decision. A member is the path of choices that leads to it, and members are in dictionary
/// order of those paths.
pub(crate) type Choice = i128;

/// Everything about a prefix that its future depends on, and no more: equal states have equal
/// subtrees.
pub(crate) type State = SmallVec<[i128; 3]>;

/// The tree itself. Making a family is instant; any table that it needs is built on first use.
pub(crate) trait Tree: Send + Sync + 'static {
    /// The state before any choice.
    fn root(&self) -> State;

    /// The least choice open in `state` that is not below `from`. It may lead to a dead end, but
    /// the fewer the better.
    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>>;

    /// Takes a choice that `next_choice` gave.
    fn advance(&self, state: &mut State, choice: Choice) -> Result<()>;

    /// Whether the choices so far are a member. It may have longer members below it, which come
    /// after it.
    fn is_member(&self, state: &State) -> bool;

    /// A number that rises with every choice, for a tree that reaches one state at several depths.
    /// A sweep then meets each state once.
    fn progress(&self, _state: &State) -> Option<i128> {
        None
    }
}

/// The state after a prefix that is known to be a path of the tree.
pub(crate) fn state_after(tree: &(impl Tree + ?Sized), prefix: &[Choice]) -> Result<State> {
    let mut state = tree.root();
    for choice in prefix {
        budget::poll()?;
        tree.advance(&mut state, *choice)?;
    }
    Ok(state)
}

/// The least of the `open` choices that is not below `from`.
#[inline]
pub(crate) fn first_open(open: RangeInclusive<Choice>, from: Choice) -> Option<Choice> {
    let choice = from.max(*open.start());
    (choice <= *open.end()).then_some(choice)
}
