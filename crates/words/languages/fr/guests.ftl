### Model-written.

choose-language = Langue
sign-out = Se déconnecter
copy = Copier
copied = Copié
selected = Sélectionné
optional = (facultatif)
choose = Choisir…
back-to-the-list = Retour à la liste
join-again = Me réinscrire
your-data = Vos données
email-updates = Actualités par e-mail
keep-address-private = Gardez l’adresse de cette page pour vous.
privacy-heading = Ce que nous conservons, et pour combien de temps
get-your-link-again = Retrouver votre lien
check-your-email = Consultez vos e-mails
check-your-phone = Consultez vos SMS

join-the-list = S’inscrire sur la liste
join-title-error = Erreur : inscription sur la liste
join-the-line = Rejoindre la file
ask-for-seats = Demander des places
enter-the-draw = Participer au tirage
send-the-application = Envoyer la candidature
already-joined = Déjà sur la liste ?
already-in-line = Déjà { $count } en attente
sold-out = Complet
seats-left =
    { $count ->
        [one] { $count } place restante
       *[other] { $count } places restantes
    }
seats-and-line = { $seats }, { $waiting } en attente
class-sold-out = complet
class-and-seats = { $class } : { $seats }
sold-out-note = C’est complet, mais il arrive que des places se libèrent. Rejoignez la file d’attente : nous les proposerons dans l’ordre.
joining-a-group = Vous rejoignez le groupe de vos proches. S’il faut attendre, les places seront proposées à tout le groupe en même temps.
nothing-more-to-come = Plus rien n’est prévu.
list-opens-on = La liste ouvre le { $instant }.
list-is-closed = La liste est fermée aux nouvelles inscriptions.
leave-this-empty = Laissez ce champ vide
ask-email = Adresse e-mail
ask-phone = Numéro de téléphone
ask-either = Indiquez une adresse e-mail, un numéro de téléphone ou les deux.
ask-name = Nom
ask-your-name = Votre nom
ask-party-size = Nombre de personnes
ask-applicant = Nom de la personne candidate
ask-applicant-hint = Si la demande concerne quelqu’un d’autre, par exemple votre enfant.
ask-child = Prénom et nom de l’enfant
ask-child-hint = Envoyez un formulaire par enfant. Vous pouvez utiliser la même adresse pour tous.
ask-needs = Besoins d’accessibilité
ask-needs-hint = Seule l’équipe qui s’occupe de vous voit cette information.
ask-friends = Des proches s’inscriront de leur côté, et nous voulons y aller ensemble
ask-friends-hint = S’il faut attendre, vous aurez un lien à leur transmettre.
ask-twin = Partager un même numéro de tirage avec un jumeau ou une jumelle
ask-twin-hint = Cochez cette case sur le formulaire de chaque enfant, et utilisez la même adresse pour les deux.
ask-step-free = Nous avons besoin d’un accès sans marches
no-preference = Pas de préférence
tick-all-that-suit = Cochez tout ce qui vous convient.
tick-all-or-none = Cochez tout ce qui vous convient, ou rien si tout vous va.
ask-dates = Dates
ask-dates-hint = Cochez toutes les dates auxquelles vous pourriez venir. Vous aurez des places pour une seule : la première où il y en a.
ask-choice = Votre choix
ask-ranked-choice =
    { $rank ->
        [1] Premier choix
        [2] Deuxième choix
        [3] Troisième choix
        [4] Quatrième choix
       *[5] Cinquième choix
    }
ask-ranked-choice-hint = Classez-les selon vos vraies préférences. Un choix moins bien classé ne réduit jamais vos chances pour ceux qui le précèdent.
priority = Priorité
none-of-these = Aucun de ces cas
ask-priority-hint = L’équipe vérifie chaque priorité déclarée. Elle ne compte qu’une fois vérifiée.

