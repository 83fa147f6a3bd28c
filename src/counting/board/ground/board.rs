//! A board or the plane, and the squares that are avoided on it.
//!
//! Avoided squares are kept as rectangles, called holes. The cost of each function depends on the
//! number of holes, and not on the size of the board.

use std::fmt;

use super::rectangle::Rectangle;
use super::square::{A1, FARTHEST, Square, check_coordinates, code};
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

impl Board {
    pub fn plane() -> Board {
        Board {
            size: None,
            avoided: Vec::new(),
        }
    }

    pub fn sized(width: i128, height: i128) -> Result<Board> {
        if width < 0 || height < 0 {
            let message = format!("a board cannot be {width} wide and {height} high");
            let help = "give sides of 0 or more, as in `on 8x8`";
            return Err(Fault::mistake(message).with_help(help));
        }
        check_coordinates((width, height))?;
        Ok(Board {
            size: Some((width, height)),
            avoided: Vec::new(),
        })
    }

    pub fn is_plane(&self) -> bool {
        self.size.is_none()
    }

    /// Refuses a square that is off the board. It may be an avoided one.
    pub fn check(&self, square: Square) -> Result<()> {
        let Some((width, height)) = self.size else {
            return check_coordinates(square);
        };
        if self.bounds().contains(square) {
            return Ok(());
        }
        let has_name = square.0 > 0 && square.1 > 0;
        let shown = if has_name {
            self.square_value(square)
        } else {
            Board::plane().square_value(square)
        };
        let message = format!("{shown} is off the board, which is {width}x{height}");
        let help = "a board starts at a1, which is (1,1); write a larger board, or `on plane`";
        Err(Fault::mistake(message).with_help(help))
    }

    /// Avoids the rectangle with these corners.
    pub fn avoid(&mut self, corner: Square, opposite: Square) -> Result<()> {
        self.check(corner)?;
        self.check(opposite)?;
        let mut parts = vec![Rectangle::spanning(corner, opposite)];
        for hole in &self.avoided {
            if parts.iter().any(|part| part.overlap(hole).area() > 0) {
                parts = parts.iter().flat_map(|part| part.without(hole)).collect();
            }
        }
        self.avoided.extend(parts);
        Ok(())
    }

    /// The avoided squares, as rectangles that do not overlap.
    pub fn avoided(&self) -> &[Rectangle] {
        &self.avoided
    }

    /// The size, for a question that has no answer on the plane.
    pub fn finite(&self, question: &str) -> Result<(i128, i128)> {
        self.size.ok_or_else(|| {
            let message = format!("{question} needs a board, since the plane has no end");
            Fault::mistake(message).with_help("give a board, such as `on 8x8`")
        })
    }

    /// Every square that can be stood on lies in here.
    pub fn bounds(&self) -> Rectangle {
        match self.size {
            Some(high) => Rectangle { low: A1, high },
            None => Rectangle {
                low: (-FARTHEST, -FARTHEST),
                high: (FARTHEST, FARTHEST),
            },
        }
    }

    /// Whether the square is on the board and not avoided.
    pub fn is_free(&self, square: Square) -> bool {
        self.bounds().contains(square) && self.hole_at(square).is_none()
    }

    fn hole_at(&self, square: Square) -> Option<&Rectangle> {
        self.avoided.iter().find(|hole| hole.contains(square))
    }

    /// How many squares of the region are avoided.
    pub fn avoided_in(&self, region: &Rectangle) -> i128 {
        let holes = self.avoided.iter();
        holes.map(|hole| hole.overlap(region).area()).sum()
    }

    /// How many squares of the region are free.
    fn free_in(&self, region: &Rectangle) -> i128 {
        let on_board = region.overlap(&self.bounds());
        on_board.area() - self.avoided_in(&on_board)
    }

    /// How many free squares are not before this one.
    pub fn free_from(&self, (x, y): Square) -> i128 {
        let last = self.bounds().high;
        let rest_of_file = Rectangle {
            low: (x, y),
            high: (x, last.1),
        };
        let later_files = Rectangle {
            low: (x + 1, 1),
            high: last,
        };
        self.free_in(&rest_of_file) + self.free_in(&later_files)
    }

