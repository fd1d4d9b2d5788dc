"""The narrative flow graph of DeBuse and Warnick."""

from narrviz.flow.building import build_flow, graph_of_scenes

__all__ = ["build_flow", "graph_of_scenes"]
