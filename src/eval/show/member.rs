//! The picture of one member.

use super::patch;
use crate::counting::board::{Placements, Square, Tours};
use crate::counting::family::{Compositions, Partitions, Selections, Solutions};
use crate::counting::fault::Result;
use crate::counting::tree::Choice;
use crate::counting::value::{Collection, Value};
use crate::eval::picture::{BEAD_COLOURS, Bead, Panel, Shape};
use crate::eval::subject::{Neighbours, Subject};

/// A member with more dots, stars or beads in a line than this is left as text.
const LONGEST_LINE: usize = 60;

pub(super) fn panel(subject: &Subject, member: &[Choice]) -> Result<Panel> {
    let entries = subject.entries(member)?.to_entries()?;
    let shape = on_board(subject, &entries)?.or_else(|| off_board(subject, &entries, member));
    Ok(Panel {
        printed: subject.vocabulary.family.print(member)?,
        shape: shape.unwrap_or(Shape::Text),
    })
}

fn on_board(subject: &Subject, entries: &[Value]) -> Result<Option<Shape>> {
    let (family, Some(board)) = (&subject.vocabulary.family, &subject.vocabulary.board) else {
        return Ok(None);
    };
    let squares: Vec<Square> = entries.iter().filter_map(Value::to_pair).collect();
    Ok(Some(
        if let Some(placements) = family.downcast::<Placements>() {
            Shape::Pieces {
                patch: patch::whole(board)?,
                letter: initial(&placements.piece.name),
                squares,
            }
        } else if subject.vocabulary.base == "tilings" {
            let halves = |domino: &Value| match &*domino.to_entries().ok()? {
                [one, other] => one.to_pair().zip(other.to_pair()),
                _ => None,
            };
            Shape::Dominoes {
                patch: patch::whole(board)?,
                dominoes: entries.iter().filter_map(halves).collect(),
            }
        } else {
            let is_closed = family.downcast::<Tours>().is_some_and(|tours| tours.closed);
            Shape::Route {
                patch: patch::around(board, squares.iter().copied())?,
                squares,
                is_closed,
            }
        },
    ))
}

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

fn off_board(subject: &Subject, entries: &[Value], member: &[Choice]) -> Option<Shape> {
    let family = &subject.vocabulary.family;
    if entries.is_empty() || entries.len() > LONGEST_LINE {
        return None;
    }
    let size = |entry: &Value| {
        usize::try_from(entry.to_i128()?)
            .ok()
            .filter(|size| *size <= LONGEST_LINE)
    };
    let sizes = || entries.iter().map(size).collect::<Option<Vec<usize>>>();
    let stars = |sizes: Vec<usize>| {
        (sizes.iter().sum::<usize>() + sizes.len() <= LONGEST_LINE)
            .then_some(Shape::StarsAndBars(sizes))
    };
    let is_plain_sum = |solutions: &Solutions| {
        solutions
            .terms
            .iter()
            .all(|(_, coefficient)| *coefficient == 1)
    };
    if family.downcast::<Partitions>().is_some() {
        sizes().map(Shape::Ferrers)
    } else if family.downcast::<Compositions>().is_some()
        || family.downcast().is_some_and(is_plain_sum)
    {
        stars(sizes()?)
    } else if let Some(selections) = family
        .downcast::<Selections>()
        .filter(|selections| selections.with_repeats)
    {
        let letters = Some(selections.pool.items.letters())
            .filter(|letters| *letters <= LONGEST_LINE as i128)?;
        stars(
            (0..letters)
                .map(|letter| {
                    member
                        .iter()
                        .skip(1)
                        .filter(|chosen| **chosen == letter)
                        .count()
                })
                .collect(),
        )
    } else if subject.vocabulary.neighbours == Neighbours::Ring {
        let items = &family.pool()?.items;
        let bead = |entry: &Value| {
            Some(Bead {
                label: entry.to_string(),
                kind: kind_of_bead(entry, items)?,
            })
        };
        entries
            .iter()
            .map(bead)
            .collect::<Option<_>>()
            .map(Shape::Necklace)
    } else {
        None
    }
}

/// Beads that are all named after colours are drawn in those colours.
fn kind_of_bead(bead: &Value, items: &Collection) -> Option<usize> {
    let colour = |item: &Value| {
        BEAD_COLOURS
            .iter()
            .position(|colour| *colour == item.to_string())
    };
    if items.items().all(|item| colour(&item).is_some()) {
        colour(bead)
    } else {
        Some(items.letter_of(bead)? as usize)
    }
}
