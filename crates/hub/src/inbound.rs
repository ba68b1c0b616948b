//! What a client sends.

use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_protocol::{ClientMessage, Hello, Pong, Shortening, VERSION};

use crate::hosted::Hosted;
use crate::outlet::Outlet;
use crate::plain_input::PlainInput;
use crate::request::{Body, Request, malformed};

const REPLACED: Rejection = ErrorCode::Replaced.fixed("This seat is now open in another tab.");

impl Hosted {
    /// Takes a message that was read at room time `now`.
    ///
    /// # Errors
    /// Why the connection must be closed.
    pub fn receive(
        &mut self,
        now: Millis,
        index: usize,
        text: &str,
        outlet: &mut Outlet,
    ) -> Result<(), Rejection> {
        let config = outlet.config;
        if text.len() > config.message_bytes {
            return Err(config.too_large());
        }
        let hub_time = self.in_hub_time(now);
        let link = &mut self.links[index];
        link.heard_at = now;
        self.asked_to_ping.retain(|&id| id != link.id);
        if link.member.is_some()
            && let Some(PlainInput { seq, tick, input }) = PlainInput::parse(text)
        {
            let request = Request { seq, body: Body::Input(input.into()) };
            return self.submit(now, index, request, tick, outlet);
        }
        let message = serde_json::from_str::<ClientMessage>(text)
            .map_err(|error| malformed(&error.to_string()));
        if link.member.is_none() {
            let hello = message?.hello;
            let hello = hello.ok_or_else(|| malformed("the first message must be a hello"))?;
            return self.greet(now, index, &hello, outlet);
        }
        match message {
            Ok(ClientMessage { seq: Some(seq), tick, input, command, .. }) => {
                let body = match (input, command, tick) {
                    (Some(input), None, _) => Body::Input(input.get().into()),
                    (None, Some(command), None) => Body::Command(command.get().into()),
                    _ => Body::Malformed,
                };
                self.submit(now, index, Request { seq, body }, tick, outlet)
            }
            Ok(ClientMessage { ping: Some(ping), .. }) => {
                outlet.send(link.id, "pong", &Pong { ping, now });
                link.charge(hub_time, link.allowance.heading)
            }
            other => {
                let why = other.err();
                let why = why.unwrap_or_else(|| malformed("it has neither `ping` nor `seq`"));
                outlet.refuse(link.id, None, why);
                link.charge(hub_time, link.allowance.command)
            }
        }
    }

    fn greet(
        &mut self,
        now: Millis,
        index: usize,
        hello: &Hello,
        outlet: &mut Outlet,
    ) -> Result<(), Rejection> {
        if hello.protocol != VERSION
            || hello.assets.is_some_and(|assets| assets != outlet.config.assets)
        {
            let message =
                format!("This client is out of date; the server speaks protocol {VERSION}.");
            return Err(ErrorCode::StaleClient.because(message));
        }
        // Its member may have been removed since the room last ran.
        let id = self.links[index].id;
        self.dismiss_the_removed(outlet);
        let Some(index) = self.find(id) else { return Ok(()) };
        let tab = (self.links[index].player.clone(), hello.tab);
        if let Some(why) = self.goodbyes.owed_to(&tab).filter(|_| hello.resuming) {
            return Err(why.clone());
        }
        if hello.resuming && self.sequences.values().any(|one| one.has_replaced(&tab)) {
            return Err(REPLACED);
        }
        let date = self.date(now);
        let member = self.room.admit(date, &tab.0, hello.join.get())?;
        let rival = self.links.iter().position(|link| link.member == Some(member));
        let link = &mut self.links[index];
        link.member = Some(member);
        link.shortening = if hello.truncates { Shortening::Truncate } else { Shortening::Resend };
        link.owes_welcome = true;
        link.owes_time = true;
        self.owes_message = true;
        self.goodbyes.forget(&tab);
        self.sequences.entry(member).or_default().start_epoch(tab, hello.resuming);
        if let Some(rival) = rival {
            self.dismiss(rival, &REPLACED, outlet);
        }
        Ok(())
    }
}
