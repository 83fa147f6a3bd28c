//! Writes the tilings that a symmetry fixes as a puzzle.
//!
//! Each orbit of squares is a resource, and has a stage that must cover it. A fixed tiling is made
//! of whole orbits of dominoes, so those are the items.

use itertools::Itertools;

use super::domino::{domino, domino_image, halves};
use super::family::Tilings;
use crate::counting::board::ground::{A1, Square, code, plus};
use crate::counting::board::packing::puzzle::{Item, Orbits, Puzzle, Stage, orbit, reserve_stages};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::tree::Choice;

const TO_NEIGHBOURS: [Square; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

impl Tilings {
    /// The tilings that `image` maps to themselves.
    pub fn puzzle(&self, image: impl Fn(Square) -> Square) -> Result<Puzzle> {
        if !self.is_balanced() {
            let impossible = Stage {
                items: Vec::new(),
                covers: Some(0),
            };
            return Ok(vec![impossible]);
        }
        reserve_stages(self.board.free_count())?;
        let size = self.size;
        let orbits = Orbits { size, image };
        let mut stages = Vec::new();
        for leader in orbits.leaders(self.board.free_squares(A1)) {
            budget::poll()?;
            stages.push(self.stage_covering(leader, &orbits));
        }
        Ok(stages)
    }

    /// Offers each domino on this square whose other half is not an earlier stage's to cover.
    fn stage_covering(&self, square: Square, orbits: &Orbits<impl Fn(Square) -> Square>) -> Stage {
        let is_to_come = |other| orbits.sweep_key(orbits.leader(other)) >= orbits.sweep_key(square);
        let items = TO_NEIGHBOURS
            .into_iter()
            .map(|step| plus(square, step))
            .filter(|other| self.board.is_free(*other) && is_to_come(*other))
            .filter_map(|other| orbit_as_item(domino(square, other), orbits))
            .unique_by(Item::first_choice);
        Stage {
            items: items.collect(),
            covers: Some(code(square)),
        }
    }
}

/// A domino with all its images, unless they overlap.
fn orbit_as_item(first: Choice, orbits: &Orbits<impl Fn(Square) -> Square>) -> Option<Item> {
    let dominoes = orbit(first, |domino| domino_image(domino, &orbits.image));
    let covered = dominoes.iter().copied().flat_map(halves);
    if !covered.clone().all_unique() {
        return None;
    }
    let resources = covered.map(|square| code(orbits.leader(square)));
    Some(Item::holding(dominoes.iter().copied().collect(), resources))
}
