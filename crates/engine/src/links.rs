//! Guests' links and students' sign-in tokens.
//!
//! A token is the ids of its row and a 256-bit HMAC over those, its purpose and a random value in that row. Checking
//! one recomputes the HMAC, so no token is stored or indexed, a resent mail carries the same link, and a copy of the
//! database yields none. A student's token is followed by a serial, which tells it from their others, so that it can be
//! spent alone.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use data_encoding::BASE64URL_NOPAD;
use seatline_core::{
    Actor, Command, Email, Entry, EntryId, Head, List, ListId, Message, Person, PersonId, ReferralCode, SignInToken,
    Student, Time,
};
use subtle::ConstantTimeEq;
use url::Url;

use crate::{Engine, Error, ListHandle, Request, Result, Secret, random};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Confirm,
    Status,
    Offer,
    Unsubscribe,
}

impl Purpose {
    /// Also the first segment of the link's path.
    fn as_str(self) -> &'static str {
        match self {
            Self::Confirm => "confirm",
            Self::Status => "status",
            Self::Offer => "offer",
            Self::Unsubscribe => "unsubscribe",
        }
    }
}

/// A credential. It has no `Debug`, to keep it out of logs.
#[derive(Clone, Copy)]
pub struct Token {
    signature: [u8; 32],
    /// The list, the row, and an offer's number or a sign-in's expiry.
    ids: [u32; 3],
}

impl Token {
    const BYTES: usize = 44;

    fn new(secret: &Secret, purpose: &str, ids: [u32; 3], binding: &[&[u8]]) -> Self {
        let id_bytes = ids.map(u32::to_le_bytes);
        Self { signature: secret.sign(purpose, &[&[id_bytes.as_flattened()], binding].concat()), ids }
    }

    /// A student's token, and its serial. One that an earlier release issued has none.
    fn parse_with_serial(text: &str) -> Option<(Self, Vec<u8>)> {
        let (token, serial) = text.split_at_checked(BASE64URL_NOPAD.encode_len(Self::BYTES))?;
        Some((Self::parse(token)?, BASE64URL_NOPAD.decode(serial.as_bytes()).ok()?))
    }

    fn parse(text: &str) -> Option<Self> {
        let is_right_length = text.len() == BASE64URL_NOPAD.encode_len(Self::BYTES);
        let bytes = is_right_length.then(|| BASE64URL_NOPAD.decode(text.as_bytes()).ok())??;
        let (signature, masked) = bytes.split_first_chunk::<32>()?;
        let masked = masked.as_chunks().0;
        Some(Self {
            signature: *signature,
            ids: Self::mask(signature, std::array::from_fn(|i| u32::from_le_bytes(masked[i]))),
        })
    }

    /// Spares tokens a tail of zeros. It hides nothing, and undoes itself.
    fn mask(signature: &[u8; 32], ids: [u32; 3]) -> [u32; 3] {
        std::array::from_fn(|index| ids[index] ^ u32::from_le_bytes(signature.as_chunks().0[index]))
    }

    fn is(&self, genuine: &Self) -> bool {
        self.signature.ct_eq(&genuine.signature).into()
    }
}

impl fmt::Display for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ids = Self::mask(&self.signature, self.ids).map(u32::to_le_bytes);
        BASE64URL_NOPAD.encode_write(&[&self.signature[..], ids.as_flattened()].concat(), formatter)
    }
}

/// What a genuine link leads to.
pub struct Link {
    pub handle: ListHandle,
    pub list: Arc<List>,
    pub entry: Arc<Entry>,
    /// The number of the offer, for an offer's link.
    pub offer: u32,
}

/// Makes and checks the site's links.
#[derive(Clone, Debug)]
pub struct Links {
    secret: Secret,
    public_url: Url,
}

impl Links {
    /// How long a student stays signed in.
    pub const SIGN_IN: Duration = Duration::from_secs(7 * 86_400);
    const SIGN_IN_PREFIX: &str = "sls_";

    pub fn new(secret: Secret, public_url: Url) -> Self {
        Self { secret, public_url }
    }

    pub fn secret(&self) -> &Secret {
        &self.secret
    }

    pub fn public_url(&self) -> &Url {
        &self.public_url
    }

    /// The public address of a path that begins with a slash.
    pub fn absolute(&self, path: impl fmt::Display) -> String {
        format!("{}{path}", self.public_url.as_str().trim_end_matches('/'))
    }

