//! Recursive descent over the tokens. It never goes back, and it notes each word that it tries, which is how errors and
//! completion know what could have stood at a place.

mod bindings;
mod boards;
mod brackets;
mod completion;
mod expressions;
mod families;
mod lookahead;
mod mistakes;
mod operands;
mod scope;
mod statements;
mod unexpected;
mod verbs;

pub(crate) use completion::{Expected, expected_at};

use super::layout::{Layout, Unclosed};
use super::lexer::{Token, TokenKind, tokens};
use super::tree::{Expr, ExprKind, Statement};
use crate::builtins::{self, Builtin, Category};
use crate::counting::budget;
use crate::counting::fault::Fault;
use crate::diagnostic::{Problem, Span};
use scope::Scope;

const MAX_NESTING: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct Parsed {
    /// The statements that have no error.
    pub statements: Vec<Statement>,
    /// The warnings, and one error for each other statement.
    pub problems: Vec<Problem>,
}

/// Reads a script. `is_bound` says which names earlier input bound with `let`.
pub(crate) fn parse(source: &str, is_bound: &dyn Fn(&str) -> bool) -> Parsed {
    let layout = Layout::new(source, &tokens(source), Unclosed::StopsAtLineEnd);
    let mut parser = Parser::new(source, layout, is_bound);
    let statements = parser.script();
    Parsed {
        statements,
        problems: parser.problems,
    }
}

type Parse<T> = Result<T, Problem>;

struct Parser<'a> {
    source: &'a str,
    layout: Layout,
    position: usize,
    statement_start: usize,
    /// The words and signs that were tried at `position`.
    tried: Vec<&'static str>,
    scope: Scope<'a>,
    context: Context,
    depth: usize,
    /// How deep the operand at hand reaches. A postfix operator pushes all of it one level down.
    deepest: usize,
    /// How many tokens' worth of tree has been copied, for names that share a source.
    copied: usize,
    problems: Vec<Problem>,
    /// The position of the token that stands for the cursor, which matches nothing.
    cursor: Option<usize>,
    at_cursor: Option<Expected>,
}

/// What surrounds the text being read.
#[derive(Clone, Copy, Default)]
struct Context {
    stance: Stance,
    in_brackets: bool,
    /// The text speaks of one member, as after `where` or `by`.
    in_condition: bool,
    /// Boxes may have names such as `C1`, which the parser cannot know.
    among_boxes: bool,
    /// The family or verb whose own words are being read.
    form: Option<&'static Builtin>,
    /// Where the nearest family starts.
    family_start: usize,
}

/// Who owns a clause, such as `where` or `limit`, that comes next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stance {
    /// Whatever stands before it.
    #[default]
    Free,
    /// A family that is spelt out here, or else one further out.
    Enclosed,
    /// The family whose argument starts at this position. No other may start here.
    Argument(usize),
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, layout: Layout, is_bound: &'a dyn Fn(&str) -> bool) -> Parser<'a> {
        Parser {
            source,
            layout,
            position: 0,
            statement_start: 0,
            tried: Vec::new(),
            scope: Scope::new(is_bound),
            context: Context::default(),
            depth: 0,
            deepest: 0,
            copied: 0,
            problems: Vec::new(),
            cursor: None,
            at_cursor: None,
        }
    }

    /// Outside the text, every token is the end of a statement.
    fn token(&self, position: usize) -> Token {
        let span = Span {
            start: self.source.len(),
            end: self.source.len(),
        };
        self.layout.tokens.get(position).copied().unwrap_or(Token {
            kind: TokenKind::LineEnd,
            span,
        })
    }

    fn current(&self) -> Token {
        self.token(self.position)
    }

    fn previous(&self) -> Token {
        self.token(self.position.wrapping_sub(1))
    }

    fn text(&self, position: usize) -> &'a str {
        self.token(position).text(self.source)
    }

    fn quote(&self, span: Span) -> &'a str {
        self.source.get(span.start..span.end).unwrap_or_default()
    }

    /// Whether the token is this sign or word.
    #[inline]
    fn is(&self, position: usize, wanted: &str) -> bool {
        self.layout
            .tokens
            .get(position)
            .is_some_and(|token| token.is(wanted, self.source))
    }

    fn advance(&mut self) -> Span {
        self.position += 1;
        self.tried.clear();
        self.previous().span
    }

    /// Whether this sign or word comes next. Either way, it is noted as something that could.
    #[inline]
    fn at(&mut self, wanted: &'static str) -> bool {
        self.tried.push(wanted);
        if self.cursor.is_some() {
            self.watch_for_cursor();
        }
        self.is(self.position, wanted)
    }

    fn eat(&mut self, wanted: &'static str) -> bool {
        let found = self.at(wanted);
        if found {
            self.advance();
        }
        found
    }

    /// Takes a word, or another spelling of it that is never offered.
    fn eat_either(&mut self, wanted: &'static str, alias: &str) -> bool {
        let found = self.at(wanted) || self.is(self.position, alias);
        if found {
            self.advance();
        }
        found
    }

    fn eat_one_of<T: Copy>(&mut self, choices: &[(&'static str, T)]) -> Option<T> {
        choices
            .iter()
            .find(|(wanted, _)| self.eat(wanted))
            .map(|&(_, meaning)| meaning)
    }

    /// Takes any built-in of a category that suits the family.
    fn eat_builtin(&mut self, category: Category, family: &str) -> Option<&'static Builtin> {
        builtins::of_category(category).find(|row| row.fits(family) && self.eat(row.name))
    }

    fn expect(&mut self, wanted: &'static str) -> Parse<()> {
        if self.eat(wanted) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{wanted}`")))
        }
    }

    /// Reads a part if its word comes next.
    fn after<T>(
        &mut self,
        word: &'static str,
        part: impl FnOnce(&mut Self) -> Parse<T>,
    ) -> Parse<Option<T>> {
        self.eat(word).then(|| part(self)).transpose()
    }

    /// From the token at `start` to the last one taken.
    fn span_from(&self, start: usize) -> Span {
        self.token(start).span.to(self.previous().span)
    }

    fn finish(&self, start: usize, kind: ExprKind) -> Expr {
        Expr {
            kind,
            span: self.span_from(start),
        }
    }

    fn within<T>(&mut self, context: Context, part: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = part(self);
        self.context = outer;
        result
    }

    fn with_stance<T>(&mut self, stance: Stance, part: impl FnOnce(&mut Self) -> T) -> T {
        self.within(
            Context {
                stance,
                ..self.context
            },
            part,
        )
    }

    /// Reads a part one level down. Every recursion passes through here.
    fn nested<T>(&mut self, part: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.reach(self.depth + 1)?;
        self.depth += 1;
        let result = budget::deeper(|| part(self));
        self.depth -= 1;
        result
    }

    fn reach(&mut self, depth: usize) -> Parse<()> {
        if depth > MAX_NESTING {
            let fault = Fault::limit(format!(
                "this is nested deeper than the limit of {MAX_NESTING} levels"
            ));
            return Err(Problem::at(
                self.current().span,
                &fault.with_help("name the inner parts with `let`"),
            ));
        }
        self.deepest = self.deepest.max(depth);
        Ok(())
    }
}

/// Runs work that copies trees. `Clone` recurses without asking for stack, so it needs enough for the deepest at once.
fn with_stack_to_copy<T>(work: impl FnOnce() -> T) -> T {
    crate::host::with_stack(4 << 20, work)
}
