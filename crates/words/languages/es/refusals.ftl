### Model-written.

refused-opens-later = { $list } abre el { $instant }.
refused-no-opening = { $list } aún no ha abierto. La secretaría académica no ha fijado cuándo empieza.
refused-list-closed = { $list } no admite nuevas inscripciones.
refused-sign-in-only = Para unirte a esta lista tienes que iniciar sesión.
refused-draft-pending = Las plazas se asignan mediante un reparto por turnos. Añade secciones a tu carrito y ordénalas allí por preferencia.
refused-ranking-closed = Terminó el plazo para ordenar las preferencias.
refused-hold = Primero hay que resolver un bloqueo: { $holds }.
refused-withdrawn = Se dio de baja a esta persona; primero hay que reincorporarla al registro de estudiantes.
refused-too-many-messages = Ese correo o número ha recibido muchos mensajes últimamente. Vuelve a intentarlo en unas horas.
refused-too-many-schedules =
    { $most ->
        [one] El horario se puede enviar por correo { $most } vez por hora. Vuelve a intentarlo más tarde.
       *[other] El horario se puede enviar por correo { $most } veces por hora. Vuelve a intentarlo más tarde.
    }
refused-cancelled = { $pool } se ha cancelado.
refused-begun = { $pool } ya ha empezado.
refused-add-deadline = El plazo para matricularse en { $pool } terminó el { $instant }.
refused-drop-deadline = El plazo para dar de baja { $pool } terminó el { $instant }.
refused-restricted = { $pool } es solo para estudiantes de { $groups }.
refused-permission = { $pool } requiere una autorización.
refused-prerequisite = Para cursar { $pool }, antes necesitas { $courses }.
refused-corequisite = { $pool } debe cursarse junto con { $courses }.
refused-bundle = { $pool } debe cursarse junto con una de sus secciones de { $component }.
refused-clash = { $pool } coincide con { $other } el { $day } a las { $time }.
refused-second-section = { $pool } es otra sección de la misma asignatura. Elige solo una.
refused-schedule-has-seat = Este horario ya tiene una plaza en { $what }. Cámbiala o renuncia a ella primero.
refused-schedule-has-place = Este horario ya tiene un lugar en la fila de { $what }. Cámbialo o renuncia a él primero.
refused-person-has-seat = Esta persona ya tiene una plaza en { $what }. Cámbiala o renuncia a ella primero.
refused-person-has-place = Esta persona ya tiene un lugar en la fila de { $what }. Cámbialo o renuncia a él primero.
refused-credit-limit =
    { $total ->
        [one] El total sería de { $total } crédito, y el límite es { $limit }.
       *[other] El total sería de { $total } créditos, y el límite es { $limit }.
    }
refused-line-limit =
    { $limit ->
        [one] Solo puedes estar en { $limit } fila a la vez. Sal de ella para unirte a otra.
       *[other] Solo puedes estar en { $limit } filas a la vez. Sal de una para unirte a otra.
    }
refused-outranked = Ya hay una plaza asignada en { $pool }, que es una opción de mayor preferencia.
refused-party-size = { $pool } no admite un grupo de { $size }.
refused-group-full =
    { $most ->
        [one] Un grupo puede tener como máximo { $most } inscripción en la fila.
       *[other] Un grupo puede tener como máximo { $most } inscripciones en la fila.
    }
refused-too-few-seats = No hay suficientes plazas libres, pero puedes unirte a la fila.
refused-full = No quedan plazas en { $pool }, pero puedes unirte a la fila.
refused-all-full = No quedan plazas en { $pools }, pero puedes unirte a la fila.
refused-reserved = Las plazas que quedan en { $pool } están reservadas para { $groups }, pero puedes unirte a la fila.
offer-gone = Esta oferta terminó y ya no admite respuesta.
refused-otherwise = Ya no es posible, porque algo ha cambiado. Vuelve atrás y recarga la página.

flaw-tick-one = Marca al menos una opción.
flaw-choose-one = Elige una opción.
flaw-unanswered = Responde a esta pregunta.
flaw-no-email = Escribe tu correo electrónico.
flaw-no-phone = Escribe tu número de teléfono.
flaw-no-name = Escribe tu nombre.
flaw-no-party-size = Indica el número de personas.
flaw-no-applicant = Escribe el nombre de la persona solicitante.
flaw-no-child = Escribe el nombre completo del niño o la niña.
flaw-email = Escribe una dirección de correo, como nombre@example.com.
flaw-phone = Escribe un número de teléfono de 7 a 15 dígitos, como +1 415 555 0123.
flaw-number = Escribe un número, como 12 o 2.5.
flaw-date = Escribe una fecha, como 2027-01-31.
flaw-not-on-offer = Esa opción ya no está disponible. Elige otra.
your-answer = Tu respuesta
flaw-too-long =
    { $most ->
        [one] { $label }: escribe como máximo { $most } carácter.
       *[other] { $label }: escribe como máximo { $most } caracteres.
    }
