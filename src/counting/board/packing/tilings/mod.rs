//! `tilings dominoes`: exact covers of the free squares by dominoes.

mod counter;
mod domino;
mod family;
mod puzzle;
mod tree;

pub(super) use domino::domino_image;
pub(crate) use family::{Tilings, tilings};
