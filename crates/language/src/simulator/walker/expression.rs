//! Evaluates expressions, and counts their steps.

use super::{Result, Stop, Walker, bulk};
use crate::program::{Clause, Expr};
use crate::simulator::watch::Event;
use crate::value::{Function, Operator};
use crate::{List, Value};

impl Walker {
    /// The commonest expressions are answered here, with nothing to clone or drop.
    pub(super) fn evaluate(&mut self, expression: &Expr) -> Result<Value> {
        let quick = match expression {
            Expr::Binary(operator, left, right) => match (self.at_hand(left), self.at_hand(right)) {
                (Some(left), Some(right)) => operator.on_machine_words(left, right),
                _ => None,
            },
            _ => self.at_hand(expression).map(Value::whole),
        };
        match quick {
            Some(value) => Ok(value),
            None => self.work_out(expression),
        }
    }

    /// A constant or variable that is a machine word.
    #[inline(always)]
    fn at_hand(&self, expression: &Expr) -> Option<i64> {
        match expression {
            Expr::Constant(value) => value.to_i64(),
            Expr::Slot(slot) if let Some(value) = &self.slots[*slot] => value.to_i64(),
            _ => None,
        }
    }

    #[inline(never)]
    fn work_out(&mut self, expression: &Expr) -> Result<Value> {
        Ok(match expression {
            Expr::Constant(value) => value.clone(),
            Expr::Slot(slot) => self.variable(*slot)?.clone(),
            Expr::List(items) => Value::list(self.evaluate_all(items)?)?,
            Expr::Binary(operator, left, right) => {
                let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
                let value = operator.apply(&left, &right)?;
                if *operator != Operator::Index {
                    self.steps += bulk(&left) + bulk(&right) + bulk(&value);
                }
                value
            }
            Expr::Call(function, arguments) => match &arguments[..] {
                [only] => self.evaluate(only).and_then(|only| self.call(*function, &[only]))?,
                [first, second] => {
                    let arguments = [self.evaluate(first)?, self.evaluate(second)?];
                    self.call(*function, &arguments)?
                }
                _ => self.evaluate_all(arguments).and_then(|arguments| self.call(*function, &arguments))?,
            },
            Expr::And(left, right) => Value::Truth(self.holds(left)? && self.holds(right)?),
            Expr::Or(left, right) => Value::Truth(self.holds(left)? || self.holds(right)?),
            Expr::If { condition, then, otherwise } => {
                let branch = if self.holds(condition)? { then } else { otherwise };
                self.evaluate(branch)?
            }
            Expr::Let { slot, value, body } => {
                self.slots[*slot] = Some(self.evaluate(value)?);
                self.evaluate(body)?
            }
            Expr::Comprehension { clauses, item } => {
                let mut list = List::default();
                self.gather(clauses, item, &mut list)?;
                Value::List(list)
            }
            Expr::Dice(dice) => self.throw(dice, false)?,
            Expr::Roll(dice) => self.throw(dice, true)?,
            Expr::Chance(chance) => {
                let chance = self.evaluate(chance)?.chance()?;
                self.steps += chance.size() as u64 - 1;
                let held = self.stream.chance(&chance);
                self.note(&|| Event::Chance { chance: chance.clone(), held });
                Value::Truth(held)
            }
            Expr::Pick { items, weights } => self.pick(items, weights.as_deref())?,
        })
    }

    pub(super) fn evaluate_all(&mut self, expressions: &[Expr]) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(expressions.len());
        for expression in expressions {
            values.push(self.evaluate(expression)?);
        }
        Ok(values)
    }

    fn holds(&mut self, condition: &Expr) -> Result<bool> {
        Ok(self.evaluate(condition)?.truth()?)
    }

    fn call(&mut self, function: Function, arguments: &[Value]) -> Result<Value> {
        let value = function.apply(arguments)?;
        if !matches!(function, Function::Len | Function::AsList) {
            self.steps += bulk(&value) + arguments.iter().map(bulk).sum::<u64>();
        }
        Ok(value)
    }

    fn gather(&mut self, clauses: &[Clause], item: &Expr, list: &mut List) -> Result<()> {
        match clauses {
            [] => list.push(self.evaluate(item)?)?,
            [Clause::If(condition), inner @ ..] => {
                if self.holds(condition)? {
                    self.gather(inner, item, list)?;
                }
            }
            [Clause::For { slot, items }, inner @ ..] => {
                for value in self.evaluate(items)?.items()?.iter() {
                    self.steps += 1;
                    if self.steps > self.most_steps {
                        return Err(Stop::TooLong);
                    }
                    self.slots[*slot] = Some(value.clone());
                    self.gather(inner, item, list)?;
                }
            }
        }
        Ok(())
    }
}
