### Model-written.

tabs = Matrícula
tab-courses = Disciplinas
tab-cart = Carrinho
tab-schedule = Grade
find-courses = Buscar disciplinas
find-more-courses = Buscar mais disciplinas
your-schedule = Sua grade
nothing-was-changed = Nada foi alterado
front-page = Encontre suas disciplinas e monte seu carrinho agora. Quando seu período de matrícula abrir, matricule-se com um clique.
registration-closed = O período de matrícula está encerrado. Suas disciplinas e seus lugares nas filas continuam como estão.
registration-unset = O período de matrícula ainda não abriu, e a secretaria não definiu a data. Você já pode buscar disciplinas e montar seu carrinho.
your-registration-unset = Seu período de matrícula ainda não abriu, e a secretaria não definiu uma data para você. Você já pode montar seu carrinho.
registration-opens = Seu período de matrícula abre
countdown = em { $clock }
countdown-with-days = em { $days } e { $clock }
registration-open = Seu período de matrícula está aberto
counts-may-be-old = O número de vagas pode ter alguns segundos de atraso. A resposta que você recebe ao se matricular é exata.

sign-in-by-mail = Informe o e-mail que você tem cadastrado na secretaria, e enviaremos um link. Não há senha.
email-me-a-link = Receber link por e-mail
sign-in-link-sent = Se esse e-mail estiver na relação de estudantes, um link de acesso já está a caminho.
sign-in-link-terms = Ele funciona uma única vez e vale por meia hora. Enviamos no máximo três nesse período, então procure também por um anterior e confira a pasta de spam.
open-demo-mailbox = Abrir a caixa de entrada da demo
use-another-address = Usar outro e-mail
finish-signing-in = Concluir login
signing-in-as = Você está entrando como { $who }. Sua sessão fica ativa neste dispositivo por sete dias ou até você sair.
sign-in-link-lapsed-heading = Esse link expirou
sign-in-link-lapsed = O link de acesso vale por meia hora e só funciona se for copiado por inteiro.
sign-in-link-used-heading = Esse link já foi usado
sign-in-link-used = O link de acesso funciona uma única vez.
sign-in-link-outdated-heading = Esse link não funciona mais
sign-in-link-outdated = Você entrou na conta ou saiu dela depois que ele foi enviado.
still-signed-in = Sua sessão continua ativa neste dispositivo.
go-on = Continuar
get-a-new-link = Receber novo link
shared-address-heading = Não conseguimos identificar você
shared-address = Este e-mail aparece para mais de uma pessoa na relação de estudantes, por isso ninguém pode entrar com ele.
shared-address-remedy = Peça à secretaria que cadastre um e-mail diferente para cada pessoa.
use-university-account = Use sua conta da universidade.
stay-signed-in = Sua sessão fica ativa neste dispositivo por sete dias, então você pode entrar bem antes de a matrícula abrir.
continue-to-sign-in = Ir para o login
try-again = Tentar de novo
sign-in-lapsed-heading = Comece de novo
sign-in-lapsed = Esse login demorou demais, já foi usado ou começou em outro navegador.
allow-cookies = Se isso continuar acontecendo, permita os cookies deste site.
sign-in-declined-heading = Você não entrou na conta
sign-in-declined = O login foi cancelado, ou sua universidade não o autorizou.
sign-in-unavailable-heading = Não conseguimos acessar o login da sua universidade
sign-in-unavailable = Suas disciplinas e seus lugares nas filas estão a salvo. Tente de novo em um minuto.
not-asked-heading = Sua universidade não pediu sua identificação
not-asked = Ela ainda tem uma sessão anterior aberta neste navegador, talvez de outra pessoa.
not-asked-remedy = Saia da conta da universidade ou use uma janela anônima e tente de novo.
sign-in-refused-heading = Não conseguimos confirmar sua identidade
sign-in-refused = Se acontecer de novo, informe este erro ao suporte técnico: { $fault }.
not-on-roster-heading = Você não está na relação de estudantes
not-on-roster = Você entrou como { $account }, mas essa conta não está na relação de estudantes de { $list }.
not-on-roster-remedy = Se ela deveria estar, peça à secretaria que a inclua.
use-another-account = Usar outra conta
sign-out-everywhere = Sair de todos os dispositivos
signed-out-heading = Sessão encerrada
signed-out-everywhere = Você saiu da conta em todos os dispositivos.
signed-out-already = Você já tinha saído da conta neste dispositivo. Para sair dos outros, entre primeiro.
signed-out-here = Você saiu da conta neste dispositivo.
signed-out-unrecorded = A sessão foi encerrada neste navegador, mas não conseguimos registrar isso agora, então qualquer cópia dela ainda funciona. Para encerrar todas, entre mais tarde e escolha “{ sign-out-everywhere }”.
courses-stay = Suas disciplinas e seus lugares nas filas continuam como estão.
sign-out-at-university = Em um computador compartilhado, saia também da conta da universidade, pois outros sites a utilizam.
sign-out-there-too = Sair dessa conta também
sign-in-again = Entrar de novo

