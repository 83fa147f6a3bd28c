//! Boards as shapes: a heat map, a route, pieces or tiles.

use itertools::Itertools;

use super::canvas::{Anchor, Drawing, Point, TEXT_SIZE};
use super::colour::{Colour, Paint};
use crate::eval::picture::{HeatMap, Patch, Square, Stop, Tile};
use crate::render::number;

const SIDE: f64 = 28.0;
const ROOMY_SIDE: f64 = 42.0;
const TOP_MARGIN: f64 = 2.0;
/// A route through more squares than this needs room for its lines to be followed.
const LONGEST_SHORT_ROUTE: usize = 12;
const SMALL_TEXT: f64 = 11.0;
const TINY_TEXT: f64 = 9.0;
const MOST_DIGITS: usize = 7;
const VISIT_RADIUS: f64 = 10.0;
const MOST_VISITS_LISTED: usize = 2;
const PIECE_RADIUS: f64 = 11.0;
const TILE_INSET: f64 = 2.0;

/// Each square has its count and its colour, and those that the query names have a frame.
pub(super) fn heat_map(map: &HeatMap) -> Drawing {
    let counts = map.squares.iter();
    let counts = counts
        .map(|heat| number::rounded(&heat.ways, MOST_DIGITS))
        .collect_vec();
    let side = ROOMY_SIDE.max(Drawing::widest(&counts) + TEXT_SIZE);
    let mut grid = Grid::of(&map.patch, side);
    for (heat, count) in map.squares.iter().zip(&counts) {
        grid.fill(heat.square, Colour::heat(heat.warmth));
        grid.write(heat.square, count, TEXT_SIZE, Colour::INK);
    }
    let stops = map.stops.iter().sorted_by_key(|(square, _)| *square);
    for (square, stops) in &stops.chunk_by(|(square, _)| *square) {
        let roles = stops.map(|(_, stop)| *stop).dedup();
        grid.mark_stop(square, &roles.map(Stop::name).join("/"));
    }
    grid.drawing
}

/// Each square shows after how many moves the piece is there.
pub(super) fn route(patch: &Patch, squares: &[Square], is_closed: bool) -> Drawing {
    let is_long = squares.len() > LONGEST_SHORT_ROUTE;
    let side = if is_long { ROOMY_SIDE } else { SIDE };
    let mut grid = Grid::of(patch, side);
    let centres = squares.iter().map(|square| grid.centre(*square));
    let mut points = centres.collect_vec();
    if is_closed && let Some(&start) = points.first() {
        points.push(start);
    }
    grid.drawing.stroke(points, 2.0, Colour::BLUE);
    let visits_by_square = squares.iter().zip(0..).into_group_map();
    for (square, visits) in visits_by_square.into_iter().sorted() {
        let is_end = visits.contains(&0) || visits.contains(&(squares.len() - 1));
        grid.mark_visits(*square, &visits, is_end);
    }
    grid.drawing
}

/// `letter` is the piece's initial, or `O` for a stone, which has none.
pub(super) fn pieces(patch: &Patch, letter: char, squares: &[Square]) -> Drawing {
    let mut grid = Grid::of(patch, SIDE);
    let initial = match letter {
        'O' => String::new(),
        _ => letter.to_string(),
    };
    for square in squares {
        grid.add_disc(*square, PIECE_RADIUS, Colour::BLUE);
        grid.write(*square, &initial, TEXT_SIZE, Colour::PAPER);
    }
    grid.drawing
}

/// A tile is filled twice, so that its shape in ink shows as an outline round its shape in colour.
pub(super) fn tiles(patch: &Patch, tiles: &[Tile]) -> Drawing {
    let mut grid = Grid::of(patch, SIDE);
    for Tile { squares, paint } in tiles {
        let layers = [
            (TILE_INSET, Colour::INK),
            (TILE_INSET + 1.0, Colour::tint(paint.kind)),
        ];
        for (inset, colour) in layers {
            for (one, other) in blocks(squares) {
                grid.cover(one, other, inset, colour.solid());
            }
        }
        for square in squares {
            grid.write(*square, &paint.label, SMALL_TEXT, Colour::INK);
        }
    }
    grid.drawing
}

/// The opposite corners of rectangles that cover a tile, and each edge and corner inside it.
fn blocks(squares: &[Square]) -> Vec<(Square, Square)> {
    if let [only] = squares {
        return vec![(*only, *only)];
    }
    let mut blocks = Vec::new();
    for &(x, y) in squares {
        for (far_x, far_y) in [(x + 1, y), (x, y + 1), (x + 1, y + 1)] {
            let corners = [(far_x, y), (x, far_y), (far_x, far_y)];
            if corners.iter().all(|corner| squares.contains(corner)) {
                blocks.push(((x, y), (far_x, far_y)));
            }
        }
    }
    blocks
}

/// A board that is being drawn.
struct Grid<'a> {
    patch: &'a Patch,
    /// Of one square.
    side: f64,
    /// The room on the left, for the ranks' labels.
    margin: f64,
    drawing: Drawing,
}

