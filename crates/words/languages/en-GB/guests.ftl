### Guests' pages. A "list" is a waiting list, an "entry" one signup on it, and an "offer" a seat held until a deadline.

## Every page.

choose-language = Language
sign-out = Sign out
copy = Copy
copied = Copied
# The link could not be copied, and is selected instead.
selected = Selected
optional = (optional)
choose = Choose…
back-to-the-list = Back to the list
join-again = Join again
your-data = Your data
email-updates = Email updates
keep-address-private = Keep this page's address to yourself.
privacy-heading = What we keep, and for how long
get-your-link-again = Get your link again
check-your-email = Check your email
check-your-phone = Check your phone

## The join form.

join-the-list = Join the list
join-title-error = Error: join the list
join-the-line = Join the line
ask-for-seats = Ask for seats
enter-the-draw = Enter the draw
send-the-application = Send the application
already-joined = Already joined?
already-in-line = { $count } already in line
sold-out = Sold out
seats-left =
    { $count ->
        [one] { $count } seat left
       *[other] { $count } seats left
    }
# $seats is "Sold out" or "3 seats left".
seats-and-line = { $seats }, { $waiting } in line
class-sold-out = sold out
class-and-seats = { $class }: { $seats }
sold-out-note = It is sold out, but seats do come back. Join the line, and we'll offer them in turn.
joining-a-group = You are joining your friends' group. If you have to wait, you are all offered seats together.
nothing-more-to-come = There is nothing more to come.
list-opens-on = The list opens on { $instant }.
list-is-closed = The list is closed to new signups.
# A trap for scripts, which no person sees.
leave-this-empty = Leave this empty
ask-email = Email address
ask-phone = Phone number
ask-either = Give an email address, a phone number or both.
ask-name = Name
ask-your-name = Your name
ask-party-size = Party size
ask-applicant = Applicant's name
ask-applicant-hint = If this is for someone else, such as your child.
ask-child = Child's full name
ask-child-hint = Send one form for each child. They can all use the same address.
ask-needs = Accessibility needs
ask-needs-hint = Only the staff who look after you see this.
ask-friends = Friends will sign up separately, and we want to go together
ask-friends-hint = If you have to wait, you get a link to share with them.
ask-twin = Share one draw number with a twin
ask-twin-hint = Tick it on each twin's form, and use the same address for both.
ask-step-free = We need step-free access
no-preference = No preference
tick-all-that-suit = Tick all that suit you.
tick-all-or-none = Tick all that suit you, or none if any will do.
ask-dates = Dates
ask-dates-hint = Tick every date that you could come. You get seats for one: the first that has room.
ask-choice = Your choice
ask-ranked-choice =
    { $rank ->
        [1] First choice
        [2] Second choice
        [3] Third choice
        [4] Fourth choice
       *[5] Fifth choice
    }
ask-ranked-choice-hint = List them in your true order. A lower choice never harms your chance of a higher one.
priority = Priority
none-of-these = None of these
ask-priority-hint = Staff check every claim. It counts once they have.

## The form on another site.

embed-in-line = You're number { $position } in line.
embed-in-the-draw = You're in the draw.
embed-joined = You're in.
embed-check-email = Check your email. Press the button in our message to { $address } to finish.
embed-check-phone = Check your phone. Open the link in our text to { $number } to finish.
embed-thanks = Thanks, we have your details. If you had already joined, your place has not changed.
embed-unreachable = We couldn't reach the list. Check your connection and try again.

## After signing up.

thanks-heading = Thanks, we have your details
thanks-if-joined = If you had already joined, your place has not changed. Use the link that you were given or sent, or ask a member of staff.
received-check-email = Received, check your email
received-check-phone = Received, check your phone
received-busy = We are very busy, so the message may take a while. It will tell you your place once you have one.
provisional-place = Your provisional place
# As large as the page allows, so as short as can be.
position = #{ $position }
# $outcome is draw, late, seat or line. $to is an address or a number.
thanks-by-mail-html =
    Press the button in our message to <strong>{ $to }</strong> to { $outcome ->
        [draw] enter the draw.
        [late] wait behind those who are in the draw.
        [seat] get { a-seat } while there is one free.
       *[line] make this place yours.
    }
