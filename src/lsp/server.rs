//! The main loop: the life of a session, the open documents, and the requests that wait on them.

use std::collections::HashMap;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::{
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, MessageType, PublishDiagnosticsParams,
    ShowMessageParams, Uri,
};
use serde_json::Value;

use super::client::Client;
use super::code::Language;
use super::document::{Document, Stage};
use super::reply::{Refusal, Reply};
use super::study::{Finding, Study};
use super::text::Text;
use super::transport::{self, Malformed, send};
use super::{changes, problems, requests};
use crate::host;

/// What the main loop takes from its queue.
pub(super) enum Event {
    Message(Result<Message, Malformed>),
    Found(Uri, Arc<Study>, Finding),
    InputEnded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

pub(super) struct Server {
    phase: Phase,
    client: Client,
    documents: HashMap<Uri, Document>,
    /// Earlier versions. Freeing the trees of a long script would hold up the check of the next
    /// version.
    retired: Vec<Document>,
    /// Requests for what is still being worked out.
    waiting: Vec<Request>,
    /// Whether the editor was sent hints that have since been bettered.
    has_stale_hints: bool,
    requests_sent: i32,
    events: Sender<Event>,
}

impl Server {
    pub fn new(events: Sender<Event>) -> Server {
        Server {
            phase: Phase::Starting,
            client: Client::default(),
            documents: HashMap::new(),
            retired: Vec::new(),
            waiting: Vec::new(),
            has_stale_hints: false,
            requests_sent: 0,
            events,
        }
    }

    /// Says whether the session ended after a shutdown.
    pub fn serve(mut self, queue: &Receiver<Event>) -> io::Result<bool> {
        while let Ok(first) = queue.recv() {
            // A burst of edits is studied once, after the last of them.
            for event in std::iter::once(first).chain(queue.try_iter()) {
                match event {
                    Event::Message(Ok(Message::Notification(notice)))
                        if notice.method != "exit" =>
                    {
                        self.notify(notice)?
                    }
                    Event::Message(Ok(Message::Notification(_))) | Event::InputEnded => {
                        return Ok(self.phase == Phase::ShutDown);
                    }
                    Event::Message(Ok(Message::Request(request))) => self.request(request)?,
                    Event::Message(Ok(Message::Response(_))) => {}
                    Event::Message(Err(malformed)) => transport::reject(malformed)?,
                    Event::Found(uri, study, finding) => self.learn(&uri, &study, finding),
                }
            }
            self.catch_up()?;
        }
        Ok(false)
    }

    /// Answers a request, or puts it aside until more is known.
    fn request(&mut self, request: Request) -> io::Result<()> {
        let result = match (self.phase, request.method.as_str()) {
            (Phase::Starting, "initialize") => self.initialize(&request.params["capabilities"]),
            (Phase::Starting, _) => refuse(
                ErrorCode::ServerNotInitialized,
                "`initialize` must come first",
            ),
            (Phase::Running, "initialize") => {
                refuse(ErrorCode::InvalidRequest, "`initialize` may come only once")
            }
            (Phase::Running, "shutdown") => {
                self.shut_down()?;
                Ok(Value::Null)
            }
            (Phase::Running, _) => self.answer(&request),
            (Phase::ShutDown, _) => refuse(
                ErrorCode::InvalidRequest,
                "only `exit` may follow `shutdown`",
            ),
        };
        match result {
            Ok(result) => send(Response {
                id: request.id,
                response_result: Ok(result),
            }),
            Err(Refusal::Error(code, reason)) => {
                send(Response::new_err(request.id, code as i32, reason))
            }
            Err(Refusal::NotYet) => {
                self.waiting.push(request);
                Ok(())
            }
        }
    }

    fn initialize(&mut self, capabilities: &Value) -> Reply<Value> {
        if !capabilities.is_object() {
            let reason = "`initialize` needs the editor's `capabilities`";
            return refuse(ErrorCode::InvalidParams, reason);
        }
        self.phase = Phase::Running;
        self.client = Client::of(capabilities);
        Ok(self.client.greeting())
    }

    fn shut_down(&mut self) -> io::Result<()> {
        self.phase = Phase::ShutDown;
        for (_, document) in self.documents.drain() {
            document.study.cancel();
        }
        let reason = "the server is shutting down";
        self.give_up(|_| true, ErrorCode::RequestCanceled, reason)
    }

    /// Answers a request about a document. A panic costs that answer, and not the server.
    fn answer(&self, request: &Request) -> Reply<Value> {
        let answer = || requests::answer(request, &self.documents, &self.client);
        let apology = "this is a bug in `ways`; please report it";
        panic::catch_unwind(AssertUnwindSafe(answer))
            .unwrap_or_else(|_| refuse(ErrorCode::InternalError, apology))
    }

    /// A notification has no answer, so one that is unknown or malformed is dropped.
    fn notify(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        match method.as_str() {
            _ if self.phase != Phase::Running => Ok(()),
            "textDocument/didOpen" => if_well_formed(params, |params| self.open(params)),
            "textDocument/didChange" => self.change(&params),
            "textDocument/didClose" => if_well_formed(params, |params| self.close(params)),
            "$/cancelRequest" => if_well_formed(params["id"].clone(), |id| self.cancel(&id)),
            _ => Ok(()),
        }
    }

    fn cancel(&mut self, id: &RequestId) -> io::Result<()> {
        let is_meant = |request: &Request| request.id == *id;
        self.give_up(is_meant, ErrorCode::RequestCanceled, "cancelled")
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) -> io::Result<()> {
        let item = params.text_document;
        let text = Text::new(&item.text, self.client.encoding);
        let document = Document::opened(item.version, text, Language::of(&item));
        self.replace(item.uri, Some(document))
    }

