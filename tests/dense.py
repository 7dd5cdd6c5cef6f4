"""The papers' equations with dense matrices and loops: slow, and independent of the package's arrays."""

import math
import random
from collections import Counter

import numpy as np

from graphsum.text.words import Segmenter

ENGLISH = (
    "ferry harbour storm bridge tunnel mayor strike cargo pilot crane tide rope engine wharf anchor".split()
)
CHINESE = "渡轮 港口 风暴 大桥 隧道 市长 罢工 货物 飞行员 起重机 潮水 绳子 发动机 码头 铁锚".split()


def irregular_records(seed, *, translated=False):
    """Topics of one to four documents. Some sentences share no term with any other, and some have none."""
    rng = random.Random(seed)
    records = []
    for topic, size in enumerate([4, 1, 2, 3]):
        for number in range(size):
            pairs = [_sentence_pair(rng) for _ in range(rng.randint(1, 7))]
            record = {"id": f"t{topic}/d{number}", "topic": f"t{topic}", "sentences": [en for en, _ in pairs]}
            records.append(record | ({"translations": [zh for _, zh in pairs]} if translated else {}))
    return records


def _sentence_pair(rng):
    kind = rng.random()
    if kind < 0.1:
        return "It is so.", rng.choice(["是的。", "港口。"])
    if kind < 0.2:
        return f"Zq{rng.randrange(10**6)}.", f"Zq{rng.randrange(10**6)}。"
    words = rng.choices(range(len(ENGLISH)), k=rng.randint(1, 6))
    loosely = [word if rng.random() < 0.7 else rng.randrange(len(CHINESE)) for word in words]
    return "The " + " and ".join(ENGLISH[w] for w in words) + ".", "，".join(
        CHINESE[w] for w in loosely
    ) + "。"


def cosines(sentences, background):
    terms = Segmenter().terms
    holders = Counter(term for sentence in background for term in set(terms(sentence)))
    vocabulary = sorted(holders)
    vectors = np.zeros((len(sentences), len(vocabulary)))
    for row, sentence in enumerate(sentences):
        for term, count in Counter(terms(sentence)).items():
            vectors[row, vocabulary.index(term)] = count * (1 + math.log(len(background) / holders[term]))
        vectors[row] /= np.linalg.norm(vectors[row]) or 1
    return vectors @ vectors.T


def affinity(sentences, background):
    matrix = cosines(sentences, background)
    np.fill_diagonal(matrix, 0)
    return matrix


def rows(matrix):
    sums = matrix.sum(axis=1, keepdims=True)
    return matrix / np.where(sums == 0, 1, sums)


def pagerank(matrix, damping=0.85, restart=None):
    n = len(matrix)
    restart = np.full(n, 1 / n) if restart is None else restart / restart.sum()
    return np.linalg.solve(np.eye(n) - damping * rows(matrix).T, (1 - damping) * restart)


def bridge(english, chinese):
    matrix = np.sqrt(english * chinese)
    np.fill_diagonal(matrix, 1)
    return matrix


def corank(english, chinese, alpha):
    """The Chinese and the English scores."""
    across, u, v = rows(bridge(english, chinese)).T, *np.full((2, len(english)), 1 / len(english))
    english, chinese = rows(english).T, rows(chinese).T
    for _ in range(20_000):
        new_u, new_v = (
            alpha * chinese @ u + (1 - alpha) * across @ v,
            alpha * english @ v + (1 - alpha) * across @ u,
        )
        new_u, new_v = new_u / new_u.sum(), new_v / new_v.sum()
        if np.abs(new_u - u).sum() + np.abs(new_v - v).sum() < 1e-12:
            break
        u, v = new_u, new_v
    return u, v


def pick(scores, matrix, count):
    """Redundancy removal."""
    shares, ranks, picks = rows(matrix), dict(enumerate(scores)), []
    while ranks and len(picks) < count:
        picks.append(best := min(ranks, key=lambda i: (-round(ranks[i], 8), i)))
        ranks = {j: rank - shares[j, best] * scores[best] for j, rank in ranks.items() if j != best}
    return picks


def topic_rows(store, topic, lang="en"):
    """The (id, document id, text) of a topic's sentences in one language."""
    query = """SELECT sentences.id, document_id, sentences.text FROM sentences
        JOIN documents ON documents.id = document_id WHERE topic = ? AND sentences.lang = ?
        ORDER BY name, position"""
    return zip(*store.sql(query, [topic, lang]), strict=True)


def stored_scores(store, run, ids):
    scores = dict(store.sql("SELECT sentence_id, score FROM scores WHERE run_id = ?", [run.id]).rows)
    return np.array([scores[id_] for id_ in ids])
