//! Structured logs, on standard error. They hold ids and route patterns, never personal data or tokens.

use std::io::{IsTerminal, stderr};

use clap::{Args, ValueEnum};
use tracing::level_filters::LevelFilter;

#[derive(Args, Clone)]
#[group(id = "logging")]
pub struct Options {
    /// error, warn, info, or debug for a line about every request
    #[arg(long, global = true, env = "SEATLINE_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
    /// [default: text on a terminal, otherwise json]
    #[arg(long, global = true, env = "SEATLINE_LOG_FORMAT", value_name = "FORMAT")]
    log_format: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn start(options: &Options) {
    let logger = tracing_subscriber::fmt().with_writer(stderr).with_max_level(options.log_level).with_target(false);
    match options.log_format.unwrap_or(if stderr().is_terminal() { Format::Text } else { Format::Json }) {
        Format::Text => logger.init(),
        Format::Json => logger.json().flatten_event(true).init(),
    }
}
