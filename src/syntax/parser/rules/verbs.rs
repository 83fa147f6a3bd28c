//! The verbs that stand before a family.

use nom::Parser;
use nom::combinator::opt;
use nom::sequence::{preceded, terminated};

use super::families::about_member;
use crate::builtins::Builtin;
use crate::diagnostic::{Problem, Span};
use crate::syntax::lexer::TokenKind;
use crate::syntax::names::log::Scope;
use crate::syntax::parser::combinators::{
    any_token, clauses_go_to, expect, spanned, when, within, word,
};
use crate::syntax::parser::input::Input;
use crate::syntax::parser::scoping::deferred;
use crate::syntax::parser::state::{ClauseOwner, Context};
use crate::syntax::parser::stop::{Parse, Rule};
use crate::syntax::tree::{Expr, ExprKind, Family, Manner, Name, Sample, Verb};

/// The rule `verb`, for the one whose keyword comes next.
pub(super) fn verb<'a>(keyword: &'static Builtin, input: Input<'a>) -> Parse<'a, Expr> {
    let enter_verb = |context: &mut Context| {
        context.form = Some(keyword);
        // The verb's family takes the clauses after it, unless all this is in a family's argument.
        if context.clause_owner == ClauseOwner::SpeltFamily {
            context.clause_owner = ClauseOwner::AnyOperand;
        }
    };
    let operands = within(enter_verb, |input| operands_of(keyword, input));
    let (rest, (verb, span)) = spanned(preceded(any_token, operands)).parse(input)?;
    input.warn_of_spaced_count(&verb, span);
    let kind = ExprKind::Verb(Box::new(verb));
    Ok((rest, Expr { kind, span }))
}

/// What follows the keyword of each verb.
fn operands_of<'a>(keyword: &Builtin, input: Input<'a>) -> Parse<'a, Verb> {
    match keyword.name {
        "count" => count(input),
        "list" => subject.map(Verb::List).parse(input),
        "show" => subject.map(Verb::Show).parse(input),
        "trace" => subject.map(Verb::Trace).parse(input),
        "nth" => nth(input),
        "coeff" => coefficient(input),
        "expand" => expand(input),
        "rank" => rank(input),
        "sample" => sample(Manner::Uniform, input),
        "draw" => sample(Manner::ByChance, input),
        "prob" => prob(input),
        "mean" => statistic(|measure, family| Verb::Mean { measure, family }, input),
        "variance" => statistic(|measure, family| Verb::Variance { measure, family }, input),
        "median" => statistic(|measure, family| Verb::Median { measure, family }, input),
        "stddev" => statistic(|measure, family| Verb::Stddev { measure, family }, input),
        "values" => statistic(|measure, family| Verb::Values { measure, family }, input),
        "distinct" => statistic(|measure, family| Verb::Distinct { measure, family }, input),
        "explain" => explain(input),
        "check" => Input::expression.map(Verb::Check).parse(input),
        _ => Err(input.unexpected("a verb").into()),
    }
}