    fn token(&self, purpose: Purpose, list: ListId, entry: &Entry, offer: u32) -> Token {
        Token::new(&self.secret, purpose.as_str(), [list.get(), entry.id.get(), offer], &[&entry.nonce.0.to_le_bytes()])
    }

    /// The path of an entry's link; for [`Purpose::Offer`], that of its latest offer.
    pub fn path(&self, purpose: Purpose, list: ListId, entry: &Entry) -> String {
        let offer = entry.offer.as_ref().filter(|_| purpose == Purpose::Offer).map_or(0, |offer| offer.number);
        format!("/{}/{}", purpose.as_str(), self.token(purpose, list, entry, offer))
    }

    pub fn url(&self, purpose: Purpose, list: ListId, entry: &Entry) -> String {
        self.absolute(self.path(purpose, list, entry))
    }

    /// The page of one of an entry's offers, here.
    pub fn offer_url(&self, list: ListId, entry: &Entry, offer: u32) -> String {
        self.absolute(format_args!("/offer/{}", self.token(Purpose::Offer, list, entry, offer)))
    }

    /// Where the offer is taken up, if that is on the operator's own site.
    pub fn activation_url(&self, head: &Head, entry: &Entry, offer: u32) -> Option<String> {
        let token = self.token(Purpose::Offer, head.id, entry, offer).to_string();
        Some(head.settings.activation_url.as_ref()?.replace("{token}", &token))
    }

    pub fn referral_url(&self, head: &Head, code: ReferralCode) -> String {
        match &head.settings.referral_url {
            Some(own) => own.replace("{code}", &code.to_string()),
            None => self.absolute(format_args!("/l/{}?ref={code}", head.slug)),
        }
    }

    /// `None` for anything but a genuine link with this purpose.
    pub async fn follow(&self, engine: &Engine, purpose: Purpose, text: &str) -> Result<Option<Link>> {
        let Some(token) = Token::parse(text) else { return Ok(None) };
        let [list, entry, offer] = token.ids;
        let Some((handle, id)) = open(engine, list).await?.zip(EntryId::new(entry)) else { return Ok(None) };
        let mut list = engine.fresh(&handle).await?;
        let entry = engine.entry(&mut list, id).await?.filter(|entry| !entry.is_erased());
        let entry = entry.filter(|entry| token.is(&self.token(purpose, list.head().id, entry, offer)));
        Ok(entry.map(|entry| Link { handle, list, entry, offer }))
    }

    /// A bearer token for someone on the roster, and when it stops working. Making it writes nothing.
    pub fn sign_in(&self, head: &Head, person: &Person, now: Time) -> (String, Time) {
        let expiry_minutes = (now.plus(Self::SIGN_IN).millis() / 60_000) as u32;
        let token = self.student_text(Pass::Bearer, head, person, expiry_minutes, random());
        (format!("{}{token}", Self::SIGN_IN_PREFIX), from_minutes(expiry_minutes))
    }

    /// The link in a sign-in message. It is the same however often the message is composed.
    pub fn sign_in_url(&self, head: &Head, person: &Person, written_at: Time) -> String {
        let expiry_minutes = written_at.plus(Message::SIGN_IN_LINK).millis().unsigned_abs().div_ceil(60_000) as u32;
        let token = self.student_text(Pass::Mailed, head, person, expiry_minutes, written_at.millis().to_le_bytes());
        self.absolute(format_args!("/l/{}/sign-in/{token}", head.slug))
    }

    fn student_text(&self, pass: Pass, head: &Head, person: &Person, expiry_minutes: u32, serial: [u8; 8]) -> String {
        format!(
            "{}{}",
            self.student_token(pass, head, person, expiry_minutes, &serial),
            BASE64URL_NOPAD.encode(&serial)
        )
    }

    fn student_token(&self, pass: Pass, head: &Head, person: &Person, expiry_minutes: u32, serial: &[u8]) -> Token {
        let student = person.signer();
        let revocations = student.map_or(0, |student| student.account.revocations);
        let (roster_id, counter) = (student.map_or("", |student| &student.id).as_bytes(), revocations.to_le_bytes());
        let email = student.and_then(|student| student.contact.email.as_ref()).map_or("", Email::as_str);
        let (purpose, binding): (_, &[&[u8]]) = match pass {
            // A counter of zero is left out, as it is in the tokens of 0.1.0 that students still hold.
            Pass::Bearer if revocations == 0 => ("sign-in", &[&head.salt.0, roster_id]),
            Pass::Bearer => ("sign-in", &[&head.salt.0, roster_id, &counter]),
            Pass::Mailed => ("sign-in link", &[&head.salt.0, roster_id, &counter, email.as_bytes()]),
        };
        let ids = [head.id.get(), person.id.get(), expiry_minutes];
        if serial.is_empty() {
            return Token::new(&self.secret, purpose, ids, binding);
        }
        // With a purpose of its own, so that a serial can never be taken for the counter.
        Token::new(&self.secret, "sign-in with serial", ids, &[&[purpose.as_bytes(), serial], binding].concat())
    }