impl Grid<'_> {
    /// The empty board, with its labels and obstacles.
    fn of(patch: &Patch, side: f64) -> Grid<'_> {
        let end_ranks = [patch.area.low.1, patch.area.high.1].map(|y| y.to_string());
        let mut grid = Grid {
            patch,
            side,
            margin: Drawing::widest(&end_ranks) + 6.0,
            drawing: Drawing::default(),
        };
        for square in patch.area.squares() {
            grid.fill(square, background(patch, square));
        }
        grid.label_ranks();
        grid.label_files();
        grid
    }

    fn label_ranks(&mut self) {
        let area = &self.patch.area;
        for y in area.low.1..=area.high.1 {
            let (_, down) = self.centre((area.low.0, y));
            let at = (self.margin - 5.0, down);
            self.drawing
                .sized_label(at, Anchor::End, &y.to_string(), SMALL_TEXT, Colour::FAINT);
        }
    }

    /// A long label is shrunk to the width of its square.
    fn label_files(&mut self) {
        let area = &self.patch.area;
        for x in area.low.0..=area.high.0 {
            let label = self.patch.file_label(x);
            let size = SMALL_TEXT.min(self.side / Drawing::text_width(&label, 1.1));
            let (across, down) = self.centre((x, area.low.1));
            let at = (across, down + self.side / 2.0 + 0.7 * TEXT_SIZE);
            self.drawing
                .sized_label(at, Anchor::Middle, &label, size, Colour::FAINT);
        }
    }

    fn centre(&self, (x, y): Square) -> Point {
        let files_to_the_left = (x - self.patch.area.low.0) as f64;
        let ranks_above = (self.patch.area.high.1 - y) as f64;
        let across = self.margin + (files_to_the_left + 0.5) * self.side;
        let down = TOP_MARGIN + (ranks_above + 0.5) * self.side;
        (across, down)
    }

    fn fill(&mut self, square: Square, colour: Colour) {
        self.cover(square, square, 0.0, colour.outlined(Colour::RULE));
    }

    /// Fills the rectangle that two squares span, but for a border as wide as `inset`.
    fn cover(&mut self, one: Square, other: Square, inset: f64, paint: Paint) {
        let one = self.centre(one);
        let other = self.centre(other);
        let half = self.side / 2.0 - inset;
        let top_left = (one.0.min(other.0) - half, one.1.min(other.1) - half);
        let bottom_right = (one.0.max(other.0) + half, one.1.max(other.1) + half);
        self.drawing.rectangle(top_left, bottom_right, paint);
    }

    /// Writes in the middle of a square.
    fn write(&mut self, square: Square, text: &str, size: f64, ink: Colour) {
        let at = self.centre(square);
        self.drawing
            .sized_label(at, Anchor::Middle, text, size, ink);
    }

    fn add_disc(&mut self, square: Square, radius: f64, fill: Colour) {
        let paint = fill.outlined(Colour::BLUE);
        self.drawing.disc(self.centre(square), radius, paint);
    }

    /// A disc with the numbers of the first moves that reach the square. At an end it is dark.
    fn mark_visits(&mut self, square: Square, visits: &[usize], is_end: bool) {
        let (fill, ink) = if is_end {
            (Colour::BLUE, Colour::PAPER)
        } else {
            (Colour::PAPER, Colour::INK)
        };
        let mut moves = visits.iter().take(MOST_VISITS_LISTED).join(",");
        if visits.len() > MOST_VISITS_LISTED {
            moves.push('+');
        }
        let size = SMALL_TEXT.min(2.0 * VISIT_RADIUS / Drawing::text_width(&moves, 1.0));
        self.add_disc(square, VISIT_RADIUS, fill);
        self.write(square, &moves, size, ink);
    }

    /// Frames a square, and writes its role along the top.
    fn mark_stop(&mut self, square: Square, role: &str) {
        let (x, y) = self.centre(square);
        let half = self.side / 2.0 - 1.0;
        let (left, right) = (x - half, x + half);
        let (top, bottom) = (y - half, y + half);
        let mut frame = vec![(left, top), (right, top), (right, bottom), (left, bottom)];
        frame.push((left, top));
        self.drawing.stroke(frame, 2.0, Colour::BLUE);
        let ink = if self.patch.avoided.contains(&square) {
            Colour::PAPER
        } else {
            Colour::INK
        };
        let size = TINY_TEXT.min(1.9 * half / Drawing::text_width(role, 1.0));
        self.drawing
            .sized_label((x, top + 7.0), Anchor::Middle, role, size, ink);
    }
}

/// The squares are chequered, and an obstacle is black.
fn background(patch: &Patch, square: Square) -> Colour {
    if patch.avoided.contains(&square) {
        Colour::INK
    } else if (square.0 + square.1) % 2 == 0 {
        Colour::SHADE
    } else {
        Colour::PAPER
    }
}
