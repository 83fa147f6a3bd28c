//! Boards as shapes: a heat map, a route, pieces or dominoes.

use itertools::Itertools;

use super::{Anchor, Colour, Drawing, Point, TEXT_SIZE};
use crate::eval::picture::{HeatMap, Patch, Square, Stop};
use crate::render::number;

const SIDE: f64 = 28.0;
const ROOMY_SIDE: f64 = 42.0;
/// A route through more squares than this needs room for its lines to be followed.
const CROWD: usize = 12;
const SMALL_TEXT: f64 = 11.0;
const MOST_DIGITS: usize = 7;

struct Grid<'a> {
    patch: &'a Patch,
    side: f64,
    margin: f64,
    drawing: Drawing,
}

pub(super) fn heat_map(map: &HeatMap) -> Drawing {
    let numbers = map
        .squares
        .iter()
        .map(|heat| number::rounded(&heat.ways, MOST_DIGITS))
        .collect_vec();
    let mut grid = Grid::of(&map.patch, ROOMY_SIDE.max(Drawing::widest(&numbers) + 14.0));
    for (heat, number) in map.squares.iter().zip(&numbers) {
        grid.cover(
            heat.square,
            heat.square,
            0.0,
            Colour::heat(heat.warmth),
            Colour::RULE,
        );
        grid.drawing.label(
            grid.centre(heat.square),
            Anchor::Middle,
            number,
            Colour::INK,
        );
    }
    for (square, stops) in &map
        .stops
        .iter()
        .sorted_by_key(|(square, _)| *square)
        .chunk_by(|(square, _)| *square)
    {
        grid.mark_stop(
            square,
            &stops
                .map(|(_, stop)| *stop)
                .dedup()
                .map(Stop::name)
                .join("/"),
        );
    }
    grid.drawing
}

/// Each square shows after how many moves the piece is there.
pub(super) fn route(patch: &Patch, squares: &[Square], is_closed: bool) -> Drawing {
    let mut grid = Grid::of(
        patch,
        if squares.len() > CROWD {
            ROOMY_SIDE
        } else {
            SIDE
        },
    );
    let points = squares
        .iter()
        .chain(squares.first().filter(|_| is_closed))
        .map(|square| grid.centre(*square));
    grid.drawing.stroke(points.collect(), 2.0, Colour::BLUE);
    for (square, visits) in squares
        .iter()
        .zip(0..)
        .into_group_map()
        .into_iter()
        .sorted()
    {
        let is_end = visits.contains(&0) || visits.contains(&(squares.len() - 1));
        let (fill, ink) = if is_end {
            (Colour::BLUE, Colour::PAPER)
        } else {
            (Colour::PAPER, Colour::INK)
        };
        let moves = visits.iter().take(2).join(",") + if visits.len() > 2 { "+" } else { "" };
        let size = SMALL_TEXT.min(20.0 / Drawing::text_width(&moves, 1.0));
        grid.drawing
            .disc(grid.centre(*square), 10.0, fill, Colour::BLUE);
        grid.drawing
            .sized_label(grid.centre(*square), Anchor::Middle, &moves, size, ink);
    }
    grid.drawing
}

pub(super) fn pieces(patch: &Patch, letter: char, squares: &[Square]) -> Drawing {
    let mut grid = Grid::of(patch, SIDE);
    let initial = if letter == 'O' {
        String::new()
    } else {
        letter.to_string()
    };
    for square in squares {
        grid.drawing
            .disc(grid.centre(*square), 11.0, Colour::BLUE, Colour::BLUE);
        grid.drawing.label(
            grid.centre(*square),
            Anchor::Middle,
            &initial,
            Colour::PAPER,
        );
    }
    grid.drawing
}

pub(super) fn dominoes(patch: &Patch, dominoes: &[(Square, Square)]) -> Drawing {
    let mut grid = Grid::of(patch, SIDE);
    for (one, other) in dominoes {
        grid.cover(
            *one,
            *other,
            2.0,
            Colour::tint(usize::from(one.0 == other.0)),
            Colour::INK,
        );
    }
    grid.drawing
}

impl Grid<'_> {
    /// The empty board, with its labels and obstacles.
    fn of(patch: &Patch, side: f64) -> Grid<'_> {
        let (low, high) = (patch.area.low, patch.area.high);
        let margin = Drawing::widest(&[low.1.to_string(), high.1.to_string()]) + 6.0;
        let mut grid = Grid {
            patch,
            side,
            margin,
            drawing: Drawing::default(),
        };
        for square in patch.area.squares() {
            let fill = match (square.0 + square.1) % 2 {
                _ if patch.avoided.contains(&square) => Colour::INK,
                0 => Colour::SHADE,
                _ => Colour::PAPER,
            };
            grid.cover(square, square, 0.0, fill, Colour::RULE);
        }
        for y in low.1..=high.1 {
            let at = (margin - 5.0, grid.centre((low.0, y)).1);
            grid.drawing
                .sized_label(at, Anchor::End, &y.to_string(), SMALL_TEXT, Colour::FAINT);
        }
        for x in low.0..=high.0 {
            let (label, (across, down)) = (patch.file_label(x), grid.centre((x, low.1)));
            let size = SMALL_TEXT.min(side / Drawing::text_width(&label, 1.1));
            let at = (across, down + side / 2.0 + 0.7 * TEXT_SIZE);
            grid.drawing
                .sized_label(at, Anchor::Middle, &label, size, Colour::FAINT);
        }
        grid
    }

    fn centre(&self, (x, y): Square) -> Point {
        let (across, down) = (
            (x - self.patch.area.low.0) as f64,
            (self.patch.area.high.1 - y) as f64,
        );
        (
            self.margin + (across + 0.5) * self.side,
            2.0 + (down + 0.5) * self.side,
        )
    }

    /// Fills the rectangle that two squares span.
    fn cover(&mut self, one: Square, other: Square, inset: f64, fill: Colour, outline: Colour) {
        let (one, other, half) = (
            self.centre(one),
            self.centre(other),
            self.side / 2.0 - inset,
        );
        let top_left = (one.0.min(other.0) - half, one.1.min(other.1) - half);
        self.drawing.rectangle(
            top_left,
            (one.0.max(other.0) + half, one.1.max(other.1) + half),
            fill,
            outline,
        );
    }

    fn mark_stop(&mut self, square: Square, name: &str) {
        let ((x, y), half) = (self.centre(square), self.side / 2.0 - 1.0);
        let corners = [
            (-1.0, -1.0),
            (1.0, -1.0),
            (1.0, 1.0),
            (-1.0, 1.0),
            (-1.0, -1.0),
        ];
        self.drawing.stroke(
            corners
                .map(|(dx, dy)| (x + dx * half, y + dy * half))
                .into(),
            2.0,
            Colour::BLUE,
        );
        let ink = if self.patch.avoided.contains(&square) {
            Colour::PAPER
        } else {
            Colour::INK
        };
        let size = (1.9 * half / Drawing::text_width(name, 1.0)).min(9.0);
        self.drawing
            .sized_label((x, y - half + 7.0), Anchor::Middle, name, size, ink);
    }
}
