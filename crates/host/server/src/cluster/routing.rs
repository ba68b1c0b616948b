//! Sends each request to the node that can answer it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::extract::{FromRequestParts, Path, Request, State};
use axum::http::{StatusCode, header::UPGRADE, request::Parts};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use shindig_core::{ErrorCode, Rejection, Rng};
use shindig_lobby::RoomCode;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use super::client::Hosting;
use super::relay::Failure;
use super::{Fence, Membership, Node};
use crate::address::{Address, Barred};
use crate::storage::with_timeout;
use crate::{ApiError, Server, random_seed};

/// How long a request is held while its room changes hands. A client then tries again.
const HOLD_TIMEOUT: Duration = Duration::from_secs(5);
const LOOKUP_INTERVAL: Duration = Duration::from_millis(250);
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(1);

const MOVING: Rejection =
    ErrorCode::Unavailable.fixed("The room is changing servers. Try again in a moment.");

/// Which node some routes are for.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// The one that has the room whose `{code}` is in the path.
    Owner,
    Oldest,
    /// This one, or another if this one takes no new rooms.
    NewRoom,
    /// This one, or any other that has what this one has not.
    Any,
}

enum Place {
    Here,
    At(Node),
    Unsettled,
}

impl Server {
    /// Has one node answer these routes for all, as the shared room needs.
    /// It is the oldest, so it changes only when that node stops. Mount them beside
    /// [`Self::router`]. On a lone server it changes nothing.
    pub fn on_one_node(&self, router: Router) -> Router {
        self.routed(Target::Oldest, router)
    }

    /// Asks the other nodes for whatever these routes answer with 404, so that pages can load
    /// their files while nodes run different versions. Mount them beside [`Self::router`].
    pub fn on_any_node(&self, router: Router) -> Router {
        self.routed(Target::Any, router)
    }

    pub(crate) fn routed(&self, target: Target, router: Router) -> Router {
        match self.0.membership.clone().filter(|_| router.has_routes()) {
            Some(member) => {
                let route = Route { server: self.clone(), member, target };
                router.route_layer(from_fn_with_state(route, dispatch))
            }
            None => router,
        }
    }
}

#[derive(Clone)]
struct Route {
    server: Server,
    member: Arc<Membership>,
    target: Target,
}

async fn dispatch(State(route): State<Route>, mut request: Request, next: Next) -> Response {
    let is_relayed = match route.member.is_from_a_node(&mut request) {
        Ok(is_relayed) => is_relayed,
        Err(status) => return status.into_response(),
    };
    let (mut parts, body) = request.into_parts();
    let path = Path::<BTreeMap<String, String>>::from_request_parts(&mut parts, &()).await;
    let code = path.ok().and_then(|path| path.get("code")?.parse().ok());
    let gives_up_at = Instant::now() + HOLD_TIMEOUT;
    if let (Target::Owner, Some(code), false) = (route.target, code, is_relayed) {
        if route.has_room(code).await == Ok(true) {
            return next.run(Request::from_parts(parts, body)).await;
        }
        if let Err(why) = route.check_limits(&mut parts) {
            return route.refuse(why);
        }
    }
    let mut request = Request::from_parts(parts, body);
    while Instant::now() < gives_up_at {
        let place = match (route.target, code) {
            (Target::Owner, Some(code)) => route.place_of_room(code).await,
            (Target::Oldest, _) => route.place_of_oldest(),
            (Target::NewRoom, _) if !is_relayed => route.place_for_a_new_room(),
            (Target::Any, _) if !is_relayed => return route.find(request, next).await,
            _ => Place::Here,
        };
        match place {
            Place::Here => return next.run(request).await,
            // No request is relayed twice, so none can go round in circles.
            Place::At(node) if !is_relayed => {
                let copy = copy_of(&request);
                match (route.member.relay(&route.server, &node, code, request).await, copy) {
                    (Ok(response), _) => return response,
                    (Err(Failure::NotSent), Some(copy)) => request = copy,
                    (Err(_), _) => break,
                }
                drop(timeout(LOOKUP_TIMEOUT, route.member.until_gone(&node)).await);
            }
            _ => sleep(LOOKUP_INTERVAL).await,
        }
    }
    route.refuse(MOVING)
}

