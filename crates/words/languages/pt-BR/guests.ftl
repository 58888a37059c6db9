### Model-written.

choose-language = Idioma
sign-out = Sair da conta
copy = Copiar
copied = Copiado
selected = Selecionado
optional = (opcional)
choose = Escolha…
back-to-the-list = Voltar para a lista
join-again = Entrar na lista de novo
your-data = Seus dados
email-updates = Novidades por e-mail
keep-address-private = Não compartilhe o endereço desta página.
privacy-heading = O que guardamos e por quanto tempo
get-your-link-again = Receba seu link de novo
check-your-email = Confira seu e-mail
check-your-phone = Confira seu celular

join-the-list = Entrar na lista
join-title-error = Erro: entrar na lista
join-the-line = Entrar na fila
ask-for-seats = Pedir vagas
enter-the-draw = Participar do sorteio
send-the-application = Enviar inscrição
already-joined = Já se inscreveu?
already-in-line = { $count } já na fila
sold-out = Esgotado
seats-left =
    { $count ->
        [0] Nenhuma vaga restante
        [one] Resta { $count } vaga
       *[other] Restam { $count } vagas
    }
seats-and-line = { $seats }, { $waiting } na fila
class-sold-out = esgotado
class-and-seats = { $class }: { $seats }
sold-out-note = As vagas esgotaram, mas desistências acontecem. Entre na fila: oferecemos as vagas liberadas seguindo a ordem.
joining-a-group = Você está entrando no grupo dos seus amigos. Se for preciso esperar, as vagas serão oferecidas a todo o grupo de uma vez.
nothing-more-to-come = Não há mais nada programado.
list-opens-on = A lista abre { $instant }.
list-is-closed = A lista está fechada para novas inscrições.
leave-this-empty = Deixe em branco
ask-email = E-mail
ask-phone = Telefone
ask-either = Informe um e-mail, um telefone ou os dois.
ask-name = Nome
ask-your-name = Seu nome
ask-party-size = Número de pessoas
ask-applicant = Nome de quem concorre à vaga
ask-applicant-hint = Se a inscrição for para outra pessoa, como seu filho ou sua filha.
ask-child = Nome completo da criança
ask-child-hint = Envie um formulário para cada criança. Você pode usar o mesmo e-mail em todos.
ask-needs = Necessidades de acessibilidade
ask-needs-hint = Só a equipe que atende você vê esta informação.
ask-friends = Meus amigos vão se inscrever separadamente, e queremos ir juntos
ask-friends-hint = Se for preciso esperar, você recebe um link para compartilhar com eles.
ask-twin = Usar um só número de sorteio para gêmeos
ask-twin-hint = Marque no formulário de cada criança e use o mesmo e-mail nos dois.
ask-step-free = Precisamos de acesso sem degraus
no-preference = Sem preferência
tick-all-that-suit = Marque todas as opções que servem para você.
tick-all-or-none = Marque todas as opções que servem para você, ou nenhuma, se tanto faz.
ask-dates = Datas
ask-dates-hint = Marque todas as datas em que você pode vir. Você recebe vagas para uma só: a primeira com disponibilidade.
ask-choice = Sua opção
ask-ranked-choice =
    { $rank ->
        [1] Primeira opção
        [2] Segunda opção
        [3] Terceira opção
        [4] Quarta opção
       *[5] Quinta opção
    }
ask-ranked-choice-hint = Siga sua ordem real de preferência. Uma opção mais abaixo nunca reduz suas chances nas de cima.
priority = Prioridade
none-of-these = Nenhuma destas
ask-priority-hint = A equipe confere cada prioridade declarada. Ela só vale depois disso.

embed-in-line = Você está na posição { $position } da fila.
embed-in-the-draw = Você está no sorteio.
embed-joined = Você conseguiu!
embed-check-email = Confira seu e-mail. Para concluir, clique no botão da mensagem que enviamos para { $address }.
embed-check-phone = Confira seu celular. Para concluir, abra o link do SMS que enviamos para { $number }.
embed-thanks = Pronto, recebemos seus dados. Se você já estava na lista, seu lugar não mudou.
embed-unreachable = Não conseguimos acessar a lista. Verifique sua conexão e tente de novo.

