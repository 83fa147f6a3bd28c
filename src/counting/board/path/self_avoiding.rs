//! Paths that visit no square twice, and tours, which visit every square.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::chart::{Chart, Edges, ROOT};
use super::frontier::{Frontier, Role, Rules, Vertex};
use super::nodes::{Neighbours, Nodes};
use crate::counting::board::ground::square_of;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::polynomial::{self, Polynomial};
use crate::counting::tree::{Choice, Counter, State, Tree};

/// A search remembers the counts of states until they take about this many bytes.
const REMEMBERED_BYTES: usize = 200 << 20;

pub(super) enum Goal {
    /// Through these nodes in order, which are all different, and then to the end if there is one.
    Path {
        via: Vec<usize>,
        end: Option<usize>,
    },
    Tour,
    /// `closing` leads from a start to the squares that may be last. If `turns`, every start has as many tours.
    ClosedTour {
        closing: Neighbours,
        turns: bool,
    },
}

/// The chart has one node for each square.
pub(super) struct SelfAvoiding {
    chart: Chart,
    goal: Goal,
    onward: Neighbours,
    back: Neighbours,
    /// For tours in which every move changes colour: the nodes of one colour.
    dark: Option<Nodes>,
}

/// A state. It holds the squares that can still be used rather than those visited, so that more states are equal.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    node: usize,
    /// For a path, the waypoints reached. For a closed tour, its start.
    mark: usize,
    ahead: Nodes,
}

impl Position {
    fn dead_end() -> Position {
        Position {
            node: ROOT,
            mark: 0,
            ahead: Nodes::default(),
        }
    }

    fn unpack(state: &State) -> Position {
        let [head, words @ ..] = &state[..] else {
            return Position::dead_end();
        };
        let ahead = Nodes(
            words
                .iter()
                .flat_map(|word| [*word as u64, (word >> 64) as u64])
                .collect(),
        );
        Position {
            node: *head as u32 as usize,
            mark: (head >> 32) as usize,
            ahead,
        }
    }

    fn pack(&self) -> State {
        let words = self
            .ahead
            .0
            .iter()
            .tuples()
            .map(|(low, high)| i128::from(*high) << 64 | i128::from(*low));
        [(self.mark as i128) << 32 | self.node as i128]
            .into_iter()
            .chain(words)
            .collect()
    }
}

impl SelfAvoiding {
    pub fn new(chart: Chart, goal: Goal) -> SelfAvoiding {
        let back = chart.edges.reversed();
        let dark = if matches!(goal, Goal::Path { .. }) {
            None
        } else {
            colouring(&chart.edges, &back)
        };
        SelfAvoiding {
            onward: Neighbours::new(&chart.edges),
            back: Neighbours::new(&back),
            chart,
            goal,
            dark,
        }
    }

    fn start(&self) -> Position {
        Position {
            node: ROOT,
            mark: 0,
            ahead: Nodes::of(self.chart.len(), 1..self.chart.len()),
        }
    }

    fn position_after(&self, prefix: &[Choice]) -> Option<Position> {
        let step = |position: Position, choice: &Choice| {
            self.after(&position, self.chart.follow(position.node, *choice)?)
        };
        prefix.iter().try_fold(self.start(), step)
    }

    fn may_take(&self, position: &Position, next: usize) -> bool {
        let is_early = match &self.goal {
            Goal::Path { via, end } if position.mark < via.len() => {
                via[position.mark + 1..].contains(&next) || *end == Some(next)
            }
            _ => false,
        };
        position.ahead.contains(next) && !is_early
    }

    /// The position after a move, unless it is seen to be a dead end.
    fn after(&self, position: &Position, node: usize) -> Option<Position> {
        let (mut mark, mut left) = (position.mark, position.ahead.clone());
        left.remove(node);
        let mut ahead = self.onward.flood(node, &left);
        let is_alive = match &self.goal {
            Goal::Path { via, end } => {
                mark += usize::from(via.get(mark) == Some(&node));
                if let Some(end) = end.filter(|end| ahead.contains(*end)) {
                    ahead = self.back.flood(end, &ahead);
                    ahead.insert(end);
                }
                via[mark..]
                    .iter()
                    .chain(end)
                    .all(|stop| *stop == node || ahead.contains(*stop))
            }
            Goal::Tour => ahead == left && self.may_cover(node, &ahead, None),
            Goal::ClosedTour { closing, .. } => {
                mark = if position.node == ROOT { node } else { mark };
                ahead == left && self.may_cover(node, &ahead, Some((closing, mark)))
            }
        };
        is_alive.then_some(Position { node, mark, ahead })
    }

