"""Pairs written for the project, since the streams have few tolls and reversals in other words."""

from itertools import product
from pathlib import Path

_PLACES = [
    ("Peru", "秘鲁"),
    ("Nepal", "尼泊尔"),
    ("Kenya", "肯尼亚"),
    ("Sichuan", "四川"),
    ("Manila", "马尼拉"),
]
_KINDS = [
    ("earthquake", "地震"),
    ("factory explosion", "工厂爆炸"),
    ("bus crash", "客车事故"),
    ("landslide", "山体滑坡"),
    ("hospital fire", "医院火灾"),
]
_FIRST = """The {kind} in {place} killed {n} people on Monday, officials said.
At least {n} people died and dozens were hurt when a {kind} struck {place} early on Monday.
A {kind} in a remote part of {place} has left {n} people dead and many families without news of relatives.
A {kind} shook a crowded district of {place} on Sunday night, killing at least {n}.
{place}周一发生{kind}，造成{n}人死亡。
据当地媒体报道，{place}一处居民区附近发生{kind}，已致至少{n}人遇难，多人被送往医院。""".splitlines()
_RISEN = """The death toll from the {kind} in {place} has risen to {n}, the authorities said on Tuesday.
Rescuers in {place} recovered more bodies on Wednesday, bringing the number of dead in the {kind} to {n}.
The death toll rose to {n} on Tuesday as crews in {place} worked through the night.
At least {n} people are now known to have died in Monday's {kind} in {place}.
{place}{kind}的死亡人数已升至{n}人。
救援部门周二通报，{place}{kind}已造成{n}人死亡，搜救仍在继续。""".splitlines()
_LOWERED = """Officials in {place} lowered the death toll from the {kind} to {n} after a recount.
The authorities lowered the death toll to {n} on Tuesday.
Police revised the death toll in the {place} {kind} down to {n}.
{place}官方将{kind}的死亡人数下调至{n}人。""".splitlines()
_PARTS = """{few} children were among those killed in the {kind} in {place}, a teacher said.
The embassy said {few} of its citizens died in the {place} {kind}.
A similar {kind} in {place} killed {n} people in 1998.
使馆证实，{place}{kind}中有{few}名中国公民遇难。
1998年，{place}也曾发生{kind}，造成{n}人死亡。""".splitlines()

_SUBJECTS = [
    "the former head of the Varn water company",
    "the captain of the cargo ship Lomas Trader",
    "the opposition leader Ines Marwick",
    "the owner of a Dorn textile factory",
    "瓦恩供水公司前总经理",
    "洛马号货轮的船长",
    "反对党领袖马维克",
]
_NAMINGS = [
    "The driver was identified as {}, a retired teacher.",
    "Prosecutors said the gunman was {}.",
    "The board named {} as its new chairman.",
    "警方表示，死者是当地教师{}。",
]
_FIGURES = [
    "The repairs will cost {} euros.",
    "The fire destroyed {} homes.",
    "维修工程预计花费{}元。",
    "大火烧毁了{}间房屋。",
    "新大桥将长达{}米。",
]
_STEPS = [
    """Police questioned {} on Monday.|Prosecutors have charged {}.|A judge fined {} today.|Gunmen shot at {}.
|A court sentenced {} to four years.|Officers searched the home of {}.|Lawyers sued {} on Friday.
|Doctors operated on {} overnight.|The president pardoned {}.""".replace("\n", "").split("|"),
    "警方周一询问了{}。 检方已起诉{}。 法院判处{}有期徒刑。 警方搜查了{}的住所。 总统赦免了{}。".split(),
]
_THINGS = [
    ("school", "学校"),
    ("airport", "机场"),
    ("factory", "工厂"),
    ("hospital", "医院"),
    ("port", "港口"),
]
_CONTRARIES = [
    (
        ("The {} {} in the storm.", "{}在风暴中{}。"),
        ("was destroyed", "被摧毁"),
        ("was not destroyed", "没有被摧毁"),
    ),
    (
        ("The {} {} by the fire.", "{}{}大火的影响。"),
        ("was affected", "受到"),
        ("was not affected", "未受到"),
    ),
    (
        ("The {} {} on Friday.", "{}周五{}。"),
        ("will reopen", "将重新开放"),
        ("will not reopen", "不会重新开放"),
    ),
    (
        ("The {}'s income has {} since March.", "3月以来，{}的收入{}。"),
        ("risen", "有所增加"),
        ("fallen", "有所下降"),
    ),
    (
        ("The council {1} the plan for a new {0}.", "议会{1}了新建{0}的计划。"),
        ("approved", "批准"),
        ("rejected", "否决"),
    ),
]
# A sentence, the titles of two reports, and what they may be about.
_FIRMS, _TOWNS = ["Brenco", "Ostrex", "Malvane", "Quorrin"], ["Brenholm", "Ostrava", "Malvern", "Quorn"]
_CHINESE_TOWNS = ["衡阳", "宜宾", "柳州", "安庆", "南平"]
_REPORTS = [
    (
        "The dividend was set at {} cents a share.",
        "{} LTD ANNUAL RESULTS",
        "{} LTD RESULTS CORRECTED",
        _FIRMS,
    ),
    (
        "Note - Rights issue of {} shares for each twenty.",
        "{} GROUP HALF YEAR",
        "{} GROUP CORRECTS NOTE",
        _FIRMS,
    ),
    ("The company will cut {} jobs.", "{} to cut jobs", "{} deepens job cuts", _FIRMS),
    (
        "The death toll from the floods rose to {}.",
        "Flood toll climbs in {}",
        "More dead in {} floods",
        _TOWNS,
    ),
    ("So far {} people have died in the fire.", "Deadly fire in {}", "{} fire toll rises", _TOWNS),
    ("目前，暴雨已造成{}人死亡。", "{}暴雨致多人死亡", "{}暴雨死亡人数上升", _CHINESE_TOWNS),
    ("截至发稿，事故已致{}人遇难。", "{}发生交通事故", "{}交通事故最新进展", _CHINESE_TOWNS),
]


