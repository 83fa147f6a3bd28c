//! Dice as players write them, where that asks for more than the roll itself: `4d6kh3`, `1d20+5`.
//! Here a family is only the roll, and what is made of the dice is a measure.

use super::suggestions::{mistake, offer};
use crate::diagnostic::Problem;
use crate::syntax::parser::input::Input;

/// The verbs whose operand can only be a family, and the word that leads to that of the others.
const BEFORE_A_FAMILY: &[&str] = &["prob", "sample", "draw", "list", "trace", "of"];

impl<'a> Input<'a> {
    /// Refuses `4d6kh3`, `2d20kl1` and `4d6dl1`, at the number of dice.
    pub(in crate::syntax::parser) fn refuse_kept_dice(self) -> Result<(), Problem> {
        let word = self.next();
        if !self.is_number() || !word.is_unknown_word() || !word.touches_previous() {
            return Ok(());
        }
        let Some((roll, kept)) = kept_dice(self.text(), &word.text().to_lowercase()) else {
            return Ok(());
        };
        let message = "the dice that are kept are a measure of the roll, and no part of it";
        let help = format!(
            "write `dice {roll}`, and ask about `sum({kept})`, \
             as in `prob dice {roll} by sum({kept})`"
        );
        Err(Problem::error(self.span().to(word.span()), message).with_help(help))
    }

    /// Looks at the `+5` of `dice 1d20+5`, where the roll starts here and ends before `sign`. That
    /// adds to the number of rolls, so it is an error where a family is needed.
    pub(in crate::syntax::parser) fn check_modifier_of_roll(
        self,
        sign: Input<'a>,
    ) -> Result<(), Problem> {
        let modifier = sign.next();
        if !sign.is_any(&["+", "-"]) {
            return Ok(());
        }
        if sign.is("-") && modifier.next().digits_after("d").is_some() {
            return self.refuse_subtracted_dice(sign);
        }
        if !modifier.is_number() {
            return Ok(());
        }
        let roll = self.text_until(sign);
        let change = format!("{} {}", sign.text(), modifier.text());
        let span = sign.span().to(modifier.span());
        let message = format!("`{change}` changes how many rolls there are, and not their total");
        let help = format!(
            "put it in the measure, as in `prob dice {roll} where sum {change} >= 10` \
             or `mean sum {change} of dice {roll}`"
        );
        let has_clause = modifier.next().is_any(&["where", "given", "by"]);
        let is_under_verb = self.previous().previous().is_any(BEFORE_A_FAMILY);
        if is_under_verb || (has_clause && !self.context().in_condition) {
            return Err(Problem::error(span, message).with_help(help));
        }
        if sign.touches_previous() {
            self.report(Problem::warning(span, message).with_help(help));
        }
        Ok(())
    }

    /// Refuses `dice 2d6 - 1d4`, unless the user has bound the `d4`.
    fn refuse_subtracted_dice(self, minus: Input<'a>) -> Result<(), Problem> {
        if minus.next().next().is_bound() {
            return Ok(());
        }
        let message = "the dice of a roll are joined by `+`, whatever is done with them";
        let help = "subtract in the measure, as in `dice 1d6 + 1d4 by first - last`";
        let problem = Problem::error(minus.span(), message).with_help(help);
        Err(problem.with_fix(minus.span(), "+"))
    }

    /// The error for `roll 2d6`, at the token after the word.
    pub(super) fn roll_in_other_words(self) -> Option<Problem> {
        let word = self.previous();
        let is_die = |here: Input| here.digits_after("d").is_some();
        let starts_roll = is_die(self) || (self.is_number() && is_die(self.next()));
        if !starts_roll || !word.is_any(&["roll", "rolls", "throw", "die"]) || word.is_bound() {
            return None;
        }
        let message = "a roll needs the word `dice`";
        if !word.starts_statement() {
            return Some(mistake(word.span(), message, ["dice".to_owned()]));
        }
        let spellings = ["dice", "sample dice"].map(str::to_owned);
        let problem = offer(Problem::error(word.span(), message), word.span(), spellings);
        let roll = self.text_until(self.statement_end());
        Some(problem.with_help(format!(
            "`dice {roll}` counts the rolls, and `sample dice {roll}` makes one"
        )))
    }
}

/// The plain roll and the dice that are kept, for a number and a word such as `d6kh3`.
fn kept_dice(dice: &str, word: &str) -> Option<(String, String)> {
    let is_digit = |character: char| character.is_ascii_digit();
    let after_letter = word.strip_prefix('d')?;
    let (sides, rule) = after_letter.split_at(after_letter.find(|next| !is_digit(next))?);
    let (code, digits) = rule.split_at(rule.find(is_digit).unwrap_or(rule.len()));
    let named: u64 = match digits {
        "" => 1,
        _ => digits.parse().ok()?,
    };
    let others = dice.parse::<u64>().ok()?.saturating_sub(named);
    let kept = match code {
        _ if sides.is_empty() => return None,
        "k" | "kh" => format!("highest({named})"),
        "kl" => format!("lowest({named})"),
        "d" | "dl" => format!("highest({others})"),
        "dh" => format!("lowest({others})"),
        _ => return None,
    };
    Some((format!("{dice}d{sides}"), kept))
}
