//! `paths` of each length, and `tours`.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::boards::Board;
use super::{Chance, Entry, Family, MOST_MEMBERS, Member, Neighbours, coordinates, square};

struct Piece {
    text: String,
    steps: Vec<(i64, i64)>,
    slides: bool,
}

impl Piece {
    fn any(chance: &Chance) -> Piece {
        let those = |test: &dyn Fn(i64, i64) -> bool| {
            iproduct!(-3..=3_i64, -3..=3_i64)
                .filter(|(dx, dy)| test(dx.abs().min(dy.abs()), dx.abs().max(dy.abs())))
                .collect_vec()
        };
        let leaps = |near, far| those(&|small, large| (small, large) == (near, far));
        let (near, far) = chance.pick(&[(0, 1), (1, 1), (0, 2), (1, 2), (1, 3), (2, 3)]);
        let (text, steps, slides) = match chance.below(13) {
            0 | 1 => ("king".to_owned(), those(&|_, large| large == 1), false),
            2 => ("knight".to_owned(), leaps(1, 2), false),
            3 => ("rook".to_owned(), leaps(0, 1), true),
            4 => ("bishop".to_owned(), leaps(1, 1), true),
            5 => ("queen".to_owned(), those(&|_, large| large == 1), true),
            6 | 7 => ("wazir".to_owned(), leaps(0, 1), false),
            8 | 9 => ("lattice".to_owned(), vec![(0, 1), (1, 0)], false),
            10 => (format!("leaper({far}, {near})"), leaps(near, far), false),
            _ => {
                let options = [
                    (1, 0),
                    (0, 1),
                    (1, 1),
                    (1, -1),
                    (-1, 0),
                    (0, -1),
                    (2, 0),
                    (-1, 2),
                    (2, 1),
                ];
                let steps = chance.shuffled(options)[..chance.size(3) + 1].to_vec();
                (
                    format!(
                        "steps {{{}}}",
                        steps.iter().map(|step| format!("{step:?}")).join(", ")
                    ),
                    steps,
                    false,
                )
            }
        };
        Piece {
            text,
            steps,
            slides,
        }
    }

    fn moves(&self, board: &Board, from: Entry) -> Vec<Entry> {
        let (x, y) = coordinates(from);
        let reach = if self.slides { 8 } else { 1 };
        let ray = |&(dx, dy)| (1..=reach).map(move |far| square((x + far * dx, y + far * dy)));
        self.steps
            .iter()
            .flat_map(|step| ray(step).take_while(|to| board.is_free(*to)))
            .collect()
    }
}

struct Trip {
    piece: Piece,
    board: Board,
    /// None for `anywhere`.
    from: Option<Entry>,
    to: Option<Entry>,
    via: Vec<Entry>,
}

impl Trip {
    fn any(chance: &Chance, most_squares: i64, has_length: bool) -> Trip {
        let piece = Piece::any(chance);
        let board = if !piece.slides && chance.one_in(4) {
            Board::plane(chance)
        } else {
            Board::sized(chance, most_squares)
        };
        let end = |corner: Option<&Entry>, may_be_anywhere: bool| match chance.below(6) {
            0 if may_be_anywhere => None,
            0..=2 => corner.copied(),
            _ => Some(chance.pick(&board.squares)),
        };
        let from = end(board.squares.first(), has_length && board.size.is_some());
        let to = end(board.squares.last(), has_length);
        let via = (0..chance.pick(&[0, 0, 0, 0, 1, 1, 2]))
            .map(|_| chance.pick(&board.squares))
            .collect();
        Trip {
            piece,
            board,
            from,
            to,
            via,
        }
    }

    /// How many waypoints are behind, after landing here.
    fn passed(&self, passed: usize, at: Entry) -> usize {
        passed + usize::from(self.via.get(passed) == Some(&at))
    }

    /// Every walk whose prefixes all pass, or none if there are too many to try.
    fn walks(&self, passes: impl Fn(&[Entry]) -> bool) -> Option<Vec<Vec<Entry>>> {
        let starts = self
            .board
            .free()
            .into_iter()
            .filter(|at| self.from.is_none_or(|from| from == *at));
        let mut open = starts.map(|start| vec![start]).collect_vec();
        let mut all = Vec::new();
        while let Some(walk) = open.pop().filter(|_| all.len() < 20 * MOST_MEMBERS) {
            let moves = self.piece.moves(&self.board, walk[walk.len() - 1]);
            open.extend(
                moves
                    .into_iter()
                    .map(|to| [&walk[..], &[to]].concat())
                    .filter(|longer| passes(longer)),
            );
            all.push(walk);
        }
        (all.len() < 20 * MOST_MEMBERS).then_some(all)
    }

    fn arrives(&self, walk: &[Entry]) -> bool {
        self.to.is_none_or(|to| walk.last() == Some(&to))
            && walk.iter().fold(0, |passed, at| self.passed(passed, *at)) == self.via.len()
    }

    fn family(&self, chance: &Chance, length: &str, walks: Vec<Vec<Entry>>) -> Option<Family> {
        let alphabet = &self.board.alphabet;
        let [from, to] = [self.from, self.to]
            .map(|end| end.map_or("anywhere".to_owned(), |at| alphabet.print(at)));
        let mut clauses = [&self.board.clauses[..], &[length.to_owned()]].concat();
        clauses.extend(
            (!self.via.is_empty()).then(|| format!("via {}", alphabet.join(&self.via, ", "))),
        );
        let text = format!(
            "paths {} {from} -> {to} {}",
            self.piece.text,
            chance.shuffled(clauses).join(" ")
        );
        self.routes(
            chance,
            text,
            walks.into_iter().filter(|walk| self.arrives(walk)),
        )
    }

