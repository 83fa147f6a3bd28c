//! Every entry is held as an integer, in item order. An alphabet says how it is written.

use itertools::Itertools;

pub type Entry = i64;

#[derive(Clone, Default, PartialEq)]
pub enum Alphabet {
    #[default]
    Numbers,
    /// An entry is an index into these.
    Names(Vec<String>),
    /// An entry is 13 * suit + face - 2.
    Cards,
    Squares,
    Points,
    Dominoes,
}

const SPAN: i64 = 1000;

pub fn square((x, y): (i64, i64)) -> Entry {
    (x + SPAN / 2) * SPAN + y + SPAN / 2
}

pub fn coordinates(square: Entry) -> (i64, i64) {
    (square / SPAN - SPAN / 2, square % SPAN - SPAN / 2)
}

pub fn domino(one: Entry, other: Entry) -> Entry {
    one.min(other) * SPAN * SPAN + one.max(other)
}

pub fn halves(domino: Entry) -> [Entry; 2] {
    [domino / (SPAN * SPAN), domino % (SPAN * SPAN)]
}

impl Alphabet {
    /// As it is printed in a member.
    pub fn print(&self, entry: Entry) -> String {
        let letter = |letters: &str, at: i64| char::from(letters.as_bytes()[at as usize]);
        let (x, y) = coordinates(entry);
        match self {
            Alphabet::Numbers => entry.to_string(),
            Alphabet::Names(names) => names[entry as usize].clone(),
            Alphabet::Cards => format!(
                "{}{}",
                letter("23456789TJQKA", entry % 13),
                letter("CDHS", entry / 13)
            ),
            Alphabet::Squares => format!("{}{y}", letter("abcdefghijklmnopqrstuvwxyz", x - 1)),
            Alphabet::Points => format!("({x},{y})"),
            Alphabet::Dominoes => Alphabet::Squares.join(&halves(entry), "-"),
        }
    }

    /// As it is written in a condition.
    pub fn write(&self, entry: Entry) -> String {
        match self {
            Alphabet::Dominoes => format!("({})", Alphabet::Squares.join(&halves(entry), ", ")),
            _ => self.print(entry),
        }
    }

    pub fn join(&self, entries: &[Entry], separator: &str) -> String {
        match entries {
            [] => "()".to_owned(),
            _ => entries
                .iter()
                .map(|entry| self.print(*entry))
                .join(separator),
        }
    }

    pub fn braces(&self, entries: &[Entry]) -> String {
        format!(
            "{{{}}}",
            entries.iter().map(|entry| self.write(*entry)).join(", ")
        )
    }

    pub fn list(&self, entries: &[Entry]) -> String {
        format!(
            "[{}]",
            entries.iter().map(|entry| self.write(*entry)).join(", ")
        )
    }

    pub fn is_of_squares(&self) -> bool {
        matches!(self, Alphabet::Squares | Alphabet::Points)
    }
}
