### Model-written.

language-name = 日本語
comma = { "、" }

instant = { $date } { $time }（{ $zone }）
brief-instant = { $date } { $time } { $zone }
time-in-zone = { $time } { $zone }
times-are-in = 時刻は{ $zone }で表示しています。
meeting-time = { $days } { $start }～{ $end }
meeting-in-room = { $meeting }（{ $room }）
day-separator = { "・" }
years = { $count }年
days = { $count }日
hours = { $count }時間
minutes = { $count }分
seconds = { $count }秒

a-seat =
    { $preset ->
        [launch] 招待枠
        [restaurant] お席
        [clinic] 予約枠
        [admissions] 入学枠
       *[other] お席
    }
offer-heading =
    { $preset ->
        [launch] 招待が届きました
        [restaurant] お席のご用意ができました
       *[other] { a-seat }を仮押さえしています
    }
party-of = { $size }名様
choice-rank = 第{ $rank }志望
ranked-choice = { choice-rank }：{ $choice }
in-line-at = 順番待ち{ $position }番目
referral-goal = お友だちを{ $friends }人紹介すると、{ $position }番目に繰り上がります。
referral-terms = お友だちが申し込みを確定すると、1人につき順番が最大{ $places }人分繰り上がります。
credits = { $count }単位
yes = はい
no = いいえ

want-ticket-class = 券種
want-seat-category = 席種
want-seating-area = お席のエリア
want-appointment-type = 診療内容
want-term = 学期
want-program = 課程
want-grade = 学年
want-day = 曜日
want-time-of-day = 時間帯
want-date = 日付
want-accessible = 段差なし
not-accessible = バリアフリー非対応
without-feature = { $feature }以外
grade-named = 学年：{ $grade }
morning = 午前
afternoon = 午後
evening = 夕方以降

stock-consent = リリースに関するお知らせもメールで受け取る
stock-sibling = 在校生の兄弟姉妹
stock-staff-child = 教職員の子
stock-legacy = 卒業生の子

see-your-schedule = 時間割を見る
see-your-status = 申し込み状況を見る
confirm-my-place = 申し込みを確定する
get-started = はじめる
sign-in = ログイン
for-applicant = { $applicant }さんのお申し込み
mail-see-your-place = 申し込み状況を見る
mail-see-your-table = お席を確認する
mail-accept-or-decline = 承諾または辞退する
mail-see-term = 学期のページを見る
mail-link-label = { $label }：
mail-status-page = 申し込み状況の確認や取り消しはこちらから。このリンクはほかの方に教えないでください：
mail-share = { $pitch }こちらのリンクをシェアしてください：
mail-not-interested = ご希望でない場合は、こちらから次の方にお譲りください：
mail-unsubscribe = お知らせの配信を停止する
mail-why-confirm = お心当たりがない場合は、このメールを無視してください。リストに登録されることはありません。
mail-why-link = 受付ページまたはスタッフによって、このメールアドレスが入力されました。お心当たりがない場合、ご対応は不要です。
mail-why-sign-in = ログインページで、このメールアドレスが入力されました。お心当たりがない場合は、このメールを無視してください。
mail-why-withdrawn = このメールは、「{ $list }」の学生名簿に登録されていた方にお送りしています。
mail-why-removed = このメールは、「{ $list }」のリストに登録されていた方にお送りしています。
mail-why-schedule = このメールは、ご本人のご依頼でお送りしています。時間割は送信時点のものです。
mail-why = このメールは、「{ $list }」のリストに登録されている方にお送りしています。
your-booking = ご予約
mail-schedule-empty = 履修登録済みのクラスはまだありません。
mail-schedule-sections = { $sections }クラスを履修登録しています。
mail-schedule-credits = { $sections }クラス（計{ $credits }）を履修登録しています。
mail-schedule-position = { in-line-at }：{ $section }
mail-schedule-waiting = 順番待ち：{ $section }
mail-schedule-offered = 空席をご案内中：{ $section }
text-opt-out = 配信停止はSTOPと返信

moved-from =
    変更後：{ $now }
    変更前：{ $was }
not-yet-set = 未定

table-numbered = { $number }番テーブル
referrals-are-counted = 紹介用リンクから申し込んだお友だちが、紹介人数に加わります。
waiting-with-booking = 現在のご予約はそのままです。よりご希望に合う空きが出ましたらお知らせします。
booking-stands = 現在のご予約はそのまま有効です。
mail-no-second-entry = もう一度お申し込みいただいても、2件目は登録されません。別の内容をご希望の場合は、このお申し込みを変更するか、先に取り消してください。
reply-yes = はい 承諾
reply-no = いいえ 辞退
privacy-policy = プライバシーポリシー

offer-replaces-booking = 承諾すると、現在のご予約は取り消されます。承諾しない場合はそのままです。
booking-replaced = これまでのご予約に代わるものです。
