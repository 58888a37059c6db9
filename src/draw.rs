//! `seatline draw`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anstream::println;
use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use seatline_app::Caller;
use seatline_core::draw::{self, BatchId, Draw, Hash, Method, Stage, Summary, Terms};
use seatline_core::{Head, List, Time};
use seatline_engine::{Engine, ListHandle, Secret};

use crate::config::Config;
use crate::output;

const POOLS_SHOWN: usize = 10;

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    OnAList(Action),
    /// Replay a draw from its published record, with no database; exit 0 only if it holds
    Verify {
        file: PathBuf,
        /// The commitment that you saw before entries closed
        #[arg(long, value_name = "HASH")]
        commitment: Option<Hash>,
        /// The digest that you saw before the public value was known
        #[arg(long, value_name = "HASH")]
        digest: Option<Hash>,
    },
}

#[derive(Subcommand)]
pub enum Action {
    /// Commit to a secret seed, and hold the list for the draw
    Commit {
        #[command(flatten)]
        on: Target,
        #[command(flatten)]
        options: DrawOptions,
        /// Describes a value that will become public only after closing, to be mixed with the seed
        #[arg(long, value_name = "TEXT")]
        public_source: Option<String>,
        /// When a running server is to close entries
        #[arg(long, value_name = "INSTANT")]
        closes_at: Option<Time>,
        /// Take entries until the list opens, when a running server makes the draw
        #[arg(long, conflicts_with_all = ["closes_at", "public_source"])]
        at_opening: bool,
        /// After an earlier draw, hold one for those whom none has placed
        #[arg(long)]
        another_round: bool,
    },
    /// Draw with a throwaway seed, and change nothing
    #[command(alias = "practice")]
    Practise {
        #[command(flatten)]
        on: Target,
        #[command(flatten)]
        options: DrawOptions,
    },
    /// Freeze the entrants and capacities, and print their digest
    Close {
        #[command(flatten)]
        on: Target,
        /// Close it even if nobody has entered, which spends the commitment
        #[arg(long)]
        even_if_empty: bool,
    },
    /// Make the real draw, or finish one that was interrupted
    Run {
        #[command(flatten)]
        on: Target,
        /// The value that --public-source described
        #[arg(long, value_name = "TEXT")]
        public_value: Option<String>,
    },
    /// Print the pseudonymous record of a draw that has been made
    Record {
        #[command(flatten)]
        on: Target,
        /// Which one [default: the latest]
        #[arg(long, value_name = "ID")]
        draw: Option<BatchId>,
    },
    /// List the draws that have been committed to or made
    List(Target),
}

impl Action {
    fn target(&self) -> &Target {
        let (Self::Commit { on, .. }
        | Self::Practise { on, .. }
        | Self::Close { on, .. }
        | Self::Run { on, .. }
        | Self::Record { on, .. }
        | Self::List(on)) = self;
        on
    }
}

#[derive(Args)]
pub struct Target {
    /// The list
    #[arg(long, value_name = "SLUG")]
    list: String,
}

#[derive(Args)]
pub struct DrawOptions {
    /// lottery, deferred_acceptance or snake_draft [default: by the list's preset]
    #[arg(long)]
    method: Option<Method>,
    /// In a draft, a group whose students pick first; repeat it, in order
    #[arg(long = "tier", value_name = "GROUP")]
    tiers: Vec<String>,
}

impl DrawOptions {
    fn terms(self, head: &Head) -> Terms {
        Terms { tiers: self.tiers, ..Terms::of(self.method.unwrap_or(head.preset.usual_draw())) }
    }
}

pub async fn run(config: &Config, command: Command) -> Result<()> {
    match command {
        Command::Verify { file, commitment, digest } => verify(&file, commitment, digest),
        Command::OnAList(action) => {
            let slug = action.target().list.clone();
            config.on_list(&slug, async |engine, handle| act(config, engine, handle, action).await).await
        }
    }
}

async fn act(config: &Config, engine: &Engine, handle: ListHandle, action: Action) -> Result<()> {
    let (before, caller) = (handle.state(), Caller::command_line(engine, &handle));
    let after = match action {
        Action::Practise { options, .. } => {
            println!("A practice run, on a throwaway seed. Nothing was changed.");
            let practice = engine.draws().practise_draw(&handle, options.terms(before.head())).await?;
            print_summary(practice.method, &practice.summary);
            return Ok(());
        }
        Action::Record { draw, .. } => return print_record(engine, &before, draw).await,
        Action::List(_) => {
            before.draws().for_each(|draw| print_line(draw));
            return Ok(());
        }
        Action::Commit { options, public_source, closes_at, at_opening, another_round, .. } => {
            let terms = Terms { public_source, closes_at, at_opening, another_round, ..options.terms(before.head()) };
            check_tiers(&before, &terms.tiers)?;
            caller.commit_to_draw(&site_secret(config, engine).await?, terms).await?
        }
        Action::Close { even_if_empty, .. } => {
            if let Some(draw) = before.draw_at(Stage::Open).ok().filter(|_| !even_if_empty) {
                let entrants = engine.draws().practise_draw(&handle, draw.terms.clone()).await?.summary.entrants;
                ensure!(entrants > 0, "nobody has entered; --even-if-empty closes it all the same");
            }
            caller.close_draw().await?
        }
        Action::Run { .. } if before.head().draw.as_ref().is_some_and(|draw| draw.resumes_from().is_some()) => {
            engine.draws().finish_draw(&handle).await?
        }
        Action::Run { public_value, .. } => caller.run_draw(&site_secret(config, engine).await?, public_value).await?,
    };
    print_draw(engine, after).await
}