thanks-heading = Pronto, recebemos seus dados
thanks-if-joined = Se você já estava na lista, seu lugar não mudou. Use o link que recebeu ou fale com alguém da equipe.
received-check-email = Recebemos! Confira seu e-mail
received-check-phone = Recebemos! Confira seu celular
received-busy = Estamos com muitos acessos, então a mensagem pode demorar um pouco. Ela vai informar seu lugar assim que você tiver um.
provisional-place = Seu lugar provisório
position = { $position }º
thanks-by-mail-html =
    Clique no botão da mensagem enviada a <strong>{ $to }</strong> para { $outcome ->
        [draw] participar do sorteio.
        [late] entrar na fila atrás de quem está no sorteio.
        [seat] conseguir { a-seat } enquanto houver disponibilidade.
       *[line] garantir este lugar.
    }
thanks-by-text-html =
    Abra o link do SMS enviado a <strong>{ $to }</strong> para { $outcome ->
        [draw] participar do sorteio.
        [late] entrar na fila atrás de quem está no sorteio.
        [seat] conseguir { a-seat } enquanto houver disponibilidade.
       *[line] garantir este lugar.
    }
thanks-repeat = Se você já estava na lista, mantém o lugar que tinha, e a mensagem traz o seu link.
thanks-few-mails = Enviamos poucas mensagens dessas a cada seis horas. Se nenhuma chegar, use uma anterior.
thanks-few-texts = Enviamos poucas mensagens dessas por dia. Se nenhuma chegar, use uma anterior.
demo-no-mail = Esta demonstração não envia e-mails.
demo-no-texts = Esta demonstração não envia SMS.
demo-open-mailbox-html = <a href="/mailbox">Abra a caixa de entrada</a> para ver sua confirmação.
not-delivering-mail = Este site ainda não está enviando e-mails, então a mensagem vai atrasar. Seu cadastro está salvo.
not-delivering-texts = Este site ainda não está enviando SMS, então a mensagem vai atrasar. Seu cadastro está salvo.
move-up-while-you-wait = Suba na fila enquanto espera
wrong-address = E-mail errado?
wrong-number = Número errado?
start-again = Recomeçar

confirm-heading = Confirme seu lugar
confirm-for-draw = Só mais um clique e você entra no sorteio.
confirm-for-line = Só mais um clique e você entra na lista. Seu lugar conta desde o momento do cadastro.
confirm-name = O nome informado é { $name }.
confirm-number = Vamos enviar SMS para { $number }.
confirm-consent = Você marcou “{ $wording }” Toda mensagem traz um link para deixar de receber.
not-me = Não pedi isso
nothing-to-confirm = Não há mais nada para confirmar
link-dead-heading = Este link não funciona mais
link-dead-if-confirmed = Se você se cadastrou mais de uma vez e confirmou um dos cadastros, já está na lista e não precisa fazer nada.
link-dead-otherwise = Caso contrário, cadastre-se de novo.
already-listed-heading = Você já está na lista
already-listed = Você mantém o lugar que já tem, então não precisa confirmar este cadastro também.

lost-link-by-either = Informe o e-mail ou o número que você usou na inscrição, e enviaremos o link do seu lugar.
lost-link-by-mail = Informe o e-mail que você usou na inscrição, e enviaremos o link do seu lugar.
send-me-my-link = Receber meu link
email-me-my-link = Receber link por e-mail
not-on-the-list-yet = Ainda não está na lista?
join-it = Inscreva-se
link-mailed = Se esse e-mail estiver na lista, o link já está a caminho.
link-texted = Se esse número estiver na lista, o link já está a caminho.
link-mail-limit = Enviamos no máximo três mensagens dessas a cada seis horas, então procure também por uma anterior e confira a pasta de spam.
link-text-limit = Enviamos no máximo três mensagens dessas a cada seis horas, então procure também por uma anterior.