thanks-by-text-html =
    Open the link in our text to <strong>{ $to }</strong> to { $outcome ->
        [draw] enter the draw.
        [late] wait behind those who are in the draw.
        [seat] get { a-seat } while there is one free.
       *[line] make this place yours.
    }
thanks-repeat = If you had already joined, you keep the place that you had, and the message has your link.
thanks-few-mails = We send only a few of these in six hours, so if none comes, use an earlier one.
thanks-few-texts = We send only a few of these in a day, so if none comes, use an earlier one.
demo-no-mail = This demo delivers no mail.
demo-no-texts = This demo delivers no texts.
demo-open-mailbox-html = <a href="/mailbox">Open the mailbox</a> to find your confirmation.
not-delivering-mail = This site is not delivering mail yet, so the message will be late. Your signup is saved.
not-delivering-texts = This site is not delivering texts yet, so the message will be late. Your signup is saved.
move-up-while-you-wait = Move up while you wait
wrong-address = Wrong address?
wrong-number = Wrong number?
start-again = Start again

## Confirming.

confirm-heading = Confirm your place
confirm-for-draw = One more click and you're in the draw.
confirm-for-line = One more click and you're on the list. Your place counts from when you signed up.
confirm-name = The name given is { $name }.
confirm-number = We'll text you at { $number }.
confirm-consent = You ticked “{ $wording }” Every message has a link to unsubscribe.
not-me = I didn't ask for this
nothing-to-confirm = There's nothing left to confirm
link-dead-heading = This link no longer works
link-dead-if-confirmed = If you signed up more than once and have confirmed one of those, you are on the list and need do nothing.
link-dead-otherwise = Otherwise, please sign up again.
already-listed-heading = You're already on the list
already-listed = You keep the place that you have, so there is no need to confirm this signup too.

## A lost link.

lost-link-by-either = Enter the address or the number that you joined with, and we'll send you the link to your place.
lost-link-by-mail = Enter the address that you joined with, and we'll email you the link to your place.
send-me-my-link = Send me my link
email-me-my-link = Email me my link
not-on-the-list-yet = Not on the list yet?
join-it = Join it
link-mailed = If that address is on the list, its link is on the way.
link-texted = If that number is on the list, its link is on the way.
link-mail-limit = We send at most three of these in six hours, so look for an earlier one too, and in your spam folder.
link-text-limit = We send at most three of these in six hours, so look for an earlier one too.

## Waiting.

your-place-in-line = Your place in line
waiting-for-the-draw = Waiting for the draw
count-waiting = { $count } waiting
check-again = Check again
leave-the-list = Leave the list
confirm-text-for-draw = Confirm through the link in our text to enter the draw.
confirm-text-for-place = This place is yours once you confirm it, through the link in our text.
confirm-to-wait-behind = Confirm to wait behind those who are in the draw.
confirm-mail-for-draw = Press the button in our confirmation email to enter the draw.
confirm-mail-for-place = This place is yours once you press the button in our confirmation email.
wait-paused = Offers are paused for now. You keep your place.
wait-for-draw = Places will be settled by a draw.
wait-does-not-fit = Some seats are free, but not yet all that you need together. You keep your place.
wait-unreached = We could not reach you about the last opening. You keep your place for the next.
wait-passed = You passed on the last opening, and keep your place for the next.
wait-with-group = There are seats for you, but not yet for your whole group.
wait-too-late = It is now too close to the start for us to offer you anything.
wait-saving-up = The free seats are being saved up for a larger party ahead of you.
wait-for-text = We'll text you as soon as we have { a-seat } for you. This page will show it too.
wait-for-mail = We'll email you as soon as we have { a-seat } for you.
wait-and-look = We cannot message you, so check this page to see when we have { a-seat } for you.
you-are-at = You're #{ $position }.
you-will-be-at = You'll be #{ $position }.
bring-your-friends = Bring your friends along.
friends-joined =
    { $count ->
        [one] { $count } friend has joined
       *[other] { $count } friends have joined
    }
