//! What moves on a board, and what is put on one.

use super::row::Builtin;
use super::row::Category::{Piece, Placed};

pub(super) const ROWS: &[Builtin] = &[
    Piece.row(
        "king",
        "king",
        "Moves one square in any of eight directions.",
        "paths king a4 -> d4",
    ),
    Piece.row(
        "knight",
        "knight",
        "Jumps two squares one way and one square the other.",
        "paths knight a1 -> h8",
    ),
    Piece.row(
        "rook",
        "rook",
        "Slides along a file or rank.",
        "paths rook a1 -> h8",
    ),
    Piece.row(
        "bishop",
        "bishop",
        "Slides along a diagonal.",
        "paths bishop c1 -> c5",
    ),
    Piece.row(
        "queen",
        "queen",
        "Slides along a file, rank or diagonal.",
        "paths queen a1 -> b3",
    ),
    Piece.row(
        "wazir",
        "wazir",
        "Moves one square left, right, up or down.",
        "paths wazir a1 -> d4",
    ),
    Piece.row(
        "lattice",
        "lattice",
        "Moves one square right or up, on the plane unless a board is given.",
        "paths lattice (0,0) -> (4,3)",
    ),
    Piece
        .row(
            "leaper",
            "leaper(a, b)",
            "Jumps a squares one way and b the other, in all eight directions.",
            "paths leaper(1, 3) a1 -> e1",
        )
        .inserts("leaper(<a>, <b>)"),
    Piece
        .row(
            "steps",
            "steps {(dx, dy), …}",
            "Makes exactly these moves, on the plane unless a board is given.",
            "paths steps {(1,0), (0,1), (1,1)} (0,0) -> (3,3) any length",
        )
        .inserts("steps {<(1,0), (0,1)>}"),
    Placed
        .row(
            "queens",
            "place [N] queens",
            "No two share a file, rank or diagonal.",
            "place 5 queens on 5x5",
        )
        .only(&["place"]),
    Placed
        .row(
            "rooks",
            "place [N] rooks",
            "No two share a file or rank.",
            "place 3 rooks on 4x4",
        )
        .only(&["place"]),
    Placed
        .row(
            "bishops",
            "place [N] bishops",
            "No two share a diagonal.",
            "place 3 bishops on 4x4",
        )
        .only(&["place"]),
    Placed
        .row(
            "knights",
            "place [N] knights",
            "No two are a knight's move apart.",
            "place 3 knights on 4x4",
        )
        .only(&["place"]),
    Placed
        .row(
            "kings",
            "place [N] kings",
            "No two touch, even at a corner.",
            "place kings on 4x4",
        )
        .only(&["place"]),
    Placed
        .row(
            "stones",
            "place [N] stones",
            "Pieces that never attack.",
            "place 2 stones on 3x3 up to symmetry",
        )
        .only(&["place"]),
    Placed
        .row(
            "dominoes",
            "tilings dominoes",
            "Tiles that cover two neighbouring squares.",
            "tilings dominoes on 2x5",
        )
        .only(&["tilings"]),
    Placed
        .row(
            "trominoes",
            "tilings trominoes",
            "The two tiles of three squares: straight and bent.",
            "tilings trominoes on 3x3",
        )
        .only(&["tilings"]),
    Placed
        .row(
            "tetrominoes",
            "tilings tetrominoes",
            "The five tiles of four squares.",
            "tilings tetrominoes on 4x4",
        )
        .only(&["tilings"]),
    Placed
        .row(
            "pentominoes",
            "tilings pentominoes",
            "The twelve tiles of five squares, each any number of times.",
            "tilings pentominoes on 5x3",
        )
        .only(&["tilings"]),
];