embed-in-line = Vous êtes n° { $position } dans la file.
embed-in-the-draw = Vous participez au tirage au sort.
embed-joined = C’est confirmé.
embed-check-email = Consultez vos e-mails. Pour terminer, cliquez sur le bouton du message envoyé à { $address }.
embed-check-phone = Consultez vos SMS. Pour terminer, ouvrez le lien envoyé au { $number }.
embed-thanks = Merci, nous avons bien vos informations. Si vous étiez déjà sur la liste, votre place n’a pas changé.
embed-unreachable = Impossible d’accéder à la liste. Vérifiez votre connexion et réessayez.

thanks-heading = Merci, nous avons bien vos informations
thanks-if-joined = Si vous étiez déjà sur la liste, votre place n’a pas changé. Utilisez le lien qui vous a été remis ou envoyé, ou adressez-vous à l’équipe.
received-check-email = Bien reçu, consultez vos e-mails
received-check-phone = Bien reçu, consultez vos SMS
received-busy = Il y a beaucoup de monde, et le message peut donc tarder un peu. Il vous indiquera votre place dès que vous en aurez une.
provisional-place = Votre place provisoire
position = n°{ $position }
thanks-by-mail-html =
    Cliquez sur le bouton du message envoyé à <strong>{ $to }</strong> pour { $outcome ->
        [draw] participer au tirage au sort.
        [late] rejoindre la file, après les personnes qui participent au tirage.
        [seat] obtenir { a-seat } tant qu’il en reste.
       *[line] valider cette place dans la file.
    }
thanks-by-text-html =
    Ouvrez le lien du SMS envoyé au <strong>{ $to }</strong> pour { $outcome ->
        [draw] participer au tirage au sort.
        [late] rejoindre la file, après les personnes qui participent au tirage.
        [seat] obtenir { a-seat } tant qu’il en reste.
       *[line] valider cette place dans la file.
    }
thanks-repeat = Si vous étiez déjà sur la liste, vous gardez votre place, et le message contient votre lien.
thanks-few-mails = Nous n’envoyons que quelques messages de ce type en six heures. Si rien n’arrive, utilisez un message précédent.
thanks-few-texts = Nous n’envoyons que quelques SMS de ce type par jour. Si rien n’arrive, utilisez un SMS précédent.
demo-no-mail = Cette démo n’envoie pas d’e-mails.
demo-no-texts = Cette démo n’envoie pas de SMS.
demo-open-mailbox-html = <a href="/mailbox">Ouvrez la boîte de réception</a> pour y trouver votre confirmation.
not-delivering-mail = Ce site n’envoie pas encore d’e-mails : le message arrivera donc en retard. Votre inscription est enregistrée.
not-delivering-texts = Ce site n’envoie pas encore de SMS : le message arrivera donc en retard. Votre inscription est enregistrée.
move-up-while-you-wait = En attendant, avancez dans la file
wrong-address = Erreur d’adresse ?
wrong-number = Erreur de numéro ?
start-again = Recommencer

confirm-heading = Confirmez votre place
confirm-for-draw = Plus qu’un clic pour participer au tirage au sort.
confirm-for-line = Plus qu’un clic pour être sur la liste. Votre place dépend du moment de votre inscription.
confirm-name = Le nom indiqué est { $name }.
confirm-number = Nous vous écrirons par SMS au { $number }.
confirm-consent = Vous avez coché « { $wording } » Chaque message contient un lien de désabonnement.
not-me = Je n’ai rien demandé
nothing-to-confirm = Il n’y a plus rien à confirmer
link-dead-heading = Ce lien ne fonctionne plus
link-dead-if-confirmed = Si vous avez fait plusieurs inscriptions et en avez confirmé une, vous êtes sur la liste et n’avez rien à faire.
link-dead-otherwise = Sinon, merci de vous réinscrire.
already-listed-heading = Vous êtes déjà sur la liste
already-listed = Vous gardez votre place : inutile de confirmer aussi cette inscription.