share-link = Your link to share
# Before buttons named Email, WhatsApp and so on.
share-by = Share by
share-by-email = Email
share-invitation = Join me on the list for { $list }
group-heading = Going together
group-alone = Nobody else has joined your group yet. Until someone does, you wait by yourself.
# Both are two or more.
group-standing = { $people } of you are going together, in { $signups } signups. You are offered seats all at once, when the last of you to join has their turn.
group-link = Your group's link
group-link-hint = Anyone who has it can join your group, so send it only to them.

## An offer.

offer-held-until = It's your turn. This is held for you until { $instant }.
# Two or more.
offer-seats = The offer is for { $count } seats, to be taken together.
offer-group = Anyone who was waiting in your group has an offer of their own.
offer-may-decline = If it does not suit you, decline it. You keep your place for the next.
accept = Accept
decline = Decline
declined-heading = You declined
declined-thanks = Thanks for letting us know.
declined-passed-on = Thanks for letting us know. The offer went to the next person.
still-on-the-list = You still have your place on the list.
other-choices-stand = Your other choices still stand.
offer-ended-heading = This offer has ended
offer-not-claimed = It was not claimed in time.
offer-unanswerable = It can no longer be answered.

## Having a place, and leaving.

joined-heading =
    { $preset ->
        [clinic] Your appointment is booked
       *[other] You're in
    }
joined =
    { $preset ->
        [clinic] If you cannot come, please let us know.
       *[other] Your place is confirmed.
    }
give-up =
    { $preset ->
        [clinic] Cancel the appointment
       *[other] Give up my place
    }
leave-heading = Give up your place?
leave-effect = It goes to the next person. If you join again later, you start at the back of the line.
leave-yes = Yes, leave the list
leave-no = No, keep my place
cancel-appointment-heading = Cancel your appointment?
cancel-appointment-effect = It goes to the next patient. For another, you would join the list again.
cancel-appointment-yes = Yes, cancel it
withdraw-heading = Withdraw this choice?
withdraw-effect = Your other choices still stand, but you cannot add this one back yourself.
withdraw-yes = Yes, withdraw it
no-keep-it = No, keep it
finished-heading = All done
finished = Thank you for coming.
expired-heading = Your place has expired
expired = We had no response before the offer lapsed.
cancelled-heading = You're no longer on the list
cancelled = This entry was cancelled.
disqualified-heading = This entry was removed
disqualified = If you think that is a mistake, contact the organiser.
back-of-the-line = If you join again, you start at the back of the line.

## At a restaurant's door, where a host calls each party.

wait-if-you-join = The wait if you join now
no-estimate = There is no estimate of the wait yet.
party-between = { $least } or { $most } people
party-from = { $least } or more
minutes-up-to = up to { $most } minutes
minutes-between = { $least } to { $most } minutes
brief-minutes-up-to = up to { $most } min
brief-minutes-between = { $least } to { $most } min
# $wait is "up to 10 minutes" or "10 to 25 minutes".
your-estimate = Parties like yours usually wait { $wait } from here.
no-estimate-for-you = We have no estimate of your wait yet.
# The number by which a party is called.
ticket = Ticket { $number }
come-to-the-stand = Please come to the host stand. We'll hold it until { $time }.
cannot-make-it = We can't make it
seated-heading = You're seated
seated = Thank you for waiting. Enjoy your visit.
line-closed-heading = The line has closed
line-closed = We're sorry that your turn did not come.
missed-heading = We missed you
missed = We called, and could not find you. If you are here, please speak to the host.
board-title = The line
board-ready = Ready: please come to the stand
board-none-called = Nobody is being called right now.
board-waiting = Waiting
board-none-waiting = Nobody is waiting.
board-more = and { $count } more
board-scan = Scan to join
poster-heading = Scan to join the line for { $seat }
poster-code = A QR code for { $address }
poster-lead = Point your phone's camera here. You can watch your place from anywhere, with no app.

## An application to schools, with ranked choices.

