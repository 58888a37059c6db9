//! What an owner requires of everyone who signs in.

use axum::response::Response;
use seatline_core::{Role, SignInRule};
use seatline_http::problem::Result;

use crate::ui::{Control, Form, Panel, Posted, Screen};
use crate::{Member, Need, Pages};

const RULE: &str = "/staff/sign-in-rule";

pub(super) fn pages() -> Pages {
    let owner = Need::Site(Role::Owner);
    Pages::asking_again().get(RULE, owner, async |member: Member| screen(&member)).post(RULE, owner, set)
}

fn screen(member: &Member) -> Screen {
    let rules = [
        (SignInRule::Nothing, "Nothing more\nEach person chooses whether to add a second factor."),
        (SignInRule::SecondFactor, "A second factor\nWhoever has none can do nothing but add one."),
        (
            SignInRule::SingleSignOn,
            "Single sign-on\nPasswords and their links stop working, and those who used one are signed out.",
        ),
    ];
    let is_offered =
        |(rule, _): &(SignInRule, &str)| *rule != SignInRule::SingleSignOn || member.site.provider.is_some();
    let control = Control::radios("rule", "Required of all staff", rules.into_iter().filter(is_offered));
    member
        .screen("Signing in")
        .about("A change holds at once, for those who are signed in too. API keys are not affected.")
        .panel(Panel::default().form(Form::post(RULE).with([control.value(member.visit.rule)]).submit("Save")))
}

async fn set(member: Member, Posted(answers, _): Posted) -> Response {
    let saved: Result<()> = async {
        Ok(member.site.engine.accounts().set_sign_in_rule(Some(&member.visit), answers.require("rule")?).await?)
    }
    .await;
    saved
        .map_or_else(|problem| screen(&member).refused(&answers, problem), |()| member.done(RULE, "The rule is saved."))
}
