### Model-written.

tabs = Inscriptions
tab-courses = Cours
tab-cart = Panier
tab-schedule = Emploi du temps
find-courses = Chercher des cours
find-more-courses = Chercher d’autres cours
your-schedule = Votre emploi du temps
nothing-was-changed = Rien n’a été modifié
front-page = Trouvez vos cours et remplissez votre panier dès maintenant, puis inscrivez-vous en un clic à l’ouverture de vos inscriptions.
registration-closed = Les inscriptions sont closes. Vos cours et vos rangs dans les files restent inchangés.
registration-unset = Les inscriptions ne sont pas encore ouvertes, et la scolarité n’a pas fixé de date. Vous pouvez déjà chercher des cours et remplir votre panier.
your-registration-unset = Vos inscriptions ne sont pas encore ouvertes, et la scolarité n’a pas fixé de date pour vous. Vous pouvez déjà remplir votre panier.
registration-opens = Vos inscriptions ouvrent
countdown = dans { $clock }
countdown-with-days = dans { $days } et { $clock }
registration-open = Vos inscriptions sont ouvertes
counts-may-be-old = Le nombre de places peut dater de quelques secondes. La réponse donnée lors de votre inscription est exacte.

sign-in-by-mail = Saisissez votre adresse connue de la scolarité, et nous vous enverrons un lien par e-mail. Il n’y a pas de mot de passe.
email-me-a-link = Recevoir un lien
sign-in-link-sent = Si cette adresse figure au registre des étudiants, un lien de connexion est en route.
sign-in-link-terms = Il fonctionne une seule fois, dans la demi-heure. Nous en envoyons au plus trois pendant ce délai. Cherchez donc aussi dans vos messages précédents et vos courriers indésirables.
open-demo-mailbox = Ouvrir la boîte de la démo
use-another-address = Utiliser une autre adresse
finish-signing-in = Terminer la connexion
signing-in-as = Vous vous connectez sous le nom { $who }. Votre session restera ouverte sur cet appareil pendant sept jours, ou jusqu’à votre déconnexion.
sign-in-link-lapsed-heading = Ce lien a expiré
sign-in-link-lapsed = Un lien de connexion est valable une demi-heure, et seulement s’il a été copié en entier.
sign-in-link-used-heading = Ce lien a déjà été utilisé
sign-in-link-used = Un lien de connexion ne fonctionne qu’une fois.
sign-in-link-outdated-heading = Ce lien ne fonctionne plus
sign-in-link-outdated = Vous avez ouvert ou fermé une session depuis son envoi.
still-signed-in = Votre session est toujours ouverte sur cet appareil.
go-on = Continuer
get-a-new-link = Recevoir un nouveau lien
shared-address-heading = Nous ne pouvons pas vous identifier
shared-address = Dans le registre des étudiants, cette adresse e-mail correspond à plusieurs personnes. Elle ne permet donc pas de se connecter.
shared-address-remedy = Demandez à la scolarité d’attribuer à chaque personne sa propre adresse.
use-university-account = Utilisez votre compte universitaire.
stay-signed-in = Votre session restera ouverte sept jours sur cet appareil : vous pouvez donc vous connecter bien avant l’ouverture des inscriptions.
continue-to-sign-in = Passer à la connexion
try-again = Réessayer
sign-in-lapsed-heading = Merci de recommencer
sign-in-lapsed = Cette connexion a pris trop de temps, a déjà servi ou a commencé dans un autre navigateur.
allow-cookies = Si le problème persiste, autorisez les cookies pour ce site.
sign-in-declined-heading = La connexion n’a pas abouti
sign-in-declined = La connexion a été annulée, ou votre université ne l’a pas autorisée.
sign-in-unavailable-heading = Le service de connexion de votre université est injoignable
sign-in-unavailable = Vos cours et vos rangs dans les files sont conservés. Réessayez dans une minute.
not-asked-heading = Votre université ne vous a pas demandé de vous identifier
not-asked = Une ancienne session y est toujours ouverte pour ce navigateur, peut-être au nom de quelqu’un d’autre.
not-asked-remedy = Déconnectez-vous de votre compte universitaire, ou utilisez une fenêtre de navigation privée, puis réessayez.
sign-in-refused-heading = Nous n’avons pas pu confirmer votre identité
sign-in-refused = Si cela se reproduit, transmettez ce message à votre assistance informatique : « { $fault } ».
not-on-roster-heading = Vous ne figurez pas au registre des étudiants
not-on-roster = Vous avez utilisé le compte { $account }, mais il ne figure pas au registre des étudiants pour { $list }.
not-on-roster-remedy = S’il s’agit d’un oubli, demandez à la scolarité de l’ajouter.
use-another-account = Utiliser un autre compte
sign-out-everywhere = Déconnecter tous mes appareils
signed-out-heading = Session fermée
signed-out-everywhere = Votre session est fermée sur tous vos appareils.
signed-out-already = Votre session était déjà fermée sur cet appareil. Pour déconnecter les autres, connectez-vous d’abord.
signed-out-here = Votre session est fermée sur cet appareil.
signed-out-unrecorded = Ce navigateur est déconnecté, mais nous n’avons pas pu l’enregistrer pour le moment : toute copie de votre session fonctionne donc encore. Pour les fermer toutes, reconnectez-vous plus tard et choisissez « { sign-out-everywhere } ».
courses-stay = Vos cours et vos rangs dans les files restent inchangés.
sign-out-at-university = Sur un ordinateur partagé, déconnectez-vous aussi de votre compte universitaire, car d’autres sites l’utilisent.
sign-out-there-too = Déconnecter aussi ce compte
sign-in-again = Se reconnecter

