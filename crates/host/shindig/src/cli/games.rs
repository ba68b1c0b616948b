//! `shindig games`.

use std::io::Write;

use anyhow::Result;
use shindig_core::{Listing, Registry, SettingKind};

use super::output;

/// List the games and their settings
#[derive(clap::Args)]
pub(super) struct Games {
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

impl Games {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let mut out = output::stdout();
        if self.json {
            output::json_line(&mut out, &registry.listings())?;
            return Ok(out.flush()?);
        }
        for Listing { info, settings_schema, .. } in registry.listings() {
            let min = info.min_players;
            let max = info.max_players;
            writeln!(
                out,
                "{}: {}, {min} to {max} players\n  {}",
                info.id, info.display_name, info.description
            )?;
            for setting in settings_schema {
                let values = match setting.kind {
                    SettingKind::Boolean => "true or false".into(),
                    SettingKind::Integer { min, max, step } => format!("{min} to {max} by {step}"),
                    SettingKind::Float { min, max, step } => format!("{min} to {max} by {step}"),
                    SettingKind::Select { options } => {
                        options.iter().map(|one| one.value).collect::<Vec<_>>().join(", ")
                    }
                    SettingKind::Text { max_chars } => format!("text, up to {max_chars}"),
                };
                let default = format!("{}={}", setting.key, setting.default);
                writeln!(out, "    {default:<25} {values:<19} {}", setting.label)?;
            }
            writeln!(out)?;
        }
        Ok(out.flush()?)
    }
}
