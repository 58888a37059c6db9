### Model-written.

refused-opens-later = A lista de { $list } abre { $instant }.
refused-no-opening = A lista de { $list } ainda não abriu. A secretaria não definiu quando começa.
refused-list-closed = A lista de { $list } não está aceitando novas inscrições.
refused-sign-in-only = Esta lista só aceita quem fez login.
refused-draft-pending = As vagas estão sendo distribuídas em um sorteio por rodadas. Adicione turmas ao carrinho e coloque-as em ordem de preferência.
refused-ranking-closed = O prazo para ordenar as preferências terminou.
refused-hold = Antes, é preciso resolver uma pendência: { $holds }.
refused-withdrawn = Esta pessoa foi retirada da relação de estudantes e, antes, precisa ser incluída de novo.
refused-too-many-messages = Esse e-mail ou número recebeu muitas mensagens recentemente. Tente de novo em algumas horas.
refused-too-many-schedules =
    { $most ->
        [one] A grade pode ser enviada por e-mail { $most } vez por hora. Tente de novo mais tarde.
       *[other] A grade pode ser enviada por e-mail { $most } vezes por hora. Tente de novo mais tarde.
    }
refused-cancelled = Houve o cancelamento de { $pool }.
refused-begun = { $pool } já começou.
refused-add-deadline = O prazo para se matricular em { $pool } terminou { $instant }.
refused-drop-deadline = O prazo para desistir de { $pool } terminou { $instant }.
refused-restricted = { $pool } é só para estudantes de { $groups }.
refused-permission = { $pool } exige autorização.
refused-prerequisite = Antes de { $pool }, é preciso cursar { $courses }.
refused-corequisite = É preciso cursar { $pool } junto com { $courses }.
refused-bundle = É preciso cursar { $pool } junto com uma de suas turmas de { $component }.
refused-clash = { $pool } tem conflito de horário com { $other } ({ $day }, às { $time }).
refused-second-section = { $pool } é outra turma da mesma disciplina. Escolha só uma.
refused-schedule-has-seat = Esta grade já tem uma vaga em { $what }. Faça uma troca ou desista dela antes.
refused-schedule-has-place = Esta grade já tem um lugar na fila de { $what }. Faça uma troca ou saia da fila antes.
refused-person-has-seat = Esta pessoa já tem uma vaga em { $what }. Faça uma troca ou desista da vaga antes.
refused-person-has-place = Esta pessoa já tem um lugar na fila de { $what }. Faça uma troca ou desista do lugar antes.
refused-credit-limit =
    { $total ->
        [one] O total seria de { $total } crédito, e o limite é { $limit }.
       *[other] O total seria de { $total } créditos, e o limite é { $limit }.
    }
refused-line-limit =
    { $limit ->
        [0] O limite é de { $limit } filas por vez. Saia de uma para entrar em outra.
        [one] O limite é de { $limit } fila por vez. Saia de uma para entrar em outra.
       *[other] O limite é de { $limit } filas por vez. Saia de uma para entrar em outra.
    }
refused-outranked = Já há uma vaga guardada em { $pool }, que é uma opção de maior preferência.
refused-party-size =
    { $size ->
        [one] { $pool } não é para apenas { $size } pessoa.
       *[other] { $pool } não acomoda um grupo de { $size } pessoas.
    }
refused-group-full =
    { $most ->
        [one] Um grupo pode ter no máximo { $most } inscrição na fila.
       *[other] Um grupo pode ter no máximo { $most } inscrições na fila.
    }
refused-too-few-seats = Não há vagas livres suficientes. Você pode entrar na fila.
refused-full = Não há mais vagas em { $pool }. Você pode entrar na fila.
refused-all-full = Não há mais vagas em { $pools }. Você pode entrar na fila.
refused-reserved = As vagas restantes em { $pool } são reservadas para { $groups }. Você pode entrar na fila.
offer-gone = Esta oferta terminou e não pode mais ser respondida.
refused-otherwise = Não é mais possível fazer isso, porque algo mudou. Volte e recarregue a página.

flaw-tick-one = Marque pelo menos uma opção.
flaw-choose-one = Escolha uma opção.
flaw-unanswered = Responda a esta pergunta.
flaw-no-email = Informe seu e-mail.
flaw-no-phone = Informe seu telefone.
flaw-no-name = Informe seu nome.
flaw-no-party-size = Informe o número de pessoas.
flaw-no-applicant = Informe o nome de quem concorre à vaga.
flaw-no-child = Informe o nome completo da criança.
flaw-email = Informe um e-mail, como nome@example.com.
flaw-phone = Informe um telefone de 7 a 15 dígitos, como +55 11 91234 5678.
flaw-number = Informe um número, como 12 ou 2.5.
flaw-date = Informe uma data, como 2027-01-31.
flaw-not-on-offer = Essa opção não está mais disponível. Escolha de novo.
your-answer = Sua resposta
flaw-too-long =
    { $most ->
        [one] { $label } deve ter no máximo { $most } caractere.
       *[other] { $label } deve ter no máximo { $most } caracteres.
    }
