### Model-written.

language-name = العربية
comma = { "، " }

instant = { $date } الساعة { $time } { $zone }
brief-instant = { $date } { $time } { $zone }
time-in-zone = { $time } { $zone }
times-are-in = الأوقات بتوقيت { $zone }.
meeting-time = { $days } { $start }–{ $end }
meeting-in-room = { $meeting } في { $room }
day-separator = { "، " }
years =
    { $count ->
        [zero] { $count } سنة
        [one] سنة واحدة
        [two] سنتين
        [few] { $count } سنوات
        [many] { $count } سنة
       *[other] { $count } سنة
    }
days =
    { $count ->
        [zero] { $count } يوم
        [one] يوم واحد
        [two] يومين
        [few] { $count } أيام
        [many] { $count } يومًا
       *[other] { $count } يوم
    }
hours =
    { $count ->
        [zero] { $count } ساعة
        [one] ساعة واحدة
        [two] ساعتين
        [few] { $count } ساعات
        [many] { $count } ساعة
       *[other] { $count } ساعة
    }
minutes =
    { $count ->
        [zero] { $count } دقيقة
        [one] دقيقة واحدة
        [two] دقيقتين
        [few] { $count } دقائق
        [many] { $count } دقيقة
       *[other] { $count } دقيقة
    }
seconds =
    { $count ->
        [zero] { $count } ثانية
        [one] ثانية واحدة
        [two] ثانيتين
        [few] { $count } ثوانٍ
        [many] { $count } ثانية
       *[other] { $count } ثانية
    }

a-seat =
    { $preset ->
        [launch] دعوة
        [restaurant] طاولة
        [clinic] موعد
       *[other] مقعد
    }
offer-heading =
    { $preset ->
        [launch] لديك دعوة
        [restaurant] طاولتك جاهزة
       *[other] تم حجز { a-seat } لك مؤقتًا
    }
party-of =
    { $size ->
        [zero] { $size } شخص
        [one] شخص واحد
        [two] شخصان
        [few] { $size } أشخاص
        [many] { $size } شخصًا
       *[other] { $size } شخص
    }
choice-rank =
    { $rank ->
        [1] الرغبة الأولى
        [2] الرغبة الثانية
        [3] الرغبة الثالثة
        [4] الرغبة الرابعة
        [5] الرغبة الخامسة
       *[other] الرغبة رقم { $rank }
    }
ranked-choice = { choice-rank }: { $choice }
in-line-at = الترتيب { $position } في صف الانتظار
referral-goal =
    { $friends ->
        [zero] بدعوة { $friends } صديق يصبح ترتيبك { $position }.
        [one] بدعوة صديق واحد يصبح ترتيبك { $position }.
        [two] بدعوة صديقين يصبح ترتيبك { $position }.
        [few] بدعوة { $friends } أصدقاء يصبح ترتيبك { $position }.
        [many] بدعوة { $friends } صديقًا يصبح ترتيبك { $position }.
       *[other] بدعوة { $friends } صديق يصبح ترتيبك { $position }.
    }
referral-terms =
    { $places ->
        [zero] مع كل صديق ينضم ويؤكد انضمامه، يتقدم ترتيبك بما يصل إلى { $places } مركز.
        [one] مع كل صديق ينضم ويؤكد انضمامه، يتقدم ترتيبك بما يصل إلى مركز واحد.
        [two] مع كل صديق ينضم ويؤكد انضمامه، يتقدم ترتيبك بما يصل إلى مركزين.
        [few] مع كل صديق ينضم ويؤكد انضمامه، يتقدم ترتيبك بما يصل إلى { $places } مراكز.
        [many] مع كل صديق ينضم ويؤكد انضمامه، يتقدم ترتيبك بما يصل إلى { $places } مركزًا.
       *[other] مع كل صديق ينضم ويؤكد انضمامه، يتقدم ترتيبك بما يصل إلى { $places } مركز.
    }
credits =
    { $count ->
        [zero] { $count } ساعة معتمدة
        [one] ساعة معتمدة واحدة
        [two] ساعتان معتمدتان
        [few] { $count } ساعات معتمدة
        [many] { $count } ساعة معتمدة
       *[other] { $count } ساعة معتمدة
    }
yes = نعم
no = لا

want-ticket-class = فئة التذكرة
want-seat-category = فئة المقعد
want-seating-area = منطقة الجلوس
want-appointment-type = نوع الموعد
want-term = الفصل الدراسي
want-program = البرنامج
want-grade = الصف الدراسي
want-day = الأيام
want-time-of-day = فترات اليوم
want-date = التاريخ
want-accessible = دخول بلا درج
not-accessible = غير مهيأ لذوي الإعاقة
without-feature = باستثناء { $feature }
grade-named = الصف { $grade }
morning = الصباح
afternoon = بعد الظهر
evening = المساء

