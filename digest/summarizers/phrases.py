"""The wording that gives a flaw away: lower-case patterns, parted by semicolons and line ends."""

PROMPTS = r"""
    read (?:more|also|next|on|the (?:full|rest|original)); (?:continue|keep) reading; see (?:also|more)
    also read
    (?:related|more|watch|read|listen|see|video|tags?|update[ds]?|published|posted|correction)(?= ?:)
    (?:sources?|quelle|fuente|fonte|nguồn)(?= ?:); related (?:articles?|stories|posts?)
    (?:click|tap) (?:here|on|the|to); subscribe; sign up; log in; scroll down; learn more
    share (?:this|on|it|your); follow (?:us|me|our|@\w+); like us; join (?:us|our); support (?:us|our)
    (?:last )?updated (?:on |at )?\w* ?\d+; (?:published|posted) (?:by|(?:on |at )?\w* ?\d+); filed under
    editor['’]s note; (?:disclaimer|disclosure|advertisement|sponsored)(?= ?(?::|\.?$))
    donate (?:now|today); thanks? (?:you )?for (?:reading|visiting)
    please (?:share|subscribe|enable|consider|support|log|sign|click); if you (?:enjoyed|liked?) this
    enlarge this image; (?:story|article) continues; media playback; check out; find out more; contact us
    let us know; leave a (?:comment|reply); for more (?:info\w*|on|news)
    this (?:article|story|post|piece) (?:was|has been|(?:first |originally )?appear\w+|(?:may )?contains?)
    lesen sie; (?:lies|siehe) auch; auch (?:lesen|interessant); mehr (?:zum thema|dazu|lesen); weiterlesen
    folgen sie; abonnieren sie; klicken sie; melden sie sich; hier (?:geht|finde|lesen|klicken|gibt)\w*
    (?:[àa] )?(?:lire|voir) (?:aussi|également|la suite); abonnez-vous; inscrivez-vous; suivez; cliquez
    partagez; retrouvez; (?:lee|leer|lea) (?:también|más); te puede interesar; suscríbete; síguenos
    haz clic; (?:leia|veja|saiba) (?:também|mais); clique; siga-nos; leggi (?:anche|tutto); iscriviti
    seguici; clicca; lees (?:ook|meer|verder); volg ons; meld je aan; читайте; читать далее; подписывайтесь
    подпишитесь; прочетете; вижте; xem thêm; اقرأ (?:أيضا|أيضاً|المزيد); تابعونا; (?:यह|ये) भी पढ़ें
    点击; 相关阅读; 责任编辑; 原标题; 扫码; 関連記事; 続きを読む; あわせて読みたい
"""

PROMPTS_WITHIN = r"""
    all rights reserved; appeared first on; click here; \sour (?:free |daily |weekly )?newsletter
    site uses cookies; enable javascript; your browser does not; (?:to|in) your inbox; affiliate links?
    earn an? (?:small )?commission; contributed (?:to this (?:report|story|article)|reporting); \(pictured
    file photo; /getty images; https?://; \((?:left|right|above|below|l|r)\)
    , (?:left|right), (?:and|with|speaks|talks)\b; ©
    (?:we use|wir (?:nutz|verwend)en|nutzen wir|verwenden wir|nous utilisons|utilizamos).{0,60}cookies
    \d min read; unser(?:en|em)? newsletter; notre newsletter; alle rechte vorbehalten; tous droits réservés
"""

CREDITS = r"""
    (?:photo(?:graph)?|image|picture)(?: credit| caption| source| by)?; credit; caption; illustration
    pictured; reporting by; foto; bild; crédit; imagen; beeld; фото; снимка; ảnh; الصورة; फोटो
    写真; 图片
"""

BYLINES = r"""
    by; (?:written|words|story|reporting|additional reporting|edited|editing|photos?|images?) by; author
    von; autor; par; por; di; door; автор
"""

