### Model-written.

choose-language = اللغة
sign-out = تسجيل الخروج
copy = نسخ
copied = تم النسخ
selected = تم التحديد
optional = (اختياري)
choose = اختيار…
back-to-the-list = العودة إلى القائمة
join-again = الانضمام مجددًا
your-data = بياناتك
email-updates = التحديثات بالبريد
keep-address-private = يُرجى عدم مشاركة رابط هذه الصفحة مع أحد.
privacy-heading = ما نحتفظ به، وإلى متى
get-your-link-again = استعادة رابطك
check-your-email = يُرجى تفقد بريدك
check-your-phone = يُرجى تفقد هاتفك

join-the-list = الانضمام إلى القائمة
join-title-error = خطأ: الانضمام إلى القائمة
join-the-line = الانضمام إلى صف الانتظار
ask-for-seats = طلب مقاعد
enter-the-draw = دخول القرعة
send-the-application = إرسال الطلب
already-joined = سبق لك الانضمام؟
already-in-line = { $count } في صف الانتظار حاليًا
sold-out = نفدت المقاعد
seats-left =
    { $count ->
        [zero] لم يبقَ أي مقعد
        [one] بقي مقعد واحد
        [two] بقي مقعدان
        [few] بقي { $count } مقاعد
        [many] بقي { $count } مقعدًا
       *[other] بقي { $count } مقعد
    }
seats-and-line = { $seats }، و{ $waiting } في صف الانتظار
class-sold-out = نفدت المقاعد
class-and-seats = { $class }: { $seats }
sold-out-note = نفدت المقاعد، لكن بعضها يعود متاحًا. يمكنك الانضمام إلى صف الانتظار، وسنعرضها حسب الدور.
joining-a-group = هذا طلب انضمام إلى مجموعة أصدقائك. إن لزم الانتظار، فستُعرض المقاعد عليكم جميعًا معًا.
nothing-more-to-come = لا توجد مواعيد قادمة.
list-opens-on = تُفتح القائمة يوم { $instant }.
list-is-closed = القائمة مغلقة أمام الطلبات الجديدة.
leave-this-empty = يُرجى ترك هذا الحقل فارغًا
ask-email = البريد الإلكتروني
ask-phone = رقم الهاتف
ask-either = يُرجى إدخال بريد إلكتروني أو رقم هاتف أو كليهما.
ask-name = الاسم
ask-your-name = اسمك
ask-party-size = عدد الأشخاص
ask-applicant = اسم المتقدم
ask-applicant-hint = إن كان الطلب لشخص آخر، كطفلك مثلًا.
ask-child = اسم الطفل كاملًا
ask-child-hint = يُرجى إرسال نموذج لكل طفل، ويمكن استخدام البريد نفسه للجميع.
ask-needs = احتياجات تيسير الوصول
ask-needs-hint = لا يطّلع عليها إلا الموظفون المعنيون بخدمتك.
ask-friends = سينضم أصدقائي بطلبات منفصلة، ونريد الحضور معًا
ask-friends-hint = إن لزم الانتظار، فسنعطيك رابطًا لمشاركته معهم.
ask-twin = رقم قرعة واحد للتوأمين
ask-twin-hint = يُرجى تحديد هذا الخيار في نموذج كل من التوأمين، واستخدام البريد نفسه لهما.
ask-step-free = نحتاج إلى دخول بلا درج
no-preference = لا تفضيل
tick-all-that-suit = يُرجى تحديد كل ما يناسبك.
tick-all-or-none = يُرجى تحديد كل ما يناسبك، أو عدم تحديد شيء إن كان أي خيار يناسبك.
ask-dates = التواريخ
ask-dates-hint = يُرجى تحديد كل تاريخ يمكنك الحضور فيه. ستكون مقاعدك في تاريخ واحد منها: أول تاريخ يتوفر فيه مكان.
ask-choice = اختيارك
ask-ranked-choice =
    { $rank ->
        [1] الرغبة الأولى
        [2] الرغبة الثانية
        [3] الرغبة الثالثة
        [4] الرغبة الرابعة
       *[5] الرغبة الخامسة
    }
ask-ranked-choice-hint = يُرجى ترتيبها حسب تفضيلك الحقيقي. الرغبة الأدنى لا تقلل أبدًا فرصتك في رغبة أعلى.
priority = الأولوية
none-of-these = لا شيء مما ذُكر
ask-priority-hint = يتحقق الموظفون من كل طلب أولوية، ولا يُحتسب إلا بعد ذلك.

