//! Paths and tours on random small boards.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::{Dice, check, count, pair, scramble};
use crate::counting::board::{Board, Length, Piece, Square, SquareTest, StepTest, paths, tours};
use crate::counting::family::Family;

fn random_piece(dice: &mut Dice) -> Piece {
    let names = [
        "king", "king", "knight", "rook", "bishop", "queen", "wazir", "wazir", "lattice",
    ];
    match dice.roll(0, 5) {
        0 => Piece::leaper(dice.roll(0, 2), dice.roll(-1, 3)).unwrap(),
        1 | 2 => Piece::steps(
            (0..dice.roll(0, 6))
                .map(|_| (dice.roll(-1, 2), dice.roll(-2, 1)))
                .collect(),
        )
        .unwrap(),
        _ => Piece::named(dice.pick(&names)).unwrap(),
    }
}

type Graph = HashMap<Square, Vec<Square>>;

fn graph(piece: &Piece, free: &[Square]) -> Graph {
    let is_free: HashSet<&Square> = free.iter().collect();
    let landings = |&(x, y): &Square| {
        let ray = |&(dx, dy): &Square| {
            let lengths = 1..=if piece.slides { 9 } else { 1 };
            lengths
                .map(move |far| (x + far * dx, y + far * dy))
                .take_while(|square| is_free.contains(square))
        };
        piece.steps.iter().flat_map(ray).sorted().collect()
    };
    free.iter()
        .map(|square| (*square, landings(square)))
        .collect()
}

/// Every walk of at most so many moves, in dictionary order; `None` if there are too many to list.
fn walks(
    graph: &Graph,
    from: Option<Square>,
    moves: usize,
    may_repeat: bool,
) -> Option<Vec<Vec<Square>>> {
    let starts = graph
        .keys()
        .filter(|start| from.is_none_or(|from| from == **start));
    let (mut waiting, mut all) = (
        starts
            .sorted()
            .rev()
            .map(|start| vec![*start])
            .collect_vec(),
        Vec::new(),
    );
    while let Some(walk) = waiting.pop() {
        let onward = graph[&walk[walk.len() - 1]]
            .iter()
            .rev()
            .filter(|next| may_repeat || !walk.contains(next));
        waiting.extend(
            onward
                .filter(|_| walk.len() <= moves)
                .map(|next| [&walk[..], &[*next]].concat()),
        );
        all.push(walk);
        if all.len() > 20_000 {
            return None;
        }
    }
    Some(all)
}

fn passes_through(walk: &[Square], via: &[Square]) -> bool {
    let mut squares = walk.iter();
    via.iter().all(|stop| squares.any(|square| square == stop))
}

/// Breadth first over squares and waypoints, where a walk may pass a waypoint without counting it.
fn fewest_moves(graph: &Graph, from: Square, to: Square, via: &[Square]) -> Option<usize> {
    let land = |square: Square, met: usize| {
        [
            (square, met),
            (square, met + usize::from(via.get(met) == Some(&square))),
        ]
    };
    let mut layer = graph.get(&from).map(|_| land(from, 0).to_vec())?;
    let mut seen = HashSet::new();
    for moves in 0.. {
        layer.retain(|place| seen.insert(*place));
        if layer.is_empty() || layer.contains(&(to, via.len())) {
            return (!layer.is_empty()).then_some(moves);
        }
        layer = layer
            .iter()
            .flat_map(|(at, met)| graph[at].iter().flat_map(|next| land(*next, *met)))
            .collect();
    }
    None
}

/// Checks the family, and then a random narrowing of it.
fn check_narrowed(family: &Family, mut expected: Vec<Vec<Square>>, dice: &mut Dice, case: &str) {
    let values = |walks: &[Vec<Square>]| {
        walks
            .iter()
            .map(|walk| walk.iter().copied().map(pair).collect())
            .collect_vec()
    };
    check(family, &values(&expected), dice, case);
    let salt = dice.roll(0, 999);
    let square: SquareTest = Arc::new(move |square| !scramble((square, salt)).is_multiple_of(12));
    let step: StepTest = match dice.roll(0, 2) {
        0 => Arc::new(|from, to| to > from),
        1 => Arc::new(move |from, to| {
            !scramble((from.min(to), from.max(to), salt)).is_multiple_of(6)
        }),
        _ => Arc::new(move |from, to| !scramble((from, to, salt)).is_multiple_of(6)),
    };
    let (square, step) = (
        dice.one_in(2).then_some(square),
        (!dice.one_in(3)).then_some(step),
    );
    expected.retain(|walk| square.iter().all(|test| walk.iter().all(|at| test(*at))));
    expected.retain(|walk| {
        step.iter().all(|test| {
            walk.iter()
                .tuple_windows()
                .all(|(from, to)| test(*from, *to))
        })
    });
    check(
        &family.narrowed_on_board(square, step).unwrap(),
        &values(&expected),
        dice,
        &format!("narrowed {case}"),
    );
}

