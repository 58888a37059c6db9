### Model-written.

choose-language = Sprache
sign-out = Ausloggen
copy = Kopieren
copied = Kopiert
selected = Markiert
optional = (optional)
choose = Bitte wählen …
back-to-the-list = Zurück zur Liste
join-again = Erneut eintragen
your-data = Ihre Daten
email-updates = Neuigkeiten per E-Mail
keep-address-private = Geben Sie die Adresse dieser Seite nicht weiter.
privacy-heading = Was wir speichern und wie lange
get-your-link-again = Link erneut anfordern
check-your-email = Schauen Sie in Ihr Postfach
check-your-phone = Schauen Sie auf Ihr Handy

join-the-list = In die Liste eintragen
join-title-error = Fehler: In die Liste eintragen
join-the-line = Auf die Warteliste
ask-for-seats = Plätze anfragen
enter-the-draw = An Verlosung teilnehmen
send-the-application = Bewerbung absenden
already-joined = Schon eingetragen?
already-in-line = Bereits { $count } auf der Warteliste
sold-out = Ausverkauft
seats-left =
    { $count ->
        [one] Noch { $count } Platz frei
       *[other] Noch { $count } Plätze frei
    }
seats-and-line = { $seats }, { $waiting } auf der Warteliste
class-sold-out = ausverkauft
class-and-seats = { $class }: { $seats }
sold-out-note = Alles ist ausverkauft, aber es werden immer wieder Plätze frei. Tragen Sie sich in die Warteliste ein: Wir bieten sie der Reihe nach an.
joining-a-group = Sie treten der Gruppe Ihrer Begleitung bei. Falls Sie warten müssen, bieten wir Ihnen allen gleichzeitig Plätze an.
nothing-more-to-come = Es stehen keine weiteren Termine an.
list-opens-on = Die Liste öffnet am { $instant }.
list-is-closed = Die Liste ist für neue Anmeldungen geschlossen.
leave-this-empty = Dieses Feld leer lassen
ask-email = E-Mail-Adresse
ask-phone = Telefonnummer
ask-either = Geben Sie eine E-Mail-Adresse, eine Telefonnummer oder beides an.
ask-name = Name
ask-your-name = Ihr Name
ask-party-size = Personenzahl
ask-applicant = Name der Person, die sich bewirbt
ask-applicant-hint = Falls es um jemand anderen geht, etwa um Ihr Kind.
ask-child = Vollständiger Name des Kindes
ask-child-hint = Senden Sie für jedes Kind ein eigenes Formular. Sie können für alle dieselbe Adresse verwenden.
ask-needs = Bedarf an Barrierefreiheit
ask-needs-hint = Das sehen nur die Mitarbeitenden, die Sie betreuen.
ask-friends = Meine Begleitung meldet sich selbst an, und wir möchten zusammen hingehen
ask-friends-hint = Falls Sie warten müssen, erhalten Sie einen Link für Ihre Begleitung.
ask-twin = Gemeinsame Losnummer für Zwillinge
ask-twin-hint = Kreuzen Sie dies auf den Formularen beider Zwillinge an und verwenden Sie für beide dieselbe Adresse.
ask-step-free = Wir brauchen einen stufenlosen Zugang
no-preference = Keine Präferenz
tick-all-that-suit = Kreuzen Sie alles an, was Ihnen passt.
tick-all-or-none = Kreuzen Sie alles an, was Ihnen passt, oder nichts, wenn Ihnen alles recht ist.
ask-dates = Termine
ask-dates-hint = Kreuzen Sie alle Termine an, an denen Sie kommen könnten. Plätze erhalten Sie für einen davon: den ersten, bei dem genug frei ist.
ask-choice = Ihr Wunsch
ask-ranked-choice =
    { $rank ->
        [1] Erstwunsch
        [2] Zweitwunsch
        [3] Drittwunsch
        [4] Viertwunsch
       *[5] Fünftwunsch
    }
ask-ranked-choice-hint = Ordnen Sie Ihre Wünsche so, wie Sie es wirklich möchten. Ein nachrangiger Wunsch mindert nie Ihre Chance auf einen höheren.
priority = Vorrang
none-of-these = Nichts davon
ask-priority-hint = Das Team prüft jede Angabe. Erst danach zählt sie.

embed-in-line = Sie stehen auf Position { $position } der Warteliste.
embed-in-the-draw = Sie nehmen an der Verlosung teil.
embed-joined = Sie sind dabei.
embed-check-email = Schauen Sie in Ihr Postfach. Klicken Sie zum Abschluss auf den Button in unserer Nachricht an { $address }.
embed-check-phone = Schauen Sie auf Ihr Handy. Öffnen Sie zum Abschluss den Link in unserer SMS an { $number }.
embed-thanks = Danke, wir haben Ihre Angaben erhalten. Falls Sie schon eingetragen waren, bleibt Ihr Platz unverändert.
embed-unreachable = Die Liste war nicht erreichbar. Prüfen Sie Ihre Verbindung und versuchen Sie es erneut.

