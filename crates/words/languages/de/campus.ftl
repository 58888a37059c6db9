tab-plan = Planer
plan-your-week = Woche planen
plan-how = Fügen Sie Ihre Wunschkurse hinzu, und wir finden Kursgruppen, die zusammenpassen. Was Sie belegt haben, bleibt.
plan-add-label = Kurs hinzufügen
plan-which-course = Welchen Kurs meinen Sie?
plan-too-much = Ein Plan kann bis zu { $courses } Kurse und { $times } Sperrzeiten haben.
pin = Diese Gruppe behalten
unpin = Freigeben
plan-pinned = Jeder Plan behält { $section }
busy-block = Sperrzeit
block-out-time = Zeit sperren, etwa für einen Job
busy-days = An diesen Tagen
busy-from = Von
busy-until = Bis
keep-free = Diese Zeit freihalten
busy-incomplete = Wählen Sie mindestens einen Tag und ein Ende nach dem Beginn.
preferences = Wünsche
prefer-late-starts = Spät anfangen
prefer-few-days = Möglichst wenige Tage
assume-approval = Auch Gruppen, die ich beantragen muss
plan-as-if-approved = Planen, als wäre es genehmigt
update-plans = Pläne aktualisieren
other-plans = Weitere Pläne
plan-number = Plan { $number } von { $total }
days-a-week =
    { $count ->
        [one] { $count } Tag pro Woche
       *[other] { $count } Tage pro Woche
    }
put-plan-in-cart = Diesen Plan auf die Merkliste
put-plan-in-cart-hint = Er ersetzt, was von diesen Kursen auf der Merkliste steht, und reserviert noch keine Plätze.
plan-cut-short = Es gab zu viele Kombinationen, um alle zu prüfen. Es kann also einen besseren Plan geben.
plan-needs-exception = Dafür brauchen Sie eine Ausnahme.
carts-entered =
    { $count ->
        [one] Auf { $count } eingereichten Merkliste
       *[other] Auf { $count } eingereichten Merklisten
    }
no-plan-heading = Kein Plan enthält alle Kurse
plan-not-offered = { $course } hat dieses Semester keine Kursgruppe.
plan-all-busy = { $course } findet nur in Ihren Sperrzeiten statt.
plan-all-full = In { $course } ist kein Platz mehr für Sie frei.
plan-all-refused = { $course } können Sie derzeit nicht belegen.
plan-own-collision = Die für { $course } nötigen Kursgruppen passen nicht zusammen.
plan-collision = { $courses } überschneiden sich in jeder Kombination. Entfernen Sie einen der Kurse.
plan-against-rules = Die Zeiten passen, aber die Kurse können nicht zusammen belegt werden.
plan-too-many-ways = Es gibt zu viele Kombinationen. Entfernen Sie einen Kurs, oder sperren Sie mehr Zeit.
week-with-cart = Ihre Woche mit dieser Merkliste
regard-label = Mein Stundenplan und meine Merkliste
regard-none = Nicht berücksichtigen
regard-marks = Überschneidungen markieren
regard-fits = Nur was in meinen Plan passt
clashes-with = Überschneidet sich mit { $course }
clashes-with-busy = Liegt in Ihrer Sperrzeit
fact-enforced-as = Geprüft als
fact-linked = Nur zusammen mit
something-missing = Es fehlt etwas
first-to-open = Sie warten auch auf andere Gruppen dieses Kurses. Die erste freie wird Ihre, die übrigen Wartelisten verlassen Sie dann.
hold-effect-but-approved = Bis sie aufgehoben ist, können Sie nur belegen, was Ihre Studienberatung genehmigt hat.
ask-for-exception = Ausnahme beantragen
ask-note-label = Ihre Begründung
ask-enroll = Nach der Genehmigung sofort belegen
ask-enroll-hint = Nur wenn Ihre Belegung dann schon offen ist. Ist alles voll, kommen Sie auf die Warteliste.
send-request = Antrag senden
code-label = Oder den Code der Lehrperson für { $section } eingeben
use-code = Code einlösen
back-to-section = Zurück zur Kursgruppe
your-requests = Ihre Anträge
withdraw-request = Zurückziehen
waiver-permission = Genehmigung zur Belegung
waiver-prerequisite = Ohne eine Voraussetzung
waiver-corequisite = Ohne einen Begleitkurs
waiver-repeat = Wiederholung des Kurses
waiver-bundle = Ohne die üblichen weiteren Gruppen
waiver-hold = Trotz einer Sperre
waiver-credit-limit = Über der Punktegrenze
waiver-line-limit = Eine Warteliste mehr
waiver-restricted = Außerhalb der Zielgruppe
waiver-time-conflict = Trotz Überschneidung
waiver-deadline = Nach Fristende
waiver-not-open = Vor Beginn der Belegung
waiver-full = Ein zusätzlicher Platz
decided-by-instructor = Die Lehrperson entscheidet.
decided-by-adviser = Ihre Studienberatung entscheidet.
decided-by-registrar = Das Studienbüro entscheidet.
petition-open = Wartet auf Antwort
petition-approved = Genehmigt
petition-denied = Abgelehnt
petition-withdrawn = Zurückgezogen
petition-reply = Antwort: { $reply }
petition-not-enrolled = Sie haben die Gruppe noch nicht belegt, und es ist kein Platz für Sie reserviert.
petition-in-entered-cart = Die Gruppe steht auf Ihrer eingereichten Merkliste und nimmt an der Vergabe teil.
advice-hold-lifted = Die Studienberatung hat diese Sperre aufgehoben: { $holds }.
advice-approved = Die Studienberatung hat diese Kursgruppen genehmigt: { $sections }.
advice-overload = Die Studienberatung hat die Grenze angehoben: { $limit }.
sign-in-as-faculty = Ich lehre oder berate
sign-in-as-student = Ich studiere auch
not-faculty-heading = Sie sind nicht als Lehrperson oder Beratung eingetragen
not-faculty = Sie sind als { $account } angemeldet, aber in { $list } ist diese Adresse weder für Lehre noch Beratung eingetragen, oder sie gehört zu Studierenden.
as-faculty = Lehre
tab-requests = Anträge
tab-sections = Kursgruppen
tab-advisees = Beratene
nothing-of-yours = Beim Studienbüro ist unter Ihrer Adresse nichts eingetragen.
see-requests = Anträge ansehen
mail-why-faculty = Sie erhalten diese Nachricht, weil Sie in { $list } lehren oder beraten.
requests-waiting =
    { $count ->
        [0] Nichts wartet auf Ihre Antwort. Bei neuen Anträgen erhalten Sie eine E-Mail.
        [one] { $count } Antrag wartet auf Ihre Antwort.
       *[other] { $count } Anträge warten auf Ihre Antwort, die ältesten zuerst.
    }
