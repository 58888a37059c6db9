### Model-written.

tabs = Matrícula
tab-courses = Asignaturas
tab-cart = Carrito
tab-schedule = Horario
find-courses = Buscar asignaturas
find-more-courses = Buscar más asignaturas
your-schedule = Tu horario
nothing-was-changed = No se hizo ningún cambio
front-page = Busca tus asignaturas y llena tu carrito ahora. Cuando se abra tu matrícula, podrás hacerla con un clic.
registration-closed = La matrícula está cerrada. Tus asignaturas y tus lugares en las filas se mantienen.
registration-unset = La matrícula aún no está abierta y la secretaría académica no ha fijado una fecha. Ya puedes buscar asignaturas y llenar tu carrito.
your-registration-unset = Tu matrícula aún no está abierta y la secretaría académica no te ha asignado una fecha. Ya puedes llenar tu carrito.
registration-opens = Tu matrícula se abre
countdown = en { $clock }
countdown-with-days = en { $days } y { $clock }
registration-open = Tu matrícula está abierta
counts-may-be-old = El número de plazas puede llevar unos segundos de retraso. La respuesta que recibes al matricularte es exacta.

sign-in-by-mail = Escribe tu correo tal como figura en la secretaría académica y te enviaremos un enlace. No hay contraseña.
email-me-a-link = Recibir enlace por correo
sign-in-link-sent = Si ese correo figura en el registro de estudiantes, el enlace para iniciar sesión va en camino.
sign-in-link-terms = Sirve una sola vez y dura media hora. En ese tiempo enviamos como máximo tres, así que busca también uno anterior y revisa la carpeta de spam.
open-demo-mailbox = Abrir el buzón de la demo
use-another-address = Usar otro correo
finish-signing-in = Termina de iniciar sesión
signing-in-as = Vas a iniciar sesión como { $who }. La sesión seguirá abierta en este dispositivo durante siete días, o hasta que la cierres.
sign-in-link-lapsed-heading = Ese enlace ha caducado
sign-in-link-lapsed = Un enlace de acceso dura media hora y solo funciona si se copió completo.
sign-in-link-used-heading = Ese enlace ya se usó
sign-in-link-used = Un enlace de acceso sirve una sola vez.
sign-in-link-outdated-heading = Ese enlace ya no funciona
sign-in-link-outdated = Iniciaste o cerraste sesión después de que lo enviáramos.
still-signed-in = Tu sesión sigue abierta en este dispositivo.
go-on = Continuar
get-a-new-link = Pedir otro enlace
shared-address-heading = No podemos saber quién eres
shared-address = Este correo figura en el registro para más de una persona, así que no sirve para iniciar sesión.
shared-address-remedy = Pide a la secretaría académica que asigne un correo distinto a cada estudiante.
use-university-account = Usa tu cuenta de la universidad.
stay-signed-in = La sesión seguirá abierta en este dispositivo durante siete días, así que puedes iniciarla mucho antes de que se abra la matrícula.
continue-to-sign-in = Ir a iniciar sesión
try-again = Reintentar
sign-in-lapsed-heading = Empieza de nuevo
sign-in-lapsed = Ese inicio de sesión tardó demasiado, ya se usó o empezó en otro navegador.
allow-cookies = Si sigue ocurriendo, permite las cookies de este sitio.
sign-in-declined-heading = No has iniciado sesión
sign-in-declined = El inicio de sesión se canceló o tu universidad no lo permitió.
sign-in-unavailable-heading = No podemos conectar con el inicio de sesión de tu universidad
sign-in-unavailable = Tus asignaturas y tus lugares en las filas están a salvo. Vuelve a intentarlo en un minuto.
not-asked-heading = Tu universidad no te pidió que te identificaras
not-asked = Aún tiene abierta una sesión anterior en este navegador, quizá de otra persona.
not-asked-remedy = Cierra la sesión de tu cuenta de la universidad, o usa una ventana privada, y vuelve a intentarlo.
sign-in-refused-heading = No pudimos confirmar tu identidad
sign-in-refused = Si vuelve a ocurrir, pasa este mensaje al soporte técnico: “{ $fault }”.
not-on-roster-heading = No figuras en el registro de estudiantes
not-on-roster = Iniciaste sesión como { $account }, pero esa cuenta no figura en el registro de estudiantes de { $list }.
not-on-roster-remedy = Si debería figurar, pide a la secretaría académica que la añada.
use-another-account = Usar otra cuenta
sign-out-everywhere = Cerrar todas mis sesiones
signed-out-heading = Sesión cerrada
signed-out-everywhere = Cerraste sesión en todos los dispositivos.
signed-out-already = Tu sesión ya estaba cerrada en este dispositivo. Para cerrarla en los demás, primero inicia sesión.
signed-out-here = Cerraste sesión en este dispositivo.
signed-out-unrecorded = La sesión se cerró en este navegador, pero no pudimos registrarlo, así que cualquier copia de tu sesión sigue funcionando. Para cerrarlas todas, inicia sesión más tarde y elige “{ sign-out-everywhere }”.
courses-stay = Tus asignaturas y tus lugares en las filas se mantienen.
sign-out-at-university = Si el equipo es compartido, cierra también la sesión de tu cuenta de la universidad, ya que otros sitios la usan.
sign-out-there-too = Cerrar también esa sesión
sign-in-again = Volver a iniciar sesión

