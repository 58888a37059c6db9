//! Changes that take several steps, between which others get their turns.

use std::sync::Arc;

use seatline_core::draw::Terms;
use seatline_core::{Command, EntryId, Invitees, List, PersonId, Role, Verdict};
use seatline_engine::{Condition, Invited, Result, Secret, Sweep};

use crate::Caller;
use crate::access::least_role;

/// Those whom one referrer brought in.
pub struct Referred {
    pub referrer: EntryId,
    /// The newest entry that there was when they were shown. Later ones are left alone.
    pub through: Option<EntryId>,
    pub note: Option<String>,
}

impl Caller<'_> {
    pub async fn invite(&self, whom: Invitees, note: Option<String>, only_if: Option<Condition>) -> Result<Invited> {
        let least = least_role(&self.list.state(), &Command::Invite { whom: whom.clone(), note: None });
        self.list.invite_if(only_if, self.staff_with(least)?, whom, note, self.idempotency).await
    }

    /// Gives how many held referrals it settled.
    pub async fn review_referrals(&self, referred: Referred, verdict: Verdict) -> Result<usize> {
        self.engine.referrals().review_referrals(self.list, self.sweep(referred)?, verdict).await
    }

    /// Takes the referrer too, and everyone further down. Gives how many.
    pub async fn disqualify_ring(&self, referred: Referred) -> Result<usize> {
        self.engine.referrals().disqualify_ring(self.list, self.sweep(referred)?).await
    }

    fn sweep(&self, Referred { referrer, through, note }: Referred) -> Result<Sweep> {
        Ok(Sweep { actor: self.staff_with(Role::Manager)?, referrer, through, note, idempotency: self.idempotency })
    }

    pub async fn erase_person(&self, person: PersonId) -> Result<Arc<List>> {
        Ok(self.engine.erase_person(self.list, self.staff_with(Role::Manager)?, person).await?.list)
    }

    pub async fn commit_to_draw(&self, secret: &Secret, terms: Terms) -> Result<Arc<List>> {
        let actor = self.staff_with(Role::Manager)?;
        self.engine.draws().commit_to_draw(self.list, secret, actor, terms, self.idempotency).await
    }

    pub async fn close_draw(&self) -> Result<Arc<List>> {
        self.engine.draws().close_draw(self.list, self.staff_with(Role::Manager)?).await
    }

    pub async fn run_draw(&self, secret: &Secret, public_value: Option<String>) -> Result<Arc<List>> {
        let actor = self.staff_with(Role::Manager)?;
        self.engine.draws().run_draw(self.list, secret, actor, public_value, self.idempotency).await
    }
}
