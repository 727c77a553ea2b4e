//! Reads a money die: its multipliers, and `bust`.

use super::paste;
use crate::experiments::money::rules::Multiplier;
use crate::fraction::canonical;
use crate::input::{Source, list};
use crate::param::Range;
use crate::{Message, Refusal};

/// The face that takes the savings.
pub const BUST: &str = "bust";
pub const KANSAI: &str = "0.1,1,1,1,1,10";
pub const SHIKOKU: &str = "bust,0.1,1,1,1,10";
/// The show's dice: a name, the same in Japanese, and the faces.
pub const NAMED_DICE: [[&str; 3]; 3] =
    [["kansai", "関西", KANSAI], ["shikoku", "四国", SHIKOKU], ["runaway", "西日本", "bust,0.1,0.1,1,1,10"]];

const MOST_FACES: usize = 100;
const MULTIPLIER: Range = Range::share(0, 1_000_000);
const BUST_WORDS: [&str; 5] = [BUST, "没収", "全額没収", "ぼっしゅう", "ボッシュート"];
const TIMES_SIGNS: [char; 3] = ['×', 'x', '*'];
const WORDS: paste::Words = paste::Words {
    headings: &["face", "multipl", "die", "dice", "value", "目", "倍率", "サイコロ"],
    items: &BUST_WORDS,
};

pub fn tidy(text: &str, source: Source) -> Result<String, Refusal> {
    let faces = read(text, source)?;
    Ok(faces.iter().map(|face| face.as_ref().map_or(BUST.to_owned(), canonical)).collect::<Vec<_>>().join(","))
}

pub fn read(text: &str, source: Source) -> Result<Vec<Multiplier>, Refusal> {
    let body = WORDS.body(text);
    let named = NAMED_DICE.iter().find(|die| die[..2].contains(&body.as_str())).map(|die| die[2]);
    let faces = numbered(&body).unwrap_or_else(|| listed(named.unwrap_or(&body), source));
    let allowed = Message::new("money.allowed.faces").count("most", MOST_FACES as u64).count("max", MULTIPLIER.max);
    faces.map_err(|refusal| refusal.allowing(allowed))
}

/// An ordinary die, written `d6` or `1..6`.
fn numbered(body: &str) -> Option<Result<Vec<Multiplier>, Refusal>> {
    let (from, to) = body.strip_prefix('d').map(|sides| ("1", sides)).or_else(|| list::range_ends(body))?;
    let (from, to): (u16, u16) = (from.parse().ok()?, to.parse().ok()?);
    let faces = from..=to;
    (from <= to).then(|| paste::check_count(faces.len(), MOST_FACES).map(|()| faces.map(|n| Some(n.into())).collect()))
}

fn listed(body: &str, source: Source) -> Result<Vec<Multiplier>, Refusal> {
    let mut items: Vec<&str> = list::items(body).filter(|item| !paste::is_loose_unit(item)).collect();
    // In `× 0.1 × 1` each cross has its number. A cross by itself might mean bust, and is refused.
    let is_cross = |item: &str| item.trim_matches(TIMES_SIGNS).is_empty();
    if items.iter().filter(|item| is_cross(item)).count() == items.iter().filter(|item| paste::has_digit(item)).count()
    {
        items.retain(|item| !is_cross(item));
    }
    paste::check_count(items.len(), MOST_FACES)?;
    items.iter().map(|item| face(item.trim_matches('\''), source)).collect()
}

fn face(item: &str, source: Source) -> Result<Multiplier, Refusal> {
    if BUST_WORDS.contains(&item) {
        return Ok(None);
    }
    if !paste::has_digit(item) {
        return Err(Refusal::quoting("money.not-a-face", item));
    }
    MULTIPLIER.read(item.trim_matches(TIMES_SIGNS), source).map(Some).map_err(paste::of_item)
}
