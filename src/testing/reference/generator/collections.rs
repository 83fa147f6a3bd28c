//! Writes the collections that families draw from.

use std::rc::Rc;

use itertools::Itertools;

use super::draft::marked;
use super::sort::{Names, Sort, Source, typed};
use super::writer::Writer;

/// Each collection of named items in a script takes another row, so that none is written in two
/// orders.
pub const NAMES: &[&[&str]] = &[
    &["ann", "cy", "dee", "flo", "joe"],
    &["S", "M", "L", "X", "Q"],
    &["red", "blue", "green", "pink", "teal"],
    &["cat", "dog", "hen", "yak", "owl"],
    &["north", "south", "east", "west", "mid"],
    &["fig", "plum", "lime", "kiwi", "date"],
];

const CARDS: &[&str] = &["2C", "AC", "9D", "TD", "KH", "AH", "3S", "AS"];

/// Chances that add up to 1, for two items and for three.
const CHANCES: &[&[&str]] = &[&["0.75", "0.25"], &["1/3", "2/3"], &["0.5", "0.2", "0.3"]];

impl Writer<'_> {
    /// A collection of about `size` items, at most.
    pub fn source(&self, size: usize) -> Source {
        let chance = self.chance;
        let size = size.clamp(2, 5) - usize::from(size > 2 && chance.one_in(3));
        if !self.is_closed() && self.depth > 0 && chance.one_in(2) {
            return self.dependent_source();
        }
        let mut source = match chance.below(12) {
            0..=2 => self.numbers(size),
            3..=4 => self.letters(size),
            5 => self.cards(size),
            6..=8 => self.named_items(size),
            9 if self.depth == 0 => self.characters(size),
            _ if self.depth == 0 => self.numbers(size),
            _ => self.closed().members(size + 2),
        };
        if self.depth > 0 && chance.one_in(8) {
            source = self.closed().filtered(source);
        }
        source.text = marked(&source.text);
        source
    }

    /// A source for a draw with replacement, which may have written chances.
    pub fn source_with_chances(&self, size: usize) -> Source {
        if !self.chance.one_in(6) {
            return self.source(size);
        }
        let chances = self.chance.pick(CHANCES);
        let mut source = match self.new_names(chances.len()) {
            Some(names) if self.chance.one_in(2) => of_names(&names),
            _ => source(
                String::new(),
                Sort::Number,
                &self.some_of(&["0", "1", "2", "5"], chances.len()),
            ),
        };
        let elements = source
            .items
            .iter()
            .zip(chances)
            .map(|(item, chance)| format!("{item}: {chance}"));
        source.text = marked(&format!("{{{}}}", elements.format(", ")));
        source
    }

    /// A source that mentions a variable or the member.
    fn dependent_source(&self) -> Source {
        let sort = self.sort_in_play();
        let pattern = match sort {
            Sort::Number => {
                self.chance
                    .pick(&["(1..min(3, abs(floor($N))))", "$L[1..3]", "{$X, $X}"])
            }
            _ => self.chance.pick(&["$L[1..3]", "$L[1..3]", "{$X, $X}"]),
        };
        Source {
            text: self.fill(pattern, &sort),
            sort,
            size: 3,
            items: Vec::new(),
        }
    }

    /// The members of a family, as items.
    pub fn members(&self, room: usize) -> Source {
        let mut families = std::iter::repeat_with(|| self.family(room));
        let subject = families
            .find(|subject| !subject.has_unlike_entries)
            .expect("an endless supply");
        Source {
            text: format!("({})", subject.text),
            sort: subject.entries.list(),
            size: subject.size,
            items: Vec::new(),
        }
    }

    fn filtered(&self, source: Source) -> Source {
        let text = match self.chance.try_pick(&source.items) {
            Some(item) if self.chance.one_in(2) => format!("({} - {{{item}}})", source.text),
            _ => {
                let name = self.new_name("v");
                let test = self.with_variable(typed(&name, &source.sort)).test();
                format!("{{{name} in {}: {test}}}", source.text)
            }
        };
        Source {
            text,
            items: Vec::new(),
            ..source
        }
    }

    /// Different ones, in any order.
    fn some_of(&self, options: &[&str], size: usize) -> Vec<String> {
        let shuffled = self.chance.shuffled(options).into_iter();
        shuffled
            .take(size)
            .map(|option| (*option).to_owned())
            .collect()
    }

    /// In any order, and often with copies.
    fn any_of(&self, options: &[&str], size: usize) -> Vec<String> {
        let mut items = self.some_of(options, size);
        if self.chance.one_in(2) {
            items[size - 1] = items[0].clone();
        }
        self.chance.shuffled(items)
    }

    fn numbers(&self, size: usize) -> Source {
        let items = self.any_of(&["0", "1", "2", "3", "4", "6"], size);
        let (first, rest) = (&items[0], items[1..].join(", "));
        let text = match self.chance.below(7) {
            0..=1 => {
                let items = (1..=size).map(|number| number.to_string()).collect_vec();
                return source(format!("(1..{size})"), Sort::Number, &items);
            }
            2 => format!("[{first}, {rest}]"),
            3 => format!("({{{first}}} + {{{rest}}})"),
            _ => format!("{{{first}, {rest}}}"),
        };
        source(text, Sort::Number, &items)
    }

    fn letters(&self, size: usize) -> Source {
        let items = self.any_of(&["A", "B", "D", "E", "O"], size);
        let text = match self.chance.below(6) {
            0 => format!("{{\"{}\"}}", items.join("\", \"")),
            1 => format!("(\"{}\" + \"{}\")", items[1..].concat(), items[0]),
            2 => {
                let items = ["A", "B", "C", "D", "E"].map(str::to_owned);
                return quoted(source(
                    format!("(A..{})", items[size - 1]),
                    Sort::Letter,
                    &items[..size],
                ));
            }
            _ => format!("\"{}\"", items.concat()),
        };
        let letters = source(text, Sort::Letter, &items);
        if self.chance.one_in(2) {
            quoted(letters)
        } else {
            letters
        }
    }

    fn characters(&self, size: usize) -> Source {
        let mut items = self.any_of(&["A", "B", "E", "0", "1"], size - 1);
        items.push("D".to_owned());
        source(format!("\"{}\"", items.concat()), Sort::Character, &items)
    }

    fn cards(&self, size: usize) -> Source {
        let items = self.some_of(CARDS, size);
        let text = match self.chance.below(4) {
            0 => format!("{{{}}}", items.join(", ")),
            1 => format!("{{\"{}\"}}", items.join("\", \"")),
            2 => format!("{{card in deck: card in {{\"{}\"}}}}", items.join("\", \"")),
            _ => {
                let aces = ["AC", "AD", "AH", "AS"].map(str::to_owned);
                return source(
                    "{card in deck: face(card) = 14}".to_owned(),
                    Sort::Card,
                    &aces,
                );
            }
        };
        quoted(source(text, Sort::Card, &items))
    }

    /// Names that the script has not used, unless it has used them all.
    pub fn new_names(&self, size: usize) -> Option<Vec<String>> {
        let mut roster = self.new_roster();
        if self.chance.one_in(3) {
            roster = self.new_roster();
        }
        NAMES.get(roster).map(|names| self.some_of(names, size))
    }

    pub fn named_items(&self, size: usize) -> Source {
        let Some(names) = self.new_names(size) else {
            return self.numbers(size);
        };
        let (first, rest) = (&names[0], names[1..].join(", "));
        let last = &names[size - 1];
        let mut source = of_names(&names);
        match self.chance.below(10) {
            0 if first.len() > 1 => source.text = format!("{{\"{}\"}}", names.join("\", \"")),
            1 => source.text = format!("({{{first}}} + {{{rest}}})"),
            2 => source.text = format!("{{{first}, {{{rest}}}}}"),
            3 => {
                source.text = format!("({{{rest}}} + {{{first}, {last}}})");
                source.items.pop();
                source.size += 1;
            }
            4..=5 if size > 2 => {
                source = of_names(&names[1..]);
                source.text = format!("{{{}: 2, {}}}", names[1], names[2..].join(", "));
                source.items.remove(0);
                source.size = size;
            }
            6 if first.len() > 1 => return declared(first, last, size),
            _ => {}
        }
        source
    }
}