POINTERS = {
    "en": r"""
        he; she; they; him; his; her; their; its; these; those; such; both; neither; that; but; and; or; so
        yet; at the time(?=,)
        this(?! (?:week|month|year|morning|summer|winter|spring|autumn|fall|season|article|post|guide)\b)
        it(?!(?:['’]s| is| was) (?:\w+ ){1,2}(?:to|that)\b); however; also; instead; meanwhile; still; then
        thus; therefore; moreover; furthermore; nevertheless; nonetheless; besides; otherwise; likewise
        similarly; plus; additionally; consequently; in addition(?! to); as a result(?! of)
        for (?:example|instance); in fact; even so; on the other hand; in other words; (?:by|in) contrast
        the latter; the former(?=,); others; another
        (?:after|before|despite|since|because of|with|for|in|at|by) (?:that|this|these|those|then); which
        indeed; (?:all|some|most|many|one|none|each) (?:of )?(?:them|these|those|this|that)
        the (?:two|pair); as such; on the flip side; at the same time
        (?:yes|no|again|next|finally|second|third|later|here)(?=,)
    """,
    "de": r"""
        er; sie; ihre?[mnrs]?; seine?[mnrs]?; diese?[mnrs]?; aber; doch; und; denn; auch; außerdem; zudem
        dennoch; da(?:bei|für|mit|von|zu|nach|her|rum|rauf|raufhin|durch|gegen|ran|rin|nn); deshalb
        deswegen; allerdings; somit; hier; ebenso; zugleich; demnach; \w+ davon; trotzdem; stattdessen; dort
        beide; so; das (?:ist|war|sei|hat|sagte|teilte|geht|gilt|heißt|bedeutet)
    """,
    "fr": r"""
        il(?! (?:y|faut|s['’]agit)\b); ils; elles?; celui; celle; ceux; cela; ces; cette; cet; ça; son; sa
        ses; ce(?! (?:lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche|matin|soir|week-end)\b); leurs?
        mais; et; or; car; pourtant; cependant; toutefois; néanmoins; ainsi; donc; puis
        en (?:effet|revanche|outre); par ailleurs; de plus
    """,
    "es": r"""
        él; ellas?; ellos; es[aeo]; es[ao]s; esto; est[ao]s; sus?; pero; y; sin embargo; además; no obstante
        dich[ao]s?; asimismo; también; por (?:eso|ello|tanto|su parte|otro lado)
    """,
    "pt": r"""
        el[ae]s?; isso; isto; ess[ae]s?; seus?; suas?; mas; e; porém; contudo; no entanto; além disso
        também; por isso
    """,
    "it": r"""
        lui; lei; egli; loro; ess[aei]; quest[aeio]; ciò; ma; e; però; tuttavia; inoltre; infatti; quindi
        invece
    """,
    "nl": """
        hij; zij; ze; hun; deze; dat; die; maar; en; ook; toch; bovendien; daar(?:om|na|door|bij|mee|naast)
    """,
    "ru": """
        он[аио]?; его; её; ее; их; это[тй]?; эт[аи]; но; и; а; однако; также; кроме того; при этом; поэтому
    """,
    "bg": "той; тя; те; това; този; тази; тези; но; и; а; освен това; затова",
    "vi": "họ; nhưng; tuy nhiên; ngoài ra; sau đó; do đó; vì vậy; theo đó; điều này",
    "ar": "و?(?:هو|هي|هم|هذا|هذه|ذلك|لكن|لكنه|لكنها); وأضافت?; ومع ذلك; كما",
    "hi": "वह; वे; उन्होंने; उसने; उनक[ाीे]; उसक[ाीे]; इसके; इससे; लेकिन; मगर; हालांकि; और; इसलिए",
    "zh": "他; 她; 它; 这; 這; 但; 然而; 不过; 不過; 此外; 因此; 而; 对此; 同时; 其中",
    "ja": "彼; それ; その; これ; しかし; だが; また; そして; 一方; ただ; さらに; でも",
}

_PERSONAL = {
    "en": "I I'm I’m I've I’ve we We you You my My our Our your Your",
    "de": "ich Ich wir Wir du Du mein meine unser unsere",
    "fr": "je Je nous Nous vous Vous mon ma mes notre votre",
    "es": "yo Yo nosotros mi mis nuestro nuestra",
    "pt": "eu Eu nós você meu minha nosso nossa",
    "it": "io Io noi mio mia nostro nostra",
    "nl": "ik Ik we We wij Wij je Je mijn onze",
    "ru": "я Я мы Мы вы Вы мой наш",
    "vi": "tôi Tôi",
}
PERSONAL = {language: frozenset(words.split()) for language, words in _PERSONAL.items()}
"""Words, as written, of someone speaking rather than reporting."""
