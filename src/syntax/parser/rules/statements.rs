//! Scripts and statements, and how reading goes on after an error.

use nom::branch::alt;
use nom::combinator::{iterator, opt, peek};
use nom::sequence::{preceded, terminated};
use nom::{Input as _, Parser};

use super::bindings::{bindings, new_name, refuse_repeats};
use super::literals::number_at;
use super::sequences::open_query;
use crate::counting::number::Number;
use crate::host;
use crate::syntax::lexer::TokenKind;
use crate::syntax::names::log::{Event, Role, Scope};
use crate::syntax::parser::combinators::{any_token, expect, guard, required, spanned, when, word};
use crate::syntax::parser::input::Input;
use crate::syntax::parser::nesting::listed;
use crate::syntax::parser::scoping::{assuming, deferred, scoped};
use crate::syntax::parser::stop::{Parse, Rule, no_match, problem_of};
use crate::syntax::tree::{Binding, Expr, ExprKind, Name, Parameter, Statement, StatementKind};

/// The statements that have no error. Reading stops after the one with the cursor, if any.
pub fn script(input: Input) -> Vec<Statement> {
    let has_more = |input: Input| input.input_len() > 0 && !input.has_reached_cursor();
    let lines = iterator(input, when(has_more, statement_or_error));
    host::measuring_stack(|| lines.flatten().collect())
}

/// A statement and its line end. If it has an error, that is reported and the rest of it skipped.
fn statement_or_error(input: Input<'_>) -> Parse<'_, Option<Statement>> {
    input.state.statement_start.set(input.position);
    match statement(input) {
        Ok((line_end, statement)) => {
            input.keep_log(statement.span);
            Ok((line_end.next(), Some(statement)))
        }
        Err(error) => {
            input.discard_log();
            input.report(problem_of(error, input));
            Ok((input.statement_end().next(), None))
        }
    }
}

/// `definition | [ "assert" ] tabled_expression`, which must reach to the end of the line.
fn statement(input: Input<'_>) -> Parse<'_, Statement> {
    let assertion = preceded(word("assert"), tabled_expression)
        .map(|(claim, table)| StatementKind::Assert { claim, table });
    let query = tabled_expression.map(|(query, table)| StatementKind::Query { query, table });
    let at_line_end = guard(|input| input.kind() == TokenKind::LineEnd);
    let end = required("the end of the statement", at_line_end);
    terminated(spanned(alt((definition, assertion, query))), end)
        .map(|(kind, span)| Statement { kind, span })
        .parse(input)
}

/// `"let" NAME ( function | value )`. The name is bound even if the rest is wrong, so that one slip
/// makes one error.
fn definition(input: Input<'_>) -> Parse<'_, StatementKind> {
    let (input, name) = preceded(word("let"), new_name).parse(input)?;
    let function = preceded(peek(word("(")), |input| function(&name, input));
    alt((function, |input| value(&name, input))).parse(input)
}

/// `"=" expression`. The expression does not see the name.
fn value<'a>(name: &Name, input: Input<'a>) -> Parse<'a, StatementKind> {
    let result = preceded(expect("="), Input::expression).parse(input);
    input.define(name, Role::Value);
    let (rest, value) = result?;
    let name = name.clone();
    Ok((rest, StatementKind::Let { name, value }))
}

/// `"(" [ parameter { "," parameter } ] ")" "=" expression`. The expression sees the name, so it
/// may recurse.
fn function<'a>(name: &Name, input: Input<'a>) -> Parse<'a, StatementKind> {
    input.define(name, Role::Function);
    let (input, parameters) = listed("(", parameter, ")").parse(input)?;
    refuse_repeats(parameters.iter().filter_map(Parameter::name))?;
    if parameters
        .iter()
        .any(|parameter| parameter.fixed().is_some())
    {
        input.log(Event::Case);
    }
    let body = scoped(Scope::Block, |input| function_body(&parameters, input));
    let (rest, body) = preceded(expect("="), body).parse(input)?;
    let function = StatementKind::Function {
        name: name.clone(),
        parameters,
        body,
    };
    Ok((rest, function))
}

/// `[ "-" ] NUMBER | NAME [ ( "+" | "-" ) NUMBER ]`
fn parameter(input: Input<'_>) -> Parse<'_, Parameter> {
    let shift = opt(alt((signed("+"), signed("-"))));
    let named = (new_name, shift).map(|(name, shift)| Parameter::Named {
        name,
        shift: shift.unwrap_or(Number::ZERO),
    });
    let fixed = alt((numeral, signed("-"))).map(Parameter::Fixed);
    alt((fixed, named)).parse(input)
}

/// This sign, and a number after it.
fn signed<'a>(sign: &'static str) -> impl Rule<'a, Number> {
    let is_there = move |input: Input| input.is(sign) && input.next().is_number();
    when(is_there, preceded(any_token, numeral))
        .map(move |number| if sign == "-" { -&number } else { number })
}

/// `NUMBER`, as its value.
fn numeral(input: Input<'_>) -> Parse<'_, Number> {
    if !input.is_number() {
        return no_match();
    }
    match number_at(input.span(), input)? {
        ExprKind::Number(number) => Ok((input.next(), number)),
        _ => no_match(),
    }
}

fn function_body<'a>(parameters: &[Parameter], input: Input<'a>) -> Parse<'a, Expr> {
    for name in parameters.iter().filter_map(Parameter::name) {
        input.define(name, Role::Parameter);
    }
    input.expression()
}

/// `open_query | expression [ "for" bindings ]`. The expression sees the names of the bindings.
fn tabled_expression(input: Input<'_>) -> Parse<'_, (Expr, Vec<Binding>)> {
    let open = open_query.map(|query| (query, Vec::new()));
    let expression = deferred(assuming(assume_table_names, Input::expression));
    let table = preceded(word("for"), bindings(Input::range, Role::Local));
    let mut both = (expression, opt(table));
    let tabled = |input| {
        let (rest, ((expression, uses), table)) = both.parse(input)?;
        let Some(table) = table else {
            return Ok((rest, (expression, Vec::new())));
        };
        rest.resume(uses, Scope::Block);
        Ok((rest, (expression, table)))
    };
    alt((open, scoped(Scope::Block, tabled))).parse(input)
}

/// Looks ahead for the names after `for`, which hide keywords before they are read.
fn assume_table_names(input: Input) {
    let mut in_pattern = false;
    for here in input.rest_of_level().skip_while(|here| !here.is("for")) {
        if here.is_any(&["for", ","]) {
            in_pattern = true;
        } else if here.is("in") {
            in_pattern = false;
        } else if in_pattern {
            for name in here.until(here.past()).filter(|inner| inner.is_name()) {
                name.assume_bound();
            }
        }
    }
}
