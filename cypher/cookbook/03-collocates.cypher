// What does a sense collocate with, and who says so?
MATCH (:SsiSense {key: 'basil%1:20:00::'})-[:IN_SYNSET]->()-[r:RELATED_TO]->(other:SsiSynset)
RETURN other.name AS collocate, other.gloss AS gloss, r.sources AS sources
ORDER BY collocate