embed-in-line = ترتيبك { $position } في صف الانتظار.
embed-in-the-draw = أنت ضمن القرعة.
embed-joined = تم قبولك.
embed-check-email = يُرجى تفقد بريدك. لإتمام الطلب، يكفي الضغط على الزر في رسالتنا إلى { $address }.
embed-check-phone = يُرجى تفقد هاتفك. لإتمام الطلب، يكفي فتح الرابط في رسالتنا النصية إلى { $number }.
embed-thanks = شكرًا، وصلتنا بياناتك. إن سبق لك الانضمام، فمكانك لم يتغير.
embed-unreachable = تعذر الاتصال بالقائمة. يُرجى التحقق من اتصالك وإعادة المحاولة.

thanks-heading = شكرًا، وصلتنا بياناتك
thanks-if-joined = إن سبق لك الانضمام، فمكانك لم يتغير. يمكنك استخدام الرابط الذي حصلت عليه أو أُرسل إليك، أو سؤال أحد الموظفين.
received-check-email = وصلنا طلبك، يُرجى تفقد بريدك
received-check-phone = وصلنا طلبك، يُرجى تفقد هاتفك
received-busy = لدينا ضغط كبير، فقد تتأخر الرسالة. سنخبرك فيها بمكانك حين يصبح لك مكان.
provisional-place = مكانك المبدئي
position = { $position }
thanks-by-mail-html =
    يُرجى الضغط على الزر في رسالتنا إلى <strong>{ $to }</strong> { $outcome ->
        [draw] لدخول القرعة.
        [late] للانتظار بعد المشاركين في القرعة.
        [seat] للحصول على { a-seat } ما دام ذلك متاحًا.
       *[line] ليصبح هذا المكان لك.
    }
thanks-by-text-html =
    يُرجى فتح الرابط في رسالتنا النصية إلى <strong>{ $to }</strong> { $outcome ->
        [draw] لدخول القرعة.
        [late] للانتظار بعد المشاركين في القرعة.
        [seat] للحصول على { a-seat } ما دام ذلك متاحًا.
       *[line] ليصبح هذا المكان لك.
    }
thanks-repeat = إن سبق لك الانضمام، فمكانك السابق محفوظ، ورابطك في الرسالة.
thanks-few-mails = لا نرسل إلا بضع رسائل كهذه خلال ست ساعات، فإن لم تصلك رسالة، يمكنك استخدام رسالة سابقة.
thanks-few-texts = لا نرسل إلا بضع رسائل كهذه في اليوم، فإن لم تصلك رسالة، يمكنك استخدام رسالة سابقة.
demo-no-mail = هذه النسخة التجريبية لا ترسل بريدًا.
demo-no-texts = هذه النسخة التجريبية لا ترسل رسائل نصية.
demo-open-mailbox-html = يُرجى <a href="/mailbox">فتح صندوق البريد</a> للعثور على رسالة التأكيد.
not-delivering-mail = لم يبدأ هذا الموقع إرسال البريد بعد، لذا ستتأخر الرسالة. طلبك محفوظ.
not-delivering-texts = لم يبدأ هذا الموقع إرسال الرسائل النصية بعد، لذا ستتأخر الرسالة. طلبك محفوظ.
move-up-while-you-wait = فرصتك للتقدم أثناء الانتظار
wrong-address = البريد غير صحيح؟
wrong-number = الرقم غير صحيح؟
start-again = البدء من جديد

confirm-heading = تأكيد مكانك
confirm-for-draw = نقرة واحدة تفصلك عن دخول القرعة.
confirm-for-line = نقرة واحدة تفصلك عن الانضمام إلى القائمة. يُحتسب مكانك من وقت تقديم طلبك.
confirm-name = الاسم المُدخل: { $name }.
confirm-number = سنرسل إليك رسائل نصية على الرقم { $number }.
confirm-consent = وافقت على: «{ $wording }» في كل رسالة رابط لإلغاء الاشتراك.
not-me = لم أطلب هذا
nothing-to-confirm = لم يبقَ ما يحتاج إلى تأكيد
link-dead-heading = لم يعد هذا الرابط يعمل
link-dead-if-confirmed = إن قدّمت أكثر من طلب وأكدت أحدها، فأنت في القائمة ولا يلزمك فعل شيء.
link-dead-otherwise = وإلا فيُرجى تقديم طلب جديد.
already-listed-heading = أنت في القائمة بالفعل
already-listed = مكانك الحالي محفوظ، فلا حاجة إلى تأكيد هذا الطلب أيضًا.

