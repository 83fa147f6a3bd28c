//! `x in S`, where it gives a name: in binders, filters, `tuples` and `for`.

use nom::Parser;
use nom::branch::alt;
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};
use rustc_hash::FxHashSet;

use crate::counting::fault::Fault;
use crate::diagnostic::Problem;
use crate::syntax::names::log::{Role, Scope};
use crate::syntax::parser::combinators::{
    any_name, boxed, comma_before, expect, spanned, when, word,
};
use crate::syntax::parser::input::Input;
use crate::syntax::parser::nesting::{bracketed, with_stack_to_copy};
use crate::syntax::parser::scoping::scoped;
use crate::syntax::parser::stop::{Parse, Rule};
use crate::syntax::tree::{Binding, Expr, ExprKind, Name, Pattern};

/// Each name of `a, b in S` gets a copy of S, so nesting these would double the tree at every
/// level.
const MAX_COPIED_TOKENS: usize = 1_000_000;

/// A long script earns more copies as it goes, so that only nesting can reach the limit.
const COPIES_EARNED_PER_TOKEN: usize = 8;

/// The rule for what follows `in`.
type Source<'a> = fn(Input<'a>) -> Parse<'a, Expr>;

/// `patterns "in" source { "," patterns "in" source }`. The names are defined as they come, so use
/// it in a scope of its own.
pub(super) fn bindings<'a>(source: Source<'a>, role: Role) -> impl Rule<'a, Vec<Binding>> {
    // In `max(tuples x in A, 3)` the comma is that of `max`.
    let comma = comma_before(|next| next.context().form.is_none() || next.starts_binding());
    let mut runs = separated_list1(comma, move |input| patterns_in(source, role, input));
    move |input| {
        let (rest, runs) = runs.parse(input)?;
        let bindings: Vec<Binding> = runs.into_iter().flatten().collect();
        refuse_repeats(bindings.iter().flat_map(|binding| binding.pattern.names()))?;
        Ok((rest, bindings))
    }
}

/// `patterns "in" source`, as one binding for each pattern.
fn patterns_in<'a>(source: Source<'a>, role: Role, input: Input<'a>) -> Parse<'a, Vec<Binding>> {
    let (start, patterns) = terminated(patterns, expect("in")).parse(input)?;
    let copied_before = input.state.copied_tokens.get();
    let (rest, source) = source(start)?;
    rest.define_patterns(&patterns, &source, role);

    let copied_inside = input.state.copied_tokens.get() - copied_before;
    let size = rest.position - start.position + copied_inside;
    allow_copying(size.saturating_mul(patterns.len() - 1), &source, rest)?;
    Ok((rest, share_source(patterns, source)))
}

/// Counts this many more copied tokens, or refuses to copy `source`.
fn allow_copying(tokens: usize, source: &Expr, input: Input) -> Result<(), Problem> {
    let copied = input.state.copied_tokens.get().saturating_add(tokens);
    let earned = COPIES_EARNED_PER_TOKEN.saturating_mul(input.position);
    if copied > MAX_COPIED_TOKENS.saturating_add(earned) {
        let message = format!(
            "repeating this for each name would pass the limit of {MAX_COPIED_TOKENS} tokens"
        );
        let fault = Fault::limit(message).with_help("name it with `let`");
        return Err(Problem::at(source.span, &fault));
    }
    input.state.copied_tokens.set(copied);
    Ok(())
}

/// Gives each pattern the source. All but the last get a copy.
fn share_source(patterns: Vec<Pattern>, source: Expr) -> Vec<Binding> {
    let needs_copies = patterns.len() > 1;
    let sources = std::iter::repeat_n(source, patterns.len());
    let pairs = patterns.into_iter().zip(sources);
    let bindings = pairs.map(|(pattern, source)| Binding { pattern, source });
    if needs_copies {
        return with_stack_to_copy(|| bindings.collect());
    }
    bindings.collect()
}

/// `pattern { "," pattern }`
fn patterns(input: Input<'_>) -> Parse<'_, Vec<Pattern>> {
    separated_list1(word(","), pattern).parse(input)
}

/// `"(" patterns ")" | NAME`. Brackets around one pattern only group it.
fn pattern(input: Input<'_>) -> Parse<'_, Pattern> {
    let of_parts = |(parts, span)| match <[Pattern; 1]>::try_from(parts) {
        Ok([only]) => only,
        Err(parts) => Pattern::Parts(parts, span),
    };
    let parts = spanned(bracketed("(", patterns, ")")).map(of_parts);
    alt((parts, new_name.map(Pattern::Name))).parse(input)
}

/// A name that is about to be bound.
pub(super) fn new_name(input: Input<'_>) -> Parse<'_, Name> {
    if input.is_cursor() {
        input.reach_cursor();
    }
    let missing = |input: Input| Err(input.missing_name().into());
    alt((when(Input::is_name, any_name), missing)).parse(input)
}

/// `bindings ":" expression`
pub(super) fn bindings_and_body(input: Input<'_>) -> Parse<'_, (Vec<Binding>, Box<Expr>)> {
    scoped(Scope::Block, (bindings(Input::range, Role::Local), body)).parse(input)
}

/// `pattern "in" range ":" expression`
pub(super) fn filter(input: Input<'_>) -> Parse<'_, ExprKind> {
    scoped(Scope::Block, (only_binding, scoped(Scope::Test, body)))
        .map(|(binding, test)| ExprKind::Filter(Box::new(binding), test))
        .parse(input)
}

/// `pattern "in" range`
fn only_binding(input: Input<'_>) -> Parse<'_, Binding> {
    let (rest, (pattern, source)) = (pattern, preceded(expect("in"), Input::range)).parse(input)?;
    rest.define_patterns(std::slice::from_ref(&pattern), &source, Role::Local);
    Ok((rest, Binding { pattern, source }))
}

/// `":" expression`
fn body(input: Input<'_>) -> Parse<'_, Box<Expr>> {
    let missing = |input: Input| Err(input.missing_body().into());
    alt((preceded(word(":"), boxed(Input::expression)), missing)).parse(input)
}

/// Only `_`, the custom for a name that is not needed, may come twice.
pub(super) fn refuse_repeats<'n>(names: impl IntoIterator<Item = &'n Name>) -> Result<(), Problem> {
    let mut seen = FxHashSet::default();
    for name in names {
        let is_new = seen.insert(&name.text);
        if !is_new && &*name.text != "_" {
            let message = format!("expected a new name, found `{}` again", name.text);
            return Err(Problem::error(name.span, message));
        }
    }
    Ok(())
}
