// Which synsets are the hubs? Chains through them count for least.
MATCH (synset:SsiSynset)
RETURN synset.name AS synset, synset.degree AS degree, synset.gloss AS gloss
ORDER BY degree DESC LIMIT 20
