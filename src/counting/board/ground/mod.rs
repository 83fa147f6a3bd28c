//! Geometry: squares, boards, pieces, and the moves that they allow together.

mod board;
mod lattice;
mod moves;
mod piece;
mod reach;
mod rectangle;
mod sieve;
mod square;
mod square_map;

pub(crate) use board::Board;
pub(crate) use lattice::Lattice;
pub(crate) use moves::Moves;
pub(crate) use piece::{Gait, Piece};
pub(crate) use reach::Reach;
pub(crate) use rectangle::Rectangle;
pub(crate) use sieve::{Sieve, SquareTest, StepTest};
pub(crate) use square::{
    A1, FARTHEST, Square, code, cross, king_distance, minus, plus, square_of, strays_too_far, times,
};
pub(crate) use square_map::SquareMap;
