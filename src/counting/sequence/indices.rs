//! Restates what a condition says by way of the length, such as `it[n]` or
//! `all(i in 1..n - 1: it[i] != it[i + 1])`, so that an automaton can read it without that.

use crate::counting::measure::{Measure, Op, Sort, Term, Variable};

/// How much more than the length a term is, if it is the length and a constant.
pub(super) type FromEnd<'a> = dyn Fn(&Term) -> Option<i64> + 'a;

/// The same term without the length, if it is of such a form.
pub(super) fn without_length(term: &Term, from_end: &FromEnd) -> Option<Term> {
    match term {
        // In a word that is too short, `it[n - 2]` counts from the end, so only `it[n]` is the same.
        Term::Apply(Op::Index, sides) => match &sides[..] {
            [entries @ Term::Entries(_), index] if from_end(index)? == 0 => Some(entries.at(-1)),
            _ => None,
        },
        Term::Map(sources, body) => match &sources[..] {
            [(index, Term::Apply(Op::Range, ends))] => {
                let first = i64::try_from(ends.first()?.constant()?.to_i128()?).ok()?;
                over_neighbours(index, first, from_end(ends.get(1)?)?, body)
            }
            _ => None,
        },
        _ => None,
    }
}

/// The same list over the entries or their pairs, if the index runs from `first` to the length plus
/// `last`, which is once for each of those.
fn over_neighbours(index: &Variable, first: i64, last: i64, body: &Term) -> Option<Term> {
    let entries = body.find(&|part| matches!(part, Term::Entries(_)))?.clone();
    let sort = entries.sort().inner();
    let width = first.checked_sub(last)?;
    let (window, source) = match width {
        1 => (Variable::fresh(sort), entries),
        2 => {
            let pairs = Term::of(Measure::Pairs { ring: false }, [entries]);
            (Variable::fresh(Sort::list(sort)), pairs)
        }
        _ => return None,
    };
    let body = body.rewrite(&mut |part| {
        let place = offset_of(part, index)?.checked_add(first)?.checked_sub(1)?;
        let whole = Term::Var(window.clone());
        match (width, usize::try_from(place).ok()?) {
            (1, 0) => Some(whole),
            (2, part @ (0 | 1)) => Some(Term::of(Op::Part { part, parts: 2 }, [whole])),
            _ => None,
        }
    });
    if body.has(&|part| matches!(part, Term::Var(variable) if variable == index)) {
        return None;
    }
    Some(Term::Map(vec![(window, source)], Box::new(body)))
}

/// The c of `it[index + c]`.
fn offset_of(entry: &Term, index: &Variable) -> Option<i64> {
    let Term::Apply(Op::Index, sides) = entry else {
        return None;
    };
    match &sides[..] {
        [Term::Entries(_), Term::Var(variable)] if variable == index => Some(0),
        [Term::Entries(_), Term::Apply(Op::Add, terms)] => match &terms[..] {
            [Term::Var(variable), Term::Const(offset)] if variable == index => {
                offset.to_i128()?.try_into().ok()
            }
            _ => None,
        },
        _ => None,
    }
}
