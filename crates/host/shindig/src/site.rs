//! Serves the pages that are embedded in the binary.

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
use rust_embed::Embed;
use sha2::{Digest, Sha256};
use tower_http::compression::CompressionLayer;

use crate::{App, Screens, invite, preload};

const POLICY: &str = "default-src 'self'; img-src 'self' data:; object-src 'none'; \
                      base-uri 'none'; form-action 'self'; frame-ancestors 'self'";

const FOR_EVER: &str = "public, max-age=31536000, immutable";

#[derive(Embed)]
#[folder = "web"]
#[exclude = "types/*"]
struct BuiltIn;

/// The pages. `name.html` is at `/name`, with `{{version}}` filled in; every file is at
/// `/assets/<version>/`, where it can be cached for ever; and `shared/` keeps a fixed address.
pub struct Site {
    /// Each with the path that its files are under.
    folders: Vec<(String, Screens)>,
    files: BTreeMap<String, Bytes>,
    version: String,
    /// Pages, with their folders, that the product does not offer.
    left_out: Vec<&'static str>,
    /// Where phones can reach the server, for invitations made on its own machine.
    pub(crate) network_url: Option<String>,
    is_developing: bool,
}

impl Site {
    pub(crate) fn new(app: &App) -> Self {
        let games = app.screens.iter().map(|&(id, screens)| (format!("games/{id}/"), screens));
        let folders: Vec<_> =
            [(String::new(), Screens::of::<BuiltIn>())].into_iter().chain(games).collect();
        let mut files = BTreeMap::new();
        for (under, Screens { names, read }) in &folders {
            let file = |name: String| Some((format!("{under}{name}"), read(&name)?));
            files.extend(names().into_iter().filter_map(file));
        }
        let hash = files
            .iter()
            .fold(Sha256::new(), |hash, (path, bytes)| hash.chain_update(path).chain_update(bytes));
        let version = hex::encode(&hash.finalize()[..6]);
        let mut left_out = vec!["dev"];
        if app.duel.is_none() {
            left_out.push("duel");
        }
        if !app.has_shared_room {
            left_out.extend(["board", "flappy-buffalo", "shared"]);
        }
        Self { folders, files, version, left_out, network_url: None, is_developing: false }
    }

    /// Adds the development page, and reads each asset anew whenever it is asked for.
    pub(crate) fn develop(&mut self) {
        // A browser may be keeping the files of this version for ever.
        self.version = "dev".into();
        self.is_developing = true;
        self.left_out.retain(|&page| page != "dev");
    }

    /// Changes whenever any file does. Give it to the hub, so that stale tabs reload.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The routes. Pages use relative addresses, so nest them under a prefix that ends in `/`.
    pub fn router(mut self) -> Router {
        self.files.retain(|path, _| {
            path.split(['.', '/']).next().is_some_and(|page| !self.left_out.contains(&page))
        });
        let mut router = invite::router(self.network_url.clone());
        for (path, bytes) in &self.files {
            let (route, bytes) = match path.strip_suffix(".html") {
                Some("index") => ("", self.page(bytes)),
                Some(page) if !page.contains('/') => (page, self.page(bytes)),
                _ if path.starts_with("shared/") => (&**path, bytes.clone()),
                _ => continue,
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
        html.replace("{{left-out}}", &self.left_out.join(" ")).into()
    }

    fn asset(&self, version: &str, path: &str) -> Option<Response> {
        if version != self.version {
            return None;
        }
        if !self.is_developing {
            return Some(file(path, self.files.get(path)?.clone(), FOR_EVER));
        }
        let read = |(under, folder): &(String, Screens)| (folder.read)(path.strip_prefix(under)?);
        Some(file(path, self.folders.iter().rev().find_map(read)?, "no-store"))
    }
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
