//! Kinds of room by name, for hosts that restore or open them at run time.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::Arc;

use shindig_core::{Millis, Rejection};

use crate::{Archive, KindInfo, Party, Room, RoomCode, RoomCore, RoomKind, SavedRoom, Services};

shindig_core::codes! {
    /// Why a host cannot have a room.
    pub enum KindCode {
        /// No kind of room is registered under that name.
        UnknownKind = "UNKNOWN_KIND",
    }
}

type Built = Result<Box<dyn Room>, Rejection>;

/// The kinds of room that a host can run. The default has [`Party`] alone.
#[derive(Clone)]
pub struct RoomKinds(BTreeMap<&'static str, Entry>);

#[derive(Clone, Copy)]
struct Entry {
    info: KindInfo,
    type_id: TypeId,
    open: fn(RoomCore) -> Built,
    restore: fn(Millis, &SavedRoom, Arc<Services>, &dyn Archive) -> Built,
}

impl Default for RoomKinds {
    fn default() -> Self {
        Self(BTreeMap::new()).with::<Party>()
    }
}

impl RoomKinds {
    /// Adds a kind, unless it is there already.
    ///
    /// # Panics
    /// If another kind has its name.
    #[track_caller]
    pub fn register<K: RoomKind>(&mut self) {
        let name = K::INFO.name;
        let entry = self.0.entry(name).or_insert(Entry {
            info: K::INFO,
            type_id: TypeId::of::<K>(),
            open: |core| Ok(Box::new(K::open(core)?)),
            restore: |now, saved, services, archive| {
                Ok(Box::new(saved.restore::<K>(now, services, archive)?))
            },
        });
        assert!(entry.type_id == TypeId::of::<K>(), "two kinds of room are called {name:?}");
    }

    /// As [`Self::register`], for a chain of calls.
    #[track_caller]
    pub fn with<K: RoomKind>(mut self) -> Self {
        self.register::<K>();
        self
    }

    /// Every kind, by name.
    pub fn iter(&self) -> impl Iterator<Item = KindInfo> {
        self.0.values().map(|entry| entry.info)
    }

    /// Finds a kind.
    ///
    /// # Errors
    /// `UNKNOWN_KIND`.
    pub fn get(&self, name: &str) -> Result<KindInfo, Rejection> {
        self.entry(name).map(|entry| entry.info)
    }

    /// Makes the room that a visitor gets by asking for a kind; see [`RoomKind::open`].
    ///
    /// # Errors
    /// `UNKNOWN_KIND`, or the kind's refusal.
    pub fn open(&self, name: &str, code: RoomCode, services: &Arc<Services>) -> Built {
        let entry = self.entry(name)?;
        (entry.open)(RoomCore::new(entry.info, code, services.clone()))
    }

    /// Brings back a room of any of these kinds; see [`SavedRoom::restore`].
    ///
    /// # Errors
    /// `UNKNOWN_KIND` or `CORRUPT_SAVE`.
    pub fn restore(
        &self,
        now: Millis,
        saved: &SavedRoom,
        services: &Arc<Services>,
        archive: &dyn Archive,
    ) -> Built {
        (self.entry(saved.kind())?.restore)(now, saved, services.clone(), archive)
    }

    fn entry(&self, name: &str) -> Result<&Entry, Rejection> {
        self.0.get(name).ok_or_else(|| {
            KindCode::UnknownKind.because(format!("The kind of room {name:?} is not registered."))
        })
    }
}
