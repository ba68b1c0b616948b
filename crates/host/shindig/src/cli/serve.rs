//! `shindig serve`.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use axum::Router;
use qrcode::{QrCode, render::unicode::Dense1x2};
use shindig_core::{Millis, Registry};
use shindig_server::duel::{DuelConfig, DuelStorage, MemoryDuelStorage};
use shindig_server::shared_room::RoomConfig;
use shindig_server::{Clock, Cluster, Config, Server, serve};
use shindig_store::{Location, Pruned, Retention, Store};
use tokio::net::TcpListener;

use super::database::{Database, Keep};
use super::limits::Limits;
use super::logging::Logging;
use super::output::printable;
use super::signals::{drain, stop_requested};
use crate::{App, Site, dev, folders, invite};

const USUAL_PORT: u16 = 8080;
const DISK_BESIDE_JOURNALS: u64 = 10_000_000_000;

/// Serve the games and print where to open them
#[derive(clap::Args)]
pub(super) struct Serve {
    /// The address and port to listen on [default: 127.0.0.1:8080, or a free port if that is taken]
    #[arg(long, value_name = "ADDR", env = "SHINDIG_LISTEN")]
    listen: Option<String>,
    /// Let phones on this network join, and print a QR code for them
    #[arg(long, env = "SHINDIG_LAN")]
    lan: bool,
    #[command(flatten)]
    database: Database,
    #[command(flatten)]
    keep: Keep,
    /// A folder of packs to use instead of the built-in ones, each named for its game, such as ranking-file.csv
    #[arg(long, value_name = "DIR", env = "SHINDIG_CONTENT")]
    content: Option<PathBuf>,
    /// Who runs the private duel and how to reach them, for its page to show
    #[arg(long, value_name = "TEXT", env = "SHINDIG_OPERATOR")]
    operator: Option<String>,
    /// Where other nodes on the same PostgreSQL reach this one [default: the address that it listens on]
    #[arg(long, value_name = "URL", env = "SHINDIG_ADVERTISE")]
    advertise: Option<String>,
    /// Serve /metrics for Prometheus on this address, such as 127.0.0.1:9464
    #[arg(long, value_name = "ADDR", env = "SHINDIG_METRICS")]
    metrics: Option<String>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    logging: Logging,
    /// Add a page at /dev that shows every seat of a trial match, and read screens as they are edited
    #[arg(long)]
    dev: bool,
}

impl Serve {
    #[tokio::main(worker_threads = 2)]
    pub async fn run(self, app: App) -> Result<()> {
        self.logging.start();
        // Each player is a socket, and the usual soft limit is 1,024 or fewer.
        rlimit::increase_nofile_limit(u64::MAX)?;
        let mut site =
            if self.dev { Site::for_development(app.folders.clone()) } else { app.site() };
        let (mut config, has_own_storage) = self.config(&app, &site)?;
        let mut registry = app.registry;
        if let Some(folder) = &self.content {
            load_packs(&mut registry, folder)?;
        }

        let listener = self.bind().await?;
        let metrics_listener = match &self.metrics {
            Some(address) => Some(listen(address).await?),
            None => None,
        };
        let mut address = listener.local_addr()?;
        let network_url = invite::network_url(address);
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let own_url = network_url.clone().unwrap_or_else(|| format!("http://{address}"));
        let store =
            if has_own_storage { None } else { self.attach_storage(&mut config, own_url).await? };
        let stop_requested = stop_requested()?;
        let server = Server::start(registry, config).await?;
        if let Some(store) = store.clone() {
            tokio::spawn(prune_hourly(store, self.keep.retention(), server.clock()));
        }
        site.network_url.clone_from(&network_url);
        let mut router = server
            .router()
            .merge(self.duel(app.duel, &server, store.clone())?)
            .merge(server.on_any_node(site.router()));
        if app.has_shared_room {
            router = router.merge(server.shared_room(RoomConfig::default())?);
        }
        if self.dev {
            let registry = server.services().registry.clone();
            let dev = dev::router(registry, app.folders, server.config().clone());
            router = router.merge(server.identified(dev));
        }
        self.announce(address, network_url)?;
        if let Some(listener) = metrics_listener {
            println!("Metrics are at http://{}/metrics", listener.local_addr()?);
            tokio::spawn(serve(listener, server.metrics_router(), server.config()));
        }
        tokio::select! {
            never = serve(listener, router, server.config()) => match never {},
            () = server.evicted() => bail!("this node fell silent, and others took its rooms; start it again"),
            drained = drain(&server, stop_requested) => drained?,
        }
        server.stop().await?;
        if let Some(store) = store {
            // All is committed, so a query that hangs is not worth waiting for.
            let _ = tokio::time::timeout(Duration::from_secs(2), store.close()).await;
        }
        Ok(())
    }

