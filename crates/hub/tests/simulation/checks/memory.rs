//! A hub's size follows from its rooms, not from how long or how roughly they have been used.

use std::alloc::System;

use shindig_hub::Hub;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use super::Tap;
use crate::tally::{count, count_many};

const EMPTY_HUB_BYTES: usize = 128 << 10;
const ROOM_BYTES: usize = 512 << 10;
const SAVED_ROOM_BYTES: usize = 256 << 10;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// What it alone holds is what is freed when it is dropped.
fn weigh(hub: Hub) -> usize {
    let before = ALLOCATOR.stats().bytes_deallocated;
    drop(hub);
    ALLOCATOR.stats().bytes_deallocated - before
}

pub fn weigh_in_play(hub: Hub) {
    let rooms = hub.codes().len();
    let bytes = weigh(hub);
    let most = EMPTY_HUB_BYTES + rooms * ROOM_BYTES;
    assert!(bytes <= most, "memory: {rooms} rooms take {bytes} bytes");
    count("memory: hubs weighed in play");
    count_many("most: bytes a room", bytes / rooms.max(1));
}

pub fn weigh_at_rest(hub: Hub) {
    let kept = (hub.codes().len(), hub.connection_count());
    assert_eq!(kept, (0, 0), "memory: rooms and connections are left when everyone has gone");
    let bytes = weigh(hub);
    assert!(bytes <= EMPTY_HUB_BYTES, "memory: a hub with no rooms takes {bytes} bytes");
    count_many("most: bytes in a hub with no rooms", bytes);
}

pub fn check_saved_room(json: &str) {
    assert!(json.len() <= SAVED_ROOM_BYTES, "memory: a saved room takes {} bytes", json.len());
    count_many("most: bytes in a saved room", json.len());
}

/// A socket that takes nothing would otherwise keep all of the match in its buffer.
pub fn check_backlog(tap: &Tap, is_of_the_match: bool) {
    let name = &tap.visitor.name;
    assert!(
        !(tap.is_stalled && is_of_the_match),
        "memory: {name} is not reading, but is sent more"
    );
}
