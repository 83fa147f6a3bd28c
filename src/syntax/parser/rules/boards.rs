//! The families on boards, with their pieces, squares and clauses.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cond, opt, value};
use nom::multi::separated_list1;
use nom::sequence::{preceded, separated_pair, terminated};

use super::sizes::{argument, arrow, is_times, size};
use crate::builtins::{self, Category, FamilyWord};
use crate::diagnostic::Problem;
use crate::syntax::parser::combinators::{
    comma_before, expect, required, spanned, when, word, word_or_alias,
};
use crate::syntax::parser::errors::slip_for;
use crate::syntax::parser::input::Input;
use crate::syntax::parser::nesting::bracketed;
use crate::syntax::parser::stop::{Parse, Rule, no_match};
use crate::syntax::tree::{Board, Expr, Extent, Length, Name, Operand, Piece};

/// `[ piece ] [ "from" ] end arrow end [ board ] [ avoid ] [ via ] [ length ]`. With no piece, a graph
/// takes the place of the board in the text, and of the piece among the operands.
pub(super) fn paths(input: Input<'_>) -> Parse<'_, Vec<Operand>> {
    // The user's own `from` is the first square, unless a square follows it.
    let is_keyword = |from: Input| !from.is_bound() || from.next().starts_operand();
    let start = preceded(opt(when(is_keyword, word("from"))), end);
    let piece = cond(!is_on_graph(input), piece);
    let clause = if is_on_graph(input) {
        graph_path_clause
    } else {
        path_clause
    };
    let clauses = in_any_order(clause, &["on", "via", "within", "any"]);
    let (rest, (piece, start, finish, mut clauses)) =
        (piece, start, preceded(arrow, end), clauses).parse(input)?;
    let operands = vec![
        clauses.piece_or_graph(piece, rest)?,
        start,
        finish,
        Operand::Board(clauses.board),
        Operand::Squares(clauses.via),
        Operand::Length(clauses.length),
    ];
    Ok((rest, operands))
}

/// `[ piece ] [ "from" square ] [ board ] [ avoid ] [ "closed" ]`
pub(super) fn tours(input: Input<'_>) -> Parse<'_, Vec<Operand>> {
    let piece = cond(!is_on_graph(input), piece);
    let clause = if is_on_graph(input) {
        graph_tour_clause
    } else {
        tour_clause
    };
    let clauses = in_any_order(clause, &["on", "from", "closed"]);
    let (rest, (piece, mut clauses)) = (piece, clauses).parse(input)?;
    let operands = vec![
        clauses.piece_or_graph(piece, rest)?,
        clauses.from.map_or(Operand::Absent, Operand::Square),
        Operand::Board(clauses.board),
        Operand::Flag(clauses.is_closed),
    ];
    Ok((rest, operands))
}

/// Whether a path or a tour has no piece, and its `on` is followed by no board.
fn is_on_graph(input: Input) -> bool {
    let is_piece = names_of(Category::Piece, FamilyWord::Paths).any(|piece| input.is(piece));
    if is_piece && !input.next().is("->") {
        return false;
    }
    let on = input
        .rest_of_level()
        .take_while(|here| !here.is(";"))
        .find(|here| here.is("on"));
    on.map(Input::next).is_some_and(|extent| {
        let is_plane = extent.is("plane") && !extent.is_bound();
        !is_plane && !extent.is_number() && !is_times(extent.past())
    })
}

/// `[ range ] placed [ board ] [ avoid ]`
pub(super) fn place(input: Input<'_>) -> Parse<'_, Vec<Operand>> {
    input.note_tried(names_of(Category::Placed, FamilyWord::Place));
    let number = cond(starts_number_of_pieces(input), argument)
        .map(|number| number.map_or(Operand::Absent, Operand::Value));
    let placed = builtin(Category::Placed, FamilyWord::Place);
    (number, required("pieces such as `queens`", placed), board)
        .map(|(number, pieces, board)| vec![number, Operand::Word(pieces), board])
        .parse(input)
}

/// Whether `place` is followed by how many pieces there are, and not at once by what they are.
fn starts_number_of_pieces(input: Input) -> bool {
    let next = input.next();
    let starts_arithmetic = input.is_bound() && next.is_any(&["+", "-", "*", "/", "^", "[", "("]);
    !could_be_pieces(input) || could_be_pieces(next) || starts_arithmetic
}

/// Whether the token is a word such as `queens`, or a slip for one that is not the user's name.
fn could_be_pieces(input: Input) -> bool {
    let meant = slip_for(input.text(), names_of(Category::Placed, FamilyWord::Place));
    meant.is_some_and(|pieces| input.is(pieces) || !input.is_bound())
}

/// `( "dominoes" | "trominoes" | … | range ) [ board ] [ avoid ]`
pub(super) fn tilings(input: Input<'_>) -> Parse<'_, Vec<Operand>> {
    let is_users = |input: Input| {
        let is_drawn = input.starts_operand() && !input.is_word() && !input.is_cursor();
        is_drawn || input.is_bound() && !input.is("dominoes")
    };
    let own = when(is_users, argument).map(Operand::Items);
    let named = builtin(Category::Placed, FamilyWord::Tilings).map(Operand::Word);
    let tiles = required(
        "`dominoes`, or tiles such as `{\"#\", \"##/#.\"}`",
        alt((own, named)),
    );
    (tiles, board)
        .map(|(tiles, board)| vec![tiles, board])
        .parse(input)
}

/// The built-ins of a category that suit a family.
fn names_of(category: Category, family: FamilyWord) -> impl Iterator<Item = &'static str> {
    builtins::of_category(category)
        .filter(move |row| row.suits(family))
        .map(|row| row.name)
}

/// Any built-in of a category that suits a family, as its name in the table.
fn builtin<'a>(category: Category, family: FamilyWord) -> impl Rule<'a, Name> {
    move |input: Input<'a>| {
        input.note_tried(names_of(category, family));
        let Some(name) = names_of(category, family).find(|name| input.is(name)) else {
            return no_match();
        };
        let name = Name {
            text: name.into(),
            span: input.span(),
        };
        Ok((input.next(), name))
    }
}

/// `"king" | "knight" | … | "leaper" "(" range "," range ")" | "steps" postfixed`
fn piece(input: Input<'_>) -> Parse<'_, Piece> {
    let name = builtin(Category::Piece, FamilyWord::Paths);
    let (rest, name) = required("a piece such as `king`", name).parse(input)?;
    match &*name.text {
        "leaper" => required("a jump such as `(1, 3)`", jump).parse(rest),
        "steps" => Input::postfixed.map(Piece::Steps).parse(rest),
        _ => Ok((rest, Piece::Named(name))),
    }
}

/// `"(" range "," range ")"`
fn jump(input: Input<'_>) -> Parse<'_, Piece> {
    let sides = separated_pair(Input::expression, expect(","), Input::expression);
    bracketed("(", sides, ")")
        .map(|(one_way, other_way)| Piece::Leaper(one_way, other_way))
        .parse(input)
}

/// `"anywhere" | square`
fn end(input: Input<'_>) -> Parse<'_, Operand> {
    let anywhere = when(|input| !input.is_bound(), word("anywhere"));
    alt((
        value(Operand::Absent, anywhere),
        square.map(Operand::Square),
    ))
    .parse(input)
}

fn square(input: Input<'_>) -> Parse<'_, Expr> {
    let square = when(Input::starts_operand, argument);
    required("a square such as `a4` or `(1, 4)`", square).parse(input)
}

/// The clauses that have been read so far.
#[derive(Default)]
struct Clauses {
    board: Board,
    graph: Option<Expr>,
    via: Vec<Expr>,
    length: Length,
    from: Option<Expr>,
    is_closed: bool,
}

enum Clause {
    On(Extent),
    Graph(Expr),
    Avoid(Vec<Expr>),
    Via(Vec<Expr>),
    Length(Length),
    From(Expr),
    Closed,
}

impl Clauses {
    /// The first operand of a path or a tour whose clauses end at `rest`.
    fn piece_or_graph(&mut self, piece: Option<Piece>, rest: Input) -> Result<Operand, Problem> {
        let graph = self.graph.take().map(Operand::Value);
        let operand = piece.map(Operand::Piece).or(graph);
        operand.ok_or_else(|| rest.unexpected("`on` and a graph"))
    }

    fn add(&mut self, clause: Clause) {
        match clause {
            Clause::On(extent) => self.board.extent = Some(extent),
            Clause::Graph(graph) => self.graph = Some(graph),
            Clause::Avoid(squares) => self.board.avoid.extend(squares),
            Clause::Via(squares) => self.via = squares,
            Clause::Length(length) => self.length = length,
            Clause::From(square) => self.from = Some(square),
            Clause::Closed => self.is_closed = true,
        }
    }
}

/// `{ clause }`, where the rule `clause` is told which have been seen. A second clause that starts
/// with a word of `only_once` is an error.
fn in_any_order<'a>(
    clause: fn(&Clauses, Input<'a>) -> Parse<'a, Clause>,
    only_once: &'static [&'static str],
) -> impl Rule<'a, Clauses> {
    move |mut input: Input<'a>| {
        let mut seen = Clauses::default();
        loop {
            let (rest, Some(next)) = opt(|input| clause(&seen, input)).parse(input)? else {
                break;
            };
            seen.add(next);
            input = rest;
        }
        if input.is_any(only_once) {
            let word = input.text();
            let message = format!("expected each kind of clause once, found another in `{word}`");
            return Err(Problem::error(input.span(), message).into());
        }
        Ok((input, seen))
    }
}

/// `via | length | board | avoid`
fn path_clause<'a>(seen: &Clauses, input: Input<'a>) -> Parse<'a, Clause> {
    alt((
        when(|_| seen.via.is_empty(), via.map(Clause::Via)),
        when(
            |_| seen.length == Length::Shortest,
            length.map(Clause::Length),
        ),
        |input| board_clause(seen, input),
    ))
    .parse(input)
}

/// `"from" square | "closed" | board | avoid`
fn tour_clause<'a>(seen: &Clauses, input: Input<'a>) -> Parse<'a, Clause> {
    let from = preceded(word("from"), square).map(Clause::From);
    let closed = word("closed").map(|()| Clause::Closed);
    alt((
        when(|_| seen.from.is_none(), from),
        when(|_| !seen.is_closed, closed),
        |input| board_clause(seen, input),
    ))
    .parse(input)
}

