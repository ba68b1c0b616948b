//! Passing a request to another node, and its socket too if it becomes one.

use std::sync::Arc;

use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::Response;
use shindig_lobby::RoomCode;
use tokio::time::sleep;

use super::client::Hosting;
use super::{Membership, Node};
use crate::Server;
use crate::budget::descriptors;
use crate::survey::DRAIN_INTERVAL;
use crate::upgrade::into_socket;

pub(super) enum Failure {
    /// The other node has not acted on it, so it can be sent again.
    NotSent,
    Final,
}

impl Membership {
    pub(super) async fn relay(
        self: &Arc<Self>,
        server: &Server,
        node: &Node,
        code: Option<RoomCode>,
        mut request: Request,
    ) -> Result<Response, Failure> {
        let near = hyper::upgrade::on(&mut request);
        let sent = tokio::select! {
            sent = self.client.send(node, request) => sent,
            () = self.until_gone(node) => return Err(Failure::Final),
        };
        let mut response = sent.map_err(|error| {
            tracing::debug!(%error, node.address, "cannot reach another node");
            if error.is_connect() { Failure::NotSent } else { Failure::Final }
        })?;
        match response.status() {
            StatusCode::MISDIRECTED_REQUEST => return Err(Failure::NotSent),
            StatusCode::SWITCHING_PROTOCOLS => {}
            _ => return Ok(response),
        }
        let far = hyper::upgrade::on(&mut response);
        let member = self.clone();
        let cut = self.watch_relay(server, node, code);
        tokio::spawn(async move {
            let near = into_socket(near.await.ok()?).await.ok()?;
            let far = into_socket(far.await.ok()?).await.ok()?;
            for (tcp, _) in [&near, &far] {
                descriptors::check(tcp.into()).ok()?;
            }
            member.pipes.join([near, far], cut);
            Some(())
        });
        Ok(response)
    }

    /// Ends when a relayed socket's node has gone. Until then, it keeps this node from leaving in
    /// the middle of a round that the drop could spoil.
    fn watch_relay(
        self: &Arc<Self>,
        server: &Server,
        node: &Node,
        code: Option<RoomCode>,
    ) -> impl Future<Output = ()> + use<> {
        let departure = self.until_gone(node);
        let mut leaving = server.0.is_leaving.subscribe();
        let member = self.clone();
        let node = node.clone();
        let hold = self.holds.subscribe();
        let hold_on = async move {
            drop(leaving.wait_for(|&is_leaving| is_leaving).await);
            if let Some(code) = code {
                member.until_round_ends(&node, code).await;
            }
            drop(hold);
            std::future::pending().await
        };
        async move {
            tokio::select! {
                () = departure => {}
                () = hold_on => {}
            }
        }
    }

    /// Only the round that is running now, since its players may start another at once.
    async fn until_round_ends(&self, node: &Node, code: RoomCode) {
        let mut first = None;
        loop {
            let turn = self.room_queries.acquire().await;
            match self.client.ask_about(node, code).await {
                Some(Hosting::AtStake(round)) if *first.get_or_insert(round.clone()) == round => {}
                Some(_) => return,
                None => {}
            }
            drop(turn);
            sleep(DRAIN_INTERVAL).await;
        }
    }

    /// How many relayed sockets may be in a round.
    pub fn holds(&self) -> usize {
        self.holds.receiver_count()
    }
}
