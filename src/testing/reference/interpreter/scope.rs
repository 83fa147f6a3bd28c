//! The names that an expression can see, and the member that its measures speak of.

use std::cell::Cell;
use std::rc::Rc;

use super::order::position;
use super::stop::{Result, Stop, unsettled};
use super::value::{Form, Member, Traits, Value};
use crate::syntax::tree::{Expr, Name, Pattern};

/// The expressions and members that one script may go through.
const MOST_STEPS: usize = 200_000;

/// A chain of frames, the innermost first.
#[derive(Clone, Default)]
pub struct Scope {
    innermost: Option<Rc<(Frame, Scope)>>,
    steps: Rc<Cell<usize>>,
}

enum Frame {
    Variable(Rc<str>, Value),
    Function(Function),
    Member(Subject),
}

pub struct Function {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Expr,
}

/// The member that a condition is about.
pub struct Subject {
    pub traits: Rc<Traits>,
    pub member: Rc<Member>,
}

impl Scope {
    pub fn spend(&self, steps: usize) -> Result<()> {
        self.steps.set(self.steps.get() + steps);
        if self.steps.get() > MOST_STEPS {
            return unsettled("too much work");
        }
        Ok(())
    }

    fn with(&self, frame: Frame) -> Scope {
        Scope {
            innermost: Some(Rc::new((frame, self.clone()))),
            steps: self.steps.clone(),
        }
    }

    pub fn with_variable(&self, name: &str, value: Value) -> Scope {
        self.with(Frame::Variable(name.into(), value))
    }

    pub fn with_function(&self, function: Function) -> Scope {
        self.with(Frame::Function(function))
    }

    pub fn with_member(&self, traits: &Rc<Traits>, member: &Rc<Member>) -> Scope {
        self.with(Frame::Member(Subject {
            traits: traits.clone(),
            member: member.clone(),
        }))
    }

    /// Binds a name to the value, or the names in `(a, b)` to its entries.
    pub fn with_pattern(&self, pattern: &Pattern, value: &Value) -> Result<Scope> {
        match (pattern, value) {
            (Pattern::Name(name), _) => Ok(self.with_variable(&name.text, value.clone())),
            (Pattern::Parts(parts, _), Value::List(entries, _)) if parts.len() == entries.len() => {
                let mut scope = self.clone();
                for (part, entry) in parts.iter().zip(entries.iter()) {
                    scope = scope.with_pattern(part, entry)?;
                }
                Ok(scope)
            }
            _ => unsettled("a pattern that does not fit"),
        }
    }

    /// Each frame, with the scope of which it is the innermost.
    fn frames(&self) -> impl Iterator<Item = (&Frame, &Scope)> {
        let scopes = std::iter::successors(Some(self), |scope| Some(&scope.innermost.as_ref()?.1));
        scopes.filter_map(|scope| Some((&scope.innermost.as_ref()?.0, scope)))
    }

    /// A function, with the scope of its definition, which holds the function itself.
    pub fn function(&self, name: &str) -> Option<(&Function, &Scope)> {
        self.frames().find_map(|(frame, scope)| match frame {
            Frame::Function(function) if *function.name.text == *name => Some((function, scope)),
            _ => None,
        })
    }

    pub fn subject(&self) -> Result<&Subject> {
        let subject = self.frames().find_map(|(frame, _)| match frame {
            Frame::Member(subject) => Some(subject),
            _ => None,
        });
        subject.ok_or(Stop::Unsettled("a measure outside a family"))
    }

    pub fn is_among_dominoes(&self) -> bool {
        let is_domino = |entry: &Value| matches!(entry, Value::List(_, Form::Domino));
        let subject = self.subject();
        subject.is_ok_and(|subject| subject.member.entries.iter().any(is_domino))
    }

    /// The innermost variable, box, item or declared kind with this name.
    pub fn look_up(&self, name: &str) -> Option<Value> {
        self.frames().find_map(|(frame, _)| match frame {
            Frame::Variable(bound, value) if **bound == *name => Some(value.clone()),
            Frame::Member(subject) => subject.look_up(name),
            _ => None,
        })
    }
}

impl Subject {
    fn look_up(&self, name: &str) -> Option<Value> {
        let traits = &self.traits;
        if let Some(place) = traits.entry_names.iter().position(|entry| **entry == *name) {
            return Some(self.member.entries[place].clone());
        }
        if let Some(Value::Text(text)) = traits.boxes.iter().find_map(|label| find(name, label)) {
            let place = position(&Value::Text(text.clone()), &traits.boxes)?;
            return Some(Value::BoxName(
                text,
                self.member.entries[place].to_size().ok()?,
            ));
        }
        if let Some((_, kind)) = traits.pool.kinds.iter().find(|(kind, _)| **kind == *name) {
            return Some(kind.clone());
        }
        let items = traits.pool.items.iter().map(|item| &item.value);
        items
            .chain(&traits.arguments)
            .find_map(|item| find(name, item))
    }
}

/// The text with this spelling in an item, which may be a member of an inner family.
fn find(name: &str, item: &Value) -> Option<Value> {
    match item {
        Value::Text(text) if *text.spelling == *name => Some(item.clone()),
        Value::List(entries, _) => entries.iter().find_map(|entry| find(name, entry)),
        _ => None,
    }
}
