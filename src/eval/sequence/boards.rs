//! Reads a family on a board, of which a side, a square or the number of moves is open.
//!
//! The open part is replaced by a number, and the rest must then evaluate with the open names unknown.
//! That shows for certain that nothing else depends on them.

use super::family::{OpenFamily, fixed_family, numeral};
use super::reader::Reader;
use super::symbols::Symbols;
use crate::builtins::FamilyWord;
use crate::counting::algebra::Expression;
use crate::counting::board::{self, Board};
use crate::counting::family::Family;
use crate::counting::number::Number;
use crate::counting::sequence::{Base, Bound};
use crate::eval::written::bare;
use crate::syntax::tree::{self, Expr, ExprKind, Extent, Length, Operand};

/// Stands for an open side. Every hole must fit on it.
const LONG_SIDE: i64 = 1000;

impl Reader {
    pub(super) fn on_board(
        &mut self,
        word: FamilyWord,
        operands: &[Operand],
        symbols: &Symbols,
    ) -> Option<OpenFamily> {
        let base = match (word, operands) {
            (FamilyWord::Paths, [.., Operand::Length(Length::Shortest)]) => {
                return self.shortest_paths(operands, symbols);
            }
            (FamilyWord::Paths, _) => Base::Bounded(self.walks(operands, symbols)?),
            (
                FamilyWord::Place,
                [
                    Operand::Value(number),
                    Operand::Word(pieces),
                    Operand::Board(on),
                ],
            ) => {
                let (Some(Extent::Sized { width, height }), []) = (&on.extent, &on.avoid[..])
                else {
                    return None;
                };
                let any_board = Board::sized(1, 1).ok()?;
                Base::Pieces {
                    piece: board::placements(&pieces.text, None, any_board).ok()?.piece,
                    number: self.formula(number, symbols)?,
                    sides: [
                        self.formula(width, symbols)?,
                        self.formula(height, symbols)?,
                    ],
                }
            }
            _ => Base::Bounded(self.strip(word, operands, symbols)?),
        };
        Some(OpenFamily::of(base, None))
    }

    fn shortest_paths(&mut self, operands: &[Operand], symbols: &Symbols) -> Option<OpenFamily> {
        let mut operands = operands.to_vec();
        let [_, Operand::Square(from), Operand::Square(to), ..] = &mut operands[..] else {
            return None;
        };
        let ends = [self.square(from, symbols)?, self.square(to, symbols)?];
        for end in [&mut *from, to] {
            end.kind = ExprKind::Tuple(vec![numeral(0, end), numeral(0, end)]);
        }
        let near = from.clone();
        let stand_in = fixed_family(FamilyWord::Paths, operands, &near, symbols)?;
        let Family::Paths(paths) = &stand_in.vocabulary.family else {
            return None;
        };
        if paths.trip.board != Board::plane() || !paths.trip.via.is_empty() {
            return None;
        }
        let [from, to] = ends;
        let gait = paths.trip.piece.gait()?;
        Some(OpenFamily::of(
            Base::Paths { gait, from, to },
            Some(stand_in),
        ))
    }

    fn square(&mut self, expr: &Expr, symbols: &Symbols) -> Option<[Expression; 2]> {
        if let ExprKind::Tuple(parts) = &bare(expr).kind
            && let [x, y] = &parts[..]
        {
            return Some([self.formula(x, symbols)?, self.formula(y, symbols)?]);
        }
        let (x, y) = symbols.scope.square(expr, &Board::plane()).ok()?;
        Some([x, y].map(|coordinate| Number::from(coordinate).into()))
    }

    /// Walks of an open length on a fixed board. The states are its squares, and one for a total.
    fn walks(&mut self, operands: &[Operand], symbols: &Symbols) -> Option<Bound> {
        let mut operands = operands.to_vec();
        let Some(Operand::Length(Length::Exactly(moves) | Length::Within(moves))) =
            operands.last_mut()
        else {
            return None;
        };
        let length = self.formula(moves, symbols)?;
        let length = self.domain.growing(&length)?;
        *moves = numeral(1, moves);
        let near = moves.clone();
        let subject = fixed_family(FamilyWord::Paths, operands, &near, symbols)?;
        let Family::Paths(paths) = &subject.vocabulary.family else {
            return None;
        };
        if paths.trip.board.is_plane() || !paths.trip.via.is_empty() {
            return None;
        }
        let squares = usize::try_from(paths.trip.board.free_count()).ok()?;
        Some(Bound::of_sweep(squares.checked_add(1)?, length.reaches(0)))
    }

    /// Tilings, or placements of any number of pieces, on a board with one side open.
    fn strip(
        &mut self,
        word: FamilyWord,
        operands: &[Operand],
        symbols: &Symbols,
    ) -> Option<Bound> {
        let mut operands = operands.to_vec();
        let Some(Operand::Board(tree::Board {
            extent: Some(Extent::Sized { width, height }),
            ..
        })) = operands.last_mut()
        else {
            return None;
        };
        let is_wide = symbols.constant(height).is_some();
        let (long, short) = if is_wide {
            (width, height)
        } else {
            (height, width)
        };
        let across = u32::try_from(symbols.constant(short)?.to_i128()?).ok()?;
        let length = self.formula(long, symbols)?;
        let length = self.domain.growing(&length)?;
        *long = numeral(LONG_SIDE, long);
        let near = long.clone();
        let subject = fixed_family(word, operands, &near, symbols)?;
        let states = Bound::states_across(&subject.vocabulary.family, across)?;
        let holes = subject.vocabulary.board.as_ref()?.avoided().iter();
        let last_hole = holes
            .map(|hole| if is_wide { hole.high.0 } else { hole.high.1 })
            .max();
        let from = length.reaches(last_hole.unwrap_or(0).try_into().ok()?);
        Some(Bound::of_sweep(states, from))
    }
}