you-have-an-offer = You have an offer
application-offer = Answer it below before its deadline.
application-placed-heading = You have a place
application-placed-and-waiting = You are still in line for your higher choices, and we'll write if one comes free.
application-placed = There is nothing more to do.
application-unconfirmed-heading = Not confirmed yet
application-unconfirmed = Your application counts once you confirm it, with the link in our message.
application-received-heading = Application received
application-late = It came too late for the draw. You get a position once that has been made.
application-in-draw = Places are settled by a draw, so applying early gives no advantage.
application-waiting-heading = On the waiting list
application-waiting = We'll write as soon as one of your choices has a place.
choice-offered = Offered. It is held until { $instant }.
choice-accepted = Accepted. This place is yours.
choice-set-aside = Set aside while you have a higher choice.
choice-after-draw = After the draw.
choice-in-draw = In the draw.
choice-in-line = { in-line-at }.
accepting-keeps = If you accept, you stay in line for { $choices }.
accepting-gives-up = Accepting gives up the place at { $choices }.
withdraw = Withdraw
withdraw-from = Withdraw from { $choice }
see-all-choices = See all your choices
claim-unchecked = { $claim }: staff have yet to check this. It counts once they have.
claim-verified = { $claim }: verified.
claim-rejected = { $claim }: staff could not verify this, so it does not count.
your-reference = Your reference is { $reference }.

## A draw: a lottery that anyone can check. Its seed is fixed beforehand, and its commitment and digest are hashes.

draw-heading = The draw
check-the-draw = How to check the draw
lottery-name = Lottery
lottery-method = Everyone draws a number, and the line goes by tier and then by that number.
ranked-lottery-name = Lottery with ranked choices
ranked-lottery-method = Everyone draws a number, and is offered the highest of their choices that their tier and number allow. Ranking choices in the order you really want them never does harm.
draft-name = Draft
draft-method = Students draw a number and, tier by tier, take turns to get the best section left in their ranked carts. Each round runs in the reverse order of the one before.
draw-made = The draw was made on { $instant }.
draw-set-aside = The organiser has set this draw aside, and the line moves without it.
draw-closes = Entries to the draw close on { $instant }.
draw-open = Entries to the draw are open.
draw-closed = Entries are closed, and the draw has yet to be made.
draw-running = The draw is being made.
draw-newcomer-late = Entries to the draw have closed. You can still join, and go after those who are in it.
draw-newcomer-deadline = Places go by a draw. To be in it, sign up and confirm by { $instant }.
draw-newcomer = Places go by a draw, so signing up early gives no advantage.
draw-your-number = You drew number { $number }. In the draw's public record you are { $pseudonym }.
draw-your-pseudonym = In its public record you will be { $pseudonym }.
draw-came-late = This entry came after closing, so it goes after those that are in the draw.
draw-not-in-line = This entry was not in line at closing, so it goes after those that are in the draw.
draw-confirmed-by = Entries that were confirmed by { $instant } are in the draw.
draw-tiers = The tiers are, in order: { $tiers }, and then everyone else.
draw-download = Download the record
draw-names-nobody = It names nobody. Your own page shows the pseudonym that stands for you.
draw-step-sealed = 1. A secret seed is sealed
draw-committed = On { $instant } the organiser committed to the seed from which every number is drawn. No other seed matches this commitment.
draw-commitment = Commitment
draw-public-source = Public value to be mixed in
draw-no-public-value = No public value is mixed in. You can check that the result follows from the seed, but someone with access to the server could have worked it out in advance.
draw-step-frozen = 2. The entrants are frozen
draw-closed-on = Entries closed on { $instant }. Any change to who is in the draw, their tiers, weights and choices, or the seats on offer, would change this digest.
draw-entrants = Entrants
draw-digest = Digest
draw-keep-a-copy = To check the draw later, keep a copy of this page now.
draw-digest-later = When entries close, a digest of all of them appears here.
draw-step-revealed = 3. The seed is revealed
draw-seed = Seed
draw-public-value = Public value
draw-withheld-label = Won, but not given
draw-withheld = { $count }, to people who had left or no longer qualified. These went to the line.
draw-replay = Anyone can replay the draw from the record, on their own computer:
draw-replay-hint-html = If you kept the commitment and the digest from before the draw, add them with <code>--commitment</code> and <code>--digest</code>.
draw-seed-later = Once the draw is made, the seed and a record that anyone can check appear here.

