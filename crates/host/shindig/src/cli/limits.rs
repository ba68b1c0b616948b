//! The options of `shindig serve` that change a field of its `Config`. None has a default here, so
//! that one which is not given leaves the product's own choice alone.

use shindig_core::Millis;
use shindig_server::Config;

#[derive(clap::Args)]
pub(super) struct Limits {
    /// How many proxies stand in front, so that limits apply to each visitor's own address [default: 0]
    #[arg(long, value_name = "N", env = "SHINDIG_PROXIES")]
    proxies: Option<usize>,
    /// Refuse new rooms once there are about this many [default: 20,000 a core]
    #[arg(long, value_name = "N", env = "SHINDIG_MAX_ROOMS")]
    max_rooms: Option<usize>,
    /// The memory for rooms, their packs and unread answers, of which one address may hold an eighth [default: 512]
    #[arg(long, value_name = "MIB", env = "SHINDIG_MAX_MEMORY_MIB", value_parser = clap::value_parser!(u32).range(1..))]
    max_memory_mib: Option<u32>,
    /// Refuse new rooms, matches and packs once the database is this large [default: 10,000 more than --keep-journals-mb]
    #[arg(long, value_name = "MB", env = "SHINDIG_MAX_DISK_MB", value_parser = clap::value_parser!(u32).range(1..))]
    max_disk_mb: Option<u32>,
    /// Close a room that nobody has been connected to for this long [default: 1,800]
    #[arg(long, value_name = "SECONDS", env = "SHINDIG_EMPTY_ROOM_WAIT", value_parser = clap::value_parser!(u32).range(10..))]
    empty_room_wait: Option<u32>,
    /// Refuse new rooms while every core has lately been busier than this [default: 80]
    #[arg(long, value_name = "PERCENT", env = "SHINDIG_MAX_BUSY", value_parser = clap::value_parser!(u8).range(1..=100))]
    max_busy: Option<u8>,
    /// Lift the limits on what one address may do, for a load test
    #[arg(long, env = "SHINDIG_NO_ADDRESS_LIMITS")]
    no_address_limits: bool,
}

impl Limits {
    pub fn apply(&self, config: &mut Config) {
        if let Some(proxies) = self.proxies {
            config.proxies = proxies;
        }
        if let Some(rooms) = self.max_rooms {
            config.hub.rooms = rooms.div_ceil(config.shards.get());
        }
        if let Some(mib) = self.max_memory_mib {
            config.memory_bytes = (mib as usize) << 20;
        }
        if let Some(mb) = self.max_disk_mb {
            config.disk_bytes = u64::from(mb) * 1_000_000;
        }
        if let Some(wait) = self.empty_room_wait.map(Millis::seconds) {
            config.limits.empty_wait = wait;
            config.limits.unused_wait = config.limits.unused_wait.min(wait);
        }
        if let Some(percent) = self.max_busy {
            config.busiest = f64::from(percent) / 100.0;
        }
        if self.no_address_limits {
            config.address_limits = None;
        }
    }
}
