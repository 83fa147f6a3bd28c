//! Dominoes as choices: the code of the first half, and below it one bit for the direction.

use crate::counting::board::ground::{Square, code, square_of};
use crate::counting::tree::Choice;

/// Set if the second half is in the next file, and clear if it is in the next rank.
const LIES_ACROSS: Choice = 1;

/// The choice for the domino on two neighbouring squares.
pub(super) fn domino(a: Square, b: Square) -> Choice {
    let [upright, across] = dominoes_from(code(a.min(b)));
    if a.0 == b.0 { upright } else { across }
}

/// The two dominoes whose first half is the square with this code, ascending.
pub(super) fn dominoes_from(first_half: Choice) -> [Choice; 2] {
    let upright = first_half << 1;
    [upright, upright | LIES_ACROSS]
}

/// The squares under a domino, ascending.
pub(super) fn halves(domino: Choice) -> [Square; 2] {
    let (x, y) = square_of(domino >> 1);
    if domino & LIES_ACROSS == 0 {
        [(x, y), (x, y + 1)]
    } else {
        [(x, y), (x + 1, y)]
    }
}

/// The domino that a symmetry of the squares makes of this one.
pub(crate) fn domino_image(choice: Choice, image: impl Fn(Square) -> Square) -> Choice {
    let [a, b] = halves(choice).map(image);
    domino(a, b)
}
