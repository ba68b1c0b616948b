//! Serves a product's pages and their files.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use sha2::{Digest, Sha256};
use tower_http::compression::CompressionLayer;

use crate::folders::{self, Folders};
use crate::{doc_comments, invite, preload};

const POLICY: &str = "default-src 'self'; img-src 'self' data:; object-src 'none'; \
                      base-uri 'none'; form-action 'self'; frame-ancestors 'self'";

const FOR_EVER: &str = "public, max-age=31536000, immutable";

/// A product's pages. Each is at `/<name>`. Every file is at `/assets/<version>/`, where it can be
/// cached for ever, and the shared room's client also keeps a fixed address under `/shared/`.
pub struct Site {
    files: BTreeMap<String, Bytes>,
    version: String,
    /// During development, each file is read from these whenever it is asked for.
    live_folders: Option<Folders>,
    /// Where phones can reach the server, for invitations made on its own machine.
    pub(crate) network_url: Option<String>,
}

impl Site {
    pub(crate) fn new(folders: &Folders) -> Self {
        let files: BTreeMap<_, _> = folders.files().map(lighten).collect();
        let hash = files
            .iter()
            .fold(Sha256::new(), |hash, (path, bytes)| hash.chain_update(path).chain_update(bytes));
        let version = hex::encode(&hash.finalize()[..6]);
        Self { files, version, live_folders: None, network_url: None }
    }

    /// The same with the development page, and with files that follow their edits.
    pub(crate) fn for_development(mut folders: Folders) -> Self {
        folders.add(folders::DEV);
        let files = folders.files().collect();
        // A browser may be keeping the files of the usual version for ever.
        Self { files, version: "dev".into(), live_folders: Some(folders), network_url: None }
    }

    /// Changes whenever any file does. Give it to the hub, so that stale tabs reload.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The routes. Pages use relative addresses, so nest them under a prefix that ends in `/`.
    pub fn router(self) -> Router {
        let mut router = invite::router(self.network_url.clone());
        for (path, bytes) in &self.files {
            let (route, bytes) = match page_name(path) {
                Some("index") => ("", self.page(bytes)),
                Some(name) => (name, self.page(bytes)),
                None if path.starts_with("shared/") => (&**path, bytes.clone()),
                None => continue,
            };
            let path = path.clone();
            router = router
                .route(&format!("/{route}"), get(async move || file(&path, bytes, "no-cache")));
        }
        let site = Arc::new(self);
        let asset = async move |Path((version, path)): Path<(String, String)>| {
            site.asset(&version, &path).ok_or(StatusCode::NOT_FOUND)
        };
        router.route("/assets/{version}/{*path}", get(asset)).layer(CompressionLayer::new())
    }

    fn page(&self, template: &[u8]) -> Bytes {
        let html = String::from_utf8_lossy(template);
        let html = html.replacen("<script", &(preload::links(&html, &self.files) + "<script"), 1);
        let html = html.replace("{{version}}", &self.version);
        let pages: Vec<_> = self.files.keys().filter_map(|path| page_name(path)).collect();
        html.replace("{{pages}}", &pages.join(" ")).into()
    }

    fn asset(&self, version: &str, path: &str) -> Option<Response> {
        if version != self.version {
            return None;
        }
        Some(match &self.live_folders {
            Some(folders) => file(path, folders.file(path)?, "no-store"),
            None => file(path, self.files.get(path)?.clone(), FOR_EVER),
        })
    }
}

/// The party's own scripts are served without their JSDoc, and all other files as they are.
fn lighten((path, bytes): (String, Bytes)) -> (String, Bytes) {
    let is_ours = folders::PARTY.iter().any(|(folder, _)| path.split('/').next() == Some(folder));
    let script = str::from_utf8(&bytes).ok().filter(|_| is_ours && path.ends_with(".js"));
    let bytes = script.map(doc_comments::strip).map_or(bytes, Bytes::from);
    (path, bytes)
}

/// A page is `<folder>/<name>.html`. A game's files lie deeper, so none of them is one.
fn page_name(path: &str) -> Option<&str> {
    let (_folder, name) = path.strip_suffix(".html")?.split_once('/')?;
    (!name.contains('/')).then_some(name)
}

fn file(path: &str, bytes: Bytes, caching: &'static str) -> Response {
    // A type declaration would be taken for a video.
    let guess = mime_guess::from_path(path.replace(".d.ts", ".txt"));
    let kind = guess.first_raw().unwrap_or("application/octet-stream");
    let headers =
        [(CONTENT_TYPE, kind), (CACHE_CONTROL, caching), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    // A script or style sheet is under its page's policies. Repeated, they are a tenth of a load.
    let is_part_of_a_page = path.ends_with(".js") || path.ends_with(".css");
    let policies = [(CONTENT_SECURITY_POLICY, POLICY), (REFERRER_POLICY, "same-origin")];
    (headers, (!is_part_of_a_page).then_some(policies), bytes).into_response()
}

#[cfg(all(test, feature = "games"))]
mod tests {
    use shindig_ranking_file::RankingFile;
    use shindig_token_race::TokenRace;

    use crate::{App, Screens};

    fn has_folder(app: &App, folder: &str) -> bool {
        app.site().files.keys().any(|path| path.starts_with(folder))
    }

    #[test]
    fn a_product_has_the_files_of_what_it_offers_and_no_others() {
        let small = App::new().game::<RankingFile>(Screens::NONE);
        let large = App::new().game::<TokenRace>(Screens::NONE).duel::<TokenRace>().shared_room();
        assert!(has_folder(&small, "games/ranking-file/index.js"));
        assert!(!has_folder(&large, "games/ranking-file/"));
        for folder in ["games/token-race/", "duel/", "board/", "flappy-buffalo/", "shared/"] {
            assert!(has_folder(&large, folder) && !has_folder(&small, folder), "{folder}");
        }
    }

    #[test]
    fn a_products_file_replaces_the_games_own_of_that_name() {
        let icon = Screens::Embedded(|| vec![("icon.svg".into(), b"ours".into())]);
        let site = App::new().game::<RankingFile>(icon).site();
        assert_eq!(site.files["games/ranking-file/icon.svg"], "ours");
        assert!(site.files.contains_key("games/ranking-file/index.js"));
    }
}
