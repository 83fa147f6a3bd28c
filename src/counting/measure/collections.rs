//! The operators that make collections: ranges, braces and `+`.

use itertools::Itertools;

use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::value::{Builder, Collection, Kind, Value, read_square};

/// `first..last`, of integers, letters or numbered names.
pub(super) fn range(first: &Value, last: &Value) -> Result<Collection> {
    match (first.clone().into_item(), last.clone().into_item()) {
        (Value::Text(first), Value::Text(last)) => texts_between(&first, &last),
        (first, last) => Ok(Collection::range(first.as_integer()?, last.as_integer()?)),
    }
}

/// `a..e` or `b1..b5`.
fn texts_between(first: &str, last: &str) -> Result<Collection> {
    const BYTES_FOR_A_NAME: f64 = 400.0;
    if let (Ok(first), Ok(last)) = (first.chars().exactly_one(), last.chars().exactly_one()) {
        return Ok((first..=last).map(Value::character).collect());
    }
    let ends = Numbered::of(first).zip(Numbered::of(last));
    let Some((from, to)) = ends.filter(|(from, to)| from.prefix == to.prefix) else {
        let fault = Fault::mistake(format!(
            "`{first}` and `{last}` are not the ends of a range"
        ));
        return Err(fault.with_help(
            "a range of texts runs between two letters, as in `a..e`, \
             or two names with one prefix, as in `b1..b5`",
        ));
    };
    let names = to.number.saturating_sub(from.number) as f64;
    budget::reserve(names * BYTES_FOR_A_NAME, "this range of names")?;
    let Numbered { prefix, width, .. } = from;
    let name = |number| Value::Text(format!("{prefix}{number:0width$}").into());
    let mut names: Collection = (from.number..=to.number).map(name).collect();
    if names.is_empty() && read_square(first).is_some() {
        budget::reserve(
            (from.number - to.number) as f64 * BYTES_FOR_A_NAME,
            "this range of names",
        )?;
        names.notes.squares_if_on_board = (to.number..=from.number).map(name).collect();
    }
    Ok(names)
}

/// A name that ends in a number, such as `b01`.
struct Numbered<'a> {
    prefix: &'a str,
    number: u128,
    /// How many digits are written.
    width: usize,
}

impl Numbered<'_> {
    fn of(name: &str) -> Option<Numbered<'_>> {
        let prefix = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
        let digits = &name[prefix.len()..];
        Some(Numbered {
            prefix,
            number: digits.parse().ok()?,
            width: digits.len(),
        })
    }
}

/// `{a, b}`: a collection, in which a collection adds all its items. With a kind among the parts it
/// is their union, as a kind.
pub(super) fn braces(parts: &[Value]) -> Result<Value> {
    if parts.iter().any(|part| matches!(part, Value::Kind(_))) {
        // It stays flat, however often it is put in braces again.
        let kinds = parts.iter().flat_map(|part| match part {
            Value::Kind(Kind::Union(kinds)) => &kinds[..],
            part => std::slice::from_ref(part),
        });
        return Ok(Value::Kind(Kind::Union(kinds.unique().cloned().collect())));
    }
    gather(parts, |part| {
        matches!(part, Value::Collection(_)) && !part.is_graph()
    })
}

/// `A + B`, in which a number is one item, and anything else adds all its items.
pub(super) fn join(parts: &[Value]) -> Result<Value> {
    gather(parts, |part| !matches!(part, Value::Number(_)))
}

/// A collection of these parts, some of them spliced in and the others taken as items.
fn gather(parts: &[Value], is_spliced: impl Fn(&Value) -> bool) -> Result<Value> {
    let mut builder = Builder::default();
    for part in parts {
        if is_spliced(part) {
            builder.splice(&*part.to_collection()?);
        } else {
            builder.add(part.clone(), 1);
        }
    }
    if builder.notes.has_chances && parts.len() > 1 {
        let message =
            "nothing can be added to a collection with chances, since they add up to 1 already";
        return Err(Fault::undefined(message));
    }
    Ok(builder.finish().with_copies_checked()?.into())
}
