//! The answer to what is being typed, if it comes at once. Nothing that it does is kept.

use std::io;
use std::time::Duration;

use crate::render::number;
use crate::session::{Audience, Event, Session, Source};
use crate::syntax;

const PATIENCE: Duration = Duration::from_millis(20);

pub(super) fn preview(input: &str, session: &Session) -> Option<String> {
    // A draw without a seed would not be the one that Enter gives.
    let tokens = syntax::tokens(input);
    let has =
        |word: &str| tokens.iter().any(|token| input[token.span.start..token.span.end].eq_ignore_ascii_case(word));
    if has("sample") && !has("seed") {
        return None;
    }
    let (outcome, glimpse) = session.hurried(PATIENCE).run(&Source::new(None, input), Glimpse::default());
    outcome.ok().and(glimpse)?.last_value
}

#[derive(Default)]
struct Glimpse {
    last_value: Option<String>,
}

impl Audience for Glimpse {
    fn take(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Value { value, .. } => {
                self.last_value = Some(if value.is_number { number::brief(&value.text) } else { value.text });
            }
            Event::Listing | Event::Table { .. } => return Err(io::Error::other("a preview is one value")),
            _ => {}
        }
        Ok(())
    }
}
