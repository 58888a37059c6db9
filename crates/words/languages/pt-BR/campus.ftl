tab-plan = Planejar
plan-your-week = Planeje sua semana
plan-how = Adicione as disciplinas que deseja e encontraremos turmas compatíveis. Suas matrículas são mantidas.
plan-add-label = Adicionar disciplina
plan-which-course = Qual disciplina você procura?
plan-too-much = Um plano aceita até { $courses } disciplinas e { $times } horários ocupados.
pin = Fixar esta turma
unpin = Desafixar
plan-pinned = Todos os planos mantêm { $section }
busy-block = Ocupado
block-out-time = Bloquear um horário, como o do trabalho
busy-days = Nestes dias
busy-from = Das
busy-until = Até
keep-free = Manter este horário livre
busy-incomplete = Escolha ao menos um dia e um fim posterior ao início.
preferences = Preferências
prefer-late-starts = Começar mais tarde
prefer-few-days = O menor número de dias
assume-approval = Incluir turmas que preciso solicitar
plan-as-if-approved = Planejar como se estivesse aprovada
update-plans = Atualizar planos
other-plans = Outros planos
plan-number = Plano { $number } de { $total }
days-a-week =
    { $count ->
        [one] { $count } dia por semana
       *[other] { $count } dias por semana
    }
put-plan-in-cart = Pôr este plano no carrinho
put-plan-in-cart-hint = Ele substitui o que há dessas disciplinas no carrinho e ainda não reserva vagas.
plan-cut-short = Havia combinações demais para testar todas; pode existir um plano melhor.
plan-needs-exception = Você precisa de uma exceção para isto.
carts-entered =
    { $count ->
        [one] Está em { $count } carrinho inscrito
       *[other] Está em { $count } carrinhos inscritos
    }
no-plan-heading = Nenhum plano inclui todas
plan-not-offered = { $course } não tem turmas neste período.
plan-all-busy = { $course } só tem aulas nos seus horários ocupados.
plan-all-full = Não restam vagas para você em { $course }.
plan-all-refused = No momento, você não pode cursar { $course }.
plan-own-collision = As turmas que { $course } exige não são compatíveis.
plan-collision = { $courses } conflitam em qualquer combinação de turmas. Remova uma delas.
plan-against-rules = Os horários são compatíveis, mas as disciplinas não podem ser cursadas juntas.
plan-too-many-ways = Há combinações demais. Remova uma disciplina ou bloqueie mais horários.
week-with-cart = Sua semana com este carrinho
regard-label = Minha grade e meu carrinho
regard-none = Não considerar
regard-marks = Marcar o que conflita
regard-fits = Só o que cabe na minha grade
clashes-with = Conflita com { $course }
clashes-with-busy = Cai em um horário ocupado
fact-enforced-as = Verificado como
fact-linked = Somente junto com
something-missing = Falta algo
first-to-open = Você também está na fila de outras turmas desta disciplina. A primeira que abrir será sua, e você sai das demais.
hold-effect-but-approved = Até que seja resolvida, você só pode se matricular no que seu orientador aprovou.
ask-for-exception = Solicitar uma exceção
ask-note-label = Motivo da solicitação
ask-enroll = Matricular-me assim que for aprovada
ask-enroll-hint = Só se sua matrícula já estiver aberta. Se estiver lotada, você entra na fila.
send-request = Enviar solicitação
code-label = Ou digite o código do docente para { $section }
use-code = Usar código
back-to-section = Voltar à turma
your-requests = Suas solicitações
withdraw-request = Retirar
waiver-permission = Autorização de matrícula
waiver-prerequisite = Sem um pré-requisito
waiver-corequisite = Sem um correquisito
waiver-repeat = Repetir a disciplina
waiver-bundle = Sem as outras turmas habituais
waiver-hold = Apesar de uma pendência
waiver-credit-limit = Acima do limite de créditos
waiver-line-limit = Esperar em mais uma fila
waiver-restricted = Fora do público previsto
waiver-time-conflict = Apesar de um conflito de horário
waiver-deadline = Fora do prazo
waiver-not-open = Antes da abertura da matrícula
waiver-full = Uma vaga além do limite
decided-by-instructor = O docente decide.
decided-by-adviser = Seu orientador decide.
decided-by-registrar = A secretaria decide.
petition-open = Aguardando resposta
petition-approved = Aprovada
petition-denied = Negada
petition-withdrawn = Retirada
petition-reply = Resposta: { $reply }
petition-not-enrolled = Você ainda não tem matrícula nela, e não há vaga reservada.
petition-in-entered-cart = Ela está no seu carrinho inscrito e entrará no sorteio com as demais.
advice-hold-lifted = Um orientador liberou esta pendência: { $holds }.
advice-approved = Um orientador aprovou estas turmas: { $sections }.
advice-overload = Um orientador aumentou o limite para { $limit }.
sign-in-as-faculty = Sou docente ou orientador
sign-in-as-student = Também sou estudante
not-faculty-heading = Você não consta como docente ou orientador
not-faculty = Você entrou como { $account }, mas em { $list } esse endereço não tem turmas nem orientandos, ou é de um estudante.
as-faculty = Docência
tab-requests = Solicitações
tab-sections = Turmas
tab-advisees = Orientandos
nothing-of-yours = A secretaria não tem nada no seu endereço.
see-requests = Ver as solicitações
mail-why-faculty = Você recebeu esta mensagem porque leciona ou orienta em { $list }.
requests-waiting =
    { $count ->
        [0] Nada aguarda sua resposta. Avisaremos por e-mail quando houver.
        [one] { $count } aguarda sua resposta.
       *[other] { $count } aguardam sua resposta, das mais antigas às mais novas.
    }
