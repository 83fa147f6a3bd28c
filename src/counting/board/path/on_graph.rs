//! `paths` and `tours` on a graph: the family. It is charted as a board is, with each vertex on a
//! square of one file, and from there on shares all its trees and counters with boards.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use num_bigint::BigUint;

use super::chart::{Chart, ROOT};
use super::self_avoiding::{Goal, Neighbours, SelfAvoiding};
use super::strategy::{Strategic, Strategy};
use super::trip::{Length, Stops};
use super::walks::Walks;
use crate::counting::board::ground::{Sieve, Square, code, square_of};
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, State, plural};
use crate::counting::value::{Collection, NamedGraph, Value};

/// A question about paths, in numbers of vertices.
#[derive(Clone)]
pub(crate) struct Journey {
    /// `None` is anywhere.
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub via: Vec<usize>,
    /// Ascending.
    pub avoided: Vec<usize>,
    pub course: Course,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Course {
    Path(Length),
    /// Through every vertex once.
    Tour,
    /// The same, to a vertex from which an edge leads back to the first.
    ClosedTour,
}

pub(crate) struct GraphPaths {
    pub named: NamedGraph,
    pub journey: Journey,
    strategy: OnceLock<Strategy>,
}

fn square(vertex: usize) -> Square {
    (0, vertex as i128)
}

impl Journey {
    pub fn tour(from: Option<usize>, is_closed: bool) -> Journey {
        Journey {
            from,
            to: None,
            via: Vec::new(),
            avoided: Vec::new(),
            course: if is_closed {
                Course::ClosedTour
            } else {
                Course::Tour
            },
        }
    }

    /// Whether it is a tour of the whole graph.
    pub fn visits_all(&self) -> bool {
        self.avoided.is_empty() && !matches!(self.course, Course::Path(_))
    }

    fn is_free(&self, vertex: usize) -> bool {
        self.avoided.binary_search(&vertex).is_err()
    }
}

impl GraphPaths {
    pub fn new(named: NamedGraph, journey: Journey) -> Result<GraphPaths> {
        if let Course::Path(length) = journey.course {
            length.check_ends(journey.from.is_some() && journey.to.is_some())?;
        }
        Ok(GraphPaths {
            named,
            journey,
            strategy: OnceLock::new(),
        })
    }

    /// Those that visit only the vertices that pass a test. `None` for tours and shortest paths, which
    /// would become others, or if the test cannot tell.
    pub fn keeping_to(&self, passes: impl Fn(Value) -> Option<bool>) -> Option<GraphPaths> {
        if !matches!(self.journey.course, Course::Path(length) if length != Length::Shortest) {
            return None;
        }
        let mut avoided = Vec::new();
        for vertex in 0..self.named.graph.order() {
            if !passes(self.named.name(vertex))? || !self.journey.is_free(vertex) {
                avoided.push(vertex);
            }
        }
        GraphPaths::new(
            self.named.clone(),
            Journey {
                avoided,
                ..self.journey.clone()
            },
        )
        .ok()
    }

    pub fn choice_of(vertex: usize) -> Choice {
        code(square(vertex))
    }

    pub fn vertex_of(choice: Choice) -> usize {
        square_of(choice).1 as usize
    }

    /// The moves from a start, or from anywhere, that `is_move` lets through.
    fn chart(
        &self,
        from: Option<usize>,
        via: &[Square],
        is_move: impl Fn(usize, usize) -> bool,
    ) -> Result<Chart> {
        let journey = &self.journey;
        let successors = self.named.graph.successors();
        let starts = from.map_or(0..successors.len(), |from| from..from + 1);
        let starts = starts.filter(|start| journey.is_free(*start)).map(square);
        let to = journey.to.map(square);
        let sieve = Sieve::default();
        Chart::explore_from(
            starts.collect(),
            Stops { via, to },
            &sieve,
            |visit, landings| {
                let here = visit.square.1 as usize;
                let onward = successors[here].iter().copied();
                let onward = onward.filter(|next| journey.is_free(*next) && is_move(here, *next));
                landings.extend(onward.map(square));
                Ok(())
            },
        )
    }

    fn for_any_length(&self, via: Vec<Square>) -> Result<Strategy> {
        let Journey { from, to, .. } = self.journey;
        let is_move = |here, next| Some(here) != to && Some(next) != from;
        let chart = |via: &[Square]| Ok(self.chart(from, via, is_move)?.trimmed());
        Strategy::never_twice(&via, to.map(square), || chart(&[]), || chart(&via))
    }

    fn for_tours(&self) -> Result<Strategy> {
        let chart = self.chart(None, &[], |_, _| true)?;
        let start = self.journey.from.map(square);
        let may_start = |node| start.is_none_or(|start| start == chart.square(node));
        let edges = chart
            .edges
            .filtered(|node, next| node != ROOT || may_start(next));
        let goal = match self.journey.course {
            Course::ClosedTour => Goal::ClosedTour {
                closing: Neighbours::new(&chart.edges.reversed()),
                starts_are_alike: true,
            },
            _ => Goal::Tour,
        };
        let tours = SelfAvoiding::new(Chart { edges, ..chart }, goal);
        Ok(Strategy::SelfAvoiding(Arc::new(tours)))
    }

    fn free_vertices(&self) -> usize {
        self.named.graph.order() - self.journey.avoided.len()
    }

