//! Writes the tilings that a symmetry fixes as a puzzle.
//!
//! Each orbit of squares is a resource, and has a stage that must cover it. A fixed tiling is made
//! of whole orbits of tiles, so those are the items.

use itertools::Itertools;

use super::family::Tilings;
use crate::counting::board::ground::{A1, Square, code, minus};
use crate::counting::board::packing::puzzle::{Item, Orbits, Puzzle, Stage, orbit, reserve_stages};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::tree::Choice;

impl Tilings {
    /// The tilings that `image` maps to themselves.
    pub fn puzzle(&self, image: impl Fn(Square) -> Square) -> Result<Puzzle> {
        if !self.may_be_tiled() {
            let impossible = Stage {
                items: Vec::new(),
                covers: Some(0),
            };
            return Ok(vec![impossible]);
        }
        // A stage of dominoes, which have two pieces, is the unit.
        let units = (self.pieces.len() as i128 + 1) / 2;
        reserve_stages(self.board.free_count() * units)?;
        let size = self.size;
        let orbits = Orbits { size, image };
        let mut stages = Vec::new();
        for leader in orbits.leaders(self.board.free_squares(A1)) {
            budget::poll()?;
            stages.push(self.stage_covering(leader, &orbits));
        }
        Ok(stages)
    }

    /// Offers each tile on this square none of whose others is an earlier stage's to cover.
    fn stage_covering(&self, square: Square, orbits: &Orbits<impl Fn(Square) -> Square>) -> Stage {
        let is_open = |other| {
            self.board.is_free(other)
                && orbits.sweep_key(orbits.leader(other)) >= orbits.sweep_key(square)
        };
        let mut items = Vec::new();
        for (number, piece) in self.pieces.iter().enumerate() {
            let firsts = piece.shape.0.iter().map(|step| minus(square, *step));
            for first in firsts.filter(|first| piece.shape.at(*first).all(is_open)) {
                let choice = self.choices_from(first).nth(number);
                items.extend(choice.and_then(|(choice, _)| self.orbit_as_item(choice, orbits)));
            }
        }
        items.sort_by_key(Item::first_choice);
        items.dedup_by_key(|item| item.first_choice());
        Stage {
            items,
            covers: Some(code(square)),
        }
    }

    /// A tile with all its images, unless they overlap.
    fn orbit_as_item(
        &self,
        first: Choice,
        orbits: &Orbits<impl Fn(Square) -> Square>,
    ) -> Option<Item> {
        let tiles = orbit(first, |tile| self.image(tile, &orbits.image));
        let covered = tiles.iter().flat_map(|tile| self.squares_under(*tile));
        if !covered.clone().all_unique() {
            return None;
        }
        let resources = covered.map(|square| code(orbits.leader(square)));
        Some(Item::holding(tiles.iter().copied().collect(), resources))
    }
}
