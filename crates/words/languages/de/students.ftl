### Model-written.

tabs = Kursbelegung
tab-courses = Kurse
tab-cart = Merkliste
tab-schedule = Stundenplan
find-courses = Kurse suchen
find-more-courses = Weitere Kurse suchen
your-schedule = Ihr Stundenplan
nothing-was-changed = Es wurde nichts geändert
front-page = Suchen Sie jetzt Ihre Kurse und füllen Sie Ihre Merkliste. Sobald Ihre Belegphase beginnt, belegen Sie alles mit einem Klick.
registration-closed = Die Belegphase ist beendet. Ihre Kurse und Wartelistenplätze bleiben unverändert.
registration-unset = Die Belegphase hat noch nicht begonnen, und das Studienbüro hat noch keinen Termin festgelegt. Sie können aber schon Kurse suchen und Ihre Merkliste füllen.
your-registration-unset = Ihre Belegphase hat noch nicht begonnen, und das Studienbüro hat für Sie noch keinen Termin festgelegt. Sie können aber schon Ihre Merkliste füllen.
registration-opens = Beginn Ihrer Belegphase:
countdown = noch { $clock }
countdown-with-days = noch { $days }, { $clock }
registration-open = Ihre Belegphase läuft
counts-may-be-old = Die Platzzahlen können ein paar Sekunden alt sein. Maßgeblich ist die Antwort, die Sie beim Belegen erhalten.

sign-in-by-mail = Geben Sie die Adresse ein, die beim Studienbüro für Sie hinterlegt ist. Wir senden Ihnen dann per E-Mail einen Link. Ein Passwort gibt es nicht.
email-me-a-link = Link per E-Mail senden
sign-in-link-sent = Falls diese Adresse im Studierendenverzeichnis steht, ist ein Login-Link unterwegs.
sign-in-link-terms = Er gilt eine halbe Stunde und funktioniert nur einmal. In dieser Zeit senden wir höchstens drei. Suchen Sie daher auch nach einem früheren und schauen Sie im Spam-Ordner nach.
open-demo-mailbox = Demo-Postfach öffnen
use-another-address = Andere Adresse verwenden
finish-signing-in = Login abschließen
signing-in-as = Sie loggen sich als { $who } ein. Auf diesem Gerät bleiben Sie sieben Tage eingeloggt, sofern Sie sich nicht vorher ausloggen.
sign-in-link-lapsed-heading = Dieser Link ist abgelaufen
sign-in-link-lapsed = Ein Login-Link funktioniert eine halbe Stunde lang und nur, wenn er vollständig kopiert wurde.
sign-in-link-used-heading = Dieser Link wurde schon verwendet
sign-in-link-used = Ein Login-Link funktioniert nur einmal.
sign-in-link-outdated-heading = Dieser Link funktioniert nicht mehr
sign-in-link-outdated = Sie haben sich ein- oder ausgeloggt, seit er gesendet wurde.
still-signed-in = Sie sind auf diesem Gerät noch eingeloggt.
go-on = Weiter
get-a-new-link = Neuen Link anfordern
shared-address-heading = Wir können Sie nicht eindeutig zuordnen
shared-address = Diese E-Mail-Adresse ist im Studierendenverzeichnis für mehrere Personen hinterlegt. Deshalb kann sich niemand damit einloggen.
shared-address-remedy = Bitten Sie das Studienbüro, für jede Person eine eigene Adresse zu hinterlegen.
use-university-account = Verwenden Sie Ihr Hochschulkonto.
stay-signed-in = Sie bleiben auf diesem Gerät sieben Tage eingeloggt und können das also in Ruhe vor Beginn der Belegphase erledigen.
continue-to-sign-in = Weiter zum Login
try-again = Erneut versuchen
sign-in-lapsed-heading = Bitte beginnen Sie von vorn
sign-in-lapsed = Dieser Login hat zu lange gedauert, wurde schon verwendet oder in einem anderen Browser begonnen.
allow-cookies = Wenn das öfter passiert, erlauben Sie Cookies für diese Website.
sign-in-declined-heading = Sie sind nicht eingeloggt
sign-in-declined = Der Login wurde abgebrochen, oder Ihre Hochschule hat ihn nicht zugelassen.
sign-in-unavailable-heading = Der Login Ihrer Hochschule ist nicht erreichbar
sign-in-unavailable = Ihre Kurse und Wartelistenplätze bleiben erhalten. Versuchen Sie es in einer Minute erneut.
not-asked-heading = Ihre Hochschule hat nicht gefragt, wer Sie sind
not-asked = Dieser Browser ist dort noch von früher eingeloggt, vielleicht mit dem Konto einer anderen Person.
not-asked-remedy = Loggen Sie sich aus Ihrem Hochschulkonto aus oder öffnen Sie ein privates Fenster. Versuchen Sie es dann erneut.
sign-in-refused-heading = Wir konnten Ihre Identität nicht bestätigen
sign-in-refused = Wenn das wieder passiert, geben Sie diese Meldung an Ihren IT-Support weiter: „{ $fault }“.
not-on-roster-heading = Sie stehen nicht im Studierendenverzeichnis
not-on-roster = Sie haben sich als { $account } eingeloggt, aber dieses Konto steht nicht im Studierendenverzeichnis für { $list }.
not-on-roster-remedy = Wenn es dort stehen sollte, bitten Sie das Studienbüro, es aufzunehmen.
use-another-account = Anderes Konto verwenden
sign-out-everywhere = Auf allen Geräten ausloggen
signed-out-heading = Ausgeloggt
signed-out-everywhere = Sie sind auf allen Geräten ausgeloggt.
signed-out-already = Sie waren auf diesem Gerät schon ausgeloggt. Um sich auf den anderen auszuloggen, loggen Sie sich zuerst ein.
signed-out-here = Sie sind auf diesem Gerät ausgeloggt.
signed-out-unrecorded = Dieser Browser ist ausgeloggt, aber wir konnten das gerade nicht speichern. Etwaige Kopien Ihres Logins funktionieren daher weiter. Um alle zu beenden, loggen Sie sich später ein und wählen Sie „{ sign-out-everywhere }“.
courses-stay = Ihre Kurse und Wartelistenplätze bleiben unverändert.
sign-out-at-university = Loggen Sie sich an einem gemeinsam genutzten Computer auch aus Ihrem Hochschulkonto aus, da andere Websites es ebenfalls nutzen.
sign-out-there-too = Auch dort ausloggen
sign-in-again = Erneut einloggen

