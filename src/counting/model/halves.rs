//! Compositions that are palindromes, from the outside in.
//!
//! Each step takes two equal parts, and the last may take one for the middle. The parts come in
//! the wrong order, so it suits a condition that ignores their order. A total of n has n^2 / 8 edges.

use super::candidate::Candidate;
use super::graph::{Edge, Model, Origin, Start, one_if};
use super::task::Task;
use crate::counting::automaton::{Event, Program};
use crate::counting::family::{Compositions, Family};
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Reduce, Sort, Term, Test};
use crate::counting::number::Number;
use crate::counting::tree::Choice;
use crate::counting::value::Value;

const LARGEST_TOTAL: i128 = 1 << 17;

pub(crate) struct Halves {
    total: i128,
}

impl Halves {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let Family::Compositions(family) = &task.question.family else {
            return Ok(None);
        };
        let total = family.total;
        let (mirrors, mut rest) = task
            .question
            .split(|test| test.is_of_entries(Measure::Palindrome));
        if mirrors.is_unconditional() || !(1..=LARGEST_TOTAL).contains(&total) {
            return Ok(None);
        }
        if let Some(parts) = family.parts {
            // The model makes any number of parts, so the condition must not take theirs as given.
            let size = Term::of(Reduce::Size, [Term::Entries(Sort::Number)]);
            let has_size = Term::of(Test::Equal, [size, Term::number(parts)]);
            rest.condition = Term::all([has_size, rest.condition]);
            rest.family = Compositions { total, parts: None }.into();
        }
        let program = Task {
            question: &rest,
            ..task
        }
        .compile(&[]);
        let Some(program) = program.filter(|program| !program.is_ordered) else {
            return Ok(None);
        };
        let cost = (total * total) as f64;
        Ok(Some(Candidate::new(Halves { total }, program, cost)))
    }

    /// The palindrome with this first half, if the total allows one.
    fn whole(&self, half: &[Choice]) -> Option<Vec<Choice>> {
        let middle = self.total - 2 * half.iter().sum::<i128>();
        if middle < 0 {
            return None;
        }
        let middle = (middle > 0).then_some(middle);
        let mirrored = half.iter().rev().copied();
        Some(half.iter().copied().chain(middle).chain(mirrored).collect())
    }
}

fn arrival(program: &mut Program, part: i128) -> Event {
    let entry = program.constant(Value::number(part));
    program.event(entry, [])
}

/// The start at which these parts have come, and so much is left.
fn start_after(program: &mut Program, parts: &[Choice], left: i128) -> Start<i128> {
    let mut node = program.root;
    for part in parts {
        let event = arrival(program, *part);
        node = program.step(node, event);
    }
    Start::at(left, node)
}

impl Model for Halves {
    /// How much of the total is left.
    type Key = i128;

    /// The prefix lies in the first half, or else it passes the middle and settles the whole.
    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<i128>>> {
        let mut starts = Vec::new();
        let left = self.total - 2 * prefix.iter().sum::<i128>();
        if left >= 0 {
            starts.push(start_after(program, &prefix.repeat(2), left));
        }
        let wholes = (0..prefix.len()).filter_map(|half| self.whole(&prefix[..half]));
        for whole in wholes.filter(|whole| whole.starts_with(prefix)) {
            starts.push(start_after(program, &whole, 0));
        }
        Ok(starts)
    }

    fn expand(
        &mut self,
        program: &mut Program,
        left: &i128,
        edges: &mut Vec<Edge<i128>>,
    ) -> Result<()> {
        for part in 1..=left / 2 {
            let event = arrival(program, part);
            edges.push(Edge::link(Some(event), Origin::All));
            edges.push(Edge {
                from: Origin::Previous,
                ..Edge::new(event, left - 2 * part, 1)
            });
        }
        if *left > 0 {
            edges.push(Edge::new(arrival(program, *left), 0, 1));
        }
        Ok(())
    }

    fn ending(&mut self, left: &i128) -> Result<Number> {
        Ok(one_if(*left == 0))
    }

    fn level(&self, left: &i128) -> Option<i128> {
        Some(self.total - left)
    }
}
