// Which decisions rest on a single chain?
// :param {corpus: 'default'}
MATCH (document:SsiDocument)-[:HAS_SENTENCE]->(sentence)-[:HAS_TOKEN]->(token)
WHERE coalesce(document.corpus, 'default') = $corpus AND token.withdrawn IS NULL
MATCH (decision:SsiDecision {status: 'adjudicated'})-[:DECIDES]->(token)
WHERE size(decision.chains) = 1
RETURN token.id AS item, decision.senses[0] AS sense, decision.chains[0] AS reason
