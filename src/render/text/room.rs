//! The space that text has to fit in.

use crate::render::style;

const TEXT_WIDTH_ON_PAPER: usize = 80;
/// Longer lines are hard to read, however wide the screen.
const WIDEST_TEXT: usize = 120;

/// The columns and rows that a picture should fit in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub columns: usize,
    pub rows: usize,
}

impl Room {
    /// Off a terminal, no number is shortened to save room.
    pub const PAPER: Room = Room {
        columns: usize::MAX,
        rows: usize::MAX,
    };

    pub fn of_screen() -> Room {
        let (columns, rows) = style::screen_size();
        Room { columns, rows }
    }

    /// How wide prose, bars and rows of members may be.
    pub fn text_width(self) -> usize {
        if self.columns == Room::PAPER.columns {
            return TEXT_WIDTH_ON_PAPER;
        }
        self.columns.min(WIDEST_TEXT)
    }
}
