### Model-written.

tabs = التسجيل
tab-courses = المقررات
tab-cart = السلة
tab-schedule = الجدول
find-courses = البحث عن مقررات
find-more-courses = البحث عن مقررات أخرى
your-schedule = جدولك
nothing-was-changed = لم يتغير شيء
front-page = يمكنك البحث عن مقرراتك وتجهيز سلتك الآن، ثم التسجيل بنقرة واحدة حين يبدأ تسجيلك.
registration-closed = التسجيل مغلق. تبقى مقرراتك وأماكنك في صفوف الانتظار كما هي.
registration-unset = لم يبدأ التسجيل بعد، ولم يحدد مكتب التسجيل موعدًا له. يمكنك البحث عن المقررات وتجهيز سلتك الآن.
your-registration-unset = لم يبدأ تسجيلك بعد، ولم يحدد لك مكتب التسجيل موعدًا. يمكنك تجهيز سلتك الآن.
registration-opens = يبدأ تسجيلك
countdown = بعد { $clock }
countdown-with-days = بعد { $days } و{ $clock }
registration-open = التسجيل متاح لك الآن
counts-may-be-old = قد تتأخر أعداد المقاعد بضع ثوانٍ عن الواقع. أما النتيجة التي تظهر لك عند التسجيل فدقيقة.

sign-in-by-mail = يُرجى إدخال بريدك المعتمد لدى مكتب التسجيل، وسنرسل إليه رابطًا. لا توجد كلمة مرور.
email-me-a-link = إرسال رابط إلى بريدي
sign-in-link-sent = إن كان هذا البريد في كشف الطلبة، فرابط تسجيل الدخول في طريقه إليه.
sign-in-link-terms = يعمل الرابط مرة واحدة خلال نصف ساعة. ولا نرسل أكثر من ثلاثة روابط في هذه المدة، فيُرجى البحث عن رسالة سابقة أيضًا، وتفقد مجلد البريد غير المرغوب فيه.
open-demo-mailbox = فتح صندوق البريد التجريبي
use-another-address = استخدام بريد آخر
finish-signing-in = إتمام تسجيل الدخول
signing-in-as = سيتم تسجيل دخولك باسم { $who }. وتستمر جلستك على هذا الجهاز سبعة أيام، أو حتى تسجيل الخروج.
sign-in-link-lapsed-heading = انتهت صلاحية هذا الرابط
sign-in-link-lapsed = يعمل رابط تسجيل الدخول لمدة نصف ساعة، وبشرط نسخه كاملًا.
sign-in-link-used-heading = سبق استخدام هذا الرابط
sign-in-link-used = يعمل رابط تسجيل الدخول مرة واحدة فقط.
sign-in-link-outdated-heading = لم يعد هذا الرابط يعمل
sign-in-link-outdated = سجّلت الدخول أو الخروج بعد إرساله.
still-signed-in = ما زالت جلستك مفتوحة على هذا الجهاز.
go-on = متابعة
get-a-new-link = طلب رابط جديد
shared-address-heading = تعذر تحديد هويتك
shared-address = هذا البريد مسجَّل في كشف الطلبة لأكثر من طالب، لذا لا يتيح الدخول لأي منهم.
shared-address-remedy = يُرجى مراجعة مكتب التسجيل لتخصيص بريد مستقل لكل منكم.
use-university-account = يُرجى استخدام حسابك الجامعي.
stay-signed-in = تستمر جلستك على هذا الجهاز سبعة أيام، فيمكنك الدخول قبل بدء التسجيل بوقت كافٍ.
continue-to-sign-in = متابعة تسجيل الدخول
try-again = إعادة المحاولة
sign-in-lapsed-heading = يُرجى البدء من جديد
sign-in-lapsed = استغرقت محاولة الدخول هذه وقتًا طويلًا، أو سبق استخدامها، أو بدأت في متصفح آخر.
allow-cookies = إن تكرر ذلك، يُرجى السماح بملفات تعريف الارتباط لهذا الموقع.
sign-in-declined-heading = لم يتم تسجيل دخولك
sign-in-declined = أُلغي تسجيل الدخول، أو لم تسمح به جامعتك.
sign-in-unavailable-heading = تعذر الاتصال بنظام الدخول في جامعتك
sign-in-unavailable = مقرراتك وأماكنك في صفوف الانتظار محفوظة. يُرجى إعادة المحاولة بعد دقيقة.
not-asked-heading = لم تسأل جامعتك عن هويتك
not-asked = ما زالت لديها جلسة سابقة مفتوحة في هذا المتصفح، وقد تكون لشخص آخر.
not-asked-remedy = يُرجى تسجيل الخروج من حسابك الجامعي، أو استخدام نافذة تصفح خاص، ثم إعادة المحاولة.
sign-in-refused-heading = تعذر التحقق من هويتك
sign-in-refused = إن تكرر ذلك، يُرجى إبلاغ الدعم الفني بما يلي: { $fault }.
not-on-roster-heading = اسمك ليس في كشف الطلبة
not-on-roster = سجّلت الدخول بالحساب { $account }، لكنه غير مدرج في كشف الطلبة في { $list }.
not-on-roster-remedy = إن كان يُفترض وجوده فيه، يُرجى مراجعة مكتب التسجيل لإضافته.
use-another-account = استخدام حساب آخر
sign-out-everywhere = الخروج من كل الأجهزة
signed-out-heading = تم تسجيل الخروج
signed-out-everywhere = تم تسجيل خروجك من كل الأجهزة.
signed-out-already = سبق تسجيل خروجك من هذا الجهاز. للخروج من الأجهزة الأخرى، يلزم تسجيل الدخول أولًا.
signed-out-here = تم تسجيل خروجك من هذا الجهاز.
signed-out-unrecorded = تم الخروج من هذا المتصفح، لكن تعذر علينا حفظ ذلك الآن، لذا ما زالت أي نسخة من جلستك تعمل. لإنهائها جميعًا، يُرجى تسجيل الدخول لاحقًا واختيار «{ sign-out-everywhere }».
courses-stay = تبقى مقرراتك وأماكنك في صفوف الانتظار كما هي.
sign-out-at-university = إن كان الحاسوب مشتركًا، يُرجى تسجيل الخروج من حسابك الجامعي أيضًا، لأن مواقع أخرى تستخدمه.
sign-out-there-too = الخروج منه أيضًا
sign-in-again = تسجيل الدخول مجددًا

