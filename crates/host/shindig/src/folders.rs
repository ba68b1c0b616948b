//! The folders of files that a product serves.
//!
//! Only [`App::duel`](crate::App::duel) and [`App::shared_room`](crate::App::shared_room) name their
//! folders, so the linker leaves those files out of a product that calls neither.

use std::path::Path;

use axum::body::Bytes;
use shindig_core::{Screens, screens};
use walkdir::{DirEntry, WalkDir};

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

/// The path that a game's screens are served under.
pub(crate) fn of_game(id: &str) -> String {
    format!("games/{id}")
}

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
            read(*screens, None)
                .into_iter()
                .map(move |(name, bytes)| (format!("{under}{name}"), bytes))
        })
    }

    /// One file as it is now. `path` comes from a request, so it is compared and never opened.
    pub fn file(&self, path: &str) -> Option<Bytes> {
        self.0.iter().rev().find_map(|(under, screens)| {
            let (_, bytes) = read(*screens, Some(path.strip_prefix(under)?)).pop()?;
            Some(bytes)
        })
    }

    /// Why a game that names a folder would get the plain screens all the same.
    pub fn flaws_of_game(&self, id: &str) -> Vec<String> {
        let under = of_game(id) + "/";
        let has_index = self.file(&format!("{under}index.js")).is_some();
        let flaw = |(path, screens): &(String, Screens)| match *screens {
            Screens::Folder(folder) if *path == under && !Path::new(folder).is_dir() => {
                Some(format!("There is no folder {folder}. Check the name in `screens!`."))
            }
            Screens::Folder(folder) if *path == under && !has_index => {
                Some(format!("There is no index.js in {folder}, so these are the plain screens."))
            }
            _ => None,
        };
        self.0.iter().filter_map(flaw).collect()
    }
}

/// Every file, or only the one of that name.
fn read(screens: Screens, only: Option<&str>) -> Vec<(String, Bytes)> {
    match screens {
        Screens::Embedded(files) => {
            let files =
                files().into_iter().filter(|(name, _)| only.is_none_or(|only| only == name));
            files.map(|(name, data)| (name.into(), Bytes::from_owner(data))).collect()
        }
        Screens::Folder(folder) => read_folder(Path::new(folder), only),
    }
}

/// A file that cannot be read is passed over, since editors leave short-lived ones beside their own.
fn read_folder(folder: &Path, only: Option<&str>) -> Vec<(String, Bytes)> {
    if !folder.is_dir() {
        tracing::error!("there are no screens at {}", folder.display());
    }
    let wanted = only.map(|name| folder.join(name));
    let is_on_the_way =
        |entry: &DirEntry| wanted.as_ref().is_none_or(|it| it.starts_with(entry.path()));
    let entries = WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_on_the_way);
    let files = entries.flatten().filter(|entry| entry.file_type().is_file()).filter_map(|entry| {
        let name = entry.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/");
        only.is_none_or(|only| only == name).then_some(())?;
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
        for (path, _) in read_folder(&web, None) {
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
        std::fs::create_dir(folder.join("art")).unwrap();
        std::fs::write(folder.join("art/cat.svg"), "cat").unwrap();
        assert_eq!(folders.file("games/a/art/cat.svg").unwrap(), "cat");
        let beside = root.path().join("beside.txt").display().to_string();
        for name in ["../beside.txt", &beside, "art", "", "index.js/more", "art/../index.js"] {
            assert_eq!(folders.file(&format!("games/a/{name}")), None, "{name}");
        }
    }

    #[test]
    fn a_folder_that_is_missing_or_has_no_index_is_named() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("screens");
        let mut folders = Folders::default();
        let screens = Screens::Folder(folder.display().to_string().leak());
        folders.add(&[
            ("games/a", screens),
            ("games/a", Screens::NONE),
            ("games/b", Screens::NONE),
        ]);
        let flaws = || folders.flaws_of_game("a").concat();
        assert!(flaws().contains(&format!("no folder {}.", folder.display())));
        assert!(folders.flaws_of_game("b").is_empty());
        std::fs::create_dir(&folder).unwrap();
        assert!(flaws().contains("no index.js"));
        std::fs::write(folder.join("index.js"), "").unwrap();
        assert_eq!(flaws(), "");
    }
}
