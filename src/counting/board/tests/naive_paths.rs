//! Moves, walks and distances, worked out straight from their definitions.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::counting::board::{Board, Piece, Square};

/// No slide on the boards of these tests is longer.
const LONGEST_SLIDE: i128 = 9;

const MOST_WALKS: usize = 20_000;

/// For each free square, the squares that one move reaches, in order.
pub(super) type Graph = HashMap<Square, Vec<Square>>;

pub(super) fn graph(piece: &Piece, free: &[Square]) -> Graph {
    let is_free: HashSet<&Square> = free.iter().collect();
    let longest = if piece.slides { LONGEST_SLIDE } else { 1 };
    let mut graph = Graph::new();
    for &(x, y) in free {
        let mut landings = Vec::new();
        for &(dx, dy) in &piece.steps {
            let ray = (1..=longest).map(|length| (x + length * dx, y + length * dy));
            landings.extend(ray.take_while(|square| is_free.contains(square)));
        }
        landings.sort_unstable();
        graph.insert((x, y), landings);
    }
    graph
}

/// The graph of a board with no square avoided.
pub(super) fn whole_graph(piece: &Piece, board: &Board) -> Graph {
    graph(piece, &board.bounds().squares().collect_vec())
}

/// Every walk of at most so many moves, in dictionary order; `None` if there are too many to list.
pub(super) fn walks(
    graph: &Graph,
    from: Option<Square>,
    moves: usize,
    may_repeat: bool,
) -> Option<Vec<Vec<Square>>> {
    let is_start = |square: &&Square| from.is_none_or(|from| from == **square);
    let starts = graph.keys().filter(is_start).sorted();
    let mut waiting = starts.rev().map(|start| vec![*start]).collect_vec();
    let mut all = Vec::new();
    while let Some(walk) = waiting.pop() {
        for next in graph[&walk[walk.len() - 1]].iter().rev() {
            if walk.len() <= moves && (may_repeat || !walk.contains(next)) {
                waiting.push([&walk[..], &[*next]].concat());
            }
        }
        all.push(walk);
        if all.len() > MOST_WALKS {
            return None;
        }
    }
    Some(all)
}

/// Whether the waypoints are a subsequence of the walk.
pub(super) fn passes_through(walk: &[Square], via: &[Square]) -> bool {
    let mut squares = walk.iter();
    via.iter().all(|stop| squares.any(|square| square == stop))
}

/// Breadth first over squares and waypoints met, where a walk may pass one without counting it.
pub(super) fn fewest_moves(
    graph: &Graph,
    from: Square,
    to: Square,
    via: &[Square],
) -> Option<usize> {
    if !graph.contains_key(&from) {
        return None;
    }
    let land = |square: Square, met: usize| {
        let is_next_waypoint = via.get(met) == Some(&square);
        [(square, met), (square, met + usize::from(is_next_waypoint))]
    };
    let mut layer = land(from, 0).to_vec();
    let mut seen = HashSet::new();
    let mut moves = 0;
    while !layer.is_empty() {
        if layer.contains(&(to, via.len())) {
            return Some(moves);
        }
        for (square, met) in std::mem::take(&mut layer) {
            if seen.insert((square, met)) {
                layer.extend(graph[&square].iter().flat_map(|next| land(*next, met)));
            }
        }
        moves += 1;
    }
    None
}

/// The number of shortest paths to each square, breadth first.
pub(super) fn shortest_counts(graph: &Graph, from: Square) -> HashMap<Square, u128> {
    let mut counts = HashMap::new();
    let mut layer = HashMap::from([(from, 1)]);
    while !layer.is_empty() {
        counts.extend(&layer);
        for (square, ways) in std::mem::take(&mut layer) {
            for next in &graph[&square] {
                if !counts.contains_key(next) {
                    *layer.entry(*next).or_default() += ways;
                }
            }
        }
    }
    counts
}