search-label = المقرر أو عنوانه أو مدرّسه
search = بحث
filters = الأيام والأوقات والمقاعد الشاغرة
only-these-days = في هذه الأيام فقط
not-before = لا تبدأ قبل
done-by = لا تنتهي بعد
any-time = أي وقت
only-with-seats = الشعب التي فيها مقاعد فقط
sections-found =
    { $count ->
        [0] لم نعثر على أي شعبة
        [one] شعبة واحدة
        [two] شعبتان
        [few] { $count } شعب
        [many] { $count } شعبة
       *[other] { $count } شعبة
    }
sections-found-and-more =
    { $count ->
        [zero] أكثر من { $count } شعبة
        [one] أكثر من شعبة واحدة
        [two] أكثر من شعبتين
        [few] أكثر من { $count } شعب
        [many] أكثر من { $count } شعبة
       *[other] أكثر من { $count } شعبة
    }
catalog-empty-heading = دليل المقررات غير جاهز بعد
catalog-empty = ستظهر المقررات هنا بعد أن يضيفها مكتب التسجيل.
nothing-matches = لا نتائج مطابقة
try-fewer-words = يمكنك البحث بكلمات أقل.
try-fewer-words-or-times = يمكنك البحث بكلمات أقل، أو بأيام وأوقات أخرى.
show-every-course = عرض كل المقررات
more-results = مزيد من النتائج
previous-page = السابق
next-page = التالي
search-busy = لدينا ضغط كبير. نعيد المحاولة…
add = إضافة

section-named = الشعبة { $name }
no-set-time = بلا وقت محدد
dates-between = من { $from } إلى { $until }
dates-from = من { $from }
dates-until = حتى { $until }
credits-between =
    { $most ->
        [zero] من { $least } إلى { $most } ساعة معتمدة
        [one] من { $least } إلى { $most } ساعة معتمدة
        [two] من { $least } إلى { $most } ساعة معتمدة
        [few] من { $least } إلى { $most } ساعات معتمدة
        [many] من { $least } إلى { $most } ساعة معتمدة
       *[other] من { $least } إلى { $most } ساعة معتمدة
    }
