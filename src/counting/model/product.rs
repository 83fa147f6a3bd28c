//! `tuples` whose collections do not depend on each other: one class of items after another, however large each is.

use super::{Candidate, Edge, Model, Start, Task};
use crate::counting::automaton::{Classes, Lookahead, Program};
use crate::counting::family::Tuples;
use crate::counting::fault::Result;
use crate::counting::number::Number;
use crate::counting::tree::Choice;

/// The classes of each name's collection. The state is the position.
pub(crate) struct Product(Vec<Classes>);

impl Product {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let Some((tuples, mut program)) = task
            .question
            .family
            .downcast::<Tuples>()
            .and_then(|tuples| Some((tuples, task.compile(&[], false)?)))
        else {
            return Ok(None);
        };
        let mut names = Vec::new();
        for source in &tuples.sources {
            let Some(items) = source.constant() else {
                return Ok(None);
            };
            let Some(classes) = Classes::of(&mut program, &*items.to_collection()?)? else {
                return Ok(None);
            };
            names.push(classes);
        }
        Product(names).candidate(program, 1.0)
    }

    fn edges_below(
        &self,
        program: &mut Program,
        position: usize,
        bound: Choice,
    ) -> Vec<Edge<usize>> {
        let Some(classes) = self.0.get(position) else {
            return Vec::new();
        };
        let mut items = vec![0; classes.entries.len()];
        classes
            .supply(0)
            .zip(classes.supply(bound))
            .for_each(|(((class, _), all), (_, later))| items[class] += all - later);
        classes
            .entries
            .iter()
            .zip(items)
            .filter(|(_, items)| *items > 0)
            .map(|(entry, items)| Edge::new(program.event(*entry, []), position + 1, items))
            .collect()
    }
}

impl Model for Product {
    type Key = usize;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<usize>>> {
        let node = self
            .0
            .iter()
            .zip(prefix)
            .fold(program.root, |node, (classes, letter)| {
                let entry = program.event(classes.entries[classes.class_of(*letter)], []);
                program.folds.step(node, entry)
            });
        Ok(vec![Start::at(prefix.len(), node)])
    }

    fn starts_below(
        &mut self,
        program: &mut Program,
        prefix: &[Choice],
        bound: Choice,
    ) -> Result<Option<Vec<Start<usize>>>> {
        let node = self.starts(program, prefix)?[0].node;
        Ok(Some(
            self.edges_below(program, prefix.len(), bound)
                .into_iter()
                .filter_map(|edge| edge.start(program, node))
                .collect(),
        ))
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
        let left = (self.0.len() - position) as i128;
        program.lookahead(left, left)
    }

    fn ending(&mut self, position: &usize) -> Result<Number> {
        Ok(i64::from(*position == self.0.len()).into())
    }
}
