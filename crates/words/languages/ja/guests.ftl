### Model-written.

choose-language = 言語
sign-out = ログアウト
copy = コピー
copied = コピーしました
selected = 選択しました
optional = （任意）
choose = 選択してください
back-to-the-list = リストに戻る
join-again = もう一度申し込む
your-data = 登録データ
email-updates = お知らせメール
keep-address-private = このページのURLは、ほかの方に教えないでください。
privacy-heading = 保存する情報と保存期間
get-your-link-again = リンクの再送
check-your-email = メールをご確認ください
check-your-phone = SMSをご確認ください

join-the-list = リストに申し込む
join-title-error = エラー：リストへの申し込み
join-the-line = 順番待ちに申し込む
ask-for-seats = 席を申し込む
enter-the-draw = 抽選に申し込む
send-the-application = 出願する
already-joined = お申し込み済みですか？
already-in-line = 現在の順番待ちは{ $count }件
sold-out = 完売
seats-left = 残り{ $count }席
seats-and-line = { $seats }、順番待ち{ $waiting }件
class-sold-out = 完売
class-and-seats = { $class }：{ $seats }
sold-out-note = 完売していますが、キャンセルで空きが出ることがあります。順番待ちにお申し込みいただくと、空きが出たときに順にご案内します。
joining-a-group = お友だちのグループに参加します。順番待ちになった場合は、全員に同時にお席をご案内します。
nothing-more-to-come = 今後の予定はありません。
list-opens-on = 受付は{ $instant }に始まります。
list-is-closed = 現在、新規のお申し込みは受け付けていません。
leave-this-empty = この欄は入力しないでください
ask-email = メールアドレス
ask-phone = 電話番号
ask-either = メールアドレスと電話番号のどちらか、または両方を入力してください。
ask-name = お名前
ask-your-name = お名前
ask-party-size = 人数
ask-applicant = 申込対象者のお名前
ask-applicant-hint = お子さまなど、ご本人以外のお申し込みの場合に入力してください。
ask-child = お子さまの氏名
ask-child-hint = お子さま1人につき1回ずつ送信してください。メールアドレスは同じでかまいません。
ask-needs = 配慮が必要なこと
ask-needs-hint = この内容は、担当スタッフだけが確認します。
ask-friends = 別に申し込む友だちと一緒に参加したい
ask-friends-hint = 順番待ちになった場合は、お友だちに共有するリンクをお渡しします。
ask-twin = 双子で同じ抽選番号を使う
ask-twin-hint = 2人それぞれのフォームでチェックを入れ、同じメールアドレスを入力してください。
ask-step-free = 段差のない経路が必要です
no-preference = 指定なし
tick-all-that-suit = ご希望のものをすべて選んでください。
tick-all-or-none = ご希望のものをすべて選んでください。どれでもよい場合は、選択は不要です。
ask-dates = 日程
ask-dates-hint = ご都合のよい日程をすべて選んでください。そのうち、最初に空きのあった1日程のお席をご用意します。
ask-choice = 志望先
ask-ranked-choice =
    { $rank ->
        [1] 第1志望
        [2] 第2志望
        [3] 第3志望
        [4] 第4志望
       *[5] 第5志望
    }
ask-ranked-choice-hint = 実際の志望順に選んでください。下位の志望を加えても、上位の志望で不利になることはありません。
priority = 優先条件
none-of-these = 該当なし
ask-priority-hint = 申告内容はすべてスタッフが確認します。確認が済むと適用されます。

embed-in-line = 現在の順番は{ $position }番目です。
embed-in-the-draw = 抽選のお申し込みが完了しました。
embed-joined = 枠を確保しました。
embed-check-email = メールをご確認ください。{ $address }宛てのメールにあるボタンを押すと、お申し込みが完了します。
embed-check-phone = SMSをご確認ください。{ $number }宛てのSMSにあるリンクを開くと、お申し込みが完了します。
embed-thanks = ありがとうございます。入力内容を受け付けました。すでにお申し込み済みの場合、順番は変わりません。
embed-unreachable = リストに接続できませんでした。通信状況をご確認のうえ、もう一度お試しください。