search-label = Código, disciplina ou docente
search = Buscar
filters = Dias, horários e vagas
only-these-days = Só nestes dias
not-before = Começa a partir de
done-by = Termina até
any-time = Qualquer horário
only-with-seats = Só turmas com vagas
sections-found =
    { $count ->
        [0] Nenhuma turma encontrada
        [one] { $count } turma
       *[other] { $count } turmas
    }
sections-found-and-more =
    { $count ->
        [1] Mais de { $count } turma
       *[other] Mais de { $count } turmas
    }
catalog-empty-heading = O catálogo ainda não está pronto
catalog-empty = As disciplinas vão aparecer aqui assim que a secretaria cadastrá-las.
nothing-matches = Nenhum resultado
try-fewer-words = Tente usar menos palavras.
try-fewer-words-or-times = Tente usar menos palavras ou outros dias e horários.
show-every-course = Ver todas as disciplinas
more-results = Mais resultados
previous-page = Anterior
next-page = Próxima
search-busy = Estamos com muitos acessos. Tentando de novo…
add = Adicionar

section-named = Turma { $name }
no-set-time = Sem horário definido
dates-between = { $from } a { $until }
dates-from = a partir de { $from }
dates-until = até { $until }
credits-between =
    { $most ->
        [one] { $least } a { $most } crédito
       *[other] { $least } a { $most } créditos
    }
section-cancelled = Cancelada
section-open = Aberta
section-full = Lotada
section-reserved =
    { $count ->
        [0] { $count } reservadas
        [one] { $count } reservada
       *[other] { $count } reservadas
    }
section-with-line = { $seats }, { $waiting } na fila
about-this-section = Sobre esta turma
other-sections = Outras turmas
enroll-or-add = Matricular-se ou adicionar ao carrinho
fact-seats = Vagas
seats-taken =
    { $taken ->
        [0] { $taken } de { $capacity } ocupadas
        [one] { $taken } de { $capacity } ocupada
       *[other] { $taken } de { $capacity } ocupadas
    }
fact-line = Fila
nobody-waiting = Ninguém na fila
fact-reserved = Reservadas
reserved-left =
    { $left ->
        [0] Restam { $left } de { $seats } para { $group }
        [one] Resta { $left } de { $seats } para { $group }
       *[other] Restam { $left } de { $seats } para { $group }
    }
reserved-left-until = { reserved-left }, até { $instant }
fact-prerequisites = Pré-requisitos
fact-corequisites = Cursar junto com
fact-bundle = Também exige
a-section-of = Uma turma de { $component }
fact-cross-listed = Também ofertada como
fact-restricted = Só para
fact-permission = Autorização
permission-needed = Necessária antes da matrícula
fact-add-by = Matrícula até
fact-drop-by = Desistência até
fact-code = Código

refused-title = Pedido recusado: { $section }
with-which-section = Com qual turma de { $component }?
with-which-main-section = Com qual turma principal?
none = Nenhuma
credits-label = Créditos, de { $least } a { $most }
change-credits = Alterar créditos
see-schedule = Ver grade
drop = Desistir
leave = Sair
swap-it-for = Trocar { $section } por esta turma?
or-decide-later = Ou decida depois
wait-if-full = Esperar se estiver lotada
wait-if-full-hint = Você entra na fila e fica com a vaga quando chegar a sua vez.
backup-label = Turma alternativa para o carrinho
add-to-cart = Adicionar ao carrinho
update-cart = Atualizar carrinho
enroll-now = Fazer matrícula agora
swap-for-something = Trocar uma das suas turmas por esta
give-up-label = Abrir mão de
give-up-hint = Você só a perde no momento em que a nova vaga for sua.
swap = Trocar
swap-if-i-get-in = Trocar se eu conseguir vaga
standing-in-line = Você está em { $position }º lugar na fila
standing-draw = Você está aguardando o sorteio
standing-enrolled = Sua matrícula está feita
standing-offered = Há uma oferta de vaga para você

