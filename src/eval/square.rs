//! Squares and tiles in a condition, however they are written.

use std::sync::Arc;

use itertools::Itertools;

use super::scope::Scope;
use super::stop::{At, Result};
use super::written::{Side, bare};
use crate::counting::board::{Board, Tilings};
use crate::counting::family::Family;
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::value::{Builder, Collection, Kind, ListStyle, Run, Value, read_square};
use crate::counting::{budget, fault};
use crate::diagnostic::Span;
use crate::syntax::tree::{Expr, ExprKind, Sign};

/// About how much memory one square of a collection takes.
const BYTES_PER_SQUARE: f64 = 500.0;

impl Scope {
    /// Reads the texts in a constant as squares, on a board or `beside` a square. Those of
    /// `let safe = {b1, c5}` were bound with neither, and so are still texts.
    pub fn with_squares(&self, term: Term, beside: Option<&Value>, span: Span) -> Result<Term> {
        let Term::Const(value) = &term else {
            return Ok(term);
        };
        let board = self.board_at_hand();
        if board.is_none() && !beside.is_some_and(Value::has_squares) {
            return Ok(term);
        }
        let squares = read_squares(value, board).at(span)?;
        Ok(squares.map_or(term, Term::Const))
    }

    /// Reads two squares side by side in a constant as a domino, whichever is written first, where
    /// the family's entries are dominoes. The edges of a graph are read likewise.
    pub fn with_dominoes(&self, term: Term) -> Term {
        self.read_among_dominoes(&term)
            .unwrap_or_else(|| self.with_edges(term))
    }

    /// A constant with each pair of neighbouring squares as a domino. `None` for any other term, and
    /// where the entries are no dominoes.
    pub fn read_among_dominoes(&self, term: &Term) -> Option<Term> {
        let value = term.constant()?;
        let has_dominoes = self.setting.as_ref()?.has_dominoes;
        has_dominoes.then(|| Term::Const(read_dominoes(value)))
    }

    /// Whether a side of a comparison may be a domino of the member, or a list of them.
    pub fn has_dominoes(&self, side: &Side) -> bool {
        match &side.term {
            Term::Const(value) if value.is_domino() => true,
            Term::Entries(_) => true,
            term => self.is_entry(side) || is_list_of_dominoes(term),
        }
    }

    /// The innermost family, if it is of tilings.
    pub fn tilings_at_hand(&self) -> Option<&Tilings> {
        match &self.vocabulary()?.family {
            Family::Tilings(tilings) => Some(tilings),
            _ => None,
        }
    }

    /// The colour of some tiles, if this is the bare name of one.
    pub fn colour_named(&self, expr: &Expr) -> Option<Value> {
        let ExprKind::Name(name) = &bare(expr).kind else {
            return None;
        };
        let is_colour = self.tilings_at_hand()?.colours.contains(name) && !self.is_bound(name);
        is_colour.then(|| Value::text(name))
    }

    /// A kind such as `{red, blue}`, which holds the tiles of those colours, with the colours too.
    pub fn with_colours_named(&self, kind: Term, written: &Expr) -> Term {
        let names: Vec<&Expr> = match &bare(written).kind {
            ExprKind::Braces(elements) => elements.iter().map(|element| &element.item).collect(),
            _ => vec![written],
        };
        let colours = names
            .into_iter()
            .filter_map(|name| self.colour_named(name))
            .collect_vec();
        match kind.constant().filter(|_| !colours.is_empty()) {
            Some(tiles) => {
                let parts = colours.into_iter().chain([tiles.clone()]);
                Term::Const(Value::Kind(Kind::Union(parts.collect())))
            }
            None => kind,
        }
    }

