//! Reads graph6, the format of nauty.
//!
//! Each character holds six bits, as its code less 63. The number of vertices comes first, and then
//! the upper triangle of the adjacency matrix, column by column, padded with zeros.

use std::ops::Range;

use super::adjacency::Graph;

const HEADER: &str = ">>graph6<<";
const LEAST: u8 = b'?';
const GREATEST: u8 = b'~';

/// What is wrong with a text, and at which of its bytes.
pub(crate) struct Flaw {
    pub at: Range<usize>,
    pub message: String,
}

pub(crate) fn read_graph6(text: &str) -> Result<Graph, Flaw> {
    let trimmed = text.trim_start();
    let body = trimmed.strip_prefix(HEADER).unwrap_or(trimmed);
    let start = text.len() - body.len();
    let digits = digits_of(body.trim_end(), start)?;
    let flaw = |message: String| Flaw {
        at: start..start + digits.len(),
        message,
    };
    let Some((order, matrix)) = split_order(&digits) else {
        return Err(flaw(
            "this graph6 text ends before its number of vertices".into(),
        ));
    };
    let cells = u128::from(order) * u128::from(order.saturating_sub(1)) / 2;
    if cells.div_ceil(6) != matrix.len() as u128 {
        let wanted = cells.div_ceil(6) + (digits.len() - matrix.len()) as u128;
        let found = digits.len();
        return Err(flaw(format!(
            "a graph6 text for {order} vertices has a length of {wanted}, but this one has {found}"
        )));
    }
    let mut bits = matrix
        .iter()
        .flat_map(|digit| (0..6).rev().map(move |bit| (digit >> bit) & 1 == 1));
    let order = order as usize;
    let pairs = (0..order).flat_map(|column| (0..column).map(move |row| (row, column)));
    let graph = Graph::new(order, pairs.filter(|_| bits.next() == Some(true)));
    if bits.any(|is_set| is_set) {
        return Err(flaw(
            "this graph6 text has more edges than its vertices can have".into(),
        ));
    }
    Ok(graph)
}

/// The six bits of each character. `start` is where the first stands in the whole text.
fn digits_of(body: &str, start: usize) -> Result<Vec<u8>, Flaw> {
    let digit = |(at, character): (usize, char)| match u8::try_from(character) {
        Ok(byte @ LEAST..=GREATEST) => Ok(byte - LEAST),
        _ => Err(Flaw {
            at: start + at..start + at + character.len_utf8(),
            message: format!(
                "graph6 has only the characters from `?` to `~`, and no {character:?}"
            ),
        }),
    };
    body.char_indices().map(digit).collect()
}

/// The number of vertices, which takes 1, 3 or 6 digits, and the digits after it.
fn split_order(digits: &[u8]) -> Option<(u64, &[u8])> {
    const LONGER: u8 = GREATEST - LEAST;
    let (order, rest) = match digits {
        [LONGER, LONGER, rest @ ..] => rest.split_at_checked(6)?,
        [LONGER, rest @ ..] => rest.split_at_checked(3)?,
        _ => digits.split_at_checked(1)?,
    };
    let order = order
        .iter()
        .fold(0, |high, low| (high << 6) | u64::from(*low));
    Some((order, rest))
}
