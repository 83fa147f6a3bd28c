//! The families on boards: paths, tours, placements and tilings.

use itertools::{Itertools, iproduct};

use super::arithmetic::ONE;
use super::collections::entries_of;
use super::scope::Scope;
use super::sequences::{check_size, sequences};
use super::squares::{self, Square};
use super::stop::{Result, Stop, unsettled};
use super::value::{Family, Form, Member, Traits, Value};
use crate::syntax::tree::{self, Expr, ExprKind, Extent, Length, Operand, Piece};

/// How far from the origin the plane is taken to reach. Only a `lattice` path may be on it.
const PLANE: i64 = 6;

struct Board {
    /// In order: by file, then rank.
    free: Vec<Square>,
    extent: (i64, i64),
}

/// A piece on a board.
struct Mover<'a> {
    piece: &'a str,
    board: Board,
}

/// A path so far, with the number of its `via` squares that it has passed.
#[derive(Clone)]
struct Trail {
    squares: Vec<Square>,
    passed: usize,
}

impl Scope {
    pub fn on_board(&self, operands: &[Operand]) -> Result<Family> {
        match operands {
            [
                Operand::Piece(piece),
                from,
                to,
                Operand::Board(board),
                Operand::Squares(via),
                Operand::Length(length),
            ] => {
                let mover = self.mover(piece, board)?;
                let via: Vec<Square> =
                    via.iter().map(|square| self.square(square)).try_collect()?;
                let starts = self.ends(from, &mover.board)?;
                let goals = self.ends(to, &mover.board)?;
                let paths = self.paths(&mover, &starts, &goals, &via, length)?;
                Ok(mover.board.family_of(paths, false))
            }
            [
                Operand::Piece(piece),
                from,
                Operand::Board(board),
                Operand::Flag(is_closed),
            ] => {
                let mover = self.mover(piece, board)?;
                let tours = mover.tours(&self.ends(from, &mover.board)?, *is_closed)?;
                Ok(mover.board.family_of(tours, *is_closed))
            }
            [number, Operand::Word(pieces), Operand::Board(board)] => {
                let piece = pieces.text.trim_end_matches('s');
                self.board(board)?
                    .placements(piece, self.optional_size(number)?)
            }
            [Operand::Word(tiles), Operand::Board(board)] if &*tiles.text == "dominoes" => {
                self.board(board)?.tilings()
            }
            _ => unsettled("a board that the reference lacks"),
        }
    }

    /// Lengthens every trail by one move at a time, and keeps those that have arrived.
    fn paths(
        &self,
        mover: &Mover,
        starts: &[Square],
        goals: &[Square],
        via: &[Square],
        length: &Length,
    ) -> Result<Vec<Vec<Square>>> {
        let wanted_moves = match length {
            Length::Exactly(moves) => self.size(moves)?..=self.size(moves)?,
            Length::Within(moves) => 0..=self.size(moves)?,
            Length::Shortest | Length::Any => 0..=usize::MAX,
        };
        let unstarted = Trail {
            squares: Vec::new(),
            passed: 0,
        };
        let mut trails = starts
            .iter()
            .map(|start| unstarted.to(*start, via))
            .collect_vec();
        let mut reached = Vec::new();
        let mut paths = Vec::new();
        for moves in 0..=*wanted_moves.end() {
            let has_arrived =
                |trail: &&Trail| goals.contains(&trail.end()) && trail.passed == via.len();
            if wanted_moves.contains(&moves) {
                paths.extend(
                    trails
                        .iter()
                        .filter(has_arrived)
                        .map(|trail| trail.squares.clone()),
                );
            }
            let has_shortest = *length == Length::Shortest && !paths.is_empty();
            if trails.is_empty() || has_shortest || moves == *wanted_moves.end() {
                break;
            }
            reached.extend(trails.iter().map(|trail| (trail.end(), trail.passed)));
            trails = trails
                .iter()
                .flat_map(|trail| mover.onward(trail, via))
                .collect();
            check_size(trails.len())?;
            match length {
                // A shortest path never comes to where a shorter trail has been.
                Length::Shortest => {
                    trails.retain(|trail| !reached.contains(&(trail.end(), trail.passed)))
                }
                Length::Any => trails.retain(|trail| trail.squares.iter().all_unique()),
                Length::Exactly(_) | Length::Within(_) => {}
            }
        }
        paths.sort();
        Ok(paths)
    }