your-place-in-line = Seu lugar na fila
waiting-for-the-draw = Aguardando o sorteio
count-waiting = { $count } na espera
check-again = Atualizar
leave-the-list = Sair da lista
confirm-text-for-draw = Para participar do sorteio, confirme pelo link do nosso SMS.
confirm-text-for-place = Este lugar será seu assim que você confirmar pelo link do nosso SMS.
confirm-to-wait-behind = Confirme para entrar na fila atrás de quem está no sorteio.
confirm-mail-for-draw = Para participar do sorteio, clique no botão do nosso e-mail de confirmação.
confirm-mail-for-place = Este lugar será seu assim que você clicar no botão do nosso e-mail de confirmação.
wait-paused = As ofertas estão pausadas por enquanto. Você mantém seu lugar.
wait-for-draw = Os lugares serão definidos por sorteio.
wait-does-not-fit = Há algumas vagas livres, mas ainda não todas de que você precisa de uma vez. Você mantém seu lugar.
wait-unreached = Não conseguimos avisar você da última vaga. Você mantém seu lugar para a próxima.
wait-passed = Você deixou passar a última vaga e mantém seu lugar para a próxima.
wait-with-group = Há vagas para você, mas ainda não para todo o seu grupo.
wait-too-late = Já está muito perto do início para oferecermos algo a você.
wait-saving-up = As vagas livres estão sendo guardadas para um grupo maior que está na sua frente.
wait-for-text = Enviaremos um SMS assim que tivermos { a-seat } para você. O aviso também vai aparecer nesta página.
wait-for-mail = Enviaremos um e-mail assim que tivermos { a-seat } para você.
wait-and-look = Não temos como enviar mensagens para você. Acompanhe esta página para saber quando tivermos { a-seat } para oferecer.
you-are-at = Você está em { $position }º lugar.
you-will-be-at = Você ficará em { $position }º lugar.
bring-your-friends = Chame seus amigos.
friends-joined =
    { $count ->
        [0] Nenhuma pessoa indicada se inscreveu
        [one] { $count } pessoa indicada se inscreveu
       *[other] { $count } pessoas indicadas se inscreveram
    }
share-link = Seu link para compartilhar
share-by = Compartilhar por
share-by-email = E-mail
share-invitation = Entre comigo na lista de { $list }
group-heading = Em grupo
group-alone = Ninguém mais entrou no seu grupo ainda. Até alguém entrar, sua espera é individual.
group-standing = Seu grupo tem { $people } pessoas, em { $signups } inscrições. As vagas são oferecidas todas juntas, quando chegar a vez de quem entrou por último.
group-link = Link do seu grupo
group-link-hint = Qualquer pessoa com este link pode entrar no seu grupo, então envie só para quem vai com você.

offer-held-until = Chegou a sua vez. A oferta fica guardada para você até { $instant }.
offer-seats = A oferta é de { $count } vagas, que devem ser aceitas juntas.
offer-group = Cada pessoa que esperava no seu grupo tem sua própria oferta.
offer-may-decline = Se a oferta não servir para você, recuse. Você mantém seu lugar para a próxima.
accept = Aceitar
decline = Recusar
declined-heading = Você recusou a oferta
declined-thanks = Agradecemos por avisar.
declined-passed-on = Agradecemos por avisar. A oferta foi para a próxima pessoa.
still-on-the-list = Você continua com seu lugar na lista.
other-choices-stand = Suas outras opções continuam valendo.
offer-ended-heading = Esta oferta terminou
offer-not-claimed = Ela não foi aceita a tempo.
offer-unanswerable = Ela não pode mais ser respondida.

joined-heading =
    { $preset ->
        [clinic] Sua consulta está marcada
       *[other] Você conseguiu!
    }
joined =
    { $preset ->
        [clinic] Se não puder comparecer, por favor, avise.
       *[other] Seu lugar está confirmado.
    }
give-up =
    { $preset ->
        [clinic] Cancelar a consulta
       *[other] Desistir do meu lugar
    }
leave-heading = Desistir do seu lugar?
leave-effect = Ele vai para a próxima pessoa. Se você se inscrever de novo depois, vai para o fim da fila.
leave-yes = Sim, sair da lista
leave-no = Não, manter meu lugar
cancel-appointment-heading = Cancelar sua consulta?
cancel-appointment-effect = O horário vai para a próxima pessoa. Para marcar outro, você terá que entrar na lista de novo.
cancel-appointment-yes = Sim, cancelar
withdraw-heading = Desistir desta opção?
withdraw-effect = Suas outras opções continuam valendo, mas você não poderá incluir esta de novo por conta própria.
withdraw-yes = Sim, desistir
no-keep-it = Não, manter
finished-heading = Tudo concluído
finished = Agradecemos sua presença.
expired-heading = Seu lugar expirou
expired = Não recebemos resposta dentro do prazo da oferta.
cancelled-heading = Você não está mais na lista
cancelled = Esta inscrição foi cancelada.
disqualified-heading = Esta inscrição foi removida
disqualified = Se você acha que houve um engano, fale com a organização.
back-of-the-line = Se você se inscrever de novo, vai para o fim da fila.