thanks-heading = ありがとうございます。入力内容を受け付けました
thanks-if-joined = すでにお申し込み済みの場合、順番は変わりません。以前にお渡しした、またはお送りしたリンクをご利用いただくか、スタッフにお尋ねください。
received-check-email = 受け付けました。メールをご確認ください
received-check-phone = 受け付けました。SMSをご確認ください
received-busy = 大変混み合っているため、メッセージが届くまで時間がかかることがあります。順番が決まりましたら、そのメッセージでお知らせします。
provisional-place = 仮の順番
position = { $position }番
thanks-by-mail-html =
    <strong>{ $to }</strong>宛てのメールにあるボタンを押すと、{ $outcome ->
        [draw] 抽選に参加できます。
        [late] 抽選対象の方の後ろで順番待ちができます。
        [seat] その時点で空きがあれば{ a-seat }を確保できます。
       *[line] この順番が確定します。
    }
thanks-by-text-html =
    <strong>{ $to }</strong>宛てのSMSにあるリンクを開くと、{ $outcome ->
        [draw] 抽選に参加できます。
        [late] 抽選対象の方の後ろで順番待ちができます。
        [seat] その時点で空きがあれば{ a-seat }を確保できます。
       *[line] この順番が確定します。
    }
thanks-repeat = すでにお申し込み済みの場合、順番はそのままです。メッセージに専用リンクを記載しています。
thanks-few-mails = このメールは6時間に数通までしか送信されません。届かない場合は、以前のメールをご利用ください。
thanks-few-texts = このSMSは1日に数通までしか送信されません。届かない場合は、以前のSMSをご利用ください。
demo-no-mail = このデモではメールは配信されません。
demo-no-texts = このデモではSMSは配信されません。
demo-open-mailbox-html = 確認メッセージは、<a href="/mailbox">メールボックスを開いて</a>ご覧ください。
not-delivering-mail = このサイトはまだメールを配信していないため、お届けが遅れます。お申し込みは保存されています。
not-delivering-texts = このサイトはまだSMSを配信していないため、お届けが遅れます。お申し込みは保存されています。
move-up-while-you-wait = 待っている間に順番を繰り上げましょう
wrong-address = メールアドレスをお間違えですか？
wrong-number = 電話番号をお間違えですか？
start-again = 最初からやり直す

confirm-heading = お申し込みの確定
confirm-for-draw = あとワンクリックで、抽選のお申し込みが完了します。
confirm-for-line = あとワンクリックで、リストへの登録が完了します。順番は、お申し込みいただいた時点が基準になります。
confirm-name = 入力されたお名前は「{ $name }」です。
confirm-number = SMSは{ $number }宛てにお送りします。
confirm-consent = 「{ $wording }」にチェックが入っています。配信は、毎回のメッセージにあるリンクから停止できます。
not-me = 心当たりがありません
nothing-to-confirm = 確定が必要なお申し込みはありません
link-dead-heading = このリンクは無効になりました
link-dead-if-confirmed = 複数回申し込み、そのうち1件を確定済みの場合は、リストに登録されています。お手続きは不要です。
link-dead-otherwise = それ以外の場合は、もう一度お申し込みください。
already-listed-heading = すでにリストに登録されています
already-listed = 現在の順番はそのままですので、このお申し込みを確定する必要はありません。

lost-link-by-either = お申し込み時のメールアドレスまたは電話番号を入力してください。申し込み状況ページのリンクをお送りします。
lost-link-by-mail = お申し込み時のメールアドレスを入力してください。申し込み状況ページのリンクをメールでお送りします。
send-me-my-link = リンクを受け取る
email-me-my-link = リンクをメールで受け取る
not-on-the-list-yet = お申し込みはまだですか？
join-it = 申し込む
link-mailed = このメールアドレスがリストに登録されていれば、まもなくリンクが届きます。
link-texted = この電話番号がリストに登録されていれば、まもなくリンクが届きます。
link-mail-limit = このメールは6時間に3通までしか送信されません。以前のメールや迷惑メールフォルダもご確認ください。
link-text-limit = このSMSは6時間に3通までしか送信されません。以前のSMSもご確認ください。

