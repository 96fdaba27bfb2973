"""Short articles and the walls in front of them. All of it is fiction."""

from typing import NamedTuple


class Site(NamedTuple):
    title: str
    teaser: str
    article: list[str]
    consent: str
    bot_check: str
    pitch: str


# A wall's first line is its title.
SITES = {
    "en": Site(
        "Harbour ferry returns after winter repairs",
        "The Marlby ferry will cross the harbour again from Monday, with a new engine and a wider deck.",
        [
            "Marlby gets its ferry back on Monday, four months after its engine failed in a storm.",
            "The council paid for a new engine and had the deck widened to take thirty bicycles.",
            "Fares stay as they were, and the first crossing leaves the north quay at six.",
        ],
        "Your privacy choices\nWe and 87 vendors keep identifiers in your browser to tailor ads, count "
        "visits and develop products.\nSome rely on legitimate interest. You may object under "
        "Preferences, and change your mind later.",
        "One moment\nWe are checking that your connection is secure and that you are human.\n"
        "Turn on JavaScript and reload if nothing happens.",
        "The rest is for members.\nGet unlimited access to our journalism for £2 a week, and cancel whenever "
        "you like.\nAlready have an account? Sign in.",
    ),
    "de": Site(
        "Stadtrat beschließt neue Brücke über die Aule",
        "Nach langem Streit hat der Stadtrat von Tannfeld den Bau einer Brücke für Radfahrer beschlossen.",
        [
            "Tannfeld bekommt eine Brücke über die Aule, wie der Stadtrat am Dienstag entschied.",
            "Der Bau soll im Frühjahr beginnen und vier Millionen Euro kosten.",
            "Radfahrer sparen durch die Brücke einen Umweg von drei Kilometern.",
        ],
        "Willkommen\nMit Ihrer Einwilligung verarbeiten wir und unsere Partner Gerätedaten für Werbung und "
        "Reichweitenmessung.\nEinzelheiten stehen in der Datenschutzerklärung. "
        "Ein Widerruf ist jederzeit möglich.",
        "Zugriff geprüft\nVon Ihrer Adresse kamen ungewöhnlich viele Anfragen.\nBitte lösen Sie die Aufgabe, "
        "um zu zeigen, dass Sie kein Roboter sind.",
        "Jetzt weiterlesen mit dem Digitalabo.\nTesten Sie alle Inhalte einen Monat lang für einen Euro, "
        "danach monatlich kündbar.\nSie sind schon Abonnent? Hier anmelden.",
    ),
    "fr": Site(
        "Les vendanges commencent tôt à Valombre",
        "La chaleur a fait mûrir le raisin trois semaines en avance, et les vignerons cherchent des bras.",
        [
            "Les vignerons de Valombre ont commencé les vendanges lundi, un record pour le village.",
            "Le raisin, mûri par la chaleur, est très sucré mais peu abondant.",
            "La coopérative cherche encore quarante saisonniers pour finir les vendanges.",
        ],
        "Vos données\nNous déposons des traceurs afin de mesurer l'audience et de proposer des publicités "
        "ciblées.\nVous pouvez accepter, refuser ou paramétrer vos choix à tout moment.",
        "Vérification\nVotre navigateur doit être vérifié avant d'accéder au site.\nFaites glisser la pièce "
        "pour compléter l'image.",
        "Il vous reste 85 % de cet article à lire.\nAbonnez-vous sans engagement et profitez de tous nos "
        "contenus sur ordinateur et mobile.\nDéjà abonné ? Connectez-vous.",
    ),
    "ru": Site(
        "В Зареченске открыли новую библиотеку",
        "Библиотека на сорок тысяч книг заняла здание старого вокзала и будет работать без выходных.",
        [
            "В здании старого вокзала Зареченска в субботу открылась городская библиотека.",
            "Ремонт вокзала длился два года, а книги собирали сами жители.",
            "Детский зал библиотеки устроили в бывшем буфете.",
        ],
        "Настройки\nМы используем файлы cookie и собираем сведения об устройстве для показа рекламы.\n"
        "Нажимая кнопку, вы соглашаетесь с политикой обработки персональных данных.",
        "Проверка\nЗапросы с вашего адреса похожи на автоматические.\nВведите символы с картинки, чтобы "
        "продолжить.",
        "Полный текст доступен только подписчикам.\nОформите подписку за 199 рублей в месяц и читайте "
        "материалы без рекламы.\nУже есть аккаунт? Войдите.",
    ),
    "ja": Site(
        "青葉村で桜の苗木を植樹",
        "青葉村の小学生が、台風で倒れた桜並木を再生するため苗木二百本を川沿いに植えた。",
        [
            "青葉村の川沿いで十日、小学生が桜の苗木二百本を植えた。",
            "桜並木は昨年の台風で半分が倒れ、村が再生の寄付を募っていた。",
            "苗木が花をつけるのは五年後の見込みだという。",
        ],
        "プライバシー設定\n当サイトは広告配信と利用状況の分析のためにクッキーを使用します。\n"
        "同意する場合はボタンを押してください。設定は後から変更できます。",
        "確認中\n接続の安全性を確認しています。\nロボットではないことを証明するため、画像を選択してください。",
        "この記事は有料会員限定です。\n月額九百八十円で全記事が読み放題、初月は無料で解約も自由です。\n"
        "登録済みの方はログインしてください。",
    ),
    "zh": Site(
        "云溪镇建成首座太阳能电站",
        "云溪镇的太阳能电站昨天并网发电，可以满足三千户居民的用电需求。",
        [
            "云溪镇首座太阳能电站昨天正式并网发电。",
            "电站建在废弃的采石场上，可供三千户居民用电。",
            "镇政府计划明年在学校屋顶加装太阳能板。",
        ],
        "隐私提示\n我们和合作伙伴会收集设备信息，用于个性化广告和访问统计。\n点击同意即表示您接受隐私政策，您可以随时撤回授权。",
        "安全验证\n系统检测到异常访问。\n请拖动滑块完成拼图，验证通过后将自动跳转。",
        "本文为付费内容。\n订阅会员每月只需二十元，即可畅读全部深度报道。\n已有账号请直接登录。",
    ),
    "ko": Site(
        "한솔시, 야간 버스 노선 신설",
        "한솔시가 다음 달부터 기차역과 대학가를 잇는 야간 버스를 새벽 세 시까지 운행한다.",
        [
            "한솔시가 다음 달부터 야간 버스 노선을 신설한다고 밝혔다.",
            "버스는 기차역과 대학가를 새벽 세 시까지 오간다.",
            "야간 버스 요금은 낮과 같다.",
        ],
        "개인정보 안내\n당사는 맞춤형 광고와 방문 분석을 위해 쿠키를 사용합니다.\n"
        "동의 여부는 설정에서 언제든지 변경할 수 있습니다.",
        "보안 확인\n비정상적인 접근이 감지되었습니다.\n계속하려면 아래 문자를 입력해 주세요.",
        "이 기사는 유료 회원 전용입니다.\n지금 구독하고 모든 프리미엄 콘텐츠를 무제한으로 이용하세요.\n"
        "이미 회원이라면 로그인하세요.",
    ),
}