search-label = Asignatura, título o docente
search = Buscar
filters = Días, horas y plazas libres
only-these-days = Solo estos días
not-before = Desde
done-by = Hasta
any-time = Cualquier hora
only-with-seats = Solo secciones con plazas
sections-found =
    { $count ->
        [0] No se encontraron secciones
        [one] { $count } sección
       *[other] { $count } secciones
    }
sections-found-and-more =
    { $count ->
        [one] Más de { $count } sección
       *[other] Más de { $count } secciones
    }
catalog-empty-heading = El catálogo aún no está listo
catalog-empty = Las asignaturas aparecerán aquí cuando la secretaría académica las añada.
nothing-matches = Sin resultados
try-fewer-words = Prueba con menos palabras.
try-fewer-words-or-times = Prueba con menos palabras, o con otros días y horas.
show-every-course = Ver todas las asignaturas
more-results = Más resultados
previous-page = Anterior
next-page = Siguiente
search-busy = Hay mucha demanda. Reintentando…
add = Añadir

section-named = Sección { $name }
no-set-time = Sin horario fijo
dates-between = del { $from } al { $until }
dates-from = desde el { $from }
dates-until = hasta el { $until }
credits-between =
    { $most ->
        [one] { $least } a { $most } crédito
       *[other] { $least } a { $most } créditos
    }
section-cancelled = Cancelada
section-open = Abierta
section-full = Llena
section-reserved =
    { $count ->
        [one] { $count } reservada
       *[other] { $count } reservadas
    }
section-with-line = { $seats }, { $waiting } en espera
about-this-section = Acerca de esta sección
other-sections = Otras secciones
enroll-or-add = Matricúlate o añádela al carrito
fact-seats = Plazas
seats-taken =
    { $taken ->
        [one] { $taken } ocupada de { $capacity }
       *[other] { $taken } ocupadas de { $capacity }
    }
fact-line = Fila de espera
nobody-waiting = Nadie en espera
fact-reserved = Reservadas
reserved-left =
    { $left ->
        [one] Queda { $left } de { $seats } para { $group }
       *[other] Quedan { $left } de { $seats } para { $group }
    }
reserved-left-until =
    { $left ->
        [one] Queda { $left } de { $seats } para { $group }, hasta el { $instant }
       *[other] Quedan { $left } de { $seats } para { $group }, hasta el { $instant }
    }
fact-prerequisites = Requisitos previos
fact-corequisites = Se cursa junto con
fact-bundle = También requiere
a-section-of = Una sección de { $component }
fact-cross-listed = También figura como
fact-restricted = Solo para
fact-permission = Autorización
permission-needed = Necesaria antes de matricularte
fact-add-by = Plazo de matrícula
fact-drop-by = Plazo de baja
fact-code = Código

refused-title = Solicitud rechazada: { $section }
with-which-section = ¿Con qué sección de { $component }?
with-which-main-section = ¿Con qué sección principal?
none = Ninguna
credits-label = Créditos, de { $least } a { $most }
change-credits = Cambiar créditos
see-schedule = Ver horario
drop = Dar de baja
leave = Salir
swap-it-for = ¿Quieres esta sección en lugar de { $section }?
or-decide-later = O decide más tarde
wait-if-full = Esperar si está llena
wait-if-full-hint = Te unes a la fila y recibes la plaza cuando llegue tu turno.
backup-label = Sección alternativa para tu carrito
add-to-cart = Añadir al carrito
update-cart = Actualizar carrito
enroll-now = Matricularme ahora
swap-for-something = Cambiar una de tus secciones por esta
give-up-label = Renunciar a
give-up-hint = Solo la pierdes en el momento en que la nueva plaza es tuya.
swap = Cambiar
swap-if-i-get-in = Cambiar si consigo plaza
standing-in-line = Eres el n.º { $position } en la fila
standing-draw = Estás a la espera del sorteo
standing-enrolled = Ya te matriculaste
standing-offered = Te ofrecemos una plaza

