//! What a frontier sweep is asked: a graph, and the kind of path to count in it.
//!
//! Waypoints cut the path into legs, each of which must join its own source and sink. A waypoint is
//! two vertices: the sink of one leg, and the source of the next.

use smallvec::SmallVec;

use crate::counting::board::ground::Square;

pub(crate) struct Vertex {
    /// It suggests an order for the sweep.
    pub square: Square,
    pub role: Role,
    /// Whether a path that starts, or ends, anywhere can do so here.
    pub may_start: bool,
    pub may_end: bool,
    /// The places of its neighbours in the list of vertices. Each edge is listed at both its ends.
    pub neighbours: SmallVec<[usize; 8]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// The leg with this number starts here.
    Source(u32),
    /// The leg with this number ends here.
    Sink(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub legs: u32,
    /// The first leg has no source.
    pub starts_anywhere: bool,
    /// The last leg has no sink.
    pub ends_anywhere: bool,
    /// Every vertex must be used.
    pub covers: bool,
}

impl Rules {
    /// Whether the reverse of each path is one too, so that only one of the two need be found.
    pub(super) fn ends_are_alike(&self) -> bool {
        self.starts_anywhere && self.ends_anywhere && self.legs == 1
    }
}