section-cancelled = ملغاة
section-open = مفتوحة
section-full = مكتملة
section-reserved = المقاعد المخصصة: { $count }
section-with-line = { $seats }، و{ $waiting } في الانتظار
about-this-section = عن هذه الشعبة
other-sections = شعب أخرى
enroll-or-add = التسجيل أو الإضافة إلى السلة
fact-seats = المقاعد
seats-taken = المشغول { $taken } من { $capacity }
fact-line = صف الانتظار
nobody-waiting = لا أحد في الانتظار
fact-reserved = المقاعد المخصصة
reserved-left = بقي { $left } من { $seats } لفئة { $group }
reserved-left-until = بقي { $left } من { $seats } لفئة { $group }، حتى { $instant }
fact-prerequisites = المتطلبات السابقة
fact-corequisites = المتطلبات المتزامنة
fact-bundle = تتطلب أيضًا
a-section-of = شعبة { $component }
fact-cross-listed = مدرجة أيضًا باسم
fact-restricted = مقتصرة على
fact-permission = الإذن
permission-needed = مطلوب قبل التسجيل
fact-add-by = آخر موعد للإضافة
fact-drop-by = آخر موعد للحذف
fact-code = الرمز

refused-title = تم الرفض: { $section }
with-which-section = مع أي شعبة { $component }؟
with-which-main-section = مع أي شعبة رئيسية؟
none = لا شيء
credits-label = الساعات المعتمدة، من { $least } إلى { $most }
change-credits = تعديل الساعات
see-schedule = عرض الجدول
drop = حذف
leave = مغادرة
swap-it-for = هل تريد هذه الشعبة بدلًا من { $section }؟
or-decide-later = أو تأجيل القرار
wait-if-full = الانتظار إن كانت مكتملة
wait-if-full-hint = نضيفك إلى صف الانتظار، ويصبح المقعد لك حين يأتي دورك.
backup-label = شعبة بديلة في سلتك
add-to-cart = إضافة إلى السلة
update-cart = تحديث السلة
enroll-now = التسجيل الآن
swap-for-something = تسجيلها بدل شعبة لديك
give-up-label = التخلي عن
give-up-hint = تبقى لك حتى اللحظة التي يصبح فيها المقعد الجديد لك.
swap = تبديل
swap-if-i-get-in = التبديل إن توفر لي مقعد
standing-in-line = ترتيبك { $position } في صف الانتظار
standing-draw = أنت في انتظار القرعة
standing-enrolled = تم تسجيلك
standing-offered = هناك مقعد معروض عليك

your-cart = سلتك
change = تعديل
remove = إزالة
backup-is = البديلة: { $section }
for-credits = العبء: { $credits }
cart-empty-heading = لا شيء هنا بعد
cart-empty = يمكنك إضافة الشعب قبل بدء تسجيلك. نتحقق من التعارضات والمتطلبات السابقة، ثم يتم تسجيلك فيها كلها بنقرة واحدة.
rank-your-cart = ترتيب سلتك
if-refused = إن رُفضت إحدى الشعب
enroll-in-the-rest = تسجيلي في البقية
all-or-nothing = الكل أو لا شيء: عدم إجراء أي تغيير
submit-cart = إرسال السلة
cart-holds-no-seats = السلة لا تحجز مقاعد. تعتمد هذه الفحوص على أعداد قد تتأخر بضع ثوانٍ عن الواقع، أما النتيجة التي تظهر لك عند الإرسال فدقيقة.
cart-not-yet = ليس بعد
cart-done = تم كل شيء
cart-partly-done = تم جزء من الطلب، والباقي ما زال في سلتك.
cart-was-empty = كانت سلتك فارغة أصلًا
would-be-refused = ستُرفض
would-enroll = جاهزة
would-wait = مكتملة: سنضيفك إلى صف الانتظار
would-wait-at = مكتملة: سيكون ترتيبك { $position } في صف الانتظار
would-get-backup = سيتم تسجيلك في شعبتك البديلة { $section }
would-get-backup-and-wait = سيتم تسجيلك في شعبتك البديلة { $section }، ونضيفك إلى صف الانتظار للتبديل
would-get-backup-and-wait-at = سيتم تسجيلك في شعبتك البديلة { $section }، ويكون ترتيبك { $position } في صف الانتظار للتبديل
would-be-passed-over = { $outcome }، لكن سيتم تخطي دورك عند توفر مقعد
not-enrolled = لم يتم التسجيل
enrolled = تم التسجيل
you-wait = أنت في صف الانتظار
got-backup = تم تسجيلك في شعبتك البديلة { $section }
got-backup-and-wait = تم تسجيلك في شعبتك البديلة { $section }، وأنت في صف الانتظار للتبديل
got-backup-and-wait-at = تم تسجيلك في شعبتك البديلة { $section }، وترتيبك { $position } في صف الانتظار للتبديل
will-be-passed-over = { $outcome }، لكن سيتم تخطي دورك عند توفر مقعد

