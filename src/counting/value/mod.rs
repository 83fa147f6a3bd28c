//! The values of the language: numbers, texts, lists, collections and kinds.
//!
//! `types` defines them together, since each can hold the others. Every other file adds one group
//! of methods.

mod builder;
mod bulk;
mod cards;
mod collection;
mod compare;
mod convert;
mod difference;
mod exact;
mod graph;
mod irrational;
mod kind;
mod print;
mod square;
mod text;
mod types;
mod weights;

pub(crate) use builder::Builder;
pub(crate) use bulk::check_nesting;
pub(crate) use cards::{card, deck};
pub(crate) use compare::{arranged, compare, equal, is_same_item, sorted};
pub(crate) use exact::Exact;
pub(crate) use graph::NamedGraph;
pub(crate) use kind::belongs;
pub(crate) use print::cut_short;
pub(crate) use square::{file_name, read_square};
pub(crate) use text::{Ranking, Text, is_card};
pub(crate) use types::{Collection, Kind, Letter, ListStyle, Run, Value};
