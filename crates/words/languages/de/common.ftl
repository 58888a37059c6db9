### Model-written.

language-name = Deutsch
comma = { ", " }

instant = { $date } um { $time } { $zone }
brief-instant = { $date } { $time } { $zone }
time-in-zone = { $time } { $zone }
times-are-in = Alle Uhrzeiten in { $zone }.
meeting-time = { $days } { $start }–{ $end }
meeting-in-room = { $meeting } in { $room }
day-separator = { ", " }
years =
    { $count ->
        [one] { $count } Jahr
       *[other] { $count } Jahre
    }
days =
    { $count ->
        [one] { $count } Tag
       *[other] { $count } Tage
    }
hours =
    { $count ->
        [one] { $count } Stunde
       *[other] { $count } Stunden
    }
minutes =
    { $count ->
        [one] { $count } Minute
       *[other] { $count } Minuten
    }
seconds =
    { $count ->
        [one] { $count } Sekunde
       *[other] { $count } Sekunden
    }

a-seat =
    { $preset ->
        [launch] eine Einladung
        [restaurant] einen Tisch
        [clinic] einen Termin
        [admissions] einen Platz
       *[other] einen Platz
    }
offer-heading =
    { $preset ->
        [launch] Sie sind eingeladen
        [restaurant] Ihr Tisch ist bereit
       *[other] Wir halten { a-seat } für Sie frei
    }
party-of =
    { $size ->
        [one] { $size } Person
       *[other] { $size } Personen
    }
choice-rank = { $rank }. Wunsch
ranked-choice = { choice-rank }: { $choice }
in-line-at = Position { $position } auf der Warteliste
referral-goal =
    { $friends ->
        [one] Werben Sie { $friends } Person, um auf Position { $position } vorzurücken.
       *[other] Werben Sie { $friends } Personen, um auf Position { $position } vorzurücken.
    }
referral-terms =
    { $places ->
        [one] Für jede geworbene Person, die sich einträgt und das bestätigt, rücken Sie bis zu { $places } Position vor.
       *[other] Für jede geworbene Person, die sich einträgt und das bestätigt, rücken Sie bis zu { $places } Positionen vor.
    }
credits =
    { $count ->
        [one] { $count } Credit
       *[other] { $count } Credits
    }
yes = Ja
no = Nein

want-ticket-class = Ticketart
want-seat-category = Platzkategorie
want-seating-area = Sitzbereich
want-appointment-type = Terminart
want-term = Halbjahr
want-program = Bildungsgang
want-grade = Klassenstufe
want-day = Tage
want-time-of-day = Tageszeiten
want-date = Datum
want-accessible = Stufenloser Zugang
not-accessible = Nicht barrierefrei
without-feature = Nicht { $feature }
grade-named = Klasse { $grade }
morning = Vormittags
afternoon = Nachmittags
evening = Abends

stock-consent = Ich möchte auch Neuigkeiten zum Start per E-Mail erhalten.
stock-sibling = Geschwisterkind an der Schule
stock-staff-child = Kind von Mitarbeitenden
stock-legacy = Kind von Ehemaligen

see-your-schedule = Stundenplan ansehen
see-your-status = Status ansehen
confirm-my-place = Platz bestätigen
get-started = Loslegen
sign-in = Einloggen
for-applicant = Für { $applicant }
mail-see-your-place = Platz ansehen
mail-see-your-table = Tisch ansehen
mail-accept-or-decline = Annehmen oder ablehnen
mail-see-term = Zur Semesterseite
mail-link-label = { $label }:
mail-status-page = Ihre Statusseite, auf der Sie sich auch austragen können. Geben Sie diesen Link nicht weiter:
mail-share = { $pitch } Teilen Sie diesen Link:
mail-not-interested = Kein Interesse? Lassen Sie die nächste Person nachrücken:
mail-unsubscribe = Neuigkeiten abbestellen
mail-why-confirm = Falls Sie sich nicht angemeldet haben, ignorieren Sie diese Nachricht. Sie werden dann nicht eingetragen.
mail-why-link = Ihre Adresse wurde auf unserer Seite oder von unserem Team eingegeben. Falls Sie das nicht erwartet haben, müssen Sie nichts tun.
mail-why-sign-in = Jemand hat Ihre Adresse auf unserer Login-Seite eingegeben. Falls Sie das nicht waren, ignorieren Sie diese Nachricht.
mail-why-withdrawn = Sie erhalten diese Nachricht, weil Sie im Studierendenverzeichnis für { $list } standen.
mail-why-removed = Sie erhalten diese Nachricht, weil Sie einen Platz auf der Liste für { $list } hatten.
mail-why-schedule = Sie haben diese Nachricht angefordert. Sie zeigt Ihren Stundenplan zum Zeitpunkt des Versands.
mail-why = Sie erhalten diese Nachricht, weil Sie auf der Liste für { $list } stehen.
your-booking = Ihre Buchung
mail-schedule-empty = Sie haben noch nichts belegt.
mail-schedule-sections =
    { $sections ->
        [one] Sie haben { $sections } Kursgruppe belegt.
       *[other] Sie haben { $sections } Kursgruppen belegt.
    }
mail-schedule-credits =
    { $sections ->
        [one] Sie haben { $sections } Kursgruppe mit { $credits } belegt.
       *[other] Sie haben { $sections } Kursgruppen mit insgesamt { $credits } belegt.
    }
mail-schedule-position = { in-line-at }: { $section }
mail-schedule-waiting = Auf der Warteliste: { $section }
mail-schedule-offered = Angebot für Sie: { $section }
text-opt-out = Abbestellen mit STOP

moved-from =
    Neu: { $now }
    Bisher: { $was }
not-yet-set = nicht festgelegt

table-numbered = Tisch { $number }
referrals-are-counted = Jede Person, die sich über Ihren Link einträgt, zählt für Sie.
waiting-with-booking = Ihre Buchung bleibt bestehen. Wir melden uns, wenn wir etwas haben, das besser passt.
booking-stands = Ihre bisherige Buchung bleibt bestehen.
mail-no-second-entry = Eine erneute Anmeldung erzeugt keinen zweiten Eintrag. Wenn Sie etwas anderes möchten, ändern Sie diesen oder geben Sie ihn zuerst auf.
reply-yes = ja annehmen
reply-no = nein ablehnen
privacy-policy = Datenschutzerklärung

offer-replaces-booking = Wenn Sie annehmen, geben Sie Ihre bisherige Buchung auf. Andernfalls bleibt sie bestehen.
booking-replaced = Dies ersetzt Ihre bisherige Buchung.