thanks-heading = Danke, wir haben Ihre Angaben erhalten
thanks-if-joined = Falls Sie schon eingetragen waren, bleibt Ihr Platz unverändert. Nutzen Sie den Link, den Sie erhalten haben, oder fragen Sie das Team.
received-check-email = Eingegangen: Schauen Sie in Ihr Postfach
received-check-phone = Eingegangen: Schauen Sie auf Ihr Handy
received-busy = Gerade ist sehr viel los, deshalb kann die Nachricht etwas später ankommen. Darin erfahren Sie Ihren Platz, sobald Sie einen haben.
provisional-place = Ihr vorläufiger Platz
position = { $position }
thanks-by-mail-html =
    Klicken Sie auf den Button in unserer Nachricht an <strong>{ $to }</strong>, um { $outcome ->
        [draw] an der Verlosung teilzunehmen.
        [late] sich hinter den Teilnehmenden der Verlosung einzureihen.
        [seat] { a-seat } zu erhalten, solange noch etwas frei ist.
       *[line] sich diesen Platz auf der Warteliste zu sichern.
    }
thanks-by-text-html =
    Öffnen Sie den Link in unserer SMS an <strong>{ $to }</strong>, um { $outcome ->
        [draw] an der Verlosung teilzunehmen.
        [late] sich hinter den Teilnehmenden der Verlosung einzureihen.
        [seat] { a-seat } zu erhalten, solange noch etwas frei ist.
       *[line] sich diesen Platz auf der Warteliste zu sichern.
    }
thanks-repeat = Falls Sie schon eingetragen waren, behalten Sie Ihren bisherigen Platz, und die Nachricht enthält Ihren Link.
thanks-few-mails = Wir senden innerhalb von sechs Stunden nur wenige solcher E-Mails. Falls keine ankommt, nutzen Sie eine frühere.
thanks-few-texts = Wir senden pro Tag nur wenige solcher SMS. Falls keine ankommt, nutzen Sie eine frühere.
demo-no-mail = Diese Demo stellt keine E-Mails zu.
demo-no-texts = Diese Demo stellt keine SMS zu.
demo-open-mailbox-html = <a href="/mailbox">Öffnen Sie das Postfach</a>: Dort finden Sie Ihre Bestätigung.
not-delivering-mail = Diese Website stellt noch keine E-Mails zu, deshalb kommt die Nachricht später. Ihre Anmeldung ist gespeichert.
not-delivering-texts = Diese Website stellt noch keine SMS zu, deshalb kommt die Nachricht später. Ihre Anmeldung ist gespeichert.
move-up-while-you-wait = Rücken Sie vor, während Sie warten
wrong-address = Falsche Adresse?
wrong-number = Falsche Nummer?
start-again = Von vorn beginnen

confirm-heading = Bestätigen Sie Ihren Platz
confirm-for-draw = Noch ein Klick, und Sie nehmen an der Verlosung teil.
confirm-for-line = Noch ein Klick, und Sie stehen auf der Liste. Für Ihren Platz zählt der Zeitpunkt Ihrer Anmeldung.
confirm-name = Als Name wurde { $name } angegeben.
confirm-number = SMS senden wir Ihnen an { $number }.
confirm-consent = Sie haben angekreuzt: „{ $wording }“ Jede Nachricht enthält einen Link zum Abbestellen.
not-me = Das war ich nicht
nothing-to-confirm = Es gibt nichts mehr zu bestätigen
link-dead-heading = Dieser Link funktioniert nicht mehr
link-dead-if-confirmed = Falls Sie sich mehrmals angemeldet und eine der Anmeldungen bestätigt haben, stehen Sie auf der Liste und müssen nichts weiter tun.
link-dead-otherwise = Andernfalls melden Sie sich bitte erneut an.
already-listed-heading = Sie stehen schon auf der Liste
already-listed = Sie behalten Ihren bisherigen Platz und müssen diese Anmeldung nicht zusätzlich bestätigen.

