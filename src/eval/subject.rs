//! A family as the language sees it: the query for the core, and the names that a condition on it may use.

use std::sync::Arc;

use crate::builtins::FamilyWord;
use crate::counting::board::Board;
use crate::counting::family::Family;
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::query::Query;
use crate::counting::value::{Collection, Value};
use crate::diagnostic::Problem;

#[derive(Clone)]
pub(super) struct Subject {
    pub query: Query,
    pub vocabulary: Arc<Vocabulary>,
    /// The family as written.
    pub source: Arc<str>,
    /// The symmetry, conditions and limits in words, for the line of reading.
    pub clauses: Vec<String>,
    /// A warning that is due if the family is counted, but not if it is drawn from.
    pub caveat: Option<Problem>,
}

#[derive(Clone)]
pub(super) struct Vocabulary {
    /// The word of the base. A necklace or a bracelet has `Perm` or `Words`, which it stands for.
    pub word: FamilyWord,
    // TRANSITIONAL: the name of `word`.
    pub base: &'static str,
    pub family: Family,
    /// The items that may be written as bare names.
    pub items: Option<Arc<Collection>>,
    /// What `<` and `sorted` go by.
    pub order: Option<Arc<Collection>>,
    pub entry: Sort,
    /// The names of `tuples`, or the unknowns of `solutions`.
    pub entry_names: Vec<Arc<str>>,
    /// The sort of each of those.
    pub entry_sorts: Vec<Sort>,
    pub boxes: Option<Arc<Collection>>,
    pub board: Option<Board>,
    pub neighbours: Neighbours,
}

/// Which entries are next to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Neighbours {
    Line,
    Ring,
    /// The positions are those of a cube, a grid or a listed group, so their order says nothing.
    Unknown(Opposites),
}

/// Which positions of a shape lie opposite each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opposites {
    /// The first two, the next two and the last two faces of a cube.
    InPairs,
    /// Those as far from the end as from the start: a cube's edges or vertices, or a grid's cells.
    FromEachEnd,
    Unknown,
}

impl Vocabulary {
    // TRANSITIONAL: use `new`.
    pub fn of(base: &'static str, family: Family) -> Vocabulary {
        Vocabulary::new(
            FamilyWord::named(base).unwrap_or(FamilyWord::Tuples),
            family,
        )
    }

    /// The vocabulary that a family gives by itself: the items of its alphabet, in a line.
    pub fn new(word: FamilyWord, family: Family) -> Vocabulary {
        let alphabet = family.alphabet();
        Vocabulary {
            word,
            base: word.name(),
            entry: alphabet.clone().map_or(Sort::Unknown, |items| {
                Sort::of(&Value::Collection(items)).inner()
            }),
            items: alphabet.clone(),
            order: alphabet,
            // Only a tour can be a ring from the start, and the facts of a path may take a search.
            neighbours: if word == FamilyWord::Tours && family.facts().wraps {
                Neighbours::Ring
            } else {
                Neighbours::Line
            },
            family,
            entry_names: Vec::new(),
            entry_sorts: Vec::new(),
            boxes: None,
            board: None,
        }
    }

    /// The entry at a position from 0.
    pub fn named_entry(&self, at: usize) -> Term {
        entry_at(at, self.entry_sorts.get(at).unwrap_or(&self.entry).clone())
    }

    pub fn has_item(&self, item: &Value) -> bool {
        self.items
            .as_ref()
            .is_some_and(|items| items.contains(item))
    }

    /// Whether the entries count items that can be told apart, so that `box` and `contents` have a meaning.
    pub fn has_contents(&self) -> bool {
        self.family.gatherer().is_some()
    }
}

pub(super) fn entry_at(at: usize, sort: Sort) -> Term {
    Term::of(Op::Index, [Term::Entries(sort), Term::number(at + 1)])
}

impl Subject {
    pub fn new(vocabulary: Vocabulary) -> Subject {
        let query = Query::of(vocabulary.family.clone(), vocabulary.order.clone());
        Subject {
            query,
            vocabulary: Arc::new(vocabulary),
            source: "".into(),
            clauses: Vec::new(),
            caveat: None,
        }
    }

    /// How the question was read.
    pub fn reading(&self) -> crate::counting::fault::Result<String> {
        Ok([&[self.vocabulary.family.reading()?], &self.clauses[..]]
            .concat()
            .join(", "))
    }
}
