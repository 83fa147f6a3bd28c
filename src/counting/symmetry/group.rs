//! The groups that `up to` names, and what they do to a member.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::counting::board::BoardSymmetry;
use crate::counting::budget;
use crate::counting::family::{Family, Restricted};
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::question::Question;
use crate::counting::tree::Choice;

pub(crate) enum Group {
    /// Turns, flips or both, of a sequence of any length.
    Ring {
        turns: bool,
        flips: bool,
    },
    Board(Vec<BoardSymmetry>),
    /// Every element, in dictionary order.
    Listed(Vec<Motion>),
}

/// For each position, the one that its entry comes from.
pub(crate) type Motion = Vec<usize>;

#[derive(Clone, Copy)]
pub(crate) enum CubePart {
    Faces,
    Edges,
    Vertices,
}

impl Group {
    pub fn cube(part: CubePart) -> Result<Group> {
        let with_zeros = |zeros| {
            iproduct!(-1..=1, -1..=1, -1..=1)
                .map(<[i8; 3]>::from)
                .filter(|point| point.iter().filter(|at| **at == 0).count() == zeros)
                .collect_vec()
        };
        let points = match part {
            CubePart::Faces => vec![
                [0, 0, 1],
                [0, 0, -1],
                [0, -1, 0],
                [0, 1, 0],
                [-1, 0, 0],
                [1, 0, 0],
            ],
            CubePart::Edges => with_zeros(1),
            CubePart::Vertices => with_zeros(0),
        };
        let turns: [fn([i8; 3]) -> [i8; 3]; 2] = [|[x, y, z]| [-y, x, z], |[x, y, z]| [x, -z, y]];
        Group::generated(
            turns
                .map(|turn| {
                    points
                        .iter()
                        .filter_map(|point| points.iter().position(|other| *other == turn(*point)))
                        .collect()
                })
                .into(),
        )
    }

    pub fn grid(width: i128, height: i128) -> Result<Group> {
        budget::reserve(
            width as f64 * height as f64 * 128.0,
            "the symmetries of this grid",
        )?;
        let (width, height) = if width * height == 0 {
            (0, 0)
        } else {
            (width as usize, height as usize)
        };
        let motion = |source: &dyn Fn(usize, usize) -> usize| {
            iproduct!(0..height, 0..width)
                .map(|(row, column)| source(row, column))
                .collect()
        };
        let mut generators = vec![
            motion(&|row, column| (height - 1 - row) * width + column),
            motion(&|row, column| row * width + width - 1 - column),
        ];
        generators.extend((width == height).then(|| motion(&|row, column| column * width + row)));
        Group::generated(generators)
    }

    pub fn generated(generators: Vec<Motion>) -> Result<Group> {
        let identity: Motion = (0..generators.first().map_or(0, Vec::len)).collect();
        let (mut elements, mut open) = (BTreeSet::from([identity.clone()]), vec![identity]);
        while let Some(element) = open.pop() {
            budget::poll()?;
            budget::reserve(
                elements.len() as f64 * (element.len() * 24 + 200) as f64,
                "the group that these permutations generate",
            )?;
            let products = generators
                .iter()
                .map(|generator| generator.iter().map(|at| element[*at]).collect_vec());
            open.extend(products.filter(|product| elements.insert(product.clone())));
        }
        Ok(Group::Listed(elements.into_iter().collect()))
    }

    /// How many positions it moves, if that is set.
    pub fn positions(&self) -> Option<usize> {
        if let Group::Listed(elements) = self {
            elements.first().map(Vec::len)
        } else {
            None
        }
    }

    /// How many elements act on sequences of this size. Some may act alike.
    pub fn order(&self, size: usize) -> usize {
        match self {
            Group::Ring { turns, flips } => {
                (if *turns { size.max(1) } else { 1 }) << usize::from(*flips)
            }
            Group::Board(elements) => elements.len(),
            Group::Listed(elements) => elements.len(),
        }
    }

