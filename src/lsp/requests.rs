//! Hands each request about a document to the function that answers it.

use std::collections::HashMap;

use lsp_server::{ErrorCode, Request};
use lsp_types::Uri;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::client::Client;
use super::document::Document;
use super::reply::{Asked, Refusal, Reply};
use super::{assistance, hints, hover, navigation, problems, tokens};

pub(super) fn answer(
    request: &Request,
    documents: &HashMap<Uri, Document>,
    client: &Client,
) -> Reply<Value> {
    let call = Call {
        request,
        documents,
        client,
    };
    match request.method.strip_prefix("textDocument/").unwrap_or("") {
        "completion" => call.to(assistance::completion),
        "signatureHelp" => call.to(assistance::signature_help),
        "hover" => call.to(hover::hover),
        "inlayHint" => call.to(hints::inlay_hints),
        "codeAction" => call.to(problems::quick_fixes),
        "definition" => call.to(navigation::definition),
        "references" => call.to(navigation::references),
        "documentHighlight" => call.to(navigation::highlights),
        "prepareRename" => call.to(navigation::prepare_rename),
        "rename" => call.to(navigation::rename),
        "documentSymbol" => call.to(navigation::symbols),
        "semanticTokens/full" => {
            call.to(|asked, _: lsp_types::SemanticTokensParams| Ok(tokens::of(asked.document)))
        }
        _ => Err(Refusal::Error(
            ErrorCode::MethodNotFound,
            format!("there is no method `{}`", request.method),
        )),
    }
}

/// The document that a message with these parameters is about.
pub(super) fn uri_in(params: &Value) -> Option<Uri> {
    params["textDocument"]["uri"]
        .as_str()
        .map(|uri| Uri(uri.to_owned()))
}

/// A request, with all that its answer may depend on.
struct Call<'a> {
    request: &'a Request,
    documents: &'a HashMap<Uri, Document>,
    client: &'a Client,
}

impl Call<'_> {
    /// Decodes the parameters for `answer`, and encodes its reply. About a document that is not
    /// open there is nothing to say.
    fn to<Params: DeserializeOwned, Answer: Serialize>(
        &self,
        answer: fn(Asked, Params) -> Reply<Answer>,
    ) -> Reply<Value> {
        let refuse = |code| move |error: serde_json::Error| Refusal::Error(code, error.to_string());
        let params =
            Params::deserialize(&self.request.params).map_err(refuse(ErrorCode::InvalidParams))?;
        let Some((uri, document)) =
            uri_in(&self.request.params).and_then(|uri| self.documents.get_key_value(&uri))
        else {
            return Ok(Value::Null);
        };
        let asked = Asked {
            uri,
            document,
            client: self.client,
        };
        serde_json::to_value(answer(asked, params)?).map_err(refuse(ErrorCode::InternalError))
    }
}
