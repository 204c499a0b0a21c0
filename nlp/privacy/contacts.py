"""Masks the ways in which a person could be reached or looked up."""

import re

CONTACT = "[contact]"
CODE = re.compile(r"```.*?(?:```|$)|`[^`\n]*`", re.DOTALL)

_PROFILE_SITES = (
    r"instagram\.com|facebook\.com|fb\.me|twitter\.com|x\.com|tiktok\.com|snapchat\.com|t\.me"
    r"|wa\.me|threads\.net|linktr\.ee|orcid\.org|discord\.gg|linkedin\.com/in|bsky\.app/profile"
    r"|reddit\.com/u(?:ser)?|[\w-]{1,60}\.slack\.com/team"
)
_SOCIAL = (
    "instagram|insta|ig|snapchat|snap|discord|telegram|wechat|whatsapp|twitter|tiktok|skype|kakao"
    "|facebook|line[ ]id"
)
_NETWORKS = f"{_SOCIAL}|github|username|handle|netid|login"
_STREETS = (
    "street|st|road|rd|avenue|ave|lane|drive|boulevard|blvd|crescent|terrace|close|court|place"
    "|way|gardens|parade|highway"
)
_PLAIN_STREETS = "street|road|avenue|ave|lane|boulevard|blvd|crescent|terrace|st|rd"
_STREET_WORD = r"(?!(?:the|a|an|of|on|to|in|down|up|minutes?|mins?|hours?|miles?|km)\b)[a-z]{2,20}"
_POSTCODE = r"[A-Z]{1,2}\d[A-Z\d]?\ \d[A-Z]{2}\b|[A-Z]\d[A-Z]\ \d[A-Z]\d\b"
# Most of Europe and Latin America puts the number last, or the kind of street first.
_STREET_ENDINGS = r"stra(?:ße|sse|at)|str\.|gasse|weg|platz|allee|laan|gracht|gatan|vägen|vej|veien"
_STREET_KINDS = r"calle|carrera|avenida|av\.|rua|via|viale|piazza|ul\.|ulica|jalan"
_STREET_NAME = r"(?:(?:de|del|della|la|le|du|des|d[ao]s?)\ ){0,2}(?:[A-ZÀ-Ž][\w'’-]{1,20}\ ?){1,3}"
_NUMBERED = "version|isbn|section|week|chapter|lecture|question"
_OCTET = r"(?:25[0-5]|2[0-4]\d|1?\d?\d)"
_LINK_END = r"""[^\s<>|]*[^\s<>|.,;:!?)"']"""

_MAIL_HOST = r"(?:gmail|hotmail|outlook|yahoo)\.|(?:[\w-]{1,63} dot ){1,3}(?:com|edu|org|net|ac)\b"
# The ending tells an address from a matrix product, such as "x @ self.weights".
_DOMAIN = r"(?:[\w-]{2,63}\.){1,4}(?:com|edu|org|net|ac|co|uk|ca|au|nz|ie|in|za|de|fr|nl|es|ch)\b"
_EMAIL = re.compile(
    r"(?<![\w.+-])(?:[od]')?[\w.+-]{1,64}"
    rf"(?:@|\s?[\[(]at[\])]\s?| at (?={_MAIL_HOST})| ?@ (?={_MAIL_HOST}|{_DOMAIN}))"
    r"[\w-]{1,63}(?:(?:\.|\s?[\[(]dot[\])]\s?| dot )[a-z][\w-]{0,62})+",
    re.IGNORECASE,
)
# A word that no language has, such as "j.smith" or "wren_04".
_USERNAME = r"(?=[a-z\d]{0,30}(?:[._\#]\w|_)|[a-z]{2,30}\d\d)[a-z][\w.\#]{1,40}\w"
_LOOSE_EMAIL = re.compile(
    rf"(?<![\w.+-]){_USERNAME}(?: at {_DOMAIN}(?:\.\w\w)?(?![\w/])|@[a-z]{{3,20}}\b(?![.(]\w))",
    re.IGNORECASE,
)
_CODE_OR_LINK = rf"{CODE.pattern}|(?:https?://|www\.)\S+"
_MENTION = re.compile(
    rf"""(?P<keep>{_CODE_OR_LINK}) | <@\w+(?:\|[^<>]*)?>
    | (?<![\w)\]])@(?!(?:here|channel|everyone|all)\b|\d)(?:\[name\]|\w|[.-](?=[\w\[]))+""",
    re.VERBOSE | re.DOTALL,
)
_PROFILE = rf"""
    (?:https?://)?(?:(?:www|m|\w\w)\.)?
    (?:(?:{_PROFILE_SITES})/{_LINK_END} | (?:github\.com/|youtube\.com/@)[\w-]+/?(?![\w/-]))
  | https?://[^\s?]{{1,200}}/user/(?:view|profile)\.php\?{_LINK_END}"""
