//! The orbits of a board's squares under one symmetry, and the order in which a sweep meets them.

use smallvec::{SmallVec, smallvec};

use crate::counting::board::ground::Square;

pub(crate) struct Orbits<Image> {
    /// The board's width and height.
    pub size: (i128, i128),
    /// The symmetry, which may be the identity.
    pub image: Image,
}

impl<Image: Fn(Square) -> Square> Orbits<Image> {
    /// The squares that repeating the symmetry takes this one to, itself included, ascending.
    pub fn of(&self, square: Square) -> SmallVec<[Square; 4]> {
        orbit(square, &self.image)
    }

    /// Orders squares so that a sweep runs along the board, with its profile across the shorter
    /// side.
    pub fn sweep_key(&self, (x, y): Square) -> Square {
        let (width, height) = self.size;
        if height <= width { (x, y) } else { (y, x) }
    }

    /// The square of this one's orbit that the sweep meets first. It stands for the whole orbit.
    pub fn leader(&self, square: Square) -> Square {
        let earlier = |a, b| std::cmp::min_by_key(a, b, |square| self.sweep_key(*square));
        self.of(square).into_iter().fold(square, earlier)
    }

    /// The leaders among these squares, in the order of the sweep.
    pub fn leaders(&self, squares: impl Iterator<Item = Square>) -> Vec<Square> {
        let is_leader = |square: &Square| self.leader(*square) == *square;
        let mut leaders: Vec<Square> = squares.filter(is_leader).collect();
        leaders.sort_by_key(|leader| self.sweep_key(*leader));
        leaders
    }
}

/// Everything that repeating a symmetry makes of `first`, itself included, ascending.
pub(crate) fn orbit<T: Copy + Ord>(first: T, image: impl Fn(T) -> T) -> SmallVec<[T; 4]> {
    let mut orbit: SmallVec<[T; 4]> = smallvec![first];
    let mut next = image(first);
    while next != first {
        orbit.push(next);
        next = image(next);
    }
    orbit.sort_unstable();
    orbit
}
