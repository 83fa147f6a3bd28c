//! The picture of one member.

use super::{graph, patch};
use crate::counting::board::{Board, Square};
use crate::counting::family::{Family, Selections, Solutions};
use crate::counting::fault::Result;
use crate::counting::tree::Choice;
use crate::counting::value::{Collection, Value};
use crate::eval::picture::{BEAD_COLOURS, Bead, Panel, Shape};
use crate::eval::subject::{Neighbours, Subject, Vocabulary};

/// A member with more dots, stars or beads in a line than this is left as text.
const LONGEST_LINE: usize = 60;

/// A member's text, and the shape that suits its family if there is one.
pub(super) fn panel(subject: &Subject, member: &[Choice]) -> Result<Panel> {
    let vocabulary = &subject.vocabulary;
    let entries = subject.entries(member)?.to_entries()?;
    let shape = match &vocabulary.board {
        Some(board) => on_board(&vocabulary.family, board, &entries)?,
        None => {
            let tint_of = |colour: &Value| kind_of_bead(colour, vocabulary.items.as_ref()?);
            let on_graph = graph::member(vocabulary, &entries, tint_of);
            on_graph.or_else(|| off_board(vocabulary, &entries, member))
        }
    };
    Ok(Panel {
        printed: vocabulary.family.print(member)?,
        shape: shape.unwrap_or(Shape::Text),
    })
}

fn on_board(family: &Family, board: &Board, entries: &[Value]) -> Result<Option<Shape>> {
    let squares: Vec<Square> = entries.iter().filter_map(Value::to_pair).collect();
    Ok(Some(match family {
        Family::Placements(placements) => Shape::Pieces {
            patch: patch::whole(board)?,
            letter: initial(&placements.piece.name),
            squares,
        },
        Family::Tilings(_) => Shape::Dominoes {
            patch: patch::whole(board)?,
            dominoes: entries.iter().filter_map(halves).collect(),
        },
        Family::Paths(_) | Family::Tours(_) => Shape::Route {
            patch: patch::around(board, squares.iter().copied())?,
            squares,
            is_closed: matches!(family, Family::Tours(tours) if tours.closed),
        },
        _ => return Ok(None),
    }))
}

/// The two squares of a domino.
fn halves(domino: &Value) -> Option<(Square, Square)> {
    match &*domino.to_entries().ok()? {
        [one, other] => one.to_pair().zip(other.to_pair()),
        _ => None,
    }
}

/// A piece's letter in chess notation, or `O` for a stone.
fn initial(piece: &str) -> char {
    match piece.trim_end_matches('s') {
        "king" => 'K',
        "queen" => 'Q',
        "rook" => 'R',
        "bishop" => 'B',
        "knight" => 'N',
        _ => 'O',
    }
}

/// A Ferrers diagram, stars and bars, or a necklace, if the member is one and is small enough.
fn off_board(vocabulary: &Vocabulary, entries: &[Value], member: &[Choice]) -> Option<Shape> {
    if entries.is_empty() || entries.len() > LONGEST_LINE {
        return None;
    }
    match &vocabulary.family {
        Family::Partitions(_) => as_sizes(entries).map(Shape::Ferrers),
        Family::Compositions(_) => stars_and_bars(as_sizes(entries)?),
        Family::Solutions(solutions) if is_plain_sum(solutions) => {
            stars_and_bars(as_sizes(entries)?)
        }
        Family::Selections(selections) if selections.with_repeats => {
            stars_and_bars(times_chosen(selections, member)?)
        }
        family if vocabulary.neighbours == Neighbours::Ring => {
            necklace(entries, &family.pool()?.items)
        }
        _ => None,
    }
}

fn is_plain_sum(solutions: &Solutions) -> bool {
    let mut terms = solutions.terms.iter();
    terms.all(|(_, coefficient)| *coefficient == 1)
}

/// The entries as lengths of lines, if each is short enough.
fn as_sizes(entries: &[Value]) -> Option<Vec<usize>> {
    let size = |entry: &Value| line_length(entry.to_i128()?);
    entries.iter().map(size).collect()
}

fn line_length(length: i128) -> Option<usize> {
    let length = usize::try_from(length).ok()?;
    (length <= LONGEST_LINE).then_some(length)
}

/// How often each item is in a selection, if there are few enough items.
fn times_chosen(selections: &Selections, member: &[Choice]) -> Option<Vec<usize>> {
    let letters = selections.pool.items.letters();
    line_length(letters)?;
    // The first choice is the size.
    let (_, chosen) = member.split_first()?;
    let times = |letter| chosen.iter().filter(|choice| **choice == letter).count();
    Some((0..letters).map(times).collect())
}

fn stars_and_bars(sizes: Vec<usize>) -> Option<Shape> {
    let length = sizes.iter().sum::<usize>() + sizes.len();
    if length > LONGEST_LINE {
        return None;
    }
    Some(Shape::StarsAndBars(sizes))
}

/// A ring of beads, drawn from these items.
fn necklace(entries: &[Value], items: &Collection) -> Option<Shape> {
    let mut beads = Vec::new();
    for entry in entries {
        beads.push(Bead {
            label: entry.to_string(),
            kind: kind_of_bead(entry, items)?,
        });
    }
    Some(Shape::Necklace(beads))
}

/// A bead's place among the items, or among the colours if all the items are named after those.
fn kind_of_bead(bead: &Value, items: &Collection) -> Option<usize> {
    if items.items().all(|item| colour_named(&item).is_some()) {
        return colour_named(bead);
    }
    usize::try_from(items.letter_of(bead)?).ok()
}

fn colour_named(item: &Value) -> Option<usize> {
    let name = item.to_string();
    BEAD_COLOURS.iter().position(|colour| *colour == name)
}
