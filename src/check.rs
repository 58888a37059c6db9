//! `seatline check`.

use anstream::println;
use anyhow::{Result, ensure};

use crate::config::Config;

const MOST_SHOWN: usize = 20;

pub async fn run(config: &Config) -> Result<()> {
    let engine = config.open_engine().await?;
    let heads = engine.read(|tx| tx.heads(None, usize::MAX)).await?;
    let mut broken = 0;
    for head in &heads {
        let id = head.id;
        let violations = engine.read(move |tx| tx.audit(id)).await?;
        println!("{}: {}", head.slug, if violations.is_empty() { "ok" } else { "FAILED" });
        violations.iter().take(MOST_SHOWN).for_each(|violation| println!("  {violation}"));
        if violations.len() > MOST_SHOWN {
            println!("  and {} more", violations.len() - MOST_SHOWN);
        }
        broken += usize::from(!violations.is_empty());
    }
    ensure!(broken == 0, "the invariants do not hold on {broken} of {} lists", heads.len());
    println!("The invariants hold on {} of {} lists.", heads.len(), heads.len());
    Ok(())
}
