//! Getting into the console, and who may.

mod first_run;
mod keys;
mod links;
mod passwords;
mod provider;
mod second_factor;
mod team;

use crate::harness::{Browser, Console, Reply, Site, address, path_of};

const NEW_PASSWORD: &str = " a wholly new password ";

fn try_password(browser: &Browser, name: &str, password: &str) -> Reply {
    browser.submit("/staff/sign-in", &[("email", &*address(name)), ("password", password)])
}

fn is_signed_in(browser: &Browser) -> bool {
    browser.get("/staff").status == 200
}

/// The text that a page gives to be copied.
#[track_caller]
fn shown(page: &Reply) -> &str {
    page.is_page(201).body.split_once("<pre>").and_then(|(_, rest)| rest.split_once('<')).expect("something to copy").0
}

#[track_caller]
fn accept(site: &Site, link: &str) -> Console {
    let browser = Browser::new(&site.guest);
    browser.submit(&path_of(link), &[("password", Console::PASSWORD)]).leads_to("/staff");
    Console::new(browser)
}
