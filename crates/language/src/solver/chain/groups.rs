//! Strongly connected groups of states, by Tarjan's algorithm with a stack of its own.

use std::ops::Range;

use super::graph::{Chain, Graph};

const UNSEEN: u32 = u32::MAX;

/// The nodes, group by group. A group comes after every group that it leads to.
pub struct Groups {
    order: Vec<u32>,
    /// Where each group starts in `order`, and where the last one ends.
    bounds: Vec<u32>,
    /// Each node's place in `order`.
    ranks: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub members: &'a [u32],
    start: u32,
    ranks: &'a [u32],
}

impl Group<'_> {
    /// The node's place among the members, if it is one.
    pub fn place(&self, node: u32) -> Option<usize> {
        let place = self.ranks[node as usize].wrapping_sub(self.start) as usize;
        (place < self.members.len()).then_some(place)
    }

    pub fn nodes(&self) -> impl Iterator<Item = usize> + '_ {
        self.members.iter().map(|&node| node as usize)
    }

    pub fn has_cycle(&self, chain: Chain) -> bool {
        let node = self.members[0];
        self.members.len() > 1 || chain.moves(node as usize).iter().any(|edge| edge.to == node)
    }
}

impl Groups {
    /// The groups that a play of the chain can reach.
    pub fn of(chain: Chain) -> Self {
        Self::find(chain.graph, 1, &|node| chain.edges_of(node), &|_| true)
    }

    /// The groups reached from the first `roots` nodes, by those of each node's edges that are open.
    pub fn find(
        graph: &Graph,
        roots: usize,
        edges_of: &dyn Fn(usize) -> Range<usize>,
        open: &dyn Fn(usize) -> bool,
    ) -> Self {
        let count = graph.nodes.len();
        let mut groups = Self { order: Vec::new(), bounds: vec![0], ranks: vec![UNSEEN; count] };
        // The lowest place in `waiting` that each node is known to reach.
        let mut lowest = vec![UNSEEN; count];
        let mut waiting: Vec<u32> = Vec::new();
        let mut path: Vec<(usize, usize, Range<usize>)> = Vec::new();
        for root in 0..roots {
            let mut entering = (lowest[root] == UNSEEN).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    lowest[node] = waiting.len() as u32;
                    path.push((node, waiting.len(), edges_of(node)));
                    waiting.push(node as u32);
                }
                let Some((node, place, edges)) = path.last_mut() else { break };
                if edges.start == edges.end {
                    if lowest[*node] as usize == *place {
                        groups.close(&waiting[*place..]);
                        waiting.truncate(*place);
                    }
                    path.pop();
                    continue;
                }
                let to = graph.edges[edges.start].to as usize;
                if open(edges.start) && groups.ranks[to] == UNSEEN {
                    if lowest[to] == UNSEEN {
                        // The same edge is looked at again on the way back.
                        entering = Some(to);
                        continue;
                    }
                    lowest[*node] = lowest[*node].min(lowest[to]);
                }
                edges.start += 1;
            }
        }
        groups
    }

    fn close(&mut self, members: &[u32]) {
        for &node in members {
            self.ranks[node as usize] = self.order.len() as u32;
            self.order.push(node);
        }
        self.bounds.push(self.order.len() as u32);
    }

    pub fn last_first(&self) -> impl DoubleEndedIterator<Item = Group<'_>> {
        self.bounds.windows(2).map(|bounds| Group {
            members: &self.order[bounds[0] as usize..bounds[1] as usize],
            start: bounds[0],
            ranks: &self.ranks,
        })
    }
}
