//! `ways` answers "in how many ways?".

mod counting;

mod diagnostic;

mod eval;

mod syntax;
