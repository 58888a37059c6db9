### Model-written.

choose-language = 语言
sign-out = 退出登录
copy = 复制
copied = 已复制
selected = 已选中
optional = （选填）
choose = 请选择…
back-to-the-list = 返回名单页
join-again = 重新加入
your-data = 您的数据
email-updates = 动态邮件
keep-address-private = 请勿将本页网址告诉他人。
privacy-heading = 我们保存哪些信息，保存多久
get-your-link-again = 找回您的链接
check-your-email = 请查收邮件
check-your-phone = 请查收短信

join-the-list = 加入等候名单
join-title-error = 出错了：加入等候名单
join-the-line = 加入排队
ask-for-seats = 申请名额
enter-the-draw = 参加抽签
send-the-application = 提交申请
already-joined = 已经加入了？
already-in-line = 已有 { $count } 位在排队
sold-out = 已售罄
seats-left = 剩余 { $count } 个名额
seats-and-line = { $seats }，{ $waiting } 位在排队
class-sold-out = 已售罄
class-and-seats = { $class }：{ $seats }
sold-out-note = 目前已售罄，但仍会有名额空出。加入排队，空出的名额会按顺序发放。
joining-a-group = 您正在加入好友的小组。如需等候，我们会同时为全组预留名额。
nothing-more-to-come = 后续已没有安排了。
list-opens-on = 名单开放时间为 { $instant }。
list-is-closed = 名单已停止接受新的登记。
leave-this-empty = 此处请留空
ask-email = 邮箱
ask-phone = 手机号
ask-either = 邮箱和手机号请至少填写一项。
ask-name = 姓名
ask-your-name = 您的姓名
ask-party-size = 人数
ask-applicant = 申请人姓名
ask-applicant-hint = 代他人（如您的孩子）申请时填写。
ask-child = 孩子的全名
ask-child-hint = 请为每个孩子各提交一份表单，可使用同一个邮箱。
ask-needs = 无障碍需求
ask-needs-hint = 仅接待您的工作人员可见。
ask-friends = 好友会另行登记，我们想一起去
ask-friends-hint = 如需等候，您会得到一个可分享给好友的链接。
ask-twin = 双胞胎共用一个抽签号
ask-twin-hint = 请在两个孩子的表单上都勾选此项，并使用同一个邮箱。
ask-step-free = 我们需要无障碍通行
no-preference = 不限
tick-all-that-suit = 请勾选所有适合您的选项。
tick-all-or-none = 请勾选所有适合您的选项；如都可以，则无需勾选。
ask-dates = 日期
ask-dates-hint = 请勾选所有您能到场的日期。您只会获得其中一天的名额：最先有空位的那一天。
ask-choice = 您的志愿
ask-ranked-choice =
    { $rank ->
        [1] 第一志愿
        [2] 第二志愿
        [3] 第三志愿
        [4] 第四志愿
       *[5] 第五志愿
    }
ask-ranked-choice-hint = 请按真实意愿排序。填报靠后的志愿，绝不会影响靠前志愿的录取机会。
priority = 优先资格
none-of-these = 以上都不是
ask-priority-hint = 申报的每项资格都由工作人员核实，核实后才生效。

embed-in-line = 您排在第 { $position } 位。
embed-in-the-draw = 您已参加抽签。
embed-joined = 您已获得名额。
embed-check-email = 请查收我们发往 { $address } 的邮件，点击其中的按钮完成登记。
embed-check-phone = 请查收我们发往 { $number } 的短信，打开其中的链接完成登记。
embed-thanks = 谢谢，已收到您的信息。如果您之前已加入，排位不变。
embed-unreachable = 无法连接到名单，请检查网络后重试。

thanks-heading = 谢谢，已收到您的信息
thanks-if-joined = 如果您之前已加入，排位不变。请使用之前获得或收到的链接，或咨询工作人员。
received-check-email = 已收到，请查收邮件
received-check-phone = 已收到，请查收短信
received-busy = 目前系统繁忙，消息可能会晚些送达。排位确定后，会在消息中告知您。
provisional-place = 您的暂定排位
position = { $position }
thanks-by-mail-html =
    请点击发往 <strong>{ $to }</strong> 的邮件中的按钮，{ $outcome ->
        [draw] 即可参加抽签。
        [late] 即可排在抽签者之后等候。
        [seat] 如届时仍有空位，即可获得{ a-seat }。
       *[line] 即可确认此排位。
    }
