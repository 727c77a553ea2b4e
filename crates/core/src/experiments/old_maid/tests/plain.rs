//! The tuned game against one that is written the way the rules read.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::rules;
use crate::experiments::old_maid::deck::{Card, JOKER};
use crate::experiments::old_maid::game::{Endings, Tables};
use crate::experiments::old_maid::hand::{MOST_WORDS, TABLES};
use crate::experiments::old_maid::replay::{Draw, Replay};
use crate::experiments::old_maid::rules::{Direction, First, Rules, Seat, Variant};
use crate::random::Stream;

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

/// Follows a recorded game by the plain rules, which must allow its deal and each of its draws.
fn assert_is_legal(rules: &Rules, replay: &Replay, endings: &Endings, table: usize) {
    let mut cards = replay.deal.concat();
    cards.sort_unstable();
    assert_eq!(cards, rules.deck.unshuffled());
    let mut hands = Hands(vec![Vec::new(); rules.players]);
    for (seat, dealt) in replay.deal.iter().enumerate() {
        assert_eq!(dealt.len(), (seat..cards.len()).step_by(rules.players).count());
        dealt.iter().for_each(|card| hands.receive(seat, *card));
    }
    assert_eq!(hands.0.concat().len(), usize::from(endings.kept[table]));
    assert_eq!(hands.with_joker(), usize::from(endings.dealt_the_joker[table]));

    let mut givers = hands.first_givers(rules.variant.first);
    for draw in &replay.draws {
        assert!(hands.holders().len() > 1 && givers.contains(&draw.giver), "{draw:?} is out of turn");
        let place = hands.0[draw.giver].binary_search(&draw.card).expect("the giver holds the card");
        let (plain, next) = hands.turn(draw.giver, place, rules.variant.direction);
        assert_eq!(*draw, plain);
        givers = vec![next];
    }
    assert_eq!(hands.0.concat(), [JOKER], "every other card has been paired off");
    assert_eq!(hands.with_joker(), usize::from(endings.loser[table]));
    assert_eq!(replay.draws.len(), endings.turns[table] as usize);
}

/// One game at each table in turn, each of them checked.
fn legal_games<const WORDS: usize>(rules: &Rules, seed: u64, games: usize) -> Vec<Replay> {
    let (mut tables, mut stream) = (Tables::<WORDS>::new(rules), Stream::new(seed, [0; 3]));
    let checked = |game| {
        let mut replay = Replay::blank(rules, game % TABLES);
        let endings = tables.play(&mut stream, &mut replay);
        assert_is_legal(rules, &replay, &endings, game % TABLES);
        replay
    };
    (0..games).map(checked).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_size_of_hand_plays_the_same_legal_games(players in 2..=12usize, twos in 1..=20, fours in 0..=8, sixes in 0..=3, variant in 0..4usize, seed: u64) {
        let rules = rules(players, &format!("2x{twos},4x{fours},6x{sixes}"), Variant::ALL[variant]);
        let games = legal_games::<2>(&rules, seed, TABLES);
        prop_assert_eq!(&legal_games::<4>(&rules, seed, 2), &games[..2]);
        prop_assert_eq!(&legal_games::<MOST_WORDS>(&rules, seed, 1), &games[..1]);
    }
}

#[test]
fn the_corners_are_played_legally_too() {
    for variant in Variant::ALL {
        for (players, deck) in [(4, "4x13"), (2, "2x15"), (7, "6x15"), (32, "2x1"), (32, "1000x1"), (2, "2x1")] {
            let rules = rules(players, deck, variant);
            assert_eq!(legal_games::<1>(&rules, 3, 24), legal_games::<2>(&rules, 3, 24));
        }
        for players in [2, 32] {
            legal_games::<2>(&rules(players, "2x31", variant), 3, TABLES);
            legal_games::<MOST_WORDS>(&rules(players, "2x500", variant), 3, 1);
        }
    }
}