    /// Whose session this is, unless it has expired or they have signed out of it. It is checked in memory.
    pub async fn signed_in(&self, engine: &Engine, text: &str) -> Result<Option<SignedIn>> {
        let text = text.strip_prefix(Self::SIGN_IN_PREFIX).unwrap_or_default();
        Ok(self.check(engine, Pass::Bearer, text).await?.filter(|session| session.stands_in(&session.list)))
    }

    /// Whom the token of an unexpired sign-in link was mailed to and when, whether or not it has been used.
    pub async fn follow_sign_in_link(&self, engine: &Engine, text: &str) -> Result<Option<(SignedIn, Time)>> {
        let serial = Token::parse_with_serial(text).and_then(|(_, serial)| serial.first_chunk().copied());
        let written_at = serial.map_or(Time::EARLIEST, |serial| Time::from_millis(i64::from_le_bytes(serial)));
        Ok(self.check(engine, Pass::Mailed, text).await?.map(|link| (link, written_at)))
    }

    async fn check(&self, engine: &Engine, pass: Pass, text: &str) -> Result<Option<SignedIn>> {
        let Some((token, serial)) = Token::parse_with_serial(text) else { return Ok(None) };
        let [list, person, expiry_minutes] = token.ids;
        let Some((handle, id)) = open(engine, list).await?.zip(PersonId::new(person)) else { return Ok(None) };
        let owner_in = |list: &List| {
            let person = list.person(id)?;
            let genuine = self.student_token(pass, list.head(), person, expiry_minutes, &serial);
            person.signer().cloned().filter(|_| token.is(&genuine))
        };
        let mut list = match pass {
            Pass::Bearer => handle.state(),
            Pass::Mailed => engine.fresh(&handle).await?,
        };
        let mut owner = owner_in(&list);
        if owner.is_none() {
            // Another node may have put them on the roster only a moment ago.
            list = engine.fresh(&handle).await?;
            owner = owner_in(&list);
        }
        let expires_at = from_minutes(expiry_minutes);
        let token = SignInToken { id: u64::from_le_bytes(token.signature.as_chunks().0[0]), expires_at };
        let owner = owner.filter(|_| engine.now() < expires_at).inspect(|_| handle.count_student(id));
        Ok(owner.map(|student| SignedIn { list, person: id, student, token }))
    }
}

/// A genuine token of a student, an instructor or an adviser, and the state of the list that it was checked against.
pub struct SignedIn {
    pub list: Arc<List>,
    pub person: PersonId,
    pub student: Arc<Student>,
    pub token: SignInToken,
}

impl SignedIn {
    /// Whether it is neither revoked nor spent in this state of the list, which may be a later one.
    pub fn stands_in(&self, list: &List) -> bool {
        let student = list.signer(self.person);
        student.is_some_and(|now| now.keeps_sign_in_of(&self.student) && !now.account.has_spent(self.token))
    }

    pub fn is_student(&self) -> bool {
        self.list.student_of(self.person).is_some()
    }

    /// A command of theirs, which the writer refuses unless the token still stands. A student may also teach.
    pub fn request(&self, command: Command, as_faculty: bool) -> Request {
        let actor = if as_faculty || !self.is_student() { Actor::Faculty } else { Actor::Student };
        let request = Request::new(actor(self.person), command);
        Request { signed_in_as: Some(self.student.clone()), session: Some(self.token), ..request }
    }
}

/// The two kinds of token that stand for a student.
#[derive(Clone, Copy)]
enum Pass {
    Bearer,
    Mailed,
}

fn from_minutes(minutes: u32) -> Time {
    Time::from_millis(i64::from(minutes) * 60_000)
}

async fn open(engine: &Engine, list: u32) -> Result<Option<ListHandle>> {
    let Some(id) = ListId::new(list) else { return Ok(None) };
    match engine.list_by_id(id).await {
        Err(Error::Rejected(_)) => Ok(None),
        opened => opened.map(Some),
    }
}
