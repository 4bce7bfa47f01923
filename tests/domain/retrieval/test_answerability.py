from domain.retrieval.answerability import meets, requirements_of
from domain.retrieval.passages import Passage, Section
from domain.retrieval.question import language_of

CAVE = "Some 500 steps lead to a cave of 1,200 m, found in 2005."


def answers(question, text):
    passage = Passage(title="Cave", text=text, language=None, destination_id="dest", section=Section.SEE, credit="")
    return meets(passage, requirements_of(question, language_of(question)))


def test_only_a_passage_that_holds_what_is_asked_for_answers():
    for question, answer in [
        ("Are there LOCKERS at the cave?", "There is a cloakroom."),
        ("Ở hang có nhà vệ sinh không?", "Toilets are by the gate."),
        ("How much is the cave?", "A ticket is €7."),
        ("Giá vé vào hang?", "An adult's ticket costs 250,000 VND."),
        ("What time does it open?", "Opening hours: 07:00-16:00."),
        ("Số điện thoại của hang là gì?", "Call 0232 367 7021."),
    ]:
        assert not answers(question, CAVE), question
        assert answers(question, f"{CAVE} {answer}"), question


def test_words_that_only_look_like_a_demand_make_none():
    for question in ("How much walking is there?", "Any tips for the national park?", "Đi chợ nào thì thuê xe?"):
        assert answers(question, CAVE), question
