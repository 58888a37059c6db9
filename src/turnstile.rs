//! The flags that give the server its Turnstile keys.

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use seatline_http::turnstile::Turnstile;
use url::Url;

use crate::config::{given, is_private_enough};

#[derive(Args, Default)]
#[command(next_help_heading = "Turnstile")]
#[group(id = "turnstile")]
pub struct Options {
    /// The widget's public key. Each list switches Turnstile on for itself
    #[arg(long, env = "SEATLINE_TURNSTILE_SITE_KEY", value_name = "KEY")]
    turnstile_site_key: Option<String>,
    /// The widget's secret key
    #[arg(long, env = "SEATLINE_TURNSTILE_SECRET", value_name = "VALUE", hide_env_values = true)]
    turnstile_secret: Option<String>,
    /// Where tokens are verified, with the widget's api.js beside it [default: Cloudflare's]
    #[arg(long, env = "SEATLINE_TURNSTILE_VERIFY_URL", value_name = "URL")]
    turnstile_verify_url: Option<String>,
}

impl Options {
    pub fn turnstile(&self) -> Result<Option<Turnstile>> {
        let (site_key, secret) = match (given(&self.turnstile_site_key), given(&self.turnstile_secret)) {
            (Some(site_key), Some(secret)) => (site_key, secret),
            (None, None) => return Ok(None),
            _ => bail!("--turnstile-site-key and --turnstile-secret must be given together"),
        };
        let url = Url::parse(given(&self.turnstile_verify_url).unwrap_or(Turnstile::VERIFY_URL));
        let url = url.context("--turnstile-verify-url is not a URL")?;
        ensure!(is_private_enough(&url), "--turnstile-verify-url must be https, unless it is on this machine");
        Ok(Some(Turnstile::new(site_key.into(), secret.into(), url).context("Turnstile cannot be used")?))
    }
}