thanks-by-text-html =
    请打开发往 <strong>{ $to }</strong> 的短信中的链接，{ $outcome ->
        [draw] 即可参加抽签。
        [late] 即可排在抽签者之后等候。
        [seat] 如届时仍有空位，即可获得{ a-seat }。
       *[line] 即可确认此排位。
    }
thanks-repeat = 如果您之前已加入，原排位保持不变，消息中附有您的链接。
thanks-few-mails = 此类邮件六小时内只会发送几封，如未收到，请使用之前的邮件。
thanks-few-texts = 此类短信一天内只会发送几条，如未收到，请使用之前的短信。
demo-no-mail = 此演示不会真正发送邮件。
demo-no-texts = 此演示不会真正发送短信。
demo-open-mailbox-html = 请<a href="/mailbox">打开收件箱</a>查看确认消息。
not-delivering-mail = 本站暂时还不能发送邮件，邮件会延迟送达。您的登记已保存。
not-delivering-texts = 本站暂时还不能发送短信，短信会延迟送达。您的登记已保存。
move-up-while-you-wait = 边等边提升排位
wrong-address = 邮箱填错了？
wrong-number = 手机号填错了？
start-again = 重新填写

confirm-heading = 确认您的登记
confirm-for-draw = 再点一下，即可参加抽签。
confirm-for-line = 再点一下，即可加入名单。排位按您登记的时间计算。
confirm-name = 填写的姓名是{ $name }。
confirm-number = 我们会向 { $number } 发送短信。
confirm-consent = 您勾选了：“{ $wording }”每封邮件都附有退订链接。
not-me = 不是我登记的
nothing-to-confirm = 没有需要确认的内容了
link-dead-heading = 此链接已失效
link-dead-if-confirmed = 如果您登记过多次，并已确认其中一次，那么您已在名单中，无需任何操作。
link-dead-otherwise = 否则，请重新登记。
already-listed-heading = 您已在名单中
already-listed = 您现有的排位保持不变，无需再确认本次登记。

lost-link-by-either = 请输入登记时使用的邮箱或手机号，我们会把查看排位的链接发给您。
lost-link-by-mail = 请输入登记时使用的邮箱，我们会把查看排位的链接发到该邮箱。
send-me-my-link = 发送链接
email-me-my-link = 发送链接到邮箱
not-on-the-list-yet = 还没加入名单？
join-it = 立即加入
link-mailed = 如果该邮箱在名单中，链接很快就会送达。
link-texted = 如果该手机号在名单中，链接很快就会送达。
link-mail-limit = 此类邮件六小时内最多发送三封，请也看看之前的邮件和垃圾邮件箱。
link-text-limit = 此类短信六小时内最多发送三条，请也看看之前的短信。

your-place-in-line = 您的排位
waiting-for-the-draw = 等待抽签
count-waiting = { $count } 位在等候
check-again = 刷新
leave-the-list = 退出名单
confirm-text-for-draw = 通过短信中的链接确认，即可参加抽签。
confirm-text-for-place = 通过短信中的链接确认后，此排位就属于您了。
confirm-to-wait-behind = 确认后，即可排在抽签者之后等候。
confirm-mail-for-draw = 点击确认邮件中的按钮，即可参加抽签。
confirm-mail-for-place = 点击确认邮件中的按钮后，此排位就属于您了。
wait-paused = 目前暂停发放名额，您的排位不变。
wait-for-draw = 名额将通过抽签决定。
wait-does-not-fit = 已有部分空位，但还不能同时满足您的全部需要。您的排位不变。
wait-unreached = 上次有空位时未能联系上您。您的排位不变，可继续等候下一个空位。
wait-passed = 您放弃了上一个空位。您的排位不变，可继续等候下一个。
wait-with-group = 您的名额已经有了，但还不够全组使用。
wait-too-late = 距离开始时间太近，我们已无法再为您安排。
wait-saving-up = 目前的空位正留给排在您前面、人数更多的一组客人。
wait-for-text = 一有{ a-seat }可以给您，我们就会发短信通知，本页也会显示。
wait-for-mail = 一有{ a-seat }可以给您，我们就会发邮件通知。
wait-and-look = 我们无法给您发送消息，请留意本页，查看是否已有您的{ a-seat }。
you-are-at = 您排在第 { $position } 位。
you-will-be-at = 您将排在第 { $position } 位。
bring-your-friends = 叫上好友一起来吧。
friends-joined = 已有 { $count } 位好友加入
share-link = 您的分享链接
share-by = 分享方式
share-by-email = 邮件
share-invitation = 和我一起加入“{ $list }”的等候名单吧
group-heading = 结伴同行
group-alone = 还没有其他人加入您的小组。在有人加入前，您将单独等候。
group-standing = 您的小组有 { $people } 人同行，共 { $signups } 条登记。轮到最后加入的那位时，我们会同时为全组预留名额。
group-link = 您的小组链接
group-link-hint = 任何人拿到此链接都能加入您的小组，请只发给同行的人。

