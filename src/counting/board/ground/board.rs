//! A board or the plane, and the squares that are avoided on it. Nothing here costs more on a larger board.

use std::fmt;

use super::square::{FARTHEST, LARGEST, Rectangle, Square, code};
use crate::counting::fault::{Fault, Result};
use crate::counting::tree::Choice;
use crate::counting::value::{ListStyle, Value, read_square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    /// Files and ranks. The plane has none.
    pub size: Option<(i128, i128)>,
    /// No two overlap.
    avoided: Vec<Rectangle>,
}

pub(super) fn check_coordinates((x, y): Square) -> Result<()> {
    if x.unsigned_abs().max(y.unsigned_abs()) <= LARGEST.unsigned_abs() {
        return Ok(());
    }
    Err(Fault::mistake(
        "this passes the limit of 10^18 on coordinates, steps and the sides of a board",
    )
    .with_help("use smaller numbers"))
}

impl Board {
    pub fn plane() -> Board {
        Board {
            size: None,
            avoided: Vec::new(),
        }
    }

    pub fn sized(width: i128, height: i128) -> Result<Board> {
        if width < 0 || height < 0 {
            return Err(Fault::mistake(format!(
                "a board cannot be {width} wide and {height} high"
            ))
            .with_help("give sides of 0 or more, as in `on 8x8`"));
        }
        check_coordinates((width, height))?;
        Ok(Board {
            size: Some((width, height)),
            avoided: Vec::new(),
        })
    }

    pub fn check(&self, square: Square) -> Result<()> {
        match self.size {
            Some((width, height)) if !self.bounds().contains(square) => {
                let named = square.0 > 0 && square.1 > 0;
                let shown = if named {
                    self.square_value(square)
                } else {
                    Board::plane().square_value(square)
                };
                Err(Fault::mistake(format!(
                    "{shown} is off the board, which is {width}x{height}"
                ))
                .with_help(
                    "a board starts at a1, which is (1,1); write a larger board, or `on plane`",
                ))
            }
            _ => check_coordinates(square),
        }
    }

    /// Avoids the rectangle with these corners.
    pub fn avoid(&mut self, corner: Square, opposite: Square) -> Result<()> {
        self.check(corner)?;
        self.check(opposite)?;
        let mut fresh = vec![Rectangle::spanning(corner, opposite)];
        for old in &self.avoided {
            if fresh.iter().any(|part| part.overlap(old).area() > 0) {
                fresh = fresh
                    .into_iter()
                    .flat_map(|part| part.without(old))
                    .collect();
            }
        }
        self.avoided.extend(fresh);
        Ok(())
    }

    /// The avoided squares, as rectangles that do not overlap.
    pub fn avoided(&self) -> &[Rectangle] {
        &self.avoided
    }

    /// The size, for a question that has no answer on the plane.
    pub fn finite(&self, question: &str) -> Result<(i128, i128)> {
        self.size.ok_or_else(|| {
            Fault::mistake(format!(
                "{question} needs a board, since the plane has no end"
            ))
            .with_help("give a board, such as `on 8x8`")
        })
    }

    /// Every square that can be stood on lies in here.
    pub fn bounds(&self) -> Rectangle {
        let plane = Rectangle {
            low: (-FARTHEST, -FARTHEST),
            high: (FARTHEST, FARTHEST),
        };
        self.size
            .map_or(plane, |high| Rectangle { low: (1, 1), high })
    }

    pub fn is_free(&self, square: Square) -> bool {
        self.bounds().contains(square) && !self.avoided.iter().any(|hole| hole.contains(square))
    }

    pub fn avoided_in(&self, region: &Rectangle) -> i128 {
        self.avoided
            .iter()
            .map(|hole| hole.overlap(region).area())
            .sum()
    }

