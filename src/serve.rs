//! `seatline serve`.

use std::net::SocketAddr;
use std::sync::Arc;

use anstream::println;
use anyhow::{Context, Result, ensure};
use clap::Args;
use seatline_core::Period;
use seatline_engine::{Engine, Limiter, Links, Secret, Surge};
use seatline_http::Site;
use seatline_http::client_ip::TrustedProxy;
use seatline_http::oidc::Provider;
use seatline_http::peers;
use seatline_http::pressure::Pressure;
use seatline_http::server::{self, Limits};
use seatline_notify::webhooks::{self, Network, Reach};
use seatline_notify::{Outbox, Texts, announcements};
use tokio::net::TcpListener;
use url::Url;

use crate::backup::Schedule;
use crate::config::{Config, given};
use crate::{bounces, journal, oidc, sms, turnstile};

/// Descriptors kept back from connections for the database, mail, and clients who are being turned away.
const SPARE_FILES: u64 = 256;

const WHICH_SECRET: &str = "A restored site needs the secret of the one that was backed up, and nodes that share a \
    database share its secret. Give that one, by --secret or as the file `secret` under --data. If it is lost, start \
    once with --replace-secret; guests must then ask for their links again";

#[derive(Args)]
pub struct Options {
    /// Connections beyond this are answered 503
    #[arg(long, env = "SEATLINE_MAX_CONNECTIONS", value_name = "COUNT", default_value_t = Self::CONNECTIONS,
        value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_connections: u32,
    /// Changes that may wait for one list. Beyond this they are answered 503
    #[arg(long, env = "SEATLINE_MAX_QUEUED", value_name = "COUNT", default_value_t = Engine::QUEUE_BOUND as u32,
        value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_queued: u32,
    /// Where other nodes can reach this one on a private network, such as 10.0.0.5:7000. Nodes that have one forward each list's changes to one of them
    #[arg(long, env = "SEATLINE_PEER_LISTEN", value_name = "IP:PORT")]
    peer_listen: Option<SocketAddr>,
    /// How long a request's headers may take to arrive, and so how long a connection may sit idle
    #[arg(long, env = "SEATLINE_HEADER_TIMEOUT", value_name = "DURATION", default_value = Self::HEADER_TIMEOUT)]
    header_timeout: Period,
    /// A proxy whose X-Forwarded-For is believed: an address or a CIDR range. Repeat it, or use commas
    #[arg(long, env = "SEATLINE_TRUSTED_PROXY", value_name = "RANGE", value_delimiter = ',')]
    trusted_proxy: Vec<TrustedProxy>,
    /// Private addresses or networks that webhooks may be sent to, such as 127.0.0.1,10.1.0.0/16 [default: none]
    #[arg(long, env = "SEATLINE_WEBHOOK_NETWORKS", value_name = "NETWORKS", value_delimiter = ',')]
    webhook_networks: Vec<Network>,
    /// Adopt a new secret. Every link and sign-in made with the old one stops working
    #[arg(long)]
    replace_secret: bool,
    #[command(flatten)]
    backups: Schedule,
    #[command(flatten)]
    oidc: oidc::Options,
    #[command(flatten)]
    turnstile: turnstile::Options,
    #[command(flatten)]
    sms: sms::Options,

    #[command(flatten)]
    bounces: bounces::Options,
}

impl Options {
    const CONNECTIONS: u32 = 50_000;
    const HEADER_TIMEOUT: &str = "10s";

    pub fn usual() -> Result<Self> {
        let header_timeout = Self::HEADER_TIMEOUT.parse().map_err(anyhow::Error::msg)?;
        Ok(Self {
            max_connections: Self::CONNECTIONS,
            max_queued: Engine::QUEUE_BOUND as u32,
            peer_listen: None,
            header_timeout,
            trusted_proxy: Vec::new(),
            webhook_networks: Vec::new(),
            replace_secret: false,
            backups: Schedule::default(),
            oidc: oidc::Options::default(),
            turnstile: turnstile::Options::default(),
            sms: sms::Options::default(),
            bounces: bounces::Options::default(),
        })
    }