## Optional mail.

unsubscribe-heading = Unsubscribe from updates?
unsubscribed-heading = You're unsubscribed
unsubscribe-terms = You keep your place, and we will still write when we have { a-seat } for you.
unsubscribe = Unsubscribe
resubscribe = Send me updates again

## A guest's own data. $scope is signup (not confirmed), entry, visit (to a restaurant), person or student.

data-choices = You can take a copy of what this list holds about you, or have it erased.
data-only-signup = This signup is not confirmed, so this covers nothing else.
data-only-entry = We never confirmed your contact details, so this covers only this entry. For anything else, ask the organiser.
data-only-visit = We never confirmed your contact details, so this covers only this visit. For anything else, ask the staff.
download-my-data = Download my data
erase-my-data = Erase my data
back-to-my-status = Back to my status
erase-heading =
    { $scope ->
        [signup] Erase this signup?
        [entry] Erase this entry?
        [visit] Erase this visit?
        [student] Erase your entries?
       *[person] Erase your data?
    }
erase-what-goes =
    { $scope ->
        [signup] The contact details, answers and notes in this signup are deleted, and its links stop working.
        [entry] The contact details, answers and notes for this entry are deleted, and its links stop working.
        [visit] The contact details, answers and notes for this visit are deleted, and its links stop working.
        [student] The answers and notes in all of your entries are deleted, and your links stop working.
       *[person] Your contact details, your answers and any notes about you are deleted, and your links stop working.
    } This cannot be undone.
erase-what-is-counted = We keep that someone asked for what you did, when, by which link, and what came of it. Nothing in that says who.
erase-gives-up =
    { $places ->
        [1] You also give up your place, which goes to the next person.
       *[other] You also give up all { $places } of your places, which go to the next people.
    }
erase-keeps-record = Your student record, with your name and contact details, is the registrar's and stays. Ask them about it.
erase-keeps-others =
    { $others ->
        [signups] Any other signup of yours keeps its own contact details and answers.
        [entries] Any other entry of yours keeps its own contact details and answers.
        [visits] Any other visit of yours keeps its own contact details and answers.
        [applications] Any application for someone else, or with other contact details, keeps its own contact details and answers.
        [addresses] Any entry with another address or number keeps its own contact details and answers.
       *[names] Any entry with another name, address or number keeps its own contact details and answers.
    }
erase-ask-organiser = Erase it from its own link, or ask the organiser to erase everything with your address or number.
erase-ask-staff = Erase it from its own link, or ask the staff to erase everything with your address or number.
erase-yes = Yes, erase my data
erased-heading =
    { $scope ->
        [signup] That signup is deleted
        [entry] This entry is erased
        [visit] This visit is erased
        [student] Your entries are erased
       *[person] Your data is erased
    }
erased = Its links no longer work. If you join again, you start at the back of the line.

## What a list keeps, and why.

