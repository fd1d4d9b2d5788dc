"""The names of what can be exported. The first of each is the default."""

VIEWS = ("timeline", "curves", "entities", "flow", "network")
IMAGE_ENDINGS = (".svg", ".pdf", ".png")
GRAPH_VIEWS = ("flow", "network")
GRAPH_ENDINGS = (".gv", ".graphml", ".gexf")
