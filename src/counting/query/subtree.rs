//! The lines below a prefix, kept so that they can be written again without a walk.

use std::rc::Rc;

use super::block::Block;

/// Forks are nested no deeper than this, which already spares nearly all of the walk.
const MOST_HEIGHT: usize = 4;

/// It fits any prefix of the same length, in the same situation.
pub(super) struct Subtree {
    /// The length of the prefix.
    pub prefix: usize,
    pub lines: u64,
    height: usize,
    pub body: Body,
}

pub(super) enum Body {
    Block(Block),
    /// Too many lines for one block.
    Fork(Vec<Branch>),
}

pub(super) struct Branch {
    /// What its choice adds to the prefix.
    pub text: Vec<u8>,
    pub subtree: Rc<Subtree>,
}

impl Subtree {
    pub fn of_block(prefix: usize, block: Block) -> Subtree {
        Subtree {
            prefix,
            lines: block.lines(),
            height: 0,
            body: Body::Block(block),
        }
    }

    pub fn of_branches(prefix: usize, branches: Vec<Branch>) -> Option<Subtree> {
        let below = branches.iter().map(|branch| &branch.subtree);
        let height = below.clone().map(|subtree| subtree.height).max()? + 1;
        let mut counts = below.map(|subtree| subtree.lines);
        let lines = counts.try_fold(0, u64::checked_add)?;
        (height <= MOST_HEIGHT).then_some(Subtree {
            prefix,
            lines,
            height,
            body: Body::Fork(branches),
        })
    }

    /// Roughly the memory in use, apart from that of the subtrees below.
    pub fn bytes(&self) -> usize {
        const OVERHEAD: usize = 400;
        const FOR_A_BRANCH: usize = 80;
        match &self.body {
            Body::Block(block) => OVERHEAD + block.bytes(),
            Body::Fork(branches) => OVERHEAD + FOR_A_BRANCH * branches.len(),
        }
    }
}
