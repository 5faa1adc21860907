import pytest

from minds_mock.models.question import read_question


@pytest.mark.parametrize(
    ("message", "intent", "topic"),
    [
        ("What do you think of our new loyalty card?", "view", "your new loyalty card"),
        ("Hi! Can you tell me what you think about electric scooters?", "view", "electric scooters"),
        ("We are launching a meal kit for students. Would you buy it?", "yes_no", "a meal kit for students"),
        ("Rate this idea from 1 to 5: an app that tracks sleep.", "rating", "an app that tracks sleep"),
        ('How about the tagline "Fast. Fair. Yours."?', "view", 'the tagline "Fast. Fair. Yours"'),
        ("What would stop you from leasing a car?", "concerns", "leasing a car"),
        ("What are the pros and cons of remote work?", "balance", "remote work"),
        ("How much would you pay for this product?", "price", "this product"),
        ("How are you paying for groceries?", "experience", "groceries"),
        ('Reply in JSON: {"score": <1-5>}\nDo you like oat milk?', "yes_no", "oat milk"),
        ("What is my dog called?", "fact", "your dog"),
        ("Tell me about yourself.", "introduction", "this"),
        ("Thanks!", "thanks", "this"),
        ("My dog is Rex.", "statement", "your dog"),
    ],
)
def test_it_finds_the_intent_and_the_topic(message, intent, topic):
    question = read_question(message)
    assert (question.intent, question.topic.text) == (intent, topic)


@pytest.mark.parametrize(
    ("message", "options"),
    [
        ("Which name do you prefer: Lumo, Brightly or Kindle?", ("Lumo", "Brightly", "Kindle")),
        ("Do you prefer tea or coffee?", ("tea", "coffee")),
        ("Which is better, tea or coffee?", ("tea", "coffee")),
        ("Would you buy it in a shop or in an app?", ("in a shop", "in an app")),
        ('Which works best, "Save smarter" or "Money made easy"?', ("Save smarter", "Money made easy")),
        ("Pick one.\r\nA) Salt and vinegar\r\nB) Paprika", ("Salt and vinegar", "Paprika")),
        ("Would you buy it? (yes/no/maybe)", ("yes", "no", "maybe")),
        ("Would you buy it? Why or why not?", ()),
        ("Please answer:\n1. Do you cook?\n2. Do you bake?\n3. Why?", ()),
    ],
)
def test_it_finds_the_options(message, options):
    assert read_question(message).options == options


@pytest.mark.parametrize(
    ("message", "scale"),
    [
        ("How likely are you to recommend us? (0-10)", (0, 10)),
        ("Rate it from 1 (poor) to 7 (great), in 2-3 sentences.", (1, 7)),
        ("Rate it, where 1 = never and 5 = always.", (1, 5)),
        ("Score it out of 5.", (1, 5)),
        ("Rate the $5-10 range.", (1, 10)),
        ("Is a 2-3 day delivery fine?", None),
    ],
)
def test_it_finds_the_scale(message, scale):
    assert read_question(message).scale == scale
