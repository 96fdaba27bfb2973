"""What the chrome of a newsletter says.

The languages are English, German, French, Spanish, Portuguese, Italian and Dutch, and for the commonest
phrases a dozen more. Each pattern is for text in lower case, and begins at the start of a word.
"""

import re


def _any_of(*phrases: str, unspaced: str = "(?!)") -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(phrases)})|{unspaced}")


_MAIL = (
    r"(?:e-?mails?|mails?|messages?|newsletters?|nachricht|courriel|lettre|correo|mensaje|boletín|mensagem"
    r"|messaggio|nieuwsbrief|bericht)"
)

WEB_VERSION = _any_of(
    r"(?:view|read|open|see|display)\b.{0,40}\b(?:browser|online|on the web|web ?page|in (?:the )?app)\b",
    r"(?:web|online|browser)[- ]?(?:version|view|ansicht|versie)",
    r"(?:trouble|problems?|difficulty) (?:viewing|reading|seeing)|not displaying (?:correctly|properly)",
    r"can[’']?(?:no)?t (?:see|read|view) (?:this|the) (?:e-?mail|images|message)",
    r"im (?:web)?browser|online (?:lesen|ansehen|anzeigen)",
    r"nicht (?:richtig|korrekt) (?:angezeigt|dargestellt)",
    r"(?:lire|voir|version|consulte[rz]|affiche[rz]|ouvrir)\b.{0,40}(?:en ligne|navigateur)",
    r"ne s[’']affiche pas",
    r"(?:ver|leer|ler|abrir|veja|visuali[sz]\w+|leggi|apri|guarda)\b.{0,40}"
    r"(?:navegador|browser|en línea|online)",
    r"(?:versión|versão|versione|version) (?:web|online)|(?:bekijk|lees)\b.{0,40}(?:browser|online)",
    r"w przeglądarce|i (?:din )?(?:webbläsare|nettleser|browser)|в браузер[еі]|веб-верси|tarayıcıda",
    unspaced="ブラウザで(?:見る|表示|開く)|正しく表示されない|在浏览器中|网页版|웹에서 보기",
)

LEAVING = _any_of(
    r"unsubscribe|opt[- ]out\b|(?:cancel|manage|update|change|edit) (?:your |my )?(?:\w+ )?"
    r"(?:subscriptions?|preferences|profile|settings)\b|stop receiving",
    r"no longer (?:wish|want) to (?:receive|get)",
    r"ab(?:zu)?(?:melden|bestellen)|abmeldung|austragen",
    r"désabonn|désinscri|ne (?:souhaitez )?plus recevoir",
    r"dar(?:te|se|me)? de baja|date de baja|(?:cancel|anul)ar? (?:la |tu |su )?suscripción|desuscrib",
    r"descadastr|cancelar? (?:a |sua )*(?:inscrição|subscrição|assinatura)",
    r"disiscriv|(?:annulla(?:re)?|cancella(?:re)?) (?:l[’']|la tua )?iscrizione|cancellati",
    r"afmeld|af te melden|uitschrijven|uit te schrijven",
    r"wypisz|zrezygn|avregistrera|avsluta prenumeration|meld deg av|odhlásit|отписат|відписат|abonelikten",
    unspaced="配信停止|配信解除|購読解除|退订|取消订阅|取消訂閱|수신 ?거부",
)

WHY_SENT = _any_of(
    r"you(?:[’']re| are| have|[’']ve)? (?:receiv\w+|got|getting) "
    rf"(?:this|these)\b.{{0,50}}(?:because|{_MAIL}|as a)",
    r"you(?:[’']re| are) "
    r"(?:currently )?(?:subscribed to|an? (?:free|paid) subscriber|(?:getting|on) the free)",
    rf"this (?:{_MAIL}|digest) (?:was|has been|is) (?:sent|generated|delivered) (?:to|for|by)|sent to \S+@",
    rf"(?:erh[aä]lt\w+|bekomm\w+) (?:sie |du )?diesen? {_MAIL}",
    rf"diesen? {_MAIL} wurde\b.{{0,80}}(?:gesendet|zugestellt|versandt|verschickt)",
    rf"vous (?:recevez|avez reçu) ce\w* {_MAIL}|ce\w* {_MAIL} (?:vous )?a été envoyé",
    rf"(?:recib\w+|receb\w+|ricev\w+|ontvangt) (?:est[ae]|quest[ao]|deze|dit) {_MAIL}",
    rf"(?:est[ae]|quest[ao]|deze|dit) {_MAIL} (?:fue|foi|se|ha sido|è stat[ao]|is|werd) "
    r"(?:envi|invi|verzonden|verstuurd)",
    r"вы получили это письмо|otrzym\w+ t[ęe]n? (?:wiadomość|e-?mail)",
)