    fn square(&self, expr: &Expr) -> Result<Square> {
        squares::square_of(&self.evaluate(expr)?).ok_or(NO_SQUARE)
    }

    /// The free squares on which a path may start, or end.
    fn ends(&self, end: &Operand, board: &Board) -> Result<Vec<Square>> {
        let Operand::Square(square) = end else {
            return Ok(board.free.clone());
        };
        let square = self.square(square)?;
        Ok(board
            .free
            .iter()
            .copied()
            .filter(|free| *free == square)
            .collect())
    }

    fn mover<'a>(&self, piece: &'a Piece, board: &tree::Board) -> Result<Mover<'a>> {
        let Piece::Named(name) = piece else {
            return unsettled("a piece that the reference lacks");
        };
        let piece = &*name.text;
        let board = if piece == "lattice" && board.extent.is_none() {
            self.board_of(0, (PLANE, PLANE), &board.avoid)?
        } else {
            self.board(board)?
        };
        Ok(Mover { piece, board })
    }

    fn board(&self, board: &tree::Board) -> Result<Board> {
        let extent = match &board.extent {
            Some(Extent::Sized { width, height }) => (self.integer(width)?, self.integer(height)?),
            Some(Extent::Plane(_)) => return unsettled("the plane"),
            None => (8, 8),
        };
        self.board_of(1, extent, &board.avoid)
    }

    fn board_of(&self, least: i64, extent: (i64, i64), avoid: &[Expr]) -> Result<Board> {
        let mut free = iproduct!(least..=extent.0, least..=extent.1).collect_vec();
        for holes in avoid {
            let holes = self.holes(holes)?;
            free.retain(|square| !holes.contains(square));
        }
        Ok(Board { free, extent })
    }

    /// A square, a rectangle by two opposite corners, or several of these.
    fn holes(&self, expr: &Expr) -> Result<Vec<Square>> {
        match &expr.kind {
            ExprKind::Range(one, other) => {
                let ((x, y), (u, v)) = (self.square(one)?, self.square(other)?);
                Ok(iproduct!(x.min(u)..=x.max(u), y.min(v)..=y.max(v)).collect())
            }
            ExprKind::Braces(elements) => elements
                .iter()
                .map(|element| self.holes(&element.item))
                .flatten_ok()
                .collect(),
            _ => {
                let value = self.evaluate(expr)?;
                if let Some(square) = squares::square_of(&value) {
                    return Ok(vec![square]);
                }
                let square = |entry: &Value| squares::square_of(entry).ok_or(NO_SQUARE);
                entries_of(&value)?.iter().map(square).collect()
            }
        }
    }
}

const NO_SQUARE: Stop = Stop::Unsettled("a square was wanted");

/// Whether the piece could go from one square to the other on an empty board.
fn reaches(piece: &str, (x, y): Square, (u, v): Square) -> bool {
    let (across, up) = ((u - x).abs(), (v - y).abs());
    let is_straight = (across == 0) != (up == 0);
    let is_diagonal = across == up && across > 0;
    match piece {
        "king" => across.max(up) == 1,
        "knight" => across * up == 2,
        "wazir" => across + up == 1,
        "lattice" => across + up == 1 && u >= x && v >= y,
        "rook" => is_straight,
        "bishop" => is_diagonal,
        "queen" => is_straight || is_diagonal,
        _ => false,
    }
}

impl Trail {
    fn end(&self) -> Square {
        self.squares[self.squares.len() - 1]
    }

