//! What an instructor does for a section of theirs, besides deciding about its students.

use seatline_core::{Actor, Invalid, PoolId, Rejection, Segment, Status, input, limit};
use seatline_engine::{Links, Result, SignedIn};

use crate::announcements::{AnnouncementKind, NewAnnouncement, Tracked};
use crate::export::Export;
use crate::{Caller, Identity};

/// Plain text, and no template.
pub struct ClassLetter {
    pub subject: String,
    pub body: String,
    /// Whether those who wait for the section get it too.
    pub includes_line: bool,
}

/// A template that comes out as this text.
fn verbatim(text: &str) -> String {
    text.replace('{', r#"{{ "{" }}"#)
}

impl Caller<'_> {
    async fn instructor_of(&self, pool: PoolId) -> Result<&SignedIn> {
        let list = self.engine.fresh(self.list).await?;
        match self.identity {
            Identity::Faculty(session) if session.stands_in(&list) && list.teaches(session.person, pool) => Ok(session),
            _ => Err(Rejection::NotFound("section").into()),
        }
    }

    pub async fn export_class(&self, pool: PoolId) -> Result<Export> {
        let actor = Actor::Faculty(self.instructor_of(pool).await?.person);
        Export::for_instructor(self.engine, self.list, actor, pool).await
    }

    /// It is an announcement, which names the section and is signed with the instructor's address.
    pub async fn write_to_class(&self, links: &Links, pool: PoolId, letter: ClassLetter) -> Result<Tracked> {
        let (instructor, list) = (self.instructor_of(pool).await?, self.list.state());
        input::check_line("subject", &letter.subject, limit::LINE / 2)?;
        if let Some((blank, _)) =
            [("subject", &letter.subject), ("body", &letter.body)].iter().find(|(_, it)| it.trim().is_empty())
        {
            return Err(Invalid::missing(*blank).into());
        }
        if let Some(guards) = self.guards {
            guards.limiter.admit_student(list.head(), instructor.person, self.idempotency).await?;
        }
        let (spec, address) = (&list.pool(pool).spec, instructor.student.contact.email.as_ref());
        let status = (!letter.includes_line).then_some(Status::Joined);
        let new = NewAnnouncement {
            subject: verbatim(&format!("{}: {}", spec.label(), letter.subject)),
            body: verbatim(&format!("{}\n\n{}", letter.body, address.map_or("", |address| address.as_str()))),
            kind: AnnouncementKind::Service,
            filter: Some(Segment { pool: Some(spec.code.clone()), status, ..Segment::default() }),
            person: None,
            translations: None,
            channel: None,
            send_at: None,
        };
        self.announce_as(Actor::Faculty(instructor.person), self.drafted(links, new).await?).await
    }
}
