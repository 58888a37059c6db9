//! Telling whether a refusal is a mail's own, by what the server does with other mails.

use std::collections::{HashMap, HashSet};

use seatline_store::MessageId;

use crate::smtp::Fault;

const STRIKES: u32 = 3;
/// Once this many different mails in a row are refused without a reason, that is put down to the account.
const SUSPICIOUS_RUN: usize = 3;
const MOST_REMEMBERED: usize = 10_000;

#[derive(Default)]
pub(super) struct Suspects {
    taken: u64,
    /// How many mails had been taken at each one's last refusal, and how often others were taken between its refusals.
    refused: HashMap<MessageId, (u64, u32)>,
    /// The first few to be refused without a reason since a mail was last taken.
    run: HashSet<Option<MessageId>>,
    /// How many mails had been taken when such a run was last put down to the account.
    taken_at_last_block: Option<u64>,
}

impl Suspects {
    pub fn taken(&mut self, id: Option<MessageId>) {
        self.taken += 1;
        self.run.clear();
        if let Some(id) = id {
            self.refused.remove(&id);
        }
    }

    /// Notes a refusal in words about the account or the rate, and says whether it is the mail's own all the same.
    pub fn is_to_blame(&mut self, id: MessageId) -> bool {
        self.strike(id) >= STRIKES
    }

    /// Notes a refusal that gave no reason. It is the mail's own once it is repeated after another mail was taken.
    /// That proves less if the server has been refusing everything, since it may have begun to again.
    pub fn explain(&mut self, id: Option<MessageId>) -> Fault {
        if let Some(id) = id {
            let earlier = self.refused.get(&id).map(|(taken_before, _)| *taken_before);
            let needed = if earlier > self.taken_at_last_block { 1 } else { STRIKES };
            if self.strike(id) >= needed {
                return Fault::Refused;
            }
        }
        if self.run.len() < SUSPICIOUS_RUN {
            self.run.insert(id);
        }
        if self.run.len() < SUSPICIOUS_RUN {
            return Fault::Unexplained;
        }
        self.taken_at_last_block = Some(self.taken);
        Fault::Account
    }

    fn strike(&mut self, id: MessageId) -> u32 {
        if self.refused.len() >= MOST_REMEMBERED {
            self.refused.clear();
        }
        let (taken_before, strikes) = self.refused.entry(id).or_insert((self.taken, 0));
        *strikes += u32::from(*taken_before < self.taken);
        *taken_before = self.taken;
        *strikes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_that_lifts_and_comes_back_fails_no_mail() {
        let mut suspects = Suspects::default();
        for _ in 0..3 {
            for id in 1..=5 {
                assert_ne!(suspects.explain(Some(MessageId(id))), Fault::Refused);
            }
            suspects.taken(None);
        }
    }
}