    fn to(&self, square: Square, via: &[Square]) -> Trail {
        Trail {
            squares: [&self.squares[..], &[square]].concat(),
            passed: self.passed + usize::from(via.get(self.passed) == Some(&square)),
        }
    }
}

impl Mover<'_> {
    /// A slide cannot cross a square that is avoided.
    fn can_move(&self, from: Square, to: Square) -> bool {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let crossed = |step: i64| (from.0 + step * dx.signum(), from.1 + step * dy.signum());
        let is_clear =
            || (1..dx.abs().max(dy.abs())).all(|step| self.board.free.contains(&crossed(step)));
        reaches(self.piece, from, to) && (self.piece == "knight" || is_clear())
    }

    /// The trail with each further move.
    fn onward(&self, trail: &Trail, via: &[Square]) -> Vec<Trail> {
        let targets = self
            .board
            .free
            .iter()
            .filter(|to| self.can_move(trail.end(), **to));
        targets.map(|to| trail.to(*to, via)).collect()
    }

    fn tours(&self, starts: &[Square], is_closed: bool) -> Result<Vec<Vec<Square>>> {
        let free = &self.board.free;
        let may_follow = |landed: &[usize], next: usize| match landed.last() {
            None => starts.contains(&free[next]),
            Some(last) => !landed.contains(&next) && self.can_move(free[*last], free[next]),
        };
        let mut tours = self.board.sequences(free.len(), may_follow)?;
        tours.retain(|tour| match (tour.last(), tour.first()) {
            (Some(last), Some(first)) => !is_closed || self.can_move(*last, *first),
            _ => false,
        });
        Ok(tours)
    }
}

impl Board {
    /// Sequences of free squares, which `may_follow` knows by their places.
    fn sequences(
        &self,
        length: usize,
        may_follow: impl Fn(&[usize], usize) -> bool,
    ) -> Result<Vec<Vec<Square>>> {
        let squares =
            |places: Vec<usize>| places.into_iter().map(|place| self.free[place]).collect();
        Ok(sequences(self.free.len(), length, may_follow)?
            .into_iter()
            .map(squares)
            .collect())
    }

    fn placements(&self, piece: &str, number: Option<usize>) -> Result<Family> {
        let is_safe = |placed: &[usize], next: usize| {
            placed
                .iter()
                .all(|place| *place < next && !reaches(piece, self.free[*place], self.free[next]))
        };
        let mut placements = Vec::new();
        for number in number.map_or(0..=self.free.len(), |number| number..=number) {
            placements.extend(self.sequences(number, is_safe)?);
        }
        Ok(self.family_of(placements, false))
    }

    /// Squares are taken in twos: the first that is not covered, and then one beside it.
    fn tilings(&self) -> Result<Family> {
        let may_follow = |covered: &[usize], next: usize| match covered.last() {
            _ if covered.contains(&next) => false,
            Some(last) if covered.len() % 2 == 1 => {
                reaches("wazir", self.free[*last], self.free[next])
            }
            _ => (0..next).all(|earlier| covered.contains(&earlier)),
        };
        let mut tilings = self.sequences(self.free.len(), may_follow)?;
        tilings.retain(|squares| squares.len() % 2 == 0);
        let domino = |halves: &[Square]| {
            Value::List(
                halves.iter().copied().map(squares::value_of).collect(),
                Form::Domino,
            )
        };
        let member =
            |squares: &Vec<Square>| Member::new(squares.chunks(2).map(domino).collect(), Ok(ONE));
        Ok(Family::new(self.traits(false), tilings.iter().map(member)))
    }

    fn family_of(&self, members: Vec<Vec<Square>>, is_ring: bool) -> Family {
        let member = |entries: Vec<Square>| {
            Member::new(
                entries.into_iter().map(squares::value_of).collect(),
                Ok(ONE),
            )
        };
        Family::new(self.traits(is_ring), members.into_iter().map(member))
    }

    fn traits(&self, is_ring: bool) -> Traits {
        Traits {
            is_ring,
            squares: self.free.clone(),
            extent: self.extent,
            ..Traits::default()
        }
    }
}