lost-link-by-either = يُرجى إدخال البريد أو الرقم الذي انضممت به، وسنرسل إليك رابط مكانك.
lost-link-by-mail = يُرجى إدخال البريد الذي انضممت به، وسنرسل إليه رابط مكانك.
send-me-my-link = إرسال رابطي
email-me-my-link = إرسال رابطي بالبريد
not-on-the-list-yet = لست في القائمة بعد؟
join-it = الانضمام إليها
link-mailed = إن كان هذا البريد في القائمة، فالرابط في طريقه إليه.
link-texted = إن كان هذا الرقم في القائمة، فالرابط في طريقه إليه.
link-mail-limit = لا نرسل أكثر من ثلاث رسائل كهذه خلال ست ساعات، فيُرجى البحث عن رسالة سابقة أيضًا، وتفقد مجلد البريد غير المرغوب فيه.
link-text-limit = لا نرسل أكثر من ثلاث رسائل كهذه خلال ست ساعات، فيُرجى البحث عن رسالة سابقة أيضًا.

your-place-in-line = مكانك في صف الانتظار
waiting-for-the-draw = في انتظار القرعة
count-waiting = { $count } في الانتظار
check-again = تحديث
leave-the-list = مغادرة القائمة
confirm-text-for-draw = لدخول القرعة، يُرجى التأكيد عبر الرابط في رسالتنا النصية.
confirm-text-for-place = يصبح هذا المكان لك فور تأكيده عبر الرابط في رسالتنا النصية.
confirm-to-wait-behind = يُرجى التأكيد للانتظار بعد المشاركين في القرعة.
confirm-mail-for-draw = لدخول القرعة، يُرجى الضغط على الزر في رسالة التأكيد في بريدك.
confirm-mail-for-place = يصبح هذا المكان لك فور الضغط على الزر في رسالة التأكيد في بريدك.
wait-paused = العروض متوقفة مؤقتًا. مكانك محفوظ.
wait-for-draw = ستُحدَّد الأماكن بالقرعة.
wait-does-not-fit = بعض المقاعد شاغر، لكن لم يتوفر بعد كل ما يلزمك معًا. مكانك محفوظ.
wait-unreached = تعذر التواصل معك بشأن الفرصة الأخيرة. مكانك محفوظ للفرصة التالية.
wait-passed = اعتذرت عن الفرصة الأخيرة، ومكانك محفوظ للفرصة التالية.
wait-with-group = تتوفر مقاعد لك، لكنها لا تكفي مجموعتك كلها بعد.
wait-too-late = اقترب موعد البدء كثيرًا، فلم يعد بإمكاننا تقديم عرض لك.
wait-saving-up = نجمع المقاعد الشاغرة لمجموعة أكبر تسبقك في الدور.
wait-for-text = سنرسل إليك رسالة نصية فور توفر { a-seat } لك، وسيظهر ذلك في هذه الصفحة أيضًا.
wait-for-mail = سنراسلك بالبريد فور توفر { a-seat } لك.
wait-and-look = لا يمكننا مراسلتك، فيُرجى متابعة هذه الصفحة لمعرفة وقت توفر { a-seat } لك.
you-are-at = ترتيبك { $position }.
you-will-be-at = سيكون ترتيبك { $position }.
bring-your-friends = ما رأيك بدعوة أصدقائك؟
friends-joined =
    { $count ->
        [zero] لم ينضم أي صديق بعد
        [one] انضم صديق واحد
        [two] انضم صديقان
        [few] انضم { $count } أصدقاء
        [many] انضم { $count } صديقًا
       *[other] انضم { $count } صديق
    }
share-link = رابطك للمشاركة
share-by = المشاركة عبر
share-by-email = البريد الإلكتروني
share-invitation = أدعوك للانضمام معي إلى قائمة { $list }
group-heading = الحضور معًا
group-alone = لم ينضم أحد إلى مجموعتك بعد. وإلى أن ينضم أحد، يبقى انتظارك فرديًا.
group-standing =
    أنتم { $people ->
        [zero] { $people } شخص
        [one] شخص واحد
        [two] شخصان
        [few] { $people } أشخاص
        [many] { $people } شخصًا
       *[other] { $people } شخص
    } في مجموعة واحدة، ضمن { $signups ->
        [zero] { $signups } طلب
        [one] طلب واحد
        [two] طلبين
        [few] { $signups } طلبات
        [many] { $signups } طلبًا
       *[other] { $signups } طلب
    }. تُعرض عليكم المقاعد دفعة واحدة حين يأتي دور آخر من انضم منكم.
group-link = رابط مجموعتك
group-link-hint = يمكن لكل من لديه الرابط الانضمام إلى مجموعتك، فيُرجى إرساله إلى أفرادها فقط.

offer-held-until = حان دورك. الحجز محفوظ لك حتى { $instant }.
offer-seats =
    { $count ->
        [zero] العرض مكوَّن من { $count } مقعد، ولا يقبل التجزئة.
        [one] العرض مكوَّن من مقعد واحد، ولا يقبل التجزئة.
        [two] العرض مكوَّن من مقعدين، ولا يقبل التجزئة.
        [few] العرض مكوَّن من { $count } مقاعد، ولا يقبل التجزئة.
        [many] العرض مكوَّن من { $count } مقعدًا، ولا يقبل التجزئة.
       *[other] العرض مكوَّن من { $count } مقعد، ولا يقبل التجزئة.
    }
