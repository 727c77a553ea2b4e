//! The first run in numbers.

use super::film::{Frame, Window};
use super::game::State;
use super::rule::Seat;
use super::setup::{MOST_LINES, Setup};
use crate::Message;
use crate::report::{Cell, Table};

const MOST_ROWS: u64 = 100;
const MOST_ROWS_UNFOLDED: u64 = 20;

pub struct Leader {
    pub seat: Seat,
    /// Of the trials so far.
    pub share: f64,
    pub longest_reign: u64,
}

pub fn player(seat: Seat) -> Message {
    Message::new("coins.player").text("number", &(seat + 1).to_string())
}

/// Every player by seat, or those of a crowd who led most, the foremost first.
pub fn leaders(setup: &Setup, state: &State) -> Vec<Leader> {
    let tenures = state.lead.tenures(state.trial);
    let mut seats: Vec<Seat> = Vec::new();
    for (seat, tenure) in tenures.iter().enumerate() {
        if !setup.is_crowd() {
            seats.push(seat);
        } else if tenure.total > 0 {
            seats.insert(seats.partition_point(|ahead| tenures[*ahead].total >= tenure.total), seat);
            seats.truncate(MOST_LINES);
        }
    }
    let leader = |seat: Seat| Leader {
        seat,
        share: tenures[seat].total as f64 / state.trial.max(1) as f64,
        longest_reign: tenures[seat].longest,
    };
    seats.into_iter().map(leader).collect()
}

pub fn lead(leaders: &[Leader]) -> Table {
    let columns =
        vec![Message::new("coins.axis.player"), Message::new("coins.axis.lead"), Message::new("coins.table.reign")];
    let row = |leader: &Leader| {
        vec![Cell::Message(player(leader.seat)), Cell::Chance(leader.share), Cell::Number(leader.longest_reign as f64)]
    };
    Table { rows: leaders.iter().map(row).collect(), ..Table::new(Message::new("coins.table.lead"), columns) }
}

/// A row for each trial, where the run or the zoom is short enough to read.
pub fn trials(setup: &Setup, window: Window, film: &[Frame]) -> Option<Table> {
    if setup.is_crowd() || window.length() > MOST_ROWS {
        return None;
    }
    let mut columns = vec![Message::new("coins.axis.trial")];
    columns.extend((0..setup.players).map(player));
    columns.push(Message::new("coins.table.throw"));
    let mut table = Table::new(Message::new("coins.table.trials"), columns);
    table.headline = window.length() <= MOST_ROWS_UNFOLDED;
    for frame in film {
        let Some([giver, receiver]) = frame.pair else { continue };
        let mut row = vec![Cell::Number(frame.trial as f64)];
        row.extend(frame.balances.iter().map(|balance| Cell::Number(setup.in_coins(*balance))));
        row.push(Cell::Text(format!("{} → {}", giver + 1, receiver + 1)));
        table.rows.push(row);
    }
    Some(table)
}
