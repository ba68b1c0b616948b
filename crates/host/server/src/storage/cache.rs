//! A map that forgets entries to stay within a size.

use std::collections::{BTreeMap, VecDeque};

/// A sponsor who holds more than one of so many shares loses their entries first.
const SHARES: usize = 10;

pub(super) struct Cache<K, V> {
    entries: BTreeMap<K, Entry<V>>,
    order: VecDeque<K>,
    bytes: usize,
    bytes_by_sponsor: BTreeMap<u16, usize>,
    limit: usize,
}

struct Entry<V> {
    value: V,
    bytes: usize,
    sponsor: Option<u16>,
}

impl<K: Ord + Clone, V: Clone> Cache<K, V> {
    pub fn new(limit: usize) -> Self {
        Self {
            entries: BTreeMap::new(),
            order: VecDeque::new(),
            bytes: 0,
            bytes_by_sponsor: BTreeMap::new(),
            limit,
        }
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.entries.get(key).map(|entry| entry.value.clone())
    }

    pub fn oldest_first(&self) -> impl Iterator<Item = &V> {
        self.order.iter().map(|key| &self.entries[key].value)
    }

    /// Leaves an entry that is there already as it is.
    pub fn add(&mut self, key: &K, sponsor: Option<u16>, bytes: usize, value: impl FnOnce() -> V) {
        if !self.entries.contains_key(key) {
            self.entries.insert(key.clone(), Entry { value: value(), bytes: 0, sponsor });
            self.order.push_back(key.clone());
            self.grow(key, bytes, |_| {});
        }
    }

    pub fn grow(&mut self, key: &K, bytes: usize, change: impl FnOnce(&mut V)) {
        let Some(entry) = self.entries.get_mut(key) else { return };
        change(&mut entry.value);
        entry.bytes += bytes;
        self.bytes += bytes;
        if let Some(sponsor) = entry.sponsor {
            *self.bytes_by_sponsor.entry(sponsor).or_default() += bytes;
        }
        while self.bytes > self.limit {
            self.evict_one();
        }
    }

    fn evict_one(&mut self) {
        let heaviest = self.bytes_by_sponsor.iter().max_by_key(|&(_, bytes)| bytes);
        let flood = heaviest.filter(|&(_, &bytes)| bytes > self.limit / SHARES);
        let is_its = |key: &K| flood.is_none_or(|(&it, _)| self.entries[key].sponsor == Some(it));
        let oldest = self.order.iter().position(is_its).and_then(|index| self.order.remove(index));
        let entry = oldest.and_then(|key| self.entries.remove(&key)).expect("bytes are in entries");
        self.bytes -= entry.bytes;
        if let Some(sponsor) = entry.sponsor {
            let held = self.bytes_by_sponsor.entry(sponsor).or_default();
            *held -= entry.bytes;
            if *held == 0 {
                self.bytes_by_sponsor.remove(&sponsor);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_pushes_out_its_own_entries_and_otherwise_the_oldest_go() {
        let mut cache = Cache::new(100);
        let mut add = |keys: std::ops::Range<u16>, sponsor: fn(u16) -> Option<u16>| {
            keys.for_each(|key| cache.add(&key, sponsor(key), 10, || key));
            Vec::from_iter(cache.oldest_first().copied())
        };
        add(0..3, Some);
        assert_eq!(add(100..200, |_| Some(9)), Vec::from_iter((0..3).chain(193..200)));
        assert_eq!(add(200..208, Some), Vec::from_iter((2..3).chain(199..208)));
    }
}
