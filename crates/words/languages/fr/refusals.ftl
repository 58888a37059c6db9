### Model-written.

refused-opens-later = { $list } : ouverture le { $instant }.
refused-no-opening = { $list } : les inscriptions ne sont pas encore ouvertes. La scolarité n’a pas fixé de date.
refused-list-closed = { $list } : les nouvelles inscriptions ne sont pas acceptées.
refused-sign-in-only = Cette liste est réservée aux personnes connectées.
refused-draft-pending = Les places sont attribuées lors d’une répartition par tirage au sort. Ajoutez des groupes à votre panier, puis classez-les.
refused-ranking-closed = Le classement des choix est clos.
refused-hold = Un blocage doit d’abord être levé : { $holds }.
refused-withdrawn = Cette personne a été retirée du registre des étudiants et doit d’abord y être réinscrite.
refused-too-many-messages = Beaucoup de messages ont été envoyés récemment à cette adresse ou à ce numéro. Réessayez dans quelques heures.
refused-too-many-schedules = Un emploi du temps peut être envoyé { $most } fois par heure. Réessayez plus tard.
refused-cancelled = { $pool } a fait l’objet d’une annulation.
refused-begun = { $pool } a déjà commencé.
refused-add-deadline = La date limite pour ajouter { $pool } était le { $instant }.
refused-drop-deadline = La date limite pour abandonner { $pool } était le { $instant }.
refused-restricted = { $pool } s’adresse uniquement aux publics suivants : { $groups }.
refused-permission = { $pool } nécessite une autorisation.
refused-prerequisite = { $pool } a pour prérequis { $courses }.
refused-corequisite = { $pool } doit se suivre en même temps que { $courses }.
refused-bundle = { $pool } doit se suivre avec l’un de ses groupes « { $component } ».
refused-clash = { $pool } chevauche { $other } le { $day } à { $time }.
refused-second-section = { $pool } est un deuxième groupe du même cours. Choisissez-en un seul.
refused-schedule-has-seat = Cet emploi du temps comprend déjà une place pour { $what }. Échangez-la, ou libérez-la d’abord.
refused-schedule-has-place = Cet emploi du temps comprend déjà un rang dans la file pour { $what }. Échangez-le, ou quittez d’abord cette file.
refused-person-has-seat = Cette personne a déjà une place pour { $what }. Échangez-la, ou libérez-la d’abord.
refused-person-has-place = Cette personne a déjà un rang dans la file pour { $what }. Échangez-le, ou renoncez-y d’abord.
refused-credit-limit =
    { $total ->
        [one] Cela ferait { $total } crédit, alors que la limite est de { $limit }.
       *[other] Cela ferait { $total } crédits, alors que la limite est de { $limit }.
    }
refused-line-limit =
    { $limit ->
        [one] La limite est de { $limit } file à la fois. Quittez-la pour en rejoindre une autre.
       *[other] La limite est de { $limit } files à la fois. Quittez-en une pour en rejoindre une autre.
    }
refused-outranked = Une place est déjà réservée pour un choix mieux classé : { $pool }.
refused-party-size =
    { $size ->
        [one] { $pool } ne convient pas pour { $size } personne.
       *[other] { $pool } ne convient pas pour { $size } personnes.
    }
refused-group-full =
    { $most ->
        [one] Un groupe peut avoir au plus { $most } inscription dans la file.
       *[other] Un groupe peut avoir au plus { $most } inscriptions dans la file.
    }
refused-too-few-seats = Il n’y a pas assez de places libres. Vous pouvez rejoindre la file d’attente.
refused-full = { $pool } affiche complet. Vous pouvez rejoindre la file d’attente.
refused-all-full = { $pools } affichent complet. Vous pouvez rejoindre la file d’attente.
refused-reserved = Les places restantes pour { $pool } sont réservées aux publics suivants : { $groups }. Vous pouvez rejoindre la file d’attente.
offer-gone = Cette proposition a pris fin, et il n’est plus possible d’y répondre.
refused-otherwise = Ce n’est plus possible, car quelque chose a changé. Revenez en arrière et actualisez la page.

flaw-tick-one = Cochez au moins une case.
flaw-choose-one = Choisissez une option.
flaw-unanswered = Répondez à cette question.
flaw-no-email = Saisissez votre adresse e-mail.
flaw-no-phone = Saisissez votre numéro de téléphone.
flaw-no-name = Saisissez votre nom.
flaw-no-party-size = Indiquez le nombre de personnes.
flaw-no-applicant = Saisissez le nom de la personne candidate.
flaw-no-child = Saisissez le prénom et le nom de l’enfant.
flaw-email = Saisissez une adresse e-mail, comme nom@example.com.
flaw-phone = Saisissez un numéro de téléphone de 7 à 15 chiffres, comme +1 415 555 0123.
flaw-number = Saisissez un nombre, comme 12 ou 2.5.
flaw-date = Saisissez une date, comme 2027-01-31.
flaw-not-on-offer = Cette option n’est plus proposée. Choisissez-en une autre.
your-answer = Votre réponse
flaw-too-long =
    { $most ->
        [one] Le champ « { $label } » ne doit pas dépasser { $most } caractère.
       *[other] Le champ « { $label } » ne doit pas dépasser { $most } caractères.
    }
