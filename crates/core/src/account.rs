//! What Seatline itself keeps about a student, as opposed to the record that the institution supplies.

use std::sync::Arc;

use crate::advice::Advice;
use crate::draw::Drafted;
use crate::petition::{NewPetition, PermissionCode, Petition};
use crate::plan::Wishes;
use serde::{Deserialize, Serialize};

use crate::course::Credits;
use crate::entry::is_default;
use crate::id::PoolId;
use crate::language::Language;
use crate::person::LinkMails;
use crate::rules::Rule;
use crate::time::Time;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    /// Sign-in tokens are bound to this count, so raising it revokes them all.
    #[serde(skip_serializing_if = "is_default")]
    pub revocations: u32,
    /// The links that they have used and the sessions that they have signed out of, kept until they would have expired.
    #[serde(skip_serializing_if = "is_default")]
    pub spent: Vec<SignInToken>,
    /// When they last used a link or signed out, which spends every link that was written before.
    #[serde(skip_serializing_if = "is_default")]
    pub links_spent_at: Option<Time>,
    #[serde(skip_serializing_if = "is_default")]
    pub overrides: Vec<Override>,
    #[serde(skip_serializing_if = "is_default")]
    pub cart: Vec<CartItem>,
    #[serde(skip_serializing_if = "is_default")]
    pub sign_in_mails: LinkMails,
    #[serde(skip_serializing_if = "is_default")]
    pub schedule_mails: LinkMails,
    /// They have left the roster. Their record is kept, but they can neither sign in nor be given anything.
    #[serde(skip_serializing_if = "is_default")]
    pub withdrawn: bool,
    /// Since when their cart has been entered for their opening.
    #[serde(skip_serializing_if = "is_default")]
    pub entered_at: Option<Time>,
    /// What came of the latest draft that they were in.
    #[serde(skip_serializing_if = "is_default")]
    pub drafted: Option<Arc<Drafted>>,
    /// What they drew in the draft that gave their entries their places.
    #[serde(skip_serializing_if = "is_default")]
    pub draw_number: Option<u32>,
    /// Their own choice, which outranks the roster's.
    #[serde(skip_serializing_if = "is_default")]
    pub language: Option<Language>,
    #[serde(skip_serializing_if = "is_default")]
    pub advice: Advice,
    /// Oldest first. None is ever taken out, so a message can name one by its index.
    #[serde(skip_serializing_if = "is_default")]
    pub petitions: Vec<Petition>,
    /// What they have told the planner.
    #[serde(skip_serializing_if = "is_default")]
    pub wishes: Option<Arc<Wishes>>,
    /// Those that they have made, as an instructor.
    #[serde(skip_serializing_if = "is_default")]
    pub codes: Vec<PermissionCode>,
    /// When they were mailed that petitions await them, unless they have answered one since.
    #[serde(skip_serializing_if = "is_default")]
    pub prompted_at: Option<Time>,
}

impl Account {
    /// Whether the rule is lifted for the whole list, or for any of these pools.
    pub fn waives(&self, rule: Rule, pools: &[PoolId]) -> bool {
        self.overrides.iter().any(|lifted| lifted.rule == rule && lifted.pool.is_none_or(|pool| pools.contains(&pool)))
    }

    pub fn has_spent(&self, token: SignInToken) -> bool {
        self.spent.contains(&token)
    }

    pub fn has_spent_links_of(&self, written_at: Time) -> bool {
        self.links_spent_at.is_some_and(|spent_at| written_at < spent_at)
    }
}

/// Names one mailed link or one session. It is not enough to sign in with, so it may be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignInToken {
    pub id: u64,
    pub expires_at: Time,
}

/// One rule, lifted for one student.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Override {
    pub rule: Rule,
    /// `None` is every pool.
    pub pool: Option<PoolId>,
}

/// A section that a student means to take. Commands name pools by code, and the account keeps their ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CartItem<Pool = PoolId> {
    pub pool: Pool,
    /// Join the line if it is full.
    pub wait: bool,
    /// Taken if the first choice cannot be.
    pub backup: Option<Pool>,
    pub credits: Option<Credits>,
}

/// Something done for one student on the roster, or by an instructor or adviser for themselves.
#[derive(Clone, Debug)]
pub enum AccountChange {
    RevokeSignIns,
    /// Signs them out for good, empties their cart and takes them out of every line. Seats are
    /// [removed](crate::Action::Remove) afterwards, so that none goes to someone who is about to be withdrawn too.
    Withdraw,
    /// Spends a mailed link, and every other so far. It is refused if the link has been spent already.
    UseSignInLink {
        link: SignInToken,
        written_at: Time,
    },
    /// Ends one session, and spends every link so far.
    SignOut(SignInToken),
    /// Lifts a rule in one pool or, with none, in all.
    Override {
        rule: Rule,
        pool: Option<String>,
        note: Option<String>,
    },
    WithdrawOverride {
        rule: Rule,
        pool: Option<String>,
        note: Option<String>,
    },
    /// Adds sections to the cart, or changes how they are asked for. Where a course has several components there, each
    /// takes the place of the cart's other section of its own.
    PutInCart(Vec<CartItem<String>>),
    /// Puts these first, in place of all that the cart has of their courses.
    PutPlanInCart(Vec<CartItem<String>>),
    SetWishes(Box<Wishes>),
    Petition(NewPetition),
    WithdrawPetition(u64),
    UseCode {
        pool: String,
        code: String,
    },
    MakeCodes {
        pool: String,
        count: usize,
    },
    WithdrawCode(String),
    TakeFromCart(String),
    ReplaceCart(Vec<CartItem<String>>),
    /// Has the cart drafted, as it then stands, when the student's window opens.
    EnterCart,
    WithdrawCart,
    MailSchedule,
    ChooseLanguage(Language),
}

impl AccountChange {
    pub(crate) fn is_for_faculty(&self) -> bool {
        use AccountChange::*;
        matches!(
            self,
            RevokeSignIns | UseSignInLink { .. } | SignOut(_) | ChooseLanguage(_) | MakeCodes { .. } | WithdrawCode(_)
        )
    }
}
