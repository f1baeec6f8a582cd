"""Every sensible join of two to four public relations, from the keys that they share."""

from dataclasses import dataclass

from psycopg import sql

from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
MOST_RELATIONS = 4
# The finest first. Few rows share a value of these, so any relations that have one may be joined on it.
FINE_KEYS = (
    ("window_id",), ("occurrence_id",), ("pattern_id",), ("sentence_id", "position"), ("sentence_id",),
    ("essay_id",), ("analysis", "rank"), ("training_id",), ("source_id",), ("stage", "subject_id"),
)  # fmt: skip
# Many rows share a value of these, so all but one side must be among the relations that describe it.
COARSE_KEYS = {
    ("lemma", "pos"): {"lemma_frequencies"},
    ("topic", "word_group", "sense"): {"senses"},
    ("topic", "word_group"): {"topic_groups", "topic_terms"},
    ("book_id",): {"books", "book_statistics", "book_facets", "book_editions", "book_clusters"},
    ("mining_id",): {"minings"},
    ("graph_id",): {"graphs", "pair_statistics"},
    ("space_id",): {"spaces"},
    ("analysis", "sha256"): {"analysis_books"},
    ("analysis",): {"analyses"},
    ("prompt_id",): {"prompts"},
    ("student_id",): {"students"},
    ("model_id",): {"models", "calibrations"},
}
# A relation that plays a part under another column's name. None takes away a column that is no key there.
ROLES = {
    "sentences": [{"position": None}],
    "similarities": [{}, {"window_id": "other_window_id"}],
    "essay_copies": [{}, {"essay_id": "other_essay_id"}],
    "analyses": [{"analysis": "name"}],
}
# The same rows under two names: nobody joins one to the other.
TWINS = (
    {"occurrences", "all_occurrences"}, {"patterns", "all_patterns"}, {"windows", "embeddings"},
    {"pattern_members", "all_pattern_members"}, {"essay_scores", "essay_score_history"},
)  # fmt: skip
# What people ask a relation about: the first of these that it has, or else its first column.
ASKED = (
    ("unit", "size", "rank"), ("lemma",), ("class_name",), ("word",), ("form",), ("size", "text"),
    ("chapter",), ("title",), ("rule",), ("kind",), ("facet", "value"), ("word_group",), ("grader",),
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Relation:
    name: str
    columns: dict[str, str]
    """By the name under which other relations have it."""
    condition: str


@dataclass(frozen=True)
class Join:
    relations: tuple[Relation, ...]
    source: str
    keys: tuple[tuple[str, ...], ...] = ()

    def queries(self):
        """The whole join, and the join narrowed by each of its relations in turn."""
        whole = f"SELECT * FROM {self.source}"
        return [whole, *(f"{whole} WHERE {relation.condition}" for relation in self.relations)]


def read_relations(connection):
    """The public relations that have rows, each with a condition that some of them meet."""
    relations = []
    for name, columns in connection.execute(SQL["relations"]).fetchall():
        asked = next((each for each in ASKED if {*each} <= {*columns}), columns[:1])
        sample = SQL["sample"].format(name=name, columns=", ".join(asked))
        if values := connection.execute(sample).fetchone():
            tests = (f"{name}.{a} = {sql.quote(b)}" for a, b in zip(asked, values, strict=True))
            condition = " AND ".join(tests)
            for role in ROLES.get(name, [{}]):
                named = {column: column for column in columns} | role
                relations.append(Relation(name, {a: b for a, b in named.items() if b}, condition))
    return relations


def sensible_joins(relations):
    """Each set of relations once, the smallest sets first."""
    joins, last = [], [Join((relation,), relation.name) for relation in relations]
    for _ in range(MOST_RELATIONS - 1):
        grown = {}
        for join in last:
            for relation in relations:
                if longer := _extend(join, relation):
                    known = grown.setdefault(frozenset(longer.relations), longer)
                    grown[frozenset(longer.relations)] = min(known, longer, key=_coarseness)
        last = list(grown.values())
        joins += last
    return joins


def _coarseness(join):
    return sum([*FINE_KEYS, *COARSE_KEYS].index(key) for key in join.keys)


def _extend(join, new):
    names = {relation.name for relation in join.relations}
    if new.name in names or any(twins <= names | {new.name} for twins in TWINS):
        return None
    for key in (*FINE_KEYS, *COARSE_KEYS):
        holders = [relation for relation in join.relations if {*key} <= {*relation.columns}]
        if not holders or not {*key} <= {*new.columns}:
            continue
        many = {relation.name for relation in (*holders, new)} - COARSE_KEYS.get(key, set())
        if key in COARSE_KEYS and new.name in many and len(many) > 1:
            continue
        old = holders[0]
        on = " AND ".join(f"{new.name}.{new.columns[each]} = {old.name}.{old.columns[each]}" for each in key)
        return Join((*join.relations, new), f"{join.source} JOIN {new.name} ON {on}", (*join.keys, key))
    return None