_HARMLESS = rf"""
    {_CODE_OR_LINK} | 127\.0\.0\.1 | 0\.0\.0\.0 | (?:{_NUMBERED}):?\ [\d.-]+
  | (?:course|class|quiz|error|gene|job|process)\ id:?\ \d{{1,6}}\b
  | \d{{4}}-\d\d-\d\d | \d\d?[-./]\d\d?[-./](?:19|20)\d\d\b | (?:19|20)\d\d[-\ ](?:19|20)\d\d"""
_ID_LABEL = r"""
    (?:(?:student|matric(?:ulation)?|candidate|roll|reg(?:istration)?|enroll?ment|admission|index|uni)
      \ ?(?:number|no|id|\#) | my\ id(?:\ (?:number|no))? | sid | matrikelnummer | matr[ií]c[uo]la)
    \b[\ .:\#]{0,3}(?:is\ )?(?=[a-z/-]{0,8}\d[\w/-]{3})
  | (?-i:ID|Id|id(?=:))(?:\ (?:number|no))?[\ .:\#]{1,3}(?:is\ )?
    (?=[a-z]{0,3}\d{5,12}\b|\w{1,4}/\w{1,4}/\d{3})"""
_HANDLE_LABEL = rf"""
    (?:{_NETWORKS})(?:\ (?:id|handle|name))?(?:\ is|:|\ at)\ (?=[a-z]+[._\d\#]+\w)
  | (?:{_SOCIAL})(?:\ (?:id|handle|name|is|it'?s|as|me|at|on)|[:,]|\ [-=]){{0,3}}\ (?={_USERNAME})
  | my\ (?:{_SOCIAL})(?:\ (?:id|handle|name)(?:\ is|:)|:)[ ]"""
_PHONE_LABEL = r"""
    (?:phone|mobile|cell|tel|whatsapp|my\ number|(?:call|text|ring|reach)\ me)
    (?:\ (?:number|is|me|on|at)){0,2}[:.]?[ ]"""
_PHONE = r"""
    (?:\(?\+|(?<!\d\ )\+\ (?=\d\d?\ \d{3})|00(?=[1-9]\d{0,2}\ ))\d(?:[\ ().-]{0,2}\d){8,14}
  | (?:8\ )?\(\d{2,4}\)\ ?\d{3,5}(?:[\ -]\d{4}|(?:-\d\d){2})\b
  | (?<!\d\ )(?:[6-9]\d{4}[\ -]\d{5} | 1[3-9]\d(?:[\ -]\d{4}){2} | \d{3}-\d{3}-\d{3}
    | [67]\d\d(?:\ \d\d){3} | 0[1-9]\d{1,2}[\ -]\d{2,3}(?:\ \d\d){2}
    | (?:[1-9]\d\ )?9\d{4}-\d{4} | [1-9]\d(?:\ [1-9]\d{3}(?<!00)){2} | [2-9]\d\d-\d{7})
    \b(?<!0000)(?![\ .-]\d)
  | (?:1[-.\ ])?(?:\(\d{3}\)\ ?\d{3}[-.\ ]|\d{3}[-.]\d{3}[-.]|[2-9]\d\d[\ –]\d{3}[\ –-](?!\d000))
    \d{4}\b
  | \(?0[1-9]\d{0,3}\)?(?:[\ /-]\d{3,8}){1,3}\b(?<=[\d\ )/-]{11})
  | 0[67](?:[\ .-]\d\d){4}\b | 0[1-59](?:\.\d\d){4}\b"""
