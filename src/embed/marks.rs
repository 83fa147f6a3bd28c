//! Colours and problems on a text, at the offsets that JavaScript uses: UTF-16 code units.

use serde::Serialize;

use crate::analysis::{Class, Script, fix_title};
use crate::builtins::Category;
use crate::diagnostic::{Problem, Span};
use crate::eval::Names;

/// A page has no flags, so this much of a problem's help does not apply.
const ADVICE_ON_FLAGS: &str = ", or raise the limit with --";

#[derive(Clone, Copy, Serialize)]
pub(super) struct Range {
    from: usize,
    to: usize,
}

#[derive(Serialize)]
pub(super) struct Token {
    #[serde(flatten)]
    range: Range,
    class: &'static str,
}

/// A text with its colours.
#[derive(Serialize)]
pub(super) struct Code {
    text: String,
    tokens: Vec<Token>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Notice {
    #[serde(flatten)]
    range: Range,
    is_warning: bool,
    message: String,
    help: Option<String>,
    fixes: Vec<Change>,
}

#[derive(Serialize)]
struct Change {
    #[serde(flatten)]
    range: Range,
    insert: String,
    title: String,
}

/// Converts the offsets of a text that stands at some place in a script.
pub(super) struct Ruler<'a> {
    text: &'a str,
    /// Where the text starts in the script, in bytes.
    start: usize,
    /// For each byte of the text and for its end, how many code units come before its character.
    units: Vec<usize>,
}

impl Code {
    pub fn of(text: &str, names: &Names) -> Code {
        Code {
            text: text.to_owned(),
            tokens: Ruler::new(text, 0).tokens(&Script::new(text, names)),
        }
    }
}

impl Ruler<'_> {
    pub fn new(text: &str, start: usize) -> Ruler<'_> {
        let mut units = Vec::with_capacity(text.len() + 1);
        let mut before = 0;
        for letter in text.chars() {
            units.extend(std::iter::repeat_n(before, letter.len_utf8()));
            before += letter.len_utf16();
        }
        units.push(before);
        Ruler { text, start, units }
    }

    /// The script's byte for one of the text's code units.
    pub fn byte(&self, unit: usize) -> usize {
        let byte = self.units.partition_point(|before| *before < unit);
        self.start + byte.min(self.text.len())
    }

    /// The text's code unit for one of the script's bytes, or the nearer of the text's ends.
    pub fn unit(&self, byte: usize) -> usize {
        self.units[byte.saturating_sub(self.start).min(self.text.len())]
    }

    pub fn range(&self, span: Span) -> Range {
        Range {
            from: self.unit(span.start),
            to: self.unit(span.end),
        }
    }

    /// The script's coloured tokens that lie in the text.
    pub fn tokens(&self, script: &Script) -> Vec<Token> {
        let tokens = script.highlight().into_iter();
        let within = tokens.filter(|(span, _)| span.start >= self.start);
        let token = |(span, class): (Span, Class)| {
            Some(Token {
                range: self.range(span),
                class: name_of(class)?,
            })
        };
        within.filter_map(token).collect()
    }

    /// The script's problems that lie in the text.
    pub fn notices(&self, problems: &[Problem]) -> Vec<Notice> {
        let within = problems.iter().filter(|one| one.span.start >= self.start);
        within.map(|problem| self.notice(problem)).collect()
    }

    fn notice(&self, problem: &Problem) -> Notice {
        let help = problem.help.as_deref();
        let help = help.and_then(|help| help.split(ADVICE_ON_FLAGS).next());
        let changes = problem.fixes.iter().map(|fix| Change {
            range: self.range(fix.span),
            insert: fix.text.clone(),
            title: fix_title(self.quote(fix.span), &fix.text),
        });
        Notice {
            range: self.range(problem.span),
            is_warning: problem.is_warning,
            message: problem.message.clone(),
            help: help.map(str::to_owned),
            fixes: changes.collect(),
        }
    }

    fn quote(&self, span: Span) -> &str {
        let start = span.start.saturating_sub(self.start);
        Span::new(start, span.end.saturating_sub(self.start)).text_in(self.text)
    }
}

fn name_of(class: Class) -> Option<&'static str> {
    match class {
        Class::Keyword => Some("keyword"),
        Class::Builtin(Category::Family) => Some("family"),
        Class::Builtin(_) => Some("builtin"),
        Class::Number => Some("number"),
        Class::Text => Some("text"),
        Class::Comment => Some("comment"),
        Class::Defined(_) | Class::Other => None,
    }
}
