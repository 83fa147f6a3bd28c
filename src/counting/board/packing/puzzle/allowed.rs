//! What a stage of a puzzle may still do, once a prefix has settled some of its items.

/// A range of branches. The items of a stage are numbered in member order, which is the order in
/// which they are settled, and after them all comes taking none.
#[derive(Clone, Copy)]
pub(super) struct Allowed {
    first: u16,
    last: u16,
}

impl Allowed {
    pub const ANYTHING: Allowed = Allowed {
        first: 0,
        last: u16::MAX,
    };
    pub const NO_ITEM: Allowed = Allowed {
        first: u16::MAX,
        last: u16::MAX,
    };

    /// Just the branch that takes this item. The limit on tiles keeps its number small enough.
    pub fn item(item: usize) -> Allowed {
        Allowed {
            first: item as u16,
            last: item as u16,
        }
    }

    /// Whether the two have a branch in common.
    pub fn meets(self, other: Allowed) -> bool {
        self.first.max(other.first) <= self.last.min(other.last)
    }

    /// What is left if the item must be taken.
    pub fn requiring(self, item: usize) -> Allowed {
        Allowed {
            first: self.first.max(item as u16),
            last: self.last.min(item as u16),
        }
    }

    /// What is left if the item may not be taken. Those before it are settled.
    pub fn forbidding(self, item: usize) -> Allowed {
        if self.last < item as u16 {
            return self;
        }
        Allowed {
            first: self.first.max(item as u16 + 1),
            ..self
        }
    }
}