privacy-what = What we hold, and why
privacy-how-long = How long we hold it
privacy-what-stays = What stays, without your name
privacy-choices = Your choices
privacy-own-data = You can download or erase your data at any time: open your status page and choose “{ your-data }”.
privacy-lost-link-html = If you have lost its link, you can <a href="link">get it again</a>.
privacy-consent = We write about your place and your offers. Any other news needs your consent.
privacy-ask-registrar = Ask the registrar for a copy of your data, or to have it erased.
privacy-no-purpose = The organiser has not said why this is asked.
privacy-seen-by-hosts = Sensitive: seen only by the staff who look after you, and those who run the list.
privacy-seen-by-managers = Sensitive: seen only by those who run the list.
privacy-if-address-unconfirmed = If you never confirm your address
privacy-if-number-unconfirmed = If you never confirm your number
privacy-while-waiting = While you wait, or have an offer to answer
privacy-if-ended = If you leave, decline or are removed, or your place expires
privacy-if-joined = If you get a place
# $period is "60 days" or the like.
privacy-after-signup = { $period } after you signed up.
privacy-after-ending = { $period } after that.
privacy-after-joining = { $period } after you got it, or after it began or was finished if that is later.
privacy-while-it-lasts = For as long as that lasts.
privacy-until-erased = Until you, or the organiser, erase it.
datum-email-purpose = To send you your links, and to tell you when it is your turn.
datum-phone-purpose = To reach you when it is your turn.
datum-name-purpose = So that staff know who you are.
datum-applicant-purpose = To tell apart people who share an address.
datum-needs-purpose = So that the staff who look after you can meet them.
datum-application = Your application's reference, and any priority that you claim
datum-application-purpose = So that staff can check the claim.
datum-record = Student record
datum-record-purpose = To decide which courses you may take, and when.
datum-consent = Your consent
datum-consent-purpose = To show what you agreed to, and when.
datum-ip-hash = A scrambled form of your network address
datum-ip-hash-purpose = To notice abuse of the form.
datum-notes = Notes by staff
datum-notes-purpose = To explain changes to your entry.
datum-language = Your language
datum-language-purpose = To write to you in it.
datum-request = What you asked for, and what came of it
datum-request-purpose = To keep the line fair, and to count demand.
datum-source = Where you came from
datum-source-purpose = To learn which links and campaigns bring people here.
datum-opt-out = A scrambled form of your number, if you text STOP
datum-opt-out-purpose = So that we send you no more texts, until you text START.

ask-texts = Send me texts about my place at { $list }
# What carriers in the United States require. STOP and HELP stay in English.
ask-texts-hint = Message frequency varies. Message and data rates may apply. Reply STOP to opt out, or HELP for help.
change-request = Change my request
change-keeps-place = You keep your place.
change-keeps-choices = Each choice that you keep stays where it is in line. A new one joins the back of its line.
save-changes = Save changes
changes-saved = Your changes are saved
wait-for-earlier = Wait for an earlier time
earlier-effect = You keep your booking unless you accept an earlier one.
also-waiting = See what else I am waiting for
booking-kept = Meanwhile you keep: { $booking }
booking-given-up = Accepting gives up: { $booking }
see-my-booking = See my booking
decline-heading = Decline this offer?
decline-keeps-place = It goes to someone else. You keep your place for the next.
decline-ends-place = It goes to someone else, and you lose your place in this line. You cannot take that back.
decline-yes = Yes, decline it
offer-shared-until = This is being offered to several people until { $instant }. The first to accept gets it, and the rest keep their places.
offer-taken = It has gone to someone else.
newer-offer = You have another offer.
see-newer-offer = See the new offer
replaced-heading = This has been replaced
replaced = It ended when something else of yours took its place.
wait-ended-heading = Your wait has ended
wait-ended = What you were waiting for has begun or closed, so we can no longer offer it.
list-ended = This list has ended, and makes no more offers.
appointment-passed = The time of this appointment has come
address-bounced = Our mail to you came back undelivered. Please get in touch to correct your address. You keep your place.
rewards = Rewards
count-friends =
    { $count ->
        [one] { $count } friend
       *[other] { $count } friends
    }
reward-earned = Earned
leaderboard = Top referrers
leaderboard-anonymous = Anonymous
leaderboard-empty = Nobody has brought a friend yet.
ask-leaderboard = Show my name on the public leaderboard

draws-heading = Draws
all-draws = All draws on this list
draw-made-at-opening = The draw will be made on { $instant }, among all who have entered by then.
draw-committed-for-window = The seed for this opening is fixed, and this is its fingerprint. Keep a copy to check the draft with afterwards.
draw-record-for-entrants = So few took part that only they can download the record, once they are signed in.

draw-of-round = { $method }, round { $number }
draw-later-round = That was in round { $number }, which goes behind the earlier rounds.
draw-on-hold = Registration is on hold. This draw will be made when its time has come and registration goes ahead.
