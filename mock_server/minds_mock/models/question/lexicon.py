"""The words and phrases that the reader knows."""

# What a sentence asks for, by the phrases that show it. Where several match, the one listed first wins.
INTENTS = {
    "fact": """did i, did we, have i, did you say, did you call, did you suggest, did you answer, did you name,
        you said, you gave, you remember, you recall, remind me, repeat, quote, extract, summarise, summarize, recap,
        sum up, i said, i told, i gave, i mentioned, i sent, i just, am i""",
    "introduction": """about yourself, who are you, who you are, introduce yourself, describe yourself, your name,
        your background, do for a living, is your job, your occupation, how old are you, how are you, are you there,
        say hello, say hi, greet""",
    "ranking": "rank, in order of, order these, prioritise, prioritize, sort these",
    "rating": "rate, scale, score, rating, how likely, how satisfied, out of 10, out of ten, out of 5, how many stars",
    "balance": """pros and cons, strengths and weaknesses, advantages and disadvantages, like and dislike, trade-offs,
        likes and dislikes, like or dislike, upsides and downsides, benefits and drawbacks, for and against""",
    "price": """how much would you, how much do you, how much are you, how much should, what price, what would you pay,
        fair price, reasonable price, expect to pay, most you would pay, willingness to pay, price point""",
    "frequency": "how often, how frequently, how many times",
    "slogans": "taglines, slogans, headlines, subject lines, write a tagline, write a slogan, write a headline",
    "names": "names for, name ideas, suggest a name, would you call, should we call, would you name, should we name",
    "words": "adjectives, comes to mind, come to mind, what words, which words, associate, emotions",
    "advice": """improve, improved, improvement, improvements, would you change, could change, to change, advice,
        suggest, suggestion, suggestions, ideas, tips, ways, brainstorm, missing, would make, would convince,
        would persuade, would it take, would get you, how should, what should, how can, how could, how do i, how do we,
        how to, best way, do you recommend, recommendations, you wish, you add, ideal, need to see""",
    "concerns": """concern, concerns, worry, worries, dislike, not like, don't you like, least, stop you, stops you,
        prevent you, prevents you, hold you back, holds you back, put you off, puts you off, objection, objections,
        frustrate, frustrates, frustration, frustrations, frustrating, annoys, pain point, pain points, problems,
        challenge, challenges, barrier, barriers, risk, risks, cons, drawbacks, downsides, weaknesses, hesitate,
        hesitation, hesitations, go wrong, make you cancel, make you stop, make you leave, red flags, hate, hardest,
        reasons not, did you cancel, did you stop, did you leave, struggle, complaint, complaints, doubts,
        dealbreaker, worst""",
    "questions": "what questions, which questions, questions would, questions you, want to know, would you ask",
    "factors": """look for, matters, matter most, most important, important to you, factors, criteria, priorities,
        you decide, you choose, influences, influence your, motivates, drives, what makes, features, care about,
        you value, you expect""",
    "likes": """like most, like best, like about, love about, appeals, stands out, pros, benefits, advantages,
        strengths, excites, enjoy, best thing, best part""",
    "story": "last time, walk me through, a time when, a time you, talk me through, go about, your process",
    "place": "where do you, where would you",
    "experience": "your experience, typical, routine, you currently, you usually, you normally, how do you use, habits",
    "reasons": "why, reason, reasons, elaborate, tell me more, say more, go on, expand on, what do you mean",
    "view": """you think, you feel, opinion, thoughts, reaction, react, impression, impressions, feedback, your view,
        your take, review, evaluate, critique, assess, make of, should, too, worth, good idea, sound, sounds, agree,
        appealing, fair, how about, what about, prefer, favourite, favorite, describe this, would you describe""",
    "discussion": """future, trend, trends, best, biggest, main, impact, role, affect, affects, explain, describe,
        tell me about, how does, how do, how will, how would, how is, compare, difference""",
    "thanks": "thanks, thank you, thx, cheers, appreciate, appreciated, that helps, got it, ok, okay",
    "farewell": "bye, goodbye, see you, that's all, that is all",
    "greeting": "hi, hello, hey, good morning, good afternoon, good evening, greetings",
}
SOCIAL_INTENTS = ("farewell", "thanks", "greeting")