fn graph_path_clause<'a>(seen: &Clauses, input: Input<'a>) -> Parse<'a, Clause> {
    on_graph_or(path_clause, seen, input)
}

fn graph_tour_clause<'a>(seen: &Clauses, input: Input<'a>) -> Parse<'a, Clause> {
    on_graph_or(tour_clause, seen, input)
}

/// `"on" range`, or any other clause that the rule `other` reads.
fn on_graph_or<'a>(
    other: fn(&Clauses, Input<'a>) -> Parse<'a, Clause>,
    seen: &Clauses,
    input: Input<'a>,
) -> Parse<'a, Clause> {
    let on = preceded(word("on"), argument).map(Clause::Graph);
    alt((
        when(|_| seen.graph.is_none(), on),
        when(|input| !input.is("on"), |input| other(seen, input)),
    ))
    .parse(input)
}

/// `[ "on" extent ] [ avoid ]`, in either order.
fn board(input: Input<'_>) -> Parse<'_, Operand> {
    in_any_order(board_clause, &["on"])
        .map(|clauses| Operand::Board(clauses.board))
        .parse(input)
}

/// `"on" extent | "avoid" square { "," square }`. A second `avoid` is taken but not offered.
fn board_clause<'a>(seen: &Clauses, input: Input<'a>) -> Parse<'a, Clause> {
    let on = preceded(word("on"), extent).map(Clause::On);
    let squares = separated_list1(comma_before(|_| false), square);
    let avoid = preceded(word("avoid"), squares).map(Clause::Avoid);
    alt((
        when(|_| seen.board.extent.is_none(), on),
        when(
            |input| seen.board.avoid.is_empty() || input.is("avoid"),
            avoid,
        ),
    ))
    .parse(input)
}

