// Why are two senses connected? Their shortest paths, in any direction.
// For the chains that the grammar allows, paste what `ssi chains A B --cypher` prints.
MATCH (:SsiSense {key: 'frame%1:06:01::'})-[:IN_SYNSET]->(a)
MATCH (:SsiSense {key: 'motor_vehicle%1:06:00::'})-[:IN_SYNSET]->(b)
MATCH path = allShortestPaths((a)-[:KIND_OF|PART_OF|HAS_PART|RELATED_TO*..5]-(b))
RETURN path LIMIT 10
