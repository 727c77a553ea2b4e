//! The recorded game, for the page to play card by card and for the report's tables.

use super::deck::{Card, JOKER, rank_name};
use super::replay::Replay;
use super::rules::{Draw, Rules, Seat};
use crate::Message;

/// One game. Seats count from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    /// The value of the parameter `game`.
    pub number: u64,
    /// By seat, in order of rank.
    pub dealt: Vec<Vec<Card>>,
    /// The same after the first discards.
    pub kept: Vec<Vec<Card>>,
    /// All of them, unless the game is very long.
    pub turns: Vec<Turn>,
    /// How many turns the whole game took.
    pub length: usize,
    ranks: usize,
}

/// One card changes hands.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    /// Who was drawn from.
    pub giver: Seat,
    /// Who drew.
    pub taker: Seat,
    /// What they drew.
    pub card: Card,
    /// Whether it made a pair, and who went out.
    pub result: Message,
}

impl Recording {
    pub(super) fn new(rules: &Rules, number: u64, replay: &Replay) -> Self {
        let mut hands = vec![Vec::new(); rules.players];
        for (hand, dealt) in hands.iter_mut().zip(&replay.deal) {
            dealt.iter().for_each(|card| _ = toggle(hand, *card));
        }
        let kept = hands.clone();
        let turn = |&Draw { giver, taker, card }| {
            toggle(&mut hands[giver], card);
            let pairs = toggle(&mut hands[taker], card);
            let mut result = Message::new(if pairs { "old-maid.result.pair" } else { "old-maid.result.kept" });
            for seat in [giver, taker].into_iter().filter(|seat| hands[*seat].is_empty()) {
                result = Message::new("old-maid.result.out").message("before", result).count("seat", seat as u64 + 1);
            }
            Turn { giver, taker, card, result }
        };
        let turns = replay.draws.iter().map(turn).collect();
        Self { number, dealt: replay.deal.clone(), kept, turns, length: replay.turns, ranks: rules.deck.ranks() }
    }

    /// What is written on a card. A deck with more ranks than an ordinary pack numbers them.
    pub fn name(&self, card: Card) -> String {
        match card {
            JOKER => "★".to_owned(),
            _ if self.ranks <= 13 => rank_name(card.into()),
            _ => card.to_string(),
        }
    }
}

/// Takes a card in, or lets it go if its rank is held. Says whether it was.
fn toggle(hand: &mut Vec<Card>, card: Card) -> bool {
    let found = hand.binary_search(&card);
    match found {
        Ok(place) => _ = hand.remove(place),
        Err(place) => hand.insert(place, card),
    }
    found.is_ok()
}
