"""What a chart's states lead to, worked out without running it, and pictures of that."""

from .assignments import AssignmentGroup, assignments_of
from .diagram import Diagram, DiagramEdge, diagram_of, whole_diagram
from .dot import as_dot, as_picture
from .graph import Edge, Graph, Hyperedge, graph_of
from .labels import Labels, percentage, transition_data, transition_label, transition_name
from .mermaid import as_mermaid
from .scxml import as_scxml
from .state_summary import (
    NamedTarget,
    StateSummary,
    TargetGroup,
    animations_in,
    hex_text,
    id_text,
    summary_of,
    target_groups_of,
)
from .targets import Resolution

__all__ = [
    "AssignmentGroup",
    "Diagram",
    "DiagramEdge",
    "Edge",
    "Graph",
    "Hyperedge",
    "Labels",
    "NamedTarget",
    "Resolution",
    "StateSummary",
    "TargetGroup",
    "animations_in",
    "as_dot",
    "as_mermaid",
    "as_picture",
    "as_scxml",
    "assignments_of",
    "diagram_of",
    "graph_of",
    "hex_text",
    "id_text",
    "percentage",
    "summary_of",
    "target_groups_of",
    "transition_data",
    "transition_label",
    "transition_name",
    "whole_diagram",
]
