//! What the page's editor asks about a text that is being typed.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::history::{Step, needed_by};
use super::marks::{Notice, Range, Ruler, Token};
use crate::analysis::{self, Cleared, Outcome, Role, Script, Subject, shortened};
use crate::diagnostic::Span;
use crate::eval::Names;
use crate::session::Canceller;

const PATIENCE: Duration = Duration::from_millis(50);
const LONGEST_DEFINITION: usize = 200;

#[derive(Deserialize)]
pub(super) struct Draft {
    before: Vec<Step>,
    text: String,
    cursor: usize,
}

#[derive(Serialize)]
pub(super) struct Study {
    tokens: Vec<Token>,
    notices: Vec<Notice>,
    /// The ways to write what is being written at the cursor.
    forms: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Offers {
    from: usize,
    offers: Vec<Offer>,
}

#[derive(Serialize)]
struct Offer {
    word: String,
    detail: String,
    /// With each hole to fill in angle brackets.
    template: Option<&'static str>,
}

#[derive(Serialize)]
pub(super) struct Tip {
    #[serde(flatten)]
    range: Range,
    code: Option<String>,
    words: Option<String>,
    value: Option<String>,
}

/// A draft, read after the statements that made its names.
struct Reading<'a> {
    script: Script,
    ruler: Ruler<'a>,
    cursor: usize,
}

impl Draft {
    pub fn study(&self) -> Study {
        let reading = self.read();
        let problems = reading.script.diagnostics(&mut Cleared::default());
        let signature = reading.script.signature_at(reading.cursor);
        let forms = signature.into_iter().flat_map(|signature| signature.forms);
        Study {
            tokens: reading.ruler.tokens(&reading.script),
            notices: reading.ruler.notices(&problems),
            forms: forms.map(|form| form.text).collect(),
        }
    }

    pub fn complete(&self) -> Offers {
        let reading = self.read();
        let completion = reading.script.complete(reading.cursor);
        let offers = completion.candidates.into_iter().map(|candidate| Offer {
            template: candidate.template(),
            word: candidate.word,
            detail: candidate.detail,
        });
        Offers {
            from: reading.ruler.unit(completion.start),
            offers: offers.collect(),
        }
    }

    pub fn hover(&self) -> Option<Tip> {
        let reading = self.read();
        let script = &reading.script;
        let hover = script.hover(reading.cursor)?;
        let mut tip = Tip {
            range: reading.ruler.range(hover.span),
            code: None,
            words: None,
            value: hover.statement.and_then(|span| quick_value(script, span)),
        };
        match hover.subject {
            Subject::Builtin(row) => {
                tip.code = Some(row.signature.replace(" | ", "\n"));
                tip.words = Some(row.help.to_owned());
            }
            Subject::Defined(name) if matches!(name.role, Role::Value | Role::Function) => {
                tip.code = Some(shortened(script.quote(name.statement), LONGEST_DEFINITION));
            }
            Subject::Defined(name) => {
                tip.words = Some(format!("This is {}.", name.role.describe()));
            }
            Subject::Query if tip.value.is_none() => return None,
            Subject::Query => {}
        }
        Some(tip)
    }

    fn read(&self) -> Reading<'_> {
        let mut whole = String::new();
        for step in needed_by(&self.text, &self.before) {
            whole += &step.text;
            whole += ";\n";
        }
        let ruler = Ruler::new(&self.text, whole.len());
        Reading {
            script: Script::new(&(whole + &self.text), &Names::default()),
            cursor: ruler.byte(self.cursor),
            ruler,
        }
    }
}

/// What a statement comes to, if that is one value and comes at once.
fn quick_value(script: &Script, statement: Span) -> Option<String> {
    let mut value = None;
    analysis::answer_each(script, PATIENCE, &Canceller::default(), &mut |answer| {
        if answer.statement != statement {
            return true;
        }
        if let Outcome::Value { text, .. } = answer.outcome {
            value = Some(text);
        }
        false
    });
    value
}
