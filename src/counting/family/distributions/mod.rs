//! `distribute S into BOXES` and `groups S`. Each choice is the box of the next item, and the
//! entries are the sizes of the boxes.

mod count;
mod definition;
mod members;
mod text;
mod tree;

pub(crate) use definition::{Boxes, Distributions};
