//! Squares of a board, as values and as names.

use super::value::{Form, Value};

/// A file and a rank, each from 1.
pub type Square = (i64, i64);

pub fn value_of((file, rank): Square) -> Value {
    Value::list([Value::integer(file), Value::integer(rank)])
}

/// The square that a pair of numbers or a text such as `a4` stands for.
pub fn square_of(value: &Value) -> Option<Square> {
    match value {
        Value::Text(text) => square_named(&text.spelling),
        Value::List(entries, _) => match &entries[..] {
            [file, rank] => Some((file.to_integer().ok()?, rank.to_integer().ok()?)),
            _ => None,
        },
        _ => None,
    }
}

fn square_named(name: &str) -> Option<Square> {
    let file = name.bytes().next().filter(u8::is_ascii_lowercase)?;
    let rank: u8 = name[1..].parse().ok()?;
    Some((i64::from(file - b'a') + 1, rank.into()))
}

/// The domino on these two squares, if they are side by side.
pub fn domino_of(entries: &[Value]) -> Option<Value> {
    let [one, other] = entries else {
        return None;
    };
    let mut halves = [square_of(one)?, square_of(other)?];
    halves.sort();
    let [(file, rank), (far_file, far_rank)] = halves;
    let are_neighbours = (far_file - file).abs() + (far_rank - rank).abs() == 1;
    are_neighbours.then(|| Value::List(halves.map(value_of).into(), Form::Domino))
}