your-cart = Tu carrito
change = Modificar
remove = Quitar
backup-is = Alternativa: { $section }
for-credits = Por { $credits }
cart-empty-heading = Aún no hay nada aquí
cart-empty = Añade secciones antes de que se abra tu matrícula. Revisamos los conflictos de horario y los requisitos previos, y te matriculas en todas con un clic.
rank-your-cart = Ordena tu carrito
if-refused = Si se rechaza algo
enroll-in-the-rest = Matricularme en el resto
all-or-nothing = Todo o nada: no cambiar nada
submit-cart = Enviar carrito
cart-holds-no-seats = El carrito no reserva plazas. Estas comprobaciones usan cifras que pueden llevar unos segundos de retraso; la respuesta que recibes al enviarlo es exacta.
cart-not-yet = Todavía no
cart-done = Todo listo
cart-partly-done = Se completó una parte. El resto sigue en tu carrito.
cart-was-empty = Tu carrito ya estaba vacío
would-be-refused = Se rechazaría
would-enroll = Todo en orden
would-wait = Llena: quedarías en la fila
would-wait-at = Llena: serías el n.º { $position } en la fila
would-get-backup = Recibirías tu alternativa, { $section }
would-get-backup-and-wait = Recibirías tu alternativa, { $section }, y quedarías en la fila para cambiarte
would-get-backup-and-wait-at = Recibirías tu alternativa, { $section }, y serías el n.º { $position } en la fila para cambiarte
would-be-passed-over = { $outcome }, pero se saltaría tu turno al liberarse una plaza
not-enrolled = Matrícula no realizada
enrolled = Matrícula realizada
you-wait = Estás en la fila
got-backup = Te matriculaste en tu alternativa, { $section }
got-backup-and-wait = Te matriculaste en tu alternativa, { $section }, y estás en la fila para cambiarte
got-backup-and-wait-at = Te matriculaste en tu alternativa, { $section }, y eres el n.º { $position } en la fila para cambiarte
will-be-passed-over = { $outcome }, pero se saltará tu turno cuando se libere una plaza

credits-of-limit = { $taken } de { $limit }
you-have-a-hold = Tienes un bloqueo: { $holds }.
hold-effect = No podrás matricularte hasta que se resuelva.
seat-held-heading = Te estamos guardando una plaza
seat-held-until = Te la guardamos hasta el { $instant }.
your-places-in-line = Tus lugares en las filas
passed-over = Conservas tu lugar, pero por ahora se salta tu turno.
keep-until-swapped = Conservas { $section } hasta que esta plaza sea tuya.
leave-the-line = Salir de la fila
your-week = Tu semana
timetable-label = Horario de las secciones que aparecen abajo
no-courses-heading = Aún no tienes asignaturas
no-courses = Las asignaturas en las que te matricules aparecerán aquí, en tu horario semanal.
taken-for = La cursas por { $credits }
add-to-calendar = Añadir al calendario
email-my-schedule = Recibir horario por correo
schedule-mailed = Tu horario va en camino a { $address }.
news-left = Saliste de { $section }.
news-in-line = Eres el n.º { $position } en la fila de { $section }.
news-draw = Estás a la espera del sorteo de { $section }.
news-enrolled = Te matriculaste en { $section }.
line-paused = Por ahora, la fila está en pausa. Conservas tu lugar.
line-by-hand = La secretaría académica asigna estas plazas manualmente.
line-reserved = Las plazas libres están reservadas para otros estudiantes. Conservas tu lugar para la próxima que no lo esté.
line-does-not-fit = Hay plazas en algunas de estas secciones, pero aún no en todas.
line-with-group = Tendrás plaza cuando haya una para cada integrante de tu grupo.
line-too-late = Esta sección ya ha empezado.
line-saving-up = Estamos guardando las plazas libres para alguien que va antes que tú.
line-no-match = Aún no hay plaza en ninguna sección que puedas cursar.
line-better-choice = Ya tienes plaza en una opción de mayor preferencia.
line-full = Te enviaremos un correo en cuanto tengas plaza.

leave-line-question = ¿Quieres salir de la fila de { $section }?
leave-line-effect = Eres el n.º { $position }. Si vuelves a unirte, empezarás al final.
leave-draw-effect = Dejarías de participar en su sorteo.
drop-question = ¿Quieres dar de baja { $section }?
drop-effect =
    { $waiting ->
        [0] Cualquiera podrá ocupar tu plaza.
        [one] Con { $waiting } estudiante en la fila, tu plaza se ocupará de inmediato.
       *[other] Con { $waiting } estudiantes en la fila, tu plaza se ocupará de inmediato.
    }
cannot-drop = No se puede dar de baja
keep-it = Conservarla

