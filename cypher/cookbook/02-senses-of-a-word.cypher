// What senses does a word have?
MATCH (sense:SsiSense {lemma: 'smell', pos: 'n'})-[:IN_SYNSET]->(synset)
RETURN sense.name AS name, sense.key AS key, sense.count AS uses, synset.gloss AS gloss
ORDER BY sense.number
