//! What a stroke, a guess and an undo cost the server as a drawing grows.
//!
//! Each size of drawing has a server of its own. They take turns on one core, action by action, so
//! that the machine's drift falls on all alike. An action is charged with everything that its
//! server does until the next one, which takes in work that is put off, such as a snapshot.

mod meter;
mod studio;

use std::time::{Duration, Instant};

use anyhow::Result;

use self::meter::Cost;
use self::studio::{Action, Studio};

/// The drawer sends two actions in three, and so stays within the game's 30 a second.
const ACTION_INTERVAL: Duration = Duration::from_millis(25);

struct Plan {
    /// The points on the page in each room. The first is the one to compare with.
    sizes: &'static [usize],
    /// A page is drawn in pieces of five points, or in longer ones if it would take more than this.
    most_pieces: usize,
    idle: Duration,
    repeats: u32,
}

/// It must all fit in a turn's 180 s. The drawing and the repeats take about a minute each.
const FULL: Plan = Plan {
    sizes: &[100, 10_000, 100_000],
    most_pieces: 2000,
    idle: Duration::from_secs(12),
    repeats: 800,
};
const QUICK: Plan =
    Plan { sizes: &[100, 10_000], most_pieces: 40, idle: Duration::from_millis(200), repeats: 12 };

pub fn run(quick: bool) -> Result<()> {
    let plan = if quick { QUICK } else { FULL };
    let mut studios = plan.sizes.iter().map(|_| Studio::open()).collect::<Result<Vec<_>>>()?;
    for (studio, &size) in studios.iter_mut().zip(plan.sizes) {
        studio.begin(size, plan.most_pieces)?;
    }
    let idle = idle_second(&mut studios, plan.idle)?;
    let began = Instant::now();
    let totals = repeat_actions(&mut studios, plan.repeats)?;
    let idle_share = idle * (began.elapsed().as_secs_f64() / Action::ALL.len() as f64);
    let each = |total: Cost| (total - idle_share) * (1.0 / f64::from(plan.repeats));
    report(plan.sizes, &Vec::from_iter(totals.iter().map(|room| room.map(each))), idle);
    for studio in &mut studios {
        studio.check_everyone_has_the_drawing()?;
    }
    println!("Every viewer, and a latecomer in each room, has the whole drawing point for point.");
    Ok(())
}

/// Keeps every room's clients reading for `length`, and then until no action is unanswered.
fn wait(studios: &mut [Studio], length: Duration) -> Result<()> {
    let began = Instant::now();
    loop {
        studios.iter_mut().try_for_each(Studio::poll)?;
        if began.elapsed() >= length && studios.iter().all(Studio::is_settled) {
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// What a second with no action costs the smallest room. That much is taken off every room's
/// figures, so a larger room is still charged for any idle cost that comes of its size.
fn idle_second(studios: &mut [Studio], length: Duration) -> Result<Cost> {
    // Whatever the drawing left to be done later is not the cost of idling.
    wait(studios, length)?;
    studios[0].meter.lap()?;
    wait(studios, length)?;
    Ok(studios[0].meter.lap()? * (1.0 / length.as_secs_f64()))
}

/// Each room's total for each action. The undo takes back the stroke, so the page keeps its size.
fn repeat_actions(studios: &mut [Studio], repeats: u32) -> Result<Vec<[Cost; 3]>> {
    let mut totals = vec![[Cost::default(); 3]; studios.len()];
    let slot = ACTION_INTERVAL / studios.len() as u32;
    for studio in studios.iter_mut() {
        studio.meter.lap()?;
    }
    let mut last_kind = 0;
    for repeat in 0..repeats {
        for (kind, action) in Action::ALL.into_iter().enumerate() {
            for room in 0..studios.len() {
                totals[room][last_kind] += studios[room].meter.lap()?;
                studios[room].act(action, repeat);
                wait(studios, slot)?;
            }
            last_kind = kind;
        }
    }
    for (total, studio) in totals.iter_mut().zip(studios) {
        total[last_kind] += studio.meter.lap()?;
    }
    Ok(totals)
}

fn report(sizes: &[usize], costs: &[[Cost; 3]], idle: Cost) {
    println!("| Action | Points | CPU, µs | Ratio | Bytes sent | Ratio | Bytes stored | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (kind, action) in Action::ALL.into_iter().enumerate() {
        for (size, room) in sizes.iter().zip(costs) {
            let pairs = room[kind].0.into_iter().zip(costs[0][kind].0);
            let cells = pairs.map(|(cost, least)| format!(" {cost:.0} | {:.2} |", cost / least));
            println!("| {action:?} | {size} |{}", String::from_iter(cells));
        }
    }
    let Cost([cpu, sent, stored]) = idle;
    println!(
        "Idling is taken off: {cpu:.0} µs, {sent:.0} bytes sent and {stored:.0} stored a second."
    );
}
