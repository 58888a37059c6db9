### Model-written.

choose-language = Idioma
sign-out = Cerrar sesión
copy = Copiar
copied = Copiado
selected = Seleccionado
optional = (opcional)
choose = Elige…
back-to-the-list = Volver a la lista
join-again = Volver a unirme
your-data = Tus datos
email-updates = Novedades por correo
keep-address-private = No compartas la dirección de esta página.
privacy-heading = Qué guardamos y por cuánto tiempo
get-your-link-again = Recupera tu enlace
check-your-email = Revisa tu correo
check-your-phone = Revisa tu teléfono

join-the-list = Unirme a la lista
join-title-error = Error: unirme a la lista
join-the-line = Unirme a la fila
ask-for-seats = Solicitar plazas
enter-the-draw = Entrar en el sorteo
send-the-application = Enviar solicitud
already-joined = ¿Ya te inscribiste?
already-in-line = Ya hay { $count } en la fila
sold-out = Agotado
seats-left =
    { $count ->
        [one] Queda { $count } plaza
       *[other] Quedan { $count } plazas
    }
seats-and-line = { $seats }, { $waiting } en la fila
class-sold-out = agotado
class-and-seats = { $class }: { $seats }
sold-out-note = Las plazas están agotadas, pero suelen liberarse algunas. Únete a la fila y las iremos ofreciendo por orden.
joining-a-group = Vas a unirte al grupo de tus amigos. Si hay que esperar, ofreceremos plazas a todo el grupo a la vez.
nothing-more-to-come = No hay nada más programado.
list-opens-on = La lista se abre el { $instant }.
list-is-closed = La lista no admite nuevos registros.
leave-this-empty = Deja este campo vacío
ask-email = Correo electrónico
ask-phone = Número de teléfono
ask-either = Indica un correo, un teléfono o ambos.
ask-name = Nombre
ask-your-name = Tu nombre
ask-party-size = Número de personas
ask-applicant = Nombre de la persona solicitante
ask-applicant-hint = Si es para otra persona, como tu hijo o hija.
ask-child = Nombre completo del niño o la niña
ask-child-hint = Envía un formulario por cada niño o niña. Puedes usar el mismo correo en todos.
ask-needs = Necesidades de accesibilidad
ask-needs-hint = Solo lo ve el personal que te atiende.
ask-friends = Mis amigos se registrarán por separado y queremos ir en grupo
ask-friends-hint = Si tienes que esperar, te daremos un enlace para que lo compartas con ellos.
ask-twin = Compartir número de sorteo entre gemelos o mellizos
ask-twin-hint = Marca esta casilla en los dos formularios y usa el mismo correo en ambos.
ask-step-free = Necesitamos acceso sin escalones
no-preference = Sin preferencia
tick-all-that-suit = Marca todas las opciones que te sirvan.
tick-all-or-none = Marca todas las opciones que te sirvan, o ninguna si te da igual.
ask-dates = Fechas
ask-dates-hint = Marca todas las fechas en las que podrías venir. Tendrás plazas para una sola: la primera con disponibilidad.
ask-choice = Tu opción
ask-ranked-choice =
    { $rank ->
        [1] Primera opción
        [2] Segunda opción
        [3] Tercera opción
        [4] Cuarta opción
       *[5] Quinta opción
    }
ask-ranked-choice-hint = Ponlas en el orden que de verdad prefieres. Una opción posterior nunca te quita posibilidades en una anterior.
priority = Prioridad
none-of-these = Ninguna de estas
ask-priority-hint = El personal verifica cada prioridad declarada. Solo cuenta una vez verificada.

embed-in-line = Eres el número { $position } en la fila.
embed-in-the-draw = Ya estás en el sorteo.
embed-joined = Ya estás dentro.
embed-check-email = Revisa tu correo. Para terminar, pulsa el botón del mensaje que enviamos a { $address }.
embed-check-phone = Revisa tu teléfono. Para terminar, abre el enlace del SMS que enviamos al { $number }.
embed-thanks = Gracias, ya tenemos tus datos. Si ya te habías inscrito, tu lugar no ha cambiado.
embed-unreachable = No pudimos conectar con la lista. Revisa tu conexión y vuelve a intentarlo.