your-place-in-line = 現在の順番
waiting-for-the-draw = 抽選待ち
count-waiting = 順番待ち{ $count }件
check-again = 更新する
leave-the-list = 申し込みを取り消す
confirm-text-for-draw = 抽選に参加するには、SMSのリンクからお申し込みを確定してください。
confirm-text-for-place = SMSのリンクから確認を済ませると、この順番が確定します。
confirm-to-wait-behind = お申し込みを確定すると、抽選対象の方の後ろで順番待ちができます。
confirm-mail-for-draw = 抽選に参加するには、確認メールのボタンを押してください。
confirm-mail-for-place = 確認メールのボタンを押すと、この順番が確定します。
wait-paused = 現在、ご案内を一時停止しています。順番はそのままです。
wait-for-draw = 枠は抽選で決まります。
wait-does-not-fit = 空席はありますが、必要なお席をまとめてご用意することはまだできません。順番はそのままです。
wait-unreached = 前回空きが出た際、ご連絡がつきませんでした。同じ順番のまま、次の空きをお待ちいただけます。
wait-passed = 前回のご案内はお受けになりませんでしたが、同じ順番のまま、次の空きをお待ちいただけます。
wait-with-group = ご自身のお席はありますが、グループ全員分はまだそろっていません。
wait-too-late = 開始時刻が近いため、これ以降のご案内はできません。
wait-saving-up = 現在の空席は、先にお待ちの、より人数の多いお客様のために確保しています。
wait-for-text = { a-seat }をご用意でき次第、SMSでお知らせします。このページにも表示されます。
wait-for-mail = { a-seat }をご用意でき次第、メールでお知らせします。
wait-and-look = こちらからはご連絡できないため、{ a-seat }をご用意できたかどうかは、このページでご確認ください。
you-are-at = 現在{ $position }番目です。
you-will-be-at = 順番は{ $position }番目になります。
bring-your-friends = お友だちも誘ってみませんか。
friends-joined = お友だちが{ $count }人申し込みました
share-link = 紹介用リンク
share-by = シェアする方法
share-by-email = メール
share-invitation = 「{ $list }」に一緒に申し込みませんか
group-heading = グループで参加
group-alone = グループにはまだほかの参加者がいません。どなたかが参加するまでは、単独での順番待ちになります。
group-standing = { $people }名（お申し込み{ $signups }件）のグループです。最後に参加した方の順番が来たときに、全員に同時にお席をご案内します。
group-link = グループのリンク
group-link-hint = リンクを知っていれば誰でもグループに参加できます。ご一緒する方だけに送ってください。

offer-held-until = 順番になりました。{ $instant }まで仮押さえしています。
offer-seats = { $count }席まとめてのご案内です。一部だけのお受け取りはできません。
offer-group = 同じグループでお待ちだった方には、それぞれ個別にご案内しています。
offer-may-decline = ご都合が合わない場合は、ご辞退ください。同じ順番のまま、次のご案内をお待ちいただけます。
accept = 承諾する
decline = 辞退する
declined-heading = 辞退を受け付けました
declined-thanks = ご連絡ありがとうございます。
declined-passed-on = ご連絡ありがとうございます。次の方にご案内しました。
still-on-the-list = リストでの順番はそのままです。
other-choices-stand = ほかの志望は引き続き有効です。
offer-ended-heading = このご案内は終了しました
offer-not-claimed = 期限内に承諾のご回答がありませんでした。
offer-unanswerable = 回答の受付は終了しています。

joined-heading =
    { $preset ->
        [clinic] ご予約が確定しました
       *[other] 枠を確保しました
    }
joined =
    { $preset ->
        [clinic] ご来院が難しくなった場合は、お知らせください。
       *[other] お申し込みの枠は確定しています。
    }
give-up =
    { $preset ->
        [clinic] 予約をキャンセルする
       *[other] 枠をキャンセルする
    }
leave-heading = お申し込みを取り消しますか？
leave-effect = 取り消した分は次の方に回ります。もう一度申し込む場合は、最後尾からの順番待ちになります。
leave-yes = はい、取り消します
leave-no = いいえ、そのままにします
cancel-appointment-heading = ご予約をキャンセルしますか？
cancel-appointment-effect = この予約枠は次の患者さまに回ります。別のご予約には、あらためてリストへのお申し込みが必要です。
cancel-appointment-yes = はい、キャンセルします
withdraw-heading = この志望を取り下げますか？
withdraw-effect = ほかの志望は引き続き有効ですが、取り下げた志望をご自身で戻すことはできません。
withdraw-yes = はい、取り下げます
no-keep-it = いいえ、そのままにします
finished-heading = 完了しました
finished = お越しいただき、ありがとうございました。
expired-heading = お申し込みは失効しました
expired = ご案内の期限までにご回答がありませんでした。
cancelled-heading = リストへの登録は解除されました
cancelled = このお申し込みは取り消されました。
disqualified-heading = このお申し込みはリストから除外されました
disqualified = 誤りと思われる場合は、運営者にお問い合わせください。
back-of-the-line = もう一度申し込む場合は、最後尾からの順番待ちになります。

