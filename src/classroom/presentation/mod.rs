//! A script or a sheet shown step by step, which asks for the answer at each `ways answer` block.
//!
//! This says what to show and what to run. Its caller reads the keys and writes to the screen.

mod presenter;
mod question;
mod running_order;

pub(crate) use presenter::Presentation;
pub(crate) use question::Reply;
