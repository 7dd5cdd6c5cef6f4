"""Known changes to a sentence. Each function gives None for a sentence that has no place for its change."""

import re

from graphsum.entities.tagger import find_names
from graphsum.text.characters import has_han

_FIGURE = re.compile(r"(?<![\w.,:/-])\d[\d,]*(?:\.\d+)?(?![\d:/]|,\d|st|nd|rd|th|s\b)", re.ASCII)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w*\.?"
_IN_A_DATE = re.compile(rf"(?:19|20)\d\d|\d+ ?(?:[年月日号时点分]|{_MONTH}|[ap]\.?m\b|GMT)")
_TIME = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d+(?=月)|(?:Mon|Tues|Wednes|Thurs|Fri)day|\w+uary|March")
_DENIALS = [
    (r"\b(is|are|was|were|will|would|could|should)\b(?! not|n.t| no\b)", r"\1 not"),
    (r"\b(has|have|had)(?= been| \w+ed\b)", r"\1 not"),
    (r"\b(is|are|was|were|will|would|has|have|had) not\b(?! only)", r"\1"),
    ("已经?(?=..)", "尚未"),
    ("(?<![不即麻上中大])将(?![军近来])会?", "不会"),
    ("(?<![不但于还或只总就而要若])是(?!否)", "不是"),
    ("(?<![不])(可以|能够|同意|支持|需要|认为|存在|属于)", r"不\1"),
    ("(?<![有未])(受到|发生|造成|发现|获得|参加|进行|出现|达成|通过|提供|表示|收到)了", r"没有\1"),
    ("并?没有|尚未|并未", ""),
]
_OPPOSITES = """
    rose fell, rise fall, risen fallen, raised cut, increased decreased,
    higher lower, arrested released, guilty innocent, safe unsafe, won lost,
    approved rejected, accepted refused, opened closed, confirmed denied, legal illegal,
    supports opposes, supported opposed, allowed banned, bought sold, profit loss,
    began ended, convicted acquitted, succeeded failed, agreed disagreed, likely unlikely,
    strong weak, dead alive, died survived, resumed suspended, praised criticized,
    surplus deficit, hired fired, positive negative, possible impossible,
    上升 下降, 增加 减少, 上涨 下跌, 提高 降低, 逮捕 释放, 被捕 获释, 有罪 无罪, 批准 否决,
    同意 拒绝, 支持 反对, 开放 关闭, 承认 否认, 成功 失败, 合法 非法, 允许 禁止, 开始 结束,
    恢复 暂停, 盈利 亏损, 安全 危险, 获胜 落败, 扩大 缩小, 加强 削弱"""
_SYNONYMS = """
    said stated, said announced, hit struck, began started, about around,
    big large, help assist, bought purchased, rose climbed, fell dropped,
    injured wounded, firm company, talks negotiations, deal agreement,
    表示 称, 造成 导致, 目前 现在, 死亡 遇难, 发布 公布, 上涨 上升, 要求 呼吁, 已经 已,
    但是 但, 企业 公司"""


def _any_of(found, chance):
    return chance.choice(found) if found else None


def changed_figure(text, chance, among=None):
    """`among` is another sentence that must have the figure too."""
    places = [
        found
        for found in _FIGURE.finditer(text)
        if not _IN_A_DATE.match(text, found.start())
        and not re.search(rf"{_MONTH} $", text[: found.start()])
        and (among is None or found[0].rstrip(",") in among)
    ]
    if not (found := _any_of(places, chance)):
        return None
    written = found[0].rstrip(",")
    old, decimals = float(written.replace(",", "")), len(written.partition(".")[2])
    new = (
        old * chance.choice([0.1, 0.5, 0.7, 1.15, 1.3, 1.5, 2, 3, 10, 100])
        + chance.choice([1, 2, 3]) * 0.1**decimals
    )
    figure = f"{new:{',' if ',' in written else ''}.{decimals}f}"
    return (
        None if figure == written else text[: found.start()] + figure + text[found.start() + len(written) :]
    )


def denied(text, chance):
    places = [(found, new) for pattern, new in _DENIALS for found in re.finditer(pattern, text)]
    if not (place := _any_of(places, chance)):
        return None
    found, new = place
    return text[: found.start()] + found.expand(new) + text[found.end() :]


def _swapped(text, chance, pairs):
    swaps = [pair.split()[::step] for pair in pairs.split(",") for step in (1, -1)]
    places = [
        (found, new)
        for old, new in swaps
        if old in text and (found := re.search(old if has_han(old) else rf"\b{old}\b", text))
    ]
    if not (place := _any_of(places, chance)):
        return None
    return text[: place[0].start()] + place[1] + text[place[0].end() :]


def opposite(text, chance):
    return _swapped(text, chance, _OPPOSITES)


def reworded(text, chance):
    return _swapped(text, chance, _SYNONYMS)


def renamed(text, chance, kinds=(0,)):
    """With another name, by default for a person."""
    lang = "zh" if has_han(text) else "en"
    people = [text[start:stop] for _, start, stop, kind in find_names([text], [lang]) if kind in kinds]
    others = ["陈立民", "赵晓东", "刘海燕"] if lang == "zh" else ["Anders Holm", "Maria Okafor", "Pryce"]
    return text.replace(chance.choice(people), chance.choice(others)) if people else None


def moved(texts, chance):
    """The sentences of an article, with others for all their places and organisations."""
    lang = "zh" if has_han(texts[0]) else "en"
    found = find_names(texts, [lang] * len(texts))
    names = sorted(
        {texts[row][start:stop] for row, start, stop, kind in found if kind}, key=lambda n: (-len(n), n)
    )
    others = (
        "宁川 临沅 洛马 瓦恩 多恩市 青岚县".split()
        if lang == "zh"
        else "Norvia Kessel Lomas Varn Ostrel".split()
    )
    for name in names:
        other = re.escape(chance.choice(others))
        texts = [re.sub(re.escape(name), other, text, flags=re.IGNORECASE) for text in texts]
    return texts if names else None


def misspelt(text, chance):
    """With two letters of a name in the wrong order."""
    if not (found := _any_of(list(re.finditer(r"(?<= [A-Z][a-z])[a-z]{2}(?=[a-z]{2})", text)), chance)):
        return None
    return text[: found.start()] + found[0][::-1] + text[found.end() :]


def redated(text, chance):
    """With another year, month or weekday."""
    if not (found := _any_of(list(_TIME.finditer(text)), chance)):
        return None
    if found[0].isdigit():
        other = str(int(found[0]) + 1)
    else:
        other = "Saturday" if found[0].endswith("day") else "August"
    return text[: found.start()] + other + text[found.end() :]


def shortened(text, chance):
    """Without its last clause."""
    head, comma, tail = text.rpartition("，" if has_han(text) else ", ")
    return head + text[-1] if comma and len(head) > len(tail) > (8 if has_han(text) else 25) else None
