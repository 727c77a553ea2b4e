//! One game, recorded card by card.

use serde::{Deserialize, Serialize};

use super::deck::{Card, JOKER, rank_name};
use super::game::{Draw, Game};
use super::hand::{Hand, LargeHand};
use super::rules::Rules;
use crate::Message;
use crate::random::Stream;
use crate::report::{Cell, Findings, Table};

/// The largest tables play for tens of thousands of turns, and nobody reads that far.
const MOST_DRAWS: usize = 1_000;

#[derive(Serialize, Deserialize)]
pub struct Replay {
    /// The first seat's cards, then the second's, and so on.
    deal: Vec<Card>,
    draws: Vec<Draw>,
    turns: u32,
}

impl Replay {
    pub fn record(rules: &Rules, mut stream: Stream) -> Self {
        let (mut game, mut draws) = (Game::<LargeHand>::new(rules), Vec::new());
        let turns = game.play(&mut stream, |draw| draws.push(draw)).turns;
        draws.truncate(MOST_DRAWS);
        Self { deal: game.last_deal().to_vec(), draws, turns }
    }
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

        let mut hands = vec![LargeHand::EMPTY; rules.players];
        let mut rest = &replay.deal[..];
        for (seat, hand) in hands.iter_mut().enumerate() {
            let dealt;
            (dealt, rest) = rest.split_at(rules.dealt(seat));
            dealt.iter().for_each(|card| hand.toggle(*card));
            let kept: Vec<Card> = (0..hand.size()).map(|place| hand.nth(place)).collect();
            deal.rows.push(vec![from_one(seat), names(dealt), names(&kept)]);
        }
        for (turn, &Draw { giver, taker, card }) in replay.draws.iter().enumerate() {
            let pairs = hands[taker].holds(card);
            hands[giver].toggle(card);
            hands[taker].toggle(card);
            let result = Message::new(if pairs { "old-maid.result.pair" } else { "old-maid.result.kept" });
            let result =
                [giver, taker].into_iter().filter(|seat| hands[*seat].is_empty()).fold(result, |said, seat| {
                    Message::new("old-maid.result.out").message("before", said).count("seat", seat as u64 + 1)
                });
            let cells = [from_one(turn), from_one(giver), from_one(taker), names(&[card]), Cell::Message(result)];
            game.rows.push(cells.into());
        }
        if replay.turns as usize > MOST_DRAWS {
            let note = Message::new("old-maid.note.long-game").count("turns", replay.turns.into());
            findings.notes.push(note.count("most", MOST_DRAWS as u64));
        }
    }
    findings.tables.insert("deal", deal);
    findings.tables.insert("game", game);
}
