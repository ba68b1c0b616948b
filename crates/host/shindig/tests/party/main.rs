//! The real `shindig` binary, driven over real sockets and through its command line.

mod admin;
#[cfg(target_os = "linux")]
mod budgets;
mod client;
mod closing;
mod cluster;
mod command_line;
mod crash;
mod crash_recovery;
#[cfg(target_os = "linux")]
mod dates;
mod driver;
mod duel;
mod faulty;
mod fixtures;
#[cfg(target_os = "linux")]
mod hang_up;
mod history;
mod leaderboards;
mod operations;
mod outage;
mod outage_queue;
#[cfg(unix)]
mod own_postgres;
mod packs;
mod refused_batches;
mod replays;
mod seats;
mod shared_room;
#[cfg(target_os = "linux")]
mod siege;
mod slips;
mod sockets;
mod sqlite_files;
mod stopping;
mod workbooks;
