//! Reads the counts, chances and moments of a family whose size is open.

use super::reader::Reader;
use super::symbols::Symbols;
use crate::counting::measure::Term;
use crate::counting::number::Number;
use crate::counting::sequence::{Known, Moment, OpenQuestion, Summand};
use crate::eval::scope::Scope;
use crate::eval::subject::Subject;
use crate::syntax::tree::{Expr, Verb};

/// What is added up over the members, as the query writes it.
#[derive(Clone, Copy)]
enum Total<'a> {
    Members,
    /// The weight of the members in a real draw.
    Weight,
    Favourable(&'a Expr),
    Sum(&'a Expr),
    Squares(&'a Expr),
}

/// A family as the query writes it.
#[derive(Clone, Copy)]
struct Drawn<'a> {
    family: &'a Expr,
    given: Option<&'a Expr>,
    symbols: &'a Symbols,
}

impl Reader {
    pub(super) fn count(&mut self, family: &Expr, symbols: &Symbols) -> Option<Known> {
        self.total(Drawn::all(family, symbols), Total::Members)
    }

    pub(super) fn verb(&mut self, verb: &Verb, symbols: &Symbols) -> Option<Known> {
        match verb {
            Verb::Count(family) => self.count(family, symbols),
            Verb::Coefficient { monomial, series } => self.coefficient(monomial, series, symbols),
            Verb::Prob {
                family,
                event,
                given,
            } => {
                let drawn = Drawn {
                    given: given.as_ref(),
                    ..Drawn::all(family, symbols)
                };
                self.average(drawn, Total::Favourable(event))
            }
            Verb::Mean { measure, family } => {
                self.moment(Moment::Mean, measure, Drawn::all(family, symbols))
            }
            Verb::Variance { measure, family } => {
                self.moment(Moment::Variance, measure, Drawn::all(family, symbols))
            }
            _ => None,
        }
    }

    fn moment(&mut self, moment: Moment, measure: &Expr, drawn: Drawn) -> Option<Known> {
        let classic = self.attempt(|this| {
            this.ask(drawn, Total::Sum(measure), |question, this| {
                question.classic_moment(moment, &mut this.domain)
            })
        });
        if let Some(formula) = classic {
            return Some(Known::Formula(formula));
        }
        let mean = self.average(drawn, Total::Sum(measure))?;
        if moment == Moment::Mean {
            return Some(mean);
        }
        let squares = self.average(drawn, Total::Squares(measure))?;
        let words = "The variance is the mean of the squares, less the square of the mean";
        self.domain.because("moments", words);
        squares.minus(
            mean.clone().times(mean, &mut self.domain)?,
            &mut self.domain,
        )
    }

    fn average(&mut self, drawn: Drawn, total: Total) -> Option<Known> {
        let part = self.total(drawn, total)?;
        let all = self.total(drawn, Total::Weight)?;
        let words = "Divide the first of those by the second, which counts all that can be drawn";
        self.domain.because("a quotient", words);
        part.over(all, &mut self.domain)
    }

    fn total(&mut self, drawn: Drawn, total: Total) -> Option<Known> {
        self.ask(drawn, total, |question, this| {
            question.prove(&mut this.domain)
        })
    }

    /// Puts the total to the core as an open question.
    fn ask<T>(
        &mut self,
        drawn: Drawn,
        total: Total,
        answer: impl FnOnce(&OpenQuestion, &mut Reader) -> Option<T>,
    ) -> Option<T> {
        let symbols = drawn.symbols;
        let mut family = self.open_family(drawn.family, symbols)?;
        if let Some(given) = drawn.given {
            family.require(given, symbols)?;
        }
        if let Total::Favourable(event) = total {
            family.require(event, symbols)?;
        }
        let summand = match total {
            Total::Sum(key) => Summand::Key(family.key(key, symbols)?),
            Total::Squares(key) => Summand::Square(family.key(key, symbols)?),
            _ => Summand::One,
        };
        let weights = match total {
            Total::Members => None,
            _ => Some(family.stand_in.as_ref()?.vocabulary.family.clone()),
        };
        let name = self.domain.name().to_owned();
        let count_at = |n: i64| drawn.total_in(&symbols.at(&[(&name, n.into())]).nested(), total);
        let question = OpenQuestion {
            base: family.base,
            symmetry: family.stand_in.and_then(|subject| subject.query.symmetry),
            condition: Term::all(family.conditions),
            summand,
            symbols: family.meanings,
            weights: weights.filter(|family| family.is_uneven()),
            count_at: &count_at,
        };
        answer(&question, self)
    }
}

impl<'a> Drawn<'a> {
    fn all(family: &'a Expr, symbols: &'a Symbols) -> Drawn<'a> {
        Drawn {
            family,
            given: None,
            symbols,
        }
    }

    /// The total at one size, by the ordinary engine.
    fn total_in(self, scope: &Scope, total: Total) -> Option<Number> {
        let subject: Subject = scope.drawn(self.family, self.given).ok()?;
        let query = scope.query(&subject);
        let inside = scope.inside(&subject.vocabulary);
        let chances = |event: &Term| Some(Number::from(query.chances(event).ok()?.0));
        let sums = |key, squares| query.power_sums(&inside.number(key).ok()?, squares).ok();
        match total {
            Total::Members => query.count().ok().map(Number::from),
            Total::Weight => chances(&Term::TRUE),
            Total::Favourable(event) => chances(&inside.test(event).ok()?),
            Total::Sum(key) => Some(sums(key, false)?.sum),
            Total::Squares(key) => Some(sums(key, true)?.squares),
        }
    }
}
