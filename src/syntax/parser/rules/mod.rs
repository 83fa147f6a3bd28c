//! The rules of `grammar/ways.ebnf`, each as a function of the same name where it can be.
//!
//! A file imports only the rules below it. The grammar leads back up at three rules, which are
//! therefore methods of the input: `Input::expression`, `Input::range` and `Input::postfixed`.

mod atoms;
mod bases;
mod bindings;
mod boards;
mod brackets;
mod dice;
mod expressions;
mod families;
mod literals;
mod sequences;
mod sizes;
mod statements;
mod symmetries;
mod verbs;

pub(super) use statements::script;
