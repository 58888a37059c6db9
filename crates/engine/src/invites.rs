//! Large batches of invites, made in bounded steps so that other commands get their turns in between.
//!
//! Each step has its own idempotency key, so a batch that is interrupted can simply be asked for again.

use seatline_core::{Actor, Command, EntryId, Invitees, Outcome, Refusal, input, limit};

use crate::{Condition, Error, Idempotency, ListHandle, Request, Result, run_to_end};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Invited {
    pub count: usize,
    pub skipped: Vec<(EntryId, Refusal)>,
}

impl ListHandle {
    pub const MOST_INVITES: usize = 1_000_000;

    pub async fn invite(
        &self,
        actor: Actor,
        whom: Invitees,
        note: Option<String>,
        idempotency: Option<Idempotency>,
    ) -> Result<Invited> {
        self.invite_if(None, actor, whom, note, idempotency).await
    }

    /// Begins only if the condition holds, and then runs to its end even if this future is dropped.
    pub async fn invite_if(
        &self,
        mut only_if: Option<Condition>,
        actor: Actor,
        whom: Invitees,
        note: Option<String>,
        idempotency: Option<Idempotency>,
    ) -> Result<Invited> {
        let steps = match whom {
            Invitees::Top(count) => {
                input::check_range("count", count, 1..=Self::MOST_INVITES)?;
                (0..count)
                    .step_by(limit::BULK_STEP)
                    .map(|done| Invitees::Top(limit::BULK_STEP.min(count - done)))
                    .collect()
            }
            chosen => vec![chosen],
        };
        let handle = self.clone();
        run_to_end(async move {
            let mut invited = Invited::default();
            for (step, whom) in steps.into_iter().enumerate() {
                let command = Command::Invite { whom, note: note.clone() };
                let idempotency = idempotency.map(|key| key.of_step(step));
                let request = Request { idempotency, only_if: only_if.take(), ..Request::new(actor, command) };
                let outcome = match handle.submit(request).await {
                    Ok(decided) => decided.outcome,
                    Err(error) if step == 0 => return Err(error),
                    Err(error) => {
                        return Err(Error::OutcomeUnknown(format!("{error}, after {} invites", invited.count)));
                    }
                };
                let Outcome::Invited { count, skipped } = outcome else { return Err(Error::KeyReused) };
                invited = Invited { count: invited.count + count, skipped };
                if count < limit::BULK_STEP {
                    break;
                }
            }
            Ok(invited)
        })
        .await
    }
}