lost-link-by-either = Saisissez l’adresse ou le numéro de votre inscription, et nous vous enverrons le lien vers votre place.
lost-link-by-mail = Saisissez l’adresse de votre inscription, et nous vous enverrons par e-mail le lien vers votre place.
send-me-my-link = Recevoir mon lien
email-me-my-link = Recevoir mon lien par e-mail
not-on-the-list-yet = Pas encore sur la liste ?
join-it = Inscrivez-vous
link-mailed = Si cette adresse est sur la liste, son lien est en route.
link-texted = Si ce numéro est sur la liste, son lien est en route.
link-mail-limit = Nous en envoyons au plus trois en six heures. Cherchez donc aussi dans vos messages précédents et vos courriers indésirables.
link-text-limit = Nous en envoyons au plus trois en six heures. Cherchez donc aussi dans vos SMS précédents.

your-place-in-line = Votre place dans la file
waiting-for-the-draw = En attente du tirage au sort
count-waiting = { $count } en attente
check-again = Actualiser
leave-the-list = Quitter la liste
confirm-text-for-draw = Confirmez avec le lien de notre SMS pour participer au tirage au sort.
confirm-text-for-place = Cette place dans la file sera à vous dès que vous l’aurez confirmée avec le lien de notre SMS.
confirm-to-wait-behind = Confirmez pour rejoindre la file, après les personnes qui participent au tirage.
confirm-mail-for-draw = Cliquez sur le bouton de notre e-mail de confirmation pour participer au tirage au sort.
confirm-mail-for-place = Cette place dans la file sera à vous dès que vous aurez cliqué sur le bouton de notre e-mail de confirmation.
wait-paused = Les propositions sont suspendues pour le moment. Vous gardez votre place.
wait-for-draw = Les places seront attribuées par tirage au sort.
wait-does-not-fit = Des places sont libres, mais pas encore toutes celles qu’il vous faut ensemble. Vous gardez votre place dans la file.
wait-unreached = Nous n’avons pas pu vous joindre pour la dernière disponibilité. Vous gardez votre place pour la prochaine.
wait-passed = Vous avez laissé passer la dernière disponibilité, et gardez votre place pour la prochaine.
wait-with-group = Il y a des places pour vous, mais pas encore pour tout votre groupe.
wait-too-late = Le début est maintenant trop proche pour que nous puissions vous faire une proposition.
wait-saving-up = Les places libres sont mises de côté pour un groupe plus nombreux qui vous précède.
wait-for-text = Nous vous enverrons un SMS dès que nous aurons { a-seat } pour vous. Cette page l’indiquera aussi.
wait-for-mail = Nous vous enverrons un e-mail dès que nous aurons { a-seat } pour vous.
wait-and-look = Nous ne pouvons pas vous écrire : consultez cette page pour savoir quand nous aurons { a-seat } pour vous.
you-are-at = Vous êtes n° { $position }.
you-will-be-at = Vous serez n° { $position }.
bring-your-friends = Invitez vos proches.
friends-joined =
    { $count ->
        [one] { $count } proche a rejoint la liste
       *[other] { $count } proches ont rejoint la liste
    }
share-link = Votre lien à partager
share-by = Partager par
share-by-email = E-mail
share-invitation = Rejoignez-moi sur la liste pour { $list }
group-heading = Y aller ensemble
group-alone = Personne d’autre n’a encore rejoint votre groupe. Tant que c’est le cas, vous attendez à titre individuel.
group-standing = Vous êtes { $people } à y aller ensemble, pour { $signups } inscriptions. Les places vous seront proposées en une seule fois, quand viendra le tour de la dernière personne inscrite.
group-link = Le lien de votre groupe
group-link-hint = Toute personne qui a ce lien peut rejoindre votre groupe. Ne l’envoyez donc qu’à vos proches.

offer-held-until = C’est votre tour. Cette proposition vous est réservée jusqu’au { $instant }.
offer-seats = La proposition porte sur { $count } places, à prendre ensemble.
offer-group = Chaque personne qui attendait dans votre groupe a sa propre proposition.
offer-may-decline = Si elle ne vous convient pas, refusez-la. Vous gardez votre place pour la prochaine.
accept = Accepter
decline = Refuser
declined-heading = Vous avez refusé
declined-thanks = Merci de nous l’avoir signalé.
declined-passed-on = Merci de nous l’avoir signalé. La proposition est passée à la personne suivante.
still-on-the-list = Vous gardez votre place sur la liste.
other-choices-stand = Vos autres choix restent valables.
offer-ended-heading = Cette proposition a pris fin
offer-not-claimed = Elle n’a pas été acceptée à temps.
offer-unanswerable = Il n’est plus possible d’y répondre.