wait-if-you-join = 今申し込んだ場合の待ち時間
no-estimate = 待ち時間の目安はまだありません。
party-between = { $least }～{ $most }名様
party-from = { $least }名様以上
minutes-up-to = { $most }分以内
minutes-between = { $least }～{ $most }分
brief-minutes-up-to = { $most }分以内
brief-minutes-between = { $least }～{ $most }分
your-estimate = 同じくらいの人数のお客様の場合、ここからの待ち時間は通常{ $wait }です。
no-estimate-for-you = お客様の待ち時間の目安はまだありません。
ticket = 受付番号 { $number }
come-to-the-stand = 受付までお越しください。{ $time }までお取りしておきます。
cannot-make-it = 行けなくなりました
seated-heading = お席にご案内しました
seated = お待たせいたしました。ごゆっくりお過ごしください。
line-closed-heading = 順番待ちは終了しました
line-closed = お待ちいただいたのにご案内できず、申し訳ありません。
missed-heading = お呼び出し時にご不在でした
missed = お呼びしましたが、ご不在でした。お近くにいらっしゃる場合は、受付スタッフにお声がけください。
board-title = 順番待ち状況
board-ready = お呼び出し中：受付までお越しください
board-none-called = 現在お呼び出し中の方はいません。
board-waiting = お待ちの方
board-none-waiting = 現在お待ちの方はいません。
board-more = ほか{ $count }組
board-scan = スキャンして申し込む
poster-heading = 読み取って{ $seat }の順番待ちへ
poster-code = { $address }のQRコード
poster-lead = スマートフォンのカメラを向けてください。アプリなしで、どこからでも順番を確認できます。

you-have-an-offer = 入学枠のご案内があります
application-offer = 期限までに、以下からご回答ください。
application-placed-heading = 入学枠が確定しました
application-placed-and-waiting = 上位の志望先の順番待ちは続いています。空きが出ましたらご連絡します。
application-placed = これ以上のお手続きは不要です。
application-unconfirmed-heading = まだ確定していません
application-unconfirmed = お送りしたメッセージのリンクから確定すると、出願が有効になります。
application-received-heading = 出願を受け付けました
application-late = 抽選の締め切り後の出願です。順番は抽選が終わってから決まります。
application-in-draw = 入学枠は抽選で決まります。早く出願しても有利にはなりません。
application-waiting-heading = 順番待ち中です
application-waiting = いずれかの志望先に空きが出次第、ご連絡します。
choice-offered = ご案内中です。{ $instant }まで仮押さえしています。
choice-accepted = 承諾済みです。この入学枠は確定しています。
choice-set-aside = 上位の志望先の枠がある間は、保留になります。
choice-after-draw = 抽選後に順番が決まります。
choice-in-draw = 抽選の対象です。
choice-in-line = { in-line-at }です。
accepting-keeps = 承諾しても、{ $choices }の順番待ちは続きます。
accepting-gives-up = 承諾すると、{ $choices }の枠は辞退することになります。
withdraw = 取り下げる
withdraw-from = { $choice }への志望を取り下げる
see-all-choices = すべての志望先を見る
claim-unchecked = { $claim }：スタッフの確認待ちです。確認が済むと適用されます。
claim-verified = { $claim }：確認済みです。
claim-rejected = { $claim }：スタッフが確認できなかったため、適用されません。
your-reference = 出願番号は{ $reference }です。