thanks-heading = Gracias, ya tenemos tus datos
thanks-if-joined = Si ya te habías inscrito, tu lugar no ha cambiado. Usa el enlace que te dimos o te enviamos, o pregunta al personal.
received-check-email = Recibido. Revisa tu correo
received-check-phone = Recibido. Revisa tu teléfono
received-busy = Hay mucha demanda, así que el mensaje puede tardar. En él verás tu lugar, una vez que lo tengas.
provisional-place = Tu lugar provisional
position = #{ $position }
thanks-by-mail-html =
    Pulsa el botón del mensaje que enviamos a <strong>{ $to }</strong> para { $outcome ->
        [draw] entrar en el sorteo.
        [late] esperar detrás de quienes están en el sorteo.
        [seat] conseguir { a-seat } mientras quede alguna libre.
       *[line] asegurar este lugar.
    }
thanks-by-text-html =
    Abre el enlace del SMS que enviamos al <strong>{ $to }</strong> para { $outcome ->
        [draw] entrar en el sorteo.
        [late] esperar detrás de quienes están en el sorteo.
        [seat] conseguir { a-seat } mientras quede alguna libre.
       *[line] asegurar este lugar.
    }
thanks-repeat = Si ya te habías inscrito, conservas el lugar que tenías y encontrarás tu enlace en el mensaje.
thanks-few-mails = Solo enviamos unos pocos de estos mensajes cada seis horas. Si no te llega, usa uno anterior.
thanks-few-texts = Solo enviamos unos pocos de estos mensajes al día. Si no te llega, usa uno anterior.
demo-no-mail = Esta demo no envía correos.
demo-no-texts = Esta demo no envía SMS.
demo-open-mailbox-html = <a href="/mailbox">Abre el buzón</a> para ver tu confirmación.
not-delivering-mail = Este sitio aún no envía correos, así que el mensaje llegará con retraso. Tu registro está guardado.
not-delivering-texts = Este sitio aún no envía SMS, así que el mensaje llegará con retraso. Tu registro está guardado.
move-up-while-you-wait = Avanza mientras esperas
wrong-address = ¿Te equivocaste de correo?
wrong-number = ¿Te equivocaste de número?
start-again = Empezar de nuevo

confirm-heading = Confirma tu lugar
confirm-for-draw = Un clic más y estarás en el sorteo.
confirm-for-line = Un clic más y estarás en la lista. Tu lugar cuenta desde que te registraste.
confirm-name = El nombre indicado es { $name }.
confirm-number = Te enviaremos los SMS al { $number }.
confirm-consent = Marcaste: “{ $wording }” Todos los mensajes incluyen un enlace para dejar de recibirlos.
not-me = Yo no pedí esto
nothing-to-confirm = No queda nada por confirmar
link-dead-heading = Este enlace ya no funciona
link-dead-if-confirmed = Si te registraste más de una vez y confirmaste uno de esos registros, ya estás en la lista y no tienes que hacer nada.
link-dead-otherwise = Si no, vuelve a registrarte.
already-listed-heading = Ya estás en la lista
already-listed = Conservas el lugar que tienes, así que no hace falta confirmar también este registro.

lost-link-by-either = Escribe el correo o el número con el que te inscribiste y te enviaremos el enlace a tu lugar.
lost-link-by-mail = Escribe el correo con el que te inscribiste y te enviaremos el enlace a tu lugar.
send-me-my-link = Recibir mi enlace
email-me-my-link = Recibir enlace por correo
not-on-the-list-yet = ¿Aún no estás en la lista?
join-it = Únete
link-mailed = Si ese correo está en la lista, el enlace va en camino.
link-texted = Si ese número está en la lista, el enlace va en camino.
link-mail-limit = Enviamos como máximo tres de estos mensajes cada seis horas, así que busca también uno anterior y revisa la carpeta de spam.
link-text-limit = Enviamos como máximo tres de estos mensajes cada seis horas, así que busca también uno anterior.