joined-heading =
    { $preset ->
        [clinic] Votre rendez-vous est confirmé
       *[other] C’est confirmé
    }
joined =
    { $preset ->
        [clinic] En cas d’empêchement, merci de nous prévenir.
       *[other] Votre place est confirmée.
    }
give-up =
    { $preset ->
        [clinic] Annuler le rendez-vous
       *[other] Libérer ma place
    }
leave-heading = Libérer votre place ?
leave-effect = Elle ira à la personne suivante. Si vous vous réinscrivez plus tard, vous repartirez en fin de file.
leave-yes = Oui, quitter la liste
leave-no = Non, garder ma place
cancel-appointment-heading = Annuler votre rendez-vous ?
cancel-appointment-effect = Il ira à la personne suivante. Pour en obtenir un autre, il faudra vous réinscrire sur la liste.
cancel-appointment-yes = Oui, l’annuler
withdraw-heading = Retirer ce choix ?
withdraw-effect = Vos autres choix restent valables, mais vous ne pourrez pas rétablir celui-ci vous-même.
withdraw-yes = Oui, le retirer
no-keep-it = Non, le garder
finished-heading = C’est terminé
finished = Merci de votre venue.
expired-heading = Votre place a expiré
expired = Nous n’avons pas reçu de réponse avant l’expiration de la proposition.
cancelled-heading = Vous n’êtes plus sur la liste
cancelled = Cette inscription a été annulée.
disqualified-heading = Cette inscription a été retirée
disqualified = Si vous pensez qu’il s’agit d’une erreur, contactez l’organisateur.
back-of-the-line = Si vous vous réinscrivez, vous repartirez en fin de file.

wait-if-you-join = L’attente si vous vous inscrivez maintenant
no-estimate = Nous n’avons pas encore d’estimation de l’attente.
party-between = { $least } ou { $most } personnes
party-from = { $least } ou plus
minutes-up-to =
    { $most ->
        [one] jusqu’à { $most } minute
       *[other] jusqu’à { $most } minutes
    }
minutes-between = { $least } à { $most } minutes
brief-minutes-up-to = jusqu’à { $most } min
brief-minutes-between = { $least } à { $most } min
your-estimate = À ce stade, les groupes comme le vôtre attendent en général { $wait }.
no-estimate-for-you = Nous n’avons pas encore d’estimation de votre attente.
ticket = Ticket { $number }
come-to-the-stand = Merci de vous présenter à l’accueil. Nous gardons votre place jusqu’à { $time }.
cannot-make-it = Nous ne viendrons pas
seated-heading = Vous êtes à table
seated = Merci d’avoir patienté. Passez un bon moment.
line-closed-heading = La file d’attente est fermée
line-closed = Votre tour n’est pas venu, et nous le regrettons.
missed-heading = Nous n’avons pas pu vous trouver
missed = Nous avons appelé, sans vous trouver. Si vous êtes sur place, adressez-vous à l’accueil.
board-title = File d’attente
board-ready = C’est à vous : présentez-vous à l’accueil
board-none-called = Personne n’est appelé pour le moment.
board-waiting = En attente
board-none-waiting = Personne n’attend.
board-more = et { $count } de plus
board-scan = Scannez pour vous inscrire
poster-heading = Scannez pour demander { $seat }
poster-code = Code QR de { $address }
poster-lead = Visez ce code avec l’appareil photo de votre téléphone. Suivez votre position où que vous soyez, sans application.

