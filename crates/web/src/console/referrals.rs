//! Who refers whom, and referrals that are held for review.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
