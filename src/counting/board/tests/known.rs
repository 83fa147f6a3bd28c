//! Published counts, huge boards, and refusals.

use num_bigint::BigUint;

use super::count;
use crate::counting::board::{
    Board, Length, Piece, Square, paths, placements, symmetries, tilings, tours,
};
use crate::counting::family::Family;
use crate::counting::fault::Result;

const HUGE: i128 = 1_000_000_000;

fn piece(name: &str) -> Piece {
    Piece::named(name).unwrap()
}

fn square(side: i128) -> Board {
    Board::sized(side, side).unwrap()
}

fn between(piece: Piece, board: Board, from: Square, to: Square, length: Length) -> Result<Family> {
    paths(piece, board, Some(from), Some(to), Vec::new(), length).map(Family::from)
}

fn counted(family: Result<Family>) -> String {
    count(&family.unwrap()).to_string()
}

#[test]
fn counts_match_the_oeis() {
    let corners = |name, side, length| {
        counted(between(
            piece(name),
            square(side),
            (1, 1),
            (side, side),
            length,
        ))
    };
    assert_eq!(corners("wazir", 10, Length::Any), "41044208702632496804"); // A007764
    assert_eq!(corners("king", 6, Length::Any), "22132498074021"); // A140518
    assert_eq!(corners("knight", 29, Length::Shortest), "23127208"); // A120399
    assert_eq!(
        counted(tours(piece("knight"), square(5), None, false).map(Family::from)),
        "1728"
    ); // A165134
    assert_eq!(
        counted(tours(piece("knight"), square(6), None, false).map(Family::from)),
        "6637920"
    ); // A165134
    assert_eq!(
        counted(tours(piece("knight"), square(6), Some((1, 1)), true).map(Family::from)),
        (2 * 9862).to_string()
    ); // A001230
    assert_eq!(
        counted(tours(piece("wazir"), square(8), Some((1, 1)), true).map(Family::from)),
        (2 * 4_638_576).to_string()
    ); // A003763
    assert_eq!(
        counted(placements("kings", None, square(11)).map(Family::from)),
        "60711713670028729"
    ); // A063443
    assert_eq!(
        counted(placements("kings", Some(16), square(8)).map(Family::from)),
        "281571"
    ); // A018807
    assert_eq!(
        counted(placements("bishops", Some(8), square(8)).map(Family::from)),
        "22522960"
    ); // A002465
    assert_eq!(
        counted(placements("knights", Some(8), square(8)).map(Family::from)),
        "379978716"
    ); // A201540
    assert_eq!(
        counted(tilings(square(12)).map(Family::from)),
        "53060477521960000"
    ); // A004003
    for (side, ways) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200]) {
        assert_eq!(
            counted(placements("queens", Some(side), square(side.into())).map(Family::from)),
            ways.to_string()
        ); // A000170
    }
}

#[test]
fn burnside_matches_the_oeis() {
    let classes = |pieces, side: u64| {
        let family = placements(pieces, Some(side), square(side.into()))
            .map(Family::from)
            .unwrap();
        let group = symmetries(family.packing(), true).unwrap();
        let fixed: BigUint = group[1..]
            .iter()
            .map(|it| it.fixed(family.packing()).unwrap().count().unwrap())
            .sum();
        ((count(&family) + fixed) / group.len()).to_string()
    };
    assert_eq!(classes("queens", 12), "1787"); // A002562
    assert_eq!(classes("rooks", 10), "456454"); // A000903
}

#[test]
fn huge_boards_cost_nothing() {
    let shortest = |name, from, to| {
        counted(between(
            piece(name),
            square(HUGE),
            from,
            to,
            Length::Shortest,
        ))
    };
    assert_eq!(shortest("rook", (1, 1), (HUGE, HUGE)), "2");
    assert_eq!(shortest("bishop", (1, 1), (HUGE, HUGE - 1)), "0");
    assert_eq!(
        shortest("king", (1, 1), (HUGE, HUGE - 1)),
        (HUGE - 1).to_string()
    );
    assert_eq!(shortest("knight", (HUGE, HUGE), (HUGE - 3, HUGE - 3)), "2");
    assert_eq!(
        counted(placements("rooks", Some(2), square(HUGE)).map(Family::from)),
        ((HUGE * (HUGE - 1)).pow(2) / 2).to_string()
    );
}

#[test]
fn the_plane_is_not_searched_for_ever() {
    let shortest = |steps: &[Square], holes: &[(Square, Square)], to| {
        let mut plane = Board::plane();
        holes
            .iter()
            .for_each(|(corner, opposite)| plane.avoid(*corner, *opposite).unwrap());
        counted(between(
            Piece::steps(steps.to_vec()).unwrap(),
            plane,
            (0, 0),
            to,
            Length::Shortest,
        ))
    };
    let wazir = [(1, 0), (-1, 0), (0, 1), (0, -1)];
    let ring = |(x, y): Square| wazir.map(|(dx, dy)| ((x + dx, y + dy), (x + dx, y + dy)));
    assert_eq!(shortest(&wazir, &ring((0, 0)), (900_000, 900_000)), "0");
    assert_eq!(
        shortest(&wazir, &ring((900_000, 900_000)), (900_000, 900_000)),
        "0"
    );
    assert_eq!(
        shortest(&Piece::leaper(1, 3).unwrap().steps, &[], (HUGE, 1)),
        "0"
    );
    assert_eq!(
        shortest(&[(1, 0), (-1, 0), (0, 1)], &[((2, 0), (2, 1))], (4, 1)),
        "0"
    );
    assert_eq!(shortest(&[(2, 0), (3, 0)], &[], (1, 0)), "0");
}

#[test]
fn unbounded_questions_are_refused() {
    let refusal = |family: Result<Family>| family.err().unwrap().message().to_owned();
    let (plane, end) = (Board::plane, Some((1, 1)));
    assert!(
        refusal(between(
            piece("king"),
            square(8),
            (1, 4),
            (9, 4),
            Length::Shortest
        ))
        .contains("i4 is off the board")
    );
    assert!(
        refusal(
            paths(
                piece("rook"),
                plane(),
                end,
                end,
                Vec::new(),
                Length::Shortest
            )
            .map(Family::from)
        )
        .contains("board")
    );
    assert!(
        refusal(paths(piece("king"), plane(), end, end, Vec::new(), Length::Any).map(Family::from))
            .contains("board")
    );
    assert!(
        refusal(
            paths(
                piece("king"),
                plane(),
                None,
                end,
                Vec::new(),
                Length::Within(2)
            )
            .map(Family::from)
        )
        .contains("board")
    );
    assert!(
        refusal(
            paths(
                piece("lattice"),
                plane(),
                end,
                None,
                Vec::new(),
                Length::Any
            )
            .map(Family::from)
        )
        .contains("board")
    );
    assert!(
        refusal(
            paths(
                piece("king"),
                square(8),
                end,
                None,
                Vec::new(),
                Length::Shortest
            )
            .map(Family::from)
        )
        .contains("length")
    );
    let far = Piece::steps(vec![(HUGE * HUGE, 1), (-HUGE * HUGE, 1)]).unwrap();
    assert!(
        between(far, plane(), (0, 0), (0, 10), Length::Any)
            .unwrap()
            .counter()
            .is_err()
    );
    assert!(refusal(tilings(plane()).map(Family::from)).contains("board"));
    assert!(plane().check((HUGE * HUGE, -HUGE * HUGE)).is_ok());
    assert!(plane().check((0, HUGE * HUGE + 1)).is_err());
}
