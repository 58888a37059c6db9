//! Everything that can be asked of a list, and what comes of it.

use std::sync::Arc;

use crate::advice::Decision;
use serde::{Deserialize, Serialize};

use crate::abuse::Network;
use crate::account::AccountChange;
use crate::action::Action;
use crate::arrival::{Arrivals, Landing};
use crate::ask::Wants;
use crate::code::ReferralCode;
use crate::contact::{Contact, Email};
use crate::course::Credits;
use crate::draw;
use crate::entry::{Details, Entry, Nonce, is_default};
use crate::id::{EntryId, PersonId, PoolId, Seats};
use crate::input::Object;
use crate::person::Student;
use crate::pool::PoolSpec;
use crate::refusal::Refusal;
use crate::settings::ImageKind;
use crate::time::{Time, Zone};

#[derive(Clone, Debug)]
pub enum Command {
    UpdateList(ListPatch),
    CreatePool(Box<PoolSpec>),
    UpdatePool {
        code: String,
        patch: Object,
    },
    /// Seats freed in some other system, added to the capacity.
    Release {
        code: String,
        count: Seats,
    },
    /// Creates each pool, or updates only the named `fields` of one that exists.
    ImportPools {
        pools: Vec<PoolSpec>,
        fields: Vec<&'static str>,
    },
    /// Takes in entries from another system, as they stand there.
    Arrive(Box<Arrivals>),
    /// Keeps back whatever could pass the people in a file, or take their seats, for as long as an import repeats
    /// this. `import` tells one import from another.
    HoldForImport {
        import: u64,
    },
    ReleaseImport {
        import: u64,
    },
    /// Ends the service now, as its hours would later.
    Close,
    /// Ends every wait and makes the list read-only or, with false, lets it be changed again.
    Archive(bool),
    /// Notes the digest of an image that has been stored, or that there is none.
    SetImage(ImageKind, Option<String>),
    /// What has become of mail to an address. It counts only if that is still the person's.
    HearOfAddress {
        person: PersonId,
        address: Email,
        news: AddressNews,
    },
    PutStudent(Box<Student>),
    /// Like `PutStudent`, but refused if the id is on the roster.
    AddStudent(Box<Student>),
    Draw(Box<draw::Step>),
    Account {
        person: PersonId,
        change: AccountChange,
    },
    /// Asks for everything in a student's cart. What is placed leaves the cart, and what is refused stays.
    SubmitCart {
        person: PersonId,
        all_or_nothing: bool,
    },
    /// By staff, or by the instructor or adviser whose decision it is.
    Decide {
        person: PersonId,
        decision: Decision,
    },
    /// Says what a text of the catalog's requirements means, wherever it stands. An empty meaning asks for nothing, and
    /// `None` unsettles it again.
    Settle {
        text: String,
        meaning: Option<String>,
    },
    /// Gives the person that an instructor or adviser, whose address has been proven, signs in as.
    AdmitFaculty(Email),
    /// Mails a student, an instructor or an adviser a link that signs them in. The outcome does not say whether the address is known.
    SendSignInLink(Email),
    /// Takes someone whose entries are all erased off the list, and off its roster.
    Forget(PersonId),
    Join(Box<Signup>),
    /// Sends a person their links again. The outcome does not say whether they are known.
    SendLinks(Box<Contact>),
    Invite {
        whom: Invitees,
        note: Option<String>,
    },
    Entry {
        id: EntryId,
        action: Action,
        note: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressNews {
    /// It will never take mail.
    Dead,
    /// Its owner marked a mail as spam.
    Complaint,
    /// Staff say that it takes mail again.
    Mended,
}

#[derive(Clone, Debug, Default)]
pub struct ListPatch {
    pub name: Option<String>,
    pub time_zone: Option<Zone>,
    pub settings: Object,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    Person(PersonId),
    Contact(Contact),
}

impl Who {
    pub(crate) fn has_email(&self) -> bool {
        !matches!(self, Self::Contact(Contact { email: None, .. }))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Signup {
    pub who: Who,
    pub pools: Vec<String>,
    pub wants: Option<Wants>,
    pub party_size: Seats,
    #[serde(default)]
    pub credits: Option<Credits>,
    pub wait: Option<bool>,
    pub tier: i16,
    pub rank: Option<u8>,
    /// Pools in order of preference, in place of `pools` and `rank`. Each gets an entry, or else none does.
    #[serde(default)]
    pub choices: Vec<String>,
    /// Those who wait with the same id are granted together.
    #[serde(default)]
    pub group: Option<String>,
    pub referred_by: Option<ReferralCode>,
    #[serde(default)]
    pub network: Network,
    /// Whether the caller vouches for the contact. If not, the list's `confirm` setting decides.
    pub vouched: bool,
    /// The contact has had its share of unanswered messages. A repeat is answered without one, and anything new is
    /// refused.
    #[serde(default)]
    pub muted: bool,
    /// When the guest was told that it had been received, if that was before it could be decided. The list was open
    /// then, so it is not refused now for being closed or full.
    pub received_at: Option<Time>,
    /// It was made in another system, so windows and deadlines do not apply to it and nobody is mailed.
    #[serde(default)]
    pub imported: bool,
    /// Its person is mailed although it is imported.
    #[serde(default)]
    pub announced: bool,
    /// Makes it a swap for the person's seat in this pool, for a caller that cannot know the id of that entry.
    #[serde(default)]
    pub gives_up: Option<String>,
    /// They were asked whether they may be texted, and did not agree.
    #[serde(default, skip_serializing_if = "is_default")]
    pub declines_texts: bool,
    pub details: Details,
    pub note: Option<String>,
}

impl Signup {
    /// One seat, on the list's usual terms.
    pub fn new(who: Who) -> Self {
        Self {
            who,
            pools: Vec::new(),
            wants: None,
            party_size: Seats::ONE,
            credits: None,
            wait: None,
            tier: 0,
            rank: None,
            choices: Vec::new(),
            group: None,
            referred_by: None,
            network: Network::Unknown,
            vouched: true,
            muted: false,
            received_at: None,
            imported: false,
            announced: false,
            gives_up: None,
            declines_texts: false,
            details: Details::default(),
            note: None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Invitees {
    Top(usize),
    Chosen(Vec<EntryId>),
    /// The first party that fits the pool with this code, or any pool.
    NextFor(Option<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Created,
    Changed,
    /// A repeat of something that still stands.
    Unchanged,
}

/// The result of a command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Done,
    Entry {
        entry: Arc<Entry>,
        position: Option<u32>,
        effect: Effect,
    },
    Pool {
        pool: PoolId,
        effect: Effect,
    },
    Person {
        person: PersonId,
        effect: Effect,
    },
    Imported {
        created: usize,
        changed: usize,
        unchanged: usize,
    },
    Invited {
        count: usize,
        skipped: Vec<(EntryId, Refusal)>,
    },
    /// How many entries a job of many steps changed.
    Swept {
        count: usize,
    },
    Arrived {
        landings: Vec<Landing>,
        paused: bool,
    },
    Cart(Checkout),
}

impl Outcome {
    /// As it is stored for replay: with nothing that an erasure would have to reach.
    pub fn impersonal(mut self) -> Self {
        if let Self::Entry { entry, .. } = &mut self {
            let entry = Arc::make_mut(entry);
            (entry.code, entry.nonce) = (ReferralCode::from_random(0), Nonce::ERASED);
            entry.set_group(None);
        }
        self
    }

    /// A stored outcome, with what [`impersonal`](Self::impersonal) left out taken from the entry as it is now. Of
    /// an entry that has been erased since, nothing earlier is shown.
    pub fn replayed(mut self, current: &Entry) -> Self {
        if let Self::Entry { entry, position, .. } = &mut self {
            let entry = Arc::make_mut(entry);
            if current.is_erased() {
                (*entry, *position) = (current.clone(), None);
            }
            (entry.person, entry.code, entry.nonce) = (current.person, current.code, current.nonce);
            entry.set_group(current.group().map(str::to_owned));
        }
        self
    }
}

/// What came of a cart, bundle by bundle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkout {
    /// False if the placements are only what would have happened.
    pub applied: bool,
    pub placements: Vec<Placement>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    /// The first choice.
    pub pools: Vec<PoolId>,
    /// Where the student got seats: in the first choice, in a backup, or nowhere.
    pub granted: Vec<PoolId>,
    /// Whether they wait for the first choice.
    #[serde(default)]
    pub queued: bool,
    /// Their position in that line, unless a draw has yet to settle it.
    pub position: Option<u32>,
    /// Why they got neither seats in the first choice nor a place in its line.
    pub refusals: Vec<Refusal>,
    /// Why they would be passed over in that line, now that the rest of the cart is placed.
    #[serde(default)]
    pub obstacles: Vec<Refusal>,
}

impl Placement {
    pub fn is_refused(&self) -> bool {
        self.granted.is_empty() && !self.queued
    }
}