offer-held-until = 轮到您了。我们将为您保留至 { $instant }。
offer-seats = 本次预留了 { $count } 个名额，须一并接受。
offer-group = 同组等候的其他人也各有自己的预留名额。
offer-may-decline = 如果不合适，可以谢绝。您的排位不变，可继续等候下一次。
accept = 接受
decline = 谢绝
declined-heading = 您已谢绝
declined-thanks = 感谢告知。
declined-passed-on = 感谢告知，机会已让给下一位。
still-on-the-list = 您在名单中的排位仍然保留。
other-choices-stand = 您的其他志愿仍然有效。
offer-ended-heading = 本次预留已结束
offer-not-claimed = 未在期限内接受。
offer-unanswerable = 已无法再答复。

joined-heading =
    { $preset ->
        [clinic] 预约成功
       *[other] 您已获得名额
    }
joined =
    { $preset ->
        [clinic] 如无法前来，请告知我们。
       *[other] 您的名额已确认。
    }
give-up =
    { $preset ->
        [clinic] 取消预约
       *[other] 放弃名额
    }
leave-heading = 要放弃您的位置吗？
leave-effect = 位置将让给下一位。日后重新加入，需从队尾排起。
leave-yes = 是，退出名单
leave-no = 不，保留位置
cancel-appointment-heading = 要取消预约吗？
cancel-appointment-effect = 名额将让给下一位患者。如需再次预约，须重新加入名单。
cancel-appointment-yes = 是，取消预约
withdraw-heading = 要撤回此志愿吗？
withdraw-effect = 您的其他志愿仍然有效，但您无法自行恢复此志愿。
withdraw-yes = 是，撤回
no-keep-it = 不，保留
finished-heading = 已完成
finished = 感谢您的到来。
expired-heading = 您的排位已失效
expired = 预留到期前，我们未收到您的答复。
cancelled-heading = 您已不在名单中
cancelled = 此登记已取消。
disqualified-heading = 此登记已被移除
disqualified = 如您认为有误，请联系主办方。
back-of-the-line = 如重新加入，需从队尾排起。

wait-if-you-join = 现在排队预计需等
no-estimate = 暂时无法预估等位时间。
party-between = { $least } 或 { $most } 人
party-from = { $least } 人及以上
minutes-up-to = { $most } 分钟以内
minutes-between = { $least } 至 { $most } 分钟
brief-minutes-up-to = { $most } 分钟内
brief-minutes-between = { $least }–{ $most } 分钟
your-estimate = 与您情况相近的客人，从当前排位起通常还需等待：{ $wait }。
no-estimate-for-you = 暂时无法预估您的等位时间。
ticket = 排队号 { $number }
come-to-the-stand = 请到迎宾台，我们将为您保留至 { $time }。
cannot-make-it = 我们来不了了
seated-heading = 您已入座
seated = 让您久等了，祝您用餐愉快。
line-closed-heading = 排队已结束
line-closed = 很抱歉，这次没能轮到您。
missed-heading = 您已过号
missed = 叫号时未能找到您。如果您在现场，请联系迎宾员。
board-title = 排队叫号
board-ready = 已到号，请到迎宾台
board-none-called = 当前暂无叫号。
board-waiting = 等候中
board-none-waiting = 当前无人等候。
board-more = 另有 { $count } 组
board-scan = 扫码排队
poster-heading = 扫码排队等候{ $seat }
poster-code = { $address }的二维码
poster-lead = 请用手机相机对准此处。无需安装应用，随时随地查看排队位置。

