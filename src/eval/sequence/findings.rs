//! An answer in terms of n, as plain data.

use itertools::Itertools;

use crate::counting::number::Number;

/// All that one statement found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Findings {
    pub names: Vec<String>,
    /// Only for `Q for n`, which asks for everything.
    pub terms: Option<FirstTerms>,
    pub found: Vec<Finding>,
    /// Sentences, with no capital or full stop.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FirstTerms {
    pub start: i64,
    pub values: Vec<Number>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub form: Form,
    /// Text in the language, with no family in it.
    pub text: String,
    pub is_proved: bool,
    /// It holds from this value of the first name on.
    pub from: i64,
    /// Such as `proved for n >= 2`.
    pub comment: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Formula,
    Recurrence,
    Series,
    ExponentialSeries,
}

/// A result, or none for a note, and the comment after it.
pub(crate) struct Line {
    pub text: String,
    pub comment: String,
}

impl Form {
    pub const ALL: [Form; 4] = [
        Form::Formula,
        Form::Recurrence,
        Form::Series,
        Form::ExponentialSeries,
    ];

    /// The words that ask for it.
    pub fn name(self) -> &'static str {
        match self {
            Form::Formula => "formula",
            Form::Recurrence => "recurrence",
            Form::Series => "series",
            Form::ExponentialSeries => "exponential series",
        }
    }
}

impl Finding {
    pub fn status(&self) -> &'static str {
        if self.is_proved { "proved" } else { "guessed" }
    }
}

impl Findings {
    /// What is printed. Where everything was asked for, each comment names the form.
    pub fn lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        if let Some(FirstTerms { start, values }) = &self.terms {
            let last = start + values.len() as i64 - 1;
            lines.push(Line {
                text: format!("[{}]", values.iter().join(", ")),
                comment: format!("{} = {start}..{last}", self.names.join(", ")),
            });
        }
        for finding in &self.found {
            let comment = match self.terms {
                Some(_) => format!("{}, {}", finding.form.name(), finding.comment),
                None => finding.comment.clone(),
            };
            let text = finding.text.clone();
            lines.push(Line { text, comment });
        }
        lines.extend(self.notes.iter().map(|note| Line {
            text: String::new(),
            comment: note.clone(),
        }));
        lines
    }

    pub fn text(&self) -> String {
        let whole = |line: Line| line.text.clone() + &line.after_text();
        self.lines().into_iter().map(whole).join("\n")
    }
}

impl Line {
    /// The comment as it is written.
    pub fn after_text(&self) -> String {
        let gap = if self.text.is_empty() { "" } else { "    " };
        format!("{gap}# {}", self.comment)
    }
}