credits-of-limit = { $taken } من أصل { $limit }
you-have-a-hold = لديك إيقاف تسجيل: { $holds }.
hold-effect = لا يمكنك التسجيل حتى يُرفع الإيقاف.
seat-held-heading = تم حجز مقعد لك مؤقتًا
seat-held-until = المقعد محجوز حتى { $instant }.
your-places-in-line = أماكنك في صفوف الانتظار
passed-over = مكانك محفوظ، لكن يتم تخطي دورك حاليًا.
keep-until-swapped = يبقى مقعدك في { $section } إلى أن يصبح هذا المقعد لك.
leave-the-line = مغادرة صف الانتظار
your-week = أسبوعك
timetable-label = جدول مواعيد الشعب المذكورة أدناه
no-courses-heading = لا مقررات بعد
no-courses = ستظهر مقرراتك المسجَّلة هنا في جدول أسبوعي.
taken-for = العبء المسجَّل: { $credits }
add-to-calendar = إضافة إلى التقويم
email-my-schedule = إرسال جدولي بالبريد
schedule-mailed = جدولك في طريقه إلى { $address }.
news-left = غادرت { $section }.
news-in-line = ترتيبك { $position } في صف انتظار { $section }.
news-draw = أنت في انتظار قرعة { $section }.
news-enrolled = تم تسجيلك في { $section }.
line-paused = صف الانتظار متوقف مؤقتًا. مكانك محفوظ.
line-by-hand = يوزع مكتب التسجيل هذه المقاعد يدويًا.
line-reserved = المقاعد الشاغرة مخصصة لطلبة آخرين. مكانك محفوظ لأول مقعد غير مخصص يتوفر.
line-does-not-fit = تتوفر مقاعد في بعض هذه الشعب، لكن ليس فيها كلها بعد.
line-with-group = سيكون لك مقعد حين يتوفر مقعد لكل فرد في مجموعتك.
line-too-late = بدأت هذه الشعبة بالفعل.
line-saving-up = نحتفظ بالمقاعد الشاغرة لمن يسبقك في الدور.
line-no-match = لم يتوفر بعد مقعد في أي شعبة يمكنك تسجيلها.
line-better-choice = لديك مقعد في شعبة أعلى في ترتيب رغباتك.
line-full = سنراسلك بالبريد فور حصولك على مقعد.

leave-line-question = مغادرة صف انتظار { $section }؟
leave-line-effect = ترتيبك { $position }. إن انضممت مجددًا، فسيكون مكانك في آخر الصف.
leave-draw-effect = ستنتهي بذلك مشاركتك في قرعتها.
drop-question = حذف { $section }؟
drop-effect =
    { $waiting ->
        [0] سيصبح مقعدك متاحًا لأي شخص.
        [one] في صف الانتظار طالب واحد، لذا سيُشغل مقعدك فورًا.
        [two] في صف الانتظار طالبان، لذا سيُشغل مقعدك فورًا.
        [few] في صف الانتظار { $waiting } طلاب، لذا سيُشغل مقعدك فورًا.
        [many] في صف الانتظار { $waiting } طالبًا، لذا سيُشغل مقعدك فورًا.
       *[other] في صف الانتظار { $waiting } طالب، لذا سيُشغل مقعدك فورًا.
    }
cannot-drop = لا يمكن حذفها
keep-it = الاحتفاظ بها

draft-heading = جولات الاختيار
draft-rank-by = تُوزَّع المقاعد عبر جولات الاختيار. يُرجى ترتيب سلتك في موعد أقصاه { $instant }.
draft-rank = تُوزَّع المقاعد عبر جولات الاختيار. يُرجى ترتيب سلتك قبل إغلاق باب المشاركة.
draft-ranking-closed = انتهت فترة الترتيب، ولم تعد تغييرات السلة تُحتسب. إن كانت فيها شعب حينها فسنرسل إليك النتيجة بالبريد.
draft-made = أُجريت جولات الاختيار يوم { $instant }.
draft-closes = يُغلق باب المشاركة في جولات الاختيار يوم { $instant }.
draft-open = باب المشاركة في جولات الاختيار مفتوح.
draft-closed = أُغلق باب المشاركة، ولم تُجرَ جولات الاختيار بعد.
draft-running = تُجرى جولات الاختيار الآن.
draft-your-tier = أنت في الفئة { $tier } من { $tiers }.
draft-your-number = رقمك في القرعة { $number }
draft-on-offer = معروضة عليك
draft-nothing-won = لم تسفر جولات الاختيار عن مقعد لك ولا عن مكان في صف انتظار.
draft-rest-in-cart-html = ما لم تسمح القواعد بجمعه مع هذه الشعب ما زال في <a href="cart">سلتك</a>.
draft-absent-heading = لم تشملك جولات الاختيار
draft-absent = كانت سلتك فارغة عند انتهاء فترة الترتيب. يمكنك التسجيل في ما تبقى.
draft-how = يُرجى وضع الأهم لك في الأعلى. كلما جاء دورك، كانت لك أعلى شعبة فيها مقعد وتناسب جدولك. ونضيفك إلى صف انتظار كل شعبة كانت مكتملة. لا أفضلية للترتيب المبكر.
draft-frozen = اعتُمدت سلتك كما كانت عند الإغلاق. ولا تُحتسب التعديلات اللاحقة في جولات الاختيار.
draft-doubt = إن حصلت على كل ما فوقها، فسيتم تخطي هذه الشعبة
move-up = نقل لأعلى
move-down = نقل لأسفل
draft-empty-heading = لا شيء للترتيب بعد
draft-empty = يُرجى إضافة الشعب المرغوبة إلى سلتك، مع بضع شعب احتياطية.
draft-saved = يُحفظ ترتيب سلتك أولًا بأول.
draft-pseudonym-html = اسمك المستعار في السجل العلني <code>{ $pseudonym }</code>.
check-the-draft = كيفية التحقق من جولات الاختيار

