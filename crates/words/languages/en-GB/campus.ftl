### The planner, requests for exceptions, and the pages of instructors and advisers. The terms are those of students.ftl.

# A tab. It must be short.
tab-plan = Plan
plan-your-week = Plan your week
plan-how = Add the courses that you want, and we'll find the sections that fit together. You keep what you're enrolled in.
plan-add-label = Add a course
plan-which-course = Which course do you mean?
plan-too-much = A plan can have up to { $courses } courses and { $times } busy times.
# A button: every plan is to have this section.
pin = Keep this section
unpin = Let it change
plan-pinned = Every plan keeps { $section }
# A time when the student cannot be in class. It must be short.
busy-block = Busy
block-out-time = Block out a time, such as a job
busy-days = On these days
busy-from = From
busy-until = Until
keep-free = Keep this time free
busy-incomplete = Choose at least one day, and an end that is after the start.
preferences = Preferences
prefer-late-starts = Start late
prefer-few-days = As few days as possible
assume-approval = Include sections that I have to ask for
plan-as-if-approved = Plan as if it were approved
update-plans = Update plans
other-plans = Other plans
plan-number = Plan { $number } of { $total }
days-a-week =
    { $count ->
        [one] { $count } day a week
       *[other] { $count } days a week
    }
put-plan-in-cart = Put this plan in my cart
put-plan-in-cart-hint = It replaces what your cart has of these courses, and holds no seats yet.
plan-cut-short = There were too many combinations to try them all, so a better plan may exist.
plan-needs-exception = You need an exception for this.
carts-entered =
    { $count ->
        [one] { $count } cart is entered for it
       *[other] { $count } carts are entered for it
    }
no-plan-heading = No plan has them all
plan-not-offered = { $course } has no section this term.
plan-all-busy = { $course } meets only when you are busy.
plan-all-full = { $course } has no seat left for you.
plan-all-refused = You cannot take { $course } as things stand.
plan-own-collision = The sections that { $course } needs do not fit together.
plan-collision = { $courses } collide, whichever sections you take. Remove one of them.
plan-against-rules = The times fit, but the courses cannot be taken together.
plan-too-many-ways = There are too many combinations to try. Remove a course, or block out more time.
week-with-cart = Your week with this cart
regard-label = My schedule and cart
regard-none = Ignore them
regard-marks = Mark what clashes
regard-fits = Only what fits my schedule
clashes-with = Clashes with { $course }
clashes-with-busy = Meets when you are busy
fact-enforced-as = Checked as
fact-linked = Only together with
something-missing = Something is missing
first-to-open = You're in line for other sections of this course too. The first to open is yours, and you leave the rest.
hold-effect-but-approved = Until it is cleared, you can enroll only in what your adviser has approved.
ask-for-exception = Ask for an exception
ask-note-label = Why you are asking
ask-enroll = Enroll me as soon as it is approved
ask-enroll-hint = Only if your registration is open by then. If it is full, you join the line.
send-request = Send request
code-label = Or type the instructor's code for { $section }
use-code = Use code
back-to-section = Back to the section
your-requests = Your requests
withdraw-request = Withdraw
# This and the next twelve name what a student asks for.
waiver-permission = Permission to enroll
waiver-prerequisite = Without a prerequisite
waiver-corequisite = Without a co-requisite
waiver-repeat = Repeating the course
waiver-bundle = Without its usual other sections
waiver-hold = Despite a hold
waiver-credit-limit = Over the credit limit
waiver-line-limit = Waiting in one more line
waiver-restricted = From outside its groups
waiver-time-conflict = Despite a clash
waiver-deadline = After the deadline
waiver-not-open = Before registration opens
waiver-full = A seat over capacity
decided-by-instructor = The instructor decides.
decided-by-adviser = Your adviser decides.
decided-by-registrar = The registrar decides.
petition-open = Awaiting an answer
petition-approved = Approved
petition-denied = Not approved
petition-withdrawn = Withdrawn
petition-reply = Their reply: { $reply }
petition-not-enrolled = You are not enrolled in it yet, and no seat is held for you.
petition-in-entered-cart = It is in your entered cart, and will be drafted with the rest.
advice-hold-lifted = An adviser has lifted this hold: { $holds }.
advice-approved = An adviser has approved these sections: { $sections }.
# $limit is a phrase: "21 credits".
advice-overload = An adviser has raised the limit to { $limit }.
sign-in-as-faculty = I teach or advise
sign-in-as-student = I am also a student
not-faculty-heading = We don't have you as an instructor or adviser
not-faculty = You signed in as { $account }, but no section or advisee in { $list } has that address, or it is a student's.
as-faculty = Teaching
tab-requests = Requests
tab-sections = Sections
tab-advisees = Advisees
nothing-of-yours = The registrar has none under your address.
see-requests = See the requests
mail-why-faculty = You are getting this because you teach or advise in { $list }.
requests-waiting =
    { $count ->
        [0] Nothing awaits your answer. We'll email you when a student asks.
        [one] { $count } awaits your answer.
       *[other] { $count } await your answer, the oldest first.
    }
reply-label = Reply to the student
approval-enrolls = Once approved, they take a free seat or join the line, if nothing else is in their way.
approve = Approve
deny = Deny
approve-after-all = Approve after all
answered-requests = Answered
news-approved = Approved. We're telling { $name }.
news-approved-and-enrolled = Approved. { $name } is enrolled, and we're telling them.
news-denied = Denied. We're telling { $name }.
class-enrolled = Students: { $count }
class-line = In line
seat-on-offer = Seat on offer
download-roster = Download the class and its line (CSV)
write-to-class = Write to the class
letter-subject = Subject
letter-body = Message
letter-hint = Each student is emailed separately. It ends with your address, { $address }.
letter-to-line = Also to those in line
send-letter = Send
news-written =
    { $count ->
        [0] There was nobody to send it to.
        [one] It is on its way to { $count } student.
       *[other] It is on its way to { $count } students.
    }
permission-codes = Permission codes
permission-codes-hint = Each gives one student your permission for this section, where that is needed. It holds no seat.
make-code = Make a code
code-used-by = Used by { $name }
views-are-recorded = Each time you open a student's record, that is noted on it.
advising-hold = Advising hold
lift-advising-hold = Lift the advising hold
approve-cart = Approve this cart
approve-cart-hint = An advising hold then no longer keeps them from these sections, and still does from any other.
overload-label = Credits allowed, in place of the usual { $limit }
approve-overload = Approve the overload
withdraw-advice = Take all of this back
record-credits = Enrolled for
record-opening = Registration opens
record-holds = Holds
record-groups = Groups
record-completed = Completed
record-in-progress = In progress

petition-closed = Closed without an answer
# It follows a request for a section, or news of a seat in it.
in-place-of = This is in place of { $sections }.
