"""Chains by brute force, to hold the generated Cypher to. It shares no logic with the compiler."""

from collections import defaultdict

BACKWARDS = {
    "kind-of": "has-kind",
    "part-of": "has-part",
    "has-part": "part-of",
    "entails": "entailed-by",
    "cause": "caused-by",
    "pertains-to": "has-pertainym",
}


def all_chains(links, words):
    """For each ordered pair, its chains as (nodes, relations) read from the first synset."""
    steps = defaultdict(list)
    for relation, pairs in links.items():
        for a, b in pairs:
            steps[a].append((relation, b))
    found = defaultdict(set)

    def walk(nodes, relations):
        if relations in words:
            found[nodes[0], nodes[-1]].add((nodes, relations))
            back = tuple(BACKWARDS.get(relation, relation) for relation in reversed(relations))
            found[nodes[-1], nodes[0]].add((nodes[::-1], back))
        if len(relations) < 5:
            for relation, node in steps[nodes[-1]]:
                if node not in nodes:
                    walk((*nodes, node), (*relations, relation))

    for start in list(steps):
        walk((start,), ())
    return dict(found)
