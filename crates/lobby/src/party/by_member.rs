//! A list whose items are found by member. The hub asks for a member's seat at every input and
//! frame, so a search through the list would cost the square of the party's size.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize, Serializer};

use crate::MemberId;

pub(super) trait OfMember {
    fn member(&self) -> MemberId;
}

/// It is saved as a plain list. An item's member may change only within [`Self::rearrange`].
#[derive(Deserialize)]
#[serde(from = "Vec<T>")]
pub(super) struct ByMember<T: OfMember> {
    items: Vec<T>,
    /// Each item's member and position, sorted.
    index: Vec<(MemberId, u32)>,
}

impl<T: OfMember> ByMember<T> {
    /// Where a member's items are, in order.
    pub fn positions(&self, member: MemberId) -> impl Iterator<Item = usize> {
        let first = self.index.partition_point(|&(other, _)| other < member);
        let own = self.index[first..].iter().take_while(move |&&(other, _)| other == member);
        own.map(|&(_, position)| position as usize)
    }

    pub fn push(&mut self, item: T) {
        let entry = (item.member(), self.items.len() as u32);
        self.index.insert(self.index.partition_point(|&other| other < entry), entry);
        self.items.push(item);
    }

    pub fn rearrange<R>(&mut self, change: impl FnOnce(&mut Vec<T>) -> R) -> R {
        let result = change(&mut self.items);
        *self = std::mem::take(&mut self.items).into();
        result
    }
}

impl<T: OfMember> From<Vec<T>> for ByMember<T> {
    fn from(items: Vec<T>) -> Self {
        let mut index = Vec::from_iter(items.iter().map(T::member).zip(0..));
        index.sort_unstable();
        Self { items, index }
    }
}

impl<T: OfMember> FromIterator<T> for ByMember<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<T: OfMember> Default for ByMember<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T: OfMember + Serialize> Serialize for ByMember<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.items.serialize(serializer)
    }
}

impl<T: OfMember> Deref for ByMember<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T: OfMember> DerefMut for ByMember<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
