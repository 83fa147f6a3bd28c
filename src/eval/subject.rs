//! A family as the language sees it: the query for the core, and the names that a condition on it
//! may use.

use std::sync::Arc;

use super::grid::Grid;
use crate::builtins::FamilyWord;
use crate::counting::board::Board;
use crate::counting::family::Family;
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::query::Query;
use crate::counting::value::{Collection, NamedGraph, Value};
use crate::diagnostic::Problem;

#[derive(Clone)]
pub(super) struct Subject {
    pub query: Query,
    pub vocabulary: Arc<Vocabulary>,
    /// The family as written.
    pub source: Arc<str>,
    /// The symmetry, conditions and limits in words, for the line of reading.
    pub clauses: Vec<String>,
    /// The test of each `where`, with the place of its clause among those.
    pub tests: Vec<(usize, Term)>,
    /// The collections that the user has named and the family mentions.
    pub kinds: Vec<(Arc<str>, Arc<Collection>)>,
    /// A warning that is due if the family is counted, but not if it is drawn from.
    pub caveat: Option<Problem>,
}

/// What a condition on one family may speak of, and how those words are meant.
#[derive(Clone)]
pub(super) struct Vocabulary {
    /// The word of the base. A necklace or a bracelet has `Perm` or `Words`, which it stands for.
    pub word: FamilyWord,
    pub family: Family,
    /// The items that may be written as bare names.
    pub items: Option<Arc<Collection>>,
    /// The sort that all the entries share.
    pub entry: Sort,
    /// The names of `tuples`, or the unknowns of `solutions`.
    pub entry_names: Vec<Arc<str>>,
    /// The sort of each of those.
    pub entry_sorts: Vec<Sort>,
    /// The names of the boxes or groups.
    pub boxes: Option<Arc<Collection>>,
    /// The items that the positions stand for, in item order: the arguments of `functions`.
    pub domain: Option<Arc<Collection>>,
    /// A family on a board whose members are entries of these, so that texts may name its squares.
    pub inner_board: Option<Arc<Vocabulary>>,
    pub board: Option<Board>,
    /// The graph that the members lie on.
    pub graph: Option<NamedGraph>,
    pub neighbours: Neighbours,
}

/// Which entries are next to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Neighbours {
    Line,
    Ring,
    Grid(Grid),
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
    /// The vocabulary that a family gives by itself: the items of its alphabet, in a line.
    pub fn new(word: FamilyWord, family: Family) -> Vocabulary {
        let alphabet = family.alphabet();
        let entry = match &alphabet {
            Some(items) => Sort::of(&Value::Collection(items.clone())).inner(),
            None => Sort::Unknown,
        };
        // Only a tour can be a ring from the start, and the facts of a path may take a search.
        let neighbours = if word == FamilyWord::Tours && family.facts().wraps {
            Neighbours::Ring
        } else {
            Neighbours::Line
        };
        Vocabulary {
            word,
            entry,
            graph: alphabet.as_ref().and_then(NamedGraph::of),
            items: alphabet,
            neighbours,
            family,
            entry_names: Vec::new(),
            entry_sorts: Vec::new(),
            boxes: None,
            domain: None,
            inner_board: None,
            board: None,
        }
    }

    /// The entry at a position from 0, with its own sort if it has one.
    pub fn named_entry(&self, position: usize) -> Term {
        let sort = self.entry_sorts.get(position).unwrap_or(&self.entry);
        entry_at(position, sort.clone())
    }

    /// Whether the entries differ in more than being numbers or texts.
    pub fn is_ragged(&self) -> bool {
        if self.entry != Sort::Unknown {
            return false;
        }
        match &self.items {
            Some(items) => Sort::is_ragged(items),
            None => true,
        }
    }

    pub fn has_item(&self, item: &Value) -> bool {
        self.items
            .as_ref()
            .is_some_and(|items| items.contains(item))
    }

    /// Whether the entries count items that can be told apart, so that `box` and `contents` have a
    /// meaning.
    pub fn has_contents(&self) -> bool {
        self.family.gatherer().is_some()
    }
}

/// The term for a member's entry at a position from 0.
pub(super) fn entry_at(position: usize, sort: Sort) -> Term {
    Term::of(Op::Index, [Term::Entries(sort), Term::number(position + 1)])
}

impl Subject {
    pub fn new(vocabulary: Vocabulary) -> Subject {
        let query = Query::of(vocabulary.family.clone());
        Subject {
            query,
            vocabulary: Arc::new(vocabulary),
            source: "".into(),
            clauses: Vec::new(),
            tests: Vec::new(),
            kinds: Vec::new(),
            caveat: None,
        }
    }

    /// A whole family, with the vocabulary that it gives by itself.
    pub fn of(word: FamilyWord, family: impl Into<Family>) -> Subject {
        Subject::new(Vocabulary::new(word, family.into()))
    }

    /// Keeps only the members that also pass this test.
    pub fn require(&mut self, test: Term) {
        let condition = &mut self.query.question.condition;
        match std::mem::replace(condition, Term::TRUE) {
            // It stays flat, however many clauses there are.
            Term::Apply(Op::And, mut tests) => {
                tests.extend(Some(test).filter(|test| *test != Term::TRUE));
                *condition = Term::of(Op::And, tests);
            }
            earlier => *condition = Term::all([earlier, test]),
        }
    }

    /// Whether a real draw gives some members more often than others.
    pub fn is_uneven(&self) -> bool {
        self.query.symmetry.is_none() && self.vocabulary.family.is_uneven()
    }
}
