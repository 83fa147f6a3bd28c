//! `assert CLAIM for n`, which is silent only if the claim is proved for every n.

use itertools::Itertools;

use super::reader::Reader;
use super::solution::STEPS_FOR_A_PROOF;
use super::symbols::Symbols;
use super::terms::{Terms, within};
use crate::counting::algebra::{Expression, Named};
use crate::counting::fault::Fault;
use crate::counting::number::Number;
use crate::counting::sequence::{Domain, Known};
use crate::diagnostic::Problem;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::written::bare;
use crate::syntax::tree::{Binding, Expr, ExprKind, OpenName, OpenQuery, Pattern, Relation};

/// A claim that is not proved is tested on so many values, if they come within the steps.
const VALUES_TESTED: usize = 200;
const STEPS_TO_TEST: i64 = 2_000_000;

/// What the algebra says of a claim, within the domain of its argument.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Holds,
    FailsAt(i64),
}

impl Scope {
    pub fn assert_open(&self, open: &OpenQuery) -> Result<()> {
        match &open.names[..] {
            [only] => self.assert_in_one(&open.query, only),
            names => self.assert_in_several(&open.query, names),
        }
    }

    fn holds(&self, claim: &Expr) -> Result<bool> {
        self.settle(self.test(claim)?, claim.span)?
            .as_bool()
            .at(claim.span)
    }

    fn assert_in_one(&self, claim: &Expr, name: &OpenName) -> Result<()> {
        let span = claim.span;
        let table = as_bindings(std::slice::from_ref(name), claim);
        let truth = |scope: &Scope| Ok(Number::from(i64::from(scope.holds(claim)?)));
        let mut terms = Terms::first(
            self,
            name.name.text.clone(),
            span,
            self.start_of(name)?,
            &truth,
        )?;
        let check = |terms: &Terms| match terms.values.iter().position(Number::is_zero) {
            Some(place) => terms
                .scope_at(terms.start + place as i64)
                .assert(claim, &table),
            None => terms.refuse_gap(),
        };
        check(&terms)?;
        // A claim is likeliest to fail just past one of its numbers, and that is quick to try.
        for (n, _) in terms
            .samples(terms.end(), &[])?
            .iter()
            .filter(|(_, truth)| truth.is_zero())
        {
            terms.scope_at(*n).assert(claim, &table)?;
        }
        let domain = Domain::new([(terms.name.clone(), terms.start)]);
        match self.decide(claim, domain)? {
            Some((Verdict::Holds, domain)) => {
                // The values before the argument starts, and the first that it covers.
                let needed = usize::try_from(domain.from() - terms.start + 1).unwrap_or(usize::MAX);
                terms.gather(needed, STEPS_TO_TEST)?;
                check(&terms)?;
                terms.refuse_later_gap(&domain)?;
                if terms.values.len() >= needed {
                    terms.restore_warnings();
                    return Ok(());
                }
            }
            Some((Verdict::FailsAt(n), _)) => {
                let refute = || terms.scope_at(n).assert(claim, &table).err();
                if let Some(stop) = within(STEPS_TO_TEST, span, refute)? {
                    return Err(stop);
                }
            }
            None => {}
        }
        terms.gather(VALUES_TESTED, STEPS_TO_TEST)?;
        check(&terms)?;
        let tested = format!("{} = {}..{}", terms.name, terms.start, terms.end() - 1);
        refuse(not_proved(claim, &tested))
    }

    fn assert_in_several(&self, claim: &Expr, names: &[OpenName]) -> Result<()> {
        let whole = self.open_domain(names)?;
        let truths = self
            .on_grid(&whole, claim.span, |scope| scope.holds(claim))?
            .results;
        if let Some((point, _)) = truths.iter().find(|(_, holds)| !holds) {
            return self
                .at_point(point)
                .assert(claim, &as_bindings(names, claim));
        }
        if let Some((Verdict::Holds, domain)) = self.decide(claim, whole.clone())?
            && domain.least_values() == whole.least_values()
        {
            return Ok(());
        }
        refuse(not_proved(claim, &format!("{} small values", truths.len())))
    }

    fn decide(&self, claim: &Expr, mut domain: Domain) -> Result<Option<(Verdict, Domain)>> {
        if self.is_random(claim) {
            return Ok(None);
        }
        let symbols = Symbols::new(self, domain.names());
        for needs_recurrence in [false, true] {
            domain.needs_recurrence = needs_recurrence;
            let mut reader = Reader::new(domain.clone());
            let verdict = within(STEPS_FOR_A_PROOF, claim.span, || {
                reader.verdict(claim, &symbols)
            })?;
            if let Some(verdict) = verdict {
                return Ok(Some((verdict, reader.domain)));
            }
        }
        Ok(None)
    }
}

impl Reader {
    /// The verdict on equations and divisibilities that are joined by `and`.
    fn verdict(&mut self, claim: &Expr, symbols: &Symbols) -> Option<Verdict> {
        let mut verdicts = Vec::new();
        match &bare(claim).kind {
            ExprKind::And(parts) => {
                for part in parts {
                    verdicts.push(self.verdict(part, symbols)?);
                }
            }
            ExprKind::Compare(first, rest) => {
                let mut left = self.read(first, symbols)?;
                for (relation, right) in rest {
                    let right = self.read(right, symbols)?;
                    verdicts.push(self.link(left, *relation, right.clone())?);
                    left = right;
                }
            }
            _ => return None,
        }
        Some(
            verdicts
                .into_iter()
                .find(|verdict| *verdict != Verdict::Holds)
                .unwrap_or(Verdict::Holds),
        )
    }

    fn link(&mut self, left: Known, relation: Relation, right: Known) -> Option<Verdict> {
        match relation {
            Relation::Equal => equality(&left, &right, &self.domain),
            Relation::Divides => {
                let divisor = left.formula(&mut self.domain)?;
                divisor.as_integer().filter(|divisor| *divisor > 0)?;
                let dividend = right.formula(&mut self.domain)?;
                let remainder =
                    Known::Formula(Expression::call(Named::Mod, vec![dividend, divisor]));
                equality(&remainder, &Known::Formula(0.into()), &self.domain)
            }
            _ => None,
        }
    }
}

/// Two sides are equal if they meet one recurrence and enough first terms, or are one formula.
fn equality(left: &Known, right: &Known, domain: &Domain) -> Option<Verdict> {
    let first_difference = || {
        left.sequence(domain)?
            .first_difference(&right.sequence(domain)?)
            .ok()
    };
    if let Some(difference) = first_difference() {
        return Some(difference.map_or(Verdict::Holds, Verdict::FailsAt));
    }
    let (Known::Formula(left), Known::Formula(right)) = (left, right) else {
        return None;
    };
    let difference = (left.clone() - right.clone()).simplified().ok()?;
    (difference.as_integer() == Some(0)).then_some(Verdict::Holds)
}

/// The open names, in the form in which a false assertion describes them.
fn as_bindings(names: &[OpenName], claim: &Expr) -> Vec<Binding> {
    let binding = |name: &OpenName| Binding {
        pattern: Pattern::Name(name.name.clone()),
        source: claim.clone(),
    };
    names.iter().map(binding).collect_vec()
}

fn not_proved(claim: &Expr, tested: &str) -> Problem {
    let fault = Fault::undefined(format!("this holds for {tested}, but no proof was found"));
    let help = "to only test it, give each name a range, as in `for n in 0..30`";
    Problem::at(claim.span, &fault.with_help(help))
}
