//! The measures of a grid, each of which is a list of lists of the entries at set positions.

use itertools::Itertools;

use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::value::ListStyle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Lines {
    Rows,
    Columns,
    Diagonals,
    Neighbours,
}

impl Lines {
    /// How each is printed.
    pub fn style(self) -> ListStyle {
        match self {
            Lines::Neighbours => ListStyle::Pair,
            _ => ListStyle::Brackets,
        }
    }
}

impl Grid {
    /// The positions, from 0, along each line.
    pub fn positions(self, lines: Lines) -> Result<Vec<Vec<usize>>> {
        const BYTES_OF_A_CELL: f64 = 2000.0;
        let Grid { width, height } = self;
        let cells = (width * height).max(width).max(height);
        budget::reserve(cells as f64 * BYTES_OF_A_CELL, "the lines of this grid")?;
        let line = |first: usize, step: usize, length: usize| {
            (0..length).map(|at| first + at * step).collect_vec()
        };
        Ok(match lines {
            Lines::Rows => (0..height).map(|row| line(row * width, 1, width)).collect(),
            Lines::Columns => (0..width).map(|first| line(first, width, height)).collect(),
            Lines::Diagonals if width != height => {
                let message =
                    format!("only a square grid has long diagonals, and this is {width}x{height}");
                return Err(Fault::mistake(message));
            }
            Lines::Diagonals => {
                let last = width.saturating_sub(1);
                vec![line(0, width + 1, width), line(last, last, width)]
            }
            Lines::Neighbours => {
                let mut pairs = Vec::new();
                for cell in 0..width * height {
                    if (cell + 1) % width != 0 {
                        pairs.push(vec![cell, cell + 1]);
                    }
                    if cell / width + 1 < height {
                        pairs.push(vec![cell, cell + width]);
                    }
                }
                pairs
            }
        })
    }
}