search-label = Kurs, Titel oder Lehrperson
search = Suchen
filters = Tage, Zeiten und freie Plätze
only-these-days = Nur an diesen Tagen
not-before = Frühester Beginn
done-by = Spätestes Ende
any-time = Beliebig
only-with-seats = Nur Kursgruppen mit freien Plätzen
sections-found =
    { $count ->
        [0] Keine Kursgruppen gefunden
        [one] { $count } Kursgruppe
       *[other] { $count } Kursgruppen
    }
sections-found-and-more =
    { $count ->
        [one] Mehr als { $count } Kursgruppe
       *[other] Mehr als { $count } Kursgruppen
    }
catalog-empty-heading = Das Vorlesungsverzeichnis ist noch nicht fertig
catalog-empty = Die Kurse erscheinen hier, sobald das Studienbüro sie angelegt hat.
nothing-matches = Keine Treffer
try-fewer-words = Versuchen Sie es mit weniger Wörtern.
try-fewer-words-or-times = Versuchen Sie es mit weniger Wörtern oder anderen Tagen und Zeiten.
show-every-course = Alle Kurse anzeigen
more-results = Weitere Ergebnisse
previous-page = Zurück
next-page = Weiter
search-busy = Gerade ist sehr viel los. Neuer Versuch läuft …
add = Merken

section-named = Kursgruppe { $name }
no-set-time = Keine feste Zeit
dates-between = { $from } bis { $until }
dates-from = ab { $from }
dates-until = bis { $until }
credits-between =
    { $most ->
        [one] { $least } bis { $most } Credit
       *[other] { $least } bis { $most } Credits
    }
section-cancelled = Abgesagt
section-open = Offen
section-full = Voll
section-reserved = { $count } reserviert
section-with-line = { $seats }, { $waiting } auf der Warteliste
about-this-section = Über diese Kursgruppe
other-sections = Weitere Kursgruppen
enroll-or-add = Belegen oder merken
fact-seats = Plätze
seats-taken = { $taken } von { $capacity } belegt
fact-line = Warteliste
nobody-waiting = Niemand wartet
fact-reserved = Reserviert
reserved-left = Noch { $left } von { $seats } frei für { $group }
reserved-left-until = Noch { $left } von { $seats } frei für { $group }, bis { $instant }
fact-prerequisites = Voraussetzungen
fact-corequisites = Zusammen belegen mit
fact-bundle = Außerdem nötig
a-section-of = Eine Kursgruppe vom Typ „{ $component }“
fact-cross-listed = Auch geführt als
fact-restricted = Nur für
fact-permission = Genehmigung
permission-needed = Vor dem Belegen erforderlich
fact-add-by = Belegen bis
fact-drop-by = Abmelden bis
fact-code = Code

