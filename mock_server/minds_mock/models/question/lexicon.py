"""The words and phrases that the reader knows."""

# What a sentence asks for, by the phrases that show it. Where several match, the one listed first wins.
# A word that ends in ~ also stands for its forms with -s, -ed and -ing.
INTENTS = {
    "fact": """did i, did we, have i, did you say, did you call, did you suggest, did you answer, did you name,
        you said, you just said, did you just, you gave, you remember, you recall,
        remind me, repeat, quote, extract, summarise, summarize, recap,
        sum up, i said, i told, i gave, i mentioned, i sent, i just, am i""",
    "introduction": """about yourself, who are you, who you are, introduce yourself, describe yourself, your name,
        your background, do for a living, is your job, your occupation, how old are you,
        your age, your profession, do for work, where do you live, how are you, are you there,
        are you ready, say hello, say hi, greet""",
    "place": "where do you, where would you, where else",
    "time_of_day": "when do you, what time of day",
    "ranking": "rank, arrange, in order of, order these, prioritise, prioritize, sort these",
    "rating": "rate, scale, score, rating, how likely, out of 10, out of ten, out of 5, how many stars",
    "balance": """pros and cons, strengths and weaknesses, advantages and disadvantages, like and dislike, trade-offs,
        likes and dislikes, like or dislike, upsides and downsides, benefits and drawbacks, for and against""",
    "count": "how many",
    "completion": "complete the sentence, complete this sentence, finish the sentence, finish this sentence",
    "closing": "anything else, final thoughts, last words",
    "spending": "do you spend on, do you usually spend, do you typically spend, do you pay for, how much do you pay",
    "price": """how much would you, how much are you, how much should, how much more, what price,
        what would you pay, fair price, reasonable price, expect to pay, most you would, most you'd, the maximum,
        willing to pay, willing to spend, willingness to pay, price point, your budget""",
    "frequency": "how often, how frequently, how many times, how many hours, how many days, how much time",
    "slogans": "taglines, slogans, headlines, subject lines, write a tagline, write a slogan, write a headline",
    "names": "names for, name ideas, suggest a name, would you call, should we call, would you name, should we name",
    "words": "adjectives, come~ to mind, what words, which words, associate, emotions, you describe, suggest to you,"
    " trying to say, mean to you, convey",
    "concerns": """concern~, worry, worries, dislike~, not like, don't you like, least, stop~ you, stopping you,
        prevent~ you, keep~ you from, hold~ you back, put~ you off, putting you off, turn~ you off, objection~,
        frustrate~, frustration~, annoy~, bother~, irritate~, confuse~, pain point~, problems, biggest problem, hassle~,
        challenge~, barrier~, obstacle~, risk~, cons, drawback~, downside~, disadvantage~, weakness, weaknesses,
        hesitate~, hesitation~, hesitant, reservations, go wrong, wrong with, make you cancel, make you stop,
        make you leave, did you cancel, did you stop, did you leave, red flag~, hate~, hardest, most difficult,
        struggle~, complaint~, doubts, dealbreaker~, deal-breaker~, worst, flaw~, unclear, fail, abandon""",
    "persuasion": """would make you, convince, convinces, persuade~, would it take, would get you, need to see,
        change your mind, encourage you, motivate you to, win you""",
    "advice": """improve~, improvement~, would you change, could change, to change, should change, should fix, advice,
        advise, suggest, suggestion~, ideas, tips, ways, brainstorm, would make, missing, how should,
        what should, how can, how could, how do i, how do we, how to, best way, do you recommend, recommendations,
        you wish, you add, do differently, do better, like to see""",
    "questions": "what questions, which questions, questions would, questions you, want to know, would you ask",
    "reaction": "what would you do, would you feel if, would you react if, would you respond if",
    "comparison": "compare, compares, difference between",
    "change": "how has, how have, how did, changed the way, changed how, changed your",
    "when": "when did you, when was the, when were you",
    "duration": "how long have you, how many years, since when",
    "decider": "who decides, who in your, who makes the, who chooses, who usually, who pays, who does the",
    "factors": """points across, what role, main reason,
        look~ for, matters, matter most, most important,
        important to you, factors, criteria, priorities,
        you decide, you choose, influences, influence your, motivates, drives, what makes, features, care about,
        you value, you expect, ideal, pay attention, look like""",
    "likes": """reasons to, like most, like best, like about, love about, appeals, attract~ you,
        stand~ out, pros, benefits,
        advantages, strengths, excites, enjoy, best thing, best part, most appealing, most useful, most valuable""",
    "audience": """who do you think, who would, who is this, who is it, target audience for, kind of person,
        type of person, kind of people, kind of customer""",
    "process": "walk me through how, talk me through how, walk us through how, go about, your process",
    "story": """an example, last time, most recent, walk me through, walk us through, talk me through, a time when,
        a time you, describe your last, about your last""",
    "routine": "typical day, typical weekday, typical week, typical weekend, typical morning, routine, your day",
    "experience": """your experience, what brands, which brands, you currently, you usually,
        you normally, how do you use,
        habits, your favourite, your favorite""",
    "reasons": "why, reason~, elaborate, tell me more, say more, go on, expand on, what do you mean",
    "view": """you think, you feel, opinion~, thoughts, reaction~, react, respond to, impression~, feedback, your view,
        your take, your stance, your position, where do you stand,
        review, evaluate, critique, assess, make of, should, too, enough, worth,
        good idea, sound~, agree, appealing, fair, how about, what about, prefer, favourite, favorite, describe this,
        attitude""",
    "discussion": """future, trend~, best, biggest, main, impact, role, affect~, explain, describe, tell me about,
        how does, how do, how will, how would, how is, difference""",
    "thanks": "thanks, thank you, thx, cheers, appreciate~, that helps, got it, ok, okay",
    "farewell": "bye, goodbye, see you, that's all, that is all",
    "greeting": "hi, hello, hey, good morning, good afternoon, good evening, greetings",
}
SOCIAL_INTENTS = ("farewell", "thanks", "greeting")

