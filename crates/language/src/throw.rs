//! One throw on its own, such as `4d6kh3` or `2d6*10`, for the pages that take it as a die.
//!
//! It means what it would in a game. Reading it needs the lexer, and none of the parser, checker or engines.

mod law;

use crate::dice::{Die, Pool};
use crate::lexer::{DiceTerm, Kind, Sides, Token, lex, modifiers, number_in};
use crate::{Mistake, Number, Problem, Span, limits};

/// Whatever has no dice in it is worked out as it is read.
#[derive(Clone, Debug, PartialEq)]
pub enum Throw {
    Number(Number),
    Pool(Pool),
    Unary(Unary, Box<Throw>),
    Binary(Binary, Box<Throw>, Box<Throw>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Abs,
    Floor,
    Ceil,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Min,
    Max,
}

/// Loosest first.
const SIGNS: [&[(&str, Binary)]; 2] = [
    &[("+", Binary::Add), ("-", Binary::Subtract)],
    &[("*", Binary::Multiply), ("/", Binary::Divide), ("//", Binary::FloorDivide), ("%", Binary::Remainder)],
];

/// Reads dice and numbers with `+ - * / // %`, round brackets, `abs`, `floor`, `ceil`, `min` and `max`.
pub fn read(text: &str) -> Result<Throw, Mistake> {
    if text.len() > limits::TEXT_BYTES {
        return Err(Problem::new("language.too-long").count("limit", limits::TEXT_BYTES as u64).at(Span::default(), 1));
    }
    let mut tokens = lex(text);
    tokens.retain(|token| token.kind != Kind::Space);
    let mut reader = Reader { tokens: &tokens, span: Span::default(), depth: 0 };
    let throw =
        reader.level(0).and_then(|throw| if reader.tokens.is_empty() { Ok(throw) } else { Err(reader.unexpected()) });
    throw.map_err(|problem| problem.at(reader.span, 1))
}

struct Reader<'a> {
    tokens: &'a [Token],
    /// Of the last token taken, which is where any problem is.
    span: Span,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, wanted: &dyn Fn(&Token) -> bool) -> Option<&'a Token> {
        let (token, rest) = self.tokens.split_first().filter(|(token, _)| wanted(token))?;
        (self.tokens, self.span) = (rest, token.span);
        Some(token)
    }

    fn eat(&mut self, text: &str) -> bool {
        self.take(&|token| token.is(text)).is_some()
    }

    fn expect(&mut self, text: &str) -> Result<(), Problem> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&mut self) -> Problem {
        match self.take(&|_| true) {
            Some(token) => Problem::new("language.throw").with("text", &token.text),
            None => Problem::new("language.throw-unfinished"),
        }
    }

    fn descend(&mut self) -> Result<(), Problem> {
        self.depth += 1;
        if self.depth > limits::NESTING { Err(Mistake::too_deep(self.span).problem) } else { Ok(()) }
    }

    fn level(&mut self, level: usize) -> Result<Throw, Problem> {
        let Some(signs) = SIGNS.get(level) else { return self.operand() };
        let outer = self.depth;
        let mut left = self.level(level + 1)?;
        while let Some((_, binary)) = signs.iter().find(|(sign, _)| self.eat(sign)) {
            self.descend()?;
            left = binary.of(left, self.level(level + 1)?)?;
        }
        self.depth = outer;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Throw, Problem> {
        self.descend()?;
        let throw = if self.eat("-") {
            Unary::Negate.of(self.operand()?)
        } else if self.eat("+") {
            self.operand()?
        } else if let Some(number) = self.take(&|token| token.kind == Kind::Number) {
            Throw::Number(number_in(&number.text)?)
        } else if let Some(dice) = self.take(&|token| token.kind == Kind::Dice) {
            self.dice(dice, None)?
        } else if let Some(name) = self.take(&|token| token.is_any("abs floor ceil min max")) {
            self.call(&name.text)?
        } else {
            self.expect("(")?;
            let inner = self.level(0)?;
            self.expect(")")?;
            let end = self.span.end;
            match inner {
                Throw::Number(count)
                    if let Some(dice) = self.take(&|token| {
                        token.kind == Kind::Dice && token.text.starts_with('d') && token.span.start == end
                    }) =>
                {
                    self.dice(dice, Some(count))?
                }
                _ => inner,
            }
        };
        self.depth -= 1;
        Ok(throw)
    }

    fn call(&mut self, name: &str) -> Result<Throw, Problem> {
        self.expect("(")?;
        let outer = self.depth;
        let mut throw = self.level(0)?;
        match name {
            "abs" => throw = Unary::Abs.of(throw),
            "floor" => throw = Unary::Floor.of(throw),
            "ceil" => throw = Unary::Ceil.of(throw),
            _ => {
                self.expect(",")?;
                while self.depth == outer || self.eat(",") {
                    self.descend()?;
                    throw = if name == "min" { Binary::Min } else { Binary::Max }.of(throw, self.level(0)?)?;
                }
            }
        }
        self.depth = outer;
        self.expect(")").map(|()| throw)
    }

    fn constant(&mut self) -> Result<Number, Problem> {
        let start = self.tokens;
        if let Throw::Number(number) = self.level(0)? {
            return Ok(number);
        }
        self.tokens = start;
        Err(self.unexpected())
    }

    fn dice(&mut self, token: &Token, count: Option<Number>) -> Result<Throw, Problem> {
        // Sides in brackets are known by the bracket.
        let text = [&token.text, "("].concat();
        let term = DiceTerm::starting(&text).ok_or_else(|| self.unexpected())?;
        let count = count.map_or_else(|| number_in(if term.count.is_empty() { "1" } else { term.count }), Ok)?;
        let die = match term.sides {
            Sides::Digits(sides) => Die::with_sides(&number_in(sides)?.into())?,
            Sides::Fudge => Die::Faces([-1, 0, 1].map(Number::whole).to_vec()),
            Sides::Bracketed if self.eat("(") => {
                let sides = self.constant()?;
                self.expect(")")?;
                Die::with_sides(&sides.into())?
            }
            Sides::Bracketed => {
                let closing = if self.take(&|_| true).is_some_and(|opening| opening.is("[")) { "]" } else { "}" };
                let mut faces = vec![self.constant()?];
                while self.eat(",") && !self.tokens.first().is_some_and(|token| token.is(closing)) {
                    faces.push(self.constant()?);
                }
                self.expect(closing)?;
                Die::Faces(faces)
            }
        };
        let trailing = self.take(&|token| token.kind == Kind::Modifiers).map(|token| modifiers(&token.text).0);
        Pool::new(&count.into(), die, trailing.unwrap_or(term.modifiers)).map(Throw::Pool)
    }
}

