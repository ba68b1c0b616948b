//! Catches entities whose keys do not last, which a page draws as jumping or flickering.
//!
//! Only the game knows which row is which thing, so this looks for the two usual mistakes, and
//! blames a table only for a pattern that holds all through a match.

use std::collections::BTreeMap;

use shindig_core::{EntityTable, Frame, Game, Viewer};

use crate::failure::{Check, Failure};
use crate::played::Played;
use crate::sent::Sent;

const FRAMES_WATCHED: usize = 600;
/// Fewer than these may be chance.
const LEAST_HANDOVERS: u32 = 4;
const LEAST_REPEATS: usize = 30;

pub fn check<G: Game>(played: &Played<G>) -> Result<(), Failure> {
    if G::INFO.entities.is_empty() {
        return Ok(());
    }
    let mut run = played.opening.clone();
    let group = G::INFO.frame_sharing.group_of(Viewer::Spectator, run.game.players());
    let mut tables = vec![History::default(); G::INFO.entities.len()];
    let mut frame = Frame::default();
    let mut frames = 0;
    for moment in played.moments() {
        let mut is_drawn = false;
        run.play(moment, &mut |_, sent| is_drawn |= matches!(sent, Sent::Frames(_)))?;
        if is_drawn {
            run.read(|game| game.write_frame(group, &mut frame))?;
            tables.iter_mut().zip(&frame.tables).for_each(|(history, table)| history.add(table));
            frames += 1;
        }
        if frames == FRAMES_WATCHED {
            break;
        }
    }
    let flaw = tables.iter().zip(G::INFO.entities).find_map(|(history, layout)| {
        Some(format!(
            "the keys of the table `{}` {}; give each thing a number when it is made, and keep it",
            layout.name,
            history.flaw()?
        ))
    });
    flaw.map_or(Ok(()), |flaw| Err(run.fail(Check::Keys, flaw)))
}

/// What the keys of one table have done.
#[derive(Clone, Default)]
struct History {
    /// By key, the row that would come next if it kept its pace.
    expected: BTreeMap<u32, Vec<i32>>,
    last: BTreeMap<u32, Vec<i32>>,
    /// The keys have not always counted up from 0 or 1.
    has_had_gaps: bool,
    has_kept_a_key: bool,
    /// Frames in which a key went, and those in which another key took over the row expected of it.
    losses: u32,
    handovers: u32,
    /// Rows, and those that had been in the frame before.
    rows: usize,
    repeats: usize,
}

impl History {
    fn add(&mut self, table: &EntityTable) {
        let rows: BTreeMap<_, _> = table.rows().map(|(key, row)| (key, row.to_vec())).collect();
        if let Some((&least, &most)) = rows.keys().next().zip(rows.keys().next_back()) {
            self.has_had_gaps |= least > 1 || (most - least) as usize >= rows.len();
        }
        self.has_kept_a_key |= rows.keys().any(|key| self.last.contains_key(key));
        if !self.has_had_gaps {
            self.count_handover(&rows);
        }
        if !self.has_kept_a_key {
            let mut before: Vec<_> = self.last.values().collect();
            before.sort_unstable();
            self.rows += rows.len();
            self.repeats += rows.values().filter(|row| before.binary_search(row).is_ok()).count();
        }
        self.last = rows;
    }

    fn count_handover(&mut self, rows: &BTreeMap<u32, Vec<i32>>) {
        if let Some((_, lost)) =
            self.expected.last_key_value().filter(|it| !rows.contains_key(it.0))
        {
            let takes_over = |(key, row)| row == lost && self.expected.get(key) != Some(row);
            self.losses += 1;
            self.handovers += u32::from(rows.iter().any(takes_over));
        }
        let next = |(key, row): (&u32, &Vec<i32>)| {
            let values = row.iter().zip(self.last.get(key).unwrap_or(row));
            (*key, values.map(|(now, last)| now.wrapping_add(now.wrapping_sub(*last))).collect())
        };
        self.expected = rows.iter().map(next).collect();
    }

    fn flaw(&self) -> Option<&'static str> {
        let often_hands_over = self.handovers >= LEAST_HANDOVERS.max(self.losses / 10);
        let mostly_repeats = self.repeats >= LEAST_REPEATS.max(self.rows / 2);
        if !self.has_had_gaps && often_hands_over {
            Some("are places in a list, so that one thing gets another's key when that one goes")
        } else if !self.has_kept_a_key && mostly_repeats {
            Some("are new in every frame, though the things are not")
        } else {
            None
        }
    }
}
