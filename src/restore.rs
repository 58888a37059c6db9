//! `seatline restore`.

use anyhow::{Context, Result, bail};
use seatline_store::backup::{Error, Place, Unpacked, Workshop};

use crate::config::Config;
use crate::{backup, progress};

pub async fn run(config: &Config, source: String) -> Result<()> {
    let config = config.clone();
    tokio::task::spawn_blocking(move || restore(&config, &source.as_str().into())).await?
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
    let target = config.create_store()?;
    copy.check_empty(&target)?;
    let about_secret = settle_secret(config, &copy)?;
    copy.restore_into(&target, &progress)?;
    println!("Restored {} as it was at {}.\n{about_secret}", backup::contents(&copy.manifest), copy.manifest.taken_at);
    Ok(())
}

/// Makes sure that the restored site can have the secret which its links were made with, and says how.
fn settle_secret(config: &Config, copy: &Unpacked) -> Result<String> {
    let Some(needed) = copy.secret_fingerprint()? else {
        return Ok("The site had made no links yet, so any secret will do.".into());
    };
    Ok(match (config.existing_secret()?, &copy.secret) {
        (Some(ours), _) if ours.fingerprint() == needed => "The secret matches, so every link works as before.".into(),
        (Some(_), _) => {
            let ours = if config.secret.is_some() { "--secret".into() } else { config.secret_file().display().to_string() };
            bail!("nothing was restored: the backup's links were made with a different secret from {ours}. Give the right one, or none")
        }
        (None, Some(secret)) => {
            config.keep_secret(secret)?;
            format!("The secret came from the backup and is now in {}. Give every other node the same one.", config.secret_file().display())
        }
        (None, None) => "The backup does not hold the site's secret. Start the server with it, by --secret, and every link works as before.".into(),
    })
}
