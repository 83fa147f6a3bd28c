//! The picture of one member.

use super::{graph, patch};
use crate::counting::board::{Board, Square, Tilings};
use crate::counting::family::{Family, Selections, Solutions};
use crate::counting::fault::Result;
use crate::counting::tree::Choice;
use crate::counting::value::{Collection, Value};
use crate::eval::picture::{BEAD_COLOURS, Bead, Panel, Shape, Tile, Venn};
use crate::eval::subject::{Neighbours, Subject, Vocabulary};

/// A member with more dots, stars or beads in a line than this is left as text.
const LONGEST_LINE: usize = 60;

/// A member's text, and the shape that suits its family if there is one.
pub(super) fn panel(subject: &Subject, member: &[Choice]) -> Result<Panel> {
    let vocabulary = &subject.vocabulary;
    let entries = subject.entries(member)?.to_entries()?;
    let shape = match &vocabulary.board {
        Some(board) => on_board(&vocabulary.family, board, &entries, member)?,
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

fn on_board(
    family: &Family,
    board: &Board,
    entries: &[Value],
    member: &[Choice],
) -> Result<Option<Shape>> {
    let squares: Vec<Square> = entries.iter().filter_map(Value::to_pair).collect();
    Ok(Some(match family {
        Family::Placements(placements) => Shape::Pieces {
            patch: patch::whole(board)?,
            letter: initial(&placements.piece.name),
            squares,
        },
        Family::Tilings(tilings) => Shape::Tiles {
            patch: patch::whole(board)?,
            tiles: member.iter().map(|choice| tile(tilings, *choice)).collect(),
        },
        Family::Paths(_) | Family::Tours(_) => Shape::Route {
            patch: patch::around(board, squares.iter().copied())?,
            squares,
            is_closed: matches!(family, Family::Tours(tours) if tours.closed),
        },
        _ => return Ok(None),
    }))
}

/// A tile has the tint of its colour or, if it has none, one for the way that it lies.
fn tile(tilings: &Tilings, choice: Choice) -> Tile {
    let colour = tilings.colour_of(choice);
    let named = |name: &str| BEAD_COLOURS.iter().position(|colour| *colour == name);
    let are_all_named = tilings.colours.iter().all(|name| named(name).is_some());
    let own_tint = colour.filter(|_| are_all_named).and_then(named);
    Tile {
        squares: tilings.squares_under(choice).collect(),
        paint: Bead {
            label: colour.iter().flat_map(|name| name.chars().next()).collect(),
            kind: own_tint.unwrap_or(tilings.kind_of(choice)),
        },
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

/// A grid, a Venn or Ferrers diagram, stars and bars, or a necklace, if the member is one and is
/// small enough.
fn off_board(vocabulary: &Vocabulary, entries: &[Value], member: &[Choice]) -> Option<Shape> {
    if let Neighbours::Grid(grid) = vocabulary.neighbours {
        if entries.is_empty() || grid.width.max(grid.height) > LONGEST_LINE {
            return None;
        }
        let cells = beads(entries, &vocabulary.family.pool()?.items)?;
        return Some(Shape::Grid(
            cells.chunks(grid.width).map(<[Bead]>::to_vec).collect(),
        ));
    }
    if entries.is_empty() || entries.len() > LONGEST_LINE {
        return None;
    }
    match &vocabulary.family {
        Family::Partitions(_) => as_sizes(entries).map(Shape::Ferrers),
        Family::Compositions(_) => stars_and_bars(as_sizes(entries)?),
        Family::Solutions(solutions) if !solutions.sets.is_empty() => venn(solutions, entries),
        Family::Solutions(solutions) if is_plain_sum(solutions) => {
            stars_and_bars(as_sizes(entries)?)
        }
        Family::Selections(selections) if selections.with_repeats => {
            stars_and_bars(times_chosen(selections, member)?)
        }
        family if vocabulary.neighbours == Neighbours::Ring => {
            beads(entries, &family.pool()?.items).map(Shape::Necklace)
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

fn venn(diagram: &Solutions, sizes: &[Value]) -> Option<Shape> {
    if !(2..=3).contains(&diagram.sets.len()) {
        return None;
    }
    Some(Shape::Venn(Venn {
        sets: diagram.sets.iter().map(ToString::to_string).collect(),
        sizes: sizes.iter().map(ToString::to_string).collect(),
    }))
}

/// Entries that are drawn from these items, each with its tint.
fn beads(entries: &[Value], items: &Collection) -> Option<Vec<Bead>> {
    let mut beads = Vec::new();
    for entry in entries {
        beads.push(Bead {
            label: entry.to_string(),
            kind: kind_of_bead(entry, items)?,
        });
    }
    Some(beads)
}

/// The colour that a bead is named after, or else one that goes by its place among the items.
fn kind_of_bead(bead: &Value, items: &Collection) -> Option<usize> {
    let letter = usize::try_from(items.letter_of(bead)?).ok()?;
    let first = items.items().take(BEAD_COLOURS.len());
    let named: Vec<Option<usize>> = first.map(|item| colour_named(&item)).collect();
    match named.get(letter) {
        Some(Some(kind)) => Some(*kind),
        // The other items share out the colours that none has named.
        Some(None) => {
            let before = named[..letter].iter().filter(|kind| kind.is_none()).count();
            let mut left = (0..BEAD_COLOURS.len()).filter(|kind| !named.contains(&Some(*kind)));
            left.nth(before)
        }
        None => Some(letter),
    }
}

fn colour_named(item: &Value) -> Option<usize> {
    let name = item.to_string();
    BEAD_COLOURS.iter().position(|colour| *colour == name)
}
