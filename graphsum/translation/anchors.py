"""What survives translation from English into Chinese: length, numbers, Latin names, marks and some words."""

import re
from typing import Literal, NamedTuple

from graphsum.text.characters import HAN, normalise

# Chinese characters per English letter or digit.
CHARACTERS_PER_LETTER = 0.33

Kind = Literal["number", "latin", "mark", "word"]

HAN_CHARACTER = re.compile(f"[{HAN}]")
_LETTER = re.compile(r"[^\W_]")
_GLOSS = re.compile(r"[(（][A-Za-z .'’-]+[)）]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_LATIN = re.compile(r"[a-z]+")
_MONTH = re.compile(
    r"\b(?:(January)|(February)|(March)|(April)|(May)|(June)|(July)|(August)|(September)|(October)"
    r"|(November)|(December))\b"
)
_MARKS = {"?": "?", "!": "!", '"': '"“”「」『』'}

# Words whose Chinese is predictable, as `English forms=Chinese strings`; any one of the strings counts.
_COMMON_WORDS = """
monday=周一,期一 tuesday=周二,期二 wednesday=周三,期三 thursday=周四,期四 friday=周五,期五
saturday=周六,期六 sunday=周日,期日,期天 weekend=周末 week=周,星期 month=月 year=年,岁 hour=小时 minute=分钟
century,centuries=世纪 today=今 yesterday=昨 tomorrow=明天,明日 morning=早,上午,晨 afternoon=下午
night,evening,tonight=晚,夜 summer=夏 winter=冬 percent=%,百分 mile=英里,公里 kilometre,kilometer=公里,千米
dollar=美元 north,northern=北 south,southern=南 east,eastern=东 west,western=西
china,chinese=中国,中方,华,中文 america,american=美 britain,british,uk=英 europe,european,eu=欧
russia,russian=俄 france,french=法 germany,german=德 japan,japanese=日 india,indian=印 africa,african=非
asia,asian=亚 australia,australian=澳 canada,canadian=加 london=伦敦 washington=华盛顿 york=纽约,约克
beijing=北京 said,say,told=说,表示,称,道,告诉,指出 ask=问,要求,请 wrote,write,written=写 announce=宣布,公布
warn=警,告诫 believe=信,认为 think,thought=想,认为,觉得,以为 know,knew=知,了解,认识 hope=希望 need=需,必须
decide,decision=决定 but,however=但,不过,然而,可是,却,而 because=因,由于 if=如果,若,是否,假如,要是
although,despite=虽,尽管 or=或,还是 before=前 after=后 again=再,又,重 still=仍,还,依然 already=已
always=总,一直,始终,永 never=从,永,不,没 must=须,必,一定 include,including=包括,其中,包含 only=只,仅,唯,才
first=第一,首,初,先 every=每,所有,各 i,me,my=我 we,our=我们,我 you,your=你,您 she,her=她
they,their,them=们,其 president=总统,主席,总裁,长 minister=大臣,部长,首相,总理,长 government=政府 police=警
court=法院,法庭,球场 judge=法官,判 law=法 lawyer,attorney=律师,检察,司法 election=选 vote,voter=票,选
party,parties=党,派对,方 parliament=议会,国会 senate,senator=参议 mayor=市长 official=官,正式
spokesman,spokeswoman,spokesperson=发言人 leader=领 committee,commission=委员会 military,army=军 war=战
attack=袭,攻 protest,protester=抗议,示威 arrest=捕 prison,jail=狱,监 investigation,investigate=调查
statement=声明,陈述 report=报 meeting=会 plan=划,打算,方案 policy,policies=政策 security=安全,安保,保
international=国际 national=国,民族 world=世界,全球 country,countries=国,乡 city,cities=市,城 town=镇,城
village=村 local=地,本 resident=居民,住 public=公 social=社 media=媒体 news=新闻,消息
company,companies=公司,企业 market=市 bank=银行,央行,岸 economy,economic=经济 price=价 tax=税 money=钱,金,款
trade=贸易,交易 investment,investor=投资 worker=工,员 work=工,作 job=工作,就业,岗位,职 service=服务
system=系统,体,制 school=学,校 student=生 university=大学 teacher=师
study,studies,research,researcher=研究,学习 scientist,science=科学 hospital=医院,院 doctor=医,博士
patient=患者,病人,耐心 health=健康,卫生,医疗 virus,coronavirus=病毒,新冠 vaccine=疫苗
death,died,dead,die=死,亡,世,丧生,遇难 kill=死,杀,亡,丧生,遇难,害 injured,injury,injuries=伤 life=生,命
family,families=家 mother=母,妈 father=父,爸 son=儿子,之子 daughter=女儿 wife=妻,夫人,太太 husband=丈夫
friend=友 child,children=孩,儿,童,子女 woman,women=女 girl=女 boy=男 young=年轻,青,小,少,幼 people=人,民
water=水 fire=火,解雇,枪 river=河,江 sea,ocean=海,洋 island=岛 mountain=山 rain=雨 wind=风 storm=风,暴
tree=树 car=车 train=车,训 road,street=路,街,道 bridge=桥 ship,boat=船,舰,艇 airport=机场 flight=航,飞
door=门 room=房,室,间 food=食,粮 book=书,订 film,movie=影,片 music=音乐 video=视频,录像,片 phone=电话,手机
photo,picture=照,图,画 team=队,组 game,match=赛,游戏,场 player=员,手,玩家 win,won,victory=胜,赢,获,冠
history=史 problem,question=问,题,疑 eye=眼,目 hand=手 love=爱,喜欢 black=黑 white=白 red=红 new=新
help=帮,助 support=支持,援 important=重要
"""

# Each English form's entry, which is named by its first form; and each entry's Chinese strings.
_ENTRY_OF: dict[str, str] = {}
_CHINESE_OF: dict[str, tuple[str, ...]] = {}
for _entry in _COMMON_WORDS.split():
    _forms, _strings = (side.split(",") for side in _entry.split("="))
    _CHINESE_OF[_forms[0]] = tuple(_strings)
    _ENTRY_OF.update({form + ending: _forms[0] for form in _forms if len(form) > 2 for ending in ("s", "ed")})
    _ENTRY_OF.update({form + "d": _forms[0] for form in _forms if len(form) > 3 and form.endswith("e")})
    _ENTRY_OF.update(dict.fromkeys(_forms, _forms[0]))


class Anchor(NamedTuple):
    kind: Kind
    value: str


def english_length(text: str) -> float:
    """The length in characters that a Chinese translation is expected to have."""
    return CHARACTERS_PER_LETTER * len(_LETTER.findall(text))


def chinese_length(text: str) -> float:
    """Latin letters count as they do in English, but for a spelling in brackets after a name."""
    han = len(HAN_CHARACTER.findall(text))
    return han + english_length(HAN_CHARACTER.sub("", _GLOSS.sub("", text)))


def english_anchors(text: str) -> set[Anchor]:
    months = {Anchor("number", str(match.lastindex).rstrip("0")) for match in _MONTH.finditer(text)}
    words = {Anchor("word", _ENTRY_OF[word]) for word in _LATIN.findall(text.lower()) if word in _ENTRY_OF}
    return _verbatim_anchors(text.lower()) | months | words


def chinese_anchors(text: str) -> set[Anchor]:
    normalised = normalise(text.replace("，", "、")).lower()  # A clause comma joins no numbers.
    words = {
        Anchor("word", entry)
        for entry, strings in _CHINESE_OF.items()
        if any(s in normalised for s in strings)
    }
    return _verbatim_anchors(normalised) | words


def _verbatim_anchors(text: str) -> set[Anchor]:
    # Chinese counts in ten thousands, so only significant digits carry over: 1.5 million is 150万.
    digits = (re.sub(r"\D", "", number).strip("0") for number in _NUMBER.findall(text))
    return (
        {Anchor("number", number) for number in digits if number}
        | {Anchor("latin", word) for word in _LATIN.findall(text) if len(word) > 1}
        | {Anchor("mark", mark) for mark, forms in _MARKS.items() if any(form in text for form in forms)}
    )
