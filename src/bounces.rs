//! The flags that let mail providers report bounces and complaints.

use anyhow::{Context, Result, ensure};
use clap::Args;
use seatline_notify::bounces::{Mailgun, Password, Providers, SendGrid, Ses};
use url::Url;

use crate::config::{given, is_private_enough};

const SHORTEST_PASSWORD: usize = 16;

#[derive(Args, Default)]
#[command(next_help_heading = "Bounces")]
#[group(id = "bounces")]
pub struct Options {
    /// The SNS topic whose notifications /bounces/ses takes
    #[arg(long, env = "SEATLINE_SES_TOPIC", value_name = "ARN")]
    ses_topic: Option<String>,

    /// Where SNS keeps its signing certificates [default: the topic's region's own]
    #[arg(long, env = "SEATLINE_SNS_BASE_URL", value_name = "URL")]
    sns_base_url: Option<String>,

    /// The webhook signing key that /bounces/mailgun checks
    #[arg(long, env = "SEATLINE_MAILGUN_SIGNING_KEY", value_name = "VALUE", hide_env_values = true)]
    mailgun_signing_key: Option<String>,

    /// The verification key that /bounces/sendgrid checks
    #[arg(long, env = "SEATLINE_SENDGRID_VERIFICATION_KEY", value_name = "VALUE")]
    sendgrid_verification_key: Option<String>,

    /// The password for /bounces/postmark and /bounces/report, of at least 16 characters
    #[arg(long, env = "SEATLINE_BOUNCE_PASSWORD", value_name = "VALUE", hide_env_values = true)]
    bounce_password: Option<String>,
}

impl Options {
    pub fn providers(&self) -> Result<Providers> {
        let origin = given(&self.sns_base_url).map(Url::parse).transpose().context("--sns-base-url is not a URL")?;
        ensure!(origin.iter().all(is_private_enough), "--sns-base-url must be https, unless it is on this machine");
        let password = given(&self.bounce_password);
        ensure!(
            password.is_none_or(|password| password.len() >= SHORTEST_PASSWORD),
            "--bounce-password must have at least {SHORTEST_PASSWORD} characters"
        );
        let ses = |topic| Ses::new(topic, origin).context("--ses-topic must be the ARN of an SNS topic");
        let sendgrid =
            |key| SendGrid::new(key).context("--sendgrid-verification-key must be the key as SendGrid shows it");
        Ok(Providers {
            ses: given(&self.ses_topic).map(ses).transpose()?,
            mailgun: given(&self.mailgun_signing_key).map(Mailgun::new),
            sendgrid: given(&self.sendgrid_verification_key).map(sendgrid).transpose()?,
            password: password.map(|password| Password(password.into())),
        })
    }
}
