### Only what differs from en-GB.

language-name = English (US)
want-program = Program
stock-sibling = Sibling of a student
stock-legacy = Child of a former student
refused-cancelled = { $pool } has been canceled.
refused-clash = { $pool } conflicts with { $other } on { $day } at { $time }.
flaw-tick-one = Check at least one.
ask-twin-hint = Check it on each twin's form, and use the same address for both.
tick-all-that-suit = Check all that work for you.
tick-all-or-none = Check all that work for you, or none if any will do.
ask-dates-hint = Check every date that you could come. You get seats for one: the first that has room.
confirm-consent = You checked “{ $wording }” Every message has a link to unsubscribe.
cancelled = This entry was canceled.
disqualified = If you think that is a mistake, contact the organizer.
draw-set-aside = The organizer has set this draw aside, and the line moves without it.
draw-committed = On { $instant } the organizer committed to the seed from which every number is drawn. No other seed matches this commitment.
data-only-entry = We never confirmed your contact details, so this covers only this entry. For anything else, ask the organizer.
erase-ask-organiser = Erase it from its own link, or ask the organizer to erase everything with your address or number.
privacy-no-purpose = The organizer has not said why this is asked.
privacy-until-erased = Until you, or the organizer, erase it.
sign-in-declined = The sign-in was canceled, or your university did not allow it.
section-cancelled = Canceled
cart-empty = Add sections before your registration opens. We check them for time conflicts and prerequisites, and you enroll in all of them with one click.
