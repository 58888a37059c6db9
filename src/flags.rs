//! The rules name a bad value by its field in the API. Someone at a terminal knows it as a flag.

use anyhow::{Error, anyhow};
use clap::{ArgMatches, Command};
use seatline_core::Rejection;
use seatline_words::ENGLISH;

/// Puts a refusal into words, and rewords an error about a field that the subcommand which was run has an argument for, under the same id.
pub fn blame(error: Error, command: &Command, matches: &ArgMatches) -> Error {
    if let Some(seatline_engine::Error::Rejected(Rejection::Invalid(invalid))) = error.downcast_ref()
        && let Some(flag) = flag_for(&invalid.field, command, matches)
    {
        return anyhow!("--{flag} {}", invalid.flaw);
    }
    match error.downcast_ref() {
        Some(seatline_engine::Error::Rejected(rejection)) => anyhow!(ENGLISH.rejection(rejection)),
        _ => error,
    }
}

fn flag_for<'a>(field: &str, command: &'a Command, matches: &ArgMatches) -> Option<&'a str> {
    match matches.subcommand() {
        Some((name, matches)) => flag_for(field, command.find_subcommand(name)?, matches),
        None => command.get_arguments().find(|argument| argument.get_id() == field)?.get_long(),
    }
}
