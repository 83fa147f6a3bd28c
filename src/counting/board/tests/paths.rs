//! Paths and tours on random small boards.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use super::check::{as_entries, check, count, open_choices, pair};
use super::dice::{Dice, scramble};
use super::naive_paths::{
    fewest_moves, graph, passes_through, shortest_counts, walks, whole_graph,
};
use crate::counting::board::{
    Board, Length, Paths, Piece, Square, SquareTest, StepTest, paths, square_of, tours,
};
use crate::counting::family::Family;

/// Checks the family, and then a random narrowing of it.
fn check_narrowed(family: &Family, mut expected: Vec<Vec<Square>>, dice: &mut Dice, case: &str) {
    check(family, &as_entries(&expected), dice, case);
    let (square_test, step_test) = random_tests(dice);
    if let Some(test) = &square_test {
        expected.retain(|walk| walk.iter().all(|square| test(*square)));
    }
    if let Some(test) = &step_test {
        expected.retain(|walk| walk.iter().tuple_windows().all(|(a, b)| test(*a, *b)));
    }
    let narrowed = family.narrowed_on_board(square_test, step_test).unwrap();
    let case = format!("narrowed {case}");
    check(&narrowed, &as_entries(&expected), dice, &case);
}

/// Perhaps a test of squares, and perhaps one of moves: forward only, or at random and the same
/// both ways, or at random.
fn random_tests(dice: &mut Dice) -> (Option<SquareTest>, Option<StepTest>) {
    let salt = dice.roll(0, 999);
    let square: SquareTest = Arc::new(move |square| !scramble((square, salt)).is_multiple_of(12));
    let passes = move |from: Square, to: Square| !scramble((from, to, salt)).is_multiple_of(6);
    let step: StepTest = match dice.roll(0, 2) {
        0 => Arc::new(|from, to| to > from),
        1 => Arc::new(move |from, to| passes(from.min(to), from.max(to))),
        _ => Arc::new(passes),
    };
    let tests_squares = dice.one_in(2);
    let tests_steps = !dice.one_in(3);
    (tests_squares.then_some(square), tests_steps.then_some(step))
}

/// One of the stops, or now and then `anywhere` if that may be.
fn random_end(dice: &mut Dice, stops: &[Square], may_be_anywhere: bool) -> Option<Square> {
    let stop = dice.pick(stops);
    let is_anywhere = may_be_anywhere && dice.one_in(4);
    (!is_anywhere).then_some(stop)
}

/// Checks a trip whose ends and waypoints are drawn from `stops`, unless it has too many walks.
fn check_trip(
    dice: &mut Dice,
    piece: Piece,
    board: Board,
    free: &[Square],
    stops: &[Square],
    length: Length,
) {
    let is_bounded = !board.is_plane() && length != Length::Shortest;
    let is_walk = matches!(length, Length::Exactly(_) | Length::Within(_));
    let from = random_end(dice, stops, is_bounded);
    let to = random_end(dice, stops, is_bounded || is_walk);
    let waypoints = dice.pick(&[0, 0, 0, 1, 1, 2, 3]);
    let via = (0..waypoints).map(|_| dice.pick(stops)).collect_vec();
    let name = &piece.name;
    let case = format!("{name} {from:?} -> {to:?} on {board:?} via {via:?} {length:?}");

    let graph = graph(&piece, free);
    let (least, most) = match length {
        Length::Shortest => match fewest_moves(&graph, from.unwrap(), to.unwrap(), &via) {
            Some(moves) => (moves, moves),
            // No walk has such a length.
            None => (1, 0),
        },
        Length::Exactly(moves) => (moves as usize, moves as usize),
        Length::Within(moves) => (0, moves as usize),
        Length::Any => (0, usize::MAX),
    };
    let Some(mut expected) = walks(&graph, from, most, length != Length::Any) else {
        return;
    };
    expected.retain(|walk| {
        let arrives = to.is_none_or(|to| walk.ends_with(&[to]));
        walk.len() > least && arrives && passes_through(walk, &via)
    });
    let family = Family::from(paths(piece, board, from, to, via, length).unwrap());
    check_narrowed(&family, expected, dice, &case);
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
        let area = if length == Length::Any { 16 } else { 42 };
        let (board, free) = dice.board(1, area);
        let piece = dice.piece();
        let squares = board.bounds().squares().collect_vec();
        check_trip(&mut dice, piece, board, &free, &squares, length);
    }
}

