//! A list's items, each of which remembers the work that has been done on it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::json;

/// An item, and through it the list that it ends. It never changes, so lists can share it.
pub(super) struct Node<T> {
    pub item: T,
    pub len: usize,
    previous: Option<Arc<Self>>,
    /// Some way back, spaced as in Myers's random-access stack, so that any item is a few steps away.
    jump: Option<Arc<Self>>,
    json: OnceLock<Box<str>>,
    /// Of this item and all before it.
    hash: OnceLock<u64>,
    /// Whether this item and all before it survive being saved.
    reads_back: OnceLock<bool>,
}

impl<T> Node<T> {
    pub fn after(previous: Option<Arc<Self>>, item: T) -> Self {
        Self {
            item,
            len: previous.as_ref().map_or(0, |previous| previous.len) + 1,
            jump: previous
                .as_ref()
                .map(|previous| previous.double_jump().unwrap_or(previous).clone()),
            previous,
            json: OnceLock::new(),
            hash: OnceLock::new(),
            reads_back: OnceLock::new(),
        }
    }

    /// Where two jumps lead, if they are equally long.
    fn double_jump(&self) -> Option<&Arc<Self>> {
        let first = self.jump.as_ref()?;
        first.jump.as_ref().filter(|second| self.len - first.len == first.len - second.len)
    }

    /// The node at `index`, which must not be past this one.
    pub fn back_to(self: &Arc<Self>, index: usize) -> &Arc<Self> {
        let mut node = self;
        while let Some(nearer) = node.step_towards(index) {
            node = nearer;
        }
        node
    }

    fn step_towards(&self, index: usize) -> Option<&Arc<Self>> {
        [&self.jump, &self.previous].into_iter().flatten().find(|node| index < node.len)
    }

    /// Works out a value for each item that lacks one, oldest first, and gives the last. `next` is
    /// also given the value of the item before.
    fn fill<V>(&self, slot: fn(&Self) -> &OnceLock<V>, next: impl Fn(Option<&V>, &T) -> V) -> &V {
        let newest_first = std::iter::successors(Some(self), |node| node.previous.as_deref());
        let lacking = Vec::from_iter(newest_first.take_while(|node| slot(node).get().is_none()));
        for node in lacking.into_iter().rev() {
            let before = node.previous.as_deref().and_then(|previous| slot(previous).get());
            slot(node).get_or_init(|| next(before, &node.item));
        }
        slot(self).get().expect("it has just been filled")
    }
}

/// Dropping each node from within the next would overflow the stack.
impl<T> Drop for Node<T> {
    fn drop(&mut self) {
        self.jump = None;
        while let Some(mut unshared) = self.previous.take().and_then(Arc::into_inner) {
            self.previous = unshared.previous.take();
        }
    }
}

/// A [`Node`] of any type.
trait AnyNode: Send + Sync {
    fn len(&self) -> usize;
    fn at(&self, index: usize) -> &dyn AnyNode;
    fn json(&self) -> &str;
    fn hash(&self) -> u64;
    fn reads_back(&self) -> bool;
}

impl<T: Serialize + DeserializeOwned + Send + Sync> AnyNode for Node<T> {
    fn len(&self) -> usize {
        self.len
    }

    fn at(&self, index: usize) -> &dyn AnyNode {
        self.step_towards(index).map_or(self, |nearer| &**nearer.back_to(index))
    }

    fn json(&self) -> &str {
        self.fill::<Box<str>>(|node| &node.json, |_, item| json::text(item).into())
    }

    fn hash(&self) -> u64 {
        let next = |before: Option<&u64>, item: &T| {
            let bytes = binary(item).expect("a list's items do not use #[serde(flatten)]");
            xxh3_64_with_seed(&bytes, before.copied().unwrap_or(0))
        };
        *self.fill(|node| &node.hash, next)
    }

    fn reads_back(&self) -> bool {
        *self.fill(
            |node| &node.reads_back,
            |before, item| before != Some(&false) && reads_back(item),
        )
    }
}

/// JSON may be nested only so deep, and in a save an item is inside other values.
type Nested<T> = [[[[[[[[[[[[T; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1];

fn reads_back<T: Serialize + DeserializeOwned>(item: &T) -> bool {
    let nested: Nested<&T> = [[[[[[[[[[[[item]]]]]]]]]]]];
    let text = serde_json::to_string(&nested);
    let copy = text.and_then(|text| serde_json::from_str::<Nested<T>>(&text));
    let copy = copy.ok().as_ref().and_then(binary);
    copy.is_some() && copy == binary(item)
}

fn binary(item: &impl Serialize) -> Option<Vec<u8>> {
    postcard::to_extend(item, Vec::new()).ok()
}

/// A [`LongList`](crate::LongList) of any type, as JSON.
#[derive(Clone)]
pub struct AnyList(Option<Arc<dyn AnyNode>>);

impl AnyList {
    pub(super) fn new<T>(last: Option<Arc<Node<T>>>) -> Self
    where
        T: Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        Self(last.map(|last| last as _))
    }

    /// How many items it has.
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |last| last.len())
    }

    /// Whether it has no items.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The item at `index`.
    pub fn get(&self, index: usize) -> Option<&str> {
        self.node(index).map(AnyNode::json)
    }

    /// The items that are not as in `old`, with their positions. It does not look at those that
    /// both lists have from one clone.
    pub fn changes_from<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = (usize, &'a str)> {
        let is_shared = |&index: &usize| {
            self.node(index).zip(old.node(index)).is_some_and(|(a, b)| std::ptr::addr_eq(a, b))
        };
        let shared = (0..self.len().min(old.len())).rfind(is_shared).map_or(0, |index| index + 1);
        let rest = (shared..).map_while(|index| Some((index, self.get(index)?)));
        rest.filter(|&(index, item)| old.get(index) != Some(item))
    }

    /// What stands between the brackets of its JSON, in pieces.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = &str> {
        self.items().flat_map(|item| [",", item]).skip(1)
    }

    /// Serialises the items that have not been, so that no later reader runs a game's code.
    pub(crate) fn serialise_items(&self) {
        if let Some(last) = &self.0 {
            last.json();
        }
    }

    pub(crate) fn hash(&self) -> u64 {
        self.0.as_ref().map_or(0, |last| last.hash())
    }

    pub(crate) fn reads_back(&self) -> bool {
        self.0.as_ref().is_none_or(|last| last.reads_back())
    }

    fn items(&self) -> impl Iterator<Item = &str> {
        (0..).map_while(|index| self.get(index))
    }

    fn node(&self, index: usize) -> Option<&dyn AnyNode> {
        self.0.as_ref().filter(|last| index < last.len()).map(|last| last.at(index))
    }
}

impl PartialEq for AnyList {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.changes_from(other).next().is_none()
    }
}

impl fmt::Debug for AnyList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.items()).finish()
    }
}
