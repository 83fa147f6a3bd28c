//! Runs a model and a condition together: forwards for totals, and backwards for the members that
//! extend a prefix. Either can be stopped after some work and taken up again, so the planner can
//! race several models.
//!
//! Both cost one multiplication and addition for each edge of the model and each state of the
//! condition that reaches it.

mod automaton;
mod moments;
mod places;
mod row;
mod running;
mod settle;
mod sweep;
mod table;
mod totals;
mod work;

pub(crate) use moments::{Moments, Outcome};
pub(crate) use running::Machine;
pub(super) use running::Running;
