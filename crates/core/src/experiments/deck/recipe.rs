//! How to make a deck out of ordinary packs.
//!
//! Cards usually pair by rank, which gives a pack 13 sets. Pairing by rank and colour gives 26,
//! and pairing only identical cards, out of several packs, gives 52.

use crate::Message;
use crate::experiments::old_maid::deck::{Deck, rank_name};
use crate::report::{Cell, Table};

/// Black before red, so that the first two and the last two are a colour.
const SUITS: [char; 4] = ['♠', '♣', '♥', '♦'];
const PACK: usize = 52;

pub struct Recipe {
    pub packs: usize,
    pub parts: Vec<Part>,
}

/// The cards for one group of the deck.
pub struct Part {
    pub copies: usize,
    /// How many suits of a rank pair with each other: 4, 2 or 1.
    pub suits: usize,
    /// Each is a rank and the suit of each copy, as in `7♠♣`.
    pub sets: Vec<String>,
}

impl Recipe {
    /// The fewest packs, and then the plainest rule for pairing. The deck has at most 52 ranks.
    pub fn of(deck: &Deck) -> Self {
        let tries = (1..).flat_map(|packs| [(packs, 4), (packs, 2), (packs, 1)]);
        let mut recipes = tries.filter_map(|(packs, fewest_suits)| Self::with(deck, packs, fewest_suits));
        recipes.next().expect("with enough packs each card of a pack makes a set")
    }

    fn with(deck: &Deck, packs: usize, fewest_suits: usize) -> Option<Self> {
        // Counts through a pack in order. Larger sets come first, so none straddles a rank or a colour.
        let mut used = 0;
        let mut parts = Vec::new();
        for group in deck.groups() {
            let suits = group.copies.div_ceil(packs).next_power_of_two().max(fewest_suits);
            if suits > SUITS.len() || used + suits * group.ranks > PACK {
                return None;
            }
            let mut sets = Vec::new();
            for _ in 0..group.ranks {
                let mut set = rank_name(used / SUITS.len() + 1);
                set.extend((0..group.copies).map(|copy| SUITS[(used + copy % suits) % SUITS.len()]));
                sets.push(set);
                used += suits;
            }
            parts.push(Part { copies: group.copies, suits, sets });
        }
        Some(Self { packs, parts })
    }

    pub fn sentence(&self) -> Message {
        let rules = || self.parts.iter().map(|part| part.suits);
        let key = match (rules().min(), rules().max()) {
            (Some(fewest), Some(most)) if fewest == most => pairing(most),
            _ => Message::new("deck.pairing.mixed"),
        };
        Message::new("deck.summary.recipe").count("packs", self.packs as u64).message("pairing", key)
    }
}

pub fn table(recipe: Option<&Recipe>) -> Table {
    let columns = ["deck.column.sets", "deck.column.pairing", "deck.column.take"].map(Message::new);
    let mut table = Table::new(Message::new("deck.table.recipe"), columns.into()).headline();
    for Part { copies, suits, sets } in recipe.iter().flat_map(|recipe| &recipe.parts) {
        let name = sets_of(sets.len(), *copies);
        table.rows.push(vec![Cell::Message(name), Cell::Message(pairing(*suits)), Cell::Text(sets.join(" "))]);
    }
    table
}

pub fn sets_of(sets: usize, copies: usize) -> Message {
    Message::new("deck.sets").count("sets", sets as u64).count("copies", copies as u64)
}

fn pairing(suits: usize) -> Message {
    Message::new(match suits {
        1 => "deck.pairing.suit",
        2 => "deck.pairing.colour",
        _ => "deck.pairing.rank",
    })
}