lost-link-by-either = Geben Sie die Adresse oder Nummer ein, mit der Sie sich eingetragen haben. Wir senden Ihnen dann den Link zu Ihrem Platz.
lost-link-by-mail = Geben Sie die Adresse ein, mit der Sie sich eingetragen haben. Wir senden Ihnen den Link zu Ihrem Platz dann per E-Mail.
send-me-my-link = Link senden
email-me-my-link = Link per E-Mail senden
not-on-the-list-yet = Noch nicht auf der Liste?
join-it = Jetzt eintragen
link-mailed = Falls diese Adresse auf der Liste steht, ist der Link unterwegs.
link-texted = Falls diese Nummer auf der Liste steht, ist der Link unterwegs.
link-mail-limit = Wir senden innerhalb von sechs Stunden höchstens drei solcher E-Mails. Suchen Sie daher auch nach einer früheren und schauen Sie im Spam-Ordner nach.
link-text-limit = Wir senden innerhalb von sechs Stunden höchstens drei solcher SMS. Suchen Sie daher auch nach einer früheren.

your-place-in-line = Ihr Platz auf der Warteliste
waiting-for-the-draw = Warten auf die Verlosung
count-waiting =
    { $count ->
        [one] { $count } wartet
       *[other] { $count } warten
    }
check-again = Aktualisieren
leave-the-list = Liste verlassen
confirm-text-for-draw = Bestätigen Sie über den Link in unserer SMS, um an der Verlosung teilzunehmen.
confirm-text-for-place = Dieser Platz gehört Ihnen, sobald Sie ihn über den Link in unserer SMS bestätigen.
confirm-to-wait-behind = Bestätigen Sie, um sich hinter den Teilnehmenden der Verlosung einzureihen.
confirm-mail-for-draw = Klicken Sie auf den Button in unserer Bestätigungsmail, um an der Verlosung teilzunehmen.
confirm-mail-for-place = Dieser Platz gehört Ihnen, sobald Sie auf den Button in unserer Bestätigungsmail klicken.
wait-paused = Vorerst machen wir keine neuen Angebote. Sie behalten Ihren Wartelistenplatz.
wait-for-draw = Die Plätze werden verlost.
wait-does-not-fit = Einige Plätze sind frei, aber noch nicht alle, die Sie zusammen brauchen. Sie behalten Ihren Wartelistenplatz.
wait-unreached = Als zuletzt etwas frei wurde, konnten wir Sie nicht erreichen. Sie behalten Ihren Wartelistenplatz für das nächste Mal.
wait-passed = Als zuletzt etwas frei wurde, haben Sie verzichtet. Sie behalten Ihren Wartelistenplatz für das nächste Mal.
wait-with-group = Für Sie gibt es Plätze, aber noch nicht für Ihre ganze Gruppe.
wait-too-late = So kurz vor Beginn können wir Ihnen nichts mehr anbieten.
wait-saving-up = Die freien Plätze werden für eine größere Gruppe vor Ihnen zurückgehalten.
wait-for-text = Wir senden Ihnen eine SMS, sobald wir { a-seat } für Sie haben. Sie sehen es dann auch auf dieser Seite.
wait-for-mail = Wir senden Ihnen eine E-Mail, sobald wir { a-seat } für Sie haben.
wait-and-look = Wir können Sie nicht benachrichtigen. Schauen Sie daher auf dieser Seite nach, ob wir schon { a-seat } für Sie haben.
you-are-at = Sie stehen auf Position { $position }.
you-will-be-at = Sie kommen auf Position { $position }.
bring-your-friends = Laden Sie Ihren Freundeskreis ein.
friends-joined =
    { $count ->
        [one] { $count } geworbene Person hat sich eingetragen
       *[other] { $count } geworbene Personen haben sich eingetragen
    }
share-link = Ihr Link zum Teilen
share-by = Teilen per
share-by-email = E-Mail
share-invitation = Ich stehe auf der Liste für { $list }. Auch dabei?
group-heading = Zusammen hingehen
group-alone = Bisher ist niemand Ihrer Gruppe beigetreten. Bis jemand dazukommt, warten Sie allein.
group-standing = Sie sind zusammen { $people } Personen, verteilt auf { $signups } Anmeldungen. Wir bieten Ihnen allen gleichzeitig Plätze an, sobald die zuletzt eingetragene Person an der Reihe ist.
group-link = Link Ihrer Gruppe
group-link-hint = Wer ihn hat, kann Ihrer Gruppe beitreten. Senden Sie ihn daher nur an Ihre Begleitung.

offer-held-until = Sie sind an der Reihe. Die Reservierung gilt bis { $instant }.
offer-seats = Das Angebot gilt für { $count } Plätze, die nur zusammen angenommen werden können.
offer-group = Alle, die in Ihrer Gruppe gewartet haben, haben ein eigenes Angebot.
offer-may-decline = Wenn es Ihnen nicht passt, lehnen Sie einfach ab. Sie behalten Ihren Wartelistenplatz für das nächste Mal.
accept = Annehmen
decline = Ablehnen
declined-heading = Sie haben abgelehnt
declined-thanks = Danke für Ihre Rückmeldung.
declined-passed-on = Danke für Ihre Rückmeldung. Das Angebot ging an die nächste Person.
still-on-the-list = Sie behalten Ihren Platz auf der Liste.
other-choices-stand = Ihre anderen Wünsche gelten weiterhin.
offer-ended-heading = Dieses Angebot gilt nicht mehr
offer-not-claimed = Es wurde nicht rechtzeitig angenommen.
offer-unanswerable = Es kann nicht mehr beantwortet werden.

