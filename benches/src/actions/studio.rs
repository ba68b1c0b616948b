//! A server of Doodle with one room, in which one of eight players draws before a big screen.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use shindig_core::Rng;
use shindig_driver::{Driver, Event};
use tempfile::TempDir;

use super::meter::Meter;
use crate::process::Server;

const PLAYERS: usize = 8;
const STROKE_POINTS: usize = 5;
const PIECES_A_STROKE: usize = 20;
/// The client sets the pace, but lets only so many actions wait.
const PIECES_AHEAD: usize = 30;

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Stroke,
    Guess,
    Undo,
}

impl Action {
    pub const ALL: [Self; 3] = [Self::Stroke, Self::Guess, Self::Undo];
}

pub struct Studio {
    pub meter: Meter,
    /// The drawer, the guessers and then the big screen.
    members: Vec<Driver>,
    unanswered: usize,
    /// The pieces that everyone should be shown.
    drawing: Vec<Value>,
    pieces_sent: usize,
    rng: Rng,
    url: String,
    _server: Server,
    _folder: TempDir,
}

impl Studio {
    /// Fills the room, and starts the longest turn that the game allows.
    pub fn open() -> Result<Self> {
        let program = std::env::current_exe()?.with_file_name("doodle");
        ensure!(program.exists(), "build {} first", program.display());
        let folder = tempfile::tempdir()?;
        let server = Server::product(program, folder.path().join("doodle.db"))?;
        let meter = Meter::on(&server);
        let room = server.post("/api/rooms")?;
        let code = room["code"].as_str().context("the room has no code")?;
        let url = format!("ws://{}/api/rooms/{code}/socket", meter.proxy.address);
        let roles = ["player"; PLAYERS].into_iter().chain(["screen"]);
        let join = |(number, role)| {
            Driver::join(url.as_str(), json!({ "name": format!("Member {number}"), "role": role }))
        };
        let mut members = roles.enumerate().map(join).collect::<Result<Vec<_>, _>>()?;
        let host = &mut members[0];
        host.command(json!({ "type": "pickGame", "game": "doodle" }))?;
        host.command(json!({ "type": "setSettings", "settings": { "seconds": 180, "hints": 0 } }))?;
        host.command(json!({ "type": "start" }))?;
        host.command(json!({ "type": "skip" }))?;
        Ok(Self {
            meter,
            members,
            unanswered: 0,
            drawing: Vec::new(),
            pieces_sent: 0,
            rng: Rng::new(0),
            url,
            _server: server,
            _folder: folder,
        })
    }

    /// Chooses a word, and plans a drawing of `points` for [`Self::poll`] to send.
    pub fn begin(&mut self, points: usize, most_pieces: usize) -> Result<()> {
        self.members[0].wait_until(|drawer| drawer.view()["phase"] == "choosing")?;
        self.members[0].send(json!({ "type": "choose", "index": 0 }))?;
        let length = STROKE_POINTS.max(points / most_pieces);
        let piece = |nth| self.piece(length, nth % PIECES_A_STROKE > 0);
        self.drawing = (0..points / length).map(piece).collect();
        Ok(())
    }

    pub fn act(&mut self, action: Action, repeat: u32) {
        match action {
            Action::Stroke => {
                let piece = self.piece(STROKE_POINTS, false);
                self.draw(piece);
            }
            Action::Guess => {
                let guesser = 1 + repeat as usize % (PLAYERS - 1);
                self.send(guesser, json!({ "type": "guess", "text": format!("{repeat:08}") }));
            }
            Action::Undo => self.send(0, json!({ "type": "undo" })),
        }
    }

    /// Takes in whatever has come, and sends more of the drawing. A refusal or a lost socket is an
    /// error, since it would spoil the figures.
    pub fn poll(&mut self) -> Result<()> {
        for member in &mut self.members {
            while let Some(event) = member.next_event(Duration::ZERO)? {
                match event {
                    Event::Answered(_, Ok(())) => self.unanswered -= 1,
                    Event::Answered(_, Err(why)) | Event::Offline(why) => bail!("{why}"),
                    _ => {}
                }
            }
        }
        while self.unanswered < PIECES_AHEAD && self.pieces_sent < self.drawing.len() {
            self.draw(self.drawing[self.pieces_sent].clone());
            self.pieces_sent += 1;
        }
        Ok(())
    }

    pub fn is_settled(&self) -> bool {
        self.unanswered == 0
    }

    pub fn check_everyone_has_the_drawing(&mut self) -> Result<()> {
        self.members.push(Driver::join(self.url.as_str(), json!({ "name": "Latecomer" }))?);
        for member in &mut self.members {
            member.wait_until(|member| member.view()["players"][PLAYERS].is_object())?;
            let is_whole = member.view()["drawing"].as_array() == Some(&self.drawing);
            ensure!(is_whole, "{} has another drawing", member.you());
        }
        Ok(())
    }

    /// Random points, which compress worse than a real drawing's.
    fn piece(&mut self, points: usize, continues: bool) -> Value {
        let points = (0..points).map(|_| [self.rng.below(1001), self.rng.below(751)]);
        json!({ "colour": 0, "width": 1, "points": Vec::from_iter(points), "continues": continues })
    }

    fn draw(&mut self, mut piece: Value) {
        piece["type"] = json!("stroke");
        self.send(0, piece);
    }

    fn send(&mut self, member: usize, input: Value) {
        self.members[member].act(|client, now| client.send(now, input));
        self.unanswered += 1;
    }
}