wait-if-you-join = Tempo de espera se você entrar agora
no-estimate = Ainda não há previsão de espera.
party-between = { $least } ou { $most } pessoas
party-from = { $least } ou mais
minutes-up-to =
    { $most ->
        [1] até { $most } minuto
       *[other] até { $most } minutos
    }
minutes-between =
    { $most ->
        [1] de { $least } a { $most } minuto
       *[other] de { $least } a { $most } minutos
    }
brief-minutes-up-to = até { $most } min
brief-minutes-between = { $least } a { $most } min
your-estimate = A partir deste ponto, grupos como o seu costumam esperar { $wait }.
no-estimate-for-you = Ainda não temos previsão para a sua espera.
ticket = Senha { $number }
come-to-the-stand = Por favor, venha até a recepção. Guardamos seu lugar até { $time }.
cannot-make-it = Não podemos ir
seated-heading = Você já está à mesa
seated = Agradecemos por esperar. Aproveite!
line-closed-heading = A fila foi encerrada
line-closed = Sentimos muito que a sua vez não tenha chegado.
missed-heading = Não encontramos você
missed = Chamamos, mas não encontramos você. Se estiver aqui, por favor, fale com a recepção.
board-title = Fila de espera
board-ready = É a sua vez: venha até a recepção
board-none-called = Ninguém está sendo chamado agora.
board-waiting = Aguardando
board-none-waiting = Ninguém está aguardando.
board-more = e mais { $count }
board-scan = Escaneie para entrar na fila
poster-heading = Escaneie para entrar na fila por { $seat }
poster-code = Código QR de { $address }
poster-lead = Aponte a câmera do celular para cá. Acompanhe sua posição de qualquer lugar, sem aplicativo.

you-have-an-offer = Você tem uma oferta de vaga
application-offer = Responda abaixo, dentro do prazo.
application-placed-heading = Você tem uma vaga
application-placed-and-waiting = Você continua na fila das suas opções de maior preferência, e avisaremos se abrir vaga em alguma.
application-placed = Você não precisa fazer mais nada.
application-unconfirmed-heading = Falta confirmar
application-unconfirmed = Sua inscrição passa a valer quando você confirmar pelo link da nossa mensagem.
application-received-heading = Inscrição recebida
application-late = Ela chegou depois do prazo do sorteio. Você recebe uma posição assim que ele for realizado.
application-in-draw = As vagas são definidas por sorteio, então se inscrever antes não dá vantagem.
application-waiting-heading = Na lista de espera
application-waiting = Avisaremos assim que houver vaga em uma das suas opções.
choice-offered = Vaga oferecida. Fica guardada até { $instant }.
choice-accepted = Oferta aceita. Esta vaga é sua.
choice-set-aside = Suspensa enquanto você tiver uma opção de maior preferência.
choice-after-draw = Depois do sorteio.
choice-in-draw = No sorteio.
choice-in-line = { in-line-at }.
accepting-keeps = Se aceitar, você continua na fila para { $choices }.
accepting-gives-up = Ao aceitar, você abre mão da vaga em { $choices }.
withdraw = Desistir
withdraw-from = Desistir de { $choice }
see-all-choices = Ver todas as opções escolhidas
claim-unchecked = { $claim }: a equipe ainda vai conferir esta prioridade. Ela só vale depois disso.
claim-verified = { $claim }: prioridade confirmada.
claim-rejected = { $claim }: a equipe não conseguiu confirmar esta prioridade, por isso ela não vale.
your-reference = Seu protocolo é { $reference }.