draft-heading = El reparto por turnos
draft-rank-by = Las plazas se reparten por turnos. Ordena tu carrito a más tardar el { $instant }.
draft-rank = Las plazas se reparten por turnos. Ordena tu carrito antes del cierre.
draft-ranking-closed = Terminó el plazo para ordenar el carrito, y los cambios ya no cuentan. Si entonces tenía secciones, te enviaremos el resultado por correo.
draft-made = El reparto se realizó el { $instant }.
draft-closes = La inscripción al reparto cierra el { $instant }.
draft-open = La inscripción al reparto está abierta.
draft-closed = La inscripción está cerrada y el reparto aún no se ha realizado.
draft-running = El reparto está en curso.
draft-your-tier = Estás en el nivel de prioridad { $tier } de { $tiers }.
draft-your-number = Te tocó el número { $number }
draft-on-offer = Tienes una oferta
draft-nothing-won = No tienes ninguna plaza ni lugar en una fila como resultado del reparto.
draft-rest-in-cart-html = Lo que las normas no permitían combinar con estas secciones sigue en <a href="cart">tu carrito</a>.
draft-absent-heading = No participaste en el reparto
draft-absent = Tu carrito estaba vacío cuando terminó el plazo para ordenarlo. Puedes matricularte en lo que quede libre.
draft-how = Pon arriba lo que más te interese. En cada uno de tus turnos recibes la primera sección que tenga plaza y encaje en tu horario. Entras en la fila de las que estuvieran llenas. Ordenar el carrito antes no da ventaja.
draft-frozen = Usamos tu carrito tal como estaba al cierre. Los cambios posteriores no cuentan para el reparto.
draft-doubt = Si consigues todas las anteriores, esta se omitiría
move-up = Subir
move-down = Bajar
draft-empty-heading = Aún no hay nada que ordenar
draft-empty = Añade al carrito las secciones que quieras, y algunas más por si acaso.
draft-saved = El orden se guarda automáticamente.
draft-pseudonym-html = En el acta pública, tu seudónimo es <code>{ $pseudonym }</code>.
check-the-draft = Cómo verificar el reparto

busy-unknown = Aún no sabemos si la operación se completó. Al reintentar lo averiguamos, y nunca se hace dos veces.
busy-unchanged = Aún no se ha hecho ningún cambio. Puedes reintentar sin riesgo: la operación nunca se hace dos veces.
busy-not-shown = No pudimos mostrar esta página en este momento.
busy-retrying = Deja esta página abierta. Lo reintentaremos por ti en { $wait } aproximadamente.
try-again-now = Reintentar ahora

enter-cart = Presentar mi carrito
enter-cart-why = Presenta tu carrito ahora y no tendrás que conectarte cuando se abra la matrícula. Los carritos presentados se reparten primero, en un orden decidido por sorteo. Presentarlo antes no da ventaja.
cart-not-entered = Aún no has presentado tu carrito
cart-entered = Tu carrito está presentado
cart-entered-for = Entrará en el reparto tal como esté el { $instant }, y te enviaremos el resultado por correo. Puedes cambiarlo hasta entonces.
cart-entered-delayed = La secretaría ha aplazado la apertura. Cuando se reanude, los carritos presentados se repartirán primero y te enviaremos el resultado por correo.
withdraw-cart = Retirar mi carrito
opening-under-way = Se están repartiendo los carritos presentados. En un momento verás aquí tu resultado.
see-draft-result = Ver qué obtuviste en el reparto y por qué
draft-wish-won = Conseguiste plaza
draft-wish-missed = No conseguiste plaza
miss-full = Los turnos anteriores ocuparon todas las plazas a las que podías optar.
miss-full-and-queued = Los turnos anteriores ocuparon todas las plazas a las que podías optar, así que entraste en la fila.
miss-full-and-no-line = Los turnos anteriores ocuparon todas las plazas a las que podías optar. No entraste en la fila por las filas en las que ya estabas o las secciones que conseguiste.
miss-rival = Ya habías conseguido { $other }, que pusiste más arriba.
miss-clash = Coincide en horario con { $other }, que pusiste más arriba y conseguiste.
miss-companion = Debe cursarse con una sección que no conseguiste.
miss-credits = Sumada a lo que pusiste más arriba y conseguiste, habría superado tu límite de créditos.
miss-backup = Conseguiste tu alternativa, { $backup }.
mail-draft-number = Te tocó el número { $number }.
mail-draft-miss = No conseguiste { $section }. { $why }
in-turn-heading = Estás en la cola
in-turn = Tenemos tu solicitud y conserva su turno. No pierdes nada si recargas la página o se corta la conexión.
in-turn-ahead = Solicitudes por delante de la tuya: unas { $count }
in-turn-waiting = La respuesta aparecerá aquí en cuanto esté lista.
check-now = Comprobar ahora
