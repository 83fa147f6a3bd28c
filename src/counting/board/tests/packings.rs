//! Placements and tilings on random small boards, and their symmetries.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::check::{as_entries, check, count, dominoes, members, pair};
use super::dice::{Dice, scramble};
use super::naive_packings::{all_placements, all_tilings, attacks};
use crate::counting::board::{Board, Square, SquareTest, placements, symmetries, tilings};
use crate::counting::family::Family;

/// Checks that each symmetry counts, and finds by index, just the members that it leaves alone.
fn check_symmetries(family: &Family, dice: &mut Dice, case: &str) {
    let members = members(family);
    for symmetry in symmetries(family.packing(), true).unwrap() {
        let case = format!("{case} {symmetry:?}");
        let expected = members
            .iter()
            .map(|member| &member.choices)
            .filter(|choices| symmetry.image(choices) == **choices)
            .collect_vec();
        let mut fixed = symmetry.fixed(family.packing().unwrap()).unwrap();
        assert_eq!(fixed.count().unwrap(), expected.len().into(), "{case}");
        for _ in 0..expected.len().min(3) {
            let index = dice.index(expected.len());
            let found = fixed.member_at(&index.into()).unwrap();
            assert_eq!(&found, expected[index], "{case}");
        }
    }
}

/// Checks the family, its symmetries, and then a random narrowing of it.
fn check_placements(
    pieces: &str,
    number: Option<u64>,
    board: Board,
    free: &[Square],
    dice: &mut Dice,
) {
    let case = format!("{number:?} {pieces} on {board:?}");
    let expected_on = |squares: &[Square]| as_entries(&all_placements(pieces, number, squares));
    let family = Family::from(placements(pieces, number, board).unwrap());
    check(&family, &expected_on(free), dice, &case);
    check_symmetries(&family, dice, &case);

    let salt = dice.roll(0, 999);
    let odds = dice.roll(2, 5) as u64;
    let test: SquareTest = Arc::new(move |square| !scramble((square, salt)).is_multiple_of(odds));
    let passing = free.iter().copied().filter(|it| test(*it)).collect_vec();
    let narrowed = family.narrowed_on_board(Some(test), None).unwrap();
    let case = format!("narrowed {case}");
    check(&narrowed, &expected_on(&passing), dice, &case);
}

#[test]
fn placements_match_the_definition() {
    let largest_areas = [
        ("queens", 36),
        ("rooks", 25),
        ("bishops", 20),
        ("knights", 16),
        ("kings", 25),
        ("stones", 10),
    ];
    let mut dice = Dice(5);
    for _ in 0..700 {
        let (pieces, area) = dice.pick(&largest_areas);
        let (board, free) = dice.board(0, area);
        let has_number = !dice.one_in(3);
        let number = has_number.then(|| dice.roll(0, 5) as u64);
        check_placements(pieces, number, board, &free, &mut dice);
    }
}

#[test]
fn placements_on_wide_boards_match_the_definition() {
    // A thin cross has few squares, but too many lines to sweep.
    let mut cross = Board::sized(81, 81).unwrap();
    let sides = [(1, 40), (42, 81)];
    for ((left, right), (bottom, top)) in iproduct!(sides, sides) {
        cross.avoid((left, bottom), (right, top)).unwrap();
    }
    let squares = cross.bounds().squares();
    let free = squares.filter(|(x, y)| *x == 41 || *y == 41).collect_vec();
    check_placements("queens", Some(2), cross, &free, &mut Dice(6));

    for number in [3, 9] {
        let mut board = Board::sized(9, 9).unwrap();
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
        let case = format!("{board:?}");
        let family = Family::from(tilings(&dominoes(), board).unwrap());
        check(&family, &all_tilings(&free), &mut dice, &case);
        check_symmetries(&family, &mut dice, &case);
    }
}

/// How many symmetries a board with these holes has, without flips and with them.
fn group_sizes(width: i128, height: i128, holes: &[(Square, Square)]) -> [usize; 2] {
    let mut board = Board::sized(width, height).unwrap();
    for &(corner, opposite) in holes {
        board.avoid(corner, opposite).unwrap();
    }
    let family = Family::from(tilings(&dominoes(), board).unwrap());
    [false, true].map(|flips| symmetries(family.packing(), flips).unwrap().len())
}

#[test]
fn symmetries_keep_the_avoided_squares_and_differ() {
    assert_eq!(group_sizes(4, 4, &[]), [4, 8]);
    assert_eq!(group_sizes(4, 3, &[]), [2, 4]);
    assert_eq!(group_sizes(4, 1, &[]), [2, 2]);
    assert_eq!(group_sizes(1, 1, &[]), [1, 1]);
    assert_eq!(group_sizes(0, 5, &[]), [1, 1]);
    assert_eq!(group_sizes(4, 4, &[((1, 1), (1, 1))]), [1, 2]);
    let centre_in_pieces = [((2, 2), (2, 3)), ((2, 2), (3, 2)), ((3, 3), (3, 3))];
    assert_eq!(group_sizes(4, 4, &centre_in_pieces), [4, 8]);
}

#[test]
fn a_few_pieces_on_a_board_too_wide_to_sweep() {
    let side = 100;
    let board = Board::sized(side, side).unwrap();
    let family = Family::from(placements("kings", Some(2), board).unwrap());
    let all_pairs = side * side * (side * side - 1) / 2;
    let side_by_side = 2 * side * (side - 1);
    let corner_to_corner = 2 * (side - 1) * (side - 1);
    let apart = all_pairs - side_by_side - corner_to_corner;
    assert_eq!(count(&family).to_string(), apart.to_string());

    let mut dice = Dice(9);
    let mut counter = family.counter().unwrap().unwrap();
    for _ in 0..5 {
        let first = (dice.roll(1, side), dice.roll(1, side));
        let can_follow = |second: &Square| *second > first && !attacks("kings", first, *second);
        let seconds = iproduct!(1..=side, 1..=side).filter(can_follow).count();
        let prefix = family.choices_of(&[pair(first)]).unwrap().unwrap();
        assert_eq!(counter.extending(&prefix).unwrap(), seconds.into());
    }
}
