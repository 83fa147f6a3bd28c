//! Families, each a tree of choices in a file of its own.

mod arrangements;
mod compositions;
mod distributions;
mod members;
mod numbers;
mod partitions;
mod pool;
mod restricted;
mod selections;
mod solutions;
mod tied;
mod tree;
mod tuples;
mod words;

pub(crate) use arrangements::{Arrangements, Supply, orders};
pub(crate) use compositions::Compositions;
pub(crate) use distributions::{Boxes, Distributions};
pub(crate) use members::{read_joined, state_after};
pub(crate) use numbers::Numbers;
pub(crate) use partitions::Partitions;
pub(crate) use pool::{Pool, natural, plural};
pub(crate) use restricted::Restricted;
pub(crate) use selections::Selections;
pub(crate) use solutions::Solutions;
pub(crate) use tied::{Tied, reading_from};
pub(crate) use tree::*;
pub(crate) use tuples::Tuples;
pub(crate) use words::Words;
