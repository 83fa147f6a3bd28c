//! The handle of an expression in a store.

use smallvec::SmallVec;

/// What is left of a condition, or a part of that. Equal expressions have equal nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Node(pub(super) u32);

pub(super) type Nodes = SmallVec<[Node; 4]>;

/// Every store starts with these, in this order.
impl Node {
    pub const FALSE: Node = Node(0);
    pub const TRUE: Node = Node(1);
    /// A value that does not exist, such as the fifth entry of four.
    pub const MISSING: Node = Node(2);
    /// The largest of no values, and the key of a member that fails the condition.
    pub const NOTHING: Node = Node(3);
    pub(super) const ZERO: Node = Node(4);
    pub(super) const ONE: Node = Node(5);

    pub(super) fn truth(holds: bool) -> Node {
        if holds { Node::TRUE } else { Node::FALSE }
    }

    /// The number 1 or 0.
    pub(super) fn bit(is_set: bool) -> Node {
        if is_set { Node::ONE } else { Node::ZERO }
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}