/// `expression [ "using" method ]`
fn explain(input: Input<'_>) -> Parse<'_, Verb> {
    let (input, query) = input.expression()?;
    let (rest, Some(method)) = opt(preceded(word("using"), method)).parse(input)? else {
        return Ok((input, Verb::Explain(query)));
    };
    let span = query.span.to(method.span);
    let kind = ExprKind::Verb(Box::new(Verb::Using { query, method }));
    Ok((rest, Verb::Explain(Expr { kind, span })))
}

/// A method's name, in quotes or as words. Only evaluation knows the methods.
fn method(input: Input<'_>) -> Parse<'_, Name> {
    let is_part = |token: Input| {
        let previous = token.previous();
        let is_joint = token.is("-")
            || (token.is("and") && previous.is("stars"))
            || (token.is("of") && previous.is_any(&["principle", "method", "linearity"]));
        token.kind() == TokenKind::Text || token.is_name() || is_joint
    };
    if !is_part(input) {
        return Err(input
            .unexpected("a method, such as `cases` or `complement`")
            .into());
    }
    let mut rest = input.next();
    while is_part(rest) {
        rest = rest.next();
    }
    let text = input.text_until(rest).into();
    Ok((
        rest,
        Name {
            text,
            span: input.span_until(rest),
        },
    ))
}

/// What a verb is about. Any `range` will do here, since only evaluation can tell a family.
fn subject(input: Input<'_>) -> Parse<'_, Expr> {
    input.range()
}

/// `subject [ "by" test ]`
fn count(input: Input<'_>) -> Parse<'_, Verb> {
    subject
        .map(|subject| match split_key(subject) {
            (family, Some(key)) => Verb::By { family, key },
            (family, None) => Verb::Count(family),
        })
        .parse(input)
}

/// `range "of" subject`
fn nth(input: Input<'_>) -> Parse<'_, Verb> {
    (lead_in(Input::range, "of"), subject)
        .map(|(position, family)| Verb::Nth { position, family })
        .parse(input)
}

/// `range "of" range`
fn coefficient(input: Input<'_>) -> Parse<'_, Verb> {
    (lead_in(Input::range, "of"), Input::range)
        .map(|(monomial, series)| Verb::Coefficient { monomial, series })
        .parse(input)
}

/// `range [ "to" range ]`
fn expand(input: Input<'_>) -> Parse<'_, Verb> {
    (Input::range, opt(preceded(word("to"), Input::range)))
        .map(|(series, last)| Verb::Expand { series, last })
        .parse(input)
}

/// `range "in" subject`
fn rank(input: Input<'_>) -> Parse<'_, Verb> {
    member_then_subject(lead_in(Input::range, "in"))
        .map(|(member, family)| Verb::Rank { member, family })
        .parse(input)
}

/// `test "of" subject`, as the verb that `build` makes of the measure and the family.
fn statistic(build: fn(Expr, Expr) -> Verb, input: Input<'_>) -> Parse<'_, Verb> {
    let enter_measure = |context: &mut Context| {
        context.in_condition = true;
        context.among_boxes = true;
    };
    member_then_subject(within(enter_measure, lead_in(Input::expression, "of")))
        .map(|(measure, family)| build(measure, family))
        .parse(input)
}

/// `part keyword`: what stands between a verb and its family.
fn lead_in<'a>(part: impl Rule<'a, Expr>, keyword: &'static str) -> impl Rule<'a, Expr> {
    terminated(
        clauses_go_to(ClauseOwner::SpeltFamily, part),
        expect(keyword),
    )
}

/// `part subject`, where the part speaks of a member of the subject and so sees its names.
fn member_then_subject<'a>(part: impl Rule<'a, Expr>) -> impl Rule<'a, (Expr, Expr)> {
    let mut both = (deferred(part), subject);
    move |input| {
        let (rest, ((part, uses), family)) = both.parse(input)?;
        rest.resume(uses, Scope::Member(family.span));
        Ok((rest, (part, family)))
    }
}

/// `[ range "of" ] subject [ "without" "repeats" ] [ "seed" range ]`, where only a uniform sample
/// can be without repeats.
fn sample(mut manner: Manner, input: Input<'_>) -> Parse<'_, Verb> {
    let (input, first) = input.range()?;
    let may_be_number = !matches!(first.kind, ExprKind::Family(_));
    let second = when(|_| may_be_number, preceded(word("of"), subject));
    let seed = preceded(
        word("seed"),
        clauses_go_to(ClauseOwner::SpeltFamily, Input::range),
    );
    let (input, second) = opt(second).parse(input)?;
    let (after, without_repeats) = opt((word("without"), expect("repeats"))).parse(input)?;
    if without_repeats.is_some() {
        if manner == Manner::ByChance {
            let message = "`draw` puts each member back, so it may give one twice";
            let help =
                "`sample N of F without repeats` gives different members, all equally likely";
            return Err(Problem::error(input.span_until(after), message)
                .with_help(help)
                .into());
        }
        manner = Manner::WithoutRepeats;
    }
    let (rest, seed) = opt(seed).parse(after)?;
    let (draws, family) = match second {
        Some(family) => (Some(first), family),
        None => (None, first),
    };
    let sample = Sample {
        manner,
        draws,
        family,
        seed,
    };
    Ok((rest, Verb::Sample(sample)))
}

/// `subject [ "given" test ] [ "by" test ]`. With no `by`, the subject's last `where` is the event.
fn prob(input: Input<'_>) -> Parse<'_, Verb> {
    let (input, (subject, early_key)) = subject.map(split_key).parse(input)?;
    let span = subject.span;
    let family = Family::of(subject);
    let (input, given) = opt(|input| given(&family, input)).parse(input)?;
    let late_key = about_member("by", &family, Input::expression);
    let (rest, late_key) = opt(when(|_| early_key.is_none(), late_key)).parse(input)?;
    refuse_slice(&family, span)?;

    let family = family.into_expr(span);
    if let Some(key) = early_key.or(late_key) {
        return Ok((rest, Verb::ProbBy { family, key, given }));
    }
    let (family, event) = split_event(family, rest)?;
    let prob = Verb::Prob {
        family,
        event,
        given,
    };
    Ok((rest, prob))
}

/// `"given" test`
fn given<'a>(family: &Family, input: Input<'a>) -> Parse<'a, Expr> {
    let (rest, test) = about_member("given", family, Input::expression).parse(input)?;
    if rest.is("where") {
        let problem = Problem::error(rest.span(), "expected every `where` before `given`")
            .with_help("the form is `prob F where A given B`");
        return Err(problem.into());
    }
    Ok((rest, test))
}

/// A family without its last `where`, and the test of that. The family may be in brackets, as in
/// `prob(F where A)`. If it has no `where`, one is expected at `rest`.
fn split_event(mut subject: Expr, rest: Input) -> Result<(Expr, Expr), Problem> {
    while let ExprKind::Group(inner) = subject.kind {
        subject = *inner;
    }
    let span = subject.span;
    let mut family = Family::of(subject);
    let Some(event) = family.conditions.pop() else {
        return Err(rest.unexpected("`where` and an event, or `by`"));
    };
    refuse_slice(&family, span)?;
    let last_part = match (family.conditions.last(), &family.symmetry) {
        (Some(condition), _) => condition.span,
        (None, Some((_, symmetry_span))) => *symmetry_span,
        (None, None) => family.base_span,
    };
    Ok((family.into_expr(span.to(last_part)), event))
}

/// The two sides of `F by KEY`. Any other expression is left whole, and has no key.
fn split_key(mut expr: Expr) -> (Expr, Option<Expr>) {
    if let ExprKind::Verb(verb) = expr.kind {
        if let Verb::By { family, key } = *verb {
            return (family, Some(key));
        }
        expr.kind = ExprKind::Verb(verb);
    }
    (expr, None)
}

fn refuse_slice(family: &Family, span: Span) -> Result<(), Problem> {
    if family.skip.is_none() && family.limit.is_none() {
        return Ok(());
    }
    let message = "in `prob`, a family with `skip` or `limit` needs brackets";
    let help = "put the event after them, as in `prob (perm 9 limit 20) where last = 9`";
    Err(Problem::error(span, message).with_help(help))
}