you-have-an-offer = 您收到了录取通知
application-offer = 请于截止时间前在下方答复。
application-placed-heading = 您已获得入学名额
application-placed-and-waiting = 您更靠前的志愿仍在候补中，一有名额，我们就会通知您。
application-placed = 无需再做任何操作。
application-unconfirmed-heading = 尚未确认
application-unconfirmed = 通过我们消息中的链接确认后，您的申请才会生效。
application-received-heading = 已收到申请
application-late = 您的申请未赶上抽签。抽签结束后，您会获得排位。
application-in-draw = 名额由抽签决定，早申请并无优势。
application-waiting-heading = 候补中
application-waiting = 您的任一志愿有了名额，我们会立即通知您。
choice-offered = 已发出录取通知，名额保留至 { $instant }。
choice-accepted = 已接受，此名额属于您。
choice-set-aside = 在您持有更靠前志愿的名额期间，此志愿暂不考虑。
choice-after-draw = 排在抽签者之后。
choice-in-draw = 已参加抽签。
choice-in-line = { in-line-at }。
accepting-keeps = 接受后，您仍会继续候补{ $choices }。
accepting-gives-up = 接受即放弃{ $choices }的名额。
withdraw = 撤回
withdraw-from = 撤回志愿“{ $choice }”
see-all-choices = 查看全部志愿
claim-unchecked = { $claim }：待工作人员核实，核实后才生效。
claim-verified = { $claim }：已核实。
claim-rejected = { $claim }：工作人员未能核实，因此不予计入。
your-reference = 您的申请编号是 { $reference }。

draw-heading = 抽签
check-the-draw = 如何核验抽签
lottery-name = 抽签
lottery-method = 每人抽取一个号码，队列先按优先级、再按号码排序。
ranked-lottery-name = 按志愿抽签
ranked-lottery-method = 每人抽取一个号码，并在优先级和号码允许的范围内，获得最靠前志愿的名额。按真实意愿排列志愿，绝不会吃亏。
draft-name = 轮选
draft-method = 每位学生抽取一个号码，按优先级逐级轮流选课，每次获得选课车中排序最靠前且仍有名额的教学班。每一轮的顺序都与上一轮相反。
draw-made = 抽签已完成，时间为 { $instant }。
draw-set-aside = 主办方已决定不采用本次抽签，排队照常进行，不受其影响。
draw-closes = 抽签登记截止时间为 { $instant }。
draw-open = 抽签正在接受登记。
draw-closed = 登记已截止，尚未抽签。
draw-running = 正在抽签。
draw-newcomer-late = 抽签登记已截止。您仍可加入，但会排在抽签者之后。
draw-newcomer-deadline = 名额由抽签决定。如要参加，请最迟于 { $instant } 完成登记并确认。
draw-newcomer = 名额由抽签决定，早登记并无优势。
draw-your-number = 您抽到了 { $number } 号。在抽签的公开记录中，您的代号是 { $pseudonym }。
draw-your-pseudonym = 在公开记录中，您的代号将是 { $pseudonym }。
draw-came-late = 此登记晚于截止时间，因此排在抽签者之后。
draw-not-in-line = 截止时此登记不在队列中，因此排在抽签者之后。
draw-confirmed-by = 截至 { $instant } 已确认的登记均参加抽签。
draw-tiers = 优先级依次为：{ $tiers }，最后是其他所有人。
draw-download = 下载记录
draw-names-nobody = 记录中不含任何人的姓名。您的代号可在自己的页面上查看。
draw-step-sealed = 1. 封存保密的随机种子
draw-committed = 主办方已于 { $instant } 锁定用于抽取所有号码的种子，并公布了承诺值。其他任何种子都无法与此承诺值匹配。
draw-commitment = 承诺值
draw-public-source = 将混入的公开值
draw-no-public-value = 本次不混入公开值。您可以核验结果确实由种子得出，但能访问服务器的人有可能提前算出结果。
draw-step-frozen = 2. 锁定参加者名单
draw-closed-on = 登记已于 { $instant } 截止。参加者及其优先级、权重、志愿，或可分配的名额，只要有任何改动，此摘要值都会改变。
draw-entrants = 参加者
draw-digest = 摘要值
draw-keep-a-copy = 如想日后核验抽签，请现在保存本页副本。
draw-digest-later = 登记截止后，这里会显示全部登记的摘要值。
draw-step-revealed = 3. 公开种子
draw-seed = 种子
draw-public-value = 公开值
draw-withheld-label = 中签但未发放
draw-withheld = { $count } 个，因中签者已退出或不再符合条件。这些名额已转给排队的人。
draw-replay = 任何人都可以根据记录，在自己的电脑上重现抽签过程：
draw-replay-hint-html = 如果您在抽签前保存了承诺值和摘要值，可通过 <code>--commitment</code> 和 <code>--digest</code> 一并传入。
draw-seed-later = 抽签完成后，这里会公布种子，以及人人都可核验的记录。

