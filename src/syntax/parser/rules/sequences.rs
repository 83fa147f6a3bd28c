//! A statement whose `for` leaves its names open: `formula Q for n` and its like.

use nom::Parser;
use nom::combinator::opt;
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded};

use super::bindings::{new_name, refuse_repeats};
use crate::builtins::{self, Category};
use crate::diagnostic::Problem;
use crate::syntax::names::log::{Event, Role, Scope};
use crate::syntax::parser::combinators::{expect, spanned, when, word};
use crate::syntax::parser::input::Input;
use crate::syntax::parser::scoping::{assuming, deferred, scoped};
use crate::syntax::parser::stop::Parse;
use crate::syntax::tree::{Expr, ExprKind, OpenName, OpenQuery, Verb, Wanted};

const FORMS: &[(&str, Wanted)] = &[
    ("formula", Wanted::Formula),
    ("recurrence", Wanted::Recurrence),
    ("series", Wanted::Series),
    ("exponential", Wanted::ExponentialSeries),
];

/// `[ [ "explain" ] form ] expression "for" open_names`. The expression sees the names.
pub(super) fn open_query(input: Input<'_>) -> Parse<'_, Expr> {
    input.note_tried(FORMS.iter().map(|(word, _)| *word));
    let names = input.rest_of_level().find(|here| here.is("for"));
    let assume_names = |_| {
        let places = names.into_iter().flat_map(Input::rest_of_level);
        for name in places.filter(|here| here.is_name() && here.previous().is_any(&["for", ","])) {
            name.assume_bound();
        }
    };
    let is_open = names.is_some_and(is_open_for);
    let applies = |input| is_open || form_at(after_explain(input)).is_some();
    let whole = scoped(Scope::Block, |input| query_and_names(input, is_open));
    assuming(assume_names, when(applies, whole)).parse(input)
}

fn query_and_names(start: Input<'_>, is_open: bool) -> Parse<'_, Expr> {
    let keyword = after_explain(start);
    let form = form_at(keyword);
    if form == Some(Wanted::ExponentialSeries) {
        expect("series").parse(keyword.next())?;
    }
    let (input, wanted) = match form {
        Some(wanted) => (past_form(start, keyword, wanted), wanted),
        None => (start, Wanted::Everything),
    };
    let (input, (mut query, uses)) = deferred(Input::expression).parse(input)?;
    if !is_open {
        input.note_tried(["for"]);
        let help = "end with `for n`, or with `for n in 3..` to start at 3";
        let message = format!("`{}` needs a name that is left open", keyword.text());
        return Err(Problem::error(start.span_until(input), message)
            .with_help(help)
            .into());
    }
    let (rest, (names, names_span)) = preceded(expect("for"), spanned(open_names)).parse(input)?;
    rest.resume(uses, Scope::Block);
    if wanted != Wanted::Everything && keyword.position != start.position {
        let span = query.span;
        let kind = ExprKind::Verb(Box::new(Verb::Explain(query)));
        query = Expr { kind, span };
    }
    let open = OpenQuery {
        wanted,
        query,
        names,
        names_span,
    };
    let kind = ExprKind::Verb(Box::new(Verb::Open(open)));
    let span = start.span_until(rest);
    Ok((rest, Expr { kind, span }))
}

/// Whether the `for` here has no `in`, or ends in `..`.
fn is_open_for(keyword: Input) -> bool {
    let has_source = keyword.rest_of_level().any(|here| here.is("in"));
    let is_endless =
        |here: Input| here.is("..") && !here.next().starts_operand() && !here.next().is("-");
    let starts_with_name = keyword.next().is_name();
    let is_only_names = keyword
        .next()
        .rest_of_level()
        .all(|here| here.is_name() || here.is(","));
    starts_with_name
        && if has_source {
            keyword.rest_of_level().any(is_endless)
        } else {
            is_only_names
        }
}

fn after_explain(input: Input<'_>) -> Input<'_> {
    if input.is("explain") && !input.is_bound() {
        return input.next();
    }
    input
}

/// The form that is asked for here, if the word is not meant as a name.
fn form_at(input: Input) -> Option<Wanted> {
    let (_, wanted) = FORMS.iter().find(|(word, _)| input.is(word))?;
    let is_keyword = match wanted {
        Wanted::ExponentialSeries => input.next().is("series") || input.next().is_cursor(),
        _ => input.next().starts_argument(),
    };
    (is_keyword && !input.is_bound()).then_some(*wanted)
}

/// The place after the words that ask for a form, which are logged as keywords.
fn past_form<'a>(start: Input<'a>, keyword: Input<'a>, wanted: Wanted) -> Input<'a> {
    let rest = match wanted {
        Wanted::ExponentialSeries => keyword.next().next(),
        _ => keyword.next(),
    };
    for here in start.until(rest) {
        let rows =
            [Category::Statement, Category::Verb].map(|kind| builtins::find_in(kind, here.text()));
        if let Some(row) = rows.into_iter().flatten().next() {
            here.log(Event::Keyword(here.span(), row));
        }
    }
    rest
}

/// `open_name { "," open_name }`. As in `for n, k in 1..`, names share the start that follows them.
fn open_names(input: Input<'_>) -> Parse<'_, Vec<OpenName>> {
    let (rest, mut names) = separated_list1(word(","), open_name).parse(input)?;
    refuse_repeats(names.iter().map(|open| &open.name))?;
    let mut shared = None;
    for open in names.iter_mut().rev() {
        shared = open.start.take().or(shared);
        open.start.clone_from(&shared);
    }
    for open in &names {
        rest.define(&open.name, Role::Local);
    }
    Ok((rest, names))
}

/// `NAME [ "in" postfixed ".." ]`
fn open_name(input: Input<'_>) -> Parse<'_, OpenName> {
    let start = delimited(word("in"), Input::postfixed, expect(".."));
    (new_name, opt(start))
        .map(|(name, start)| OpenName { name, start })
        .parse(input)
}