search-label = Cours, intitulé ou enseignant
search = Rechercher
filters = Jours, horaires et places libres
only-these-days = Uniquement ces jours-là
not-before = Début au plus tôt à
done-by = Fin au plus tard à
any-time = Peu importe
only-with-seats = Uniquement les groupes avec des places
sections-found =
    { $count ->
        [0] Aucun groupe trouvé
        [one] { $count } groupe
       *[other] { $count } groupes
    }
sections-found-and-more =
    { $count ->
        [one] Plus de { $count } groupe
       *[other] Plus de { $count } groupes
    }
catalog-empty-heading = Le catalogue n’est pas encore prêt
catalog-empty = Les cours apparaîtront ici dès que la scolarité les aura ajoutés.
nothing-matches = Aucun résultat
try-fewer-words = Essayez avec moins de mots.
try-fewer-words-or-times = Essayez avec moins de mots, ou d’autres jours et horaires.
show-every-course = Afficher tous les cours
more-results = Plus de résultats
previous-page = Précédent
next-page = Suivant
search-busy = Il y a beaucoup de monde. Nouvel essai en cours…
add = Ajouter

section-named = Groupe { $name }
no-set-time = Sans horaire fixe
dates-between = du { $from } au { $until }
dates-from = à partir du { $from }
dates-until = jusqu’au { $until }
credits-between =
    { $most ->
        [one] { $least } à { $most } crédit
       *[other] { $least } à { $most } crédits
    }
section-cancelled = Annulé
section-open = Ouvert
section-full = Complet
section-reserved =
    { $count ->
        [one] { $count } place réservée
       *[other] { $count } places réservées
    }
section-with-line = { $seats }, { $waiting } en attente
about-this-section = À propos de ce groupe
other-sections = Autres groupes
enroll-or-add = M’inscrire ou ajouter au panier
fact-seats = Places
seats-taken =
    { $taken ->
        [one] { $taken } prise sur { $capacity }
       *[other] { $taken } prises sur { $capacity }
    }
fact-line = File d’attente
nobody-waiting = Personne en attente
fact-reserved = Places réservées
reserved-left =
    { $left ->
        [one] { $left } restante sur { $seats } pour { $group }
       *[other] { $left } restantes sur { $seats } pour { $group }
    }