offer-group = لكل من كان ينتظر في مجموعتك عرض خاص به.
offer-may-decline = إن لم يناسبك العرض، يمكنك رفضه، ويبقى مكانك محفوظًا للعرض التالي.
accept = قبول
decline = رفض
declined-heading = رفضت العرض
declined-thanks = شكرًا على إبلاغنا.
declined-passed-on = شكرًا على إبلاغنا. انتقل العرض إلى من يليك.
still-on-the-list = ما زال مكانك في القائمة محفوظًا.
other-choices-stand = رغباتك الأخرى ما زالت قائمة.
offer-ended-heading = انتهى هذا العرض
offer-not-claimed = لم يُقبل خلال المهلة.
offer-unanswerable = لم يعد الرد عليه ممكنًا.

joined-heading =
    { $preset ->
        [clinic] تم حجز موعدك
       *[other] تم قبولك
    }
joined =
    { $preset ->
        [clinic] إن تعذر عليك الحضور، يُرجى إبلاغنا.
       *[other] مكانك مؤكَّد.
    }
give-up =
    { $preset ->
        [clinic] إلغاء الموعد
       *[other] التخلي عن مكاني
    }
leave-heading = التخلي عن مكانك؟
leave-effect = سينتقل إلى من يليك. وإن انضممت مجددًا لاحقًا، فسيكون مكانك في آخر الصف.
leave-yes = نعم، مغادرة القائمة
leave-no = لا، الاحتفاظ بمكاني
cancel-appointment-heading = إلغاء موعدك؟
cancel-appointment-effect = سينتقل إلى المريض التالي. وللحصول على موعد آخر، يلزم الانضمام إلى القائمة مجددًا.
cancel-appointment-yes = نعم، إلغاء الموعد
withdraw-heading = سحب هذه الرغبة؟
withdraw-effect = تبقى رغباتك الأخرى قائمة، لكن لن يمكنك إعادة هذه الرغبة بنفسك.
withdraw-yes = نعم، سحب الرغبة
no-keep-it = لا، دون تغيير
finished-heading = تم كل شيء
finished = شكرًا على حضورك.
expired-heading = انتهت صلاحية مكانك
expired = لم يصلنا رد قبل انتهاء مهلة العرض.
cancelled-heading = لم يعد اسمك في القائمة
cancelled = أُلغي هذا الطلب.
disqualified-heading = استُبعد هذا الطلب
disqualified = إن بدا لك أن في الأمر خطأ، يُرجى التواصل مع الجهة المنظمة.
back-of-the-line = إن انضممت مجددًا، فسيكون مكانك في آخر الصف.

wait-if-you-join = مدة الانتظار عند الانضمام الآن
no-estimate = لا يتوفر تقدير لمدة الانتظار بعد.
party-between = عدد الأشخاص { $least } أو { $most }
party-from = { $least } أو أكثر
minutes-up-to =
    { $most ->
        [zero] حتى { $most } دقيقة
        [one] حتى دقيقة واحدة
        [two] حتى دقيقتين
        [few] حتى { $most } دقائق
        [many] حتى { $most } دقيقة
       *[other] حتى { $most } دقيقة
    }
minutes-between =
    { $most ->
        [zero] من { $least } إلى { $most } دقيقة
        [one] من { $least } إلى { $most } دقيقة
        [two] من { $least } إلى { $most } دقيقة
        [few] من { $least } إلى { $most } دقائق
        [many] من { $least } إلى { $most } دقيقة
       *[other] من { $least } إلى { $most } دقيقة
    }
brief-minutes-up-to = حتى { $most } د
brief-minutes-between = { $least } إلى { $most } د
your-estimate = الانتظار المتبقي عادةً لمجموعة مثل مجموعتك: { $wait }.
no-estimate-for-you = ليس لدينا تقدير لمدة انتظارك بعد.
ticket = التذكرة { $number }
come-to-the-stand = يُرجى التوجه إلى مكتب الاستقبال. سنحفظ لك الحجز حتى { $time }.
cannot-make-it = لن نتمكن من الحضور
seated-heading = أخذتم أماكنكم
seated = شكرًا على انتظاركم. نتمنى لكم وقتًا ممتعًا.
line-closed-heading = أُغلق صف الانتظار
line-closed = نأسف لأن دورك لم يأتِ.
missed-heading = لم نجدك
missed = نادينا عليك ولم نجدك. إن كنت هنا، يُرجى مراجعة مكتب الاستقبال.
board-title = صف الانتظار
board-ready = حان دوركم: تفضلوا إلى الاستقبال
board-none-called = لا ننادي أحدًا الآن.
board-waiting = في الانتظار
board-none-waiting = لا أحد في الانتظار.
board-more = و{ $count } غيرهم
board-scan = امسحوا الرمز للانضمام
poster-heading = امسح الرمز لتنضم إلى صف الانتظار للحصول على { $seat }
poster-code = رمز QR للعنوان { $address }
poster-lead = وجّه كاميرا هاتفك إلى هنا. يمكنك متابعة دورك من أي مكان دون تطبيق.

