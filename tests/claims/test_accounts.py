"""An article beside its translation: what keeps in step, what is left out, and what only seems to differ."""

import numpy as np
import pytest

from graphsum.claims.accounts import Accounts
from graphsum.claims.alignment import align
from graphsum.graph.batch import analyse
from graphsum.graph.crosslinks import link_languages
from graphsum.model.documents import Article
from graphsum.text.words import Segmenter

PAIRS = [
    (
        "An earthquake struck a mountain county in Yunnan on Monday, killing 12 people.",
        "周一，云南一个山区县发生地震，造成12人死亡。",
    ),
    (
        "Two bridges collapsed, and landslides blocked the main road.",
        "两座桥梁倒塌，山体滑坡堵塞了主要道路。",
    ),
    (
        "The army sent 300 soldiers and four helicopters to the villages.",
        "军队向这些村庄派出了300名士兵和4架直升机。",
    ),
    ("Schools in the county will stay closed until the end of the month.", "该县的学校将关闭至本月底。"),
    ("Scientists warned of more aftershocks in the coming days.", "科学家警告说，未来几天会有更多余震。"),
]


def accounts_of(english, chinese):
    articles = [
        Article(side, lang, None, None, lang, texts, range(len(texts)))
        for side, (lang, texts) in enumerate({"en": english, "zh": chinese}.items())
    ]
    cluster = analyse(articles, None, Segmenter())
    link_languages(cluster, None)
    return cluster.reports, Accounts(cluster.reports, np.ones(cluster.size, bool))


def test_a_translation_keeps_in_step_around_a_sentence_that_it_leaves_out():
    english, chinese = map(list, zip(*PAIRS, strict=True))
    del chinese[2]
    reports, accounts = accounts_of(english, chinese)
    places = align(reports, 0, np.ones(9, bool))
    assert [place.other if place.chance > 0.5 else None for place in places] == [5, 6, None, 7, 8]
    assert list(filter(accounts.is_alone, range(9))) == [2]


@pytest.mark.parametrize(
    ("english", "chinese", "differs"),
    [
        ("The county lacks a modern hospital.", "该县没有现代化的医院。", False),
        ("Rescuers failed to reach the highest village.", "救援人员未能到达最高的村庄。", False),
        ("Prices of food and water keep rising.", "食品和水的价格不断上涨。", False),
        ("Drones photographed the damaged dam.", "无人机拍摄了受损的大坝。", False),
        ("The government has repaired the railway.", "政府尚未修复铁路。", True),
        ("The government will build 500 new houses.", "政府将建造800所新房屋。", True),
    ],
)
def test_only_a_real_denial_or_another_figure_is_a_difference(english, chinese, differs):
    _, accounts = accounts_of(*zip(*PAIRS[:3], (english, chinese), *PAIRS[3:], strict=True))
    assert [each[:2] for each in accounts.differences()] == [(3, 9)] * differs
