//! The main loop: the life of a session, the open documents, and the requests that wait on them.

use std::collections::HashMap;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::thread;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    PublishDiagnosticsParams, TextDocumentContentChangeEvent as Change, Uri,
};

use super::client::Client;
use super::document::{Document, Stage};
use super::requests::{self, Refusal};
use super::study::{Finding, Study};
use super::text::Text;
use super::transport::{self, Malformed, send};
use super::{STACK_BYTES, problems};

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
    /// Earlier versions. Freeing the trees of a long script would hold up the check of the next version.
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
        let (client, documents, retired, waiting, has_stale_hints, requests_sent) =
            Default::default();
        Server {
            phase: Phase::Starting,
            client,
            documents,
            retired,
            waiting,
            has_stale_hints,
            requests_sent,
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
                        self.notice(notice)?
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

    fn request(&mut self, request: Request) -> io::Result<()> {
        let refusal = |code, reason: &str| Err(Refusal::Error(code, reason.to_owned()));
        let result = match (self.phase, request.method.as_str()) {
            (Phase::Starting, "initialize") if !request.params["capabilities"].is_object() => {
                refusal(
                    ErrorCode::InvalidParams,
                    "`initialize` needs the editor's `capabilities`",
                )
            }
            (Phase::Starting, "initialize") => {
                (self.phase, self.client) =
                    (Phase::Running, Client::of(&request.params["capabilities"]));
                Ok(self.client.greeting())
            }
            (Phase::Starting, _) => refusal(
                ErrorCode::ServerNotInitialized,
                "`initialize` must come first",
            ),
            (Phase::Running, "initialize") => {
                refusal(ErrorCode::InvalidRequest, "`initialize` may come only once")
            }
            (Phase::Running, "shutdown") => {
                self.phase = Phase::ShutDown;
                self.documents
                    .drain()
                    .for_each(|(_, document)| document.study.cancel());
                self.give_up(
                    |_| true,
                    ErrorCode::RequestCanceled,
                    "the server is shutting down",
                )?;
                Ok(serde_json::Value::Null)
            }
            (Phase::Running, _) => {
                let answer = || requests::answer(&request, &self.documents, &self.client);
                panic::catch_unwind(AssertUnwindSafe(answer)).unwrap_or_else(|_| {
                    refusal(
                        ErrorCode::InternalError,
                        "this is a bug in `ways`; please report it",
                    )
                })
            }
            (Phase::ShutDown, _) => refusal(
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

    /// A notification has no answer, so one that is unknown or malformed is dropped.
    fn notice(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        fn read<T: serde::de::DeserializeOwned>(
            params: serde_json::Value,
            act: impl FnOnce(T) -> io::Result<()>,
        ) -> io::Result<()> {
            serde_json::from_value(params).map_or(Ok(()), act)
        }
        match method.as_str() {
            _ if self.phase != Phase::Running => Ok(()),
            "textDocument/didOpen" => read(params, |params| self.open(params)),
            "textDocument/didChange" => read(params, |params| self.change(params)),
            "textDocument/didClose" => read(params, |params| self.close(params)),
            "$/cancelRequest" => read(
                params.get("id").cloned().unwrap_or_default(),
                |id: RequestId| {
                    self.give_up(
                        |request| request.id == id,
                        ErrorCode::RequestCanceled,
                        "cancelled",
                    )
                },
            ),
            _ => Ok(()),
        }
    }

    fn open(
        &mut self,
        DidOpenTextDocumentParams {
            text_document: item,
        }: DidOpenTextDocumentParams,
    ) -> io::Result<()> {
        self.replace(
            item.uri,
            Some(Document::new(
                item.version,
                Text::new(&item.text, self.client.encoding),
                None,
            )),
        )
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) -> io::Result<()> {
        let uri = params.text_document.text_document_identifier.uri;
        let Some(document) = self.documents.get(&uri) else {
            return Ok(());
        };
        let edited = params
            .content_changes
            .iter()
            .fold(None, |text: Option<Text>, change| {
                Some(match change {
                    Change::TextDocumentContentChangePartial(part) => text
                        .as_ref()
                        .unwrap_or(&document.text)
                        .with_edit(part.range, &part.text),
                    Change::TextDocumentContentChangeWholeDocument(whole) => {
                        Text::new(&whole.text, self.client.encoding)
                    }
                })
            });
        let text =
            edited.unwrap_or_else(|| Text::new(&document.text.content, self.client.encoding));
        let changed = Document::new(params.text_document.version, text, Some(document));
        self.replace(uri, Some(changed))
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

    fn replace(&mut self, uri: Uri, document: Option<Document>) -> io::Result<()> {
        let is_about_it = |request: &Request| requests::uri_of(request).as_ref() == Some(&uri);
        self.give_up(
            is_about_it,
            ErrorCode::ContentModified,
            "the document has changed",
        )?;
        let old = match document {
            Some(document) => self.documents.insert(uri, document),
            None => self.documents.remove(&uri),
        };
        old.iter().for_each(|old| old.study.cancel());
        self.retired.extend(old);
        Ok(())
    }

    fn give_up(
        &mut self,
        is_meant: impl Fn(&Request) -> bool,
        code: ErrorCode,
        reason: &str,
    ) -> io::Result<()> {
        let mut meant = self.waiting.extract_if(.., |request| is_meant(request));
        meant.try_for_each(|request| {
            send(Response::new_err(
                request.id,
                code as i32,
                reason.to_owned(),
            ))
        })
    }

    fn learn(&mut self, uri: &Uri, study: &Arc<Study>, finding: Finding) {
        if let Some(document) = self
            .documents
            .get_mut(uri)
            .filter(|document| Arc::ptr_eq(&document.study, study))
        {
            self.has_stale_hints |=
                document.stage == Stage::PatientRound && matches!(finding, Finding::Over);
            document.learn(finding);
        }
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
        std::mem::take(&mut self.waiting)
            .into_iter()
            .try_for_each(|request| self.request(request))?;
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

    fn free_retired(&mut self) {
        const MOST_KEPT: usize = 4;
        let is_idle = self
            .documents
            .values()
            .all(|document| document.stage > Stage::Checking);
        if self.retired.len() > if is_idle { 0 } else { MOST_KEPT } {
            let retired = std::mem::take(&mut self.retired);
            crate::session::in_background(move || stacker::grow(STACK_BYTES, || drop(retired)));
        }
    }
}

fn start_study(uri: Uri, study: Arc<Study>, events: Sender<Event>) -> io::Result<()> {
    let work = move || {
        let report = |finding| {
            events
                .send(Event::Found(uri.clone(), study.clone(), finding))
                .unwrap_or_default()
        };
        // Requests wait for the last report, so it is made whatever happens.
        panic::catch_unwind(AssertUnwindSafe(|| study.run(&report))).unwrap_or_default();
        report(Finding::Over);
    };
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(work)
        .map(drop)
}

fn publish(params: PublishDiagnosticsParams) -> io::Result<()> {
    send(Notification::new(
        "textDocument/publishDiagnostics".to_owned(),
        params,
    ))
}