INVITATION = _any_of(
    rf"forwarded (?:you )?(?:this|to you)|(?:this|the) {_MAIL} (?:was )?forwarded|add us to your",
    r"(?:sign up|subscribe) (?:here|now|today|for free|for more|at this)",
    r"(?:like|enjoy)(?:ing|ed)? (?:getting )?this newsletter|upgrade to paid|become a (?:paid|paying)",
    r"your (?:\w+ )?referrals?|referral (?:link|count|program)|\d+ referrals",
    r"(?:tell|refer|invite) (?:a|your) friend",
    rf"share (?:this|the) (?:{_MAIL}|post|issue)|forward (?:this |it )?to a friend|click to share",
    r"copy and paste this link",
    r"(?:what|how)(?:[’']d| did| do) you (?:think of|like) (?:this|today)|follow us\b|follow \w+ on social",
    r"(?:want to|interested in) (?:advertis|sponsor)|advertise (?:with|in) ",
    r"thanks for reading .{1,60}subscribe",
    rf"{_MAIL} (?:\w+ )?weitergeleitet|(?:hier|jetzt|kostenlos) (?:anmelden|abonnieren)|weiterempfehlen",
    r"folgen? (?:sie )?uns",
    rf"transféré ce\w* {_MAIL}|abonnez-vous|inscrivez-vous|suivez-nous|partage[rz] (?:sur|ce)",
    r"han reenviado|suscríbete|síguenos|inscreva-se|siga-nos|iscriviti|seguici|doorgestuurd|volg ons",
)

PAYWALL = _any_of(
    r"(?:subscribe|upgrade|become a)\b.{0,80} to (?:keep reading|continue reading|\w+ the rest|unlock)",
    r"(?:keep|continue) reading (?:with a|this post for free)",
    r"this (?:post|article|issue|letter) is (?:\w+ ){0,2}(?:for|to) (?:pa\w+ )?(?:subscribers|members)",
    r"(?:nur|exklusiv) für (?:zahlende )?(?:abonnent|mitglieder)|um weiterzulesen|réservée? aux abonné",
    r"(?:solo|exclusivo|riservato) (?:para|per|agli) (?:suscriptores|assinantes|abbonati)",
    r"alleen voor betalende",
)

SMALL_PRINT = _any_of(
    r"copyright (?:\(c\) )?\d{4}|all rights reserved|privacy (?:policy|notice|statement)",
    r"terms (?:of|and|&) \w+",
    r"mailing address|^(?:powered|published|delivered|sent) (?:by|with|via) |^publish on ",
    r"registered (?:office|in )",
    r"informational (?:\w+ ){0,2}purposes|do not reply|(?:reply|respond) to this e-?mail|contact us",
    r"get the app",
    r"impressum|datenschutz|geschäftsführ\w+( \w+)?:|amtsgericht|handelsregister|ust\.?-?id|umsatzsteuer",
    r"alle rechte|iban:|gmbh\b|mbh\b",
    r"droits réservés|mentions légales|confidentialité|données personnelles",
    r"derechos reservados|aviso legal|privacidad|direitos reservados|diritti riservati|partita iva|p\. ?iva",
    r"rechten voorbehouden|privacybeleid|все права защищены",
    r"(?:p\.? ?o\.? box|postfach|postbus) \d|(?<=, )(?:[a-z]{2} )?\d{5}\b",
    unspaced="©|版权所有|無断転載",
)

