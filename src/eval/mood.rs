//! The switches that change how the expressions in a scope are read.

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mood {
    /// A name in braces means what it does outside them, and does not make a new item.
    pub reads_braces: bool,
    /// A box's name is the box and not its size.
    pub names_boxes: bool,
    /// An item wins over a box of the same name.
    pub prefers_items: bool,
    /// Constants here vary in sort from one pass to the next, so two of different sorts are no
    /// mistake.
    pub is_mixed: bool,
    /// Every family is counted by plain listing, for `check`.
    pub is_plain: bool,
    /// Nothing slow is worked out, since only the mistakes are wanted.
    pub is_dry_run: bool,
}

impl Mood {
    /// The mood of a family's or a verb's own arguments, where bare names are read afresh.
    pub fn nested(self) -> Mood {
        Mood {
            reads_braces: false,
            names_boxes: false,
            prefers_items: false,
            ..self
        }
    }
}