your-place-in-line = Tu lugar en la fila
waiting-for-the-draw = A la espera del sorteo
count-waiting = { $count } en espera
check-again = Actualizar
leave-the-list = Salir de la lista
confirm-text-for-draw = Confirma con el enlace de nuestro SMS para entrar en el sorteo.
confirm-text-for-place = Este lugar será tuyo cuando lo confirmes con el enlace de nuestro SMS.
confirm-to-wait-behind = Confirma para esperar detrás de quienes están en el sorteo.
confirm-mail-for-draw = Pulsa el botón de nuestro correo de confirmación para entrar en el sorteo.
confirm-mail-for-place = Este lugar será tuyo cuando pulses el botón de nuestro correo de confirmación.
wait-paused = Por ahora, las ofertas están en pausa. Conservas tu lugar.
wait-for-draw = Los lugares se decidirán por sorteo.
wait-does-not-fit = Hay plazas libres, pero aún no todas las que necesitas a la vez. Conservas tu lugar.
wait-unreached = No pudimos avisarte de la última vacante. Conservas tu lugar para la próxima.
wait-passed = Dejaste pasar la última vacante y conservas tu lugar para la próxima.
wait-with-group = Hay plazas para ti, pero aún no para todo tu grupo.
wait-too-late = Falta tan poco para empezar que ya no podemos ofrecerte nada.
wait-saving-up = Estamos guardando las plazas libres para un grupo más grande que va antes que tú.
wait-for-text = Te enviaremos un SMS en cuanto tengamos { a-seat } para ti. También lo verás en esta página.
wait-for-mail = Te enviaremos un correo en cuanto tengamos { a-seat } para ti.
wait-and-look = No podemos enviarte mensajes, así que consulta esta página para saber si ya tenemos { a-seat } para ti.
you-are-at = Eres el n.º { $position }.
you-will-be-at = Serás el n.º { $position }.
bring-your-friends = Invita a tus amigos.
friends-joined =
    { $count ->
        [one] { $count } persona se unió gracias a ti
       *[other] { $count } personas se unieron gracias a ti
    }
share-link = Tu enlace para compartir
share-by = Compartir por
share-by-email = Correo
share-invitation = Únete conmigo a la lista de { $list }
group-heading = Ir en grupo
group-alone = Aún no se ha unido nadie más a tu grupo. Mientras tanto, esperas por tu cuenta.
group-standing = Tu grupo tiene { $people } personas, en { $signups } registros. Ofreceremos todas las plazas a la vez, cuando le llegue el turno a la última persona que se unió.
group-link = El enlace de tu grupo
group-link-hint = Cualquiera que lo tenga puede unirse a tu grupo, así que envíalo solo a quienes van contigo.

offer-held-until = Es tu turno. Mantenemos la oferta para ti hasta el { $instant }.
offer-seats = La oferta es de { $count } plazas, que se aceptan todas juntas.
offer-group = Cada persona que esperaba en tu grupo tiene su propia oferta.
offer-may-decline = Si no te conviene, recházala. Conservas tu lugar para la próxima.
accept = Aceptar
decline = Rechazar
declined-heading = Rechazaste la oferta
declined-thanks = Gracias por avisarnos.
declined-passed-on = Gracias por avisarnos. La oferta pasó a la siguiente persona.
still-on-the-list = Conservas tu lugar en la lista.
other-choices-stand = Tus otras opciones siguen en pie.
offer-ended-heading = Esta oferta terminó
offer-not-claimed = No se aceptó a tiempo.
offer-unanswerable = Ya no admite respuesta.

joined-heading =
    { $preset ->
        [clinic] Tu cita está reservada
       *[other] Ya estás dentro
    }
joined =
    { $preset ->
        [clinic] Si no puedes venir, avísanos, por favor.
       *[other] Tu plaza está confirmada.
    }
give-up =
    { $preset ->
        [clinic] Cancelar la cita
       *[other] Renunciar a mi plaza
    }
leave-heading = ¿Quieres renunciar a tu lugar?
leave-effect = Pasará a la siguiente persona. Si vuelves a unirte, empezarás al final de la fila.
leave-yes = Sí, salir de la lista
leave-no = No, conservar mi lugar
cancel-appointment-heading = ¿Quieres cancelar tu cita?
cancel-appointment-effect = Pasará a la siguiente persona. Para conseguir otra, tendrás que volver a unirte a la lista.
cancel-appointment-yes = Sí, cancelarla
withdraw-heading = ¿Quieres retirar esta opción?
withdraw-effect = Tus otras opciones siguen en pie, pero no podrás volver a añadir esta por tu cuenta.
withdraw-yes = Sí, retirarla
no-keep-it = No, conservarla
finished-heading = Eso es todo
finished = Gracias por venir.
expired-heading = Tu lugar ha caducado
expired = No recibimos respuesta antes de que venciera la oferta.
cancelled-heading = Ya no estás en la lista
cancelled = Esta inscripción se canceló.
disqualified-heading = Esta inscripción quedó excluida
disqualified = Si crees que es un error, ponte en contacto con la organización.
back-of-the-line = Si vuelves a unirte, empezarás al final de la fila.