unsubscribe-heading = 要退订动态邮件吗？
unsubscribed-heading = 您已退订
unsubscribe-terms = 您的排位不变。有{ a-seat }可以给您时，我们仍会通知您。
unsubscribe = 退订
resubscribe = 重新订阅

data-choices = 您可以下载此名单保存的与您有关的数据，也可以要求删除。
data-only-signup = 本次登记尚未确认，因此操作范围仅限本次登记。
data-only-entry = 您的联系方式未经确认，因此操作范围仅限此登记。如需处理其他数据，请联系主办方。
data-only-visit = 您的联系方式未经确认，因此操作范围仅限本次到店记录。如需处理其他数据，请联系工作人员。
download-my-data = 下载我的数据
erase-my-data = 删除我的数据
back-to-my-status = 返回状态页
erase-heading =
    { $scope ->
        [signup] 要删除本次登记吗？
        [entry] 要删除此登记吗？
        [visit] 要删除本次到店记录吗？
        [student] 要删除您的选课记录吗？
       *[person] 要删除您的数据吗？
    }
erase-what-goes =
    { $scope ->
        [signup] 本次登记中的联系方式、回答和备注将被删除，相关链接也将失效。
        [entry] 此登记的联系方式、回答和备注将被删除，相关链接也将失效。
        [visit] 本次到店记录的联系方式、回答和备注将被删除，相关链接也将失效。
        [student] 您所有选课记录中的回答和备注将被删除，您的链接也将失效。
       *[person] 您的联系方式、回答以及与您有关的所有备注将被删除，您的链接也将失效。
    }此操作无法撤销。
erase-what-is-counted = 我们会留下这样的记录：曾有人提出过这项申请，以及时间、所用链接和结果。其中没有任何能表明身份的信息。
erase-gives-up =
    { $places ->
        [1] 您也将放弃自己的位置，由下一位递补。
       *[other] 您也将放弃全部 { $places } 个位置，由后面的人递补。
    }
erase-keeps-record = 您的学籍记录（含姓名和联系方式）由教务处管理，将继续保留。相关事宜请咨询教务处。
erase-keeps-others =
    { $others ->
        [signups] 如果您还提交过其他登记，其中的联系方式和回答仍会保留。
        [entries] 如果您还有其他登记，其中的联系方式和回答仍会保留。
        [visits] 如果您还有其他到店记录，其中的联系方式和回答仍会保留。
        [applications] 代他人提交或使用其他联系方式的申请，其联系方式和回答仍会保留。
        [addresses] 使用其他邮箱或手机号的登记，其联系方式和回答仍会保留。
       *[names] 使用其他姓名、邮箱或手机号的登记，其联系方式和回答仍会保留。
    }
erase-ask-organiser = 您可以通过各自的链接删除，或请主办方删除含有您邮箱或手机号的全部记录。
erase-ask-staff = 您可以通过各自的链接删除，或请工作人员删除含有您邮箱或手机号的全部记录。
erase-yes = 是，删除我的数据
erased-heading =
    { $scope ->
        [signup] 本次登记已删除
        [entry] 此登记已删除
        [visit] 本次到店记录已删除
        [student] 您的选课记录已删除
       *[person] 您的数据已删除
    }
erased = 相关链接已失效。如重新加入，需从队尾排起。