draw-heading = O sorteio
check-the-draw = Como verificar o sorteio
lottery-name = Sorteio
lottery-method = Cada pessoa recebe um número sorteado, e a fila segue a faixa de prioridade e, depois, esse número.
ranked-lottery-name = Sorteio com ordem de preferência
ranked-lottery-method = Cada pessoa recebe um número sorteado e uma oferta para a opção de maior preferência que sua faixa de prioridade e seu número permitirem. Colocar as opções na ordem que você realmente quer nunca prejudica.
draft-name = Sorteio por rodadas
draft-method = Cada estudante recebe um número sorteado e, faixa por faixa, quando chega a sua vez, fica com a turma mais bem colocada do seu carrinho que ainda estiver disponível. Cada rodada segue a ordem inversa da anterior.
draw-made = O sorteio foi realizado { $instant }.
draw-set-aside = A organização desconsiderou este sorteio, e a fila anda sem ele.
draw-closes = As inscrições para o sorteio vão até { $instant }.
draw-open = As inscrições para o sorteio estão abertas.
draw-closed = As inscrições estão encerradas, e o sorteio ainda será realizado.
draw-running = O sorteio está em andamento.
draw-newcomer-late = As inscrições para o sorteio foram encerradas. Você ainda pode entrar na lista, atrás de quem participa dele.
draw-newcomer-deadline = Os lugares são definidos por sorteio. Para participar, inscreva-se e confirme até { $instant }.
draw-newcomer = Os lugares são definidos por sorteio, então se inscrever antes não dá vantagem.
draw-your-number = Você tirou o número { $number }. No registro público do sorteio, você aparece como { $pseudonym }.
draw-your-pseudonym = No registro público do sorteio, você vai aparecer como { $pseudonym }.
draw-came-late = Esta inscrição chegou após o encerramento, por isso fica atrás das que estão no sorteio.
draw-not-in-line = Esta inscrição não estava na fila no encerramento, por isso fica atrás das que estão no sorteio.
draw-confirmed-by = Participam do sorteio as inscrições confirmadas até { $instant }.
draw-tiers = As faixas de prioridade são, nesta ordem: { $tiers } e, depois, as demais pessoas.
draw-download = Baixar o registro
draw-names-nobody = Ele não traz o nome de ninguém. Sua página mostra o pseudônimo que representa você.
draw-step-sealed = 1. Uma semente secreta é lacrada
draw-committed = A organização firmou um compromisso com a semente que gera todos os números. Isso foi feito { $instant }. Nenhuma outra semente corresponde a este compromisso.
draw-commitment = Compromisso
draw-public-source = Valor público a ser combinado com a semente
draw-no-public-value = Nenhum valor público é combinado com a semente. Você pode verificar que o resultado decorre dela, mas alguém com acesso ao servidor poderia tê-lo calculado antes.
draw-step-frozen = 2. A relação de participantes é congelada
draw-closed-on = As inscrições foram encerradas { $instant }. Qualquer mudança em quem participa do sorteio, em suas faixas, pesos e opções, ou nas vagas oferecidas alteraria este hash.
draw-entrants = Participantes
draw-digest = Hash
draw-keep-a-copy = Para verificar o sorteio depois, guarde agora uma cópia desta página.
draw-digest-later = Quando as inscrições forem encerradas, um hash de todas elas aparecerá aqui.
draw-step-revealed = 3. A semente é revelada
draw-seed = Semente
draw-public-value = Valor público
draw-withheld-label = Vagas sorteadas, mas não concedidas
draw-withheld = { $count }, para quem tinha saído ou já não atendia aos requisitos. Essas vagas foram para a fila.
draw-replay = Qualquer pessoa pode reproduzir o sorteio a partir do registro, no próprio computador:
draw-replay-hint-html = Se você guardou o compromisso e o hash antes do sorteio, informe-os com <code>--commitment</code> e <code>--digest</code>.
draw-seed-later = Depois do sorteio, aparecerão aqui a semente e um registro que qualquer pessoa pode verificar.

unsubscribe-heading = Deixar de receber novidades?
unsubscribed-heading = Você não vai mais receber novidades
unsubscribe-terms = Você mantém seu lugar, e ainda avisaremos quando tivermos { a-seat } para você.
unsubscribe = Deixar de receber
resubscribe = Voltar a receber novidades

data-choices = Você pode baixar uma cópia dos dados que esta lista guarda sobre você ou pedir que sejam excluídos.
data-only-signup = Este cadastro não foi confirmado, então isso vale só para ele.
data-only-entry = Seus dados de contato nunca foram confirmados, então isso vale só para esta inscrição. Para o restante, fale com a organização.
data-only-visit = Seus dados de contato nunca foram confirmados, então isso vale só para esta visita. Para o restante, fale com a equipe.
download-my-data = Baixar meus dados
erase-my-data = Excluir meus dados
back-to-my-status = Voltar ao acompanhamento
erase-heading =
    { $scope ->
        [signup] Excluir este cadastro?
        [entry] Excluir esta inscrição?
        [visit] Excluir esta visita?
        [student] Excluir suas inscrições?
       *[person] Excluir seus dados?
    }