draw-heading = 抽選について
check-the-draw = 抽選の検証方法
lottery-name = 抽選
lottery-method = 全員に抽選番号が割り当てられます。順番は優先区分の順に、同じ区分内では抽選番号の順に決まります。
ranked-lottery-name = 志望順位付き抽選
ranked-lottery-method = 全員に抽選番号が割り当てられ、優先区分と抽選番号に応じて、可能な限り上位の志望先をご案内します。実際の志望どおりに順位を付けて、不利になることはありません。
draft-name = ドラフト抽選
draft-method = 学生に抽選番号が割り当てられます。優先区分ごとに1人ずつ、カート内で空きのある最も希望順位の高いクラスを獲得していきます。順番は1巡ごとに逆になります。
draw-made = 抽選は{ $instant }に行われました。
draw-set-aside = 運営者がこの抽選を取りやめたため、順番待ちは抽選によらずに進みます。
draw-closes = 抽選の申し込みは{ $instant }に締め切ります。
draw-open = 抽選の申し込みを受け付けています。
draw-closed = 申し込みは締め切りました。抽選はこれから行われます。
draw-running = ただいま抽選中です。
draw-newcomer-late = 抽選の申し込みは締め切りました。今からでも申し込めますが、順番は抽選対象の方の後になります。
draw-newcomer-deadline = 枠は抽選で決まります。抽選に参加するには、{ $instant }までに申し込み、確定まで済ませてください。
draw-newcomer = 枠は抽選で決まります。早く申し込んでも有利にはなりません。
draw-your-number = あなたの抽選番号は{ $number }番です。抽選の公開記録での匿名IDは{ $pseudonym }です。
draw-your-pseudonym = 公開記録での匿名IDは{ $pseudonym }になります。
draw-came-late = 締め切り後のお申し込みのため、順番は抽選対象の方の後になります。
draw-not-in-line = このお申し込みは締め切り時点で順番待ちに入っていなかったため、順番は抽選対象の方の後になります。
draw-confirmed-by = { $instant }までに確定したお申し込みが抽選の対象です。
draw-tiers = 優先区分は、{ $tiers }、その他の方の順です。
draw-download = 記録をダウンロード
draw-names-nobody = 記録に個人名は含まれません。ご自身の匿名IDは、ご自身のページで確認できます。
draw-step-sealed = 1. 秘密のシード値を封印
draw-committed = 運営者は{ $instant }に、すべての抽選番号のもとになるシード値を固定しました。このコミットメントに一致するシード値は、ほかにありません。
draw-commitment = コミットメント
draw-public-source = 組み合わせる予定の公開値
draw-no-public-value = 公開値は組み合わせません。結果がシード値から導かれたことは検証できますが、サーバーにアクセスできる人が事前に結果を計算できた可能性は残ります。
draw-step-frozen = 2. 抽選対象者を確定
draw-closed-on = 申し込みは{ $instant }に締め切りました。抽選の対象者、その優先区分・重み・希望、または募集枠に少しでも変更があると、このダイジェストが変わります。
draw-entrants = 抽選対象者
draw-digest = ダイジェスト
draw-keep-a-copy = 後で抽選を検証するには、今のうちにこのページを保存してください。
draw-digest-later = 締め切り後、全申し込みのダイジェストがここに表示されます。
draw-step-revealed = 3. シード値を公開
draw-seed = シード値
draw-public-value = 公開値
draw-withheld-label = 割り当てられなかった当選枠
draw-withheld = { $count }件。当選者が申し込みを取り消していたか、条件を満たさなくなっていたため、順番待ちの方に回しました。
draw-replay = この記録を使って、どなたでもご自身のパソコンで抽選を再現できます：
draw-replay-hint-html = 抽選前のコミットメントとダイジェストを保存してある場合は、<code>--commitment</code>と<code>--digest</code>で指定してください。
draw-seed-later = 抽選が終わると、シード値と、どなたでも検証できる記録がここに表示されます。

unsubscribe-heading = お知らせの配信を停止しますか？
unsubscribed-heading = 配信を停止しました
unsubscribe-terms = 順番はそのままです。{ a-seat }をご用意できた際のご連絡は、引き続きお送りします。
unsubscribe = 配信を停止する
resubscribe = 配信を再開する

data-choices = このリストに保存されているご自身のデータは、ダウンロードや消去ができます。
data-only-signup = このお申し込みは未確定のため、対象はこのお申し込みのみです。
data-only-entry = ご連絡先の確認が済んでいないため、対象はこのお申し込みのみです。それ以外については、運営者にお問い合わせください。
data-only-visit = ご連絡先の確認が済んでいないため、対象は今回のご来店分のみです。それ以外については、スタッフにお尋ねください。
download-my-data = データをダウンロード
erase-my-data = データを消去
back-to-my-status = 申し込み状況に戻る
erase-heading =
    { $scope ->
        [signup] この未確定のお申し込みを消去しますか？
        [entry] このお申し込みを消去しますか？
        [visit] この来店記録を消去しますか？
        [student] ご自身の申し込みをすべて消去しますか？
       *[person] ご自身のデータを消去しますか？
    }