/// `"plane" | size`
fn extent(input: Input<'_>) -> Parse<'_, Extent> {
    let plane = spanned(word("plane")).map(|((), span)| Extent::Plane(span));
    let sized = size.map(|(width, height)| Extent::Sized { width, height });
    alt((when(may_be_plane, plane), sized)).parse(input)
}

/// `plane` is offered only for paths, and in `plane x 3` it is a name.
fn may_be_plane(input: Input) -> bool {
    let is_path = input.context().form == Some(FamilyWord::Paths.row());
    (is_path || input.is("plane")) && !is_times(input.next())
}

/// `"via" square { "," square }`
fn via(input: Input<'_>) -> Parse<'_, Vec<Expr>> {
    let may_be_square =
        |input: Input| input.is("(") || (input.is_name() && input.leading_keyword().is_none());
    preceded(
        word("via"),
        separated_list1(comma_before(may_be_square), square),
    )
    .parse(input)
}

/// `"in" moves | "within" moves | "any" "length"`
fn length(input: Input<'_>) -> Parse<'_, Length> {
    alt((
        preceded(word("in"), moves).map(Length::Exactly),
        preceded(word("within"), moves).map(Length::Within),
        value(Length::Any, (word("any"), expect("length"))),
    ))
    .parse(input)
}

/// `range ( "moves" | "move" )`
fn moves(input: Input<'_>) -> Parse<'_, Expr> {
    let unit = required("`moves`", word_or_alias("moves", "move"));
    terminated(argument, unit).parse(input)
}
