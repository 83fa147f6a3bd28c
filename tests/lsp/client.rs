//! An editor's side of the protocol. Every step waits for a message, and never for a time.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

pub const FILE: &str = "file:///class/le%C3%A7on.ways";
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    server: Child,
    incoming: Receiver<Value>,
    passed_over: VecDeque<Value>,
    last_id: i64,
}

impl Client {
    pub fn uninitialized() -> Client {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ways"));
        let mut server = command
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, incoming) = mpsc::channel();
        std::thread::spawn(move || {
            while let Some(Ok(header)) = (&mut output).lines().next() {
                let length: usize = header
                    .strip_prefix("Content-Length: ")
                    .unwrap()
                    .parse()
                    .unwrap();
                let mut rest = vec![0; "\r\n".len() + length];
                output.read_exact(&mut rest).unwrap();
                sender
                    .send(serde_json::from_slice(&rest).unwrap())
                    .unwrap_or_default();
            }
        });
        Client {
            server,
            incoming,
            passed_over: VecDeque::new(),
            last_id: 0,
        }
    }

    /// Gives the server's capabilities too.
    pub fn able_to(capabilities: Value) -> (Client, Value) {
        let mut client = Client::uninitialized();
        let greeting = client.ask(
            "initialize",
            json!({"processId": null, "rootUri": null, "capabilities": capabilities}),
        );
        client.notify("initialized", json!({}));
        (client, greeting["result"]["capabilities"].clone())
    }

    pub fn with_file(text: &str) -> Client {
        let kinds = json!({"codeActionKind": {"valueSet": ["quickfix"]}});
        let actions = json!({"codeAction": {"codeActionLiteralSupport": kinds}});
        let (mut client, _) = Client::able_to(json!({"textDocument": actions}));
        client.open(FILE, text);
        client
    }

    pub fn write(&mut self, body: &str) {
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.server
            .stdin
            .as_mut()
            .unwrap()
            .write_all(frame.as_bytes())
            .unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.write(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// Gives the request's id.
    pub fn send(&mut self, method: &str, params: Value) -> i64 {
        self.last_id += 1;
        self.write(
            &json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params})
                .to_string(),
        );
        self.last_id
    }

    #[track_caller]
    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(at) = self.passed_over.iter().position(&is_wanted) {
                return self.passed_over.remove(at).unwrap();
            }
            match self.incoming.recv_timeout(PATIENCE) {
                Ok(message) => self.passed_over.push_back(message),
                Err(error) => panic!("{error}, after {:?}", self.passed_over),
            }
        }
    }

    #[track_caller]
    pub fn response(&mut self, id: i64) -> Value {
        self.wait_for(|message| message["id"] == id && message["method"].is_null())
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.response(id)
    }

    /// The result of a request about [`FILE`].
    #[track_caller]
    pub fn about(&mut self, method: &str, params: Value) -> Value {
        let response = self.ask(&format!("textDocument/{method}"), in_file(params));
        response
            .get("result")
            .unwrap_or_else(|| panic!("{response}"))
            .clone()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let document = json!({"uri": uri, "languageId": "ways", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn change(&mut self, version: i32, changes: Value) {
        let document = json!({"uri": FILE, "version": version});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": changes}),
        );
    }

    /// The next that are published for this version of a file.
    #[track_caller]
    pub fn diagnostics(&mut self, uri: &str, version: impl Into<Value>) -> Vec<Value> {
        let version = version.into();
        let message = self.wait_for(|message| {
            message["params"]["uri"] == uri && message["params"]["version"] == version
        });
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// Closes the server's input, and gives its exit status.
    pub fn hang_up(&mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server
            .kill()
            .and_then(|()| self.server.wait())
            .unwrap();
    }
}

pub fn in_file(mut params: Value) -> Value {
    params["textDocument"] = json!({"uri": FILE});
    params
}

pub fn at(line: u32, character: u32) -> Value {
    json!({"position": {"line": line, "character": character}})
}

pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

pub fn everywhere() -> Value {
    json!({"range": {"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}}})
}

/// One field of each object in a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|object| object[field].clone())
        .collect()
}
