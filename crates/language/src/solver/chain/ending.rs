//! Which ways of playing are sure to end.

use std::collections::VecDeque;

use super::graph::{Graph, Kind};
use crate::solver::budget::{Budget, Spent};

const NEVER: u32 = u32::MAX;

/// A graph with its edges also listed backwards.
pub struct Routes<'a> {
    graph: &'a Graph,
    /// For each edge, the node it leaves and the next edge into the same node.
    links: Vec<(u32, u32)>,
    first_into: Vec<u32>,
}

impl<'a> Routes<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut routes =
            Self { graph, links: vec![(0, NEVER); graph.edges.len()], first_into: vec![NEVER; graph.nodes.len()] };
        for node in 0..graph.nodes.len() {
            for edge in graph.edges_of(node) {
                let first = &mut routes.first_into[graph.edges[edge].to as usize];
                routes.links[edge] = (node as u32, *first);
                *first = edge as u32;
            }
        }
        routes
    }

    /// The edges into a node, each with the node that it leaves.
    fn edges_into(&self, node: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let mut next = self.first_into[node];
        std::iter::from_fn(move || {
            let (edge, &(from, following)) = (next as usize, self.links.get(next as usize)?);
            next = following;
            Some((edge, from as usize))
        })
    }

    /// The fewest decisions in which a play can end from each node, by open edges.
    fn decisions_left(&self, open: &[bool]) -> Vec<u32> {
        let nodes = &self.graph.nodes;
        let mut left: Vec<u32> = nodes.iter().map(|node| if node.kind == Kind::End { 0 } else { NEVER }).collect();
        let mut queue: VecDeque<usize> = (0..nodes.len()).filter(|&node| left[node] == 0).collect();
        while let Some(node) = queue.pop_front() {
            for (edge, from) in self.edges_into(node) {
                let decides = nodes[from].kind == Kind::Choice;
                if open[edge] && left[node] + u32::from(decides) < left[from] {
                    left[from] = left[node] + u32::from(decides);
                    if decides { queue.push_back(from) } else { queue.push_front(from) }
                }
            }
        }
        left
    }

    /// The edges that a play which is sure to end can take. A node with none is hopeless.
    pub fn safe_edges(&self, budget: &Budget) -> Result<Vec<bool>, Spent> {
        let graph = self.graph;
        let mut open = vec![true; graph.edges.len()];
        let mut hopeless = vec![false; graph.nodes.len()];
        loop {
            budget.spend(2 * (graph.nodes.len() + graph.edges.len()) as u64)?;
            let left = self.decisions_left(&open);
            let mut found: Vec<usize> =
                (0..left.len()).filter(|&node| left[node] == NEVER && !hopeless[node]).collect();
            if found.is_empty() {
                return Ok(open);
            }
            while let Some(node) = found.pop() {
                if std::mem::replace(&mut hopeless[node], true) {
                    continue;
                }
                open[graph.edges_of(node)].fill(false);
                for (edge, from) in self.edges_into(node) {
                    open[edge] = false;
                    if graph.nodes[from].kind != Kind::Choice || !open[graph.edges_of(from)].contains(&true) {
                        found.push(from);
                    }
                }
            }
        }
    }

    /// Takes the first open edge at each choice. Where the game could then never end, it takes
    /// the first that can end in the fewest decisions.
    pub fn first_that_ends(&self, open: &[bool]) -> Vec<u32> {
        let graph = self.graph;
        let choices = || (0..graph.nodes.len()).filter(|&node| graph.nodes[node].kind == Kind::Choice);
        let mut play = vec![0; graph.nodes.len()];
        let mut taken = open.to_vec();
        for node in choices() {
            let edges = graph.edges_of(node);
            let first = edges.clone().find(|&edge| open[edge]).unwrap_or(edges.start);
            taken[first + 1..edges.end].fill(false);
            play[node] = first as u32;
        }
        let left = self.decisions_left(&taken);
        let stalled: Vec<usize> = choices().filter(|&node| left[node] == NEVER).collect();
        for &node in &stalled {
            taken[graph.edges_of(node)].copy_from_slice(&open[graph.edges_of(node)]);
        }
        let left = self.decisions_left(&taken);
        for node in stalled {
            let edges = graph.edges_of(node).filter(|&edge| open[edge]);
            if let Some(edge) = edges.min_by_key(|&edge| left[graph.edges[edge].to as usize]) {
                play[node] = edge as u32;
            }
        }
        play
    }
}
