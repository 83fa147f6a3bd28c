//! Self-avoiding paths and tours as a tree.
//!
//! After each move a flood fill finds the squares that can still be used, and a few necessary
//! conditions cut off most dead ends at once. So a move costs time linear in the board.

use itertools::Itertools;

use super::nodes::{Neighbours, Nodes};
use super::position::Position;
use crate::counting::board::path::chart::{Chart, ROOT};
use crate::counting::board::path::edges::Edges;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, State, Tree};

pub(crate) struct SelfAvoiding {
    /// It has one node for each square.
    pub(super) chart: Chart,
    pub(super) goal: Goal,
    /// The nodes that each leads to, and those that lead to it.
    pub(super) onward: Neighbours,
    pub(super) back: Neighbours,
    /// For tours in which every move changes colour: the nodes of one colour.
    pub(super) dark: Option<Nodes>,
}

pub(crate) enum Goal {
    /// Through these nodes in order, which are all different, and then to the end if there is one.
    Path { via: Vec<usize>, end: Option<usize> },
    /// Through every node.
    Tour,
    /// Through every node, to one from which a move leads to the start.
    ClosedTour {
        /// It leads from a start to the nodes that may be last.
        closing: Neighbours,
        /// Every start has as many tours, since a cycle can be entered anywhere.
        starts_are_alike: bool,
    },
}

impl Goal {
    pub(super) fn is_tour(&self) -> bool {
        !matches!(self, Goal::Path { .. })
    }
}

/// Where a closed tour must get back to.
#[derive(Clone, Copy)]
struct Home<'a> {
    start: usize,
    closing: &'a Neighbours,
}

impl Home<'_> {
    fn is_one_move_from(self, node: usize) -> bool {
        self.closing.has(self.start, node)
    }

    /// Whether some node that could be the last is one move from home.
    fn is_in_reach(self, node: usize, ahead: &Nodes) -> bool {
        if ahead.is_empty() {
            return self.is_one_move_from(node);
        }
        self.closing.among(self.start, ahead).next().is_some()
    }
}

impl Tree for SelfAvoiding {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let position = self.position_in(state);
        let mut onward = self.chart.onward(position.node, from);
        let next = onward.find(|next| self.may_take(&position, *next));
        Ok(next.map(|next| self.chart.codes[next]))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let next = self.after_choice(&self.position_in(state), choice);
        *state = next.unwrap_or_else(Position::dead_end).pack();
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        Position::unpack(state).is_some_and(|position| self.is_finished(&position))
    }
}

impl SelfAvoiding {
    pub(in crate::counting::board::path) fn new(chart: Chart, goal: Goal) -> SelfAvoiding {
        let back = chart.edges.reversed();
        let dark = if goal.is_tour() {
            two_colouring(&chart.edges, &back)
        } else {
            None
        };
        SelfAvoiding {
            onward: Neighbours::new(&chart.edges),
            back: Neighbours::new(&back),
            chart,
            goal,
            dark,
        }
    }

    /// The position before the first square.
    pub(super) fn start(&self) -> Position {
        Position {
            node: ROOT,
            milestone: 0,
            ahead: Nodes::of(self.chart.len(), self.chart.square_nodes()),
        }
    }

    fn position_in(&self, state: &State) -> Position {
        Position::unpack(state).unwrap_or_else(|| self.start())
    }

    /// The position after a prefix, unless it is seen to be a dead end.
    pub(super) fn position_after(&self, prefix: &[Choice]) -> Option<Position> {
        let mut position = self.start();
        for choice in prefix {
            position = self.after_choice(&position, *choice)?;
        }
        Some(position)
    }

    /// The positions after each move, in order, but for those that are seen to be dead ends.
    pub(super) fn children(&self, position: &Position) -> impl Iterator<Item = Result<Position>> {
        let onward = self.chart.edges.of(position.node);
        let open = onward.filter(|next| self.may_take(position, *next));
        open.filter_map(|next| match budget::poll() {
            Ok(()) => self.after_move(position, next).map(Ok),
            Err(stopped) => Some(Err(stopped)),
        })
    }

    pub(super) fn first_child(&self, position: &Position) -> Result<Option<Position>> {
        self.children(position).next().transpose()
    }

    /// Whether the path so far is a member.
    pub(super) fn is_finished(&self, position: &Position) -> bool {
        if position.node == ROOT {
            return false;
        }
        match &self.goal {
            Goal::Path { via, end } => {
                position.milestone == via.len() && end.is_none_or(|end| end == position.node)
            }
            Goal::Tour | Goal::ClosedTour { .. } => position.ahead.is_empty(),
        }
    }