wait-if-you-join = Tiempo de espera si te unes ahora
no-estimate = Aún no hay un tiempo de espera estimado.
party-between = { $least } o { $most } personas
party-from = { $least } o más
minutes-up-to =
    { $most ->
        [one] hasta { $most } minuto
       *[other] hasta { $most } minutos
    }
minutes-between = de { $least } a { $most } minutos
brief-minutes-up-to = hasta { $most } min
brief-minutes-between = { $least } a { $most } min
your-estimate = Desde este punto, los grupos como el tuyo suelen esperar { $wait }.
no-estimate-for-you = Aún no podemos calcular tu espera.
ticket = Turno { $number }
come-to-the-stand = Acércate a la recepción, por favor. Te esperamos hasta las { $time }.
cannot-make-it = No podemos ir
seated-heading = Ya estás en tu mesa
seated = Gracias por esperar. Disfruta de tu visita.
line-closed-heading = La fila se ha cerrado
line-closed = Sentimos que no llegara tu turno.
missed-heading = No te encontramos
missed = Te llamamos, pero no te encontramos. Si estás aquí, avisa en recepción, por favor.
board-title = La fila
board-ready = Es tu turno: acércate a la recepción
board-none-called = Ahora no estamos llamando a nadie.
board-waiting = En espera
board-none-waiting = No hay nadie en espera.
board-more = y { $count } más
board-scan = Escanea para unirte
poster-heading = Escanea para pedir { $seat }
poster-code = Código QR de { $address }
poster-lead = Apunta aquí con la cámara del móvil. Podrás ver tu puesto desde cualquier lugar, sin instalar nada.

you-have-an-offer = Tienes una oferta
application-offer = Responde aquí abajo antes de que termine el plazo.
application-placed-heading = Tienes plaza
application-placed-and-waiting = Sigues en la fila de tus opciones de mayor preferencia. Te escribiremos si queda libre una plaza en alguna.
application-placed = No tienes que hacer nada más.
application-unconfirmed-heading = Aún sin confirmar
application-unconfirmed = Tu solicitud contará cuando la confirmes con el enlace de nuestro mensaje.
application-received-heading = Solicitud recibida
application-late = Llegó demasiado tarde para el sorteo. Tendrás una posición en la fila una vez que se realice.
application-in-draw = Las plazas se deciden por sorteo, así que enviar antes la solicitud no da ventaja.
application-waiting-heading = En lista de espera
application-waiting = Te escribiremos en cuanto haya plaza en alguna de tus opciones.
choice-offered = Plaza ofrecida. Te la guardamos hasta el { $instant }.
choice-accepted = Aceptada. Esta plaza es tuya.
choice-set-aside = En suspenso mientras tengas una opción de mayor preferencia.
choice-after-draw = Después del sorteo.
choice-in-draw = En el sorteo.
choice-in-line = { in-line-at }.
accepting-keeps = Si aceptas, sigues en la fila de { $choices }.
accepting-gives-up = Si aceptas, renuncias a la plaza en { $choices }.
withdraw = Retirar
withdraw-from = Retirar la opción { $choice }
see-all-choices = Ver todas tus opciones
claim-unchecked = { $claim }: el personal aún no lo ha verificado. Contará cuando lo haga.
claim-verified = { $claim }: verificado.
claim-rejected = { $claim }: el personal no pudo verificarlo, así que no cuenta.
your-reference = Tu referencia es { $reference }.