fn check_trip(
    dice: &mut Dice,
    piece: Piece,
    board: Board,
    free: &[Square],
    stops: &[Square],
    length: Length,
) {
    let is_bounded = board.size.is_some() && length != Length::Shortest;
    let from = Some(dice.pick(stops)).filter(|_| !(is_bounded && dice.one_in(4)));
    let may_roam = is_bounded || matches!(length, Length::Exactly(_) | Length::Within(_));
    let to = Some(dice.pick(stops)).filter(|_| !(may_roam && dice.one_in(4)));
    let via = (0..dice.pick(&[0, 0, 0, 1, 1, 2, 3]))
        .map(|_| dice.pick(stops))
        .collect_vec();
    let case = format!(
        "{} {from:?} -> {to:?} on {board:?} via {via:?} {length:?}",
        piece.name
    );
    let graph = graph(&piece, free);
    let (least, most) = match length {
        Length::Shortest => fewest_moves(&graph, from.unwrap(), to.unwrap(), &via)
            .map_or((1, 0), |moves| (moves, moves)),
        Length::Exactly(moves) => (moves as usize, moves as usize),
        Length::Within(moves) => (0, moves as usize),
        Length::Any => (0, usize::MAX),
    };
    let Some(mut expected) = walks(&graph, from, most, length != Length::Any) else {
        return;
    };
    expected.retain(|walk| {
        walk.len() > least
            && to.is_none_or(|to| walk.ends_with(&[to]))
            && passes_through(walk, &via)
    });
    check_narrowed(
        &paths(piece, board, from, to, via, length)
            .map(Family::from)
            .unwrap(),
        expected,
        dice,
        &case,
    );
}

#[test]
fn paths_on_boards_match_the_definition() {
    let mut dice = Dice(1);
    for _ in 0..3000 {
        let moves = dice.roll(0, 5) as u64;
        let length = dice.pick(&[
            Length::Shortest,
            Length::Exactly(moves),
            Length::Within(moves),
            Length::Any,
        ]);
        let (board, free) = dice.board(1, if length == Length::Any { 16 } else { 42 });
        let (piece, squares) = (
            random_piece(&mut dice),
            board.bounds().squares().collect_vec(),
        );
        check_trip(&mut dice, piece, board, &free, &squares, length);
    }
}

#[test]
fn paths_on_the_plane_match_the_definition() {
    let mut dice = Dice(2);
    let stops = iproduct!(-2..=1, -1..=2).collect_vec();
    for _ in 0..400 {
        let (piece, moves) = (random_piece(&mut dice), dice.roll(0, 4) as u64);
        let length = dice.pick(&[
            Length::Shortest,
            Length::Shortest,
            Length::Exactly(moves),
            Length::Within(moves),
        ]);
        let (mut board, mut free) = (Board::plane(), iproduct!(-18..=18, -18..=18).collect_vec());
        for _ in 0..dice.pick(&[0, 0, 1, 4]) {
            let hole = dice.pick(&stops);
            board.avoid(hole, hole).unwrap();
            free.retain(|square| *square != hole);
        }
        if !piece.slides {
            check_trip(&mut dice, piece, board, &free, &stops, length);
        }
    }
}

#[test]
fn tours_match_the_definition() {
    let mut dice = Dice(3);
    for _ in 0..1200 {
        let ((board, free), piece, closed) =
            (dice.board(0, 14), random_piece(&mut dice), dice.one_in(2));
        let from = (!free.is_empty() && dice.one_in(2)).then(|| dice.pick(&free));
        let case = format!(
            "{} from {from:?} on {board:?}, closed: {closed}",
            piece.name
        );
        let graph = graph(&piece, &free);
        let Some(mut expected) = walks(&graph, from, usize::MAX, false) else {
            continue;
        };
        expected.retain(|walk| {
            walk.len() == free.len() && (!closed || graph[&walk[walk.len() - 1]].contains(&walk[0]))
        });
        check_narrowed(
            &tours(piece, board, from, closed).map(Family::from).unwrap(),
            expected,
            &mut dice,
            &case,
        );
    }
}