you-have-an-offer = لديك عرض
application-offer = يُرجى الرد عليه أدناه قبل انتهاء مهلته.
application-placed-heading = لديك مقعد
application-placed-and-waiting = ما زلت في صف الانتظار لرغباتك الأعلى، وسنراسلك إن توفر مقعد في إحداها.
application-placed = لا يلزمك أي إجراء آخر.
application-unconfirmed-heading = لم يُؤكَّد بعد
application-unconfirmed = يُحتسب طلبك فور تأكيده عبر الرابط في رسالتنا.
application-received-heading = استلمنا الطلب
application-late = وصل الطلب بعد إغلاق باب القرعة. سيُحدَّد ترتيبك بعد إجرائها.
application-in-draw = تُحدَّد المقاعد بالقرعة، فلا أفضلية للتقديم المبكر.
application-waiting-heading = في قائمة الانتظار
application-waiting = سنراسلك فور توفر مقعد في إحدى رغباتك.
choice-offered = المقعد معروض عليك، ومحجوز حتى { $instant }.
choice-accepted = تم القبول. هذا المقعد لك.
choice-set-aside = معلَّقة ما دامت لديك رغبة أعلى.
choice-after-draw = بعد القرعة.
choice-in-draw = ضمن القرعة.
choice-in-line = { in-line-at }.
accepting-keeps = إن قبلت، يبقى مكانك في صف انتظار { $choices }.
accepting-gives-up = القبول يعني التخلي عن المقعد في { $choices }.
withdraw = انسحاب
withdraw-from = الانسحاب من { $choice }
see-all-choices = عرض كل رغباتك
claim-unchecked = { $claim }: لم يتحقق الموظفون من ذلك بعد، وسيُحتسب بعد التحقق.
claim-verified = { $claim }: تم التحقق.
claim-rejected = { $claim }: تعذر على الموظفين التحقق من ذلك، فلن يُحتسب.
your-reference = رقمك المرجعي { $reference }.

draw-heading = القرعة
check-the-draw = كيفية التحقق من القرعة
lottery-name = قرعة
lottery-method = يُسحب رقم لكل مشارك، ويُرتَّب صف الانتظار حسب الفئة ثم حسب ذلك الرقم.
ranked-lottery-name = قرعة برغبات مرتبة
ranked-lottery-method = يُسحب رقم لكل مشارك، وتُعرض عليه أعلى رغبة تسمح بها فئته ورقمه. ترتيب الرغبات حسب تفضيلك الحقيقي لا يضرك أبدًا.
draft-name = جولات اختيار
draft-method = يُسحب رقم لكل طالب، ثم يتناوب الطلبة، فئة بعد فئة، على أخذ أفضل شعبة متبقية في سلالهم المرتبة. وتجري كل جولة بعكس ترتيب سابقتها.
draw-made = أُجريت القرعة يوم { $instant }.
draw-set-aside = أوقفت الجهة المنظمة العمل بهذه القرعة، ويسير صف الانتظار من دونها.
draw-closes = يُغلق باب المشاركة في القرعة يوم { $instant }.
draw-open = باب المشاركة في القرعة مفتوح.
draw-closed = أُغلق باب المشاركة، ولم تُجرَ القرعة بعد.
draw-running = تُجرى القرعة الآن.
draw-newcomer-late = أُغلق باب المشاركة في القرعة. ما زال بإمكانك الانضمام، ويأتي دورك بعد المشاركين فيها.
draw-newcomer-deadline = تُوزَّع الأماكن بالقرعة. للمشاركة فيها، يلزم تقديم الطلب وتأكيده في موعد أقصاه { $instant }.
draw-newcomer = تُوزَّع الأماكن بالقرعة، فلا أفضلية للانضمام المبكر.
draw-your-number = رقمك في القرعة { $number }. واسمك المستعار في سجلها العلني { $pseudonym }.
draw-your-pseudonym = سيكون اسمك المستعار في سجلها العلني { $pseudonym }.
draw-came-late = وصل هذا الطلب بعد الإغلاق، لذا يأتي بعد الطلبات المشاركة في القرعة.
draw-not-in-line = لم يكن هذا الطلب في صف الانتظار عند الإغلاق، لذا يأتي بعد الطلبات المشاركة في القرعة.
draw-confirmed-by = تشمل القرعة الطلبات التي أُكّدت حتى { $instant }.
draw-tiers = الفئات بالترتيب: { $tiers }، ثم بقية المشاركين.
draw-download = تنزيل السجل
draw-names-nobody = لا يذكر السجل اسم أحد. ويظهر في صفحتك الاسم المستعار الذي يمثلك.
draw-step-sealed = 1. ختم بذرة عشوائية سرية
draw-committed = في يوم { $instant } التزمت الجهة المنظمة بالبذرة التي تُسحب منها كل الأرقام. ولا تطابق هذا الالتزام أي بذرة أخرى.
draw-commitment = الالتزام
draw-public-source = القيمة العلنية التي ستُدمج
draw-no-public-value = لا تُدمج أي قيمة علنية. يمكنك التحقق من أن النتيجة مستمدة من البذرة، لكن كان بإمكان من لديه وصول إلى الخادم حسابها مسبقًا.
draw-step-frozen = 2. تثبيت قائمة المشاركين
draw-closed-on = أُغلق باب المشاركة يوم { $instant }. أي تغيير في المشاركين أو فئاتهم أو أوزانهم أو رغباتهم أو في المقاعد المعروضة يغيّر هذه البصمة.
draw-entrants = المشاركون
draw-digest = البصمة
draw-keep-a-copy = للتحقق من القرعة لاحقًا، يُرجى حفظ نسخة من هذه الصفحة الآن.
draw-digest-later = عند إغلاق باب المشاركة، تظهر هنا بصمة لجميع الطلبات.
draw-step-revealed = 3. كشف البذرة
draw-seed = البذرة
draw-public-value = القيمة العلنية
draw-withheld-label = مقاعد لم تُمنح للفائزين بها
draw-withheld = { $count }، كانت من نصيب أشخاص غادروا أو لم يعودوا مؤهلين، فانتقلت إلى صف الانتظار.
draw-replay = يمكن لأي شخص إعادة إجراء القرعة من السجل على حاسوبه:
draw-replay-hint-html = إن احتفظت بالالتزام والبصمة من قبل إجراء القرعة، يمكنك إضافتهما باستخدام <code>--commitment</code> و<code>--digest</code>.
draw-seed-later = بعد إجراء القرعة، تظهر هنا البذرة وسجل يمكن لأي شخص التحقق منه.

