//! The switches that change how the expressions in a scope are read.

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mood {
    /// A name in braces means what it does outside them, and does not make a new item.
    pub reads_braces: bool,
    /// A box's name is the box and not its size.
    pub names_boxes: bool,
    /// An item wins over a box of the same name.
    pub prefers_items: bool,
    /// A constant here may be a number on one pass and a text on the next, so it is no mistake to
    /// compare it with either.
    pub is_mixed: bool,
    /// Constants here vary in sort still more, being now a number and now a list.
    pub is_ragged: bool,
    /// Every family is counted by plain listing, for `check`.
    pub is_plain: bool,
    /// Nothing slow is worked out, since only the mistakes are wanted.
    pub is_dry_run: bool,
    /// The dry run is the one before a real run, and so looks at nothing that this may not reach.
    pub is_cautious: bool,
    /// The method that `explain` was asked to use.
    pub method: Option<&'static str>,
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
