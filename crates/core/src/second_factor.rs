//! What staff must show to be let in.

use crate::word::words;

words! {
    pub enum FactorKind {
        App = "app",
        Passkey = "passkey",
        Recovery = "recovery",
    }
}

words! {
    /// What a site requires of every member of staff.
    pub enum SignInRule {
        Nothing = "nothing",
        SecondFactor = "second-factor",
        SingleSignOn = "single-sign-on",
    }
}
