//! Geometry: squares, boards, pieces, and the moves that they allow together.

mod board;
mod moves;
mod piece;
mod reach;
mod square;

pub(crate) use board::Board;
pub(crate) use moves::{Moves, Sieve, SquareTest, StepTest, strays_too_far};
pub(crate) use piece::{Gait, Piece};
pub(crate) use reach::{Lattice, Reach};
pub(crate) use square::{
    FARTHEST, Rectangle, Square, SquareMap, code, cross, minus, plus, square_of,
};
