//! What goes on a board of characters: a heat map, a route, pieces or tiles.

use itertools::Itertools;

use super::grid::{Cell, Grid, ROOMY_CELL};
use super::line::Line;
use super::room::Room;
use crate::eval::picture::{Heat, HeatMap, Patch, Square, Stop, Tile};
use crate::render::number;
use crate::render::style::Style;

/// From few to many.
const SHADES: [&str; 4] = ["░░", "▒▒", "▓▓", "██"];
const SHADE_WIDTH: usize = 2;
/// A warmth for each of the shades.
const SAMPLE_WARMTHS: [f64; 4] = [0.0, 0.3, 0.6, 1.0];
/// The length of a number such as `1.2e9`.
const ROUNDED_LENGTH: usize = 5;
/// A square that is visited more often shows only its first and last visits.
const MOST_VISITS_LISTED: usize = 3;
const WARMTH_AT_THE_END_OF_A_ROUTE: f64 = 0.8;
const WARMTH_OF_A_PIECE: f64 = 0.3;

/// Shows exact numbers if they fit, or else rounded ones, or else shades.
pub(super) fn heat_map(map: &HeatMap, room: Room) -> Vec<Line> {
    let legend = legend(map).wrapped(room.columns);
    for longest in [usize::MAX, ROUNDED_LENGTH] {
        let grid = heat_grid(map, |heat| Cell {
            style: Style::heat(heat.warmth),
            text: number::rounded(&heat.ways, longest),
        });
        if let Some(lines) = grid.fitted(room) {
            return [lines, legend].concat();
        }
    }
    let shaded = heat_grid(map, |heat| shade(heat.warmth)).bare(SHADE_WIDTH, 0);
    [shaded, legend, scale_of_shades().wrapped(room.columns)].concat()
}

/// The grid with a cell for each count, and brackets round the squares that the query names.
fn heat_grid(map: &HeatMap, cell_of: impl Fn(&Heat) -> Cell) -> Grid<'_> {
    let mut grid = Grid::of(&map.patch);
    for heat in &map.squares {
        grid.cells.insert(heat.square, cell_of(heat));
    }
    for (square, stop) in &map.stops {
        if map.patch.avoided.contains(square) {
            continue;
        }
        let unreached = Cell::new(Style::Heading, "0");
        let cell = grid.cells.entry(*square).or_insert(unreached);
        // A shade leaves no room for brackets, so only its colour stays.
        if let Style::Solid(level) = cell.style {
            *cell = Cell::new(Style::Heat(level), "");
        }
        cell.text = bracketed(*stop, &cell.text);
    }
    grid
}

/// What the brackets and the hatching mean.
fn legend(map: &HeatMap) -> Line {
    let stops = map.stops.iter().map(|(_, stop)| *stop).dedup();
    let mut entries = stops
        .map(|stop| format!("{} {}", bracketed(stop, " "), stop.name()))
        .collect_vec();
    if !map.patch.avoided.is_empty() {
        entries.push("## avoided".to_owned());
    }
    Line::of(Style::Aside, &entries.join("   "))
}

fn bracketed(stop: Stop, text: &str) -> String {
    match stop {
        Stop::Start => format!("({text})"),
        Stop::Via => format!("<{text}>"),
        Stop::End => format!("[{text}]"),
    }
}

/// `warmth` is from 0 to 1.
fn shade(warmth: f64) -> Cell {
    let level = (warmth * SHADES.len() as f64) as usize;
    Cell::new(Style::solid(warmth), SHADES[level.min(SHADES.len() - 1)])
}

fn scale_of_shades() -> Line {
    let mut scale = Line::default();
    for cell in SAMPLE_WARMTHS.map(shade) {
        scale.push(cell.style, &cell.text);
    }
    let meaning = " few to many (the numbers need a wider screen)";
    scale.with(Style::Aside, meaning)
}

/// Each square shows after how many moves the piece is there, and where a straight move leads next.
pub(super) fn route(patch: &Patch, squares: &[Square], room: Room) -> Vec<Line> {
    let mut grid = Grid::of(patch);
    for (square, visits) in squares.iter().copied().zip(0..).into_group_map() {
        grid.cells.insert(square, visited_cell(squares, &visits));
    }
    grid.drawn(room)
}

/// `visits` are the places in the route of one square, in order. There is at least one.
fn visited_cell(route: &[Square], visits: &[usize]) -> Cell {
    let first = visits[0];
    let last = visits[visits.len() - 1];
    let moves = if visits.len() > MOST_VISITS_LISTED {
        format!("{first},…,{last}")
    } else {
        visits.iter().join(",")
    };
    let text = match route.get(last + 1) {
        None => format!("[{moves}]"),
        Some(next) if first == 0 => format!("({moves}{})", arrow(route[last], *next)),
        Some(next) => format!("{moves}{}", arrow(route[last], *next)),
    };
    let warmth = WARMTH_AT_THE_END_OF_A_ROUTE * last as f64 / route.len() as f64;
    Cell::new(Style::heat(warmth), text)
}

/// The direction of a move along a rank, a file or a diagonal. Any other move has no arrow.
fn arrow(from: Square, to: Square) -> &'static str {
    let across = to.0 - from.0;
    let up = to.1 - from.1;
    if across != 0 && up != 0 && across.abs() != up.abs() {
        return "";
    }
    match (across.signum(), up.signum()) {
        (-1, -1) => "↙",
        (-1, 0) => "←",
        (-1, 1) => "↖",
        (0, -1) => "↓",
        (0, 1) => "↑",
        (1, -1) => "↘",
        (1, 0) => "→",
        (1, 1) => "↗",
        _ => "",
    }
}

/// `letter` is the piece's initial, or `O` for a stone.
pub(super) fn pieces(patch: &Patch, letter: char, squares: &[Square], room: Room) -> Vec<Line> {
    let mut grid = Grid::of(patch);
    let sign = if letter == 'O' { '●' } else { letter };
    for square in squares {
        let piece = Cell::new(Style::heat(WARMTH_OF_A_PIECE), sign);
        grid.cells.insert(*square, piece);
    }
    grid.drawn(room)
}

/// Each tile has its tint, and its label on every square.
pub(super) fn tiles(patch: &Patch, tiles: &[Tile]) -> Vec<Line> {
    let mut grid = Grid::of(patch);
    for (number, Tile { squares, paint }) in tiles.iter().enumerate() {
        for square in squares {
            let cell = Cell::new(Style::Tint(paint.kind), &paint.label);
            grid.tiles.insert(*square, number);
            grid.cells.insert(*square, cell);
        }
    }
    grid.ruled(ROOMY_CELL)
}
