//! Pictures made of characters, for a terminal, a pipe or a block of Markdown. None needs colour to be understood.

mod board;
mod chart;
mod line;
mod member;
mod trace;

use itertools::Itertools;
pub(crate) use line::Line;

use super::style::{self, Style};
use crate::eval::picture::{Figure, Picture};

/// The columns and rows that a picture should fit in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub columns: usize,
    pub rows: usize,
}

impl Room {
    /// Off a terminal, no number is shortened to save room.
    pub const PAPER: Room = Room {
        columns: usize::MAX,
        rows: usize::MAX,
    };

    pub fn of_screen() -> Room {
        let (columns, rows) = style::screen_size();
        Room { columns, rows }
    }

    /// How wide prose, bars and rows of members may be.
    pub fn measure(self) -> usize {
        if self.columns == usize::MAX {
            80
        } else {
            self.columns.min(120)
        }
    }
}

/// The whole picture without colour, and without a last line end.
pub(crate) fn on_paper(picture: &Picture) -> String {
    lines(picture, Room::PAPER).iter().join("\n")
}

/// The caption, the figure and the notes.
pub(crate) fn lines(picture: &Picture, room: Room) -> Vec<Line> {
    let prose = |style, text: &str| Line::of(style, text).folded(room.columns);
    let notes = picture
        .notes
        .iter()
        .flat_map(|note| prose(Style::Aside, note));
    prose(Style::Heading, &picture.caption)
        .into_iter()
        .chain(figure(&picture.figure, room))
        .chain(notes)
        .collect()
}

pub(super) fn figure(figure: &Figure, room: Room) -> Vec<Line> {
    let lines = match figure {
        Figure::HeatMap(map) => board::heat_map(map, room),
        Figure::Members(panels) => member::gallery(panels, room),
        Figure::Bars(chart) => chart::bars(chart, room),
        Figure::Triangle(triangle) => chart::triangle(triangle, room),
        Figure::Trace(trace) => trace::tree(trace, room),
    };
    lines
        .into_iter()
        .map(|line| line.clipped(room.columns))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::report::{Options, Report};
    use crate::eval::{Names, execute};

    fn on_screen(query: &str) -> String {
        let (statement, mut shown) = (
            &crate::syntax::parse(query, &|_| false).statements[0],
            String::new(),
        );
        let mut sink = |report| {
            if let Report::Picture(picture) = report {
                shown = lines(
                    &picture,
                    Room {
                        columns: 60,
                        rows: 24,
                    },
                )
                .iter()
                .join("\n");
            }
            Ok(())
        };
        let options = Options {
            screen_rows: Some(24),
            ..Options::default()
        };
        execute(statement, query, &mut Names::default(), &options, &mut sink).unwrap();
        shown
    }

    #[test]
    fn pictures_fit_a_small_screen() {
        let queries = [
            "show paths lattice (0,0) -> (8,8)",
            "show paths lattice (0,0) -> (14,12)",
            "show C(n, k) for n in 0..16, k in 0..n",
            "show a^b for a in 2..3, b in 1..30",
            "show 10^n for n in 29..30",
            "trace perm 4 where fixed = 0",
        ];
        let shown = queries.map(on_screen).join("\n\n");
        assert!(shown.lines().all(|line| line::width(line) <= 60), "{shown}");
        insta::assert_snapshot!(shown);
    }
}