/// A source with these items, among which there may be copies.
fn source(text: String, sort: Sort, items: &[String]) -> Source {
    let has_no_copy = |item: &&String| items.iter().filter(|other| other == item).count() == 1;
    Source {
        text,
        sort,
        size: items.len(),
        items: items.iter().filter(has_no_copy).cloned().collect(),
    }
}

fn quoted(mut source: Source) -> Source {
    for item in &mut source.items {
        *item = format!("\"{item}\"");
    }
    source
}

/// The names in braces.
pub fn of_names(names: &[String]) -> Source {
    let sort = Sort::Name(Rc::new(Names {
        items: names.to_vec(),
        kinds: Vec::new(),
    }));
    source(format!("{{{}}}", names.join(", ")), sort, names)
}

/// Two kinds of numbered items, as in `{men: 2 distinct, women: 1 distinct}`.
fn declared(one: &str, other: &str, size: usize) -> Source {
    let mut items = (1..size)
        .map(|number| format!("{one}{number}"))
        .collect_vec();
    items.push(format!("{other}1"));
    let sort = Sort::Name(Rc::new(Names {
        items: items.clone(),
        kinds: vec![one.to_owned(), other.to_owned()],
    }));
    source(
        format!("{{{one}: {} distinct, {other}: 1 distinct}}", size - 1),
        sort,
        &items,
    )
}