flaw-control-characters = { $label }: no uses saltos de línea ni caracteres de control.
flaw-out-of-range = { $label }: el valor debe estar entre { $least } y { $most }.
flaw-repeated = { $label }: elige una opción distinta de las anteriores.
flaw-party-too-large = El grupo no puede ser de { $size }: no tenemos nada con esa capacidad.
flaw-not-together = Para un grupo de este tamaño, esto no se puede combinar con el resto de lo que pediste.
flaw-not-of = Esto no coincide con la opción { $choice }.
flaw-several = Elige solo una opción, porque la lista es muy larga.
flaw-cart-full =
    { $most ->
        [one] En el carrito cabe como máximo { $most } sección.
       *[other] En el carrito caben como máximo { $most } secciones.
    }
flaw-no-more-texts = Necesitamos un correo electrónico, porque hoy ya no podemos enviar más SMS.
flaw-otherwise = Alguno de los datos enviados no es válido. Revísalos y vuelve a intentarlo.

not-found-heading = No encontramos esa página
not-found = Si abriste un enlace de un correo, comprueba que se haya copiado completo. También puedes volver a pedir tu enlace en la página donde te inscribiste.
forbidden-heading = Eso no está permitido
too-fast-heading = Espera un momento
busy-heading = Hay mucha demanda
failed-heading = Algo salió mal
too-fast = Hemos recibido muchas solicitudes como esta, así que no se procesó. Lo que hayas enviado antes sigue siendo válido.
try-again-shortly = Vuelve a intentarlo en unos segundos.
try-again-in-minutes =
    { $count ->
        [1] Vuelve a intentarlo en un minuto.
       *[other] Vuelve a intentarlo en { $count } minutos.
    }
try-again-in-hours =
    { $count ->
        [one] Vuelve a intentarlo en { $count } hora.
       *[other] Vuelve a intentarlo en { $count } horas.
    }
overloaded = El servidor está saturado y no se hizo ningún cambio. Vuelve a intentarlo en un momento.
unavailable = El servidor no puede hacer esto ahora y no se hizo ningún cambio. Vuelve a intentarlo en un momento.
outcome-unknown = No sabemos si la operación se completó. Para averiguarlo, vuelve a enviar exactamente la misma solicitud.
internal = Hubo un error de nuestra parte, que quedó en el registro del servidor. No sabemos si se aplicó algún cambio.
origin-not-allowed = Este formulario está en un sitio desde el que la lista no acepta registros, así que no se hizo ningún cambio. Inscríbete en la página de la propia lista.
challenge-failed = No pudimos comprobar que eres una persona. Completa la verificación, que requiere JavaScript, y vuelve a enviar el formulario.
failed-otherwise = No se pudo completar. Vuelve atrás, recarga la página e inténtalo de nuevo.

refused-line-full = La fila está llena, así que por ahora nadie más puede esperar.
refused-no-room-to-grow = No hay sitio para un grupo de { $size }. Conservas lo que tienes.
refused-seat-not-as-wanted = El lugar que tienes no coincide con eso. Renuncia a él primero o pide un cambio.
refused-choices-closed = Las inscripciones al sorteo se cerraron, así que ya no se pueden cambiar las opciones.
refused-choices-hold-seats = No se pueden cambiar las opciones mientras alguna tenga una oferta o un lugar.
refused-request-frozen = Las inscripciones al sorteo se cerraron, así que esto no se puede cambiar hasta que se haga.
refused-archived = Esta lista terminó y ya no se puede cambiar nada.
flaw-texts-needed = Marca esto para que podamos enviarte por SMS el enlace que confirma tu lugar.

refused-opening-pending = Los carritos presentados para la apertura van primero y aún no se han repartido.
refused-already-open = Tu matrícula ya está abierta, así que no queda ningún reparto al que presentarse. Envía tu carrito directamente.
refused-no-fair-opening = En este periodo no se pueden presentar carritos por adelantado. Envía el tuyo cuando se abra tu matrícula.
refused-empty-cart = Tu carrito está vacío. Añade una sección antes de presentarlo.

refused-linked = { $pool } debe cursarse junto con { $sections }.
refused-repeat = { $pool } es de una asignatura ya aprobada.
refused-other-on-offer = En su lugar se ofrece una plaza en { $pool }. Responde primero a esa oferta.
refused-nothing-to-ask = Aquí no hay nada que solicitar, o ya se ha solicitado.
refused-too-many-petitions = El límite de solicitudes por periodo es { $most }. Contacta con la secretaría.
refused-petition-answered = Esa solicitud ya se ha respondido o retirado.
refused-wrong-code = Ese código no vale para esta sección. Puede estar mal escrito o ya usado.
refused-no-codes = En este periodo, los docentes no dan códigos de autorización.
course-with-grade = { $course } con al menos { $grade }
permission-in-requirement = una autorización
