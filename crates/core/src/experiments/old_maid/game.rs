//! One game of Old Maid, from the shuffle to the loser.

use serde::{Deserialize, Serialize};

use super::circle::{Chairs, Circle, Player};
use super::deck::{Card, JOKER};
use super::hand::Hand;
use super::rules::{Direction, MOST_PLAYERS, Rules, Seat, Variant};
use crate::random::{Shuffler, Stream};

/// The cards and players, ready for game after game.
pub struct Game<H> {
    variant: Variant,
    deck: Vec<Card>,
    shuffler: Shuffler,
    /// How many cards each seat is dealt.
    dealt: Vec<usize>,
    start_hands: [H; MOST_PLAYERS],
    start_sizes: [u32; MOST_PLAYERS],
    chairs: Chairs<H>,
}

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    pub giver: Seat,
    pub taker: Seat,
    pub card: Card,
}

#[derive(Debug, PartialEq)]
pub struct Ending {
    /// The cards in all hands after the first discards.
    pub kept: u32,
    pub turns: u32,
    pub loser: Seat,
    pub loser_was_dealt_the_joker: bool,
}

impl<H: Hand> Game<H> {
    pub fn new(rules: &Rules) -> Self {
        Self {
            variant: rules.variant,
            deck: rules.deck.unshuffled(),
            shuffler: Shuffler::new(rules.deck.cards() as u16),
            dealt: (0..rules.players).map(|seat| rules.dealt(seat)).collect(),
            start_hands: [H::EMPTY; _],
            start_sizes: [0; _],
            chairs: [Player { seat: 0, hand: H::EMPTY }; _],
        }
    }

    /// Plays a game, and shows each draw to `watch`.
    #[inline]
    pub fn play(&mut self, stream: &mut Stream, mut watch: impl FnMut(Draw)) -> Ending {
        let (players, direction) = (self.dealt.len(), self.variant.direction);
        let kept = self.deal(stream);

        // Those who hold cards queue up, from the first giver on, in the direction of play.
        let mut seat = self.first_giver(stream);
        let mut circle = Circle::new(&mut self.chairs);
        for _ in 0..players {
            circle.join(Player { seat, hand: self.start_hands[seat] });
            seat = direction.after(seat, players);
        }

        // A turn is between `player` and the next in the queue. Forward, the player gives a card
        // to that neighbour. In reverse the player draws from them, so the first taker starts.
        let (player, turns) = match direction {
            Direction::Forward => {
                go_round(circle.take_first(), circle, |player, neighbour| watch(draw(player, neighbour, stream)))
            }
            Direction::Reverse => {
                go_round(circle.take_last(), circle, |player, neighbour| watch(draw(neighbour, player, stream)))
            }
        };

        // Only one player is left, with the joker.
        let loser_was_dealt_the_joker = self.start_hands[player.seat].holds(JOKER);
        Ending { kept, turns, loser: player.seat, loser_was_dealt_the_joker }
    }

    /// The deck as last dealt: the first seat's cards, then the second's, and so on.
    pub fn last_deal(&self) -> &[Card] {
        &self.deck
    }

    /// Deals the cards, discards the pairs, and says how many cards are kept.
    ///
    /// From a shuffled deck, a run of cards for each seat is as good as dealing round the table.
    /// The last seat gets what is left, so that part needs neither shuffling nor looking at: it
    /// holds whatever the other hands lack to pair off every card but the joker.
    #[inline]
    fn deal(&mut self, stream: &mut Stream) -> u32 {
        let last_seat = self.dealt.len() - 1;
        let shuffled = self.deck.len() - self.dealt[last_seat];
        self.shuffler.shuffle(stream, &mut self.deck, shuffled);

        let mut unpaired = H::EMPTY;
        unpaired.toggle(JOKER);
        let (mut rest, mut kept) = (&self.deck[..shuffled], 0);
        for (seat, dealt) in self.dealt.iter().enumerate() {
            let mut hand = unpaired;
            if seat < last_seat {
                let cards;
                (cards, rest) = rest.split_at(*dealt);
                hand = H::EMPTY;
                cards.iter().for_each(|card| hand.toggle(*card));
                unpaired.toggle_all(&hand);
            }
            self.start_hands[seat] = hand;
            self.start_sizes[seat] = hand.size();
            kept += hand.size();
        }
        kept
    }

    #[inline]
    fn first_giver(&self, stream: &mut Stream) -> Seat {
        let candidates = self.variant.first.candidates(&self.start_sizes[..self.dealt.len()]);
        candidates.nth(stream.below(candidates.count_ones())).into()
    }
}

/// Plays turns, from `player` on, until one player is left. Gives that player and the number of turns.
#[inline(always)]
fn go_round<H: Hand>(
    mut player: Player<H>,
    mut circle: Circle<H>,
    mut turn: impl FnMut(&mut Player<H>, &mut Player<H>),
) -> (Player<H>, u32) {
    let mut turns = 0;
    while !circle.is_empty() {
        let mut neighbour = circle.take_first();
        turn(&mut player, &mut neighbour);
        turns += 1;

        // The turn moves on to the neighbour, or past them if they are out.
        circle.join(player);
        player = neighbour;
        if player.hand.is_empty() {
            // As a branch, this keeps the test off the path from one turn's draw to the next.
            std::hint::cold_path();
            player = circle.take_first();
        }
    }
    (player, turns)
}

/// The taker draws a card unseen, and discards it with its partner if it makes a pair.
#[inline(always)]
fn draw<H: Hand>(giver: &mut Player<H>, taker: &mut Player<H>, stream: &mut Stream) -> Draw {
    let card = giver.hand.nth(stream.below(giver.hand.size()));
    giver.hand.toggle(card);
    taker.hand.toggle(card);
    Draw { giver: giver.seat, taker: taker.seat, card }
}
