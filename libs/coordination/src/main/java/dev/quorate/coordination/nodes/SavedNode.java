package dev.quorate.coordination.nodes;

import dev.quorate.api.events.Node;

/**
 * What outlives the scheduler of a node.
 *
 * @param left it said that it was stopping, so a late heartbeat must not bring it back
 */
public record SavedNode(Node node, boolean left) {}
