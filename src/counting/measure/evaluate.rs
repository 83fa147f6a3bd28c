//! The plain evaluator: the value of a term on one whole member.

use smallvec::SmallVec;

use super::op::Op;
use super::reduce::{Reduce, Reducer};
use super::term::{Term, Variable};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Modulo;
use crate::counting::value::{ListStyle, Value};

/// A whole member, as a condition sees it.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub entries: Value,
    /// For `distribute` and `groups`, the list of each box's items.
    pub contents: Value,
}

impl Member {
    pub fn of(entries: impl IntoIterator<Item = Value>) -> Member {
        Member {
            entries: Value::list(entries),
            contents: Value::Missing,
        }
    }

    /// The member as a value: the list of its entries, which keeps its boxes if it has any. Those are
    /// printed in place of their sizes if the `style` says so.
    pub fn into_value(self, style: ListStyle) -> Value {
        match (&self.entries, self.contents) {
            (Value::List(sizes), contents @ Value::List(_)) => {
                Value::with_boxes(&sizes.entries, contents, style)
            }
            _ => self.entries,
        }
    }
}

impl Term {
    pub fn evaluate(&self, member: &Member) -> Result<Value> {
        self.evaluate_with(member, Vec::new())
    }

    /// Evaluates a term whose free variables, by their ids, have these values.
    pub fn evaluate_with(&self, member: &Member, variables: Vec<(u32, Value)>) -> Result<Value> {
        Evaluator { member, variables }.value(self)
    }

    /// Evaluates a term that reads no member, and one variable at most.
    pub fn evaluate_at(&self, variable: &Variable, value: Value) -> Result<Value> {
        self.evaluate_with(&Member::of([]), vec![(variable.id, value)])
    }
}

struct Evaluator<'a> {
    member: &'a Member,
    /// The innermost last.
    variables: Vec<(u32, Value)>,
}

/// The variables of a binder that are still to be given values, each with its source.
type Sources = [(Variable, Term)];

impl Evaluator<'_> {
    fn value(&mut self, term: &Term) -> Result<Value> {
        match term {
            Term::Const(value) => Ok(value.clone()),
            Term::Fail(fault) => Err(fault.clone()),
            Term::Entries(_) => Ok(self.member.entries.clone()),
            Term::Contents => Ok(self.member.contents.clone()),
            Term::Var(variable) => Ok(self.look_up(variable)),
            Term::Apply(op, arguments) => self.apply(*op, arguments),
            Term::Map(..) => self.reduce(Reduce::List, term),
            Term::Call(code, arguments) => code.call(&self.values(arguments)?),
        }
    }

    fn look_up(&self, variable: &Variable) -> Value {
        let binding = self.variables.iter().rfind(|(id, _)| *id == variable.id);
        binding.map_or(Value::Missing, |(_, value)| value.clone())
    }

    fn values(&mut self, terms: &[Term]) -> Result<SmallVec<[Value; 3]>> {
        terms.iter().map(|term| self.value(term)).collect()
    }

    /// Logic and reductions evaluate only the arguments that they need; the rest take them all.
    fn apply(&mut self, op: Op, arguments: &[Term]) -> Result<Value> {
        match (op, arguments) {
            (Op::And | Op::Or, _) => {
                let decisive = op == Op::Or;
                for argument in arguments {
                    if self.value(argument)?.as_bool()? == decisive {
                        return Ok(Value::Bool(decisive));
                    }
                }
                Ok(Value::Bool(!decisive))
            }
            (Op::If, [test, then, otherwise]) => {
                let holds = self.value(test)?.as_bool()?;
                self.value(if holds { then } else { otherwise })
            }
            (Op::Reduce(reduce), [list @ (Term::Map(..) | Term::Apply(Op::List(_), _))]) => {
                self.reduce(reduce, list)
            }
            (Op::Modulo, [Term::Apply(Op::Power, power), Term::Const(modulus)]) => {
                let power = self.values(power)?;
                match remainder_of_power(&power, modulus) {
                    Some(remainder) => Ok(remainder),
                    None => op.apply(&[Op::Power.apply(&power)?, modulus.clone()]),
                }
            }
            _ => op.apply(&self.values(arguments)?),
        }
    }

    /// Reduces a list as it is made, so that `all` and `any` can stop early.
    fn reduce(&mut self, reduce: Reduce, list: &Term) -> Result<Value> {
        let mut reducer = Reducer::new(reduce);
        match list {
            Term::Map(sources, body) => self.feed(&mut reducer, sources, body)?,
            Term::Apply(_, entries) => {
                for entry in entries {
                    self.feed(&mut reducer, &[], entry)?;
                }
            }
            _ => {}
        }
        reducer.finish()
    }

    /// Hands the reducer the body's value for each way to give the variables values, until it is
    /// settled.
    fn feed(&mut self, reducer: &mut Reducer, sources: &Sources, body: &Term) -> Result<()> {
        let Some(((variable, source), later)) = sources.split_first() else {
            if !reducer.is_settled() {
                reducer.push(self.value(body)?)?;
            }
            return Ok(());
        };
        let source = self.value(source)?;
        if matches!(source, Value::Missing) {
            return reducer.spoil();
        }
        visit_items(&source, |item| {
            budget::poll()?;
            self.variables.push((variable.id, item));
            match later {
                [] => self.feed(reducer, later, body)?,
                _ => budget::deeper(|| self.feed(reducer, later, body))?,
            }
            self.variables.pop();
            Ok(!reducer.is_settled())
        })
    }
}

/// The remainder without the power itself, if all three are natural numbers that fit a word.
fn remainder_of_power(power: &[Value], modulus: &Value) -> Option<Value> {
    let word = |value: &Value| u64::try_from(value.to_i128()?).ok();
    let [base, exponent] = power else {
        return None;
    };
    let modulo = Modulo(word(modulus).filter(|modulus| *modulus > 0)?);
    let exponent = usize::try_from(exponent.to_i128()?).ok()?;
    Some(Value::number(modulo.power(word(base)?, exponent)))
}

/// Hands over each item of a binder's source, until `visit` says false.
fn visit_items(source: &Value, visit: impl FnMut(Value) -> Result<bool>) -> Result<()> {
    match source {
        Value::List(list) => visit_while(list.entries.iter().cloned(), visit),
        Value::Text(text) => visit_while(text.chars().map(Value::character), visit),
        other => visit_while(other.to_collection()?.iter(), visit),
    }
}

fn visit_while(
    items: impl Iterator<Item = Value>,
    mut visit: impl FnMut(Value) -> Result<bool>,
) -> Result<()> {
    for item in items {
        if !visit(item)? {
            break;
        }
    }
    Ok(())
}