erase-what-goes =
    { $scope ->
        [signup] Os dados de contato, as respostas e as anotações deste cadastro serão excluídos, e os links dele deixarão de funcionar.
        [entry] Os dados de contato, as respostas e as anotações desta inscrição serão excluídos, e os links dela deixarão de funcionar.
        [visit] Os dados de contato, as respostas e as anotações desta visita serão excluídos, e os links dela deixarão de funcionar.
        [student] As respostas e as anotações de todas as suas inscrições serão excluídas, e seus links deixarão de funcionar.
       *[person] Seus dados de contato, suas respostas e todas as anotações sobre você serão excluídos, e seus links deixarão de funcionar.
    } Não é possível desfazer essa ação.
erase-what-is-counted = Mantemos o registro de que alguém pediu o que você pediu, quando, por qual link e qual foi o resultado. Nada nele diz quem foi.
erase-gives-up =
    { $places ->
        [1] Você também abre mão do seu lugar, que vai para a próxima pessoa.
       *[other] Você também abre mão de todos os seus { $places } lugares, que vão para as próximas pessoas.
    }
erase-keeps-record = Seu registro acadêmico, com seu nome e seus dados de contato, pertence à secretaria e será mantido. Para tratar dele, fale com a secretaria.
erase-keeps-others =
    { $others ->
        [signups] Qualquer outro cadastro seu mantém os próprios dados de contato e respostas.
        [entries] Qualquer outra inscrição sua mantém os próprios dados de contato e respostas.
        [visits] Qualquer outra visita sua mantém os próprios dados de contato e respostas.
        [applications] Qualquer inscrição feita para outra pessoa, ou com outro contato, mantém os próprios dados de contato e respostas.
        [addresses] Qualquer inscrição com outro e-mail ou número mantém os próprios dados de contato e respostas.
       *[names] Qualquer inscrição com outro nome, e-mail ou número mantém os próprios dados de contato e respostas.
    }
erase-ask-organiser = Exclua esses dados pelo link correspondente ou peça à organização que exclua tudo o que tiver seu e-mail ou número.
erase-ask-staff = Exclua esses dados pelo link correspondente ou peça à equipe que exclua tudo o que tiver seu e-mail ou número.
erase-yes = Sim, excluir meus dados
erased-heading =
    { $scope ->
        [signup] O cadastro foi excluído
        [entry] Esta inscrição foi excluída
        [visit] Esta visita foi excluída
        [student] Suas inscrições foram excluídas
       *[person] Seus dados foram excluídos
    }
erased = Os links correspondentes não funcionam mais. Se você se inscrever de novo, vai para o fim da fila.

privacy-what = O que guardamos e por quê
privacy-how-long = Por quanto tempo guardamos
privacy-what-stays = O que fica, sem o seu nome
privacy-choices = Suas escolhas
privacy-own-data = Você pode baixar ou excluir seus dados a qualquer momento: abra sua página de acompanhamento e escolha “{ your-data }”.
privacy-lost-link-html = Se você perdeu o link, pode <a href="link">recebê-lo de novo</a>.
privacy-consent = Enviamos mensagens sobre seu lugar e suas ofertas. Outras novidades, só com o seu consentimento.
privacy-ask-registrar = Peça à secretaria uma cópia dos seus dados ou a exclusão deles.
privacy-no-purpose = A organização não informou por que pede este dado.
privacy-seen-by-hosts = Dado sensível: visível só para a equipe que atende você e para quem administra a lista.
privacy-seen-by-managers = Dado sensível: visível só para quem administra a lista.
privacy-if-address-unconfirmed = Se você não confirmar seu e-mail
privacy-if-number-unconfirmed = Se você não confirmar seu número
privacy-while-waiting = Enquanto você espera ou tem uma oferta para responder
privacy-if-ended = Se você sair ou recusar, se sua inscrição for removida ou se seu lugar expirar
privacy-if-joined = Se você conseguir uma vaga
privacy-after-signup = { $period } após o cadastro.
privacy-after-ending = { $period } depois disso.
privacy-after-joining = { $period } depois de você conseguir a vaga, ou depois do início ou da conclusão da atividade, se isso ocorrer mais tarde.
privacy-while-it-lasts = Enquanto isso durar.
privacy-until-erased = Até que você ou a organização exclua os dados.
datum-email-purpose = Para enviar seus links e avisar quando chegar a sua vez.
datum-phone-purpose = Para falar com você quando chegar a sua vez.
datum-name-purpose = Para a equipe saber quem você é.
datum-applicant-purpose = Para distinguir pessoas que usam o mesmo e-mail.
datum-needs-purpose = Para que a equipe que recebe você possa atendê-las.
datum-application = O protocolo da sua inscrição e qualquer prioridade que você declarar
datum-application-purpose = Para a equipe conferir o que foi declarado.
datum-record = Registro acadêmico
datum-record-purpose = Para definir quais disciplinas você pode cursar e quando.
datum-consent = Seu consentimento
datum-consent-purpose = Para mostrar com o que você concordou e quando.
datum-ip-hash = Uma versão embaralhada do seu endereço de rede
datum-ip-hash-purpose = Para detectar uso abusivo do formulário.
datum-notes = Anotações da equipe
datum-notes-purpose = Para explicar alterações na sua inscrição.
datum-language = Seu idioma
datum-language-purpose = Para escrever para você nesse idioma.
datum-request = O que você pediu e qual foi o resultado
datum-request-purpose = Para manter a fila justa e medir a procura.
datum-source = Como você chegou até aqui
datum-source-purpose = Para saber quais links e campanhas trazem as pessoas.
datum-opt-out = Uma versão embaralhada do seu número, se você enviar STOP por SMS
datum-opt-out-purpose = Para não enviarmos mais SMS até você enviar START.

