//! The real `ways lsp`, through its standard input and output.

mod capabilities;
mod client;
mod features;
mod protocol;
mod sheets;