    /// Cheap tests that a tour from `node` can take in all of `ahead`.
    fn may_cover(&self, node: usize, ahead: &Nodes, home: Option<(&Neighbours, usize)>) -> bool {
        if let Some((closing, start)) = home
            && !(if ahead.is_empty() {
                closing.has(start, node)
            } else {
                closing.among(start, ahead).next().is_some()
            })
        {
            return false;
        }
        if let Some(dark) = &self.dark {
            let alike = ahead
                .iter()
                .filter(|other| dark.contains(*other) == dark.contains(node))
                .count();
            if alike != ahead.len() / 2 {
                return false;
            }
        }
        // A square needs a way in and a way out, unless it is last. If one of just two is from here, it is next.
        let (mut last, mut next_or_last) = (0, 0);
        for other in ahead.iter() {
            let is_near = self.onward.has(node, other);
            let closes = home.is_some_and(|(closing, start)| closing.has(start, other));
            let others = self
                .onward
                .among(other, ahead)
                .take(3)
                .merge(self.back.among(other, ahead).take(3));
            match others.dedup().count() + usize::from(is_near) + usize::from(closes) {
                0 | 1 => last += 1,
                2 if is_near && !closes => next_or_last += 1,
                _ => {}
            }
        }
        let spare_ends = usize::from(home.is_none());
        last <= spare_ends && last + next_or_last <= spare_ends + 1
    }

    fn is_finished(&self, position: &Position) -> bool {
        position.node != ROOT
            && match &self.goal {
                Goal::Path { via, end } => {
                    position.mark == via.len() && end.is_none_or(|end| end == position.node)
                }
                _ => position.ahead.is_empty(),
            }
    }

    fn children(&self, position: &Position) -> impl Iterator<Item = Result<Position>> {
        let open = self
            .chart
            .edges
            .of(position.node)
            .filter(|next| self.may_take(position, *next));
        open.filter_map(|next| {
            budget::poll()
                .map(|()| self.after(position, next))
                .transpose()
        })
    }

    /// A sweep that counts the ways to finish, if every move can be undone and the frontier is narrow enough.
    /// From the root, the paths start anywhere.
    fn frontier(&self, position: &Position) -> Option<Frontier> {
        let (via, end, closing) = match &self.goal {
            Goal::Path { via, end } => (&via[position.mark..], *end, None),
            Goal::Tour => (&[][..], None, None),
            Goal::ClosedTour { closing, .. } => (&[][..], Some(position.mark), Some(closing)),
        };
        let start = Some(position.node).filter(|node| *node != ROOT);
        let plain: Vec<usize> = position
            .ahead
            .iter()
            .filter(|node| !via.contains(node) && end != Some(*node))
            .collect();
        let mut roles: Vec<(usize, Role)> = plain.iter().map(|node| (*node, Role::Plain)).collect();
        roles.extend(start.map(|start| (start, Role::Source(0))));
        roles.extend(
            (0..)
                .zip(via)
                .flat_map(|(leg, stop)| [(*stop, Role::Sink(leg)), (*stop, Role::Source(leg + 1))]),
        );
        roles.extend(end.map(|end| (end, Role::Sink(via.len() as u32))));
        let colours = self.end_colours(position);
        let vertex = |(node, role)| {
            let fits = |end: usize| {
                colours.is_none_or(|(dark, is_dark)| dark.contains(node) == is_dark[end])
            };
            let square = square_of(self.chart.codes[node]);
            Vertex {
                square,
                role,
                may_start: fits(0),
                may_end: fits(1),
                joined: SmallVec::new(),
            }
        };
        let mut vertices: Vec<Vertex> = roles.iter().copied().map(vertex).collect();
        for (at, &(node, role)) in roles.iter().enumerate() {
            let moves = match role {
                Role::Sink(_) => closing.unwrap_or(&self.back),
                _ => &self.onward,
            };
            for (other, to) in moves
                .among(node, &position.ahead)
                .filter_map(|to| Some((plain.binary_search(&to).ok()?, to)))
            {
                match role {
                    Role::Plain if !self.onward.has(to, node) => return None,
                    Role::Plain => {}
                    _ => vertices[other].joined.push(at),
                }
                vertices[at].joined.push(other);
            }
            // Each sink comes straight after the source of its leg.
            if let (Role::Sink(_), Some(&(source, Role::Source(_)))) =
                (role, roles.get(at.wrapping_sub(1)))
                && moves.has(node, source)
            {
                vertices[at].joined.push(at - 1);
                vertices[at - 1].joined.push(at);
            }
        }
        let covers = !matches!(self.goal, Goal::Path { .. });
        let legs = via.len() as u32 + 1;
        Frontier::plan(
            &vertices,
            Rules {
                legs,
                starts_anywhere: start.is_none(),
                ends_anywhere: end.is_none(),
                covers,
            },
        )
    }

