//! `ways lsp`: the language server. It translates between the protocol and `analysis`, and knows
//! nothing of the language.
//!
//! One loop owns all the state. It takes the editor's messages and the findings of the background
//! threads from one queue, and never waits for a query: a request that needs a value is put aside
//! until that is known.

mod assistance;
mod changes;
mod client;
mod code;
mod document;
mod hints;
mod hover;
mod navigation;
mod problems;
mod reply;
mod requests;
mod server;
mod study;
mod text;
mod tokens;
mod transport;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Sender};
use std::thread;

use crate::console;
use crate::host::{self, WORKER_STACK_BYTES};
use server::{Event, Server};

const NOT_FOR_PEOPLE: &str = "This is the language server, which an editor starts. \
    Ctrl-D leaves; plain `ways` is the REPL.";

/// Serves an editor, and says whether it asked for a shutdown before it left.
pub(crate) fn run() -> bool {
    if io::stdin().is_terminal() {
        console::say(NOT_FOR_PEOPLE);
    }
    let (events, queue) = mpsc::channel();
    let server = Server::new(events.clone());
    thread::spawn(move || forward_input(&events));
    let served = host::with_stack(WORKER_STACK_BYTES, || server.serve(&queue));
    matches!(served, Ok(true))
}

/// Puts each of the editor's messages in the queue, which has no reader once the server has ended.
fn forward_input(events: &Sender<Event>) {
    let mut input = io::stdin().lock();
    while let Some(message) = transport::read(&mut input) {
        let _ = events.send(Event::Message(message));
    }
    let _ = events.send(Event::InputEnded);
}