flaw-control-characters = { $label } não pode conter quebras de linha nem caracteres de controle.
flaw-out-of-range = { $label } deve estar entre { $least } e { $most }.
flaw-repeated = { $label } deve ser diferente das opções anteriores.
flaw-party-too-large = O número de pessoas não pode ser { $size }, pois não temos como acomodar tanta gente junta.
flaw-not-together = Para esse número de pessoas, não é possível combinar isso com o restante do que você pediu.
flaw-not-of = Isto não corresponde à opção { $choice }.
flaw-several = Escolha só uma opção, pois a lista é muito longa.
flaw-cart-full =
    { $most ->
        [one] No carrinho cabe no máximo { $most } turma.
       *[other] No carrinho cabem no máximo { $most } turmas.
    }
flaw-no-more-texts = Precisamos do seu e-mail, pois não podemos enviar mais SMS hoje.
flaw-otherwise = Algum dado enviado não pode ser usado. Confira e tente de novo.

not-found-heading = Não encontramos essa página
not-found = Se você veio pelo link de um e-mail, confira se ele foi copiado por inteiro. Você também pode pedir seu link de novo na página em que se inscreveu.
forbidden-heading = Isso não é permitido
too-fast-heading = Aguarde um momento
busy-heading = Estamos com muitos acessos
failed-heading = Não deu certo
too-fast = Houve muitas solicitações como esta, por isso ela não foi aceita. O que foi enviado antes continua valendo.
try-again-shortly = Tente de novo em alguns segundos.
try-again-in-minutes =
    { $count ->
        [1] Tente de novo em um minuto.
       *[other] Tente de novo em { $count } minutos.
    }
try-again-in-hours =
    { $count ->
        [one] Tente de novo em { $count } hora.
       *[other] Tente de novo em { $count } horas.
    }
overloaded = O servidor está sobrecarregado, e nada foi alterado. Tente de novo em instantes.
unavailable = O servidor não consegue fazer isso agora, e nada foi alterado. Tente de novo em instantes.
outcome-unknown = Isso pode ou não ter sido concluído. Para saber, envie de novo exatamente a mesma solicitação.
internal = Algo deu errado do nosso lado e ficou registrado no servidor. Uma alteração pode ou não ter sido feita.
origin-not-allowed = Este formulário está em um site do qual a lista não aceita inscrições, por isso nada foi alterado. Inscreva-se na página da própria lista.
challenge-failed = Não conseguimos confirmar que você é uma pessoa. Conclua a verificação, que precisa de JavaScript, e envie o formulário de novo.
failed-otherwise = Não foi possível fazer isso. Volte, recarregue a página e tente de novo.

refused-line-full = A fila está cheia, então ninguém mais pode entrar agora.
refused-no-room-to-grow = Não há espaço para um grupo de { $size }. Você fica com o que já tem.
refused-seat-not-as-wanted = O lugar que você tem não corresponde a isso. Desista dele primeiro ou peça uma troca.
refused-choices-closed = As inscrições para o sorteio foram encerradas, então as opções não podem mais ser alteradas.
refused-choices-hold-seats = As opções não podem ser alteradas enquanto uma delas tiver uma oferta ou uma vaga.
refused-request-frozen = As inscrições para o sorteio foram encerradas, então isso só pode ser alterado depois dele.
refused-archived = Esta lista foi encerrada e nada nela pode ser alterado.
flaw-texts-needed = Marque aqui para podermos enviar por SMS o link que confirma seu lugar.

refused-opening-pending = Os carrinhos inscritos para a abertura vêm primeiro e ainda não foram sorteados.
refused-already-open = Seu período de matrícula já abriu, então não há mais sorteio para se inscrever. Envie o carrinho diretamente.
refused-no-fair-opening = Neste período não é possível inscrever carrinhos com antecedência. Envie o seu quando sua matrícula abrir.
refused-empty-cart = Seu carrinho está vazio. Adicione uma turma antes de inscrevê-lo.

refused-linked = É preciso cursar { $pool } junto com { $sections }.
refused-repeat = { $pool } é de uma disciplina já concluída.
refused-other-on-offer = Há uma vaga oferecida em { $pool } no lugar desta. Responda a ela primeiro.
refused-nothing-to-ask = Não há nada a solicitar aqui, ou já foi solicitado.
refused-too-many-petitions = O limite de solicitações por período é { $most }. Fale com a secretaria.
refused-petition-answered = Essa solicitação já foi respondida ou retirada.
refused-wrong-code = Esse código não vale para esta turma. Pode estar digitado errado ou já ter sido usado.
refused-no-codes = Neste período, os docentes não emitem códigos de autorização.
course-with-grade = { $course } com pelo menos { $grade }
permission-in-requirement = uma autorização
