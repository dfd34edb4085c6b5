"""SSI's graph in Neo4j: grammars compiled to Cypher, and the queries that run them."""

from ssi_cypher.graph import Neo4jGraph

__all__ = ["Neo4jGraph"]