refused-title = Abgelehnt: { $section }
with-which-section = Mit welcher Kursgruppe vom Typ „{ $component }“?
with-which-main-section = Mit welcher Hauptveranstaltung?
none = Keine
credits-label = Credits, von { $least } bis { $most }
change-credits = Credits ändern
see-schedule = Zum Stundenplan
drop = Abmelden
leave = Verlassen
swap-it-for = Anstelle von { $section } belegen?
or-decide-later = Oder später entscheiden
wait-if-full = Warten, falls voll
wait-if-full-hint = Sie kommen auf die Warteliste und erhalten den Platz, sobald Sie an der Reihe sind.
backup-label = Ersatzgruppe für Ihre Merkliste
add-to-cart = Auf die Merkliste
update-cart = Merkliste aktualisieren
enroll-now = Jetzt belegen
swap-for-something = Gegen etwas aus Ihrem Stundenplan tauschen
give-up-label = Dafür aufgeben
give-up-hint = Den bisherigen Platz verlieren Sie erst in dem Moment, in dem der neue Ihnen gehört.
swap = Tauschen
swap-if-i-get-in = Tauschen, wenn ich nachrücke
standing-in-line = Sie stehen auf Position { $position } der Warteliste
standing-draw = Sie warten auf die Verlosung
standing-enrolled = Sie haben diese Kursgruppe belegt
standing-offered = Ihnen wird ein Platz angeboten

your-cart = Ihre Merkliste
change = Ändern
remove = Entfernen
backup-is = Ersatz: { $section }
for-credits = Mit { $credits }
cart-empty-heading = Hier ist noch nichts
cart-empty = Merken Sie Kursgruppen vor, bevor Ihre Belegphase beginnt. Wir prüfen sie auf Überschneidungen und Voraussetzungen, und Sie belegen dann alle mit einem Klick.
rank-your-cart = Rangfolge festlegen
if-refused = Wenn etwas abgelehnt wird
enroll-in-the-rest = Den Rest belegen
all-or-nothing = Alles oder nichts: nichts ändern
submit-cart = Merkliste belegen
cart-holds-no-seats = Die Merkliste reserviert keine Plätze. Die Zahlen für diese Prüfung können ein paar Sekunden alt sein. Maßgeblich ist die Antwort, die Sie beim Belegen erhalten.
cart-not-yet = Noch nicht
cart-done = Alles erledigt
cart-partly-done = Teilweise erledigt. Der Rest steht noch auf Ihrer Merkliste.
cart-was-empty = Ihre Merkliste war schon leer
would-be-refused = Würde abgelehnt
would-enroll = Bereit
would-wait = Voll: Sie kämen auf die Warteliste
would-wait-at = Voll: Sie kämen auf Position { $position } der Warteliste
would-get-backup = Sie bekämen Ihre Ersatzgruppe { $section }
would-get-backup-and-wait = Sie bekämen Ihre Ersatzgruppe { $section } und stünden für einen Tausch auf der Warteliste
would-get-backup-and-wait-at = Sie bekämen Ihre Ersatzgruppe { $section } und stünden für einen Tausch auf Position { $position } der Warteliste
would-be-passed-over = { $outcome }, würden aber übersprungen, wenn ein Platz frei wird
not-enrolled = Nicht belegt
enrolled = Belegt
you-wait = Sie stehen auf der Warteliste
got-backup = Sie haben Ihre Ersatzgruppe { $section } belegt
got-backup-and-wait = Sie haben Ihre Ersatzgruppe { $section } belegt und stehen für einen Tausch auf der Warteliste
got-backup-and-wait-at = Sie haben Ihre Ersatzgruppe { $section } belegt und stehen für einen Tausch auf Position { $position } der Warteliste
will-be-passed-over = { $outcome }, werden aber übersprungen, wenn ein Platz frei wird

