### A university student's pages. A "section" is one class of a course, a "cart" holds the sections that a student means
### to take, the "line" is a section's waiting list, and the "roster" is the registrar's list of students.

## Every page.

tabs = Enrollment
tab-courses = Courses
tab-cart = Cart
tab-schedule = Schedule
find-courses = Find courses
find-more-courses = Find more courses
your-schedule = Your schedule
nothing-was-changed = Nothing was changed
front-page = Find your courses and fill your cart now, then enroll with one click when your registration opens.
registration-closed = Registration is closed. Your courses and your places in line stay as they are.
registration-unset = Registration is not open yet, and the registrar has not set a date. You can find courses and fill your cart now.
your-registration-unset = Your registration is not open yet, and the registrar has not set a date for you. You can fill your cart now.
# A countdown follows it, as one of the next two. $clock is like 03:20:00, and $days like "2 days".
registration-opens = Your registration opens
countdown = in { $clock }
countdown-with-days = in { $days }, { $clock }
registration-open = Your registration is open
counts-may-be-old = Seat counts may be a few seconds old. The answer you get when you enroll is exact.

## Signing in and out.

sign-in-by-mail = Enter the address that the registrar has for you, and we'll email you a link. There is no password.
email-me-a-link = Email me a link
sign-in-link-sent = If that address is on the roster, a link that signs you in is on its way.
sign-in-link-terms = It works once, within half an hour. We send at most three in that time, so look for an earlier one too, and in your spam folder.
open-demo-mailbox = Open the demo's mailbox
use-another-address = Use another address
finish-signing-in = Finish signing in
signing-in-as = You're signing in as { $who }. You'll stay signed in on this device for seven days, or until you sign out.
sign-in-link-lapsed-heading = That link has lapsed
sign-in-link-lapsed = A sign-in link works for half an hour, and only if all of it was copied.
sign-in-link-used-heading = That link has been used
sign-in-link-used = A sign-in link works only once.
sign-in-link-outdated-heading = That link no longer works
sign-in-link-outdated = You've signed in or out since it was sent.
still-signed-in = You're still signed in on this device.
go-on = Continue
get-a-new-link = Get a new link
shared-address-heading = We can't tell who you are
shared-address = The roster has this email address for more than one student, so it signs nobody in.
shared-address-remedy = Ask the registrar's office to give each of you an address of your own.
use-university-account = Use your university account.
stay-signed-in = You'll stay signed in on this device for seven days, so you can do this well before enrollment opens.
continue-to-sign-in = Continue to sign in
try-again = Try again
sign-in-lapsed-heading = Please start again
sign-in-lapsed = That sign-in took too long, was already used, or began in another browser.
allow-cookies = If this keeps happening, allow cookies for this site.
sign-in-declined-heading = You're not signed in
sign-in-declined = The sign-in was cancelled, or your university did not allow it.
sign-in-unavailable-heading = We can't reach your university's sign-in
sign-in-unavailable = Your courses and your places in line are safe. Try again in a minute.
not-asked-heading = Your university didn't ask who you are
not-asked = It still has this browser signed in from before, perhaps as someone else.
not-asked-remedy = Sign out of your university account, or use a private window, and then try again.
sign-in-refused-heading = We couldn't confirm who you are
# $fault is in English, for the help desk: "the ID token has expired".
sign-in-refused = If this happens again, tell your help desk that { $fault }.
not-on-roster-heading = You're not on the roster
not-on-roster = You signed in as { $account }, but that account is not on the roster for { $list }.
not-on-roster-remedy = If it should be, ask the registrar's office to add it.
use-another-account = Use another account
sign-out-everywhere = Sign out on every device
signed-out-heading = Signed out
signed-out-everywhere = You're signed out on every device.
signed-out-already = You were already signed out on this device. To sign out of the others, sign in first.
signed-out-here = You're signed out on this device.
signed-out-unrecorded = This browser is signed out, but we couldn't record that just now, so any copy of your sign-in still works. To end them all, sign in later and choose “{ sign-out-everywhere }”.
courses-stay = Your courses and your places in line stay as they are.
sign-out-at-university = On a shared computer, sign out of your university account too, since other sites use it.
sign-out-there-too = Sign out there too
sign-in-again = Sign in again

## The catalog.

search-label = Course, title or instructor
search = Search
filters = Days, times and open seats
only-these-days = Only on these days
not-before = Not before
done-by = Done by
any-time = Any time
only-with-seats = Only sections with seats
sections-found =
    { $count ->
        [0] No sections found
        [one] { $count } section
       *[other] { $count } sections
    }
sections-found-and-more = { $count } sections, and more
catalog-empty-heading = The catalog is not ready yet
catalog-empty = Courses will appear here once the registrar has added them.
nothing-matches = Nothing matches
try-fewer-words = Try fewer words.
try-fewer-words-or-times = Try fewer words, or other days and times.
show-every-course = Show every course
more-results = More results
previous-page = Previous
next-page = Next
search-busy = We're very busy. Trying again…
# A short button. A screen reader hears the section's name after it.
add = Add

