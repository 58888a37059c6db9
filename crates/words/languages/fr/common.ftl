### Model-written.

language-name = Français
comma = { ", " }

instant = { $date } à { $time } { $zone }
brief-instant = le { $date } { $time } { $zone }
time-in-zone = { $time } { $zone }
times-are-in = Fuseau horaire : { $zone }.
meeting-time = { $days } { $start }–{ $end }
meeting-in-room = { $meeting }, { $room }
day-separator = { " " }
years =
    { $count ->
        [one] { $count } an
       *[other] { $count } ans
    }
days =
    { $count ->
        [one] { $count } jour
       *[other] { $count } jours
    }
hours =
    { $count ->
        [one] { $count } heure
       *[other] { $count } heures
    }
minutes =
    { $count ->
        [one] { $count } minute
       *[other] { $count } minutes
    }
seconds =
    { $count ->
        [one] { $count } seconde
       *[other] { $count } secondes
    }

a-seat =
    { $preset ->
        [launch] une invitation
        [restaurant] une table
        [clinic] un rendez-vous
        [admissions] une place
       *[other] une place
    }
offer-heading =
    { $preset ->
        [launch] Votre invitation est prête
        [restaurant] Votre table est prête
       *[other] Nous vous réservons { a-seat }
    }
party-of =
    { $size ->
        [one] { $size } personne
       *[other] { $size } personnes
    }
choice-rank =
    { NUMBER($rank, type: "ordinal") ->
        [one] { $rank }er choix
       *[other] { $rank }e choix
    }
ranked-choice = { choice-rank } : { $choice }
in-line-at = N° { $position } dans la file
referral-goal =
    { $friends ->
        [one] Parrainez { $friends } proche pour passer n° { $position }.
       *[other] Parrainez { $friends } proches pour passer n° { $position }.
    }
referral-terms =
    { $places ->
        [one] Chaque proche qui s’inscrit et confirme vous fait gagner jusqu’à { $places } place dans la file.
       *[other] Chaque proche qui s’inscrit et confirme vous fait gagner jusqu’à { $places } places dans la file.
    }
credits =
    { $count ->
        [one] { $count } crédit
       *[other] { $count } crédits
    }
yes = Oui
no = Non

want-ticket-class = Type de billet
want-seat-category = Catégorie de place
want-seating-area = Emplacement
want-appointment-type = Type de rendez-vous
want-term = Période scolaire
want-program = Filière
want-grade = Niveau
want-day = Jours
want-time-of-day = Moments de la journée
want-date = Date
want-accessible = Accès sans marches
not-accessible = Non accessible
without-feature = Sans { $feature }
grade-named = Niveau { $grade }
morning = Matin
afternoon = Après-midi
evening = Soir

stock-consent = Je souhaite aussi recevoir l’actualité du lancement par e-mail.
stock-sibling = Frère ou sœur d’élève
stock-staff-child = Enfant du personnel
stock-legacy = Enfant dont un parent a été élève

see-your-schedule = Voir mon emploi du temps
see-your-status = Voir mon suivi
confirm-my-place = Confirmer ma place
get-started = Commencer
sign-in = Se connecter
for-applicant = Pour { $applicant }
mail-see-your-place = Voir ma place
mail-see-your-table = Voir ma table
mail-accept-or-decline = Accepter ou refuser
mail-see-term = Voir la page du semestre
mail-link-label = { $label } :
mail-status-page = Votre page de suivi, où vous pouvez aussi quitter la liste. Gardez ce lien pour vous :
mail-share = { $pitch } Partagez ce lien :
mail-not-interested = Cela ne vous intéresse pas ? Laissez la place à la personne suivante :
mail-unsubscribe = Se désabonner des actualités
mail-why-confirm = Si cette inscription ne vient pas de vous, ignorez ce message : nous ne vous ajouterons pas à la liste.
mail-why-link = Votre adresse a été saisie sur notre page ou par notre équipe. Si vous ne vous y attendiez pas, vous n’avez rien à faire.
mail-why-sign-in = Quelqu’un a saisi votre adresse sur notre page de connexion. Si ce n’était pas vous, ignorez ce message.
mail-why-withdrawn = Vous recevez ce message car vous figuriez au registre des étudiants pour { $list }.
mail-why-removed = Vous recevez ce message car vous aviez une place sur la liste pour { $list }.
mail-why-schedule = Vous avez demandé ce message. Il présente votre emploi du temps au moment de l’envoi.
mail-why = Vous recevez ce message car vous êtes sur la liste pour { $list }.
your-booking = Votre rendez-vous
mail-schedule-empty = Vous n’avez encore aucune inscription.
mail-schedule-sections =
    { $sections ->
        [one] Vous avez une place dans { $sections } groupe.
       *[other] Vous avez une place dans { $sections } groupes.
    }
mail-schedule-credits =
    { $sections ->
        [one] Vous avez une place dans { $sections } groupe, soit { $credits }.
       *[other] Vous avez une place dans { $sections } groupes, soit { $credits }.
    }
mail-schedule-position = { in-line-at } : { $section }
mail-schedule-waiting = En attente : { $section }
mail-schedule-offered = Place proposée : { $section }
text-opt-out = STOP pour se désabonner

moved-from =
    Désormais : { $now }
    Auparavant : { $was }
not-yet-set = non fixé

table-numbered = Table { $number }
referrals-are-counted = Chaque proche qui s’inscrit avec votre lien compte pour vous.
waiting-with-booking = Vous gardez votre réservation. Nous vous écrirons si nous avons mieux à vous proposer.
booking-stands = Votre réservation actuelle est maintenue.
mail-no-second-entry = Se réinscrire ne crée pas de deuxième inscription. Pour demander autre chose, modifiez celle-ci ou renoncez-y d’abord.
reply-yes = oui
reply-no = non
privacy-policy = Politique de confidentialité

offer-replaces-booking = Si vous acceptez, vous renoncez à votre réservation actuelle. Sinon, elle est maintenue.
booking-replaced = Ceci remplace votre réservation précédente.