draw-heading = El sorteo
check-the-draw = Cómo verificar el sorteo
lottery-name = Sorteo
lottery-method = A cada persona le toca un número, y la fila se ordena por nivel de prioridad y luego por ese número.
ranked-lottery-name = Sorteo con orden de preferencia
ranked-lottery-method = A cada persona le toca un número y se le ofrece la mejor de sus opciones que permitan su nivel de prioridad y su número. Poner las opciones en el orden que de verdad prefieres nunca te perjudica.
draft-name = Reparto por turnos
draft-method = A cada estudiante le toca un número. Nivel por nivel y por turnos, recibe la mejor sección que quede según el orden de su carrito. Cada ronda sigue el orden inverso al de la anterior.
draw-made = El sorteo se realizó el { $instant }.
draw-set-aside = La organización dejó sin efecto este sorteo, y la fila avanza sin tenerlo en cuenta.
draw-closes = La inscripción al sorteo cierra el { $instant }.
draw-open = La inscripción al sorteo está abierta.
draw-closed = La inscripción está cerrada y el sorteo aún no se ha realizado.
draw-running = El sorteo está en curso.
draw-newcomer-late = La inscripción al sorteo está cerrada. Aún puedes unirte, pero irás detrás de quienes participan en él.
draw-newcomer-deadline = Los lugares se deciden por sorteo. Para participar, regístrate y confirma a más tardar el { $instant }.
draw-newcomer = Los lugares se deciden por sorteo, así que registrarse antes no da ventaja.
draw-your-number = Te tocó el número { $number }. En el acta pública del sorteo figuras como { $pseudonym }.
draw-your-pseudonym = En el acta pública figurarás como { $pseudonym }.
draw-came-late = Esta inscripción llegó después del cierre, así que va detrás de las que están en el sorteo.
draw-not-in-line = Esta inscripción no estaba en la fila al cierre, así que va detrás de las que están en el sorteo.
draw-confirmed-by = Entran en el sorteo las inscripciones confirmadas hasta el { $instant }.
draw-tiers = Los niveles de prioridad son, en orden: { $tiers } y, después, el resto.
draw-download = Descargar el acta
draw-names-nobody = No contiene ningún nombre. En tu página puedes ver el seudónimo que te corresponde.
draw-step-sealed = 1. Se sella una semilla secreta
draw-committed = El { $instant }, la organización fijó con este compromiso la semilla de la que salen todos los números. Ninguna otra semilla coincide con él.
draw-commitment = Compromiso
draw-public-source = Valor público que se incorporará
draw-no-public-value = No se incorpora ningún valor público. Puedes verificar que el resultado se deriva de la semilla, pero alguien con acceso al servidor podría haberlo calculado de antemano.
draw-step-frozen = 2. Se cierra la lista de participantes
draw-closed-on = La inscripción cerró el { $instant }. Cualquier cambio en quiénes participan, en sus niveles, ponderaciones y opciones, o en las plazas ofrecidas, alteraría esta huella.
draw-entrants = Participantes
draw-digest = Huella
draw-keep-a-copy = Para verificar el sorteo más adelante, guarda ahora una copia de esta página.
draw-digest-later = Cuando cierre el plazo, aquí aparecerá una huella de todas las inscripciones.
draw-step-revealed = 3. Se revela la semilla
draw-seed = Semilla
draw-public-value = Valor público
draw-withheld-label = Plazas ganadas, pero no asignadas
draw-withheld = { $count }, de personas que se habían retirado o ya no cumplían los requisitos. Esas plazas pasaron a la fila.
draw-replay = Cualquiera puede reproducir el sorteo en su propio equipo a partir del acta:
draw-replay-hint-html = Si guardaste el compromiso y la huella antes del sorteo, añádelos con <code>--commitment</code> y <code>--digest</code>.
draw-seed-later = Una vez realizado el sorteo, aquí aparecerán la semilla y un acta que cualquiera puede verificar.

unsubscribe-heading = ¿Quieres dejar de recibir novedades?
unsubscribed-heading = Ya no recibirás novedades
unsubscribe-terms = Conservas tu lugar, y te escribiremos de todos modos cuando tengamos { a-seat } para ti.
unsubscribe = Dejar de recibirlas
resubscribe = Volver a recibir novedades

data-choices = Puedes descargar una copia de los datos que esta lista guarda sobre ti, o borrarlos.
data-only-signup = Este registro no está confirmado, así que esto no incluye nada más.
data-only-entry = No llegamos a confirmar tus datos de contacto, así que esto solo incluye esta inscripción. Para lo demás, consulta a la organización.
data-only-visit = No llegamos a confirmar tus datos de contacto, así que esto solo incluye esta visita. Para lo demás, consulta al personal.
download-my-data = Descargar mis datos
erase-my-data = Borrar mis datos
back-to-my-status = Volver a mi estado
erase-heading =
    { $scope ->
        [signup] ¿Quieres borrar este registro?
        [entry] ¿Quieres borrar esta inscripción?
        [visit] ¿Quieres borrar esta visita?
        [student] ¿Quieres borrar tus inscripciones?
       *[person] ¿Quieres borrar tus datos?
    }
