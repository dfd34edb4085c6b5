// Which neighbours does one sense have that its rival lacks?
MATCH (sense:SsiSense)-[:IN_SYNSET]->(synset), (rival:SsiSense)-[:IN_SYNSET]->(other)
WHERE sense.key IN ['smell%1:09:02::', 'smell%1:07:00::']
  AND rival.key IN ['smell%1:09:02::', 'smell%1:07:00::'] AND rival <> sense
MATCH (synset)--(neighbour:SsiSynset) WHERE NOT (other)--(neighbour)
RETURN sense.name AS sense, collect(DISTINCT neighbour.name) AS only_its_neighbours
