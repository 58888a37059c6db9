//! What a command answered, or how an entry stands, with the words to assert on it.

use seatline_core::{Effect, Entry, List, Outcome, RefusalCode, Rejection, Status, WaitReason};

pub struct Reply {
    pub result: Result<Outcome, Rejection>,
    /// The list as the command's batch left it.
    pub list: List,
}

impl Reply {
    #[track_caller]
    fn parts(&self) -> (&Entry, Option<u32>, Effect) {
        match &self.result {
            Ok(Outcome::Entry { entry, position, effect }) => (entry, *position, *effect),
            other => panic!("expected an entry, got {other:?}"),
        }
    }

    #[track_caller]
    pub fn row(&self) -> Entry {
        self.parts().0.clone()
    }

    #[track_caller]
    pub fn is(&self, status: Status) -> &Self {
        assert_eq!(self.parts().0.status, status);
        self
    }

    #[track_caller]
    pub fn is_joined(&self) -> &Self {
        self.is(Status::Joined)
    }

    #[track_caller]
    pub fn is_invited(&self) -> &Self {
        self.is(Status::Invited)
    }

    #[track_caller]
    pub fn is_waiting_at(&self, position: u32) -> &Self {
        assert_eq!((self.parts().0.status, self.parts().1), (Status::Waiting, Some(position)));
        self
    }

    #[track_caller]
    pub fn because(&self, reason: WaitReason) -> &Self {
        assert_eq!(self.list.wait_reason(self.parts().0), Some(reason));
        self
    }

    #[track_caller]
    pub fn holds(&self, codes: &[&str]) -> &Self {
        let held: Vec<_> = self.parts().0.granted.iter().map(|pool| self.list.pool(*pool).spec.code.as_str()).collect();
        assert_eq!(held, codes);
        self
    }

    #[track_caller]
    pub fn has_referrals(&self, count: u32) -> &Self {
        assert_eq!(self.parts().0.referral_count, count);
        self
    }

    #[track_caller]
    pub fn is_new(&self) -> &Self {
        assert_eq!(self.parts().2, Effect::Created);
        self
    }

    #[track_caller]
    pub fn is_a_repeat(&self) -> &Self {
        assert_eq!(self.parts().2, Effect::Unchanged);
        self
    }

    #[track_caller]
    pub fn is_ok(&self) {
        assert_eq!(self.result.as_ref().err(), None);
    }

    #[track_caller]
    pub fn invited(&self, expected: usize) {
        assert!(matches!(self.result, Ok(Outcome::Invited { count, .. }) if count == expected), "{:?}", self.result);
    }

    #[track_caller]
    pub fn is_refused(&self, code: RefusalCode) {
        self.is_refused_for(&[code]);
    }

    #[track_caller]
    pub fn is_refused_for(&self, codes: &[RefusalCode]) {
        let Err(Rejection::Refused(refusals)) = &self.result else { panic!("expected a refusal: {:?}", self.result) };
        assert_eq!(refusals.iter().map(|refusal| refusal.code).collect::<Vec<_>>(), codes);
    }

    #[track_caller]
    pub fn is_invalid(&self, field: &str) {
        let Err(Rejection::Invalid(invalid)) = &self.result else {
            panic!("expected bad `{field}`: {:?}", self.result)
        };
        assert_eq!(invalid.field, field, "{invalid}");
    }

    #[track_caller]
    pub fn is_not_found(&self) {
        assert!(matches!(self.result, Err(Rejection::NotFound(_))), "{:?}", self.result);
    }
}