## A section.

section-named = Section { $name }
no-set-time = No set time
dates-between = { $from } to { $until }
dates-from = from { $from }
dates-until = until { $until }
credits-between = { $least } to { $most } credits
section-cancelled = Cancelled
# It has no limit on seats.
section-open = Open
section-full = Full
# Seats that only some students may take.
section-reserved = { $count } reserved
# $seats is "Full" or "3 reserved".
section-with-line = { $seats }, { $waiting } waiting
about-this-section = About this section
other-sections = Other sections
enroll-or-add = Enroll or add to cart
fact-seats = Seats
seats-taken = { $taken } of { $capacity } taken
fact-line = Line
nobody-waiting = Nobody waiting
fact-reserved = Reserved
reserved-left = { $left } of { $seats } left for { $group }
reserved-left-until = { $left } of { $seats } left for { $group }, until { $instant }
fact-prerequisites = Prerequisites
fact-corequisites = Take together with
fact-bundle = Also needs
# $component is the registrar's word, such as "lab".
a-section-of = A { $component } section
fact-cross-listed = Also listed as
fact-restricted = Only for
fact-permission = Permission
permission-needed = Needed before you can enroll
fact-add-by = Add by
fact-drop-by = Drop by
fact-code = Code

## Enrolling.

refused-title = Refused: { $section }
with-which-section = With which { $component } section?
with-which-main-section = With which main section?
# No section is chosen.
none = None
credits-label = Credits, from { $least } to { $most }
change-credits = Change credits
see-schedule = See schedule
# To give up a seat in a section.
drop = Drop
# A line.
leave = Leave
# $section is the one that would be given up.
swap-it-for = Swap it for { $section }?
or-decide-later = Or decide later
wait-if-full = Wait if full
wait-if-full-hint = You join the line, and get the seat when your turn comes.
backup-label = Backup section for your cart
add-to-cart = Add to cart
update-cart = Update cart
enroll-now = Enroll now
swap-for-something = Swap it for something you have
give-up-label = Give up
give-up-hint = You lose it only at the moment when the new seat is yours.
swap = Swap
swap-if-i-get-in = Swap me if I get in
standing-in-line = You're #{ $position } in line
standing-draw = You're waiting for the draw
standing-enrolled = You're enrolled
standing-offered = A seat is on offer to you

## The cart.

your-cart = Your cart
change = Change
remove = Remove
backup-is = Backup: { $section }
# $credits is a phrase: "3 credits".
for-credits = For { $credits }
cart-empty-heading = Nothing here yet
cart-empty = Add sections before your registration opens. We check them for clashes and prerequisites, and you enroll in all of them with one click.
rank-your-cart = Rank your cart
if-refused = If something is refused
enroll-in-the-rest = Enroll me in the rest
all-or-nothing = All or nothing: change nothing
submit-cart = Submit cart
cart-holds-no-seats = A cart holds no seats. These checks use counts that may be a few seconds old; the answer you get when you submit is exact.
cart-not-yet = Not yet
cart-done = All done
cart-partly-done = Partly done. The rest is still in your cart.
cart-was-empty = Your cart was already empty
would-be-refused = Would be refused
would-enroll = Ready
would-wait = Full: you'd be in line
would-wait-at = Full: you'd be #{ $position } in line
would-get-backup = You'd get your backup, { $section }
would-get-backup-and-wait = You'd get your backup, { $section }, and be in line to swap
would-get-backup-and-wait-at = You'd get your backup, { $section }, and be #{ $position } in line to swap
# $outcome is one of the messages above that speak of a line.
would-be-passed-over = { $outcome }, but would be passed over when a seat opens
not-enrolled = Not enrolled
enrolled = Enrolled
you-wait = You're in line
got-backup = Enrolled in your backup, { $section }
got-backup-and-wait = Enrolled in your backup, { $section }, and are in line to swap
got-backup-and-wait-at = Enrolled in your backup, { $section }, and are #{ $position } in line to swap
will-be-passed-over = { $outcome }, but will be passed over when a seat opens

## The schedule.

# $limit is a phrase: "18 credits".
credits-of-limit = { $taken } of { $limit }
# A hold is a block on registration, such as for unpaid fees.
you-have-a-hold = You have a hold: { $holds }.
hold-effect = You cannot enroll until it is cleared.
seat-held-heading = We're holding a seat for you
seat-held-until = It is held until { $instant }.
your-places-in-line = Your places in line
passed-over = You keep your place, but are passed over for now.
keep-until-swapped = You keep { $section } until this seat is yours.
leave-the-line = Leave the line
your-week = Your week
timetable-label = A timetable of the sections listed below
no-courses-heading = No courses yet
no-courses = What you enroll in will show here, on a timetable of your week.
taken-for = Taken for { $credits }
add-to-calendar = Add to calendar
email-my-schedule = Email me my schedule
schedule-mailed = Your schedule is on its way to { $address }.
news-left = You have left { $section }.
news-in-line = You're #{ $position } in line for { $section }.
news-draw = You're waiting for the draw for { $section }.
news-enrolled = You're enrolled in { $section }.
line-paused = The line is paused for now. You keep your place.
line-by-hand = The registrar gives out these seats by hand.
line-reserved = The free seats are reserved for other students. You keep your place for the next open one.
line-does-not-fit = Some of these sections have room, but not yet all of them.
line-with-group = You get a seat when there is one for each of your group.
line-too-late = This has already begun.
line-saving-up = The free seats are being saved for someone ahead of you.
line-no-match = No section that you can take has a seat yet.
line-better-choice = You have a seat that you ranked higher.
line-full = We'll email you as soon as a seat is yours.