reserved-left-until =
    { $left ->
        [one] { $left } restante sur { $seats } pour { $group }, jusqu’au { $instant }
       *[other] { $left } restantes sur { $seats } pour { $group }, jusqu’au { $instant }
    }
fact-prerequisites = Prérequis
fact-corequisites = À suivre avec
fact-bundle = Nécessite aussi
a-section-of = Un groupe « { $component } »
fact-cross-listed = Figure aussi sous
fact-restricted = Uniquement pour
fact-permission = Autorisation
permission-needed = Nécessaire avant de vous inscrire
fact-add-by = Date limite d’ajout
fact-drop-by = Date limite d’abandon
fact-code = Code

refused-title = Refus : { $section }
with-which-section = Avec quel groupe « { $component } » ?
with-which-main-section = Avec quel groupe principal ?
none = Aucun
credits-label = Crédits, de { $least } à { $most }
change-credits = Modifier les crédits
see-schedule = Voir l’emploi du temps
drop = Abandonner
leave = Quitter
swap-it-for = Le prendre à la place de { $section } ?
or-decide-later = Ou décidez plus tard
wait-if-full = Attendre si c’est complet
wait-if-full-hint = Vous rejoignez la file, et obtenez la place quand vient votre tour.
backup-label = Groupe de repli pour votre panier
add-to-cart = Ajouter au panier
update-cart = Modifier le panier
enroll-now = M’inscrire maintenant
swap-for-something = L’échanger contre un de vos groupes
give-up-label = Groupe à abandonner
give-up-hint = Vous ne le perdez qu’au moment où la nouvelle place est à vous.
swap = Échanger
swap-if-i-get-in = Échanger si j’ai la place
standing-in-line = Vous êtes n° { $position } dans la file
standing-draw = Vous attendez le tirage au sort
standing-enrolled = Votre inscription est validée
standing-offered = Une place vous est proposée

your-cart = Votre panier
change = Modifier
remove = Retirer
backup-is = Groupe de repli : { $section }
for-credits = Pour { $credits }
cart-empty-heading = Rien pour le moment
cart-empty = Ajoutez des groupes avant l’ouverture de vos inscriptions. Nous vérifions les chevauchements et les prérequis, et vous vous inscrivez à tous en un clic.
rank-your-cart = Classez votre panier
if-refused = En cas de refus
enroll-in-the-rest = M’inscrire au reste
all-or-nothing = Tout ou rien : ne rien modifier
submit-cart = Valider le panier
cart-holds-no-seats = Un panier ne réserve aucune place. Ces vérifications reposent sur des chiffres qui peuvent dater de quelques secondes ; la réponse donnée à la validation est exacte.
cart-not-yet = Pas encore
cart-done = Tout est validé
cart-partly-done = Validé en partie. Le reste est toujours dans votre panier.
cart-was-empty = Votre panier était déjà vide
would-be-refused = Serait refusé
would-enroll = Prêt
would-wait = Complet : vous seriez dans la file
would-wait-at = Complet : vous seriez n° { $position } dans la file
would-get-backup = Vous auriez votre groupe de repli, { $section }
would-get-backup-and-wait = Vous auriez votre groupe de repli, { $section }, et seriez dans la file pour un échange
would-get-backup-and-wait-at = Vous auriez votre groupe de repli, { $section }, et seriez n° { $position } dans la file pour un échange
would-be-passed-over = { $outcome }, mais votre tour serait sauté si une place se libérait
not-enrolled = Inscription non effectuée
enrolled = Inscription validée
you-wait = Vous êtes dans la file
got-backup = Inscription validée dans votre groupe de repli, { $section }
got-backup-and-wait = Inscription validée dans votre groupe de repli, { $section }. Vous êtes dans la file pour un échange
got-backup-and-wait-at = Inscription validée dans votre groupe de repli, { $section }. Vous êtes n° { $position } dans la file pour un échange
will-be-passed-over = { $outcome }, mais votre tour sera sauté quand une place se libérera