reply-label = Resposta ao estudante
approval-enrolls = Com a aprovação, o estudante ocupa uma vaga livre ou entra na fila, se nada mais impedir.
approve = Aprovar
deny = Negar
approve-after-all = Aprovar mesmo assim
answered-requests = Respondidas
news-approved = Aprovada. Vamos avisar { $name }.
news-approved-and-enrolled = Aprovada. { $name } já tem a vaga, e vamos avisar.
news-denied = Negada. Vamos avisar { $name }.
class-enrolled = Estudantes: { $count }
class-line = Na fila
seat-on-offer = Vaga oferecida
download-roster = Baixar a turma e a fila (CSV)
write-to-class = Escrever à turma
letter-subject = Assunto
letter-body = Mensagem
letter-hint = Cada estudante recebe um e-mail próprio. Ele termina com seu endereço, { $address }.
letter-to-line = Também para quem está na fila
send-letter = Enviar
news-written =
    { $count ->
        [0] Não havia ninguém para quem enviar.
        [one] Está sendo enviada a { $count } estudante.
       *[other] Está sendo enviada a { $count } estudantes.
    }
permission-codes = Códigos de autorização
permission-codes-hint = Cada um dá a um estudante sua autorização para esta turma, se for exigida. Não reserva vaga.
make-code = Criar um código
code-used-by = Usado por { $name }
views-are-recorded = Cada consulta a um histórico fica registrada nele.
advising-hold = Pendência de orientação
lift-advising-hold = Liberar a pendência de orientação
approve-cart = Aprovar este carrinho
approve-cart-hint = Uma pendência de orientação deixa de valer para estas turmas, mas segue valendo para as demais.
overload-label = Créditos permitidos, em vez do limite de { $limit }
approve-overload = Aprovar a carga extra
withdraw-advice = Desfazer tudo isto
record-credits = Matrícula atual
record-opening = Abertura da matrícula
record-holds = Pendências
record-groups = Grupos
record-completed = Concluídas
record-in-progress = Em andamento

petition-closed = Encerrado sem resposta
in-place-of = Isso substitui { $sections }.
