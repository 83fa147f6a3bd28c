//! A Venn diagram in characters, with a box for each set. The boxes lie on a small table of cells.

use std::ops::Range;

use super::grid::crossing;
use super::line::{Line, centred, widest};
use crate::eval::picture::Venn;
use crate::render::style::Style;

/// A column and a row of the table, from 0.
type Place = (usize, usize);

struct Plan {
    /// The table has so many columns, and as many rows.
    side: usize,
    /// The columns and the rows of each set's box. No two have an edge in common.
    boxes: &'static [(Range<usize>, Range<usize>)],
    names: &'static [Place],
    sizes: &'static [Place],
}

const TWO_SETS: Plan = Plan {
    side: 3,
    boxes: &[(0..2, 0..2), (1..3, 1..3)],
    names: &[(0, 0), (2, 2)],
    sizes: &[(0, 1), (2, 1), (1, 1), (0, 2)],
};

const THREE_SETS: Plan = Plan {
    side: 5,
    boxes: &[(0..3, 0..3), (2..5, 1..4), (1..4, 2..5)],
    names: &[(0, 0), (4, 1), (1, 4)],
    sizes: &[
        (0, 1),
        (4, 2),
        (2, 1),
        (2, 4),
        (1, 2),
        (3, 2),
        (2, 2),
        (4, 4),
    ],
};

pub(super) fn venn(diagram: &Venn) -> Vec<Line> {
    let plan = if diagram.sets.len() == 2 {
        TWO_SETS
    } else {
        THREE_SETS
    };
    let cell_width = widest(diagram.sets.iter().chain(&diagram.sizes)) + 2;
    let mut lines = Vec::new();
    for row in 0..plan.side {
        lines.push(plan.rule_above(row, cell_width));
        lines.push(plan.cells(diagram, row, cell_width));
    }
    lines.push(plan.rule_above(plan.side, cell_width));
    lines
}

impl Plan {
    fn has_edge_above(&self, (column, row): Place) -> bool {
        let mut boxes = self.boxes.iter();
        boxes.any(|(columns, rows)| {
            columns.contains(&column) && [rows.start, rows.end].contains(&row)
        })
    }

    fn has_edge_before(&self, (column, row): Place) -> bool {
        let mut boxes = self.boxes.iter();
        boxes.any(|(columns, rows)| {
            rows.contains(&row) && [columns.start, columns.end].contains(&column)
        })
    }

    fn rule_above(&self, row: usize, cell_width: usize) -> Line {
        let mut rule = String::new();
        for column in 0..=self.side {
            let goes_on = self.has_edge_above((column, row));
            rule += crossing([
                row > 0 && self.has_edge_before((column, row - 1)),
                self.has_edge_before((column, row)),
                column > 0 && self.has_edge_above((column - 1, row)),
                goes_on,
            ]);
            rule += &if goes_on { "─" } else { " " }.repeat(cell_width);
        }
        Line::of(Style::Aside, rule.trim_end())
    }

    fn cells(&self, diagram: &Venn, row: usize, cell_width: usize) -> Line {
        let names = self.names.iter().zip(&diagram.sets);
        let sizes = self.sizes.iter().zip(&diagram.sizes);
        let mut line = Line::default();
        for column in 0..=self.side {
            let start = column * (cell_width + 1);
            if self.has_edge_before((column, row)) {
                line.pad_to(start);
                line.push(Style::Aside, "│");
            }
            for (style, mut texts) in [
                (Style::Heading, names.clone()),
                (Style::Number, sizes.clone()),
            ] {
                if let Some((_, text)) = texts.find(|(place, _)| **place == (column, row)) {
                    line.pad_to(start + 1);
                    line.push(style, centred(text, cell_width).trim_end());
                }
            }
        }
        line
    }
}
