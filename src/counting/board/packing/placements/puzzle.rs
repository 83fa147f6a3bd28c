//! Writes the placements that a symmetry fixes as a puzzle.
//!
//! A fixed placement is made of whole orbits of squares. So each orbit that can be filled with
//! pieces has a stage, where it is taken or left.

use smallvec::{SmallVec, smallvec};

use super::family::Placements;
use super::line::line;
use crate::counting::board::ground::{Square, code, plus};
use crate::counting::board::packing::puzzle::{
    Item, Orbits, Puzzle, Resource, Stage, reserve_stages,
};
use crate::counting::budget;
use crate::counting::fault::Result;

impl Placements {
    /// The placements that `image` maps to themselves.
    pub fn puzzle(&self, image: impl Fn(Square) -> Square) -> Result<Puzzle> {
        reserve_stages(self.board.free_count())?;
        let squares = self.squares()?;
        let size = self.size;
        let orbits = Orbits { size, image };
        let mut stages = Vec::new();
        for leader in orbits.leaders(squares.iter().copied()) {
            budget::poll()?;
            let pieces = orbits.of(leader);
            let is_ruled_out = |piece: &Square| {
                self.attacks(leader, *piece) || squares.binary_search(piece).is_err()
            };
            if pieces.iter().any(is_ruled_out) {
                continue;
            }
            let choices = pieces.iter().copied().map(code).collect();
            let item = if self.piece.slides {
                Item::holding(choices, self.lines_held_by(&pieces))
            } else {
                Item {
                    choices,
                    needs: smallvec![code(leader)],
                    marks: self.later_orbits_attacked(leader, &orbits),
                }
            };
            stages.push(Stage::optional(item));
        }
        Ok(stages)
    }

    /// A slider's resources: every line along which one of the pieces attacks.
    fn lines_held_by(&self, pieces: &[Square]) -> impl Iterator<Item = Resource> {
        pieces.iter().flat_map(|piece| {
            let axes = self.piece.forward_steps();
            axes.map(|axis| line(*piece, axis))
        })
    }

    /// A leaper's marks: the orbits later in the sweep that it attacks, by their leaders' codes.
    fn later_orbits_attacked(
        &self,
        square: Square,
        orbits: &Orbits<impl Fn(Square) -> Square>,
    ) -> SmallVec<[Resource; 4]> {
        let attacked = self.piece.steps.iter().map(|step| plus(square, *step));
        attacked
            .filter(|target| self.board.is_free(*target))
            .map(|target| orbits.leader(target))
            .filter(|leader| orbits.sweep_key(*leader) > orbits.sweep_key(square))
            .map(code)
            .collect()
    }
}
