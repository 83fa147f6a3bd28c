//! `tilings`: exact covers of the free squares by tiles, of which there may be any number.

mod counter;
mod family;
mod kasteleyn;
mod puzzle;
mod strip;
mod tile;
mod tree;

pub(crate) use family::{Tilings, tilings};
pub(crate) use tile::{Shape, Tile};
