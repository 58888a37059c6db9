### Why something was not done. $pool is a section, a ticket class, a table or the like, by its name.

## By the rules.

refused-opens-later = { $list } opens on { $instant }.
refused-no-opening = { $list } is not open yet. The registrar has not set a time to begin.
refused-list-closed = { $list } is not taking new entries.
refused-sign-in-only = This list takes only people who are signed in.
refused-draft-pending = Seats are being given out by a draft. Put sections in your cart and rank them there.
refused-ranking-closed = Ranking has closed.
# A hold is a block on a student's registration, such as for unpaid fees.
refused-hold = A hold must be cleared first: { $holds }.
refused-withdrawn = This student has been withdrawn, and must be put back on the roster first.
refused-too-many-messages = That address or number has been sent a lot of messages lately. Try again in a few hours.
refused-too-many-schedules = A schedule can be mailed { $most } times an hour. Try again later.
refused-cancelled = { $pool } has been cancelled.
refused-begun = { $pool } has already begun.
refused-add-deadline = The deadline to add { $pool } was { $instant }.
refused-drop-deadline = The deadline to drop { $pool } was { $instant }.
refused-restricted = { $pool } is only for students in { $groups }.
refused-permission = { $pool } needs permission.
refused-prerequisite = { $pool } needs { $courses } first.
refused-corequisite = { $pool } must be taken together with { $courses }.
# $component is the registrar's word, such as "lab".
refused-bundle = { $pool } must be taken together with one of its { $component } sections.
refused-clash = { $pool } clashes with { $other } on { $day } at { $time }.
refused-second-section = { $pool } is a second section of the same course. Choose one.
refused-schedule-has-seat = This schedule already has a seat in { $what }. Swap it, or give it up first.
refused-schedule-has-place = This schedule already has a place in line for { $what }. Swap it, or give it up first.
refused-person-has-seat = This person already has a seat in { $what }. Swap it, or give it up first.
refused-person-has-place = This person already has a place in line for { $what }. Swap it, or give it up first.
refused-credit-limit = That would make { $total } credits, and the limit is { $limit }.
refused-line-limit = The limit on lines is { $limit } at a time. Leave one to join another.
refused-outranked = A place is held in { $pool }, which is a higher choice.
refused-party-size = { $pool } does not seat a party of { $size }.
refused-group-full = A group can have at most { $most } entries in line.
refused-too-few-seats = There are not enough free seats. You can join the line instead.
refused-full = { $pool } is full. You can join the line instead.
refused-all-full = { $pools } are full. You can join the line instead.
refused-reserved = The seats left in { $pool } are reserved for { $groups }. You can join the line instead.
offer-gone = This offer has ended, and can no longer be answered.
refused-otherwise = That can no longer be done, because something has changed. Go back and reload the page.

## A field of a form. $label is the field's label.

flaw-tick-one = Tick at least one.
flaw-choose-one = Choose one.
flaw-unanswered = Answer this question.
flaw-no-email = Enter your email address.
flaw-no-phone = Enter your phone number.
flaw-no-name = Enter your name.
flaw-no-party-size = Enter your party size.
flaw-no-applicant = Enter the applicant's name.
flaw-no-child = Enter the child's full name.
flaw-email = Enter an email address, like name@example.com.
flaw-phone = Enter a phone number of 7 to 15 digits, like +1 415 555 0123.
# The examples must stay as they are, since that is how they have to be typed.
flaw-number = Enter a number, like 12 or 2.5.
flaw-date = Enter a date, like 2027-01-31.
flaw-not-on-offer = That is no longer on offer. Choose again.
# In place of a label that staff wrote, which may be a whole question.
your-answer = Your answer
flaw-too-long = { $label } must be at most { $most } characters.
flaw-control-characters = { $label } must not contain line breaks or control characters.
flaw-out-of-range = { $label } must be between { $least } and { $most }.
flaw-repeated = { $label } must differ from the choices before it.
flaw-party-too-large = Party size cannot be { $size }, as we have nothing that seats that many.
flaw-not-together = This cannot be had together with the rest of what you asked for, for a party of this size.
flaw-not-of = This does not match the choice of { $choice }.
flaw-several = This must be just one, as the list is very long.
flaw-cart-full = A cart holds at most { $most } sections.
flaw-no-more-texts = Email address is needed, because we cannot send any more texts today.
flaw-otherwise = Something that was sent cannot be used. Check it, and try again.

## A page that stands in for another.

not-found-heading = We can't find that page
not-found = If you followed a link from an email, check that all of it was copied. You can also ask for your link again on the page where you joined.
forbidden-heading = That isn't allowed
too-fast-heading = Please wait a moment
busy-heading = We're very busy
failed-heading = That didn't work
too-fast = There have been a lot of requests like this one, so it was not taken. Anything sent earlier still stands.
try-again-shortly = Try again in a few seconds.
try-again-in-minutes =
    { $count ->
        [1] Try again in a minute.
       *[other] Try again in { $count } minutes.
    }
try-again-in-hours = Try again in { $count } hours.
overloaded = The server is very busy, and nothing was changed. Try again in a moment.
unavailable = The server cannot do this right now, and nothing was changed. Try again in a moment.
outcome-unknown = This may or may not have gone through. Send the very same request again to find out.
internal = Something went wrong on our side, and is in the server's log. A change may or may not have gone through.
origin-not-allowed = This form is on a site that the list does not take signups from, so nothing was changed. Join on the list's own page.
challenge-failed = We could not tell that you are a person. Complete the check, which needs JavaScript, and send the form again.
failed-otherwise = That could not be done. Go back, reload the page, and try again.

refused-line-full = The line is full, so nobody else can wait for this now.
refused-no-room-to-grow = There is no room for a party of { $size }. You keep what you have.
refused-seat-not-as-wanted = The place that you hold does not match that. Give it up first, or ask for a swap.
refused-choices-closed = Entries to the draw have closed, so choices can no longer be changed.
refused-choices-hold-seats = Choices cannot be changed while one of them has an offer or a place.
refused-request-frozen = Entries to the draw have closed, so this cannot be changed until the draw is made.
refused-archived = This list has ended, and nothing on it can be changed.
flaw-texts-needed = Tick this so that we can text you the link that confirms your place.

refused-opening-pending = The carts that were entered for the opening go first, and have yet to be drafted.
refused-already-open = Your registration has opened, so there is no draft left to enter. Submit your cart instead.
refused-no-fair-opening = This term takes no carts beforehand. Submit yours once your registration opens.
refused-empty-cart = Your cart is empty. Add a section before you enter it.

refused-linked = { $pool } must be taken together with { $sections }.
refused-repeat = { $pool } is a course that has already been passed.
refused-other-on-offer = A seat in { $pool } is on offer in its place. Answer that first.
refused-nothing-to-ask = There is nothing here to ask for, or it has been asked already.
refused-too-many-petitions = The limit on requests in one term is { $most }. Contact the registrar.
refused-petition-answered = That request has already been answered or withdrawn.
refused-wrong-code = That code does not work for this section. It may be mistyped, or already used.
refused-no-codes = In this term, instructors do not give permission codes.
# $grade is a letter, such as C+.
course-with-grade = { $course } with at least { $grade }
# It stands among courses: "needs CS 101 or permission first".
permission-in-requirement = permission