privacy-what = 保存的信息及用途
privacy-how-long = 保存期限
privacy-what-stays = 匿名保留的信息
privacy-choices = 您的选择
privacy-own-data = 您可以随时下载或删除自己的数据：打开状态页，选择“{ your-data }”即可。
privacy-lost-link-html = 如果链接丢失，可以<a href="link">重新获取</a>。
privacy-consent = 我们会就您的排位和预留名额联系您。发送其他任何消息，都须征得您的同意。
privacy-ask-registrar = 如需获取数据副本或删除数据，请联系教务处。
privacy-no-purpose = 主办方未说明收集此项信息的原因。
privacy-seen-by-hosts = 敏感信息：仅接待您的工作人员和名单管理人员可见。
privacy-seen-by-managers = 敏感信息：仅名单管理人员可见。
privacy-if-address-unconfirmed = 如果您一直未确认邮箱
privacy-if-number-unconfirmed = 如果您一直未确认手机号
privacy-while-waiting = 等候期间，或有预留名额待答复时
privacy-if-ended = 如果您退出、谢绝、被移除，或排位失效
privacy-if-joined = 如果您获得名额
privacy-after-signup = 自登记起保存 { $period }。
privacy-after-ending = 自那时起保存 { $period }。
privacy-after-joining = 自获得名额起保存 { $period }；如开始或结束的时间更晚，则从较晚的时间算起。
privacy-while-it-lasts = 在此期间一直保存。
privacy-until-erased = 保存至您或主办方将其删除为止。
datum-email-purpose = 用于向您发送链接，并在轮到您时通知您。
datum-phone-purpose = 用于在轮到您时联系您。
datum-name-purpose = 便于工作人员识别您的身份。
datum-applicant-purpose = 用于区分共用同一邮箱的人。
datum-needs-purpose = 便于接待您的工作人员满足这些需求。
datum-application = 您的申请编号，以及申报的优先资格
datum-application-purpose = 便于工作人员核实申报的资格。
datum-record = 学籍记录
datum-record-purpose = 用于确定您可以选哪些课程，以及何时可选。
datum-consent = 您的同意记录
datum-consent-purpose = 用于证明您何时同意了哪些内容。
datum-ip-hash = 经哈希处理的网络地址
datum-ip-hash-purpose = 用于发现滥用表单的行为。
datum-notes = 工作人员的备注
datum-notes-purpose = 用于说明您的登记为何发生变更。
datum-language = 您使用的语言
datum-language-purpose = 以便用该语言与您联系。
datum-request = 您申请的内容及结果
datum-request-purpose = 用于保证排队公平，并统计需求。
datum-source = 您的访问来源
datum-source-purpose = 用于了解哪些链接和推广活动带来了访客。
datum-opt-out = 经哈希处理的手机号（如您回复 STOP）
datum-opt-out-purpose = 以便停止向您发送短信，直到您回复 START。

ask-texts = 通过短信接收我在“{ $list }”的排位通知
ask-texts-hint = 短信频率不固定，可能产生短信和流量费用。回复 STOP 退订，回复 HELP 获取帮助。
change-request = 修改我的申请
change-keeps-place = 您的排位不变。
change-keeps-choices = 保留的志愿排位不变，新增的志愿排在其队列末尾。
save-changes = 保存修改
changes-saved = 修改已保存
wait-for-earlier = 等候更早的时间
earlier-effect = 除非您接受更早的时间，否则现有预约保持不变。
also-waiting = 查看我的其他等候
booking-kept = 在此期间您仍保留：{ $booking }
booking-given-up = 接受后将放弃：{ $booking }
see-my-booking = 查看我的预约
decline-heading = 要谢绝此名额吗？
decline-keeps-place = 名额将转给他人。您的排位保留，可等候下一次。
decline-ends-place = 名额将转给他人，您也会失去在此队列中的排位。此操作无法撤销。
decline-yes = 是的，谢绝
offer-shared-until = 此名额同时提供给多人，截至 { $instant }。先接受者得，其他人的排位不变。
offer-taken = 名额已由他人获得。
newer-offer = 您有另一个名额待确认。
see-newer-offer = 查看新名额
replaced-heading = 此项已被替换
replaced = 您的另一项申请已取代此项。
wait-ended-heading = 您的等候已结束
wait-ended = 您等候的项目已开始或已截止，我们无法再提供名额。
list-ended = 此名单已结束，不再提供名额。
appointment-passed = 此预约的时间已到
address-bounced = 发给您的邮件未能送达。请联系我们更正地址。您的排位不变。
rewards = 奖励
count-friends = { $count } 位好友
reward-earned = 已获得
leaderboard = 邀请排行榜
leaderboard-anonymous = 匿名
leaderboard-empty = 还没有人邀请好友。
ask-leaderboard = 在公开排行榜上显示我的姓名

draws-heading = 历次抽签
all-draws = 本名单的全部抽签
draw-made-at-opening = 抽签将于 { $instant } 在届时已报名的所有人中进行。
draw-committed-for-window = 本次开放的随机种子已经确定，这是它的指纹。请保存一份，以便事后核验。
draw-record-for-entrants = 参与人数很少，因此只有参与者登录后才能下载记录。

draw-of-round = { $method }（第 { $number } 轮）
draw-later-round = 这是第 { $number } 轮抽签，排在之前各轮之后。
draw-on-hold = 选课已暂停。本次抽签将在预定时间已到且选课恢复后进行。
