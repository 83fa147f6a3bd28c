//! Pictures made of characters, for a terminal, a pipe or a block of Markdown. None needs colour to
//! be understood.

mod board;
mod chart;
mod graph;
mod grid;
mod line;
mod member;
mod necklace;
mod room;
mod trace;
mod venn;

use itertools::Itertools;
pub(crate) use line::Line;
pub(crate) use room::Room;

use super::style::Style;
use crate::eval::picture::{Figure, Picture};

/// The whole picture without colour, and without a last line end.
pub(crate) fn on_paper(picture: &Picture) -> String {
    lines(picture, Room::PAPER).iter().join("\n")
}

/// The caption, the figure and the notes.
pub(crate) fn lines(picture: &Picture, room: Room) -> Vec<Line> {
    let mut lines = Line::of(Style::Heading, &picture.caption).wrapped(room.columns);
    lines.extend(figure(&picture.figure, room));
    for note in &picture.notes {
        lines.extend(Line::of(Style::Aside, note).wrapped(room.columns));
    }
    lines
}

/// The figure alone. A line that could not be made to fit is cut short.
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

    const SCREEN: Room = Room {
        columns: 60,
        rows: 24,
    };

    fn on_screen(query: &str) -> String {
        let parsed = crate::syntax::parse(query, &|_| false);
        let mut shown = String::new();
        let mut sink = |report| {
            if let Report::Picture(picture) = report {
                shown = lines(&picture, SCREEN).iter().join("\n");
            }
            Ok(())
        };
        let options = Options {
            screen_rows: Some(SCREEN.rows),
            ..Options::default()
        };
        let statement = &parsed.statements[0];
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
