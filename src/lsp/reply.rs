//! What a function that answers a request is given, and what it gives back.

use lsp_server::ErrorCode;
use lsp_types::{Location, TextDocumentPositionParams, Uri};

use super::client::Client;
use super::document::Document;
use crate::analysis::Script;
use crate::diagnostic::Span;

/// Who asks, and about what.
#[derive(Clone, Copy)]
pub(super) struct Asked<'a> {
    pub uri: &'a Uri,
    pub document: &'a Document,
    pub client: &'a Client,
}

impl<'a> Asked<'a> {
    pub fn script(self) -> &'a Script {
        self.document.script()
    }

    /// The byte offset of the cursor.
    pub fn offset(self, params: &TextDocumentPositionParams) -> usize {
        self.document.text.offset(params.position)
    }

    pub fn location(self, span: Span) -> Location {
        Location {
            uri: self.uri.clone(),
            range: self.document.text.range(span),
        }
    }
}

pub(super) type Reply<T> = Result<T, Refusal>;

pub(super) enum Refusal {
    /// Ask again when more is known about the document.
    NotYet,
    Error(ErrorCode, String),
}
