//! Tests with PostgreSQL servers of their own. They need its programs, `pgbouncer` and `openssl`.

mod failover;
mod instance;
mod urls;