    fn limits(&self) -> Limits {
        let wanted = u64::from(self.max_connections) + SPARE_FILES;
        let allowed = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
        let connections = allowed.saturating_sub(SPARE_FILES).max(1);
        if allowed < wanted {
            tracing::warn!(
                connections,
                "the limit on open files allows fewer connections than --max-connections; raise it with `ulimit -n` or LimitNOFILE"
            );
        }
        let at_once =
            std::fs::read_to_string("/proc/sys/net/core/somaxconn").ok().and_then(|it| it.trim().parse::<u64>().ok());
        if let Some(at_once) = at_once.filter(|at_once| *at_once < connections.min(server::BACKLOG.into())) {
            tracing::info!(
                at_once,
                "more connections than this in one instant may be a second late; raise net.core.somaxconn"
            );
        }
        Limits { connections: connections as usize, header_timeout: self.header_timeout.duration() }
    }
}

pub async fn run(config: &Config, options: &Options) -> Result<()> {
    let (listener, site) = prepare(config, options).await?;
    let first_run = site.engine.accounts().first_run_path(site.links.secret()).await?;
    let is_secret_saved = site.engine.read(|tx| tx.site().is_secret_saved()).await?;
    println!("Seatline is listening on http://{}", listener.local_addr()?);
    if let Some(path) = first_run {
        println!("To make the first staff account, open this link within an hour: {}", site.links.absolute(path));
    }
    if !is_secret_saved {
        println!(
            "Save a copy of the secret in {} somewhere else. Guests' links need it, and a plain backup does not hold it.",
            config.secret_file().display()
        );
    }
    if !site.delivers_mail {
        let mailbox = site.links.absolute("/mailbox");
        println!("No mail is being delivered, because --smtp-url is not set. Read it at {mailbox}");
        tracing::warn!(mailbox, "no SMTP server is set, so nothing is being delivered");
    }
    until_stopped(listener, site, options).await
}

/// Opens the database and the port, and starts the work that goes on in the background.
pub async fn prepare(config: &Config, options: &Options) -> Result<(TcpListener, Site)> {
    let registration = options.oidc.registration()?;
    let turnstile = options.turnstile.turnstile()?;
    let twilio = options.sms.twilio()?;
    let bounces = options.bounces.providers()?;
    ensure!(
        options.peer_listen.is_none_or(|address| !address.ip().is_unspecified()),
        "--peer-listen must be the one address at which other nodes reach this one, such as 10.0.0.5:7000"
    );
    let engine = config.engine_to_serve().await?;
    engine.set_queue_bound(options.max_queued as usize);
    // A secret made now could only be the wrong one, and would lie in the way of the right one.
    let has_links = engine.read(|tx| tx.site().secret_fingerprint()).await?.is_some();
    ensure!(
        !has_links || options.replace_secret || config.existing_secret()?.is_some(),
        "no secret was given, and there is none in {}. {WHICH_SECRET}",
        config.secret_file().display()
    );
    let secret = config.secret()?;
    let listener = server::listen(&config.listen).await;
    let listener = listener
        .with_context(|| format!("cannot listen on {}; choose another address with --listen", config.listen))?;
    let public_url = match (&config.public_url, listener.local_addr()?) {
        (Some(url), _) => url.clone(),
        (None, address) if address.ip().is_unspecified() => {
            tracing::warn!("--public-url is not set, so links in mail will work only on this machine");
            Url::parse(&format!("http://localhost:{}", address.port()))?
        }
        (None, address) => Url::parse(&format!("http://{address}"))?,
    };
    let smtp = config.smtp(&public_url)?;
    engine.set_can_text(twilio.is_some() || smtp.is_none());
    ensure!(
        engine.claim_secret(&secret, options.replace_secret).await?,
        "this database's links were made with a different secret. {WHICH_SECRET}"
    );
    if config.secret.is_some() {
        // Whoever gave it has it.
        let fingerprint = secret.fingerprint();
        engine.write(move |tx| tx.site().note_secret_saved(&fingerprint)).await?;
    }
    engine.seal_salts_with(&secret).await?;
    journal::start(config, &engine, options.backups.folder()?).await?;
    let surge = start_surge_buffer(config, &engine, &secret).await?;
    let limiter = Limiter::start(engine.clone(), secret.clone(), given(&config.redis_url)).await;
    let limiter = limiter.context("--redis-url cannot be used")?;
    let links = Links::new(secret, public_url);
    let provider = registration.map(Provider::start).transpose().context("--oidc-issuer cannot be used")?;
    let site = Site {
        texts: Texts::new(engine.clone(), links.clone(), twilio, options.sms.daily_cap()),
        engine,
        links,
        provider,
        delivers_mail: smtp.is_some(),
        smtp: smtp.clone(),
        bounces,
        webhook_reach: Reach::with(&options.webhook_networks),
        backup_every: options.backups.every(),
        secret_file: config.secret.is_none().then(|| std::path::absolute(config.secret_file())).transpose()?,
        surge,
        limiter,
        turnstile,
        trusted_proxies: options.trusted_proxy.clone(),
        latencies: Default::default(),
        pressure: Pressure::watch(),
        pages: Default::default(),
        demo: None,
    };
    options.backups.start(config, &site.engine)?;
    site.engine.start_timers();
    announcements::start(site.engine.clone());
    webhooks::start(site.engine.clone(), site.links.secret().clone(), site.webhook_reach.clone());
    if smtp.is_some() || site.texts.twilio().is_some() {
        site.texts.start();
    }
    if let Some(smtp) = smtp {
        Outbox::start(site.engine.clone(), site.links.clone(), smtp, config.mail_rate.unwrap_or_default());
    }
    Ok((listener, site))
}