stock-consent = أرغب أيضًا في تلقي أخبار الإطلاق بالبريد الإلكتروني.
stock-sibling = من إخوة أحد التلاميذ
stock-staff-child = من أبناء العاملين
stock-legacy = من أبناء التلاميذ السابقين

see-your-schedule = عرض جدولك
see-your-status = عرض حالة طلبك
confirm-my-place = تأكيد مكاني
get-started = لنبدأ
sign-in = تسجيل الدخول
for-applicant = بخصوص { $applicant }
mail-see-your-place = عرض مكانك
mail-see-your-table = عرض طاولتك
mail-accept-or-decline = القبول أو الرفض
mail-see-term = عرض صفحة الفصل الدراسي
mail-link-label = { $label }:
mail-status-page = صفحة حالة طلبك، ومنها يمكنك المغادرة أيضًا. يُرجى عدم مشاركة هذا الرابط:
mail-share = { $pitch } رابط المشاركة:
mail-not-interested = لا رغبة لديك؟ يمكنك إفساح المجال لمن يليك:
mail-unsubscribe = إلغاء الاشتراك في التحديثات
mail-why-confirm = إن لم يكن الطلب منك، يكفي تجاهل هذه الرسالة ولن تتم إضافتك.
mail-why-link = أُدخل بريدك الإلكتروني في صفحتنا أو أدخله أحد موظفينا. إن لم تتوقع ذلك، فلا يلزمك فعل شيء.
mail-why-sign-in = أدخل أحدهم بريدك الإلكتروني في صفحة تسجيل الدخول لدينا. إن لم يكن ذلك منك، يُرجى تجاهل هذه الرسالة.
mail-why-withdrawn = وصلتك هذه الرسالة لأن اسمك كان في كشف الطلبة في { $list }.
mail-why-removed = وصلتك هذه الرسالة لأنه كان لك مكان في قائمة { $list }.
mail-why-schedule = وصلتك هذه الرسالة بناءً على طلبك، وفيها جدولك كما كان وقت إرسالها.
mail-why = وصلتك هذه الرسالة لأنك في قائمة { $list }.
your-booking = حجزك
mail-schedule-empty = لم يتم تسجيلك في أي شعبة بعد.
mail-schedule-sections =
    { $sections ->
        [zero] تم تسجيلك في { $sections } شعبة.
        [one] تم تسجيلك في شعبة واحدة.
        [two] تم تسجيلك في شعبتين.
        [few] تم تسجيلك في { $sections } شعب.
        [many] تم تسجيلك في { $sections } شعبة.
       *[other] تم تسجيلك في { $sections } شعبة.
    }
mail-schedule-credits =
    { $sections ->
        [zero] تم تسجيلك في { $sections } شعبة ({ $credits }).
        [one] تم تسجيلك في شعبة واحدة ({ $credits }).
        [two] تم تسجيلك في شعبتين ({ $credits }).
        [few] تم تسجيلك في { $sections } شعب ({ $credits }).
        [many] تم تسجيلك في { $sections } شعبة ({ $credits }).
       *[other] تم تسجيلك في { $sections } شعبة ({ $credits }).
    }
mail-schedule-position = { in-line-at }: { $section }
mail-schedule-waiting = في صف الانتظار: { $section }
mail-schedule-offered = معروضة عليك: { $section }
text-opt-out = للإيقاف يرجى إرسال STOP

moved-from =
    الآن: { $now }
    سابقًا: { $was }
not-yet-set = غير محدد

table-numbered = الطاولة { $number }
referrals-are-counted = يُحسب لك كل صديق ينضم عبر رابطك.
waiting-with-booking = حجزك قائم، وسنراسلك إن توفر ما يناسبك أكثر.
booking-stands = حجزك الحالي ما زال قائمًا.
mail-no-second-entry = التسجيل مرة أخرى لا يُنشئ طلبًا ثانيًا. لطلب شيء آخر، يُرجى تعديل هذا الطلب أو التخلي عنه أولًا.
reply-yes = نعم
reply-no = لا
privacy-policy = سياسة الخصوصية

offer-replaces-booking = إن قبلت تخلّيت عن حجزك الحالي، وإلا بقي قائمًا.
booking-replaced = يحلّ هذا محلّ حجزك السابق.
