//! The few situations that a word can be in, and the transfer matrix between them.
//!
//! A situation is a class of states of the automaton. Two states are in one class if as many
//! objects lead from each of them into every class. Then, by induction on the length, as many
//! words go on from each, even where the words themselves differ.

use std::collections::VecDeque;

use indexmap::IndexSet;
use itertools::Itertools;

use super::transitions::{START, Transitions};
use super::window::widest_window;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::recurrence::dot_product;
use crate::counting::number::Number;
use crate::counting::value::Value;

/// More situations than this are too many to follow.
const MOST_SITUATIONS: usize = 6;
const MOST_OPENINGS_SHOWN: usize = 8;

/// The situations of a word. The first is that of the empty word.
pub(super) struct Situations {
    /// For each, the last entries of the first word that is in it.
    pub examples: Vec<Vec<Value>>,
    /// The transfer matrix: how many objects lead from each situation to each.
    pub matrix: Vec<Vec<i128>>,
    /// The words that end on first coming back to the first situation, if they are few.
    pub openings: Option<Vec<String>>,
}

impl Situations {
    /// It declines unless the tests are a rule on neighbours that has few situations.
    pub fn of(problem: &Problem, draw: &Draw) -> Option<Situations> {
        let width = widest_window(&problem.tests)?;
        let transitions = Transitions::of(problem, draw)?;
        let class_of = classes(&transitions)?;
        let endings = transitions.endings(width - 1)?;
        let class_count = class_of.iter().unique().count();
        let mut examples = Vec::new();
        let mut matrix = Vec::new();
        for class in 0..class_count {
            let (ending, state) = endings
                .iter()
                .find(|(_, state)| class_of[**state] == class)?;
            let mut row = vec![0; class_count];
            for (_, next) in transitions.leaving(*state) {
                row[class_of[next]] += 1;
            }
            examples.push(ending.clone());
            matrix.push(row);
        }
        Some(Situations {
            examples,
            matrix,
            openings: openings(&transitions, &class_of),
        })
    }

    /// For each situation, how many objects may come next.
    pub fn choices(&self) -> Vec<i128> {
        self.matrix.iter().map(|row| row.iter().sum()).collect()
    }

    /// Whether only the empty word is in the first situation.
    pub fn never_returns(&self) -> bool {
        self.matrix.iter().all(|row| row.first() == Some(&0))
    }

    /// How many words there are of each length from 0. Each length costs one product of the
    /// matrix with the counts of the words that go on from each situation.
    pub fn counts(&self) -> impl Iterator<Item = Number> {
        let as_numbers = |row: &Vec<i128>| row.iter().copied().map(Number::from).collect_vec();
        let matrix = self.matrix.iter().map(as_numbers).collect_vec();
        let empty_words = vec![Number::ONE; matrix.len()];
        let lengthen = move |shorter: &Vec<Number>| {
            Some(matrix.iter().map(|row| dot_product(row, shorter)).collect())
        };
        std::iter::successors(Some(empty_words), lengthen)
            .filter_map(|by_situation| by_situation.into_iter().next())
    }

    /// For each length from 1, how many words first come back to the first situation at that
    /// length. It declines if a word can stay away for ever, as it can once it has stayed away
    /// for as many entries as there are situations.
    pub fn first_returns(&self) -> Option<Vec<i128>> {
        let mut away = self.matrix.first()?.clone();
        let mut returns = Vec::new();
        for _ in 0..self.matrix.len() {
            returns.push(std::mem::take(away.first_mut()?));
            if away.iter().all(|words| *words == 0) {
                return Some(returns);
            }
            away = self.advanced(&away);
        }
        None
    }

    /// From how many words are in each situation, how many are after one more entry.
    fn advanced(&self, words_in: &[i128]) -> Vec<i128> {
        let mut after = vec![0; words_in.len()];
        for (words, row) in words_in.iter().zip(&self.matrix) {
            for (total, objects) in after.iter_mut().zip(row) {
                *total += words * objects;
            }
        }
        after
    }
}

/// The class of each state, numbered in order of first appearance, unless there are too many.
///
/// This is Moore's partition refinement: start with one class, and split the classes by where
/// their states lead until none splits. Each round is one pass over the transitions.
fn classes(transitions: &Transitions) -> Option<Vec<usize>> {
    let mut class_of = vec![0; transitions.state_count()];
    loop {
        let mut signatures = IndexSet::new();
        let mut refined = Vec::new();
        for (state, class) in class_of.iter().enumerate() {
            let targets = transitions.leaving(state).map(|(_, next)| class_of[next]);
            let (new_class, _) = signatures.insert_full((*class, targets.sorted().collect_vec()));
            refined.push(new_class);
        }
        if refined == class_of {
            return Some(class_of);
        }
        if signatures.len() > MOST_SITUATIONS {
            return None;
        }
        class_of = refined;
    }
}

/// The words that end on first coming back to the class of the start, shortest first, unless they
/// are many or long.
fn openings(transitions: &Transitions, class_of: &[usize]) -> Option<Vec<String>> {
    let is_one_character = |object: &Value| object.brief().chars().count() == 1;
    let are_characters = transitions.objects().iter().all(is_one_character);
    let separator = if are_characters { "" } else { " " };
    let mut unfinished = VecDeque::from([(Vec::new(), START)]);
    let mut found = Vec::new();
    while let Some((word, state)) = unfinished.pop_front() {
        for (object, next) in transitions.leaving(state) {
            let mut longer = word.clone();
            longer.push(object.brief());
            if class_of[next] == class_of[START] {
                found.push(longer.join(separator));
            } else {
                unfinished.push_back((longer, next));
            }
        }
        if word.len().max(found.len() + unfinished.len()) > MOST_OPENINGS_SHOWN {
            return None;
        }
    }
    Some(found)
}
