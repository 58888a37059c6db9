### Model-written.

refused-opens-later = { $list } öffnet am { $instant }.
refused-no-opening = { $list } ist noch nicht geöffnet. Das Studienbüro hat noch keinen Beginn festgelegt.
refused-list-closed = { $list } nimmt keine neuen Einträge an.
refused-sign-in-only = In diese Liste kann sich nur eintragen, wer eingeloggt ist.
refused-draft-pending = Die Plätze werden per Rundenvergabe verteilt. Setzen Sie Kursgruppen auf Ihre Merkliste und legen Sie dort die Rangfolge fest.
refused-ranking-closed = Die Frist für die Rangfolge ist abgelaufen.
refused-hold = Zuerst muss eine Sperre aufgehoben werden: { $holds }.
refused-withdrawn = Diese Person wurde ausgetragen und muss erst wieder ins Studierendenverzeichnis aufgenommen werden.
refused-too-many-messages = An diese Adresse oder Nummer gingen zuletzt sehr viele Nachrichten. Versuchen Sie es in ein paar Stunden erneut.
refused-too-many-schedules = Ein Stundenplan lässt sich { $most }-mal pro Stunde per E-Mail senden. Versuchen Sie es später erneut.
refused-cancelled = { $pool } wurde abgesagt.
refused-begun = { $pool } hat bereits begonnen.
refused-add-deadline = Die Belegfrist für { $pool } endete am { $instant }.
refused-drop-deadline = Die Abmeldefrist für { $pool } endete am { $instant }.
refused-restricted = { $pool } ist nur für diese Studierenden offen: { $groups }.
refused-permission = Für { $pool } ist eine Genehmigung nötig.
refused-prerequisite = { $pool } setzt { $courses } voraus.
refused-corequisite = { $pool } muss zusammen mit { $courses } belegt werden.
refused-bundle = { $pool } muss zusammen mit einer zugehörigen Kursgruppe vom Typ „{ $component }“ belegt werden.
refused-clash = { $pool } überschneidet sich am { $day } um { $time } mit { $other }.
refused-second-section = { $pool } ist eine zweite Gruppe desselben Kurses. Entscheiden Sie sich für eine.
refused-schedule-has-seat = Dieser Stundenplan enthält bereits einen Platz in { $what }. Tauschen Sie ihn oder geben Sie ihn zuerst auf.
refused-schedule-has-place = Dieser Stundenplan enthält bereits einen Wartelistenplatz für { $what }. Tauschen Sie ihn oder geben Sie ihn zuerst auf.
refused-person-has-seat = Diese Person hat bereits einen Platz in { $what }. Tauschen Sie ihn oder geben Sie ihn zuerst auf.
refused-person-has-place = Diese Person hat bereits einen Wartelistenplatz für { $what }. Tauschen Sie ihn oder geben Sie ihn zuerst auf.
refused-credit-limit =
    { $total ->
        [one] Das ergäbe { $total } Credit, die Obergrenze liegt bei { $limit }.
       *[other] Das ergäbe { $total } Credits, die Obergrenze liegt bei { $limit }.
    }
refused-line-limit =
    { $limit ->
        [one] Sie können nur auf { $limit } Warteliste stehen. Verlassen Sie diese, um sich in eine andere einzutragen.
       *[other] Sie können auf höchstens { $limit } Wartelisten gleichzeitig stehen. Verlassen Sie eine, um sich in eine andere einzutragen.
    }
refused-outranked = Es besteht bereits ein Platz für einen höheren Wunsch: { $pool }.
refused-party-size = { $pool } ist nicht für { party-of } ausgelegt.
refused-group-full =
    { $most ->
        [one] Eine Gruppe kann höchstens { $most } Eintrag auf der Warteliste haben.
       *[other] Eine Gruppe kann höchstens { $most } Einträge auf der Warteliste haben.
    }