/// A list that has no roster yet is given the benefit of the doubt.
fn check_tiers(list: &List, tiers: &[String]) -> Result<()> {
    let students = || list.roster().filter_map(|person| list.student_of(person));
    for group in tiers {
        ensure!(
            students().next().is_none() || students().any(|student| student.is_in(group)),
            "--tier {group}: nobody on the roster is in that group, and the tiers cannot be changed later"
        );
    }
    Ok(())
}

fn print_line(draw: &Draw) {
    let window = draw.terms.window().map(|opening| format!(", for the window of {opening}")).unwrap_or_default();
    println!("Draw:       {} ({}), {}{window}", draw.id, draw.terms.method, draw.stage());
}

async fn print_draw(engine: &Engine, list: Arc<List>) -> Result<()> {
    let draw = list.head().draw.clone().context("the draw has disappeared")?;
    print_line(&draw);
    if !draw.terms.tiers.is_empty() {
        println!("Tiers:      {}, then everyone else", draw.terms.tiers.join(", "));
    }
    if let Some(source) = &draw.terms.public_source {
        println!("Mixed with: {source}");
    }
    println!("Commitment: {}", draw.commitment);
    if let Some(closing) = draw.closing {
        println!("Digest:     {}\nEntrants:   {}", closing.digest, closing.entrants);
    }
    if let Some(run) = draw.published() {
        println!("Seed:       {}\nWithheld:   {}", run.seed, run.withheld);
    }
    if let Some(result) = engine.draws().draw_result(list, draw).await? {
        print_summary(result.method, &result.summary);
    }
    Ok(())
}

/// A commitment that was made with any other could never be opened by the server.
async fn site_secret(config: &Config, engine: &Engine) -> Result<Secret> {
    let secret = config.existing_secret()?.context("the seed comes from the site's secret; give it with --secret")?;
    ensure!(engine.claim_secret(&secret, false).await?, "this is not the secret that the site uses; check --secret");
    Ok(secret)
}

async fn print_record(engine: &Engine, list: &List, id: Option<BatchId>) -> Result<()> {
    let draw = match id {
        Some(id) => Some(list.draw_by_id(id).context("the list has no such draw; `seatline draw list` shows them")?),
        None => list.head().draw.as_ref(),
    };
    let mut record = draw
        .and_then(|draw| engine.draws().draw_record(list.head(), draw))
        .context("there is no record until the draw has been run")?;
    while let Some(text) = record.next().await.context("the record is incomplete")?
        && output::write(text).context("the record is incomplete")?
    {}
    Ok(())
}

fn print_summary(method: Method, summary: &Summary) {
    println!("Entrants: {}. Wishes: {}.", summary.entrants, summary.wishes);
    if method == Method::Lottery {
        summary.tiers.iter().for_each(|(tier, wishes)| println!("  Tier {tier}: {wishes} put in order"));
        return println!("A lottery settles the order of the line, which then gives out the seats.");
    }
    let Summary { granted, first_choices, queued, .. } = summary;
    println!("Granted: {granted}. First choices: {first_choices}. New places in line: {queued}.");
    for pool in summary.pools.iter().take(POOLS_SHOWN) {
        let free = pool.free.map_or_else(|| "no limit".into(), |free| format!("{free} free"));
        println!("  {}: {free}, wanted by {}, given to {}", pool.code.escape_debug(), pool.wishes, pool.granted);
    }
}

fn verify(file: &Path, commitment: Option<Hash>, digest: Option<Hash>) -> Result<()> {
    let record = std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let (header, field, awards) = draw::verify(&record).context("the record does not hold")?;
    for (name, seen, recorded) in [("commitment", commitment, header.commitment), ("digest", digest, header.digest)] {
        ensure!(seen.is_none_or(|seen| seen == recorded), "the record's {name} is {recorded}, not the one you saw");
    }
    // The file is a stranger's, so its words are kept from steering the terminal.
    println!("The record holds: every result follows from its seed and its entrants.");
    println!("Draw:       {} ({}) of {:?}", header.draw_batch_id, header.method, header.list);
    println!("Commitment: {}\nDigest:     {}", header.commitment, header.digest);
    print_summary(header.method, &Summary::of(&field, &awards));
    if commitment.is_none() || digest.is_none() {
        println!("Check them against those that were published before the draw, with --commitment and --digest.");
    }
    match header.public_source.zip(header.public_value) {
        Some((source, value)) => println!("Check that {value:?} is {source:?}, and was not known at closing."),
        None => println!("No public value was mixed in, so the operator could have known the result in advance."),
    }
    Ok(())
}