credits-of-limit = { $taken } sur { $limit }
you-have-a-hold = Votre dossier fait l’objet d’un blocage : { $holds }.
hold-effect = Vous ne pouvez pas vous inscrire tant qu’il n’est pas levé.
seat-held-heading = Nous vous réservons une place
seat-held-until = Elle vous est réservée jusqu’au { $instant }.
your-places-in-line = Vos rangs dans les files
passed-over = Vous gardez votre rang, mais votre tour est sauté pour le moment.
keep-until-swapped = Vous gardez { $section } jusqu’à ce que cette place soit à vous.
leave-the-line = Quitter la file
your-week = Votre semaine
timetable-label = Grille horaire des groupes listés ci-dessous
no-courses-heading = Pas encore de cours
no-courses = Les cours auxquels vous vous inscrivez apparaîtront ici, dans la grille de votre semaine.
taken-for = Suivi pour { $credits }
add-to-calendar = Ajouter à l’agenda
email-my-schedule = Recevoir par e-mail
schedule-mailed = Votre emploi du temps est en cours d’envoi à { $address }.
news-left = Vous avez quitté { $section }.
news-in-line = Vous êtes n° { $position } dans la file pour { $section }.
news-draw = Vous attendez le tirage au sort pour { $section }.
news-enrolled = Votre inscription en { $section } est validée.
line-paused = La file est suspendue pour le moment. Vous gardez votre rang.
line-by-hand = La scolarité attribue ces places au cas par cas.
line-reserved = Les places libres sont réservées à d’autres publics. Vous gardez votre rang pour la prochaine place non réservée.
line-does-not-fit = Il y a de la place dans certains de ces groupes, mais pas encore dans tous.
line-with-group = Vous aurez une place quand il y en aura une pour chaque personne qui attend avec vous.
line-too-late = Ce cours a déjà commencé.
line-saving-up = Les places libres sont mises de côté pour une personne qui vous précède.
line-no-match = Aucun des groupes qui vous sont accessibles n’a encore de place.
line-better-choice = Vous avez une place dans un groupe que vous avez mieux classé.
line-full = Nous vous enverrons un e-mail dès qu’une place sera à vous.

leave-line-question = Quitter la file pour { $section } ?
leave-line-effect = Vous êtes n° { $position }. Si vous revenez, vous repartirez en fin de file.
leave-draw-effect = Vous ne participeriez plus à son tirage au sort.
drop-question = Abandonner { $section } ?
drop-effect =
    { $waiting ->
        [0] N’importe qui pourra alors prendre votre place.
        [one] Avec { $waiting } personne dans la file, votre place sera reprise aussitôt.
       *[other] Avec { $waiting } personnes dans la file, votre place sera reprise aussitôt.
    }
cannot-drop = Abandon impossible
keep-it = Conserver

draft-heading = La répartition
draft-rank-by = Les places sont réparties à tour de rôle, par tirage au sort. Classez votre panier avant le { $instant }.
draft-rank = Les places sont réparties à tour de rôle, par tirage au sort. Classez votre panier avant la clôture.
draft-ranking-closed = Le classement des choix est clos, et modifier votre panier n’y change plus rien. S’il contenait des groupes à ce moment-là, nous vous enverrons votre résultat par e-mail.
draft-made = La répartition a eu lieu le { $instant }.
draft-closes = Les inscriptions à la répartition ferment le { $instant }.
draft-open = Les inscriptions à la répartition sont ouvertes.
draft-closed = Les inscriptions sont closes, et la répartition n’a pas encore eu lieu.
draft-running = La répartition est en cours.
draft-your-tier = Vous êtes au niveau de priorité { $tier } sur { $tiers }.
draft-your-number = Vous avez tiré le numéro { $number }
draft-on-offer = Place proposée
draft-nothing-won = La répartition ne vous a attribué ni place ni rang dans une file.
draft-rest-in-cart-html = Ce que les règles ne permettaient pas d’y ajouter est toujours dans <a href="cart">votre panier</a>.
draft-absent-heading = Vous n’avez pas participé à la répartition
draft-absent = Votre panier était vide à la clôture du classement. Vous pouvez vous inscrire là où il reste des places.
draft-how = Placez en tête ce que vous voulez le plus. À chacun de vos tours, vous obtenez le groupe le mieux classé qui a encore une place et qui est compatible avec votre emploi du temps. Vous rejoignez la file de ceux qui étaient complets. Classer tôt ne donne aucun avantage.
draft-frozen = Votre panier a été pris en compte tel qu’il était à la clôture. Les modifications faites depuis ne comptent pas pour la répartition.
draft-doubt = Si vous obtenez tout ce qui précède, ce groupe sera écarté
move-up = Monter
move-down = Descendre
draft-empty-heading = Rien à classer pour le moment
draft-empty = Ajoutez à votre panier les groupes que vous voulez, et quelques autres par précaution.
draft-saved = Votre classement est enregistré au fur et à mesure.
draft-pseudonym-html = Dans le procès-verbal public, votre pseudonyme est <code>{ $pseudonym }</code>.
check-the-draft = Comment vérifier la répartition