BUTTON = re.compile(
    r"\W*(?:(?:share(?: on \w+)?|like|comments?|restack|tweet|forward|subscribe|sign up|upgrade|advertise"
    r"|shop|leave a comment|(?:read|learn|find out) more|(?:keep|continue) reading|listen now|read in app"
    r"|facebook|twitter|x|instagram|linkedin|youtube|tiktok|whatsapp|bluesky|mastodon|threads"
    r"|teilen|weiterlesen|mehr (?:erfahren|lesen)|zum artikel|partager(?: sur)?|lire la suite|en savoir plus"
    r"|compartir|leer más|compartilhar|leia mais|condividi|leggi tutto|delen|lees (?:meer|verder))\b\W*)+"
    # Pleas stand in the middle of the text.
    r"|.{0,90}(?:is a reader-supported|consider becoming a .{0,20}(?:subscriber|member|supporter)"
    r"|subscribe for free to (?:receive|get)|this post is public,? so feel free).{0,150}"
)

ACCOUNT_MATTER = _any_of(
    r"(?:verification|security|confirmation|access|log-?in|sign-?in|one-time) (?:pass)?(?:code|link|word)",
    r"your (?:\w+ ){0,2}(?:code|password|receipt|invoice|order|payment)(?:$| \W| (?:is|for|from|to|has) )",
    r"(?:reset|confirm|verify|activate) your|password reset|temporary password|^(?:sign|log) ?in to ",
    r"(?:receipt|invoice) (?:#|from|for your)|payment (?:received|failed|confirmation|receipt)",
    r"(?:ihre?|deine?) (?:\w+ )?(?:\w*code|passwort|rechnung|quittung)\b|bestätigen? (?:sie|deine)",
    r"(?:votre|ton|ta) (?:code|mot de passe|facture|reçu)|(?:confirm|réinitialis)e[rz] votre",
    r"(?:[ts]u|seu|sua) (?:código|contraseña|senha|fac?tura|recibo)|confirm[ae] (?:[ts]u|seu|sua)\b",
    r"tu[ao] (?:codice|password|fattura|ricevuta)|(?:je|uw) (?:\w*code|wachtwoord|factuur)",
    r"bevestig (?:je|uw)|код (?:подтверждения|для входа)|ваш (?:пароль|чек)",
    unspaced="認証コード|確認コード|仮パスワード|領収書|验证码|驗證碼|인증 ?번호|영수증",
)

_ADVERT = (
    r"(?:sponsor(?:ed|s)?(?: (?:content|post|link|message|section))?|advertisement|ad|paid (?:post|content)"
    r"|partner (?:content|message)|anzeige|werbung|gesponsert|publicité|sponsorisé|publicidad|patrocinado"
    r"|publicidade|pubblicità|sponsorizzato|advertentie|gesponsord|annons|reklama|реклама|広告|广告)"
)
# A bare label, a headline with a tag, a byline, or a credit with the sponsor's name.
ADVERT_LABEL = re.compile(
    rf"(?!.{{220}})\W*+(?:{_ADVERT}|(?:(?:a )?(?:message|word|note) )?"
    r"from (?:our|today[’']s|this week[’']s) (?:sponsor|partner)s?"
    r"|(?:our|today[’']s|this week[’']s) sponsors?(?::.{1,40}| make.{1,80})?|sponsor: .{1,40}"
    rf"|.+[(\[]{_ADVERT}[)\]]|(?P<byline>(?:\S+ ){{1,3}}sponsor)"
    r"|(?:(?:this|today[’']s) (?:\S+ ){1,2}is )?"
    r"(?:(?:sponsored|presented|brought to you|supported) by|(?:together|in partnership) with"
    r"|a message from(?! (?:our|the|your|my)\b)|präsentiert von|gesponsert von|mit unterstützung von"
    r"|(?:présenté|sponsorisé) par|en partenariat avec|(?:patrocinado|presentado|apresentado) por"
    r"|(?:offerto|sponsorizzato) da|mogelijk gemaakt door)(?P<name>(?:[ :]+\S+){0,5}))\W*"
)
