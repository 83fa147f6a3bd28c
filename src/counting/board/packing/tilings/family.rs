//! The question that `tilings dominoes` asks, and the colouring that can answer it at once.

use crate::counting::board::ground::{Board, Rectangle};
use crate::counting::fault::Result;

pub(crate) struct Tilings {
    pub board: Board,
    /// The board's width and height.
    pub size: (i128, i128),
}

/// The tilings of a board. The plane is refused.
pub(crate) fn tilings(board: Board) -> Result<Tilings> {
    let size = board.finite("a tiling")?;
    Ok(Tilings { board, size })
}

impl Tilings {
    /// Whether the free squares are half dark and half light, as those under dominoes are.
    pub(super) fn is_balanced(&self) -> bool {
        let in_holes: i128 = self.board.avoided().iter().map(dark_excess).sum();
        dark_excess(&self.board.bounds()) == in_holes
    }
}

/// The dark squares less the light ones. An odd rectangle has one more of its corners' colour.
fn dark_excess(rectangle: &Rectangle) -> i128 {
    let (x, y) = rectangle.low;
    let odd_square = rectangle.area() % 2;
    if (x + y) % 2 == 0 {
        odd_square
    } else {
        -odd_square
    }
}
