// What is a sense a kind of, all the way up?
MATCH (:SsiSense {key: 'smell%1:09:02::'})-[:IN_SYNSET]->(synset)
MATCH path = (synset)-[:KIND_OF*]->(top:SsiSynset)
WHERE NOT (top)-[:KIND_OF]->()
RETURN path