erase-what-goes =
    { $scope ->
        [signup] Se borrarán los datos de contacto, las respuestas y las anotaciones de este registro, y sus enlaces dejarán de funcionar.
        [entry] Se borrarán los datos de contacto, las respuestas y las anotaciones de esta inscripción, y sus enlaces dejarán de funcionar.
        [visit] Se borrarán los datos de contacto, las respuestas y las anotaciones de esta visita, y sus enlaces dejarán de funcionar.
        [student] Se borrarán las respuestas y las anotaciones de todas tus inscripciones, y tus enlaces dejarán de funcionar.
       *[person] Se borrarán tus datos de contacto, tus respuestas y cualquier anotación sobre ti, y tus enlaces dejarán de funcionar.
    } Esto no se puede deshacer.
erase-what-is-counted = Guardamos constancia de que alguien pidió lo que tú pediste, cuándo, con qué enlace y con qué resultado. Nada de eso indica quién fue.
erase-gives-up =
    { $places ->
        [1] También renuncias a tu lugar, que pasará a la siguiente persona.
       *[other] También renuncias a tus { $places } lugares, que pasarán a las siguientes personas.
    }
erase-keeps-record = Tu expediente académico, con tu nombre y tus datos de contacto, pertenece a la secretaría académica y se conserva. Pregunta allí por él.
erase-keeps-others =
    { $others ->
        [signups] Cualquier otro registro tuyo conserva sus propios datos de contacto y respuestas.
        [entries] Cualquier otra inscripción tuya conserva sus propios datos de contacto y respuestas.
        [visits] Cualquier otra visita tuya conserva sus propios datos de contacto y respuestas.
        [applications] Cualquier solicitud para otra persona, o con otros datos de contacto, conserva sus propios datos de contacto y respuestas.
        [addresses] Cualquier inscripción con otro correo o número conserva sus propios datos de contacto y respuestas.
       *[names] Cualquier inscripción con otro nombre, correo o número conserva sus propios datos de contacto y respuestas.
    }
erase-ask-organiser = Borra esos datos desde el enlace correspondiente, o pide a la organización que borre todo lo asociado a tu correo o número.
erase-ask-staff = Borra esos datos desde el enlace correspondiente, o pide al personal que borre todo lo asociado a tu correo o número.
erase-yes = Sí, borrar mis datos
erased-heading =
    { $scope ->
        [signup] Ese registro se ha borrado
        [entry] Esta inscripción se ha borrado
        [visit] Esta visita se ha borrado
        [student] Tus inscripciones se han borrado
       *[person] Tus datos se han borrado
    }
erased = Los enlaces asociados ya no funcionan. Si vuelves a unirte, empezarás al final de la fila.

privacy-what = Qué guardamos y para qué
privacy-how-long = Cuánto tiempo lo guardamos
privacy-what-stays = Qué se conserva, sin tu nombre
privacy-choices = Tus opciones
privacy-own-data = Puedes descargar o borrar tus datos en cualquier momento: abre tu página de estado y elige “{ your-data }”.
privacy-lost-link-html = Si perdiste el enlace, puedes <a href="link">recuperarlo</a>.
privacy-consent = Te escribimos sobre tu lugar y tus ofertas. Para cualquier otra novedad necesitamos tu consentimiento.
privacy-ask-registrar = Pide a la secretaría académica una copia de tus datos, o que los borre.
privacy-no-purpose = La organización no ha indicado para qué pide este dato.
privacy-seen-by-hosts = Dato sensible: solo lo ven el personal que te atiende y quienes gestionan la lista.
privacy-seen-by-managers = Dato sensible: solo lo ven quienes gestionan la lista.
privacy-if-address-unconfirmed = Si no llegas a confirmar tu correo
privacy-if-number-unconfirmed = Si no llegas a confirmar tu número
privacy-while-waiting = Mientras esperas o tienes una oferta por responder
privacy-if-ended = Si sales de la lista, rechazas la oferta, te excluyen o tu lugar caduca
privacy-if-joined = Si consigues plaza
privacy-after-signup = { $period } desde que te registraste.
privacy-after-ending = { $period } desde ese momento.
privacy-after-joining = { $period } desde que la conseguiste, o desde que la actividad empezó o terminó, si eso fue después.
privacy-while-it-lasts = Mientras dure esa situación.
privacy-until-erased = Hasta que lo borres tú o lo borre la organización.
datum-email-purpose = Para enviarte tus enlaces y avisarte cuando sea tu turno.
datum-phone-purpose = Para avisarte cuando sea tu turno.
datum-name-purpose = Para que el personal sepa quién eres.
datum-applicant-purpose = Para distinguir a las personas que comparten un correo.
datum-needs-purpose = Para que el personal que te atiende pueda cubrirlas.
datum-application = La referencia de tu solicitud y cualquier prioridad que declares
datum-application-purpose = Para que el personal pueda verificar lo que declaras.
datum-record = Expediente académico
datum-record-purpose = Para decidir qué asignaturas puedes cursar y cuándo.
datum-consent = Tu consentimiento
datum-consent-purpose = Para dejar constancia de qué aceptaste y cuándo.
datum-ip-hash = Una versión codificada de tu dirección de red
datum-ip-hash-purpose = Para detectar abusos del formulario.
datum-notes = Anotaciones del personal
datum-notes-purpose = Para explicar los cambios en tu inscripción.
datum-language = Tu idioma
datum-language-purpose = Para escribirte en ese idioma.
datum-request = Lo que pediste y su resultado
datum-request-purpose = Para que la fila sea justa y para medir la demanda.
datum-source = Desde dónde llegaste
datum-source-purpose = Para saber qué enlaces y campañas traen visitas.
datum-opt-out = Una versión codificada de tu número, si envías STOP por SMS
datum-opt-out-purpose = Para no mandarte más SMS hasta que envíes START.

