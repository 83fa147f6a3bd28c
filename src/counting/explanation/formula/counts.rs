//! The basic counts as formulas. The trivial cases are written in their simplest form.

use itertools::Itertools;

use super::expression::{Formula, Precedence, number, power};
use super::sums::{MOST_WRITTEN_OUT, alternating, over_range, product};

/// `C(n, k)`.
pub(crate) fn binomial(n: impl Into<Formula>, k: impl Into<Formula>) -> Formula {
    let k = k.into();
    if k.text == "0" {
        return number(1);
    }
    Formula::call("C", [n.into(), k])
}

/// `P(n, k)`: the ways to fill k places in order from n things.
pub(crate) fn falling(n: impl Into<Formula>, k: impl Into<Formula>) -> Formula {
    let n = n.into();
    let k = k.into();
    match k.text.as_str() {
        "0" => number(1),
        "1" => n,
        all if all == n.text => factorial(n),
        _ => Formula::call("P", [n, k]),
    }
}

/// `n!`.
pub(crate) fn factorial(n: impl Into<Formula>) -> Formula {
    let n = n.into();
    if n.text == "0" || n.text == "1" {
        return number(1);
    }
    Formula {
        text: format!("{}!", n.as_operand(Precedence::Atom)),
        precedence: Precedence::Power,
        ..Formula::call("factorial", [n])
    }
}

/// A product of factorials, such as `4! 4! 2!`.
pub(crate) fn factorials(sizes: impl IntoIterator<Item = i128>) -> Formula {
    let mut whole = product(sizes.into_iter().map(factorial));
    whole.text = whole.text.replace(" * ", " ");
    whole
}

/// The ways to deal different things into piles of these sizes.
pub(crate) fn multinomial(sizes: &[i128]) -> Formula {
    let piles = sizes.iter().copied().filter(|size| *size > 0).collect_vec();
    match piles[..] {
        [] | [_] => number(1),
        [one, other] => binomial(one + other, one),
        _ => factorial(sizes.iter().sum::<i128>()) / factorials(sizes.iter().copied()),
    }
}

/// How many whole numbers there are from `first` to `last`.
pub(crate) fn span(first: i128, last: i128) -> Formula {
    if first == 1 {
        number(last)
    } else {
        number(last) - first + 1
    }
}

/// The orders of n things with none in its own place: `n! * (1 - 1 / 1! + 1 / 2! - …)`. `letter` is
/// the index of a long sum.
pub(crate) fn derangements(letter: &str, n: i128) -> Formula {
    if n >= MOST_WRITTEN_OUT as i128 {
        let term = |j: Formula| power(-1, j.clone()) / factorial(j);
        return factorial(n) * over_range(letter, 0..=n, term);
    }
    let term = |j: Formula| {
        let mut orders = factorial(j.clone());
        if j.text == "1" {
            orders.text = "1!".to_owned();
        }
        number(1) / orders
    };
    factorial(n) * alternating(letter, n, term)
}
