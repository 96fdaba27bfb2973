"""What the default method picks and refuses, and the topics. The samples are fiction."""

import pytest

from digest.model.document import Document, LineRole, Recipe
from digest.summarizers import summarize

TITLE = "Elm Island ferry returns after engine repairs"
OPENING = "The ferry to Elm Island sailed again on Monday, six weeks after its engine failed in a storm."
BODY = [
    "Repairs to the engine cost Elmton Council two million crowns.",
    "Mayor Ada Okafor promised a second ferry for the island by spring.",
    "Gulls followed the boat across the grey bay.",
]


def picked(*lines, count=3, title=TITLE, method="gist"):
    return list(summarize(Document("\n".join(lines), title), Recipe(method, count)).sentences)


@pytest.mark.parametrize(
    "junk",
    [
        "By Ada Roth and Ben Lind",
        "By Ada Roth, Elm Island ferry correspondent.",
        "The Elm Island ferry leaves port with its new engine (Photo: Ben Lind).",
        "The Elm Island ferry leaves port with its new engine. Photo: Ben Lind",
        "Ada Okafor (left) boards the Elm Island ferry after the repairs.",
        "Read more: Why the Elm Island ferry engine failed in the storm.",
        "Share this story about the Elm Island ferry with your friends.",
        "Get ferry and island news in our weekly newsletter.",
        "Lesen Sie auch: Elm Island Ferry Engine Repairs.",
        "Elm Island ferry returns after engine repairs.",
        "What the ferry repairs mean for Elm Island",
        '"The Elm Island ferry engine is as good as new.',
    ],
)
def test_furniture_is_never_picked(junk):
    assert picked(junk, OPENING, *BODY[:2]) == picked(OPENING, junk, *BODY[:2]) == [OPENING, *BODY[:2]]


@pytest.mark.parametrize(
    "sentence",
    [
        "By June, 300 islanders had signed a petition for a new ferry.",
        "Published in a shipping journal, the study blames the ferry's engine.",
        "Subscribers to the ferry's season ticket get a refund.",
        "The picture by Ben Lind shows the ferry in the storm.",
        "NATO (the alliance) lent the island a landing craft.",
        "COVID-19 kept the island ferry in port for a year.",
    ],
)
def test_sentences_that_only_look_like_furniture_are_kept(sentence):
    assert picked(OPENING, "Read more: the mayor speaks.", sentence, count=2) == [OPENING, sentence]


@pytest.mark.parametrize(
    "dateline",
    [
        "ELMTON, May 3 (Wire) - ",
        "ELMTON — ",
        "PORT ELM, Ore. (EP) — ",
        "(ENN)",
        "Elmton (ENN) -- ",
        "• ",
        "ELMTON, Norland (ENN) ",
        "Elmton (Reuters) ",
    ],
)
def test_a_dateline_is_cut(dateline):
    assert picked(dateline + OPENING, *BODY, count=1) == [OPENING]


@pytest.mark.parametrize(
    "opening",
    [
        "Sen. Ada Roth (D-Ore.) — Elmton's only pilot — asked for a new ferry.",
        "ELMCO — Norland's ferry company — has ordered a new engine.",
        "Harbour Trust (HT) Chairman Ben Lind asked for a new ferry.",
    ],
)
def test_a_name_before_a_dash_or_bracket_is_no_dateline(opening):
    assert picked(opening, *BODY, count=1, method="lead") == [opening]


def test_a_dateline_is_cut_below_captions():
    captions = [f"A gull on pier {number}. Photo: Ben Lind" for number in range(3)]
    assert picked(*captions, "ELMTON (ENN) — " + OPENING, *BODY, count=1) == [OPENING]


def test_a_dateline_is_cut_from_a_lead_with_dashes_of_its_own():
    opening = "The ferry has a new engine — its third — and sails to the island again."
    assert picked("ELMTON — " + opening, *BODY, count=1) == [opening]


def test_a_sentence_that_points_back_comes_only_with_the_one_before():
    leaning = "She said the Elm Island ferry returns with repairs that outlast any winter."
    assert leaning not in picked(OPENING, *BODY, leaning, "Tickets keep their old price until summer.")
    assert leaning not in picked(OPENING, "Read more: the mayor speaks.", leaning, count=None)
    assert picked(OPENING, leaning, BODY[2], count=2) == [OPENING, leaning]