busy-unknown = Nous ne savons pas encore si votre demande a abouti. Renvoyez-la pour le savoir : elle ne sera jamais exécutée deux fois.
busy-unchanged = Rien n’a encore été modifié. Vous pouvez renvoyer votre demande sans risque : elle ne sera jamais exécutée deux fois.
busy-not-shown = Cette page n’a pas pu s’afficher pour le moment.
busy-retrying = Gardez cette page ouverte. Nous réessaierons pour vous dans environ { $wait }.
try-again-now = Réessayer maintenant

enter-cart = Déposer mon panier
enter-cart-why = Déposez votre panier dès maintenant : vous n’aurez pas à être en ligne à l’ouverture. Les paniers déposés passent en premier, dans un ordre tiré au sort. Déposer tôt ne donne aucun avantage.
cart-not-entered = Votre panier n’est pas encore déposé
cart-entered = Votre panier est déposé
cart-entered-for = Il sera pris en compte tel qu’il sera le { $instant }, et vous recevrez le résultat par e-mail. Vous pouvez le modifier d’ici là.
cart-entered-delayed = La scolarité a suspendu l’ouverture. À la reprise, les paniers déposés passeront en premier, et vous recevrez le résultat par e-mail.
withdraw-cart = Retirer mon panier
opening-under-way = Les paniers déposés sont en cours de répartition. Votre résultat s’affichera ici dans un instant.
see-draft-result = Voir ce que vous avez obtenu à la répartition, et pourquoi
draft-wish-won = Vous avez obtenu une place
draft-wish-missed = Vous n’avez pas obtenu de place
miss-full = Les tours précédents avaient pris toutes les places qui vous étaient ouvertes.
miss-full-and-queued = Les tours précédents avaient pris toutes les places qui vous étaient ouvertes, et vous avez donc rejoint la file.
miss-full-and-no-line = Les tours précédents avaient pris toutes les places qui vous étaient ouvertes. Vous n’avez pas rejoint la file, en raison de vos autres files ou des groupes obtenus.
miss-rival = Vous aviez déjà obtenu { $other }, que vous aviez mieux classé.
miss-clash = Il a lieu en même temps que { $other }, que vous aviez mieux classé et avez obtenu.
miss-companion = Il doit être suivi avec un groupe que vous n’avez pas obtenu.
miss-credits = Avec les groupes mieux classés que vous avez obtenus, il aurait dépassé votre limite de crédits.
miss-backup = Vous avez obtenu votre choix de repli, { $backup }.
mail-draft-number = Vous avez tiré le numéro { $number }.
mail-draft-miss = Vous n’avez pas obtenu { $section }. { $why }
in-turn-heading = Vous êtes dans la file d’attente
in-turn = Nous avons reçu votre demande, et elle garde son tour. Recharger la page ou perdre la connexion ne vous fait rien perdre.
in-turn-ahead = Demandes avant la vôtre : environ { $count }
in-turn-waiting = La réponse s’affichera ici dès qu’elle sera prête.
check-now = Vérifier maintenant