unsubscribe-heading = إلغاء الاشتراك في التحديثات؟
unsubscribed-heading = أُلغي اشتراكك
unsubscribe-terms = مكانك محفوظ، وسنراسلك مع ذلك عند توفر { a-seat } لك.
unsubscribe = إلغاء الاشتراك
resubscribe = استئناف التحديثات

data-choices = يمكنك الحصول على نسخة مما تحتفظ به هذه القائمة عنك، أو طلب محوه.
data-only-signup = طلب الانضمام هذا غير مؤكَّد، لذا لا يشمل الإجراء سواه.
data-only-entry = لم يسبق لنا تأكيد بيانات الاتصال بك، لذا لا يشمل الإجراء إلا هذا الطلب. ولما عدا ذلك، يُرجى مراجعة الجهة المنظمة.
data-only-visit = لم يسبق لنا تأكيد بيانات الاتصال بك، لذا لا يشمل الإجراء إلا هذه الزيارة. ولما عدا ذلك، يُرجى مراجعة الموظفين.
download-my-data = تنزيل بياناتي
erase-my-data = محو بياناتي
back-to-my-status = العودة إلى حالة طلبي
erase-heading =
    { $scope ->
        [signup] محو طلب الانضمام هذا؟
        [entry] محو هذا الطلب؟
        [visit] محو هذه الزيارة؟
        [student] محو طلباتك؟
       *[person] محو بياناتك؟
    }
erase-what-goes =
    { $scope ->
        [signup] ستُحذف بيانات الاتصال والإجابات والملاحظات في طلب الانضمام هذا، وتتوقف روابطه عن العمل.
        [entry] ستُحذف بيانات الاتصال والإجابات والملاحظات الخاصة بهذا الطلب، وتتوقف روابطه عن العمل.
        [visit] ستُحذف بيانات الاتصال والإجابات والملاحظات الخاصة بهذه الزيارة، وتتوقف روابطها عن العمل.
        [student] ستُحذف الإجابات والملاحظات في جميع طلباتك، وتتوقف روابطك عن العمل.
       *[person] ستُحذف بيانات الاتصال بك وإجاباتك وأي ملاحظات عنك، وتتوقف روابطك عن العمل.
    } لا يمكن التراجع عن ذلك.
