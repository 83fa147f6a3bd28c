//! Order statistics of dice, face by face.
//!
//! A condition that reads only the sorted roll is fed the faces from the lowest, each as often as it comes
//! up. A state is the face at hand and how many dice of each kind have yet to show one, and taking t of
//! the r that are left weighs C(r, t) w^t for a face of weight w. So n dice of one kind with f faces take
//! about f n^2 edges, where there are f^n rolls.

use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::candidate::Candidate;
use super::graph::{Edge, Model, Origin, Start, letters_of, one_if};
use super::task::Task;
use crate::counting::automaton::{Event, Program};
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::measure::{Reduce, Term};
use crate::counting::number::Number;
use crate::counting::tree::Choice;
use crate::counting::value::{Builder, Collection};

/// It declines dice with more faces than this between them.
const MOST_FACES: i128 = 20_000;

pub(crate) struct Faces {
    /// The different dice.
    kinds: Vec<Arc<Collection>>,
    /// The kind of the die at each position.
    dice: Vec<usize>,
    /// Each face of each kind, from the lowest.
    steps: Vec<Step>,
    /// The first choice of a member is its size.
    has_pool: bool,
}

struct Step {
    kind: usize,
    letter: Choice,
    entry: Event,
    weight: Number,
    /// It is the highest face of its kind, so every die that is left must show it.
    is_last: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    step: usize,
    /// How many dice of each kind are still to be rolled.
    left: SmallVec<[usize; 2]>,
    /// The steps of the faces that a prefix has settled and that are still to be fed, the next last.
    settled: Vec<usize>,
}

impl Faces {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let question = task.question;
        let mut terms = [&question.condition].into_iter().chain(task.key);
        let sorts = |term: &Term| term.has(&|part| part.is_of_entries(Reduce::Sorted));
        if !terms.clone().any(sorts) || !terms.all(Term::ignores_order) {
            return Ok(None);
        }
        let Some(dice) = dice_of(&question.family)? else {
            return Ok(None);
        };
        let restated = question.with_condition(question.condition.as_if_sorted());
        let key = task.key.map(Term::as_if_sorted);
        let task = Task {
            question: &restated,
            key: key.as_ref(),
            ..task
        };
        let Some(mut program) = task.compile(&[]) else {
            return Ok(None);
        };
        let kinds = dice
            .iter()
            .unique_by(|die| Arc::as_ptr(die))
            .cloned()
            .collect_vec();
        let Some(steps) = steps_of(&kinds, question.as_drawn, &mut program)? else {
            return Ok(None);
        };
        let kind_of = |die: &Arc<Collection>| kinds.iter().position(|kind| Arc::ptr_eq(kind, die));
        let dice = dice.iter().filter_map(kind_of).collect_vec();
        let states: f64 = dice
            .iter()
            .counts()
            .values()
            .map(|count| *count as f64 + 1.0)
            .product();
        let cost = steps.len() as f64 * states * dice.len() as f64;
        let has_pool = question.family.pool().is_some();
        Ok(Some(Candidate::new(
            Faces {
                kinds,
                dice,
                steps,
                has_pool,
            },
            program,
            cost,
        )))
    }
}

/// The die at each position, if the entries are independent. Equal dice are one and the same.
fn dice_of(family: &Family) -> Result<Option<Vec<Arc<Collection>>>> {
    const MOST_DICE: usize = 20_000;
    match family {
        Family::Words(words) => {
            let size = words.0.size().filter(|size| *size <= MOST_DICE);
            Ok(size.map(|size| vec![words.0.items.clone(); size]))
        }
        Family::Tuples(tuples) if tuples.sources.iter().all(|source| source.is_laid_out()) => {
            let mut dice: Vec<Arc<Collection>> = Vec::new();
            for source in &tuples.sources {
                let die = source.laid_out()?;
                let is_alike = |last: &&Arc<Collection>| {
                    **last == die && !last.has_weights() && !die.has_weights()
                };
                dice.push(dice.iter().rev().find(is_alike).unwrap_or(&die).clone());
            }
            Ok(Some(dice))
        }
        _ => Ok(None),
    }
}

/// `None` if the faces are too many, or have no order.
fn steps_of(
    kinds: &[Arc<Collection>],
    as_drawn: bool,
    program: &mut Program,
) -> Result<Option<Vec<Step>>> {
    let mut all = Builder::default();
    for kind in kinds {
        all.splice(kind);
    }
    let all = all.finish().in_ascending_order();
    if all.letters() > MOST_FACES || !all.is_ascending() {
        return Ok(None);
    }
    let mut steps = Vec::new();
    let mut faces_left = kinds.iter().map(|kind| kind.letters()).collect_vec();
    for face in all.items() {
        for (kind, die) in kinds.iter().enumerate() {
            let Some(letter) = die.letter_of(&face) else {
                continue;
            };
            let entry = program.constant(die.item(letter));
            faces_left[kind] -= 1;
            steps.push(Step {
                kind,
                letter,
                entry: program.event(entry, []),
                weight: if as_drawn {
                    die.weight(letter)?.into()
                } else {
                    Number::ONE
                },
                is_last: faces_left[kind] == 0,
            });
        }
    }
    Ok(Some(steps))
}

impl Model for Faces {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let letters = if self.has_pool {
            letters_of(prefix)
        } else {
            prefix
        };
        let mut key = Key {
            step: 0,
            left: SmallVec::from_elem(0, self.kinds.len()),
            settled: Vec::new(),
        };
        for (position, kind) in self.dice.iter().enumerate() {
            let Some(letter) = letters.get(position) else {
                key.left[*kind] += 1;
                continue;
            };
            let step = self
                .steps
                .iter()
                .position(|step| step.kind == *kind && step.letter == *letter);
            key.settled
                .push(step.or_internal("each face of a die has a step")?);
        }
        key.settled.sort_unstable_by(|a, b| b.cmp(a));
        Ok(vec![Start::at(key, program.root)])
    }

    fn expand(&mut self, _: &mut Program, key: &Key, edges: &mut Vec<Edge<Key>>) -> Result<()> {
        let Some(step) = self.steps.get(key.step) else {
            return Ok(());
        };
        let mut next = Key {
            step: key.step + 1,
            ..key.clone()
        };
        edges.push(Edge::link(None, Origin::All));
        while next
            .settled
            .pop_if(|settled| *settled == key.step)
            .is_some()
        {
            edges.push(Edge::link(Some(step.entry), Origin::Previous));
        }
        let left = key.left[step.kind];
        let mut weight = Number::ONE;
        for taken in 0..=left {
            budget::poll()?;
            next.left[step.kind] = left - taken;
            let may_go_on = (taken == left || !step.is_last) && !weight.is_zero();
            edges.push(Edge {
                entry: (taken > 0).then_some(step.entry),
                from: Origin::Previous,
                then: None,
                to: may_go_on.then(|| next.clone()),
                weight: weight.clone(),
            });
            let more = step.weight.times(&(left - taken).into())?;
            weight = weight.times(&more)?.over(&(taken + 1).into())?;
        }
        Ok(())
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        let is_rolled = key.left.iter().all(|left| *left == 0);
        Ok(one_if(key.step == self.steps.len() && is_rolled))
    }

    fn level(&self, key: &Key) -> Option<i128> {
        Some(key.step as i128)
    }
}
