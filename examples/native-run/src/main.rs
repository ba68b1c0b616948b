//! Plays one run in the shared room of a running server: `native-run http://127.0.0.1:8080`.

mod driver;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use shindig_room_client::RunState;
use shindig_room_client::client::{Input, Options};

use crate::driver::Driver;

const TICK: Duration = Duration::from_millis(16);
const TICKS: u64 = 60;

fn main() -> Result<()> {
    let url = std::env::args().nth(1).context("give the server's address: native-run URL")?;
    let mut room = Driver::new(&url, Options::new("powder-day", "1", getrandom::u32()?))?;
    let run_id = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
    room.handle(Input::StartRun { run_id: run_id.clone(), seed: getrandom::u32()? });

    // The game: a snowflake every tenth tick.
    let mut score = 0;
    for tick in 0..TICKS {
        let multiplier = room.client.scoring_context(room.now()).multiplier;
        if tick % 10 == 0 {
            score += u64::from(3 * multiplier);
            let run_id = run_id.clone();
            let pickup_id = format!("snowflake-{tick}");
            room.handle(Input::RecordPickup { run_id, pickup_id, base_points: 3 });
        }
        room.poll();
        std::thread::sleep(TICK);
    }
    room.handle(Input::FinishRun { run_id, score, duration_ticks: TICKS });

    // A game that keeps what `Effect::Store` gives it could leave now, and finish at its next start.
    let give_up_at = room.now() + shindig_room_client::Millis::seconds(30);
    let state = |room: &Driver| room.client.status().run_state;
    while matches!(state(&room), RunState::Registering | RunState::Pending)
        && room.now() < give_up_at
    {
        room.poll();
        std::thread::sleep(TICK);
    }
    let outcome = state(&room);
    room.handle(Input::Close);
    ensure!(outcome == RunState::Submitted, "a score of {score} was not shared: it is {outcome:?}");
    println!("The room has the score of {score}.");
    Ok(())
}
