//! `x in S`, where it gives a name: in binders, filters, `tuples` and `for`.

use rustc_hash::FxHashSet;

use super::{Parse, Parser, with_stack_to_copy};
use crate::counting::fault::Fault;
use crate::diagnostic::Problem;
use crate::syntax::tree::{Binding, Expr, ExprKind, Name, Pattern};

/// Each name of `a, b in S` gets a copy of S, so nesting these would double the tree at every level.
const MAX_COPIED_TOKENS: usize = 1_000_000;

impl Parser<'_> {
    /// `a, b in S, c in T`. The names are declared as they come, so call it in a scope of its own.
    pub(super) fn bindings(&mut self, source: fn(&mut Self) -> Parse<Expr>) -> Parse<Vec<Binding>> {
        let is_ours = |parser: &Self| {
            parser.context.form.is_none() || parser.starts_binding(parser.position + 1)
        };
        let runs = self.separated_while(is_ours, |parser| parser.names_with_one_source(source))?;
        let bindings: Vec<Binding> = runs.into_iter().flatten().collect();
        let mut names = Vec::new();
        bindings
            .iter()
            .for_each(|binding| collect_names(&binding.pattern, &mut names));
        refuse_repeats(names)?;
        Ok(bindings)
    }

    fn names_with_one_source(
        &mut self,
        source: fn(&mut Self) -> Parse<Expr>,
    ) -> Parse<Vec<Binding>> {
        let patterns = self.separated(Self::pattern)?;
        self.expect("in")?;
        let (start, copied_before) = (self.position, self.copied);
        let source = source(self)?;
        patterns
            .iter()
            .for_each(|pattern| self.scope.declare_pattern(pattern));
        let copies = patterns.len() - 1;
        self.allow_copies(
            copies,
            self.position - start + self.copied - copied_before,
            &source,
        )?;
        let pairs = patterns
            .into_iter()
            .zip(std::iter::repeat_n(source, copies + 1));
        let bindings = || {
            pairs
                .map(|(pattern, source)| Binding { pattern, source })
                .collect()
        };
        Ok(if copies > 0 {
            with_stack_to_copy(bindings)
        } else {
            bindings()
        })
    }

    /// A long script earns more copies as it goes, so only nesting can reach the limit.
    fn allow_copies(&mut self, copies: usize, tokens: usize, source: &Expr) -> Parse<()> {
        let copied = self.copied.saturating_add(tokens.saturating_mul(copies));
        if copied > MAX_COPIED_TOKENS + 8 * self.position {
            let message = format!(
                "repeating this for each name would pass the limit of {MAX_COPIED_TOKENS} tokens"
            );
            return Err(Problem::at(
                source.span,
                &Fault::limit(message).with_help("name it with `let`"),
            ));
        }
        self.copied = copied;
        Ok(())
    }

    fn pattern(&mut self) -> Parse<Pattern> {
        let start = self.position;
        if !self.at("(") {
            return self.new_name().map(Pattern::Name);
        }
        let parts = self.bracketed(")", |parser| parser.separated(Self::pattern))?;
        Ok(<[_; 1]>::try_from(parts).map_or_else(
            |parts| Pattern::Parts(parts, self.span_from(start)),
            |[only]| only,
        ))
    }

    /// `x in L, y in M: EXPR`
    pub(super) fn bindings_and_body(&mut self) -> Parse<(Vec<Binding>, Box<Expr>)> {
        self.scoped(|parser| Ok((parser.bindings(Self::range)?, parser.body()?)))
    }

    /// `x in S: TEST`
    pub(super) fn filter(&mut self) -> Parse<ExprKind> {
        let pattern = self.pattern()?;
        self.expect("in")?;
        let source = self.range()?;
        let test = self.scoped(|parser| {
            parser.scope.declare_pattern(&pattern);
            parser.body()
        })?;
        Ok(ExprKind::Filter(Binding { pattern, source }.into(), test))
    }

    fn body(&mut self) -> Parse<Box<Expr>> {
        if !self.eat(":") {
            let mut problem = self.unexpected("`:`");
            problem.help.get_or_insert_with(|| {
                "a leading `x in L` names each entry, as in `count(x in L: x > 2)`; as a test it needs brackets".into()
            });
            return Err(problem);
        }
        self.expression().map(Box::new)
    }
}

fn collect_names<'p>(pattern: &'p Pattern, names: &mut Vec<&'p Name>) {
    match pattern {
        Pattern::Name(name) => names.push(name),
        Pattern::Parts(parts, _) => parts.iter().for_each(|part| collect_names(part, names)),
    }
}

/// Only `_`, the custom for a name that is not needed, may come twice.
pub(super) fn refuse_repeats<'n>(names: impl IntoIterator<Item = &'n Name>) -> Parse<()> {
    let mut seen = FxHashSet::default();
    match names
        .into_iter()
        .find(|name| !seen.insert(&name.text) && &*name.text != "_")
    {
        Some(name) => Err(Problem::error(
            name.span,
            format!("expected a new name, found `{}` again", name.text),
        )),
        None => Ok(()),
    }
}