def tolls(chance):
    """The new sentence, the old one, and the letters of the relations."""

    def filled(templates, place, kind, n):
        template = chance.choice(templates)
        side = not template.isascii()
        return template.format(place=place[side], kind=kind[side], n=n, few=chance.randint(2, 5))

    for place, kind, _ in product(_PLACES, _KINDS, range(4)):
        n = chance.choice([9, 14, 23, 48, 112, 260])
        more, old = n + chance.randint(2, 2 * n), filled(_FIRST, place, kind, n)
        yield filled(_RISEN + _FIRST[::2], place, kind, more), old, "r"
        yield filled(_RISEN, place, kind, 2 * more), filled(_RISEN, place, kind, more), "r"
        yield filled(_LOWERED, place, kind, n * 2 // 3), old, "r"
        yield filled(_FIRST, place, kind, n), old, "sa"
        yield filled(_PARTS, place, kind, more), old, "f"
        # `own_pairs` sets these weeks apart.
        yield filled(_FIRST, place, kind, more), old, "fu"
        elsewhere = chance.choice([other for other in _PLACES if other != place])
        yield filled(_FIRST + _RISEN[:1], elsewhere, chance.choice(_KINDS), more), old, "u"


def reversals():
    """Each line has a sentence, one that reverses it, and one that only follows it."""
    for line in Path(__file__).with_name("reversals.tsv").read_text("utf-8").splitlines():
        old, reversing, following = line.split("\t")
        yield from [(reversing, old, "x"), (following, old, "f")]


def names(chance):
    """A corrected name in a short sentence."""
    for frame in _NAMINGS * 6:
        people = (
            ["Karl Ebert", "Omar Senn", "Ada Lindqvist", "Tomas Rook"]
            if frame.isascii()
            else ["孙志刚", "周建华", "马丽"]
        )
        yield *map(frame.format, chance.sample(people, 2)), "x"


def figures(chance):
    """A corrected figure in a short sentence."""
    for frame in _FIGURES * 8:
        yield *map(frame.format, chance.sample([3, 8, 40, 75, 600, 9000, 250000], 2)), "r"


def steps(chance):
    """Two happenings to one subject, which share most of their words."""
    for subject in _SUBJECTS:
        frames = _STEPS[not subject.isascii()]
        for _ in range(20):
            yield *(frame.format(subject) for frame in chance.sample(frames, 2)), "f"


def lookalikes(chance):
    """Each line has an old sentence, a new one, and whether that is a change. `{}` is a rising count."""
    for line in Path(__file__).with_name("lookalikes.tsv").read_text("utf-8").splitlines() * 4:
        old, new, label = line.split("\t")
        count = chance.choice([2, 4, 7, 16, 43, 130, 820])
        yield new.format(count + chance.randint(2, 2 * count)), old.format(count), label == "y"


def contradictions():
    """Short sentences in both languages, as they agree and as they do not."""
    for frames, *words in _CONTRARIES:
        for subject in _THINGS:
            for (ours, _), (_, theirs) in product(words, repeat=2):
                label = "s" if (ours, theirs) in words else "x"
                yield frames[0].format(subject[0], ours), frames[1].format(subject[1], theirs), label


def subjects(chance):
    """One sentence with two figures, each with its title, and whether both are about the same subject."""
    for (frame, first, later, names), _ in product(_REPORTS, range(10)):
        count, (name, other) = chance.randint(2, 40), chance.sample(names, 2)
        old, new = (
            (frame.format(count), first.format(name)),
            frame.format(count + chance.randint(1, count + 3)),
        )
        yield (new, later.format(name)), old, True
        yield (new, chance.choice([first, first, later]).format(other)), old, False


def edits(chance):
    """A name that is corrected, and one that is only masked."""
    frames = [
        "店主{}当即关上店门并拨打了急救电话。",
        "船长{}随后把渔船开回港口。",
        "村民{}在河边发现了失踪的儿童。",
    ]
    for frame in frames * 8:
        new, old = chance.sample(["孙志刚", "周建华", "马丽娟", "何大海", "罗文清"], 2)
        yield frame.format(new), frame.format(old), True
        yield frame.format(f"{old[0]}某{old[2]}"), frame.format(old), False