    /// If colours alternate along a tour: the dark nodes, and whether its start and its end are dark.
    /// Of a tour and its reverse, this speaks for just one if they differ.
    fn end_colours(&self, position: &Position) -> Option<(&Nodes, [bool; 2])> {
        let (dark, ahead) = (self.dark.as_ref()?, position.ahead.len());
        let (starts_dark, moves) = match position.node {
            ROOT => (2 * dark.len() >= ahead, ahead.saturating_sub(1)),
            node => (dark.contains(node), ahead),
        };
        Some((dark, [starts_dark, starts_dark == (moves % 2 == 0)]))
    }

    pub fn counter(self: Arc<Self>) -> Box<dyn Counter> {
        let first = self.children(&self.start()).next().and_then(Result::ok);
        let searches =
            first.is_some_and(|first| self.frontier(&first).is_none_or(|sweep| sweep.is_slow()));
        Box::new(SelfAvoidingCounter {
            paths: self,
            searches,
            known: FxHashMap::default(),
        })
    }
}

/// The nodes of one colour, if every move changes colour.
fn colouring(onward: &Edges, back: &Edges) -> Option<Nodes> {
    let mut is_dark = vec![None; onward.nodes()];
    let mut waiting = Vec::from_iter((onward.nodes() > 1).then_some((1, true)));
    while let Some((node, dark)) = waiting.pop() {
        match is_dark[node].replace(dark) {
            Some(known) if known != dark => return None,
            Some(_) => {}
            None => waiting.extend(
                onward
                    .of(node)
                    .chain(back.of(node))
                    .filter(|next| *next != ROOT)
                    .map(|next| (next, !dark)),
            ),
        }
    }
    Some(Nodes::of(
        is_dark.len(),
        is_dark.iter().positions(|dark| *dark == Some(true)),
    ))
}

impl Tree for SelfAvoiding {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let position = if state.is_empty() {
            self.start()
        } else {
            Position::unpack(state)
        };
        let next = self
            .chart
            .onward(position.node, from)
            .find(|next| self.may_take(&position, *next));
        Ok(next.map(|next| self.chart.codes[next]))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let position = if state.is_empty() {
            self.start()
        } else {
            Position::unpack(state)
        };
        let next = self
            .chart
            .follow(position.node, choice)
            .and_then(|next| self.after(&position, next));
        *state = next.unwrap_or_else(Position::dead_end).pack();
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        self.is_finished(&Position::unpack(state))
    }
}

struct SelfAvoidingCounter {
    paths: Arc<SelfAvoiding>,
    searches: bool,
    known: FxHashMap<Position, BigUint>,
}