erase-what-goes =
    { $scope ->
        [signup] この未確定のお申し込みの連絡先、回答、メモが削除され、リンクも使えなくなります。
        [entry] このお申し込みの連絡先、回答、メモが削除され、リンクも使えなくなります。
        [visit] この来店記録の連絡先、回答、メモが削除され、リンクも使えなくなります。
        [student] すべての申し込みの回答とメモが削除され、リンクも使えなくなります。
       *[person] ご自身の連絡先と回答、ご自身に関するメモがすべて削除され、リンクも使えなくなります。
    }この操作は元に戻せません。
erase-what-is-counted = 申し込みの内容、日時、経由したリンク、結果の記録は残りますが、どなたのものかを示す情報は含まれません。
erase-gives-up =
    { $places ->
        [1] お持ちの枠や順番も取り消され、次の方に回ります。
       *[other] お持ちの枠や順番{ $places }件もすべて取り消され、次の方に回ります。
    }
erase-keeps-record = 氏名や連絡先を含む学籍情報は、教務課が管理しているため残ります。詳しくは教務課にお問い合わせください。
erase-keeps-others =
    { $others ->
        [signups] ほかにもお申し込みがある場合、その連絡先と回答は残ります。
        [entries] ほかにもお申し込みがある場合、その連絡先と回答は残ります。
        [visits] ほかにも来店記録がある場合、その連絡先と回答は残ります。
        [applications] ほかの方の出願や、別の連絡先での出願がある場合、その連絡先と回答は残ります。
        [addresses] 別のメールアドレスや電話番号でのお申し込みがある場合、その連絡先と回答は残ります。
       *[names] 別のお名前、メールアドレス、電話番号でのお申し込みがある場合、その連絡先と回答は残ります。
    }
erase-ask-organiser = それぞれのリンクから消去するか、ご自身のメールアドレスや電話番号を含むデータをすべて消去するよう、運営者にご依頼ください。
erase-ask-staff = それぞれのリンクから消去するか、ご自身のメールアドレスや電話番号を含むデータをすべて消去するよう、スタッフにご依頼ください。
erase-yes = はい、消去します
erased-heading =
    { $scope ->
        [signup] 未確定のお申し込みを消去しました
        [entry] お申し込みを消去しました
        [visit] 来店記録を消去しました
        [student] 申し込みをすべて消去しました
       *[person] データを消去しました
    }
erased = リンクは使えなくなりました。もう一度申し込む場合は、最後尾からの順番待ちになります。

privacy-what = 保存する情報とその目的
privacy-how-long = 保存期間
privacy-what-stays = お名前を除いて残る情報
privacy-choices = ご自身でできること
privacy-own-data = データはいつでもダウンロードや消去ができます。申し込み状況ページを開き、「{ your-data }」を選んでください。
privacy-lost-link-html = リンクがわからなくなった場合は、<a href="link">再送できます</a>。
privacy-consent = 順番やご案内についてご連絡します。それ以外のお知らせは、同意をいただいた場合にのみお送りします。
privacy-ask-registrar = データの写しの請求や消去は、教務課にご依頼ください。
privacy-no-purpose = 運営者はこの質問の目的を示していません。
privacy-seen-by-hosts = 取り扱いに注意が必要な情報：担当スタッフとリストの管理者だけが閲覧します。
privacy-seen-by-managers = 取り扱いに注意が必要な情報：リストの管理者だけが閲覧します。
privacy-if-address-unconfirmed = メールアドレスを確認しなかった場合
privacy-if-number-unconfirmed = 電話番号を確認しなかった場合
privacy-while-waiting = 順番待ち中、またはご案内への回答前
privacy-if-ended = 取り消し、辞退、除外、失効の場合
privacy-if-joined = 枠を確保した場合
privacy-after-signup = お申し込みから{ $period }後まで。
privacy-after-ending = その時点から{ $period }後まで。
privacy-after-joining = 枠の確保、開始、完了のうち、最も遅い時点から{ $period }後まで。
privacy-while-it-lasts = その状態が続く間。
privacy-until-erased = ご自身または運営者が消去するまで。
datum-email-purpose = リンクをお送りし、順番が来たことをお知らせするため。
datum-phone-purpose = 順番が来たときにご連絡するため。
datum-name-purpose = スタッフがどなたかを把握するため。
datum-applicant-purpose = 同じメールアドレスを使う方を区別するため。
datum-needs-purpose = 担当スタッフが必要な配慮を行うため。
datum-application = 出願番号と、申告された優先条件
datum-application-purpose = スタッフが申告内容を確認するため。
datum-record = 学籍情報
datum-record-purpose = 履修できる科目とその時期を判断するため。
datum-consent = 同意の記録
datum-consent-purpose = いつ、何に同意いただいたかを示すため。
datum-ip-hash = ハッシュ化したIPアドレス
datum-ip-hash-purpose = フォームの不正利用を検知するため。
datum-notes = スタッフのメモ
datum-notes-purpose = お申し込みの変更理由を残すため。
datum-language = 使用言語
datum-language-purpose = その言語でご連絡するため。
datum-request = お申し込みの内容とその結果
datum-request-purpose = 順番の公平性を保ち、需要を集計するため。
datum-source = アクセス元
datum-source-purpose = どのリンクやキャンペーンからの訪問かを把握するため。
datum-opt-out = ハッシュ化した電話番号（SMSでSTOPと送信した場合）
datum-opt-out-purpose = STARTと送信されるまで、SMSをお送りしないようにするため。