joined-heading =
    { $preset ->
        [clinic] Ihr Termin ist gebucht
       *[other] Sie sind dabei
    }
joined =
    { $preset ->
        [clinic] Wenn Sie nicht kommen können, geben Sie uns bitte Bescheid.
       *[other] Ihr Platz ist bestätigt.
    }
give-up =
    { $preset ->
        [clinic] Termin absagen
       *[other] Platz aufgeben
    }
leave-heading = Ihren Platz aufgeben?
leave-effect = Er geht an die nächste Person. Wenn Sie sich später erneut eintragen, kommen Sie ans Ende der Warteliste.
leave-yes = Ja, Liste verlassen
leave-no = Nein, Platz behalten
cancel-appointment-heading = Ihren Termin absagen?
cancel-appointment-effect = Er geht an die nächste Person. Für einen neuen Termin müssten Sie sich erneut in die Liste eintragen.
cancel-appointment-yes = Ja, absagen
withdraw-heading = Diesen Wunsch zurückziehen?
withdraw-effect = Ihre anderen Wünsche gelten weiterhin, diesen können Sie aber nicht selbst wieder hinzufügen.
withdraw-yes = Ja, zurückziehen
no-keep-it = Nein, behalten
finished-heading = Alles erledigt
finished = Danke für Ihren Besuch.
expired-heading = Ihr Platz ist verfallen
expired = Wir haben bis zum Ablauf des Angebots keine Antwort erhalten.
cancelled-heading = Sie stehen nicht mehr auf der Liste
cancelled = Dieser Eintrag wurde storniert.
disqualified-heading = Dieser Eintrag wurde entfernt
disqualified = Wenn Sie das für einen Irrtum halten, wenden Sie sich an die Verantwortlichen.
back-of-the-line = Wenn Sie sich erneut eintragen, kommen Sie ans Ende der Warteliste.

wait-if-you-join = Wartezeit, wenn Sie sich jetzt eintragen
no-estimate = Die Wartezeit lässt sich noch nicht schätzen.
party-between = { $least } oder { $most } Personen
party-from = { $least } oder mehr
minutes-up-to =
    { $most ->
        [one] bis zu { $most } Minute
       *[other] bis zu { $most } Minuten
    }
minutes-between = { $least } bis { $most } Minuten
brief-minutes-up-to = bis { $most } Min.
brief-minutes-between = { $least }–{ $most } Min.
your-estimate = Bei Ihrer Personenzahl dauert es ab jetzt meist noch { $wait }.
no-estimate-for-you = Wir können Ihre Wartezeit noch nicht schätzen.
ticket = Wartenummer { $number }
come-to-the-stand = Bitte kommen Sie zum Empfang. Die Reservierung gilt bis { $time }.
cannot-make-it = Wir können nicht kommen
seated-heading = Sie haben Platz genommen
seated = Danke fürs Warten. Wir wünschen Ihnen eine schöne Zeit bei uns.
line-closed-heading = Die Warteliste ist geschlossen
line-closed = Es tut uns leid, dass Sie nicht an die Reihe gekommen sind.
missed-heading = Wir haben Sie verpasst
missed = Wir haben Sie aufgerufen, aber nicht angetroffen. Wenn Sie hier sind, melden Sie sich bitte am Empfang.
board-title = Warteliste
board-ready = Aufgerufen: bitte zum Empfang
board-none-called = Gerade wird niemand aufgerufen.
board-waiting = Es warten
board-none-waiting = Niemand wartet.
board-more =
    { $count ->
        [one] und noch { $count }
       *[other] und { $count } weitere
    }
board-scan = Scannen und eintragen
poster-heading = Scannen und für { $seat } anstellen
poster-code = QR-Code für { $address }
poster-lead = Richten Sie Ihre Handykamera hierher. Ihren Platz sehen Sie dann von überall, ganz ohne App.

