//! What a stage of a puzzle may still do, once a prefix has settled some of its items.

/// A set of branches. Bit i stands for taking the ith item, of which a stage has at most four, and
/// the top bit for taking none.
#[derive(Clone, Copy)]
pub(super) struct Allowed(u8);

impl Allowed {
    pub const ANYTHING: Allowed = Allowed(u8::MAX);
    pub const NO_ITEM: Allowed = Allowed(1 << 7);

    /// Just the branch that takes this item.
    pub fn item(item: usize) -> Allowed {
        Allowed(1 << item)
    }

    /// Whether the two have a branch in common.
    pub fn meets(self, other: Allowed) -> bool {
        self.0 & other.0 != 0
    }

    /// What is left if the item must be taken.
    pub fn requiring(self, item: usize) -> Allowed {
        Allowed(self.0 & Allowed::item(item).0)
    }

    /// What is left if the item must not be taken.
    pub fn forbidding(self, item: usize) -> Allowed {
        Allowed(self.0 & !Allowed::item(item).0)
    }
}