your-cart = Seu carrinho
change = Alterar
remove = Remover
backup-is = Alternativa: { $section }
for-credits = Valendo { $credits }
cart-empty-heading = Nada aqui ainda
cart-empty = Adicione turmas antes de seu período de matrícula abrir. Nós conferimos conflitos de horário e pré-requisitos, e você se matricula em todas com um clique.
rank-your-cart = Ordenar por preferência
if-refused = Se algo for recusado
enroll-in-the-rest = Fazer minha matrícula no restante
all-or-nothing = Tudo ou nada: não alterar nada
submit-cart = Enviar carrinho
cart-holds-no-seats = O carrinho não reserva vagas. Estas verificações usam números que podem ter alguns segundos de atraso; a resposta que você recebe ao enviar é exata.
cart-not-yet = Ainda não
cart-done = Tudo pronto
cart-partly-done = Concluído em parte. O restante continua no seu carrinho.
cart-was-empty = Seu carrinho já estava vazio
would-be-refused = O pedido seria recusado
would-enroll = Tudo certo
would-wait = Lotada: você entraria na fila
would-wait-at = Lotada: você ficaria em { $position }º lugar na fila
would-get-backup = Você ficaria com a alternativa, { $section }
would-get-backup-and-wait = Você ficaria com a alternativa, { $section }, e entraria na fila para trocar
would-get-backup-and-wait-at = Você ficaria com a alternativa, { $section }, e em { $position }º lugar na fila para trocar
would-be-passed-over = { $outcome }, mas sua vez seria pulada quando abrisse uma vaga
not-enrolled = Matrícula não feita
enrolled = Matrícula feita
you-wait = Você está na fila
got-backup = Matrícula feita na alternativa, { $section }
got-backup-and-wait = Matrícula feita na alternativa, { $section }. Você está na fila para trocar
got-backup-and-wait-at = Matrícula feita na alternativa, { $section }. Você está em { $position }º lugar na fila para trocar
will-be-passed-over = { $outcome }, mas sua vez será pulada quando abrir uma vaga

credits-of-limit = { $taken } de { $limit }
you-have-a-hold = Você tem uma pendência: { $holds }.
hold-effect = Você não pode se matricular até que ela seja resolvida.
seat-held-heading = Estamos guardando uma vaga para você
seat-held-until = Ela fica guardada até { $instant }.
your-places-in-line = Seus lugares nas filas
passed-over = Você mantém seu lugar, mas, por enquanto, sua vez é pulada.
keep-until-swapped = Você continua em { $section } até esta vaga ser sua.
leave-the-line = Sair da fila
your-week = Sua semana
timetable-label = Quadro de horários das turmas listadas abaixo
no-courses-heading = Nenhuma disciplina ainda
no-courses = As turmas em que você se matricular vão aparecer aqui, no quadro de horários da sua semana.
taken-for = Valendo { $credits }
add-to-calendar = Adicionar à agenda
email-my-schedule = Receber grade por e-mail
schedule-mailed = Estamos enviando sua grade para { $address }.
news-left = Você saiu de { $section }.
news-in-line = Você está em { $position }º lugar na fila de { $section }.
news-draw = Você está aguardando o sorteio de { $section }.
news-enrolled = Sua matrícula em { $section } está feita.
line-paused = A fila está pausada por enquanto. Você mantém seu lugar.
line-by-hand = A secretaria distribui estas vagas manualmente.
line-reserved = As vagas livres são reservadas para outros grupos de estudantes. Você mantém seu lugar para a próxima vaga sem reserva.
line-does-not-fit = Algumas destas turmas têm vaga, mas ainda não todas.
line-with-group = Você recebe a vaga quando houver uma para cada pessoa do seu grupo.
line-too-late = As aulas já começaram.
line-saving-up = As vagas livres estão sendo guardadas para alguém que está na sua frente.
line-no-match = Ainda não há vaga em nenhuma turma que você possa cursar.
line-better-choice = Você já tem vaga em uma opção de maior preferência.
line-full = Enviaremos um e-mail assim que uma vaga for sua.

leave-line-question = Sair da fila de { $section }?
leave-line-effect = Você está em { $position }º lugar. Se entrar de novo, vai para o fim da fila.
leave-draw-effect = Você deixaria de participar do sorteio dessa turma.
drop-question = Desistir de { $section }?
drop-effect =
    { $waiting ->
        [0] Qualquer pessoa poderá ficar com a sua vaga.
        [one] Com { $waiting } estudante na fila, sua vaga será ocupada na hora.
       *[other] Com { $waiting } estudantes na fila, sua vaga será ocupada na hora.
    }
cannot-drop = Não é possível desistir desta turma
keep-it = Manter

