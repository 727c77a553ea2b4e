//! What is on the table at each step of a recorded game.

use saikoro_core::Message;
use saikoro_core::experiments::old_maid::{Card, JOKER, Recording, Turn};

/// The deal and the start hands each have a step before the first turn.
const STEPS_BEFORE_PLAY: usize = 2;

pub struct Scene {
    pub sentences: Vec<Message>,
    pub seats: Vec<Seat>,
}

pub struct Seat {
    pub cards: Vec<(Card, Movement)>,
    pub is_acting: bool,
    /// Out, or the loser.
    pub standing: Option<Message>,
}

/// What is happening to a card in a scene.
#[derive(Clone, Copy, PartialEq)]
pub enum Movement {
    Held,
    Drawn,
    Given,
    Paired,
}

impl Movement {
    pub fn name(self) -> &'static str {
        ["held", "drawn", "given", "paired"][self as usize]
    }

    fn stays(self) -> bool {
        matches!(self, Self::Held | Self::Drawn)
    }
}

pub fn last_step(recording: &Recording) -> usize {
    STEPS_BEFORE_PLAY + recording.turns.len() - 1
}

impl Scene {
    pub fn at(recording: &Recording, step: usize) -> Self {
        let hands = if step == 0 { &recording.dealt } else { &recording.kept };
        let mut seats: Vec<Seat> = hands.iter().map(|hand| Seat::holding(hand)).collect();
        let played = &recording.turns[..(step + 1).saturating_sub(STEPS_BEFORE_PLAY)];
        for turn in played {
            for (number, seat) in seats.iter_mut().enumerate() {
                seat.play(number, turn);
            }
        }

        let held = seats.iter().map(Seat::size).sum();
        let mut sentences = vec![match played.last() {
            None if step == 0 => {
                let dealt: usize = seats.iter().map(|seat| seat.cards.len()).sum();
                Message::new("old-maid.watch.dealt").count("cards", dealt as u64).count("paired", dealt as u64 - held)
            }
            None => Message::new("old-maid.watch.kept").count("cards", held),
            Some(turn) => describe(turn, played.len(), recording),
        }];
        sentences.extend(played.last().map(|turn| turn.result.clone()));
        for (number, seat) in (1..).zip(&mut seats).filter(|_| step > 0) {
            if seat.size() == 0 {
                seat.standing = Some(Message::new("old-maid.watch.out"));
            } else if held == 1 {
                seat.standing = Some(Message::new("old-maid.watch.loser"));
                sentences.push(Message::new("old-maid.watch.over").count("seat", number));
            }
        }
        Self { sentences, seats }
    }
}

fn describe(turn: &Turn, number: usize, recording: &Recording) -> Message {
    let card = match turn.card {
        JOKER => Message::new("old-maid.watch.joker"),
        card => Message::verbatim(&recording.name(card)),
    };
    Message::new("old-maid.watch.turn")
        .count("turn", number as u64)
        .count("giver", turn.giver as u64 + 1)
        .count("taker", turn.taker as u64 + 1)
        .message("card", card)
}

impl Seat {
    fn holding(cards: &[Card]) -> Self {
        let mut seat = Self { cards: Vec::new(), is_acting: false, standing: None };
        cards.iter().for_each(|card| seat.receive(*card, Movement::Held));
        seat
    }

    fn size(&self) -> u64 {
        self.cards.iter().filter(|(_, movement)| movement.stays()).count() as u64
    }

    fn place_of(&self, card: Card) -> Option<usize> {
        self.cards.iter().position(|(held, movement)| *held == card && movement.stays())
    }

    /// A card goes beside its partner, or else at the end of the hand.
    fn receive(&mut self, card: Card, unpaired: Movement) {
        match self.place_of(card) {
            Some(place) => {
                self.cards[place].1 = Movement::Paired;
                self.cards.insert(place, (card, Movement::Paired));
            }
            None => self.cards.push((card, unpaired)),
        }
    }

    /// Clears away the turn before, and shows this seat's part in the next.
    fn play(&mut self, number: usize, turn: &Turn) {
        self.cards.retain_mut(|(_, movement)| std::mem::replace(movement, Movement::Held).stays());
        self.is_acting = number == turn.giver || number == turn.taker;
        if number == turn.taker {
            self.receive(turn.card, Movement::Drawn);
        } else if let Some(place) = self.place_of(turn.card).filter(|_| number == turn.giver) {
            self.cards[place].1 = Movement::Given;
        }
    }
}
