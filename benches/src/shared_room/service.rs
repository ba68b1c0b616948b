//! The service in this process: 10,000 players, each with a batch a second and a run every 5 s.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, bail};
use shindig_room_client::service::{Config, PlayerId, Socket, Ticket};
use shindig_room_client::wire::{ClientMessage, ServerMessage};
use shindig_room_client::{Millis, Service};

use super::player::{Player, Post};

const PLAYERS: u64 = 10_000;
const RUN_SECONDS: u64 = 5;
const OPENED_AT: Millis = Millis(1_800_000_000_000);

pub fn measure(runs: u64) -> Result<()> {
    // A batch in a surge costs less, so surges are made as short as can be.
    let config = Config { surge_length: Millis::ZERO, ..Config::default() };
    let mut service = Service::new(OPENED_AT, config, 1.into(), None, []);
    commit(&mut service, OPENED_AT);
    let mut players = Vec::new();
    for number in 0..PLAYERS as usize {
        let player = Player::join(number, &mut post(&mut service, OPENED_AT))?;
        let mut socket = Socket::new(id(number));
        service.message(OPENED_AT, &mut socket, &player.hello());
        players.push((player, socket));
    }

    let began = Instant::now();
    let turns = runs * RUN_SECONDS;
    let mut epoch = 0;
    for turn in 0..turns {
        let second = turn / PLAYERS;
        let number = turn % PLAYERS;
        let (now, (player, socket)) =
            (OPENED_AT + Millis(turn * 1000 / PLAYERS), &mut players[number as usize]);
        black_box(service.wake(now));
        if (second + number).is_multiple_of(RUN_SECONDS) {
            player.play_again(turn % 9973, &mut post(&mut service, now))?;
            service.message(now, socket, &ClientMessage::Heartbeat.encode());
        }
        match service.message(now, socket, &player.batch(second, epoch)) {
            Some(reply @ ServerMessage::Acknowledged { counted: 2, .. }) => {
                black_box(reply.encode());
            }
            other => bail!("{other:?}"),
        }
        // Each batch is worth 4 of the 100 points that end an epoch.
        if turn % 25 == 24 {
            commit(&mut service, now);
            epoch += 1;
        }
        if (turn + 1).is_multiple_of(turns / 10) {
            let done = (turn + 1) / RUN_SECONDS;
            let units = service.memory_units();
            println!("{done:>8} runs: {units} units of memory");
        }
    }
    let micros = began.elapsed().as_secs_f64() * 1e6 / turns as f64;
    println!("{micros:.1} µs a batch, with its share of the runs and the player's own encoding");
    Ok(())
}

fn id(number: usize) -> PlayerId {
    PlayerId((number as u128).to_le_bytes())
}

fn post(service: &mut Service, now: Millis) -> impl Post {
    move |number, message: &ClientMessage| {
        Ok(service.request(now, Ticket(0), id(number), message.path(), &message.encode()))
    }
}

fn commit(service: &mut Service, now: Millis) {
    black_box(service.take_commit());
    service.committed(now);
}