impl SelfAvoidingCounter {
    /// Sweeps if it can. Otherwise it goes one move deeper, and tries again there only if `may_sweep`.
    fn count(&mut self, position: Position, may_sweep: bool) -> Result<BigUint> {
        budget::poll()?;
        let paths = Arc::clone(&self.paths);
        if position.ahead.is_empty() {
            return Ok(paths.is_finished(&position).into());
        }
        if let Some(known) = self.known.get(&position) {
            return Ok(known.clone());
        }
        let ways = match may_sweep.then(|| paths.frontier(&position)).flatten() {
            Some(frontier) => frontier.count()?,
            None => {
                let mut ways = BigUint::from(paths.is_finished(&position));
                for child in paths.children(&position) {
                    ways += budget::deeper(|| self.count(child?, false))?;
                }
                ways
            }
        };
        if self.known.len() * (200 + 8 * position.ahead.0.len()) > REMEMBERED_BYTES {
            self.known.clear();
        }
        self.known.insert(position, ways.clone());
        Ok(ways)
    }

    /// Multiplies out the choices along a few fixed branches, as Knuth's estimate does along random ones.
    /// A sweep is far quicker than that, so nothing is said where there can be one.
    fn forecast(&self) -> Result<()> {
        const PROBES: usize = 12;
        const YEARS_OF_POSITIONS: f64 = 1e17;
        let start = self.paths.start();
        if self
            .paths
            .children(&start)
            .next()
            .transpose()?
            .is_none_or(|first| self.paths.frontier(&first).is_some())
        {
            return Ok(());
        }
        for probe in 0..PROBES {
            let (mut position, mut alike, mut pick) = (start.clone(), 1.0, probe);
            while alike < YEARS_OF_POSITIONS {
                budget::poll()?;
                let mut children: Vec<Position> =
                    self.paths.children(&position).take(64).try_collect()?;
                let Some(at) = pick.checked_rem(children.len()) else {
                    break;
                };
                (alike, pick) = (alike * children.len() as f64, (5 * pick + 3) % 1009);
                position = children.swap_remove(at);
            }
            if alike >= YEARS_OF_POSITIONS {
                let notice = "this search would take years: no shortcut is known for paths that visit no square \
                              twice, with so many squares and moves";
                budget::report(|progress| progress.forecast = Some(notice.to_owned()));
                break;
            }
        }
        Ok(())
    }

    fn count_all(&mut self) -> Result<BigUint> {
        let (paths, root) = (Arc::clone(&self.paths), self.paths.start());
        let starts = paths.chart.edges.slice(ROOT).len();
        let mut firsts = paths.children(&root).peekable();
        match paths.goal {
            _ if firsts.peek().is_none() => Ok(BigUint::ZERO),
            Goal::ClosedTour { turns: true, .. } => firsts
                .take(1)
                .map(|first| Ok(self.count(first?, true)? * starts))
                .sum(),
            Goal::Path { .. } | Goal::Tour if starts > 1 => self.count(root.clone(), true),
            _ => firsts.map(|first| self.count(first?, true)).sum(),
        }
    }
}

impl Counter for SelfAvoidingCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        budget::working_on("searching for paths that visit no square twice", None);
        if prefix.is_empty() {
            self.searches.then(|| self.forecast()).transpose()?;
            return self.count_all();
        }
        self.paths
            .position_after(prefix)
            .map_or(Ok(BigUint::ZERO), |position| self.count(position, true))
    }

    fn tells_sizes(&self) -> bool {
        matches!(self.paths.goal, Goal::Path { .. }) && !self.searches
    }

    fn by_size(&mut self, prefix: &[Choice]) -> Result<Polynomial> {
        let (paths, mut counts) = (&self.paths, Polynomial::new());
        let Some(position) = paths.position_after(prefix) else {
            return Ok(counts);
        };
        let has_one_start = prefix.is_empty() && paths.chart.edges.slice(ROOT).len() <= 1;
        let start = if has_one_start {
            paths.children(&position).next().transpose()?
        } else {
            Some(position)
        };
        let by_moves = match start {
            None => Polynomial::new(),
            Some(start) if start.ahead.is_empty() => vec![paths.is_finished(&start).into()],
            Some(start) => paths
                .frontier(&start)
                .ok_or_else(Fault::outgrown)?
                .by_moves()?,
        };
        polynomial::add_shifted(&mut counts, &by_moves, prefix.len().max(1));
        Ok(counts)
    }

    fn searches(&self) -> bool {
        self.searches
    }
}
