//! A list that costs what it changes, however long it is.

mod aside;
mod iter;
mod node;

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use self::aside::{PLACEHOLDER, count_lists, set_aside};
pub use self::iter::Iter;
pub use self::node::AnyList;
use self::node::Node;

/// A list that grows and shrinks at its end, for a drawing, a log or a long game's moves.
///
/// A clone shares the items, so keep the list in the state and put a clone in each view. The engine
/// then serialises and checksums each item once, and sends viewers only the new items or the new
/// length. In JSON and in TypeScript it is an ordinary array.
///
/// ```
/// use shindig_core::LongList;
///
/// let mut moves: LongList<&str> = ["e4", "e5"].into_iter().collect();
/// let before = moves.clone();
/// moves.pop();
/// moves.push("c5");
/// assert_eq!(moves[1], "c5");
/// assert_eq!(before[1], "e5");
/// ```
pub struct LongList<T> {
    last: Option<Arc<Node<T>>>,
}

impl<T> LongList<T> {
    /// An empty list.
    pub const fn new() -> Self {
        Self { last: None }
    }

    /// How many items it has.
    pub fn len(&self) -> usize {
        self.last.as_ref().map_or(0, |last| last.len)
    }

    /// Whether it has no items.
    pub fn is_empty(&self) -> bool {
        self.last.is_none()
    }

    /// The item at `index`, found in logarithmic time.
    pub fn get(&self, index: usize) -> Option<&T> {
        Some(&self.node(index)?.item)
    }

    /// The newest item.
    pub fn last(&self) -> Option<&T> {
        Some(&self.last.as_ref()?.item)
    }

    /// The items, oldest first. Reversed, it starts from the newest at once.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter { list: self, indices: 0..self.len() }
    }

    /// Adds an item at the end.
    pub fn push(&mut self, item: T) {
        self.last = Some(Arc::new(Node::after(self.last.take(), item)));
    }

    /// Removes the newest item, if there is one. Clones may still hold it, so it is not returned.
    pub fn pop(&mut self) {
        self.truncate(self.len().saturating_sub(1));
    }

    /// Keeps only the first `len` items.
    pub fn truncate(&mut self, len: usize) {
        if len < self.len() {
            self.last = len.checked_sub(1).and_then(|index| self.node(index)).cloned();
        }
    }

    /// Removes every item.
    pub fn clear(&mut self) {
        self.last = None;
    }

    fn node(&self, index: usize) -> Option<&Arc<Node<T>>> {
        self.last.as_ref().filter(|last| index < last.len).map(|last| last.back_to(index))
    }
}

impl<T> Clone for LongList<T> {
    fn clone(&self) -> Self {
        Self { last: self.last.clone() }
    }
}

impl<T> Default for LongList<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Index<usize> for LongList<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        self.get(index).unwrap_or_else(|| panic!("a list of {} has no item {index}", self.len()))
    }
}

impl<'a, T> IntoIterator for &'a LongList<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<T> Extend<T> for LongList<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

impl<T> FromIterator<T> for LongList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::new();
        list.extend(items);
        list
    }
}

impl<T: PartialEq> PartialEq for LongList<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

impl<T: Eq> Eq for LongList<T> {}

impl<T: fmt::Debug> fmt::Debug for LongList<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Serialize for LongList<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match aside::offer(AnyList::new(self.last.clone())) {
            Some(placeholder) => placeholder.serialize(to),
            None => to.collect_seq(self.iter()),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for LongList<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Vec::deserialize(from).map(Self::from_iter)
    }
}

#[cfg(feature = "ts")]
impl<T: ts_rs::TS> ts_rs::TS for LongList<T> {
    type WithoutGenerics = LongList<ts_rs::Dummy>;
    type OptionInnerType = Self;

    fn name(config: &ts_rs::Config) -> String {
        Vec::<T>::name(config)
    }

    fn inline(config: &ts_rs::Config) -> String {
        Vec::<T>::inline(config)
    }

    fn visit_generics(visitor: &mut impl ts_rs::TypeVisitor)
    where
        Self: 'static,
    {
        Vec::<T>::visit_generics(visitor);
    }
}
