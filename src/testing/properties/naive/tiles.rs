//! `tilings` by drawn tiles, which may have colours.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::boards::Board;
use super::{Alphabet, Chance, Count, Entry, Family, Member, coordinates, square};

const DRAWINGS: [&str; 7] = ["#", "##", "##", "###", "##/#.", "##/##", ".##/##."];
const COLOURS: [&str; 2] = ["red", "blue"];

/// A tile where it lies. An entry is an index into the ascending list of these.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Laid {
    squares: Vec<Entry>,
    colour: Option<usize>,
}

pub fn tilings(chance: &Chance) -> Option<Family> {
    let board = Board::sized(chance, 12);
    let drawings = [chance.pick(&DRAWINGS), chance.pick(&DRAWINGS)];
    let is_coloured = chance.one_in(2);
    let mut tiles = Vec::new();
    let mut laid = BTreeSet::new();
    for (at, drawing) in drawings.into_iter().enumerate() {
        let colour = is_coloured.then_some(at);
        let label = colour.map_or(String::new(), |at| format!("{}: ", COLOURS[at]));
        tiles.push(format!("{label}\"{drawing}\""));
        let places = places(drawing, &board).into_iter();
        laid.extend(places.map(|squares| Laid { squares, colour }));
    }
    let laid = laid.into_iter().collect_vec();
    let all =
        Some(covers(&board.free(), &laid)).filter(|all| !all.is_empty() || chance.one_in(6))?;
    let alphabet = Alphabet::Names(laid.iter().map(Laid::printed).collect());
    let members = all
        .iter()
        .map(|it| Member::new(it.clone(), alphabet.join(it, " ")));
    let text = format!(
        "tilings {{{}}} {}",
        tiles.join(", "),
        board.clauses.join(" ")
    );

    let mut counts = vec![Count::new("size", |it| it.len() as i64)];
    let mut count = |text: &str, holds: fn(&Laid) -> bool| {
        let wanted = laid.iter().map(holds).collect_vec();
        let is_wanted = move |at: &Entry| i64::from(wanted[*at as usize]);
        counts.push(Count::new(text, move |it| it.iter().map(&is_wanted).sum()));
    };
    if is_coloured {
        count("count(red)", |tile| tile.colour == Some(0));
        count("count(t in it: t in blue)", |tile| tile.colour == Some(1));
    } else {
        count("count(t in it: size(t) = 2)", |tile| {
            tile.squares.len() == 2
        });
        count("count(t in it: size(t) = 2 and a1 in t)", |tile| {
            tile.squares.len() == 2 && tile.squares[0] == square((1, 1))
        });
    }
    let family = Family {
        counts,
        ..Family::new(text, alphabet.clone(), members)?
    };
    Some(board.perhaps_up_to(family, chance, |entry, motion| {
        let tile = &laid[entry as usize];
        let image = Laid {
            squares: tile.squares.iter().map(|at| motion(*at)).sorted().collect(),
            colour: tile.colour,
        };
        laid.binary_search(&image).expect("an image") as Entry
    }))
}

impl Laid {
    fn printed(&self) -> String {
        let squares = Alphabet::Squares.join(&self.squares, "-");
        match self.colour {
            Some(colour) => format!("({},{squares})", COLOURS[colour]),
            None => squares,
        }
    }
}

/// The free squares that a tile can cover, turned and flipped in every way.
fn places(drawing: &str, board: &Board) -> Vec<Vec<Entry>> {
    let mut cells = Vec::new();
    for (row, y) in drawing.split('/').zip(0..) {
        let filled = row.chars().zip(0..).filter(|(mark, _)| *mark == '#');
        cells.extend(filled.map(|(_, x)| (x, y)));
    }
    let (first_x, first_y): (i64, i64) = cells[0];
    let mut places = Vec::new();
    for (origin, swaps, across, up) in iproduct!(board.free(), [false, true], [1, -1], [1, -1]) {
        let (left, bottom) = coordinates(origin);
        let steps = cells.iter().map(|(x, y)| (x - first_x, y - first_y));
        let steps = steps.map(|(x, y)| if swaps { (y, x) } else { (x, y) });
        let squares = steps.map(|(x, y)| square((left + across * x, bottom + up * y)));
        places.push(squares.sorted().collect_vec());
    }
    places.retain(|squares| squares.iter().all(|at| board.is_free(*at)));
    places
}

fn covers(free: &[Entry], laid: &[Laid]) -> Vec<Vec<Entry>> {
    let Some(first) = free.first() else {
        return vec![Vec::new()];
    };
    let mut all = Vec::new();
    for (entry, Laid { squares, .. }) in (0..).zip(laid) {
        if squares[0] == *first && squares.iter().all(|at| free.contains(at)) {
            let left = free.iter().copied().filter(|at| !squares.contains(at));
            let rests = covers(&left.collect_vec(), laid).into_iter();
            all.extend(rests.map(|rest| [vec![entry], rest].concat()));
        }
    }
    all
}