ask-texts = 「{ $list }」の順番についてSMSを受け取る
ask-texts-hint = 配信頻度は状況により異なります。通信料がかかる場合があります。配信停止はSTOP、ヘルプはHELPと返信してください。
change-request = お申し込み内容を変更
change-keeps-place = 順番はそのままです。
change-keeps-choices = 残した希望の順番はそのままです。新しく加えた希望は、その列の最後になります。
save-changes = 変更を保存
changes-saved = 変更を保存しました
wait-for-earlier = より早い日時の空きを待つ
earlier-effect = より早い日時を承諾されない限り、現在のご予約はそのままです。
also-waiting = 空き待ちの状況を見る
booking-kept = それまでは次のご予約が有効です：{ $booking }
booking-given-up = 承諾すると、次のご予約は取り消されます：{ $booking }
see-my-booking = 予約を見る
decline-heading = このご案内を辞退しますか？
decline-keeps-place = この枠はほかの方にご案内します。順番は次のご案内までそのままです。
decline-ends-place = この枠はほかの方にご案内し、この列での順番はなくなります。元には戻せません。
decline-yes = はい、辞退します
offer-shared-until = この枠は{ $instant }まで複数の方にご案内しています。最初に承諾された方に決まり、ほかの方の順番はそのままです。
offer-taken = この枠はほかの方に決まりました。
newer-offer = 別のご案内があります。
see-newer-offer = 新しいご案内を見る
replaced-heading = 別の内容に変更されています
replaced = 別のお申し込みに切り替わったため、こちらは終了しました。
wait-ended-heading = 順番待ちは終了しました
wait-ended = お待ちいただいていた枠は開始または受付終了となったため、ご案内できなくなりました。
list-ended = このリストは終了しており、今後のご案内はありません。
appointment-passed = ご予約の日時になりました
address-bounced = お送りしたメールが届きませんでした。アドレスの訂正についてご連絡ください。順番はそのままです。
rewards = 紹介特典
count-friends = { $count }人
reward-earned = 獲得済み
leaderboard = 紹介ランキング
leaderboard-anonymous = 匿名
leaderboard-empty = まだ紹介はありません。
ask-leaderboard = 公開ランキングに名前を表示する

draws-heading = 抽選の一覧
all-draws = このリストのすべての抽選
draw-made-at-opening = 抽選は{ $instant }に、それまでにエントリーした全員を対象に行います。
draw-committed-for-window = この登録開始に使うシード値は確定しており、これはその指紋です。あとで抽選を検証できるよう控えておいてください。
draw-record-for-entrants = 参加者が少ないため、記録をダウンロードできるのはサインインした参加者のみです。

draw-of-round = { $method }（第{ $number }回）
draw-later-round = これは第{ $number }回の抽選で、それ以前の回の後に並びます。
draw-on-hold = 履修登録は一時停止中です。この抽選は、予定の時刻を過ぎ、登録が再開されたときに行われます。
