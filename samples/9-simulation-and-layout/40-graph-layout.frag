//! title  Force-directed graph layout
//! about  Links pull and nodes repel, until a random heap unfolds into the net that it is.
//! param  SIDE = 10 from 2 to 16
//! param  STEPS = 300 from 1 to 600
//! param  repulsion = 0.05 from 0.01 to 0.2
//! let    node = iota(SIDE * SIDE, 1)
//! # The graph is a square net: 1 where two nodes are neighbours.
//! input  links = abs(node % SIDE - node.T % SIDE) + abs(node // SIDE - node.T // SIDE) == 1
//! input  position = uniform(rows(links), 2, -0.1, 0.1) as f32x2
//! output rows(links), 2
//! repeat STEPS: position = output
//! check  iterate(STEPS, p = position; x = p[:, 0] - p[:, 0].T, y = p[:, 1] - p[:, 1].T, w = links - repulsion / (x * x + y * y + 1), p = p + 0.2 * (w @ p - sum(w, 1) * p); p) within 0.01
//! show   position as points
//! show   output as points
#version 330 core

uniform sampler2D links, position;
uniform float repulsion;
out vec2 result;

// On a CPU each link would push both its ends, which is a scatter. Here each
// node gathers its own forces, from its row of the adjacency matrix.
void main() {
    int node = int(gl_FragCoord.y);
    vec2 here = texelFetch(position, ivec2(0, node), 0).xy;

    vec2 force = vec2(0.0);
    for (int other = 0; other < textureSize(links, 0).x; ++other) {
        vec2 towards = texelFetch(position, ivec2(0, other), 0).xy - here;

        // A link is a spring. The push fades with distance, and the + 1.0 keeps
        // it finite for two nodes in the same place.
        float pull = texelFetch(links, ivec2(other, node), 0).r;
        float push = repulsion / (dot(towards, towards) + 1.0);
        force += (pull - push) * towards;
    }

    // Nodes have no momentum, so they settle. A step much over 1 / (links of a
    // node) would overshoot, and the layout would shake itself apart.
    result = here + 0.2 * force;
}

// Nothing tells the shader that the graph is a square.
// Try: play the steps, and move repulsion. Then make links a ring:
// abs(node - node.T) % (rows(node) - 2) == 1.
