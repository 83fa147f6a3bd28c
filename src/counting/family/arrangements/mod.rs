//! `perm k of S`: orders of items, each used at most as often as it has copies.

mod count;
mod cycles;
mod family;
mod lehmer;
mod stock;

pub(crate) use count::{Supply, orders};
pub(crate) use family::Arrangements;
