//! The play with the greatest mean among those that are sure to end, by policy iteration.

use super::elimination::{Factors, Failure};
use super::graph::{Amount, Chain, Graph, Kind};
use super::groups::{Group, Groups};
use super::weight::Weight;
use crate::solver::budget::{Budget, Spent};

/// Floats that differ by less than this share of their size tie.
const TOLERANCE: f64 = 1e-12;

/// A game in which a play earns its gains, and the prize of the node where it ends.
pub struct Decisions<'a> {
    pub graph: &'a Graph,
    pub prize: &'a dyn Fn(usize) -> Amount,
    /// The edges that may be taken. They keep a play sure to end.
    pub open: &'a [bool],
    /// Of all nodes, by the open edges.
    pub groups: &'a Groups,
}

/// The mean earnings from each node on.
pub struct Values<W> {
    pub of: Vec<W>,
    /// The nodes from which any amount can be earned.
    pub unbounded: Vec<bool>,
    gains: Vec<W>,
}

impl<W: Weight> Values<W> {
    fn worth(&self, graph: &Graph, edge: usize, budget: &Budget) -> W {
        let edge = &graph.edges[edge];
        let mut worth = self.of[edge.to as usize].clone();
        if edge.gain != 0 {
            worth.add(&self.gains[edge.gain as usize], budget);
        }
        worth
    }

    /// How much less than `value` an edge is worth. It is 0 for a tie, and only then.
    pub fn cost(&self, graph: &Graph, value: &W, edge: usize, budget: &Budget) -> f64 {
        let worth = self.worth(graph, edge, budget);
        let cost = value.excess(&worth, budget);
        if !W::EXACT && cost.abs() <= TOLERANCE * worth.float().abs() { 0.0 } else { cost }
    }

    /// The mean worth of a node's moves, leaving out the values of those into `group`.
    fn earning(&self, chain: Chain, node: usize, group: Option<Group>, budget: &Budget) -> Result<W, Spent> {
        let mut sum = W::default();
        for index in chain.edges_of(node) {
            let edge = &chain.graph.edges[index];
            let worth = match group.and_then(|group| group.place(edge.to)) {
                Some(_) => self.gains[edge.gain as usize].clone(),
                None => self.worth(chain.graph, index, budget),
            };
            sum.add_product(&worth, &chain.chance(node, edge), budget);
            budget.spend(3)?;
        }
        Ok(sum)
    }
}

impl Decisions<'_> {
    fn options(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        self.graph.edges_of(node).filter(|&edge| self.open[edge])
    }

    /// Improves a play that is sure to end until it is the best. Every move also earns `bonus`.
    pub fn improve<W: Weight>(&self, play: &mut [u32], bonus: &W, budget: &Budget) -> Result<Values<W>, Spent> {
        let (graph, count) = (self.graph, self.graph.nodes.len());
        let gains = graph.gains.iter().map(Amount::weight).collect();
        let mut values = Values { of: vec![W::default(); count], unbounded: vec![false; count], gains };
        for group in self.groups.last_first() {
            let node = group.members[0] as usize;
            let next = |node| self.options(node).map(|edge| graph.edges[edge].to as usize);
            let mut unbounded = group.nodes().flat_map(next).any(|to| values.unbounded[to]);
            if graph.nodes[node].kind == Kind::End {
                values.of[node] = (self.prize)(node).weight();
            } else if group.members.len() > 1 || next(node).any(|to| to == node) {
                unbounded = unbounded || !self.iterate(group, play, bonus, &mut values, budget)?;
            } else if next(node).next().is_some() {
                self.switch(node, play, &values, budget)?;
                values.of[node] = values.earning(Chain { graph, play }, node, None, budget)?;
                values.of[node].add(bonus, budget);
            }
            for node in group.nodes() {
                values.unbounded[node] = unbounded;
                budget.hold(values.of[node].bytes());
            }
        }
        Ok(values)
    }

    /// Takes the best option at a node, if it is strictly better than the present one.
    fn switch<W: Weight>(
        &self,
        node: usize,
        play: &mut [u32],
        values: &Values<W>,
        budget: &Budget,
    ) -> Result<bool, Spent> {
        if self.graph.nodes[node].kind != Kind::Choice {
            return Ok(false);
        }
        let present = play[node] as usize;
        let mut best = values.worth(self.graph, present, budget);
        for edge in self.options(node).filter(|&edge| edge != present) {
            if values.cost(self.graph, &best, edge, budget) < 0.0 {
                best = values.worth(self.graph, edge, budget);
                play[node] = edge as u32;
            }
            budget.spend(3)?;
        }
        Ok(play[node] as usize != present)
    }

    /// Solves a group with cycles, and tells whether its values are bounded.
    ///
    /// If strict improvements make a play that never leaves, it gains on every lap. Floats can't
    /// prove that, so they keep the last play that left.
    fn iterate<W: Weight>(
        &self,
        group: Group,
        play: &mut [u32],
        bonus: &W,
        values: &mut Values<W>,
        budget: &Budget,
    ) -> Result<bool, Spent> {
        let mut last: Vec<u32> = Vec::new();
        loop {
            let chain = Chain { graph: self.graph, play };
            let factors = match Factors::<W>::new(chain, group, |_| true, budget) {
                Ok(factors) => factors,
                Err(Failure::Spent) => return Err(Spent),
                Err(Failure::Closed) => {
                    group.nodes().zip(last).for_each(|(node, edge)| play[node] = edge);
                    return Ok(!W::EXACT);
                }
            };
            let mut earnings = Vec::with_capacity(group.members.len());
            for node in group.nodes() {
                let mut earning = values.earning(chain, node, Some(group), budget)?;
                earning.add(bonus, budget);
                earnings.push(earning);
            }
            factors.values(&mut earnings, budget)?;
            budget.free(factors.bytes);
            group.nodes().zip(earnings).for_each(|(node, value)| values.of[node] = value);

            last = group.nodes().map(|node| play[node]).collect();
            let mut switched = false;
            for node in group.nodes() {
                switched |= self.switch(node, play, values, budget)?;
            }
            if !switched {
                return Ok(true);
            }
        }
    }

    /// A proven bound on the best mean, from above if `side` is 1 and from below if it is -1.
    ///
    /// A small bonus on every move makes values that exceed what any move is worth by more than
    /// rounding could, and such values bound every play that ends. A small fine does the opposite
    /// for the play that is taken.
    pub fn bound(&self, play: &[u32], values: &Values<f64>, side: f64, budget: &Budget) -> Result<f64, Spent> {
        let size = |values: &Values<f64>| values.of.iter().chain(&values.gains).fold(0.0, |most, x| x.abs().max(most));
        let mut play = play.to_vec();
        let shifted = self.improve(&mut play, &(side * 8.0 * TOLERANCE * size(values)), budget)?;
        let (chain, size) = (Chain { graph: self.graph, play: &play }, size(&shifted));
        for node in (0..play.len()).filter(|&node| self.options(node).next().is_some()) {
            let mut worth = shifted.earning(chain, node, None, budget)?;
            if side > 0.0 && self.graph.nodes[node].kind == Kind::Choice {
                worth = self.options(node).map(|edge| shifted.worth(self.graph, edge, budget)).fold(worth, f64::max);
            }
            let rounding = (chain.edges_of(node).len() + 12) as f64 * 2.0 * f64::EPSILON * size;
            if !size.is_finite() || side * (shifted.of[node] - worth) < rounding {
                return Err(Spent);
            }
        }
        Ok(shifted.of[0])
    }
}
