//! A worked solution: its steps, the methods that they use, and the formula that they lead to.

use itertools::Itertools;

use super::formula::{Formula, number, product, sum};
use super::method::{BASIC, BRUTE_FORCE, CASES, COMBINATIONS, INSPECTION, PRODUCT_RULE, include};
use super::sketch::Sketch;
use super::step::Step;

/// Reasons, and an expression whose value is the count.
#[derive(Clone, Debug)]
pub(crate) struct Derivation {
    /// The outermost comes first.
    pub methods: Vec<&'static str>,
    pub steps: Vec<Step>,
    pub formula: Formula,
    /// The other methods that give the same count, if those were looked for.
    pub rivals: Vec<&'static str>,
}

impl Derivation {
    pub fn new(method: &'static str, steps: impl Into<Vec<Step>>, formula: Formula) -> Derivation {
        Derivation {
            methods: vec![method],
            steps: steps.into(),
            formula,
            rivals: Vec::new(),
        }
    }

    pub fn one_step(
        method: &'static str,
        words: impl Into<String>,
        formula: Formula,
    ) -> Derivation {
        Derivation::new(method, [Step::gives(words, &formula)], formula)
    }

    /// The count is 0, for this reason.
    pub(super) fn impossible(words: impl Into<String>) -> Derivation {
        Derivation::one_step(INSPECTION, words, number(0))
    }

    /// A derivation from smaller ones, each under a few words that say what it counts.
    pub fn of_parts(
        method: &'static str,
        parts: Vec<(String, Derivation)>,
        formula: Formula,
    ) -> Derivation {
        let mut whole = Derivation::new(method, [], formula);
        for (words, part) in parts {
            whole.methods.extend(&part.methods);
            whole.steps.push(part.into_step(words));
        }
        whole
    }

    /// A product, with a step for each factor. One that leaves no choice needs no arithmetic.
    pub(super) fn multiplying(factors: impl IntoIterator<Item = (String, Formula)>) -> Derivation {
        let (sentences, factors): (Vec<String>, Vec<Formula>) = factors.into_iter().unzip();
        let choices = factors
            .iter()
            .filter(|factor| factor.text != "1")
            .collect_vec();
        let method = match &choices[..] {
            [only] if only.text.starts_with("C(") && !only.text.contains('*') => COMBINATIONS,
            _ => PRODUCT_RULE,
        };
        let mut steps = Vec::new();
        for (words, factor) in sentences.into_iter().zip(&factors) {
            if factor.text == "1" && factors.len() > 1 {
                steps.push(Step::says(words));
            } else {
                steps.push(Step::gives(words, factor));
            }
        }
        let closing = if choices.is_empty() {
            "That leaves just one way"
        } else {
            "Multiply"
        };
        Derivation::new(method, steps, product(factors)).concluding(closing)
    }

    /// A sum, with a row of a table for each term. A last column is added for the term. A table of
    /// one cell is a sentence.
    pub(super) fn tabulating(
        words: impl Into<String>,
        headings: &[&str],
        rows: Vec<(Vec<String>, Formula)>,
    ) -> Derivation {
        if let [(cells, ways)] = &rows[..]
            && let [case] = &cells[..]
        {
            let words = format!("{}. The only case is {case}", words.into());
            return Derivation::one_step(PRODUCT_RULE, words, ways.clone());
        }
        let cells = rows
            .iter()
            .map(|(cells, ways)| [&cells[..], &[ways.working()]].concat());
        let table = Step::says(words).with_table(headings.iter().chain(&["ways"]), cells);
        let total = sum(rows.into_iter().map(|(_, ways)| ways));
        Derivation::new(CASES, [table], total).concluding("The cases do not overlap, so add")
    }

    /// Puts a sentence before the steps, such as one that restates the question.
    pub fn prefaced(mut self, words: impl Into<String>) -> Derivation {
        self.steps.insert(0, Step::says(words));
        self
    }

    /// Draws a picture beside the first step.
    pub(super) fn sketched(mut self, sketch: Option<Sketch>) -> Derivation {
        if let Some(first) = self.steps.first_mut() {
            first.sketch = sketch;
        }
        self
    }

    /// Whether some part of it goes by this method.
    pub fn uses(&self, method: &str) -> bool {
        include(&self.methods, method)
    }

    /// Adds a step that goes on from this count to another.
    pub fn followed_by(
        mut self,
        words: impl Into<String>,
        next: impl FnOnce(Formula) -> Formula,
    ) -> Derivation {
        self.formula = next(self.formula);
        self.steps.push(Step::gives(words, &self.formula));
        self
    }

    /// Adds a step that puts the earlier results together, unless the last of them is the whole.
    pub fn concluding(mut self, words: &str) -> Derivation {
        let last_result = self.steps.iter().rev().find_map(Step::result);
        let is_said = last_result.is_some_and(|result| {
            *result == self.formula.working()
                || result.rsplit(" = ").next() == Some(&self.formula.summary())
        });
        if !is_said {
            self.steps.push(Step::sums_up(words, &self.formula));
        }
        self
    }

    /// Makes this the outermost method, and keeps the others inside it.
    pub fn under_method(mut self, method: &'static str) -> Derivation {
        self.methods.insert(0, method);
        self
    }

    /// Replaces the outermost method.
    pub(super) fn with_method(mut self, method: &'static str) -> Derivation {
        self.methods.splice(..1, [method]);
        self
    }

    /// The whole as one step under these words. A lone inner step joins their sentence, as do a few
    /// short remarks that lead up to it.
    pub fn into_step(self, words: String) -> Step {
        const LONGEST_PARAGRAPH: usize = 170;
        let sentences = self.steps.iter().map(|step| &step.words);
        let paragraph = [&words].into_iter().chain(sentences).join(". ");
        if let Some((last, earlier)) = self.steps.split_last()
            && last.steps.is_empty()
            && last.working.is_some()
            && earlier.iter().all(Step::is_remark)
            && (earlier.is_empty() || paragraph.len() <= LONGEST_PARAGRAPH)
        {
            return Step {
                words: paragraph,
                ..last.clone()
            };
        }
        Step {
            steps: self.steps,
            ..Step::gives(words, &self.formula)
        }
    }

    /// How many of its parts rest on trying, listing or counting, and not on reasons.
    pub fn brute_force_parts(&self) -> usize {
        let methods = self.methods.iter();
        methods
            .filter(|method| BRUTE_FORCE.contains(method))
            .count()
    }

    /// Whether no part of it rests on brute force.
    pub fn is_reasoned(&self) -> bool {
        self.brute_force_parts() == 0
    }

    /// The outermost method, and each inner one that is not too common to name.
    pub(super) fn notable_methods(&self) -> Vec<&'static str> {
        let outermost = self.methods.iter().take(1);
        let inner = self.methods.iter().skip(1);
        let notable = inner.filter(|method| !BASIC.contains(method));
        outermost.chain(notable).copied().unique().collect()
    }

    /// The name of the whole method, with up to two inner methods that are worth a mention.
    pub fn method(&self) -> String {
        let names = self.notable_methods();
        match names[..] {
            [outer, one, other, ..] => format!("{outer}, with {one} and {other}"),
            [outer, inner] => format!("{outer}, with {inner}"),
            _ => names.concat(),
        }
    }
}
