//! Takes the playground's requests, and answers each.
//!
//! A request holds all that its answer depends on, so any desk gives the same one.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::assistance::Draft;
use super::division::divide;
use super::history::{History, Step};
use super::library::{library, recipes};
use super::running::{Answer, Query};
use super::sheets::{self, CellAddress, Document, Shelf};
use super::viewer::{Listener, News};

/// The engine, as the playground sees it.
pub struct Desk {
    history: History,
    shelf: Shelf,
    tell_news: fn(&str),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Study(Draft),
    Complete(Draft),
    Hover(Draft),
    Library {},
    Recipes { words: String },
    Divide { before: Vec<Step>, text: String },
    Run { place: Place, query: Query },
    Decode { name: String, bytes: String },
    Open(Document),
    Mark { cell: CellAddress, attempt: String },
    Print { document: Document, is_key: bool },
}

/// Which names a query has.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Place {
    After(Vec<Step>),
    Cell(CellAddress),
}

impl Desk {
    /// During slow work, `tell_news` is given JSON that says how it is going.
    pub fn new(tell_news: fn(&str)) -> Desk {
        Desk {
            history: History::default(),
            shelf: Shelf::default(),
            tell_news,
        }
    }

    /// Gives `{"reply": …}`, or `{"refusal": "…"}` with a sentence for the user.
    pub fn answer(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request).map_err(|error| error.to_string());
        match request.and_then(|request| self.reply_to(request)) {
            Ok(reply) => format!("{{\"reply\":{reply}}}"),
            Err(refusal) => json!({ "refusal": refusal }).to_string(),
        }
    }

    fn reply_to(&mut self, request: Request) -> Result<String, String> {
        match request {
            Request::Study(draft) => written(&draft.study()),
            Request::Complete(draft) => written(&draft.complete()),
            Request::Hover(draft) => written(&draft.hover()),
            Request::Library {} => written(&library()),
            Request::Recipes { words } => written(&recipes(&words)),
            Request::Divide { before, text } => {
                let session = self.history.session_for("", &before);
                let session = session.map_err(|error| error.message.clone())?;
                written(&divide(&text, session.names()))
            }
            Request::Run { place, query } => written(&self.run(&query, &place)?),
            Request::Decode { name, bytes } => written(&sheets::decode(name, &bytes)?),
            Request::Open(document) => written(&self.shelf.open(&document)),
            Request::Mark { cell, attempt } => written(&self.shelf.mark(&cell, &attempt)?),
            Request::Print { document, is_key } => written(&document.printout(is_key)),
        }
    }

    fn run(&mut self, query: &Query, place: &Place) -> Result<Answer, String> {
        let listener = self.listener();
        let steps = match place {
            Place::After(steps) => steps,
            Place::Cell(address) => {
                let mut session = self.shelf.cell(address)?.session.clone();
                return Ok(query.run(&mut session, listener));
            }
        };
        let mut session = match self.history.session_for(&query.text, steps) {
            Ok(session) => session,
            Err(error) => return Ok(query.refusal(&[error])),
        };
        let answer = query.run(&mut session, listener);
        if let Some(step) = &answer.step {
            self.history.record(steps, step, session.names());
        }
        Ok(answer)
    }

    fn listener(&self) -> Listener {
        let tell_news = self.tell_news;
        Box::new(move |news: &News| {
            if let Ok(news) = written(news) {
                tell_news(&news);
            }
        })
    }
}

fn written(reply: &impl Serialize) -> Result<String, String> {
    serde_json::to_string(reply).map_err(|error| error.to_string())
}
