//! Boards in characters: a heat map, a route, pieces or dominoes on a grid.

use std::collections::HashMap;

use itertools::Itertools;

use super::Room;
use super::line::{Line, centred, set_right, widest, width};
use crate::eval::picture::{Heat, HeatMap, Patch, Square, Stop};
use crate::render::number;
use crate::render::style::Style;

/// The rows of a screen that a board leaves for the query, the caption, the labels, the notes and the next prompt.
const SPARE_ROWS: usize = 7;
const SHADES: [&str; 4] = ["░░", "▒▒", "▓▓", "██"];

struct Grid<'a> {
    patch: &'a Patch,
    cells: HashMap<Square, (Style, String)>,
    /// The other half of each domino. No line is drawn between the two.
    partners: HashMap<Square, Square>,
}

pub(super) fn heat_map(map: &HeatMap, room: Room) -> Vec<Line> {
    let grid_of = |cell: &dyn Fn(&Heat) -> (Style, String)| {
        let mut grid = Grid::of(&map.patch);
        grid.cells
            .extend(map.squares.iter().map(|heat| (heat.square, cell(heat))));
        for (square, stop) in map
            .stops
            .iter()
            .filter(|(square, _)| !map.patch.avoided.contains(square))
        {
            let (style, text) = grid
                .cells
                .entry(*square)
                .or_insert((Style::Heading, "0".to_owned()));
            if let Style::Solid(level) = *style {
                (*style, *text) = (Style::Heat(level), String::new());
            }
            let [open, close] = brackets(*stop);
            *text = format!("{open}{text}{close}");
        }
        grid
    };
    let numbered = |digits| {
        grid_of(&|heat| {
            (
                Style::heat(heat.warmth),
                number::rounded(&heat.ways, digits),
            )
        })
    };
    let stops = map.stops.iter().map(|(_, stop)| *stop).dedup().map(|stop| {
        let [open, close] = brackets(stop);
        format!("{open} {close} {}", stop.name())
    });
    let avoided = (!map.patch.avoided.is_empty()).then(|| "## avoided".to_owned());
    let key = Line::of(Style::Aside, &stops.chain(avoided).join("   ")).folded(room.columns);
    if let Some(lines) = [usize::MAX, 5]
        .into_iter()
        .find_map(|digits| numbered(digits).fitted(room))
    {
        return [lines, key].concat();
    }
    let shade = |warmth: f64| {
        (
            Style::solid(warmth),
            SHADES[((warmth * 4.0) as usize).min(3)].to_owned(),
        )
    };
    let scale = [0.0, 0.3, 0.6, 1.0]
        .map(shade)
        .iter()
        .fold(Line::default(), |line, (style, text)| {
            line.with(*style, text)
        });
    let scale = scale.with(
        Style::Aside,
        " few to many (the numbers need a wider screen)",
    );
    [
        grid_of(&|heat| shade(heat.warmth)).bare(2, 0),
        key,
        scale.folded(room.columns),
    ]
    .concat()
}

fn brackets(stop: Stop) -> [char; 2] {
    match stop {
        Stop::Start => ['(', ')'],
        Stop::Via => ['<', '>'],
        Stop::End => ['[', ']'],
    }
}

/// Each square shows after how many moves the piece is there, and where a straight move leads next.
pub(super) fn route(patch: &Patch, squares: &[Square], room: Room) -> Vec<Line> {
    let mut grid = Grid::of(patch);
    for (square, visits) in squares.iter().copied().zip(0..).into_group_map() {
        let last = visits[visits.len() - 1];
        let moves = if visits.len() > 3 {
            format!("{},…,{last}", visits[0])
        } else {
            visits.iter().join(",")
        };
        let onward = squares
            .get(last + 1)
            .map_or("", |next| arrow((next.0 - square.0, next.1 - square.1)));
        let text = match (visits[0] == 0, last + 1 == squares.len()) {
            (_, true) => format!("[{moves}]"),
            (true, _) => format!("({moves}{onward})"),
            _ => format!("{moves}{onward}"),
        };
        grid.cells.insert(
            square,
            (Style::heat(0.8 * last as f64 / squares.len() as f64), text),
        );
    }
    grid.drawn(room)
}

fn arrow((dx, dy): Square) -> &'static str {
    const ARROWS: [[&str; 3]; 3] = [["↙", "←", "↖"], ["↓", "", "↑"], ["↘", "→", "↗"]];
    let is_straight = dx == 0 || dy == 0 || dx.abs() == dy.abs();
    if is_straight {
        ARROWS[(dx.signum() + 1) as usize][(dy.signum() + 1) as usize]
    } else {
        ""
    }
}

pub(super) fn pieces(patch: &Patch, letter: char, squares: &[Square], room: Room) -> Vec<Line> {
    let mut grid = Grid::of(patch);
    let sign = if letter == 'O' { '●' } else { letter };
    grid.cells.extend(
        squares
            .iter()
            .map(|square| (*square, (Style::heat(0.3), sign.to_string()))),
    );
    grid.drawn(room)
}

pub(super) fn dominoes(patch: &Patch, dominoes: &[(Square, Square)]) -> Vec<Line> {
    let mut grid = Grid::of(patch);
    for (half, other) in dominoes
        .iter()
        .flat_map(|(one, other)| [(*one, *other), (*other, *one)])
    {
        grid.partners.insert(half, other);
        grid.cells.insert(
            half,
            (Style::Tint(usize::from(half.0 == other.0)), String::new()),
        );
    }
    grid.ruled(3)
}