/// The same request again, if it has no body.
fn copy_of(request: &Request) -> Option<Request> {
    let mut copy = request.body().is_end_stream().then(|| Request::new(Body::empty()))?;
    (*copy.method_mut(), *copy.uri_mut()) = (request.method().clone(), request.uri().clone());
    (*copy.version_mut(), *copy.headers_mut()) = (request.version(), request.headers().clone());
    *copy.extensions_mut() = request.extensions().clone();
    Some(copy)
}

impl Route {
    fn refuse(&self, why: Rejection) -> Response {
        self.server.0.metrics.count_refusal(&why);
        ApiError(why).into_response()
    }

    /// Limits the work that one address makes for the directory. And since wrong codes are
    /// counted here, the room's node is told of an address that has guessed too many.
    fn check_limits(&self, parts: &mut Parts) -> Result<(), Rejection> {
        Address::see_past(self.server.config().proxies, parts);
        let now = self.server.clock().now();
        let address = Address::of(parts);
        let has_guessed = self.server.0.wrong_codes.check_guess(now, address, false).is_err();
        if has_guessed && parts.headers.contains_key(UPGRADE) {
            parts.extensions.insert(Barred);
        }
        self.member.lookups.check(now, address, true)
    }

    async fn has_room(&self, code: RoomCode) -> Result<bool, Rejection> {
        self.server.shard(code).ask(move |shard, _| Ok(shard.hub.room(code).is_some())).await
    }

    async fn place_of_room(&self, code: RoomCode) -> Place {
        let member = &self.member;
        match self.has_room(code).await {
            Ok(true) => return Place::Here,
            Ok(false) => {}
            Err(_) => return Place::Unsettled,
        }
        if !member.can_reach_database.load(Relaxed) {
            return self.ask_around(code).await;
        }
        match with_timeout(LOOKUP_TIMEOUT, member.directory.owner(code)).await {
            Ok(Some(owner)) if owner != member.fence => self.place_of(owner),
            Ok(Some(_)) if member.arriving().contains(&code) => Place::Unsettled,
            // It has just arrived, or this node can say that there is no such room.
            Ok(_) => Place::Here,
            Err(_) => self.ask_around(code).await,
        }
    }

    /// Finds a room while the database is away.
    async fn ask_around(&self, code: RoomCode) -> Place {
        let ask = |node| {
            let client = self.member.client.clone();
            async move { (client.ask_about(&node, code).await, node) }
        };
        let mut answers: JoinSet<_> = self.member.others().into_iter().map(ask).collect();
        while let Some(answer) = answers.join_next().await {
            if let Ok((Some(Hosting::Yes | Hosting::AtStake(_)), node)) = answer {
                return Place::At(node);
            }
        }
        Place::Unsettled
    }

    fn place_of_oldest(&self) -> Place {
        let oldest = self.member.node_list.borrow().oldest();
        match oldest {
            Some(other) if other != self.member.fence => self.place_of(other),
            Some(_) if *self.member.is_oldest.borrow() => Place::Here,
            _ => Place::Unsettled,
        }
    }

    fn place_for_a_new_room(&self) -> Place {
        if self.server.shards_with_capacity().is_ok() {
            return Place::Here;
        }
        let mut takers = self.member.others();
        takers.retain(|node| !node.is_leaving);
        Rng::new(random_seed()).pick(&takers).cloned().map_or(Place::Here, Place::At)
    }

    fn place_of(&self, fence: Fence) -> Place {
        let node = self.member.others().into_iter().find(|node| node.fence == fence);
        node.map_or(Place::Unsettled, Place::At)
    }

    async fn find(&self, request: Request, next: Next) -> Response {
        let copy = copy_of(&request);
        let own = next.run(request).await;
        if own.status() == StatusCode::NOT_FOUND {
            for node in self.member.others() {
                let Some(request) = copy.as_ref().and_then(copy_of) else { break };
                match timeout(LOOKUP_TIMEOUT, self.member.client.send(&node, request)).await {
                    Ok(Ok(response)) if response.status().is_success() => return response,
                    _ => {}
                }
            }
        }
        own
    }
}