/// The number of shortest paths to each square, breadth first.
fn shortest_counts(graph: &Graph, from: Square) -> HashMap<Square, u128> {
    let (mut counts, mut layer) = (HashMap::new(), HashMap::from([(from, 1)]));
    while !layer.is_empty() {
        counts.extend(&layer);
        let onward = layer
            .iter()
            .flat_map(|(at, ways)| graph[at].iter().map(|next| (*next, *ways)));
        layer = onward
            .filter(|(next, _)| !counts.contains_key(next))
            .into_grouping_map()
            .sum();
    }
    counts
}

#[test]
fn every_pair_of_squares_matches_a_breadth_first_count() {
    for (name, width, height) in [
        ("king", 8, 8),
        ("king", 14, 4),
        ("king", 3, 11),
        ("knight", 7, 6),
    ] {
        let (piece, board) = (
            Piece::named(name).unwrap(),
            Board::sized(width, height).unwrap(),
        );
        let graph = graph(&piece, &board.bounds().squares().collect_vec());
        for &from in graph.keys() {
            for (to, ways) in shortest_counts(&graph, from) {
                let family = paths(
                    piece.clone(),
                    board.clone(),
                    Some(from),
                    Some(to),
                    Vec::new(),
                    Length::Shortest,
                )
                .map(Family::from);
                assert_eq!(
                    count(&family.unwrap()),
                    ways.into(),
                    "{name} {from:?} -> {to:?} on {board}"
                );
            }
        }
    }
}

#[test]
fn a_kings_descent_matches_a_breadth_first_count() {
    let (king, board, to) = (
        Piece::named("king").unwrap(),
        Board::sized(60, 15).unwrap(),
        (60, 4),
    );
    let ways = shortest_counts(&graph(&king, &board.bounds().squares().collect_vec()), to);
    let family = paths(
        king,
        board,
        Some((1, 9)),
        Some(to),
        Vec::new(),
        Length::Shortest,
    )
    .map(Family::from)
    .unwrap();
    let (mut dice, mut counter) = (Dice(4), family.counter().unwrap().unwrap());
    for _ in 0..20 {
        let (mut state, mut prefix) = (family.root(), Vec::new());
        while !family.is_member(&state) {
            let next = |from| family.next_choice(&state, from).unwrap();
            let choice =
                dice.pick(&std::iter::successors(next(0), |choice| next(choice + 1)).collect_vec());
            let square = family
                .entry(&state, choice)
                .unwrap()
                .unwrap()
                .to_pair()
                .unwrap();
            family.advance(&mut state, choice).unwrap();
            prefix.push(choice);
            assert_eq!(counter.extending(&prefix).unwrap(), ways[&square].into());
        }
    }
}

#[test]
fn long_walks_are_counted_after_any_prefix() {
    // On a 2x2 board a king always has three moves. The counts are too many to keep them all.
    let (moves, board) = (50_000, Board::sized(2, 2).unwrap());
    let family = paths(
        Piece::named("king").unwrap(),
        board,
        Some((1, 1)),
        None,
        Vec::new(),
        Length::Exactly(moves),
    )
    .map(Family::from)
    .unwrap();
    let mut counter = family.counter().unwrap().unwrap();
    let to_and_fro = family
        .choices_of(&[pair((1, 1)), pair((2, 2))])
        .unwrap()
        .unwrap();
    for made in [0, 1, 2, 300, 301, 20_000, 49_999, 7] {
        let prefix = to_and_fro
            .iter()
            .copied()
            .cycle()
            .take(made + 1)
            .collect_vec();
        assert_eq!(
            counter.extending(&prefix).unwrap(),
            num_bigint::BigUint::from(3_u8).pow(moves as u32 - made as u32)
        );
    }
}

#[test]
fn ways_to_reach_are_those_of_a_breadth_first_count() {
    for name in ["king", "knight", "rook"] {
        let (piece, board) = (Piece::named(name).unwrap(), Board::sized(8, 8).unwrap());
        let expected = shortest_counts(
            &graph(&piece, &board.bounds().squares().collect_vec()),
            (1, 2),
        );
        let family = paths(
            piece,
            board,
            Some((1, 2)),
            Some((8, 3)),
            Vec::new(),
            Length::Shortest,
        )
        .unwrap();
        let reached = family.ways_to_reach().unwrap().unwrap();
        assert_eq!(reached.last().unwrap().0, (8, 3));
        assert!(
            reached
                .iter()
                .all(|(square, ways)| *ways == expected[square].into()),
            "{name}"
        );
    }
}