#[test]
fn paths_on_the_plane_match_the_definition() {
    let mut dice = Dice(2);
    let stops = iproduct!(-2..=1, -1..=2).collect_vec();
    for _ in 0..400 {
        let piece = dice.piece();
        let moves = dice.roll(0, 4) as u64;
        let length = dice.pick(&[
            Length::Shortest,
            Length::Shortest,
            Length::Exactly(moves),
            Length::Within(moves),
        ]);
        let mut board = Board::plane();
        let mut free = iproduct!(-18..=18, -18..=18).collect_vec();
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
        let (board, free) = dice.board(0, 14);
        let piece = dice.piece();
        let closed = dice.one_in(2);
        let has_start = !free.is_empty() && dice.one_in(2);
        let from = has_start.then(|| dice.pick(&free));
        let name = &piece.name;
        let case = format!("{name} from {from:?} on {board:?}, closed: {closed}");

        let graph = graph(&piece, &free);
        let Some(mut expected) = walks(&graph, from, usize::MAX, false) else {
            continue;
        };
        let can_close = |walk: &[Square]| graph[&walk[walk.len() - 1]].contains(&walk[0]);
        expected.retain(|walk| walk.len() == free.len() && (!closed || can_close(walk)));
        let family = Family::from(tours(piece, board, from, closed).unwrap());
        check_narrowed(&family, expected, &mut dice, &case);
    }
}

fn shortest(piece: &Piece, board: &Board, from: Square, to: Square) -> Paths {
    let piece = piece.clone();
    let board = board.clone();
    paths(piece, board, Some(from), Some(to), vec![], Length::Shortest).unwrap()
}

#[test]
fn every_pair_of_squares_matches_a_breadth_first_count() {
    let cases = [
        ("king", (8, 8)),
        ("king", (14, 4)),
        ("king", (3, 11)),
        ("knight", (7, 6)),
    ];
    for (name, (width, height)) in cases {
        let piece = Piece::named(name).unwrap();
        let board = Board::sized(width, height).unwrap();
        let graph = whole_graph(&piece, &board);
        for &from in graph.keys() {
            for (to, ways) in shortest_counts(&graph, from) {
                let counted = count(&Family::from(shortest(&piece, &board, from, to)));
                assert_eq!(counted, ways.into(), "{name} {from:?} -> {to:?} on {board}");
            }
        }
    }
}

#[test]
fn a_kings_descent_matches_a_breadth_first_count() {
    let king = Piece::named("king").unwrap();
    let board = Board::sized(60, 15).unwrap();
    let to = (60, 4);
    let ways = shortest_counts(&whole_graph(&king, &board), to);
    let family = Family::from(shortest(&king, &board, (1, 9), to));
    let mut dice = Dice(4);
    let mut counter = family.counter().unwrap().unwrap();
    for _ in 0..20 {
        let mut state = family.root();
        let mut prefix = Vec::new();
        while !family.is_member(&state) {
            let choice = dice.pick(&open_choices(&family, &state));
            family.advance(&mut state, choice).unwrap();
            prefix.push(choice);
            let expected = ways[&square_of(choice)];
            assert_eq!(counter.extending(&prefix).unwrap(), expected.into());
        }
    }
}

#[test]
fn long_walks_are_counted_after_any_prefix() {
    // On a 2x2 board a king always has three moves. The counts are too many to keep them all.
    let moves: u32 = 50_000;
    let king = Piece::named("king").unwrap();
    let board = Board::sized(2, 2).unwrap();
    let length = Length::Exactly(moves.into());
    let family = Family::from(paths(king, board, Some((1, 1)), None, vec![], length).unwrap());
    let mut counter = family.counter().unwrap().unwrap();
    let corners = [pair((1, 1)), pair((2, 2))];
    let to_and_fro = family.choices_of(&corners).unwrap().unwrap();
    for made in [0, 1, 2, 300, 301, 20_000, 49_999, 7] {
        let endless = to_and_fro.iter().copied().cycle();
        let prefix = endless.take(made as usize + 1).collect_vec();
        let expected = BigUint::from(3_u8).pow(moves - made);
        assert_eq!(counter.extending(&prefix).unwrap(), expected);
    }
}

#[test]
fn ways_to_reach_are_those_of_a_breadth_first_count() {
    let board = Board::sized(8, 8).unwrap();
    for name in ["king", "knight", "rook"] {
        let piece = Piece::named(name).unwrap();
        let expected = shortest_counts(&whole_graph(&piece, &board), (1, 2));
        let family = shortest(&piece, &board, (1, 2), (8, 3));
        let reached = family.ways_to_reach().unwrap().unwrap();
        assert_eq!(reached.last().unwrap().0, (8, 3));
        for (square, ways) in reached {
            assert_eq!(ways, expected[&square].into(), "{name}");
        }
    }
}
