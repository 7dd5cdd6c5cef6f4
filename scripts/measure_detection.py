"""Measures how well a document's language is told. Usage: measure_detection.py DATA_FOLDER"""

import gzip
import json
import sys
import time
from collections import Counter
from pathlib import Path

import py3langid

from graphsum.text.languages.detection import detect_language

DETECTORS = {"graphsum": detect_language, "py3langid alone": lambda text: py3langid.classify(text[:4500])[0]}


def records(name):
    with gzip.open(Path(sys.argv[1]) / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def report(name, texts):
    print(f"{name}: {len(texts)} texts")
    for detector, detect in DETECTORS.items():
        start = time.process_time()
        found = Counter(map(detect, texts))
        print(f"  {detector}: {time.process_time() - start:.1f} s, {dict(found.most_common(6))}")


def main():
    items = records("itn")
    for lang in sorted({item["lang"] for item in items}):
        report(f"news items in {lang}", [item["text"] for item in items if item["lang"] == lang])
    english = records("reuters") + records("wikinews")
    report("English articles", [article["text"] for article in english])
    report("their headlines", [article["title"] for article in english if article.get("title")])
    report("Chinese articles", [article["text"] for article in records("dtels-zh")])


if __name__ == "__main__":
    main()
