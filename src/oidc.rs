//! The flags that name an OpenID Connect provider.

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use seatline_http::oidc::Registration;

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
            ] {
                ensure!(!is_given, "{flag} needs --oidc-issuer, the provider's URL");
            }
            return Ok(None);
        };
        Ok(Some(Registration {
            issuer: issuer.parse().map_err(|why| anyhow!("--oidc-issuer {why}"))?,
            client_id: client_id.context("--oidc-issuer needs --oidc-client-id, which the provider gives out")?.into(),
            client_secret: client_secret.map(Into::into),
            claim: claim.unwrap_or("sub").into(),
            scopes,
            portals,
        }))
    }
}

fn all_given(values: &[String]) -> Vec<String> {
    values.iter().map(|value| value.trim()).filter(|value| !value.is_empty()).map(Into::into).collect()
}
