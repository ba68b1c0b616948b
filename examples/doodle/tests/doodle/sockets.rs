//! The real program, with its database, as its clients find it.

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use doodle::Input;
use shindig_core::json;
use shindig_driver::{Driver, Error};
use shindig_harness::{Proxy, Server};

use crate::play::{guess, piece, stroke};

/// A turn in which the first player draws, with a big screen whose bytes are counted.
struct Room {
    players: Vec<Driver>,
    screen: Driver,
    screen_bytes: Arc<AtomicUsize>,
    url: String,
    _proxy: Proxy,
    _server: Server,
}

impl Room {
    fn open() -> Result<Self, Error> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_doodle"));
        command.arg("serve");
        let server = Server::run(command, None);
        let url = format!("ws://{}/api/rooms/{}/socket", server.address, server.create_room());
        let join = |name| Driver::join(url.as_str(), json!({ "name": name }));
        let mut players = vec![join("Ana")?, join("Bo")?, join("Cy")?];

        let screen_bytes = Arc::new(AtomicUsize::new(0));
        let counter = screen_bytes.clone();
        let proxy = Proxy::delaying(&url, move |packet| {
            if packet.is_from_server {
                counter.fetch_add(packet.bytes.len(), Ordering::Relaxed);
            }
            Duration::ZERO
        });
        let screen = Driver::join(proxy.url.as_str(), json!({ "name": "TV", "role": "screen" }))?;

        let host = &mut players[0];
        host.command(json!({ "type": "pickGame", "game": "doodle" }))?;
        host.command(json!({ "type": "setSettings", "settings": { "hints": 0 } }))?;
        host.command(json!({ "type": "start" }))?;
        host.command(json!({ "type": "skip" }))?;
        host.wait_until(|host| host.view()["phase"] == "choosing")?;
        host.send(Input::Choose { index: 0 })?;
        Ok(Self { players, screen, screen_bytes, url, _proxy: proxy, _server: server })
    }

    /// Acts, and gives the bytes that bring the big screen up to date.
    fn act(&mut self, seat: usize, input: Input) -> Result<usize, Error> {
        let before = self.screen_bytes.load(Ordering::Relaxed);
        let player = &mut self.players[seat];
        player.wait_until(|player| player.view()["phase"] == "drawing")?;
        player.send(input)?;
        let is_public = |field| (field, &player.view()[field]);
        let public = ["drawing", "guesses"].map(is_public);
        self.screen
            .wait_until(|screen| public.iter().all(|&(field, is)| screen.view()[field] == *is))?;
        Ok(self.screen_bytes.load(Ordering::Relaxed) - before)
    }

    /// The bytes for a stroke, a guess and an undo. It takes the least of three, since the answer
    /// to a ping may come with any one.
    fn costs(&mut self) -> Result<[usize; 3], Error> {
        let mut least = [usize::MAX; 3];
        for _ in 0..3 {
            let actions = [(0, stroke(5, false)), (1, guess("12345")), (0, Input::Undo)];
            for (least, (seat, input)) in least.iter_mut().zip(actions) {
                *least = self.act(seat, input)?.min(*least);
            }
        }
        Ok(least)
    }
}

#[test]
fn a_full_page_costs_no_more_bytes_and_a_latecomer_gets_all_of_it() -> Result<(), Error> {
    let mut room = Room::open()?;
    let pieces: Vec<_> = (100..=173).map(|points| piece(points, false)).collect();
    assert!(pieces.iter().map(|piece| piece.points.len()).sum::<usize>() > 10_000);

    room.act(0, Input::Stroke(pieces[0].clone()))?;
    let small = room.costs()?;
    for piece in &pieces[1..] {
        room.act(0, Input::Stroke(piece.clone()))?;
    }
    let large = room.costs()?;
    for (small, large) in small.into_iter().zip(large) {
        assert!(small > 0 && small < 200, "{small} bytes at 100 points");
        assert!(large <= small + 10, "{large} bytes at 10,000 points, and {small} at 100");
    }

    let mut late = Driver::join(room.url.as_str(), json!({ "name": "Di" }))?;
    late.wait_until(|late| late.view()["players"][3]["name"] == "Di")?;
    assert_eq!(late.view()["drawing"], json!(pieces));
    late.send(guess("12345"))
}
