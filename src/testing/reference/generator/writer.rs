//! What is known at one place in a query that is being written.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::draft::Draft;
use super::sort::{Subject, Typed};
use crate::testing::properties::chance::Chance;

#[derive(Clone)]
pub struct Writer<'a> {
    pub chance: &'a Chance,
    /// The family whose condition this is.
    pub subject: Option<Rc<Subject>>,
    pub variables: Vec<Typed>,
    /// How much deeper expressions may nest.
    pub depth: usize,
    script: Rc<Script>,
}

/// What all the places in one script share.
#[derive(Default)]
struct Script {
    definitions: RefCell<Vec<String>>,
    names_made: Cell<usize>,
    rosters_taken: Cell<usize>,
}

impl<'a> Writer<'a> {
    pub fn new(chance: &'a Chance) -> Writer<'a> {
        Writer {
            chance,
            subject: None,
            variables: Vec::new(),
            depth: chance.pick(&[1, 1, 2, 2, 2, 3]),
            script: Rc::default(),
        }
    }

    pub fn deeper(&self) -> Writer<'a> {
        Writer {
            depth: self.depth.saturating_sub(1),
            ..self.clone()
        }
    }

    /// For an expression that mentions no variable and no member.
    pub fn closed(&self) -> Writer<'a> {
        Writer {
            subject: None,
            variables: Vec::new(),
            ..self.deeper()
        }
    }

    pub fn is_closed(&self) -> bool {
        self.subject.is_none() && self.variables.is_empty()
    }

    /// For a condition of this family.
    pub fn inside(&self, subject: &Subject) -> Writer<'a> {
        let mut writer = self.clone();
        writer.variables.extend(subject.variables.iter().cloned());
        writer.subject = Some(Rc::new(subject.clone()));
        writer
    }

    pub fn with_variable(&self, variable: Typed) -> Writer<'a> {
        let mut writer = self.clone();
        writer.variables.push(variable);
        writer
    }

    /// A name that the script has not used. The `_` keeps it from being a square.
    pub fn new_name(&self, stem: &str) -> String {
        format!("{stem}_{}", next(&self.script.names_made))
    }

    /// A number that no other collection of named items in the script has had.
    pub fn new_roster(&self) -> usize {
        next(&self.script.rosters_taken)
    }

    /// Puts a statement before the query, unless it is there.
    pub fn define(&self, definition: String) {
        let mut definitions = self.script.definitions.borrow_mut();
        if !definitions.contains(&definition) {
            definitions.push(definition);
        }
    }

    pub fn finish(&self, query: &str) -> Draft {
        let mut statements = self.script.definitions.borrow().clone();
        statements.push(query.to_owned());
        Draft(statements.join("\n"))
    }
}

fn next(counter: &Cell<usize>) -> usize {
    counter.replace(counter.get() + 1)
}
