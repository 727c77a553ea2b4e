//! Where the plays of a chain end, and the first two moments of what they gain on the way.

use std::mem::take;

use super::elimination::{Factors, Failure};
use super::graph::{Chain, Kind};
use super::groups::{Group, Groups};
use super::weight::Weight;
use crate::solver::budget::{Budget, Spent};

/// Past this many visits, a float's underflow could be magnified into the answer.
const MOST_VISITS: f64 = 1e100;

/// Over the visits to a node, the mean sums of 1, of the gain so far, and of its square.
pub type Sums<W> = [W; 3];

#[derive(Default)]
pub struct Arrivals<W> {
    pub ends: Vec<(usize, Sums<W>)>,
    /// The chance of reaching a state that was not followed.
    pub lost: W,
    /// The chance of never ending, and a node that such plays are stuck at.
    pub stuck: Option<(W, usize)>,
    /// The mean number of visits to each node. Only floats record them.
    pub visits: Vec<f64>,
}

/// Follows the chain from its start. `gains` stands for the graph's own, and is empty to leave them out.
pub fn arrivals<W: Weight>(chain: Chain, groups: &Groups, gains: &[W], budget: &Budget) -> Result<Arrivals<W>, Spent> {
    let count = chain.graph.nodes.len();
    let orders = if gains.len() > 1 { 3 } else { 1 };
    let mut flow = Flow { chain, gains, budget, sums: vec![vec![W::default(); count]; orders] };
    let mut found = Arrivals { visits: vec![0.0; if W::EXACT { 0 } else { count }], ..Arrivals::<W>::default() };
    flow.sums[0][0] = W::one();
    for group in groups.last_first().rev() {
        if group.has_cycle(chain) {
            if group.nodes().all(|node| chain.moves(node).iter().all(|edge| group.place(edge.to).is_some())) {
                let (chance, _) = found.stuck.get_or_insert((W::default(), group.members[0] as usize));
                group.nodes().for_each(|node| chance.add(&flow.sums[0][node], budget));
                budget.spend(group.members.len() as u64)?;
                continue;
            }
            flow.circulate(group).map_err(|_| Spent)?;
        }
        for node in group.nodes() {
            let mut sums = Sums::<W>::default();
            for (sum, all) in sums.iter_mut().zip(&mut flow.sums) {
                *sum = take(&mut all[node]);
                budget.free(sum.bytes());
            }
            if !W::EXACT {
                found.visits[node] = sums[0].float();
                if found.visits[node] > MOST_VISITS {
                    return Err(Spent);
                }
            }
            match chain.graph.nodes[node].kind {
                Kind::End => found.ends.push((node, sums)),
                Kind::Lost => found.lost.add(&sums[0], budget),
                _ => flow.leave(node, group, &sums)?,
            }
            budget.spend(1)?;
        }
    }
    Ok(found)
}

struct Flow<'a, W> {
    chain: Chain<'a>,
    gains: &'a [W],
    budget: &'a Budget,
    /// For each order, what has arrived at each node.
    sums: Vec<Vec<W>>,
}

impl<W: Weight> Flow<'_, W> {
    /// Turns what enters a group into the sums over all visits. Each order feeds the next.
    fn circulate(&mut self, group: Group) -> Result<(), Failure> {
        let Self { chain, budget, .. } = *self;
        let factors = Factors::<W>::new(chain, group, |_| true, budget)?;
        for order in 0..self.sums.len() {
            let mut masses: Vec<W> = group.nodes().map(|node| take(&mut self.sums[order][node])).collect();
            for node in group.nodes().filter(|_| order > 0) {
                for edge in chain.moves(node).iter().filter(|edge| edge.gain != 0) {
                    let Some(place) = group.place(edge.to) else { continue };
                    let added = self.added(order, edge.gain, &self.sums[0][node], &self.sums[1][node]);
                    masses[place].add_product(&added, &chain.chance(node, edge), budget);
                    budget.spend(3)?;
                }
            }
            factors.visits(&mut masses, budget)?;
            for (node, mass) in group.nodes().zip(masses) {
                self.sums[order][node] = mass;
            }
        }
        budget.free(factors.bytes);
        Ok(())
    }

    /// Passes a node's sums on to the groups that follow.
    fn leave(&mut self, node: usize, group: Group, sums: &Sums<W>) -> Result<(), Spent> {
        let Self { chain, budget, .. } = *self;
        for edge in chain.moves(node).iter().filter(|edge| group.place(edge.to).is_none()) {
            if chain.graph.nodes[edge.to as usize].kind == Kind::Discarded {
                continue;
            }
            let chance = chain.chance(node, edge);
            for order in 0..self.sums.len() {
                let mut sum = self.added(order, edge.gain, &sums[0], &sums[1]);
                sum.add(&sums[order], budget);
                let arrived = &mut self.sums[order][edge.to as usize];
                budget.free(if arrived.is_zero() { 0 } else { arrived.bytes() });
                arrived.add_product(&sum, &chance, budget);
                budget.hold(arrived.bytes());
                budget.spend(3)?;
            }
        }
        Ok(())
    }

    /// What a gain adds to the sum of this order: g to a total t, and g² + 2gt to its square.
    fn added(&self, order: usize, gain: u32, visits: &W, total: &W) -> W {
        if order == 0 || gain == 0 {
            return W::default();
        }
        let gain = &self.gains[gain as usize];
        let mut added = visits.times(gain, self.budget);
        if order == 2 {
            added.add(total, self.budget);
            added.add(total, self.budget);
            added = added.times(gain, self.budget);
        }
        added
    }
}
