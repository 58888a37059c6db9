### Model-written.

language-name = Español
comma = { ", " }

instant = { $date } a las { $time } { $zone }
brief-instant = { $date } { $time } { $zone }
time-in-zone = { $time } { $zone }
times-are-in = Zona horaria: { $zone }.
meeting-time = { $days } { $start }–{ $end }
meeting-in-room = { $meeting } en { $room }
day-separator = { ", " }
years =
    { $count ->
        [one] { $count } año
       *[other] { $count } años
    }
days =
    { $count ->
        [one] { $count } día
       *[other] { $count } días
    }
hours =
    { $count ->
        [one] { $count } hora
       *[other] { $count } horas
    }
minutes =
    { $count ->
        [one] { $count } minuto
       *[other] { $count } minutos
    }
seconds =
    { $count ->
        [one] { $count } segundo
       *[other] { $count } segundos
    }

a-seat =
    { $preset ->
        [launch] una invitación
        [restaurant] una mesa
        [clinic] una cita
       *[other] una plaza
    }
offer-heading =
    { $preset ->
        [launch] Tienes una invitación
        [restaurant] Tu mesa está lista
       *[other] Te estamos guardando { a-seat }
    }
party-of = Grupo de { $size }
choice-rank = { $rank }.ª opción
ranked-choice = { choice-rank }: { $choice }
in-line-at = N.º { $position } en la fila
referral-goal =
    { $friends ->
        [one] Trae a { $friends } persona para llegar al n.º { $position }.
       *[other] Trae a { $friends } personas para llegar al n.º { $position }.
    }
referral-terms =
    { $places ->
        [one] Por cada persona que invites y que se inscriba y confirme, avanzas hasta { $places } lugar.
       *[other] Por cada persona que invites y que se inscriba y confirme, avanzas hasta { $places } lugares.
    }
credits =
    { $count ->
        [one] { $count } crédito
       *[other] { $count } créditos
    }
yes = Sí
no = No

want-ticket-class = Tipo de entrada
want-seat-category = Categoría de asiento
want-seating-area = Zona
want-appointment-type = Tipo de cita
want-term = Periodo escolar
want-program = Programa
want-grade = Grado
want-day = Días
want-time-of-day = Franjas horarias
want-date = Fecha
want-accessible = Acceso sin escalones
not-accessible = No accesible
without-feature = Que no sea { $feature }
grade-named = Grado { $grade }
morning = Mañana
afternoon = Tarde
evening = Noche

stock-consent = Quiero recibir también novedades del lanzamiento por correo.
stock-sibling = Hermano o hermana en la escuela
stock-staff-child = Madre o padre que trabaja en la escuela
stock-legacy = Madre o padre que estudió en la escuela

see-your-schedule = Ver tu horario
see-your-status = Ver tu estado
confirm-my-place = Confirmar mi lugar
get-started = Empezar
sign-in = Iniciar sesión
for-applicant = Para { $applicant }
mail-see-your-place = Ver tu lugar
mail-see-your-table = Ver tu mesa
mail-accept-or-decline = Aceptar o rechazar
mail-see-term = Ver la página del periodo
mail-link-label = { $label }:
mail-status-page = Tu página de estado, donde también puedes salir de la lista. No compartas este enlace:
mail-share = { $pitch } Comparte este enlace:
mail-not-interested = ¿No te interesa? Cede el turno a la siguiente persona:
mail-unsubscribe = Dejar de recibir novedades
mail-why-confirm = Si no te registraste, ignora este mensaje y no te añadiremos a la lista.
mail-why-link = Tu correo se escribió en nuestra página o lo anotó nuestro equipo. Si no lo esperabas, no tienes que hacer nada.
mail-why-sign-in = Alguien escribió tu correo en nuestra página de inicio de sesión. Si no fuiste tú, ignora este mensaje.
mail-why-withdrawn = Recibes este mensaje porque figurabas en el registro de estudiantes de { $list }.
mail-why-removed = Recibes este mensaje porque tenías un lugar en la lista de { $list }.
mail-why-schedule = Recibes este mensaje porque lo pediste. Muestra tu horario tal como estaba al enviarlo.
mail-why = Recibes este mensaje porque estás en la lista de { $list }.
your-booking = Tu reserva
mail-schedule-empty = Aún no te has matriculado en nada.
mail-schedule-sections =
    { $sections ->
        [one] Tu matrícula incluye { $sections } sección.
       *[other] Tu matrícula incluye { $sections } secciones.
    }
mail-schedule-credits =
    { $sections ->
        [one] Tu matrícula incluye { $sections } sección, de { $credits }.
       *[other] Tu matrícula incluye { $sections } secciones, con un total de { $credits }.
    }
mail-schedule-position = { in-line-at }: { $section }
mail-schedule-waiting = En la fila: { $section }
mail-schedule-offered = Tienes una oferta: { $section }
text-opt-out = Baja: responde STOP

moved-from =
    Ahora: { $now }
    Antes: { $was }
not-yet-set = sin definir

table-numbered = Mesa { $number }
referrals-are-counted = Cada persona que se una con tu enlace cuenta para ti.
waiting-with-booking = Conservas tu reserva. Te escribiremos si tenemos algo que te venga mejor.
booking-stands = La reserva que ya tienes sigue en pie.
mail-no-second-entry = Apuntarte otra vez no crea una segunda inscripción. Para pedir otra cosa, cambia esta o renuncia a ella primero.
reply-yes = sí si acepto
reply-no = no rechazo
privacy-policy = Política de privacidad

offer-replaces-booking = Si aceptas, renuncias a la reserva que tienes. Si no, se mantiene.
booking-replaced = Esto sustituye a la reserva que tenías.