flaw-control-characters = Le champ « { $label } » ne doit contenir ni saut de ligne ni caractère de contrôle.
flaw-out-of-range = Le champ « { $label } » doit être compris entre { $least } et { $most }.
flaw-repeated = Le champ « { $label } » doit être différent des choix précédents.
flaw-party-too-large =
    { $size ->
        [one] Nous n’avons rien qui puisse accueillir { $size } personne.
       *[other] Nous n’avons rien qui puisse accueillir { $size } personnes.
    }
flaw-not-together = Pour ce nombre de personnes, ce choix est incompatible avec le reste de votre demande.
flaw-not-of = Cela ne correspond pas au choix « { $choice } ».
flaw-several = Un seul choix est possible ici, car la liste est très longue.
flaw-cart-full =
    { $most ->
        [one] Un panier peut contenir au plus { $most } groupe.
       *[other] Un panier peut contenir au plus { $most } groupes.
    }
flaw-no-more-texts = Une adresse e-mail est nécessaire, car nous ne pouvons plus envoyer de SMS aujourd’hui.
flaw-otherwise = Une des informations envoyées est inutilisable. Vérifiez, puis réessayez.

not-found-heading = Page introuvable
not-found = Si vous avez suivi un lien reçu par e-mail, vérifiez qu’il a été copié en entier. Vous pouvez aussi redemander votre lien sur la page d’inscription.
forbidden-heading = Ce n’est pas autorisé
too-fast-heading = Merci de patienter un instant
busy-heading = Il y a beaucoup de monde
failed-heading = Cela n’a pas fonctionné
too-fast = Il y a eu beaucoup de demandes de ce type, et celle-ci n’a donc pas été prise en compte. Les envois précédents restent valables.
try-again-shortly = Réessayez dans quelques secondes.
try-again-in-minutes =
    { $count ->
        [1] Réessayez dans une minute.
       *[other] Réessayez dans { $count } minutes.
    }
try-again-in-hours =
    { $count ->
        [one] Réessayez dans { $count } heure.
       *[other] Réessayez dans { $count } heures.
    }
overloaded = Le serveur est très sollicité, et rien n’a été modifié. Réessayez dans un instant.
unavailable = Le serveur ne peut pas traiter cette demande pour le moment, et rien n’a été modifié. Réessayez dans un instant.
outcome-unknown = Nous ne savons pas si cette demande a abouti. Renvoyez-la à l’identique pour le savoir.
internal = Une erreur s’est produite de notre côté et figure dans le journal du serveur. Une modification a pu être prise en compte, ou non.
origin-not-allowed = La liste n’accepte pas les inscriptions depuis le site où se trouve ce formulaire. Rien n’a donc été modifié. Inscrivez-vous directement sur la page de la liste.
challenge-failed = Nous n’avons pas pu vérifier que vous n’êtes pas un robot. Effectuez la vérification, qui nécessite JavaScript, puis renvoyez le formulaire.
failed-otherwise = L’opération n’a pas abouti. Revenez en arrière, actualisez la page et réessayez.

refused-line-full = La file d’attente est complète : personne d’autre ne peut s’y inscrire pour le moment.
refused-no-room-to-grow = Il n’y a pas de place pour un groupe de { $size }. Vous gardez ce que vous avez.
refused-seat-not-as-wanted = La place que vous avez ne correspond pas. Renoncez-y d’abord, ou demandez un échange.
refused-choices-closed = Les inscriptions au tirage sont closes : les vœux ne peuvent plus être modifiés.
refused-choices-hold-seats = Les vœux ne peuvent pas être modifiés tant que l’un d’eux a une proposition ou une place.
refused-request-frozen = Les inscriptions au tirage sont closes : aucune modification n’est possible avant le tirage.
refused-archived = Cette liste est terminée et ne peut plus être modifiée.
flaw-texts-needed = Cochez cette case pour recevoir par SMS le lien qui confirme votre place.

refused-opening-pending = Les paniers déposés pour l’ouverture passent en premier et n’ont pas encore été répartis.
refused-already-open = Vos inscriptions sont ouvertes : il n’y a plus de répartition à venir. Validez directement votre panier.
refused-no-fair-opening = Pour ce semestre, les paniers ne se déposent pas à l’avance. Validez le vôtre à l’ouverture de vos inscriptions.
refused-empty-cart = Votre panier est vide. Ajoutez un groupe avant de le déposer.

refused-linked = { $pool } doit se suivre avec { $sections }.
refused-repeat = { $pool } relève d’un cours déjà validé.
refused-other-on-offer = Une place est déjà proposée dans { $pool }. Répondez d’abord à cette offre.
refused-nothing-to-ask = Il n’y a rien à demander ici, ou la demande a déjà été faite.
refused-too-many-petitions = La limite de demandes par semestre est de { $most }. Contactez la scolarité.
refused-petition-answered = Cette demande a déjà été traitée ou retirée.
refused-wrong-code = Ce code ne vaut pas pour ce groupe. Il est peut-être mal saisi, ou déjà utilisé.
refused-no-codes = Ce semestre, les enseignants ne donnent pas de codes d’autorisation.
course-with-grade = { $course } avec au moins { $grade }
permission-in-requirement = une autorisation
