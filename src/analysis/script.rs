//! A text that has been parsed once, for all the questions that an editor asks about it.

use std::sync::OnceLock;

use super::meaning::Meanings;
use super::resolver;
use crate::diagnostic::{Problem, Span};
use crate::eval::Names;
use crate::session::Source;
use crate::syntax::names::{NameLog, names_after_let};
use crate::syntax::tree::{Name, Parameter, Statement, StatementKind};
use crate::syntax::{self, Token};

/// In tokens. A bracket that has been open for longer is taken to be a slip, so that it costs no
/// quadratic time.
const LONGEST_STATEMENT: usize = 300;

pub(crate) struct Script {
    pub(super) source: Source,
    /// What was bound before the text starts.
    pub(super) names: Names,
    pub(super) parts: Vec<Part>,
    /// The syntax errors and warnings.
    pub(super) problems: Vec<Problem>,
    name_log: NameLog,
    /// Worked out from the log when they are first asked for.
    meanings: OnceLock<Meanings>,
}

pub(super) enum Part {
    Sound(Statement),
    /// All that lies between two sound statements, if it has a syntax error.
    Broken {
        span: Span,
        defined: Vec<Name>,
    },
}

impl Script {
    pub fn new(text: &str, names: &Names) -> Script {
        let (parsed, name_log) = syntax::parse_with_names(text, &|name| names.is_bound(name));
        Script {
            source: Source::new(None, text),
            names: names.clone(),
            parts: parts_of(text, parsed.statements, &parsed.problems),
            problems: parsed.problems,
            name_log,
            meanings: OnceLock::new(),
        }
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    pub fn quote(&self, span: Span) -> &str {
        span.text_in(self.text())
    }

    pub(super) fn meanings(&self) -> &Meanings {
        let parts = self.parts.iter().map(Part::span);
        self.meanings
            .get_or_init(|| resolver::resolve(self.text(), &self.name_log, parts))
    }

    /// The statement that touches the offset, if it has no syntax error.
    pub fn statement_at(&self, offset: usize) -> Option<Span> {
        let over = self.parts.partition_point(|part| part.span().end < offset);
        self.parts[over..]
            .iter()
            .take_while(|part| part.span().start <= offset)
            .find(|part| part.is_sound())
            .map(Part::span)
    }

    /// The parts that are over before the cursor's statement, and a stretch of text that holds the
    /// whole of that statement.
    pub(super) fn around(&self, cursor: usize) -> (&[Part], Span) {
        let ended = self.parts.partition_point(|part| part.span().end <= cursor);
        let (before, after) = self.parts.split_at(ended);
        let last_over = before.iter().rposition(|part| self.is_over(part, cursor));
        let earlier = &before[..last_over.map_or(0, |last| last + 1)];
        let next = after
            .iter()
            .find(|part| part.is_sound() && part.span().start > cursor);
        let start = earlier.last().map_or(0, |part| part.span().end);
        let end = next.map_or(self.text().len(), |part| part.span().end);
        (earlier, Span::new(start, end))
    }

    /// Whether the part is a statement that nothing typed at the cursor can carry on.
    fn is_over(&self, part: &Part, cursor: usize) -> bool {
        if !part.is_sound() {
            return false;
        }
        let between = syntax::tokens_in(self.text(), Span::new(part.span().end, cursor));
        between.iter().any(|token| token.kind.is_terminator())
    }
}

impl Part {
    fn broken(text: &str, span: Span) -> Part {
        let defined = names_after_let(text, span);
        Part::Broken { span, defined }
    }

    pub fn span(&self) -> Span {
        match self {
            Part::Sound(Statement { span, .. }) | Part::Broken { span, .. } => *span,
        }
    }

    pub fn is_sound(&self) -> bool {
        matches!(self, Part::Sound(_))
    }

    /// The names that it binds with `let`.
    pub fn defined(&self) -> &[Name] {
        match self {
            Part::Sound(statement) => match &statement.kind {
                StatementKind::Let { name, .. } | StatementKind::Function { name, .. } => {
                    std::slice::from_ref(name)
                }
                StatementKind::Query { .. } | StatementKind::Assert { .. } => &[],
            },
            Part::Broken { defined, .. } => defined,
        }
    }

    /// The parameters of the function that it defines, if it is the sound definition of one.
    pub fn parameters(&self) -> Option<&[Parameter]> {
        let Part::Sound(statement) = self else {
            return None;
        };
        match &statement.kind {
            StatementKind::Function { parameters, .. } => Some(parameters),
            _ => None,
        }
    }
}

/// The statements in order, with a broken part in each gap between them that has an error.
fn parts_of(text: &str, statements: Vec<Statement>, problems: &[Problem]) -> Vec<Part> {
    let errors = problems.iter().filter(|problem| !problem.is_warning);
    let mut error_starts = errors.map(|error| error.span.start).peekable();
    let mut parts = Vec::with_capacity(statements.len());
    let mut done = 0;
    for statement in statements {
        let gap = Span::new(done, statement.span.start);
        let mut has_error = false;
        while error_starts.next_if(|&start| start < gap.end).is_some() {
            has_error = true;
        }
        if has_error {
            parts.push(Part::broken(text, gap));
        }
        done = statement.span.end;
        parts.push(Part::Sound(statement));
    }
    if error_starts.next().is_some() {
        parts.push(Part::broken(text, Span::new(done, text.len())));
    }
    parts
}

/// The tokens since the last line end or `;` that ends a statement.
pub(super) fn last_statement<'t>(text: &str, tokens: &'t [Token]) -> &'t [Token] {
    let mut start = 0;
    for (position, token) in tokens.iter().enumerate() {
        if !token.kind.is_terminator() {
            continue;
        }
        let so_far = tokens[start].span.to(token.span).text_in(text);
        if position - start > LONGEST_STATEMENT || !syntax::is_unfinished(so_far) {
            start = position + 1;
        }
    }
    &tokens[start..]
}
