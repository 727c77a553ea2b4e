//! The states of a game, and the moves between them.

use std::ops::Range;

use dashu_int::{IBig, UBig};

use super::weight::{Weight, quotient};

/// A number that a play ends with or gains on a move.
#[derive(Clone, Debug, Default)]
pub struct Amount {
    pub numerator: IBig,
    pub denominator: UBig,
    pub float: f64,
}

impl Amount {
    pub fn new(numerator: IBig, denominator: UBig) -> Self {
        Self { float: quotient(&numerator, &denominator), numerator, denominator }
    }

    pub fn weight<W: Weight>(&self) -> W {
        W::of(&self.numerator, &self.denominator, self.float)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Chance picks an edge, by its weight.
    Chance,
    /// The player picks an edge. There is one for each option, in order.
    Choice,
    End,
    /// A condition failed.
    Discarded,
    /// Not followed any further.
    Lost,
}

#[derive(Debug)]
pub struct Node {
    pub kind: Kind,
    pub edges: Range<u32>,
    /// The sum of the edges' weights.
    pub total: UBig,
}

#[derive(Debug)]
pub struct Edge {
    pub to: u32,
    /// What the move adds to the result, as a place in `Graph::gains`.
    pub gain: u32,
    pub weight: UBig,
    pub chance: f64,
}

/// Every play starts at node 0.
#[derive(Debug, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The first is zero.
    pub gains: Vec<Amount>,
}

impl Graph {
    pub fn edges_of(&self, node: usize) -> Range<usize> {
        let edges = &self.nodes[node].edges;
        edges.start as usize..edges.end as usize
    }

    pub fn has_gains(&self) -> bool {
        self.gains.len() > 1
    }
}

/// A graph with every choice made: a Markov chain.
#[derive(Clone, Copy)]
pub struct Chain<'a> {
    pub graph: &'a Graph,
    /// The edge taken at each node where the player chooses. Empty if there are none.
    pub play: &'a [u32],
}

impl<'a> Chain<'a> {
    pub fn edges_of(self, node: usize) -> Range<usize> {
        match self.graph.nodes[node].kind {
            Kind::Choice => self.play[node] as usize..self.play[node] as usize + 1,
            _ => self.graph.edges_of(node),
        }
    }

    pub fn moves(self, node: usize) -> &'a [Edge] {
        &self.graph.edges[self.edges_of(node)]
    }

    pub fn chance<W: Weight>(self, node: usize, edge: &Edge) -> W {
        W::of(edge.weight.as_ibig(), &self.graph.nodes[node].total, edge.chance)
    }
}
