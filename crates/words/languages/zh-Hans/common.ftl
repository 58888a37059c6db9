### Model-written.

language-name = 简体中文
comma = { "，" }

instant = { $date } { $time }（{ $zone }）
brief-instant = { $date } { $time } { $zone }
time-in-zone = { $time } { $zone }
times-are-in = 所示时间的时区为 { $zone }。
meeting-time = { $days } { $start }–{ $end }
meeting-in-room = { $meeting }，{ $room }
day-separator = { "、" }
years = { $count } 年
days = { $count } 天
hours = { $count } 小时
minutes = { $count } 分钟
seconds = { $count } 秒

a-seat =
    { $preset ->
        [launch] 邀请名额
        [restaurant] 餐位
        [clinic] 就诊名额
        [admissions] 入学名额
       *[other] 名额
    }
offer-heading =
    { $preset ->
        [launch] 您已获得邀请
        [restaurant] 您的餐位已备好
       *[other] 已为您预留{ a-seat }
    }
party-of = { $size } 人
choice-rank = 第 { $rank } 志愿
ranked-choice = { choice-rank }：{ $choice }
in-line-at = 排在第 { $position } 位
referral-goal = 邀请 { $friends } 位好友，即可升至第 { $position } 位。
referral-terms = 每有一位好友加入并确认，您最多可前进 { $places } 位。
credits = { $count } 学分
yes = 是
no = 否

want-ticket-class = 票档
want-seat-category = 座位类别
want-seating-area = 就座区域
want-appointment-type = 预约类型
want-term = 学期
want-program = 课程项目
want-grade = 年级
want-day = 星期
want-time-of-day = 时段
want-date = 日期
want-accessible = 无障碍通行
not-accessible = 非无障碍
without-feature = 非{ $feature }
grade-named = { $grade } 年级
morning = 上午
afternoon = 下午
evening = 晚上

stock-consent = 我也愿意通过邮件接收产品发布的最新消息。
stock-sibling = 在校生的兄弟姐妹
stock-staff-child = 教职工子女
stock-legacy = 校友子女

see-your-schedule = 查看课表
see-your-status = 查看状态
confirm-my-place = 确认登记
get-started = 开始使用
sign-in = 登录
for-applicant = 申请人：{ $applicant }
mail-see-your-place = 查看登记详情
mail-see-your-table = 查看餐位
mail-accept-or-decline = 接受或谢绝
mail-see-term = 查看学期页面
mail-link-label = { $label }：
mail-status-page = 这是您的状态页，也可在此退出名单。请勿将链接告诉他人：
mail-share = { $pitch }分享此链接：
mail-not-interested = 不需要了？把机会让给下一位：
mail-unsubscribe = 退订动态邮件
mail-why-confirm = 如非您本人登记，请忽略此邮件，您不会被加入名单。
mail-why-link = 您的邮箱是在我们的页面上或由工作人员输入的。如您对此并不知情，无需任何操作。
mail-why-sign-in = 有人在我们的登录页输入了您的邮箱。如非您本人操作，请忽略此邮件。
mail-why-withdrawn = 您收到此邮件，是因为您曾在“{ $list }”的学生名册中。
mail-why-removed = 您收到此邮件，是因为您曾在“{ $list }”的名单中。
mail-why-schedule = 此邮件应您的要求发送，所示课表为发送时的状态。
mail-why = 您收到此邮件，是因为您在“{ $list }”的名单中。
your-booking = 您的预约
mail-schedule-empty = 您还没有选上任何课程。
mail-schedule-sections = 您已选上 { $sections } 个教学班。
mail-schedule-credits = 您已选上 { $sections } 个教学班，共 { $credits }。
mail-schedule-position = { in-line-at }：{ $section }
mail-schedule-waiting = 候补中：{ $section }
mail-schedule-offered = 已为您预留：{ $section }
text-opt-out = 退订回复STOP

moved-from =
    现为：{ $now }
    原为：{ $was }
not-yet-set = 待定

table-numbered = { $number } 号桌
referrals-are-counted = 每位通过您的链接加入的好友都会计入您的邀请数。
waiting-with-booking = 您的预约仍然保留。如有更合适的空位，我们会通知您。
booking-stands = 您现有的预约仍然有效。
mail-no-second-entry = 再次报名不会产生第二条登记。如需其他安排，请修改或先放弃这条登记。
reply-yes = 是 接受
reply-no = 否 不 谢绝
privacy-policy = 隐私政策

offer-replaces-booking = 接受后，您现有的预订将被取消；否则继续有效。
booking-replaced = 此预订取代您原有的预订。