draft-heading = O sorteio por rodadas
draft-rank-by = As vagas são distribuídas em um sorteio por rodadas. Ordene seu carrinho por preferência até { $instant }.
draft-rank = As vagas são distribuídas em um sorteio por rodadas. Ordene seu carrinho por preferência antes do encerramento.
draft-ranking-closed = O prazo para ordenar as preferências terminou, e mudanças no carrinho não contam mais. Se ele tinha turmas naquele momento, enviaremos seu resultado por e-mail.
draft-made = O sorteio por rodadas foi realizado { $instant }.
draft-closes = As inscrições para o sorteio por rodadas vão até { $instant }.
draft-open = As inscrições para o sorteio por rodadas estão abertas.
draft-closed = As inscrições estão encerradas, e o sorteio por rodadas ainda será realizado.
draft-running = O sorteio por rodadas está em andamento.
draft-your-tier = Você está na faixa de prioridade { $tier } de { $tiers }.
draft-your-number = Você tirou o número { $number }
draft-on-offer = Vaga oferecida a você
draft-nothing-won = Você não tem nenhuma vaga nem lugar em fila por este sorteio.
draft-rest-in-cart-html = O que as regras não permitiram junto com estas turmas continua no <a href="cart">seu carrinho</a>.
draft-absent-heading = Você não participou do sorteio por rodadas
draft-absent = Seu carrinho estava vazio quando o prazo terminou. Você pode se matricular nas vagas remanescentes.
draft-how = Coloque no topo o que você mais quer. Sempre que chegar a sua vez, você fica com a turma mais bem colocada que tenha vaga e caiba na sua grade. Você entra na fila das que estavam lotadas. Ordenar mais cedo não dá vantagem.
draft-frozen = Seu carrinho foi considerado como estava no encerramento. Alterações feitas depois não valem para o sorteio.
draft-doubt = Se você conseguir tudo o que está acima, esta turma será pulada
move-up = Subir
move-down = Descer
draft-empty-heading = Nada para ordenar ainda
draft-empty = Adicione ao carrinho as turmas que você quer e mais algumas, por garantia.
draft-saved = A ordem é salva automaticamente.
draft-pseudonym-html = No registro público, seu pseudônimo é <code>{ $pseudonym }</code>.
check-the-draft = Como verificar o sorteio

busy-unknown = Ainda não sabemos se deu certo. Tente de novo para saber: nada é feito duas vezes.
busy-unchanged = Nada foi alterado ainda. É seguro tentar de novo: nada é feito duas vezes.
busy-not-shown = Não foi possível mostrar esta página agora.
busy-retrying = Mantenha esta página aberta. Vamos tentar de novo por você em cerca de { $wait }.
try-again-now = Tentar de novo agora

enter-cart = Inscrever meu carrinho
enter-cart-why = Inscreva seu carrinho agora e não será preciso estar on-line quando a matrícula abrir. Os carrinhos inscritos são atendidos primeiro, em ordem sorteada. Inscrever mais cedo não dá vantagem.
cart-not-entered = Seu carrinho ainda não está inscrito
cart-entered = Seu carrinho está inscrito
cart-entered-for = Ele entra no sorteio como estiver em { $instant }, e enviaremos o resultado por e-mail. Você pode alterá-lo até lá.
cart-entered-delayed = A secretaria suspendeu a abertura. Quando ela for retomada, os carrinhos inscritos serão atendidos primeiro, e enviaremos o resultado por e-mail.
withdraw-cart = Retirar meu carrinho
opening-under-way = Os carrinhos inscritos estão sendo sorteados. Seu resultado aparece nesta página em instantes.
see-draft-result = Ver o que você conseguiu no sorteio e por quê
draft-wish-won = Você conseguiu a vaga
draft-wish-missed = Você não conseguiu a vaga
miss-full = Todas as vagas disponíveis para você foram ocupadas antes da sua vez.
miss-full-and-queued = Todas as vagas disponíveis para você foram ocupadas antes da sua vez, então você entrou na fila.
miss-full-and-no-line = Todas as vagas disponíveis para você foram ocupadas antes da sua vez. Você não entrou na fila por causa das filas em que já estava ou das turmas que conseguiu.
miss-rival = Você já tinha conseguido { $other }, que colocou mais acima.
miss-clash = O horário coincide com { $other }, que você colocou mais acima e conseguiu.
miss-companion = Ela precisa ser cursada com uma turma que você não conseguiu.
miss-credits = Somada ao que você colocou mais acima e conseguiu, ela ultrapassaria seu limite de créditos.
miss-backup = Você conseguiu sua alternativa, { $backup }.
mail-draft-number = Você tirou o número { $number }.
mail-draft-miss = Você não conseguiu { $section }. { $why }
in-turn-heading = Você está na fila
in-turn = Recebemos seu pedido, e ele mantém a vez. Você não perde nada se recarregar a página ou a conexão cair.
in-turn-ahead = Pedidos à frente do seu: cerca de { $count }
in-turn-waiting = A resposta aparece aqui assim que estiver pronta.
check-now = Verificar agora