    /// The defaults, then the product's changes, then the options that were given. Also says
    /// whether the product's own storage is to be used.
    fn config(&self, app: &App, site: &Site) -> Result<(Config, bool)> {
        let journal_bytes = self.keep.retention().journal_bytes.unwrap_or(0);
        let mut defaults =
            Config { disk_bytes: journal_bytes + DISK_BESIDE_JOURNALS, ..Config::default() };
        if self.database.is_memory() {
            // Nothing will be restored, so checkpoints only have to move journals along.
            defaults.hub.checkpoint_interval = Millis::seconds(60);
        }
        let mut config = app.configured(defaults.clone(), site);
        self.limits.apply(&mut config);
        if self.database.is_given() {
            // A directory must be on the same database as the storage, so both give way.
            config.storage = defaults.storage.clone();
            config.cluster = None;
        }
        let has_own_storage = !Arc::ptr_eq(&config.storage, &defaults.storage);
        ensure!(
            has_own_storage || config.cluster.is_none(),
            "this product sets Config::cluster, so it must set Config::storage too"
        );
        ensure!(
            !has_own_storage || app.duel.is_none(),
            "the duel cannot use Config::storage; give --database"
        );
        Ok((config, has_own_storage))
    }

    fn duel(&self, game: Option<&str>, server: &Server, store: Option<Store>) -> Result<Router> {
        let Some(game) = game else { return Ok(Router::new()) };
        let storage: Arc<dyn DuelStorage> = match store {
            Some(store) => Arc::new(store),
            None => Arc::new(MemoryDuelStorage::default()),
        };
        let operator = self.operator.clone();
        Ok(server.duel_router(DuelConfig { game: game.into(), storage, operator })?)
    }

    async fn attach_storage(&self, config: &mut Config, own_url: String) -> Result<Option<Store>> {
        if self.database.is_memory() {
            return Ok(None);
        }
        let location = self.database.location()?;
        let store = match location {
            Location::Sqlite(_) => self.database.open_exclusive().await?,
            Location::Postgres(_) => {
                let store = self.database.open().await?;
                let address = self.advertise.clone().unwrap_or(own_url);
                config.cluster = Some(Cluster { directory: Arc::new(store.clone()), address });
                store
            }
        };
        tracing::info!(database = %location, "opened");
        config.storage = Arc::new(store.clone());
        Ok(Some(store))
    }

    async fn bind(&self) -> Result<TcpListener> {
        let ip = if self.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        match &self.listen {
            Some(address) => listen(address).await,
            None => match TcpListener::bind((ip, USUAL_PORT)).await {
                Err(error) if error.kind() == ErrorKind::AddrInUse => {
                    Ok(TcpListener::bind((ip, 0)).await?)
                }
                bound => Ok(bound?),
            },
        }
    }

    fn announce(&self, address: SocketAddr, network_url: Option<String>) -> Result<()> {
        println!("Shindig is ready. Open http://{address}/");
        if self.dev {
            println!("The development page is at http://{address}/dev");
        }
        if self.dev && folders::ARE_EMBEDDED {
            println!("A release build holds its screens, so edits to them will not show.");
        }
        match (self.lan, network_url) {
            (true, Some(url)) => {
                // Terminals are mostly dark, so the light modules are the ones drawn.
                let code = QrCode::new(&url)?;
                let picture =
                    code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
                println!("Phones on this network can open {url} or scan:\n\n{picture}");
            }
            (true, None) => {
                println!("Phones cannot join: the server is listening on no network address.")
            }
            (false, None) => println!("To let phones on this network join, start it with --lan."),
            (false, Some(_)) => {}
        }
        Ok(())
    }
}

