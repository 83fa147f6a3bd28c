//! Which part of a board a picture shows.

use crate::counting::board::{Board, Rectangle, Square};
use crate::counting::fault::{Fault, Result};
use crate::eval::picture::Patch;

const LONGEST_SIDE: i128 = 64;
/// A board up to this size is drawn whole, however little of it is used.
const ALWAYS_WHOLE: i128 = 12;

/// The whole of a small board, or else the least part that holds these squares.
pub(super) fn around(board: &Board, squares: impl IntoIterator<Item = Square>) -> Result<Patch> {
    let used = squares
        .into_iter()
        .map(|square| Rectangle::spanning(square, square))
        .reduce(|a, b| a.around(&b));
    let is_small = board
        .size
        .is_some_and(|(width, height)| width.max(height) <= ALWAYS_WHOLE);
    let Some(used) = used.filter(|_| !is_small) else {
        return whole(board);
    };
    // An obstacle beside the paths is part of why they go where they do.
    let beside = board
        .avoided()
        .iter()
        .map(|hole| hole.overlap(&used.grown((1, 1))))
        .filter(|part| part.area() > 0);
    of_area(board, beside.fold(used, |area, part| area.around(&part)))
}

pub(super) fn whole(board: &Board) -> Result<Patch> {
    of_area(
        board,
        if board.size.is_some() {
            board.bounds()
        } else {
            Rectangle::spanning((0, 0), (0, 0))
        },
    )
}

fn of_area(board: &Board, area: Rectangle) -> Result<Patch> {
    let (width, height) = (area.width(), area.height());
    if width.max(height) > LONGEST_SIDE {
        let message = format!(
            "this picture would be {width}x{height} squares, past the limit of {LONGEST_SIDE} a side"
        );
        return Err(Fault::limit(message).with_help("try a smaller size, or leave out `show`"));
    }
    let avoided = area
        .squares()
        .filter(|square| !board.is_free(*square))
        .collect();
    Ok(Patch {
        area,
        is_plane: board.size.is_none(),
        avoided,
    })
}
