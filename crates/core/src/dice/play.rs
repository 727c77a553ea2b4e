//! The game against the page: the reader picks a die, the page picks its best answer, and both roll.

use std::cmp::Ordering;

use super::{DiceSet, Face, Ties, letter};
use crate::random::Stream;
use crate::report::Setting;
use crate::{Figure, Keyed, Report};

/// Keeps the game's streams apart from the simulation's, whose places start with a pair's number.
const PLAY: u64 = u64::MAX;

pub struct Game {
    pub set: DiceSet,
    /// The places in the set of the reader's die and the page's.
    pub dice: [usize; 2],
    /// The reader's chances of winning and of losing a round.
    pub chances: [f64; 2],
    /// The rounds that the reader has won, and those that the page has.
    pub score: [u64; 2],
    pub rounds: u64,
    rolls: u32,
    ties: Ties,
    stream: Stream,
}

pub struct Round {
    /// The throw that settled it: what each roll showed, for the reader and for the page.
    pub rolls: [Vec<Face>; 2],
    pub sums: [Face; 2],
    /// `Greater` where the reader won.
    pub result: Ordering,
    /// How many tied throws came before.
    pub rerolls: u32,
}

impl Game {
    /// Whether a duel's report has the odds that it will end with.
    pub fn can_start(report: &Report) -> bool {
        report.complete || report.figure(&win_key(0, 1)).is_some_and(|win| win.value.is_some())
    }

    /// The game in which the reader picked die `pick` of a duel's report, once the report has its odds.
    pub fn new(report: &Report, pick: usize) -> Option<Self> {
        let text = |name| match report.params.get(name)? {
            Setting::One(text) => Some(text.clone()),
            Setting::Repeated(lines) => Some(lines.join("\n")),
        };
        let set = DiceSet::parse(&text("die")?, 2).ok()?;
        let figures = &report.findings.figures;
        let answer = best_answer(figures, set.count(), pick)?;
        Some(Self {
            dice: [pick, answer],
            chances: [win(figures, pick, answer)?, win(figures, answer, pick)?],
            score: [0; 2],
            rounds: 0,
            rolls: text("rolls")?.parse().ok()?,
            ties: Ties::named(&text("ties")?),
            stream: Stream::new(text("seed")?.parse().ok()?, [PLAY, pick as u64, 0]),
            set,
        })
    }

    pub fn play_round(&mut self) -> Round {
        let [ours, theirs] = self.dice.map(|place| &self.set.dice[place]);
        let throws_again = self.ties == Ties::Reroll && !ours.always_ties(theirs);
        let mut rerolls = 0;
        let (rolls, sums) = loop {
            let rolls: [Vec<Face>; 2] =
                [ours, theirs].map(|die| (0..self.rolls).map(|_| die.roll(&mut self.stream)).collect());
            let sums: [Face; 2] = [rolls[0].iter().sum(), rolls[1].iter().sum()];
            if sums[0] != sums[1] || !throws_again {
                break (rolls, sums);
            }
            rerolls += 1;
        };
        let tie = if self.ties == Ties::First { self.dice[1].cmp(&self.dice[0]) } else { Ordering::Equal };
        let result = sums[0].cmp(&sums[1]).then(tie);
        self.rounds += 1;
        self.score[0] += u64::from(result.is_gt());
        self.score[1] += u64::from(result.is_lt());
        Round { rolls, sums, result, rerolls }
    }

    /// The share of the rounds that each side has won.
    pub fn shares(&self) -> [f64; 2] {
        self.score.map(|wins| wins as f64 / self.rounds.max(1) as f64)
    }

    /// The score that so many rounds give on average.
    pub fn expected_score(&self) -> [f64; 2] {
        self.chances.map(|chance| chance * self.rounds as f64)
    }
}

/// The key of a duel's figure for the chance that die `a` wins against die `b`.
pub(crate) fn win_key(a: usize, b: usize) -> String {
    format!("win.{}.{}", letter(a), letter(b))
}

fn win(figures: &Keyed<Figure>, a: usize, b: usize) -> Option<f64> {
    figures.get(&win_key(a, b))?.best()
}

fn best_answer(figures: &Keyed<Figure>, count: usize, pick: usize) -> Option<usize> {
    best_answer_by(count, pick, &|a, b| win(figures, a, b))
}

/// The other die whose chance of winning against `pick` most exceeds its chance of losing.
pub(crate) fn best_answer_by(count: usize, pick: usize, win: &dyn Fn(usize, usize) -> Option<f64>) -> Option<usize> {
    let mut best = None;
    for answer in (0..count).filter(|answer| *answer != pick) {
        let edge = win(answer, pick)? - win(pick, answer)?;
        // Rounding must not choose between answers that are equally good.
        if best.is_none_or(|(_, most)| edge > most + 1e-12) {
            best = Some((answer, edge));
        }
    }
    best.map(|(answer, _)| answer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::report;

    fn played(fragment: &str, pick: usize, rounds: u32) -> Game {
        let mut game = Game::new(&report(&format!("duel/#trials=1&{fragment}")), pick).unwrap();
        for _ in 0..rounds {
            let round = game.play_round();
            assert_eq!(round.rolls[0].len() as u32, game.rolls);
        }
        game
    }

    #[test]
    fn the_page_answers_with_the_die_that_beats_the_pick() {
        let reversing = "die=1,4,4,4,4,4&die=3,3,3,3,3,6&die=2,2,2,5,5,5";
        assert_eq!([0, 1, 2].map(|pick| played(reversing, pick, 0).dice[1]), [2, 0, 1]);
        assert_eq!([0, 1, 2].map(|pick| played(&format!("{reversing}&rolls=2"), pick, 0).dice[1]), [1, 2, 0]);
        assert!(Game::new(&report("duel/#trials=1"), 3).is_none());
    }

    #[test]
    fn the_score_follows_the_expected_one_under_every_tie_rule() {
        for (ties, chances) in [("draw", [5.0, 6.0]), ("first", [5.0, 7.0]), ("reroll", [60.0 / 11.0, 72.0 / 11.0])] {
            let game = played(&format!("die=2d6&die=d12&ties={ties}"), 1, 12_000);
            for ((score, expected), twelfths) in game.score.into_iter().zip(game.expected_score()).zip(chances) {
                assert!((expected - 1000.0 * twelfths).abs() < 1e-6, "{ties}");
                assert!((score as f64 - expected).abs() < 4.0 * 3000f64.sqrt(), "{ties}");
            }
        }
        assert_eq!(played("die=3&die=3,3&ties=reroll", 0, 5).score, [0, 0]);
    }

    #[test]
    fn the_best_answer_has_the_largest_lead_and_not_the_best_ratio() {
        let wins = [[0.0, 0.01, 0.3], [0.1, 0.0, 0.0], [0.6, 0.0, 0.0]];
        assert_eq!(best_answer_by(3, 0, &|a, b| Some(wins[a][b])), Some(2));
    }

    #[test]
    fn tied_throws_are_counted() {
        // Half of all throws tie, so a round has one reroll on average, with a variance of two.
        let mut game = played("die=1,2&die=1,2&ties=reroll", 0, 0);
        let rerolls: u32 = (0..5_000).map(|_| game.play_round().rerolls).sum();
        assert!((f64::from(rerolls) - 5_000.0).abs() < 4.0 * 10_000f64.sqrt(), "{rerolls}");
    }
}