erase-what-is-counted = نحتفظ بما يفيد أن شخصًا ما طلب ما طلبته، ومتى، وعبر أي رابط، وماذا كانت النتيجة. وليس في ذلك ما يدل على هويتك.
erase-gives-up =
    { $places ->
        [one] يعني ذلك أيضًا التخلي عن مكانك، فينتقل إلى من يليك.
        [two] يعني ذلك أيضًا التخلي عن مكانيك كليهما، فينتقلان إلى من يليك.
       *[other] يعني ذلك أيضًا التخلي عن جميع أماكنك، وعددها { $places }، فتنتقل إلى من يليك.
    }
erase-keeps-record = سجلك الطلابي، وفيه اسمك وبيانات الاتصال بك، يخص مكتب التسجيل وسيبقى. يمكنك مراجعة المكتب بشأنه.
erase-keeps-others =
    { $others ->
        [signups] أي طلب انضمام آخر لك تبقى فيه بيانات الاتصال والإجابات الخاصة به.
        [entries] أي طلب آخر لك تبقى فيه بيانات الاتصال والإجابات الخاصة به.
        [visits] أي زيارة أخرى لك تبقى فيها بيانات الاتصال والإجابات الخاصة بها.
        [applications] أي طلب لشخص آخر، أو ببيانات اتصال أخرى، تبقى فيه بيانات الاتصال والإجابات الخاصة به.
        [addresses] أي طلب ببريد أو رقم آخر تبقى فيه بيانات الاتصال والإجابات الخاصة به.
       *[names] أي طلب باسم أو بريد أو رقم آخر تبقى فيه بيانات الاتصال والإجابات الخاصة به.
    }
erase-ask-organiser = يمكنك محو تلك البيانات من رابطها الخاص، أو الطلب من الجهة المنظمة محو كل ما يحمل بريدك أو رقمك.
erase-ask-staff = يمكنك محو تلك البيانات من رابطها الخاص، أو الطلب من الموظفين محو كل ما يحمل بريدك أو رقمك.
erase-yes = نعم، محو بياناتي
erased-heading =
    { $scope ->
        [signup] تم حذف طلب الانضمام
        [entry] تم محو هذا الطلب
        [visit] تم محو هذه الزيارة
        [student] تم محو طلباتك
       *[person] تم محو بياناتك
    }
erased = لم تعد الروابط تعمل. إن انضممت مجددًا، فسيكون مكانك في آخر الصف.

privacy-what = ما نحتفظ به، ولماذا
privacy-how-long = مدة الاحتفاظ به
privacy-what-stays = ما يبقى من دون اسمك
privacy-choices = خياراتك
privacy-own-data = يمكنك تنزيل بياناتك أو محوها في أي وقت، بفتح صفحة حالة طلبك واختيار «{ your-data }».
privacy-lost-link-html = إن فقدت رابطها، يمكنك <a href="link">استعادته</a>.
privacy-consent = نراسلك بشأن مكانك والعروض المقدمة لك. أما أي أخبار أخرى فتتطلب موافقتك.
privacy-ask-registrar = للحصول على نسخة من بياناتك أو محوها، يُرجى مراجعة مكتب التسجيل.
privacy-no-purpose = لم توضح الجهة المنظمة سبب هذا السؤال.
privacy-seen-by-hosts = بيانات حساسة: لا يطّلع عليها إلا الموظفون المعنيون بخدمتك والقائمون على إدارة القائمة.
privacy-seen-by-managers = بيانات حساسة: لا يطّلع عليها إلا القائمون على إدارة القائمة.
privacy-if-address-unconfirmed = إن لم يتم تأكيد بريدك
privacy-if-number-unconfirmed = إن لم يتم تأكيد رقمك
privacy-while-waiting = أثناء انتظارك، أو وجود عرض ينتظر ردك
privacy-if-ended = عند المغادرة أو الرفض أو الاستبعاد أو انتهاء صلاحية مكانك
privacy-if-joined = عند حصولك على مكان
privacy-after-signup = لمدة { $period } بعد تقديم طلبك.
privacy-after-ending = لمدة { $period } بعد ذلك.
privacy-after-joining = لمدة { $period } بعد حصولك عليه، أو بعد موعد البدء أو الانتهاء إن جاء لاحقًا.
privacy-while-it-lasts = طوال تلك المدة.
privacy-until-erased = إلى أن يُمحى من جانبك أو من جانب الجهة المنظمة.
datum-email-purpose = لإرسال روابطك إليك، وإبلاغك حين يأتي دورك.
datum-phone-purpose = للتواصل معك حين يأتي دورك.
datum-name-purpose = ليعرف الموظفون من أنت.
datum-applicant-purpose = للتمييز بين من يستخدمون البريد نفسه.
datum-needs-purpose = ليتمكن الموظفون المعنيون بخدمتك من تلبيتها.
datum-application = الرقم المرجعي لطلبك، وأي أولوية طلبتها
datum-application-purpose = ليتمكن الموظفون من التحقق من استحقاق الأولوية.
datum-record = السجل الطلابي
datum-record-purpose = لتحديد المقررات التي يحق لك تسجيلها، ومتى.
datum-consent = موافقتك
datum-consent-purpose = لإثبات ما وافقت عليه، ومتى.
datum-ip-hash = صيغة مموَّهة من عنوانك على الشبكة
datum-ip-hash-purpose = لرصد إساءة استخدام النموذج.
datum-notes = ملاحظات الموظفين
datum-notes-purpose = لتوضيح التغييرات على طلبك.
datum-language = لغتك
datum-language-purpose = لمراسلتك بها.
datum-request = ما طلبته، وماذا كانت النتيجة
datum-request-purpose = للحفاظ على عدالة الدور، وقياس الإقبال.
datum-source = مصدر زيارتك
datum-source-purpose = لمعرفة الروابط والحملات التي تأتي بالزوار إلى هنا.
datum-opt-out = صيغة مموَّهة من رقمك، إن أرسلت STOP
datum-opt-out-purpose = لنتوقف عن إرسال الرسائل النصية إليك، إلى أن تصلنا منك كلمة START.