you-have-an-offer = Vous avez une proposition
application-offer = Répondez-y ci-dessous avant la date limite.
application-placed-heading = Vous avez une place
application-placed-and-waiting = Vous restez en attente pour vos choix mieux classés, et nous vous écrirons si une place s’y libère.
application-placed = Vous n’avez plus rien à faire.
application-unconfirmed-heading = Candidature à confirmer
application-unconfirmed = Votre candidature comptera dès que vous l’aurez confirmée avec le lien de notre message.
application-received-heading = Candidature reçue
application-late = Elle est arrivée trop tard pour le tirage au sort. Vous aurez une position une fois celui-ci effectué.
application-in-draw = Les places sont attribuées par tirage au sort : déposer sa candidature tôt ne donne aucun avantage.
application-waiting-heading = Sur liste d’attente
application-waiting = Nous vous écrirons dès qu’une place sera disponible pour l’un de vos choix.
choice-offered = Place proposée. Elle vous est réservée jusqu’au { $instant }.
choice-accepted = Place acceptée. Elle est à vous.
choice-set-aside = Mis de côté tant que vous avez un choix mieux classé.
choice-after-draw = Après le tirage au sort.
choice-in-draw = Inclus dans le tirage au sort.
choice-in-line = { in-line-at }.
accepting-keeps = Si vous acceptez, vous restez en attente pour { $choices }.
accepting-gives-up = En acceptant, vous renoncez à la place obtenue pour { $choices }.
withdraw = Retirer
withdraw-from = Retirer le choix { $choice }
see-all-choices = Voir tous vos choix
claim-unchecked = { $claim } : l’équipe doit encore vérifier cette priorité. Elle comptera une fois vérifiée.
claim-verified = { $claim } : priorité vérifiée.
claim-rejected = { $claim } : l’équipe n’a pas pu vérifier cette priorité, qui ne compte donc pas.
your-reference = Votre référence est { $reference }.

draw-heading = Le tirage au sort
check-the-draw = Comment vérifier le tirage
lottery-name = Tirage au sort
lottery-method = Chaque personne tire un numéro, et la file est classée par niveau de priorité, puis selon ce numéro.
ranked-lottery-name = Tirage au sort avec choix classés
ranked-lottery-method = Chaque personne tire un numéro et se voit proposer le meilleur de ses choix que permettent son niveau de priorité et son numéro. Classer vos choix selon vos vraies préférences ne vous désavantage jamais.
draft-name = Répartition par tirage au sort
draft-method = Chaque personne tire un numéro puis, par niveau de priorité, obtient à son tour le groupe le mieux classé de son panier parmi ceux qui restent. L’ordre de passage s’inverse à chaque tour.
draw-made = Le tirage a eu lieu le { $instant }.
draw-set-aside = L’organisateur a écarté ce tirage, et la file avance sans en tenir compte.
draw-closes = Les inscriptions au tirage ferment le { $instant }.
draw-open = Les inscriptions au tirage sont ouvertes.
draw-closed = Les inscriptions sont closes, et le tirage n’a pas encore eu lieu.
draw-running = Le tirage est en cours.
draw-newcomer-late = Les inscriptions au tirage sont closes. Vous pouvez encore rejoindre la liste, après les personnes qui y participent.
draw-newcomer-deadline = Les places sont attribuées par tirage au sort. Pour y participer, inscrivez-vous et confirmez avant le { $instant }.
draw-newcomer = Les places sont attribuées par tirage au sort : s’inscrire tôt ne donne aucun avantage.
draw-your-number = Vous avez tiré le numéro { $number }. Dans le procès-verbal public du tirage, vous êtes { $pseudonym }.
draw-your-pseudonym = Dans son procès-verbal public, vous serez { $pseudonym }.
draw-came-late = Cette inscription est arrivée après la clôture. Elle passe donc après celles qui participent au tirage.
draw-not-in-line = Cette inscription n’était pas dans la file à la clôture. Elle passe donc après celles qui participent au tirage.
draw-confirmed-by = Les inscriptions confirmées au plus tard le { $instant } participent au tirage.
draw-tiers = Les niveaux de priorité sont, dans l’ordre : { $tiers }, puis toutes les autres personnes.
draw-download = Télécharger le procès-verbal
draw-names-nobody = Il ne contient aucun nom. Votre page personnelle indique le pseudonyme qui vous désigne.
draw-step-sealed = 1. Une graine aléatoire secrète est scellée
draw-committed = Le { $instant }, l’organisateur s’est engagé sur la graine dont sont tirés tous les numéros. Aucune autre graine ne correspond à cet engagement.
draw-commitment = Engagement
draw-public-source = Valeur publique à incorporer
draw-no-public-value = Aucune valeur publique n’est incorporée. Vous pouvez vérifier que le résultat découle de la graine, mais une personne ayant accès au serveur aurait pu le calculer à l’avance.
draw-step-frozen = 2. La liste des participants est figée
draw-closed-on = Les inscriptions ont fermé le { $instant }. Toute modification des participants, de leurs niveaux de priorité, pondérations et choix, ou des places proposées changerait cette empreinte.
draw-entrants = Participants
draw-digest = Empreinte
draw-keep-a-copy = Pour vérifier le tirage plus tard, gardez dès maintenant une copie de cette page.
draw-digest-later = À la clôture, une empreinte de toutes les inscriptions apparaîtra ici.
draw-step-revealed = 3. La graine est révélée
draw-seed = Graine
draw-public-value = Valeur publique
draw-withheld-label = Places gagnées, mais non attribuées
draw-withheld = { $count }, pour cause de départ ou de conditions qui n’étaient plus remplies. Ces places sont revenues à la file d’attente.
draw-replay = Tout le monde peut rejouer le tirage sur son ordinateur, à partir du procès-verbal :
draw-replay-hint-html = Si vous avez conservé l’engagement et l’empreinte d’avant le tirage, ajoutez-les avec <code>--commitment</code> et <code>--digest</code>.
draw-seed-later = Après le tirage, la graine et un procès-verbal que tout le monde peut vérifier apparaîtront ici.

