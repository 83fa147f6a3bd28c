//! Tells that a motion only permutes the parts of a term, as a quarter turn does with a rule for
//! every row and column of a grid. The term is then the same for a member and its image.
//!
//! The term and its image are numbered from the leaves up, with the parts of each sum, `and` and
//! the like in sorted order. Equal numbers mean equal values.

use rustc_hash::FxHashMap;

use super::motion::Motion;
use crate::counting::budget;
use crate::counting::measure::{Op, Term, Test, Ties};
use crate::counting::value::Exact;

/// Whether each of the motions only permutes the parts of the term. `is_kept` says which of the
/// parts that read the whole member none of them can change.
pub(super) fn only_permute(
    motions: &[Motion],
    term: &Term,
    is_kept: &dyn Fn(&Term) -> bool,
) -> bool {
    let Some(size) = motions.first().map(Vec::len) else {
        return true;
    };
    let mut numbering = Numbering {
        numbers: FxHashMap::default(),
        opaque: Vec::new(),
        is_kept,
    };
    let identity: Motion = (0..size).collect();
    let Some(own) = numbering.number(term, &identity) else {
        return false;
    };
    let mut images = motions.iter();
    images.all(|motion| numbering.number(term, motion) == Some(own))
}

struct Numbering<'a> {
    numbers: FxHashMap<Form, usize>,
    /// The parts that are not looked into.
    opaque: Vec<Term>,
    is_kept: &'a dyn Fn(&Term) -> bool,
}

/// A term, with its parts as numbers.
#[derive(PartialEq, Eq, Hash)]
enum Form {
    Entry(usize),
    Constant(Exact),
    Apply(Op, Vec<usize>),
    /// That all these entries are equal, or under `or` that they are not.
    Ties(Op, Ties),
    Opaque(usize, Vec<usize>),
}

impl Numbering<'_> {
    /// The number of the term's image. `None` if it reads the whole member in a way that may change.
    fn number(&mut self, term: &Term, motion: &Motion) -> Option<usize> {
        budget::poll().ok()?;
        let form = match budget::deeper(|| self.form(term, motion)) {
            Some(form) => form,
            None if (self.is_kept)(term) => self.opaque(term.clone(), Vec::new()),
            None => return None,
        };
        Some(self.number_of(form))
    }

    fn number_of(&mut self, form: Form) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(form).or_insert(next)
    }

    fn numbers<'t>(
        &mut self,
        terms: impl IntoIterator<Item = &'t Term>,
        motion: &Motion,
    ) -> Option<Vec<usize>> {
        let terms = terms.into_iter();
        terms.map(|term| self.number(term, motion)).collect()
    }

    fn form(&mut self, term: &Term, motion: &Motion) -> Option<Form> {
        if let Some(position) = term.position(Some(motion.len())) {
            return Some(Form::Entry(motion[position]));
        }
        match term {
            Term::Const(value) => Some(Form::Constant(Exact(value.clone()))),
            Term::Apply(Op::And, _) => self.joined(Op::And, term.conjuncts(), motion),
            Term::Apply(Op::Or, parts) => self.joined(Op::Or, parts.iter().collect(), motion),
            Term::Apply(op, parts) if is_commutative(*op) => self.unordered(*op, parts, motion),
            Term::Apply(op, parts) => match &parts[..] {
                [Term::Apply(list @ Op::List(_), items), rest @ ..]
                    if op.ignores_order_of_list() =>
                {
                    let list = self.unordered(*list, items, motion)?;
                    let mut parts = vec![self.number_of(list)];
                    parts.extend(self.numbers(rest, motion)?);
                    Some(Form::Apply(*op, parts))
                }
                _ => Some(Form::Apply(*op, self.numbers(parts, motion)?)),
            },
            Term::Call(code, parts) => {
                let parts = self.numbers(parts, motion)?;
                Some(self.opaque(Term::Call(code.clone(), Vec::new()), parts))
            }
            _ => None,
        }
    }

    /// An `and` or an `or`. Equations between entries are taken for all that follows from them,
    /// since a turn keeps a period but not the equations that state it.
    fn joined(&mut self, op: Op, mut parts: Vec<&Term>, motion: &Motion) -> Option<Form> {
        let link = match op {
            Op::And => Test::Equal,
            _ => Test::NotEqual,
        };
        let pair_in = |part: &Term| part.compared_positions(link, motion.len());
        let pairs = parts.iter().filter_map(|part| pair_in(part));
        let moved = pairs.map(|(one, other)| (motion[one], motion[other]));
        let ties = self.number_of(Form::Ties(op, Ties::of(motion.len(), moved)));
        parts.retain(|part| pair_in(part).is_none());
        let mut parts = self.numbers(parts, motion)?;
        parts.push(ties);
        parts.sort_unstable();
        Some(Form::Apply(op, parts))
    }

    fn unordered<'t>(
        &mut self,
        op: Op,
        parts: impl IntoIterator<Item = &'t Term>,
        motion: &Motion,
    ) -> Option<Form> {
        let mut parts = self.numbers(parts, motion)?;
        parts.sort_unstable();
        Some(Form::Apply(op, parts))
    }

    fn opaque(&mut self, term: Term, parts: Vec<usize>) -> Form {
        let known = self.opaque.iter().position(|known| *known == term);
        let place = known.unwrap_or(self.opaque.len());
        if known.is_none() {
            self.opaque.push(term);
        }
        Form::Opaque(place, parts)
    }
}

fn is_commutative(op: Op) -> bool {
    matches!(
        op,
        Op::Add | Op::Multiply | Op::Test(Test::Equal | Test::NotEqual)
    )
}
