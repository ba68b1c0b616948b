//! Finds where two streams of messages first differ.

use shindig_core::{AnyList, Document};

use crate::frames;
use crate::message::{Body, Message};

/// It remembers the long lists of the last two views that were alike. Each match has its own items,
/// so without that every view would be read from its first item to its last.
#[derive(Clone, Default)]
pub struct Comparison {
    alike: Vec<(AnyList, AnyList)>,
}

impl Comparison {
    /// Describes the first message that is not the same in both streams.
    pub fn first_difference(&mut self, one: &[Message], other: &[Message]) -> Option<String> {
        let index = (0..one.len().max(other.len())).find(|&index| {
            !one.get(index).zip(other.get(index)).is_some_and(|(a, b)| self.are_alike(a, b))
        })?;
        let place = Message::difference(one.get(index), other.get(index));
        Some(match in_frames(&one[index..], &other[index..]) {
            Some(words) => format!("in {words}.\n  It shows {place}"),
            None => place,
        })
    }

    fn are_alike(&mut self, one: &Message, other: &Message) -> bool {
        match (&one.body, &other.body) {
            (Body::View(a), Body::View(b)) => one.at == other.at && self.views_are_alike(a, b),
            _ => one == other,
        }
    }

    fn views_are_alike(&mut self, one: &Document, other: &Document) -> bool {
        if !one.read(|one| other.read(|other| one.outline() == other.outline())) {
            return false;
        }
        let pairs: Vec<_> = lists(one).into_iter().zip(lists(other)).collect();
        let are_alike = pairs.iter().enumerate().all(|(at, (a, b))| match self.alike.get(at) {
            Some((old_a, old_b)) => {
                a.len() == b.len() && a.changes_from(old_a).eq(b.changes_from(old_b))
            }
            None => a == b,
        });
        if are_alike && !pairs.is_empty() {
            self.alike = pairs;
        }
        are_alike
    }
}

/// What sets two streams apart, if they differ from their first messages and a frame is to blame.
fn in_frames(one: &[Message], other: &[Message]) -> Option<String> {
    let (frame, rest) = match [one, other].map(|stream| stream.first()?.frame()) {
        [Some(one), Some(other)] => return frames::difference(one, other),
        [Some(frame), None] => (frame, other),
        [None, Some(frame)] => (frame, one),
        [None, None] => return None,
    };
    let is_alone = rest.iter().filter_map(Message::frame).all(|later| later.at != frame.at);
    is_alone.then(|| format!("the time of a frame: only one copy sends one at {} ms", frame.at.0))
}

fn lists(view: &Document) -> Vec<AnyList> {
    view.read(|whole| whole.lists().to_vec())
}
