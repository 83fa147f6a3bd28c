//! `ways lsp`: the language server. It translates between the protocol and `analysis`, and knows nothing of the language.
//!
//! One loop owns all the state. It takes the editor's messages and the findings of the background threads from one
//! queue, and never waits for a query: a request that needs a value is put aside until that is known.

mod assistance;
mod client;
mod document;
mod navigation;
mod problems;
mod requests;
mod server;
mod study;
mod text;
mod tokens;
mod transport;
mod values;

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::thread;

use crate::render::console;
use server::{Event, Server};

/// Room for the deepest nesting that the parser lets through.
const STACK_BYTES: usize = 32 << 20;

/// Says whether the editor asked for a shutdown before it left.
pub(crate) fn run() -> bool {
    if io::stdin().is_terminal() {
        console::say(
            "This is the language server, which an editor starts. Ctrl-D leaves; plain `ways` is the REPL.",
        );
    }
    let (events, queue) = mpsc::channel();
    let server = Server::new(events.clone());
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(message) = transport::read(&mut input) {
            events.send(Event::Message(message)).unwrap_or_default();
        }
        events.send(Event::InputEnded).unwrap_or_default();
    });
    stacker::grow(STACK_BYTES, || server.serve(&queue)).unwrap_or(false)
}
