//! How much of a server's certificate is checked, with the meaning that libpq gives each `sslmode`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, aws_lc_rs, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::{Error, Result};

/// The parameters of a URL that are about TLS.
pub(super) struct Tls {
    pub mode: Option<String>,
    pub root: Option<String>,
    pub certificate: Option<String>,
    pub key: Option<String>,
}

impl Tls {
    /// With no `sslmode`, only this machine is spoken to in clear.
    pub fn mode_for(&self, is_this_machine: bool) -> Result<SslMode> {
        match self.mode.as_deref() {
            Some("disable") => Ok(SslMode::Disable),
            None if is_this_machine => Ok(SslMode::Disable),
            Some("allow" | "prefer") => Ok(SslMode::Prefer),
            None | Some("require" | "verify-ca" | "verify-full") => Ok(SslMode::Require),
            Some(other) => Err(Error::Unsuitable(format!("`{other}` is no sslmode; `verify-full` is the safest"))),
        }
    }

    pub fn connector(&self, is_used: bool) -> Result<MakeRustlsConnect> {
        let root = self.root.clone().map(PathBuf::from).or_else(|| self.mode.as_ref().and(usual_file("root.crt")));
        let root = root.filter(|file| file != Path::new("system"));
        // The system's roots vouch for anyone who has a name, so they prove nothing unless it is checked.
        let (checks_chain, checks_name) = match self.mode.as_deref() {
            _ if self.root.as_deref() == Some("system") => (true, true),
            Some("allow" | "prefer" | "require") => (root.is_some(), false),
            Some("verify-ca") => (true, root.is_none()),
            _ => (true, true),
        };
        let roots = checks_chain
            .then(|| if is_used { roots(root.as_deref()) } else { Ok(RootCertStore::empty()) })
            .transpose()?;
        let provider = aws_lc_rs::default_provider();
        let verifier = Verifier { roots, checks_name, algorithms: provider.signature_verification_algorithms };
        let unsuitable = |error: rustls::Error| Error::Unsuitable(error.to_string());
        let config = ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
        let config = config.map_err(unsuitable)?.dangerous().with_custom_certificate_verifier(Arc::new(verifier));
        let own = |given: &Option<String>, usual| given.as_ref().map(PathBuf::from).or_else(|| usual_file(usual));
        Ok(MakeRustlsConnect::new(match own(&self.certificate, "postgresql.crt").filter(|_| is_used) {
            None => config.with_no_client_auth(),
            Some(certificate) => {
                let file = own(&self.key, "postgresql.key").ok_or(Error::Unsuitable("sslcert needs sslkey".into()))?;
                let key = PrivateKeyDer::from_pem_file(&file).map_err(|error| unreadable("sslkey", &file, error))?;
                config.with_client_auth_cert(certificates("sslcert", &certificate)?, key).map_err(unsuitable)?
            }
        }))
    }
}

fn usual_file(name: &str) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".postgresql").join(name)).filter(|file| file.exists())
}

fn unreadable(parameter: &str, file: &Path, error: impl std::fmt::Display) -> Error {
    Error::Unsuitable(format!("{parameter} {} cannot be read: {error}", file.display()))
}

fn certificates(parameter: &str, file: &Path) -> Result<Vec<CertificateDer<'static>>> {
    CertificateDer::pem_file_iter(file).and_then(Iterator::collect).map_err(|error| unreadable(parameter, file, error))
}

fn roots(file: Option<&Path>) -> Result<RootCertStore> {
    let found = match file {
        Some(file) => certificates("sslrootcert", file)?,
        None => rustls_native_certs::load_native_certs().certs,
    };
    let mut roots = RootCertStore::empty();
    match roots.add_parsable_certificates(found) {
        (0, _) => Err(Error::Unsuitable("there is no certificate to verify it by; name one with sslrootcert".into())),
        _ => Ok(roots),
    }
}

#[derive(Debug)]
struct Verifier {
    /// `None` if any certificate will do.
    roots: Option<RootCertStore>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

type Verified<T> = std::result::Result<T, rustls::Error>;

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Verified<ServerCertVerified> {
        if let Some(roots) = &self.roots {
            let own = ParsedCertificate::try_from(own)?;
            verify_server_cert_signed_by_trust_anchor(&own, roots, intermediates, now, self.algorithms.all)?;
            if self.checks_name {
                verify_server_name(&own, name)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        own: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Verified<HandshakeSignatureValid> {
        verify_tls12_signature(message, own, signed, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        own: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Verified<HandshakeSignatureValid> {
        verify_tls13_signature(message, own, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
