//! `seatline restore`.

use anyhow::{Context, Result, bail};
use seatline_store::backup::{Error, Place, Unpacked, Workshop};

use crate::config::Config;
use crate::{backup, progress};

pub async fn run(config: &Config, source: String) -> Result<()> {
    let config = config.clone();
    tokio::task::spawn_blocking(move || restore(&config, &source.parse()?)).await?
}

fn restore(config: &Config, source: &Place) -> Result<()> {
    let progress = progress::on_stderr();
    let copy = Unpacked::fetch(source, Workshop { scratch: &config.scratch_folder(), progress: &progress });
    let copy = copy.context("nothing was restored")?;
    match copy.prove(&progress) {
        // It is what the database held, and may be all that there is.
        Err(unsound @ Error::Unsound(_)) => eprintln!("warning: {unsound}. Run `seatline check` afterwards"),
        proven => proven.context("nothing was restored")?,
    }
    // Every refusal comes before anything is created. Data in the way matters more than whose secret lies beside it.
    if let Ok(existing) = config.open_store() {
        copy.check_empty(&existing)?;
    }
    let (to_keep, about_secret) = settle_secret(config, &copy)?;
    let target = config.create_store()?;
    copy.check_empty(&target)?;
    if let Some(secret) = to_keep {
        config.keep_secret(secret)?;
    }
    copy.restore_into(&target, &progress)?;
    println!("Restored {} as it was at {}.\n{about_secret}", backup::contents(&copy.manifest), copy.manifest.taken_at);
    Ok(())
}

/// Makes sure that the restored site can have the secret which its links were made with. Gives the secret to keep
/// under `--data`, if any, and what to tell the operator.
fn settle_secret<'a>(config: &Config, copy: &'a Unpacked) -> Result<(Option<&'a str>, String)> {
    let Some(needed) = copy.secret_fingerprint()? else {
        return Ok((None, "The site had made no links yet, so any secret will do.".into()));
    };
    let file = config.secret_file().display().to_string();
    match (config.existing_secret()?, &copy.secret) {
        (Some(ours), _) if ours.fingerprint() == needed => {
            Ok((None, "The secret matches, so every link works as before.".into()))
        }
        (Some(_), _) => bail!(
            "nothing was restored: the backup's links were made with a different secret from {}. Give the right one, \
             or none",
            if config.secret.is_some() { "--secret" } else { &file }
        ),
        (None, Some(secret)) => Ok((
            Some(secret),
            format!("The secret came from the backup and is now in {file}. Give every other node the same one."),
        )),
        (None, None) => Ok((
            None,
            "The backup does not hold the site's secret. Start the server with it, by --secret, and every link works \
             as before."
                .into(),
        )),
    }
}
