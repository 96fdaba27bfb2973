"""The phrases of the web pages that take a count or a code."""

from digest.render.wording import Wording
from digest.text.translation import translatable

_STATES = {
    "ok": translatable("ok"),
    "new": translatable("new"),
    "failing": translatable("failing"),
    "offline": translatable("offline"),
    "paused": translatable("paused"),
    "gone": translatable("gone"),
    "unused": translatable("unused"),
    "pending": translatable("pending"),
    "refused": translatable("refused"),
    "expired": translatable("expired"),
    "cancelled": translatable("cancelled"),
}


class PageWording(Wording):
    """The pages' templates know it as `say`."""

    def state(self, code: str) -> str:
        """Of a feed or a delivery."""
        return self.gettext(_STATES.get(code, code))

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
