//! `tuples` whose collections do not depend on each other. The state is the position, and there is
//! an edge for each class of its collection, weighted by the size of the class, however large.

use std::sync::Arc;

use super::candidate::Candidate;
use super::graph::{Edge, Model, Start, one_if, starts_along};
use super::task::Task;
use crate::counting::automaton::{Classes, Lookahead, Node, Program};
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::number::Number;
use crate::counting::tree::Choice;
use crate::counting::value::Collection;

pub(crate) struct Product {
    /// The classes of the collection at each position.
    positions: Vec<Classes>,
    /// Those collections, if their items count by their weights.
    weighted: Option<Vec<Arc<Collection>>>,
}

impl Product {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let Family::Tuples(tuples) = &task.question.family else {
            return Ok(None);
        };
        if !tuples.are_independent() {
            return Ok(None);
        }
        let Some(mut program) = task.compile(&[]) else {
            return Ok(None);
        };
        let mut positions = Vec::new();
        let mut collections = Vec::new();
        for source in &tuples.sources {
            let items = source.laid_out()?;
            let Some(classes) = Classes::of(&mut program, &items)? else {
                return Ok(None);
            };
            collections.push(items);
            positions.push(classes);
        }
        let weighted = task.question.as_drawn.then_some(collections);
        Ok(Some(Candidate::new(
            Product {
                positions,
                weighted,
            },
            program,
            1.0,
        )))
    }

    /// The condition after the entries of a prefix.
    fn node_after(&self, program: &mut Program, prefix: &[Choice]) -> Node {
        let mut node = program.root;
        for (classes, letter) in self.positions.iter().zip(prefix) {
            let entry = program.event(classes.entry_of(*letter), []);
            node = program.step(node, entry);
        }
        node
    }

    /// The edges for an entry whose letter is below `bound`.
    fn edges_below(
        &self,
        program: &mut Program,
        position: usize,
        bound: Choice,
    ) -> Vec<Edge<usize>> {
        let Some(classes) = self.positions.get(position) else {
            return Vec::new();
        };
        let weighted = self
            .weighted
            .as_ref()
            .map(|collections| &collections[position]);
        let mut sizes = vec![Number::ZERO; classes.entries.len()];
        for batch in classes.batches_in(0..bound) {
            let each = if weighted.is_some() { batch.copies } else { 1 };
            sizes[batch.class] = &sizes[batch.class] + &(&Number::from(batch.items) * &each.into());
        }
        let surpluses = weighted.into_iter().flat_map(|items| items.surpluses());
        for (letter, surplus) in surpluses.filter(|(letter, _)| *letter < bound) {
            let class = classes.class_of(letter);
            sizes[class] = &sizes[class] + surplus;
        }
        let mut edges = Vec::new();
        for (entry, size) in classes.entries.iter().zip(sizes) {
            if !size.is_zero() {
                edges.push(Edge::new(program.event(*entry, []), position + 1, size));
            }
        }
        edges
    }
}

impl Model for Product {
    type Key = usize;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<usize>>> {
        let node = self.node_after(program, prefix);
        Ok(vec![Start::at(prefix.len(), node)])
    }

    fn starts_below(
        &mut self,
        program: &mut Program,
        prefix: &[Choice],
        bound: Choice,
    ) -> Result<Option<Vec<Start<usize>>>> {
        let node = self.node_after(program, prefix);
        let edges = self.edges_below(program, prefix.len(), bound);
        Ok(Some(starts_along(program, node, edges)))
    }

    fn expand(
        &mut self,
        program: &mut Program,
        position: &usize,
        edges: &mut Vec<Edge<usize>>,
    ) -> Result<()> {
        *edges = self.edges_below(program, *position, Choice::MAX);
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, position: &usize) -> Option<Lookahead> {
        let left = (self.positions.len() - position) as i128;
        program.lookahead(left, left)
    }

    fn ending(&mut self, position: &usize) -> Result<Number> {
        Ok(one_if(*position == self.positions.len()))
    }
}
