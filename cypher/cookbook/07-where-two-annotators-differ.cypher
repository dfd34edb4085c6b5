// Where do two annotators differ? This and the rest need `ssi adjudicate --write-back`.
MATCH (a:SsiAnnotation {annotator: 'a'})-[:ANNOTATES]->(token)<-[:ANNOTATES]-(b:SsiAnnotation {annotator: 'b'})
WHERE a.senses <> [] AND b.senses <> [] AND none(key IN a.senses WHERE key IN b.senses)
MATCH (sentence:SsiSentence)-[:HAS_TOKEN]->(token)
RETURN token.id AS item, token.word AS word, a.senses AS a, b.senses AS b, sentence.text AS text
