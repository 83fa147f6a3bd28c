//! The state of a self-avoiding path, and how it is packed.
//!
//! The first entry of a state has the node in its low 32 bits and the milestone above them. The
//! other entries are the set of the nodes ahead.

use super::nodes::Nodes;
use crate::counting::board::path::chart::ROOT;
use crate::counting::tree::State;

const NODE_BITS: u32 = u32::BITS;
const NODE_MASK: i128 = (1 << NODE_BITS) - 1;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Position {
    /// Where the piece stands.
    pub node: usize,
    /// For a path, how many waypoints it has reached. For a closed tour, the node of its start.
    pub milestone: usize,
    /// The nodes that can still be used. Many more paths agree on these than on those visited.
    pub ahead: Nodes,
}

impl Position {
    /// It is no member, and has no move.
    pub fn dead_end() -> Position {
        Position {
            node: ROOT,
            milestone: 0,
            ahead: Nodes::default(),
        }
    }

    pub fn pack(&self) -> State {
        let head = (self.milestone as i128) << NODE_BITS | self.node as i128;
        std::iter::once(head).chain(self.ahead.packed()).collect()
    }

    /// The inverse of `pack`; `None` for the root's state, which is empty.
    pub fn unpack(state: &State) -> Option<Position> {
        let (head, ahead) = state.split_first()?;
        Some(Position {
            node: (head & NODE_MASK) as usize,
            milestone: (head >> NODE_BITS) as usize,
            ahead: Nodes::unpack(ahead),
        })
    }
}
