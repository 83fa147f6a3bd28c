//! Values as text: whole for results, brief for messages, and read back for `rank`.

use std::fmt;
use std::io::{self, Write};

use itertools::Itertools;
use num_rational::BigRational;

use super::bulk::check_nesting;
use super::square::file_name;
use super::types::{Collection, ListStyle, Run, Value};
use crate::counting::budget;
use crate::counting::number::Number;

/// A brief form is cut off after so many characters.
const LONGEST_BRIEF: usize = 130;
/// Enough for more than that many characters of four bytes each.
const BRIEF_BYTES: usize = 600;
/// A number with more bits than this is described and not spelt out.
const MOST_BRIEF_BITS: u64 = 400;

/// The first `length` characters of a text, and `…` if it has more.
pub(crate) fn cut_short(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Number(number) => number.fmt(out),
            Value::Surd(surd) => surd.fmt(out),
            Value::Bool(truth) => truth.fmt(out),
            Value::Text(text) => text.fmt(out),
            Value::List(list) => match (list.style, self.to_pair()) {
                (ListStyle::Square, Some((x, y))) => write!(out, "{}{y}", file_name(x)),
                (ListStyle::Boxes, _) if let Some(boxes) = list.boxes() => write_boxes(boxes, out),
                (ListStyle::Domino, _) => write!(out, "{}", list.entries.iter().format("-")),
                (ListStyle::Brackets, _) => write!(out, "[{}]", list.entries.iter().format(", ")),
                _ => write!(out, "({})", list.entries.iter().format(",")),
            },
            _ if let Some(graph) = self.to_graph() => graph.fmt(out),
            Value::Collection(items) => {
                // Once the query has been stopped, nobody sees the text.
                let items = items.iter().take_while(|_| budget::poll().is_ok());
                write!(out, "{{{}}}", items.format(", "))
            }
            Value::Kind(kind) => kind.fmt(out),
            Value::Missing => out.write_str("nothing"),
        }
    }
}

/// `[{1, 2}, {3}]`
fn write_boxes(boxes: &Value, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Value::List(boxes) = boxes else {
        return Ok(());
    };
    let in_braces = |contents: &Value| match contents {
        Value::List(items) => format!("{{{}}}", items.entries.iter().format(", ")),
        other => other.to_string(),
    };
    write!(
        out,
        "[{}]",
        boxes.entries.iter().map(in_braces).format(", ")
    )
}

impl Value {
    /// What sort of value this is, for messages.
    pub fn sort_name(&self) -> &'static str {
        match self {
            Value::Number(_) => "a number",
            Value::Surd(_) => "an irrational number",
            Value::Bool(_) => "true or false",
            Value::Text(_) => "a text",
            Value::List(_) => "a list",
            Value::Collection(_) => "a collection",
            Value::Kind(_) => "a kind",
            Value::Missing => "nothing",
        }
    }

    /// The value as a message shows it: short, and without the work of printing a huge one.
    pub fn brief(&self) -> String {
        let text = match self {
            Value::Number(Number::Big(big)) if big.bits() > MOST_BRIEF_BITS => {
                let digits = big.bits() as f64 * std::f64::consts::LOG10_2;
                return format!("a number of about {digits:.0} digits");
            }
            Value::Collection(collection) if !self.is_graph() => collection.brief(),
            other => other.start_of_text(),
        };
        cut_short(&text, LONGEST_BRIEF)
    }

    /// As much of the printed form as fits a small buffer.
    fn start_of_text(&self) -> String {
        let mut buffer = io::Cursor::new([0; BRIEF_BYTES]);
        // The only error is a full buffer, which is how the printing is stopped.
        let _ = write!(buffer, "{self}");
        let written = &buffer.get_ref()[..buffer.position() as usize];
        String::from_utf8_lossy(written).into_owned()
    }

    /// The number, text or list of those that prints as `text`.
    pub fn read(text: &str) -> Option<Value> {
        Value::read_at_depth(text, 0)
    }

    fn read_at_depth(text: &str, depth: usize) -> Option<Value> {
        check_nesting(depth, "lists").ok()?;
        let between = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        if let Some(inside) = between('[', ']').or(between('(', ')')) {
            let read_entry = |entry: &str| Value::read_at_depth(entry.trim(), depth + 1);
            let entries: Option<Vec<Value>> =
                inside.split_terminator(',').map(read_entry).collect();
            return entries.map(Value::list);
        }
        if text.contains(['[', ']', '(', ')']) {
            return None;
        }
        Some(match text.parse::<BigRational>() {
            Ok(number) => Value::number(number),
            Err(_) => Value::Text(text.into()),
        })
    }
}

impl Collection {
    /// The item that prints as `text`.
    pub fn read(&self, text: &str) -> Option<Value> {
        let mut guesses = Value::read(text)
            .into_iter()
            .chain([Value::Text(text.into())]);
        let printed_alike = || {
            self.places
                .keys()
                .find(|item| item.to_string() == text)
                .cloned()
        };
        guesses
            .find_map(|item| self.own(&item))
            .or_else(printed_alike)
    }

    /// A short form for readings and messages, such as `1..9` or `{a, b, c, …, z}`.
    pub fn brief(&self) -> String {
        const MOST_RUNS_SHOWN: usize = 7;
        match &self.runs[..] {
            [run] if run.copies == 1 && run.is_shown_as_range() => run.brief(),
            [.., last] if self.runs.len() > MOST_RUNS_SHOWN => {
                let start = self.runs.iter().take(3).map(Run::brief).join(", ");
                format!("{{{start}, …, {}}}", last.brief())
            }
            runs => format!("{{{}}}", runs.iter().map(Run::brief).join(", ")),
        }
    }
}

impl Run {
    fn is_shown_as_range(&self) -> bool {
        self.length > Number::from(3)
    }

    /// `1..9`, `1..9 (2 of each)`, `1, 2` or `a: 3`.
    fn brief(&self) -> String {
        let copies = self.copies;
        if let Some(numbers) = self.numbers().filter(|_| self.is_shown_as_range()) {
            let last = Value::Number(&numbers.end - &Number::ONE);
            let range = format!("{}..{}", self.first.brief(), last.brief());
            return if copies == 1 {
                range
            } else {
                format!("{range} ({copies} of each)")
            };
        }
        let show = |item: Value| match copies {
            1 => item.brief(),
            _ => format!("{}: {copies}", item.brief()),
        };
        self.items().map(show).join(", ")
    }
}
