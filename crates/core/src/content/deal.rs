//! The order in which to use a pack's entries, so that a party does not repeat itself.

use std::collections::{BTreeMap, BTreeSet};

use super::{Content, Pack};
use crate::Rng;

/// How many fresh entries a shortlist takes from the whole pack, and then from each group. Matches
/// replay only while these stay as they are.
const FROM_THE_PACK: usize = 256;
const FROM_A_GROUP: usize = 16;

impl<C: Content> Pack<C> {
    /// The position of every entry, in the order to use them: those not in `recent` (oldest
    /// first) shuffled, its [own](Self::own) ahead, then the rest from the least recently used. It
    /// costs by the size of the pack, which a guest may upload, so prefer [`Self::shortlist`].
    pub fn freshest_first(&self, recent: &[String], rng: &mut Rng) -> Vec<u32> {
        let last_used = self.last_use(recent);
        let mut order: Vec<u32> = (0..self.len() as u32).collect();
        rng.shuffle(&mut order);
        order.sort_by_cached_key(|&position| (last_used(position), !self.is_added(position)));
        order
    }

    /// As [`Self::freshest_first`], but it stops at 256 fresh entries, so a huge pack costs no
    /// more than a small one. A pack of up to 256 comes out exactly the same.
    ///
    /// `groups` are lists of positions that the game must not miss however rare they are, such as
    /// each difficulty's; make them in [`Content::index`]. Up to 16 more fresh entries of each
    /// follow the 256, and a group with fewer is listed whole.
    pub fn shortlist(&self, recent: &[String], groups: &[&[u32]], rng: &mut Rng) -> Vec<u32> {
        let last_used = self.last_use(recent);
        let is_fresh = |position| last_used(position).is_none();
        let mut order = draw(self.len(), FROM_THE_PACK, is_fresh, rng);
        if order.len() < self.len() {
            let mut listed: BTreeSet<u32> = order.iter().copied().collect();
            if self.is_extended() {
                let own = draw(self.own().len(), FROM_THE_PACK, is_fresh, rng);
                order.extend(own.into_iter().filter(|&one| listed.insert(one)));
            }
            for group in groups {
                let member = |place: u32| group[place as usize];
                let places = draw(group.len(), FROM_A_GROUP, |place| is_fresh(member(place)), rng);
                order.extend(places.into_iter().map(member).filter(|&one| listed.insert(one)));
            }
        }
        order.sort_by_cached_key(|&position| (last_used(position), !self.is_added(position)));
        order
    }

    /// For a position, whether a host added its entry to the pack and the party has yet to meet
    /// it. A game that picks from a shortlist by its own lights should take these first.
    pub fn goes_first(&self, recent: &[String]) -> impl Fn(u32) -> bool {
        let last_used = self.last_use(if self.is_extended() { recent } else { &[] });
        move |position| self.is_added(position) && last_used(position).is_none()
    }

    fn is_added(&self, position: u32) -> bool {
        self.is_extended() && (position as usize) < self.own().len()
    }

    /// For a position, where its entry last is in `recent`.
    fn last_use(&self, recent: &[String]) -> impl Fn(u32) -> Option<u32> {
        let places: BTreeMap<&str, u32> = recent.iter().map(String::as_str).zip(0..).collect();
        move |position| places.get(self[position as usize].id()).copied()
    }
}

/// The shortest tail of `0..count`, as [`Rng::shuffle`] would leave it, that has `wanted` fresh
/// numbers. That shuffle settles the last place first, so only its first swaps need be made.
fn draw(
    count: usize,
    mut wanted: usize,
    is_fresh: impl Fn(u32) -> bool,
    rng: &mut Rng,
) -> Vec<u32> {
    let mut moved = BTreeMap::new();
    let mut tail = Vec::new();
    for last in (0..count as u32).rev() {
        let other = if last > 0 { rng.below(last + 1) } else { 0 };
        let displaced = moved.remove(&last).unwrap_or(last);
        let drawn =
            if other == last { displaced } else { moved.insert(other, displaced).unwrap_or(other) };
        tail.push(drawn);
        wanted -= usize::from(is_fresh(drawn));
        if wanted == 0 {
            break;
        }
    }
    tail.reverse();
    tail
}