    /// Whether a node can still be used, and is not a stop whose turn has not come.
    fn may_take(&self, position: &Position, next: usize) -> bool {
        let is_early = match &self.goal {
            Goal::Path { via, end } if position.milestone < via.len() => {
                via[position.milestone + 1..].contains(&next) || *end == Some(next)
            }
            _ => false,
        };
        position.ahead.contains(next) && !is_early
    }

    fn after_choice(&self, position: &Position, choice: Choice) -> Option<Position> {
        self.after_move(position, self.chart.follow(position.node, choice)?)
    }

    /// The position after a move to `node`, unless it is seen to be a dead end.
    fn after_move(&self, position: &Position, node: usize) -> Option<Position> {
        let mut unvisited = position.ahead.clone();
        unvisited.remove(node);
        let mut next = Position {
            node,
            milestone: position.milestone,
            ahead: self.onward.reachable(node, &unvisited),
        };
        let is_alive = match &self.goal {
            Goal::Path { via, end } => {
                next.milestone += usize::from(via.get(next.milestone) == Some(&node));
                if let Some(end) = *end {
                    self.keep_what_leads_to(end, &mut next.ahead);
                }
                let mut stops = via[next.milestone..].iter().chain(end);
                stops.all(|stop| *stop == node || next.ahead.contains(*stop))
            }
            Goal::Tour => next.ahead == unvisited && self.may_cover(node, &next.ahead, None),
            Goal::ClosedTour { closing, .. } => {
                if position.node == ROOT {
                    next.milestone = node;
                }
                let start = next.milestone;
                let home = Some(Home { start, closing });
                next.ahead == unvisited && self.may_cover(node, &next.ahead, home)
            }
        };
        is_alive.then_some(next)
    }

    /// If the end is ahead, drops the nodes from which it cannot be reached.
    fn keep_what_leads_to(&self, end: usize, ahead: &mut Nodes) {
        if ahead.contains(end) {
            *ahead = self.back.reachable(end, ahead);
            ahead.insert(end);
        }
    }

    /// Cheap tests that a tour from `node` can take in all of `ahead`. False only if it cannot.
    fn may_cover(&self, node: usize, ahead: &Nodes, home: Option<Home>) -> bool {
        home.is_none_or(|home| home.is_in_reach(node, ahead))
            && self.colours_can_alternate(node, ahead)
            && self.has_ways_in_and_out(node, ahead, home)
    }

    /// Where every move changes colour, every second square to come has the colour of this one.
    fn colours_can_alternate(&self, node: usize, ahead: &Nodes) -> bool {
        let Some(dark) = &self.dark else {
            return true;
        };
        let is_alike = |other: &usize| dark.contains(*other) == dark.contains(node);
        ahead.iter().filter(is_alike).count() == ahead.len() / 2
    }

    /// A square needs a way in and a way out, unless it is last. If one of just two is from here,
    /// it must be next or last. Only one square can be next, and in a closed tour none is last.
    fn has_ways_in_and_out(&self, node: usize, ahead: &Nodes, home: Option<Home>) -> bool {
        let mut must_be_last = 0;
        let mut must_be_next_or_last = 0;
        for other in ahead.iter() {
            let can_be_next = self.onward.has(node, other);
            let can_close = home.is_some_and(|home| home.is_one_move_from(other));
            let ways_ahead = self.few_neighbours(other, ahead);
            match ways_ahead + usize::from(can_be_next) + usize::from(can_close) {
                0 | 1 => must_be_last += 1,
                2 if can_be_next && !can_close => must_be_next_or_last += 1,
                _ => {}
            }
        }
        let last_places = usize::from(home.is_none());
        must_be_last <= last_places && must_be_last + must_be_next_or_last <= last_places + 1
    }

    /// How many nodes of the set a move joins to this one, either way. It is exact below 3.
    fn few_neighbours(&self, node: usize, set: &Nodes) -> usize {
        let after = self.onward.among(node, set).take(3);
        let before = self.back.among(node, set).take(3);
        after.merge(before).dedup().count()
    }
}

/// The nodes of the first square's colour, if every move in its part of the chart changes colour.
fn two_colouring(onward: &Edges, back: &Edges) -> Option<Nodes> {
    let nodes = onward.node_count();
    let mut is_dark: Vec<Option<bool>> = vec![None; nodes];
    let mut waiting = Vec::new();
    if nodes > ROOT + 1 {
        waiting.push((ROOT + 1, true));
    }
    while let Some((node, should_be_dark)) = waiting.pop() {
        match is_dark[node] {
            Some(known) if known == should_be_dark => continue,
            Some(_) => return None,
            None => is_dark[node] = Some(should_be_dark),
        }
        let neighbours = onward.of(node).chain(back.of(node));
        let squares = neighbours.filter(|next| *next != ROOT);
        waiting.extend(squares.map(|next| (next, !should_be_dark)));
    }
    let dark = is_dark.iter().positions(|dark| *dark == Some(true));
    Some(Nodes::of(nodes, dark))
}