    /// How many free squares are not before this one.
    pub fn free_from(&self, (x, y): Square) -> i128 {
        let bounds = self.bounds();
        let parts = [
            Rectangle {
                low: (x, y),
                high: (x, bounds.high.1),
            },
            Rectangle {
                low: (x + 1, 1),
                high: bounds.high,
            },
        ];
        parts
            .iter()
            .map(|part| part.overlap(&bounds))
            .map(|part| part.area() - self.avoided_in(&part))
            .sum()
    }

    pub fn free_count(&self) -> i128 {
        self.free_from((1, 1))
    }

    /// The first free square of a board that is not before `from`.
    pub fn next_free(&self, from: Square) -> Option<Square> {
        let (width, height) = self.size.filter(|(_, height)| *height > 0)?;
        let (mut x, mut y) = (from.0, from.1.max(1)).max((1, 1));
        while x <= width {
            // The holes that fill a whole file fill the next ones too, until one of them ends.
            let mut filled_to = if y == 1 { width } else { x };
            while let Some(hole) = self.avoided.iter().find(|hole| hole.contains((x, y))) {
                (y, filled_to) = (hole.high.1 + 1, filled_to.min(hole.high.0));
            }
            if y <= height {
                return Some((x, y));
            }
            (x, y) = (filled_to + 1, 1);
        }
        None
    }

    /// The free squares of a board in order, from `first` on.
    pub fn free_squares(&self, first: Square) -> impl Iterator<Item = Square> {
        std::iter::successors(self.next_free(first), |(x, y)| self.next_free((*x, y + 1)))
    }

    /// How many squares a slide from a free square can cover. The direction is one of the king's steps.
    pub fn slide_length(&self, from: Square, direction: Square) -> i128 {
        // The first and last moment at which the slide is inside a rectangle.
        let crossing = |region: &Rectangle| {
            let along = |at: i128, step: i128, low: i128, high: i128| match step {
                0 if (low..=high).contains(&at) => (i128::MIN, i128::MAX),
                0 => (1, 0),
                1 => (low - at, high - at),
                _ => (at - high, at - low),
            };
            let x = along(from.0, direction.0, region.low.0, region.high.0);
            let y = along(from.1, direction.1, region.low.1, region.high.1);
            (x.0.max(y.0), x.1.min(y.1))
        };
        let ahead = self
            .avoided
            .iter()
            .map(crossing)
            .filter(|(enter, leave)| 0 < *enter && enter <= leave);
        ahead
            .map(|(enter, _)| enter - 1)
            .fold(crossing(&self.bounds()).1, i128::min)
    }

    pub fn square_value(&self, (x, y): Square) -> Value {
        let style = if self.size.is_some() {
            ListStyle::Square
        } else {
            ListStyle::Pair
        };
        Value::styled(style, [Value::number(x), Value::number(y)])
    }

    /// Reads `a4` or `(1,4)`.
    pub fn read(&self, text: &str) -> Option<Value> {
        let pair = || {
            let (x, y) = text
                .trim()
                .strip_prefix('(')?
                .strip_suffix(')')?
                .split_once(',')?;
            x.trim().parse().ok().zip(y.trim().parse().ok())
        };
        read_square(text.trim())
            .or_else(pair)
            .map(|square| self.square_value(square))
    }

    /// The code of an entry, if it is a square of this board.
    pub fn code_of(&self, entry: &Value) -> Option<Choice> {
        entry
            .to_pair()
            .filter(|square| self.bounds().contains(*square))
            .map(code)
    }
}

/// As it follows "on": `8x8`, or `the plane, avoiding 3 squares`.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.size {
            Some((width, height)) => write!(out, "{width}x{height}")?,
            None => out.write_str("the plane")?,
        }
        match self.avoided.as_slice() {
            [] => Ok(()),
            [only] if only.area() == 1 => write!(out, ", avoiding {}", self.square_value(only.low)),
            _ => write!(
                out,
                ", avoiding {} squares",
                self.avoided_in(&self.bounds())
            ),
        }
    }
}
