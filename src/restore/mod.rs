//! `seatline restore`.

mod journals;

use std::path::PathBuf;

use anstream::{eprintln, println};
use anyhow::{Context, Result, bail};
use clap::Args;
use seatline_core::Role;
use seatline_engine::{Engine, describe_scope, system_clock};
use seatline_store::backup::{BackupContext, Error, Identities, Unpacked};
use seatline_store::journal::{Fact, Line};
use seatline_store::{Digest, Store, Transaction};
use tokio::runtime::Handle;

use self::journals::Journals;
use crate::config::Config;
use crate::{backup, progress};

#[derive(Args)]
pub struct Options {
    /// A file or an s3:// URL
    source: String,
    /// The age private key that opens an encrypted backup
    #[arg(long, value_name = "FILE")]
    identity: Option<PathBuf>,
    /// Also apply the journal in this folder, such as the old site's data folder; repeatable
    #[arg(long, value_name = "FOLDER")]
    journal: Vec<String>,
    /// Leave out the journal of the site that was restored into this data folder, if that was a trial; repeatable
    #[arg(long, value_name = "FOLDER")]
    skip_journal: Vec<PathBuf>,
    /// Leave no note beside the backup, so that later restores take nothing from this site's journal
    #[arg(long)]
    trial: bool,
}

pub async fn run(config: &Config, options: Options) -> Result<()> {
    let config = config.clone();
    tokio::task::spawn_blocking(move || restore(&config, &options)).await?
}

fn restore(config: &Config, options: &Options) -> Result<()> {
    let (source, progress) = (options.source.parse()?, progress::on_stderr());
    let identities =
        options.identity.as_deref().map(Identities::read).transpose().context("--identity cannot be used")?;
    let context = BackupContext { scratch: &config.scratch_folder(), progress: &progress };
    let copy = Unpacked::fetch(&source, &identities.unwrap_or_default(), context).context("nothing was restored")?;
    match copy.prove(&progress) {
        // It is what the database held, and may be all that there is.
        Err(unsound @ Error::Unsound(_)) => eprintln!("warning: {unsound}. Run `seatline check` afterwards"),
        proven => proven.context("nothing was restored")?,
    }
    // Every refusal comes before anything is created. Data in the way matters more than whose secret lies beside it.
    if let Ok(existing) = config.open_store() {
        copy.check_empty(&existing)?;
    }
    let journals = Journals::find(config, &source, options, copy.manifest.taken_at)?;
    // A secret that a restored site replaced counts only for someone who gives that site's.
    let secret = settle_secret(config, &copy, &journals.own.lines)
        .or_else(|_| settle_secret(config, &copy, &journals.all_lines()))?;
    // The scratch copy is put right first, so the target never holds what was erased or revoked.
    let report = Handle::current().block_on(put_right(copy.open()?, &copy, journals, &secret));
    let report = report.context("nothing was restored, because the journal could not be applied")?;
    let target = config.create_store()?;
    copy.check_empty(&target)?;
    if let Some(secret) = secret.to_keep {
        config.keep_secret(secret)?;
    }
    copy.restore_into(&target, &progress)?;
    println!("Restored {} as it was at {}.", backup::contents(&copy.manifest), copy.manifest.taken_at);
    println!("{}\n{}", secret.report, report.join("\n"));
    if !options.trial {
        println!("{}", journals::leave_note(config, &source));
        println!("Take a backup now, or serve with --backup-to, so that this site keeps a journal beside it.");
    }
    Ok(())
}

/// Applies the journals to the scratch copy, and gives what to tell the operator.
async fn put_right(store: Store, copy: &Unpacked, journals: Journals, secret: &Settled<'_>) -> Result<Vec<String>> {
    let engine = Engine::new(store, system_clock());
    let applied = journals.apply(&engine, copy.manifest.taken_at).await;
    engine.shut_down().await;
    let mut report = applied?;
    if let Some(fingerprint) = secret.replacement {
        engine.write(move |tx| tx.site().set_secret_fingerprint(&fingerprint)).await?;
    }
    report.extend(engine.read(who_has_access).await?);
    Ok(report)
}

fn who_has_access(tx: &Transaction<'_>) -> seatline_store::Result<Vec<String>> {
    let (heads, staff) = (tx.heads(None, usize::MAX)?, tx.accounts().all_staff()?);
    let keys = tx.accounts().api_keys()?.into_iter().filter(|key| key.works_at(seatline_engine::system_clock()()));
    let mut lines: Vec<_> =
        keys.map(|key| format!("  {}\t{}\t{}", key.id, key.name, describe_scope(&key.scope, &heads))).collect();
    let heading = if lines.is_empty() { "No API key will work." } else { "These API keys will work:" };
    lines.insert(0, heading.into());
    if !staff.is_empty() {
        lines.push("These staff can sign in:".into());
        lines.extend(staff.iter().map(|one| format!("  {}\t{}", one.email.as_str(), one.name)));
    }
    if tx.accounts().has_staff()? && staff.iter().all(|one| one.role != Some(Role::Owner)) {
        lines.push("The site has no owner left. Make one with `seatline staff add --role owner`.".into());
    }
    Ok(lines)
}

/// What becomes of the secret.
#[derive(Default)]
struct Settled<'a> {
    /// To write under `--data`.
    to_keep: Option<&'a str>,
    /// The fingerprint of the secret that took the place of the backup's.
    replacement: Option<Digest>,
    report: String,
}

/// Makes sure that the restored site can have the secret which its links were made with.
fn settle_secret<'a>(config: &Config, copy: &'a Unpacked, journal: &[Line]) -> Result<Settled<'a>> {
    let saying = |report: &str| Settled { report: report.into(), ..Settled::default() };
    let Some(original) = copy.secret_fingerprint()? else {
        return Ok(saying("The site had made no links yet, so any secret will do."));
    };
    let latest = journal.iter().fold(original, |current, line| match line.fact {
        Fact::SecretReplaced { old, new } if old == current && line.at >= copy.manifest.taken_at => new,
        _ => current,
    });
    let replacement = Some(latest).filter(|latest| *latest != original);
    let file = config.secret_file().display().to_string();
    Ok(match (config.existing_secret()?.map(|ours| ours.fingerprint()), &copy.secret) {
        (Some(ours), _) if ours == original && replacement.is_some() => saying(
            "The secret matches the backup, so its links work. But that secret was replaced afterwards: if it had \
             leaked, replace it again.",
        ),
        (Some(ours), _) if ours == original => saying("The secret matches, so every link works as before."),
        (Some(ours), _) if ours == latest => Settled {
            replacement,
            ..saying("The secret is the one that replaced the backup's, so the links made since then work.")
        },
        (Some(_), _) => bail!(
            "nothing was restored: the backup's links were made with a different secret from {}. Give the right one, \
             or none",
            if config.secret.is_some() { "--secret" } else { &file }
        ),
        (None, Some(secret)) if replacement.is_none() => Settled {
            to_keep: Some(secret),
            ..saying(&format!(
                "The secret came from the backup and is now in {file}. Give every other node the same one."
            ))
        },
        (None, _) => {
            let which = match replacement {
                Some(_) => {
                    "The site's secret was replaced after this backup, and the server will not start without the new one"
                }
                None => "The backup does not hold the site's secret, and the server will not start without it",
            };
            let report = format!(
                "{which}. Copy the old data folder's file `secret` to {file}, or give its text by --secret, and every \
                 link works as before. If it is lost, start once with --replace-secret, which ends every link."
            );
            Settled { to_keep: None, replacement, report }
        }
    })
}