ask-texts = أوافق على تلقي رسائل نصية عن مكاني في { $list }
ask-texts-hint = يختلف عدد الرسائل، وقد تُطبَّق رسوم الرسائل والبيانات. للإيقاف يُرجى الرد بكلمة STOP، وللمساعدة بكلمة HELP.
change-request = تعديل طلبي
change-keeps-place = يبقى مكانك محفوظًا.
change-keeps-choices = تحتفظ كل رغبة باقية بمكانها، وتأتي الرغبة الجديدة في آخر طابورها.
save-changes = حفظ التغييرات
changes-saved = حُفظت تغييراتك
wait-for-earlier = انتظار موعد أبكر
earlier-effect = يبقى حجزك قائمًا ما لم يُقبل موعد أبكر.
also-waiting = عرض ما أنتظره أيضًا
booking-kept = يبقى لك حتى ذلك الحين: { $booking }
booking-given-up = القبول يعني التخلي عن: { $booking }
see-my-booking = عرض حجزي
decline-heading = رفض هذا العرض؟
decline-keeps-place = سينتقل إلى شخص آخر، ويبقى مكانك محفوظًا للعرض التالي.
decline-ends-place = سينتقل إلى شخص آخر، ويسقط مكانك في هذا الطابور. لا يمكن التراجع عن ذلك.
decline-yes = نعم، رفض العرض
offer-shared-until = هذا معروض على عدة أشخاص حتى { $instant }. يناله أول من يقبله، ويحتفظ الباقون بأماكنهم.
offer-taken = انتقل إلى شخص آخر.
newer-offer = لديك عرض آخر.
see-newer-offer = عرض التفاصيل الجديدة
replaced-heading = استُبدل هذا الطلب
replaced = انتهى حين حلّ محله طلب آخر لك.
wait-ended-heading = انتهى انتظارك
wait-ended = ما كنت بانتظاره بدأ أو أُغلق، فلم يعد بوسعنا عرضه.
list-ended = انتهت هذه القائمة، ولن تُقدَّم عروض أخرى.
appointment-passed = حلّ وقت هذا الموعد
address-bounced = تعذّر تسليم بريدنا إليك. يُرجى التواصل معنا لتصحيح عنوانك، ومكانك محفوظ.
rewards = المكافآت
count-friends =
    { $count ->
        [zero] لا أصدقاء
        [one] صديق واحد
        [two] صديقان
        [few] { $count } أصدقاء
        [many] { $count } صديقًا
       *[other] { $count } صديق
    }
reward-earned = مكتسبة
leaderboard = الأكثر دعوةً للأصدقاء
leaderboard-anonymous = بلا اسم
leaderboard-empty = لم يدعُ أحد صديقًا بعد.
ask-leaderboard = إظهار اسمي في لوحة الصدارة العامة

draws-heading = القرعات
all-draws = كل قرعات هذه القائمة
draw-made-at-opening = ستُجرى القرعة في { $instant } بين كل من شارك حتى ذلك الحين.
draw-committed-for-window = حُدِّدت بذرة هذه القرعة، وهذه بصمتها. يُرجى الاحتفاظ بنسخة للتحقق لاحقًا.
draw-record-for-entrants = عدد المشاركين قليل، لذا يقتصر تنزيل السجل عليهم بعد تسجيل الدخول.

draw-of-round = { $method }، الجولة { $number }
draw-later-round = كان ذلك في الجولة { $number }، وهي تأتي بعد الجولات السابقة.
draw-on-hold = التسجيل متوقف مؤقتًا. ستُجرى هذه القرعة عندما يحين موعدها ويُستأنف التسجيل.
