//! Which requests count against a list's limits, and as whose.

use seatline_core::{Head, Network, Signup, Who};
use seatline_engine::{Idempotency, Result, Visitor};

use crate::Site;

impl Site {
    /// For a guest's signup, and for one that a backend relays with its visitor's `client_ip`.
    pub(crate) async fn admit_signup(
        &self,
        head: &Head,
        signup: &Signup,
        idempotency: Option<Idempotency>,
    ) -> Result<()> {
        let visitor = Visitor {
            ip_hash: signup.details.ip_hash.as_deref().filter(|_| signup.network != Network::Unknown),
            contact: if let Who::Contact(contact) = &signup.who { Some(contact) } else { None },
        };
        self.limiter.admit_visitor(head, visitor, idempotency).await
    }
}
