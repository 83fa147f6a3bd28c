//! Reads the edges of `graph("a-b b-c d")` and `digraph("a->b b->c")`.

use std::ops::Range;

use crate::counting::graph::Flaw;
use crate::counting::number;
use crate::counting::value::{Text, Value};

/// The vertices and the edges of a graph, as they are written.
#[derive(Default)]
pub(super) struct Written {
    pub vertices: Vec<Value>,
    pub edges: Vec<WrittenEdge>,
}

pub(super) struct WrittenEdge {
    pub ends: [Value; 2],
    /// Its bytes in the text, if it came from one.
    pub at: Range<usize>,
}

/// Word processors turn hyphens into dashes.
const ARROWS: [&str; 4] = ["->", "→", "–>", "-->"];
const DASHES: [&str; 5] = ["--", "-", "–", "—", "−"];

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '\'' | '.' | '’')
}

fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t')
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    is_directed: bool,
}

/// Edges are parted by spaces, commas or lines, and `a-b-c` is short for `a-b b-c`.
pub(super) fn read_edges(text: &str, is_directed: bool) -> Result<Written, Flaw> {
    let mut reader = Reader {
        text,
        at: 0,
        is_directed,
    };
    let mut written = Written::default();
    loop {
        reader.skip(|character| character.is_whitespace() || matches!(character, ',' | ';'));
        if reader.rest().is_empty() {
            return Ok(written);
        }
        let mut start = reader.at;
        let mut from = reader.vertex()?;
        written.vertices.push(from.clone());
        while reader.takes_link()? {
            let next_start = reader.at;
            let to = reader.vertex()?;
            written.vertices.push(to.clone());
            written.edges.push(WrittenEdge {
                ends: [from, to.clone()],
                at: start..reader.at,
            });
            from = to;
            start = next_start;
        }
    }
}

impl Reader<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn skip(&mut self, is_skipped: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(is_skipped).len();
    }

    /// A number, or else a name.
    fn vertex(&mut self) -> Result<Value, Flaw> {
        let start = self.at;
        self.skip(is_in_name);
        let name = &self.text[start..self.at];
        if name.is_empty() {
            return Err(self.no_vertex());
        }
        let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
        Ok(
            match is_number.then(|| number::from_decimal(name)).flatten() {
                Some(number) => Value::number(number),
                None => Value::Text(Text::bare(name.into())),
            },
        )
    }

    fn no_vertex(&self) -> Flaw {
        match self.rest().chars().next() {
            Some(found) => Flaw {
                at: self.at..self.at + found.len_utf8(),
                message: format!("expected the name or the number of a vertex, found {found:?}"),
            },
            None => Flaw {
                at: self.at..self.at,
                message: "the last edge has no second vertex".to_owned(),
            },
        }
    }

    /// Takes a dash or an arrow if one comes next, with the spaces around it.
    fn takes_link(&mut self) -> Result<bool, Flaw> {
        self.skip(is_blank);
        let starts_with = |links: &[&'static str]| {
            links
                .iter()
                .copied()
                .find(|link| self.rest().starts_with(link))
        };
        let arrow = starts_with(&ARROWS);
        let Some(link) = arrow.or(starts_with(&DASHES)) else {
            return Ok(false);
        };
        let at = self.at..self.at + link.len();
        if arrow.is_some() != self.is_directed {
            let message = match self.is_directed {
                true => "the arcs of a `digraph` are written with `->`; for `-`, use `graph`",
                false => "the edges of a `graph` are written with `-`; for `->`, use `digraph`",
            };
            let message = message.to_owned();
            return Err(Flaw { at, message });
        }
        self.at = at.end;
        self.skip(is_blank);
        Ok(true)
    }
}
