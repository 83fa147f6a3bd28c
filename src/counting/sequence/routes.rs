//! The one list of the routes to a proof.

use super::domain::Domain;
use super::known::Known;
use super::question::{Base, OpenQuestion};
use super::{cells, formulas, lattice, named, transfer};

type Route = fn(&OpenQuestion, &mut Domain) -> Option<Known>;

/// Those that give the textbook's own formula come first.
const ROUTES: &[Route] = &[
    formulas::prove,
    lattice::prove,
    by_own_law,
    transfer::prove,
    cells::prove,
    named::prove,
];

impl OpenQuestion<'_> {
    /// The sum for every n, by the first route that takes the question.
    pub fn prove(&self, domain: &mut Domain) -> Option<Known> {
        ROUTES.iter().find_map(|route| {
            domain.attempt(|domain| {
                let known = route(self, domain)?;
                if domain.needs_recurrence {
                    return known.sequence(domain).map(Known::Sequence);
                }
                Some(known)
            })
        })
    }
}

fn by_own_law(question: &OpenQuestion, domain: &mut Domain) -> Option<Known> {
    if !question.is_unconditional() || !question.is_plain_count() || question.symmetry.is_some() {
        return None;
    }
    match &question.base {
        Base::Bounded(bound) => bound.fit(question.count_at, domain),
        Base::Known {
            formula,
            method,
            words,
        } => {
            domain.because(method, *words);
            Some(Known::Formula(formula.clone()))
        }
        _ => None,
    }
}