credits-of-limit = { $taken } von { $limit }
you-have-a-hold = Für Sie besteht eine Sperre: { $holds }.
hold-effect = Bis sie aufgehoben ist, können Sie nichts belegen.
seat-held-heading = Wir halten einen Platz für Sie frei
seat-held-until = Er ist bis { $instant } reserviert.
your-places-in-line = Ihre Wartelistenplätze
passed-over = Sie behalten Ihren Wartelistenplatz, werden aber vorerst übersprungen.
keep-until-swapped = Sie behalten { $section }, bis dieser Platz Ihnen gehört.
leave-the-line = Warteliste verlassen
your-week = Ihre Woche
timetable-label = Wochenplan der unten aufgeführten Kursgruppen
no-courses-heading = Noch keine Kurse
no-courses = Was Sie belegen, erscheint hier in Ihrem Wochenplan.
taken-for = Belegt mit { $credits }
add-to-calendar = In den Kalender
email-my-schedule = Stundenplan per E-Mail
schedule-mailed = Ihr Stundenplan ist unterwegs an { $address }.
news-left = Sie haben sich von { $section } abgemeldet.
news-in-line = Sie stehen auf Position { $position } der Warteliste für { $section }.
news-draw = Sie warten auf die Verlosung für { $section }.
news-enrolled = Sie haben { $section } belegt.
line-paused = Die Warteliste ist vorerst pausiert. Sie behalten Ihre Position.
line-by-hand = Diese Plätze vergibt das Studienbüro manuell.
line-reserved = Die freien Plätze sind für andere Studierende reserviert. Für den nächsten nicht reservierten Platz behalten Sie Ihre Position.
line-does-not-fit = In einigen dieser Kursgruppen ist Platz, aber noch nicht in allen.
line-with-group = Sie erhalten einen Platz, sobald es für alle in Ihrer Gruppe einen gibt.
line-too-late = Die Veranstaltung hat bereits begonnen.
line-saving-up = Die freien Plätze werden für jemanden vor Ihnen zurückgehalten.
line-no-match = In den Kursgruppen, die Sie belegen können, ist noch kein Platz frei.
line-better-choice = Sie haben einen Platz, der in Ihrer Rangfolge höher steht.
line-full = Wir senden Ihnen eine E-Mail, sobald Sie einen Platz haben.

leave-line-question = Warteliste für { $section } verlassen?
leave-line-effect = Sie stehen auf Position { $position }. Wenn Sie sich erneut eintragen, kommen Sie ans Ende.
leave-draw-effect = Sie würden dann nicht mehr an der Verlosung teilnehmen.
drop-question = Von { $section } abmelden?
drop-effect =
    { $waiting ->
        [0] Ihr Platz ist dann für alle frei.
        [one] Da { $waiting } Person auf der Warteliste steht, wird Ihr Platz sofort neu vergeben.
       *[other] Da { $waiting } Personen auf der Warteliste stehen, wird Ihr Platz sofort neu vergeben.
    }
cannot-drop = Abmelden ist nicht möglich
keep-it = Behalten

draft-heading = Die Rundenvergabe
draft-rank-by = Die Plätze werden per Rundenvergabe verteilt. Legen Sie bis { $instant } die Rangfolge Ihrer Merkliste fest.
draft-rank = Die Plätze werden per Rundenvergabe verteilt. Legen Sie vor Fristende die Rangfolge Ihrer Merkliste fest.
draft-ranking-closed = Die Frist für die Rangfolge ist abgelaufen, Änderungen an der Merkliste zählen nicht mehr. War sie zu dem Zeitpunkt gefüllt, senden wir Ihnen Ihr Ergebnis per E-Mail.
draft-made = Die Rundenvergabe fand am { $instant } statt.
draft-closes = Anmeldeschluss für die Rundenvergabe ist am { $instant }.
draft-open = Die Anmeldung zur Rundenvergabe ist geöffnet.
draft-closed = Die Anmeldung ist geschlossen, die Rundenvergabe steht noch aus.
draft-running = Die Rundenvergabe läuft gerade.
draft-your-tier = Sie sind in Ranggruppe { $tier } von { $tiers }.
draft-your-number = Sie haben die Losnummer { $number } gezogen
draft-on-offer = Angebot für Sie
draft-nothing-won = Sie haben aus der Rundenvergabe weder einen Platz noch einen Wartelistenplatz.
draft-rest-in-cart-html = Was die Regeln nicht zusätzlich zuließen, steht noch auf <a href="cart">Ihrer Merkliste</a>.
draft-absent-heading = Sie haben nicht an der Rundenvergabe teilgenommen
draft-absent = Ihre Merkliste war bei Fristende leer. Sie können belegen, was noch frei ist.
draft-how = Setzen Sie ganz nach oben, was Ihnen am wichtigsten ist. Immer wenn Sie an der Reihe sind, erhalten Sie die oberste Kursgruppe, die einen freien Platz hat und in Ihren Stundenplan passt. Bei jeder, die voll war, kommen Sie auf die Warteliste. Die Rangfolge früh festzulegen bringt keinen Vorteil.
draft-frozen = Ihre Merkliste wurde mit dem Stand bei Fristende übernommen. Spätere Änderungen zählen für die Rundenvergabe nicht.
draft-doubt = Wenn Sie alles darüber erhalten, würde diese Kursgruppe übersprungen
move-up = Nach oben
move-down = Nach unten
draft-empty-heading = Noch nichts zu ordnen
draft-empty = Setzen Sie die gewünschten Kursgruppen auf Ihre Merkliste und ein paar weitere als Reserve.
draft-saved = Ihre Rangfolge wird automatisch gespeichert.
draft-pseudonym-html = Im öffentlichen Protokoll lautet Ihr Pseudonym <code>{ $pseudonym }</code>.
check-the-draft = So prüfen Sie die Rundenvergabe

