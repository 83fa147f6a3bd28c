//! A board in characters, with its labels, and with or without lines between its squares.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::line::{Line, centred, set_right, widest, width};
use super::room::Room;
use crate::eval::picture::{Patch, Square};
use crate::render::style::Style;

/// The width at which a square looks square.
pub(super) const ROOMY_CELL: usize = 3;
/// The rows of a screen that a board leaves for the query, the caption, the labels, the notes and
/// the next prompt.
const SPARE_ROWS: usize = 7;

pub(super) struct Grid<'a> {
    patch: &'a Patch,
    pub cells: HashMap<Square, Cell>,
    /// The number of the tile on each square. No line is drawn within a tile.
    pub tiles: HashMap<Square, usize>,
}

/// What one square shows.
pub(super) struct Cell {
    pub style: Style,
    pub text: String,
}

impl Cell {
    pub fn new(style: Style, text: impl Into<String>) -> Cell {
        let text = text.into();
        Cell { style, text }
    }
}

impl Grid<'_> {
    /// The empty board.
    pub fn of(patch: &Patch) -> Grid<'_> {
        Grid {
            patch,
            cells: HashMap::new(),
            tiles: HashMap::new(),
        }
    }

    /// The best drawing that fits, or else the narrowest.
    pub fn drawn(&self, room: Room) -> Vec<Line> {
        self.fitted(room)
            .unwrap_or_else(|| self.bare(self.narrowest_cell(), 1))
    }

    /// With lines between the squares if there is room for them. None if even a bare grid is too
    /// wide.
    pub fn fitted(&self, room: Room) -> Option<Vec<Line>> {
        let files = self.files().count();
        let ranks = self.ranks().count();
        let fits = |cell_width: usize| self.margin() + files * (cell_width + 1) < room.columns;
        let narrowest = self.narrowest_cell();
        let roomy = narrowest.max(ROOMY_CELL);
        if fits(roomy) && 2 * ranks + SPARE_ROWS <= room.rows {
            return Some(self.ruled(roomy));
        }
        let cell_width = [roomy, narrowest].into_iter().find(|width| fits(*width))?;
        Some(self.bare(cell_width, 1))
    }

    /// Without lines, and with `gap` spaces between the squares.
    pub fn bare(&self, cell_width: usize, gap: usize) -> Vec<Line> {
        let mut lines = Vec::new();
        for y in self.ranks() {
            let mut line = self.rank_label(&y.to_string());
            for x in self.files() {
                let cell = self.padded_cell((x, y), cell_width, "·");
                line.push(cell.style, &(cell.text + &" ".repeat(gap)));
            }
            lines.push(line);
        }
        lines.push(self.file_labels(self.margin(), cell_width, gap));
        lines
    }

    /// With lines between the squares.
    pub fn ruled(&self, cell_width: usize) -> Vec<Line> {
        let mut lines = vec![self.rule_above(self.patch.area.high.1, cell_width)];
        for y in self.ranks() {
            let mut line = self.rank_label(&y.to_string());
            for x in self.files() {
                let cell = self.padded_cell((x, y), cell_width, "");
                if self.has_wall((x - 1, y), (x, y)) {
                    line.push(Style::Aside, "│");
                } else {
                    line.push(cell.style, " ");
                }
                line.push(cell.style, &cell.text);
            }
            lines.push(line.with(Style::Aside, "│"));
            lines.push(self.rule_above(y - 1, cell_width));
        }
        lines.push(self.file_labels(self.margin() + 1, cell_width, 1));
        lines
    }

    /// From left to right.
    fn files(&self) -> RangeInclusive<i128> {
        self.patch.area.low.0..=self.patch.area.high.0
    }

    /// From top to bottom.
    fn ranks(&self) -> impl Iterator<Item = i128> + use<> {
        (self.patch.area.low.1..=self.patch.area.high.1).rev()
    }

    /// The width of the ranks' labels, with the space after them.
    fn margin(&self) -> usize {
        let widths = self.ranks().map(|rank| rank.to_string().len());
        widths.fold(0, usize::max) + 1
    }

    /// The least width that holds every cell and every file's label.
    fn narrowest_cell(&self) -> usize {
        let labels = self.files().map(|x| self.patch.file_label(x)).collect_vec();
        widest(self.cells.values().map(|cell| &cell.text).chain(&labels))
    }

    /// A square's text at its full width. An empty square shows `blank`.
    fn padded_cell(&self, square: Square, cell_width: usize, blank: &str) -> Cell {
        if let Some(cell) = self.cells.get(&square) {
            return Cell::new(cell.style, centred(&cell.text, cell_width));
        }
        if self.patch.avoided.contains(&square) {
            return Cell::new(Style::Plain, "#".repeat(cell_width));
        }
        Cell::new(Style::Aside, centred(blank, cell_width))
    }

    fn rank_label(&self, label: &str) -> Line {
        let padded = set_right(&format!("{label} "), self.margin());
        Line::of(Style::Aside, &padded)
    }

    /// A label that would touch the one before it is left out.
    fn file_labels(&self, start: usize, cell_width: usize, gap: usize) -> Line {
        let mut line = Line::default();
        for (at, x) in self.files().enumerate() {
            let label = self.patch.file_label(x);
            let indent = cell_width.saturating_sub(width(&label)).div_ceil(2);
            let column = start + at * (cell_width + gap) + indent;
            if column > line.width() {
                line.pad_to(column);
                line.push(Style::Aside, &label);
            }
        }
        line
    }

    /// Whether a line is drawn between two neighbouring squares.
    fn has_wall(&self, one: Square, other: Square) -> bool {
        let touches_board = self.patch.area.contains(one) || self.patch.area.contains(other);
        let tile = self.tiles.get(&one);
        touches_board && (tile.is_none() || tile != self.tiles.get(&other))
    }

    /// The line between rank `y` and the one above it.
    fn rule_above(&self, y: i128, cell_width: usize) -> Line {
        let mut line = self.rank_label("");
        for x in self.patch.area.low.0..=self.patch.area.high.0 + 1 {
            line.push(Style::Aside, self.top_left_corner((x, y)));
            if self.has_wall((x, y + 1), (x, y)) {
                line.push(Style::Aside, &"─".repeat(cell_width));
            } else if let Some(cell) = self.cells.get(&(x, y)) {
                line.push(cell.style, &" ".repeat(cell_width));
            }
        }
        line
    }

    /// The character in which the walls meet at that corner of a square.
    fn top_left_corner(&self, (x, y): Square) -> &'static str {
        let arm = |one, other| self.has_wall(one, other);
        let up = arm((x - 1, y + 1), (x, y + 1));
        let down = arm((x - 1, y), (x, y));
        let left = arm((x - 1, y + 1), (x - 1, y));
        let right = arm((x, y + 1), (x, y));
        crossing([up, down, left, right])
    }
}

/// The character with arms up, down, left and right, or some of them.
pub(super) fn crossing(arms: [bool; 4]) -> &'static str {
    /// By the sum of its arms: 1 up, 2 down, 4 left and 8 right.
    const CROSSINGS: [&str; 16] = [
        " ", "│", "│", "│", "─", "┘", "┐", "┤", "─", "└", "┌", "├", "─", "┴", "┬", "┼",
    ];
    let [up, down, left, right] = arms.map(usize::from);
    CROSSINGS[up + 2 * down + 4 * left + 8 * right]
}