unsubscribe-heading = Vous désabonner des actualités ?
unsubscribed-heading = Désabonnement confirmé
unsubscribe-terms = Vous gardez votre place, et nous vous écrirons tout de même quand nous aurons { a-seat } pour vous.
unsubscribe = Me désabonner
resubscribe = Me réabonner

data-choices = Vous pouvez obtenir une copie des données que cette liste conserve sur vous, ou les faire effacer.
data-only-signup = Cette demande d’inscription n’étant pas confirmée, elle seule est concernée.
data-only-entry = Vos coordonnées n’ayant jamais été confirmées, seule cette inscription est concernée. Pour le reste, adressez-vous à l’organisateur.
data-only-visit = Vos coordonnées n’ayant jamais été confirmées, seule cette visite est concernée. Pour le reste, adressez-vous à l’équipe.
download-my-data = Télécharger mes données
erase-my-data = Effacer mes données
back-to-my-status = Retour à mon suivi
erase-heading =
    { $scope ->
        [signup] Effacer cette demande d’inscription ?
        [entry] Effacer cette inscription ?
        [visit] Effacer cette visite ?
        [student] Effacer vos inscriptions ?
       *[person] Effacer vos données ?
    }
erase-what-goes =
    { $scope ->
        [signup] Les coordonnées, réponses et notes de cette demande d’inscription seront supprimées, et ses liens ne fonctionneront plus.
        [entry] Les coordonnées, réponses et notes de cette inscription seront supprimées, et ses liens ne fonctionneront plus.
        [visit] Les coordonnées, réponses et notes de cette visite seront supprimées, et ses liens ne fonctionneront plus.
        [student] Les réponses et notes de toutes vos inscriptions seront supprimées, et vos liens ne fonctionneront plus.
       *[person] Vos coordonnées, vos réponses et toute note vous concernant seront supprimées, et vos liens ne fonctionneront plus.
    } Cette action est irréversible.
erase-what-is-counted = Nous gardons une trace de la demande : son objet, sa date, le lien utilisé et la suite donnée. Rien n’y indique qui l’a faite.
erase-gives-up =
    { $places ->
        [1] Vous renoncez aussi à votre place, qui ira à la personne suivante.
       *[other] Vous renoncez aussi à vos { $places } places, qui iront aux personnes suivantes.
    }
