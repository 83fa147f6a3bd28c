//! The punctuation of a printed member, and how to read entries back out of it.

use std::fmt::Write;

use crate::counting::value::Value;

/// An entry is taken to hold the separator fewer times than this.
const MOST_PIECES_IN_AN_ENTRY: usize = 64;

/// How a member is printed, and read back by `rank`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub open: &'static str,
    pub separator: &'static str,
    pub close: &'static str,
    /// A member with no entries.
    pub empty: &'static str,
    /// The entries fill a grid with rows of this length, which is not 0.
    pub row_length: Option<usize>,
}

impl Layout {
    pub const SELECTION: Layout = Layout {
        open: "{",
        separator: ", ",
        close: "}",
        empty: "{}",
        row_length: None,
    };

    /// Entries with `separator` between them, and no brackets.
    pub const fn joined_by(separator: &'static str) -> Layout {
        Layout {
            open: "",
            separator,
            close: "",
            empty: "()",
            row_length: None,
        }
    }

    /// What stands between two rows of a grid.
    pub fn row_separator(&self) -> &'static str {
        if self.separator.is_empty() {
            "/"
        } else {
            " / "
        }
    }

    /// What stands before the next entry, after so many.
    #[inline]
    pub fn separator_after(&self, entries: usize) -> &'static str {
        match self.row_length {
            _ if entries == 0 => "",
            Some(length) if entries.is_multiple_of(length) => self.row_separator(),
            _ => self.separator,
        }
    }

    /// The text of these entries, without the closing bracket.
    pub fn opening(&self, entries: &[Value]) -> String {
        let mut text = self.open.to_owned();
        for (at, entry) in entries.iter().enumerate() {
            // Writing to memory cannot fail.
            let _ = write!(text, "{}{entry}", self.separator_after(at));
        }
        text
    }
}

/// Reads an entry that is a whole number.
pub(crate) fn read_integer(text: &str) -> Option<Value> {
    text.parse::<i128>().ok().map(Value::number)
}

/// An entry that was read from some pieces of a text, and the piece after them.
#[derive(Clone)]
struct Reading {
    entry: Value,
    next: usize,
}

/// Reads entries with `separator` between them. An entry may hold the separator too, as `Mary Jo`
/// and `(0,-1)` do.
///
/// The text is cut at every separator. Working from the last piece back, each piece gets the
/// shortest entry that starts there and leaves a rest that can be read. So nothing is tried twice,
/// and the time is linear in the number of pieces.
pub(crate) fn read_joined(
    text: &str,
    separator: &str,
    read: &dyn Fn(&str) -> Option<Value>,
) -> Option<Vec<Value>> {
    let mark = match separator.trim() {
        "" => separator,
        visible => visible,
    };
    let pieces = cut_at(mark, text);
    let mut readings: Vec<Option<Reading>> = vec![None; pieces.len()];
    for start in (0..pieces.len()).rev() {
        for next in (start + 1..=pieces.len()).take(MOST_PIECES_IN_AN_ENTRY) {
            let can_read_rest = next == pieces.len() || readings[next].is_some();
            if !can_read_rest {
                continue;
            }
            let joined = pieces[start..next].join(mark);
            if let Some(entry) = read(&joined).or_else(|| read(joined.trim())) {
                readings[start] = Some(Reading { entry, next });
                break;
            }
        }
    }
    let mut entries = Vec::new();
    let mut start = 0;
    while start < pieces.len() {
        let reading = readings[start].take()?;
        entries.push(reading.entry);
        start = reading.next;
    }
    Some(entries)
}

/// The pieces of a text between its marks. With an empty mark, they are its characters.
fn cut_at<'a>(mark: &str, text: &'a str) -> Vec<&'a str> {
    match mark {
        _ if text.is_empty() => Vec::new(),
        "" => text.split_inclusive(|_| true).collect(),
        " " => text.split_whitespace().collect(),
        _ => text.split(mark).collect(),
    }
}
