//! Placements and tilings on random small boards, and their symmetries.

use std::sync::Arc;

use itertools::Itertools;

use super::{Dice, check, members, pair, scramble};
use crate::counting::board::{Board, Square, SquareTest, placements, symmetries, tilings};
use crate::counting::family::Family;
use crate::counting::value::Value;

fn attacks(pieces: &str, a: Square, b: Square) -> bool {
    let (dx, dy) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
    match pieces {
        "queens" => dx * dy == 0 || dx == dy,
        "rooks" => dx * dy == 0,
        "bishops" => dx == dy,
        "knights" => dx * dy == 2,
        "kings" => dx.max(dy) == 1,
        _ => false,
    }
}

/// By size up to `most`, and then in dictionary order.
fn all_placements(pieces: &str, free: &[Square], most: usize) -> Vec<Vec<Square>> {
    let larger = |smaller: &Vec<Vec<Square>>| {
        let pairs = smaller.iter().cartesian_product(free);
        let fitting = pairs.filter(|(placed, new)| {
            placed
                .iter()
                .all(|old| old < new && !attacks(pieces, *old, **new))
        });
        Some(
            fitting
                .map(|(placed, new)| [&placed[..], &[*new]].concat())
                .collect_vec(),
        )
    };
    std::iter::successors(Some(vec![Vec::new()]), larger)
        .take(most + 1)
        .flatten()
        .collect()
}

fn all_tilings(free: &[Square]) -> Vec<Vec<Value>> {
    let Some((&(x, y), rest)) = free.split_first() else {
        return vec![Vec::new()];
    };
    let with = |other: Square| {
        let others = all_tilings(
            &rest
                .iter()
                .copied()
                .filter(|square| *square != other)
                .collect_vec(),
        );
        others
            .into_iter()
            .map(move |others| [vec![Value::list([pair((x, y)), pair(other)])], others].concat())
    };
    [(x, y + 1), (x + 1, y)]
        .into_iter()
        .filter(|other| rest.contains(other))
        .flat_map(with)
        .collect()
}

fn check_symmetries(family: &Family, dice: &mut Dice, case: &str) {
    let members = members(&family);
    for symmetry in symmetries(family.packing(), true).unwrap() {
        let expected = members
            .iter()
            .map(|it| &it.0)
            .filter(|member| symmetry.image(member) == **member)
            .collect_vec();
        let mut fixed = symmetry.fixed(family.packing()).unwrap();
        assert_eq!(
            fixed.count().unwrap(),
            expected.len().into(),
            "{case} {symmetry:?}"
        );
        for _ in 0..expected.len().min(3) {
            let index = dice.roll(1, expected.len() as i128) as usize - 1;
            assert_eq!(
                &fixed.member_at(&index.into()).unwrap(),
                expected[index],
                "{case} {symmetry:?}"
            );
        }
    }
}

fn check_placements(
    pieces: &str,
    number: Option<u64>,
    board: Board,
    free: &[Square],
    dice: &mut Dice,
) {
    let case = format!("{number:?} {pieces} on {board:?}");
    let expected = |free: &[Square]| {
        let all = all_placements(
            pieces,
            free,
            number.map_or(free.len(), |number| number as usize),
        );
        let sized = all
            .into_iter()
            .filter(|placed| number.is_none_or(|number| number == placed.len() as u64));
        sized
            .map(|placed| placed.into_iter().map(pair).collect())
            .collect_vec()
    };
    let family = placements(pieces, number, board).map(Family::from).unwrap();
    check(&family, &expected(free), dice, &case);
    check_symmetries(&family, dice, &case);
    let (salt, odds) = (dice.roll(0, 999), dice.roll(2, 5) as u64);
    let test: SquareTest = Arc::new(move |square| !scramble((square, salt)).is_multiple_of(odds));
    let passing = free
        .iter()
        .copied()
        .filter(|square| test(*square))
        .collect_vec();
    check(
        &family.narrowed_on_board(Some(test), None).unwrap(),
        &expected(&passing),
        dice,
        &format!("narrowed {case}"),
    );
}

