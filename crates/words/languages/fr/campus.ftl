tab-plan = Planifier
plan-your-week = Planifier votre semaine
plan-how = Ajoutez les cours voulus, et nous trouverons des groupes compatibles. Vous gardez vos inscriptions.
plan-add-label = Ajouter un cours
plan-which-course = De quel cours s’agit-il ?
plan-too-much = Un plan peut compter jusqu’à { $courses } cours et { $times } indisponibilités.
pin = Garder ce groupe
unpin = Ne plus garder
plan-pinned = Chaque plan garde { $section }
busy-block = Occupé
block-out-time = Bloquer un créneau, pour un emploi par exemple
busy-days = Ces jours-là
busy-from = De
busy-until = À
keep-free = Garder ce créneau libre
busy-incomplete = Choisissez au moins un jour, et une fin après le début.
preferences = Préférences
prefer-late-starts = Commencer tard
prefer-few-days = Le moins de jours possible
assume-approval = Inclure les groupes soumis à une demande
plan-as-if-approved = Planifier comme si c’était accordé
update-plans = Mettre à jour les plans
other-plans = Autres plans
plan-number = Plan { $number } sur { $total }
days-a-week =
    { $count ->
        [one] { $count } jour par semaine
       *[other] { $count } jours par semaine
    }
put-plan-in-cart = Mettre ce plan dans mon panier
put-plan-in-cart-hint = Il remplace ce que votre panier contient de ces cours, et ne réserve pas encore de place.
plan-cut-short = Il y avait trop de combinaisons pour toutes les essayer : un meilleur plan existe peut-être.
plan-needs-exception = Il vous faut une dérogation.
carts-entered =
    { $count ->
        [one] Dans { $count } panier déposé
       *[other] Dans { $count } paniers déposés
    }
no-plan-heading = Aucun plan ne les réunit tous
plan-not-offered = { $course } n’a aucun groupe ce semestre.
plan-all-busy = { $course } n’a lieu que pendant vos indisponibilités.
plan-all-full = Il ne reste aucune place pour vous dans { $course }.
plan-all-refused = En l’état, vous ne pouvez pas suivre { $course }.
plan-own-collision = Les groupes qu’exige { $course } sont incompatibles.
plan-collision = { $courses } se chevauchent, quels que soient les groupes. Retirez-en un.
plan-against-rules = Les horaires sont compatibles, mais ces cours ne peuvent pas se suivre ensemble.
plan-too-many-ways = Il y a trop de combinaisons. Retirez un cours, ou bloquez plus de créneaux.
week-with-cart = Votre semaine avec ce panier
regard-label = Mon emploi du temps et mon panier
regard-none = Ne pas en tenir compte
regard-marks = Signaler les chevauchements
regard-fits = Seulement ce qui est compatible
clashes-with = Chevauche { $course }
clashes-with-busy = Pendant une indisponibilité
fact-enforced-as = Vérifié comme
fact-linked = Uniquement avec
something-missing = Il manque quelque chose
first-to-open = Vous attendez aussi d’autres groupes de ce cours. Le premier qui se libère est à vous, et vous quittez les autres files.
hold-effect-but-approved = D’ici à sa levée, vous ne pouvez vous inscrire qu’à ce que votre conseiller a approuvé.
ask-for-exception = Demander une dérogation
ask-note-label = Motif de la demande
ask-enroll = M’inscrire dès l’accord
ask-enroll-hint = Seulement si vos inscriptions sont alors ouvertes. Si c’est complet, vous rejoignez la file.
send-request = Envoyer la demande
code-label = Ou saisissez le code de l’enseignant pour { $section }
use-code = Utiliser le code
back-to-section = Retour au groupe
your-requests = Vos demandes
withdraw-request = Retirer
waiver-permission = Autorisation d’inscription
waiver-prerequisite = Sans un prérequis
waiver-corequisite = Sans un corequis
waiver-repeat = Refaire le cours
waiver-bundle = Sans ses autres groupes habituels
waiver-hold = Malgré un blocage
waiver-credit-limit = Au-delà de la limite de crédits
waiver-line-limit = Une file d’attente de plus
waiver-restricted = Hors du public visé
waiver-time-conflict = Malgré un chevauchement
waiver-deadline = Après la date limite
waiver-not-open = Avant l’ouverture des inscriptions
waiver-full = Une place en surnombre
decided-by-instructor = L’enseignant décide.
decided-by-adviser = Votre conseiller décide.
decided-by-registrar = La scolarité décide.
petition-open = En attente de réponse
petition-approved = Accordé
petition-denied = Refusé
petition-withdrawn = Retiré
petition-reply = Réponse : { $reply }
petition-not-enrolled = Vous n’y avez pas encore d’inscription, et aucune place ne vous est réservée.
petition-in-entered-cart = Ce groupe est dans votre panier déposé, et entrera dans la répartition avec le reste.
advice-hold-lifted = Un conseiller a levé ce blocage : { $holds }.
advice-approved = Un conseiller a approuvé ces groupes : { $sections }.
advice-overload = Un conseiller a porté la limite à { $limit }.
sign-in-as-faculty = J’enseigne ou je conseille
sign-in-as-student = Je suis aussi étudiant
not-faculty-heading = Vous ne figurez pas comme enseignant ou conseiller
not-faculty = Votre compte est { $account }, mais dans { $list } cette adresse n’a ni groupe ni étudiant suivi, ou elle est celle d’un étudiant.
as-faculty = Enseignement
tab-requests = Demandes
tab-sections = Groupes
tab-advisees = Étudiants suivis
nothing-of-yours = La scolarité n’a rien sous votre adresse.
see-requests = Voir les demandes
mail-why-faculty = Vous recevez ce message car vous enseignez ou conseillez dans { $list }.
requests-waiting =
    { $count ->
        [0] Rien n’attend votre réponse. Nous vous écrirons à la prochaine demande.
        [one] { $count } demande attend votre réponse.
       *[other] { $count } demandes attendent votre réponse, les plus anciennes d’abord.
    }
