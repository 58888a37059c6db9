//! The flags that name an OpenID Connect provider.

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use seatline_http::oidc::{Issuer, Registration};

use crate::config::given;

#[derive(Args, Default)]
#[command(next_help_heading = "Sign-in")]
#[group(id = "oidc")]
pub struct Options {
    /// The OpenID Connect provider that students sign in with [default: none; they are emailed a link]
    #[arg(long = "oidc-issuer", env = "SEATLINE_OIDC_ISSUER", value_name = "URL")]
    issuer: Option<String>,
    /// The id that the provider knows this server by. Its redirect URI is the public URL and /sign-in/callback
    #[arg(long = "oidc-client-id", env = "SEATLINE_OIDC_CLIENT_ID", value_name = "ID")]
    client_id: Option<String>,
    /// The client's secret [default: none, as a public client]
    #[arg(
        long = "oidc-client-secret",
        env = "SEATLINE_OIDC_CLIENT_SECRET",
        value_name = "VALUE",
        hide_env_values = true
    )]
    client_secret: Option<String>,
    /// The claim that holds a student's roster id [default: sub]
    #[arg(long = "oidc-claim", env = "SEATLINE_OIDC_CLAIM", value_name = "NAME")]
    claim: Option<String>,
    /// A scope to ask for besides openid; repeatable [default: email or profile, if the claim needs it]
    #[arg(long = "oidc-scope", env = "SEATLINE_OIDC_SCOPE", value_name = "SCOPE", value_delimiter = ',')]
    scopes: Vec<String>,
    /// A client whose fresh ID tokens may be exchanged for a student's token, with no API key; repeatable
    #[arg(long = "oidc-portal", env = "SEATLINE_OIDC_PORTAL", value_name = "CLIENT_ID", value_delimiter = ',')]
    portals: Vec<String>,
    /// Where the provider describes itself [default: the issuer and /.well-known/openid-configuration]
    #[arg(long = "oidc-discovery-url", env = "SEATLINE_OIDC_DISCOVERY_URL", value_name = "URL")]
    discovery_url: Option<String>,
    /// How the client's secret is sent [default: client_secret_basic, if the provider lists it]
    #[arg(long = "oidc-client-auth", env = "SEATLINE_OIDC_CLIENT_AUTH", value_name = "METHOD",
        value_parser = ["client_secret_basic", "client_secret_post"])]
    client_auth: Option<String>,
    /// Have the provider send people back with a form, as ADFS needs to give its claims
    #[arg(long = "oidc-form-post", env = "SEATLINE_OIDC_FORM_POST")]
    form_post: bool,
    /// Believe addresses that the provider does not say are verified. Only where nobody can choose their own
    #[arg(long = "oidc-trust-addresses", env = "SEATLINE_OIDC_TRUST_ADDRESSES")]
    trust_addresses: bool,
}

impl Options {
    pub fn registration(&self) -> Result<Option<Registration>> {
        let (client_id, client_secret, claim) =
            (given(&self.client_id), given(&self.client_secret), given(&self.claim));
        let (scopes, portals) = (all_given(&self.scopes), all_given(&self.portals));
        let Some(issuer) = given(&self.issuer) else {
            for (flag, is_given) in [
                ("--oidc-client-id", client_id.is_some()),
                ("--oidc-client-secret", client_secret.is_some()),
                ("--oidc-claim", claim.is_some()),
                ("--oidc-scope", !scopes.is_empty()),
                ("--oidc-portal", !portals.is_empty()),
                ("--oidc-discovery-url", given(&self.discovery_url).is_some()),
                ("--oidc-client-auth", self.client_auth.is_some()),
                ("--oidc-form-post", self.form_post),
                ("--oidc-trust-addresses", self.trust_addresses),
            ] {
                ensure!(!is_given, "{flag} needs --oidc-issuer, the provider's URL");
            }
            return Ok(None);
        };
        let mut issuer: Issuer = issuer.parse().map_err(|why| anyhow!("--oidc-issuer {why}"))?;
        if let Some(url) = given(&self.discovery_url) {
            issuer = issuer.discovered_at(url).map_err(|why| anyhow!("--oidc-discovery-url {why}"))?;
        }
        Ok(Some(Registration {
            issuer,
            client_id: client_id.context("--oidc-issuer needs --oidc-client-id, which the provider gives out")?.into(),
            client_secret: client_secret.map(Into::into),
            claim: claim.unwrap_or("sub").into(),
            scopes,
            portals,
            uses_basic_authentication: self.client_auth.as_ref().map(|method| method == "client_secret_basic"),
            wants_form_post: self.form_post,
            is_trusted_for_addresses: self.trust_addresses,
        }))
    }
}

fn all_given(values: &[String]) -> Vec<String> {
    values.iter().map(|value| value.trim()).filter(|value| !value.is_empty()).map(Into::into).collect()
}
