//! A sequence that is proved or guessed, and agrees with the real terms; and its forms as text.

use super::findings::{Finding, Form};
use super::reader::Reader;
use super::symbols::Symbols;
use super::terms::{Terms, within};
use crate::counting::algebra::{self, Expression, Formula, Named, Recurrent};
use crate::counting::number::Number;
use crate::counting::sequence::{Domain, Known, Reason};
use crate::eval::scope::Scope;
use crate::eval::stop::Result;
use crate::syntax::tree::Expr;

pub(super) const STEPS_FOR_A_PROOF: i64 = 3_000_000;
const STEPS_FOR_ALGEBRA: i64 = 5_000_000;
const STEPS_TO_CHECK: i64 = 300_000;

/// A proof is checked against so many terms from its start, if they come quickly.
const TERMS_TO_CHECK: usize = 8;
/// The terms before a proof starts are not filled in if there are more.
const MOST_EARLY_TERMS: usize = 1000;

/// Words whose value differs from one run to the next.
const RANDOM_WORDS: &[&str] = &["sample", "draw", "random"];

pub(super) struct Solution {
    formula: Option<Formula>,
    pub sequence: Option<Recurrent>,
    pub basis: Basis,
    /// Real terms, with their n. Each form must give those that it claims to.
    pub samples: Vec<(i64, Number)>,
}

/// What a proof is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Formula,
    /// The best formula, and its recurrence if it has one.
    Both,
    /// A recurrence, even if the route to that gives a worse formula.
    Recurrence,
}

pub(super) enum Basis {
    Proof(Vec<Reason>),
    /// It was made from the terms before `end`, of which so many were not needed.
    Guess {
        end: i64,
        spare: usize,
    },
}

impl Scope {
    pub(super) fn is_random(&self, query: &Expr) -> bool {
        self.has_word(query.span, RANDOM_WORDS)
    }

    /// What a query is for all values of the domain's names, if that can be proved.
    pub(super) fn read_open(&self, query: &Expr, domain: Domain) -> Option<(Known, Domain)> {
        if self.is_random(query) {
            return None;
        }
        let symbols = Symbols::new(self, domain.names());
        let mut reader = Reader::new(domain);
        let known = reader.read(query, &symbols)?;
        Some((known, reader.domain))
    }
}

impl Solution {
    pub fn prove(
        scope: &Scope,
        query: &Expr,
        terms: &mut Terms,
        aim: Aim,
    ) -> Result<Option<Solution>> {
        let mut domain = Domain::new([(terms.name.clone(), terms.start)]);
        domain.needs_recurrence = aim == Aim::Recurrence;
        let read = || scope.read_open(query, domain);
        let Some((known, domain)) = within(STEPS_FOR_A_PROOF, query.span, read)? else {
            return Ok(None);
        };
        let from = domain.from();
        if let Ok(early @ ..=MOST_EARLY_TERMS) = usize::try_from(from - terms.start) {
            terms.gather(early + TERMS_TO_CHECK, STEPS_TO_CHECK)?;
        }
        terms.refuse_later_gap(&domain)?;
        let sequence = match known {
            Known::Formula(_) if aim == Aim::Formula => None,
            _ => within(STEPS_FOR_ALGEBRA, query.span, || known.sequence(&domain))?,
        };
        let order = sequence.as_ref().map_or(0, Recurrent::order) as i64;
        let formula = match known {
            Known::Formula(expression) => Some(Formula { expression, from }),
            Known::Sequence(_) => None,
        };
        let mut solution = Solution {
            formula,
            sequence,
            basis: Basis::Proof(domain.reasons),
            samples: terms.samples(from, &[from, from + 1, from + 2 * order + 2])?,
        };
        if !solution.is_confirmed(terms)? {
            return Ok(None);
        }
        if let Some(sequence) = &mut solution.sequence
            && let Some(early) = terms
                .values
                .get(..(sequence.start() - terms.start) as usize)
            && let Ok(whole) = sequence.with_first_terms(terms.start, early.to_vec())
        {
            *sequence = whole;
        }
        Ok(Some(solution))
    }

    /// A guess from the terms at hand.
    pub fn guess(terms: &Terms) -> Result<Option<Solution>> {
        let guess = || algebra::guess(terms.start, &terms.values).ok()?;
        let Some(guess) = within(STEPS_FOR_ALGEBRA, terms.span, guess)? else {
            return Ok(None);
        };
        let solution = Solution {
            formula: guess.formula.map(|Formula { expression, from }| Formula {
                expression: expression.substitute("n", &Expression::name(&terms.name)),
                from,
            }),
            sequence: guess.sequence,
            basis: Basis::Guess {
                end: terms.end(),
                spare: guess.spare,
            },
            samples: terms.samples(terms.start, &[])?,
        };
        Ok(solution.is_confirmed(terms)?.then_some(solution))
    }

    /// Whether the argument or the guess gave a formula, and not only a recurrence.
    pub fn is_formula(&self) -> bool {
        self.formula.is_some()
    }

