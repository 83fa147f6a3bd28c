//! Writes expressions of a wanted sort, by filling the holes of patterns.

use itertools::Itertools;

use super::draft::marked;
use super::patterns::{
    COUNTS_OF_ENTRIES, FUNCTIONS, LISTS, NUMBERS, SIMPLE_TESTS, TESTS, TESTS_OF_ENTRIES, VALUES,
};
use super::sort::{Sort, Typed, typed};
use super::writer::Writer;

/// The most members of a family inside an expression.
const INNER_ROOM: usize = 10;

impl Writer<'_> {
    /// Fills the holes of a pattern from left to right. See `patterns` for what they mean.
    pub fn fill(&self, pattern: &str, sort: &Sort) -> String {
        for (call, definition) in FUNCTIONS {
            if pattern.contains(call) {
                self.define((*definition).to_owned());
            }
        }
        let mut writer = self.deeper();
        let mut family = String::new();
        if pattern.contains("$F") {
            let subject = writer.base(INNER_ROOM);
            writer = writer.inside(&subject);
            family = subject.text;
        }
        let mut pieces = pattern.split('$');
        let mut text = pieces.next().unwrap_or("").to_owned();
        for piece in pieces {
            let (hole, rest) = piece.split_at(1);
            match hole {
                "F" => text += &family,
                "V" => text += &writer.bind(sort),
                _ => text += &writer.part(hole, sort),
            }
            text += rest;
        }
        text
    }

    fn part(&self, hole: &str, sort: &Sort) -> String {
        match hole {
            "N" => self.value(&Sort::Number),
            "T" => self.test(),
            "X" => self.value(sort),
            "I" => self.literal(sort),
            "K" => self.kind(sort),
            "L" => self.value(&sort.list()),
            "M" => self.value(&Sort::Number.list()),
            "Y" => self.value(&self.sort_in_play()),
            "f" => self.new_function(sort),
            "R" => self
                .chance
                .pick(&["=", "!=", "<", "<", "<=", ">", ">="])
                .to_owned(),
            "s" => self.chance.between(1, 4).to_string(),
            "i" => self.chance.pick(&[1, 1, 1, 2, 2, -1, -1, 3]).to_string(),
            _ => panic!("no pattern has the hole ${hole}"),
        }
    }

    pub fn test(&self) -> String {
        let chance = self.chance;
        if let Some(subject) = &self.subject {
            if let Some(own) = chance.try_pick(&subject.tests).filter(|_| chance.one_in(3)) {
                return self.fill(&own.text, &own.sort);
            }
            if !subject.has_unlike_entries && chance.one_in(4) {
                return self.fill(chance.pick(TESTS_OF_ENTRIES), &subject.entries);
            }
        }
        let patterns = if self.depth == 0 || chance.one_in(3) {
            SIMPLE_TESTS
        } else {
            TESTS
        };
        self.fill(chance.pick(patterns), &self.sort_in_play())
    }

    pub fn value(&self, sort: &Sort) -> String {
        let chance = self.chance;
        if self.depth == 0 || chance.one_in(2) {
            return self.simple_value(sort);
        }
        match sort {
            Sort::Number if !chance.one_in(4) => {
                let number = self.fill(chance.pick(NUMBERS), &self.sort_in_play());
                if self.is_closed() {
                    marked(&number)
                } else {
                    number
                }
            }
            Sort::List(entry) => self.fill(chance.pick(LISTS), entry),
            _ => self.fill(chance.pick(VALUES), sort),
        }
    }

    /// Mostly a variable or a measure, and otherwise a literal.
    fn simple_value(&self, sort: &Sort) -> String {
        let known = self
            .known()
            .into_iter()
            .filter(|known| known.sort == *sort)
            .collect_vec();
        match (self.chance.try_pick(&known), sort) {
            (Some(known), _) if !self.chance.one_in(8) => known.text.clone(),
            (_, Sort::List(entry)) => format!(
                "[{}, {}]",
                self.simple_value(entry),
                self.simple_value(entry)
            ),
            _ => self.literal(sort),
        }
    }

    /// The variables and measures, some several times over so that they are picked more often.
    fn known(&self) -> Vec<Typed> {
        let mut known = self.variables.clone();
        if let Some(subject) = self
            .subject
            .as_ref()
            .filter(|subject| !subject.has_unlike_entries)
        {
            let entries = &subject.entries;
            known.extend(["first", "last", "it[2]", "min", "max"].map(|text| typed(text, entries)));
            known.extend(["it"; 3].map(|text| typed(text, &entries.list())));
            known.push(typed(self.chance.pick(COUNTS_OF_ENTRIES), &Sort::Number));
            known.push(typed(
                self.chance.pick(&["shape", "runs"]),
                &Sort::Number.list(),
            ));
            if *entries == Sort::Number {
                known.extend(["sum", "sum", "product"].map(|text| typed(text, entries)));
                known.push(typed("sums", &entries.list()));
            }
            known.extend(subject.measures.iter().cloned());
        }
        // The newest variables are the ones that a body should be about.
        for variable in self.variables.iter().rev().take(2) {
            known.extend(vec![variable.clone(); 3]);
        }
        let parts = known
            .iter()
            .filter_map(|whole| self.part_of(whole))
            .collect_vec();
        [known, parts].concat()
    }

    /// Something of another sort that a value has.
    fn part_of(&self, whole: &Typed) -> Option<Typed> {
        let text = &whole.text;
        let half = self.chance.between(1, 2);
        match &whole.sort {
            Sort::Card if half == 1 => Some(typed(format!("face({text})"), &Sort::Number)),
            Sort::Card => Some(typed(format!("suit({text})"), &Sort::Letter)),
            Sort::Square => Some(typed(format!("{text}[{half}]"), &Sort::Number)),
            Sort::Domino => Some(typed(format!("{text}[{half}]"), &Sort::Square)),
            Sort::List(entry) => Some(typed(format!("{text}[1]"), entry)),
            _ => None,
        }
    }

    /// The sort of something that can be spoken of here.
    pub fn sort_in_play(&self) -> Sort {
        match self.chance.try_pick(&self.known()).map(|known| &known.sort) {
            Some(Sort::List(entry)) if !self.chance.one_in(4) => Sort::clone(entry),
            Some(sort) => sort.clone(),
            None => self
                .chance
                .pick(&[Sort::Number, Sort::Number, Sort::Letter, Sort::Card]),
        }
    }

    fn literal(&self, sort: &Sort) -> String {
        let chance = self.chance;
        let own_items = self
            .subject
            .iter()
            .filter(|subject| subject.entries == *sort);
        let own_items = own_items
            .flat_map(|subject| subject.bare_items.clone())
            .collect_vec();
        if let Some(item) = chance.try_pick(&own_items).filter(|_| !chance.one_in(4)) {
            return item.clone();
        }
        let quoted = |options: &[&str]| format!("\"{}\"", chance.pick(options));
        match sort {
            Sort::Number => chance.between(0, 4).to_string(),
            Sort::Letter | Sort::Character => quoted(&["A", "B", "C", "D", "E", "H", "O"]),
            Sort::Card => quoted(&["2C", "AC", "9D", "TD", "KH", "AH", "3S", "AS"]),
            Sort::Name(names) => format!("\"{}\"", chance.pick(&names.items)),
            Sort::Square => chance
                .pick(&["a1", "a2", "b1", "b2", "(2, 2)", "(1, 2)"])
                .to_owned(),
            Sort::Domino => chance
                .pick(&["(a1, a2)", "(a2, a1)", "(a1, b1)", "(b2, b1)"])
                .to_owned(),
            Sort::List(entry) => {
                let entries = (0..chance.pick(&[1, 2, 2, 2, 3])).map(|_| self.literal(entry));
                format!("[{}]", entries.format(", "))
            }
        }
    }

    fn kind(&self, sort: &Sort) -> String {
        let chance = self.chance;
        let built_in: &[&str] = match sort {
            Sort::Number => &[
                "even",
                "odd",
                "prime",
                "square",
                "1..2",
                "2..4",
                "{even, 1}",
            ],
            Sort::Letter => &["vowel", "consonants", "vowels"],
            Sort::Card => &["hearts", "spades", "clubs", "aces", "{aces, kings}"],
            _ => &[],
        };
        if let Some(kind) = chance.try_pick(built_in).filter(|_| chance.one_in(2)) {
            return (*kind).to_owned();
        }
        let is_own = self
            .subject
            .as_ref()
            .is_some_and(|subject| subject.entries == *sort);
        match sort {
            Sort::Name(names) if is_own && !names.kinds.is_empty() => chance.pick(&names.kinds),
            _ if chance.one_in(2) => format!("{{{}}}", self.literal(sort)),
            _ => format!("{{{}, {}}}", self.literal(sort), self.literal(sort)),
        }
    }

    /// `NAME in SOURCE`. From here on, the name is a variable.
    fn bind(&mut self, sort: &Sort) -> String {
        let name = self.new_name("v");
        let (source, sort) = if self.chance.one_in(4) {
            let source = self.source(4);
            (source.text, source.sort)
        } else {
            (self.value(&sort.list()), sort.clone())
        };
        self.variables.push(typed(&name, &sort));
        format!("{name} in {source}")
    }

    fn new_function(&self, sort: &Sort) -> String {
        let name = self.new_name("f");
        let parameter = self.new_name("p");
        let writer = self.closed().with_variable(typed(&parameter, sort));
        let pattern =
            self.chance
                .pick(&["$N", "if $T then $N else $s", "if $X < $X then 1 else 0"]);
        self.define(format!(
            "let {name}({parameter}) = {}",
            writer.fill(pattern, sort)
        ));
        name
    }
}
