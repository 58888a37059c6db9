tab-plan = Planear
plan-your-week = Planea tu semana
plan-how = Añade las asignaturas que quieras y buscaremos secciones compatibles. Conservas tu matrícula actual.
plan-add-label = Añadir una asignatura
plan-which-course = ¿Qué asignatura buscas?
plan-too-much = Un plan admite hasta { $courses } asignaturas y { $times } franjas ocupadas.
pin = Fijar esta sección
unpin = Dejar de fijar
plan-pinned = Todos los planes mantienen { $section }
busy-block = Ocupado
block-out-time = Reservar una franja, como la del trabajo
busy-days = Estos días
busy-from = Desde
busy-until = Hasta
keep-free = Dejar libre esta franja
busy-incomplete = Elige al menos un día y un final posterior al inicio.
preferences = Preferencias
prefer-late-starts = Empezar tarde
prefer-few-days = El menor número de días
assume-approval = Incluir secciones que debo solicitar
plan-as-if-approved = Planear como si estuviera aprobada
update-plans = Actualizar los planes
other-plans = Otros planes
plan-number = Plan { $number } de { $total }
days-a-week =
    { $count ->
        [one] { $count } día por semana
       *[other] { $count } días por semana
    }
put-plan-in-cart = Poner este plan en el carrito
put-plan-in-cart-hint = Sustituye lo que haya de estas asignaturas en el carrito y aún no reserva plazas.
plan-cut-short = Había demasiadas combinaciones para probarlas todas; puede existir un plan mejor.
plan-needs-exception = Para esto necesitas una excepción.
carts-entered =
    { $count ->
        [one] Está en { $count } carrito presentado
       *[other] Está en { $count } carritos presentados
    }
no-plan-heading = Ningún plan las incluye todas
plan-not-offered = { $course } no tiene secciones este periodo.
plan-all-busy = { $course } solo se imparte en tus franjas ocupadas.
plan-all-full = En { $course } no quedan plazas para ti.
plan-all-refused = Por ahora no puedes cursar { $course }.
plan-own-collision = Las secciones que exige { $course } no son compatibles.
plan-collision = { $courses } se solapan, elijas las secciones que elijas. Quita una.
plan-against-rules = Los horarios encajan, pero las asignaturas no pueden cursarse juntas.
plan-too-many-ways = Hay demasiadas combinaciones. Quita una asignatura o reserva más franjas.
week-with-cart = Tu semana con este carrito
regard-label = Mi horario y mi carrito
regard-none = No tenerlos en cuenta
regard-marks = Marcar lo que se solapa
regard-fits = Solo lo que encaja
clashes-with = Se solapa con { $course }
clashes-with-busy = Cae en una franja ocupada
fact-enforced-as = Se comprueba como
fact-linked = Solo junto con
something-missing = Falta algo
first-to-open = También estás en la fila de otras secciones de esta asignatura. La primera que se libere será tuya y dejarás las demás.
hold-effect-but-approved = Hasta que se levante, solo puedes matricularte en lo que haya aprobado tu tutor.
ask-for-exception = Solicitar una excepción
ask-note-label = Motivo de la solicitud
ask-enroll = Matricularme en cuanto se apruebe
ask-enroll-hint = Solo si tu matrícula ya está abierta. Si no hay plazas, entras en la fila.
send-request = Enviar la solicitud
code-label = O escribe el código del docente para { $section }
use-code = Usar el código
back-to-section = Volver a la sección
your-requests = Tus solicitudes
withdraw-request = Retirar
waiver-permission = Autorización de matrícula
waiver-prerequisite = Sin un requisito previo
waiver-corequisite = Sin un correquisito
waiver-repeat = Repetir la asignatura
waiver-bundle = Sin sus otras secciones habituales
waiver-hold = Pese a un bloqueo
waiver-credit-limit = Por encima del límite de créditos
waiver-line-limit = Esperar en una fila más
waiver-restricted = Sin ser de sus grupos
waiver-time-conflict = Pese a un solapamiento
waiver-deadline = Fuera de plazo
waiver-not-open = Antes de abrirse la matrícula
waiver-full = Una plaza por encima del cupo
decided-by-instructor = Decide el docente.
decided-by-adviser = Decide tu tutor.
decided-by-registrar = Decide la secretaría académica.
petition-open = Pendiente de respuesta
petition-approved = Aprobada
petition-denied = Denegada
petition-withdrawn = Retirada
petition-reply = Respuesta: { $reply }
petition-not-enrolled = Aún no tienes matrícula en ella ni plaza reservada.
petition-in-entered-cart = Está en tu carrito presentado y entrará en el reparto con lo demás.
advice-hold-lifted = Un tutor ha levantado este bloqueo: { $holds }.
advice-approved = Un tutor ha aprobado estas secciones: { $sections }.
advice-overload = Un tutor ha subido el límite a { $limit }.
sign-in-as-faculty = Soy docente o tutor
sign-in-as-student = También soy estudiante
not-faculty-heading = No figuras como docente ni tutor
not-faculty = Has entrado como { $account }, pero en { $list } esa dirección no tiene secciones ni tutorados, o es de un estudiante.
as-faculty = Docencia
tab-requests = Solicitudes
tab-sections = Secciones
tab-advisees = Tutorados
nothing-of-yours = La secretaría no tiene nada a tu dirección.
see-requests = Ver las solicitudes
mail-why-faculty = Recibes este mensaje porque eres docente o tutor en { $list }.
requests-waiting =
    { $count ->
        [0] No hay nada pendiente. Te escribiremos cuando llegue una solicitud.
        [one] { $count } espera tu respuesta.
       *[other] { $count } esperan tu respuesta, de la más antigua a la más reciente.
    }