ask-texts = Quiero recibir SMS sobre mi lugar en { $list }
ask-texts-hint = La frecuencia de los mensajes varía. Pueden aplicarse tarifas de mensajes y datos. Responde STOP para darte de baja o HELP para recibir ayuda.
change-request = Cambiar mi solicitud
change-keeps-place = Conservas tu lugar.
change-keeps-choices = Cada opción que mantengas conserva su lugar. Una nueva va al final de su fila.
save-changes = Guardar cambios
changes-saved = Tus cambios se guardaron
wait-for-earlier = Esperar una cita más temprana
earlier-effect = Conservas tu reserva a menos que aceptes una más temprana.
also-waiting = Ver qué más estoy esperando
booking-kept = Mientras tanto conservas: { $booking }
booking-given-up = Al aceptar renuncias a: { $booking }
see-my-booking = Ver mi reserva
decline-heading = ¿Rechazar esta oferta?
decline-keeps-place = Pasará a otra persona. Conservas tu lugar para la siguiente.
decline-ends-place = Pasará a otra persona y perderás tu lugar en esta fila. No se puede deshacer.
decline-yes = Sí, rechazarla
offer-shared-until = Se ofrece a varias personas hasta el { $instant }. Quien acepte primero se la queda, y el resto conserva su lugar.
offer-taken = Pasó a otra persona.
newer-offer = Tienes otra oferta.
see-newer-offer = Ver la nueva oferta
replaced-heading = Esto fue reemplazado
replaced = Terminó cuando otra solicitud tuya ocupó su lugar.
wait-ended-heading = Tu espera terminó
wait-ended = Lo que esperabas ya empezó o se cerró, así que ya no podemos ofrecerlo.
list-ended = Esta lista terminó y no habrá más ofertas.
appointment-passed = Ya llegó la hora de esta cita
address-bounced = No se pudo entregar nuestro correo. Ponte en contacto para corregir tu dirección. Conservas tu lugar.
rewards = Recompensas
count-friends =
    { $count ->
        [one] { $count } persona
       *[other] { $count } personas
    }
reward-earned = Conseguida
leaderboard = Quienes más han invitado
leaderboard-anonymous = Anónimo
leaderboard-empty = Nadie ha invitado a nadie todavía.
ask-leaderboard = Mostrar mi nombre en la clasificación pública

draws-heading = Sorteos
all-draws = Todos los sorteos de esta lista
draw-made-at-opening = El sorteo se hará el { $instant } entre quienes se hayan presentado hasta entonces.
draw-committed-for-window = La semilla de esta apertura ya está fijada y esta es su huella. Guarda una copia para comprobar el reparto después.
draw-record-for-entrants = Participaron tan pocas personas que solo ellas pueden descargar el registro, tras iniciar sesión.

draw-of-round = { $method }, ronda { $number }
draw-later-round = Fue en la ronda { $number }, que va detrás de las rondas anteriores.
draw-on-hold = La matrícula está en pausa. Este sorteo se hará cuando llegue su hora y la matrícula se reanude.