# Phrases that change how an answer is given, whatever the intent.
MODIFIERS = {
    "choice": """which, prefer, choose, pick, select, rather, option, options, vote, one of, best, better, rank,
        in order of, order these, arrange,
        answer with, reply with, respond with, classify, all that apply""",
    "several": "all that apply, select all, as many as, any that apply",
    "terse": """one word, single word, only the number, just the number, number only, only a number, just a number,
        single number, only with a number, only the letter, just the letter, letter only, nothing else""",
    "polite": """can you, could you, will you, would you please, would you mind, do you know, thank you,
        you see, you have been told, you were told""",
    "critical": """too, expensive, confusing, worried, concerned, risky, overpriced, annoying,
        bother, put off, cancel, bad""",
    "list": "list, bullet, bullets, bullet points, brainstorm",
}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


QUESTION_WORDS = _words("what what's which who who's whom whose when where where's why how how's")
AUXILIARIES = _words("would will do does did is are was were should can could have has might am")
MODALS = _words("would should could can might")
COMMANDS = _words("""
    tell give list name rate rank score describe explain suggest write pick choose select tick share evaluate review
    react critique assess summarise summarize recap repeat remind show compare brainstorm provide introduce say greet
    walk answer reply respond return output extract classify sum identify recommend propose generate help quote
    put sort order arrange complete finish
    split allocate think elaborate state indicate talk find search look draft prioritise prioritize come
""")
ACTIONS = _words("""
    add book calculate call cancel check compute convert create delete email fetch invite message open play
    remove reserve retrieve schedule send set text track translate update hi hello hey
""")
# How a question starts that wants a fact, where no phrase shows another intent.
FACT_OPENINGS = ("who", "when", "where", "which", "how many", "how much", "what's the", "what is the", "what was")
LEAD_INS = _words("please now so and but also then ok okay briefly honestly first next finally just kindly")
SUBJECTS = _words("i you we they he she")
SECOND_PERSON = _words("you your you'd you're you've yourself")
FIRST_PERSON = _words("i i'm i've my mine our we we're")
DETERMINERS = _words("a an the this these those my our your their his her its some any each every")
PREPOSITIONS = _words(
    """of for about on in at to from with without by as into over per between and or than vs versus regarding towards
    near before after during through across within"""
)
ADVERBS = _words("""
    not ever never really actually usually normally currently typically personally still also just only even most more
    less very so quite much many often always generally honestly briefly please again today now here there up out
    roughly approximately definitely probably first well enough instead yet rather else right back down off away anymore
    recently regularly ago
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
    suppose describe explain introduce provide include evoke convey appeal fit solve bring put trust believe understand
    expect hear read click remember note deliver meet sell build start change fix add offer send happen enjoy matter
    play affect agree disagree apply ask avoid begin compare continue convince create decide depend
    develop discover encourage
    join lose prevent receive reduce replace require resonate seek spent suit went got made took came felt saw
""")
# The word after one of these is a verb or an adjective, unless it is a small word.
BEFORE_A_PREDICATE = SUBJECTS | _words("i'm we're you're you'd feel look looks sound sounds seem seems keep too")

# Words about the asking itself. They can stand in a topic, but do not make one.
GENERIC = _words("""
    idea ideas concept concepts product products service thing things one ones option options following above below
    question questions answer answers response reply statement sentence sentences word words paragraph number numbers
    point points item items bullet bullets line lines example examples detail details way kind sort type part aspect
    name tagline slogan headline ad advert copy message pitch description text offer proposal plan feature price
    perspective view experience mind character persona person people friend friends colleague
    colleagues family salesperson
    dollar dollars euro euros pound pounds usd eur month year week day time stars percent json object format context
    topic interest likelihood satisfaction level agreement extent claim proposition value client startup
    company business team tweet post page argument choice preference decision order role factor issue problem benefit
    advantage difference money feeling feelings approach situation case place bit lot

    honest overall initial general gut quick short long brief single new top key own few several other same different
    specific possible potential next last good great bad better important interested willing able sure extra main
    expensive cheap high low fair clear appealing useful relevant believable unique easy hard satisfied comfortable
    confident happy familiar aware open clearer easier simpler cheaper faster attractive convincing interesting
    necessary reasonable realistic helpful effective current
    two three four five six seven eight nine ten all both
""")
PRESENTED = _words("""
    idea concept product products service name tagline slogan headline ad offer proposal plan feature price option
    week day time experience line message routine page company
""")
# A topic with one of these is a piece of wording, and is judged as one.
WORDING = _words("claim name names tagline slogan headline ad advert advertisement copy message logo campaign subject")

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