erase-keeps-record = Votre dossier étudiant, avec votre nom et vos coordonnées, relève de la scolarité et sera conservé. Adressez-vous à elle à ce sujet.
erase-keeps-others =
    { $others ->
        [signups] Toute autre demande d’inscription de votre part conserve ses propres coordonnées et réponses.
        [entries] Toute autre inscription de votre part conserve ses propres coordonnées et réponses.
        [visits] Toute autre visite de votre part conserve ses propres coordonnées et réponses.
        [applications] Toute candidature faite pour quelqu’un d’autre, ou avec d’autres coordonnées, conserve ses propres coordonnées et réponses.
        [addresses] Toute inscription faite avec une autre adresse ou un autre numéro conserve ses propres coordonnées et réponses.
       *[names] Toute inscription faite avec un autre nom, une autre adresse ou un autre numéro conserve ses propres coordonnées et réponses.
    }
erase-ask-organiser = Effacez-la depuis son propre lien, ou demandez à l’organisateur d’effacer tout ce qui porte votre adresse ou votre numéro.
erase-ask-staff = Effacez-la depuis son propre lien, ou demandez à l’équipe d’effacer tout ce qui porte votre adresse ou votre numéro.
erase-yes = Oui, effacer mes données
erased-heading =
    { $scope ->
        [signup] Cette demande d’inscription est supprimée
        [entry] Cette inscription est effacée
        [visit] Cette visite est effacée
        [student] Vos inscriptions sont effacées
       *[person] Vos données sont effacées
    }
erased = Les liens associés ne fonctionnent plus. Si vous vous réinscrivez, vous repartirez en fin de file.

privacy-what = Ce que nous conservons, et pourquoi
privacy-how-long = Durée de conservation
privacy-what-stays = Ce qui reste, sans votre nom
privacy-choices = Vos choix
privacy-own-data = Vous pouvez télécharger ou effacer vos données à tout moment : ouvrez votre page de suivi et choisissez « { your-data } ».
privacy-lost-link-html = Si vous en avez perdu le lien, vous pouvez <a href="link">le redemander</a>.
privacy-consent = Nous vous écrivons au sujet de votre place et des propositions qui vous sont faites. Toute autre actualité nécessite votre consentement.
privacy-ask-registrar = Adressez-vous à la scolarité pour obtenir une copie de vos données ou les faire effacer.
privacy-no-purpose = L’organisateur n’a pas précisé pourquoi cette information est demandée.
privacy-seen-by-hosts = Donnée sensible : visible uniquement par l’équipe qui s’occupe de vous et par les responsables de la liste.
privacy-seen-by-managers = Donnée sensible : visible uniquement par les responsables de la liste.
privacy-if-address-unconfirmed = Si vous ne confirmez jamais votre adresse
privacy-if-number-unconfirmed = Si vous ne confirmez jamais votre numéro
privacy-while-waiting = Tant que vous attendez, ou qu’une proposition attend votre réponse
privacy-if-ended = En cas de départ, de refus, de retrait de la liste ou d’expiration de votre place
privacy-if-joined = Si vous obtenez une place
privacy-after-signup = { $period } après votre inscription.
privacy-after-ending = { $period } à compter de ce moment.
privacy-after-joining = { $period } après son obtention, ou après le début ou la fin de ce qui était réservé, si cette date est plus tardive.
privacy-while-it-lasts = Aussi longtemps que cela dure.
privacy-until-erased = Jusqu’à leur effacement, par vous ou par l’organisateur.
datum-email-purpose = Pour vous envoyer vos liens et vous prévenir quand c’est votre tour.
datum-phone-purpose = Pour vous joindre quand c’est votre tour.
datum-name-purpose = Pour que l’équipe sache qui vous êtes.
datum-applicant-purpose = Pour distinguer les personnes qui partagent une adresse.
datum-needs-purpose = Pour que l’équipe qui s’occupe de vous puisse y répondre.
datum-application = La référence de votre candidature, et toute priorité que vous déclarez
datum-application-purpose = Pour que l’équipe puisse vérifier cette priorité.
datum-record = Dossier étudiant
datum-record-purpose = Pour déterminer quels cours vous pouvez suivre, et quand.
datum-consent = Votre consentement
datum-consent-purpose = Pour attester de ce que vous avez accepté, et à quelle date.
datum-ip-hash = Une forme brouillée de votre adresse réseau
datum-ip-hash-purpose = Pour repérer les utilisations abusives du formulaire.
datum-notes = Notes de l’équipe
datum-notes-purpose = Pour expliquer les modifications de votre inscription.
datum-language = Votre langue
datum-language-purpose = Pour vous écrire dans cette langue.
datum-request = Votre demande, et la suite donnée
datum-request-purpose = Pour que la file reste équitable, et pour mesurer la demande.
datum-source = L’origine de votre visite
datum-source-purpose = Pour savoir quels liens et quelles campagnes mènent ici.
datum-opt-out = Une forme brouillée de votre numéro, si vous envoyez STOP
datum-opt-out-purpose = Pour ne plus vous envoyer de SMS, jusqu’à ce que vous envoyiez START.