#[test]
fn placements_match_the_definition() {
    let mut dice = Dice(5);
    for _ in 0..700 {
        let kinds = [
            ("queens", 36),
            ("rooks", 25),
            ("bishops", 20),
            ("knights", 16),
            ("kings", 25),
            ("stones", 10),
        ];
        let (pieces, area) = dice.pick(&kinds);
        let ((board, free), number) = (
            dice.board(0, area),
            (!dice.one_in(3)).then(|| dice.roll(0, 5) as u64),
        );
        check_placements(pieces, number, board, &free, &mut dice);
    }
}

#[test]
fn placements_on_wide_boards_match_the_definition() {
    // A thin cross has few squares, but too many lines to sweep.
    let (mut board, side) = (Board::sized(81, 81).unwrap(), [(1, 40), (42, 81)]);
    side.iter()
        .cartesian_product(side)
        .for_each(|(x, y)| board.avoid((x.0, y.0), (x.1, y.1)).unwrap());
    let free = board
        .bounds()
        .squares()
        .filter(|(x, y)| *x == 41 || *y == 41)
        .collect_vec();
    check_placements("queens", Some(2), board, &free, &mut Dice(6));
    for (number, width, height) in [(3, 9, 9), (9, 9, 9)] {
        let mut board = Board::sized(width, height).unwrap();
        board.avoid((3, 3), (7, 6)).unwrap();
        let free = board.free_squares((1, 1)).collect_vec();
        check_placements("queens", Some(number), board, &free, &mut Dice(7));
    }
}

#[test]
fn tilings_match_the_definition() {
    let mut dice = Dice(8);
    for _ in 0..400 {
        let (board, free) = dice.board(0, 36);
        let (case, family) = (
            format!("{board:?}"),
            tilings(board).map(Family::from).unwrap(),
        );
        check(&family, &all_tilings(&free), &mut dice, &case);
        check_symmetries(&family, &mut dice, &case);
    }
}

#[test]
fn symmetries_keep_the_avoided_squares_and_differ() {
    let sizes = |width, height, holes: &[(Square, Square)]| {
        let mut board = Board::sized(width, height).unwrap();
        holes
            .iter()
            .for_each(|(corner, opposite)| board.avoid(*corner, *opposite).unwrap());
        let family = tilings(board).map(Family::from).unwrap();
        [false, true].map(|flips| symmetries(family.packing(), flips).unwrap().len())
    };
    assert_eq!(sizes(4, 4, &[]), [4, 8]);
    assert_eq!(sizes(4, 3, &[]), [2, 4]);
    assert_eq!(sizes(4, 1, &[]), [2, 2]);
    assert_eq!(sizes(1, 1, &[]), [1, 1]);
    assert_eq!(sizes(0, 5, &[]), [1, 1]);
    assert_eq!(sizes(4, 4, &[((1, 1), (1, 1))]), [1, 2]);
    assert_eq!(
        sizes(
            4,
            4,
            &[((2, 2), (2, 3)), ((2, 2), (3, 2)), ((3, 3), (3, 3))]
        ),
        [4, 8]
    );
}

#[test]
fn a_few_pieces_on_a_board_too_wide_to_sweep() {
    let (side, mut dice) = (100, Dice(9));
    let family = placements("kings", Some(2), Board::sized(side, side).unwrap())
        .map(Family::from)
        .unwrap();
    // All pairs, but for those side by side and those corner to corner.
    let pairs =
        side * side * (side * side - 1) / 2 - 2 * side * (side - 1) - 2 * (side - 1) * (side - 1);
    assert_eq!(super::count(&family).to_string(), pairs.to_string());
    let mut counter = family.counter().unwrap().unwrap();
    for _ in 0..5 {
        let first = (dice.roll(1, side), dice.roll(1, side));
        let squares = (1..=side).cartesian_product(1..=side);
        let seconds = squares
            .filter(|second| *second > first && !attacks("kings", first, *second))
            .count();
        let prefix = family.choices_of(&[pair(first)]).unwrap().unwrap();
        assert_eq!(counter.extending(&prefix).unwrap(), seconds.into());
    }
}
