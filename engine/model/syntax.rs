//! Reading the strings of a rule file with `grammar/pattern.pest`, and resolving the names in their formulas.

use std::ops::Range;

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::{Pair, Pairs};

use super::{
    Attribute, Catalog, CompassPoint, Expression, Geometry, Kind, LARGEST_NUMBER, Operand, Operation,
};
use crate::diagnostic::{did_you_mean, listed, quoted};

/// The most bytes in such a string, and the most brackets. They bound the depth of the recursion.
const LONGEST: usize = 500;
const MOST_BRACKETS: usize = 24;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/pattern.pest"]
struct PatternGrammar;

/// A mistake, and its place in the string that has it.
#[derive(Clone, Debug)]
pub(crate) struct Slip {
    pub text: String,
    pub range: Range<usize>,
    pub message: String,
}

impl Slip {
    pub fn at(pair: &Pair<Rule>, message: impl Into<String>) -> Self {
        let start = pair.as_span().start();
        let range = start..start + pair.as_str().trim_end().len();
        Self { text: pair.get_input().into(), range, message: message.into() }
    }

    pub fn in_whole(text: &str, message: impl Into<String>) -> Self {
        Self { text: text.into(), range: 0..text.len(), message: message.into() }
    }
}

pub(crate) fn parse(rule: Rule, text: &str) -> Result<Pairs<'_, Rule>, Slip> {
    if text.len() > LONGEST || text.matches('(').count() > MOST_BRACKETS {
        let message =
            format!("this is too long: the limit is {LONGEST} bytes, with {MOST_BRACKETS} brackets");
        return Err(Slip::in_whole(text, message));
    }
    PatternGrammar::parse(rule, text).map_err(|error| {
        let (InputLocation::Pos(start) | InputLocation::Span((start, _))) = error.location;
        let wants = |rule| matches!(&error.variant, ErrorVariant::ParsingError { positives, .. } if positives.contains(&rule));
        let unclosed = [('(', ")"), ('[', "]")]
            .into_iter()
            .find(|&(open, close)| text[..start].matches(open).count() > text.matches(close).count());
        let message = match unclosed {
            _ if wants(Rule::clause) || wants(Rule::number) => "a number, a name or a $variable belongs here".into(),
            _ if wants(Rule::term) || wants(Rule::word) => "a name or a $variable belongs here".into(),
            _ if wants(Rule::identifier) => "a name of letters, digits and _ belongs here".into(),
            Some((_, close)) => format!("a `{close}` is missing"),
            None if wants(Rule::operator) => "an operator such as = or +, or a comma, belongs here".into(),
            None => "this has no meaning here".to_owned(),
        };
        let end = start + text[start..].chars().next().map_or(0, char::len_utf8);
        Slip { text: text.into(), range: start..end, message }
    })
}

/// What the names in a formula may stand for.
#[derive(Clone, Copy)]
pub(crate) struct Glossary<'a> {
    pub catalog: &'a Catalog,
    pub geometry: Geometry,
    /// The kinds whose attributes a bare name is.
    pub own: &'a [Kind],
    /// A second thing: a word that may stand before its attributes' names, and its kinds.
    pub other: Option<(&'a str, &'a [Kind])>,
    /// Whether it is played, so that the level's numbers and a direction are known.
    pub is_played: bool,
    pub is_gap: bool,
}