you-have-an-offer = Sie haben ein Angebot
application-offer = Antworten Sie unten, bevor die Frist abläuft.
application-placed-heading = Sie haben einen Platz
application-placed-and-waiting = Für Ihre höheren Wünsche stehen Sie weiter auf der Warteliste. Wir schreiben Ihnen, wenn dort etwas frei wird.
application-placed = Sie müssen nichts weiter tun.
application-unconfirmed-heading = Noch nicht bestätigt
application-unconfirmed = Ihre Bewerbung zählt, sobald Sie sie über den Link in unserer Nachricht bestätigen.
application-received-heading = Bewerbung eingegangen
application-late = Sie ist für die Verlosung zu spät eingegangen. Ihre Position erhalten Sie nach der Verlosung.
application-in-draw = Die Plätze werden verlost. Eine frühe Bewerbung bringt also keinen Vorteil.
application-waiting-heading = Auf der Warteliste
application-waiting = Wir schreiben Ihnen, sobald es für einen Ihrer Wünsche einen Platz gibt.
choice-offered = Angeboten. Der Platz ist bis { $instant } reserviert.
choice-accepted = Angenommen. Dieser Platz gehört Ihnen.
choice-set-aside = Zurückgestellt, solange Sie einen Platz für einen höheren Wunsch haben.
choice-after-draw = Nach der Verlosung.
choice-in-draw = In der Verlosung.
choice-in-line = { in-line-at }.
accepting-keeps = Wenn Sie annehmen, bleiben Sie auf der Warteliste für { $choices }.
accepting-gives-up = Wenn Sie annehmen, geben Sie diesen Platz auf: { $choices }.
withdraw = Zurückziehen
withdraw-from = Wunsch zurückziehen: { $choice }
see-all-choices = Alle Wünsche ansehen
claim-unchecked = { $claim }: Das Team muss diese Angabe noch prüfen. Erst danach zählt sie.
claim-verified = { $claim }: bestätigt.
claim-rejected = { $claim }: Das Team konnte diese Angabe nicht bestätigen, deshalb zählt sie nicht.
your-reference = Ihre Referenz lautet { $reference }.

draw-heading = Die Verlosung
check-the-draw = So prüfen Sie die Verlosung
lottery-name = Losverfahren
lottery-method = Alle ziehen eine Losnummer. Die Warteliste wird zuerst nach Ranggruppe, dann nach dieser Nummer geordnet.
ranked-lottery-name = Losverfahren mit Wunschrangfolge
ranked-lottery-method = Alle ziehen eine Losnummer und erhalten ein Angebot für den höchsten Wunsch, den ihre Ranggruppe und ihre Nummer zulassen. Es schadet nie, die Wünsche so zu ordnen, wie Sie es wirklich möchten.
draft-name = Rundenvergabe
draft-method = Die Studierenden ziehen eine Losnummer und erhalten, Ranggruppe für Ranggruppe, reihum die oberste noch verfügbare Kursgruppe ihrer Merkliste. Mit jeder Runde kehrt sich die Reihenfolge um.
draw-made = Die Verlosung fand am { $instant } statt.
draw-set-aside = Die Verantwortlichen haben diese Verlosung aufgehoben. Die Warteliste läuft ohne sie weiter.
draw-closes = Anmeldeschluss für die Verlosung ist am { $instant }.
draw-open = Die Anmeldung zur Verlosung ist geöffnet.
draw-closed = Die Anmeldung ist geschlossen, die Verlosung steht noch aus.
draw-running = Die Verlosung läuft gerade.
draw-newcomer-late = Die Anmeldung zur Verlosung ist geschlossen. Sie können sich noch eintragen und werden hinter den Teilnehmenden eingereiht.
draw-newcomer-deadline = Die Plätze werden verlost. Um teilzunehmen, müssen Sie sich bis { $instant } anmelden und die Anmeldung bestätigen.
draw-newcomer = Die Plätze werden verlost. Eine frühe Anmeldung bringt also keinen Vorteil.
draw-your-number = Sie haben die Losnummer { $number } gezogen. Im öffentlichen Protokoll der Verlosung heißen Sie { $pseudonym }.
draw-your-pseudonym = Im öffentlichen Protokoll werden Sie { $pseudonym } heißen.
draw-came-late = Dieser Eintrag kam nach Anmeldeschluss und steht deshalb hinter denen, die an der Verlosung teilnehmen.
draw-not-in-line = Dieser Eintrag war bei Anmeldeschluss nicht auf der Warteliste und steht deshalb hinter denen, die an der Verlosung teilnehmen.
draw-confirmed-by = An der Verlosung nehmen die Einträge teil, die bis { $instant } bestätigt wurden.
draw-tiers = Die Ranggruppen sind der Reihe nach: { $tiers }, danach alle anderen.
draw-download = Protokoll herunterladen
draw-names-nobody = Es enthält keine Namen. Ihr Pseudonym finden Sie auf Ihrer eigenen Seite.
draw-step-sealed = 1. Ein geheimer Startwert wird versiegelt
draw-committed = Am { $instant } haben sich die Verantwortlichen auf den Startwert festgelegt, aus dem alle Losnummern gezogen werden. Kein anderer Startwert passt zu diesem Siegel.
draw-commitment = Siegel (Commitment)
draw-public-source = Öffentlicher Wert, der einfließen wird
draw-no-public-value = Es fließt kein öffentlicher Wert ein. Sie können prüfen, dass das Ergebnis aus dem Startwert folgt, aber jemand mit Zugriff auf den Server hätte es vorab berechnen können.
draw-step-frozen = 2. Die Teilnehmenden werden festgeschrieben
draw-closed-on = Anmeldeschluss war am { $instant }. Jede Änderung an den Teilnehmenden, ihren Ranggruppen, Gewichtungen und Wünschen oder an den angebotenen Plätzen würde diese Prüfsumme verändern.
draw-entrants = Teilnehmende
draw-digest = Prüfsumme (Digest)
draw-keep-a-copy = Speichern Sie jetzt eine Kopie dieser Seite, um die Verlosung später prüfen zu können.
draw-digest-later = Bei Anmeldeschluss erscheint hier eine Prüfsumme aller Einträge.
draw-step-revealed = 3. Der Startwert wird offengelegt
draw-seed = Startwert (Seed)
draw-public-value = Öffentlicher Wert
draw-withheld-label = Zugelost, aber nicht vergeben
draw-withheld = { $count }, bei Personen, die sich ausgetragen hatten oder nicht mehr berechtigt waren. Diese Plätze gingen an die Warteliste.
draw-replay = Mit dem Protokoll können alle die Verlosung am eigenen Computer nachrechnen:
draw-replay-hint-html = Wenn Sie Siegel und Prüfsumme vor der Verlosung gespeichert haben, geben Sie sie mit <code>--commitment</code> und <code>--digest</code> an.
draw-seed-later = Nach der Verlosung erscheinen hier der Startwert und ein Protokoll, das alle prüfen können.

