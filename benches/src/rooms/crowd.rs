//! Players who wander at random, all on one thread.

use std::collections::VecDeque;
use std::os::fd::AsRawFd;
use std::time::{Duration, Instant};

use anyhow::Result;
use hdrhistogram::Histogram;
use mio::{Events, Interest, Poll, Token, unix::SourceFd};
use shindig_core::Rng;
use tungstenite::protocol::frame::coding::{Control, OpCode};

use super::wire::Socket;
use super::{Contender, INPUTS_PER_SECOND};

/// The crowd naps instead of waiting on its sockets, so that the server never pays to wake it.
const NAP: Duration = Duration::from_micros(250);
/// A new heading three times a second.
const TURN_CHANCE: f64 = 0.2;

struct Player {
    socket: Socket,
    heading: Vec<u8>,
    inputs: u32,
    updated_at: Option<Instant>,
}

pub struct Counts {
    pub inputs: u64,
    pub refusals: u64,
    pub payload_bytes: u64,
    /// Between one player's updates, in microseconds.
    pub gaps: Histogram<u64>,
    pub busy: Duration,
}

impl Counts {
    fn new() -> Result<Self> {
        Ok(Self {
            inputs: Default::default(),
            refusals: Default::default(),
            payload_bytes: Default::default(),
            gaps: Histogram::new(3)?,
            busy: Default::default(),
        })
    }
}

pub struct Crowd {
    contender: Contender,
    players: Vec<Player>,
    /// Who sends next, and when.
    turns: VecDeque<(Instant, usize)>,
    poll: Poll,
    events: Events,
    buffer: Vec<u8>,
    rng: Rng,
    counts: Counts,
}

impl Crowd {
    pub fn new(contender: Contender) -> Result<Self> {
        Ok(Self {
            contender,
            players: Vec::new(),
            turns: VecDeque::new(),
            poll: Poll::new()?,
            events: Events::with_capacity(256),
            buffer: vec![0; 16 << 10],
            rng: Rng::new(1),
            counts: Counts::new()?,
        })
    }

    pub fn add(&mut self, socket: Socket) -> Result<()> {
        let number = self.players.len();
        socket.tcp.set_nonblocking(true)?;
        let source = &mut SourceFd(&socket.tcp.as_raw_fd());
        self.poll.registry().register(source, Token(number), Interest::READABLE)?;
        let heading = self.contender.spell(random_heading(&mut self.rng));
        self.players.push(Player { socket, heading, inputs: 0, updated_at: None });
        Ok(())
    }

    /// Has everyone start sending, out of step with each other as real players are.
    pub fn start_steering(&mut self) {
        let now = Instant::now();
        let interval = Duration::from_secs(1) / INPUTS_PER_SECOND;
        let turn = |number| (now + interval.mul_f32(self.rng.unit()), number);
        self.turns = (0..self.players.len()).map(turn).collect();
        self.turns.make_contiguous().sort();
    }

    pub fn stop_steering(&mut self) {
        self.turns.clear();
    }

    /// Plays for a while, and says what happened in that time.
    pub fn play(&mut self, length: Duration) -> Result<Counts> {
        let end = Instant::now() + length;
        while let Some(began) = Some(Instant::now()).filter(|&now| now < end) {
            self.steer(began)?;
            self.read()?;
            self.counts.busy += began.elapsed();
            std::thread::sleep(NAP.saturating_sub(began.elapsed()));
        }
        Ok(std::mem::replace(&mut self.counts, Counts::new()?))
    }

    /// A few at a time, so that a crowd that is behind still reads its updates promptly.
    fn steer(&mut self, now: Instant) -> Result<()> {
        for _ in 0..64 {
            let Some((due, number)) = self.turns.pop_front_if(|(due, _)| *due <= now) else {
                break;
            };
            self.turns.push_back((due + Duration::from_secs(1) / INPUTS_PER_SECOND, number));
            let player = &mut self.players[number];
            if self.rng.chance(TURN_CHANCE) {
                player.heading = self.contender.spell(random_heading(&mut self.rng));
            }
            player.inputs += 1;
            self.counts.inputs += 1;
            self.contender.steer(&mut player.socket, player.inputs, &player.heading)?;
        }
        Ok(())
    }

    fn read(&mut self) -> Result<()> {
        self.poll.poll(&mut self.events, Some(Duration::ZERO))?;
        for event in &self.events {
            let Player { socket, updated_at, .. } = &mut self.players[event.token().0];
            let now = Instant::now();
            let mut ping = None;
            socket.read(&mut self.buffer, |opcode, payload| {
                self.counts.payload_bytes += payload.len() as u64;
                self.counts.refusals += u64::from(payload.starts_with(br#"{"refused""#));
                if opcode == OpCode::Control(Control::Ping) {
                    ping = Some(payload.to_vec());
                } else if self.contender.is_update(opcode, payload)
                    && let Some(then) = updated_at.replace(now)
                {
                    self.counts.gaps += (now - then).as_micros() as u64;
                }
            })?;
            ping.map_or(Ok(()), |ping| socket.send(OpCode::Control(Control::Pong), &ping))?;
        }
        Ok(())
    }
}

fn random_heading(rng: &mut Rng) -> [f32; 2] {
    (rng.unit() * std::f32::consts::TAU).sin_cos().into()
}