# Phrases that change how an answer is given, whatever the intent.
MODIFIERS = {
    "choice": """which, prefer, choose, pick, select, rather, option, options, vote, one of, best, better, rank,
        answer with, reply with, respond with, classify, all that apply""",
    "several": "all that apply, select all, as many as, any that apply",
    "terse": """one word, single word, only the number, just the number, number only, only a number, just a number,
        single number, only with a number, only the letter, just the letter, letter only, nothing else""",
    "polite": """can you, could you, will you, would you please, would you mind, do you know, you tell, thank you,
        you see, you have been told, you were told""",
    "critical": "too, expensive, confusing, worried, concerned, risky, overpriced, annoying, bother, put off, cancel",
    "list": "list, bullet, bullets, bullet points, brainstorm",
}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


QUESTION_WORDS = _words("what what's which who who's whom whose when where where's why how how's")
AUXILIARIES = _words("would will do does did is are was were should can could have has might am")
COMMANDS = _words("""
    tell give list name rate rank score describe explain suggest write pick choose select tick share evaluate review
    react critique assess summarise summarize recap repeat remind show compare brainstorm provide introduce say greet
    walk answer reply respond return output extract classify sum identify recommend propose generate help quote
    elaborate state indicate talk find search look draft prioritise prioritize come
""")
ACTIONS = _words("""
    add book calculate call cancel check compute convert create delete email fetch invite message open order play
    remove reserve retrieve schedule send set text track translate update hi hello hey
""")
# How a question starts that wants a fact, where no phrase shows another intent.
FACT_OPENINGS = ("who", "when", "where", "which", "how many", "how much", "what's the", "what is the", "what was")
LEAD_INS = _words("please now so and but also then ok okay briefly honestly first next finally just kindly")
SUBJECTS = _words("i you we they he she")
FIRST_PERSON = _words("i i'm i've my mine our we we're")
DETERMINERS = _words("a an the this these those my our your their his her its some any each every")
PREPOSITIONS = _words(
    "of for about on in at to from with without by as into over per between and or than vs versus regarding towards"
)
ADVERBS = _words("""
    not ever never really actually usually normally currently typically personally still also just only even most more
    less very so quite much many often always generally honestly briefly please again today now here there up out
    definitely probably first well enough instead yet rather else right
""")

# Words that cannot be part of a topic, and so end one.
BREAKS = QUESTION_WORDS | AUXILIARIES | SUBJECTS
BREAKS |= _words("""
    it it's that that's me us them be been being had if whether because but while since unless though although then
    i'm i've i'd we're we've you're you'd you've they're don't doesn't isn't wouldn't can't here's there's let's
    yourself something anything someone anyone everything no yes likely compared given based according using called
""")
VERBS = _words("""
    buy bought use try pay get make take give go see say tell think feel find keep want need like love prefer choose
    recommend consider switch subscribe sign spend seem look sound mean help let allow cost come become know imagine
    suppose describe explain introduce introducing provide include evoke convey appeal fit solve bring put trust believe
    enjoy understand expect hear read click remember note deliver launching considering thinking testing meet
""")

# Words about the asking itself. They can stand in a topic, but do not make one.
GENERIC = _words("""
    idea ideas concept concepts product products service thing things one ones option options following above below
    question questions answer answers response reply statement sentence sentences word words paragraph number numbers
    point points item items bullet bullets line lines example examples detail details way kind sort type part aspect
    honest overall initial general gut quick short brief single new top key own few several other same different
    expensive cheap high low fair clear appealing useful relevant believable unique easy hard satisfied
    specific possible potential next last good great bad better important interested willing able sure
    name tagline slogan headline ad advert copy message pitch description text offer proposal plan feature price
    perspective view experience mind character persona person people friend friends colleague colleagues family
    dollar dollars euro euros pound pounds usd eur month year week day time stars percent
    two three four five six seven eight nine ten all both json object format context topic
""")
PRESENTED = _words("""
    idea concept product products service name tagline slogan headline ad offer proposal plan feature price option
    week day time experience line message
""")
# A topic with one of these is a piece of wording, and is judged as one.
WORDING = _words("name names tagline slogan headline ad advert advertisement copy message logo campaign subject pitch")

NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: number for number, word in enumerate(NUMBER_WORDS.split())}
COUNTED = _words("""
    ideas reasons things ways tips points bullets items suggestions improvements concerns factors features benefits
    pros cons examples questions names taglines slogans headlines lines objections risks problems challenges options
    trends habits adjectives frustrations barriers recommendations criteria priorities changes
    strengths weaknesses advantages steps
""")

# The user's words as a Mind says them back.
OTHER_PERSON = {
    "i": "you",
    "we": "you",
    "me": "you",
    "us": "you",
    "my": "your",
    "our": "your",
    "your": "my",
    "yours": "mine",
    "yourself": "myself",
    "you're": "I am",
    "you'd": "I would",
}