unsubscribe-heading = Neuigkeiten abbestellen?
unsubscribed-heading = Sie haben die Neuigkeiten abbestellt
unsubscribe-terms = Sie behalten Ihren Platz, und wir schreiben Ihnen weiterhin, wenn wir { a-seat } für Sie haben.
unsubscribe = Abbestellen
resubscribe = Neuigkeiten wieder erhalten

data-choices = Sie können eine Kopie der Daten herunterladen, die diese Liste über Sie speichert, oder sie löschen lassen.
data-only-signup = Diese Anmeldung ist nicht bestätigt, deshalb gilt das nur für sie.
data-only-entry = Ihre Kontaktdaten wurden nie bestätigt, deshalb gilt das nur für diesen Eintrag. Für alles Weitere wenden Sie sich an die Verantwortlichen.
data-only-visit = Ihre Kontaktdaten wurden nie bestätigt, deshalb gilt das nur für diesen Besuch. Für alles Weitere wenden Sie sich an das Team.
download-my-data = Meine Daten herunterladen
erase-my-data = Meine Daten löschen
back-to-my-status = Zurück zu meinem Status
erase-heading =
    { $scope ->
        [signup] Diese Anmeldung löschen?
        [entry] Diesen Eintrag löschen?
        [visit] Diesen Besuch löschen?
        [student] Ihre Einträge löschen?
       *[person] Ihre Daten löschen?
    }
erase-what-goes =
    { $scope ->
        [signup] Die Kontaktdaten, Antworten und Notizen zu dieser Anmeldung werden gelöscht, und ihre Links funktionieren nicht mehr.
        [entry] Die Kontaktdaten, Antworten und Notizen zu diesem Eintrag werden gelöscht, und seine Links funktionieren nicht mehr.
        [visit] Die Kontaktdaten, Antworten und Notizen zu diesem Besuch werden gelöscht, und seine Links funktionieren nicht mehr.
        [student] Die Antworten und Notizen in all Ihren Einträgen werden gelöscht, und Ihre Links funktionieren nicht mehr.
       *[person] Ihre Kontaktdaten, Ihre Antworten und alle Notizen über Sie werden gelöscht, und Ihre Links funktionieren nicht mehr.
    } Das lässt sich nicht rückgängig machen.
erase-what-is-counted = Gespeichert bleibt, was angefragt wurde, wann, über welchen Link und mit welchem Ergebnis. Von wem, geht daraus nicht hervor.
erase-gives-up =
    { $places ->
        [1] Sie geben damit auch Ihren Platz auf. Er geht an die nächste Person.
       *[other] Sie geben damit auch alle Ihre { $places } Plätze auf. Diese gehen an die nächsten Personen.
    }
