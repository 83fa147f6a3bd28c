//! Published counts, huge boards, and refusals.

use num_bigint::BigUint;

use super::check::{count, dominoes};
use crate::counting::board::{
    Board, Length, Paths, Piece, Square, paths, placements, symmetries, tilings, tours,
};
use crate::counting::family::Family;
use crate::counting::fault::Result;

const HUGE: i128 = 1_000_000_000;
const A1: Option<Square> = Some((1, 1));

fn piece(name: &str) -> Piece {
    Piece::named(name).unwrap()
}

fn square(side: i128) -> Board {
    Board::sized(side, side).unwrap()
}

fn between(piece: Piece, board: Board, from: Square, to: Square, length: Length) -> Result<Paths> {
    paths(piece, board, Some(from), Some(to), Vec::new(), length)
}

/// The count, in decimal.
fn counted(family: Result<impl Into<Family>>) -> String {
    count(&family.unwrap().into()).to_string()
}

/// The paths between opposite corners of a square board.
fn across(name: &str, side: i128, length: Length) -> String {
    let board = square(side);
    counted(between(piece(name), board, (1, 1), (side, side), length))
}

fn placed(pieces: &str, number: Option<u64>, side: i128) -> String {
    counted(placements(pieces, number, square(side)))
}

#[test]
fn paths_and_tours_match_the_oeis() {
    assert_eq!(across("wazir", 10, Length::Any), "41044208702632496804"); // A007764
    assert_eq!(across("king", 6, Length::Any), "22132498074021"); // A140518
    assert_eq!(across("knight", 29, Length::Shortest), "23127208"); // A120399

    let open_tours = |side| counted(tours(piece("knight"), square(side), None, false));
    assert_eq!(open_tours(5), "1728"); // A165134
    assert_eq!(open_tours(6), "6637920"); // A165134

    // Each cycle is a tour in two directions.
    let closed_tours = |name, side| counted(tours(piece(name), square(side), A1, true));
    assert_eq!(closed_tours("knight", 6), (2 * 9862).to_string()); // A001230
    assert_eq!(closed_tours("wazir", 8), (2 * 4_638_576).to_string()); // A003763
}

#[test]
fn placements_and_tilings_match_the_oeis() {
    assert_eq!(placed("kings", None, 11), "60711713670028729"); // A063443
    assert_eq!(placed("kings", Some(16), 8), "281571"); // A018807
    assert_eq!(placed("bishops", Some(8), 8), "22522960"); // A002465
    assert_eq!(placed("knights", Some(8), 8), "379978716"); // A201540
    assert_eq!(
        counted(tilings(&dominoes(), square(12))),
        "53060477521960000"
    ); // A004003
    let n_queens = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200]; // A000170
    for (side, ways) in (1..).zip(n_queens) {
        assert_eq!(placed("queens", Some(side), side.into()), ways.to_string());
    }
}

/// n pieces on an n by n board, up to turns and flips.
fn classes(pieces: &str, side: u64) -> String {
    let family = Family::from(placements(pieces, Some(side), square(side.into())).unwrap());
    let group = symmetries(family.packing(), true).unwrap();
    let mut fixed: BigUint = count(&family);
    for symmetry in &group[1..] {
        fixed += symmetry
            .fixed(family.packing().unwrap())
            .unwrap()
            .count()
            .unwrap();
    }
    (fixed / group.len()).to_string()
}

#[test]
fn burnside_matches_the_oeis() {
    assert_eq!(classes("queens", 12), "1787"); // A002562
    assert_eq!(classes("rooks", 10), "456454"); // A000903
}

#[test]
fn huge_boards_cost_nothing() {
    let shortest = |name, from, to| {
        let board = square(HUGE);
        counted(between(piece(name), board, from, to, Length::Shortest))
    };
    let beside_corner = (HUGE, HUGE - 1);
    assert_eq!(shortest("rook", (1, 1), (HUGE, HUGE)), "2");
    assert_eq!(shortest("bishop", (1, 1), beside_corner), "0");
    assert_eq!(shortest("king", (1, 1), beside_corner), "999999999");
    assert_eq!(shortest("knight", (HUGE, HUGE), (HUGE - 3, HUGE - 3)), "2");
    let pairs_of_rooks = (HUGE * (HUGE - 1)).pow(2) / 2;
    assert_eq!(placed("rooks", Some(2), HUGE), pairs_of_rooks.to_string());
}

/// The shortest paths from the origin of the plane.
fn on_plane(steps: &[Square], holes: &[(Square, Square)], to: Square) -> String {
    let mut plane = Board::plane();
    for &(corner, opposite) in holes {
        plane.avoid(corner, opposite).unwrap();
    }
    let piece = Piece::steps(steps.to_vec()).unwrap();
    counted(between(piece, plane, (0, 0), to, Length::Shortest))
}

#[test]
fn the_plane_is_not_searched_for_ever() {
    let wazir = [(1, 0), (-1, 0), (0, 1), (0, -1)];
    let ring = |(x, y): Square| wazir.map(|(dx, dy)| ((x + dx, y + dy), (x + dx, y + dy)));
    let far = (900_000, 900_000);
    assert_eq!(on_plane(&wazir, &ring((0, 0)), far), "0");
    assert_eq!(on_plane(&wazir, &ring(far), far), "0");
    let camel = Piece::leaper(1, 3).unwrap();
    assert_eq!(on_plane(&camel.steps, &[], (HUGE, 1)), "0");
    let never_down = [(1, 0), (-1, 0), (0, 1)];
    assert_eq!(on_plane(&never_down, &[((2, 0), (2, 1))], (4, 1)), "0");
    assert_eq!(on_plane(&[(2, 0), (3, 0)], &[], (1, 0)), "0");
}

#[track_caller]
fn assert_refused<T>(family: Result<T>, words: &str) {
    let fault = family.err().unwrap();
    assert!(fault.message().contains(words), "{}", fault.message());
}

#[test]
fn unbounded_questions_are_refused() {
    let on_board = |to, length| paths(piece("king"), square(8), A1, to, vec![], length);
    assert_refused(
        on_board(Some((9, 4)), Length::Shortest),
        "i4 is off the board",
    );
    assert_refused(on_board(None, Length::Shortest), "length");

    let plane = Board::plane;
    let on_plane = |name, from, to, length| paths(piece(name), plane(), from, to, vec![], length);
    assert_refused(on_plane("rook", A1, A1, Length::Shortest), "board");
    assert_refused(on_plane("king", A1, A1, Length::Any), "board");
    assert_refused(on_plane("king", None, A1, Length::Within(2)), "board");
    assert_refused(on_plane("lattice", A1, None, Length::Any), "board");
    assert_refused(tilings(&dominoes(), plane()), "board");
}

#[test]
fn coordinates_are_limited() {
    let largest = HUGE * HUGE;
    assert!(Board::plane().check((largest, -largest)).is_ok());
    assert!(Board::plane().check((0, largest + 1)).is_err());
    let zigzag = Piece::steps(vec![(largest, 1), (-largest, 1)]).unwrap();
    let straying = between(zigzag, Board::plane(), (0, 0), (0, 10), Length::Any).unwrap();
    assert!(Family::from(straying).counter().is_err());
}
