//! Random boards and pieces, with `place` and `tilings`.

use itertools::{Itertools, iproduct};

use super::alphabet::{domino, halves};
use super::{Alphabet, Chance, Entry, Family, Member, coordinates, sequences, square};

pub struct Board {
    /// The clause `on …`, and perhaps `avoid …`.
    pub clauses: Vec<String>,
    /// None for the plane.
    pub size: Option<(i64, i64)>,
    pub alphabet: Alphabet,
    /// Every square of a board; on the plane, those near the origin.
    pub squares: Vec<Entry>,
    avoided: Vec<Entry>,
}

impl Board {
    pub fn sized(chance: &Chance, most_squares: i64) -> Board {
        let width = chance.size(5) as i64 + 1;
        let width = if chance.one_in(3) {
            most_squares.isqrt()
        } else {
            width
        };
        let height = chance.size((most_squares / width).min(6) as usize - 1) as i64 + 1;
        let (width, height) = chance.pick(&[(width, height), (height, width)]);
        let squares = iproduct!(1..=width, 1..=height).map(square).collect();
        let clauses = vec![format!("on {width}x{height}")];
        let size = Some((width, height));
        Board {
            clauses,
            size,
            alphabet: Alphabet::Squares,
            squares,
            avoided: Vec::new(),
        }
        .with_obstacles(chance)
    }

    pub fn plane(chance: &Chance) -> Board {
        let clauses = vec!["on plane".to_owned()];
        let squares = iproduct!(-1..=3, -1..=3).map(square).collect();
        Board {
            clauses,
            size: None,
            alphabet: Alphabet::Points,
            squares,
            avoided: Vec::new(),
        }
        .with_obstacles(chance)
    }

    fn with_obstacles(mut self, chance: &Chance) -> Board {
        let mut parts = Vec::new();
        for _ in 0..chance.pick(&[0, 0, 0, 1, 1, 2, 3]) {
            let low = chance.pick(&self.squares);
            let (x, y) = coordinates(low);
            let high = square((x + chance.between(0, 1), y + chance.between(0, 1)));
            if chance.one_in(4) && self.squares.contains(&high) {
                self.avoided.extend(
                    iproduct!(x..=coordinates(high).0, y..=coordinates(high).1).map(square),
                );
                parts.push(self.alphabet.join(&[low, high], ".."));
            } else {
                self.avoided.push(low);
                parts.push(self.alphabet.print(low));
            }
        }
        match &parts[..] {
            [] => {}
            [part] => self.clauses.push(format!("avoid {part}")),
            _ => self.clauses.push(format!("avoid {{{}}}", parts.join(", "))),
        }
        self
    }

    pub fn is_free(&self, at: Entry) -> bool {
        (self.size.is_none() || self.squares.contains(&at)) && !self.avoided.contains(&at)
    }

    pub fn free(&self) -> Vec<Entry> {
        self.squares
            .iter()
            .copied()
            .filter(|at| self.is_free(*at))
            .collect()
    }

    /// Now and then puts a family under the turns, or the turns and flips, that keep the free
    /// squares. `image` says what becomes of an entry when the squares move.
    pub(super) fn perhaps_up_to(
        &self,
        family: Family,
        chance: &Chance,
        image: impl Fn(Entry, &dyn Fn(Entry) -> Entry) -> Entry,
    ) -> Family {
        let (width, height) = self.size.expect("a board with edges");
        let motion = |nth: usize, at: Entry| {
            let (x, y) = coordinates(at);
            let (far_x, far_y) = (width + 1 - x, height + 1 - y);
            let turns = [(x, y), (far_x, far_y), (y, far_x), (far_y, x)];
            square([turns, [(far_x, y), (x, far_y), (y, x), (far_y, far_x)]].concat()[nth])
        };
        let Some((symmetry, motions)) =
            chance.pick(&[None, None, Some(("rotation", 4)), Some(("symmetry", 8))])
        else {
            return family;
        };
        let keeps =
            |squares: &[Entry], nth| squares.iter().all(|at| squares.contains(&motion(nth, *at)));
        let kept = (0..motions)
            .filter(|nth| keeps(&self.squares, *nth) && keeps(&self.free(), *nth))
            .collect_vec();
        let image = |nth, entry| image(entry, &|at| motion(nth, at));
        family.up_to(symmetry, |it| {
            kept.iter()
                .map(|nth| it.iter().map(|at| image(*nth, *at)).sorted().collect())
                .collect()
        })
    }
}

pub fn place(chance: &Chance) -> Option<Family> {
    type Attacks = fn(i64, i64) -> bool;
    let pieces: [(&str, Attacks); 6] = [
        ("queens", |dx, dy| dx == 0 || dy == 0 || dx == dy),
        ("rooks", |dx, dy| dx == 0 || dy == 0),
        ("bishops", |dx, dy| dx == dy),
        ("knights", |dx, dy| dx * dy == 2),
        ("kings", |dx, dy| dx.max(dy) == 1),
        ("stones", |_, _| false),
    ];
    let (piece, attacks) = chance.pick(&pieces);
    let board = Board::sized(chance, 25);
    let number = (!chance.one_in(4)).then(|| chance.size(5));
    let is_peaceful = |placed: &[Entry]| {
        let (last, earlier) = placed.split_last().expect("a prefix is not empty");
        let (x, y) = coordinates(*last);
        earlier.iter().all(|at| {
            at < last
                && !attacks(
                    (coordinates(*at).0 - x).abs(),
                    (coordinates(*at).1 - y).abs(),
                )
        })
    };
    let all = sequences(
        number.map_or(0..=board.squares.len(), |number| number..=number),
        &board.free(),
        is_peaceful,
    )?;
    let members = all
        .into_iter()
        .map(|it| Member::new(it.clone(), Alphabet::Squares.braces(&it)));
    let text = format!(
        "place {}{piece} {}",
        number.map_or(String::new(), |n| format!("{n} ")),
        board.clauses.join(" ")
    );
    let family = Family::new(text, Alphabet::Squares, members)?;
    Some(board.perhaps_up_to(family, chance, |at, motion| motion(at)))
}

pub fn tilings(chance: &Chance) -> Option<Family> {
    fn covers(free: &[Entry]) -> Vec<Vec<Entry>> {
        let Some((&first, rest)) = free.split_first() else {
            return vec![Vec::new()];
        };
        let (x, y) = coordinates(first);
        let partners = [square((x, y + 1)), square((x + 1, y))]
            .into_iter()
            .filter(|partner| rest.contains(partner));
        let with = |partner| {
            let left = rest
                .iter()
                .copied()
                .filter(|at| *at != partner)
                .collect_vec();
            covers(&left)
                .into_iter()
                .map(move |cover| [vec![domino(first, partner)], cover].concat())
        };
        partners.flat_map(with).collect()
    }
    let board = Board::sized(chance, 24);
    let all = Some(covers(&board.free())).filter(|all| !all.is_empty() || chance.one_in(6))?;
    let members = all
        .into_iter()
        .map(|it| Member::new(it.clone(), Alphabet::Dominoes.join(&it, " ")));
    let family = Family::new(
        format!("tilings dominoes {}", board.clauses.join(" ")),
        Alphabet::Dominoes,
        members,
    )?;
    Some(board.perhaps_up_to(family, chance, |entry, motion| {
        let [one, other] = halves(entry);
        domino(motion(one), motion(other))
    }))
}