    /// Makes all of the changes or, if one cannot be read, none.
    fn change(&mut self, params: &Value) -> io::Result<()> {
        let Some(uri) = requests::uri_in(params) else {
            return Ok(());
        };
        let Some(document) = self.documents.get(&uri) else {
            return Ok(());
        };
        match changes::applied(params, document) {
            Ok(changed) => self.replace(uri, Some(changed)),
            Err(error) => warn(format!(
                "ways could not read an edit to {} ({error}); close the file and open it again",
                uri.0
            )),
        }
    }

    fn close(&mut self, params: DidCloseTextDocumentParams) -> io::Result<()> {
        let uri = params.text_document.uri;
        self.replace(uri.clone(), None)?;
        publish(PublishDiagnosticsParams {
            uri,
            version: None,
            diagnostics: Vec::new(),
        })
    }

    /// Puts in a new version of a document, or removes it, and drops the work on the old one.
    fn replace(&mut self, uri: Uri, document: Option<Document>) -> io::Result<()> {
        let is_about_it =
            |request: &Request| requests::uri_in(&request.params).as_ref() == Some(&uri);
        self.give_up(
            is_about_it,
            ErrorCode::ContentModified,
            "the document has changed",
        )?;
        let old = match document {
            Some(document) => self.documents.insert(uri, document),
            None => self.documents.remove(&uri),
        };
        if let Some(old) = old {
            old.study.cancel();
            self.retired.push(old);
        }
        Ok(())
    }

    /// Answers some of the waiting requests with an error.
    fn give_up(
        &mut self,
        is_meant: impl Fn(&Request) -> bool,
        code: ErrorCode,
        reason: &str,
    ) -> io::Result<()> {
        for request in self.waiting.extract_if(.., |request| is_meant(request)) {
            send(Response::new_err(
                request.id,
                code as i32,
                reason.to_owned(),
            ))?;
        }
        Ok(())
    }

    /// Passes a finding to its document, unless that has changed since the study began.
    fn learn(&mut self, uri: &Uri, study: &Arc<Study>, finding: Finding) {
        let Some(document) = self.documents.get_mut(uri) else {
            return;
        };
        if !Arc::ptr_eq(&document.study, study) {
            return;
        }
        if document.stage == Stage::PatientRound && matches!(finding, Finding::Over) {
            self.has_stale_hints = true;
        }
        document.learn(finding);
    }

    /// Starts the work that is due, and sends what has become known.
    fn catch_up(&mut self) -> io::Result<()> {
        for (uri, document) in &mut self.documents {
            if document.stage == Stage::Fresh {
                let has_started =
                    start_study(uri.clone(), document.study.clone(), self.events.clone()).is_ok();
                document.stage = if has_started {
                    Stage::Checking
                } else {
                    Stage::Settled
                };
            }
            if std::mem::take(&mut document.has_news) {
                let diagnostics = problems::diagnostics(document);
                publish(PublishDiagnosticsParams {
                    uri: uri.clone(),
                    version: Some(document.version),
                    diagnostics,
                })?;
            }
        }
        for request in std::mem::take(&mut self.waiting) {
            self.request(request)?;
        }
        if std::mem::take(&mut self.has_stale_hints) && self.client.refreshes_hints {
            self.requests_sent = self.requests_sent.wrapping_add(1);
            send(Request::new(
                self.requests_sent.into(),
                "workspace/inlayHint/refresh".to_owned(),
                (),
            ))?;
        }
        self.free_retired();
        Ok(())
    }

    /// Frees the earlier versions in the background, once no check is running or they pile up.
    fn free_retired(&mut self) {
        const MOST_KEPT: usize = 4;
        let is_idle = self
            .documents
            .values()
            .all(|document| document.stage > Stage::Checking);
        let kept = if is_idle { 0 } else { MOST_KEPT };
        if self.retired.len() > kept {
            let retired = std::mem::take(&mut self.retired);
            // Freeing a deep tree takes a worker's stack.
            let _ = host::spawn_worker(move || drop(retired));
        }
    }
}

/// Studies a document on a thread of its own, which sends its findings to the main loop.
fn start_study(uri: Uri, study: Arc<Study>, events: Sender<Event>) -> io::Result<()> {
    host::spawn_worker(move || {
        let report = |finding| drop(events.send(Event::Found(uri.clone(), study.clone(), finding)));
        // Requests wait for the last report, so it is made whatever happens.
        let _ = panic::catch_unwind(AssertUnwindSafe(|| study.run(&report)));
        report(Finding::Over);
    })
}

/// Acts on a notification's parameters, if they can be decoded.
fn if_well_formed<T: serde::de::DeserializeOwned>(
    params: Value,
    act: impl FnOnce(T) -> io::Result<()>,
) -> io::Result<()> {
    serde_json::from_value(params).map_or(Ok(()), act)
}

fn refuse(code: ErrorCode, reason: &str) -> Reply<Value> {
    Err(Refusal::Error(code, reason.to_owned()))
}

fn publish(params: PublishDiagnosticsParams) -> io::Result<()> {
    send(Notification::new(
        "textDocument/publishDiagnostics".to_owned(),
        params,
    ))
}

/// Has the editor show the user a warning.
fn warn(message: String) -> io::Result<()> {
    let kind = MessageType::Warning;
    let params = ShowMessageParams { kind, message };
    send(Notification::new("window/showMessage".to_owned(), params))
}
