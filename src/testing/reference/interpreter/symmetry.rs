//! `up to`: each member is given the least of its images as the key of its class.

use std::rc::Rc;

use itertools::{Itertools, iproduct};

use super::arithmetic::ONE;
use super::collections::entries_of;
use super::order::equal;
use super::scope::Scope;
use super::sequences::check_size;
use super::squares::{Square, square_of};
use super::stop::{Result, Stop, unsettled};
use super::value::{Family, Value};
use crate::syntax::tree::{Expr, Symmetry};

impl Scope {
    /// Puts a family of sequences under a group that permutes their places.
    pub fn up_to(&self, mut family: Family, symmetry: &Symmetry) -> Result<Family> {
        let items = family.traits.pool.items.clone();
        let number_of = |entry: &Value| items.iter().position(|item| equal(&item.value, entry));
        for member in &mut family.members {
            let numbers = member.entries.iter().filter_map(number_of).collect_vec();
            let generators = self.generators(symmetry, member.entries.len())?;
            let member = Rc::make_mut(member);
            member.class = orbit(numbers, &generators)?.into_iter().min();
            member.weight = Ok(ONE);
        }
        let traits = Rc::make_mut(&mut family.traits);
        traits.is_ring = matches!(
            symmetry,
            Symmetry::Rotation | Symmetry::RotationAndReflection
        );
        if traits.has_chances {
            return unsettled("chances under a symmetry");
        }
        Ok(family)
    }

    fn generators(&self, symmetry: &Symmetry, length: usize) -> Result<Vec<Vec<usize>>> {
        let turn = (0..length).map(|place| (place + 1) % length).collect();
        let flip = (0..length).rev().collect();
        match symmetry {
            Symmetry::Rotation => Ok(vec![turn]),
            Symmetry::Reflection => Ok(vec![flip]),
            Symmetry::RotationAndReflection => Ok(vec![turn, flip]),
            Symmetry::Generated(generators) => generators
                .iter()
                .map(|generator| match generator.images() {
                    Some(list) => self.permutation(list, length),
                    None => unsettled("cycle notation"),
                })
                .collect(),
            _ => unsettled("a symmetry that the reference lacks"),
        }
    }

    /// A permutation of `length` places, counted from 0.
    fn permutation(&self, list: &Expr, length: usize) -> Result<Vec<usize>> {
        let places: Vec<usize> = entries_of(&self.evaluate(list)?)?
            .iter()
            .map(Value::to_size)
            .try_collect()?;
        if !places.iter().copied().sorted().eq(1..=length) {
            return unsettled("a list that does not permute the places");
        }
        Ok(places.iter().map(|place| place - 1).collect())
    }
}

/// Everything that the generators turn a sequence into.
fn orbit(start: Vec<usize>, generators: &[Vec<usize>]) -> Result<Vec<Vec<usize>>> {
    let mut orbit = vec![start];
    let mut next = 0;
    while let Some(sequence) = orbit.get(next).cloned() {
        for generator in generators {
            let image = generator.iter().map(|place| sequence[*place]).collect_vec();
            if !orbit.contains(&image) {
                orbit.push(image);
            }
        }
        check_size(orbit.len())?;
        next += 1;
    }
    Ok(orbit)
}

/// One of the eight ways to turn or flip a board.
struct Motion {
    swaps_axes: bool,
    mirrors_files: bool,
    mirrors_ranks: bool,
}

impl Motion {
    fn all() -> impl Iterator<Item = Motion> {
        let both = [false, true];
        iproduct!(both, both, both).map(|(swaps_axes, mirrors_files, mirrors_ranks)| Motion {
            swaps_axes,
            mirrors_files,
            mirrors_ranks,
        })
    }

    /// An even number of flips is a turn.
    fn is_turn(&self) -> bool {
        !(self.swaps_axes ^ self.mirrors_files ^ self.mirrors_ranks)
    }

    fn image(&self, (x, y): Square, (width, height): (i64, i64)) -> Square {
        let x = if self.mirrors_files { width + 1 - x } else { x };
        let y = if self.mirrors_ranks {
            height + 1 - y
        } else {
            y
        };
        if self.swaps_axes { (y, x) } else { (x, y) }
    }
}

impl Family {
    /// Puts placements or tilings under the motions that keep the board and its holes.
    pub fn up_to_board(mut self, symmetry: &Symmetry) -> Result<Family> {
        let free = self.traits.squares.clone();
        let (width, height) = self.traits.extent;
        let mut maps = Vec::new();
        for motion in Motion::all() {
            let is_allowed = motion.is_turn() || *symmetry == Symmetry::Board;
            let keeps_outline = !motion.swaps_axes || width == height;
            let place_of_image = |square: &Square| {
                free.binary_search(&motion.image(*square, (width, height)))
                    .ok()
            };
            let map: Option<Vec<usize>> = free.iter().map(place_of_image).collect();
            if is_allowed && keeps_outline {
                maps.extend(map);
            }
        }
        for member in &mut self.members {
            let pieces: Vec<Vec<usize>> = member
                .entries
                .iter()
                .map(|piece| covered(piece, &free))
                .try_collect()?;
            Rc::make_mut(member).class = maps.iter().map(|map| image_of(&pieces, map)).min();
        }
        Ok(self)
    }
}

/// The places among the free squares that a piece or a domino covers.
fn covered(piece: &Value, free: &[Square]) -> Result<Vec<usize>> {
    let squares = match square_of(piece) {
        Some(square) => vec![square],
        None => entries_of(piece)?.iter().filter_map(square_of).collect(),
    };
    let place = |square| {
        free.binary_search(square)
            .or(Err(Stop::Unsettled("a piece off the board")))
    };
    squares.iter().map(place).collect()
}

/// The moved pieces, in an order that does not depend on how they were listed.
fn image_of(pieces: &[Vec<usize>], map: &[usize]) -> Vec<usize> {
    let moved = |piece: &Vec<usize>| piece.iter().map(|place| map[*place]).sorted().collect_vec();
    pieces.iter().map(moved).sorted().concat()
}
