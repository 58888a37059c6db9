//! The flags that give the server its Twilio account.

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use seatline_notify::texts::{Originator, Twilio};
use url::Url;

use crate::config::{given, is_private_enough};

#[derive(Args, Default)]
#[command(next_help_heading = "Texts")]
#[group(id = "sms")]
pub struct Options {
    /// The account that texts are sent from, which begins with AC
    #[arg(long, env = "SEATLINE_TWILIO_ACCOUNT_SID", value_name = "SID")]
    twilio_account_sid: Option<String>,
    /// The account's auth token, which also signs Twilio's callbacks
    #[arg(long, env = "SEATLINE_TWILIO_AUTH_TOKEN", value_name = "VALUE", hide_env_values = true)]
    twilio_auth_token: Option<String>,
    /// The sender: one of the account's numbers, such as +14155550100, or a short code
    #[arg(long, env = "SEATLINE_TWILIO_FROM", value_name = "SENDER")]
    twilio_from: Option<String>,
    /// A messaging service to send through, in place of --twilio-from. It begins with MG
    #[arg(long, env = "SEATLINE_TWILIO_MESSAGING_SERVICE_SID", value_name = "SID")]
    twilio_messaging_service_sid: Option<String>,
    /// Where Twilio's API is [default: https://api.twilio.com]
    #[arg(long, env = "SEATLINE_TWILIO_BASE_URL", value_name = "URL")]
    twilio_base_url: Option<String>,
    /// The most texts that the site sends in a UTC day, of which half are kept for offers [default: 1000]
    #[arg(long, env = "SEATLINE_SMS_DAILY_CAP", value_name = "COUNT")]
    sms_daily_cap: Option<u32>,
}

impl Options {
    pub fn daily_cap(&self) -> u32 {
        self.sms_daily_cap.unwrap_or(1_000)
    }

    pub fn twilio(&self) -> Result<Option<Twilio>> {
        let originator = match (given(&self.twilio_from), given(&self.twilio_messaging_service_sid)) {
            (Some(_), Some(_)) => bail!("give --twilio-from or --twilio-messaging-service-sid, and not both"),
            (Some(sender), None) => Some(Originator::Sender(sender.into())),
            (None, service) => service.map(|service| Originator::MessagingService(service.into())),
        };
        let (account, token, originator) =
            match (given(&self.twilio_account_sid), given(&self.twilio_auth_token), originator) {
                (Some(account), Some(token), Some(originator)) => (account, token, originator),
                (None, None, None) => return Ok(None),
                _ => bail!(
                    "texts need all of --twilio-account-sid, --twilio-auth-token, and either --twilio-from or \
                     --twilio-messaging-service-sid"
                ),
            };
        ensure!(
            account.bytes().all(|byte| byte.is_ascii_alphanumeric()),
            "--twilio-account-sid must be letters and digits only"
        );
        let url = Url::parse(given(&self.twilio_base_url).unwrap_or(Twilio::BASE_URL));
        let url = url.context("--twilio-base-url is not a URL")?;
        ensure!(is_private_enough(&url), "--twilio-base-url must be https, unless it is on this machine");
        Ok(Some(Twilio::new(&url, account.into(), token.into(), originator).context("Twilio cannot be used")?))
    }
}