reply-label = Antwort an die Person
approval-enrolls = Nach der Genehmigung erhält die Person einen freien Platz oder kommt auf die Warteliste, sofern nichts anderes entgegensteht.
approve = Genehmigen
deny = Ablehnen
approve-after-all = Doch genehmigen
answered-requests = Beantwortet
news-approved = Genehmigt. { $name } wird benachrichtigt.
news-approved-and-enrolled = Genehmigt. { $name } hat den Platz und wird benachrichtigt.
news-denied = Abgelehnt. { $name } wird benachrichtigt.
class-enrolled = Studierende: { $count }
class-line = Auf der Warteliste
seat-on-offer = Platz angeboten
download-roster = Teilnehmende und Warteliste herunterladen (CSV)
write-to-class = An die Gruppe schreiben
letter-subject = Betreff
letter-body = Nachricht
letter-hint = Alle erhalten eine eigene E-Mail. Am Ende steht Ihre Adresse, { $address }.
letter-to-line = Auch an die Warteliste
send-letter = Senden
news-written =
    { $count ->
        [0] Es gab niemanden, an den die Nachricht gehen konnte.
        [one] Die Nachricht geht an { $count } Person.
       *[other] Die Nachricht geht an { $count } Personen.
    }
permission-codes = Genehmigungscodes
permission-codes-hint = Jeder Code gibt einer Person Ihre Genehmigung für diese Gruppe, sofern eine nötig ist. Er reserviert keinen Platz.
make-code = Code erstellen
code-used-by = Eingelöst von { $name }
views-are-recorded = Jeder Aufruf einer Studienakte wird darin vermerkt.
advising-hold = Beratungssperre
lift-advising-hold = Beratungssperre aufheben
approve-cart = Diese Merkliste genehmigen
approve-cart-hint = Eine Beratungssperre gilt dann für diese Gruppen nicht mehr, für alle anderen weiterhin.
overload-label = Erlaubte Punkte statt der üblichen { $limit }
approve-overload = Mehrbelastung genehmigen
withdraw-advice = Alles zurücknehmen
record-credits = Belegt
record-opening = Belegung beginnt
record-holds = Sperren
record-groups = Zugehörigkeit
record-completed = Abgeschlossen
record-in-progress = Laufend

petition-closed = Ohne Antwort geschlossen
in-place-of = Dies tritt an die Stelle von { $sections }.
