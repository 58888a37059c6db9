//! The journal's lines about what belongs to no list's writer: keys, staff, webhooks and lists as a whole.

use std::collections::{HashMap, HashSet};

use seatline_core::{Head, Nonce, SignInRule, Time};
use seatline_store::journal::{Fact, Mark};
use seatline_store::{Result, Transaction, WebhookState};

use super::Reapplied;

pub(super) fn apply(tx: &Transaction<'_>, facts: &[Fact], now: Time) -> Result<Reapplied> {
    tx.site().note_rewind()?;
    // Marks of different kinds of thing never agree, so they can share a set.
    let ended: HashSet<_> = facts.iter().filter_map(ended_by).collect();
    let mut done = Reapplied::default();
    for head in tx.heads(None, usize::MAX)? {
        if ended.contains(&Mark::of_list(head.salt)) {
            tx.lock(head.id)?;
            tx.site().delete_list(head.id)?;
            done.deleted_lists += 1;
        }
    }
    for key in tx.accounts().api_keys()?.iter().filter(|key| ended.contains(&Mark::of_credential(&key.hash))) {
        done.revoked_keys += usize::from(tx.accounts().revoke_api_key(key.id, now)?.is_some());
    }
    done.ended_sign_ins += tx.accounts().end_sign_ins(|mark| ended.contains(mark))?;
    let heads = tx.heads(None, usize::MAX)?;
    apply_to_staff(tx, facts, &ended, &heads, now, &mut done)?;
    for head in &heads {
        apply_to_webhooks(tx, facts, &ended, head, now, &mut done)?;
    }
    let lists: HashMap<_, _> = heads.iter().map(|head| (Mark::of_list(head.salt), head.id)).collect();
    for fact in facts {
        match fact {
            Fact::BarredFromImports { list, keys } if !ended.contains(list) => match lists.get(list) {
                Some(id) => tx.journal().bar_keys(*id, keys)?,
                None => tx.journal().keep_lost_keys(list, keys)?,
            },
            Fact::ListDeleted { list } => drop(tx.journal().take_lost_keys(list)?),
            _ => {}
        }
        if let Fact::TextsAllowed { number, is_allowed } = fact
            && tx.outbox().opted_out_at(number)?.is_some() == *is_allowed
        {
            if *is_allowed { tx.outbox().opt_in(number) } else { tx.outbox().opt_out(number, now) }?;
            done.subscriptions += 1;
        }
    }
    Ok(done)
}

fn ended_by(fact: &Fact) -> Option<&Mark> {
    match fact {
        Fact::ListDeleted { list: mark }
        | Fact::KeyRevoked { key: mark }
        | Fact::PasswordEnded { password: mark }
        | Fact::SignInEnded { credential: mark }
        | Fact::FactorEnded { factor: mark }
        | Fact::StaffRemoved { staff: mark }
        | Fact::WebhookRemoved { webhook: mark }
        | Fact::WebhookRedirected { old_target: mark } => Some(mark),
        _ => None,
    }
}

/// The journal only ever takes access away: a promotion is lost like any other change.
fn apply_to_staff(
    tx: &Transaction<'_>,
    facts: &[Fact],
    ended: &HashSet<&Mark>,
    heads: &[Head],
    now: Time,
    done: &mut Reapplied,
) -> Result<()> {
    let rule =
        facts.iter().rev().find_map(|fact| if let Fact::SignInRuleSet { rule } = fact { Some(*rule) } else { None });
    if let Some(rule) = rule.filter(|rule| *rule != SignInRule::Nothing)
        && rule != tx.site().sign_in_rule()?
    {
        tx.site().set_sign_in_rule(rule)?;
        done.staff_changes += 1;
    }
    let mut roles = HashMap::new();
    for fact in facts {
        if let Fact::RoleSet { staff, list, role } = fact {
            roles.insert((staff.clone(), list.clone()), *role);
        }
    }
    for staff in tx.accounts().all_staff()? {
        let mark = tx.accounts().staff_mark(staff.id)?;
        if ended.contains(&mark) {
            tx.accounts().remove_staff(staff.id, now)?;
            done.staff_changes += 1;
            continue;
        }
        if let Some(role) = roles.get(&(mark.clone(), None)).filter(|role| **role < staff.role) {
            tx.accounts().set_site_role(staff.id, *role)?;
            done.staff_changes += 1;
        }
        for head in heads {
            let had = staff.list_roles.get(&head.id).copied();
            if let Some(role) = roles.get(&(mark.clone(), Some(Mark::of_list(head.salt)))).filter(|role| **role < had) {
                tx.accounts().set_list_role(staff.id, head.id, *role)?;
                done.staff_changes += 1;
            }
        }
        if staff.password_hash.is_some_and(|hash| ended.contains(&Mark::of_credential(hash.as_bytes()))) {
            tx.accounts().set_password_hash(staff.id, None)?;
            done.without_password.push(staff.email);
        }
    }
    Ok(())
}

fn apply_to_webhooks(
    tx: &Transaction<'_>,
    facts: &[Fact],
    ended: &HashSet<&Mark>,
    head: &Head,
    now: Time,
    done: &mut Reapplied,
) -> Result<()> {
    for webhook in tx.webhooks().of_list(head.id)? {
        let mark = Mark::of_webhook(&webhook);
        if ended.contains(&mark) {
            tx.webhooks().remove_webhook(webhook.id, now)?;
            done.webhook_changes += 1;
            continue;
        }
        if webhook.state == WebhookState::Active && ended.contains(&Mark::of_target(&webhook, &webhook.subscription)) {
            tx.webhooks().set_webhook_state(webhook.id, WebhookState::Paused)?;
            done.paused_webhooks.push((head.slug.clone(), webhook.id.0));
        }
        for fact in facts {
            if let Fact::WebhookRotated { webhook: rotated, nonce, old_until } = fact
                && *rotated == mark
                && Nonce(*nonce) != webhook.nonce
            {
                tx.webhooks().set_webhook_nonce(webhook.id, Nonce(*nonce), *old_until)?;
                done.webhook_changes += 1;
            }
        }
    }
    Ok(())
}
