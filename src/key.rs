//! `seatline key`.

use std::collections::BTreeSet;

use anstream::println;
use anyhow::{Context, Result, bail};
use clap::Subcommand;
use seatline_core::{Actor, Period, Scope};
use seatline_engine::describe_scope;

use crate::config::Config;
use crate::journal;

#[derive(Subcommand)]
pub enum Command {
    /// Print a new API key, with full access unless it is limited. It cannot be shown again
    Create {
        /// Who or what will use it. This name goes on the record of everything that the key does
        #[arg(long)]
        name: String,
        /// Limit it to this list; repeatable
        #[arg(long = "list", value_name = "SLUG")]
        lists: Vec<String>,
        /// It changes nothing, and sees no links, secrets or sensitive answers
        #[arg(long)]
        read_only: bool,
        /// It stops working after this long, such as 90d [default: never]
        #[arg(long, value_name = "DURATION")]
        expires_in: Option<Period>,
    },
    /// Print the number, name, scope and date of each key that works
    List,
    /// Stop a key from working, on every node
    Revoke {
        /// Its name, or its number from `key list`
        key: String,
    },
}

pub async fn run(config: &Config, command: Command) -> Result<()> {
    match command {
        Command::Create { name, lists, read_only, expires_in } => {
            create(config, &name, lists, read_only, expires_in).await
        }
        Command::List => list(config).await,
        Command::Revoke { key } => revoke(config, &key).await,
    }
}

async fn create(
    config: &Config,
    name: &str,
    slugs: Vec<String>,
    is_read_only: bool,
    lifetime: Option<Period>,
) -> Result<()> {
    let engine = if slugs.is_empty() { config.create_engine().await? } else { config.open_engine().await? };
    let mut lists = BTreeSet::new();
    for slug in slugs {
        let unknown = format!("there is no list `{slug}`");
        lists.insert(engine.read(move |tx| tx.list_id(&slug)).await?.context(unknown)?);
    }
    let scope = Scope { lists: (!lists.is_empty()).then_some(lists), is_read_only };
    println!("{}", engine.keys().create_key(Actor::CommandLine, name, scope, lifetime.map(|it| it.duration())).await?);
    Ok(())
}

async fn list(config: &Config) -> Result<()> {
    let engine = config.open_engine().await?;
    let (keys, heads) = engine.read(|tx| Ok((tx.accounts().api_keys()?, tx.heads(None, usize::MAX)?))).await?;
    for key in keys.iter().filter(|key| key.works_at(engine.now())) {
        let expiry = key.expires_at.map(|time| format!("\tuntil {time}")).unwrap_or_default();
        println!("{}\t{}\t{}\t{}{expiry}", key.id, key.name, describe_scope(&key.scope, &heads), key.created_at);
    }
    Ok(())
}

async fn revoke(config: &Config, wanted: &str) -> Result<()> {
    let engine = config.open_engine().await?;
    let mut keys = engine.read(|tx| tx.accounts().api_keys()).await?;
    keys.retain(|key| key.revoked_at.is_none());
    let numbered = keys.iter().find(|key| key.id.to_string() == wanted);
    let named: Vec<_> = keys.iter().filter(|key| key.name == wanted && key.works_at(engine.now())).collect();
    let key = match (numbered, named.as_slice()) {
        (Some(key), _) | (None, &[key]) => key,
        (None, []) => bail!("no key that works has the name or number `{wanted}`; see `seatline key list`"),
        (None, several) => bail!("{} keys are named `{wanted}`; give a number from `seatline key list`", several.len()),
    };
    engine.keys().revoke_key(Actor::CommandLine, key.id).await?;
    journal::copy_everywhere(config, &engine).await?;
    println!("Revoked key {}, {}", key.id, key.name);
    Ok(())
}
