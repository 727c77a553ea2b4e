//! The law of what a play gains in all, found without making that total part of the state.

use std::collections::VecDeque;
use std::mem::take;

use dashu_base::{Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::elimination::{Factors, Failure};
use super::graph::{Chain, Kind};
use super::groups::{Group, Groups};
use super::weight::Weight;
use crate::solver::budget::{Budget, Spent};

/// The chance of each total, in order of the totals.
pub type Masses<W> = Vec<(i64, W)>;

/// The graph's gains as whole numbers of one unit.
pub struct Lattice {
    steps: Vec<i64>,
    /// How many units make 1.
    pub scale: UBig,
}

impl Lattice {
    pub fn of(chain: Chain) -> Option<Self> {
        let mut scale = UBig::ONE;
        for gain in &chain.graph.gains {
            scale = &scale * &(&gain.denominator / &(&scale).gcd(&gain.denominator));
            u64::try_from(&scale).ok()?;
        }
        let mut steps = Vec::new();
        for gain in &chain.graph.gains {
            let step: IBig = &gain.numerator * (&scale / &gain.denominator).as_ibig();
            steps.push(i64::try_from(&step).ok().filter(|_| step.unsigned_abs() < UBig::from(1u64 << 62))?);
        }
        Some(Self { steps, scale })
    }
}

/// Whether a play can gain something again and again, so that the law has no end.
pub fn is_endless(chain: Chain, groups: &Groups) -> bool {
    groups.last_first().any(|group| {
        group.nodes().any(|node| chain.moves(node).iter().any(|edge| edge.gain != 0 && group.place(edge.to).is_some()))
    })
}

/// The law of the total where plays end, and the chance that was lost or dropped as floats below `negligible`.
pub fn totals<W: Weight>(
    chain: Chain,
    groups: &Groups,
    lattice: &Lattice,
    negligible: f64,
    budget: &Budget,
) -> Result<(Masses<W>, f64), Spent> {
    let arrived = vec![Masses::<W>::new(); chain.graph.nodes.len()];
    let mut flow = Flow { chain, steps: &lattice.steps, negligible, budget, arrived, dropped: 0.0 };
    let mut law = Masses::new();
    flow.arrived[0].push((0, W::one()));
    for group in groups.last_first().rev() {
        if group.has_cycle(chain) {
            flow.circulate(group).map_err(|_| Spent)?;
            continue;
        }
        let node = group.members[0] as usize;
        let mut masses = flow.collect(node);
        match chain.graph.nodes[node].kind {
            Kind::End => add_shifted(&mut law, &masses, 0, &W::one(), budget)?,
            Kind::Lost => flow.dropped += masses.iter().map(|(_, mass)| mass.float()).sum::<f64>(),
            _ => {}
        }
        if chain.moves(node).is_empty() {
            continue;
        }
        masses.retain(|(_, mass)| !flow.drops(mass));
        flow.pass_on(node, group, &masses)?;
    }
    Ok((law, flow.dropped))
}

struct Flow<'a, W> {
    chain: Chain<'a>,
    steps: &'a [i64],
    negligible: f64,
    budget: &'a Budget,
    arrived: Vec<Masses<W>>,
    dropped: f64,
}

/// For each total that is still to be passed on, the chance of each state of a group.
type Pending<W> = VecDeque<(i64, Vec<W>)>;

