// What should be reviewed first?
MATCH (decision:SsiDecision)-[:DECIDES]->(token)<-[:HAS_TOKEN]-(sentence)
WHERE decision.status IN ['adjudicated', 'undecided']
RETURN token.id AS item, token.word AS word, decision.confidence AS confidence, sentence.text AS text
ORDER BY coalesce(confidence, 0) LIMIT 20
