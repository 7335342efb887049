"""What sites tell a reader in place of the page. Each phrase addresses the reader: a topic is not enough."""

import re

from citeguard_ci.patterns import lazy


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(phrases), re.I)


# Words around a heading that do not change what it says.
INTERJECTION = _any_of(
    r"\b(?:wh)?oo+ps\b|\b(?:uh.oh|oh no|ups|oups|hoppla|we['’]re sorry|sorry|désolé|lo sentimos|desculpe)\b",
    r"\b(?:http|error|fehler|erreur|errore?|erro|ошибка|извините|к сожалению|404|410)\b",
    r"죄송합니다|申し訳(?:ありません|ございません)が?|很?抱歉|对不起|404|エラー|错误|오류",
)
# Must match a whole heading or sentence.
NOT_FOUND = _any_of(
    r"(?:(?:the|this|that) )?(?:requested )?(?:page|article|post|document|content|url|story)"
    r"(?: (?:that )?you(?: a?re| were| have| ve)? (?:looking for|requested|asked for|trying to \w+))?"
    r" (?:(?:was |is )?not found|(?:can ?not|can t|could not|couldn t) be found|(?:does not|doesn t) exist"
    r"|no longer exists|has been (?:removed|deleted))(?: on this \w+| any ?more| here| or has been \w+)?",
    r"(?:file )?not found|nothing found|no such page|there isn t a github pages site here",
    r"we (?:can ?not|can t|could not|couldn t) (?:seem to )?find (?:the|this|that) page(?: you .{5,30})?",
    r"(?:(?:die|diese) )?(?:\w+ )?seite (?:wurde |konnte )?(?:leider )?(?:nicht gefunden(?: werden)?"
    r"|existiert nicht)",
    r"(?:(?:la|cette) )?page (?:demandée |que vous \w+ )?(?:(?:est )?introuvable|non trouvée"
    r"|n existe (?:pas|plus))",
    r"(?:(?:la|a|esta) )?p[áa]gina (?:que .{4,25} |solicitada )?(?:n[oã]o? (?:foi |fue )?(?:encontrada"
    r"|existe)"
    r"|non trovata|niet gevonden)|no se (?:ha encontrado|encontró|encuentra) la página",
    r"(?:\w+ )?страниц[аы] не (?:найдена|существует)|nie znaleziono strony|sayfa bulunamadı"
    r"|الصفحة غير موجودة",
    r"(?:요청하신 |찾으시는 |해당 )?페이지(?:를|가) (?:찾을 수 없\w+|존재하지 않\w+)|존재하지 않는 페이지\w*",
    r"(?:お探しの|指定された|ご指定の)?(?:ページ|記事)[がは](?:見つかりません(?:でした)?|存在しません)",
    r"(?:[您你](?:访问|訪問|要找|请求)的|该)?(?:页面|頁面|网页|網頁)(?:不存在|未找到|没有找到|找不到)\w{0,6}"
    r"|(?:找不到|未找到)\w{0,5}(?:页面|頁面|网页|網頁)",
)
# A page that explains an error, rather than reports one.
EXPLANATION = _any_of(
    r"status code|response code|\b(?:indicates|means|occurs|returns|returned|raised|thrown|how to|rfc)\b",
    r"(?:if|when) you (?:see|get|receive)|this error|to (?:fix|resolve)|caused by|troubleshoot",
    r"dieser fehler|cette erreur|es[ts]e error?|эта ошибка|이 오류|このエラー|[此该]错误",
    r"statuscode|bedeutet|signifie|indique|significa|indica\b|означает|상태 코드|의미|ステータスコード|意味"
    r"|状态码|表示[服请]",
)
CHALLENGE = _any_of(
    r"checking (?:your browser|if the site connection)|^just a moment\W*$|^attention required"
    r"|^access denied\W*$",
    r"(?:verify|verifying|confirm|prove|making sure) (?:that )?you(?: are|['’]re) (?:not )?(?:a )?(?:human"
    r"|person|(?:ro)?bot)",
    r"are you a (?:robot|human)|(?:complete|solve) the (?:captcha|security check|challenge)"
    r"|press (?:&|and) hold to confirm",
    r"unusual (?:traffic|activity) from your|you(?: have|['’]ve) been blocked"
    r"|your (?:request|access|ip)\b.{0,30}blocked",
    r"pardon our interruption|enable javascript and cookies to|request unsuccessful\. incapsula"
    r"|^(?:403 )?forbidden$",
    r"you don['’]t have permission to access|the requested url was rejected"
    r"|not available in your (?:country|region)",
    r"(?:sie|du) (?:ein mensch|kein roboter)|browser wird (?:über|ge)prüft|^zugriff verweigert",
    r"vous (?:êtes (?:un )?humain|n['’]êtes pas un robot)|vérification de votre navigateur|^accès refusé",
    r"(?:eres|es) (?:un )?(?:ser )?(?:humano|robot)\b"
    r"|(?:comprobando|verificando) (?:[st]u|o seu|seu) navegador",
    r"você (?:é (?:um )?humano|não é um robô)|^acceso denegado|^acesso negado",
    r"вы не робот|вы человек|проверка (?:вашего )?браузера|^доступ (?:запрещ|ограничен)",
    r"(?:로봇이 아|사람인지 확인|사람임을 확인|브라우저를 확인|자동 ?입력 방지|접근이 차단)",
    r"ロボットではない|ロボットではありません|人間であること|ブラウザを確認して|アクセスが拒否",
    r"人机验证|[请請]完成.{0,4}[验驗][证證]|(?:您|你)是(?:否是)?真人|不是机器人|正在检查.{0,3}浏览器"
    r"|访问被拒绝",
)
CONSENT = _any_of(
    r"^before you continue|we (?:and our .{0,20})?use cookies|(?:site|website) uses cookies"
    r"|we value your privacy",
    r"^bevor sie|wir (?:verwenden|nutzen) cookies|^avant (?:de continuer|d['’]accéder)"
    r"|nous utilisons des cookies",
    r"^antes de (?:continuar|ir a)|(?:usamos|utilizamos) cookies|^прежде чем|мы используем .{0,10}cookie",
    r"쿠키를 사용|(?:cookie|クッキー) ?を使用|使用 ?cookie",
)
CONSENT_TOPIC = _any_of(
    r"cookie|consent|privacy|personali[sz]|\bads\b|accept|reject|datenschutz|zustimm|akzept|werbung|acept"
    r"|aceit",
    r"privacidad|confidentialit|согла|приня|쿠키|동의|クッキー|同意|隐私",
)
LOGIN = _any_of(
    r"(?:sign|log) ?in (?:or \w+(?: \w+){0,2} )?to (?:continue|view|see|read|access)"
    r"|(?:login|sign.in) (?:is )?required",
    r"you (?:must|need to|have to) (?:be (?:logged|signed) in|(?:log|sign) ?in) to (?:continue|view|see"
    r"|read|access)",
    r"please (?:sign|log) ?in\W*$|(?:register|create a free account) to (?:continue|keep|read)",
    r"melden sie sich an, um (?!.{0,20}komment)|anmeldung erforderlich"
    r"|connectez-vous pour (?:continuer|accéder|lire|voir)",
    r"inici[ae] sesión para (?:continuar|ver|leer|acceder)|faça login para (?:continuar|ver|ler|acessar)",
    r"войдите.{0,20}чтобы (?:продолж|просм|чит)|требуется авторизация",
    r"로그인이 필요|로그인 후 이용|ログインが必要|ログインしてください|请先?登录后(?:查看|继续|阅读)"
    r"|请先登录|請先登入",
)
LOGIN_HEADING = _any_of(
    r"\b(?:sign|log)[ -]?(?:in|on)\b|welcome back|anmeld|connexion|connecter|iniciar? sesión|\bentrar\b"
    r"|вход|войти",
    r"로그인|ログイン|登录|登入",
)
PAYWALL = _any_of(
    r"subscribe (?:now |today )?(?:to|and) (?:continue|keep reading|read|unlock)"
    r"|to (?:continue|keep) reading.{0,40}subscri",
    r"(?:this|the full|the rest of \w+) (?:article|story|content|post) is (?:only )?(?:available |reserved "
    r"|exclusive )?"
    r"(?:only |exclusively )?(?:for|to) (?:\w+ )?(?:subscribers|members)"
    r"|^(?:subscribers?|members?).only (?:story|content|article)",
    r"you(?: have|['’]ve) (?:reached|read|used) .{0,40}(?:free articles|article limit)"
    r"|already a subscriber\?",
    r"preview of subscription content|(?:purchase|buy|rent) (?:access to )?this article"
    r"|unlock this (?:article|story)",
    r"subscription (?:is )?required to (?:read|view|continue)|^subscription required"
    r"|become a member to (?:read|continue)",
    r"nur für abonnenten|weiterlesen mit|(?:um weiterzulesen|abonnieren und weiterlesen)"
    r"|sie sind bereits abonnent",
    r"réservée? aux abonnés|abonnez-vous pour (?:lire|continuer)|il vous reste .{0,12} de cet article",
    r"suscr[íi]b[ea][ts]e para (?:seguir|continuar|leer)|exclusivo para (?:suscriptores|assinantes)"
    r"|assine para (?:continuar|ler)",
    r"только (?:для )?подписчик|оформите подписку.{0,10}чтобы|доступ\w+ (?:только )?по подписке",
    r"유료 ?(?:회원|구독자) ?(?:전용|만)|구독자 전용|구독 후 (?:이용|읽)|有料会員(?:限定|になると)"
    r"|会員限定(?:記事|です)|この記事は有料",
    r"订阅后.{0,4}(?:阅读|查看)|付费后?(?:阅读|查看)|仅[限供].{0,4}(?:订阅|会员)|訂閱後",
)
JAVASCRIPT = _any_of(
    r"(?:enable|turn on|activate|requires?|needs?|without) javascript"
    r"|javascript (?:is |must be |to be )?(?:required|disabled|enabled|not available)",
    r"javascript.{0,30}(?:aktivier|activ|habilit|ativ|включ|활성|사용|필요|有効|必要)"
    r"|(?:aktivier|activ|habilit|ativ|включ|启用|开启|啟用).{0,20}javascript",
)
LOADING = lazy(
    r"(?:loading(?: \w+)?|please wait|redirecting|wird geladen|lädt|chargement(?: en cours)?|cargando"
    r"|carregando"
    r"|загрузка|로딩 ?중|불러오는 중|読み込み中|加载中|正在加载)\W*",
    re.I,
)


def is_not_found(line: str) -> bool:
    """Whether a line says that the page is missing, and nothing more."""
    if len(line) > 160:
        return False
    words = " ".join(re.findall(r"\w+", INTERJECTION.sub(" ", line))).removeprefix("but ")
    return bool(NOT_FOUND.fullmatch(words)) if words else "404" in line
