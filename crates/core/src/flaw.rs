//! What can be wrong with a value, with the facts of it.
//!
//! A flaw displays as what the API's `detail` says after the field's name, which is English in every language. What a
//! guest reads is in the catalogs.

use crate::course::{Credits, TimeOfDay};
use crate::rules::Doubt;
use crate::time::Time;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    // Any value.
    #[error("is required")]
    Missing,
    #[error("must not be empty")]
    Empty,
    #[error("must not be empty, or begin or end with a space")]
    BlankOrPadded,
    #[error("must be usable as part of a URL, which `.` and `..` are not")]
    NotForUrls,
    #[error("must not contain line breaks or control characters")]
    NotOneLine,
    #[error("must not contain control characters")]
    ControlCharacters,
    #[error("must be at most {most} characters")]
    TooLong { most: usize },
    #[error("must have at most {most} items")]
    TooMany { most: usize },
    #[error("must be between {least} and {most}")]
    OutOfRange { least: String, most: String },
    #[error("must nest at most {most} levels deep")]
    TooDeep { most: usize },
    #[error("must be at most {most} bytes of JSON")]
    TooManyBytes { most: usize },
    #[error("must have at least one value")]
    NoValue,
    #[error("must be in the future")]
    NotInTheFuture,
    #[error("cannot be changed")]
    Unchangeable,
    #[error("must be among: {}", .0.join(", "))]
    NotAmong(Vec<String>),
    #[error("must be one of: {}", .0.join(", "))]
    NotOneOf(Vec<String>),
    /// What a deserialiser said of it.
    #[error("{0}")]
    Unreadable(String),
    /// Why a template cannot be used, as a whole clause.
    #[error("{0}")]
    Template(String),
    /// Found outside the core, and put into English there.
    #[error("{0}")]
    Other(String),

    // Answers and contacts.
    #[error("must be text")]
    NotText,
    #[error("must be a number, like 12 or 2.5")]
    NotANumber,
    #[error("must be a date, like 2027-01-31")]
    NotADate,
    #[error("must be yes or no")]
    NotYesOrNo,
    #[error("is required, because this list confirms by email")]
    NeededForMail,
    #[error("is required, because this list confirms by text")]
    NeededForTexts,
    #[error("must be true, or else there must be an email address, because the link that confirms goes by text")]
    NeededForProof,
    #[error("is needed, because we cannot send any more texts today")]
    NoMoreTexts,
    #[error("must be a whole phone number, with its area code")]
    PartOfANumber,
    #[error("must be a mobile number, which can get texts")]
    NotMobile,
    #[error("is in a country that this list does not send texts to")]
    CountryNotTexted,
    #[error("is required, unless there is a `phone`, `person` or `name`")]
    NobodyNamed,
    #[error("is required, unless there is a `phone` or `name`")]
    NobodyInRow,
    #[error("is required, unless there is an email address or a phone number")]
    NobodyLeft,
    #[error("is not one that this list offers")]
    LanguageNotOffered,
    #[error("is not on this list")]
    NotOnTheList,
    #[error("is not an entry of this list")]
    NotAnEntry,
    #[error("cannot be `unconfirmed`, since those addresses may be strangers'")]
    NotTheirAddress,
    #[error("has yet to confirm their first entry")]
    Unproven,
    #[error("must be the student who is signed in")]
    SomeoneElse,
    #[error("is already on the roster, so nothing was changed")]
    OnTheRoster,

    // What an entry asks for.
    #[error("there is no pool `{0}`")]
    NoSuchPool(String),
    #[error("names `{0}` twice")]
    PoolTwice(String),
    #[error("names a pool that this list does not have")]
    UnknownPool,
    #[error("names a pool that is cancelled")]
    CancelledPool,
    #[error("must name at least one pool")]
    NoPool,
    #[error("is required, because this list has more than one")]
    PoolNeeded,
    #[error("cannot be given together with `pools`")]
    WantsWithPools,
    #[error("cannot be given both by itself and in `wants`")]
    AlsoInWants,
    #[error("names a pool that is not among `pools`")]
    NotAmongPools,
    #[error("is not something that this list offers")]
    NotOffered,
    #[error("does not match the choice of {choice}")]
    NotOf { choice: String },
    #[error("cannot be had together with the rest of what you asked for, for a party of this size")]
    NotTogether,
    #[error("must be just one, as the list is very long")]
    Several,
    #[error("must be between 1 and {most}")]
    PartyOutOfRange { most: u32 },
    #[error("cannot be {size}, as we have nothing that seats that many")]
    PartyTooLarge { size: u32 },
    #[error("needs a list that allows one entry for each pool")]
    ChoicesNotTaken,
    #[error("cannot be given together with `pools`, `wants` or `rank`")]
    ChoicesWithPools,
    #[error("can be changed only for an entry that is one of a person's ranked choices")]
    NotRanked,
    #[error("cannot be given for one of a person's ranked choices")]
    WantsOfAChoice,
    #[error("cannot be given for a swap that names its pools; swap again instead")]
    WantsOfASwap,
    #[error("needs a seat in one pool that has a start")]
    NoStartToBeat,
    #[error("must differ from the choices before it")]
    Repeated,
    #[error("cannot be given, because none of this list's tiers has one")]
    NoPriorities,
    #[error("needs a `priority_reason`")]
    NoClaim,
    #[error("must be a seat that they hold and are not already swapping")]
    NotHeld,
    #[error("is a cap that other pools share, and not a place to sit")]
    NotATable,
    #[error("must be later than the present deadline, {deadline}, and within 366 days")]
    NoExtension { deadline: Time },
    #[error("holds at most {most} sections")]
    CartFull { most: usize },
    #[error("must be another section")]
    OwnBackup,
    #[error("can be overridden only by staff")]
    OnlyStaffOverride,
    #[error("is required to override `full`")]
    OverrideNeedsPool,

    // Pools.
    #[error("gives a course other names, so it needs `course`")]
    CrossListedWithoutCourse,
    #[error("names components of a course, so it needs `course`")]
    BundleWithoutCourse,
    #[error("must not be less than `min`")]
    MaxBelowMin,
    #[error("needs a pool with a capacity that counts seats")]
    NoSeatsToReserve,
    #[error("names the group `{0}` twice")]
    GroupTwice(String),
    #[error("cannot be added to a pool that is unlimited")]
    Unlimited,
    #[error("would put the pool within itself")]
    WithinItself,
    #[error("would nest pools more than {most} deep")]
    PoolsTooDeep { most: usize },
    #[error("cannot be a combination, or a table that is part of one")]
    WithinCombination,
    #[error("`{0}` is part of a combination, so it must stay a single table that counts parties")]
    PartOfCombination(String),
    #[error("needs two tables or more, and a pool that counts parties and shares no cap")]
    NotACombination,
    #[error("names `{0}` twice, or is that pool itself")]
    CombinedTwice(String),
    #[error("`{0}` must be a single table that counts parties and shares no cap")]
    NotCombinable(String),
    #[error("must name from one to seven days")]
    NoDays,
    #[error("must be after the start, {start}")]
    EndsFirst { start: TimeOfDay },
    #[error("must not be before the first date, {0}")]
    BeforeFirstDate(String),

    // Settings.
    #[error("must be up to 64 lower-case letters, digits and hyphens, like fall-2027")]
    NotASlug,
    #[error("must be up to 64 letters, digits, hyphens and underscores, like team_size")]
    NotAKey,
    #[error("is already that of another field")]
    KeyTaken,
    #[error("is already that of another tier")]
    TierTaken,
    #[error("must give something to choose from")]
    NoOptions,
    #[error("must be left out unless the field is a choice")]
    OptionsWithoutChoice,
    #[error("must all differ, and none may be blank or padded with spaces")]
    UnfitOptions,
    #[error("must not be before `classes_from`, {0}")]
    BeforeClasses(String),
    #[error("must be an http or https URL that contains {{token}}")]
    NotAnActivationUrl,
    #[error("must be an http or https URL")]
    NotAWebAddress,
    #[error("must be an http or https URL that contains {{code}}")]
    NotAReferralUrl,
    #[error("must be more than that of the milestone before it")]
    MilestoneOutOfOrder,
    #[error("must last between a minute and 16 hours")]
    QuietHoursLength,
    #[error("must be before 24:00")]
    AfterMidnight,
    #[error("must be at most 500,000 bytes in all")]
    TooManyTranslations,
    #[error("must not have a blank text")]
    BlankTranslation,
    #[error("must have {origin} in place of {given}")]
    MoreThanOrigin { origin: String, given: String },
    #[error("must name sites in full, like https://example.com, unlike {0}")]
    NotAnOrigin(String),

    // Terms.
    #[error("must go up from {least} in steps of {step}")]
    OffStep { least: Credits, step: Credits },
    #[error("must not name the section itself")]
    OwnLink,
    #[error("is not a course of this term: {0}")]
    NoSuchCourse(String),
    #[error("cannot be enforced, because {0}")]
    NotUnderstood(Doubt),

    // Draws.
    #[error("must describe a value, or be left out")]
    BlankSource,
    #[error("is only for a draft; in other draws each entry has its own tier")]
    TiersWithoutDraft,
    #[error("is not for a draft: a term drafts entered carts at each window by itself")]
    DraftAtOpening,
    #[error("needs the list's `opens_at` to be in the future")]
    NoOpeningAhead,
    #[error("cannot go with `at_opening`, which closes the draw and runs it at `opens_at`")]
    NotAtOpening,
    #[error("is required. The draw was committed to: {0}")]
    ValuePromised(String),
    #[error("cannot be mixed in, because none was promised with the commitment")]
    NoValuePromised,
    #[error("must have digits or letters from a to z")]
    NothingToMix,
}

impl From<String> for Flaw {
    fn from(english: String) -> Self {
        Self::Other(english)
    }
}

impl From<&str> for Flaw {
    fn from(english: &str) -> Self {
        Self::Other(english.into())
    }
}
