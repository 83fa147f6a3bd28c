//! Which part of a board a picture shows.

use crate::counting::board::{Board, Rectangle, Square};
use crate::counting::fault::{Fault, Result};
use crate::eval::picture::Patch;

const LONGEST_SIDE: i128 = 64;
/// A board up to this size is drawn whole, however little of it is used.
const ALWAYS_WHOLE: i128 = 12;

/// The whole of a small board, or else the least part that holds these squares.
pub(super) fn around(board: &Board, squares: impl IntoIterator<Item = Square>) -> Result<Patch> {
    if let Some((width, height)) = board.size
        && width.max(height) <= ALWAYS_WHOLE
    {
        return whole(board);
    }
    let used = squares
        .into_iter()
        .map(|square| Rectangle::spanning(square, square))
        .reduce(|area, square| area.around(&square));
    let Some(used) = used else {
        return whole(board);
    };
    // An obstacle beside the paths is part of why they go where they do.
    let with_margin = used.grown((1, 1));
    let mut area = used;
    for obstacle in board.avoided() {
        let beside = obstacle.overlap(&with_margin);
        if beside.area() > 0 {
            area = area.around(&beside);
        }
    }
    of_area(board, area)
}

/// The whole of a board. Of the plane, it is the origin alone.
pub(super) fn whole(board: &Board) -> Result<Patch> {
    match board.size {
        Some(_) => of_area(board, board.bounds()),
        None => of_area(board, Rectangle::spanning((0, 0), (0, 0))),
    }
}

/// This part of a board, unless it is too large to draw.
fn of_area(board: &Board, area: Rectangle) -> Result<Patch> {
    let (width, height) = (area.width(), area.height());
    if width.max(height) > LONGEST_SIDE {
        let message = format!(
            "this picture would be {width}x{height} squares, \
             past the limit of {LONGEST_SIDE} a side"
        );
        return Err(Fault::limit(message).with_help("try a smaller size, or leave out `show`"));
    }
    let avoided = area.squares().filter(|square| !board.is_free(*square));
    Ok(Patch {
        avoided: avoided.collect(),
        area,
        is_plane: board.size.is_none(),
    })
}