erase-keeps-record = Ihre Studierendenakte mit Ihrem Namen und Ihren Kontaktdaten führt das Studienbüro. Sie bleibt bestehen. Wenden Sie sich dazu an das Studienbüro.
erase-keeps-others =
    { $others ->
        [signups] Bei jeder weiteren Anmeldung von Ihnen bleiben die Kontaktdaten und Antworten erhalten.
        [entries] Bei jedem weiteren Eintrag von Ihnen bleiben die Kontaktdaten und Antworten erhalten.
        [visits] Bei jedem weiteren Besuch von Ihnen bleiben die Kontaktdaten und Antworten erhalten.
        [applications] Bei jeder Bewerbung für eine andere Person oder mit anderen Kontaktdaten bleiben die Kontaktdaten und Antworten erhalten.
        [addresses] Bei jedem Eintrag mit anderer Adresse oder Nummer bleiben die Kontaktdaten und Antworten erhalten.
       *[names] Bei jedem Eintrag mit anderem Namen, anderer Adresse oder anderer Nummer bleiben die Kontaktdaten und Antworten erhalten.
    }
erase-ask-organiser = Löschen Sie diese Daten über den jeweiligen Link oder bitten Sie die Verantwortlichen, alles mit Ihrer Adresse oder Nummer zu löschen.
erase-ask-staff = Löschen Sie diese Daten über den jeweiligen Link oder bitten Sie das Team, alles mit Ihrer Adresse oder Nummer zu löschen.
erase-yes = Ja, meine Daten löschen
erased-heading =
    { $scope ->
        [signup] Die Anmeldung ist gelöscht
        [entry] Dieser Eintrag ist gelöscht
        [visit] Dieser Besuch ist gelöscht
        [student] Ihre Einträge sind gelöscht
       *[person] Ihre Daten sind gelöscht
    }
erased = Die zugehörigen Links funktionieren nicht mehr. Wenn Sie sich erneut eintragen, kommen Sie ans Ende der Warteliste.

privacy-what = Was wir speichern und warum
privacy-how-long = Wie lange wir es speichern
privacy-what-stays = Was ohne Ihren Namen gespeichert bleibt
privacy-choices = Ihre Möglichkeiten
privacy-own-data = Sie können Ihre Daten jederzeit herunterladen oder löschen: Öffnen Sie Ihre Statusseite und wählen Sie „{ your-data }“.
privacy-lost-link-html = Wenn Sie den Link dorthin verloren haben, können Sie ihn <a href="link">erneut anfordern</a>.
privacy-consent = Wir schreiben Ihnen zu Ihrem Platz und Ihren Angeboten. Für alle anderen Neuigkeiten brauchen wir Ihre Einwilligung.
privacy-ask-registrar = Wenden Sie sich an das Studienbüro, um eine Kopie Ihrer Daten zu erhalten oder sie löschen zu lassen.
privacy-no-purpose = Die Verantwortlichen haben nicht angegeben, warum das abgefragt wird.
privacy-seen-by-hosts = Sensibel: nur sichtbar für die Mitarbeitenden, die Sie betreuen, und für die Personen, die die Liste verwalten.
privacy-seen-by-managers = Sensibel: nur sichtbar für die Personen, die die Liste verwalten.
privacy-if-address-unconfirmed = Wenn Sie Ihre Adresse nie bestätigen
privacy-if-number-unconfirmed = Wenn Sie Ihre Nummer nie bestätigen
privacy-while-waiting = Während Sie warten oder ein offenes Angebot haben
privacy-if-ended = Wenn Sie sich austragen, ablehnen oder entfernt werden oder Ihr Platz verfällt
privacy-if-joined = Wenn Sie einen Platz erhalten
privacy-after-signup = { $period } ab Ihrer Anmeldung.
privacy-after-ending = { $period } ab diesem Zeitpunkt.
privacy-after-joining = { $period } ab Erhalt des Platzes oder, falls das später ist, ab Beginn oder Abschluss des Termins.
privacy-while-it-lasts = Solange das der Fall ist.
privacy-until-erased = Bis Sie oder die Verantwortlichen die Daten löschen.
datum-email-purpose = Um Ihnen Ihre Links zu senden und Bescheid zu geben, wenn Sie an der Reihe sind.
datum-phone-purpose = Um Sie zu erreichen, wenn Sie an der Reihe sind.
datum-name-purpose = Damit das Team weiß, wer Sie sind.
datum-applicant-purpose = Um Personen mit derselben Adresse zu unterscheiden.
datum-needs-purpose = Damit die Mitarbeitenden, die Sie betreuen, darauf eingehen können.
datum-application = Die Referenz Ihrer Bewerbung und ein Vorrang, den Sie geltend machen
datum-application-purpose = Damit das Team die Angabe prüfen kann.
datum-record = Studierendenakte
datum-record-purpose = Um zu entscheiden, welche Kurse Sie wann belegen dürfen.
datum-consent = Ihre Einwilligung
datum-consent-purpose = Um nachzuweisen, wozu Sie wann Ihre Zustimmung gegeben haben.
datum-ip-hash = Ihre Netzwerkadresse in unkenntlich gemachter Form
datum-ip-hash-purpose = Um Missbrauch des Formulars zu erkennen.
datum-notes = Notizen des Teams
datum-notes-purpose = Um Änderungen an Ihrem Eintrag zu erklären.
datum-language = Ihre Sprache
datum-language-purpose = Um Ihnen in dieser Sprache zu schreiben.
datum-request = Was Sie angefragt haben und was daraus wurde
datum-request-purpose = Um die Warteliste fair zu führen und die Nachfrage zu messen.
datum-source = Wie Sie zu uns gefunden haben
datum-source-purpose = Um zu erfahren, welche Links und Kampagnen Menschen hierher führen.
datum-opt-out = Ihre Nummer in unkenntlich gemachter Form, wenn Sie STOP senden
datum-opt-out-purpose = Damit wir Ihnen keine SMS mehr schicken, bis Sie START senden.

