//! The engine's work that has nothing to do with a list's writer, by subject: `engine.keys().create_key(…)`.

use crate::Engine;

macro_rules! parts {
    ($($(#[$doc:meta])* $name:ident: $part:ident),+ $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $part<'a> {
            pub(crate) engine: &'a Engine,
        }

        impl Engine {
            pub fn $name(&self) -> $part<'_> {
                $part { engine: self }
            }
        }
    )+};
}

parts! {
    /// Staff's accounts, passwords and roles.
    accounts: Accounts,
    /// API keys.
    keys: Keys,
    /// Committing to a draw, closing it and running it.
    draws: Draws,
    /// Which node writes each list.
    homes: Homes,
    /// Planning imports.
    imports: Imports,
    /// Judging referrals.
    referrals: Referrals,
}