ask-texts = Je souhaite recevoir des SMS au sujet de ma place pour { $list }
ask-texts-hint = La fréquence des messages varie. Des frais de SMS et de données peuvent s’appliquer. Répondez STOP pour ne plus en recevoir, ou HELP pour de l’aide.
change-request = Modifier ma demande
change-keeps-place = Vous gardez votre place.
change-keeps-choices = Chaque vœu conservé garde son rang. Un nouveau vœu prend place en fin de file.
save-changes = Enregistrer les modifications
changes-saved = Vos modifications sont enregistrées
wait-for-earlier = Attendre un créneau plus tôt
earlier-effect = Vous gardez votre réservation, sauf si vous acceptez un créneau plus tôt.
also-waiting = Voir mon autre demande en attente
booking-kept = En attendant, vous gardez : { $booking }
booking-given-up = En acceptant, vous renoncez à : { $booking }
see-my-booking = Voir ma réservation
decline-heading = Refuser cette proposition ?
decline-keeps-place = Elle ira à quelqu’un d’autre. Vous gardez votre place pour la suivante.
decline-ends-place = Elle ira à quelqu’un d’autre, et vous perdrez votre place dans cette file. C’est définitif.
decline-yes = Oui, refuser
offer-shared-until = Cette proposition est faite à plusieurs personnes jusqu’au { $instant }. La première qui accepte l’obtient, et les autres gardent leur place.
offer-taken = Elle est allée à quelqu’un d’autre.
newer-offer = Vous avez une autre proposition.
see-newer-offer = Voir la nouvelle proposition
replaced-heading = Ceci a été remplacé
replaced = Une autre de vos demandes a pris sa place.
wait-ended-heading = Votre attente est terminée
wait-ended = Ce que vous attendiez a commencé ou est clos : nous ne pouvons plus vous le proposer.
list-ended = Cette liste est terminée : il n’y aura plus de propositions.
appointment-passed = L’heure de ce rendez-vous est arrivée
address-bounced = Notre e-mail n’a pas pu vous être remis. Contactez-nous pour corriger votre adresse. Vous gardez votre place.
rewards = Récompenses
count-friends =
    { $count ->
        [one] { $count } proche
       *[other] { $count } proches
    }
reward-earned = Obtenue
leaderboard = Classement des parrainages
leaderboard-anonymous = Anonyme
leaderboard-empty = Personne n’a encore parrainé de proche.
ask-leaderboard = Afficher mon nom dans le classement public

draws-heading = Tirages au sort
all-draws = Tous les tirages de cette liste
draw-made-at-opening = Le tirage aura lieu le { $instant }, entre toutes les personnes inscrites d’ici là.
draw-committed-for-window = La graine de cette ouverture est fixée, et voici son empreinte. Gardez-en une copie pour vérifier la répartition ensuite.
draw-record-for-entrants = Les participants étant très peu nombreux, eux seuls peuvent télécharger le relevé, une fois connectés.

draw-of-round = { $method }, tour { $number }
draw-later-round = C’était au tour { $number }, qui passe après les tours précédents.
draw-on-hold = Les inscriptions sont suspendues. Ce tirage aura lieu une fois son heure venue et les inscriptions reprises.