reply-label = Respuesta al estudiante
approval-enrolls = Si la apruebas, ocupará una plaza libre o entrará en la fila, salvo que algo más lo impida.
approve = Aprobar
deny = Denegar
approve-after-all = Aprobar finalmente
answered-requests = Respondidas
news-approved = Aprobada. Avisaremos a { $name }.
news-approved-and-enrolled = Aprobada. { $name } ya tiene plaza y le avisaremos.
news-denied = Denegada. Avisaremos a { $name }.
class-enrolled = Estudiantes: { $count }
class-line = En la fila
seat-on-offer = Plaza ofrecida
download-roster = Descargar la clase y su fila (CSV)
write-to-class = Escribir a la clase
letter-subject = Asunto
letter-body = Mensaje
letter-hint = Cada estudiante recibe su propio correo. Termina con tu dirección, { $address }.
letter-to-line = También a quienes están en la fila
send-letter = Enviar
news-written =
    { $count ->
        [0] No había a quién enviarlo.
        [one] Se está enviando a { $count } estudiante.
       *[other] Se está enviando a { $count } estudiantes.
    }
permission-codes = Códigos de autorización
permission-codes-hint = Cada uno da tu autorización a un estudiante para esta sección, si hace falta. No reserva plaza.
make-code = Crear un código
code-used-by = Usado por { $name }
views-are-recorded = Cada consulta de un expediente queda anotada en él.
advising-hold = Bloqueo de tutoría
lift-advising-hold = Levantar el bloqueo de tutoría
approve-cart = Aprobar este carrito
approve-cart-hint = Un bloqueo de tutoría ya no le impedirá estas secciones, pero sí cualquier otra.
overload-label = Créditos permitidos, en vez del límite de { $limit }
approve-overload = Aprobar la sobrecarga
withdraw-advice = Retirar todo esto
record-credits = Matrícula actual
record-opening = Apertura de matrícula
record-holds = Bloqueos
record-groups = Grupos
record-completed = Superadas
record-in-progress = En curso

petition-closed = Cerrada sin respuesta
in-place-of = Esto sustituye a { $sections }.
