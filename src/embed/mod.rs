//! What our own bindings, in `bindings/`, need beyond the public API. Nothing here is a promise: it
//! changes with them.
//!
//! A notebook calls [`html`], and a loop in Python takes [`Runs`]. The playground sends each request
//! to a [`Desk`] as JSON, and gets data or safe HTML back. `bindings/web/src/protocol.ts` has the
//! same types for the page.

mod assistance;
mod desk;
mod division;
mod follow_ups;
mod history;
mod library;
mod marks;
mod notebook;
mod running;
mod seeding;
mod sheets;
mod viewer;

pub use crate::api::{Run, Runs, Tails};
pub use desk::Desk;
pub use notebook::html;
pub use seeding::entropy;

/// The CSS for results, which must stand in an element of the class `ways`.
pub const STYLE: &str = crate::render::sheet::screen::STYLE;
