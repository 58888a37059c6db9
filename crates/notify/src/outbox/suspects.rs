//! Finding the mails that are refused in words about the account or the rate, although the server takes all others.

use std::collections::HashMap;

use seatline_store::MessageId;

const STRIKES: u32 = 3;
const MOST_REMEMBERED: usize = 10_000;

#[derive(Default)]
pub(super) struct Suspects {
    taken: u64,
    /// How many mails had been taken at each one's last refusal, and how often others were taken between its refusals.
    refused: HashMap<MessageId, (u64, u32)>,
}

impl Suspects {
    pub fn taken(&mut self, id: Option<MessageId>) {
        self.taken += 1;
        if let Some(id) = id {
            self.refused.remove(&id);
        }
    }

    /// Notes a refusal, and says whether it is the mail's own.
    pub fn is_to_blame(&mut self, id: MessageId) -> bool {
        if self.refused.len() >= MOST_REMEMBERED {
            self.refused.clear();
        }
        let (taken_before, strikes) = self.refused.entry(id).or_insert((self.taken, 0));
        *strikes += u32::from(*taken_before < self.taken);
        *taken_before = self.taken;
        *strikes >= STRIKES
    }
}
