//! Messages on standard input and output.
//!
//! Frames are read here, because the reader of `lsp-server` gives up at the first malformed
//! message, and the protocol wants an error sent and the conversation kept.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// A message that is not one of JSON-RPC's.
pub(super) struct Malformed {
    id: Value,
    code: ErrorCode,
    reason: String,
}

/// The next message. There is none once the input has ended, or has lost its framing.
pub(super) fn read(input: &mut impl BufRead) -> Option<Result<Message, Malformed>> {
    let mut length = None;
    for header in input.lines() {
        let header = header.ok()?;
        match header.split_once(':') {
            Some((name, value)) if name.trim().eq_ignore_ascii_case("content-length") => {
                length = value.trim().parse().ok()
            }
            None if header.is_empty() && length.is_some() => break,
            _ => {}
        }
    }
    let mut body = Vec::new();
    let length: u64 = length?;
    input.take(length).read_to_end(&mut body).ok()?;
    if (body.len() as u64) < length {
        return None;
    }
    Some(decode(&body))
}

/// A request has a method and an id, a notification only a method, and a response no method.
fn decode(body: &[u8]) -> Result<Message, Malformed> {
    let not_json = |error: serde_json::Error| Malformed {
        id: Value::Null,
        code: ErrorCode::ParseError,
        reason: error.to_string(),
    };
    let value: Value = serde_json::from_slice(body).map_err(not_json)?;
    let id = Some(value["id"].clone()).filter(|id| id.is_number() || id.is_string());
    let has_id = value.get("id").is_some();
    let decoded = match value.get("method") {
        _ if !value.is_object() => Err(serde::de::Error::custom("a message must be an object")),
        Some(_) if has_id => serde_json::from_value(value).map(Message::Request),
        Some(_) => serde_json::from_value(value).map(Message::Notification),
        None => serde_json::from_value(value).map(Message::Response),
    };
    decoded.map_err(|error| Malformed {
        id: id.unwrap_or(Value::Null),
        code: ErrorCode::InvalidRequest,
        reason: error.to_string(),
    })
}

pub(super) fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

/// Answers a malformed message with an error. That may need a null id, which a `Response` cannot
/// have.
pub(super) fn reject(Malformed { id, code, reason }: Malformed) -> io::Result<()> {
    let body =
        json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": reason}})
            .to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