    /// The parts of `(red, a1-a2)` or `(red, a1)`, as they are in an entry that prints so.
    pub fn as_coloured_tile(&self, written: &[Expr], parts: Vec<Term>) -> Vec<Term> {
        let colour = written.first().and_then(|first| self.colour_named(first));
        let (Some(colour), [_, tile]) = (colour, &parts[..]) else {
            return parts;
        };
        let tile = match tile.constant() {
            Some(square) if square.to_pair().is_some() => {
                Term::Const(Value::styled(ListStyle::Domino, [square.clone()]))
            }
            Some(Value::Collection(tiles)) => {
                let uncoloured = tiles.items().find(Value::is_domino);
                uncoloured.map_or_else(|| tile.clone(), Term::Const)
            }
            _ => tile.clone(),
        };
        vec![Term::Const(colour), tile]
    }

    /// Where tiles have colours, a tile that is given by its squares alone is that tile in any.
    pub fn in_each_colour(&self, tile: Term) -> Term {
        let colours = self
            .tilings_at_hand()
            .map_or(&[][..], |tilings| &tilings.colours);
        let Some(squares) = tile
            .constant()
            .filter(|tile| tile.is_domino() && !colours.is_empty())
        else {
            return tile;
        };
        let coloured = colours
            .iter()
            .map(|colour| Value::pair(Value::text(colour), squares.clone()));
        let tiles: Collection = coloured.chain([squares.clone()]).collect();
        Term::Const(tiles.into())
    }

    /// Refuses a square that is spelt out as `(9, 1)` and is off the board.
    pub fn check_on_board(&self, expr: &Expr, term: &Term) -> Result<()> {
        let is_literal = |part: &Expr| matches!(part.kind, ExprKind::Number(_));
        if let ExprKind::Tuple(parts) = &bare(expr).kind
            && parts.iter().all(is_literal)
            && let Some(board) = self.board_at_hand()
            && let Some(square) = term.constant().and_then(Value::to_pair)
        {
            board.check(square).at(expr.span)?;
        }
        Ok(())
    }

    /// The tile `a1-a2-b1`, as a tiling prints it, or none if this sum is not one. Where tiles have
    /// colours, it is the collection of that tile in each.
    pub fn domino(&self, first: &Term, rest: &[(Sign, Expr)], span: Span) -> Result<Option<Term>> {
        let is_chain = rest.iter().all(|(sign, _)| *sign == Sign::Minus);
        if self.tilings_at_hand().is_none() || !is_chain || first.sort() != Sort::Number.list() {
            return Ok(None);
        }
        let mut squares = vec![first.clone()];
        for (_, square) in rest {
            squares.push(self.term(square)?);
        }
        let square_of = |square: &Term| square.constant().and_then(Value::to_pair);
        if squares.iter().any(|square| square_of(square).is_none()) {
            return Ok(None);
        }
        squares.sort_by_key(square_of);
        let tile = self.apply(Op::List(ListStyle::Domino), squares, span)?;
        Ok(Some(self.in_each_colour(tile)))
    }

    /// The squares of `c3..e5`, or none if these are not two squares on a board.
    pub fn rectangle(
        &self,
        corner: &Expr,
        opposite: &Expr,
        span: Span,
    ) -> Result<Option<Arc<Collection>>> {
        let Some(board) = self.board_at_hand() else {
            return Ok(None);
        };
        if !self.looks_like_square(corner) || !self.looks_like_square(opposite) {
            return Ok(None);
        }
        let (x, y) = self.square(corner, board)?;
        let (far_x, far_y) = self.square(opposite, board)?;
        let area = (x.abs_diff(far_x) + 1) as f64 * (y.abs_diff(far_y) + 1) as f64;
        budget::reserve(area * BYTES_PER_SQUARE, "laying out this rectangle").at(span)?;
        let files = x.min(far_x)..=x.max(far_x);
        let ranks = y.min(far_y)..=y.max(far_y);
        let squares = files.cartesian_product(ranks);
        let squares = squares.map(|square| board.square_value(square));
        Ok(Some(Arc::new(squares.collect())))
    }

    /// Whether this is a pair in brackets, or a name such as `c3` that is not the user's own.
    fn looks_like_square(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => !self.is_bound(name) && read_square(name).is_some(),
            ExprKind::Tuple(_) => true,
            _ => false,
        }
    }
}

