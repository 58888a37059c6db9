//! Where the database is: reading its URL, and finding whichever of its hosts is the primary.

use std::net::IpAddr;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::connection::{Connection, Silences, describe};
use super::tls::Tls;
use crate::{Error, Result};

/// Parameters that the client library does not know. Those after the first five change nothing here.
const NOT_PASSED_ON: [&str; 9] = [
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "fsync",
    "gssencmode",
    "client_encoding",
    "sslsni",
    "sslcompression",
];

pub(super) struct Target {
    /// One for each host. They are tried here and not by the client library, whose timeout does not cover a host that
    /// accepts a connection and then says nothing.
    hosts: Vec<(String, Config, Silences)>,
    tls: MakeRustlsConnect,
    /// The host that answered last, which is tried first.
    current: AtomicUsize,
    /// The operator says that its storage is durable, whatever it reports of `fsync`.
    pub is_vouched_for: bool,
}

impl Target {
    pub fn parse(url: &str) -> Result<Self> {
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err(Error::Unsuitable("its URL must look like postgres://USER:PASSWORD@HOST/NAME".into()));
        }
        // Otherwise part of a password could be taken for the host, and be looked up and quoted in errors.
        if url.matches('@').count() > 1 {
            return Err(Error::Unsuitable("in its URL, write every @ but the one before the host as %40".into()));
        }
        // A password may hold a question mark.
        let hosts_at = url.find('@').unwrap_or(0);
        let (base, query) = url[hosts_at..]
            .split_once('?')
            .map_or((url, ""), |(before, query)| (&url[..hosts_at + before.len()], query));
        let option = |name: &str| {
            form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
        };
        let is_passed_on = |pair: &&str| pair.split_once('=').is_none_or(|(name, _)| !NOT_PASSED_ON.contains(&name));
        let others = Vec::from_iter(query.split('&').filter(is_passed_on));
        let mut given: Config =
            format!("{base}?{}", others.join("&")).parse().map_err(|error| Error::Unsuitable(describe(&error)))?;
        if let (None, Ok(password)) = (given.get_password(), std::env::var("PGPASSWORD")) {
            given.password(password);
        }
        if option("gssencmode").as_deref() == Some("require") {
            return Err(Error::Unsuitable(
                "GSSAPI encryption is not supported; use sslmode in place of gssencmode".into(),
            ));
        }
        let tls = Tls {
            mode: option("sslmode"),
            root: option("sslrootcert"),
            certificate: option("sslcert"),
            key: option("sslkey"),
        };
        let mode_for = |host: &Host| match host {
            Host::Tcp(name) => tls.mode_for(is_this_machine(name)),
            #[cfg(unix)]
            Host::Unix(_) => Ok(SslMode::Disable),
        };
        let ports = given
            .get_ports()
            .iter()
            .copied()
            .chain(std::iter::repeat(given.get_ports().last().copied().unwrap_or(5432)));
        let hosts =
            given.get_hosts().iter().zip(ports).map(|(host, port)| Ok(one_host(&given, host, port, mode_for(host)?)));
        let hosts = hosts.collect::<Result<Vec<_>>>()?;
        if hosts.is_empty() {
            return Err(Error::Unsuitable("its URL names no host".into()));
        }
        let tls = tls.connector(hosts.iter().any(|(_, config, _)| config.get_ssl_mode() != SslMode::Disable))?;
        Ok(Self {
            hosts,
            tls,
            current: AtomicUsize::new(0),
            is_vouched_for: option("fsync").as_deref() == Some("vouched"),
        })
    }

    /// Connects to the first host that takes writes.
    pub fn open(&self) -> Result<Connection> {
        let mut causes = Vec::new();
        let first = self.current.load(Ordering::Relaxed);
        for (index, (name, config, silences)) in
            self.hosts.iter().enumerate().cycle().skip(first).take(self.hosts.len())
        {
            match Connection::open(config, self.tls.clone(), silences.clone()) {
                Ok(connection) => {
                    self.current.store(index, Ordering::Relaxed);
                    return Ok(connection);
                }
                Err(cause) => causes.push(format!("{name}: {cause}")),
            }
        }
        Err(Error::Failed(causes.join("; ")))
    }
}

fn is_this_machine(name: &str) -> bool {
    name == "localhost" || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

fn one_host(given: &Config, host: &Host, port: u16, mode: SslMode) -> (String, Config, Silences) {
    let name = match host {
        Host::Tcp(name) => name.clone(),
        #[cfg(unix)]
        Host::Unix(folder) => folder.display().to_string(),
    };
    let mut config = Config::new();
    config
        .host(&name)
        .port(port)
        .ssl_mode(mode)
        .channel_binding(given.get_channel_binding())
        .target_session_attrs(TargetSessionAttrs::ReadWrite)
        .application_name(given.get_application_name().unwrap_or("seatline"));
    given.get_user().map(|user| config.user(user));
    given.get_password().map(|password| config.password(password));
    given.get_dbname().map(|name| config.dbname(name));
    given.get_options().map(|options| config.options(options));
    given.get_connect_timeout().map(|timeout| config.connect_timeout(*timeout));
    (format!("{name}:{port}"), config, Silences::default())
}
