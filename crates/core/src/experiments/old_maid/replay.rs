//! One game, recorded card by card.

use serde::{Deserialize, Serialize};

use super::deck::{Card, JOKER, rank_name};
use super::game::{Tables, Watcher};
use super::hand::{Each, Hands, MOST_WORDS};
use super::rules::{Rules, Seat};
use crate::Message;
use crate::random::Stream;
use crate::report::{Cell, Findings, Table};

/// The largest tables play for tens of thousands of turns, and nobody reads that far.
const MOST_DRAWS: usize = 1_000;

/// The game at one of the tables.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    table: usize,
    /// The cards that each seat is dealt, in order of rank.
    pub deal: Vec<Vec<Card>>,
    pub draws: Vec<Draw>,
}

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    pub giver: Seat,
    pub taker: Seat,
    pub card: Card,
}

impl Replay {
    pub fn blank(rules: &Rules, table: usize) -> Self {
        Self { table, deal: vec![Vec::new(); rules.players], draws: Vec::new() }
    }

    pub fn record(rules: &Rules, mut stream: Stream) -> Self {
        let mut replay = Self::blank(rules, 0);
        Tables::<MOST_WORDS>::new(rules).play(&mut stream, &mut replay);
        replay
    }

    fn here(&self, each: Each) -> usize {
        each.to_array()[self.table].into()
    }
}

impl Watcher for Replay {
    fn deal(&mut self, card: Card, seat: Each, at: Each) {
        if self.here(at) != 0 {
            let seat = self.here(seat);
            self.deal[seat].push(card);
        }
    }

    fn draw<const WORDS: usize>(&mut self, card: &Hands<WORDS>, giver: Each, taker: Each, at: Each) {
        if self.here(at) != 0 {
            self.draws.push(Draw { giver: self.here(giver), taker: self.here(taker), card: card.lowest(self.table) });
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

/// Adds the tables `deal` and `game`, which the page's "watch one game" view plays back.
pub fn add_tables(findings: &mut Findings, rules: &Rules, number: u64, replay: Option<&Replay>) {
    let table = |name: &str, columns: &[&str]| {
        let columns = columns.iter().map(|column| Message::new(&format!("old-maid.column.{column}"))).collect();
        Table::new(Message::new(&format!("old-maid.table.{name}")).count("game", number), columns)
    };
    let mut deal = table("deal", &["seat", "dealt", "kept"]);
    let mut game = table("game", &["turn", "giver", "taker", "card", "result"]);
    if let Some(replay) = replay {
        let name = |card: Card| match card {
            JOKER => "★".to_owned(),
            _ if rules.deck.ranks() <= 13 => rank_name(card.into()),
            _ => card.to_string(),
        };
        let names = |cards: &[Card]| Cell::Text(cards.iter().map(|card| name(*card)).collect::<Vec<_>>().join(" "));
        let from_one = |index: usize| Cell::Number((index + 1) as f64);

        let mut hands = vec![Vec::new(); rules.players];
        for (seat, (hand, dealt)) in hands.iter_mut().zip(&replay.deal).enumerate() {
            dealt.iter().for_each(|card| _ = toggle(hand, *card));
            deal.rows.push(vec![from_one(seat), names(dealt), names(hand)]);
        }
        for (turn, &Draw { giver, taker, card }) in replay.draws.iter().take(MOST_DRAWS).enumerate() {
            toggle(&mut hands[giver], card);
            let pairs = toggle(&mut hands[taker], card);
            let result = Message::new(if pairs { "old-maid.result.pair" } else { "old-maid.result.kept" });
            let result =
                [giver, taker].into_iter().filter(|seat| hands[*seat].is_empty()).fold(result, |said, seat| {
                    Message::new("old-maid.result.out").message("before", said).count("seat", seat as u64 + 1)
                });
            let cells = [from_one(turn), from_one(giver), from_one(taker), names(&[card]), Cell::Message(result)];
            game.rows.push(cells.into());
        }
        if replay.draws.len() > MOST_DRAWS {
            let note = Message::new("old-maid.note.long-game").count("turns", replay.draws.len() as u64);
            findings.notes.push(note.count("most", MOST_DRAWS as u64));
        }
    }
    findings.tables.insert("deal", deal);
    findings.tables.insert("game", game);
}