    /// Where the nth element takes the entry at position `at` from.
    pub(super) fn source(&self, nth: usize, size: usize, at: usize) -> usize {
        match self {
            Group::Ring { turns, .. } => {
                let turns = if *turns { size } else { 1 };
                (nth + if nth < turns {
                    at
                } else {
                    size - turns + (size - 1 - at)
                }) % size
            }
            Group::Listed(elements) => elements[nth][at],
            Group::Board(_) => at,
        }
    }

    /// Elements that between them show every way in which the group cuts the positions into cycles, each with how many
    /// elements it stands for. Seeded samples depend on this order.
    pub fn kinds(&self, size: usize) -> Result<Vec<(Motion, usize)>> {
        let kinds: Vec<(usize, usize)> = match *self {
            Group::Ring { turns: true, flips } if size > 0 => {
                let turns = (1..=size)
                    .filter(|length| size.is_multiple_of(*length))
                    .map(|length| {
                        (
                            size / length % size,
                            number::totient(length as u64) as usize,
                        )
                    });
                let axes = if size % 2 == 1 {
                    vec![(size, size)]
                } else {
                    vec![(size, size / 2), (size + 1, size / 2)]
                };
                turns.chain(axes.into_iter().filter(|_| flips)).collect()
            }
            _ => (0..self.order(size)).map(|nth| (nth, 1)).collect(),
        };
        // Each comes to hold a motion, its cycles and their lengths.
        budget::reserve(
            kinds.len() as f64 * size as f64 * 20.0,
            "the table of symmetries",
        )?;
        let motion = |nth| (0..size).map(|at| self.source(nth, size, at)).collect();
        kinds
            .into_iter()
            .map(|(nth, alike)| budget::poll().map(|()| (motion(nth), alike)))
            .collect()
    }

    /// Every member of this one's class, some perhaps more than once.
    pub fn class_of(&self, family: &Family, member: &[Choice]) -> Result<Vec<Vec<Choice>>> {
        budget::reserve(
            self.order(member.len()) as f64 * size_of_val(member) as f64,
            "the members of one class",
        )?;
        (0..self.order(member.len().saturating_sub(1)))
            .map(|nth| self.image(nth, member).collect_vec())
            .filter_map(|image| {
                family
                    .has_image(&image)
                    .map(|has| has.then_some(image))
                    .transpose()
            })
            .collect()
    }

    fn image<'a>(&'a self, nth: usize, member: &'a [Choice]) -> impl Iterator<Item = Choice> {
        match (self, member.split_at(member.len().min(1))) {
            (Group::Board(elements), _) => {
                itertools::Either::Left(elements[nth].image(member).into_iter())
            }
            (_, (size, letters)) => itertools::Either::Right(size.iter().copied().chain(
                (0..letters.len()).map(move |at| letters[self.source(nth, letters.len(), at)]),
            )),
        }
    }

    /// Whether a member that meets the condition is the first of its class to do so.
    pub fn is_first(&self, question: &Question, member: &[Choice]) -> Result<bool> {
        let all_count =
            question.is_unconditional() && question.family.downcast::<Restricted>().is_none();
        for nth in 1..self.order(member.len().saturating_sub(1)) {
            budget::poll()?;
            if self.image(nth, member).lt(member.iter().copied())
                && (all_count || counts(question, &self.image(nth, member).collect_vec())?)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The member that stands for this one's class, if the class counts.
    pub fn first_of(&self, question: &Question, member: &[Choice]) -> Result<Option<Vec<Choice>>> {
        let mut first: Option<Vec<Choice>> = None;
        for nth in 0..self.order(member.len().saturating_sub(1)) {
            budget::poll()?;
            if first
                .as_ref()
                .is_none_or(|first| self.image(nth, member).lt(first.iter().copied()))
            {
                let image = self.image(nth, member).collect_vec();
                first = if counts(question, &image)? {
                    Some(image)
                } else {
                    first
                };
            }
        }
        Ok(first)
    }
}

fn counts(question: &Question, image: &[Choice]) -> Result<bool> {
    Ok(question.family.has_image(image)? && question.holds(image)?)
}
