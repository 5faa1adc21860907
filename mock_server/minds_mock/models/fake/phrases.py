"""The fixed words of a Mind, in the API's nine languages. English opinions are in `lines`."""

from typing import NamedTuple


class Phrases(NamedTuple):
    address: str
    name: str
    name_and_discipline: str
    invitation: str
    welcome: str
    noted: str
    not_told: str
    not_in_sources: str
    quote: str = ""
    in_favour: tuple[str, str] = ("", "")  # a verdict and a reason
    against: tuple[str, str] = ("", "")


INTRODUCE_SOURCE = {
    "user": 'You told me: "{}"',
    "summary": 'From earlier in our conversation: "{}"',
    "excerpt": 'From earlier in our conversation: "{}"',
    "assistant": 'I said: "{}"',
}

PHRASES = {
    "en": Phrases(
        address="Hello, {user}.",
        name="I am {name}.",
        name_and_discipline="I am {name}, {discipline}.",
        invitation="What is on your mind?",
        welcome="You are welcome, and thank you for asking me. Come back whenever you want another opinion.",
        noted="Thank you, I will keep that in mind.",
        not_told="You have not told me that, so I do not know.",
        not_in_sources="I have nothing on that in my sources, so I cannot say.",
    ),
    "de": Phrases(
        address="Hallo, {user}.",
        name="Guten Tag, ich bin {name}.",
        name_and_discipline="Guten Tag, ich bin {name} ({discipline}).",
        invitation="Womit kann ich helfen?",
        welcome="Gern geschehen.",
        noted="Danke, das merke ich mir.",
        not_told="Das haben Sie mir nicht gesagt, daher weiß ich es nicht.",
        not_in_sources="Dazu steht nichts in meinen Quellen.",
        quote="Dazu weiß ich Folgendes: {quote}",
        in_favour=("Zu „{topic}“: Das sehe ich positiv.", "Es würde mir den Alltag erleichtern."),
        against=("Zu „{topic}“: Da bin ich skeptisch.", "Der Nutzen überzeugt mich noch nicht."),
    ),
    "es": Phrases(
        address="Hola, {user}.",
        name="Buenos días, soy {name}.",
        name_and_discipline="Buenos días, soy {name} ({discipline}).",
        invitation="¿En qué puedo ayudar?",
        welcome="De nada.",
        noted="Gracias, lo tendré en cuenta.",
        not_told="No me lo ha dicho, así que no lo sé.",
        not_in_sources="Mis fuentes no dicen nada de eso.",
        quote="Esto es lo que sé: {quote}",
        in_favour=("Sobre «{topic}»: lo veo con buenos ojos.", "Me facilitaría el día a día."),
        against=("Sobre «{topic}»: tengo mis dudas.", "Todavía no le veo la ventaja."),
    ),
    "fr": Phrases(
        address="Bonjour, {user}.",
        name="Bonjour, je suis {name}.",
        name_and_discipline="Bonjour, je suis {name} ({discipline}).",
        invitation="Que puis-je faire pour vous ?",
        welcome="Je vous en prie.",
        noted="Merci, je m'en souviendrai.",
        not_told="Vous ne me l'avez pas dit, donc je ne le sais pas.",
        not_in_sources="Mes sources n'en disent rien.",
        quote="Voici ce que je sais : {quote}",
        in_favour=("Sur « {topic} » : j'y suis favorable.", "Cela me simplifierait la vie."),
        against=("Sur « {topic} » : j'ai des doutes.", "Je n'en vois pas encore l'intérêt."),
    ),
    "zh": Phrases(
        address="{user}，你好。",
        name="你好，我是{name}。",
        name_and_discipline="你好，我是{name}（{discipline}）。",
        invitation="有什么可以帮你？",
        welcome="不客气。",
        noted="谢谢，我记住了。",
        not_told="你没有告诉过我，所以我不知道。",
        not_in_sources="我的资料里没有这方面的内容。",
        quote="据我所知：{quote}",
        in_favour=("关于“{topic}”，我比较看好。", "它能让我的生活更方便。"),
        against=("关于“{topic}”，我持保留态度。", "我还看不出它的好处。"),
    ),
    "tr": Phrases(
        address="Merhaba, {user}.",
        name="Merhaba, ben {name}.",
        name_and_discipline="Merhaba, ben {name} ({discipline}).",
        invitation="Nasıl yardımcı olabilirim?",
        welcome="Rica ederim.",
        noted="Teşekkürler, bunu aklımda tutacağım.",
        not_told="Bunu bana söylemediniz, bu yüzden bilmiyorum.",
        not_in_sources="Kaynaklarımda bu konuda bilgi yok.",
        quote="Bildiğim şu: {quote}",
        in_favour=("“{topic}” konusuna olumlu bakıyorum.", "Günlük hayatımı kolaylaştırır."),
        against=("“{topic}” konusunda şüphelerim var.", "Faydasını henüz göremiyorum."),
    ),
    "ar": Phrases(
        address="مرحبًا يا {user}.",
        name="مرحبًا، أنا {name}.",
        name_and_discipline="مرحبًا، أنا {name} ({discipline}).",
        invitation="كيف أساعدك؟",
        welcome="على الرحب والسعة.",
        noted="شكرًا، سأتذكر ذلك.",
        not_told="لم تخبرني بذلك، لذا لا أعرف.",
        not_in_sources="لا يوجد شيء عن ذلك في مصادري.",
        quote="هذا ما أعرفه: {quote}",
        in_favour=("بخصوص «{topic}»، رأيي إيجابي.", "سيجعل حياتي اليومية أسهل."),
        against=("بخصوص «{topic}»، لدي شكوك.", "لا أرى الفائدة منه بعد."),
    ),
    "ja": Phrases(
        address="{user}さん、こんにちは。",
        name="こんにちは、{name}です。",
        name_and_discipline="こんにちは、{name}（{discipline}）です。",
        invitation="ご用件は何でしょうか。",
        welcome="どういたしまして。",
        noted="ありがとうございます。覚えておきます。",
        not_told="それは伺っていないので、わかりません。",
        not_in_sources="私の資料にはその情報がありません。",
        quote="私が知っているのは次のとおりです：{quote}",
        in_favour=("「{topic}」については、良いと思います。", "毎日の暮らしが楽になりそうです。"),
        against=("「{topic}」については、疑問があります。", "まだ利点が見えません。"),
    ),
    "ko": Phrases(
        address="{user} 님, 안녕하세요.",
        name="안녕하세요, 저는 {name}입니다.",
        name_and_discipline="안녕하세요, 저는 {name}({discipline})입니다.",
        invitation="무엇을 도와드릴까요?",
        welcome="천만에요.",
        noted="감사합니다. 기억해 두겠습니다.",
        not_told="말씀해 주신 적이 없어서 모르겠습니다.",
        not_in_sources="제 자료에는 그 내용이 없습니다.",
        quote="제가 아는 내용은 다음과 같습니다: {quote}",
        in_favour=("“{topic}”에 대해서는 긍정적으로 생각합니다.", "일상이 더 편해질 것 같습니다."),
        against=("“{topic}”에 대해서는 의문이 있습니다.", "아직 장점을 잘 모르겠습니다."),
    ),
}
