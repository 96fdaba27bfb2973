"""Telling a letter from mail about the reader's account: sign-in codes, temporary passwords and receipts.

All signs but the subject's words lie in a mail's form, and so hold in any language.
"""

import re
from email.message import Message

from digest.documents.newsletters.chrome_phrases import ACCOUNT_MATTER, LEAVING
from digest.markup.blocks import Block

_SHORT_MAIL = 1200
# A figure in prose is round or grouped, and a part of an address or a phone number has neighbours.
_LONG_CODE = re.compile(r"(?a)(?<![\w/=#.,+$£€])(?<!\d[ -])\d{6,8}(?<!00)(?![\w/]|[ .,-]\d)")
# On a line of its own or after a colon: some digits that are no year, or a jumble of letters and digits.
_SET_APART = re.compile(
    r"(?am)(?:^|[:：] ?)(?:(?!19|20)\d{4,5}|\d{3}[ -]\d{3}"
    r"|(?=\S*\d[!#$%&*_-]?[A-Za-z]{1,9}[!#$%&*_-]?\d|\S*[a-z]\d+[A-Z]|\S*[A-Z]\d+[A-Z])[\w!#$%&*+?-]{6,32})\.?$"
)
_ACCOUNT_LINK = re.compile(
    r"(?i)\w[/?](?:[a-z]+[-_])?(?:reset|confirm(?:ation)?|verif(?:y|ication)|activat(?:e|ion)|magic"
    r"|(?:log|sign)[-_]?in|receipts?|invoices?)(?:[-_]?(?:password|email|link|account))?[/?=][^\s\"'<>]{12}"
)
_AMOUNT = re.compile(r"(?<![\d.,])\d+[.,]\d\d(?= ?(?:[$£€₹₽]|kr|zł|[A-Z]{3}\b))|(?<=[$£€¥₹₩]) ?\d[\d.,]+\d")


def is_account_mail(mail: Message, subject: str, lines: list[Block], source: str, length: int) -> bool:
    """One sign will do. A mail to many needs one more, as does a long one, whose subject must give one."""
    text, is_long = "\n".join(line.text for line in lines), length > _SHORT_MAIL
    is_to_many = "list-unsubscribe" in mail or "list-id" in mail or bool(LEAVING.search(text.lower()))
    codes = set(_LONG_CODE.findall(text))
    # A bill has a number, or its sum twice, and does not state it in a sentence.
    amounts = _AMOUNT.findall("\n".join(line for line in text.splitlines() if not line.endswith(".")))
    in_subject = [ACCOUNT_MATTER.search(subject.lower()), any(code in subject for code in codes)]
    if is_long and not any(in_subject):
        return False
    in_body = [
        codes or _SET_APART.search(text),
        len(amounts) > len(set(amounts)) or (amounts and "#" in subject + text),
        not is_to_many and _ACCOUNT_LINK.search(source),
    ]
    return sum(map(bool, in_subject + in_body)) > is_to_many + is_long