async fn listen(address: &str) -> Result<TcpListener> {
    TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))
}

async fn prune_hourly(store: Store, keep: Retention, clock: Clock) {
    // By then every room that could be restored has been saved again, so none looks abandoned.
    tokio::time::sleep(Duration::from_secs(60)).await;
    loop {
        match store.prune(clock.date(), &keep).await {
            Ok(pruned) if pruned == Pruned::default() => {}
            Ok(pruned) => tracing::info!(?pruned),
            Err(error) => tracing::warn!(%error, "could not prune"),
        }
        tokio::time::sleep(Duration::from_secs(60 * 60)).await;
    }
}

fn load_packs(registry: &mut Registry, folder: &Path) -> Result<()> {
    let entries =
        std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut loaded = Vec::new();
    for entry in entries {
        let path = entry?.path();
        let id = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let file = path.display();
        let Ok(game) = registry.get(&id) else {
            eprintln!("warning: {file} is not named for a game, so it is not used");
            continue;
        };
        ensure!(!loaded.contains(&id), "{} has two packs for {id}", folder.display());
        let read = shindig_server::PackFile::read(&super::input::read_pack(&path)?, &**game);
        let read = read.map_err(|error| anyhow!("{file}: {error}"))?;
        let pack = game.with_pack(&read.text);
        let pack = pack.map_err(|error| anyhow!("{file}: {}", printable(read.explain(&error))))?;
        for note in read.note.into_iter().chain(pack.remarks) {
            eprintln!("warning: {file}: {}", printable(note));
        }
        for problem in pack.skipped {
            eprintln!("warning: {file}: skipped {}", printable(problem));
        }
        registry.insert(pack.pack);
        loaded.push(id);
    }
    Ok(())
}

#[cfg(all(test, feature = "games"))]
mod tests {
    use clap::{Args, Command, FromArgMatches};
    use shindig_server::MemoryStorage;

    use super::*;

    fn config(app: &App, options: &str) -> Result<(Config, bool)> {
        // The variables of whoever runs the tests are no part of them.
        let command = Serve::augment_args(Command::new("serve")).mut_args(|arg| arg.env(None));
        let matches = command.no_binary_name(true).get_matches_from(options.split_whitespace());
        Serve::from_arg_matches(&matches)?.config(app, &app.site())
    }

    #[test]
    fn a_product_changes_the_defaults_and_an_option_that_is_given_has_the_last_word() {
        let app = App::new().configure(|config| config.proxies = 1).configure(|config| {
            config.proxies += 1;
            config.busiest = 0.5;
            config.disk_bytes = 7;
            config.hub.checkpoint_interval = Millis(5);
        });
        let read = |options| {
            let (config, _) = config(&app, options).unwrap();
            (config.proxies, config.busiest, config.disk_bytes, config.hub.checkpoint_interval.0)
        };
        assert_eq!(read(""), (2, 0.5, 7, 5));
        assert_eq!(read("--keep-journals-mb 1 --database memory"), (2, 0.5, 7, 5));
        assert_eq!(read("--proxies 0 --max-busy 80 --max-disk-mb 1"), (0, 0.8, 1_000_000, 5));
    }

    #[test]
    fn a_products_own_storage_is_used_unless_a_database_is_named() {
        let own: Arc<dyn shindig_server::Storage> = Arc::new(MemoryStorage::default());
        let storage = own.clone();
        let app = App::new().configure(move |config| config.storage = storage.clone());
        for (options, is_used) in [("", true), ("--database memory", false)] {
            let (config, has_own_storage) = config(&app, options).unwrap();
            assert_eq!([has_own_storage, Arc::ptr_eq(&config.storage, &own)], [is_used; 2]);
        }
        assert!(!config(&App::new(), "").unwrap().1);
        let why = config(&app.duel::<shindig_token_race::TokenRace>(), "").err().unwrap();
        assert!(why.to_string().contains("give --database"), "{why}");
    }
}
