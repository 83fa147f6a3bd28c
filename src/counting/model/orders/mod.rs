//! Models of orders of different items that know one thing about each entry, such as whether it
//! falls, without knowing which items are left.

mod arcs;
mod cycles;
mod fit;
mod homes;
mod named;
mod partial;
mod ranks;

pub(crate) use arcs::Arcs;
pub(crate) use cycles::Cycles;
pub(crate) use homes::Homes;
pub(crate) use named::NamedCycles;
pub(crate) use ranks::Ranks;