impl Grid<'_> {
    fn of(patch: &Patch) -> Grid<'_> {
        Grid {
            patch,
            cells: HashMap::new(),
            partners: HashMap::new(),
        }
    }

    fn files(&self) -> std::ops::RangeInclusive<i128> {
        self.patch.area.low.0..=self.patch.area.high.0
    }

    fn ranks(&self) -> impl Iterator<Item = i128> + use<> {
        (self.patch.area.low.1..=self.patch.area.high.1).rev()
    }

    fn margin(&self) -> usize {
        self.ranks()
            .map(|rank| rank.to_string().len())
            .max()
            .unwrap_or(0)
            + 1
    }

    fn narrowest_cell(&self) -> usize {
        let labels = self
            .files()
            .map(|file| self.patch.file_label(file))
            .collect_vec();
        widest(self.cells.values().map(|(_, text)| text).chain(&labels))
    }

    fn drawn(&self, room: Room) -> Vec<Line> {
        self.fitted(room)
            .unwrap_or_else(|| self.bare(self.narrowest_cell(), 1))
    }

    /// With lines between the squares if there is room for them.
    fn fitted(&self, room: Room) -> Option<Vec<Line>> {
        let (files, ranks) = (
            self.patch.area.width() as usize,
            self.patch.area.height() as usize,
        );
        let fits = |cell: usize| self.margin() + files * (cell + 1) < room.columns;
        let (least, padded) = (self.narrowest_cell(), self.narrowest_cell().max(3));
        if fits(padded) && 2 * ranks + SPARE_ROWS <= room.rows {
            return Some(self.ruled(padded));
        }
        [padded, least]
            .into_iter()
            .find(|cell| fits(*cell))
            .map(|cell| self.bare(cell, 1))
    }

    fn cell(&self, square: Square, columns: usize, blank: &str) -> (Style, String) {
        match self.cells.get(&square) {
            Some((style, text)) => (*style, centred(text, columns)),
            None if self.patch.avoided.contains(&square) => (Style::Plain, "#".repeat(columns)),
            None => (Style::Aside, centred(blank, columns)),
        }
    }

    fn rank_label(&self, label: &str) -> Line {
        Line::of(
            Style::Aside,
            &set_right(&format!("{label} "), self.margin()),
        )
    }

    /// A label that would touch the one before it is left out.
    fn file_labels(&self, start: usize, columns: usize, gap: usize) -> Line {
        let mut line = Line::default();
        for (at, label) in self
            .files()
            .map(|file| self.patch.file_label(file))
            .enumerate()
        {
            let column =
                start + at * (columns + gap) + columns.saturating_sub(width(&label)).div_ceil(2);
            if column > line.width() {
                line.pad_to(column);
                line.push(Style::Aside, &label);
            }
        }
        line
    }

    fn bare(&self, columns: usize, gap: usize) -> Vec<Line> {
        let rank = |y: i128| {
            let cells = self.files().map(|x| self.cell((x, y), columns, "·"));
            cells.fold(self.rank_label(&y.to_string()), |line, (style, text)| {
                line.with(style, &(text + &" ".repeat(gap)))
            })
        };
        self.ranks()
            .map(rank)
            .chain([self.file_labels(self.margin(), columns, gap)])
            .collect()
    }

    fn has_wall(&self, one: Square, other: Square) -> bool {
        (self.patch.area.contains(one) || self.patch.area.contains(other))
            && self.partners.get(&one) != Some(&other)
    }

    fn ruled(&self, columns: usize) -> Vec<Line> {
        let mut lines = vec![self.rule_above(self.patch.area.high.1, columns)];
        for y in self.ranks() {
            let mut line = self.rank_label(&y.to_string());
            for x in self.files() {
                let (style, text) = self.cell((x, y), columns, "");
                let line_so_far = match self.has_wall((x - 1, y), (x, y)) {
                    true => line.with(Style::Aside, "│"),
                    false => line.with(style, " "),
                };
                line = line_so_far.with(style, &text);
            }
            lines.extend([
                line.with(Style::Aside, "│"),
                self.rule_above(y - 1, columns),
            ]);
        }
        lines.push(self.file_labels(self.margin() + 1, columns, 1));
        lines
    }

    fn rule_above(&self, y: i128, columns: usize) -> Line {
        /// By which of its arms a crossing has: 1 up, 2 down, 4 left and 8 right.
        const CROSSINGS: [&str; 16] = [
            " ", "│", "│", "│", "─", "┘", "┐", "┤", "─", "└", "┌", "├", "─", "┴", "┬", "┼",
        ];
        let mut line = self.rank_label("");
        for x in self.patch.area.low.0..=self.patch.area.high.0 + 1 {
            let [above_left, above, left, here] = [(x - 1, y + 1), (x, y + 1), (x - 1, y), (x, y)];
            let arms = [
                (above_left, above),
                (left, here),
                (above_left, left),
                (above, here),
            ];
            let arms = arms.map(|(one, other)| self.has_wall(one, other));
            line.push(
                Style::Aside,
                CROSSINGS[arms
                    .iter()
                    .rfold(0, |index, arm| 2 * index + usize::from(*arm))],
            );
            if arms[3] {
                line.push(Style::Aside, &"─".repeat(columns));
            } else if let Some((style, _)) = self.cells.get(&here) {
                line.push(*style, &" ".repeat(columns));
            }
        }
        line
    }
}
