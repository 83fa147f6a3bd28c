//! The automorphisms of a graph, and what each does to the choices of a member.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use crate::counting::board::GraphPaths;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::graph::{Graph, automorphisms};
use crate::counting::symmetry::permutations::Permutations;
use crate::counting::tree::Choice;

/// What the choices of a member are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moved {
    /// A size, and then the letters of a set.
    Edges,
    Vertices,
    /// A size, and then the colour of each vertex.
    Colours,
    /// Vertices in turn: by their numbers, or as a path has them.
    Order,
    Path,
}

pub(super) struct Motions {
    pub graph: Arc<Graph>,
    pub moved: Moved,
    group: OnceLock<Permutations>,
}

impl Motions {
    pub fn new(graph: Arc<Graph>, moved: Moved) -> Motions {
        let group = OnceLock::new();
        Motions {
            graph,
            moved,
            group,
        }
    }

    /// It is found on first use.
    pub fn group(&self) -> Result<&Permutations> {
        if let Some(group) = self.group.get() {
            return Ok(group);
        }
        let group = Permutations::generated(self.graph.order(), automorphisms(&self.graph)?)?;
        Ok(self.group.get_or_init(|| group))
    }

    /// Whether the members are all the graphs on some vertices.
    pub fn are_of_all_graphs(&self) -> bool {
        self.moved == Moved::Edges && self.graph.is_complete()
    }

    /// Where an automorphism takes each letter.
    pub fn on_letters(&self, motion: &[usize]) -> Result<Vec<usize>> {
        let letters = match self.moved {
            Moved::Edges => self.graph.edges().len(),
            _ => self.graph.order(),
        };
        let images = (0..letters).map(|letter| self.image_of_letter(motion, letter));
        images.collect()
    }

    /// Where an automorphism takes a letter, which is an edge or else a vertex.
    fn image_of_letter(&self, motion: &[usize], letter: usize) -> Result<usize> {
        if self.moved != Moved::Edges {
            return Ok(motion[letter]);
        }
        let (a, b) = self.graph.edges()[letter];
        let image = self.graph.place_of((motion[a], motion[b]));
        image.or_internal("an automorphism takes an edge to an edge")
    }

    /// What an automorphism makes of a member, or of the beginning of a set.
    pub fn image(&self, motion: &[usize], member: &[Choice]) -> Result<Vec<Choice>> {
        let mut image = member.to_vec();
        match self.moved {
            Moved::Edges | Moved::Vertices => {
                for letter in &mut image[1..] {
                    *letter = self.image_of_letter(motion, *letter as usize)? as Choice;
                }
                image[1..].sort_unstable();
            }
            Moved::Colours => {
                for (colour, vertex) in member[1..].iter().zip(motion) {
                    image[vertex + 1] = *colour;
                }
            }
            Moved::Order => {
                image = member
                    .iter()
                    .map(|it| motion[*it as usize] as Choice)
                    .collect()
            }
            Moved::Path => {
                let vertices = member
                    .iter()
                    .map(|choice| motion[GraphPaths::vertex_of(*choice)]);
                image = vertices.map(GraphPaths::choice_of).collect_vec();
            }
        }
        Ok(image)
    }
}
