//! The verbs that stand before a family.

use super::families::{as_expr, as_family};
use super::{Context, Parse, Parser, Stance};
use crate::builtins::Builtin;
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind, Family, Verb};

impl Parser<'_> {
    /// The verb whose keyword comes next.
    pub(super) fn verb(&mut self, keyword: &'static Builtin) -> Parse<Expr> {
        let start = self.position;
        self.advance();
        // The verb's family takes the clauses after it, unless the verb is itself in a family's argument.
        let stance = if self.context.stance == Stance::Enclosed {
            Stance::Free
        } else {
            self.context.stance
        };
        let context = Context {
            stance,
            form: Some(keyword),
            ..self.context
        };
        let verb = self.within(context, |parser| parser.verb_arguments(keyword.name))?;
        self.warn_of_spaced_count(start, &verb);
        Ok(self.finish(start, ExprKind::Verb(verb.into())))
    }

    fn verb_arguments(&mut self, name: &str) -> Parse<Verb> {
        Ok(match name {
            "count" => split_by(self.range()?)
                .map_or_else(Verb::Count, |(family, key)| Verb::By { family, key }),
            "list" => Verb::List(self.range()?),
            "nth" => Verb::Nth {
                position: self.lead_in(Self::range, "of")?,
                family: self.range()?,
            },
            "rank" => Verb::Rank {
                member: self.lead_in(Self::range, "in")?,
                family: self.range()?,
            },
            "sample" => self.sample()?,
            "prob" => self.probability()?,
            "mean" => Verb::Mean {
                measure: self.measure()?,
                family: self.range()?,
            },
            "variance" => Verb::Variance {
                measure: self.measure()?,
                family: self.range()?,
            },
            "distinct" => Verb::Distinct {
                measure: self.measure()?,
                family: self.range()?,
            },
            "explain" => Verb::Explain(self.expression()?),
            "check" => Verb::Check(self.expression()?),
            "show" => Verb::Show(self.range()?),
            "trace" => Verb::Trace(self.range()?),
            _ => return Err(self.unexpected("a verb")),
        })
    }

    /// What stands between a verb and the word before its family.
    fn lead_in(&mut self, part: fn(&mut Self) -> Parse<Expr>, word: &'static str) -> Parse<Expr> {
        let part = self.with_stance(Stance::Enclosed, part)?;
        self.expect(word).map(|()| part)
    }

    fn measure(&mut self) -> Parse<Expr> {
        let context = Context {
            in_condition: true,
            among_boxes: true,
            ..self.context
        };
        self.within(context, |parser| parser.lead_in(Self::expression, "of"))
    }

    fn sample(&mut self) -> Parse<Verb> {
        let first = self.range()?;
        let second = if matches!(first.kind, ExprKind::Family(_)) {
            None
        } else {
            self.after("of", Self::range)?
        };
        let (draws, family) = match second {
            Some(family) => (Some(first), family),
            None => (None, first),
        };
        let seed = self.after("seed", |parser| {
            parser.with_stance(Stance::Enclosed, Self::range)
        })?;
        Ok(Verb::Sample {
            draws,
            family,
            seed,
        })
    }

    fn probability(&mut self) -> Parse<Verb> {
        let (subject, key) =
            split_by(self.range()?).map_or_else(|whole| (whole, None), |(of, key)| (of, Some(key)));
        let span = subject.span;
        let family = as_family(subject);
        let given = self.about(&family.base, "given", Self::expression)?;
        if given.is_some() && self.is(self.position, "where") {
            let problem =
                Problem::error(self.current().span, "expected every `where` before `given`");
            return Err(problem.with_help("the form is `prob F where A given B`"));
        }
        let key = if key.is_some() {
            key
        } else {
            self.about(&family.base, "by", Self::expression)?
        };
        refuse_slice(&family, span)?;
        if let Some(key) = key {
            return Ok(Verb::ProbBy {
                family: as_expr(family, span),
                key,
                given,
            });
        }
        let (family, event) = self.split_event(as_expr(family, span))?;
        Ok(Verb::Prob {
            family,
            event,
            given,
        })
    }

    /// Takes the last `where` off a family, which may be in brackets, as in `prob(F where A)`.
    fn split_event(&self, mut subject: Expr) -> Parse<(Expr, Expr)> {
        while let ExprKind::Group(inner) = subject.kind {
            subject = *inner;
        }
        let span = subject.span;
        let mut family = as_family(subject);
        let event = family
            .conditions
            .pop()
            .ok_or_else(|| self.unexpected("`where` and an event, or `by`"))?;
        refuse_slice(&family, span)?;
        let symmetry = family.symmetry.as_ref().map(|&(_, span)| span);
        let last = family
            .conditions
            .last()
            .map(|condition| condition.span)
            .or(symmetry)
            .unwrap_or(family.base_span);
        Ok((as_expr(family, span.to(last)), event))
    }
}

/// The two sides of `F by EXPR`, or else the expression as it was.
fn split_by(expr: Expr) -> Result<(Expr, Expr), Expr> {
    match expr.kind {
        ExprKind::Verb(verb) => match *verb {
            Verb::By { family, key } => Ok((family, key)),
            other => Err(Expr {
                kind: ExprKind::Verb(other.into()),
                span: expr.span,
            }),
        },
        _ => Err(expr),
    }
}

fn refuse_slice(family: &Family, span: Span) -> Parse<()> {
    if family.skip.is_none() && family.limit.is_none() {
        return Ok(());
    }
    Err(Problem::error(
        span,
        "in `prob`, a family with `skip` or `limit` needs brackets",
    )
    .with_help("put the event after them, as in `prob (perm 9 limit 20) where last = 9`"))
}