refused-too-few-seats = Es sind nicht genug Plätze frei. Sie können sich stattdessen in die Warteliste eintragen.
refused-full = { $pool } ist voll. Sie können sich stattdessen in die Warteliste eintragen.
refused-all-full = { $pools } sind voll. Sie können sich stattdessen in die Warteliste eintragen.
refused-reserved = Die restlichen Plätze in { $pool } sind für { $groups } reserviert. Sie können sich stattdessen in die Warteliste eintragen.
offer-gone = Dieses Angebot gilt nicht mehr und kann nicht mehr beantwortet werden.
refused-otherwise = Das geht nicht mehr, weil sich inzwischen etwas geändert hat. Gehen Sie zurück und laden Sie die Seite neu.

flaw-tick-one = Wählen Sie mindestens eine Option.
flaw-choose-one = Wählen Sie eine Option.
flaw-unanswered = Bitte beantworten Sie diese Frage.
flaw-no-email = Geben Sie Ihre E-Mail-Adresse ein.
flaw-no-phone = Geben Sie Ihre Telefonnummer ein.
flaw-no-name = Geben Sie Ihren Namen ein.
flaw-no-party-size = Geben Sie die Personenzahl ein.
flaw-no-applicant = Geben Sie den Namen der Person ein, die sich bewirbt.
flaw-no-child = Geben Sie den vollständigen Namen des Kindes ein.
flaw-email = Geben Sie eine E-Mail-Adresse ein, z. B. name@example.com.
flaw-phone = Geben Sie eine Telefonnummer mit 7 bis 15 Ziffern ein, z. B. +1 415 555 0123.
flaw-number = Geben Sie eine Zahl ein, z. B. 12 oder 2.5.
flaw-date = Geben Sie ein Datum ein, z. B. 2027-01-31.
flaw-not-on-offer = Das wird nicht mehr angeboten. Bitte wählen Sie neu.
your-answer = Ihre Antwort
flaw-too-long = { $label } darf höchstens { $most } Zeichen lang sein.
flaw-control-characters = { $label } darf keine Zeilenumbrüche oder Steuerzeichen enthalten.
flaw-out-of-range = { $label } muss zwischen { $least } und { $most } liegen.
flaw-repeated = { $label } muss sich von den vorherigen Wünschen unterscheiden.
flaw-party-too-large = Für { party-of } haben wir leider nichts, das groß genug ist.
flaw-not-together = Bei dieser Personenzahl lässt sich das nicht mit Ihren übrigen Wünschen kombinieren.
flaw-not-of = Das passt nicht zur Auswahl „{ $choice }“.
flaw-several = Hier ist nur eine Option möglich, weil die Liste sehr lang ist.
flaw-cart-full =
    { $most ->
        [one] Auf die Merkliste passt höchstens { $most } Kursgruppe.
       *[other] Auf die Merkliste passen höchstens { $most } Kursgruppen.
    }
flaw-no-more-texts = Wir brauchen eine E-Mail-Adresse, weil wir heute keine SMS mehr senden können.
flaw-otherwise = Eine der Angaben können wir nicht verwenden. Prüfen Sie die Angaben und versuchen Sie es erneut.

not-found-heading = Wir finden diese Seite nicht
not-found = Falls Sie einem Link aus einer E-Mail gefolgt sind, prüfen Sie, ob er vollständig kopiert wurde. Sie können Ihren Link auch auf der Seite, auf der Sie sich eingetragen haben, erneut anfordern.
forbidden-heading = Das ist nicht erlaubt
too-fast-heading = Bitte warten Sie einen Moment
busy-heading = Gerade ist sehr viel los
failed-heading = Das hat nicht geklappt
too-fast = Es gab sehr viele Anfragen dieser Art, deshalb wurde diese nicht angenommen. Was zuvor gesendet wurde, gilt weiterhin.
try-again-shortly = Versuchen Sie es in ein paar Sekunden erneut.
try-again-in-minutes =
    { $count ->
        [1] Versuchen Sie es in einer Minute erneut.
       *[other] Versuchen Sie es in { $count } Minuten erneut.
    }