## Dropping a section, or leaving its line.

leave-line-question = Leave the line for { $section }?
leave-line-effect = You're #{ $position }. If you join again, you start at the back.
leave-draw-effect = You would no longer be in its draw.
drop-question = Drop { $section }?
drop-effect =
    { $waiting ->
        [0] Anyone can then take your seat.
        [one] With { $waiting } student in line, your seat will be taken at once.
       *[other] With { $waiting } students in line, your seat will be taken at once.
    }
cannot-drop = It cannot be dropped
keep-it = Keep it

## The draft: a lottery in which students take turns to pick from their ranked carts.

draft-heading = The draft
draft-rank-by = Seats go by a draft. Rank your cart by { $instant }.
draft-rank = Seats go by a draft. Rank your cart before it closes.
draft-ranking-closed = Ranking has closed, and changes to your cart no longer count. If it had sections then, we'll email you what you get.
draft-made = The draft was made on { $instant }.
draft-closes = Entries to the draft close on { $instant }.
draft-open = Entries to the draft are open.
draft-closed = Entries are closed, and the draft has yet to be made.
draft-running = The draft is being made.
draft-your-tier = You are in tier { $tier } of { $tiers }.
draft-your-number = You drew number { $number }
draft-on-offer = On offer to you
draft-nothing-won = You have no seat and no place in line from the draft.
draft-rest-in-cart-html = What the rules did not allow beside these is still in <a href="cart">your cart</a>.
draft-absent-heading = You were not in the draft
draft-absent = Your cart was empty when ranking closed. You can enroll in whatever is left.
draft-how = Put what you want most at the top. At each of your turns you get the highest section that has a seat and fits your schedule. You join the line for any that was full. Ranking early gives no advantage.
draft-frozen = Your cart was taken as it stood at closing. Changes to it since then do not count in the draft.
draft-doubt = If you get everything above it, this would be passed over
move-up = Move up
move-down = Move down
draft-empty-heading = Nothing to rank yet
draft-empty = Add the sections that you want to your cart, with a few to spare.
draft-saved = Your order is saved as you go.
draft-pseudonym-html = In the public record your pseudonym is <code>{ $pseudonym }</code>.
check-the-draft = How to check the draft

## While the server is overloaded.

busy-unknown = We can't tell yet whether that went through. Asking again finds out, and never does it twice.
busy-unchanged = Nothing has been changed yet. Asking again is safe, and never does it twice.
busy-not-shown = This page could not be shown just now.
# $wait is like "4 seconds".
busy-retrying = Keep this page open. We'll try again for you in about { $wait }.
try-again-now = Try again now

# To "enter" a cart is to put it into the draft that is made as the student's registration opens.
enter-cart = Enter my cart
enter-cart-why = Enter your cart now, and you need not be online when registration opens. Entered carts are drafted first, in an order that is drawn by lot. Entering early gives no advantage.
cart-not-entered = Your cart is not entered yet
cart-entered = Your cart is entered
cart-entered-for = It will be drafted as it stands on { $instant }, and we'll email you what you get. You can change it until then.
cart-entered-delayed = The registrar has put the opening on hold. Entered carts will be drafted first when it goes ahead, and we'll email you what you get.
withdraw-cart = Withdraw my cart
opening-under-way = The entered carts are being drafted. This page will show what you got in a moment.
see-draft-result = See what you got in the draft, and why
draft-wish-won = You got this
draft-wish-missed = You did not get this
miss-full = Earlier turns had taken all the seats that were open to you.
miss-full-and-queued = Earlier turns had taken all the seats that were open to you, so you were put in its line.
miss-full-and-no-line = Earlier turns had taken all the seats that were open to you. You were not put in its line, because of the lines that you were already in or the sections that you got.
miss-rival = You had already got { $other }, which you ranked higher.
miss-clash = It meets at the same time as { $other }, which you ranked higher and got.
miss-companion = It must be taken with a section that you did not get.
miss-credits = With what you ranked higher and got, it would have taken you over your credit limit.
miss-backup = You got your backup, { $backup }.
mail-draft-number = You drew number { $number }.
mail-draft-miss = You did not get { $section }. { $why }
in-turn-heading = You are in line
in-turn = We have your request, and it keeps its turn. Reloading this page or losing your connection costs you nothing.
in-turn-ahead = Requests ahead of yours: about { $count }
in-turn-waiting = The answer will appear here as soon as it is ready.
check-now = Check now
