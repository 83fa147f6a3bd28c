//! Writes what is left of a self-avoiding path as a question for the frontier sweep.
//!
//! The sweep knows only undirected edges, so every move between plain squares must be one that can
//! be undone. Moves from a source or to a sink need not be, as they are only taken one way.

use smallvec::SmallVec;

use super::nodes::{Neighbours, Nodes};
use super::position::Position;
use super::tree::{Goal, SelfAvoiding};
use crate::counting::board::path::chart::ROOT;
use crate::counting::board::path::frontier::{Frontier, Role, Rules, Vertex};

/// A sweep that counts the ways to finish, if the moves can be undone and the frontier is narrow
/// enough. From the root, the paths start anywhere.
pub(super) fn plan_sweep(paths: &SelfAvoiding, position: &Position) -> Option<Frontier> {
    let remainder = Remainder::new(paths, position);
    Frontier::plan(&remainder.graph()?, remainder.rules())
}

/// What a path has still to do, in nodes of the chart.
struct Remainder<'a> {
    paths: &'a SelfAvoiding,
    position: &'a Position,
    /// `None` is anywhere.
    start: Option<usize>,
    via: &'a [usize],
    end: Option<usize>,
    /// It leads from a sink to the nodes that can come just before it.
    before_sink: &'a Neighbours,
}

impl<'a> Remainder<'a> {
    fn new(paths: &'a SelfAvoiding, position: &'a Position) -> Remainder<'a> {
        let open_tour = Remainder {
            paths,
            position,
            start: (position.node != ROOT).then_some(position.node),
            via: &[],
            end: None,
            before_sink: &paths.back,
        };
        match &paths.goal {
            Goal::Tour => open_tour,
            Goal::Path { via, end } => Remainder {
                via: &via[position.milestone..],
                end: *end,
                ..open_tour
            },
            // The rest of a closed tour is a path back to its start.
            Goal::ClosedTour { closing, .. } => Remainder {
                end: Some(position.milestone),
                before_sink: closing,
                ..open_tour
            },
        }
    }

    fn last_leg(&self) -> u32 {
        self.via.len() as u32
    }

    fn rules(&self) -> Rules {
        Rules {
            legs: self.last_leg() + 1,
            starts_anywhere: self.start.is_none(),
            ends_anywhere: self.end.is_none(),
            covers: self.paths.goal.is_tour(),
        }
    }

    /// The nodes ahead that are not stops, ascending.
    fn plain_nodes(&self) -> Vec<usize> {
        let is_plain = |node: &usize| !self.via.contains(node) && self.end != Some(*node);
        self.position.ahead.iter().filter(is_plain).collect()
    }

    /// The node and the role of each vertex: the plain ones, and then the stops in the order of the
    /// path, so that each sink comes straight after the source of its leg.
    fn roles(&self, plain: &[usize]) -> Vec<(usize, Role)> {
        let mut roles: Vec<_> = plain.iter().map(|node| (*node, Role::Plain)).collect();
        if let Some(start) = self.start {
            roles.push((start, Role::Source(0)));
        }
        for (leg, &waypoint) in (0..).zip(self.via) {
            roles.push((waypoint, Role::Sink(leg)));
            roles.push((waypoint, Role::Source(leg + 1)));
        }
        if let Some(end) = self.end {
            roles.push((end, Role::Sink(self.last_leg())));
        }
        roles
    }

    /// `None` if some move between plain nodes cannot be undone.
    fn graph(&self) -> Option<Vec<Vertex>> {
        let plain = self.plain_nodes();
        let roles = self.roles(&plain);
        let mut vertices = self.unjoined_vertices(&roles);
        for (vertex, &(node, role)) in roles.iter().enumerate() {
            let moves = match role {
                Role::Sink(_) => self.before_sink,
                Role::Plain | Role::Source(_) => &self.paths.onward,
            };
            for next in moves.among(node, &self.position.ahead) {
                let Ok(neighbour) = plain.binary_search(&next) else {
                    continue;
                };
                if role != Role::Plain {
                    join(&mut vertices, vertex, neighbour);
                } else if self.paths.onward.has(next, node) {
                    // The neighbour lists the edge in its own turn.
                    vertices[vertex].neighbours.push(neighbour);
                } else {
                    return None;
                }
            }
            // A leg may be a single move.
            if let Role::Sink(_) = role
                && let Some(&(source, Role::Source(_))) = roles[..vertex].last()
                && moves.has(node, source)
            {
                join(&mut vertices, vertex, vertex - 1);
            }
        }
        Some(vertices)
    }

    fn unjoined_vertices(&self, roles: &[(usize, Role)]) -> Vec<Vertex> {
        let colours = self.end_colours();
        let vertex = |&(node, role): &(usize, Role)| Vertex {
            square: self.paths.chart.square(node),
            role,
            may_start: colours.is_none_or(|ends| ends.dark.contains(node) == ends.starts_dark),
            may_end: colours.is_none_or(|ends| ends.dark.contains(node) == ends.ends_dark),
            neighbours: SmallVec::new(),
        };
        roles.iter().map(vertex).collect()
    }

    /// The colours of a tour's ends, if colours alternate along it. From the root it starts on the
    /// commoner colour. If neither is, this speaks for just one of a tour and its reverse.
    fn end_colours(&self) -> Option<EndColours<'a>> {
        let dark = self.paths.dark.as_ref()?;
        let squares_ahead = self.position.ahead.len();
        let starts_dark = match self.start {
            Some(start) => dark.contains(start),
            None => 2 * dark.len() >= squares_ahead,
        };
        let moves = squares_ahead.saturating_sub(usize::from(self.start.is_none()));
        Some(EndColours {
            dark,
            starts_dark,
            ends_dark: starts_dark == moves.is_multiple_of(2),
        })
    }
}

#[derive(Clone, Copy)]
struct EndColours<'a> {
    dark: &'a Nodes,
    starts_dark: bool,
    ends_dark: bool,
}

/// Adds an edge at both of its ends.
fn join(vertices: &mut [Vertex], a: usize, b: usize) {
    vertices[a].neighbours.push(b);
    vertices[b].neighbours.push(a);
}
