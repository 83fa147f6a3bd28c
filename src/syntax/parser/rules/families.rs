//! A whole family: its base, and the clauses that may follow any base.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::bases::operands_of;
use super::sizes::argument;
use super::symmetries::symmetry;
use crate::builtins::FamilyWord;
use crate::diagnostic::{Problem, Span};
use crate::syntax::names::log::Scope;
use crate::syntax::parser::combinators::{
    any_token, clauses_go_to, separated, spanned, within, word,
};
use crate::syntax::parser::input::Input;
use crate::syntax::parser::scoping::{assuming, scoped};
use crate::syntax::parser::state::{ClauseOwner, Context};
use crate::syntax::parser::stop::{Parse, Rule, problem_of};
use crate::syntax::tree::{Base, Expr, ExprKind, Family, Symmetry, Verb};

/// The words that start a clause.
const CLAUSES: [&str; 4] = ["up", "where", "skip", "limit"];

/// `base clauses`, for the family whose word comes next.
pub(super) fn family(word: FamilyWord, start: Input<'_>) -> Parse<'_, Expr> {
    let enter_base = |context: &mut Context| {
        context.form = Some(word.row());
        context.family_start = start.position;
    };
    let operands = within(enter_base, |input| operands_of(word, input));
    let (rest, (operands, span)) = spanned(preceded(any_token, operands)).parse(start)?;
    start.warn_of_misread_argument(word, &operands, span, rest);
    let base = Base::Spelt { word, operands };
    table_or_family(start, Family::plain(base, span), rest)
}

/// The error for a family that starts in the argument of another, as in `perm 3 + perm 3`. It is
/// read all the same, in order to show where the brackets go.
pub(super) fn family_in_argument(word: FamilyWord, argument_start: usize, input: Input) -> Problem {
    let inner = clauses_go_to(ClauseOwner::AnyOperand, |input| family(word, input))
        .parse(input)
        .map(|(_, family)| family.span)
        .map_err(|error| problem_of(error, input));
    input.unbracketed_family(inner, input.at(argument_start))
}

/// `operand [ clauses ]`: an operand that could name a family is one if a clause follows it.
pub(super) fn maybe_named_family<'a>(mut operand: impl Rule<'a, Expr>) -> impl Rule<'a, Expr> {
    move |start: Input<'a>| {
        let (rest, operand) = operand.parse(start)?;
        if !could_name_family(&operand) || !starts_own_clause(rest) {
            return Ok((rest, operand));
        }
        rest.one_level_down(|| table_or_family(start, Family::of(operand), rest))
    }
}

fn could_name_family(operand: &Expr) -> bool {
    matches!(
        operand.kind,
        ExprKind::Name(_) | ExprKind::Call(..) | ExprKind::Group(_) | ExprKind::Index(..)
    )
}

/// Whether a clause or `by` comes next, and belongs to the operand before it.
fn starts_own_clause(input: Input) -> bool {
    if input.context().clause_owner != ClauseOwner::AnyOperand {
        return false;
    }
    input.note_tried(CLAUSES);
    input.note_tried(["by"]);
    input.is_any(&CLAUSES) || input.is("by")
}

/// `clauses [ "by" test ]`, after the base of a family that starts at `start`.
fn table_or_family<'a>(start: Input<'a>, mut family: Family, input: Input<'a>) -> Parse<'a, Expr> {
    let leave_base = |context: &mut Context| {
        context.form = None;
        context.family_start = start.position;
    };
    let (rest, ()) = input.in_context(leave_base, || clauses(start, &mut family, input))?;
    let family_span = start.span_until(rest);
    let key = opt(about_member("by", &family, Input::expression));
    let (rest, key) = within(leave_base, key).parse(rest)?;
    let family = family.into_expr(family_span);
    let Some(key) = key else {
        return Ok((rest, family));
    };
    let kind = ExprKind::Verb(Box::new(Verb::By { family, key }));
    let span = start.span_until(rest);
    Ok((rest, Expr { kind, span }))
}

/// `[ symmetry ] { "where" test } [ slice ]`, added to a family that has only its base.
fn clauses<'a>(start: Input<'a>, family: &mut Family, input: Input<'a>) -> Parse<'a, ()> {
    let (rest, symmetry) = opt(spanned(symmetry)).parse(input)?;
    let tests = separated(word("where"), Input::expression);
    let (rest, conditions) = opt(about_member("where", family, tests)).parse(rest)?;
    let (rest, slice) = opt(slice).parse(rest)?;
    if rest.is_any(&CLAUSES) {
        return Err(rest.clause_out_of_order(start).into());
    }
    if let Some((Symmetry::Generated(generators), _)) = &symmetry {
        for list in generators.iter().filter_map(|it| it.images()) {
            input.warn_of_commas_in_cycle(list);
        }
    }
    family.symmetry = symmetry;
    family.conditions = conditions.unwrap_or_else(Vec::new);
    if let Some(Slice { skip, limit }) = slice {
        family.skip = skip;
        family.limit = limit;
    }
    Ok((rest, ()))
}

struct Slice {
    skip: Option<Expr>,
    limit: Option<Expr>,
}

/// `"skip" range [ "limit" range ] | "limit" range [ "skip" range ]`
fn slice(input: Input<'_>) -> Parse<'_, Slice> {
    let skip = || preceded(word("skip"), argument);
    let limit = || preceded(word("limit"), argument);
    alt((
        (skip().map(Some), opt(limit())).map(|(skip, limit)| Slice { skip, limit }),
        (limit().map(Some), opt(skip())).map(|(limit, skip)| Slice { skip, limit }),
    ))
    .parse(input)
}

/// `keyword part`, where the part speaks of a member of the family, and so sees its items and
/// entries.
pub(super) fn about_member<'a, T>(
    keyword: &'static str,
    family: &Family,
    part: impl Rule<'a, T>,
) -> impl Rule<'a, T> {
    let base = &family.base;
    let may_have_boxes = matches!(base.word(), None | Some(FamilyWord::Distribute));
    let enter_condition = move |context: &mut Context| {
        context.clause_owner = ClauseOwner::SpeltFamily;
        context.in_condition = true;
        context.among_boxes |= may_have_boxes;
        context.form = None;
    };
    let mut part = assuming(
        |input| input.assume_names_of(base),
        within(enter_condition, part),
    );
    let in_member_scope = move |input: Input<'a>| {
        let so_far = Span::new(family.base_span.start, input.previous().span().start);
        let result = scoped(Scope::Member(so_far), |input| part.parse(input)).parse(input);
        input.offer_base(base);
        result
    };
    preceded(word(keyword), in_member_scope)
}
