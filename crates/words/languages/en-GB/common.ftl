### What pages, mail and texts have in common.
### $preset is one of launch, event, restaurant, clinic, admissions and term.

# This language, in itself.
language-name = English (UK)
# Between the parts of a label: "Stalls, Premium".
comma = { ", " }

## Dates and times. Each argument is already written for the language, and $zone is an abbreviation such as EST.

instant = { $date } at { $time } { $zone }
# As short as will do, for a text.
brief-instant = { $date } { $time } { $zone }
time-in-zone = { $time } { $zone }
times-are-in = Times are in { $zone }.
# A class: "Mon Wed 10:00–10:50".
meeting-time = { $days } { $start }–{ $end }
meeting-in-room = { $meeting } in { $room }
# Between the days of a class.
day-separator = { " " }
years =
    { $count ->
        [one] { $count } year
       *[other] { $count } years
    }
days =
    { $count ->
        [one] { $count } day
       *[other] { $count } days
    }
hours =
    { $count ->
        [one] { $count } hour
       *[other] { $count } hours
    }
minutes =
    { $count ->
        [one] { $count } minute
       *[other] { $count } minutes
    }
seconds =
    { $count ->
        [one] { $count } second
       *[other] { $count } seconds
    }

## What people wait for.

# As the object of "we have … for you". Another message may use it, or choose by $preset itself.
a-seat =
    { $preset ->
        [launch] an invite
        [restaurant] a table
        [clinic] an appointment
        [admissions] a place
       *[other] a seat
    }
offer-heading =
    { $preset ->
        [launch] You're invited
        [restaurant] Your table is ready
       *[other] We're holding { a-seat } for you
    }
party-of = Party of { $size }
# A family's ranked choice of school.
choice-rank =
    { NUMBER($rank, type: "ordinal") ->
        [one] { $rank }st choice
        [two] { $rank }nd choice
        [few] { $rank }rd choice
       *[other] { $rank }th choice
    }
ranked-choice = { choice-rank }: { $choice }
# A position in the line.
in-line-at = #{ $position } in line
referral-goal =
    { $friends ->
        [one] Refer { $friends } friend to reach #{ $position }.
       *[other] Refer { $friends } friends to reach #{ $position }.
    }
referral-terms =
    { $places ->
        [one] Each friend who joins and confirms moves you up as many as { $places } place.
       *[other] Each friend who joins and confirms moves you up as many as { $places } places.
    }
credits =
    { $count ->
        [one] { $count } credit
       *[other] { $count } credits
    }
yes = Yes
no = No

## What a guest may want, as the label of a question.

want-ticket-class = Ticket class
want-seat-category = Seat category
want-seating-area = Seating area
want-appointment-type = Appointment type
# Of a school year.
want-term = Term
want-program = Programme
# A year at school.
want-grade = Grade
want-day = Days
want-time-of-day = Times of day
want-date = Date
want-accessible = Step-free access
not-accessible = Not accessible
# $feature is staff's own word.
without-feature = Not { $feature }
grade-named = Grade { $grade }
morning = Morning
afternoon = Afternoon
evening = Evening

## What a new list begins with, until staff write their own.

stock-consent = Email me news about the launch as well.
stock-sibling = Sibling of a pupil
stock-staff-child = Child of staff
stock-legacy = Child of a former pupil

## What surrounds the words of a mail or a text.

see-your-schedule = See your schedule
see-your-status = See your status
confirm-my-place = Confirm my place
get-started = Get started
sign-in = Sign in
# Names the child whom a parent applied for.
for-applicant = For { $applicant }
mail-see-your-place = See your place
mail-see-your-table = See your table
mail-accept-or-decline = Accept or decline
mail-see-term = See the term's page
# In plain text, a link follows each of the next four.
mail-link-label = { $label }:
mail-status-page = Your status page, where you can also leave. Keep this link to yourself:
mail-share = { $pitch } Share this link:
mail-not-interested = Not interested? Let the next person in:
mail-unsubscribe = Unsubscribe from updates
mail-why-confirm = If you did not sign up, ignore this message and you will not be added.
mail-why-link = Your address was entered on our page or by our staff. If you did not expect this, you need do nothing.
mail-why-sign-in = Someone entered your address on our sign-in page. If that was not you, ignore this message.
mail-why-withdrawn = You are getting this because you were on the roster for { $list }.
mail-why-removed = You are getting this because you had a place on the list for { $list }.
mail-why-schedule = You asked for this message. It shows your schedule as it stood when it was sent.
mail-why = You are getting this because you are on the list for { $list }.
# Stands for an appointment that a clinic does not name.
your-booking = Your booking
mail-schedule-empty = You are not enrolled in anything yet.
mail-schedule-sections =
    { $sections ->
        [one] You are enrolled in { $sections } section.
       *[other] You are enrolled in { $sections } sections.
    }
# $credits is a phrase: "4 credits".
mail-schedule-credits =
    { $sections ->
        [one] You are enrolled in { $sections } section, for { $credits }.
       *[other] You are enrolled in { $sections } sections, for { $credits }.
    }
mail-schedule-position = { in-line-at }: { $section }
mail-schedule-waiting = In line: { $section }
mail-schedule-offered = Offered to you: { $section }
# Carriers know only the English word STOP.
text-opt-out = STOP to opt out

# When and where something that has moved takes place.
moved-from =
    Now: { $now }
    Was: { $was }
not-yet-set = not set

table-numbered = Table { $number }
referrals-are-counted = Each friend who joins through your link counts for you.
waiting-with-booking = You keep your booking. We'll write if we have something that suits you better.
booking-stands = The booking that you already have stands.
mail-no-second-entry = Signing up again makes no second entry. To ask for something else, change this one or give it up first.
# Texted replies that answer an offer, in lower case and parted by spaces.
reply-yes = yes y accept
reply-no = no n decline
privacy-policy = Privacy policy

offer-replaces-booking = If you accept, you give up the booking that you have. Otherwise it stands.
booking-replaced = This takes the place of the booking that you had.