/// A Redis that is unfit or away does not stop the server: the buffer takes signups whenever it later can.
async fn start_surge_buffer(config: &Config, engine: &Engine, secret: &Secret) -> Result<Option<Arc<Surge>>> {
    let Some(url) = given(&config.redis_url) else { return Ok(None) };
    let surge = Surge::new(engine.clone(), url, secret).context("--redis-url cannot be used")?;
    match surge.start().await {
        Ok(()) => tracing::info!("the surge buffer is ready"),
        Err(error) => tracing::warn!(%error, "the surge buffer will take no signups until this is put right"),
    }
    Ok(Some(surge))
}

pub async fn until_stopped(listener: TcpListener, site: Site, options: &Options) -> Result<()> {
    until(stop_signal()?, listener, site, options).await
}

/// Serves until told to stop, then answers the requests in flight and commits everything that is queued.
pub async fn until(stop: impl Future<Output = ()>, listener: TcpListener, site: Site, options: &Options) -> Result<()> {
    let (engine, secret) = (site.engine.clone(), site.links.secret().clone());
    let for_peers = match options.peer_listen {
        Some(address) => Some(
            server::listen(address).await.with_context(|| format!("cannot listen on {address} for --peer-listen"))?,
        ),
        None => None,
    };
    tracing::info!(version = env!("CARGO_PKG_VERSION"), address = %listener.local_addr()?, "serving");
    let (front, (stopping, stopped)) = (seatline_web::front(site), tokio::sync::oneshot::channel::<()>());
    let router = front.router();
    let peers = async {
        if let Some(listener) = for_peers {
            engine.homes().take_part(listener.local_addr()?);
            peers::serve(listener, &secret, router, async { drop(stopped.await) }).await;
        }
        anyhow::Ok(())
    };
    let public = server::serve(listener, front, options.limits(), async {
        stop.await;
        tracing::info!("stopping");
        drop(stopping);
    });
    tokio::join!(peers, public).0?;
    engine.shut_down().await;
    tracing::info!("stopped");
    Ok(())
}

#[cfg(unix)]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
