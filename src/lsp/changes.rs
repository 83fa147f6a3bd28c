//! The edits that an editor reports.
//!
//! They are decoded here since the protocol's types take a change whose range is malformed for one
//! that has no range, which would replace the whole document.

use lsp_types::Range;
use serde::Deserialize;
use serde_json::{Result, Value};

use super::document::Document;
use super::text::Text;

/// The version of a document that the parameters of `didChange` lead to.
pub(super) fn applied(params: &Value, document: &Document) -> Result<Document> {
    let version = i32::deserialize(&params["textDocument"]["version"])?;
    let mut text = document.text.clone();
    for change in Vec::<Value>::deserialize(&params["contentChanges"])? {
        let new = <&str>::deserialize(&change["text"])?;
        text = match Option::<Range>::deserialize(&change["range"])? {
            Some(range) => text.with_edit(range, new),
            None => Text::new(new, text.encoding),
        };
    }
    Ok(document.changed(version, text))
}
