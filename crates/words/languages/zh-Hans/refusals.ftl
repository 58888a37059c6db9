### Model-written.

refused-opens-later = “{ $list }”的开放时间为 { $instant }。
refused-no-opening = “{ $list }”尚未开放，教务处还未确定开始时间。
refused-list-closed = “{ $list }”目前不接受新的登记。
refused-sign-in-only = 登录后才能加入此名单。
refused-draft-pending = 名额正通过轮选分配。请将教学班加入选课车，并在其中排序。
refused-ranking-closed = 排序已截止。
refused-hold = 须先解除选课限制：{ $holds }。
refused-withdrawn = 该学生已被移出名册，须先重新加入名册。
refused-too-many-messages = 近期发往该邮箱或号码的消息过多，请过几小时再试。
refused-too-many-schedules = 课表邮件每小时最多发送 { $most } 次，请稍后再试。
refused-cancelled = “{ $pool }”已取消。
refused-begun = “{ $pool }”已经开始。
refused-add-deadline = “{ $pool }”已停止选课，截止时间为 { $instant }。
refused-drop-deadline = “{ $pool }”已停止退课，截止时间为 { $instant }。
refused-restricted = “{ $pool }”仅面向以下学生：{ $groups }。
refused-permission = “{ $pool }”需要选课许可。
refused-prerequisite = “{ $pool }”要求先修 { $courses }。
refused-corequisite = “{ $pool }”须与 { $courses } 同时修读。
refused-bundle = 选“{ $pool }”须同时选该课程的一个“{ $component }”教学班。
refused-clash = “{ $pool }”与“{ $other }”上课时间冲突（{ $day } { $time }）。
refused-second-section = “{ $pool }”是同一门课程的另一个教学班，只能选其一。
refused-schedule-has-seat = 此课表中已有“{ $what }”的名额。请换课，或先退课。
refused-schedule-has-place = 此课表中已有“{ $what }”的候补。请换课，或先退出候补。
refused-person-has-seat = 此人已有“{ $what }”的名额。请更换，或先放弃该名额。
refused-person-has-place = 此人已在为“{ $what }”排队。请更换，或先退出排队。
refused-credit-limit = 这样将达到 { $total } 学分，而上限是 { $limit } 学分。
refused-line-limit = 最多可同时排 { $limit } 个队列。请先退出一个，再加入其他队列。
refused-outranked = 已在更靠前的志愿“{ $pool }”中持有名额。
refused-party-size = “{ $pool }”不适合 { $size } 人入座。
refused-group-full = 每个小组最多可有 { $most } 条登记在排队。
refused-too-few-seats = 剩余名额不足，您可以排队候补。
refused-full = “{ $pool }”已满，您可以排队候补。
refused-all-full = { $pools } 均已满，您可以排队候补。
refused-reserved = “{ $pool }”的剩余名额专供“{ $groups }”，您可以排队候补。
offer-gone = 本次预留已结束，无法再答复。
refused-otherwise = 情况有变，此操作已无法完成。请返回并刷新页面。

flaw-tick-one = 请至少勾选一项。
flaw-choose-one = 请选择一项。
flaw-unanswered = 请回答此问题。
flaw-no-email = 请输入您的邮箱。
flaw-no-phone = 请输入您的手机号。
flaw-no-name = 请输入您的姓名。
flaw-no-party-size = 请输入人数。
flaw-no-applicant = 请输入申请人姓名。
flaw-no-child = 请输入孩子的全名。
flaw-email = 请输入邮箱地址，例如 name@example.com。
flaw-phone = 请输入 7 至 15 位的手机号，例如 +1 415 555 0123。
flaw-number = 请输入数字，例如 12 或 2.5。
flaw-date = 请输入日期，例如 2027-01-31。
flaw-not-on-offer = 该选项已不再提供，请重新选择。
your-answer = 您的回答
flaw-too-long = { $label }不能超过 { $most } 个字符。
flaw-control-characters = { $label }不能包含换行符或控制字符。
flaw-out-of-range = { $label }须在 { $least } 到 { $most } 之间。
flaw-repeated = { $label }不能与前面的选择重复。
flaw-party-too-large = 人数不能为 { $size }，我们没有能容纳这么多人的座位。
flaw-not-together = 按当前人数，此项与您的其他要求无法同时满足。
flaw-not-of = 与所选的“{ $choice }”不符。
flaw-several = 名单很长，此处只能选一项。
flaw-cart-full = 选课车最多可放 { $most } 个教学班。
flaw-no-more-texts = 我们今天已无法再发送短信，请填写邮箱。
flaw-otherwise = 提交的部分内容无效，请检查后重试。

not-found-heading = 找不到该页面
not-found = 如果链接来自邮件，请检查是否复制完整。您也可以回到登记时的页面，重新获取链接。
forbidden-heading = 不允许此操作
too-fast-heading = 请稍候
busy-heading = 系统繁忙
failed-heading = 操作未成功
too-fast = 同类请求过多，本次请求未被受理。此前提交的内容仍然有效。
try-again-shortly = 请过几秒再试。
try-again-in-minutes =
    { $count ->
        [1] 请在 1 分钟后重试。
       *[other] 请在 { $count } 分钟后重试。
    }
try-again-in-hours = 请在 { $count } 小时后重试。
overloaded = 服务器繁忙，未做任何更改。请稍后再试。
unavailable = 服务器暂时无法处理，未做任何更改。请稍后再试。
outcome-unknown = 暂时无法确定操作是否成功。再次提交完全相同的请求，即可得知结果。
internal = 我们的系统出了问题，已记入服务器日志。更改可能已生效，也可能未生效。
origin-not-allowed = 此名单不接受来自该表单所在网站的登记，因此未做任何更改。请直接前往名单页面加入。
challenge-failed = 未能通过人机验证。请完成验证（需启用 JavaScript），再重新提交表单。
failed-otherwise = 无法完成此操作。请返回并刷新页面后重试。

refused-line-full = 等候队列已满，目前无法再加入。
refused-no-room-to-grow = 没有可容纳 { $size } 人的空位。您现有的名额不变。
refused-seat-not-as-wanted = 您现有的名额与此不符。请先放弃，或申请调换。
refused-choices-closed = 抽签报名已截止，志愿无法再修改。
refused-choices-hold-seats = 某个志愿已有录取通知或名额时，无法修改志愿。
refused-request-frozen = 抽签报名已截止，抽签完成前无法修改。
refused-archived = 此名单已结束，无法再作任何更改。
flaw-texts-needed = 请勾选此项，以便我们通过短信发送确认链接。

refused-opening-pending = 提前报名的选课车优先，目前尚未完成轮选。
refused-already-open = 您的选课已经开放，无法再报名轮选。请直接提交选课。
refused-no-fair-opening = 本学期不接受提前报名。请在选课开放后提交。
refused-empty-cart = 选课车是空的。请先加入教学班再报名。

refused-linked = “{ $pool }”须与 { $sections } 一起选。
refused-repeat = “{ $pool }”所属课程已通过。
refused-other-on-offer = 已为您保留“{ $pool }”的名额，请先答复。
refused-nothing-to-ask = 此处没有可申请的事项，或已申请过。
refused-too-many-petitions = 每学期最多可申请 { $most } 次。请联系教务处。
refused-petition-answered = 该申请已答复或已撤回。
refused-wrong-code = 该许可码不适用于此教学班，可能输入有误或已被使用。
refused-no-codes = 本学期教师不发放许可码。
course-with-grade = { $course }（成绩不低于 { $grade }）
permission-in-requirement = 选课许可
