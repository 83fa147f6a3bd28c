//! The types of the values that a query speaks of.

use std::rc::Rc;

/// Values of one sort can be compared with one another.
#[derive(Clone, PartialEq)]
pub enum Sort {
    Number,
    Letter,
    Card,
    /// These named items, and the kinds declared with them.
    Name(Rc<Names>),
    /// The digits and letters of one string.
    Character,
    Square,
    Domino,
    List(Rc<Sort>),
}

#[derive(PartialEq)]
pub struct Names {
    pub items: Vec<String>,
    pub kinds: Vec<String>,
}

impl Sort {
    pub fn list(&self) -> Sort {
        Sort::List(Rc::new(self.clone()))
    }
}

/// An expression with its sort.
#[derive(Clone)]
pub struct Typed {
    pub text: String,
    pub sort: Sort,
}

pub fn typed(text: impl ToString, sort: &Sort) -> Typed {
    Typed {
        text: text.to_string(),
        sort: sort.clone(),
    }
}

/// A collection, or something that stands for one.
#[derive(Clone)]
pub struct Source {
    pub text: String,
    /// Of its items.
    pub sort: Sort,
    /// About how many items it has, with their copies.
    pub size: usize,
    /// Items that it surely has, each once, as a condition may write them.
    pub items: Vec<String>,
}

/// A family, and what its conditions may say.
#[derive(Clone)]
pub struct Subject {
    pub text: String,
    /// About how many members it has.
    pub size: usize,
    pub entries: Sort,
    /// Whether only the first entry is sure to be of that sort.
    pub has_unlike_entries: bool,
    /// The names of its entries, in `tuples` and `solutions`.
    pub variables: Vec<Typed>,
    /// The measures that not every family has.
    pub measures: Vec<Typed>,
    /// Patterns of tests that not every family has, each with the sort that it is about.
    pub tests: Vec<Typed>,
    /// Items that may be written without quotes.
    pub bare_items: Vec<String>,
}

impl Subject {
    pub fn new(text: String, size: usize, entries: &Sort) -> Subject {
        Subject {
            text,
            size,
            entries: entries.clone(),
            has_unlike_entries: false,
            variables: Vec::new(),
            measures: Vec::new(),
            tests: Vec::new(),
            bare_items: Vec::new(),
        }
    }

    pub fn add_measures(&mut self, texts: &[&str], sort: &Sort) {
        self.measures
            .extend(texts.iter().map(|text| typed(text, sort)));
    }

    pub fn add_tests(&mut self, patterns: &[&str], sort: &Sort) {
        self.tests
            .extend(patterns.iter().map(|pattern| typed(pattern, sort)));
    }
}