busy-unknown = لا نعرف بعد إن كان الطلب قد نُفّذ. إعادة المحاولة تكشف ذلك، ولن تنفّذه مرتين أبدًا.
busy-unchanged = لم يتغير شيء بعد. إعادة المحاولة آمنة، ولن تنفّذ الطلب مرتين أبدًا.
busy-not-shown = تعذر عرض هذه الصفحة الآن.
busy-retrying = يُرجى إبقاء هذه الصفحة مفتوحة. سنعيد المحاولة نيابةً عنك بعد نحو { $wait }.
try-again-now = إعادة المحاولة الآن

enter-cart = تقديم سلتي
enter-cart-why = عند تقديم سلتك الآن لن تكون هناك حاجة للاتصال وقت بدء التسجيل. تُعالَج السلال المقدَّمة أولًا، بترتيب تحدده القرعة. لا أفضلية للتقديم المبكر.
cart-not-entered = لم تُقدَّم سلتك بعد
cart-entered = سلتك مقدَّمة
cart-entered-for = ستدخل جولات الاختيار بحالتها في { $instant }، وسنرسل إليك النتيجة بالبريد الإلكتروني. يمكن تعديلها حتى ذلك الحين.
cart-entered-delayed = أجّل مكتب التسجيل بدء التسجيل. عند استئنافه ستُعالَج السلال المقدَّمة أولًا، وسنرسل إليك النتيجة بالبريد الإلكتروني.
withdraw-cart = سحب سلتي
opening-under-way = يجري الآن توزيع مقاعد السلال المقدَّمة. ستظهر نتيجتك في هذه الصفحة بعد لحظات.
see-draft-result = عرض نتيجتك في جولات الاختيار وسببها
draft-wish-won = حصلت على مقعد
draft-wish-missed = لم تحصل على مقعد
miss-full = نفدت كل المقاعد المتاحة لك قبل أن يحين دورك.
miss-full-and-queued = نفدت كل المقاعد المتاحة لك قبل أن يحين دورك، فأضفناك إلى صف الانتظار.
miss-full-and-no-line = نفدت كل المقاعد المتاحة لك قبل أن يحين دورك. لم نضفك إلى صف الانتظار بسبب صفوف انتظارك الأخرى أو الشعب التي حصلت عليها.
miss-rival = كنت قد حصلت على { $other }، وهي أعلى في ترتيبك.
miss-clash = يتعارض موعدها مع { $other }، وهي أعلى في ترتيبك وقد حصلت عليها.
miss-companion = يجب أن تُدرس مع شعبة لم تحصل عليها.
miss-credits = كانت ستتجاوز حد ساعاتك المعتمدة مع ما حصلت عليه من الشعب الأعلى ترتيبًا.
miss-backup = حصلت على الشعبة البديلة { $backup }.
mail-draft-number = رقمك في القرعة { $number }.
mail-draft-miss = لم تحصل على { $section }. { $why }
in-turn-heading = أنت في قائمة الانتظار
in-turn = وصلنا طلبك وسيحتفظ بدوره. لن تضرك إعادة تحميل الصفحة أو انقطاع الاتصال.
in-turn-ahead = الطلبات التي تسبق طلبك: نحو { $count }
in-turn-waiting = سيظهر الرد هنا فور جاهزيته.
check-now = تحقّق الآن
