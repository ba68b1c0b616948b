//! Serialises a value without the items of its long lists.
//!
//! Serde has no way to hand a serialiser anything but data, so a list leaves itself here, and
//! writes a placeholder. Nothing is kept from one call to the next.

use std::cell::RefCell;

use serde_json::value::RawValue;

use super::AnyList;

/// It reads as an empty array. The tab marks it, since compact JSON has none, even in a string.
pub(crate) const PLACEHOLDER: &str = "[\t]";

thread_local! {
    static ASIDE: RefCell<Option<Vec<AnyList>>> = const { RefCell::new(None) };
}

/// How many lists an outline has placeholders for.
pub(crate) fn count_lists(outline: impl AsRef<[u8]>) -> usize {
    memchr::memchr_iter(b'\t', outline.as_ref()).count()
}

/// Runs `serialise`, and also gives the lists for which it wrote placeholders, in their order.
pub(crate) fn set_aside<R>(serialise: impl FnOnce() -> R) -> (R, Vec<AnyList>) {
    let _outer = Outer(ASIDE.replace(Some(Vec::new())));
    let result = serialise();
    (result, ASIDE.take().unwrap_or_default())
}

/// Takes a list that is being serialised, if lists are being set aside, and gives what to write.
pub(super) fn offer(list: AnyList) -> Option<&'static RawValue> {
    ASIDE.with_borrow_mut(|lists| lists.as_mut().map(|lists| lists.push(list)))?;
    Some(serde_json::from_str(PLACEHOLDER).expect("the placeholder is JSON"))
}

/// Puts things back even if a game panics, or the next save would leave its lists out.
struct Outer(Option<Vec<AnyList>>);

impl Drop for Outer {
    fn drop(&mut self) {
        ASIDE.set(self.0.take());
    }
}