try-again-in-hours = Versuchen Sie es in { hours } erneut.
overloaded = Der Server ist stark ausgelastet. Es wurde nichts geändert. Versuchen Sie es gleich noch einmal.
unavailable = Der Server kann das gerade nicht ausführen. Es wurde nichts geändert. Versuchen Sie es gleich noch einmal.
outcome-unknown = Es ist unklar, ob das geklappt hat. Senden Sie genau dieselbe Anfrage noch einmal, um es herauszufinden.
internal = Bei uns ist ein Fehler aufgetreten. Er steht im Serverprotokoll. Ob eine Änderung übernommen wurde, ist unklar.
origin-not-allowed = Dieses Formular steht auf einer Website, von der die Liste keine Anmeldungen annimmt. Es wurde daher nichts geändert. Tragen Sie sich direkt auf der Seite der Liste ein.
challenge-failed = Wir konnten nicht erkennen, dass Sie ein Mensch sind. Schließen Sie die Prüfung ab (dafür ist JavaScript nötig) und senden Sie das Formular erneut.
failed-otherwise = Das war nicht möglich. Gehen Sie zurück, laden Sie die Seite neu und versuchen Sie es noch einmal.

refused-line-full = Die Warteliste ist voll, daher kann sich derzeit niemand mehr eintragen.
refused-no-room-to-grow = Für { $size } Personen ist kein Platz. Sie behalten, was Sie haben.
refused-seat-not-as-wanted = Ihr jetziger Platz passt nicht dazu. Geben Sie ihn zuerst auf oder bitten Sie um einen Tausch.
refused-choices-closed = Die Anmeldung zur Verlosung ist beendet, daher lassen sich die Wünsche nicht mehr ändern.
refused-choices-hold-seats = Die Wünsche lassen sich nicht ändern, solange für einen davon ein Angebot oder ein Platz besteht.
refused-request-frozen = Die Anmeldung zur Verlosung ist beendet. Bis zur Ziehung lässt sich dies nicht ändern.
refused-archived = Diese Liste ist beendet und lässt sich nicht mehr ändern.
flaw-texts-needed = Setzen Sie hier ein Häkchen, damit wir Ihnen den Bestätigungslink per SMS senden können.

refused-opening-pending = Die für den Beginn eingereichten Merklisten haben Vorrang und sind noch nicht verteilt.
refused-already-open = Ihre Belegphase hat begonnen, eine Rundenvergabe gibt es nicht mehr. Belegen Sie Ihre Merkliste direkt.
refused-no-fair-opening = In diesem Semester können Merklisten nicht vorab eingereicht werden. Belegen Sie Ihre, sobald Ihre Belegphase beginnt.
refused-empty-cart = Ihre Merkliste ist leer. Fügen Sie eine Kursgruppe hinzu, bevor Sie sie einreichen.

refused-linked = { $pool } muss zusammen mit { $sections } belegt werden.
refused-repeat = { $pool } gehört zu einem bereits bestandenen Kurs.
refused-other-on-offer = Stattdessen wird ein Platz in { $pool } angeboten. Bitte zuerst darauf antworten.
refused-nothing-to-ask = Hier gibt es nichts zu beantragen, oder es wurde schon beantragt.
refused-too-many-petitions = Die Höchstzahl an Anträgen pro Semester ist { $most }. Wenden Sie sich an das Studienbüro.
refused-petition-answered = Dieser Antrag wurde bereits beantwortet oder zurückgezogen.
refused-wrong-code = Dieser Code gilt nicht für diese Kursgruppe. Vielleicht ist er vertippt oder schon benutzt.
refused-no-codes = In diesem Semester vergeben Lehrpersonen keine Genehmigungscodes.
course-with-grade = { $course } mit mindestens { $grade }
permission-in-requirement = eine Genehmigung
