//! `tours PIECE`: directed paths through every free square once.

use std::sync::{Arc, OnceLock};

use super::chart::{Chart, ROOT};
use super::nodes::Neighbours;
use super::self_avoiding::{Goal, SelfAvoiding};
use super::trip::{Length, Trip};
use crate::counting::board::ground::{
    Board, Piece, Sieve, Square, SquareTest, StepTest, square_of,
};
use crate::counting::board::sweep::cached;
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, State, Tree};
use crate::counting::value::Value;

/// A choice is the code of a square. A tour has a first square, so a board with none has no tours.
pub(crate) fn tours(
    piece: Piece,
    board: Board,
    from: Option<Square>,
    closed: bool,
) -> Result<Tours> {
    board.finite("a tour")?;
    from.map(|from| board.check(from)).transpose()?;
    Ok(Tours {
        piece,
        board,
        from,
        closed,
        sieve: Sieve::default(),
        tree: OnceLock::new(),
    })
}

pub(crate) struct Tours {
    pub piece: Piece,
    pub board: Board,
    pub from: Option<Square>,
    pub closed: bool,
    /// The closing move need not pass, as it is not one of `steps`.
    pub sieve: Sieve,
    tree: OnceLock<Arc<SelfAvoiding>>,
}

impl Tours {
    pub fn narrowed(&self, square: Option<SquareTest>, step: Option<StepTest>) -> Tours {
        let (piece, board, sieve) = (
            self.piece.clone(),
            self.board.clone(),
            self.sieve.and(square, step),
        );
        Tours {
            piece,
            board,
            sieve,
            tree: OnceLock::new(),
            ..*self
        }
    }

    fn tree(&self) -> Result<&Arc<SelfAvoiding>> {
        cached(&self.tree, || {
            let anywhere = Trip::new(
                self.piece.clone(),
                self.board.clone(),
                (None, None),
                Vec::new(),
                Length::Any,
            )?;
            let moves = anywhere.moves();
            let chart = Chart::explore(&anywhere, &Sieve::default(), |visit, landings| {
                moves.from(visit.square, landings)
            })?;
            let square = |node: usize| square_of(chart.codes[node]);
            let may_start = (1..chart.len()).all(|node| self.sieve.passes_square(square(node)));
            let edges = chart.edges.filtered(|node, next| match node {
                ROOT => may_start && self.from.is_none_or(|from| from == square(next)),
                _ => node != next && self.sieve.passes_step(square(node), square(next)),
            });
            let closing = || Neighbours::new(&chart.edges.reversed());
            let goal = if self.closed {
                Goal::ClosedTour {
                    closing: closing(),
                    turns: self.sieve.passes_all(),
                }
            } else {
                Goal::Tour
            };
            Ok(Arc::new(SelfAvoiding::new(Chart { edges, ..chart }, goal)))
        })
    }
}

impl Tree for Tours {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        self.tree()?.next_choice(state, from)
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        self.tree()?.advance(state, choice)
    }

    fn is_member(&self, state: &State) -> bool {
        self.tree.get().is_some_and(|tree| tree.is_member(state))
    }
}

impl Members for Tours {
    fn entry(&self, _: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(self.board.square_value(square_of(choice))))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(entries
            .iter()
            .map(|entry| self.board.code_of(entry))
            .collect())
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.board.read(text)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by("-")
    }

    fn facts(&self) -> Facts {
        let size = usize::try_from(self.board.free_count()).ok();
        Facts {
            size,
            longest: size,
            wraps: self.closed,
            rarely_merges: true,
        }
    }

    fn reading(&self) -> Result<String> {
        let kind = if self.closed { "closed " } else { "" };
        let start = self.from.map_or("every start".to_owned(), |from| {
            self.board.square_value(from).to_string()
        });
        Ok(format!(
            "{kind}{} tours from {start}, each direction counted, on {}",
            self.piece.name, self.board
        ))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(self.tree()?.clone().counter()))
    }
}
