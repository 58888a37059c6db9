//! Giving each entrant a number.
//!
//! An entrant holds as many tickets as their weight, each a hash, and the lowest counts. So the chance of coming before
//! any set of others is in exact proportion to weight, with no arithmetic that could differ between machines.

use super::{Award, Entrant, Hash, Seed};

/// All the chance in a draw.
#[derive(Clone, Copy, Debug)]
pub struct Mix(Hash);

impl Mix {
    pub fn new(seed: Seed, digest: Hash, public_value: Option<&str>) -> Self {
        Self(Hash::of_lines([seed.to_string(), digest.to_string(), Self::plain(public_value.unwrap_or_default())]))
    }

    /// Or else whoever types the value could try one spacing after another until they liked the result.
    pub(crate) fn plain(public_value: &str) -> String {
        public_value.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
    }

    fn ticket(self, entrant: &Entrant) -> Hash {
        let holder = entrant.shares.unwrap_or(entrant.pseudonym);
        let ticket = |count: u16| Hash::of([&self.0.0[..], &holder.0, &count.to_be_bytes()]);
        (2..=entrant.weight).map(ticket).fold(ticket(1), Hash::min)
    }

    pub(super) fn numbers(self, entrants: &[Entrant]) -> Vec<Award> {
        let tickets: Vec<_> = entrants.iter().map(|entrant| self.ticket(entrant)).collect();
        let mut ranked = tickets.clone();
        ranked.sort_unstable();
        ranked.dedup();
        let award = |(entrant, ticket): (&Entrant, Hash)| Award {
            pseudonym: entrant.pseudonym,
            ticket,
            number: ranked.partition_point(|other| *other <= ticket) as u32,
            won: Vec::new(),
            queued: Vec::new(),
        };
        entrants.iter().zip(tickets).map(award).collect()
    }
}