busy-unknown = Wir wissen noch nicht, ob das geklappt hat. Ein neuer Versuch klärt das, und nichts wird doppelt ausgeführt.
busy-unchanged = Bisher wurde nichts geändert. Sie können es bedenkenlos erneut versuchen: Nichts wird doppelt ausgeführt.
busy-not-shown = Diese Seite konnte gerade nicht angezeigt werden.
busy-retrying = Lassen Sie diese Seite geöffnet. Wir versuchen es in etwa { $wait } noch einmal für Sie.
try-again-now = Jetzt erneut versuchen

enter-cart = Merkliste einreichen
enter-cart-why = Reichen Sie Ihre Merkliste jetzt ein, dann müssen Sie zum Beginn der Belegphase nicht online sein. Eingereichte Merklisten kommen zuerst an die Reihe, in ausgeloster Reihenfolge. Frühes Einreichen bringt keinen Vorteil.
cart-not-entered = Ihre Merkliste ist noch nicht eingereicht
cart-entered = Ihre Merkliste ist eingereicht
cart-entered-for = Sie wird so berücksichtigt, wie sie am { $instant } ist. Das Ergebnis erhalten Sie per E-Mail. Bis dahin können Sie sie ändern.
cart-entered-delayed = Das Studierendensekretariat hat den Beginn ausgesetzt. Sobald es weitergeht, kommen eingereichte Merklisten zuerst an die Reihe. Das Ergebnis erhalten Sie per E-Mail.
withdraw-cart = Merkliste zurückziehen
opening-under-way = Die eingereichten Merklisten werden gerade verteilt. Ihr Ergebnis erscheint gleich auf dieser Seite.
see-draft-result = Ihr Ergebnis der Rundenvergabe mit Begründung
draft-wish-won = Sie haben einen Platz erhalten
draft-wish-missed = Sie haben keinen Platz erhalten
miss-full = Alle für Sie verfügbaren Plätze waren vor Ihrem Zug vergeben.
miss-full-and-queued = Alle für Sie verfügbaren Plätze waren vor Ihrem Zug vergeben, daher kamen Sie auf die Warteliste.
miss-full-and-no-line = Alle für Sie verfügbaren Plätze waren vor Ihrem Zug vergeben. Wegen Ihrer anderen Wartelisten oder erhaltenen Kursgruppen kamen Sie nicht auf die Warteliste.
miss-rival = Sie hatten bereits { $other } erhalten, das Sie höher eingestuft haben.
miss-clash = Sie überschneidet sich mit { $other }, das Sie höher eingestuft und erhalten haben.
miss-companion = Sie muss zusammen mit einer Kursgruppe belegt werden, die Sie nicht erhalten haben.
miss-credits = Zusammen mit Ihren höher eingestuften Kursgruppen hätte sie Ihre Obergrenze an Leistungspunkten überschritten.
miss-backup = Sie haben Ihre Ersatzwahl { $backup } erhalten.
mail-draft-number = Sie haben die Losnummer { $number } gezogen.
mail-draft-miss = { $section } haben Sie nicht erhalten. { $why }
in-turn-heading = Sie sind in der Warteschlange
in-turn = Ihre Anfrage ist eingegangen und behält ihren Platz. Wenn Sie die Seite neu laden oder die Verbindung abbricht, geht nichts verloren.
in-turn-ahead = Anfragen vor Ihrer: etwa { $count }
in-turn-waiting = Die Antwort erscheint hier, sobald sie vorliegt.
check-now = Jetzt nachsehen
