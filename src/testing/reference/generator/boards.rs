//! Writes the families on boards.

use super::draft::marked;
use super::sort::{Sort, Subject};
use super::writer::Writer;

const PIECES: &[&str] = &[
    "king", "king", "wazir", "wazir", "rook", "queen", "knight", "bishop",
];
const PLACED: &[&str] = &["kings", "rooks", "bishops", "knights", "queens", "stones"];
const SYMMETRIES: &[&str] = &["", "", "", " up to rotation", " up to symmetry"];

/// With less room than this, a board has at most six squares.
const ROOM_FOR_A_LARGER_BOARD: usize = 30;

impl Writer<'_> {
    pub fn on_board(&self, room: usize) -> Subject {
        let chance = self.chance;
        let is_small = room < ROOM_FOR_A_LARGER_BOARD;
        let board = self.board(if is_small {
            &["2x2", "2x3", "3x2"]
        } else {
            &["2x3", "3x3", "4x2"]
        });
        match chance.below(8) {
            0..=1 => {
                let board = self.board(if is_small {
                    &["2x3", "4x2"]
                } else {
                    &["4x3", "2x5", "4x4"]
                });
                let text = format!("tilings dominoes {board}{}", chance.pick(SYMMETRIES));
                Subject::new(text, room / 2, &Sort::Domino)
            }
            2..=3 => {
                let number = chance.pick(if is_small {
                    &["1 ", "2 "]
                } else {
                    &["2 ", "3 ", ""] as &[&str]
                });
                let text = format!(
                    "place {number}{} {board}{}",
                    chance.pick(PLACED),
                    chance.pick(SYMMETRIES)
                );
                Subject::new(text, room, &Sort::Square)
            }
            4 => {
                let start = chance.pick(&["", " from a1", " from b2"]);
                route(
                    format!(
                        "tours wazir{start} {board}{}",
                        chance.pick(&["", "", " closed"])
                    ),
                    room,
                )
            }
            5 => {
                let far = if is_small { 2 } else { 3 };
                let detour = chance.pick(&["", "", " via (1,1)", " avoid (1,2)"]);
                route(
                    format!(
                        "paths lattice (0,0) -> ({far},{}){detour}",
                        chance.between(2, far)
                    ),
                    room,
                )
            }
            _ => route(self.paths(&board, is_small), room),
        }
    }

    fn paths(&self, board: &str, is_small: bool) -> String {
        let chance = self.chance;
        let piece = chance.pick(PIECES);
        let start = chance.pick(&["a1", "a1", "(1, 2)", "b1"]);
        let goal = chance.pick(&["b2", "b2", "(2, 1)", "a2"]);
        let moves = if is_small { 2 } else { 3 };
        let rest = match chance.below(7) {
            0 => format!("{goal} {board} within {moves} moves"),
            1 => format!("{goal} {board} in {moves} moves"),
            2 => format!("anywhere {board} in {} moves", moves - 1),
            3 if piece == "wazir" => format!("{goal} {board} any length"),
            4 => format!(
                "{goal} {board} via {}",
                chance.pick(&["a2", "b1", "a1", "b1, a2"])
            ),
            _ => format!(
                "{} on 4x3{}",
                chance.pick(&["d3", "c3", "d1"]),
                self.holes()
            ),
        };
        format!("paths {piece} {start} -> {rest}")
    }

    fn board(&self, extents: &[&str]) -> String {
        format!("on {}{}", self.chance.pick(extents), self.holes())
    }

    fn holes(&self) -> String {
        if !self.chance.one_in(4) {
            return String::new();
        }
        let holes = [
            "b2", "a2..a1", "b1..b2", "b2..b1", "{a1, b2}", "{a2, b2}", "(2, 1)", "a2..b2",
        ];
        format!(" avoid {}", marked(self.chance.pick(&holes)))
    }
}

/// A path or a tour.
fn route(text: String, size: usize) -> Subject {
    let mut subject = Subject::new(text, size, &Sort::Square);
    subject.add_measures(&["moves", "turns"], &Sort::Number);
    subject.add_measures(&["steps"], &Sort::Number.list().list());
    subject.add_tests(
        &[
            "all((c_0, r_0) in it: c_0 $R r_0)",
            "has($I)",
            "steps[1] = (1, 0)",
        ],
        &Sort::Square,
    );
    subject
}