    fn routes(
        &self,
        chance: &Chance,
        text: String,
        walks: impl Iterator<Item = Vec<Entry>>,
    ) -> Option<Family> {
        let alphabet = &self.board.alphabet;
        let members = walks
            .sorted()
            .map(|it| Member::new(it.clone(), alphabet.join(&it, "-")));
        let family = Family {
            has_moves: true,
            ..Family::new(text, alphabet.clone(), members)?
        };
        // Left to itself, chance gives little else.
        (family.members.len() > 2 || chance.one_in(8)).then_some(family)
    }
}

pub fn shortest(chance: &Chance) -> Option<Family> {
    let trip = Trip::any(chance, 36, false);
    let from = trip.from?;
    let goal = (trip.to?, trip.via.len());
    let onward = |&(at, passed): &(Entry, usize)| {
        trip.piece
            .moves(&trip.board, at)
            .into_iter()
            .map(|to| (to, trip.passed(passed, to)))
            .collect_vec()
    };
    // Each layer holds the squares first reached in so many moves, with the number of waypoints
    // passed.
    let mut layers = vec![BTreeSet::from_iter(
        trip.board
            .is_free(from)
            .then(|| (from, trip.passed(0, from))),
    )];
    while let Some(last) = layers
        .last()
        .filter(|last| !last.is_empty() && !last.contains(&goal))
    {
        let fresh = last
            .iter()
            .flat_map(onward)
            .filter(|state| layers.iter().all(|layer| !layer.contains(state)));
        layers.push(fresh.collect());
        if layers.len() > 14 && trip.board.size.is_none() {
            // Only a piece that never turns back is sure to have missed by now.
            let advances = trip.piece.steps.iter().all(|(dx, dy)| dx + dy > 0);
            return trip.family(chance, "", Vec::new()).filter(|_| advances);
        }
    }
    let mut wanted = BTreeSet::from([goal]);
    for layer in layers.iter_mut().rev() {
        layer.retain(|state| {
            *state == goal || onward(state).iter().any(|next| wanted.contains(next))
        });
        wanted = layer.clone();
    }
    let is_on_course = |walk: &[Entry]| {
        let state = (
            walk[walk.len() - 1],
            walk.iter().fold(0, |passed, at| trip.passed(passed, *at)),
        );
        layers
            .get(walk.len() - 1)
            .is_some_and(|layer| layer.contains(&state))
    };
    trip.family(chance, "", trip.walks(is_on_course)?)
}

pub fn walks(chance: &Chance) -> Option<Family> {
    let trip = Trip::any(chance, 20, true);
    let moves = chance.size(7);
    let walks = trip.walks(|walk| walk.len() <= moves + 1)?;
    if chance.one_in(3) {
        return trip.family(chance, &format!("within {moves} moves"), walks);
    }
    trip.family(
        chance,
        &format!("in {moves} moves"),
        walks
            .into_iter()
            .filter(|it| it.len() == moves + 1)
            .collect(),
    )
}

pub fn self_avoiding(chance: &Chance) -> Option<Family> {
    let trip = Trip::any(chance, 16, true);
    let advance = |at: Entry| coordinates(at).0 + coordinates(at).1;
    let furthest = match trip.board.size {
        Some(_) => i64::MAX,
        None => trip
            .to
            .filter(|_| trip.piece.steps.iter().all(|(dx, dy)| dx + dy > 0))
            .map(advance)?,
    };
    let walks = trip.walks(|walk| is_fresh(walk) && advance(walk[walk.len() - 1]) <= furthest)?;
    trip.family(chance, "any length", walks)
}

pub fn tours(chance: &Chance) -> Option<Family> {
    let piece = Piece::any(chance);
    let board = Board::sized(chance, 12);
    let is_closed = chance.one_in(2);
    let from = chance.one_in(2).then(|| chance.pick(&board.squares));
    let start = from.map_or(String::new(), |from| {
        format!(" from {}", board.alphabet.print(from))
    });
    let text = format!(
        "tours {}{start} {}{}",
        piece.text,
        board.clauses.join(" "),
        if is_closed { " closed" } else { "" }
    );
    let squares = board.free().len();
    let trip = Trip {
        piece,
        board,
        from,
        to: None,
        via: Vec::new(),
    };
    let closes = |walk: &[Entry]| {
        trip.piece
            .moves(&trip.board, walk[squares - 1])
            .contains(&walk[0])
    };
    let tours = trip
        .walks(is_fresh)?
        .into_iter()
        .filter(|it| it.len() == squares && (!is_closed || closes(it)));
    let neighbours = if is_closed {
        Neighbours::Ring
    } else {
        Neighbours::Line
    };
    Some(Family {
        neighbours,
        ..trip.routes(chance, text, tours)?
    })
    .filter(|_| squares > 0)
}

fn is_fresh(walk: &[Entry]) -> bool {
    walk.split_last()
        .is_some_and(|(last, earlier)| !earlier.contains(last))
}
