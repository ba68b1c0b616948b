//! Where the files of a game's screens are. Only a host that serves pages reads them.

use std::borrow::Cow;

/// A file's path within its folder, and its contents.
type File = (Cow<'static, str>, Cow<'static, [u8]>);

/// A folder of files for the browser, from [`screens!`](crate::screens!).
#[derive(Clone, Copy, Debug)]
pub enum Screens {
    /// The path of the folder, on the machine that built the program.
    Folder(&'static str),
    /// Gives the files, which are compiled into the program.
    Embedded(fn() -> Vec<File>),
}

impl Screens {
    /// No files. If a game has no screens at all, the page lists its view and has a form for each
    /// kind of input.
    pub const NONE: Self = Self::Embedded(Vec::new);
}

/// The [`Screens`] in a folder, named relative to your `Cargo.toml`. The page loads its `index.js`.
///
/// A release build of a product holds the files. A debug build holds only the folder's path, so
/// that an edit needs no build. So does a program that serves no pages.
#[cfg(not(all(feature = "embed-screens", not(debug_assertions))))]
#[macro_export]
macro_rules! screens {
    ($folder:tt) => {
        $crate::Screens::Folder(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder))
    };
}

/// The [`Screens`] in a folder, named relative to your `Cargo.toml`, compiled into the program.
#[cfg(all(feature = "embed-screens", not(debug_assertions)))]
#[macro_export]
macro_rules! screens {
    ($folder:tt) => {{
        use $crate::rust_embed;
        #[derive(rust_embed::Embed)]
        #[folder = $folder]
        struct Folder;
        $crate::Screens::Embedded(|| {
            Folder::iter()
                .filter_map(|name| Folder::get(&name).map(|file| (name, file.data)))
                .collect()
        })
    }};
}
