//! The real `ways lsp`, through its standard input and output.

mod client;
mod features;
mod protocol;
