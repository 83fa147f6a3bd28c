//! What the editor can do, and what the server tells it in return.

use serde_json::{Value, json};

use super::text::Encoding;
use super::tokens;

#[derive(Clone, Copy, Default)]
pub(super) struct Client {
    pub encoding: Encoding,
    pub takes_snippets: bool,
    pub hovers_in_markdown: bool,
    pub takes_parameter_offsets: bool,
    pub nests_symbols: bool,
    pub refreshes_hints: bool,
    pub takes_quick_fixes: bool,
    pub prefers_fixes: bool,
    pub prepares_renames: bool,
    /// Whether it takes kinds of completion beyond those of the protocol's first version.
    pub takes_any_kind: bool,
}

impl Client {
    /// Only what is needed is read, so that an oddity elsewhere in an editor's capabilities costs
    /// nothing.
    pub fn of(capabilities: &Value) -> Client {
        let document = &capabilities["textDocument"];
        let listed = |list: &Value| list.as_array().cloned().unwrap_or_default();
        let offered = listed(&capabilities["general"]["positionEncodings"]);
        let known = |name: &Value| {
            Encoding::ALL
                .into_iter()
                .find(|encoding| name == encoding.name())
        };
        let parameters = &document["signatureHelp"]["signatureInformation"]["parameterInformation"];
        Client {
            encoding: offered.iter().find_map(known).unwrap_or_default(),
            takes_snippets: document["completion"]["completionItem"]["snippetSupport"] == true,
            hovers_in_markdown: listed(&document["hover"]["contentFormat"])
                .contains(&json!("markdown")),
            takes_parameter_offsets: parameters["labelOffsetSupport"] == true,
            nests_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            refreshes_hints: capabilities["workspace"]["inlayHint"]["refreshSupport"] == true,
            takes_quick_fixes: document["codeAction"]["codeActionLiteralSupport"].is_object(),
            prefers_fixes: document["codeAction"]["isPreferredSupport"] == true,
            prepares_renames: document["rename"]["prepareSupport"] == true,
            takes_any_kind: document["completion"]["completionItemKind"]["valueSet"].is_array(),
        }
    }

    /// The result of `initialize`.
    pub fn greeting(&self) -> Value {
        let actions = if self.takes_quick_fixes {
            json!({"codeActionKinds": ["quickfix"]})
        } else {
            json!(false)
        };
        let renames = if self.prepares_renames {
            json!({"prepareProvider": true})
        } else {
            json!(true)
        };
        json!({
            "serverInfo": {"name": "ways", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": self.encoding.name(),
                "textDocumentSync": {
                    "openClose": true,
                    "change": lsp_types::TextDocumentSyncKind::Incremental,
                },
                "completionProvider": {"triggerCharacters": ["("]},
                "signatureHelpProvider": {"triggerCharacters": ["(", ",", " "]},
                "hoverProvider": true,
                "codeActionProvider": actions,
                "inlayHintProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "documentHighlightProvider": true,
                "renameProvider": renames,
                "documentSymbolProvider": true,
                "semanticTokensProvider": {
                    "legend": {"tokenTypes": tokens::TYPES, "tokenModifiers": tokens::MODIFIERS},
                    "full": true,
                },
            },
        })
    }
}
