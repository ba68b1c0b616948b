//! What one player says, in messages of a real game's size.

use anyhow::{Result, bail};
use shindig_room_client::wire::{Batch, ClientMessage, Pickup, ServerMessage};

use crate::process::Server;

const GAMES: [&str; 3] = ["flappy-buffalo", "powder-day", "pearl-street-dash"];

/// Sends a request as the player with this number. `None` is a finish that is not yet committed.
pub trait Post: FnMut(usize, &ClientMessage) -> Result<Option<ServerMessage>> {}

impl<F: FnMut(usize, &ClientMessage) -> Result<Option<ServerMessage>>> Post for F {}

/// Posts to a server, on a connection of its own.
pub fn http(url: &str) -> impl Post + Send {
    let config = Server::http_config().http_status_as_error(false);
    let config = config.input_buffer_size(4096).output_buffer_size(4096);
    let agent: ureq::Agent = config.max_response_header_size(2048).build().into();
    move |player, message: &ClientMessage| {
        let request = agent.post(format!("{url}{}", message.path()));
        let mut response = request.header("cookie", cookie(player)).send(message.encode())?;
        let text = response.body_mut().read_to_string()?;
        match ServerMessage::decode(&text) {
            None => bail!("not a message: {text}"),
            reply => Ok(reply),
        }
    }
}

pub fn cookie(player: usize) -> String {
    format!("shindig_guest={player:064x}")
}

#[derive(Clone)]
pub struct Player {
    pub number: usize,
    session: String,
    credential: String,
    runs: usize,
}

impl Player {
    /// Gets a session and starts a first run.
    pub fn join(number: usize, post: &mut impl Post) -> Result<Self> {
        let game_id = GAMES[number % GAMES.len()].into();
        let rules_version = "1".into();
        let reply =
            post(number, &ClientMessage::Session { game_id, rules_version, previous: None })?;
        let Some(ServerMessage::Session { session, .. }) = reply else { bail!("{reply:?}") };
        let mut player = Self { number, session, credential: String::new(), runs: 0 };
        player.start(post)?;
        Ok(player)
    }

    /// Finishes the run and starts another.
    pub fn play_again(&mut self, score: u64, post: &mut impl Post) -> Result<()> {
        let credential = self.credential.clone();
        match post(self.number, &ClientMessage::Finish { credential, score, duration_ticks: 600 })?
        {
            None | Some(ServerMessage::Submitted) => self.start(post),
            Some(refusal) => bail!("{refusal:?}"),
        }
    }

    pub fn hello(&self) -> String {
        ClientMessage::Hello { session: self.session.clone() }.encode()
    }

    pub fn batch(&self, id: u64, epoch: u64) -> String {
        let pickup = |kind, base_points| Pickup { pickup_id: format!("{kind}-{id}"), base_points };
        let batch = Batch {
            credential: self.credential.clone(),
            batch_id: format!("4000000000-{id}"),
            epoch,
            pickups: vec![pickup("sun", 1), pickup("snowflake", 3)],
        };
        ClientMessage::Pickups { session: None, batch }.encode()
    }

    fn start(&mut self, post: &mut impl Post) -> Result<()> {
        self.runs += 1;
        let session = self.session.clone();
        let run_id = format!("{:036}", self.runs);
        let reply = post(self.number, &ClientMessage::Start { session, run_id, seed: 1 })?;
        let Some(ServerMessage::Registered { credential }) = reply else { bail!("{reply:?}") };
        self.credential = credential;
        Ok(())
    }
}