    /// How many vertices each member has, if that is set.
    fn size(&self) -> Option<usize> {
        match self.journey.course {
            Course::Path(Length::Shortest) => match self.strategy().ok()? {
                Strategy::Acyclic(paths) => paths.chart.nearest_end(),
                _ => None,
            },
            Course::Path(Length::Exactly(moves)) => usize::try_from(moves).ok()?.checked_add(1),
            Course::Path(_) => None,
            Course::Tour | Course::ClosedTour => Some(self.free_vertices()),
        }
    }
}

impl Strategic for GraphPaths {
    fn chosen(&self) -> &OnceLock<Strategy> {
        &self.strategy
    }

    fn choose_strategy(&self) -> Result<Strategy> {
        let Journey { from, via, .. } = &self.journey;
        let via = via.iter().copied().map(square).collect_vec();
        let walks = |moves, is_exact| {
            let chart = self.chart(*from, &via, |_, _| true)?;
            Ok(Strategy::Walks(Arc::new(Walks::along(
                chart, moves, is_exact,
            ))))
        };
        match self.journey.course {
            Course::Path(Length::Shortest) => {
                let chart = self.chart(*from, &via, |_, _| true)?;
                Ok(Strategy::acyclic(chart.shortest_only()))
            }
            Course::Path(Length::Exactly(moves)) => walks(moves, true),
            Course::Path(Length::Within(moves)) => walks(moves, false),
            Course::Path(Length::Any) => self.for_any_length(via),
            Course::Tour | Course::ClosedTour => self.for_tours(),
        }
    }
}

impl Members for GraphPaths {
    fn entry(&self, _: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(self.named.name(GraphPaths::vertex_of(choice))))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        let choice = |entry| self.named.vertex(entry).ok().map(GraphPaths::choice_of);
        Ok(entries.iter().map(choice).collect())
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.named.vertices.read(text)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by("-")
    }

    fn facts(&self) -> Facts {
        let size = self.size();
        let course = self.journey.course;
        let longest = match course {
            Course::Path(Length::Within(moves)) => usize::try_from(moves.saturating_add(1)).ok(),
            Course::Path(Length::Any) => Some(self.free_vertices()),
            _ => size,
        };
        let rarely_merges = match course {
            Course::Path(Length::Any) => matches!(self.strategy(), Ok(Strategy::SelfAvoiding(_))),
            Course::Path(_) => false,
            Course::Tour | Course::ClosedTour => true,
        };
        Facts {
            size,
            longest,
            wraps: course == Course::ClosedTour,
            rarely_merges,
        }
    }

    fn reading(&self) -> Result<String> {
        let start = match self.journey.from {
            Some(from) => self.named.name(from).brief(),
            None => "every start".to_owned(),
        };
        let walks = |bound, moves| {
            format!(
                "walks of {bound} {}, vertices may repeat",
                plural(moves, "move")
            )
        };
        let members = match self.journey.course {
            Course::Path(Length::Shortest) => match self.size() {
                Some(size) => format!("shortest paths, {}", plural(size - 1, "move")),
                None => "shortest paths, which never arrive".to_owned(),
            },
            Course::Path(Length::Exactly(moves)) => walks("exactly", moves),
            Course::Path(Length::Within(moves)) => walks("at most", moves),
            Course::Path(Length::Any) => "paths that visit no vertex twice".to_owned(),
            Course::Tour => format!("tours from {start}, each direction counted"),
            Course::ClosedTour => format!("closed tours from {start}, each direction counted"),
        };
        Ok(format!("{members}, on {}", self.named.graph))
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        Some(self.named.vertices.clone())
    }

    fn total(&self) -> Result<Option<BigUint>> {
        let counter = OnComplete::of(self);
        counter.map(|mut it| it.extending(&[])).transpose()
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(match OnComplete::of(&self) {
            Some(counter) => Box::new(counter),
            None => self.strategy()?.counter(),
        }))
    }
}

/// Paths of any length, and tours, on a complete graph, where any order of the vertices will do.
struct OnComplete {
    order: usize,
    journey: Journey,
}

impl OnComplete {
    fn of(paths: &GraphPaths) -> Option<OnComplete> {
        let journey = paths.journey.clone();
        let order = paths.named.graph.order();
        let has_formula = match journey.course {
            Course::Path(Length::Any) => journey.from.is_none() || journey.from != journey.to,
            Course::Path(_) => false,
            Course::Tour | Course::ClosedTour => true,
        };
        let is_plain = journey.via.is_empty() && journey.avoided.is_empty();
        let fits = has_formula && is_plain && order >= 3 && paths.named.graph.is_complete();
        fits.then_some(OnComplete { order, journey })
    }
}

impl Counter for OnComplete {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let Journey { from, to, .. } = self.journey;
        let last = prefix.last().copied().map(GraphPaths::vertex_of);
        if last.is_some() && last == to {
            return Ok(1_u8.into());
        }
        let placed = prefix.len().max(from.iter().len()) + to.iter().len();
        let others = self.order - placed;
        if self.journey.visits_all() {
            return number::factorial(&others.into());
        }
        // Any of the others may come next, in any order, but a path needs a vertex.
        let orders = (1..=others).fold(BigUint::from(1_u8), |sum, n| sum * n + 1_u8);
        Ok(orders - u8::from(placed == 0))
    }
}