impl Unary {
    fn apply(self, number: &Number) -> Number {
        match self {
            Self::Negate => -number,
            Self::Abs => number.abs(),
            Self::Floor => number.floor(),
            Self::Ceil => number.ceil(),
        }
    }

    fn of(self, throw: Throw) -> Throw {
        if let Throw::Number(number) = &throw {
            Throw::Number(self.apply(number))
        } else {
            Throw::Unary(self, Box::new(throw))
        }
    }
}

impl Binary {
    fn apply(self, left: &Number, right: &Number) -> Result<Number, Problem> {
        let quotient =
            || left.checked_div(right).ok_or_else(|| Problem::new("language.division-by-zero").with("value", left));
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => quotient()?,
            Self::FloorDivide => quotient()?.floor(),
            Self::Remainder => left - &(right * &quotient()?.floor()),
            Self::Min => left.min(right).clone(),
            Self::Max => left.max(right).clone(),
        }
        .within_limit()
    }

    fn of(self, left: Throw, right: Throw) -> Result<Throw, Problem> {
        match (&left, &right) {
            (Throw::Number(left), Throw::Number(right)) => self.apply(left, right).map(Throw::Number),
            _ => Ok(Throw::Binary(self, Box::new(left), Box::new(right))),
        }
    }
}