/// The value with each text in it that names a square read as one, or none if it has no such text.
fn read_squares(value: &Value, board: Option<&Board>) -> fault::Result<Option<Value>> {
    Ok(match value {
        Value::Text(names) if names.contains('-') && board.is_some() => {
            let squares = names.split('-').map(|name| square_named(name, board));
            let squares: Option<Vec<Value>> =
                squares.try_collect::<_, Vec<_>, _>()?.into_iter().collect();
            squares.map(Value::list)
        }
        Value::Text(name) => square_named(name, board)?,
        Value::Collection(items) if !items.notes.squares_if_on_board.is_empty() => {
            let all = items.iter().chain(items.notes.squares_if_on_board.clone());
            read_squares(&all.collect::<Collection>().into(), board)?
        }
        Value::List(list) => {
            let entries = read_each(list.entries.iter(), board)?;
            entries.map(|entries| Value::styled(list.style, entries))
        }
        Value::Kind(Kind::Union(kinds)) => {
            let kinds = read_each(kinds.iter(), board)?;
            kinds.map(|kinds| Value::Kind(Kind::Union(kinds.into())))
        }
        Value::Collection(items) => {
            let firsts = read_each(items.runs().iter().map(|run| &run.first), board)?;
            firsts.map(|firsts| with_runs_from(items, firsts).into())
        }
        _ => None,
    })
}

/// Whether a term is a list of lists of squares, as a tiling is.
pub(super) fn is_list_of_dominoes(term: &Term) -> bool {
    term.sort() == Sort::Number.list().list().list()
}

/// The value with each list of two squares side by side in it made a domino.
fn read_dominoes(value: &Value) -> Value {
    match value {
        Value::List(list) if are_side_by_side(&list.entries) => {
            let halves = list.entries.iter().cloned().sorted_by_key(Value::to_pair);
            Value::styled(ListStyle::Domino, halves)
        }
        Value::List(list) => Value::styled(list.style, list.entries.iter().map(read_dominoes)),
        Value::Collection(items) if !items.has_only_numbers() => {
            let firsts = items.runs().iter().map(|run| read_dominoes(&run.first));
            with_runs_from(items, firsts.collect()).into()
        }
        other => other.clone(),
    }
}

fn are_side_by_side(squares: &[Value]) -> bool {
    let [one, other] = squares else {
        return false;
    };
    let Some(((x, y), (far_x, far_y))) = one.to_pair().zip(other.to_pair()) else {
        return false;
    };
    x.abs_diff(far_x).saturating_add(y.abs_diff(far_y)) == 1
}

/// The square of this name, if it is one. On a board, it must lie inside.
fn square_named(name: &str, board: Option<&Board>) -> fault::Result<Option<Value>> {
    let Some(square @ (x, y)) = read_square(name) else {
        return Ok(None);
    };
    let Some(board) = board else {
        let coordinates = [x, y].map(Value::number);
        return Ok(Some(Value::styled(ListStyle::Square, coordinates)));
    };
    board.check(square)?;
    Ok(Some(board.square_value(square)))
}

/// The values with their squares read, or none if that changes none of them.
fn read_each<'a>(
    values: impl Iterator<Item = &'a Value>,
    board: Option<&Board>,
) -> fault::Result<Option<Vec<Value>>> {
    let mut results = Vec::new();
    for value in values {
        results.push((value, read_squares(value, board)?));
    }
    if results.iter().all(|(_, read)| read.is_none()) {
        return Ok(None);
    }
    let latest = |(value, read): (&Value, Option<Value>)| read.unwrap_or_else(|| value.clone());
    Ok(Some(results.into_iter().map(latest).collect()))
}

/// The collection with each of its runs starting from a new value.
pub(super) fn with_runs_from(items: &Collection, firsts: Vec<Value>) -> Collection {
    let mut builder = Builder::default();
    for (run, first) in items.runs().iter().zip(firsts) {
        builder.add_run(Run {
            first,
            ..run.clone()
        });
    }
    builder.finish()
}