impl<W: Weight> Flow<'_, W> {
    fn collect(&mut self, node: usize) -> Masses<W> {
        let masses = take(&mut self.arrived[node]);
        masses.iter().for_each(|(_, mass)| self.budget.free(mass.bytes()));
        masses
    }

    /// Takes the moves that leave a node's group.
    fn pass_on(&mut self, node: usize, group: Group, masses: &Masses<W>) -> Result<(), Spent> {
        for edge in self.chain.moves(node).iter().filter(|edge| group.place(edge.to).is_none()) {
            let (step, chance) = (self.steps[edge.gain as usize], self.chain.chance(node, edge));
            add_shifted(&mut self.arrived[edge.to as usize], masses, step, &chance, self.budget)?;
        }
        Ok(())
    }

    fn drops(&mut self, mass: &W) -> bool {
        let drops = !W::EXACT && mass.float() < self.negligible;
        if drops {
            self.dropped += mass.float();
        }
        drops
    }

    /// Sweeps through the totals in the direction of the gains, again if some moves went against it.
    fn circulate(&mut self, group: Group) -> Result<(), Failure> {
        let Self { chain, budget, steps, .. } = *self;
        let factors = Factors::<W>::new(chain, group, |edge| edge.gain == 0, budget)?;
        let inner = group.nodes().flat_map(|node| chain.moves(node)).filter(|edge| group.place(edge.to).is_some());
        let drift: f64 = inner.map(|edge| edge.chance * steps[edge.gain as usize] as f64).sum();
        let direction = if drift < 0.0 { -1 } else { 1 };
        let size = group.members.len();
        let mut pending = Pending::<W>::new();
        for (state, node) in group.nodes().enumerate() {
            for (total, mass) in self.collect(node) {
                let row = find_row(&mut pending, total * direction, size, budget)?;
                pending[row].1[state] = mass;
            }
        }
        // The visits to each state by key, kept only for the states that have a way out.
        let leaves = |node| chain.moves(node).iter().any(|edge| group.place(edge.to).is_none());
        let mut visits: Vec<Option<Masses<W>>> = group.nodes().map(|node| leaves(node).then(Vec::new)).collect();
        let mut swept = i64::MIN;
        while !pending.is_empty() {
            let onward = pending[0].0 > swept;
            let next = if onward { 0 } else { pending.partition_point(|(key, _)| *key <= swept) % pending.len() };
            let Some((key, mut masses)) = pending.remove(next) else { break };
            swept = key;
            budget.free(size as u64 * W::default().bytes());
            for mass in &mut masses {
                if self.drops(mass) {
                    *mass = W::default();
                }
            }
            factors.visits(&mut masses, budget)?;
            // The row that the last move went to, as most moves gain the same.
            let (mut last_gain, mut row) = (0, 0);
            for ((node, mass), visits) in
                group.nodes().zip(masses).zip(&mut visits).filter(|((_, mass), _)| !mass.is_zero())
            {
                for edge in chain.moves(node).iter().filter(|edge| edge.gain != 0) {
                    let Some(state) = group.place(edge.to) else { continue };
                    if edge.gain != last_gain {
                        let key = shifted(key, steps[edge.gain as usize] * direction)?;
                        (last_gain, row) = (edge.gain, find_row(&mut pending, key, size, budget)?);
                    }
                    pending[row].1[state].add_product(&mass, &chain.chance(node, edge), budget);
                    budget.charge(1);
                }
                if let Some(visits) = visits {
                    add_shifted(visits, &[(key, mass)], 0, &W::one(), budget)?;
                }
            }
        }
        for (node, visits) in group.nodes().zip(visits) {
            let Some(mut visits) = visits else { continue };
            visits.iter().for_each(|(_, mass)| budget.free(mass.bytes()));
            if direction < 0 {
                visits.reverse();
                visits.iter_mut().for_each(|(key, _)| *key = -*key);
            }
            self.pass_on(node, group, &visits)?;
        }
        budget.free(factors.bytes);
        Ok(())
    }
}

fn shifted(total: i64, step: i64) -> Result<i64, Spent> {
    total.checked_add(step).filter(|sum| sum.unsigned_abs() < 1 << 62).ok_or(Spent)
}

fn find_row<W: Weight>(pending: &mut Pending<W>, key: i64, size: usize, budget: &Budget) -> Result<usize, Spent> {
    // Most keys belong at one end or the other.
    let row = match (pending.front(), pending.back()) {
        (Some((first, _)), _) if key <= *first => 0,
        (_, Some((last, _))) if key > *last => pending.len(),
        _ => pending.partition_point(|(other, _)| *other < key),
    };
    if pending.get(row).is_none_or(|(other, _)| *other != key) {
        budget.hold(size as u64 * W::default().bytes());
        budget.charge(10 + (size + row.min(pending.len() - row)) as u64 / 2);
        pending.insert(row, (key, vec![W::default(); size]));
    }
    budget.spend(2).map(|()| row)
}

/// Adds `factor` times the source to the target, with every total moved by `step`.
fn add_shifted<W: Weight>(
    target: &mut Masses<W>,
    source: &[(i64, W)],
    step: i64,
    factor: &W,
    budget: &Budget,
) -> Result<(), Spent> {
    let mut place = 0;
    for (total, mass) in source {
        let total = shifted(*total, step)?;
        if target.last().is_none_or(|(last, _)| *last < total) {
            place = target.len();
        } else if target.get(place).is_none_or(|(other, _)| *other != total) {
            place += target[place..].partition_point(|(other, _)| *other < total);
            budget.charge(3);
        }
        let product = mass.times(factor, budget);
        match target.get_mut(place) {
            Some((other, sum)) if *other == total => sum.add(&product, budget),
            _ => {
                budget.hold(product.bytes());
                budget.charge((target.len() - place) as u64 / 8);
                target.insert(place, (total, product));
            }
        }
        place += 1;
        budget.spend(1)?;
    }
    Ok(())
}
