//! `ways` answers "in how many ways?".

mod builtins;

mod counting;

mod diagnostic;

mod eval;

mod syntax;
