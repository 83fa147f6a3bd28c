//! `sum(x in FAMILY: …)` and `count(x in FAMILY: …)` over a large family, as one question to the
//! core, so that the members need not be listed.

use super::scope::Scope;
use super::stop::Result;
use super::subject::Subject;
use crate::counting::family::Family;
use crate::counting::measure::{Measure, Op, Reduce, Term, Variable};
use crate::counting::number::Number;
use crate::counting::query::Query;
use crate::syntax::tree::{Binding, Pattern};

/// So few members are soon listed.
const FEW_MEMBERS: u32 = 10_000;

impl Scope {
    /// `None` leaves the binder to the loop, which also puts any error in its own words.
    pub fn total_over_family(
        &self,
        reduce: Reduce,
        binding: &Binding,
        subject: &Subject,
        body: &dyn Fn(&Scope) -> Result<Term>,
    ) -> Option<Number> {
        let is_total = matches!(reduce, Reduce::Sum | Reduce::Count);
        if !is_total || self.is_dry_run() || self.mood.is_plain || !is_large_and_plain(subject) {
            return None;
        }
        // Only the loop finds a pattern that does not fit.
        let Pattern::Name(_) = binding.pattern else {
            return None;
        };
        let entry = &subject.vocabulary.entry;
        let member = Variable::fresh(entry.clone().list());
        let mut scope = self.among_members(&subject.vocabulary);
        let name = Term::Var(member);
        scope
            .bind_pattern(&binding.pattern, name.clone(), false)
            .ok()?;
        let term = body(&scope).ok()?;
        if term.has(&|part| reads_more_than_entries(part, &name)) || term.may_be_irrational() {
            return None;
        }
        let term = term.rewrite(&mut |part| (*part == name).then(|| Term::Entries(entry.clone())));
        let mut query = self.counted(subject, binding.source.span);
        if reduce == Reduce::Sum {
            return query.sum_of(&term).ok();
        }
        query.question = query.question.and(&term);
        query.count().ok().map(Number::from)
    }
}

/// Whether there are many members, each of which is no more than its entries.
fn is_large_and_plain(subject: &Subject) -> bool {
    let query = &subject.query;
    let family = &query.question.family;
    let is_plain = matches!(
        family,
        Family::Words(_)
            | Family::Arrangements(_)
            | Family::Selections(_)
            | Family::Numbers(_)
            | Family::Partitions(_)
            | Family::Compositions(_)
    );
    is_plain
        && query.symmetry.is_none()
        && query.window.is_whole()
        && !subject.vocabulary.has_contents()
        && matches!(Query::of(family.clone()).count(), Ok(all) if all > FEW_MEMBERS.into())
}

/// Whether this operation may mean something else for `it` than for the named list. `fixed` does,
/// since it goes by the order in which the family's items were written.
fn reads_more_than_entries(term: &Term, name: &Term) -> bool {
    use Measure::{AllOf, CountOf, Has, Pairs, Value};
    match term {
        // These take the list first, and read nothing of it but its entries.
        Term::Apply(Op::Reduce(_) | Op::Index | Op::Slice, parts)
        | Term::Apply(Op::Measure(AllOf | CountOf | Has | Pairs { .. } | Value), parts) => {
            parts.iter().skip(1).any(|part| part == name)
        }
        Term::Apply(_, parts) | Term::Call(_, parts) => parts.contains(name),
        Term::Map(_, body) => **body == *name,
        _ => false,
    }
}
