//! Where the database is: reading its URL, and finding whichever of its hosts is the primary.

use std::net::IpAddr;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::connection::{Connection, Silences, describe};
use crate::{Error, Result};

pub(super) struct Target {
    /// One for each host. They are tried here and not by the client library, whose timeout does not cover a host that
    /// accepts a connection and then says nothing.
    hosts: Vec<(String, Config, Silences)>,
    tls: MakeRustlsConnect,
    /// The host that answered last, which is tried first.
    current: AtomicUsize,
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
        // The client library knows neither `verify-full` nor `sslrootcert`. A password may hold a question mark.
        let hosts_at = url.find('@').unwrap_or(0);
        let (base, query) = url[hosts_at..]
            .split_once('?')
            .map_or((url, ""), |(before, query)| (&url[..hosts_at + before.len()], query));
        let option =
            |name: &str| form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name).map(|(_, value)| value);
        let others: Vec<_> = query
            .split('&')
            .filter(|pair| !pair.starts_with("sslmode=") && !pair.starts_with("sslrootcert="))
            .collect();
        let given: Config =
            format!("{base}?{}", others.join("&")).parse().map_err(|error| Error::Unsuitable(describe(&error)))?;

        // TLS here always verifies the chain and the host name. Unless asked, only this machine is spoken to in clear.
        let uses_tls = |host: &Host| match option("sslmode").as_deref() {
            Some("disable") => Ok(false),
            Some("require" | "verify-ca" | "verify-full") => Ok(true),
            None | Some("allow" | "prefer") => Ok(!is_this_machine(host)),
            Some(other) => Err(Error::Unsuitable(format!("sslmode must be `verify-full` or `disable`, not `{other}`"))),
        };
        let ports = given
            .get_ports()
            .iter()
            .copied()
            .chain(std::iter::repeat(given.get_ports().last().copied().unwrap_or(5432)));
        let hosts =
            given.get_hosts().iter().zip(ports).map(|(host, port)| Ok(one_host(&given, host, port, uses_tls(host)?)));
        let hosts = hosts.collect::<Result<Vec<_>>>()?;
        if hosts.is_empty() {
            return Err(Error::Unsuitable("its URL names no host".into()));
        }
        let needs_roots = hosts.iter().any(|(_, config, _)| config.get_ssl_mode() == SslMode::Require);
        let roots = if needs_roots { roots(option("sslrootcert").as_deref())? } else { RootCertStore::empty() };
        let tls = ClientConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into());
        let tls = tls.with_safe_default_protocol_versions().map_err(|error| Error::Unsuitable(error.to_string()))?;
        let tls = MakeRustlsConnect::new(tls.with_root_certificates(roots).with_no_client_auth());
        Ok(Self { hosts, tls, current: AtomicUsize::new(0) })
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

fn is_this_machine(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => name == "localhost" || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback()),
        #[cfg(unix)]
        Host::Unix(_) => true,
    }
}

fn one_host(given: &Config, host: &Host, port: u16, uses_tls: bool) -> (String, Config, Silences) {
    let name = match host {
        Host::Tcp(name) => name.clone(),
        #[cfg(unix)]
        Host::Unix(folder) => folder.display().to_string(),
    };
    let mut config = Config::new();
    config
        .host(&name)
        .port(port)
        .ssl_mode(if uses_tls { SslMode::Require } else { SslMode::Disable })
        .channel_binding(given.get_channel_binding())
        .target_session_attrs(TargetSessionAttrs::ReadWrite)
        .application_name(given.get_application_name().unwrap_or("seatline"));
    given.get_user().map(|user| config.user(user));
    given.get_password().map(|password| config.password(password));
    given.get_dbname().map(|name| config.dbname(name));
    given.get_options().map(|options| config.options(options));
    (format!("{name}:{port}"), config, Silences::default())
}

fn roots(file: Option<&str>) -> Result<RootCertStore> {
    let certificates = match file {
        None | Some("system") => rustls_native_certs::load_native_certs().certs,
        Some(file) => CertificateDer::pem_file_iter(file)
            .and_then(Iterator::collect)
            .map_err(|error| Error::Unsuitable(format!("sslrootcert {file} cannot be read: {error}")))?,
    };
    let mut roots = RootCertStore::empty();
    match roots.add_parsable_certificates(certificates) {
        (0, _) => Err(Error::Unsuitable("there is no certificate to verify it by; name one with sslrootcert".into())),
        _ => Ok(roots),
    }
}
