"""The public names of release 0.1.0. Programs depend on each, so nothing here may be removed or renamed."""

COLUMNS = {
    "documents": "id name title topic date url lang source current sentence_count metadata text",
    "current_documents": "id name title topic date url lang source current sentence_count metadata text",
    "sentences": "id document_id lang text position start end translation_of translator",
    "runs": "id method created_at version parameters signature base_run_id documents sentences clusters "
    "edges pruned_clusters steps residual converged",
    "clusters": "run_id cluster topic documents sentences edges kept_edges steps residual converged",
    "cluster_members": "run_id cluster document_id copy_of copies",
    "edges": "run_id cluster source_id target_id kind scope weight",
    "neighbors": "run_id sentence_id neighbor_id kind scope weight",
    "scores": "run_id sentence_id score",
    "ranked_sentences": "run_id cluster document_id document sentence_id position lang text score rank pick",
    "latest_ranked_sentences": "run_id cluster document_id document sentence_id position lang text score "
    "rank pick",
    "summary_sentences": "run_id cluster document_id sentence_id text pick place over_budget",
    "keywords": "run_id cluster document_id lang rank keyword",
    "evaluations": "id run_id created_at signature clustering_f",
    "rouge_scores": "evaluation_id run_id cluster document_id metric recall precision f",
    "ingests": "id created_at finished added updated unchanged skipped failed",
    "ingest_problems": "ingest_id source row outcome reason",
}

FIELDS = {
    "IngestProblem": "outcome source row reason",
    "IngestReport": "id added updated unchanged skipped failed problems",
    "TranslationReport": "translator translated cached failed",
    "Run": "id method parameters signature created_at documents sentences clusters edges pruned_clusters "
    "base_run_id steps residual converged",
    "SummarySentence": "id document position pick score start end text title url date original translator "
    "machine_translated",
    "Summary": "run cluster document text sentences keywords cluster_keywords cluster_size over_budget",
    "Rows": "columns rows",
    "Evaluation": "id run signature summaries without_references scores clustering_f against comparisons",
    "Explanation": "run cluster id document position lang text original translation translator score rank "
    "pick reason support supporters",
    "Hit": "id document position lang text original translator title url date relevance run cluster score "
    "pick",
    "Removal": "runs evaluations documents versions sentences translations done freed_bytes",
}

_FILTERS = "--since --until --topic --match"
_WORKERS = "--jobs --scheduler"
_READING = (
    "--folders-as-topics --on-conflict --encoding --text-field --id-field --title-field --topic-field "
    "--date-field --url-field --date-order --input-format"
)
_TRANSLATING = "--translator --endpoint --batch-size --timeout --prefix"
_RANKING = (
    "--method --per --words --sentences --chars --ratio --overflow --query --to --clustering --clusters "
    "--seed --links --lambda --alpha --damping --position-bias --translator --skip-untranslated --user-dict"
)
FLAGS = {
    "check": "--db",
    "evaluate": "--db --run --against --stem --no-stem --limit --unit --format --wait",
    "explain": "--db --run --format",
    "export": "--db --run --cluster --top --format",
    "ingest": f"--db {_READING} {_WORKERS} --wait",
    "rank": f"--db {_RANKING} {_FILTERS} --update {_WORKERS} --wait",
    "remove": "--db --run --document --source --since --until --vacuum --yes --dry-run --wait",
    "report": f"--db --run --top {_FILTERS}",
    "runs": "--db --format",
    "search": f"--db --run --limit {_FILTERS} --format",
    "show": f"--db --run --document --cluster --top --new {_FILTERS} --format",
    "sql": "--db --format",
    "summarize": f"{_RANKING} {_FILTERS} --top --format {_TRANSLATING} {_READING} {_WORKERS}",
    "translate": f"--db {_TRANSLATING} {_FILTERS} --include-supplied {_WORKERS} --wait",
}


def select(view):
    return f"SELECT [{'], ['.join(COLUMNS[view].split())}] FROM {view}"