def test_a_near_repeat_gives_way():
    again = "Six weeks after its engine failed in a storm, the Elm Island ferry sailed."
    assert picked(OPENING, again, *BODY[:2]) == [OPENING, *BODY[:2]]


def test_chat_messages_keep_their_speakers():
    plan = "ada: The ferry is back. I booked four tickets to the island for Saturday"
    reply = "ben: great, the island hostel has beds for Saturday night :)"
    assert picked("ada: hi", "ben: hey", plan, reply, "ada: ok", count=2, title="") == [plan, reply]


def topics(text, title=""):
    return summarize(Document(text, title), Recipe()).topics


def test_topics_are_names_and_noun_phrases_with_the_main_one_first():
    found = topics(" ".join([OPENING, *BODY]), TITLE)
    assert found[0] == "Elm Island"
    assert {"ferry", "Elmton Council", "Ada Okafor"} <= set(found) | {t.split()[-1] for t in found}
    assert not {"Monday", "weeks", "sailed", "Mayor Ada Okafor"} & set(found)


def test_topics_hold_no_verbs():
    found = topics("The app from Tide.fm lets riders book cheap seats. The Bank of Elmton plans a new loan.")
    assert set(found) == {"app", "Tide.fm", "riders", "cheap seats", "Bank of Elmton", "new loan"}


def test_mentions_of_one_name_are_one_topic():
    assert topics("Ada Okafor resigned. Nobody had asked Okafor to go.") == ("Ada Okafor",)


def test_an_article_without_text_has_the_topics_of_its_title():
    assert "Elm Island" in topics("", TITLE)


