//! A folder of files for the browser.

use axum::body::Bytes;
use rust_embed::Embed;

/// A game's screens, from [`screens!`](crate::screens!).
#[derive(Clone, Copy)]
pub struct Screens {
    pub(crate) names: fn() -> Vec<String>,
    pub(crate) read: fn(&str) -> Option<Bytes>,
}

impl Screens {
    /// None of its own: the page lists the game's view, and has a form for each kind of input.
    pub const NONE: Self = Self { names: Vec::new, read: |_| None };

    #[doc(hidden)]
    pub fn of<Folder: Embed>() -> Self {
        Self {
            names: || Folder::iter().map(String::from).collect(),
            read: |name| Some(Bytes::from_owner(Folder::get(name)?.data)),
        }
    }
}

/// The [`Screens`] in a folder, named relative to your `Cargo.toml`. The page loads its `index.js`.
///
/// A release build holds the files, and a debug build reads them from the folder.
#[macro_export]
macro_rules! screens {
    ($folder:tt) => {{
        use $crate::rust_embed;
        #[derive(rust_embed::Embed)]
        #[folder = $folder]
        struct Folder;
        $crate::Screens::of::<Folder>()
    }};
}
