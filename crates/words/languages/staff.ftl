### Refusals that only staff and programs meet, which are not translated. $status is as the API spells it.

staff-sign-in-link-spent = That sign-in link has been used, or has lapsed.
staff-no-offer = The entry is { $status } and has no offer.
staff-offer-superseded = This offer has ended, and a newer one was made since.
staff-offer-lapsed = The offer lapsed at { $instant }.
staff-offer-accepted = The offer was already accepted.
staff-offer-declined = The offer was declined.
staff-offer-withdrawn = The offer was withdrawn.
staff-already-redeemed = This token has already been redeemed.
staff-activation-required = This offer is taken up through its activation link.

staff-wrong-status =
    The entry is { $status }, so it cannot be { $change ->
        [confirm] confirmed.
        [finish] finished.
        [reinstate] reinstated.
        [cancel] cancelled.
       *[other] changed in this way.
    }
staff-not-swappable = The entry is { $status }; only one that is joined or waiting can be swapped.
staff-not-changeable = The entry is { $status }, so what it asks for cannot be changed.
staff-unreachable = No message can reach them: they have no confirmed address that works, and no number that takes texts.
staff-not-waiting = Only a waiting entry can be invited.
staff-no-seats-for-entry = There are not enough free seats for this entry.
staff-no-seats-for-group = There are not enough free seats for this entry's group.
staff-no-seats-on-arrival = It is { $status }, but there are not enough free seats for it.
staff-waits-here = The file gives this student a seat, but here they wait in line for it.
staff-not-referred = Nobody referred this entry.
staff-claim-ended = The entry has ended or been erased, so its claim cannot be reviewed.
staff-erased = The entry has been erased, so it cannot be changed.
staff-still-has-entries = This person has an entry that is not erased. Erase that first.
staff-contact-is-rosters = A student's name and address come from the roster. Correct their record there.
staff-address-taken = That email address is someone else's on this list.
staff-number-taken = That phone number is someone else's on this list.

staff-seats-were-named = They asked for their seats by name, so giving them others takes a swap.
staff-tables-since-added = They had no table, and the list has tables now.
staff-table-taken = { $table } is no longer free.
staff-no-table-free = Nothing that suits this party is free.
staff-waits-with-group = They are waiting as part of a group, which is invited together.
staff-moved-on =
    { $status ->
        [unconfirmed] They have not confirmed yet.
        [waiting] They are waiting in line.
        [invited] They have already been called.
        [joined] They are already seated.
       *[other] They are no longer on the list: their entry is { $status }.
    }
staff-called-for = They have already been called for { $table }.
staff-seated-at = They are already seated at { $table }.
staff-nothing-to-undo = There is nothing to undo: it has been undone already, or the entry has changed since.
staff-cannot-undo = That cannot be undone. { $why }
staff-was-erased = The entry has been erased.
staff-has-another-entry = They have another entry on the list.
staff-is-entangled = The entry is part of a swap, a group or a ranking, so others may have changed with it.
staff-request-cancelled = What they asked for has been cancelled.

staff-no-draw = No draw has been committed to yet.
staff-already-committed = This list is already committed to a draw, and cannot be to another until that has been made.
staff-already-drawn = The draw has been run. Another round needs a commitment of its own.
staff-no-more-rounds = A list can have at most { $most } rounds.
staff-not-held-for-draw = The list is no longer being held for its draw. Switch `awaiting_draw` back on first.
staff-entries-still-open = Entries to the draw have to be closed first.
staff-entries-already-closed = Entries to the draw are already closed.
staff-wrong-seed = The seed does not match the commitment. The site needs the secret that it had then.
staff-frozen =
    { $part ->
        [invites] Nobody can be invited
        [order] An entrant's tier, boost and weight cannot be changed
        [claims] An entrant's claim to priority cannot be verified or rejected
        [capacity] A capacity cannot be cut
       *[hold] The line cannot be let go
    } between the closing of a draw and its result.

staff-slug-taken = There is already a list with the slug `{ $slug }`.
staff-code-taken = There is already a pool with the code `{ $code }`.
staff-not-for-practice = Only a list that is archived, or whose `scratch` setting is on, can be deleted.
staff-webhook-off = This webhook is off. Turn it on first.

## The alert that is mailed to staff.

staff-alert-heading = Someone keeps missing their offers
staff-alert = They have kept their place. Please ask whether they still want it, and whether our messages reach them.
staff-alert-action = See who it is
staff-alert-why = This address is set to get staff alerts for { $list }.
