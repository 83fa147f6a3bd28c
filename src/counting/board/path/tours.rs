//! `tours PIECE`: directed paths through every free square once. A choice is the code of a square.

use std::sync::{Arc, OnceLock};

use super::chart::{Chart, ROOT};
use super::edges::Edges;
use super::self_avoiding::{Goal, Neighbours, SelfAvoiding, SelfAvoidingCounter};
use super::trip::{Length, Trip};
use crate::counting::board::cached::cached;
use crate::counting::board::ground::{
    Board, Piece, Sieve, Square, SquareTest, StepTest, square_of,
};
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, State, Tree};
use crate::counting::value::Value;

pub(crate) struct Tours {
    pub piece: Piece,
    pub board: Board,
    /// `None` is every start.
    pub from: Option<Square>,
    /// One more move leads from the last square to the first.
    pub closed: bool,
    /// The closing move need not pass, as it is not one of `steps`.
    pub sieve: Sieve,
    tree: OnceLock<Arc<SelfAvoiding>>,
}

/// The tours of a board. A tour has a first square, so a board with none has no tours.
pub(crate) fn tours(
    piece: Piece,
    board: Board,
    from: Option<Square>,
    closed: bool,
) -> Result<Tours> {
    board.finite("a tour")?;
    if let Some(from) = from {
        board.check(from)?;
    }
    Ok(Tours {
        piece,
        board,
        from,
        closed,
        sieve: Sieve::default(),
        tree: OnceLock::new(),
    })
}

impl Tours {
    /// Those whose squares and moves all pass the tests.
    pub fn narrowed(&self, square: Option<SquareTest>, step: Option<StepTest>) -> Tours {
        Tours {
            piece: self.piece.clone(),
            board: self.board.clone(),
            from: self.from,
            closed: self.closed,
            sieve: self.sieve.and(square, step),
            tree: OnceLock::new(),
        }
    }

    fn tree(&self) -> Result<&Arc<SelfAvoiding>> {
        cached(&self.tree, || self.build_tree().map(Arc::new))
    }

    fn build_tree(&self) -> Result<SelfAvoiding> {
        let chart = self.chart_of_all_moves()?;
        let edges = self.allowed_moves(&chart);
        let goal = if self.closed {
            Goal::ClosedTour {
                closing: Neighbours::new(&chart.edges.reversed()),
                starts_are_alike: self.sieve.passes_all(),
            }
        } else {
            Goal::Tour
        };
        Ok(SelfAvoiding::new(Chart { edges, ..chart }, goal))
    }

    /// It has a node for every free square, whatever the sieve says, since a tour must visit all.
    fn chart_of_all_moves(&self) -> Result<Chart> {
        let piece = self.piece.clone();
        let board = self.board.clone();
        let anywhere = Trip::new(piece, board, None, None, Vec::new(), Length::Any)?;
        Chart::explore(&anywhere, &Sieve::default(), |visit, landings| {
            anywhere.moves().add_landings(visit.square, landings)
        })
    }

    /// The starts and the moves that a tour may use. If any square fails the sieve, none can start.
    fn allowed_moves(&self, chart: &Chart) -> Edges {
        let passes = |node| self.sieve.passes_square(chart.square(node));
        let all_squares_pass = chart.square_nodes().all(passes);
        let may_start = |square| all_squares_pass && self.from.is_none_or(|from| from == square);
        let may_move = |from, to| from != to && self.sieve.passes_step(from, to);
        chart.edges.filtered(|node, next| match node {
            ROOT => may_start(chart.square(next)),
            _ => may_move(chart.square(node), chart.square(next)),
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

    /// Until the tree is built the only state is the root, which has no square.
    fn is_member(&self, state: &State) -> bool {
        self.tree.get().is_some_and(|tree| tree.is_member(state))
    }
}

impl Members for Tours {
    fn entry(&self, _: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(self.board.square_value(square_of(choice))))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(self.board.codes_of(entries))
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
        let piece = &self.piece.name;
        let board = &self.board;
        let start = match self.from {
            Some(from) => board.square_value(from).to_string(),
            None => "every start".to_owned(),
        };
        Ok(format!(
            "{kind}{piece} tours from {start}, each direction counted, on {board}"
        ))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        let tree = Arc::clone(self.tree()?);
        Ok(Some(Box::new(SelfAvoidingCounter::new(tree))))
    }
}
