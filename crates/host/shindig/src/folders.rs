//! The folders of files that a product serves.
//!
//! Only [`App::duel`](crate::App::duel) and [`App::shared_room`](crate::App::shared_room) name their
//! folders, so the linker leaves those files out of a product that calls neither.

use std::path::Path;

use axum::body::Bytes;
use shindig_core::{Screens, screens};
use walkdir::WalkDir;

/// The party, its history, and all that a game's screens may import.
pub(crate) const PARTY: &[(&str, Screens)] = &[
    ("action", screens!("web/action")),
    ("client", screens!("web/client")),
    ("history", screens!("web/history")),
    ("party", screens!("web/party")),
    ("replay", screens!("web/replay")),
    ("style", screens!("web/style")),
    ("ui", screens!("web/ui")),
];

/// Whether this build holds its screens, and so cannot show an edit to them.
pub(crate) const ARE_EMBEDDED: bool = matches!(DEV[0].1, Screens::Embedded(_));

pub(crate) const DEV: &[(&str, Screens)] = &[("dev", screens!("web/dev"))];

pub(crate) const DUEL: &[(&str, Screens)] = &[("duel", screens!("web/duel"))];

pub(crate) const SHARED_ROOM: &[(&str, Screens)] = &[
    ("board", screens!("web/board")),
    ("flappy-buffalo", screens!("web/flappy-buffalo")),
    ("shared", screens!("web/shared")),
];

/// Folders, each with the path that it is served under. Of two files with one path, the later wins.
#[derive(Clone, Default)]
pub(crate) struct Folders(Vec<(String, Screens)>);

impl Folders {
    pub fn add(&mut self, folders: &[(&str, Screens)]) {
        self.0.extend(folders.iter().map(|&(under, screens)| (format!("{under}/"), screens)));
    }

    /// Every file as it is now, with its whole path.
    pub fn files(&self) -> impl Iterator<Item = (String, Bytes)> {
        self.0.iter().flat_map(|(under, screens)| {
            read(*screens).into_iter().map(move |(name, bytes)| (format!("{under}{name}"), bytes))
        })
    }

    /// One file as it is now. `path` comes from a request, so it is compared and never opened.
    pub fn file(&self, path: &str) -> Option<Bytes> {
        self.0.iter().rev().find_map(|(under, screens)| {
            let wanted = path.strip_prefix(under)?;
            read(*screens).into_iter().find_map(|(name, bytes)| (name == wanted).then_some(bytes))
        })
    }
}

fn read(screens: Screens) -> Vec<(String, Bytes)> {
    match screens {
        Screens::Embedded(files) => {
            files().into_iter().map(|(name, data)| (name.into(), Bytes::from_owner(data))).collect()
        }
        Screens::Folder(folder) => read_folder(Path::new(folder)),
    }
}

/// A file that cannot be read is passed over, since editors leave short-lived ones beside their own.
fn read_folder(folder: &Path) -> Vec<(String, Bytes)> {
    if !folder.is_dir() {
        tracing::error!("there are no screens at {}", folder.display());
    }
    let entries = WalkDir::new(folder).follow_links(true).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file()).filter_map(|entry| {
        let name = entry.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/");
        Some((name, std::fs::read(entry.path()).ok()?.into()))
    });
    files.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_of_the_pages_is_in_one_of_the_lists() {
        let mut folders = Folders::default();
        folders.add(&[PARTY, DEV, DUEL, SHARED_ROOM].concat());
        let listed: Vec<_> = folders.files().map(|(path, _)| path).collect();
        let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
        for (path, _) in read_folder(&web) {
            assert_eq!(listed.contains(&path), !path.starts_with("types/"), "{path}");
        }
    }

    #[test]
    fn an_edit_shows_at_once_and_no_path_leads_out_of_a_folder() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("screens");
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(root.path().join("beside.txt"), "").unwrap();
        let mut folders = Folders::default();
        folders.add(&[("games/a", Screens::Folder(folder.display().to_string().leak()))]);
        for text in ["first", "second"] {
            std::fs::write(folder.join("index.js"), text).unwrap();
            assert_eq!(folders.file("games/a/index.js").unwrap(), text);
        }
        assert_eq!(folders.file("games/a/../beside.txt"), None);
    }
}