/// Each operator's words, from the loosest to the tightest.
const LEVELS: [&[&str]; 5] =
    [&["or"], &["and"], &["=", "==", "!=", "<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];
const TURNS: [&str; 4] = ["forward", "turn_right", "back", "turn_left"];

impl<'a> Glossary<'a> {
    pub fn new(catalog: &'a Catalog, geometry: Geometry, own: &'a [Kind]) -> Self {
        Self { catalog, geometry, own, other: None, is_played: true, is_gap: false }
    }

    /// Reads a `clause` of the grammar. `variables` has the names of those met so far, and gains the new ones.
    pub fn expression(&self, clause: Pair<Rule>, variables: &mut Vec<String>) -> Result<Expression, Slip> {
        self.climb(&clause.into_inner().collect::<Vec<_>>(), 0, variables)
    }

    /// Splits at the last of the loosest operators.
    fn climb(
        &self,
        parts: &[Pair<Rule>],
        level: usize,
        variables: &mut Vec<String>,
    ) -> Result<Expression, Slip> {
        let Some(words) = LEVELS.get(level) else {
            let (operand, signs) = parts.split_last().expect("the grammar ends each part in an operand");
            let negated = |it, _| Expression::apply(Operation::Subtract, Expression::Constant(0), it);
            return Ok(signs.iter().fold(self.operand(operand.clone(), variables)?, negated));
        };
        let Some(at) =
            parts.iter().rposition(|it| it.as_rule() == Rule::operator && words.contains(&it.as_str()))
        else {
            return self.climb(parts, level + 1, variables);
        };
        let (left, right) = (
            self.climb(&parts[..at], level, variables)?,
            self.climb(&parts[at + 1..], level + 1, variables)?,
        );
        if words.contains(&"=") && left.is_test() && parts[..at].len() > 1 {
            return Err(Slip::at(&parts[at], "compare two things at a time, as in 1 < n, n < 5"));
        }
        Ok(match parts[at].as_str() {
            "or" => Expression::apply(Operation::Or, left, right),
            "and" => Expression::apply(Operation::And, left, right),
            "=" | "==" => Expression::apply(Operation::Equal, left, right),
            "!=" => Expression::apply(Operation::Unequal, left, right),
            "<" => Expression::apply(Operation::Less, left, right),
            "<=" => Expression::apply(Operation::NotMore, left, right),
            ">" => Expression::apply(Operation::Less, right, left),
            ">=" => Expression::apply(Operation::NotMore, right, left),
            "+" => Expression::apply(Operation::Add, left, right),
            "-" => Expression::apply(Operation::Subtract, left, right),
            "*" => Expression::apply(Operation::Multiply, left, right),
            "/" => Expression::apply(Operation::Divide, left, right),
            _ => Expression::apply(Operation::Remainder, left, right),
        })
    }

    fn operand(&self, pair: Pair<Rule>, variables: &mut Vec<String>) -> Result<Expression, Slip> {
        match pair.as_rule() {
            Rule::number => (pair.as_str().parse().ok().filter(|&number| number <= LARGEST_NUMBER))
                .map(Expression::Constant)
                .ok_or_else(|| Slip::at(&pair, format!("a number is at most {LARGEST_NUMBER}"))),
            Rule::variable => {
                let known = variables.iter().position(|name| name == pair.as_str());
                variables.extend(known.is_none().then(|| pair.as_str().to_owned()));
                Ok(Expression::Ask(Operand::Variable(known.unwrap_or(variables.len() - 1))))
            }
            Rule::call => self.call(pair, variables),
            Rule::path => self.name(pair.as_str()).map_err(|message| Slip::at(&pair, message)),
            _ => self.expression(pair, variables),
        }
    }

    fn call(&self, call: Pair<Rule>, variables: &mut Vec<String>) -> Result<Expression, Slip> {
        let mut parts = call.clone().into_inner();
        let name = parts.next().map_or("", |name| name.as_str());
        let values = parts.map(|part| self.expression(part, variables)).collect::<Result<Vec<_>, _>>()?;
        let fold = |operation| {
            values[1..].iter().cloned().fold(values[0].clone(), |a, b| Expression::apply(operation, a, b))
        };
        match (name, &values[..]) {
            ("min", _) => Ok(fold(Operation::Least)),
            ("max", _) => Ok(fold(Operation::Greatest)),
            ("abs", [value]) => {
                let negated = Expression::apply(Operation::Subtract, Expression::Constant(0), value.clone());
                Ok(Expression::apply(Operation::Greatest, value.clone(), negated))
            }
            ("start", [Expression::Ask(Operand::Counter(number))]) => {
                Ok(Expression::Ask(Operand::AtStart(*number)))
            }
            ("start", _) => Err(Slip::at(&call, "`start` takes the name of one of the level's own numbers")),
            (_, [direction]) if TURNS.contains(&name) => Ok(self.turned(direction.clone(), name)),
            _ => Err(Slip::at(
                &call,
                "the functions are min(a, b), max(a, b), abs(a), start(a), back(a), turn_left(a) and turn_right(a)",
            )),
        }
    }

    fn turned(&self, direction: Expression, how: &str) -> Expression {
        let sides = self.geometry.sides().len() as i32;
        let turns = [0, 1, sides / 2, sides - 1][TURNS.iter().position(|&word| word == how).unwrap_or(0)];
        let operation = Operation::Turn { is_hex: self.geometry == Geometry::Hex };
        Expression::apply(operation, direction, Expression::Constant(turns))
    }

    fn attribute_of(&self, kinds: &[Kind], name: &str) -> Option<Attribute> {
        let has = |attribute: &Attribute| match *attribute {
            Attribute::HAS_TARGET => !kinds.is_empty(),
            _ => kinds.iter().any(|&kind| self.catalog[kind].attribute(*attribute).is_some()),
        };
        self.catalog.attribute(name).filter(has)
    }

    fn name(&self, path: &str) -> Result<Expression, String> {
        let (catalog, (word, others)) = (self.catalog, self.other.unwrap_or_default());
        let (owner, name) = path.split_once('.').unwrap_or(("", path));
        let is_called =
            |kinds: &[Kind]| owner.is_empty() || kinds.iter().any(|&kind| catalog[kind].name == owner);
        let own = self.attribute_of(self.own, name).filter(|_| is_called(self.own)).map(Operand::Own);
        let other = self.attribute_of(others, name).filter(|_| owner == word || is_called(others));
        let counter = catalog.attribute(path).filter(|&it| catalog.counter(it).is_some() && self.is_played);
        let special = match path {
            "length" if self.is_gap => Some(Operand::Length),
            "direction" if self.is_played => Some(Operand::Direction),
            _ => None,
        };
        let asked = own.or(other.map(Operand::Other)).or(special).or(counter.map(Operand::Counter));
        let constant = catalog.word(path).or(CompassPoint::named(path).map(CompassPoint::value));
        let relative = (self.is_played && TURNS.contains(&path))
            .then(|| self.turned(Expression::Ask(Operand::Direction), path));
        asked
            .map(Expression::Ask)
            .or(constant.map(Expression::Constant))
            .or(relative)
            .ok_or_else(|| self.unknown(path))
    }

    fn unknown(&self, path: &str) -> String {
        let (catalog, (_, others)) = (self.catalog, self.other.unwrap_or_default());
        let counters = catalog.counters().filter(|_| self.is_played);
        let kinds = self.own.iter().chain(others).copied().chain(counters);
        let attributes = kinds.flat_map(|kind| &catalog[kind].attributes).filter(|it| !it.is_hidden());
        let mut names: Vec<&str> = attributes.map(|it| catalog.attribute_name(it.attribute)).collect();
        names.extend(self.is_gap.then_some("length"));
        names.dedup();
        let words = catalog.words().chain(["up", "down", "left", "right", "direction"]).chain(TURNS);
        let hint =
            did_you_mean(path, names.iter().copied().chain(words)).unwrap_or_else(|| match &names[..] {
                [] => "give the piece an attribute with `has`, as in (has: { \"size\": (1, 9) })".into(),
                _ => format!("there is {}", listed(names.iter().map(|name| quoted(name)), "and")),
            });
        format!("nothing here is called {}; {hint}", quoted(path))
    }

    /// Reads a whole formula that has no variables, or only those of a pattern, with each clause's place.
    pub fn formula<'t>(
        &self,
        text: &'t str,
        variables: &mut Vec<String>,
    ) -> Result<Vec<(Expression, Pair<'t, Rule>)>, Slip> {
        let clauses = parse(Rule::formula, text)?.filter(|pair| pair.as_rule() == Rule::clause);
        clauses.map(|clause| Ok((self.known_expression(clause.clone(), variables)?, clause))).collect()
    }

    /// As [`expression`](Self::expression), but a new variable is a mistake.
    pub fn known_expression(
        &self,
        clause: Pair<Rule>,
        variables: &mut Vec<String>,
    ) -> Result<Expression, Slip> {
        let mut met = clause.clone().into_inner().flatten().filter(|pair| pair.as_rule() == Rule::variable);
        if let Some(new) = met.find(|pair| !variables.iter().any(|name| name == pair.as_str())) {
            let name = new.as_str();
            let hint = did_you_mean(name, variables.iter().map(String::as_str))
                .unwrap_or_else(|| format!("a pattern's `before` binds one, as in \"tile[value={name}]\""));
            return Err(Slip::at(&new, format!("the variable {name} is unbound here; {hint}")));
        }
        self.expression(clause, variables)
    }

    /// A formula whose clauses must all hold.
    pub fn tests(&self, text: &str, variables: &mut Vec<String>) -> Result<Vec<Expression>, Slip> {
        self.formula(text, variables)?.into_iter().map(|(test, at)| as_test(test, &at)).collect()
    }

    /// A formula of one value.
    pub fn value(&self, text: &str, variables: &mut Vec<String>) -> Result<Expression, Slip> {
        match &self.formula(text, variables)?[..] {
            [(value, _)] if !value.is_test() => Ok(value.clone()),
            _ => Err(Slip::in_whole(text, "one number belongs here, such as \"2 * weight\"")),
        }
    }

    /// A formula that sets attributes of its own thing, or the level's numbers.
    pub fn assignments(
        &self,
        text: &str,
        variables: &mut Vec<String>,
    ) -> Result<Vec<(Operand, Expression)>, Slip> {
        self.formula(text, variables)?.into_iter().map(|(clause, at)| as_assignment(&clause, &at)).collect()
    }
}

pub(crate) fn as_test(test: Expression, at: &Pair<Rule>) -> Result<Expression, Slip> {
    let message = format!("a comparison belongs here, such as {} > 0", at.as_str().trim_end());
    if test.is_test() { Ok(test) } else { Err(Slip::at(at, message)) }
}

pub(crate) fn as_assignment(clause: &Expression, at: &Pair<Rule>) -> Result<(Operand, Expression), Slip> {
    match clause.as_equation() {
        Some((Operand::Own(Attribute::HAS_TARGET), _)) => {
            Err(Slip::at(at, "only the board decides `has_target`"))
        }
        Some((target @ (Operand::Own(_) | Operand::Other(_) | Operand::Counter(_)), value)) => {
            Ok((target, value.clone()))
        }
        _ => Err(Slip::at(at, "an attribute and its new value belong here, as in size = 2")),
    }
}

pub(super) const MOVER_HAS_NO_ATTRIBUTES: &str = "attributes go by a piece's own name, not by \"mover\"; write a test such as Matches([\"mover+tile[size>1]\"])";

/// Reads a name with tests on its attributes, such as `guard[facing=up]`.
pub(crate) fn filter(
    text: &str,
    catalog: &Catalog,
    geometry: Geometry,
) -> Result<(Kind, Vec<Expression>), Slip> {
    let mut parts = parse(Rule::filter, text)?;
    let name = parts.next().expect("the grammar starts a filter with a name");
    let unknown =
        || Slip::at(&name, format!("no piece or terrain is called {}", quoted(name.as_str().trim())));
    let kinds = [catalog.find(name.as_str().trim()).ok_or_else(unknown)?];
    if kinds == [Kind::MOVER] {
        return Err(Slip::at(&name, MOVER_HAS_NO_ATTRIBUTES.to_owned()));
    }
    let glossary = Glossary { is_played: false, ..Glossary::new(catalog, geometry, &kinds) };
    let clauses = parts.flat_map(Pair::into_inner);
    let tests =
        clauses.map(|clause| as_test(glossary.known_expression(clause.clone(), &mut Vec::new())?, &clause));
    Ok((kinds[0], tests.collect::<Result<_, _>>()?))
}