# In each: the opening, an aside, a sentence that points at the aside, and one on the subject.
LANGUAGES = {
    "en": [
        "The ferry to Norvik is sailing again after Dr. Lind mended its engine.",
        "A baker sold warm bread and cakes all day.",
        "She says the ferry to Norvik has a good engine.",
        "The new engine makes the ferry to Norvik faster and quieter.",
    ],
    "de": [
        "Die Fähre nach Norvik fährt seit dem 3. Mai mit einem neuen Motor.",
        "Eine Bäckerin verkaufte warmes Brot und süßen Kuchen.",
        "Sie lobt die Fähre nach Norvik und den starken Motor.",
        "Der Motor macht die Fähre nach Norvik schneller und leiser.",
    ],
    "fr": [
        "Le ferry de Norvik navigue de nouveau depuis que M. Lind a réparé son moteur.",
        "Une boulangère vendait du pain chaud et des gâteaux.",
        "Elle aime le ferry de Norvik et son moteur solide.",
        "Le moteur rend le ferry de Norvik plus rapide et silencieux.",
    ],
    "es": [
        "El barco de Norvik vuelve a navegar desde que el Sr. Lind reparó su motor.",
        "Una panadera vendía pan caliente y pasteles dulces.",
        "Ella elogia el barco de Norvik y su motor potente.",
        "El motor hace que el barco de Norvik sea más rápido y silencioso.",
    ],
    "pt": [
        "O barco de Norvik voltou a navegar depois que o Sr. Lind consertou o motor.",
        "Uma padeira vendia pão quente e bolos doces.",
        "Ela elogia o barco de Norvik e o seu motor potente.",
        "O motor torna o barco de Norvik mais rápido e silencioso.",
    ],
    "it": [
        "Il traghetto per Norvik naviga di nuovo dopo la riparazione del motore.",
        "Una fornaia vendeva pane caldo e torte dolci.",
        "Lei loda il traghetto per Norvik e il suo motore potente.",
        "Il motore rende il traghetto per Norvik più veloce e silenzioso.",
    ],
    "nl": [
        "De veerboot naar Norvik vaart weer na de reparatie van de motor.",
        "Een bakker verkocht warm brood en zoete taarten.",
        "Hij prijst de veerboot naar Norvik en de sterke motor.",
        "De motor maakt de veerboot naar Norvik sneller en stiller.",
    ],
    "ru": [
        "Паром в Норвик снова ходит после ремонта двигателя в 2031 г. на верфи.",
        "Пекарь продавал тёплый хлеб и сладкие пироги.",
        "Он хвалит паром в Норвик и мощный двигатель.",
        "Двигатель делает паром в Норвик быстрее и тише.",
    ],
    "ar": [
        "عادت العبارة إلى نورفيك للإبحار بعد إصلاح المحرك.",
        "باع الخباز الخبز الساخن والكعك الحلو.",
        "لكنه يمدح العبارة إلى نورفيك بسبب المحرك القوي.",
        "يجعل المحرك العبارة إلى نورفيك أسرع وأهدأ.",
    ],
    "hi": [
        "नॉर्विक की नौका इंजन की मरम्मत के बाद फिर चलने लगी है।",
        "एक हलवाई गरम रोटी और मीठी जलेबी बेच रहा था।",
        "उसने नॉर्विक की नौका और मज़बूत इंजन की तारीफ़ की।",
        "नया इंजन नॉर्विक की नौका को तेज़ और शांत बनाता है।",
    ],
    "zh": [
        "开往诺维克的渡轮在发动机修好后恢复航行。",
        "一位面包师整天出售热面包和蛋糕。",
        "她称赞诺维克渡轮的发动机。",
        "新发动机让诺维克渡轮更快更安静。",
    ],
    "ja": [
        "ノルビク行きのフェリーがエンジンの修理を終えて運航を再開した。",
        "パン屋は朝から温かいパンとケーキを売っていた。",
        "彼はノルビクのフェリーとエンジンを褒めた。",
        "新型エンジンでノルビクのフェリーは速く静かになる。",
    ],
}
PLACES = {"ru": "Норвик", "ar": "نورفيك", "hi": "नॉर्विक", "zh": "诺维克", "ja": "ノルビク"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_is_detected_split_and_summarized(language):
    parts = LANGUAGES[language]
    text = ("" if language in ("zh", "ja") else " ").join(parts)
    summary = summarize(Document(text), Recipe(sentences=2))
    assert summary.language == language
    assert summary.sentences in [(parts[0], parts[1]), (parts[0], parts[3])]
    assert any(PLACES.get(language, "Norvik") in topic for topic in summary.topics[:3])


def test_a_language_without_rules_still_works():
    text = "Mae'r fferi yn hwylio eto heddiw. Roedd y trigolion yn falch iawn. Bydd ail fferi yn y gwanwyn."
    summary = summarize(Document(text), Recipe(sentences=1))
    assert (summary.language, summary.sentences) == ("cy", ("Mae'r fferi yn hwylio eto heddiw.",))


def test_a_given_language_overrules_detection():
    assert summarize(Document(OPENING), Recipe(), language="pt-BR").language == "pt"


def test_an_agency_caption_and_a_quotation_without_a_speaker_are_passed_over():
    caption = "Dockers wave from the Elm Island ferry at the harbour wall on Monday, March 2, 2026."
    opening = "The Elm Island ferry returned to service after a winter of engine repairs."
    aside = "Mayor Ada Okafor opened the weekly fish market beside the town hall."
    quotation = "“The Elm Island ferry and its engine repairs gave us a long winter out of service.”"
    closing = "Engine repairs on the ferry cost the island council two million crowns."
    text = "\n".join([caption, opening, aside, quotation, closing])
    assert {caption, quotation}.isdisjoint(summarize(Document(text), Recipe(sentences=2)).sentences)


def test_an_acronym_is_one_topic_with_or_without_its_stops():
    found = topics("The U.S. sold a ferry to Norland. Norland paid the US in herring.")
    assert [topic for topic in found if topic.startswith("U")] == ["U.S."]


def test_talk_without_a_title_has_topics():
    said = [f"Um, so the night ferry, uh, left at {hour}, and the harbour was calm." for hour in range(12)]
    talk = Document("\n".join(said), structure=(LineRole("speech"),) * len(said))
    found = summarize(talk, Recipe()).topics
    assert "night ferry" in found
    assert {"um", "uh"}.isdisjoint(found)
