//! Finds rooms by their members and tags, without looking at the others.

use std::collections::{BTreeMap, BTreeSet};

use shindig_lobby::RoomKey;

/// Rooms are numbered as in the hub's slab.
#[derive(Default)]
pub(crate) struct Index {
    by_key: BTreeSet<(RoomKey, usize)>,
    by_room: BTreeMap<usize, Vec<RoomKey>>,
}

impl Index {
    /// Replaces a room's keys.
    pub fn set(&mut self, room: usize, keys: Vec<RoomKey>) {
        if self.by_room.get(&room) != Some(&keys) {
            self.remove(room);
            self.by_key.extend(keys.iter().map(|key| (key.clone(), room)));
            self.by_room.insert(room, keys);
        }
    }

    pub fn remove(&mut self, room: usize) {
        for key in self.by_room.remove(&room).unwrap_or_default() {
            self.by_key.remove(&(key, room));
        }
    }

    pub fn find(&self, key: &RoomKey) -> impl Iterator<Item = usize> + use<'_> {
        self.by_key.range((key.clone(), 0)..=(key.clone(), usize::MAX)).map(|&(_, room)| room)
    }
}
