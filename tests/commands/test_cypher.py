def test_the_documented_edges_can_be_walked(world, bot):
    query = (
        "MATCH (o:Option {name: $name})<-[:REJECTED]-(d:Decision)-[:IN_PROJECT]->(p:Project)-[:TAGGED]->(t:Tag) "
        "RETURN t.name AS tag, count(p) AS projects ORDER BY tag"
    )

    rows = world.json(bot, "cypher", query, "--params", '{"name": "sqlite"}')["rows"]

    assert rows == [{"tag": "bot", "projects": 2}, {"tag": "python", "projects": 2}]


def test_writes_and_bad_input_are_refused(world, bot):
    assert "only reads" in world.refused(bot, "cypher", "MATCH (d:Decision) DETACH DELETE d")
    assert "JSON object" in world.refused(bot, "cypher", "RETURN 1 AS one", "--params", "[1]")
    assert world.verdict(bot, "persistence", "sqlite") == "conflict"


def test_a_runaway_query_is_ended(world, bot):
    endless = "RETURN size([a IN range(1, 9000) | size([b IN range(1, 9000) | size([c IN range(1, 9000) | c])])]) AS n"

    assert "limit of 1 seconds" in world.refused(bot, "cypher", endless, "--seconds", 1)
