//! The law of a draw: how many of each kind of card come out.

use dashu_int::UBig;

use super::law::{Law, Outcome, Stop};
use crate::Value;
use crate::solver::budget::{Budget, product_work, words};
use crate::value::Function;

/// What the state that draws knows about its deck.
#[derive(Default)]
pub struct Table {
    /// Whether what is left of the deck is read later.
    pub keeps_deck: bool,
    /// If cards are named 0, 1, …: whether swapping each with the one before would change nothing.
    pub twins: Vec<bool>,
}

/// Equal cards that lie together.
struct Kind<'a> {
    card: &'a Value,
    copies: usize,
    twin: bool,
}

/// The law of the pair of `list` after the draw, and what was drawn. Unless its order matters, the deck is sorted.
///
/// Of the draws that differ only by swapping twins, one stands for all.
pub fn draw(
    list: &Value,
    indices: &[Value],
    count: Option<&Value>,
    in_order: bool,
    table: &Table,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    let deck = list.item(indices)?;
    let (wanted, cards) = (deck.draws(count)?, deck.items()?);
    let name = |card: &Value| usize::try_from(card.number().ok()?.to_i64()?).ok();
    let runs = cards.chunk_by(|a, b| !in_order && a == b);
    let kinds: Vec<Kind> = runs
        .map(|run| {
            let twin = !table.twins.is_empty() && name(&run[0]).is_some_and(|name| table.twins[name]);
            Kind { card: &run[0], copies: run.len(), twin }
        })
        .collect();
    let total = binomial(cards.len(), wanted, budget)?;
    let kept = if table.keeps_deck { list.size() } else { 0 };
    let (work, bytes) = ((60 + 4 * kinds.len() + 10 * wanted + 5 * kept) as u64, 16 * (20 + wanted + kept) as u64);
    if kinds.iter().all(|kind| !kind.twin) {
        budget.spend((kinds.len() * wanted) as u64)?;
        budget.afford((hands(&kinds, wanted) * (work + 100).max(bytes) as f64) as u64)?;
    }

    let mut outcomes = Vec::new();
    let (mut takes, mut from, mut left) = (vec![0; kinds.len()], 0, wanted);
    loop {
        // Takes as many as it can of each kind in turn, and of a twin no more than of the one before.
        for (place, kind) in kinds.iter().enumerate().skip(from) {
            takes[place] = left.min(if kind.twin { takes[place - 1] } else { kind.copies });
            left -= takes[place];
        }
        budget.spend(work)?;
        if left == 0 {
            let pile = |size: &dyn Fn(&Kind, usize) -> usize| {
                let runs =
                    kinds.iter().zip(&takes).map(|(kind, &take)| std::iter::repeat_n(kind.card, size(kind, take)));
                Value::list(runs.flatten().cloned().collect())
            };
            let hand = pile(&|_, take| take)?;
            let drawn = if count.is_some() { Function::Sorted.apply(&[hand])? } else { hand.items()?[0].clone() };
            let mut rest = Value::whole(0);
            if table.keeps_deck {
                rest = list.clone();
                rest.set_item(indices, pile(&|kind, take| kind.copies - take)?)?;
            }
            outcomes.push((Value::list(vec![rest, drawn])?, ways(&kinds, &takes, budget)?));
            budget.hold(bytes);
        }
        // Puts back one card of the last kind after which there is room for it.
        let mut room = 0;
        let last = (0..kinds.len()).rev().find(|&place| {
            let found = takes[place] > 0 && room > left;
            if !found {
                (room, left) = (room + kinds[place].copies, left + takes[place]);
            }
            found
        });
        let Some(last) = last else { break };
        takes[last] -= 1;
        (from, left) = (last + 1, left + 1);
    }
    budget.free(bytes * outcomes.len() as u64);
    Ok(Law { outcomes, total }.into())
}

/// The number of different hands.
fn hands(kinds: &[Kind], size: usize) -> f64 {
    let mut hands = vec![0.0; size + 1];
    hands[0] = 1.0;
    for kind in kinds {
        for cards in (1..=size).rev() {
            hands[cards] += hands[cards.saturating_sub(kind.copies)..cards].iter().sum::<f64>();
        }
    }
    hands[size]
}

/// The ways to take so many of each kind, times the ways to share those numbers among twins.
fn ways(kinds: &[Kind], takes: &[usize], budget: &Budget) -> Result<UBig, Stop> {
    let (mut ways, mut twins, mut alike) = (UBig::ONE, 1usize, 1usize);
    for (place, kind) in kinds.iter().enumerate() {
        if (1..kind.copies).contains(&takes[place]) {
            ways *= binomial(kind.copies, takes[place], budget)?;
        }
        (twins, alike) =
            if kind.twin { (twins + 1, if takes[place] == takes[place - 1] { alike + 1 } else { 1 }) } else { (1, 1) };
        if twins > alike {
            ways = ways * UBig::from(twins) / UBig::from(alike);
            budget.charge(2 * product_work(words(&ways), 1));
        }
    }
    Ok(ways)
}

fn binomial(of: usize, taken: usize, budget: &Budget) -> Result<UBig, Stop> {
    let mut ways = UBig::ONE;
    for step in 1..=taken.min(of - taken) {
        ways = ways * UBig::from(of - step + 1) / UBig::from(step);
        budget.spend(2 * product_work(words(&ways), 1))?;
    }
    Ok(ways)
}
