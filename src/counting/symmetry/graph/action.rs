//! `up to symmetry` on a graph: two members are one if an automorphism takes one to the other.

use std::sync::Arc;

use super::canonical::{MOST_VERTICES, is_canonical};
use super::counts::{classes, table};
use super::invariance::is_kept;
use super::motions::{Motions, Moved};
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::graph::Graph;
use crate::counting::measure::Term;
use crate::counting::plan::Rows;
use crate::counting::question::Question;
use crate::counting::symmetry::action::{Action, Kind, TakeImage};
use crate::counting::tree::Choice;

pub(crate) struct GraphSymmetry {
    motions: Motions,
    /// The image of a path may have other ends, and is then none of these.
    family: Family,
}

impl GraphSymmetry {
    pub fn new(graph: Arc<Graph>, moved: Moved, family: Family) -> GraphSymmetry {
        let motions = Motions::new(graph, moved);
        GraphSymmetry { motions, family }
    }

    /// Whether every member of a class is in the question if one is.
    fn has_whole_classes(&self, question: &Question) -> bool {
        !matches!(question.family, Family::Restricted(_)) && self.keeps(&question.condition)
    }

    /// Whether no image of these choices comes before them.
    fn is_least(&self, choices: &[Choice]) -> Result<bool> {
        let graph = &self.motions.graph;
        if self.motions.are_of_all_graphs() && graph.order() <= MOST_VERTICES {
            let edges = choices[1..]
                .iter()
                .map(|letter| graph.edges()[*letter as usize]);
            return is_canonical(graph.order(), edges);
        }
        let mut is_least = true;
        self.each_image(choices, &mut |image| {
            is_least = image >= choices;
            Ok(is_least)
        })?;
        Ok(is_least)
    }
}

impl Action for GraphSymmetry {
    fn each_image(&self, member: &[Choice], take: TakeImage) -> Result<()> {
        self.motions.group()?.each_element(&mut |motion| {
            let image = self.motions.image(motion, member)?;
            let is_outside =
                self.motions.moved == Moved::Path && !self.family.has_member(&image)?;
            Ok(is_outside || take(&image)?)
        })
    }

    fn keeps(&self, term: &Term) -> bool {
        is_kept(term, &self.motions)
    }

    fn tally(&self, question: &Question, key: &Term) -> Result<Option<Rows>> {
        if !self.has_whole_classes(question) {
            return Ok(None);
        }
        classes(&self.motions, question, key)
    }

    fn table(&self, question: &Question, most: usize) -> Result<Option<Vec<Kind>>> {
        if !self.has_whole_classes(question) {
            return Ok(None);
        }
        table(&self.motions, question, most)
    }

    fn is_first(&self, question: &Question, member: &[Choice]) -> Result<Option<bool>> {
        self.has_whole_classes(question)
            .then(|| self.is_least(member))
            .transpose()
    }

    /// Read's orderly generation: a set that is the least of its class is still so without its last
    /// letter. If the query was stopped, the next poll says so.
    fn may_begin_first(&self, question: &Question, prefix: &[Choice]) -> bool {
        let is_of_sets = matches!(self.motions.moved, Moved::Edges | Moved::Vertices);
        let can_tell = is_of_sets && prefix.len() > 1 && self.has_whole_classes(question);
        !can_tell || self.is_least(prefix).unwrap_or(true)
    }
}
