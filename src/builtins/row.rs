//! One row of the table of built-ins, and how one is written.

/// One use of a word.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Builtin {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub category: Category,
    /// How it is written. Optional parts are in square brackets, and ` | ` parts the forms.
    pub signature: &'static str,
    /// One sentence.
    pub help: &'static str,
    /// A script of one line that runs at once.
    pub example: &'static str,
    /// The families that it is for, or none if it suits them all.
    pub families: &'static [&'static str],
    /// What completion inserts, with each hole to fill in angle brackets: `choose <k> of <S>`.
    pub snippet: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Category {
    Statement,
    Family,
    Verb,
    Clause,
    Symmetry,
    /// A word that joins expressions, such as `and` or `divides`.
    Operator,
    Function,
    Measure,
    Binder,
    Kind,
    /// What moves along a path or a tour.
    Piece,
    /// What `place` and `tilings` put on a board.
    Placed,
    Constant,
}

impl Builtin {
    /// The name, then the aliases.
    pub fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// Whether it means anything for the family of this name.
    pub(super) fn fits(&self, family: &str) -> bool {
        self.families.is_empty() || self.families.contains(&family)
    }

    /// The row with these aliases.
    pub(super) const fn also(self, aliases: &'static [&'static str]) -> Builtin {
        Builtin { aliases, ..self }
    }

    /// The row, for these families alone.
    pub(super) const fn only(self, families: &'static [&'static str]) -> Builtin {
        Builtin { families, ..self }
    }

    /// The row with this snippet.
    pub(super) const fn inserts(self, snippet: &'static str) -> Builtin {
        Builtin { snippet, ..self }
    }
}

impl Category {
    /// The category in the singular, to show beside a name.
    pub fn label(self) -> &'static str {
        match self {
            Category::Statement => "statement",
            Category::Family => "family",
            Category::Verb => "verb",
            Category::Clause => "clause",
            Category::Symmetry => "symmetry",
            Category::Operator => "operator",
            Category::Function => "function",
            Category::Measure => "measure",
            Category::Binder => "binder",
            Category::Kind => "kind",
            Category::Piece => "piece",
            Category::Placed => "piece to place",
            Category::Constant => "constant",
        }
    }

    /// A row of this category, which has no aliases, suits every family and inserts its name.
    pub(super) const fn row(
        self,
        name: &'static str,
        signature: &'static str,
        help: &'static str,
        example: &'static str,
    ) -> Builtin {
        Builtin {
            name,
            aliases: &[],
            category: self,
            signature,
            help,
            example,
            families: &[],
            snippet: name,
        }
    }
}