reply-label = Réponse à l’étudiant
approval-enrolls = Après accord, l’étudiant prend une place libre ou rejoint la file, si rien d’autre ne s’y oppose.
approve = Accorder
deny = Refuser
approve-after-all = Accorder finalement
answered-requests = Traitées
news-approved = Accordé. Nous prévenons { $name }.
news-approved-and-enrolled = Accordé. { $name } a sa place et en sera averti.
news-denied = Refusé. Nous prévenons { $name }.
class-enrolled = Étudiants : { $count }
class-line = Dans la file
seat-on-offer = Place proposée
download-roster = Télécharger le groupe et sa file (CSV)
write-to-class = Écrire au groupe
letter-subject = Objet
letter-body = Message
letter-hint = Chaque étudiant reçoit son propre e-mail. Il se termine par votre adresse, { $address }.
letter-to-line = Aussi à la file d’attente
send-letter = Envoyer
news-written =
    { $count ->
        [0] Il n’y avait aucun destinataire.
        [one] Le message part vers { $count } étudiant.
       *[other] Le message part vers { $count } étudiants.
    }
permission-codes = Codes d’autorisation
permission-codes-hint = Chacun donne à un étudiant votre autorisation pour ce groupe, s’il en faut une. Il ne réserve pas de place.
make-code = Créer un code
code-used-by = Utilisé par { $name }
views-are-recorded = Chaque consultation d’un dossier y est consignée.
advising-hold = Blocage pédagogique
lift-advising-hold = Lever le blocage pédagogique
approve-cart = Approuver ce panier
approve-cart-hint = Un blocage pédagogique ne vaudra plus pour ces groupes, mais toujours pour les autres.
overload-label = Crédits autorisés, au lieu de la limite de { $limit }
approve-overload = Approuver le dépassement
withdraw-advice = Tout annuler
record-credits = Inscriptions
record-opening = Ouverture des inscriptions
record-holds = Blocages
record-groups = Catégories
record-completed = Validés
record-in-progress = En cours

petition-closed = Close sans réponse
in-place-of = Cela remplace { $sections }.
