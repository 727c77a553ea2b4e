//! "Play it": the reader picks a die, the page answers, and they roll.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::Rc;

use gloo_events::EventListener;
use saikoro_core::dice::DiceSet;
use saikoro_core::experiments::duel::{Contest, Game, Round};
use saikoro_core::fraction::canonical;
use saikoro_core::question::Question;
use saikoro_core::{Message, Report};
use web_sys::Element;

use super::View;
use crate::chart_panel::ChartPanel;
use crate::{die_picture, dom};

pub struct Play {
    table: Rc<RefCell<Table>>,
    _listener: EventListener,
}

struct Table {
    picks: Element,
    board: Element,
    sides: Element,
    call: Element,
    contest: Option<Contest>,
    game: Option<Game>,
}

impl Play {
    pub fn new(host: &Element) -> Self {
        let text = dom::text();
        let root = dom::add(host, "section", "duel-play");
        dom::add_text(&root, "h2", "", &text.get("duel.play.title"));
        dom::add_text(&root, "p", "", &text.get("duel.play.invite"));
        let picks = dom::add(&root, "div", "buttons");
        let board = dom::add(&root, "div", "duel-board");
        let sides = dom::add(&board, "div", "duel-sides");
        let buttons = dom::add(&board, "div", "buttons");
        dom::set(&dom::add_button(&buttons, "primary", &text.get("duel.play.roll")), "data-rounds", "1");
        dom::set(&dom::add_button(&buttons, "", &text.get("duel.play.roll-many")), "data-rounds", "100");
        let call = dom::add(&root, "p", "duel-call");
        dom::set(&call, "role", "status");
        dom::flag(&board, "hidden", true);
        let table = Table { picks, board, sides, call, contest: None, game: None };
        let table = Rc::new(RefCell::new(table));
        let shared = Rc::clone(&table);
        let _listener = dom::listen(&root, "click", move |event| {
            let number = |name| dom::target(event, "button")?.get_attribute(name)?.parse::<usize>().ok();
            if let Some(die) = number("data-pick") {
                shared.borrow_mut().pick(die);
            } else if let Some(rounds) = number("data-rounds") {
                shared.borrow_mut().roll(rounds);
            }
        });
        Self { table, _listener }
    }
}

impl View for Play {
    fn show(&mut self, _: &Question, report: &Report, _: &ChartPanel) {
        let Some(contest) = report.findings.playback.get::<Contest>() else { return };
        let mut table = self.table.borrow_mut();
        let shown = table.contest.as_ref();
        // A game goes on through new trials and new views of the same duel.
        if shown.is_some_and(|shown| shown.has_the_rules_of(contest) && (shown.is_ready() || !contest.is_ready())) {
            return;
        }
        if shown.is_none_or(|shown| shown.set != contest.set) {
            table.lay_out(&contest.set);
        }
        (table.contest, table.game) = (Some(contest.clone()), None);
        table.draw(None);
    }
}

impl Table {
    fn lay_out(&self, set: &DiceSet) {
        dom::clear(&self.picks);
        for (place, die) in set.dice().iter().enumerate() {
            let button = dom::add_button(&self.picks, "duel-pick", &dom::text().say(&set.label(place)));
            dom::set(&button, "data-pick", &place.to_string());
            die_picture::colour(&button, place);
            die_picture::draw(&dom::add(&button, "span", "die-faces"), &die.spelling);
        }
    }

    fn pick(&mut self, die: usize) {
        self.game = self.contest.as_ref().and_then(|contest| contest.start(die));
        self.draw(None);
    }

    fn roll(&mut self, rounds: usize) {
        let last = self.game.as_mut().and_then(|game| (0..rounds).fold(None, |_, _| Some(game.play_round())));
        self.draw(last.as_ref());
    }

    fn draw(&self, round: Option<&Round>) {
        let buttons = dom::children(&self.picks);
        for (place, button) in buttons.enumerate() {
            dom::set_state(&button, "aria-pressed", self.game.as_ref().is_some_and(|game| game.dice[0] == place));
            dom::flag(&button, "disabled", !self.contest.as_ref().is_some_and(Contest::is_ready));
        }
        dom::flag(&self.board, "hidden", self.game.is_none());
        dom::clear(&self.sides);
        let Some(game) = &self.game else { return dom::clear(&self.call) };
        for side in [0, 1] {
            draw_side(&dom::add(&self.sides, "div", "duel-side"), game, round, side);
        }
        dom::write(&self.call, &dom::text().sentences(&call(game, round)));
    }
}

fn draw_side(host: &Element, game: &Game, round: Option<&Round>, side: usize) {
    let text = dom::text();
    die_picture::colour(host, game.dice[side]);
    let owner =
        Message::new(["duel.play.yours", "duel.play.mine"][side]).message("die", game.set.label(game.dice[side]));
    dom::add_text(host, "h3", "", &text.say(&owner));
    let thrown = dom::add(host, "div", "die-faces duel-thrown");
    let number = |face: &_| canonical(&game.set.number(*face));
    let rolls = round.map_or_else(|| vec!["?".to_owned()], |round| round.rolls[side].iter().map(number).collect());
    die_picture::draw_faces(&thrown, &rolls);
    if let Some(round) = round.filter(|_| rolls.len() > 1) {
        dom::add_text(&thrown, "span", "", &format!("= {}", number(&round.sums[side])));
    }
    let expected = (game.expected_score()[side] * 10.0).round() / 10.0;
    let score = Message::new("duel.play.score").count("wins", game.score[side]).number("expected", expected);
    dom::set(&dom::add_text(host, "p", "", &text.say(&score)), "data-wins", &game.score[side].to_string());
    let bar = dom::add(host, "div", "duel-bar");
    for (name, share) in [("--won", game.shares()[side]), ("--expected", game.chances[side])] {
        dom::style(&bar, name, &format!("{}%", (share * 100.0).round() as u32));
    }
}

fn call(game: &Game, round: Option<&Round>) -> Vec<Message> {
    let Some(round) = round else {
        let answer = Message::new("duel.play.answer").message("die", game.set.label(game.dice[1]));
        return vec![answer.chance("yours", game.chances[0]).chance("mine", game.chances[1])];
    };
    let result = match round.result {
        Ordering::Greater => Message::new("duel.play.won"),
        Ordering::Equal => Message::new("duel.play.drawn"),
        Ordering::Less => Message::new("duel.play.lost"),
    };
    let rerolled = (round.rerolls > 0).then(|| Message::new("duel.play.rerolled").count("ties", round.rerolls.into()));
    let standing = Message::new("duel.play.standing").count("yours", game.score[0]).count("mine", game.score[1]);
    rerolled.into_iter().chain([result, standing.count("rounds", game.rounds)]).collect()
}
