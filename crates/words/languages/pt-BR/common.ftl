### Model-written.

language-name = Português (Brasil)
comma = { ", " }

instant = { $date }, às { $time } { $zone }
brief-instant = { $date } { $time } { $zone }
time-in-zone = { $time } { $zone }
times-are-in = Horários no fuso { $zone }.
meeting-time = { $days } { $start }–{ $end }
meeting-in-room = { $meeting }, { $room }
day-separator = { " " }
years =
    { $count ->
        [0] { $count } anos
        [one] { $count } ano
       *[other] { $count } anos
    }
days =
    { $count ->
        [0] { $count } dias
        [one] { $count } dia
       *[other] { $count } dias
    }
hours =
    { $count ->
        [0] { $count } horas
        [one] { $count } hora
       *[other] { $count } horas
    }
minutes =
    { $count ->
        [0] { $count } minutos
        [one] { $count } minuto
       *[other] { $count } minutos
    }
seconds =
    { $count ->
        [0] { $count } segundos
        [one] { $count } segundo
       *[other] { $count } segundos
    }

a-seat =
    { $preset ->
        [launch] um convite
        [restaurant] uma mesa
        [clinic] um horário
        [admissions] uma vaga
       *[other] uma vaga
    }
offer-heading =
    { $preset ->
        [launch] Seu convite chegou
        [restaurant] Sua mesa está pronta
       *[other] Estamos guardando { a-seat } para você
    }
party-of =
    { $size ->
        [one] { $size } pessoa
       *[other] { $size } pessoas
    }
choice-rank = { $rank }ª opção
ranked-choice = { choice-rank }: { $choice }
in-line-at = { $position }º lugar na fila
referral-goal =
    { $friends ->
        [one] Indique { $friends } pessoa para chegar ao { $position }º lugar.
       *[other] Indique { $friends } pessoas para chegar ao { $position }º lugar.
    }
referral-terms =
    { $places ->
        [0] A cada pessoa indicada que se inscreve e confirma, você sobe até { $places } posições.
        [one] A cada pessoa indicada que se inscreve e confirma, você sobe até { $places } posição.
       *[other] A cada pessoa indicada que se inscreve e confirma, você sobe até { $places } posições.
    }
credits =
    { $count ->
        [0] { $count } créditos
        [one] { $count } crédito
       *[other] { $count } créditos
    }
yes = Sim
no = Não

want-ticket-class = Tipo de ingresso
want-seat-category = Setor
want-seating-area = Ambiente
want-appointment-type = Tipo de consulta
want-term = Período letivo
want-program = Curso
want-grade = Ano escolar
want-day = Dias
want-time-of-day = Períodos do dia
want-date = Data
want-accessible = Acesso sem degraus
not-accessible = Sem acessibilidade
without-feature = Sem { $feature }
grade-named = Ano { $grade }
morning = Manhã
afternoon = Tarde
evening = Noite

stock-consent = Também quero receber novidades do lançamento por e-mail.
stock-sibling = Irmão ou irmã de estudante
stock-staff-child = Filho ou filha de alguém da equipe
stock-legacy = Filho ou filha de ex-estudante

see-your-schedule = Ver minha grade
see-your-status = Ver minha situação
confirm-my-place = Confirmar meu lugar
get-started = Começar
sign-in = Entrar
for-applicant = Para { $applicant }
mail-see-your-place = Ver meu lugar
mail-see-your-table = Ver minha mesa
mail-accept-or-decline = Aceitar ou recusar
mail-see-term = Ver a página do período letivo
mail-link-label = { $label }:
mail-status-page = Sua página de acompanhamento, onde você também pode sair da lista. Não compartilhe este link:
mail-share = { $pitch } Compartilhe este link:
mail-not-interested = Não tem interesse? Passe a vez para a próxima pessoa:
mail-unsubscribe = Deixar de receber novidades
mail-why-confirm = Se você não se inscreveu, ignore esta mensagem e não incluiremos você na lista.
mail-why-link = Seu e-mail foi informado na nossa página ou pela nossa equipe. Se você não esperava por isso, não precisa fazer nada.
mail-why-sign-in = Alguém informou seu e-mail na nossa página de login. Se não foi você, ignore esta mensagem.
mail-why-withdrawn = Você recebeu esta mensagem porque estava na relação de estudantes de { $list }.
mail-why-removed = Você recebeu esta mensagem porque tinha um lugar na lista de { $list }.
mail-why-schedule = Você pediu esta mensagem. Ela mostra sua grade como estava no momento do envio.
mail-why = Você recebeu esta mensagem porque está na lista de { $list }.
your-booking = Seu agendamento
mail-schedule-empty = Você ainda não tem matrícula em nenhuma turma.
mail-schedule-sections =
    { $sections ->
        [0] Você tem matrícula em { $sections } turmas.
        [one] Você tem matrícula em { $sections } turma.
       *[other] Você tem matrícula em { $sections } turmas.
    }
mail-schedule-credits =
    { $sections ->
        [0] Você tem matrícula em { $sections } turmas, com um total de { $credits }.
        [one] Você tem matrícula em { $sections } turma, com um total de { $credits }.
       *[other] Você tem matrícula em { $sections } turmas, com um total de { $credits }.
    }
mail-schedule-position = { in-line-at }: { $section }
mail-schedule-waiting = Na fila: { $section }
mail-schedule-offered = Vaga oferecida a você: { $section }
text-opt-out = STOP para não receber SMS

moved-from =
    Agora: { $now }
    Antes: { $was }
not-yet-set = a definir

table-numbered = Mesa { $number }
referrals-are-counted = Cada pessoa que se inscrever pelo seu link conta para você.
waiting-with-booking = Sua reserva continua valendo. Avisaremos se surgir algo melhor para você.
booking-stands = A reserva que você já tem continua valendo.
mail-no-second-entry = Inscrever-se de novo não cria uma segunda inscrição. Para pedir outra coisa, altere esta ou desista dela primeiro.
reply-yes = sim aceito
reply-no = não nao recuso
privacy-policy = Política de privacidade

offer-replaces-booking = Se aceitar, você abre mão da reserva que tem. Caso contrário, ela continua valendo.
booking-replaced = Isto substitui a reserva que você tinha.