ask-texts = Ich möchte SMS zu meinem Platz bei { $list } erhalten
ask-texts-hint = Die Zahl der Nachrichten variiert. Es können SMS- und Datengebühren anfallen. Antworten Sie STOP zum Abbestellen oder HELP für Hilfe.
change-request = Meine Angaben ändern
change-keeps-place = Sie behalten Ihren Platz.
change-keeps-choices = Jeder Wunsch, den Sie beibehalten, behält seinen Platz. Ein neuer kommt ans Ende seiner Warteliste.
save-changes = Änderungen speichern
changes-saved = Ihre Änderungen sind gespeichert
wait-for-earlier = Auf einen früheren Termin warten
earlier-effect = Ihre Buchung bleibt bestehen, solange Sie keinen früheren Termin annehmen.
also-waiting = Ansehen, worauf ich außerdem warte
booking-kept = Bis dahin behalten Sie: { $booking }
booking-given-up = Mit der Annahme geben Sie auf: { $booking }
see-my-booking = Meine Buchung ansehen
decline-heading = Dieses Angebot ablehnen?
decline-keeps-place = Es geht an jemand anderen. Für das nächste behalten Sie Ihren Platz.
decline-ends-place = Es geht an jemand anderen, und Sie verlieren Ihren Platz auf dieser Warteliste. Das lässt sich nicht rückgängig machen.
decline-yes = Ja, ablehnen
offer-shared-until = Dies wird bis { $instant } mehreren Personen angeboten. Wer zuerst annimmt, bekommt es; die anderen behalten ihren Platz.
offer-taken = Es ist an jemand anderen gegangen.
newer-offer = Sie haben ein weiteres Angebot.
see-newer-offer = Neues Angebot ansehen
replaced-heading = Dies wurde ersetzt
replaced = Es endete, als etwas anderes von Ihnen an seine Stelle trat.
wait-ended-heading = Ihr Warten ist beendet
wait-ended = Worauf Sie gewartet haben, hat begonnen oder ist geschlossen. Wir können es daher nicht mehr anbieten.
list-ended = Diese Liste ist beendet, es gibt keine weiteren Angebote.
appointment-passed = Der Zeitpunkt dieses Termins ist erreicht
address-bounced = Unsere E-Mail an Sie kam als unzustellbar zurück. Bitte melden Sie sich, um Ihre Adresse zu berichtigen. Sie behalten Ihren Platz.
rewards = Prämien
count-friends =
    { $count ->
        [one] { $count } Person
       *[other] { $count } Personen
    }
reward-earned = Erreicht
leaderboard = Die meisten Empfehlungen
leaderboard-anonymous = Anonym
leaderboard-empty = Noch hat niemand jemanden geworben.
ask-leaderboard = Meinen Namen in der öffentlichen Rangliste zeigen

draws-heading = Verlosungen
all-draws = Alle Verlosungen dieser Liste
draw-made-at-opening = Die Verlosung findet am { $instant } unter allen statt, die bis dahin teilnehmen.
draw-committed-for-window = Der Startwert für diesen Beginn steht fest, und dies ist sein Fingerabdruck. Bewahren Sie eine Kopie auf, um die Vergabe später zu prüfen.
draw-record-for-entrants = Es haben so wenige teilgenommen, dass nur sie das Protokoll nach der Anmeldung herunterladen können.

draw-of-round = { $method }, Runde { $number }
draw-later-round = Das war in Runde { $number }, die hinter den früheren Runden eingereiht wird.
draw-on-hold = Die Anmeldung ist ausgesetzt. Diese Auslosung findet statt, sobald ihre Zeit gekommen ist und die Anmeldung weitergeht.