    pub fn free_count(&self) -> i128 {
        self.free_from(A1)
    }

    /// The first free square of a board that is not before `from`. The plane has none.
    pub fn next_free(&self, from: Square) -> Option<Square> {
        let (width, height) = self.size?;
        if height == 0 {
            return None;
        }
        let (mut x, mut y) = (from.0, from.1.max(1)).max(A1);
        while x <= width {
            // The holes that fill a whole file fill the next ones too, until one of them ends.
            let mut last_filled_file = if y == 1 { width } else { x };
            while let Some(hole) = self.hole_at((x, y)) {
                y = hole.high.1 + 1;
                last_filled_file = last_filled_file.min(hole.high.0);
            }
            if y <= height {
                return Some((x, y));
            }
            (x, y) = (last_filled_file + 1, 1);
        }
        None
    }

    /// The free squares of a board in order, from `first` on.
    pub fn free_squares(&self, first: Square) -> impl Iterator<Item = Square> {
        std::iter::successors(self.next_free(first), |(x, y)| self.next_free((*x, y + 1)))
    }

    /// How many squares a slide from a free square can cover, before the edge or a hole stops it.
    /// The direction is one of the king's steps.
    pub fn slide_length(&self, from: Square, direction: Square) -> i128 {
        let to_edge = Crossing::of(&self.bounds(), from, direction).last;
        self.avoided
            .iter()
            .map(|hole| Crossing::of(hole, from, direction))
            .filter(Crossing::lies_ahead)
            .map(|crossing| crossing.first - 1)
            .fold(to_edge, i128::min)
    }

    /// The square as an entry of a member, which prints as `a4`, or on the plane as `(1,4)`.
    pub fn square_value(&self, (x, y): Square) -> Value {
        let style = if self.is_plane() {
            ListStyle::Pair
        } else {
            ListStyle::Square
        };
        Value::styled(style, [Value::number(x), Value::number(y)])
    }

    /// Reads `a4` or `(1,4)`.
    pub fn read(&self, text: &str) -> Option<Value> {
        let text = text.trim();
        let square = read_square(text).or_else(|| read_pair(text))?;
        Some(self.square_value(square))
    }

    /// The code of an entry, if it is a square of this board.
    pub fn code_of(&self, entry: &Value) -> Option<Choice> {
        let square = entry.to_pair()?;
        self.bounds().contains(square).then(|| code(square))
    }

    /// The codes of the entries, if they all are squares of this board.
    pub fn codes_of(&self, entries: &[Value]) -> Option<Vec<Choice>> {
        entries.iter().map(|entry| self.code_of(entry)).collect()
    }
}

/// Reads `(1,4)`.
fn read_pair(text: &str) -> Option<Square> {
    let inside = text.strip_prefix('(')?.strip_suffix(')')?;
    let (x, y) = inside.split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

/// The first and the last number of steps after which a slide is inside a rectangle. If it never
/// is, they are the wrong way round.
struct Crossing {
    first: i128,
    last: i128,
}

impl Crossing {
    const NEVER: Crossing = Crossing { first: 1, last: 0 };
    const ALWAYS: Crossing = Crossing {
        first: i128::MIN,
        last: i128::MAX,
    };

    fn of(region: &Rectangle, from: Square, direction: Square) -> Crossing {
        let files = Crossing::of_interval(region.low.0, region.high.0, from.0, direction.0);
        let ranks = Crossing::of_interval(region.low.1, region.high.1, from.1, direction.1);
        Crossing {
            first: files.first.max(ranks.first),
            last: files.last.min(ranks.last),
        }
    }

    /// The same in one dimension, where the step is -1, 0 or 1.
    fn of_interval(low: i128, high: i128, from: i128, step: i128) -> Crossing {
        match step {
            0 if (low..=high).contains(&from) => Crossing::ALWAYS,
            0 => Crossing::NEVER,
            1 => Crossing {
                first: low - from,
                last: high - from,
            },
            _ => Crossing {
                first: from - high,
                last: from - low,
            },
        }
    }

    fn lies_ahead(&self) -> bool {
        0 < self.first && self.first <= self.last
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
            _ => {
                let avoided = self.avoided_in(&self.bounds());
                write!(out, ", avoiding {avoided} squares")
            }
        }
    }
}
