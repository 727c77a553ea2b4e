//! The game in a report's tables `deal` and `game`, as a series of scenes.

use saikoro_core::report::{Cell, Table};
use saikoro_core::{Keyed, Message};

pub const JOKER: &str = "★";
/// The deal and the start hands each have a step before the first turn.
const STEPS_BEFORE_PLAY: usize = 2;

#[derive(Default, PartialEq)]
pub struct Recording {
    /// By seat, the names of the cards with spaces between.
    dealt: Vec<String>,
    kept: Vec<String>,
    turns: Vec<Turn>,
}

/// Seats count from 1, as in the table.
#[derive(PartialEq)]
struct Turn {
    giver: usize,
    taker: usize,
    card: String,
    result: Message,
}

pub struct Scene<'a> {
    pub sentences: Vec<Message>,
    pub seats: Vec<Seat<'a>>,
}

pub struct Seat<'a> {
    pub cards: Vec<(&'a str, Fate)>,
    pub is_acting: bool,
    /// Out, or the loser.
    pub standing: Option<Message>,
}

/// What is happening to a card in a scene.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Held,
    Drawn,
    Given,
    Paired,
}

impl Fate {
    pub fn name(self) -> &'static str {
        ["held", "drawn", "given", "paired"][self as usize]
    }

    fn stays(self) -> bool {
        matches!(self, Self::Held | Self::Drawn)
    }
}

impl Recording {
    /// `None` until the game has been recorded.
    pub fn read(tables: &Keyed<Table>) -> Option<Self> {
        let mut recording = Self::default();
        for row in &tables.get("deal")?.rows {
            let [_, Cell::Text(dealt), Cell::Text(kept)] = &row[..] else { return None };
            recording.dealt.push(dealt.clone());
            recording.kept.push(kept.clone());
        }
        for row in &tables.get("game")?.rows {
            let [_, Cell::Number(giver), Cell::Number(taker), Cell::Text(card), Cell::Message(result)] = &row[..]
            else {
                return None;
            };
            let (giver, taker) = (*giver as usize, *taker as usize);
            recording.turns.push(Turn { giver, taker, card: card.clone(), result: result.clone() });
        }
        (!recording.dealt.is_empty()).then_some(recording)
    }

    pub fn last_step(&self) -> usize {
        STEPS_BEFORE_PLAY + self.turns.len() - 1
    }

    pub fn scene(&self, step: usize) -> Scene<'_> {
        let hands = if step == 0 { &self.dealt } else { &self.kept };
        let mut seats: Vec<Seat> = hands.iter().map(|hand| Seat::holding(hand)).collect();
        let played = &self.turns[..(step + 1).saturating_sub(STEPS_BEFORE_PLAY)];
        for turn in played {
            for (number, seat) in (1..).zip(&mut seats) {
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
            Some(turn) => turn.sentence(played.len()),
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
        Scene { sentences, seats }
    }
}

impl Turn {
    fn sentence(&self, number: usize) -> Message {
        let card = match self.card.as_str() {
            JOKER => Message::new("old-maid.watch.joker"),
            name => Message::verbatim(name),
        };
        Message::new("old-maid.watch.turn")
            .count("turn", number as u64)
            .count("giver", self.giver as u64)
            .count("taker", self.taker as u64)
            .message("card", card)
    }
}

impl<'a> Seat<'a> {
    fn holding(names: &'a str) -> Self {
        let mut seat = Self { cards: Vec::new(), is_acting: false, standing: None };
        names.split(' ').filter(|name| !name.is_empty()).for_each(|name| seat.receive(name, Fate::Held));
        seat
    }

    fn size(&self) -> u64 {
        self.cards.iter().filter(|(_, fate)| fate.stays()).count() as u64
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.cards.iter().position(|(held, fate)| *held == name && fate.stays())
    }

    /// A card goes beside its partner, or else at the end of the hand.
    fn receive(&mut self, name: &'a str, unpaired: Fate) {
        match self.place_of(name) {
            Some(place) => {
                self.cards[place].1 = Fate::Paired;
                self.cards.insert(place, (name, Fate::Paired));
            }
            None => self.cards.push((name, unpaired)),
        }
    }

    /// Clears away the turn before, and shows this seat's part in the next.
    fn play(&mut self, number: usize, turn: &'a Turn) {
        self.cards.retain_mut(|(_, fate)| std::mem::replace(fate, Fate::Held).stays());
        self.is_acting = number == turn.giver || number == turn.taker;
        if number == turn.taker {
            self.receive(&turn.card, Fate::Drawn);
        } else if let Some(place) = self.place_of(&turn.card).filter(|_| number == turn.giver) {
            self.cards[place].1 = Fate::Given;
        }
    }
}
