//! Where a walk stands, without the choices that led there.

use crate::counting::automaton::Node;
use crate::counting::board::Square;
use crate::counting::tree::State;

/// A place in the tree. If the automaton follows the whole condition, equal situations have equal
/// subtrees.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Situation {
    /// The family's own state.
    pub(super) state: State,
    /// What is left of the condition. It is `TRUE` where no automaton follows it.
    pub(super) node: Node,
    /// The square that a path has come to, if the condition reads its moves.
    pub(super) square: Option<Square>,
}

impl Situation {
    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        size_of::<Situation>() + size_of_val(self.state.as_slice())
    }
}