    /// Whether there are samples, and it gives them.
    fn is_confirmed(&self, terms: &Terms) -> Result<bool> {
        let check = || {
            let (last, _) = self.samples.last()?;
            let Some(sequence) = &self.sequence else {
                return self.gives_samples(self.formula.as_ref()?, &terms.name);
            };
            let start = sequence.start();
            let own = sequence
                .terms(usize::try_from(last - start + 1).ok()?)
                .ok()?;
            let agrees = |(n, term): &(i64, Number)| match usize::try_from(n - start) {
                Ok(place) => own.get(place) == Some(term),
                Err(_) => true,
            };
            self.samples.iter().all(agrees).then_some(())
        };
        Ok(within(STEPS_FOR_ALGEBRA, terms.span, check)?.is_some())
    }

    fn gives_samples(&self, formula: &Formula, name: &str) -> Option<()> {
        let mut claimed = self.samples.iter().filter(|(n, _)| *n >= formula.from);
        let agrees = claimed.all(|(n, term)| formula.expression.at(name, *n).as_ref() == Ok(term));
        agrees.then_some(())
    }

    pub fn finding(&self, form: Form, terms: &Terms) -> Result<Option<Finding>> {
        if form == Form::Formula {
            let formula = self.best_formula(terms)?;
            return Ok(formula.map(|Formula { expression, from }| {
                self.labelled(form, expression.to_string(), from, terms)
            }));
        }
        let Some(sequence) = &self.sequence else {
            return Ok(None);
        };
        let text = || match form {
            Form::Recurrence => sequence.recurrence(&terms.name).ok(),
            // A series needs every term.
            _ if sequence.start() > terms.start => None,
            Form::Series => Some(sequence.series().ok()??.to_string()),
            _ => Some(sequence.exponential_series().ok()??.to_string()),
        };
        let text = within(STEPS_FOR_ALGEBRA, terms.span, text)?;
        Ok(text.map(|text| self.labelled(form, text, sequence.start(), terms)))
    }

    /// The neatest formula that gives the samples, from as early an n as the terms allow.
    fn best_formula(&self, terms: &Terms) -> Result<Option<Formula>> {
        let name = &*terms.name;
        let neatest = || match &self.formula {
            Some(own) if own.expression.contains(&expands_to_a_heap) => None,
            Some(Formula { expression, from }) => {
                algebra::closed_form(expression, name, *from).ok()?
            }
            None => self.sequence.as_ref()?.formula(name).ok()?,
        };
        let neatest = within(STEPS_FOR_ALGEBRA, terms.span, neatest)?;
        let own = self.formula.as_ref();
        let is_longer = |other: &Formula| own.is_some_and(|own| is_better_as_argued(own, other));
        for formula in neatest
            .iter()
            .filter(|neatest| !is_longer(neatest))
            .chain(own)
        {
            let checked = || {
                self.gives_samples(formula, name)?;
                Some(first_agreement(&formula.expression, formula.from, terms))
            };
            if let Some(from) = within(STEPS_FOR_ALGEBRA, terms.span, checked)? {
                let expression = formula.expression.clone();
                return Ok(Some(Formula { expression, from }));
            }
        }
        Ok(None)
    }

    fn labelled(&self, form: Form, text: String, from: i64, terms: &Terms) -> Finding {
        let name = &terms.name;
        let from = from.max(terms.start);
        let comment = match self.basis {
            Basis::Proof(_) => format!("proved for {name} >= {from}"),
            Basis::Guess { end, spare } => {
                let claim = match from > terms.start {
                    true => format!(" for {name} >= {from},"),
                    false => String::new(),
                };
                let spare = crate::counting::tree::plural(spare, "term");
                let known = format!("{name} = {}..{}", terms.start, end - 1);
                format!("guessed{claim} from {known}, with {spare} to spare")
            }
        };
        Finding {
            form,
            text,
            is_proved: matches!(self.basis, Basis::Proof(_)),
            from,
            comment,
        }
    }
}

/// Whether a part, such as `C(n, 75)` or a sum up to 90, is a polynomial too long to write out.
fn expands_to_a_heap(part: &Expression) -> bool {
    const HIGHEST_DEGREE: i64 = 24;
    let is_high = |bound: &Expression| bound.as_integer() > Some(HIGHEST_DEGREE);
    let is_binomial = |part: &Expression| matches!(part, Expression::Call(Named::Binomial, _));
    match part {
        Expression::Call(Named::Binomial, arguments) => arguments.last().is_some_and(is_high),
        Expression::Fold(fold) => is_high(&fold.to) && fold.body.contains(&is_binomial),
        _ => false,
    }
}

/// Whether an argument's own product of factorials, such as `(n - 1)!`, is shorter than another form.
fn is_better_as_argued(own: &Formula, other: &Formula) -> bool {
    let is_factorial = |part: &Expression| matches!(part, Expression::Call(Named::Factorial, _));
    let is_fold = |part: &Expression| matches!(part, Expression::Fold(_));
    let length = |formula: &Formula| formula.expression.to_string().len();
    let is_closed = !own.expression.contains(&is_fold);
    is_closed && own.expression.contains(&is_factorial) && length(own) <= length(other)
}

/// The least n from which a formula that holds from `from` on also gives the real terms.
fn first_agreement(formula: &Expression, mut from: i64, terms: &Terms) -> i64 {
    while let Some(term) = terms.get(from - 1)
        && formula.at(&terms.name, from - 1).as_ref() == Ok(term)
    {
        from -= 1;
    }
    from
}