_IP = rf"""
    (?:{_OCTET}\.){{3}}{_OCTET}\b(?!\.\d) | (?:[\da-f]{{1,4}}:){{7}}[\da-f]{{1,4}}
  | (?:2[\da-f]{{3}}|fe80):[\da-f:]{{0,30}}:[\da-f]{{1,4}}\b"""
# Not a round number, and not beside an operator.
_BARE_ID = r"""
    (?<![=*/^+-])(?<![=*/^+-]\ )
    (?:[a-z]{1,2}\d{6,10}[a-z]? | \d{2,4}[a-z]{2,4}\d{4,6} | 20\d\d-\d{5,6}
    | [a-z]{2,4}/\d{2,4}/\d{3,5} | \d{7,12}(?<!0000))\b(?![.,]\d|\ [=*/^+])"""
_ADDRESS = rf"""
    (?:(?:flat|apt|apartment|unit)\.?\ \w{{1,4}},?\ |\d{{1,3}}/)?\d{{1,5}}[a-z]?,?[ ]
    (?:(?-i:(?:[A-Z][\w'’]{{0,20}}\ |\d{{1,3}}[a-z]{{2}}\ ){{1,3}}(?=[A-Z]))(?:{_STREETS})
      | (?:{_STREET_WORD}\ ){{1,2}}(?:{_PLAIN_STREETS}))\b
    (?:\.?,?\ (?:apt|flat|unit)\.?\ \w{{1,4}}\b)?
    (?-i:(?:\.?,\ [A-Z][a-z]+(?:\ [A-Z][a-z]+)?)?,?
      \ (?:{_POSTCODE} | [A-Z]{{2,3}}\ \d{{4,5}}\b | \d{{6}}\b))?
  | (?-i:{_POSTCODE}) | p\.?o\.?\ box\ \d+"""
_CONTINENTAL_ADDRESS = rf"""
    (?:\d{{1,4}},?\ (?:rue|avenue|boulevard|jalan)\ (?-i:{_STREET_NAME})\b(?<!\ )
      | (?-i:(?=[A-ZÀ-Ž]|ul\.))
        (?:(?:{_STREET_KINDS})\ (?-i:{_STREET_NAME}) | \w{{3,25}}(?:er\ )?(?:{_STREET_ENDINGS}))
        ,?\ \d{{1,4}}[a-z]?\b)
    (?-i:,?\ \d{{4,5}}\ [A-Z]\w+)?"""
# A label stays, so that the sentence still reads.
_DETAIL = re.compile(
    rf"""(?<![\w.])(?:{_PROFILE} | (?P<keep>{_HARMLESS})
    | (?P<label>{_ID_LABEL} | {_HANDLE_LABEL})\w(?:[\w./\#-]*\w)?(?:\ \d{{3,5}}\b)*
    | (?P<phone_label>{_PHONE_LABEL})\(?\+?\d(?:[\ ().-]{{0,2}}\d){{6,14}}
    | {_PHONE} | {_IP} | {_BARE_ID} | {_ADDRESS} | {_CONTINENTAL_ADDRESS})""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
# Most comments hold none of these, and need not meet the slower pattern above.
_HINT = re.compile(r"[\d_/:]|\.\w|\bmy (?:insta|ig|snap|twitter|tiktok|wechat|discord)", re.I)
_EMAIL_HINT = re.compile(r"(?i)@|at[\])]| dot | at [\w-]+\.\w")


def mask_contacts(text: str) -> str:
    """Masks e-mail and street addresses, phone and student numbers, handles, profiles and IPs."""
    if _EMAIL_HINT.search(text):
        text = _LOOSE_EMAIL.sub(CONTACT, _EMAIL.sub(CONTACT, text))
    return _DETAIL.sub(_masked, text) if _HINT.search(text) else text


def mask_mentions(text: str) -> str:
    return _MENTION.sub(_masked, text) if "@" in text else text


def _masked(match: re.Match[str]) -> str:
    parts = match.groupdict()
    return parts["keep"] or (parts.get("label") or parts.get("phone_label") or "") + CONTACT
