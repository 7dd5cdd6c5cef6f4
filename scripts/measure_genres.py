"""Measures the default method on news, papers and meetings, with no option but the budget.

It uses only the public API, so PYTHONPATH can point it at another version of graphsum.
"""

import argparse
import json
import random
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from summary_sets import Record, read_half

from graphsum import Store, summarize

BUDGETS: dict[str, dict[str, Any]] = {
    "cnndm": {"words": 60},
    "scisumm": {"words": 150},
    "qmsum": {"words": 100},
    "vcsum-zh": {"chars": 150},
}
SAMPLE = 20


def print_rouge(name: str, half: str, records: list[Record]) -> None:
    """Recall, stemmed: cut at the budget after `--overflow`, and then within a strict budget."""
    budget = BUDGETS[name]
    scoring = {"limit": budget["chars"], "unit": "char"} if "chars" in budget else {"limit": budget["words"]}
    with TemporaryDirectory() as folder, Store(":memory:") as store:
        references = Path(folder, "references.jsonl")
        rows = (json.dumps({"id": r["id"], "references": r["references"][:1]}) for r in records)
        references.write_text("\n".join(rows), "utf-8")
        store.add(map(_without_answers, records), jobs=1)
        figures = []
        for overflow in (True, False):
            store.rank(overflow=overflow, jobs=1, **budget)
            scores = store.evaluate(references, **scoring).scores
            figures.append(" / ".join(f"{100 * scores[f'ROUGE-{n}'].recall.mean:.2f}" for n in (1, 2)))
    print(f"| {name}, {half} | {len(records)} | {figures[0]} | {figures[1]} |", flush=True)


def print_sample(name: str, records: list[Record], seed: int) -> None:
    for record in random.Random(seed).sample(records, min(SAMPLE, len(records))):
        (summary,) = summarize([_without_answers(record)], **({} if name == "cnndm" else BUDGETS[name]))
        print(f"\n## {name} {record['id']} {record.get('title', '')}")
        for sentence in summary.sentences:
            speaker = getattr(sentence, "speaker", None)
            print(f"[{sentence.position}] {f'{speaker}: ' if speaker else ''}{sentence.text}")


def _without_answers(record: Record) -> Record:
    return {key: value for key, value in record.items() if key not in ("references", "topic")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--only", choices=BUDGETS, action="append")
    parser.add_argument("--sample", type=int, metavar="SEED", help="print held-out summaries to read")
    arguments = parser.parse_args()
    if arguments.sample is None:
        print("| set | summaries | ROUGE-1 / ROUGE-2 | strict |\n| --- | --- | --- | --- |")
    for name in arguments.only or BUDGETS:
        records = read_half(arguments.data, name, held_out=True)
        if arguments.sample is None:
            print_rouge(name, "held out", records)
        else:
            print_sample(name, records, arguments.sample)


if __name__ == "__main__":
    main()