ask-texts = Quero receber SMS sobre meu lugar em { $list }
ask-texts-hint = A frequência das mensagens varia. Podem ser cobradas tarifas de mensagens e dados. Responda STOP para cancelar ou HELP para obter ajuda.
change-request = Alterar meu pedido
change-keeps-place = Você mantém seu lugar.
change-keeps-choices = Cada opção mantida conserva seu lugar. Uma nova vai para o fim da fila.
save-changes = Salvar alterações
changes-saved = Suas alterações foram salvas
wait-for-earlier = Esperar um horário mais cedo
earlier-effect = Sua reserva continua valendo, a menos que você aceite um horário mais cedo.
also-waiting = Ver o que mais estou esperando
booking-kept = Enquanto isso, você mantém: { $booking }
booking-given-up = Ao aceitar, você abre mão de: { $booking }
see-my-booking = Ver minha reserva
decline-heading = Recusar esta oferta?
decline-keeps-place = Ela vai para outra pessoa. Você mantém seu lugar para a próxima.
decline-ends-place = Ela vai para outra pessoa e você perde seu lugar nesta fila. Não é possível desfazer.
decline-yes = Sim, recusar
offer-shared-until = Esta oferta foi feita a várias pessoas, até { $instant }. Quem aceitar primeiro fica com ela, e as demais mantêm seu lugar.
offer-taken = Ela ficou com outra pessoa.
newer-offer = Você tem outra oferta.
see-newer-offer = Ver a nova oferta
replaced-heading = Isto foi substituído
replaced = Terminou quando outro pedido seu tomou o lugar dele.
wait-ended-heading = Sua espera terminou
wait-ended = O que você esperava já começou ou foi encerrado, então não podemos mais oferecer.
list-ended = Esta lista foi encerrada e não haverá mais ofertas.
appointment-passed = O horário desta consulta já chegou
address-bounced = Nosso e-mail para você voltou sem ser entregue. Entre em contato para corrigir seu endereço. Você mantém seu lugar.
rewards = Recompensas
count-friends =
    { $count ->
        [one] { $count } pessoa
       *[other] { $count } pessoas
    }
reward-earned = Conquistada
leaderboard = Quem mais indicou
leaderboard-anonymous = Anônimo
leaderboard-empty = Ninguém indicou ninguém ainda.
ask-leaderboard = Mostrar meu nome no ranking público

draws-heading = Sorteios
all-draws = Todos os sorteios desta lista
draw-made-at-opening = O sorteio será feito em { $instant }, entre todos os inscritos até lá.
draw-committed-for-window = A semente desta abertura já está fixada, e esta é a impressão digital dela. Guarde uma cópia para conferir o sorteio depois.
draw-record-for-entrants = Participaram tão poucas pessoas que só elas podem baixar o registro, depois de entrar.

draw-of-round = { $method }, rodada { $number }
draw-later-round = Isso foi na rodada { $number }, que fica atrás das rodadas anteriores.
draw-on-hold = A matrícula está suspensa. Este sorteio será feito quando chegar a hora e a matrícula for retomada.
