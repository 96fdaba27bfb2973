"""The phrases of the web pages that take a count or a code."""

from digest.render.wording import Wording
from digest.text.translation import translatable

STATES = [
    *(translatable("ok"), translatable("new"), translatable("failing"), translatable("offline")),
    *(translatable("paused"), translatable("gone"), translatable("unused"), translatable("pending")),
    *(translatable("refused"), translatable("expired"), translatable("cancelled")),
]
"""Of feeds and deliveries. The status page looks them up by their codes."""


class PageWording(Wording):
    """The pages' templates know it as `say`."""

    def articles(self, count: int) -> str:
        return self.ngettext("{n} article", "{n} articles", count)

    def reports(self, count: int) -> str:
        return self.ngettext("{n} report", "{n} reports", count)

    def other_reports(self, count: int) -> str:
        return self.ngettext("{n} other report", "{n} other reports", count)

    def summaries(self, count: int) -> str:
        return self.ngettext("{n} summary", "{n} summaries", count)

    def added(self, feeds: int) -> str:
        return self.ngettext("Added {n} feed.", "Added {n} feeds.", feeds)

    def stock(self, articles: int, feeds: int) -> str:
        return self.ngettext(
            "{articles} from {n} feed", "{articles} from {n} feeds", feeds, articles=self.articles(articles)
        )

    def catches(self, caught: int, among: int) -> str:
        return self.ngettext(
            "It catches {caught} of the newest {n} article.",
            "It catches {caught} of the newest {n} articles.",
            among,
            caught=caught,
        )
