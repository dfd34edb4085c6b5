// Which decisions rest on the chain to a single word of their context?
MATCH (decision:SsiDecision {status: 'adjudicated'})-[:DECIDES]->(token)
WHERE size(decision.chains) = 1
RETURN token.id AS item, decision.senses[0] AS sense, decision.chains[0] AS chain
