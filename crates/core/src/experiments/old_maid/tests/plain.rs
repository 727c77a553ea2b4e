//! The tuned game against one that is written the way the rules read.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::rules;
use crate::experiments::old_maid::deck::{Card, JOKER};
use crate::experiments::old_maid::game::{Draw, Ending, Game};
use crate::experiments::old_maid::hand::{Hand, LargeHand, SmallHand, TinyHand};
use crate::experiments::old_maid::rules::{Direction, First, Rules, Seat, Variant};
use crate::random::{Shuffler, Stream};

/// The cards of each seat, in order of rank.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hands(pub Vec<Vec<Card>>);

impl Hands {
    pub fn receive(&mut self, seat: Seat, card: Card) {
        match self.0[seat].binary_search(&card) {
            Ok(partner) => drop(self.0[seat].remove(partner)),
            Err(place) => self.0[seat].insert(place, card),
        }
    }

    pub fn holders(&self) -> Vec<Seat> {
        (0..self.0.len()).filter(|seat| !self.0[*seat].is_empty()).collect()
    }

    pub fn with_joker(&self) -> Seat {
        self.0.iter().position(|hand| hand.contains(&JOKER)).unwrap()
    }

    pub fn first_givers(&self, first: First) -> Vec<Seat> {
        let most = self.0.iter().map(Vec::len).max().unwrap();
        self.holders().into_iter().filter(|seat| first == First::Random || self.0[*seat].len() == most).collect()
    }

    fn after(&self, seat: Seat) -> Seat {
        let holders = self.holders();
        *holders.iter().find(|holder| **holder > seat).unwrap_or(&holders[0])
    }

    fn before(&self, seat: Seat) -> Seat {
        let holders = self.holders();
        *holders.iter().rfind(|holder| **holder < seat).unwrap_or(&holders[holders.len() - 1])
    }

    /// Plays one turn, and says who gives next.
    pub fn turn(&mut self, giver: Seat, place: usize, direction: Direction) -> (Draw, Seat) {
        let taker = self.after(giver);
        let card = self.0[giver].remove(place);
        self.receive(taker, card);
        let next = match direction {
            Direction::Forward if self.0[taker].is_empty() => self.after(taker),
            Direction::Forward => taker,
            Direction::Reverse if self.0[giver].is_empty() => self.before(self.before(giver)),
            Direction::Reverse => self.before(giver),
        };
        (Draw { giver, taker, card }, next)
    }
}

fn plain_game(rules: &Rules, deck: &mut [Card], stream: &mut Stream) -> (Ending, Vec<Draw>) {
    let mut seats: Vec<Seat> = (0..deck.len()).map(|place| place % rules.players).collect();
    seats.sort_unstable();
    let shuffled = seats.iter().filter(|seat| **seat < rules.players - 1).count();
    Shuffler::new(deck.len() as u16).shuffle(stream, deck, shuffled);
    let mut hands = Hands(vec![Vec::new(); rules.players]);
    seats.iter().zip(deck).for_each(|(seat, card)| hands.receive(*seat, *card));

    let (kept, dealt_the_joker) = (hands.0.concat().len() as u32, hands.with_joker());
    let givers = hands.first_givers(rules.variant.first);
    let mut giver = givers[stream.below(givers.len() as u32) as usize];
    let mut draws = Vec::new();
    while hands.holders().len() > 1 {
        let place = stream.below(hands.0[giver].len() as u32) as usize;
        let draw;
        (draw, giver) = hands.turn(giver, place, rules.variant.direction);
        draws.push(draw);
    }
    assert_eq!(hands.0.concat(), [JOKER], "every other card has been paired off");
    let loser = hands.with_joker();
    (Ending { kept, turns: draws.len() as u32, loser, loser_was_dealt_the_joker: loser == dealt_the_joker }, draws)
}

fn assert_plays_plainly<H: Hand>(rules: &Rules, seed: u64, games: usize) {
    let (mut game, mut deck) = (Game::<H>::new(rules), rules.deck.unshuffled());
    let (mut stream, mut plain_stream) = (Stream::new(seed, [0; 3]), Stream::new(seed, [0; 3]));
    for _ in 0..games {
        let mut draws = Vec::new();
        let ending = game.play(&mut stream, |draw| draws.push(draw));
        assert_eq!((ending, draws), plain_game(rules, &mut deck, &mut plain_stream));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_draw_is_the_plain_games(players in 2..=12usize, twos in 1..=20, fours in 0..=8, sixes in 0..=3, variant in 0..4usize, seed: u64) {
        let rules = rules(players, &format!("2x{twos},4x{fours},6x{sixes}"), Variant::ALL[variant]);
        assert_plays_plainly::<SmallHand>(&rules, seed, 10);
        assert_plays_plainly::<LargeHand>(&rules, seed, 3);
    }
}

#[test]
fn the_corners_are_played_plainly_too() {
    for variant in Variant::ALL {
        for (players, deck) in [(32, "2x1"), (32, "2x31"), (2, "2x31"), (32, "1000x1"), (2, "2x1")] {
            assert_plays_plainly::<SmallHand>(&rules(players, deck, variant), 3, 5);
        }
        for (players, deck) in [(4, "4x13"), (2, "2x15"), (7, "6x15"), (32, "2x1")] {
            assert_plays_plainly::<TinyHand>(&rules(players, deck, variant), 3, 50);
        }
        for players in [2, 32] {
            assert_plays_plainly::<LargeHand>(&rules(players, "2x500", variant), 3, 1);
        }
    }
}
